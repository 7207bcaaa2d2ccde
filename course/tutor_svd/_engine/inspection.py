"""Look inside a failing answer for the first line that goes wrong. Only plain data comes back."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from types import FunctionType

from tutor_svd._engine import source
from tutor_svd._engine.check import check
from tutor_svd._engine.clues import THOROUGH_TIMES, Clue, Inspection, Search
from tutor_svd._engine.door import LocalDoor, seeded_and_silent
from tutor_svd._engine.exercise import Exercise, TellingEdit
from tutor_svd._engine.faults import Fault
from tutor_svd._engine.judging import VISIBLE_SEED, cases_for, parameters, reach
from tutor_svd._engine.libraries import original_libraries
from tutor_svd._engine.mending import Mend, Mender
from tutor_svd._engine.steps.answer_copy import AnswerCopy
from tutor_svd._engine.steps.landmarks import right_lines
from tutor_svd._engine.steps.rules import Rule
from tutor_svd._engine.steps.scene import CONVERSIONS, Scene, Task, same
from tutor_svd._engine.steps.trace import Trace, Tracer, TraceStep
from tutor_svd._engine.strictness import report_broken

_CASES_TRACED = 5
_LANDMARKS_TOLD = 3
_SUSPECTS_TOLD = 3
_SECONDS_FOR_EARLIER = 2


@dataclass(frozen=True)
class Sighting:
    """Where a rule has found something."""

    rule: Rule
    lines: list[int]  # of the copy's text, in order
    fact: str


@original_libraries()
def inspect(function: object, exercises: Sequence[Exercise], request: Inspection) -> Clue | None:
    """The clue in a function of this process, or None if its steps cannot be read."""
    if not isinstance(function, FunctionType):
        return None
    others = {exercise.nombre: exercise for exercise in exercises}
    exercise = others.pop(request.exercise)
    try:
        with seeded_and_silent(function.__globals__):
            if earlier := _failing_earlier(function, others):
                return Clue(next(iter(request.failures)), earlier=earlier)
            times = THOROUGH_TIMES if request.search is Search.THOROUGH else 1
            code = AnswerCopy.of(function, request.seconds, times)
            return _Inspector(exercise, code, request).clue() if code else None
    except Exception as error:  # code that we cannot follow: the verdict stands alone
        report_broken(error)
        return None


def _failing_earlier(function: FunctionType, exercises: dict[str, Exercise]) -> str | None:
    """An exercise that the answer calls, and that fails its own check."""
    for name, helper in reversed(source.with_helpers(function).items()):
        if name in exercises and helper is not function:
            door = LocalDoor(helper, _SECONDS_FOR_EARLIER)
            if not check(exercises[name], door, diagnose=False).solved:
                return name
    return None


def scene_of(exercise: Exercise, tracer: Tracer, position: int, fault: Fault | None) -> Scene:
    arguments = cases_for(exercise, VISIBLE_SEED)[position].argumentos
    given = dict(zip(parameters(exercise), arguments, strict=False))
    listed = frozenset(mistake.id for mistake in exercise.errores)
    task = Task(given, exercise.devuelve, exercise.prescindibles, listed)
    return exercise.scene_class(task, fault, Trace(tracer, arguments))


def sightings(exercise: Exercise, scene: Scene) -> list[Sighting]:
    """All that the exercise's rules see, in the order in which it happened."""
    order = {step: position for position, step in enumerate(scene.trace.steps)}
    found = []
    for rule in exercise.rules.values():
        if finding := rule.apply(scene):
            lines = sorted({step.node.lineno for step in finding.steps if step.op != "argument"})
            # An argument that is never read is known only at the end.
            when = order.get(finding.steps[0], 0) if lines else len(order)
            found.append((when, Sighting(rule, lines, finding.fact)))
    return [sighting for _, sighting in sorted(found, key=lambda entry: entry[0])]


