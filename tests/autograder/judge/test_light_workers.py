"""A submission that is too heavy for a light worker gets the marks that any other would give."""

import copy
import json
from dataclasses import dataclass, replace

import pytest

from autograder.judge import portable, supervised
from autograder.judge.examiner import Examiner
from autograder.judge.job import Job
from autograder.judge.launch import Launcher, WorkerSetup
from tests.autograder.judge.test_plain_nbgrader import cell, unit_of
from tests.helpers.classroom import invented_student
from tests.helpers.damage import edited, points
from tests.helpers.marking import COURSE, template

pytestmark = pytest.mark.slow
UNIT = "04-pca"


@pytest.fixture
def setup(tmp_path, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    return WorkerSetup(COURSE.released, UNIT, [], tmp_path)


def examined(launcher, unit, nb):
    return Examiner(launcher, unit).examine(Job("", {"a.ipynb": json.dumps(nb).encode()}, ""))


def test_it_is_judged_again_with_the_same_findings(setup, monkeypatch):
    nb, started, deno = invented_student(UNIT, 3, numpy_only=True), [], portable._deno

    def noting(plan, folder, is_light):
        started.append(is_light)
        return deno(plan, folder, is_light)

    with portable.PortableLauncher.opened(setup) as launcher:
        monkeypatch.setattr(portable, "_deno", noting)
        light = examined(launcher, template(UNIT), nb)
        monkeypatch.setattr(supervised, "_LIGHT_WORK", 1)
        heavy = examined(launcher, template(UNIT), nb)
    assert started == [True, True, False]
    assert light == heavy and light.failures and points(light) > 0


@dataclass(frozen=True)
class LightLauncher(Launcher):
    def start(self, modules):
        return replace(super().start(modules), is_light=True)

    def for_heavy_work(self):
        return Launcher(self.setup)


def test_a_bare_except_does_not_take_the_change_of_worker_for_the_answers_error(setup, monkeypatch):
    monkeypatch.setattr(supervised, "_LIGHT_WORK", 2)
    must_raise = "try:\n    raiz(-1)\nexcept:\n    pass\nelse:\n    assert False"
    unit = unit_of(
        [
            cell("raiz", "def raiz(x):\n    raise ValueError", solution=True),
            cell("prueba", must_raise, points=1),
        ]
    )
    never_raises = (
        "import time\ndef raiz(x):\n    end = 3 * time.process_time()\n"
        "    while time.process_time() < end:\n        pass"
    )
    nb = edited(copy.deepcopy(unit.released), "raiz", source=never_raises)
    assert examined(LightLauncher(setup), unit, nb).scores == {"prueba": 0}
