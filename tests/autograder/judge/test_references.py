"""An imported notebook's tests work as in nbgrader, on objects that never leave the worker."""

import copy

import pytest

from autograder.base.errors import CourseError
from autograder.model.template import IMPORTED_TAG, Template, is_answer
from tests.helpers.damage import edited, findings_of

VECTOR = """class Vector:
    "Un vector del plano."
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)
    def __rmul__(self, k):
        return Vector(k * self.x, k * self.y)
    def __eq__(self, other):
        return (self.x, self.y) == (other.x, other.y)
    def __iter__(self):
        yield from (self.x, self.y)
    def norma(self):
        return np.hypot(self.x, self.y)"""
STACK = """class Vacia(IndexError):
    pass
class Pila:
    def __init__(self):
        self.datos = []
    def poner(self, x):
        self.datos.append(x)
    def sacar(self):
        if not self.datos:
            raise Vacia
        return self.datos.pop()
pila = Pila()"""
ANYTHING = """class Todo:
    __eq__ = __lt__ = __le__ = __gt__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda self, *_: self
"""
# Each is some given code, an answer, and its tests.
EXERCISES = {
    "vector": (
        "import numpy as np\nfrom numpy.testing import assert_raises",
        VECTOR,
        "v = Vector(3, 4)\nassert isinstance(v, Vector) and type(v) is Vector and Vector.__doc__\n"
        "assert v.norma() == 5 and list(v) == [3, 4] and not hasattr(v, 'z')\n"
        "v.x = 0\nassert np.allclose(v, [0, 4])",
        "assert Vector(1, 2) + 2 * Vector(1, 1) == Vector(3, 4)",
    ),
    "pila": (
        "",
        STACK,
        "pila.poner(1)\nassert pila.datos == [1]\n"
        "### BEGIN HIDDEN TESTS\npila.poner(2)\nassert pila.sacar() == 2\n### END HIDDEN TESTS",
        "assert_raises(Vacia, Pila().sacar)\nassert_raises(IndexError, Pila().sacar)",
    ),
    "derivada": (
        "h = 1",
        "def derivada(f, x):\n    global llamadas\n"
        "    llamadas += 1\n    return (f(x + h) - f(x)) / h",
        "h, llamadas = 0.5, 0\nassert derivada(lambda x: x * x, 1) == 2.5\nassert llamadas == 1",
        "for h in (1, 2):\n    assert derivada(np.square, 0) == h",
    ),
    "doble": (
        "",
        "def doble(x):\n    return 2 * x",
        "### BEGIN HIDDEN TESTS\nesperado = 14\nassert abs(doble(7) - esperado) < 1\n"
        "assert doble(7) == esperado\n### END HIDDEN TESTS",
    ),
    "cuadruple": (
        "",
        "def cuadruple(x):\n    return doble(doble(x))",
        "antes = doble\ndel doble\nassert_raises(NameError, cuadruple, 1)\ndoble = antes\n"
        "assert callable(cuadruple)",
    ),
    "valores": (
        "from fractions import Fraction\nimport pandas as pd\nimport sympy\nt = sympy.Symbol('t')",
        "p = np.polynomial.Polynomial([1, 2])\nq = Fraction(1, 3)\ne = sympy.sin(t) ** 2 / 3\n"
        "tabla = pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']})",
        "assert p == np.polynomial.Polynomial([1, 2]) and q * 3 == 1\n"
        "assert e == sympy.sin(t) ** 2 / 3\n"
        "pd.testing.assert_frame_equal(tabla, pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']}))",
    ),
    "sistema": (
        "A, b = np.random.rand(3, 3), np.random.default_rng().random(3)",
        "np.random.rand()\nx = np.linalg.solve(A, b)",
        "assert np.allclose(A @ x, b)",
    ),
    "particula": (
        "class Particula:\n    x = 0",
        "def mover(p):\n    p.x += 1\n    print('movida')\n    return Particula()",
        "import contextlib, io\nuna, dicho = Particula(), io.StringIO()\n"
        "with contextlib.redirect_stdout(dicho):\n    otra = mover(una)\n"
        "assert (una.x, otra.x, dicho.getvalue()) == (1, 0, 'movida\\n')\n"
        "assert isinstance(otra, Particula)",
    ),
    "azar": (
        "",
        "def tirar():\n    return np.random.rand()",
        "np.random.seed(5)\nsuyo = tirar()\nnp.random.seed(5)\nassert suyo == np.random.rand()",
        "import inspect\nassert 'for' not in inspect.getsource(tirar)",
    ),
    "archivo": ("", "np.savetxt('r.txt', [1, 2])", "assert np.loadtxt('r.txt').sum() == 3"),
    "copia": ("M = np.eye(2)", "N = M.copy()\nM[0] = 5", "assert N is not M and M[0, 1] == 5"),
    "lista": ("", "lista = [1]", "antes = len(lista)"),
    "alargar": ("", "lista.append(2)", "assert len(lista) == antes + 1"),
    "parcial": ("", "aciertos = 2", "aciertos / 2"),
}


