"""Dealing answers out, and taking marks back."""

import json
import re
from dataclasses import asdict

import pytest

from autograder.aula.editing import Editor, Refusal
from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.base.errors import CourseError
from autograder.marking import dealing
from autograder.marking.importing import import_marks
from autograder.marking.messages import deal_lines, import_lines
from autograder.model.choice import Choice
from tests.helpers.classroom import save
from tests.helpers.damage import CENTRAR, NAME, QUESTION, UNIT, solved
from tests.helpers.running import curso

pytestmark = pytest.mark.slow


@pytest.fixture
def aula(folder):
    return Aula(folder / "aula")


def deal(aula, unit, names, by_group=False):
    return dealing.deal(aula, unit, names, by_group).handouts


def start_of(handout):
    page = handout.page.read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def keys(handout):
    return set(start_of(handout)["html"])


def sent_back(handout, at=1, **choice):
    """The file that the page saves when all its answers get this choice."""
    start = start_of(handout)
    after = asdict(Choice(**choice))
    changes = [
        {"kind": "mark", "unit": UNIT, "by": start["by"], "at": at, "since": 1, "after": after}
        | {"student": row["student"], "item": row["item"], "version": row["fingerprint"]}
        | {"seen": [row["choice"]]}
        for row in start["data"]["answers"]
    ]
    content = {"format": "curso-svd-notas-1", "changes": changes} | {
        k: start[k] for k in ("scope", "unit", "by")
    }
    path = handout.page.with_name(f"notas-{start['by']}-{at}.json")
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def lecturer_marks(aula, student, points, comment=""):
    with open_marks(aula, UNIT) as marks:
        editor, answer = Editor(marks), marks.works(student)[0].answers[QUESTION]
        seen = Choice.of(answer.mark, editor.questions[QUESTION])
        editor.mark(
            student, QUESTION, answer.fingerprint, [seen], Choice(typed=points, own=comment)
        )


def test_a_page_holds_no_name_and_no_hidden_input(aula):
    (handout,) = deal(aula, UNIT, ["Olga"])
    text = json.dumps(start_of(handout), ensure_ascii=False)
    assert handout.answers == 6 and "Firmado: ▒▒▒ ▒▒▒" in text and "data:image/png" in text
    assert "Abril no influye. ▒▒▒ y ▒▒▒" in text  # a month, though also a name
    names = "gema blas cloe dani elsa fito inventada ficticio ñuñez supuesta example semilla"
    assert [name for name in names.split() if re.search(rf"\b{name}\b", text.lower())] == []


def test_a_page_holds_nothing_of_another_unit(aula):
    other = "03-otra"
    for side in ("source", "release"):
        save(aula.root / side / other / NAME.replace(UNIT, other), solved(**{QUESTION: "Oculto."}))
    with open_marks(aula, other) as marks:
        marks.share({"comments": {QUESTION: {"k": "Oculto."}}})
    page = deal(aula, UNIT, ["Olga"])[0].page.read_text(encoding="utf-8")
    assert other in aula.units() and other not in page and "Oculto" not in page


def test_dealing_again_moves_as_little_as_it_can(aula):
    lecturer_marks(aula, "dani", 1)
    lecturer_marks(aula, "fito", 1)
    first = deal(aula, UNIT, ["Olga", "Iván"])
    dealt = [keys(handout) for handout in first]
    assert [len(theirs) for theirs in dealt] == [2, 2] and not dealt[0] & dealt[1]
    import_marks(aula, sent_back(first[0], typed=1))
    again = deal(aula, UNIT, ["Iván", "Olga"])
    assert keys(again[0]) == dealt[1] and again[1].page is None and not first[0].page.exists()
    shared = dealing.deal(aula, UNIT, ["Iván, Uxía"])
    assert [handout.answers for handout in shared.handouts] == [1, 1] and shared.reassigned == 1


def test_whole_groups_are_balanced(aula):
    handouts = deal(aula, UNIT, ["Olga", "Iván"], by_group=True)
    assert sorted((h.groups, h.answers) for h in handouts) == [(["A", "C"], 3), (["B"], 3)]


@pytest.mark.parametrize("names", [["Ana", "ana"], ["../Ana"], ["A" * 61], []])
def test_a_name_that_cannot_name_a_page_is_refused(aula, names):
    with pytest.raises(CourseError, match="nombre"):
        deal(aula, UNIT, names)


def test_a_conflict_or_a_changed_answer_is_listed_and_kept(aula, stored, hand_in_again):
    (handout,) = deal(aula, UNIT, ["Olga"])
    lecturer_marks(aula, "blas", 1)
    hand_in_again("cloe", centrar=CENTRAR, **{QUESTION: "Otra cosa."})
    marks = sent_back(handout, typed=0.5, own="Regular.")
    for new in (4, 0):
        done = import_marks(aula, marks)
        assert (done.new, done.known, done.pending) == (new, 4 - new, 1)
        assert sorted(line.removeprefix("  - ") for line in import_lines(done)[1:]) == [
            f"blas, {QUESTION}: ya tiene otra corrección. En el archivo: 0,5, «Regular.».",
            f"cloe, {QUESTION}: la respuesta ha cambiado. En el archivo: 0,5, «Regular.».",
        ]
    assert [stored(who).score for who in ("abril", "blas", "cloe")] == [0.5, 1, None]
    assert stored("abril").mark.by == "Olga"


