"""The cosines between the rows of a matrix."""

from tutor_svd.taller import *

from ._common import on_floats

SECCION = "0.6"
DEVUELVE = ("C",)
PISTAS = (
    "Si todas las filas midieran 1, los cosenos serían sus productos escalares. ¿Qué producto de "
    "matrices los da todos a la vez?",
    "Para dividir cada fila entre su norma, las normas deben formar una columna, de forma (m, 1). "
    "np.linalg.norm admite axis y keepdims.",
    "Una fila nula sigue siendo nula si la divides entre cualquier número que no sea cero. Cambia "
    "las normas nulas antes de dividir.",
)
_ZERO_ROWS = "filas nulas"


def casos(rng: Azar) -> Casos:
    def rows(m: int, n: int) -> Array:
        return rng.integers(1, 7, (m, n)) * rng.choice([-1, 1], (m, n))

    def case(kind: str, X: Array) -> Caso:
        return Caso(kind, X, parte="general" if X.any(axis=1).all() else _ZERO_ROWS)

    yield case("una matriz ancha", 1.0 * rows(2, 3))
    yield case("una matriz cuadrada", 1.0 * rows(3, 3))
    yield case("una matriz alta", 1.0 * rows(4, 2))
    yield case("una matriz de enteros", rows(3, 4))
    yield case("una matriz de una sola fila", 1.0 * rows(1, 3))
    yield case("filas paralelas y opuestas", np.outer([1.0, 3.0, -2.0], rows(1, 2)))
    short = matrices.ortogonal(rng, 3)[0] * rng.uniform(0.3, 0.6)
    yield case("filas de longitudes muy distintas", np.vstack([short, 50 * rows(2, 3)]))
    yield case("unos años de El Niño", matrices.de_el_nino(rng, 5) - 23)
    yield case("una matriz con una fila nula", rows(3, 2) * np.array([[1.0], [0.0], [1.0]]) + 0)
    k = int(rng.integers(1, 6))
    yield case(
        "una matriz de enteros con dos filas nulas y otra que suma cero",
        np.vstack([[0, 0, 0], [k, 0, -k], rows(1, 3), [0, 0, 0]]),
    )
    yield case("una fila nula y otra muy corta", np.vstack([short, rows(1, 3), [0, 0, 0]]))
    yield case("una matriz de ceros", np.zeros((2, 3)))
    yield case("filas diminutas", 1e-14 * rows(2, 3))
    yield case("una fila nula y otra diminuta", rows(3, 2) * np.array([[1e-14], [0.0], [1.0]]) + 0)


def verificar(result: Resultado, X: Array) -> None:
    C, sizes = como_array(result, "C", (len(X), len(X))), np.outer(*[norm(X, axis=1)] * 2)
    exigir(
        np.all(abs(C[sizes == 0]) <= 1e-6),
        "Los cosenos de una fila nula deben valer 0, también consigo misma.",
    )
    for i, j in np.argwhere(abs(C * sizes - X @ X.T) > 1e-6 * sizes):
        exigir(
            i != j, f"C[{i}, {i}] debería valer 1: una fila forma un ángulo de 0° consigo misma."
        )
        raise Fallo(f"C[{i}, {j}] no es el coseno del ángulo entre X[{i}] y X[{j}].")


def _gram(X: Array) -> Array:
    return X @ X.T


def _only_tiny_rows_shrink(C: Array, lengths: Array) -> bool:
    tiny = (lengths > 0) & (lengths < 1e-9)
    own = np.diag(C)
    return bool(tiny.any() and np.all((own[tiny] > 0) & (own[tiny] < 1)))


_ordinary = filtro(lambda X: X.dtype.kind == "f" and X.any(axis=1).all())
_ONLY_ZERO_ROWS = solo_falla_donde(lambda lengths: not lengths.all())
VALORES = {
    "G": lambda X: X @ X.T,
    "lengths": lambda X: norm(X, axis=1),
    "column": lambda lengths: lengths[:, None],
    "Q": lambda X, column: X / column,
}