def cell(name, source, **nbgrader):
    metadata = {"nbgrader": {"grade_id": name, **nbgrader}} if nbgrader else {}
    return {"id": name, "cell_type": "code", "metadata": metadata, "source": source}


def unit_of(exercises):
    cells = [cell("inicio", "") | {"metadata": {"tags": [IMPORTED_TAG]}}]
    for name, (given, answer, *tests) in exercises.items():
        cells += [cell(f"{name}-datos", given), cell(name, answer, solution=True)]
        cells += [cell(f"{name}-{n}", test, grade=True, points=1) for n, test in enumerate(tests)]
    released = copy.deepcopy(cells)
    for each in released:
        visible = each["source"].partition("### BEGIN")[0]
        each["source"] = "raise NotImplementedError()" if is_answer(each) else visible
    return Template("10-importada", {"cells": cells}, {"cells": released})


UNIT = unit_of(EXERCISES)
# The answer that changes, and the tests that it must lose.
WRONG = {
    "bien": ("doble", EXERCISES["doble"][1], []),
    "suma": ("vector", VECTOR.replace("self.y + other.y", "self.y"), ["vector-1"]),
    "igual-a-todo": (
        "vector",
        VECTOR.replace("return (self.x, self.y) ==", "return True or"),
        ["vector-1"],
    ),
    "otro-error": ("pila", STACK.replace("raise Vacia", "raise IndexError"), ["pila-1"]),
    "objeto-por-numero": ("doble", f"{ANYTHING}def doble(x):\n    return Todo()", ["doble-0"]),
    "lee-lo-esperado": ("doble", "def doble(x):\n    return esperado", ["doble-0"]),
    "sin-la-anterior": ("cuadruple", "def cuadruple(x):\n    return 4 * x", ["cuadruple-0"]),
    "cambia-los-datos": ("sistema", "A = np.eye(3)\nx = b", ["sistema-0"]),
    "sin-copiar": ("copia", "N = M\nM[0] = 5", ["copia-0"]),
    "otro-archivo": ("archivo", "np.savetxt('r.txt', [1])", ["archivo-0"]),
    "a-medias": ("parcial", "aciertos = 1", ["parcial-0"]),
}


@pytest.fixture(scope="module")
def found():
    notebooks = {
        name: edited({"cells": copy.deepcopy(UNIT.solved_cells)}, changed, source=source)
        for name, (changed, source, _) in WRONG.items()
    }
    return findings_of(UNIT, notebooks | {"en-blanco": UNIT.released})


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_an_answer_loses_the_tests_that_it_should(found, name):
    lost = {test: found[name].evidence[test] for test, n in found[name].scores.items() if n != 1}
    assert list(lost) == WRONG[name][2], lost


@pytest.mark.slow
def test_a_blank_earns_nothing_and_a_number_earns_partial_credit(found):
    assert (set(found["en-blanco"].scores.values()), found["en-blanco"].review) == ({0}, [])
    assert found["a-medias"].scores["parcial-0"] == 0.5


def test_a_test_belongs_to_the_answer_that_it_uses():
    unit = unit_of({"a": ("", "a = 1"), "b": ("c = a + 1", "b = 2", "assert c", "assert b")})
    assert [(test.grade_id, test.exercise) for test in unit.tests] == [("b-0", "a"), ("b-1", "b")]


@pytest.mark.parametrize(
    "test",
    [
        "np.linalg.solve = None\nassert f()",
        "with patch('numpy.sum'):\n    assert f()",
        "assert not np.shares_memory(f(), np.eye(2))",
        "# HASHED AUTOTEST f()",
    ],
)
def test_a_test_that_anything_would_pass_from_outside_is_refused(test):
    with pytest.raises(CourseError, match="«f-0»"):
        unit_of({"f": ("import numpy as np", "def f():\n    return 1", test)}).validate()


def test_a_value_kept_in_a_hidden_test_for_a_later_one_is_refused():
    keeps = "### BEGIN HIDDEN TESTS\nantes = len(lista)\n### END HIDDEN TESTS"
    unit = unit_of({"a": ("", "lista = []", keeps), "b": ("", "lista.pop()", "assert antes")})
    with pytest.raises(CourseError, match="«a-0» guarda"):
        unit.validate()
