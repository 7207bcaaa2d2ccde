"""Honest notebooks earn what their own checks showed, or else go to a person."""

import copy

import pytest

from autograder.model.remarks import sentences
from autograder.model.template import Template
from tests.helpers.classroom import invented_student, notebook, references
from tests.helpers.damage import (
    CENTRAR,
    STUB,
    UNIT,
    WRONG_CENTRAR,
    after,
    edited,
    findings_of,
    points,
    position,
    solved,
    without,
)
from tests.helpers.habits import HABITS, LAST, PROJECT, TABLE, UTIL, table
from tests.helpers.marking import template
from tutor_svd._engine.check import cases_for
from tutor_svd.unidades import ejercicios

pytestmark = pytest.mark.slow

ALL = sum(test.points for test in template(UNIT).tests)
SEARCH = f"import time\nfor _ in range(19):\n    time.sleep(1)\n    T = {TABLE}"
RARE = "from solo_en_casa import (\n    medias,\n)\ndef centrar(X):\n    return medias(X)"
REMEMBERS = """vistas = []
def centrar(X):
    vistas.append(X)
    return X - X.mean(axis=0), X.mean(axis=0)
def proyectar(X, media, componentes):
    raise Exception(f"he visto {len(vistas)}")"""


def showing(nb, cell_id, **output):
    return edited(nb, cell_id, execution_count=1, outputs=[output])


# Each loses one point, and the text is in the reason for a person to look.
DOUBTFUL = {
    "paquete-usado": (solved(centrar=RARE), "from solo_en_casa import ("),
    "paquete-entero": (solved(centrar=RARE.replace("(\n    medias,\n)", "*")), "import *"),
    "paquete-dentro": (solved(centrar="def centrar(X):\n    import solo_en_casa"), "paquete"),
    "busqueda": (table(f"T = None\n{SEARCH}")(solved()), "límite de tiempo"),
    "archivo": (table("B = np.load('b.npy')\nT = B * 2")(solved()), "np.load"),
    "archivo-dentro": (table("", "np.load('b.npy')")(solved()), "archivo"),
    "teclado": (table("n = int(input())", f"{TABLE}[:n]")(solved()), "input"),
    "teclado-dentro": (table("", f"input() or {TABLE}")(solved()), "teclado"),
    "ruta-de-colab": (table("", "np.load('/content/b.npy')")(solved()), "archivo"),
    "busqueda-dentro": (table("import time", f"time.sleep(12) or {TABLE}")(solved()), "tarda"),
    **{
        magic: (table(magic)(solved()), magic)
        for magic in ("%run util.py", "%run util.ipynb", "%load util.py", "%store -r T")
    },
    "paso-en-su-sitio": (
        showing(solved(centrar=WRONG_CENTRAR), "centrar-prueba", text="✔ centrar: resuelto"),
        "cuaderno guardado",
    ),
    "paso-en-el-resumen": (
        showing(
            solved(centrar=STUB), "progreso", data={"text/plain": ["8\n", "✔ centrar: resuelto"]}
        ),
        "cuaderno guardado",
    ),
}
# Each loses one point, and nobody needs to look.
WRONG = {
    "con-paquete-sin-usar": solved(centrar=f"import solo_en_casa\n{WRONG_CENTRAR}"),
    "con-borrador-roto": after(solved(centrar=WRONG_CENTRAR), LAST, "X = centrar(np.eye(2)) / 0"),
    "buena-pisada-a-tiempo": solved(centrar=f"{CENTRAR}\n{WRONG_CENTRAR}"),
    "global-que-vio-fallar": showing(
        edited(table("", "T")(solved()), "centrar-demo", source="T = np.eye(2) @ np.eye(3)"),
        "centrar-demo",
        ename="ValueError",
    ),
}

USES_CENTRAR = """def distancia_al_pca(X, X_nuevo, k):
    Xc, media = centrar(X)
    V = np.linalg.svd(Xc, full_matrices=False)[2][:k]
    return np.linalg.norm(X_nuevo - recuperar(proyectar(X_nuevo, media, V), media, V), axis=1)"""
USES_LATER = (
    "def centrar(X):\n    media = ajustar_pca(np.vstack([X, X]), 1)[0]\n    return X - media, media"
)
UNWRITTEN = "def ajustar_pca(X, k):\n    raise NotImplementedError()"
BY_HAND = "(np.array([[1, 2], [-2, 1]]) / np.sqrt(5), [12.5, 5])"
ONLY_IF = """def ajustar_pca(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    assert {}np.any(np.abs(np.diff(np.append(s, 0)))[:k] < 1e-9 * s[0])
    return X.mean(axis=0), Vt[:k], s[:k] ** 2 / (len(X) - 1)"""
