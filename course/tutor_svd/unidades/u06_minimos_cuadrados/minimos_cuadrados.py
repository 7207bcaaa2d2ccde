"""Least squares to ten digits, on problems whose exact weights are known."""

from tutor_svd.taller import *

SECCION = "6.5"
DEVUELVE = ("w",)
PROHIBIDO = ("pinv", "pinvh", "lstsq", "sklearn")
PISTAS = (
    "np.linalg.norm con axis=0 da la longitud de cada columna. Resuelve el problema de la matriz "
    "escalada con la fórmula de la sección 6.1.",
    "Los pesos que obtienes multiplican a columnas divididas por su longitud. Escribe (columna / "
    "longitud) · peso de otra manera para ver qué peso le toca a la original.",
)
_DIGITS = 10
_CERTIFIED = (
    -3482258.63459582,
    15.0618722713733,
    -0.0358191792925910,
    -2.02022980381683,
    -1.03322686717359,
    -0.0511041056535807,
    1829.15146461355,
)


def _integers(rng: Azar, n: int, d: int) -> Array:
    """No zeros or constant columns, which a slip could make infinite: see `_exact_case`."""
    while True:
        X = matrices.de_enteros(rng, n, d)
        if X.all() and np.ptp(X, axis=0).all():
            return X


def _basic_cases(rng: Azar) -> Casos:
    for kind, X in (
        ("una matriz alta", _integers(rng, 3, 2) * 1.0),
        ("una matriz cuadrada", _integers(rng, 3, 3) * 1.0),
        ("una matriz de enteros", _integers(rng, 5, 3)),
        ("una sola columna", matrices.de_rango(rng, 4, 1)),
        ("una columna de unos", np.column_stack([rng.normal(3, 2, (8, 2)), np.ones(8)])),
        ("columnas de tamaños distintos", matrices.de_rango(rng, 7, 3) * [0.1, 3, 20]),
        ("valores singulares repetidos", matrices.con_valores_singulares(rng, 5, 3, [4, 4, 2])),
    ):
        y = rng.choice(np.arange(1, 20), len(X), replace=False)
        yield Caso(kind, X, y if X.dtype.kind == "i" else y / 2, parte="pesos")


def _exact_case(kind: str, X: Array, y: Array, weights: Array) -> Caso:
    # The ones go second. Dividing them by their deviation is a usual slip, and LAPACK's SVD
    # never returns, nor can it be interrupted, when its first column is infinite.
    order = [1, 0, *range(2, len(weights))]
    return Caso(kind, X[:, order], y, parte="cifras", exactos=weights[order])


def longley_certificado() -> tuple[Array, Array, Array]:
    """`(X, y, pesos)` del problema de Longley según el NIST, que pone los unos al principio."""
    table = datos.longley().valores
    return np.column_stack([np.ones(len(table)), table[:, 1:]]), table[:, 0], np.array(_CERTIFIED)


def _exact_cases(rng: Azar) -> Casos:
    for kind, x in (
        ("un polinomio cúbico en puntos grandes y equiespaciados", np.linspace(1e5, 3e6, 40)),
        ("un polinomio cúbico en puntos grandes", np.sort(rng.uniform(1e5, 3e6, 40))),
    ):
        X = np.vander(x, 4, increasing=True)
        weights = rng.uniform(1, 3, 4) * rng.choice([-1, 1], 4) / 1e6 ** np.arange(4)
        yield _exact_case(kind, X, X @ weights, weights)
    X, y, weights = longley_certificado()
    yield _exact_case("los datos de Longley", X, y, weights)
    # Adding X·shift to y adds shift to the weights, so remembering NIST's is no use. It enlarges
    # the three least accurate weights, which leaves a sound method a digit to spare.
    shift, rows = weights * rng.uniform(1, 3, 7) * [0, 20, 2, 0, 0, 20, 0], rng.permutation(len(X))
    kind = "los datos de Longley con otras salidas"
    yield _exact_case(kind, X[rows], (y + X @ shift)[rows], weights + shift)


def casos(rng: Azar) -> Casos:
    return (*_basic_cases(rng), *_exact_cases(rng))


def _is_best_fit(w: Any, X: Array, y: Array) -> bool:
    cosines = (y - X @ w) @ X / (norm(X, axis=0) * norm(y))
    return cerca(cosines, np.zeros(X.shape[1]))


def _digits(w: Any, exact: Array) -> float:
    return float(-np.log10(np.clip(np.abs(w / exact - 1).max(), 1e-16, 1))) + 0.0


def verificar(result: Resultado, X: Array, y: Array, exactos: Array | None = None) -> None:
    w = como_array(result, "w", (X.shape[1],))
    if exactos is None:
        exigir(_is_best_fit(w, X, y), "El residuo y − Xw no es perpendicular a las columnas de X.")
        return
    digits = _digits(w, exactos)
    exigir(
        digits >= _DIGITS,
        f"Tu peor peso tiene {int(10 * digits) / 10} cifras correctas, y se piden {_DIGITS}.",
    )


