"""What every unit must have, and what course/ must never hold."""

import builtins
import json
import re
import symtable
from functools import cache

import jupytext
import pytest

from autograder.model.template import grade_id, has_tag, is_code
from tests.helpers.marking import COURSE, UNITS, failures, run_after_setup, template
from tutor_svd.unidades import ejercicios


def lesson(unit):
    path = COURSE.released / unit / f"{unit}-leccion.ipynb"
    return json.loads(path.read_bytes())["cells"]


def text_of(cells):
    return "\n".join("".join(cell["source"]) for cell in cells)


@cache
def everything_released():
    paths = [path for path in COURSE.released.rglob("*") if path.suffix in (".py", ".md")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    notebooks = COURSE.released.rglob("*.ipynb")
    return "\n".join(texts + [text_of(json.loads(p.read_bytes())["cells"]) for p in notebooks])


@pytest.mark.parametrize("unit", UNITS)
def test_unit_is_worth_ten_points_and_ends_with_something_written(unit):
    items = template(unit).items
    assert sum(item.points for item in items) == pytest.approx(10)
    assert items[-1].written and not items[-1].is_code
    assert len(template(unit).exercises) >= 6


@pytest.mark.parametrize("unit", UNITS)
def test_every_stub_is_unattempted_and_earns_nothing(unit):
    stubs = [c["source"] for c in template(unit).cells if grade_id(c) in template(unit).exercises]
    namespace = run_after_setup(unit, "\n".join(stubs))
    lost = [v for name in template(unit).exercises for v in failures(unit, name, namespace[name])]
    assert [verdict.attempted for verdict in lost] == [False] * len(template(unit).tests)


@pytest.mark.parametrize("unit", UNITS)
def test_hints_and_mistakes_point_to_real_sections(unit):
    for exercise in ejercicios(unit):
        assert 2 <= len(exercise.pistas) <= 3
        for mistake in exercise.errores:
            (home,) = [u for u in UNITS if int(u[:2]) == int(mistake.seccion.split(".")[0])]
            assert f"## {mistake.seccion} " in text_of(lesson(home)), mistake.nombre


@pytest.mark.parametrize("unit", UNITS)
def test_nothing_secret_is_released(unit):
    released = everything_released()
    assert not re.search("BEGIN (SOLUTION|HIDDEN)|Respuesta modelo|Rúbrica", released)
    for test in template(unit).tests:
        (seed,) = re.findall(r"semilla=(\d{6,})", test.hidden)
        assert seed not in released
    for item in template(unit).items:
        if item.written:
            assert template(unit).model_answer(item.name)[30:90] not in released
        else:
            assert len(re.findall(rf"def {item.name}\(", released)) == 1, item.name
    assert not any(cell.get("outputs") for cell in template(unit).cells)


@pytest.mark.parametrize("path", COURSE.texts(), ids=lambda p: p.stem)
def test_every_cell_declares_its_id(path):
    assert all(cell.metadata.get("id") for cell in jupytext.read(path, fmt="py:percent").cells)


def test_links_between_notebooks_lead_somewhere():
    for path in COURSE.released.rglob("*.ipynb"):
        prose = [cell for cell in json.loads(path.read_bytes())["cells"] if not is_code(cell)]
        for target in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md))[#)]", text_of(prose)):
            assert (path.parent / target).exists(), (path.name, target)


@pytest.mark.parametrize("unit", UNITS)
def test_exercises_link_to_the_formula_sheet_and_the_glossary(unit):
    assert {"formulario", "glosario"} <= set(
        re.findall(r"(\w+)\.ipynb", text_of(template(unit).cells))
    )


@pytest.mark.parametrize("unit", UNITS)
def test_no_figure_needs_a_name_that_a_student_may_give_a_variable(unit):
    safe = {"np", "tutor", *dir(builtins), *template(unit).exercises}
    for cell in template(unit).cells:
        if has_tag(cell, "demostracion"):
            names = symtable.symtable(text_of([cell]), "", "exec")
            own = {s.get_name() for s in names.get_symbols() if s.is_assigned() or s.is_imported()}
            read = {
                s.get_name()
                for table in (names, *names.get_children())
                for s in table.get_symbols()
                if s.is_global()
            }
            assert all(name.startswith("_") for name in read - own - safe), cell["id"]
