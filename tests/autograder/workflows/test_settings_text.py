"""Editing ajustes.toml in place, however it was written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.model.settings import default_settings_text
from autograder.workflows.settings_change import save_settings, saved_text
from autograder.workflows.settings_text import edited, values_of
from tests.helpers.marking import COURSE

DOTTED = """# Mis ajustes
nota_maxima = 7  # como en Chile
plazo.4 = "2027-04-12 23:59"
bloque.examen.peso = 80
prorroga.04-pca."ana@example.edu" = "2027-04-15"
# entre dos plazos
plazo.05 = "2027-04-19"
bloque.cuadernos.peso = 20
bloque.examen.notas = ["final"]"""
TABLES = """# Mis ajustes
nota_maxima = 7

[plazo]
# entre dos plazos
04-pca = 2027-04-12T23:59:00

[bloque.examen]
peso = 80
notas = { parcial = 40, final = 60 }

[prorroga.4]
"ana@example.edu" = "2027-04-15"
"""
INLINE = """# Mis ajustes
plazo = { 04 = "2027-04-12" }
# entre dos plazos
bloque.examen = { peso = 80, notas = ["final"] }
"""
KEYS = [
    ("nota_maxima",),
    ("nota_minima",),
    ("plazo", "04"),
    ("plazo", "06"),
    ("prorroga", "04", "ana@example.edu"),
    ("prorroga", "04", 'Íñigo "el nuevo"'),
    ("bloque", "examen", "peso"),
    ("bloque", "examen", "minimo"),
    ("bloque", "prácticas", "peso"),
]
CHANGES = st.dictionaries(st.sampled_from(KEYS), st.sampled_from([None, 2.5, "2027-01-01 10:00"]))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.sampled_from([DOTTED, TABLES, INLINE, "# Mis ajustes"]), CHANGES)
def test_only_what_is_asked_for_changes(text, changes):
    after = edited(text, changes)
    expected = {k: v for k, v in (values_of(text) | changes).items() if v is not None}
    assert values_of(after) == expected
    assert all(line in after for line in text.splitlines() if line.startswith("#"))


def test_a_value_changes_on_its_line_and_a_new_one_goes_last():
    weights = {"parcial": 1, "final": 2}
    changes = {("nota_maxima",): 20, ("bloque", "examen", "notas"): weights, ("peso", "04"): 2}
    expected = DOTTED.replace("= 7 ", "= 20 ").replace('["final"]', "{parcial = 1, final = 2}")
    assert edited(DOTTED, changes) == f"{expected}\npeso.04 = 2\n"


def test_wrong_settings_and_a_file_changed_meanwhile_are_not_overwritten(tmp_path):
    aula, default = Aula(tmp_path / "aula"), default_settings_text()
    with pytest.raises(CourseError, match="debe ser menor"):
        save_settings(aula, COURSE, default, "nota_minima = 11")
    assert not aula.exists
    save_settings(aula, COURSE, default, "nota_maxima = 7")
    with pytest.raises(CourseError, match="ha cambiado"):
        save_settings(aula, COURSE, default, "nota_maxima = 20")
    assert saved_text(aula) == "nota_maxima = 7"
