"""The panel's addresses: those of the lecturer's aula, and again those of the invented class."""

from dataclasses import replace
from pathlib import Path

from tornado.web import URLSpec

from autograder.aula.folder import Aula
from autograder.marking.server import MarkingSite
from autograder.panel import files, home, material, settings, term, week
from autograder.panel.jobs import Jobs
from autograder.panel.state import DEMO_PREFIX, Inbox, Panel

_DEMO_FOLDER = "aula-demo"
_HANDLERS = {
    "": home.Home,
    "tarea": home.JobPage,
    "inventar": home.Demo,
    "acceso": home.Shortcut,
    "unidad": week.UnitPage,
    "recibidos": week.Received,
    "calificar": week.Grade,
    "recalificar": week.GradeAgain,
    "repartir": week.Deal,
    "incorporar": week.TakeMarks,
    "preparar": week.PrepareUpload,
    "subida": week.NoteUploaded,
    "estudiantes": term.Students,
    "estudiante": term.StudentPage,
    "notas": term.FinalMarks,
    "importar": term.ImportMarks,
    "quitar": term.RemoveMarks,
    "renovar": term.Renew,
    "material": material.Material,
    "moodle": material.MoodleCourse,
    "zip": material.StudentZip,
    "cuestionario": material.Quiz,
    "examenes": material.Exams,
    "hojas": material.PaperExam,
    "examen": material.LabExam,
    "ajustes": settings.Settings,
    "archivo": files.Upload,
    "descargar": files.Download,
    "abrir": files.Open,
    "ver/([^/]+)/(.+)": files.ResultPage,
}


def panel_routes(aula: Aula, inbox: Path, isolation: str = "") -> list[URLSpec]:
    """For `loopback.serve`. `inbox` is a temporary folder for the files that the browser sends."""
    aula = Aula(aula.root.resolve())
    demo = Aula(aula.root.with_name(_DEMO_FOLDER))
    own = Panel(aula, "/", demo, Inbox(inbox), Jobs(), isolation)
    routes = []
    for panel in (own, replace(own, aula=demo, prefix=DEMO_PREFIX)):
        for path, handler in _HANDLERS.items():
            routes.append(URLSpec(panel.prefix + path, handler, {"panel": panel}))
        marking = MarkingSite(panel.aula, command="curso panel", home=panel.prefix)
        routes += marking.routes(f"{panel.prefix}revisar/")
    return routes
