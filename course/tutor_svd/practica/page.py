"""Practice as plain data and HTML, for a web page with a field for each entry or option."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from .choosing import items_for_section, pose_next
from .document import inline_html, latex_between
from .items import Item, all_items, all_units, checked_seed, items_of, studied_units
from .kinds import KINDS, kind_named
from .mock_exam import Marked, Task, draw_paper, mark_paper, short_number, what_to_reread
from .posed import Pregunta, ProblemaPlanteado, problem_key, remember
from .problem import Problema, RequestError, Veredicto

Data = dict[str, Any]
# For a problem, the text of each box, by field and row. For a question, its letter.
Typed = Mapping[str, list[list[str]]] | str

HOW_TO_TYPE = (
    "En cada casilla vale un decimal (<code>0.71</code> o <code>0,71</code>), una fracción "
    "(<code>2/3</code>) o una raíz (<code>1/raiz(2)</code>). Si redondeas, deja al menos dos "
    "decimales, y cuatro si el número es pequeño."
)
_MATH = latex_between('<span class="math">', "</span>")
_UNANSWERED = "<p><b>○ Aún no has respondido.</b></p>"
_TWO_NUMBERS = re.compile(r"[\d.,]\s+[\d.,]|;")


def menu(published: list[str], started: list[str]) -> Data:
    """What the page can offer of the published units."""
    return {
        "units": [unit for unit in published if unit in all_units()],
        "studied": studied_units(started, among=published),
        "kinds": [
            {"name": kind.name, "unit": kind.unit, "title": kind.title}
            for unit in published
            for kind in KINDS.values()
            if kind.unit == unit
        ],
        "howToType": HOW_TO_TYPE,
    }


def of_kind(name: str, seed: object = None) -> Data:
    return show(problem_key(kind_named(name)), seed)


def next_for(units: list[str], section: str | None = None) -> Data:
    """«Qué me toca», among these units or for one of their sections."""
    items = items_for_section(section, units) if section else items_of(units)
    posed = pose_next(items, another=True)
    return {**show(posed.key, posed.semilla), "reason": posed.motivo}


def show(key: str, seed: object) -> Data:
    """The statement and its fields or options, with nothing that gives the answer away."""
    posed = _item(key).pose(checked_seed(seed))
    shown = {"key": key, "seed": posed.semilla}
    if isinstance(posed, Pregunta):
        return shown | {
            "title": "Pregunta",
            "statement": posed.question.text,
            "options": {letter: option.text for letter, option in posed.options.items()},
            "hints": [f"<p>{escape(posed.what_to_reread())}</p>"],
        }
    fields = []
    for ask in posed.variant.asks:
        rows, columns = np.atleast_2d(ask.value).shape
        label = inline_html(ask.label, _MATH)
        fields.append({"name": ask.name, "label": label, "rows": rows, "columns": columns})
    return shown | {
        "title": f"{posed.titulo}, semilla {posed.semilla}",
        "statement": posed.enunciado().html(_MATH),
        "fields": fields,
        "hints": [posed.pista(n + 1).html(_MATH) for n in range(len(posed.variant.steps))],
    }


def check(key: str, seed: int, typed: Typed) -> Data:
    posed = _item(key).pose(seed)
    if isinstance(posed, ProblemaPlanteado):
        verdict = _verdict(posed, typed)
        html = verdict.html(_MATH) or _UNANSWERED
        return {"correct": verdict.correcta, "wrong": verdict.fallos, "html": html}
    option = posed.options.get(str(typed))
    if option is None:
        return {"correct": False, "wrong": [], "html": _UNANSWERED}
    remember(key, seed, option.right)
    return {"correct": option.right, "wrong": [], "html": _comment_on(posed, str(typed))}


def solution(key: str, seed: int) -> str:
    remember(key, seed, right=False)
    return _steps(_item(key).pose(seed))


def new_paper(units: list[str], minutes: float) -> list[Data]:
    """The tasks of a «Simulacro»."""
    tasks = draw_paper(units, minutes, checked_seed(None))
    return [show(task.item.key, task.seed) | {"title": task.title} for task in tasks]


def unreadable(key: str, seed: int, typed: Typed) -> str:
    """Why an answer cannot be read, if it cannot. It never says whether it is right."""
    problem = Task(_item(key), seed).posed
    if isinstance(problem, Pregunta):
        return ""
    verdict = _verdict(problem, typed)
    return "" if verdict.corregidas else verdict.html(_MATH)


def marked_paper(answers: list[tuple[str, int, Typed]]) -> Data:
    """The mark by topic, and each task's comment and solution, by its key."""
    given = [(Task(_item(key), seed), typed) for key, seed, typed in answers if key in all_items()]
    if not given:
        raise RequestError("Este simulacro ya no se puede corregir, porque el curso ha cambiado.")
    tasks = [task for task, _ in given]
    result = mark_paper(tasks, (_readable_part(task, typed) for task, typed in given))
    return {
        "mark": short_number(result.out_of_ten),
        "topics": [
            {
                "unit": topic.unit,
                "points": f"{short_number(topic.points)} de {short_number(topic.out_of)}",
                "reread": escape(what_to_reread(topic)),
            }
            for topic in result.topics
        ],
        "tasks": {
            task.item.key: {"comment": _comment(task, mark), "solution": _steps(task.posed)}
            for task, mark in zip(tasks, result.marked, strict=True)
        },
    }


