"""Exported pages: single files with no script and no outside load."""

from autograder.base.pages import templates_of
from autograder.model.final_marks import spanish_number
from autograder.model.setting_values import setting_key


def _number(value: float | None) -> str:
    return "—" if value is None else spanish_number(value)


_TEMPLATES = templates_of(__package__, number=_number, short=setting_key)


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)
