"""The final mark, against a second account of the rules that shares no code with the first."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from autograder.base.errors import CourseError
from autograder.model.imported import ImportedMark, ImportedMarks, Reading
from autograder.model.people import with_ids
from autograder.model.settings import parse_settings
from autograder.model.term import Result, compute_term
from tests.autograder.export.invented import absent, graded, student, unit

STUDENTS = [student(number) for number in range(12)]
UNITS = ["01-svd", "03-eckart-young", "04-pca"]
EXAMS = ["parcial", "final", "laboratorio", "test"]
RESIT = "julio"
ABSENT, UNKNOWN, UNLISTED = "absent", "unknown", "unlisted"


def computed(text, table):
    """`table` has, for each name, each student's points out of 10 or one of the words above."""
    units, imported = [], ImportedMarks()
    for name, cells in table.items():
        pairs = list(zip(STUDENTS, cells, strict=False))
        if name in (*UNITS, "laboratorio"):
            units.append(unit(*(result(*pair) for pair in pairs), name=name))
        else:
            imported.marks[name] = {who.id: mark(cell) for who, cell in pairs if cell != UNLISTED}
    people = [[who] for who in STUDENTS[: len(cells)]]
    return compute_term(units, imported, people, with_ids(parse_settings(text), people))


def result(who, cell):
    if cell == ABSENT:
        return absent(who)
    return graded(who, (0, None if cell in (UNKNOWN, UNLISTED) else float(cell), 0, 0))


def mark(cell):
    if cell in (ABSENT, UNKNOWN):
        return ImportedMark(Reading.ABSENT if cell == ABSENT else Reading.REPEATED)
    return ImportedMark(Reading.MARK, float(cell * 3), out_of=30)


def outcomes(term):
    return {f.student.id: "NP" if f.result is Result.ABSENT else f.grade for f in term.finals}


class Scheme:
    """Random settings, and what they should give in exact arithmetic."""

    def __init__(self, rng):
        self.low, self.high = rng.choice([(0, 10), (1, 7), (0, 20)])
        self.absent_is_lowest = rng.random() < 0.7
        self.left = {who.id for who in STUDENTS if rng.random() < 0.1}
        self.exempt = {name: rng.sample(STUDENTS, rng.choice([0, 2])) for name in UNITS + EXAMS}
        names = rng.sample(EXAMS, 4)
        cut = rng.randint(1, 4)
        groups = [UNITS, *filter(None, (names[:cut], names[cut:]))]
        self.blocks = [self.random_block(rng, group) for group in groups]

    def random_block(self, rng, names):
        minimum = rng.choice([None, self.low + 3, self.low + 5])
        return {
            "parts": {name: rng.randint(1, 5) for name in names},
            "peso": rng.randint(1, 80),
            "descartar_peores": rng.choice([0, 0, 1, 5]),
            "minimo": minimum,
            "tope": minimum and rng.choice([None, self.low + 2]),
            "recuperacion": rng.choice([None, f'"{RESIT}"']),
        }

    def text(self):
        lines = [f"nota_minima = {self.low}", f"nota_maxima = {self.high}"]
        lines += [f"sin_entrega_es_nota_minima = {self.absent_is_lowest}".lower()]
        lines += [f"baja = {[f'{who}@example.edu' for who in sorted(self.left)]}"]
        lines += [f"exento.{name} = {[s.id for s in who]}" for name, who in self.exempt.items()]
        for number, block in enumerate(self.blocks):
            parts = "peso" if number == 0 else f"bloque.b{number}.notas"
            lines += [f"{parts}.{name} = {weight}" for name, weight in block["parts"].items()]
            rules = [(key, value) for key, value in block.items() if value and key != "parts"]
            lines += [f"bloque.b{number}.{key} = {value}" for key, value in rules]
        return "\n".join(lines)

    def on_scale(self, points):
        return hundredths(self.low + (self.high - self.low) * points / 10)

    def block_mark(self, block, who, cells):
        names = [name for name in block["parts"] if who not in self.exempt[name]]
        if not names:
            return "exempt"
        is_exam, resit = names[0] in EXAMS, cells.get(RESIT) if block["recuperacion"] else None
        came_to_resit = resit not in (None, ABSENT, UNLISTED)
        if is_exam and not came_to_resit and all(cells.get(name) == ABSENT for name in names):
            return "NP"
        if resit == UNKNOWN or any(cells.get(name) in (None, UNKNOWN, UNLISTED) for name in names):
            return None
        missed = self.low if is_exam or self.absent_is_lowest else -1
        marks = {n: missed if cells[n] == ABSENT else self.on_scale(cells[n]) for n in names}
        for _ in range(min(block["descartar_peores"], len(marks) - 1)):
            del marks[min(marks, key=lambda name: (marks[name], -block["parts"][name]))]
        if -1 in marks.values():
            return None
        own = mean([(mark, block["parts"][name]) for name, mark in marks.items()])
        return max(own, self.on_scale(resit)) if came_to_resit else own

    def final_mark(self, who, cells):
        blocks = [(self.block_mark(block, who, cells), block) for block in self.blocks]
        blocks = [(mark, block) for mark, block in blocks if mark != "exempt"]
        marks = [mark for mark, _ in blocks]
        if "NP" in marks:
            return "NP"
        if None in marks or not marks:
            return None
        final = mean([(mark, block["peso"]) for mark, block in blocks])
        for mark, block in blocks:
            if block["minimo"] and mark < block["minimo"]:
                final = min(final, block["tope"] or mark)
        return float(final)


