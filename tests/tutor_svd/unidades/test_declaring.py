"""Declaring an exercise and its mistakes, the wording of advice, and a machine with no SciPy."""

import ast
import re
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from tests.answers.registry import answers_of
from tests.helpers.cells import run_cell, said_of
from tests.helpers.marking import UNITS, reference
from tutor_svd import errores, unidades
from tutor_svd._engine import entry, strictness
from tutor_svd._engine.check import check
from tutor_svd._engine.door import LocalDoor
from tutor_svd._engine.exercise import Mistake

TRACE = """
from tutor_svd.taller import *

SECCION = "2.1"

def casos(rng):
    yield Caso("una matriz cuadrada", matrices.de_enteros(rng, 3, 3) * 1.0)

def verificar(resultado, A):
    exigir(cerca(como_numero(resultado, "la traza"), eigvals(A).sum().real), "No lo es.")
"""
SUMS_ALL = 'ERRORES = (Error("Sumarlo todo").si(lambda r, A: r == A.sum(), consejo="Mira."),)'
_numbers = count(97)


@pytest.fixture
def own_unit(tmp_path, monkeypatch):
    """Makes a unit whose folder has no `__init__.py`, and gives its number."""

    def make(declarations, **others):
        number = str(next(_numbers))
        folder = tmp_path / f"u{number}_propia"
        folder.mkdir()
        for name, text in {"traza": TRACE + declarations, **others}.items():
            (folder / f"{name}.py").write_text(text, encoding="utf-8")
        monkeypatch.setattr(unidades, "__path__", [str(tmp_path)])
        return number

    return make


def test_an_added_exercise_is_found_and_diagnosed(own_unit):
    unit = own_unit(SUMS_ALL, notas="BORRADOR = True")
    (exercise,) = unidades.ejercicios(unit)
    assert exercise.nombre == "traza" and not entry.audit(unit)
    assert check(exercise, LocalDoor(np.trace)).solved
    mistake = check(exercise, LocalDoor(lambda A: A.sum())).mistake
    assert (mistake.id, mistake.nombre, mistake.seccion) == ("sumarlo-todo", "Sumarlo todo", "2.1")


@pytest.mark.parametrize(("listed", "speaks"), [("", False), ("AUTOVALORES_DE_A,", True)])
def test_a_mathematical_rule_speaks_only_where_it_is_listed(own_unit, listed, speaks):
    cell = "def traza(A):\n    w = np.linalg.eigvals(A)\n    return w.real.max()"
    said = said_of(own_unit(f"ERRORES = ({listed})"), "traza", cell)
    assert "todavía falla" in said and ("valores singulares" in said) == speaks


def test_the_documented_rule_works(own_unit):
    page = (Path(__file__).parents[3] / "docs" / "diagnosis.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(@rule.*?)```", page, re.DOTALL)[1]
    unit = own_unit(f"{example}\nERRORES = (SUMAR_TODA_LA_MATRIZ,)")
    said = said_of(unit, "traza", "def traza(A):\n    total = A.sum()\n    return total")
    assert "Sumar toda la matriz" in said and "línea 2" in said


@pytest.mark.parametrize(
    ("declarations", "named"),
    [
        ('ERRORES = (Error("Otro").si(lambda r, A: r > 1e9 and eigval(A)),)', "eigval"),
        ('ERRORES = (Error("Otro").si(imita(lambda A: np.linalg.eigval(A))),)', "linalg.eigval"),
        ('ERRORES = (Error("Otro").si(a_la_vez(lambda: False, lambda B: B)),)', "pide B"),
        ('VALORES = {"doble": lambda M: 2 * M}', "pide M"),
        ('ERRORES = (Error("Otro").si(lambda A: A.traza()),)', "traza'"),
        (
            "@rule('trace')\ndef rota(step, scene):\n    return step.inputs[7]\n"
            'ERRORES = (Error("Otro", reglas=(rota,)),)',
            "La regla rota",
        ),
    ],
)
def test_a_broken_recogniser_is_found_before_a_student_meets_it(own_unit, declarations, named):
    solution = run_cell("def traza(A):\n    return np.trace(A)")["traza"]
    (problem,) = entry.audit(own_unit(declarations), {"traza": solution})
    assert named in problem


