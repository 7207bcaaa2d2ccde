"""Find the faulty line by experiment: edit a copy of the answer until it passes every case.

An edit that mends only some cases counts for nothing, as it often cancels a slip in another line.
"""

import ast
import copy
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from tutor_svd._engine.exercise import Caso, TellingEdit
from tutor_svd._engine.judging import PASSED, Reach
from tutor_svd._engine.patience import OutOfTime
from tutor_svd._engine.plain import to_plain
from tutor_svd._engine.steps import edits
from tutor_svd._engine.steps.answer_copy import AnswerCopy
from tutor_svd._engine.steps.edits import Edit
from tutor_svd._engine.steps.scene import Scene

T = TypeVar("T")

_LINES_A_RUN = 20_000
_LINES_ONCE_PROMISING = 100_000  # after a case has passed; the later ones are larger
_PROMISING_EDITS = 4


@dataclass(frozen=True)
class Mend:
    lines: list[int]  # if several would do, all but one only make up for the slip
    edits: int = 1
    telling: TellingEdit | None = None


class _Progress(NamedTuple):
    cases_passed: int  # in a row
    next_case: Reach


class Mender:
    def __init__(
        self, code: AnswerCopy, cases: Sequence[Caso], reach: Callable[[Caso, Any], Reach]
    ) -> None:
        """The failed `cases` come first, so that most edits are dismissed at once."""
        self._code, self._cases, self._reach = code, cases, reach
        # A bare `except:` would swallow the error that ends a run.
        handlers = (n for n in code.nodes if isinstance(n, ast.ExceptHandler))
        self._can_run = all(handler.type for handler in handlers)

    def by_indentation(self) -> Mend | None:
        moves = edits.indentations(self._code.lines, self._code.nodes)
        move = next((move for move in self._while_cheap(moves) if self._passes(move.text)), None)
        if move is None or self._passes_unedited():
            return None
        if move.frees_return(self._code.tree):
            return Mend(move.lines, telling=TellingEdit.RETURN_OUT_OF_LOOP)
        return Mend(move.lines, telling=TellingEdit.INDENTATION)

    def by_operator(self) -> Mend | None:
        self._code.renew_effort()
        nodes = self._code.nodes
        candidates = {
            TellingEdit.TRUE_DIVISION: edits.operator_changes(nodes, ast.FloorDiv, "/"),
            TellingEdit.CARET_TO_POWER: edits.operator_changes(nodes, ast.BitXor, "**"),
            TellingEdit.STAR_TO_MATMUL: edits.operator_changes(nodes, ast.Mult, "@"),
            TellingEdit.ACCUMULATE: edits.accumulations(nodes),
        }
        for telling, changes in candidates.items():
            for edit in self._while_cheap(changes):
                if self._progress(edit).next_case == PASSED and not self._passes_unedited():
                    return Mend([edit.node.lineno], telling=telling)
        return None

    def by_small_edits(self, scene: Scene, in_pairs: bool) -> Mend | None:
        """A pair of edits may be about two mistakes, so it is not for one that has a name."""
        self._code.renew_effort()
        if not self._can_run or (start := self._progress()).next_case == PASSED:
            return None
        corrections, additions = edits.corrections(scene), edits.additions(scene)
        promising: list[tuple[_Progress, Edit]] = []
        lines: set[int] = set()
        for group in (corrections, additions, edits.borrowings(scene)):
            for edit in self._while_in_time(e for e in group if self._lines(e) - lines):
                progress = self._progress(edit)
                if progress.next_case == PASSED:
                    lines |= self._lines(edit)
                elif progress > start:
                    promising.append((progress, edit))
            if lines:
                return Mend(sorted(lines))
        if not in_pairs:
            return None
        promising.sort(key=lambda entry: entry[0], reverse=True)
        best = [edit for _, edit in promising[:_PROMISING_EDITS]]
        # Dropping a term does not show while another is wrong.
        removals = [edit for edit in corrections if edit.is_removal]
        pairs = itertools.chain(
            itertools.product(best, corrections + additions),
            itertools.combinations(removals, 2),
            itertools.product(removals, corrections),
        )
        for pair in self._while_in_time(pairs):
            if self._progress(*pair).next_case == PASSED:
                return Mend(sorted(self._lines(pair[0]) | self._lines(pair[1])), edits=2)
        return None

    def _while_cheap(self, candidates: Iterable[T]) -> Iterator[T]:
        """Bounded by the lines run alone, so that a notebook and the grader find the same name."""
        return itertools.takewhile(lambda _: self._can_run and self._code.has_effort, candidates)

    def _while_in_time(self, candidates: Iterable[T]) -> Iterator[T]:
        return itertools.takewhile(lambda _: not self._code.is_late, self._while_cheap(candidates))

    def _passes_unedited(self) -> bool:
        """Then the fault is not in the result: the answer changes its argument, for instance."""
        return self._passes("\n".join(self._code.lines))

    def _passes(self, text: str) -> bool:
        return self._progress_of(text).next_case == PASSED

    def _progress(self, *changes: Edit) -> _Progress:
        text = edits.applied(self._code.lines, changes)
        return _Progress(0, ()) if text is None else self._progress_of(text)

    def _progress_of(self, text: str) -> _Progress:
        passed = 0
        try:
            function = self._code.build(text)
            for case in self._cases:
                lines = _LINES_ONCE_PROMISING if passed else _LINES_A_RUN
                result = self._code.run(function, copy.deepcopy(case.argumentos), lines)
                if (reached := self._reach(case, to_plain(result))) != PASSED:
                    return _Progress(passed, reached)
                passed += 1
        except (Exception, SystemExit, OutOfTime):  # an edited answer may do anything
            return _Progress(passed, ())
        return _Progress(passed, PASSED)

    def _lines(self, edit: Edit) -> set[int]:
        """The lines that an edit blames: its own, unless it does without a variable.

        Then the fault is where the variable got its value. If it was unpacked with others, as in
        `n, d = X.shape`, either their order or the choice among them may be wrong.
        """
        if isinstance(edit.node, ast.Name) and edit.text.isidentifier():
            every = (n for n in self._code.nodes if isinstance(n, ast.Name))
            mentions = [n for n in every if n.id == edit.node.id]
            written = [n for n in mentions if isinstance(n.ctx, ast.Store)]
            if len(mentions) == 2 and len(written) == 1:
                if isinstance(self._code.parents[written[0]], ast.Tuple):
                    return {written[0].lineno, edit.node.lineno}
                return {written[0].lineno}
        return {edit.node.lineno}