def hundredths(value):
    return Fraction(math.floor(value * 100 + Fraction(1, 2)), 100)


def mean(terms):
    return hundredths(Fraction(sum(mark * w for mark, w in terms)) / sum(w for _, w in terms))


def test_random_schemes_agree_with_the_independent_model():
    seen = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        scheme = Scheme(rng)
        table = {
            name: [
                rng.choices(
                    [Fraction(rng.randint(0, 80), 8), ABSENT, UNKNOWN, UNLISTED], [40, 8, 1, 1]
                )[0]
                for _ in STUDENTS
            ]
            for name in UNITS + EXAMS + [RESIT][: rng.randint(0, 1)]
        }
        expected = {
            who.id: scheme.final_mark(who, {name: cells[row] for name, cells in table.items()})
            for row, who in enumerate(STUDENTS)
            if who.id not in scheme.left
        }
        assert outcomes(computed(scheme.text(), table)) == expected, (seed, scheme.text())
        seen.update(type(outcome) for outcome in expected.values())
    assert min(seen[kind] for kind in (float, str, type(None))) > 100


SCHEME = """
[bloque.cuadernos]
peso = 20
[bloque.examen]
peso = 80
notas = ["Parcial", "final"]
minimo = 4
recuperacion = "julio"
"""


def test_a_term_worked_by_hand():
    table = {
        "04-pca": [10, 10, 10, ABSENT, 10, 10],
        "parcial": [6, 3, ABSENT, ABSENT, 6, 2],
        "final": [8, 4, 9, ABSENT, UNLISTED, 2],
    }
    assert list(outcomes(computed(SCHEME, table)).values()) == [7.6, 3.5, 5.6, "NP", None, 2]
    table["julio"] = [5, 6, UNLISTED, ABSENT, 9, UNKNOWN]
    assert list(outcomes(computed(SCHEME, table)).values()) == [7.6, 6.8, 5.6, "NP", None, None]


def test_a_unit_can_be_a_block_of_its_own_and_an_exam_counts_only_where_it_is_named():
    table = {"01-svd": [4], "04-pca": [8], "laboratorio": [0], "test": [0]}
    term = computed("", table)
    assert (term.finals[0].grade, term.unused) == (6, ["laboratorio", "test"])
    text = 'bloque.cuadernos.peso = 1\nbloque.proyecto = { peso = 3, notas = ["4"] }'
    assert computed(text, table).finals[0].grade == 7


def test_missing_optional_quizzes_need_not_be_np():
    text = 'bloque.cuadernos.peso = 9\nbloque.tests = { peso = 1, notas = ["test"] %s }'
    table = {"04-pca": [10], "test": [ABSENT]}
    assert outcomes(computed(text % "", table)) == {"e00": "NP"}
    assert outcomes(computed(text % ", ausente_es_np = false", table)) == {"e00": 9}


@pytest.mark.parametrize(
    ("text", "points", "entry"),
    [
        ("", 4.95, (5, "Aprobado", True)),
        ("", 6.94, (6.9, "Aprobado", True)),
        ("acta.truncar = true", 4.99, (4.9, "Suspenso", False)),
        ("bloque.todo = { peso = 1, minimo = 5 }", 4.95, (4.9, "Suspenso", False)),
        ("nota_minima = 1\nnota_maxima = 7", 5, (4, "Aprobado", True)),
        ("nota_aprobado = 6\nacta.decimales = 0", 5.4, (5, "Suspenso", False)),
        ("acta.etiquetas = { MH = 9.5, SS = 0 }", 9.5, (9.5, "MH", True)),
    ],
)
def test_the_acta(text, points, entry):
    acta = computed(text, {"04-pca": [points]}).finals[0].acta
    assert (acta.grade, acta.label, acta.passes) == entry


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SCHEME + 'baja = ["e00"]', "antes de la primera"),
        (SCHEME + "mínimo = 4", "sin tildes"),
        (SCHEME + "pesos = [1, 2]", "parcial = 40"),
        (SCHEME.replace("minimo = 4", "minimo = 40"), "de 0 a 10"),
        (SCHEME.replace("minimo", "tope"), "falta «bloque.examen.minimo»"),
        (SCHEME.replace("peso = 20", ""), "falta «bloque.cuadernos.peso»"),
        (SCHEME.replace("julio", "final"), "a la vez"),
        (SCHEME + "[bloque.otro]\npeso = 1", "solo un bloque"),
        (SCHEME + '[bloque.otro]\npeso = 1\nnotas = "final"', "dos bloques"),
        ("[bloque]\npeso = 1", "lleva su nombre"),
        ("bloque.examen = { peso = 1, notas = [] }", "algún nombre"),
        ("acta.etiquetas = { Apto = 5 }", "empieza en 0"),
        ('baja = ["e0@example.edu"]', "querías decir «e00@example.edu»"),
    ],
)
def test_a_mistake_in_the_scheme_gets_its_cause(text, cause):
    with pytest.raises(CourseError, match=cause):
        computed(text, {"04-pca": [5]})