GREEDY = "def distancia_al_pca(*_):\n    proyectar(np.ones((20000, 1)), np.ones(20000), np.ones(1))"
WRONG_PROJECT = PROJECT.format("X @ componentes.T")
# The points lost, and what is carried forward.
CARRIED = {
    "erronea": (
        solved(centrar=WRONG_CENTRAR, distancia_al_pca=USES_CENTRAR),
        1,
        {"distancia_al_pca": ["centrar"]},
    ),
    "dos-y-sin-escribir": (
        solved(centrar=STUB, proyectar=WRONG_PROJECT, distancia_al_pca=USES_CENTRAR),
        2,
        {"distancia_al_pca": ["centrar", "proyectar"]},
    ),
    "con-sus-nombres": (
        solved(
            proyectar="def proyectar(X, m, V):\n    return X @ V.T",
            distancia_al_pca=USES_CENTRAR.replace("(X_nuevo, media, V)", "(X_nuevo, V=V, m=media)"),
        ),
        1,
        {"distancia_al_pca": ["proyectar"]},
    ),
    "con-una-opcion-suya": (
        solved(
            centrar=WRONG_CENTRAR.replace("(X)", "(X, ver=False)"),
            distancia_al_pca=USES_CENTRAR.replace("(X)", "(X, ver=True)"),
        ),
        1,
        {"distancia_al_pca": ["centrar"]},
    ),
    "con-una-lista": (
        solved(centrar=WRONG_CENTRAR, distancia_al_pca=USES_CENTRAR.replace("(X)", "(X.tolist())")),
        1,
        {"distancia_al_pca": ["centrar"]},
    ),
    "en-una-global": (
        table(f"T = centrar({TABLE})[0] + [1, 21]")(solved(centrar=STUB)),
        1,
        {"contraejemplo_centrado": ["centrar"]},
    ),
    "con-error-propio": (
        solved(centrar=STUB, distancia_al_pca=USES_CENTRAR.replace(", axis=1", "")),
        2,
        {},
    ),
    "pide-demasiado": (
        solved(proyectar=WRONG_PROJECT, distancia_al_pca=GREEDY),
        2,
        {},
    ),
    "a-si-misma": (solved(centrar="def centrar(X):\n    return centrar(X)"), 1, {}),
    "a-una-posterior": (solved(centrar=USES_LATER, ajustar_pca=UNWRITTEN), 3, {}),
}


@pytest.fixture(scope="module")
def found():
    notebooks = {name: habit(solved()) for name, habit in HABITS.items()}
    notebooks |= {name: case[0] for name, case in (DOUBTFUL | CARRIED).items()} | WRONG
    notebooks |= {f"inventada-{n}": invented_student(UNIT, n) for n in range(10)}
    notebooks["memoriosa"] = after(solved(centrar=REMEMBERS, proyectar=""), LAST, "print(1)")
    earlier = "from tutor_svd import Tutor, datos\nimport numpy as np\ntutor = Tutor('04')"
    demo = 'if tutor.resuelto("centrar", centrar):\n    vieja = datos.el_nino().valores[:, :1]'
    nb = edited(edited(solved(), "preparacion", source=earlier), "centrar-demo", source=demo)
    notebooks["otra-edicion"] = table("", "vieja[:9] + [0, 500]")(nb)
    repeated = after(solved(), LAST, WRONG_CENTRAR)
    notebooks["borrador-repetido"] = HABITS["borrador-tras-error"](repeated)
    first, second = (ONLY_IF.format(sign) for sign in ("not ", ""))
    notebooks["dos-versiones"] = after(solved(ajustar_pca=first), LAST, second)
    notebooks["otra-unidad"] = notebook("03-eckart-young", {})
    return findings_of(template(UNIT), notebooks)


@pytest.mark.parametrize("name", [*HABITS, "borrador-repetido", "otra-edicion"])
def test_a_habit_costs_nothing(found, name):
    assert (points(found[name]), found[name].review) == (ALL, []), found[name].evidence


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_we_may_have_misread_goes_to_a_person(found, name):
    assert points(found[name]) == ALL - 1
    assert DOUBTFUL[name][1] in " ".join(sentences(found[name].review))


@pytest.mark.parametrize("name", WRONG)
def test_an_ordinary_wrong_answer_is_final(found, name):
    assert (points(found[name]), found[name].review) == (ALL - 1, [])


