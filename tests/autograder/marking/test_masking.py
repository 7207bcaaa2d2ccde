"""An assistant's page holds nothing that is not for them."""

import base64
import io
import random
import string
from copy import deepcopy

import pytest
from PIL import Image

from autograder.aula.unit_marks import StudentWork
from autograder.base.markup import PHOTO
from autograder.marking.assistant_page import assistant_page
from autograder.marking.masking import HIDDEN, Masker
from autograder.marking.tickets import Ticket, Tickets
from autograder.model.findings import Findings
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.marking_questions import questions
from autograder.model.remarks import Kind, remark
from autograder.model.students import Student
from autograder.model.template import Template, is_test
from autograder.model.unit_results import Failure
from tests.helpers.damage import QUESTION, UNIT
from tests.helpers.marking import template

AUTHOR = Student("u1", "Inés de la Peña Mayor", "ipm2007@example.edu", "20270045")
OTHERS = [Student("u2", "Xi Wu"), Student("u3", "Rosa Blanco Figurado"), Student("12", "Su Li")]


@pytest.fixture(scope="module")
def masker():
    return Masker([AUTHOR, *OTHERS], [StudentWork(AUTHOR, "v", Findings(), [], {})], template(UNIT))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        (r"Está en C:\Users\USUARIO\Mis documentos\p9.csv y falla", "Está en # y falla"),
        (r'open("D:\\Clase de Nené\\datos")', 'open("#")'),
        ("En /home/nene/svd o ~/nene/x, con a/b", "En # o #, con a/b"),
        ("c:/users/nene/x y /Users/nene", "# y #"),
        ("Ver NombreApellido_P9.pdf", "Ver #.pdf"),
        ("Archivo: `P9 de Nené (1).txt`", "Archivo: `#.txt`"),
        ("Lo hice con Wu y con Li.", "Lo hice con # y con #."),
        ("xi wu, SU LI", "# #, # #"),
        ("Mayor, Inés", "#, #"),
        ("Firmado: Mayor", "Firmado: #"),
        ("Me lo dijo Blanco ayer. Figurado también.", "Me lo dijo # ayer. # también."),
        ("ines de la peña", "# de la #"),
        ("InesMayor_P9, inesmayor, imayor, ipm2007", "#, #, #, #"),
        ("NIA 20270045, DNI 12345678Z, nene@example.org", "NIA #, DNI #, #"),
    ],
)
def test_what_identifies_is_masked(masker, text, masked):
    assert masker.masked(text, "v") == masked.replace("#", HIDDEN)


@pytest.mark.parametrize(
    "text",
    [
        "Mayor varianza implica mayor peso. Su valor es 12.",
        "- **Mayor** varianza\nRespuesta: Mayor varianza, la MAYOR de todas",
        "El ruido blanco y la curva rosa. Blanco es el fondo.",
        r"$A:\mathbb{R}^n\to\mathbb{R}^m$, $T:\sigma_1\geq\sigma_2$ y $Xi$",
        "for xi in X: np.linalg.svd(xi.T@X.T) / n; precio/media/desviación",
        "Según https://es.wikipedia.org/wiki/Varianza",
    ],
)
def test_ordinary_words_are_left(masker, text):
    assert masker.masked(text, "v") == text


def test_a_photo_loses_its_metadata_and_keeps_its_way_up(masker):
    exif, saved = Image.Exif(), io.BytesIO()
    exif.update({0x013B: "Inventada", 0x0112: 6})  # its author, and a quarter turn
    Image.new("RGB", (4, 2)).save(saved, "jpeg", exif=exif, comment="Inventada")
    text = f"![](data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()})"
    photo = base64.b64decode(PHOTO.search(masker.masked(text))[2])
    assert b"Inventada" not in photo and Image.open(io.BytesIO(photo)).size == (2, 4)


class Secrets:
    def __init__(self, seed):
        self.rng, self.planted = random.Random(seed), []

    def __call__(self, letters=string.ascii_lowercase):
        self.planted.append("".join(self.rng.choices(letters, k=10)))
        return self.planted[-1]


def invented_student(secret):
    name = f"{secret().title()} {secret().title()}"
    email, number = f"{secret()}@{secret()}.edu", secret(string.digits)
    return Student(secret(), name, email, number, username=secret(), group=secret())


def mention(secret, student):
    """One of the ways in which a text gives somebody away."""
    first, last = student.name.split()
    ways = [student.name, student.name.lower(), last, last.upper(), f"{first}{last}_P9"]
    ways += [student.email, student.id_number, student.username, student.id]
    ways += [rf"C:\Users\{secret()}\x.csv", f"/home/{secret()}/x", f"{secret()}.pdf"]
    return secret.rng.choice(ways)


def invented_work(secret, student, everybody, unit, is_dealt):
    def text():
        mentions = [mention(secret, who) for who in (student, secret.rng.choice(everybody))]
        return "Visible: {} y {}.".format(*mentions) if is_dealt else secret()

    def by_item(make):
        return {item.name: make() if item.name == QUESTION else secret() for item in unit.items}

    findings = Findings(
        answers=by_item(text),
        helpers=by_item(text),
        evidence=by_item(text) | {test.grade_id: secret() for test in unit.tests},
        failures={test.grade_id: Failure(secret()) for test in unit.tests},
        rest=text(),
    )
    mark, earlier = HandMark(comment=secret(), by=secret()), HandMark(1, secret(), secret())
    answers = {item.name: Answer("", None, mark, None, [(text(), earlier)]) for item in unit.items}
    doubt = remark(next(iter(Kind)), secret())
    private = {"change": secret(), "notes": (secret(),), "team": secret()}
    return StudentWork(student, secret(), findings, [doubt], answers, **private)


@pytest.mark.parametrize("seed", range(8))
def test_no_planted_secret_reaches_an_assistants_page(seed):
    secret = Secrets(seed)
    unit = Template(UNIT, deepcopy(template(UNIT).source), template(UNIT).released)
    for cell in unit.source["cells"]:
        if cell["id"] != QUESTION:  # hidden tests with their seeds, and the exercises' solutions
            region = "BEGIN HIDDEN TESTS" if is_test(cell) else "BEGIN SOLUTION"
            cell["source"] = cell["source"].replace(region, f"{region}\n# {secret()}")
    students = [invented_student(secret) for _ in range(5)]
    dealt = students[:2]  # the last one handed nothing in
    works = {s.id: invented_work(secret, s, students, unit, s in dealt) for s in students[:-1]}
    comments = {QUESTION: {"k": f"Como {mention(secret, students[3])}"}, "centrar": {"k": secret()}}
    by_key = {
        f"ticket{number}": Ticket(s.id, QUESTION, "", works[s.id].version, withheld={"A": secret()})
        for number, s in enumerate(dealt)
    }
    page = assistant_page(
        unit,
        questions(unit, {"comments": comments}),
        works,
        Tickets("aula", by_key, {}, [secret()], {}),
        list(by_key),
        "Olga",
        Masker(students, works.values(), unit),
    )
    assert "Visible" in page and "efecto de las unidades" in page
    assert [planted for planted in secret.planted if planted in page.lower()] == []
