"""How nbgrader turns a notebook of solutions/ into the one that students receive."""

c = get_config()  # noqa: F821

c.CourseDirectory.source_directory = "solutions"
c.ClearSolutions.code_stub = {"python": "# Escribe aquí tu código\nraise NotImplementedError()"}
c.ClearSolutions.text_stub = "*Haz doble clic aquí y escribe tu respuesta en lugar de esta línea.*"

# Without these lines, nbgrader's own commands would hand out solutions and hidden tests.
c.GenerateAssignment.exporter_class = "autograder.build.stock_nbgrader.AssignmentExporter"
c.GenerateFeedback.exporter_class = "autograder.build.stock_nbgrader.FeedbackExporter"
c.CourseDirectory.ignore.extend(["*-ejercicios.py", "*-leccion.py", "*-preguntas.md", "examen"])
