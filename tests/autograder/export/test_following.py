from bs4 import BeautifulSoup

from autograder.export.following_page import following_page
from autograder.model.following import follow
from autograder.model.imported import ImportedMarks
from autograder.model.settings import parse_settings
from autograder.model.term import compute_term
from tests.autograder.export.invented import LINKS, absent, graded, student, unit

UNITS = ["01-svd", "02-svd-analitica", "03-eckart-young", "04-pca"]
ALL, WEAK, NONE = (2, 4, 2, None), (1, 2, 1, None), None
MISTAKE = (2, 4, 0, None)  # an exercise with 0 points has WRONG_AXIS


def followed(*terms, text="", groups=""):
    people = [student(n, group=groups[n : n + 1]) for n in range(len(terms))]
    units = [
        unit(
            *(graded(s, w) if w else absent(s) for s, w in zip(people, week, strict=True)),
            name=name,
        )
        for name, week in zip(UNITS, zip(*terms, strict=True), strict=True)
    ]
    settings = parse_settings(text)
    return follow(compute_term(units, ImportedMarks(), [[who] for who in people], settings))


def flagged(following):
    return [one.student.id for one in following.needing_attention]


def test_who_needs_attention_and_why():
    following = followed(
        [ALL] * 4,
        [ALL, NONE, ALL, ALL],  # came back
        [MISTAKE, MISTAKE, ALL, ALL],  # got over it
        [NONE] * 4,
        [MISTAKE, ALL, MISTAKE, MISTAKE],
        [ALL, ALL, ALL, WEAK],
        [ALL, ALL, NONE, NONE],
        [ALL, ALL, ALL, NONE],
        text='exento.04 = ["e07"]',
    )
    assert flagged(following) == ["e06", "e05", "e04", "e03"]
    page = BeautifulSoup(following_page(following, LINKS, []), "html.parser")
    attention, mistakes = (
        " ".join(page.find(id=part).get_text(" ").split()) for part in ("atencion", "errores")
    )
    assert (
        "faltan 03-eckart-young, 04-pca" in attention
        and "del 100 % de los puntos al 50" in attention
    )
    assert "media por filas (01-svd, 03-eckart-young, 04-pca)" in attention
    assert "2 estudiantes en dos unidades o más; 1 en su última" in mistakes
    assert "sección 4.2 y a su diapositiva" in mistakes
    cells = [cell.text for cell in page.find(id="e-e04").select("td")]
    assert cells == ["75", "100", "75 ↻", "75 ↻"]


def test_a_hard_unit_is_nobodys_fall():
    assert flagged(followed(*[[ALL, ALL, ALL, WEAK]] * 5)) == []


def test_a_unit_that_is_optional_or_only_begun_is_not_missed():
    done, waiting = [ALL] * 4, [ALL, ALL, ALL, NONE]
    assert flagged(followed(done, *[waiting] * 5)) == []
    assert flagged(followed(*[done] * 7, *[waiting] * 7, groups="A" * 7 + "B" * 7)) == []
    assert flagged(followed(done, waiting, text="peso = {1 = 1, 2 = 1, 3 = 1, 4 = 0}")) == []
    assert flagged(followed(done, waiting)) == ["e01"]
