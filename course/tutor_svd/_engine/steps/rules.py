"""A rule recognises a mistake in one step of an answer. The catalogue declares them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from tutor_svd._engine.faults import Defecto
from tutor_svd._engine.steps.scene import Scene
from tutor_svd._engine.steps.trace import TraceStep
from tutor_svd._engine.strictness import report_broken

# Wrong digits cannot be why these happen.
_NOT_OF_DIGITS = (Defecto.FORMA, Defecto.COMPLEJO, Defecto.EXCEPCION)


class Finding:
    """A true sentence, and the steps to blame: by default, the one that the rule was given."""

    def __init__(self, fact: str, *steps: TraceStep) -> None:
        self.fact, self.steps = fact, steps


Test = Callable[[TraceStep, Any], Finding | None]  # the second argument is the exercise's Scene


@dataclass(frozen=True)
class Rule:
    test: Test
    #: The operations that it is tried on, as in `TraceStep.op`; any, if there are none.
    ops: tuple[str, ...]
    #: It looks at the whole run, so it is tried once, on the last step.
    once: bool = False
    #: What the exercise must have for it to be tried: see `Scene.has`.
    needs: tuple[str, ...] = ()
    #: It finds that something is never done, which a run that was cut short cannot show.
    omission: bool = False
    #: Its mistake only spoils digits, so it explains no wrong shape and no exception.
    digits_only: bool = False
    #: Failures that are themselves a sign of its mistake. Then it wins over any other name.
    shown_by: tuple[Defecto, ...] = ()
    #: It says nothing when the results have named another mistake, even as a guess.
    only_unnamed: bool = False

    @property
    def name(self) -> str:
        return self.test.__name__

    def may_explain(self, fault: Defecto | None) -> bool:
        return not (self.digits_only and fault in _NOT_OF_DIGITS)

    def apply(self, scene: Scene) -> Finding | None:
        """Its first finding in the scene."""
        if not all(map(scene.has, self.needs)) or self.omission and not scene.has_returned:
            return None
        for step in self._steps_to_try(scene):
            try:
                if finding := self.test(step, scene):
                    return finding if finding.steps else Finding(finding.fact, step)
            except Exception as error:
                report_broken(error)
        return None

    def _steps_to_try(self, scene: Scene) -> list[TraceStep]:
        if self.once:
            return [scene.trace.end] if scene.trace.end else scene.steps[-1:]
        return scene.find(*self.ops) if self.ops else scene.steps


def rule(*ops: str, **options: Any) -> Callable[[Test], Rule]:
    """Make a rule of a function of a step and a scene. The options are the fields of Rule."""
    return lambda test: Rule(test, ops, **options)


@dataclass(frozen=True)
class Landmarks:
    """What a right answer to an exercise works out on its way."""

    #: Each value that is known to be useful, after what to say of a variable that holds it.
    quantities: Callable[[Any], Iterable[tuple[str, Any]]]
    #: The matrix that should be given to `svd`, if any.
    decomposed: Callable[[Any], Any] | None = None
    #: Rules that name nothing, and point at the line where the answer leaves that way.
    pointers: tuple[Rule, ...] = ()
