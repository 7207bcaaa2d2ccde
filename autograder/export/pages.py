"""Exported pages: single files with no script and no outside load."""

from markupsafe import Markup

from autograder.base.markup import as_mathml, course_html
from autograder.base.pages import templates_of
from autograder.model.final_marks import spanish_number
from autograder.model.setting_values import setting_key


def _number(value: float | None) -> str:
    return "—" if value is None else spanish_number(value)


def _inline(text: str) -> Markup:
    """A line of the course's own Markdown, such as a slide's title."""
    return Markup(course_html(text, as_mathml, inline=True))


_TEMPLATES = templates_of(__package__, number=_number, short=setting_key, inline=_inline)


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)
