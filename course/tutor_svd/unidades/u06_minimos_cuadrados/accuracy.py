"""Least squares to ten digits, on problems whose exact weights are known."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import choca_en_producto, choca_por_entradas
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita, solo_falla_si

Array = np.ndarray
Rng = np.random.Generator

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


def longley_certificado() -> tuple[Array, Array, Array]:
    """`(X, y, pesos)` del problema de Longley según el NIST, que pone los unos al principio."""
    table = datos.longley().valores
    return np.column_stack([np.ones(len(table)), table[:, 1:]]), table[:, 0], np.array(_CERTIFIED)


def _integers(rng: Rng, n: int, d: int) -> Array:
    """No zeros or constant columns, which a slip could make infinite: see `_exact_case`."""
    while True:
        X = matrices.de_enteros(rng, n, d)
        if X.all() and np.ptp(X, axis=0).all():
            return X


def _basic_cases(rng: Rng) -> Iterator[Caso]:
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


def _exact_cases(rng: Rng) -> Iterator[Caso]:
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


def _digits(w: Any, exact: Array) -> float:
    return float(-np.log10(np.clip(np.abs(w / exact - 1).max(), 1e-16, 1))) + 0.0


def _is_best_fit(w: Any, X: Array, y: Array) -> bool:
    cosines = (y - X @ w) @ X / (norm(X, axis=0) * norm(y))
    return cerca(cosines, np.zeros(X.shape[1]))


def _check_weights(result: Any, X: Array, y: Array, exactos: Array | None = None) -> None:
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

    def within(attempt: Intento) -> bool:
        exact = attempt.caso.reservado["exactos"]
        low, high = on_longley if len(exact) == len(_CERTIFIED) else on_cubics
        w = np.asarray(attempt.registro.value)
        return bool(w.all()) and low <= _digits(w, exact) <= high  # zeros come from round()

    def symptom(attempts: Sequence[Intento]) -> bool:
        known = [attempt for attempt in attempts if attempt.caso.reservado]
        return any(attempt.fallo for attempt in known) and all(map(within, known))

    return symptom


def _combines(weights: Callable[[Array, Array, Array, Array], Array]) -> Sintoma:
    """The answer is this function of the scaled problem's uᵢ · y, σ and Vt, and of the lengths."""

    def imitation(X: Array, y: Array) -> Array:
        lengths = norm(X, axis=0)
        U, s, Vt = svd(X / lengths, full_matrices=False)
        return weights(y @ U, s, Vt, lengths)

    return imita(imitation)


_ROW_LENGTHS = choca_por_entradas(lambda X, y: (X.shape, y.shape))


def _needs_a_square(attempts: Sequence[Intento]) -> bool:
    return (
        solo_falla_si(lambda X, y: X.shape[0] != X.shape[1])(attempts)
        and any(attempt.registro.incident for attempt in attempts)
        and not _ROW_LENGTHS(attempts)
    )


def _centres(attempts: Sequence[Intento]) -> bool:
    """Whether the weights fit the centred table, where centring leaves its rank whole."""
    tried = ((a.registro.value, *a.caso.argumentos) for a in attempts if not a.caso.reservado)
    fits = [
        _is_best_fit(w, X - X.mean(axis=0), y)
        for w, X, y in tried
        if len(X) > X.shape[1] and np.ptp(X, axis=0).all()
    ]
    return bool(fits) and all(fits)