def _item(key: str) -> Item:
    if key not in all_items():
        raise RequestError("Eso ya no está en el curso. Pide otro.")
    return all_items()[key]


def _verdict(problem: Problema, typed: Typed) -> Veredicto:
    """A box holds one number, so its comma is a decimal point."""
    if isinstance(typed, str):
        return Veredicto([])
    answer = {}
    for name, rows in typed.items():
        boxes = [box for row in rows for box in row]
        if any(map(_TWO_NUMBERS.search, boxes)):
            advice = (
                "**⚠ En una casilla hay dos números.** Deja uno solo; si es un número mixto, "
                "escríbelo como suma o como fracción: `8 + 3/4` o `35/4`."
            )
            return Veredicto([advice], fallos=[name])
        if any(box.strip() for box in boxes):
            answer[name] = [[box.replace(",", ".") for box in row] for row in rows]
    return problem.comprobar(**answer) if answer else Veredicto([])


def _readable_part(task: Task, typed: Typed) -> str | Veredicto:
    """An answer to mark. A field that cannot be read does not take the others with it."""
    if isinstance(task.posed, Pregunta) or isinstance(typed, str):
        return str(typed)
    verdict = _verdict(task.posed, typed)
    if verdict.fallos and not verdict.corregidas:
        rest = {name: rows for name, rows in typed.items() if name not in verdict.fallos}
        return _readable_part(task, rest) if len(rest) < len(typed) else Veredicto([])
    return verdict


def _comment(task: Task, mark: Marked) -> str:
    points = f"<p><b>Tienes {short_number(mark.points)} de {task.worth}.</b></p>"
    if isinstance(task.posed, Pregunta) and mark.letter:
        return points + _comment_on(task.posed, mark.letter)
    if mark.verdict is None or mark.is_blank:
        return points + "<p>○ Sin responder.</p>"
    return points + mark.verdict.html(_MATH)


def _comment_on(question: Pregunta, letter: str) -> str:
    option = question.options[letter]
    if option.right:
        return f"<p><b>✔ Correcto.</b></p>{option.explanation}"
    return f"<p><b>✘ No.</b></p>{option.explanation}<p>{escape(question.what_to_reread())}</p>"


def _steps(posed: Problema | Pregunta) -> str:
    if isinstance(posed, Problema):
        return posed.pasos().html(_MATH)
    right = posed.options[posed.right_letter]
    return f"<p><b>La correcta es la ({posed.right_letter}).</b></p>{right.explanation}"
