"""How long work says how far it has got, to a terminal or to a page."""

from collections.abc import Callable

# Called with what is being done, in Spanish («Calificando»), the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def unreported(task: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody is watching."""
