"""One layer of an SVD."""

from tutor_svd.taller import *

from ._common import factors, stretches

SECCION = "1.4"
DEVUELVE = ("capa",)
PISTAS = (
    "Necesitas tres piezas: un número de s, un vector de U y un vector de Vt. ¿Cuál está guardado "
    "como columna y cuál como fila?",
    "Con dos vectores, @ da un número y * multiplica entrada a entrada. Tú buscas la tabla de "
    "todos los productos: mira qué función de NumPy la calcula en la sección 1.4.",
)


def casos(rng: Azar) -> Casos:
    for turn, (kind, (U, s, Vt)) in enumerate(factors(rng)):
        yield Caso(kind, U, s, Vt, turn % int(np.count_nonzero(s)))


def verificar(result: Resultado, U: Array, s: Array, Vt: Array, i: int) -> None:
    exigir(
        stretches(result, "la capa", U, Vt, s * (np.arange(len(s)) == i), 1e-8),
        f"No es la capa de índice {i}: debería llevar Vt[{i}] a s[{i}] · U[:, {i}] y anular "
        "todas las direcciones perpendiculares.",
    )


def _sums_layers(r: Array, U: Array, s: Array, Vt: Array, how_many: int) -> bool:
    M = r + np.zeros((len(U), Vt.shape[1]))  # Python's sum of no layers is the number 0
    return stretches(M, "", U, Vt, s * (np.arange(len(s)) < how_many), 1e-8)


VALORES = {"pattern": lambda U, Vt, i: np.outer(U[:, i], Vt[i])}

ERRORES = (
    V_POR_VT.si(imita(lambda U, s, Vt, i: s[i] * np.outer(U[:, i], Vt[:, i]))),
    FILAS_DE_U.si(imita(lambda U, s, Vt, i: s[i] * np.outer(U[i], Vt[i]))),
    SIN_SIGMAS.si(imita(lambda pattern: pattern)),
    INDICE.si(
        imita(lambda U, s, Vt, i: s[i - 1] * np.outer(U[:, i - 1], Vt[i - 1])),
        imita(lambda U, s, Vt, i: s[i + 1] * np.outer(U[:, i + 1], Vt[i + 1])),
        consejo="Devuelves la capa de al lado. El índice i ya cuenta desde 0, como en Python.",
    ),
    SIN_EXTERIOR.si(lambda r: (r * 1.0).ndim < 2),
    VECTORES_AL_REVES.como("Filas y columnas, al revés", seccion="1.3").si(
        imita(lambda U, s, Vt, i: s[i] * np.outer(U[i], Vt[:, i])),
        consejo="Los uᵢ son las columnas de U y los vᵢ son las filas de Vt. Los has tomado justo "
        "al revés.",
    ),
    Error("Otro factor en lugar de σᵢ", id="otro-factor-en-lugar-de-sigmai").si(
        imita(lambda s, pattern: s[0] * pattern),
        imita(lambda s, i, pattern: s[i - 1] * pattern),
        imita(lambda s, i, pattern: s[i] ** 2 * pattern),
        imita(lambda s, pattern: s * pattern),
        consejo="Los vectores son los correctos, pero la capa se multiplica por un solo número, su "
        "valor singular, y una sola vez.",
    ),
    Error("Siempre el mismo índice", id="siempre-el-mismo-indice").si(
        imita(lambda U, s, Vt: s[0] * np.outer(U[:, 0], Vt[0])),
        imita(lambda U, s, Vt, i: s[i] * np.outer(U[:, 0], Vt[0])),
        consejo="Solo aciertas con la primera capa. El índice i debe elegir las tres piezas: el "
        "valor singular y los dos vectores.",
    ),
    Error("Varias capas en lugar de una", id="varias-capas-en-lugar-de-una").si(
        lambda r, U, s, Vt, i: _sums_layers(r, U, s, Vt, i),
        lambda r, U, s, Vt, i: _sums_layers(r, U, s, Vt, i + 1),
        lambda r, U, s, Vt: _sums_layers(r, U, s, Vt, len(s)),
        consejo="Devuelves una suma de capas, y se pide solo la de índice i.",
    ),
    Error("Matrices enteras en lugar de vectores", id="matrices-enteras-en-lugar-de-vectores").si(
        imita(lambda U, s, Vt, i: s[i] * np.outer(U, Vt)),
        imita(lambda U, s, Vt, i: s[i] * U @ Vt),
        consejo="Usas U o Vt enteras, y una capa solo lleva un vector de cada factor.",
    ),
    Error(
        "Una rebanada en lugar de un índice", seccion="0.2", id="rebanada-en-lugar-de-un-indice"
    ).si(
        imita(lambda U, s, Vt, i: s[i] * np.outer(U[:i], Vt[i])),
        consejo="U[:i] son las i primeras filas. Aquí hace falta una sola columna.",
    ),
    *CON_VECTORES_SINGULARES,
    *AL_CALCULAR,
)