def test_a_broken_symptom_is_silent_only_in_front_of_a_student(own_unit):
    (exercise,) = unidades.ejercicios(own_unit('ERRORES = (Error("Otro").si(lambda: eigval),)'))
    with pytest.raises(strictness.BrokenDiagnosis, match="eigval"):
        check(exercise, LocalDoor(np.sum))
    token = strictness._strict.set(False)
    try:
        assert check(exercise, LocalDoor(np.sum)).mistake is None
    finally:
        strictness._strict.reset(token)


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_the_course_has_no_broken_recogniser(unit):
    solutions = {e.nombre: reference(unit, e.nombre) for e in unidades.ejercicios(unit)}
    assert entry.audit(unit, solutions) == []


def declared_ids():
    """The id of each `Error(…)` that the library writes, or None where it gives none."""
    for path in Path(errores.__file__).parents[1].rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Error":
                given = next((k.value.value for k in node.keywords if k.arg == "id"), None)
                yield given, f"{path.name}:{node.lineno}"


def test_each_mistake_is_declared_once_with_its_id():
    places = {}
    for mistake_id, place in declared_ids():
        assert mistake_id, f"{place} gives no id, so rewording its name would change the marks"
        assert places.setdefault(mistake_id, place) == place


def test_an_id_leads_to_its_general_name_its_section_and_problems():
    assert errores.V_POR_VT.id == errores.FILAS_DE_U.id
    known = entry.known_mistake(errores.V_POR_VT.id)
    assert (known.name, known.section) == (errores.VECTORES_AL_REVES.nombre, "1.3")
    assert "pca" in entry.practice_for(entry.known_mistake("sin-centrar").section)
    assert entry.known_mistake("de-otro-curso") is None


def all_advice():
    listed = [m for unit in UNITS for e in unidades.ejercicios(unit) for m in e.errores]
    catalogue = [m for m in vars(errores).values() if isinstance(m, Mistake) and m.reglas]
    return {mistake.consejo for mistake in listed}, {mistake.consejo for mistake in catalogue}


def test_no_advice_dictates_the_edit():
    # Most of these verbs also describe ("NumPy divide"), so only the start of a clause counts.
    order = re.compile(
        r"(^|[.:;] )(no )?(añade|convierte|conviérte|devuelve|devuélve|divide|divíde|elige|guarda"
        r"|haz|multiplica|multiplíca|normaliza|ordena|ordéna|pon|quédate|quita|quíta|resta|résta"
        r"|suma|toma|tomes|traspón|traspon|usa)(l[aeo]s?)?\b",
        re.IGNORECASE,
    )
    assert [text for text in set.union(*all_advice()) if order.search(text)] == []


def test_no_advice_dictates_code():
    code = r"(: |\b[Uu]sa |\b[Ii]ndica |\b[Ee]scribe )(axis=|np\.\w+\.?$)|astype\(|=(True|False)"
    allowed = "compute_uv=False devuelve"  # says what the student's own call gives
    assert not {t for t in set.union(*all_advice()) if re.search(code, t.replace(allowed, ""))}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["producto_centrado", "iterar_potencia", "svd_aleatorizada"])
def test_sparse_exercises_give_the_same_verdicts_without_scipy(monkeypatch, name):
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    (exercise,) = [e for e in unidades.ejercicios("07") if e.nombre == name]
    for answer in answers_of("07"):
        if answer.exercise == name and "tocoo" not in answer.__code__.co_names:
            verdict = check(exercise, LocalDoor(answer), diagnose=False)
            assert verdict.solved == answer.is_right, answer.__name__
