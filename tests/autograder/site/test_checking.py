"""What the exercises page asks of Python, run here without a browser."""

import json

import numpy as np
import pytest

from autograder.site.browser import exercises, requests, running
from autograder.site.outline import outline, roles_of
from tests.helpers.marking import COURSE

SETUP = "import no_instalada as pd\nimport numpy as np"


def notebook(*cells, setup=SETUP):
    """Each cell is its role and its source, and its id is its position, from 1."""
    numbered = enumerate([("setup", setup), *cells])
    return [{"id": str(n), "role": role, "source": source} for n, (role, source) in numbered]


def check(*cells, try_outs=(), **options):
    """The check of the first answer."""
    cells = notebook(*cells, **options)
    answer = next(cell["id"] for cell in cells if cell["role"] == "answer")
    tests = [cell["id"] for cell in cells if cell["role"] == "test"]
    return exercises.check(cells, answer, tests, list(try_outs))


def try_out(source, *cells):
    return exercises.try_out(notebook(*cells), {"id": "p", "role": "try-out", "source": source})


def test_a_helper_may_come_after_the_answer_or_after_a_failure():
    answer = ("answer", "def f(x):\n    return doble(x)"), ("test", "assert f(2) == 4")
    helper = ("added", "%matplotlib inline\n1 / 0\nprint('no se ve')\ndoble = lambda x: 2 * x")
    report = check(*answer, helper)
    assert report["passed"] and not report["printed"] and not report["html"]


def test_a_name_that_a_later_cell_uses_again_is_read_at_its_check():
    assert check(("answer", "k = 3"), ("test", "assert k == 3"), ("answer", "k = 5"))["passed"]


def test_all_of_an_exercises_tests_share_one_reading():
    tests = ("test", "assert f(1) == 1"), ("test", "assert f(2) == 4")
    first, second = ("answer", "f = lambda x: 1"), ("added", "f = lambda x: 4")
    assert not check(first, *tests, second)["passed"]


def test_a_cell_that_spoils_an_answer_counts_as_it_will_for_the_grader():
    spoiler, answer = ("added", "np.outer = np.add"), ("answer", "f = lambda u: np.outer(u, u)")
    assert not check(spoiler, answer, ("test", "assert f(np.ones(2)).ndim == 2"))["passed"]
    assert np.outer is not np.add


def test_a_try_out_leaves_nothing_for_a_check():
    code = "import builtins\nbuiltins.doble = np.doble = abs\nopen('m.py', 'w').write('k = 1')"
    assert try_out(f"{code}\nimport m\nnp.seterr(all='raise')\nm.k")["printed"] == "1\n"
    for use in ("doble(1)", "np.doble(1)", "__import__('m')", "open('m.py')"):
        assert not check(("answer", f"k = {use}"), ("test", "assert k"))["passed"]
    assert check(("answer", "k = np.geterr()"), ("test", "assert k['divide'] == 'warn'"))["passed"]


def test_a_helper_left_in_a_try_out_is_pointed_out():
    cells = ("answer", "f = lambda: ayuda()"), ("test", "f()")
    report = check(*cells, try_outs=["def ayuda():\n    return 1"])
    assert not report["passed"] and "<code>ayuda</code> solo está definido en" in report["html"]


@pytest.mark.parametrize(
    ("source", "above", "said"),
    [
        ("assert valor == 4", "valor = 3", "AssertionError"),
        ("f(1)", "def f(x)\n    return x", "SyntaxError"),
        ("import no_instalada", "", "solo están NumPy"),
        ("pd.DataFrame()", "", "solo están NumPy"),
        ("raise SystemExit", "", "SystemExit"),
    ],
)
def test_an_error_is_explained(source, above, said):
    report = try_out(source, ("added", above))
    assert not report["passed"] and said in report["html"]


def test_an_endless_loop_is_stopped_at_its_line(monkeypatch):
    monkeypatch.setattr(running, "STATEMENT_SECONDS", 0.05)
    report = check(("answer", "k = 1\nwhile k > 0:\n    k += 1"), ("test", "assert k"))
    assert not report["passed"] and "while k &gt; 0" in report["html"]


def test_a_flood_of_printing_is_cut():
    printed = try_out("for i in range(20_000): print(i)")["printed"]
    assert printed.endswith("[…]") and len(printed) < running.MAX_PRINTED + 10


def test_a_named_mistake_goes_to_the_history_once():
    answer = "def centrar(X):\n    return X - X.mean(axis=1)[:, None], X.mean(axis=1)"
    setup = "from tutor_svd import Tutor\ntutor = Tutor('04')"
    cells = notebook(
        ("answer", answer), ("test", "tutor.comprobar('centrar', centrar)"), setup=setup
    )
    request = {"call": "exercises.check", "with": [cells, "1", ["2"], []], "history": []}
    reply = json.loads(requests.answer(json.dumps(request)))
    (mistake,) = reply["history"]
    assert not reply["result"]["passed"] and mistake["name"] in reply["result"]["html"]
    assert (
        json.loads(requests.answer(json.dumps(request | {"history": [mistake]})))["history"] == []
    )


def test_a_rehearsal_exam_is_not_solved_by_checks_that_only_print():
    released = json.loads((COURSE.released / "ensayos/ensayo-1.ipynb").read_bytes())["cells"]
    released = [cell | {"source": "".join(cell["source"])} for cell in released]
    first = outline("ensayos/ensayo-1", released, [])["answers"][0]
    cells = [
        {"id": cell["id"], "role": roles_of(released)[cell["id"]], "source": cell["source"]}
        for cell in released
        if cell["cell_type"] == "code"
    ]
    report = exercises.check(cells, first["id"], first["tests"], [])
    assert first["tests"] and not report["passed"] and report["printed"]
    example = {"id": "p", "role": "try-out", "source": "len(ejemplos)"}
    assert exercises.try_out(cells, example, first["tests"])["printed"] == "2\n"
