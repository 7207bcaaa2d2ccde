"""Prove a unit before it is handed out: its solution earns everything, and a blank nothing."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from autograder.judge.job import Job
from autograder.judge.opening import open_judges
from autograder.model.course import Course, exercises_name
from autograder.model.findings import Findings
from autograder.model.template import Cell, Template


class Problem(Enum):
    GRADER_FAILS = auto()
    SOLUTION_LOSES = auto()
    SOLUTION_NEEDS_A_PERSON = auto()
    BLANK_EARNS = auto()
    BLANK_NEEDS_A_PERSON = auto()


@dataclass(frozen=True)
class Flaw:
    """One reason why a unit cannot be graded rightly."""

    problem: Problem
    cell: str = ""  # its grade id, unless it is about the whole notebook
    detail: str = ""  # what the grader said; it may quote a hidden test

    def headline(self) -> str:
        return _SENTENCES[self.problem].format(self.cell)

    def sentence(self) -> str:
        return f"{self.headline()}\n{self.detail}".strip()


_SENTENCES = {
    Problem.GRADER_FAILS: "El corrector no puede calificar este cuaderno.",
    Problem.SOLUTION_LOSES: "En el corrector, tu solución no pasa la prueba «{}».",
    Problem.SOLUTION_NEEDS_A_PERSON: "Tu propia solución quedaría para revisar a mano.",
    Problem.BLANK_EARNS: "Un cuaderno en blanco gana puntos en «{}»: haz que esa prueba "
    "compruebe la respuesta, o ponle 0 puntos.",
    Problem.BLANK_NEEDS_A_PERSON: "Un cuaderno en blanco quedaría para revisar a mano.",
}


def prove_unit(course: Course, template: Template, isolation: str = "") -> list[Flaw]:
    """Grade the solution and the blank notebook with the real judge. No flaws means success.

    The library and the unit's data files are taken from `course`, so write those first.
    """
    notebooks = {"solution": template.solved_cells, "blank": template.cells}
    jobs = [(name, _job(template, cells)) for name, cells in notebooks.items()]
    with open_judges(course, template, [], isolation, most=1) as judges:
        judges.wait_until_ready()
        found = dict(judges.grade(jobs))
    solution, blank = found["solution"], found["blank"]
    if solution is None or blank is None:
        return [Flaw(Problem.GRADER_FAILS)]
    if not (solution.readable and blank.readable):
        return [Flaw(Problem.GRADER_FAILS, detail=" ".join(map(str, solution.notes + blank.notes)))]
    return _flaws_of_solution(template, solution) or _flaws_of_blank(blank)


def _job(template: Template, cells: list[Cell]) -> Job:
    return Job("", {exercises_name(template.unit): json.dumps({"cells": cells}).encode()}, "")


def _flaws_of_solution(template: Template, findings: Findings) -> list[Flaw]:
    lost = [
        Flaw(Problem.SOLUTION_LOSES, test.grade_id, findings.evidence.get(test.grade_id, ""))
        for test in template.tests
        if test.points and findings.scores[test.grade_id] != test.points
    ]
    return lost or [Flaw(Problem.SOLUTION_NEEDS_A_PERSON, detail=str(r)) for r in findings.review]


def _flaws_of_blank(findings: Findings) -> list[Flaw]:
    flaws = [Flaw(Problem.BLANK_EARNS, cell) for cell, score in findings.scores.items() if score]
    if findings.review or None in findings.scores.values():
        flaws.append(Flaw(Problem.BLANK_NEEDS_A_PERSON, detail=" ".join(map(str, findings.review))))
    return flaws