class _Inspector:
    """Chooses one account of a failure, from the surest evidence to the weakest."""

    def __init__(self, exercise: Exercise, code: AnswerCopy, request: Inspection) -> None:
        self._exercise, self._code, self._request = exercise, code, request
        self._scenes: dict[int, Scene] = {}
        self._shown = next(iter(request.failures))
        words = source.words(code.nodes)
        lacks_the_cited = bool(request.cited) and words.isdisjoint(request.cited)
        self._is_refuted = lacks_the_cited or not words.isdisjoint(request.excluded)
        self._may_search = request.search in (Search.FULL, Search.THOROUGH)
        self._named = None if self._is_refuted else request.mistake_id
        self._is_sure = self._named is not None and not request.is_guess
        cases = cases_for(exercise, VISIBLE_SEED)
        failed_first = [cases[position] for position in (*request.failures, *request.passed)]
        self._mender = Mender(code, failed_first, partial(reach, exercise))

    def clue(self) -> Clue | None:
        if mend := self._mender.by_indentation():
            return self._mended(mend)
        if self._request.search is Search.INDENTATION:
            return None
        if mend := self._mender.by_operator():
            return self._mended(mend)
        return self._by_rule() or self._by_edit() or self._by_elimination()

    def _by_rule(self) -> Clue | None:
        """A rule of the mistake that was named, or of any if there is no name or only a guess."""
        scene, named = self._scene(self._shown), self._named_sightings
        contenders = [s for s in named if not (self._named and s.rule.only_unnamed)]
        evident = (s for s in contenders if scene.fails_by(*s.rule.shown_by))
        rivals = self._causes(contenders, scene)
        for seen in chain(evident, self._own(named, scene), () if self._is_sure else rivals):
            return self._sighted(seen)
        for position in self._other_cases():
            scene = self._scene(position)
            for seen in self._own(sightings(self._exercise, scene), scene):
                return self._sighted(seen, position)
        return None

    def _by_edit(self) -> Clue | None:
        """A small edit that mends every case, or else a rule that only points at a line."""
        scene, pointer = self._scene(self._shown), self._pointer
        has_choice = len(self._suspects) + len(self._right_lines) > 1
        if self._may_search and scene.task.given and has_choice:
            mend = self._mender.by_small_edits(scene, in_pairs=self._named is None)
            # A pointer says more of the same line, unless it only explains an error there.
            is_pointed_at = mend and pointer and pointer.lines == mend.lines
            if mend and not is_pointed_at and not self._only_makes_up(mend):
                return self._mended(mend)
        if pointer:
            return self._sighted(pointer)
        if self._named_sightings and self._named is None:
            aside = self._named_sightings[0]
            fact = f"{aside.fact} Este fallo es aparte del de arriba."
            return self._sighted(replace(aside, fact=fact))
        return None

    def _only_makes_up(self, mend: Mend) -> bool:
        """Whether the edit falls on lines that hold right values, while the name is of another."""
        right = right_lines(self._exercise.hitos, self._scene(self._shown), decompositions=False)
        return self._is_sure and right.keys() >= set(mend.lines)

    def _by_elimination(self) -> Clue:
        """The few lines that are not known to be right."""
        lines, most = self._suspects, 1 if self._named else _SUSPECTS_TOLD
        if self._scene(self._shown).trace.error or len(lines) > most:
            return self._clue([], "")
        return self._clue(lines, "Lo que falla está en alguna de ellas." if len(lines) > 1 else "")

    def _own(self, seen: list[Sighting], scene: Scene) -> Iterator[Sighting]:
        if self._named is None:
            return self._causes(seen, scene)
        return (s for s in seen if self._id_of(s) == self._named)

    def _causes(self, seen: list[Sighting], scene: Scene) -> Iterator[Sighting]:
        kind = scene.fault.kind if scene.fault else None
        return (s for s in seen if self._id_of(s) and s.rule.may_explain(kind))

    def _id_of(self, sighting: Sighting) -> str | None:
        mistake = self._exercise.step_mistakes.get(sighting.rule.name)
        return mistake.id if mistake else None

    def _other_cases(self) -> Iterator[int]:
        """More failures to trace while there is time. Those that fail in a new way go first."""
        if not self._may_search:
            return
        met: Counter = Counter()
        repeats = {}
        for position, fault in self._request.failures.items():
            repeats[position] = met[fault.kind]
            met[fault.kind] += 1
        for position in sorted(repeats, key=repeats.__getitem__)[1:_CASES_TRACED]:
            if not self._code.is_late:
                yield position

    def _scene(self, position: int) -> Scene:
        if position not in self._scenes:
            fault = self._request.failures[position]
            self._scenes[position] = scene_of(self._exercise, self._tracer, position, fault)
        return self._scenes[position]

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self._code)

    @cached_property
    def _sightings(self) -> list[Sighting]:
        return sightings(self._exercise, self._scene(self._shown))

    @cached_property
    def _named_sightings(self) -> list[Sighting]:
        return [sighting for sighting in self._sightings if self._id_of(sighting)]

    @cached_property
    def _pointer(self) -> Sighting | None:
        unnamed = (s for s in self._sightings if not self._id_of(s))
        allowed = (s for s in unnamed if not (self._named and s.rule.only_unnamed))
        return next((s for s in allowed if set(s.lines) - self._right_lines.keys()), None)

    @cached_property
    def _right_lines(self) -> dict[int, str]:
        return right_lines(self._exercise.hitos, self._scene(self._shown))

    @cached_property
    def _suspects(self) -> list[int]:
        return sorted(_working_lines(self._scene(self._shown)) - self._right_lines.keys())

    def _sighted(self, sighting: Sighting, position: int | None = None) -> Clue:
        return self._clue(sighting.lines, sighting.fact, sighting.rule.name, position)

    def _mended(self, mend: Mend) -> Clue:
        where = "una de esas líneas" if len(mend.lines) > 1 else "esa línea"
        if mend.telling in (TellingEdit.INDENTATION, TellingEdit.RETURN_OUT_OF_LOOP):
            change = "otra sangría ahí"
        elif mend.edits == 1:
            change = f"un cambio pequeño en {where}"
        else:
            change = "dos cambios pequeños ahí"
        fact = f"Con {change}, pasa esta comprobación."
        return self._clue(mend.lines, fact, str(mend.telling or ""))

    def _clue(
        self, lines: list[int], fact: str, recogniser: str = "", position: int | None = None
    ) -> Clue:
        position = self._shown if position is None else position
        # A name with no line may be about any line, so nothing is praised then.
        everything = 0 if self._named or recogniser else len(self._code.lines) + 1
        return Clue(
            position,
            recogniser,
            place=self._code.place(*lines) if lines else "",
            line="\n".join(self._code.lines[n - 1].strip() for n in lines),
            fact=fact,
            so_far=self._right_before(min(lines, default=everything), position),
            refutes_name=self._is_refuted,
        )

    def _right_before(self, limit: int, position: int) -> str:
        landmarks = self._exercise.hitos
        good = {n: t for n, t in right_lines(landmarks, self._scene(position)).items() if n < limit}
        if not good:
            return ""
        # One case can match by chance, so the last that fails must agree.
        again = right_lines(landmarks, self._scene(list(self._request.failures)[-1]))
        blamed = {line for sighting in self._sightings for line in sighting.lines}
        told = [text for n, text in good.items() if n in again and n not in blamed]
        return "; ".join(told[-_LANDMARKS_TOLD:])


def _working_lines(scene: Scene) -> set[int]:
    """Those that compute or decide something, or would have if they had run."""
    idle = ("Name", "Tuple", "argument", "shape", "len", "part", "helper", "print")

    def computes(step: TraceStep) -> bool:
        is_copy = step.op in CONVERSIONS and any(same(step.array, a) for a in scene.given.values())
        return step.op not in idle and not is_copy and not isinstance(step.value, type)

    busy = {step.node.lineno for step in scene.trace.steps if computes(step)}
    tests = {n.lineno for n in scene.code.nodes if isinstance(n, ast.If | ast.While)}
    return busy | tests | scene.skipped_lines