def _reaches(on_longley: tuple[float, float], on_cubics: tuple[float, float]) -> Sintoma:
    """Each method has its signature: the range of digits that it gets on each kind of problem."""

    def within(w: Array, exactos: Array) -> bool:
        low, high = on_longley if len(exactos) == len(_CERTIFIED) else on_cubics
        return bool(w.all()) and low <= _digits(w, exactos) <= high  # zeros come from round()

    return entre(lambda exactos: exactos is not None, siempre(within))


_basic = filtro(lambda exactos: exactos is None)
_ROW_LENGTHS = choca_por_entradas(lambda X, y: (X.shape, y.shape))
_NEEDS_A_SQUARE = salvo(
    _ROW_LENGTHS, a_la_vez(solo_falla_si(lambda m, n: m != n), alguna_vez_lanza("."))
)
VALORES = {
    "lengths": lambda X: norm(X, axis=0),
    # U, s and Vt are the scaled problem's.
    "factores": lambda X, lengths: svd(X / lengths, full_matrices=False),
    "c": lambda y, U: y @ U,
}

ERRORES = (
    Error("Pesos de las columnas escaladas", id="pesos-de-las-columnas-escaladas").si(
        lambda w, X, y, lengths: _is_best_fit(w, X / lengths, y),
        consejo="Resuelves bien el problema escalado, pero falta volver a las unidades originales.",
    ),
    Error("Deshacer la escala al revés", id="deshacer-la-escala-al-reves").si(
        lambda w, X, y, lengths: _is_best_fit(w, X / lengths**2, y),
        consejo="Una columna con números más grandes necesita un peso más pequeño para predecir lo "
        "mismo, y con los tuyos ocurre al revés.",
    ),
    DATOS_TRANSFORMADOS.como("Un sesgo que no se pedía", seccion="6.1").si(
        lambda w, X: w.shape == (X.shape[1] + 1,),
        consejo="Devuelves un peso de más. Si hace falta una columna de unos, ya viene en X.",
    ),
    SVD_COMPLETA.si(_NEEDS_A_SQUARE),
    Error(
        "Escalar con la desviación típica",
        cita=("std", "var"),
        id="escalar-con-la-desviacion-tipica",
    ).si(
        solo_falla_si(lambda X: not np.ptp(X, axis=0).all()),
        consejo="Fallas justo cuando hay una columna constante, cuya desviación es cero. Eso pasa "
        "al estandarizar; la receta del enunciado solo lleva cada columna a longitud 1.",
    ),
    VT_POR_V.si(imita(lambda lengths, c, s, Vt: Vt @ (c / s) / lengths)),
    ECUACIONES_NORMALES.si(
        _reaches(on_longley=(4, 12), on_cubics=(8, 16)),
        consejo="Pierdes tantas cifras como al formar XᵀX, que eleva al cuadrado el número de "
        "condición. La SVD no necesita ese producto.",
    ),
    Error("Columnas sin escalar", id="columnas-sin-escalar").si(
        _reaches(on_longley=(4, 16), on_cubics=(0, 7)),
        consejo="Pierdes tantas cifras como sin escalar: unas columnas son muchísimo mayores que "
        "otras, y el redondeo de las grandes tapa a las pequeñas.",
    ),
    Error("Descartar valores singulares", id="descartar-valores-singulares").si(
        _reaches(on_longley=(0, 2), on_cubics=(10, 16)),
        consejo="En Longley el σ más pequeño no es ruido, y sin él los pesos son otros. Con rango "
        "completo no se descarta ninguno.",
    ),
    OTRO_EJE_DE_LA_NORMA.como("La longitud de las filas", seccion="0.2").si(
        _ROW_LENGTHS,
        consejo="Con axis=1 sale una longitud por fila. Hacen falta las de las columnas.",
    ),
    U_POR_UT.si(salvo(_NEEDS_A_SQUARE, choca_en_producto(lambda X: X.T.shape))),
    Error("Falta dividir por σ", seccion="6.1", id="falta-dividir-por-sigma").si(
        imita(lambda lengths, c, Vt: c @ Vt / lengths),
        imita(lambda lengths, c, s, Vt: c * s @ Vt / lengths),
        consejo="X estira cada dirección por σᵢ, y los pesos tienen que deshacer ese estiramiento.",
    ),
    Error("Deshacer la escala antes de tiempo", id="deshacer-la-escala-antes-de-tiempo").si(
        imita(lambda lengths, c, s, Vt: c / s / lengths @ Vt),
        consejo="Las longitudes corresponden a las columnas de X, no a las direcciones singulares. "
        "Tú las aplicas a unas coordenadas que todavía no son los pesos.",
    ),
    Error("Deshacer una escala que no se hizo", id="deshacer-una-escala-que-no-se-hizo").si(
        _basic(lambda vale, w, lengths: vale(w * lengths)),
        consejo="Divides los pesos por las longitudes, pero la SVD es la de X sin escalar.",
    ),
    DATOS_TRANSFORMADOS.como("Centrar las columnas").si(
        _basic(
            entre(
                lambda X, m, n: m > n and np.ptp(X, axis=0).all(),
                siempre(lambda vale, Xc: vale(X=Xc)),
            )
        ),
        consejo="Restar la media cambia el problema, y convierte en ceros la columna de unos. Aquí "
        "solo se divide cada columna por su longitud.",
    ),
    OTRO_EJE,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
