"""A unit's questions, with the points and comments that its markers have changed or added."""

import re
from dataclasses import dataclass
from typing import Any

from autograder.model.rubric import Criterion, split_rubric
from autograder.model.template import Template, grade_id, is_answer, is_code, without_links
from autograder.model.unit_results import Item


@dataclass(frozen=True)
class MarkingQuestion:
    """An exercise or a written question, with all that a marker needs to mark it."""

    item: Item
    statement: str  # Markdown, like `model`
    model: str
    authored: list[Criterion]  # as in solutions/
    repriced: dict[str, float]  # by `price_key`
    comments: dict[str, str]  # reusable, by id; a deleted one is empty

    @property
    def rubric(self) -> dict[str, float]:
        """What each criterion is worth now."""
        return {c.text: self.repriced.get(price_key(c), c.points) for c in self.authored}


def price_key(criterion: Criterion) -> str:
    """The key of a criterion's changed points.

    It holds the author's points, so that a later change in solutions/ prevails.
    """
    return f"{criterion.points:g}: {criterion.text}"


def questions(template: Template, shared: dict[str, Any]) -> dict[str, MarkingQuestion]:
    """The unit's questions by name, with what its markers have changed in `UnitMarks.shared`."""
    found = {}
    items = {item.name: item for item in template.items}
    statement: list[str] = []
    for cell in template.cells:
        if is_answer(cell):
            name = grade_id(cell)
            model, rubric = split_rubric(template.model_answer(name))
            model = re.sub(r"^\W*Respuesta modelo[.:*]+", "", model)  # the page has the heading
            found[name] = MarkingQuestion(
                items[name],
                without_links("\n\n".join(statement)),
                f"````\n{model}\n````" if is_code(cell) and model else model,
                rubric if items[name].written else [],
                shared.get("repriced", {}).get(name, {}),
                shared.get("comments", {}).get(name, {}),
            )
            statement = []
        elif not is_code(cell):
            if cell["source"].startswith("#"):
                statement = [cell["source"].partition("\n")[2]]  # the heading is the item's title
            else:
                statement.append(cell["source"])
    return found
