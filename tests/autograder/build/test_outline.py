"""The map and the links follow curso.toml, and a course whose names disagree is not built."""

import shutil

import pytest

from autograder.base.errors import CourseError
from autograder.build import building
from autograder.build.copies import make_copy
from autograder.build.outline import UnitOutline, read_outline, taught_too_soon
from autograder.model.data_files import notebook_text
from autograder.workflows.adapting import build_course
from autograder.workflows.new_unit import new_unit_name
from autograder.workflows.packaging import write_zip
from tests.helpers.classroom import save
from tests.helpers.marking import COURSE

PCA, GRADIENT = "04-pca", "05-regresion-gradiente"


@pytest.fixture
def course(tmp_path):
    return make_copy(COURSE, tmp_path)


@pytest.mark.parametrize(
    ("needs", "numbers"),
    [
        ("la unidad 01 y la sección 0.7", "00 01"),
        ("las unidades 01 a 03", "01 02 03"),
        ("la unidad 00; ayudan las secciones 3.2 y 4.1", "00"),
        ("las unidades 01 y 05 y, para el final, la 03 y la sección 10.12", "01 03 05 10"),
    ],
)
def test_what_a_lesson_says_that_it_needs(needs, numbers):
    assert UnitOutline("", "", "", needs, True, True).needed_numbers == set(numbers.split())


def test_every_lesson_but_the_first_names_what_it_needs_and_comes_after_it():
    outline = read_outline(COURSE)
    assert all(unit.needed_numbers for unit in list(outline.values())[1:])
    assert taught_too_soon(outline) == {}


def test_the_map_and_the_links_follow_the_settings(course):
    lines = ['titulo = "Álgebra *2*"', 'docente = "Ana <b>"', 'publicadas = ["00", "04", "05"]']
    lines += ['orden = ["00", "05", "04"]']
    save(course.root / "curso.toml", "\n".join(lines).encode())
    with pytest.raises(CourseError, match="curso construir"):
        write_zip(course, target=course.root)
    tasks = []
    report = build_course(course, progress=lambda task, *_: tasks.append(task))
    assert tasks == ["Buscando qué ha cambiado"]  # nothing has to be run
    (warning,) = report.warnings
    assert warning.startswith("La unidad 04-pca va antes de lo que necesita: 01-svd")
    start = notebook_text(course.released / "inicio.ipynb")
    assert "# Álgebra \\*2\\*\n\n*Ana \\<b\\>*" in start and "más adelante" in start
    assert [row[3:5] for row in start.splitlines() if row.startswith("| [")] == ["00", "05", "04"]
    assert "Siguiente unidad: [04 · " in notebook_text(course.assignment(GRADIENT))
    assert "Antes: [05 · " in notebook_text(course.released / PCA / f"{PCA}-leccion.ipynb")
    assert write_zip(course, target=course.root).units == ["00-numpy", GRADIENT, PCA]


def rename(course, unit, new, files=True):
    folder = (course.solutions / unit).rename(course.solutions / new)
    for path in list(folder.iterdir()) if files else ():
        path.rename(path.with_name(path.name.replace(unit, new)))


@pytest.mark.parametrize("thoroughness", range(3))
def test_swapping_two_numbers_is_refused(course, thoroughness):
    swapped = {PCA: "05-pca", GRADIENT: "04-regresion-gradiente"}
    for unit, new in swapped.items():
        rename(course, unit, new, files=thoroughness > 0)
        if thoroughness > 1:
            text = course.solution(new).with_suffix(".py")
            text.write_bytes(text.read_bytes().replace(unit[:2].encode(), new[:2].encode()))
    for command in (building.build, building.stale):
        with pytest.raises(CourseError, match="«orden» en curso.toml"):
            command(course)


def test_a_spare_copy_of_the_solutions_is_not_released_as_a_lesson(course):
    text = course.solution(PCA).with_suffix(".py")
    shutil.copy(text, text.with_stem(f"{text.stem} (copia)"))
    with pytest.raises(CourseError, match="tiene soluciones"):
        building.build(course)


def test_a_notebook_without_its_text_is_not_ignored(course):
    save(course.solutions / "10-x" / "Tarea.ipynb", b"{}")
    for typed in ([], ["10"]):
        with pytest.raises(CourseError, match="curso nueva 10-x --desde"):
            build_course(course, typed)


def test_a_new_unit_needs_a_free_number_and_a_topic(course):
    assert new_unit_name(course, "10 Descomposición_QR/") == "10-descomposicion-qr"
    shutil.rmtree(course.solutions / GRADIENT)  # its checks stay
    for typed in ("qr", "10", "100-qr", "", "4-otra", "05-otra"):
        with pytest.raises(CourseError, match="10"):
            new_unit_name(course, typed)


def test_a_zip_overwrites_only_one_of_ours(course):
    download = save(course.root / "entregas.zip", b"PK de Moodle")
    with pytest.raises(CourseError, match="no es un zip del curso"):
        write_zip(course, ["4"], target=download)
    assert download.read_bytes() == b"PK de Moodle"
