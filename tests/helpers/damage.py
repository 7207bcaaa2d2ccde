"""Unit 04, all correct, and the things that happen to a notebook on its way to being graded."""

import copy
import json

from autograder.judge.job import Job
from autograder.judge.opening import open_judges
from tests.helpers.classroom import notebook, question, references
from tests.helpers.marking import COURSE

UNIT = "04-pca"
NAME = f"{UNIT}-ejercicios.ipynb"
QUESTION = question(UNIT)
CENTRAR = "def centrar(X):\n    media = X.mean(axis=0)\n    return X - media, media"
WRONG_CENTRAR = "def centrar(X):\n    return X * 1.0, X.mean(axis=0)"
STUB = "def centrar(X):\n    # Escribe aquí tu código\n    raise NotImplementedError()"


def solved(**answers):
    return notebook(UNIT, references(UNIT) | {"centrar": CENTRAR} | answers)


def cell(source, kind="code"):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **extra}


def position(nb, cell_id):
    return next(i for i, found in enumerate(nb["cells"]) if found.get("id") == cell_id)


def after(nb, cell_id, *cells):
    at = position(nb, cell_id) + 1
    nb["cells"][at:at] = [cell(c) if isinstance(c, str) else c for c in cells]
    return nb


def edited(nb, cell_id, **fields):
    nb["cells"][position(nb, cell_id)].update(fields)
    return nb


def before(nb, cell_id, *cells):
    at = position(nb, cell_id)
    nb["cells"][at:at] = map(cell, cells)
    return nb


def without(nb, cell_id):
    del nb["cells"][position(nb, cell_id)]
    return nb


def pasted(nb, cell_id, **fields):
    return after(nb, cell_id, copy.deepcopy(nb["cells"][position(nb, cell_id)]) | fields)


def stripped(nb):
    for each in nb["cells"]:
        each["metadata"] = {}
        each.pop("id", None)
    return nb


def from_colab(nb):
    for each in nb["cells"]:
        each["metadata"] = {"id": each.pop("id"), "outputId": "0a1b", "colab": {}}
        each["source"] = each["source"].splitlines(keepends=True)
    nb["cells"].insert(0, cell('<a href="x"><img src="colab-badge.svg"/></a>' * 3, "markdown"))
    return nb | {"nbformat_minor": 0, "metadata": {"colab": {}, "kernelspec": {"name": "otro"}}}


def centrar_that(*lines):
    """A right `centrar` that first does something else."""
    head, *body = CENTRAR.splitlines()
    return "\n".join([head, *(f"    {line}" for line in lines), *body])


def findings_of(template, notebooks, isolation=""):
    """By name, from real judges. A notebook's "beside" holds the files handed in with it."""

    def job(name, nb):
        beside = {file: text.encode() for file, text in nb.get("beside", {}).items()}
        return Job(
            name, {f"{template.unit}-ejercicios.ipynb": json.dumps(nb).encode()} | beside, ""
        )

    with open_judges(COURSE, template, [], isolation) as judges:
        judges.wait_until_ready()
        return dict(judges.grade((name, job(name, nb)) for name, nb in notebooks.items()))


def points(findings):
    return sum(filter(None, findings.scores.values()))
