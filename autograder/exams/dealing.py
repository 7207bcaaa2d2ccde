"""Making a lab exam from a seed: its tasks, their points, and each person's variants."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.base.errors import CourseError
from autograder.base.progress import Progress
from autograder.exams import wording
from autograder.exams.cases import draw_cases
from autograder.exams.families import Family, TaskVariant
from autograder.exams.rehearsal import rehearsed_variant
from autograder.model.exam import CODE_PREFIX, Copy, Exam, Task, WrittenQuestion
from autograder.model.students import Student

POINTS = 10
_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"  # none that is easily read as another
_ENOUGH_VARIANTS = 6  # with fewer, the rehearsal's one cannot be spared
_ATTEMPTS = 2000


@dataclass(frozen=True)
class Sitting:
    """What all the copies of an exam share."""

    name: str
    title: str
    date: str
    minutes: int
    seed: int
    families: list[Family]
    question: WrittenQuestion | None = None


def choose_families(
    offered: list[Family], required: list[Family], minutes: float, count: int | None, seed: int
) -> list[Family]:
    """The required ones and, taking the units in turn, `count` in all or as many as fit."""
    chance = random.Random(f"{seed}/families")
    by_unit: dict[str, list[Family]] = {}
    for family in chance.sample(offered, len(offered)):
        by_unit.setdefault(family.unit, []).append(family)
    chosen = list(required)
    for family in itertools.chain(*itertools.zip_longest(*by_unit.values())):
        if family is None or family in chosen:
            continue
        fits = minutes_for([*chosen, family]) <= minutes if count is None else len(chosen) < count
        if fits:
            chosen.append(family)
    return chosen


def minutes_for(families: list[Family]) -> int:
    return sum(family.declared.minutes for family in families)


def deal(sitting: Sitting, students: Sequence[Student], spares: int, progress: Progress) -> Exam:
    """A copy for each student, in the list's order, and then the spare ones."""
    chance = random.Random(f"{sitting.seed}/{sitting.name}")
    hands = assign_variants(sitting.families, len(students) + spares, chance)
    codes = _codes(len(hands), chance)
    names = Counter(student.name for student in students)  # namesakes go by their ids
    copies = []
    for number, (hand, code) in enumerate(zip(hands, codes, strict=True)):
        if number < len(students):
            student = students[number]
            file = owner = student.id
            name = student.name if student.name and names[student.name] == 1 else student.id
        else:
            spare = number - len(students) + 1
            file, owner, name = f"reserva-{spare:02}", "", f"Reserva {spare}"
        heading = wording.exam_heading(
            sitting.title, sitting.date, sitting.minutes, POINTS, name, code
        )
        labels = {variant.family.name: variant.label for variant in hand}
        name_cell = "" if owner else wording.NAME_CELL
        copies.append(Copy(code, file, owner, name, heading, labels, name_cell))
    return Exam(
        sitting.name,
        sitting.title,
        sitting.seed,
        wording.INSTRUCTIONS,
        wording.setup_cell(),
        _tasks(sitting, progress),
        sitting.question,
        wording.CLOSING,
        copies,
    )


def assign_variants(
    families: list[Family], count: int, chance: random.Random
) -> list[tuple[TaskVariant, ...]]:
    """A variant of each family for each person: no two hands alike, none shared by neighbours."""
    pools = [_dealable(family) for family in families]
    uses: Counter[TaskVariant] = Counter()
    hands: list[tuple[TaskVariant, ...]] = []
    for _ in range(count):
        before = [[hand[task] for hand in hands[-2:]] for task in range(len(pools))]
        hand = tuple(
            _best(pool, last, uses, chance) for pool, last in zip(pools, before, strict=True)
        )
        for _ in range(_ATTEMPTS):
            if hand not in hands:
                break
            hand = tuple(
                chance.choice([variant for variant in pool if variant is not last[-1]])
                for pool, last in zip(pools, before, strict=True)
            )
        else:
            raise CourseError(
                f"Con esos ejercicios no salen {count} exámenes distintos (hay "
                f"{math.prod(map(len, pools))} combinaciones): añade unidades, o alarga el examen."
            )
        hands.append(hand)
        uses.update(hand)
    return hands


def _dealable(family: Family) -> list[TaskVariant]:
    """Not the variant that everybody has rehearsed, which would favour whoever got it."""
    if len(family.variants) < _ENOUGH_VARIANTS:
        return family.variants
    return [variant for variant in family.variants if variant is not rehearsed_variant(family)]


def _best(
    pool: list[TaskVariant],
    before: list[TaskVariant],
    uses: Counter[TaskVariant],
    chance: random.Random,
) -> TaskVariant:
    """The least used variant among those that are two changes or more from the neighbour's."""

    def drawbacks(variant: TaskVariant) -> tuple[int, bool, int, float]:
        neighbour = before[-1].choices.items() if before else set()
        changes = len(variant.choices.items() - neighbour)
        return -min(changes, 2), variant in before, uses[variant], chance.random()

    return min(pool, key=drawbacks)


def _codes(count: int, chance: random.Random) -> list[str]:
    codes: dict[str, None] = {}
    while len(codes) < count:
        codes[CODE_PREFIX + "".join(chance.choices(_CODE_LETTERS, k=6))] = None
    return list(codes)


def _tasks(sitting: Sitting, progress: Progress) -> list[Task]:
    total = POINTS - (sitting.question.points if sitting.question else 0)
    shares = wording.share_points(sitting.families, total)
    tasks = []
    for number, (family, points) in enumerate(zip(sitting.families, shares, strict=True), 1):
        seed = f"{sitting.seed}/{sitting.name}"
        variants = {
            variant.label: wording.dealt_variant(variant, draw_cases(variant, seed))
            for variant in family.variants
        }
        for_edges = round(points * wording.EDGE_SHARE, 6) if family.declared.edges else 0
        heading = wording.task_heading(number, family.declared.title, points)
        tasks.append(Task(family.name, heading, round(points - for_edges, 6), for_edges, variants))
        progress("Sorteando los ejercicios", number, len(shares))
    return tasks
