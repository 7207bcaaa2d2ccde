"""Marks that stored a mistake by its name get its id."""

import pytest

from autograder.aula import format_2
from tutor_svd._engine.entry import known_mistake


@pytest.mark.parametrize(
    ("cell", "name", "expected"),
    [
        ("centrar-prueba", "Medias de las filas", "eje-equivocado"),
        ("capa-prueba", "V en lugar de Vᵀ", "vectores-en-filas-o-columnas"),
        ("qr_gram_schmidt-prueba", "Filas en lugar de columnas", "filas-por-columnas"),
        ("traza-prueba", "¡Sumarlo todo, así!", "sumarlo-todo-asi"),
        ("centrar-prueba", "", ""),
    ],
)
def test_a_stored_name_gets_its_id(cell, name, expected):
    stored = {"failures": {cell: {"text": "…", "mistake": name}}, "notes": [], "review": []}
    assert format_2.upgrade_findings(stored)["failures"][cell]["mistake_id"] == expected


def test_every_released_id_is_still_declared():
    assert {i for i in format_2._mistake_ids().values() if not known_mistake(i)} == set()
