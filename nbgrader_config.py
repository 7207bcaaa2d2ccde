"""How nbgrader turns a notebook of solutions/ into the one that students receive."""

c = get_config()  # noqa: F821

c.CourseDirectory.source_directory = "solutions"
c.ClearSolutions.code_stub = {"python": "# Escribe aquí tu código\nraise NotImplementedError()"}
c.ClearSolutions.text_stub = "*Haz doble clic aquí y escribe tu respuesta en lugar de esta línea.*"
