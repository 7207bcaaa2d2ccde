"""Rehearsal exams: one variant of each family, from a public seed, with all its tests as data."""

import dataclasses
import itertools
import random
from pathlib import Path

from autograder.base.files import write_atomically
from autograder.exams import wording
from autograder.exams.cases import draw_cases
from autograder.exams.families import Family, TaskVariant, read_families
from autograder.model.course import Course
from autograder.model.exam import Cases, Copy, Exam, Task
from autograder.model.rehearsals import REHEARSAL_FOLDER, REHEARSAL_KEY, rehearsal_files
from autograder.model.template import EXAM_KEY

_SEED = "ensayo"
_POINTS = 10
_MOST_TASKS = 6
_MORE_ORDINARY_CASES = 3
# The site has no cells to run, and leaves out what lies between the two marks.
_INSTRUCTIONS = f"""\
<!-- cuaderno -->

{wording.HOW_TO_RUN}

<!-- /cuaderno -->

{wording.HOW_TO_ANSWER}
- En el examen, cada comprobación solo prueba los dos ejemplos. Aquí prueba también otros datos y \
los casos límite, igual que hará el corrector."""
_CLOSING = """\
## Después del ensayo

Este cuaderno no se entrega. En el examen habrá ejercicios de estas mismas familias, pero con \
otras condiciones: casi todo lo que aquí va en negrita cambia de una persona a otra. Así que no \
memorices tus funciones; pregúntate qué línea tocarías si cambiase cada condición."""


def rehearsed_variant(family: Family) -> TaskVariant:
    position = random.Random(f"{_SEED}/{family.name}").random()
    return family.variants[int(position * len(family.variants))]


def write_rehearsals(course: Course) -> list[Path]:
    """Bring course/ensayos/ up to date, and give the files written or removed."""
    outdated = outdated_rehearsals(course)
    for path, text in outdated.items():
        if text is None:
            path.unlink()
        else:
            write_atomically(path, text)
    return list(outdated)


def outdated_rehearsals(course: Course) -> dict[Path, str | None]:
    """Each file that has to change, with its new text, or None if it has to go."""
    wanted = dict.fromkeys(rehearsal_files(course.released)) | rehearsals(course)
    return {
        path: text
        for path, text in wanted.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }


def rehearsals(course: Course) -> dict[Path, str]:
    """The notebooks of course/ensayos/, which between them have every published family once."""
    groups: list[list[Family]] = []
    families = read_families(course, course.published_units())
    for _, of_one_unit in itertools.groupby(families, lambda family: family.unit):
        own = list(of_one_unit)
        if groups and len(groups[-1]) + len(own) <= _MOST_TASKS:
            groups[-1] += own
        else:
            groups.append(own)
    folder = course.released / REHEARSAL_FOLDER
    return {
        folder / f"ensayo-{number}.ipynb": rehearsal(group, f"Ensayo de examen {number}")
        for number, group in enumerate(groups, 1)
    }


def rehearsal(families: list[Family], title: str) -> str:
    """The text of a notebook with a task of each family."""
    units = list(dict.fromkeys(family.unit for family in families))
    minutes = sum(family.declared.minutes for family in families)
    heading = (
        f"# {title}\n\n{minutes} minutos · Unidades: {', '.join(units)}\n\n"
        "Tiene la forma del examen de programación. Hazlo de una vez, con reloj y sin apuntes."
    )
    tasks, setup = [], [wording.setup_cell(), "\npruebas = {}"]
    shares = wording.share_points(families, _POINTS)
    for number, (family, points) in enumerate(zip(families, shares, strict=True), 1):
        variant, name = rehearsed_variant(family), family.name
        cases = draw_cases(variant, _SEED)
        setup.append(f'pruebas["{name}"] = [\n{_further_checks(cases)}\n]')
        check = f"{wording.examples_code(cases.examples)}\n"
        check += f'comprobar({name}, ejemplos + pruebas["{name}"])'
        dealt = dataclasses.replace(wording.dealt_variant(variant, cases), check=check)
        own_heading = wording.task_heading(number, family.declared.title, points)
        tasks.append(Task(name, own_heading, points, 0, {"": dealt}))
    copy = Copy("", "", "", "", heading, {task.name: "" for task in tasks})
    exam = Exam("ensayo", title, 0, _INSTRUCTIONS, "\n".join(setup), tasks, None, _CLOSING, [copy])
    notebook = exam.template(copy).released
    del notebook["metadata"][EXAM_KEY]
    notebook["metadata"][REHEARSAL_KEY] = {"minutos": minutes, "unidades": units}
    return wording.notebook_text(notebook)


def _further_checks(cases: Cases) -> str:
    ordinary = enumerate(cases.ordinary[:_MORE_ORDINARY_CASES], 1)
    named = {f"Prueba {number}": case for number, case in ordinary}
    named |= {f"Caso límite: {case.edge}": case for case in cases.edges}
    return "\n".join(wording.case_code(name, case) for name, case in named.items())