MINIMOS_CUADRADOS = Ejercicio(
    "minimos_cuadrados",
    lambda rng: (*_basic_cases(rng), *_exact_cases(rng)),
    _check_weights,
    devuelve=("w",),
    prohibido=("pinv", "pinvh", "lstsq", "sklearn"),
    pistas=(
        "np.linalg.norm con axis=0 da la longitud de cada columna. Resuelve el problema de la "
        "matriz escalada con la fórmula de la sección 6.1.",
        "Los pesos que obtienes multiplican a columnas divididas por su longitud. Escribe "
        "(columna / longitud) · peso de otra manera para ver qué peso le toca a la original.",
    ),
    errores=(
        ErrorTipico(
            "Pesos de las columnas escaladas",
            "Resuelves bien el problema escalado, pero falta volver a las unidades originales.",
            "6.5",
            cumple(lambda w, X, y, **_: _is_best_fit(w, X / norm(X, axis=0), y)),
        ),
        ErrorTipico(
            "Deshacer la escala al revés",
            "La columna original es tantas veces mayor que la escalada como diga su longitud, así "
            "que su peso debe ser esas veces menor: divide, no multipliques.",
            "6.5",
            cumple(lambda w, X, y, **_: _is_best_fit(w, X / norm(X, axis=0) ** 2, y)),
        ),
        ErrorTipico(
            "Un sesgo que no se pedía",
            "Devuelves un peso de más. Si hace falta una columna de unos, ya viene en X.",
            "6.1",
            cumple(lambda w, X, y, **_: np.shape(w) == (X.shape[1] + 1,)),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Suele deberse a la SVD completa, en la que sobran columnas de U o filas de Vt. Pide "
            "la reducida, con full_matrices=False.",
            "1.3",
            _needs_a_square,
        ),
        ErrorTipico(
            "Escalar con la desviación típica",
            "Fallas justo cuando hay una columna constante, cuya desviación es cero. Divide por la "
            "longitud de cada columna, y no centres.",
            "6.5",
            solo_falla_si(lambda X, y: not np.ptp(X, axis=0).all()),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Los pesos combinan los vᵢ, que son las filas de Vt: hay que trasponerla.",
            "1.3",
            _combines(lambda c, s, Vt, lengths: Vt @ (c / s) / lengths),
        ),
        ErrorTipico(
            "Ecuaciones normales",
            "Pierdes las cifras que se pierden al formar XᵀX, que eleva al cuadrado el número de "
            "condición. Aplica la SVD a la propia matriz escalada.",
            "6.5",
            _reaches(on_longley=(4, 12), on_cubics=(8, 16)),
        ),
        ErrorTipico(
            "Columnas sin escalar",
            "Unas columnas son muchísimo mayores que otras, y el redondeo de las grandes tapa a "
            "las pequeñas. Divide cada una por su propia longitud antes de la SVD.",
            "6.5",
            _reaches(on_longley=(4, 16), on_cubics=(0, 7)),
        ),
        ErrorTipico(
            "Descartar valores singulares",
            "En Longley el σ más pequeño no es ruido, y sin él los pesos son otros. Con rango "
            "completo no se descarta ninguno.",
            "6.5",
            _reaches(on_longley=(0, 2), on_cubics=(10, 16)),
        ),
        ErrorTipico(
            "La longitud de las filas",
            "Con axis=1 sale una longitud por fila. Las de las columnas se obtienen con axis=0.",
            "0.2",
            _ROW_LENGTHS,
        ),
        ErrorTipico(
            "U en lugar de Uᵀ",
            "Las coordenadas uᵢ · y salen de multiplicar por la traspuesta de U, cuyas filas son "
            "los uᵢ.",
            "6.1",
            lambda attempts: (
                choca_en_producto(lambda X, y: X.T.shape)(attempts)
                and not _needs_a_square(attempts)
            ),
        ),
        ErrorTipico(
            "Falta dividir por σ",
            "X estira cada dirección por σᵢ, y para deshacerlo hay que dividir uᵢ · y por σᵢ.",
            "6.1",
            alguno(
                _combines(lambda c, s, Vt, lengths: c @ Vt / lengths),
                _combines(lambda c, s, Vt, lengths: c * s @ Vt / lengths),
            ),
        ),
        ErrorTipico(
            "Deshacer la escala antes de tiempo",
            "Las longitudes corresponden a las columnas de X, no a las direcciones singulares. "
            "Divide por ellas al final, después de multiplicar por V.",
            "6.5",
            _combines(lambda c, s, Vt, lengths: c / s / lengths @ Vt),
        ),
        ErrorTipico(
            "Deshacer una escala que no se hizo",
            "Divides los pesos por las longitudes, pero la SVD es la de X sin escalar.",
            "6.5",
            entre(
                lambda X, y, **certified: not certified,
                cumple(lambda w, X, y: _is_best_fit(w, X * norm(X, axis=0), y)),
            ),
        ),
        ErrorTipico(
            "Centrar las columnas",
            "Restar la media cambia el problema, y convierte en ceros la columna de unos. Aquí "
            "solo se divide cada columna por su longitud.",
            "6.5",
            _centres,
        ),
    ),
)
