"""The settings' form, the panel's words, and its jobs, with no browser."""

import re
from pathlib import Path
from threading import Event

import pytest

from autograder import panel
from autograder.base.errors import CourseError
from autograder.panel.jobs import Job, Jobs, Outcome
from autograder.panel.settings_form import changes_in, field_name, shown
from autograder.panel.wording import CONTROLS
from autograder.workflows.settings_text import values_of

VALUES = values_of("""
nota_aprobado = 4.5
sin_entrega_es_nota_minima = true
plazo.4 = 2027-04-12
prorroga.4."Pérez, Ana" = "2027-04-15 10:00:30+02:00"
baja = ["Ruiz, Eva", "b@example.edu"]
bloque.examen = { peso = 80, notas = { parcial = 1.5, final = 2 }, tope = 4, minimo = 4 }
""")
UNTOUCHED = {field_name(*key): shown(key, value) for key, value in VALUES.items()}


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        (("nota_aprobado",), "5,25", 5.25),
        (("penalizacion_por_dia",), "10 %", 10),
        (("nota_maxima",), "diez", "diez"),
        (("sin_entrega_es_nota_minima",), "", None),
        (("plazo", "04"), "2027-04-13T09:00", "2027-04-13 09:00"),
        (("baja",), "Ruiz, Eva;", ["Ruiz, Eva"]),
        (("bloque", "examen", "notas"), "parcial, final", ["parcial", "final"]),
        (("bloque", "examen", "notas"), "a = 2,5, b = 1", {"a": 2.5, "b": 1}),
    ],
)
def test_only_the_field_that_was_typed_in_changes(key, typed, value):
    assert changes_in(UNTOUCHED | {field_name(*key): typed}, VALUES) == {key: value}


def test_a_block_goes_whole_with_its_weight():
    changes = changes_in(UNTOUCHED | {field_name("bloque", "examen", "peso"): ""}, VALUES)
    assert changes == {key: None for key in VALUES if key[0] == "bloque"}


def test_a_blank_row_adds_a_setting_only_if_it_is_complete():
    row = {"dias_de_retraso_unidad": "04", "dias_de_retraso_quien": "ana"}
    with pytest.raises(CourseError, match="los días"):
        changes_in(row, VALUES)
    form = row | {"dias_de_retraso_valor": "0", "bloque0_nombre": "semanas", "bloque0_peso": "20"}
    expected = {("dias_de_retraso", "04", "ana"): 0, ("bloque", "semanas", "peso"): 20}
    assert changes_in(form, VALUES) == expected


def test_each_control_that_a_sentence_names_exists():
    folder = Path(panel.__file__).parent
    sources = [*folder.glob("templates/*.html"), folder / "week.py"]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    labels = re.findall("«(.+?)»", " ".join(CONTROLS.values()))
    assert [label for label in labels if not re.search(f'[">]{label}["<]', text)] == []


def test_a_double_click_starts_one_job_and_another_job_is_refused():
    jobs, release = Jobs(), Event()

    def start(action):
        job = Job("", action, {}, "", "")
        return jobs.start(job, lambda _: release.wait() and Outcome("Hecho"))

    first, again, other = start("a"), start("a"), start("b")
    release.set()
    first.ended.wait()
    assert again is first and first.outcome.title == "Hecho" and other.outcome.failed