def test_a_mark_follows_a_file_that_was_given_to_the_wrong_person(aula, folder, stored):
    file = save(folder / NAME, solved(**{QUESTION: "La de Inés."}))
    listed = save(folder / "más.csv", b"usuario\nines\njon")
    curso("calificar", "04", file, "--estudiante", "jon", "--lista", listed, cwd=folder)
    (handout,) = deal(aula, UNIT, ["Olga"])
    curso("calificar", "04", file, "--estudiante", "ines", cwd=folder)
    assert import_marks(aula, sent_back(handout, typed=0.5)).left_out == []
    assert stored("ines").score == 0.5


def test_a_later_file_corrects_an_earlier_one_but_not_the_lecturer(aula, stored):
    (handout,) = deal(aula, UNIT, ["Olga"])
    first, second = sent_back(handout, 1, typed=0.2), sent_back(handout, 2, typed=0.4)
    import_marks(aula, first)
    lecturer_marks(aula, "blas", None)
    assert import_marks(aula, first).new == 0
    assert len(import_marks(aula, second).left_out) == 1
    assert import_marks(aula, first).new == 0
    assert [stored(who).score for who in ("abril", "blas")] == [0.4, None]


def test_an_unknown_ticket_is_listed_and_the_rest_imported(aula):
    (handout,) = deal(aula, UNIT, ["Olga"])
    file = sent_back(handout, typed=0.5)
    file.write_bytes(file.read_bytes().replace(min(keys(handout)).encode(), b"olvidado"))
    done = import_marks(aula, file)
    assert done.new == 5
    assert [(lost.reason, lost.points) for lost in done.left_out] == [(Refusal.UNKNOWN_TICKET, 0.5)]


def test_a_new_page_keeps_the_work_done_since_a_comment_came_back(aula, stored):
    (handout,) = deal(aula, UNIT, ["Olga"])
    import_marks(aula, sent_back(handout, 1, own="Ojo."))
    dealt, marked_meanwhile = keys(handout), sent_back(handout, 2, own="Ojo.", typed=0.5)
    (again,) = deal(aula, UNIT, ["Olga"])
    assert keys(again) == dealt
    assert import_marks(aula, marked_meanwhile).new == 6
    assert import_marks(aula, sent_back(again, 3, own="Ojo.", typed=1)).new == 6
    assert (stored("blas").score, stored("blas").mark.comment) == (1, "Ojo.")


def test_a_mark_that_the_lecturer_removed_can_be_given_again(aula, stored):
    import_marks(aula, sent_back(*deal(aula, UNIT, ["Olga"]), typed=0.5))
    lecturer_marks(aula, "blas", None)
    assert import_marks(aula, sent_back(*deal(aula, UNIT, ["Olga"]), typed=0.5)).new == 1
    assert stored("blas").score == 0.5


def test_the_lecturers_comment_stays_out_of_the_page_and_in_the_mark(aula, stored):
    lecturer_marks(aula, "blas", None, "Siento lo de tu abuela.")
    (handout,) = deal(aula, UNIT, ["Olga"])
    assert "abuela" not in handout.page.read_text(encoding="utf-8")
    for at, comment in enumerate(("Regular.", "Bien."), 1):
        assert not import_marks(aula, sent_back(handout, at, typed=1, own=comment)).left_out
        assert stored("blas").mark.comment == f"Siento lo de tu abuela.\n\n{comment}"


def test_an_answer_with_a_file_that_cannot_be_masked_stays_with_the_lecturer(aula):
    with aula.book(UNIT) as book:
        for who, file in {"blas": "respuesta.pdf", "cloe": "vinos.CSV"}.items():
            record = book.record(who)
            record.findings.attachments = [file]
            book.save(who, record)
    dealt = dealing.deal(aula, UNIT, ["Olga"])
    assert (dealt.handouts[0].answers, dealt.kept_back) == (5, 1)
    assert any(line.startswith("Quedan para ti") for line in deal_lines(dealt))


def test_a_wrong_or_damaged_file_changes_nothing(aula, folder, stored):
    (handout,) = deal(aula, UNIT, ["Olga"])
    good = sent_back(handout, typed=1)
    content = json.loads(good.read_bytes())
    damaged = content | {"changes": [*content["changes"], {"kind": "mark"}]}
    for text in (json.dumps(damaged), good.read_text(encoding="utf-8")[:-9], "[]", "null", ""):
        (folder / "mal.json").write_text(text, encoding="utf-8")
        with pytest.raises(CourseError, match="no es un archivo de notas"):
            import_marks(aula, folder / "mal.json")
    assert stored("abril").score is None

    (folder / "otra.json").write_text(json.dumps(content | {"scope": "otra"}), encoding="utf-8")
    said = curso("importar", handout.page, "otr*.json", "falta.json", good, cwd=folder, ok=False)
    for message in ("Descargar notas", "no se repartió desde", "No existe", "nuevas, 6"):
        assert message in said.stdout
    assert "no queda ninguna" in curso("repartir", "04", "Olga", cwd=folder).stdout


def test_somebody_who_has_left_is_neither_dealt_nor_waited_for(aula):
    (everybody,) = deal(aula, UNIT, ["Olga"])
    (aula.root / "ajustes.toml").write_text('baja = ["blas@example.edu"]', encoding="utf-8")
    (handout,) = deal(aula, UNIT, ["Olga"])
    assert handout.answers == everybody.answers - 1
    assert "Firmado" not in "".join(start_of(handout)["html"].values())
    with open_marks(aula, UNIT) as marks:
        left = {w.student.id for w in marks.works()} - {
            w.student.id for w in marks.enrolled_works()
        }
    assert left == {"blas"}