ERRORES = por_orden(
    SIN_NORMALIZAR.como("Productos escalares sin normalizar").si(
        _ordinary(imita(lambda G: G)),
        consejo="Tus números crecen al alargar las filas, y un coseno solo depende del ángulo.",
    ),
    OTRO_EJE_POR_FILAS.como("Columnas en lugar de filas", seccion="0.4").si(
        _ordinary(lambda vale, X: vale(X=X.T), imita(lambda Q: Q.T @ Q)),
        _ordinary(imita(lambda X: _gram(X / norm(X, axis=0)))),
        consejo="Estás midiendo las columnas. Tanto las normas como los productos escalares deben "
        "ser de las filas.",
    ),
    UNA_SOLA_NORMA.si(
        _ordinary(imita(lambda X, G: G / norm(X) ** 2), imita(lambda X, G: G / norm(X))),
        consejo="Divides todas las entradas entre un mismo número, y cada una necesita las normas "
        "de sus dos filas. Sin axis, np.linalg.norm mide la matriz entera.",
    ),
    Error(
        "Las normas, alineadas con las columnas",
        seccion="0.3",
        id="normas-alineadas-con-las-columnas",
    ).si(
        _ordinary(imita(lambda X, lengths: _gram(X / lengths))),
        consejo="Un vector de forma (m,) se alinea con las columnas. Aquí cada norma debe ir con "
        "su fila.",
    ),
    Error(
        "La norma de una sola de las dos filas",
        seccion="0.3",
        id="norma-de-una-sola-de-las-dos-filas",
    ).si(
        _ordinary(imita(lambda G, lengths: G / lengths), imita(lambda G, lengths: G / lengths**2)),
        _ordinary(imita(lambda G, column: G / column), imita(lambda G, column: G / column**2)),
        consejo="Solo compensas la longitud de una de las dos filas. El coseno no debe cambiar si "
        "se alarga la fila i, ni si se alarga la j.",
    ),
    DIVISOR.si(
        _ordinary(imita(lambda G, lengths, column: G / column * lengths)),
        _ordinary(imita(lambda G, lengths, column: G / lengths * column)),
    ),
    Error("El ángulo en lugar del coseno", id="angulo-en-lugar-del-coseno").si(
        _ordinary(lambda vale, C: vale(np.cos(np.nan_to_num(C)))),
        consejo="Devuelves ángulos, que es lo que da arccos, y se piden sus cosenos.",
    ),
    Error("Solo media matriz", seccion="0.2", id="solo-media-matriz").si(
        _ordinary(lambda vale, C: vale(C + C.T - np.diag(np.diag(C)))),
        consejo="Falta la otra mitad: C[j, i] vale lo mismo que C[i, j].",
    ),
    DATOS_TRANSFORMADOS.como("Correlaciones en lugar de cosenos").si(
        _ordinary(lambda vale, C, X: vale(np.atleast_2d(C), X=centrada(X.T).T)),
        consejo="np.corrcoef resta a cada fila su media, y eso cambia los ángulos.",
    ),
    SIN_RAIZ.como("Falta la raíz cuadrada").si(
        _ordinary(imita(lambda X, column: _gram(X / column**2))),
        consejo="La suma de los cuadrados es la norma al cuadrado, no la norma.",
    ),
    DIVISOR_NULO.si(
        on_floats(a_la_vez(_ONLY_ZERO_ROWS, lambda C: np.isnan(C).any())),
        on_floats(a_la_vez(_ONLY_ZERO_ROWS, siempre_lanza("by zero"))),
        consejo="Una fila nula tiene norma 0, y 0/0 da nan. El enunciado fija sus cosenos.",
    ),
    ASTERISCO.si(_ordinary(imita(lambda Q: Q * Q.T))),
    SIN_TRASPONER.si(
        _ordinary(imita(lambda Q: Q @ Q), imita(lambda X, column: X @ X / column / column.T))
    ),
    SIGNO_PERDIDO.si(
        _ordinary(lambda vale, C, G: vale(C * np.sign(G))),
        consejo="Tus cosenos nunca son negativos, y el de un ángulo obtuso sí lo es.",
    ),
    Error("El coseno del coseno", cita=("cos",), id="coseno-del-coseno").si(
        _ordinary(da("C", lambda Q: np.cos(Q @ Q.T))),
        consejo="np.cos espera un ángulo, y lo que le das ya es un coseno.",
    ),
    Error("Un 1 en la diagonal de una fila nula", id="1-en-la-diagonal-de-una-fila-nula").si(
        lambda vale, C, lengths: vale(C - np.diag(1.0 * (lengths == 0))),
        consejo="Una fila nula no forma ángulo ni consigo misma: ahí la diagonal vale 0.",
    ),
    EPSILON.si(
        caso_limite(lambda C, lengths: _only_tiny_rows_shrink(C, lengths)),
        consejo="Sumar un número pequeño a la norma evita el 0/0, pero falsea los cosenos de una "
        "fila tan corta como él. Solo las filas nulas necesitan un trato aparte.",
    ),
    Error("Tomar por nula una fila que no lo es", id="tomar-por-nula-una-fila-que-no-lo-es").si(
        caso_limite(lambda vale, C, X: vale(X=X * C.any(axis=1, keepdims=True))),
        consejo="Una fila es nula si lo son todas sus entradas, es decir, si su norma es 0. No "
        "basta con que sume cero, tenga algún cero o sea corta.",
    ),
    Error("C con la forma de X", seccion="0.2", id="c-con-la-forma-de-x").si(
        entre(lambda m, n: m < n, lambda C, X: C.shape == X.shape),
        consejo="C tiene una fila y una columna por cada fila de X: es m × m.",
    ),
    Error("La diagonal sin calcular", id="diagonal-sin-calcular").si(
        _ordinary(lambda vale, C, m: vale(C + np.eye(m))),
        consejo="Te saltas el caso i = j. Una fila no nula forma consigo misma un ángulo de 0°, de "
        "coseno 1.",
    ),
    Error("Sumar las normas", id="sumar-las-normas").si(
        _ordinary(imita(lambda G, lengths, column: G / (column + lengths))),
        consejo="Un coseno no cambia al alargar una fila, y con tu denominador sí lo hace.",
    ),
    MAL_NORMALIZADO,
    *AL_CALCULAR,
)