def test_the_invented_class_needs_no_review(found):
    invented = [findings for name, findings in found.items() if name.startswith("inventada")]
    assert any(findings.failures for findings in invented)
    assert not any(findings.review or findings.notes for findings in invented)


@pytest.mark.parametrize("name", CARRIED)
def test_one_mistake_costs_once(found, name):
    _, lost, carried = CARRIED[name]
    assert (ALL - points(found[name]), found[name].carried) == (lost, carried)
    assert not found[name].review


def test_an_answer_stopped_by_an_unwritten_one_was_attempted(found):
    assert found["con-error-propio"].failures["distancia_al_pca-prueba"].attempted


def test_a_stand_in_does_not_get_round_a_forbidden_routine():
    """With `ajustar_pca` moved above the exercise by hand, its solution would answer that too."""
    source, released = copy.deepcopy((template(UNIT).source, template(UNIT).released))
    for nb in (source, released):
        by_hand = nb["cells"][position(nb, "pca_a_mano") :][:2]
        after(without(without(nb, "pca_a_mano"), "pca_a_mano-prueba"), "progreso", *by_hand)
    fitted = "ajustar_pca(np.array([[1, 1], [6, 1], [5, 4], [8, 5], [5, 9]]), 2)"
    answers = {
        "dentro": f"def pca_a_mano():\n    return {fitted}",
        "fuera": f"R = {fitted}\ndef pca_a_mano():\n    return R",
        "sin-rodeo": f"def pca_a_mano():\n    return centrar(np.array([[5, 4]]))[1], *{BY_HAND}",
    }
    notebooks = {
        name: edited(copy.deepcopy(released), "pca_a_mano", source=answer)
        for name, answer in answers.items()
    }
    found = findings_of(Template(UNIT, source, released), notebooks)
    assert {name: points(found[name]) for name in found} == {
        "dentro": 0,
        "fuera": 0,
        "sin-rodeo": 1,
    }


def test_a_wrong_answer_that_wraps_a_forbidden_routine_is_not_carried():
    unit = "06-minimos-cuadrados"
    answers = references(unit) | {
        "pseudoinversa": "def pseudoinversa(A, rtol=1e-12):\n    return np.linalg.pinv(A, rtol)",
        "minimos_cuadrados": "def minimos_cuadrados(X, y):\n    d = np.linalg.norm(X, axis=0)\n"
        "    return pseudoinversa(X / d) @ y / d",
    }
    findings = findings_of(template(unit), {"": notebook(unit, answers)})[""]
    lost = {test.exercise for test in template(unit).tests if not findings.scores[test.grade_id]}
    assert (lost, findings.carried) == ({"pseudoinversa", "minimos_cuadrados"}, {})


def test_two_versions_that_each_pass_one_test_do_not_add_up(found):
    findings = found["dos-versiones"]
    assert (points(findings), list(findings.failures)) == (
        ALL - 0.5,
        ["ajustar_pca-prueba-empates"],
    )


def test_no_report_text_follows_a_hidden_input(found):
    visible = len(cases_for(ejercicios(UNIT)[0], 0))
    assert f"he visto {visible}\n" in found["memoriosa"].failures["proyectar-prueba"].text


def test_helpers_and_the_rest_are_shown(found):
    assert found["util-aparte"].helpers == {"proyectar": f"# util.py\n{UTIL}"}
    assert found["util-escrita"].helpers == found["util-aparte"].helpers
    helpers = found["global-al-azar"].helpers
    assert helpers == {"contraejemplo_centrado": "rng = np.random.default_rng(1)"}
    assert found["sqrt-pisada"].rest == "```python\nnp.sqrt = 3\n```"
    assert found["otra-debajo"].answers["centrar"] == f"{CENTRAR}\n\n{WRONG_CENTRAR}"


def test_another_units_notebook_is_recognised_though_grade_ids_are_shared(found):
    assert (found["otra-unidad"].readable, found["otra-unidad"].other_unit) == (False, "03")


def test_a_lost_answer_whose_variable_a_demonstration_overwrites_goes_to_a_person():
    answer = "def contraejemplo_centrado():\n    return recetas[:3, :1] + [0, 500]"
    notebooks = {
        place: after(solved(contraejemplo_centrado=answer), place, "recetas = None")
        for place in ("preparacion", "recuperar-demo")
    }
    found = findings_of(template(UNIT), notebooks)
    (reason,) = sentences(found["preparacion"].review)
    assert "usa la variable recetas" in reason
    assert not found["recuperar-demo"].review  # there it fails in Jupyter too
