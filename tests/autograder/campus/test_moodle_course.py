import hashlib
import io
import json
import re
from datetime import datetime
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from autograder.aula.folder import Aula
from autograder.base.errors import CourseError
from autograder.workflows.moodle_course import write_moodle_course
from autograder.workflows.moodle_course_news import course_news
from tests.helpers.marking import COURSE
from tests.helpers.running import curso

SETTINGS = """
nota_minima = 1
nota_maxima = 7
nota_aprobado = 4
zona_horaria = "America/Santiago"
plazo.04 = "2027-04-12"
plazo_grupo.04."Grupo A" = "2027-04-11 12:00"
plazo_grupo.04."Grupo B" = "2027-04-14 12:00"
"""
AFTER_CLOSING = "16"


def seconds(moment):
    return int(datetime.fromisoformat(moment).timestamp())


class Backup:
    def __init__(self, path):
        with ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        names = (name for name in self.files if name.endswith(".xml"))
        self.xml = {name: ElementTree.fromstring(self.files[name]) for name in names}
        listed = self.xml["moodle_backup.xml"].iterfind(".//activities/activity")
        self.folders = {entry.findtext("title"): entry.findtext("directory") for entry in listed}

    def part(self, activity, name):
        return self.xml[f"{self.folders[activity]}/{name}.xml"]

    def value(self, activity, name, tag):
        return self.part(activity, name).findtext(f".//{tag}")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    aula = Aula(tmp_path_factory.mktemp("aula"))
    (aula.root / "ajustes.toml").write_text(SETTINGS, encoding="utf-8")
    return write_moodle_course(COURSE, aula, ["05,4", "00"], aula.root, variants=2, seed=1)


@pytest.fixture(scope="module")
def backup(written):
    return Backup(written.path)


def test_a_week_keeps_its_section_whichever_others_go_with_it(backup):
    sections = [root for name, root in backup.xml.items() if name.endswith("/section.xml")]
    found = {section.findtext("number"): section.findtext("name")[:2] for section in sections}
    assert found == {"1": "00", "5": "04", "6": "05"}
    assert backup.value("Cuestionario 04", "module", "sectionid") == "5"


def test_each_week_has_a_zip_of_its_own_unit_alone(backup):
    for file, unit in zip(backup.xml["files.xml"], ("00", "04", "05"), strict=True):
        digest = file.findtext("contenthash")
        content = backup.files[f"files/{digest[:2]}/{digest}"]
        assert hashlib.sha1(content).hexdigest() == digest
        names = " ".join(ZipFile(io.BytesIO(content)).namelist())
        assert re.findall(r"/(\d\d)-[\w-]+-ejercicios.ipynb", names) == [unit]


def test_a_week_opens_seven_days_before_its_earliest_deadline(backup):
    opens = seconds("2027-04-04T00:00-04:00")
    for name in ("Cuadernos 04-pca", "Ejercicios 04-pca"):
        (condition,) = json.loads(backup.value(name, "module", "availability"))["c"]
        assert condition == {"type": "date", "d": ">=", "t": opens}
        assert backup.value(name, "module", "visible") == "1"
    due = backup.value("Ejercicios 04-pca", "assign", "duedate")
    assert int(due) == seconds("2027-04-12T23:59-04:00")


def test_without_a_deadline_only_the_first_week_shows_and_no_quiz_ever_does(backup):
    shown = [name for name in backup.folders if backup.value(name, "module", "visible") == "1"]
    assert shown == [
        f"{what} {unit}" for unit in ("00-numpy", "04-pca") for what in ("Cuadernos", "Ejercicios")
    ]


def test_the_assignment_takes_notebooks_photos_and_our_uploads(backup):
    configs = backup.part("Ejercicios 04-pca", "assign").iter("plugin_config")
    values = {
        tuple(c.findtext(tag) for tag in ("subtype", "plugin", "name")): c.findtext("value")
        for c in configs
    }
    for plugin in ("offline", "comments", "file"):
        assert values["assignfeedback", plugin, "enabled"] == "1"
    assert values["assignsubmission", "file", "filetypeslist"] == ""
    assert int(values["assignsubmission", "file", "maxfilesubmissions"]) > 1


