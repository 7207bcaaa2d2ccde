"""The invented students, and what they hand in."""

import json
import random
import re
from dataclasses import dataclass

from autograder.model.exam import Copy, Exam
from autograder.model.template import Template, grade_id, is_answer, is_code

WEEKS = ("01", "03", "04")
LAB_EXAM, PAPER_EXAM = "parcial", "final"
SETTINGS = f"""\
## La nota final de la clase inventada.
sin_entrega_es_nota_minima = true
bloque.cuadernos.peso = 20
bloque.examen.peso = 80
bloque.examen.notas = ["{LAB_EXAM}", "{PAPER_EXAM}"]
bloque.examen.minimo = 4

"""


@dataclass(frozen=True)
class InventedStudent:
    number: int
    skill: tuple[float, ...]  # in each week that they hand in, the chance of a right answer
    paper_mark: str
    reads_vt_as_v: bool = False  # every week

    @property
    def name(self) -> str:
        return f"Inventada {self.number:02}"

    @property
    def email(self) -> str:
        return f"inventada{self.number:02}@example.edu"

    @property
    def sits_exams(self) -> bool:
        return len(self.skill) == len(WEEKS)


STUDENTS = (
    InventedStudent(1, (1, 1, 1), "9,5"),
    InventedStudent(2, (0.9, 0.9, 0.9), "6", reads_vt_as_v=True),
    InventedStudent(3, (0.8, 0.9, 0.9), "7,25"),
    InventedStudent(4, (1, 0.9, 0.1), "3"),
    InventedStudent(5, (0.8, 0.8, 0.8), "5,5", reads_vt_as_v=True),
    InventedStudent(6, (0.7,), "NP"),
    InventedStudent(7, (0.6, 0.8, 1), "8"),
    InventedStudent(8, (0.5, 0.5, 0.5), "2,5"),
    InventedStudent(9, (0.9, 1, 0.9), "7", reads_vt_as_v=True),
    InventedStudent(10, (0.9, 0.8, 0.9), "6,5"),
    InventedStudent(11, (0.7, 0.7, 0.7), "4,75"),
    InventedStudent(12, (0.8, 0.8, 0.8), "8,5"),
)

# Usual mistakes, as edits of the solutions.
_VT_AS_V = [
    ("Vt[i])", "Vt[:, i])"),
    ("@ Vt[:k]\n", "@ Vt[:, :k].T\n"),
    ("media, Vt[:k]", "media, Vt[:, :k].T"),
]
_SLIPS = [
    ("s[i] * np.outer", "np.outer"),
    ("rtol * s[0]", "rtol"),
    ("Vt[r:].T", "Vt[:r].T"),
    ("np.cumsum(s**2) / np.sum(s**2)", "np.cumsum(s) / np.sum(s)"),
    ("return s[k],", "return s[k - 1],"),
    ("// (m + n)", "// (m * n)"),
    ("X.mean(axis=0)", "X.mean()"),
    ("(X - media) @", "X @"),
    ("componentes + media", "componentes"),
    ("svd(X - media", "svd(X"),
    ("(len(X) - 1)", "len(X)"),
    ("compute_uv=False) ** 2", "compute_uv=False)"),
]
_WRITTEN_IN_THE_LAST_WEEK = [
    "El precio domina por sus unidades: el primer componente es casi $(1, 0, 0)$. Al barajar "
    "saldría lo mismo, porque cada columna conserva su varianza. Yo estandarizaría antes.",
    "Sale tan alto porque el precio tiene números mucho mayores. Habría que estandarizar.",
    "Las tres variables están muy correlacionadas, así que basta con un componente.",
]


def weekly_notebook(student: InventedStudent, week: int, template: Template) -> str:
    """Mostly right answers, some wrong and some blank."""
    chance, skill = random.Random(f"{student.number} {week}"), student.skill[week]
    answers = {}
    for cell in filter(is_answer, template.source["cells"]):
        solution = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", cell["source"])
        habits = [edit for edit in _VT_AS_V if student.reads_vt_as_v and edit[0] in solution]
        slips = [edit for edit in _SLIPS if edit[0] in solution]
        if not is_code(cell):
            answers[grade_id(cell)] = _written(student, week)
        elif habits:
            answers[grade_id(cell)] = solution.replace(*habits[0])
        elif chance.random() < skill:
            answers[grade_id(cell)] = solution
        elif slips:
            answers[grade_id(cell)] = solution.replace(*chance.choice(slips))
    cells = [c | {"source": answers.get(grade_id(c), c["source"])} for c in template.cells]
    return json.dumps(template.released | {"cells": cells}, indent=1)


def exam_notebook(student: InventedStudent, exam: Exam, copy: Copy) -> str:
    chance = random.Random(student.number)
    answers = {
        task.name: task.variants[copy.variants[task.name]].solution
        for task in exam.tasks
        if task is exam.tasks[0] or chance.random() < student.skill[-1]
    }
    notebook = exam.template(copy).released
    cells = [c | {"source": answers.get(c["id"], c["source"])} for c in notebook["cells"]]
    return json.dumps(notebook | {"cells": cells}, indent=1)


def _written(student: InventedStudent, week: int) -> str:
    if week < len(WEEKS) - 1:
        return f"Una respuesta inventada de {student.name}."
    return _WRITTEN_IN_THE_LAST_WEEK[student.number % len(_WRITTEN_IN_THE_LAST_WEEK)]
