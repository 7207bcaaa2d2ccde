"""Rewording changes nothing else: with all its Spanish scrambled, the library decides the same."""

import ast
import codecs
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tutor_svd

SPANISH = re.compile(r"[áéíóúñ¿«]|\b(el|la|los|las|de|que|una?|en|con|se|tu|por|y|es|sin)\b", re.I)
# Their patterns are for Python's own messages.
READ_PYTHON = {"lanza", "siempre_lanza", "alguna_vez_lanza"}
DECISIONS = """
import json, re
from pathlib import Path
from tests.answers.registry import answers_of
from tests.helpers.cells import run_cell
from tutor_svd import Tutor, unidades
from tutor_svd._engine import check, message, strictness
from tutor_svd._engine.steps import answer_copy

check._SECONDS = answer_copy._WALL_SECONDS = 600
cells = Path("tests/tutor_svd/steps/messy_answers.txt").read_text("utf-8").split("\\n\\n")
messy = [(re.findall(r"^def (\\w+)", cell, re.M)[-1], cell) for cell in cells[::3]]
decisions, words = [], []
for unit in map("0{}".format, range(9)):
    names = {exercise.nombre for exercise in unidades.ejercicios(unit)}
    answers = [(answer.exercise, answer) for answer in answers_of(unit)[::12]]
    for name, answer in answers + [(n, run_cell(cell)[n]) for n, cell in messy if n in names]:
        with strictness.strict_diagnosis():
            v = Tutor(unit)._check(name, answer)
        mistake = v.mistake and (v.mistake.id, v.mistake.seccion, v.is_guess)
        decisions.append([name, v.solved, mistake, v.clue and (v.clue.case, v.clue.line)])
        words += [v.failed.fallo, v.mistake.nombre, v.mistake.consejo] if v.mistake else []
print(json.dumps([decisions, words]))
"""


class Garbler(ast.NodeTransformer):
    def __init__(self, source):
        self.lines = source.encode().splitlines()

    def visit_Call(self, node):
        if getattr(node.func, "id", None) in READ_PYTHON:
            return node
        is_name = (
            getattr(node.func, "id", None) == "Error" or getattr(node.func, "attr", 0) == "como"
        )
        self.generic_visit(node)
        if is_name and isinstance(node.args[0], ast.Constant):
            node.args[0].value = f"¿{node.args[0].value[::-1]}"
        return node

    def visit_Constant(self, node):
        is_raw = self.lines[node.lineno - 1][node.col_offset :].startswith(b'r"')
        is_sentence = isinstance(node.value, str) and " " in node.value and not is_raw
        if is_sentence and SPANISH.search(node.value):
            node.value = codecs.encode(node.value, "rot13")
        return node


def decide(library):
    root = Path(__file__).parents[2]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (library.parent, root)))}
    command = [sys.executable, "-c", DECISIONS]
    return json.loads(subprocess.check_output(command, cwd=root, env=environment))


@pytest.mark.slow
def test_verdicts_ids_and_lines_do_not_depend_on_the_wording(tmp_path):
    library = Path(tutor_svd.__file__).parent
    garbled = shutil.copytree(library, tmp_path / "tutor_svd")
    for folder in ("_engine", "errores", "sintomas", "taller", "unidades"):
        for path in (garbled / folder).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            path.write_text(ast.unparse(Garbler(source).visit(ast.parse(source))), encoding="utf-8")
    (decisions, words), (garbled_decisions, garbled_words) = decide(library), decide(garbled)
    assert garbled_decisions == decisions
    assert len(words) > 200 and len(set(words) & set(garbled_words)) < 0.03 * len(words)