def test_a_quiz_has_one_attempt_and_shows_nothing_until_the_last_group_is_done(backup):
    def value(tag):
        return backup.value("Cuestionario 04", "quiz", tag)

    assert value("attempts_number") == "1"
    assert int(value("timeclose")) == seconds("2027-04-14T12:00-04:00")
    for part in ("correctness", "marks", "specificfeedback", "generalfeedback", "rightanswer"):
        assert value(f"review{part}") == AFTER_CLOSING


def test_a_quiz_draws_each_kind_of_its_unit_and_two_concepts(backup):
    categories = {category.get("id"): category for category in backup.xml["questions.xml"]}
    quiz = backup.part("Cuestionario 04", "quiz")
    drawn = [
        categories[str(json.loads(condition.text)["questioncategoryid"])]
        for condition in quiz.iter("filtercondition")
    ]
    assert {categories[c.findtext("parent")].findtext("name") for c in drawn} == {"04-pca"}
    assert [c.findtext(".//qtype") for c in drawn] == ["multianswer"] * 3 + ["multichoice"] * 2
    assert int(quiz.findtext(".//sumgrades")) == sum(int(m.text) for m in quiz.iter("maxmark"))


def test_each_box_is_a_question_that_its_problem_lists(backup):
    questions = list(backup.xml["questions.xml"].iterfind(".//questions/question"))
    by_id = {question.get("id"): question for question in questions}
    assert len(by_id) == len({q.findtext("stamp") for q in questions}) == len(questions)
    problems = [q for q in questions if q.findtext("qtype") == "multianswer"]
    assert len(problems) == 2 * 5
    for problem in problems:
        boxes = [by_id[id] for id in problem.findtext(".//sequence").split(",")]
        assert len(boxes) == problem.findtext("questiontext").count("{#")
        for box in boxes:
            assert box.findtext("parent") == problem.get("id")
            right = box.find(".//answers/answer[fraction='1']")
            margin = box.findtext(f".//numerical_record[answer='{right.get('id')}']/tolerance")
            assert f"={right.findtext('answertext')}:{margin}~" in box.findtext("questiontext")


def test_only_the_final_mark_counts_in_the_gradebook(backup):
    items = [item for root in backup.xml.values() for item in root.iter("grade_item")]
    counted = [
        i
        for i in items
        if (i.findtext("weightoverride"), i.findtext("aggregationcoef2")) != ("1", "0")
    ]
    (final,) = counted
    assert final.findtext("itemname") == "Nota final" and len(items) == 8
    assert (float(final.findtext("grademax")), float(final.findtext("gradepass"))) == (7, 4)


def test_a_quiz_is_not_out_of_a_scale_that_starts_above_zero(backup):
    assert backup.value("Ejercicios 04-pca", "assign", "grade") == "7"
    assert backup.value("Cuestionario 04", "quiz", "grade") == "100"


def test_the_lecturer_is_told_what_is_left_to_do(written):
    news = "\n".join(course_news(written))
    assert "05-regresion-gradiente: cuadernos, tarea sin plazo, cuestionario. Oculta." in news
    assert "los plazos por grupo de 04-pca no pasan" in news


def test_the_answers_never_go_among_the_students_files(tmp_path):
    with pytest.raises(CourseError, match="lleva las respuestas"):
        write_moodle_course(COURSE, Aula(tmp_path), ["04"], COURSE.released / "curso.mbz")


def test_the_command_needs_no_aula_and_leaves_where_to_set_the_dates(tmp_path):
    said = curso("campus", "08", "--salida", "mío", cwd=tmp_path).stdout
    assert "Ejercicios 08-proyecto" in Backup(tmp_path / "mío.mbz").folders
    assert "ajustes.toml" in said and (tmp_path / "aula" / "ajustes.toml").exists()
    assert "mío.mbz" in (tmp_path / ".gitignore").read_text(encoding="utf-8")
