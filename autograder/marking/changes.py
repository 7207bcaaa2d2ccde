"""The changes that the page makes, as it posts them and as an assistant's file holds them.

They are the `Change` of scripts/types.js.
"""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from autograder.aula.editing import Editor
from autograder.model.choice import Choice

_MAX_POINTS = 1000
_MAX_TEXT = 100_000  # characters; the page's boxes take fewer

Text = Annotated[str, Field(max_length=_MAX_TEXT)]
_TEXTS = TypeAdapter(list[Text])


def _tidy(choice: Choice) -> Choice:
    """The same choice in the form that the aula gives back, so that the two can be compared."""
    _TEXTS.validate_python([choice.own, choice.by, *choice.shared, *(choice.ticks or ())])
    ticks = None if choice.ticks is None else sorted(set(choice.ticks))
    return replace(choice, ticks=ticks, own=choice.own.strip())


def _within_range(choice: Choice) -> Choice:
    if not all(0 <= points <= _MAX_POINTS for points in (choice.typed or 0, choice.extra)):
        raise ValueError("points out of range")
    return choice


SentChoice = Annotated[Choice, AfterValidator(_tidy)]


class _Change(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    unit: Text
    by: Text
    at: float  # by the browser's clock
    since: float  # when the first of the changes that this one takes the place of was made


class MarkChange(_Change):
    kind: Literal["mark"]
    student: Text  # in an assistant's file, the key of a ticket
    item: Text
    version: Text  # the answer's fingerprint
    seen: list[SentChoice]
    after: Annotated[SentChoice, AfterValidator(_within_range)]

    def apply(self, editor: Editor) -> None:
        editor.mark(self.student, self.item, self.version, self.seen, self.after)


class ReviewChange(_Change):
    kind: Literal["settled"]
    student: Text
    version: Text  # the hand-in's digest
    seen: list[bool]
    after: bool

    def apply(self, editor: Editor) -> None:
        editor.settle(self.student, self.version, self.after, self.by)


class PointsChange(_Change):
    kind: Literal["points"]
    item: Text
    key: Text  # the criterion's text
    seen: list[float]
    after: float = Field(ge=-_MAX_POINTS, le=_MAX_POINTS)

    def apply(self, editor: Editor) -> None:
        editor.reprice(self.item, self.key, self.seen, self.after)


class CommentChange(_Change):
    kind: Literal["comment"]
    item: Text
    key: Text  # the saved comment's id, which ends in the scope of the page that made it
    seen: list[Text]
    after: Text

    def apply(self, editor: Editor) -> None:
        editor.reword(self.item, self.key, self.seen, self.after)


Change = MarkChange | ReviewChange | PointsChange | CommentChange
_CHANGE: TypeAdapter[Change] = TypeAdapter(Annotated[Change, Field(discriminator="kind")])


def parse_change(sent: object) -> Change:
    """Raises ValueError unless it is a valid change."""
    return _CHANGE.validate_python(sent)
