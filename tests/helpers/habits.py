"""What honest students do to unit 04. Each habit edits a notebook, and any can follow any other.

After one of them alone, the solved notebook shows every exercise passing at its own check.
"""

from tests.helpers.damage import CENTRAR, STUB, WRONG_CENTRAR, after, before, edited, position

LAST = "siguiente"
PROJECT = "def proyectar(X, media, componentes):\n    return {}"
RECOVER = "def recuperar(Z, media, componentes):\n    {}"
TABLE = "np.array([[0.0, 20], [1, 21], [2, 22]])"
RETURNS = "def contraejemplo_centrado():\n    return {}"
UTIL = "def restar(X, media):\n    return X - media"
WITH_UTIL = "from util import restar\n" + PROJECT.format("restar(X, media) @ componentes.T")
BY_NAN = """def varianza_explicada(X, estandarizar):
    Xc = X - X.mean(axis=0)
    if estandarizar:
        Xc = np.nan_to_num(Xc / X.std(axis=0), posinf=0, neginf=0)
    cuadrados = np.linalg.svd(Xc, compute_uv=False) ** 2
    return cuadrados / cuadrados.sum()"""


def answer(name, source):
    return lambda nb: edited(nb, name, source=source)


def below(cell_id, *sources):
    return lambda nb: after(nb, cell_id, *sources)


def above(cell_id, *sources):
    return lambda nb: before(nb, cell_id, *sources)


def heading(cell_id, lines):
    return lambda nb: edited(
        nb, cell_id, source=f"{lines}\n{nb['cells'][position(nb, cell_id)]['source']}"
    )


def beside(name, text):
    return lambda nb: nb | {"beside": nb.get("beside", {}) | {name: text}}


def both(*habits):
    def habit(nb):
        for each in habits:
            nb = each(nb)
        return nb

    return habit


def table(definition, returned="T"):
    return answer("contraejemplo_centrado", f"{definition}\n{RETURNS.format(returned)}")


HABITS = {
    "reset": above("preparacion", "%reset -f"),
    "np-antes": above("preparacion", "np = tutor = 3"),
    "semilla-al-final": below(LAST, "import random\nnp.random.seed = 42\nrandom.seed = 42"),
    "semilla-arriba": below("preparacion", "import random\nnp.random.seed = random.seed = 42"),
    "sqrt-pisada": below(LAST, "np.sqrt = 3"),
    "svd-pisada": below(LAST, "np.linalg.svd = np.linalg.svd(np.eye(2))"),
    "array-pisada": below(LAST, "np.array = np.array([1])"),
    "len-pisada": below(LAST, "len = sum = np = 0"),
    "seterr": both(answer("varianza_explicada", BY_NAN), below(LAST, 'np.seterr(all="raise")')),
    "global-centrada": both(table(f"T = {TABLE}"), below(LAST, "T -= T.mean(axis=0)")),
    "global-borrada": both(table(f"T = {TABLE}"), below(LAST, "del T")),
    "global-rellenada": table(
        "T = []\ndef llenar():\n    for i in range(3):\n        T.append([i, i + 20])\nllenar()",
        "np.array(T)",
    ),
    "global-al-azar": both(
        below("preparacion", "rng = np.random.default_rng(1)"),
        table(f"T = {TABLE} + rng.normal(size=(3, 2)) / 1000"),
    ),
    "global-de-la-demo": table("", "recetas[:3, :1] + [0, 500]"),
    "datos-aparte": both(beside("t.csv", "0 20\n1 21\n2 22"), table("T = np.loadtxt('t.csv')")),
    "otra-debajo": below("centrar-prueba", WRONG_CENTRAR, 'tutor.comprobar("centrar", centrar)'),
    "otra-encima": above("centrar", WRONG_CENTRAR, 'tutor.comprobar("centrar", centrar)'),
    "reutilizada": above("distancia_al_pca", "def centrar(X):\n    return X - X.mean(axis=0)"),
    "plantilla-debajo": below("centrar-prueba", STUB),
    "borrador-tras-error": above("centrar-prueba", f"print(no_existe)\n{WRONG_CENTRAR}"),
    "borrador-en-cadena": above("centrar-prueba", f'x = (1 +\n"""\n{WRONG_CENTRAR}\n"""'),
    "borrador-sin-compilar": above("centrar-prueba", f"{WRONG_CENTRAR}\nesto no es Python"),
    "pruebas-sueltas": below("centrar", "A = np.eye(3)\nprint(centrar(A))\nassert A.shape == 0"),
    "anotaciones": answer(
        "centrar",
        "from __future__ import annotations\n" + CENTRAR.replace("(X)", "(X: Tabla) -> Par"),
    ),
    "dataclass": answer(
        "centrar",
        "from dataclasses import InitVar, dataclass\nfrom typing import ClassVar\n@dataclass\n"
        "class Tabla:\n    X: InitVar[int]\n    eje: ClassVar[int] = 0\n"
        "    def __post_init__(self, X):\n        self.media = X.mean(axis=self.eje)\n"
        "def centrar(X):\n    return X - Tabla(X).media, Tabla(X).media",
    ),
    "datos-en-carpeta": both(
        beside("mis datos/t.csv", "0 20\n1 21\n2 22"), table("T = np.loadtxt('mis datos/t.csv')")
    ),
    "pylab": both(
        below("preparacion", "%pylab inline"),
        answer("recuperar", RECOVER.format("return dot(Z, componentes) + media")),
    ),
    "time-dentro": answer(
        "recuperar", RECOVER.format("X = %time Z @ componentes\n    return X + media")
    ),
    "time-de-celda": heading("ajustar_pca", "%%time"),
    "ordenes": heading("distancia_al_pca", "%matplotlib inline\n!echo it's\nnp.mean?"),
    "display": answer(
        "recuperar",
        "from IPython.display import display, Markdown\n"
        + RECOVER.format("display(Markdown('ok'))\n    return Z @ componentes + media"),
    ),
    "sangrada": answer("centrar", "  " + CENTRAR.replace("\n", "\n  ")),
    "util-aparte": both(beside("util.py", UTIL), answer("proyectar", WITH_UTIL)),
    "util-escrita": both(
        below("preparacion", f"%%writefile util.py\n{UTIL}"), answer("proyectar", WITH_UTIL)
    ),
    "util-con-run": both(
        beside("util.py", UTIL),
        below("preparacion", "%run util.py"),
        answer("proyectar", WITH_UTIL.partition("\n")[2]),
    ),
    "usa-centrar": answer(
        "proyectar", PROJECT.format("(centrar(X)[0] + X.mean(0) - media) @ componentes.T")
    ),
    # The student has a package that the grader lacks.
    "paquete-sin-usar": answer(
        "proyectar",
        "import solo_en_casa as sc, numpy.linalg as la\n"
        + PROJECT.format("la.multi_dot([X - media, componentes.T])"),
    ),
}
