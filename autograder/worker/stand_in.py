"""A function of the solution's in the place of the student's wrong one."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class StandIn:
    """It is called as the student's own was: with their names for its parameters."""

    def __init__(
        self, ask_solution: Callable[[tuple[Any, ...], dict[str, Any]], Any], parameters: list[str]
    ) -> None:
        self._ask_solution, self._parameters = ask_solution, set(parameters)
        self._theirs: inspect.Signature | None = None

    def take_the_place_of(self, function: Any) -> None:
        if inspect.isfunction(function):
            self._theirs = inspect.signature(function)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        with suppress(TypeError):  # a call that their own would refuse goes as it is
            if self._theirs:
                call = self._theirs.bind(*arguments, **keywords)
                for name in self._added_options(self._theirs):
                    call.arguments.pop(name, None)
                if self._parameters.issuperset(call.arguments):
                    arguments, keywords = (), dict(call.arguments)
                else:
                    arguments, keywords = call.args, call.kwargs
        return self._ask_solution(arguments, keywords)

    def _added_options(self, theirs: inspect.Signature) -> list[str]:
        """Their parameters that the statement does not ask for, such as `verbose=False`."""
        added = list(theirs.parameters.values())[len(self._parameters) :]
        optional = (each.name for each in added if each.default is not each.empty)
        return [name for name in optional if name not in self._parameters]
