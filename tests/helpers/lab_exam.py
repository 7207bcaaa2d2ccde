"""A small lab exam for an invented class, and notebooks as its students would hand them in."""

import json

from autograder.aula.folder import Aula
from autograder.base.progress import unreported
from autograder.model.course import INSTALLED_ROOT, Course
from autograder.workflows.exam_dealing import ExamRequest, deal_exam

COURSE = Course(INSTALLED_ROOT)
NAMES = ["Ana Prueba", "Íñigo Muestra", "Luz Ejemplo", "Noa Ficticia", "Raúl Supuesto"]


def class_list(folder, names=NAMES):
    path = folder / "lista.csv"
    rows = [f"{name},persona{number}@ejemplo.test" for number, name in enumerate(names)]
    path.write_text("\n".join(["Nombre y apellidos,Correo", *rows]), encoding="utf-8")
    return path


def deal(folder, name="parcial", names=NAMES, course=COURSE, **options):
    usual = {"topics": ["normalizar_tabla", "operar_capas"], "spares": 2, "seed": 7}
    usual["class_lists"] = [class_list(folder, names)]
    request = ExamRequest(course, Aula(folder / "aula"), name, **usual | options)
    return deal_exam(request, unreported)


def sat(exam, copy, **answers):
    """That copy with every task solved, but for the cells given; None leaves one as it came."""
    notebook = exam.template(copy).released
    solved = {task.name: task.variants[copy.variants[task.name]].solution for task in exam.tasks}
    for cell in notebook["cells"]:
        cell["source"] = (solved | answers).get(cell["id"]) or cell["source"]
    return json.dumps(notebook).encode()
