"""Dropping a unit leaves a course whose map, links and zip agree."""

import json
import shutil

import pytest

from autograder.build import building, copies, links, student_zip
from tests.helpers.marking import COURSE


def text_of(path):
    return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


@pytest.mark.slow
def test_dropping_units(tmp_path):
    course = copies.make_copy(COURSE, tmp_path)
    for unit in ("00-numpy", "03-eckart-young", "08-proyecto"):
        shutil.rmtree(course.solutions / unit)
    own = course.released / "03-eckart-young" / "mis-apuntes.ipynb"
    own.write_bytes(b"{}")
    tasks = []
    building.build(course, progress=lambda task, *_: tasks.append(task))
    assert tasks == ["Buscando qué ha cambiado"]  # nothing has to be run
    assert building.stale(course) == links.dead_links(course) == []
    assert list(own.parent.iterdir()) == [own] and not (course.released / "00-numpy").exists()
    names = "\n".join(student_zip.student_files(course, course.units()))
    assert "03-" not in names and "unidades/u03_" not in names and "unidades/u04_" in names

    start = text_of(course.released / "inicio.ipynb")
    assert "| [03" not in start and "| 03" not in start and "unidades 00, 03, 08" in start
    assert "03 · " not in text_of(course.released / "formulario.ipynb")
    assert "Siguiente unidad: [04 · PCA" in text_of(course.assignment("02-svd-analitica"))
    assert "Antes: [02 · " in text_of(course.released / "04-pca" / "04-pca-leccion.ipynb")
    assert "Antes:" not in text_of(course.released / "01-svd" / "01-svd-leccion.ipynb")
    assert "Siguiente unidad" not in text_of(course.assignment(course.units()[-1]))

    (course.released / "LEEME.md").unlink()
    assert ("inicio", "LEEME.md") in links.dead_links(course)
