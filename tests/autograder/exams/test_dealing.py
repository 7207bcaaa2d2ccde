"""What `curso examen` promises of the exams that it deals."""

import json
import random
import shutil
import zipfile
from collections import Counter
from itertools import pairwise

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.aula.imported_marks import save_imported
from autograder.base.errors import CourseError
from autograder.exams.dealing import assign_variants, choose_families, minutes_for
from autograder.exams.families import read_families
from autograder.exams.rehearsal import outdated_rehearsals, rehearsed_variant, write_rehearsals
from autograder.exams.wording import share_points
from autograder.exams.written_question import split_question
from autograder.model.course import Course
from autograder.model.exam import FILE_NAME, Exam
from autograder.model.imported import ImportedMarks
from autograder.model.rehearsals import rehearsal_files
from autograder.model.roster import Roster
from tests.helpers.lab_exam import COURSE, NAMES, deal

FAMILIES = read_families(COURSE)
QUESTION = "¿Por qué se centra?\n\n**Respuesta modelo.** SECRETO.\n\n**Rúbrica.**\n- 2: SECRETO."
seeded = settings(derandomize=True, max_examples=25, deadline=None)
some_families = st.lists(st.sampled_from(FAMILIES), min_size=3, max_size=7, unique=True)


@pytest.fixture(scope="module")
def dealt(tmp_path_factory):
    return deal(tmp_path_factory.mktemp("exam"), question=QUESTION, seed=987654321012345)


def sources(path):
    return {cell.id: cell.source for cell in nbformat.read(path, 4).cells}


@seeded
@given(some_families, st.integers(1, 200), st.integers())
def test_no_two_exams_are_equal_and_neighbours_share_no_variant(families, count, seed):
    hands = assign_variants(families, count, random.Random(seed))
    assert len(set(hands)) == count
    assert all([variant.family for variant in hand] == families for hand in hands)
    assert all(set(one).isdisjoint(other) for one, other in pairwise(hands))
    uses = Counter(variant for hand in hands for variant in hand)
    assert not any(rehearsed_variant(family) in uses for family in families)
    assert max(uses.values()) <= count / 8 + 3


def test_two_tasks_are_enough_until_their_combinations_run_out():
    two = [family for family in FAMILIES if len(family.variants) == 12][:2]
    assert len(set(assign_variants(two, 110, random.Random(0)))) == 110
    with pytest.raises(CourseError, match="hay 121 combinaciones"):
        assign_variants(two, 122, random.Random(0))


@seeded
@given(st.integers(20, 240), st.integers())
def test_the_tasks_fit_the_time_and_spread_over_the_units(minutes, seed):
    chosen = choose_families(FAMILIES, [], minutes, None, seed)
    assert minutes - 20 < minutes_for(chosen) <= minutes
    five = choose_families(FAMILIES, [], minutes, 5, seed)
    assert len({family.unit for family in five}) == 5


@seeded
@given(st.lists(st.sampled_from(FAMILIES), min_size=1, unique=True), st.sampled_from([10, 7.7, 1]))
def test_points_add_up(families, total):
    points = share_points(families, total)
    assert sum(points) == pytest.approx(total) and min(points) > 0


def test_everybody_gets_a_valid_notebook_with_the_same_tasks_and_points(dealt):
    names = [*NAMES, "reserva-01", "reserva-02"]
    assert [copy.file for copy in dealt.exam.copies] == names
    with zipfile.ZipFile(dealt.archive) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped == {f"{n}.ipynb": (dealt.notebooks / f"{n}.ipynb").read_bytes() for n in names}
    for copy in dealt.exam.copies:
        nbformat.validate(json.loads(zipped[f"{copy.file}.ipynb"]))
        assert dealt.exam.copies_in(zipped[f"{copy.file}.ipynb"]) == [copy]
        assert dealt.exam.template(copy).items == dealt.exam.template().items
    assert sum(item.points for item in dealt.exam.template().items) == 10
    assert list(Roster.load(dealt.folder.parents[1]).students) == NAMES


def test_a_notebook_holds_no_seed_solution_hidden_case_or_model_answer(dealt):
    for copy in dealt.exam.copies:
        text = (dealt.notebooks / f"{copy.file}.ipynb").read_text(encoding="utf-8")
        key = (dealt.keys / f"{copy.file}.ipynb").read_text(encoding="utf-8")
        for secret in ("SECRETO", "np.linalg.svd", "divisor =", "-limites"):
            assert secret in key and secret not in text
        assert str(dealt.exam.seed) not in text + key and "tutor_svd" not in text
        assert text.count('"    Caso(') == 2 * len(dealt.exam.tasks)


def test_each_key_passes_its_own_examples_with_numpy_alone(dealt, capsys):
    for path in dealt.keys.iterdir():
        code = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        exec("\n".join(code), {})
        assert capsys.readouterr().out.endswith("✔ Ejemplo 1\n✔ Ejemplo 2\n" * 2)


