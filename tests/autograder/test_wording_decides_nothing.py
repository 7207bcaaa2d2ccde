"""Rewording every message changes no mark, state, settled review or diagnosis."""

import os
import sys

import pytest

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.model.hand_mark import HandMark
from autograder.model.remarks import Kind
from tests.helpers.classroom import save, write_class
from tests.helpers.damage import NAME, QUESTION, UNIT, WRONG_CENTRAR, centrar_that, solved, stripped
from tests.helpers.garbling import garbled_copy
from tests.helpers.running import curso, rows

pytestmark = pytest.mark.slow

OTHER_UNIT = "05-regresion-gradiente"
ODD = {
    "teclado": solved(centrar=centrar_that("input()")),
    "paquete": solved(centrar=centrar_that("import inexistente")),
    "memoria": solved(centrar=centrar_that("np.ones(10**11)")),
    "salida": solved(centrar=centrar_that("import os", "os._exit(1)")),
    "sintaxis": solved(centrar="def centrar(X)\n    return X"),
    "pelado": stripped(solved(**{QUESTION: "Domina el precio."})),
    "dos": solved(centrar=WRONG_CENTRAR),
    "roto": b"{",
}


def decisions(aula):
    """All that was decided in each unit, and the digests of the graders that decided it."""
    decided, graders = {}, set()
    for unit in aula.units():
        with aula.book(unit) as book:
            for who, record in book.records().items():
                found, row = record.findings, rows(aula.root, unit)[who]
                graders.add(record.tests)
                decided[unit, who] = (
                    [row[column] for column in ("estado", "total", "nota")],
                    found.scores,
                    {
                        cell: (f.attempted, f.mistake_id, f.section)
                        for cell, f in found.failures.items()
                    },
                    found.carried,
                    [version.digest for version in record.versions],
                    found.notes,
                    found.review,
                    record.reasons(book.template),
                )
    return decided, graders


def test_a_class_is_graded_alike_when_every_message_is_garbled(tmp_path):
    aula, units = Aula(tmp_path / "aula"), (UNIT, OTHER_UNIT)
    for unit in units:
        write_class(unit, 8, tmp_path / unit, numpy_only=True)
    for who, notebook in ODD.items():
        save(tmp_path / UNIT / who / NAME, notebook)
    save(tmp_path / UNIT / "dos" / "otro.ipynb", solved())
    (tmp_path / UNIT / "vacía").mkdir()

    for unit in units:
        curso("calificar", unit, unit, cwd=tmp_path)
    with open_marks(aula, UNIT) as marks:
        works = {work.student.id: work for work in marks.works()}
        for who in ("dos", "paquete"):
            assert works[who].reasons and marks.settle(who, works[who].version, True)
        for item in marks.template.items:
            marks.put("vacía", item, HandMark(0.5))
    curso("exportar", cwd=tmp_path)
    expected, graders = decisions(aula)
    assert [reason.kind for reason in expected[UNIT, "teclado"][-1]] == [Kind.NEEDS_KEYBOARD]
    assert len({f[1] for row in expected.values() for f in row[2].values()}) > 10

    source = tmp_path / "revuelto"
    assert garbled_copy(source, units) > 2000
    path = {"PYTHONPATH": os.pathsep.join(map(str, (source, source / "course")))}
    for unit in units:
        command = "-c", "from autograder.cli import main; main()", "calificar", unit, unit
        curso(*command, cwd=tmp_path, env=path, program=sys.executable)
    assert "teclado" not in rows(aula.root)["teclado"]["observaciones"]
    found, garbled_graders = decisions(aula)
    assert graders.isdisjoint(garbled_graders)  # all were run again, and none kept its old mark
    assert found == expected