def test_the_stored_exam_reads_back_the_same(dealt):
    assert Exam.read(dealt.folder / FILE_NAME).to_json() == dealt.exam.to_json()


def test_an_exam_is_never_overwritten_and_each_has_a_new_seed(tmp_path):
    first = deal(tmp_path, "Último Parcial", seed=None)
    before = (first.folder / FILE_NAME).read_bytes()
    with pytest.raises(CourseError, match="Ya hay un examen «ultimo-parcial»"):
        deal(tmp_path, "ULTIMO-PARCIAL")
    second = deal(tmp_path, "final", seed=None)
    assert (first.folder / FILE_NAME).read_bytes() == before
    assert first.exam.seed != second.exam.seed
    assert list(Roster.load(tmp_path / "aula").students) == NAMES


def test_whoever_has_left_the_course_is_dealt_no_copy(tmp_path):
    deal(tmp_path)
    settings = tmp_path / "aula" / "ajustes.toml"
    settings.write_text('baja = ["persona1@ejemplo.test"]', encoding="utf-8")
    copies = deal(tmp_path, "final", spares=0).exam.copies
    assert [copy.name for copy in copies] == [NAMES[0], *NAMES[2:]]


def test_names_stay_text_and_namesakes_get_a_file_each(tmp_path):
    dealt = deal(tmp_path, names=["../<b>*Eva*</b>", "Ana Prueba", "Ana Prueba"], spares=0)
    assert len(list(dealt.notebooks.iterdir())) == 3
    assert len({copy.name for copy in dealt.exam.copies}) == 3
    heading = sources(dealt.notebooks / f"{dealt.exam.copies[0].file}.ipynb")["portada"]
    assert r"\<b\>\*Eva\*" in heading


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"name": "03"}, "no sirve como nombre"),
        ({"name": "../fuera"}, "no sirve como nombre"),
        ({"topics": ["42"]}, "no es una unidad ni una familia"),
        ({"topics": ["02"], "tasks": 3}, "Has pedido 3 ejercicios"),
        ({"topics": ["04"], "minutes": 5}, "quepa en ese tiempo"),
        ({"topics": ["02"], "spares": 20}, "no salen 25 exámenes distintos"),
        ({"spares": 10**6}, "de 1 a 2000"),
        ({"question": "¿Qué?", "question_points": 10}, "hasta 9 puntos"),
        ({"question": "Solución: 3"}, "no tiene enunciado"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(tmp_path, options, said):
    with pytest.raises(CourseError, match=said):
        deal(tmp_path, **options)
    assert not (tmp_path / "aula").exists()


@pytest.mark.parametrize(
    "label", ["**Respuesta modelo.**", "## Solución\r\n", "RUBRICA:", "### BEGIN SOLUTION\n"]
)
def test_the_model_answer_is_kept_back_however_it_is_labelled(label):
    statement, secret = split_question(f"Respuesta breve, por favor.\r\n\r\n{label} SECRETO")
    assert statement == "Respuesta breve, por favor." and "SECRETO" in secret


def test_the_shipped_rehearsals_are_current_cover_every_family_and_hold_no_solution(capsys):
    assert not outdated_rehearsals(COURSE)
    left = {family.name: rehearsed_variant(family) for family in FAMILIES}
    for path in rehearsal_files(COURSE.released):
        assert path.relative_to(COURSE.released) in COURSE.released_files()
        cells, namespace = sources(path), {}
        exec(cells["preparacion"], namespace)
        for name in namespace["pruebas"]:
            assert cells[name].endswith("raise NotImplementedError()")
            exec(f"{left.pop(name).solution}\n{cells[f'{name}-prueba']}", namespace)
            shown = capsys.readouterr().out
            assert "✘" not in shown and "✔ Caso límite" in shown
    assert not left


def test_a_lecturers_own_unit_reaches_exams_and_rehearsals(tmp_path):
    course = Course(tmp_path / "copia")
    folder = course.solutions / "10-mia"
    (folder / "examen").mkdir(parents=True)
    (folder / "10-mia-ejercicios.py").touch()
    shutil.copy(FAMILIES[0].path, folder / "examen" / "mi_tamaño.py")
    dealt = deal(tmp_path, course=course, topics=["10"])
    assert [task.name for task in dealt.exam.tasks] == ["mi_tamaño"]
    nbformat.validate(json.loads(next(dealt.notebooks.iterdir()).read_bytes()))
    (rehearsal,) = write_rehearsals(course)
    assert "def mi_tamaño(A)" in rehearsal.read_text(encoding="utf-8")
    assert rehearsal_files(course.released, ["04-pca"]) == []
    shutil.rmtree(folder)
    assert write_rehearsals(course) == [rehearsal] and not rehearsal.exists()


def test_an_exam_does_not_take_the_name_of_imported_marks(tmp_path):
    deal(tmp_path)
    save_imported(tmp_path / "aula", ImportedMarks({"final": {}}))
    with pytest.raises(CourseError, match="notas importadas"):
        deal(tmp_path, "Final")
