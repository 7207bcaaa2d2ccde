"""Where regression meets PCA: perpendicular residuals, and regression on components."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import choca_en_producto
from tutor_svd.graficos.minimos_cuadrados import dibujar_recta
from tutor_svd.propiedades import cerca, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, entre

Array = np.ndarray
Rng = np.random.Generator


def _centred(X: Array) -> Array:
    return X - X.mean(axis=0)


def _cloud(rng: Rng, n: int, degrees: float, width: float = 0.4) -> Array:
    """Points away from the origin, whose main axis makes about that angle."""
    angle = np.radians(degrees + rng.uniform(-6, 6))
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    scores = np.linalg.qr(_centred(rng.normal(size=(n, 2))))[0] * [1, width] * 3 * np.sqrt(n)
    return scores @ axes + rng.uniform([4, 14], [9, 19])


def _line_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una nube que sube", _cloud(rng, 6, 30).round(1))
    yield Caso("una nube que baja", _cloud(rng, 6, -30).round(1))
    yield Caso("una nube que sube muy deprisa", _cloud(rng, 7, 70))
    yield Caso("una nube que baja muy deprisa", _cloud(rng, 7, -70))
    yield Caso("coordenadas enteras", (5 * _cloud(rng, 8, 55)).astype(int))
    yield Caso("puntos alineados", _cloud(rng, 4, -20, width=0))
    yield Caso("solo dos puntos", _cloud(rng, 2, 25, width=0))
    # A routine may return a symmetric Vt for many clouds, which would hide a missing transpose.
    for degrees in (20, 65, -25, -60):
        yield Caso("una nube de muchos puntos", _cloud(rng, 20, degrees))


def _is_main_axis(direction: Any, P: Array) -> bool:
    """Whether no direction spreads the rows of P more than this one."""
    unit = np.asarray(direction) / norm(direction)
    return cerca(P.T @ (P @ unit), norm(P, 2) ** 2 * unit, 1e-7)


def _crosses_mean(slope: float, intercept: float, P: Array) -> bool:
    x, y = P.mean(axis=0)
    return cerca(slope * x + intercept, y, 1e-7, abs(y) + abs(slope * x))


def _check_line(result: Any, P: Array) -> None:
    slope, intercept = como_numero(result[0], "pendiente"), como_numero(result[1], "ordenada")
    exigir(
        _is_main_axis([1, slope], _centred(P)),
        "Con otra pendiente, las distancias perpendiculares serían menores.",
    )
    exigir(
        _crosses_mean(slope, intercept, P),
        "La pendiente es correcta, pero la recta no pasa por el punto medio de la nube.",
    )


def _axis_is(direction: Callable[[float], list[float]]) -> Sintoma:
    return cumple(lambda line, P: _is_main_axis(direction(line[0]), _centred(P)))


def _misplaces_intercept(line: Any, P: Array) -> bool:
    slope, (x, y) = line[0], P.mean(axis=0)
    slips = (y + slope * x, x - slope * y, slope * x - y, y - x / slope)
    return _is_main_axis([1, slope], _centred(P)) and any(cerca(line[1], b, 1e-6) for b in slips)


def _slope_from(entries: Callable[[Array, Array], float]) -> Sintoma:
    """The slope is, sign apart, this function of the centred cloud's U and Vt."""
    return cumple(lambda line, P: cerca(abs(line[0]), abs(entries(*svd(_centred(P))[::2])), 1e-6))


PERPENDICULAR = Ejercicio(
    "recta_perpendicular",
    _line_cases,
    _check_line,
    devuelve=("pendiente", "ordenada"),
    pistas=(
        "La recta pasa por el punto medio de la nube. Si lo llevas al origen, ¿qué vector de la "
        "SVD da su dirección?",
        "Una recta con dirección (a, b) sube b por cada a que avanza. Con la pendiente y un punto "
        "de la recta ya puedes despejar la ordenada.",
    ),
    errores=(
        ErrorTipico(
            "Residuos verticales",
            "Esa es la recta de regresión, que mide las distancias en vertical y sale más tendida.",
            "6.8",
            cumple(
                lambda line, P: cerca(
                    _centred(P)[:, 0] @ _centred(P) @ [line[0], -1], 0, 1e-7, P.var(0).sum()
                )
            ),
            dibujar_recta,
        ),
        ErrorTipico(
            "Sin centrar",
            "Sin restar la media, v₁ apunta del origen hacia la nube, y no a lo largo de ella.",
            "6.8",
            cumple(lambda line, P: _is_main_axis([1, line[0]], P)),
            dibujar_recta,
        ),
        ErrorTipico(
            "La dirección más corta",
            "Has seguido v₂, que es perpendicular a la recta: la nube se extiende según v₁. Con "
            "autovalores, recuerda que eigh los da de menor a mayor, y eig, sin ordenar.",
            "6.8",
            _axis_is(lambda slope: [-slope, 1]),
            dibujar_recta,
        ),
        ErrorTipico(
            "La pendiente, invertida",
            "La pendiente es lo que sube y dividido por lo que avanza x, y no al revés.",
            "6.8",
            _axis_is(lambda slope: [slope, 1]),
            dibujar_recta,
        ),
        ErrorTipico(
            "La pendiente, con el signo cambiado",
            "Suele pasar al tomar una columna de Vt en lugar de una fila, o al quitar los signos "
            "con abs. El cociente de las entradas de v₁ no depende del signo que elija NumPy.",
            "1.3",
            _axis_is(lambda slope: [1, -slope]),
            dibujar_recta,
        ),
        ErrorTipico(
            "La ordenada de la nube centrada",
            "Centrar mueve el origen, y al terminar hay que deshacerlo: cuando x vale su media, la "
            "recta debe dar la media de y.",
            "6.8",
            cumple(
                lambda line, P: (
                    _is_main_axis([1, line[0]], _centred(P))
                    and any(cerca(line[1], value, escala=1) for value in (0, P[:, 1].mean()))
                )
            ),
            dibujar_recta,
        ),
        ErrorTipico(
            "La ordenada, mal despejada",
            "La pendiente es correcta. Escribe media_y = pendiente · media_x + ordenada, y "
            "despeja con cuidado.",
            "6.8",
            cumple(_misplaces_intercept),
        ),
        ErrorTipico(
            "Estandarizar los puntos",
            "Con las dos coordenadas estandarizadas, la pendiente siempre es 1 o −1. Centra sin "
            "dividir.",
            "6.8",
            cumple(lambda line, P: cerca(abs(line[0]), 1)),
        ),
        ErrorTipico(
            "Centrar con otra media",
            "Has restado un solo número. Cada coordenada tiene su propia media: P.mean(axis=0).",
            "0.2",
            cumple(lambda line, P: _is_main_axis([1, line[0]], P - P.mean())),
        ),
        ErrorTipico(
            "U en lugar de V",
            "u₁ tiene una entrada por punto. La dirección de la recta vive en el plano: es v₁, la "
            "primera fila de Vt.",
            "6.8",
            _slope_from(lambda U, Vt: U[1, 0] / U[0, 0]),
        ),
        ErrorTipico(
            "Una entrada de v₁ como pendiente",
            "v₁ dice cuánto se avanza en x y cuánto en y. La pendiente es el cociente entre las "
            "dos cosas.",
            "6.8",
            alguno(_slope_from(lambda U, Vt: Vt[0, 0]), _slope_from(lambda U, Vt: Vt[0, 1])),
        ),
    ),
)


def _table(rng: Rng, n: int, d: int, rank: int) -> Array:
    """A table that is off centre and whose centred singular values are well apart."""
    U = np.linalg.qr(_centred(rng.normal(size=(n, rank))))[0]
    spread = U * matrices.valores_separados(rng, rank) @ matrices.ortogonal(rng, d)[:rank]
    return 2 * spread + rng.uniform(2, 6, d)


def _separated(X: Array, k: int) -> bool:
    s = svd(_centred(X), compute_uv=False)
    return bool(s[k - 1] > 1.1 * s[k])


def _component_cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, X: Array, k: int) -> Caso:
        return Caso(kind, X, rng.uniform(5, 20, len(X)).round(2), k)

    yield case("dos variables y un componente", _table(rng, 4, 2, 2).round(2), 1)
    yield case("una tabla alta", _table(rng, 8, 4, 4), 2)
    yield case("todos los componentes", _table(rng, 6, 3, 3), 3)
    yield case("una tabla cuadrada", _table(rng, 4, 4, 3), 2)
    yield case("más variables que observaciones", _table(rng, 4, 6, 3), 2)
    yield case("columnas dependientes", _table(rng, 7, 4, 2), 2)
    while not _separated(X := rng.integers(0, 20, (6, 3)), 2):
        pass
    yield Caso("arrays de enteros", X, rng.choice(30, 6, replace=False), 2)
    while not _separated((sea := rng.permutation(datos.el_nino().valores)[:15])[:, :11], 3):
        pass
    yield Caso("unos años de El Niño", sea[:, :11], sea[:, 11], 3)


def _uses_only(k: int, w: Array, X: Array) -> bool:
    Vt = svd(X, full_matrices=False)[2][:k]
    return cerca(Vt.T @ (Vt @ w), w, 1e-7)


def _is_fit_on(k: int, w: Any, X: Array, y: Array) -> bool:
    """Whether w is the best fit among the combinations of X's first k right singular vectors."""
    U = svd(X, full_matrices=False)[0][:, :k]
    perpendicular = cerca((y - X @ w) @ U, np.zeros(U.shape[1]), 1e-7, float(norm(y)))
    return perpendicular and _uses_only(k, np.asarray(w), X)


def _check_components(result: Any, X: Array, y: Array, k: int) -> None:
    w, bias = como_array(result[0], "w", (X.shape[1],)), como_numero(result[1], "sesgo")
    exigir(
        _uses_only(k, w, _centred(X)),
        f"w no es una combinación de los primeros componentes principales de X (k = {k}).",
    )
    exigir(
        _is_fit_on(k, w, _centred(X), y),
        f"Con esos mismos componentes (k = {k}) se puede conseguir un error menor.",
    )
    exigir(
        cerca(np.mean(X @ w) + bias, y.mean(), 1e-7, float(norm(y) + norm(X @ w))),
        "w es correcto, pero el sesgo no: los residuos de X @ w + sesgo deberían tener media cero.",
    )


def _in_score_units(weights: Any, X: Array, y: Array, k: int) -> bool:
    U, s, _ = svd(_centred(X), full_matrices=False)
    return cerca(np.abs(weights) * s[:k], np.abs(y @ U[:, :k]), 1e-6)


def _takes_one_more(result: Any, X: Array, y: Array, k: int) -> bool:
    if k == np.linalg.matrix_rank(_centred(X), 1e-9):  # the extra σ is rounding noise
        return not np.abs(result[0]).max() < 1e6
    return _is_fit_on(k + 1, result[0], _centred(X), y)


def _combines_columns_of_vt(result: Any, X: Array, y: Array, k: int) -> bool:
    columns, w = svd(_centred(X))[2][:, :k], np.asarray(result[0])
    return bool(w.any()) and cerca(columns @ (w @ columns), w, 1e-6)


def _misuses_sigma(result: Any, X: Array, y: Array, k: int) -> bool:
    U, s, Vt = svd(_centred(X), full_matrices=False)
    return any(cerca(Vt[:k] @ result[0], y @ U[:, :k] * s[:k] ** p, 1e-6) for p in (0, 1, -2))


def _standardises(result: Any, X: Array, y: Array, k: int) -> bool:
    spreads = [X.std(axis=0, ddof=ddof) for ddof in (0, 1)]
    return any(_is_fit_on(k, result[0] * c, _centred(X) / s, y) for s in spreads for c in (1, s))


def _has_full_rank(X: Array, *_: Any, **__: Any) -> bool:
    return bool(np.linalg.matrix_rank(_centred(X), 1e-9) == X.shape[1])


def _ignores_k(result: Any, X: Array, y: Array, k: int) -> bool:
    return k < X.shape[1] and _is_fit_on(X.shape[1], result[0], _centred(X), y)


def _uses_the_last(result: Any, X: Array, y: Array, k: int) -> bool:
    last, w = svd(_centred(X))[2][-k:], np.asarray(result[0])
    return k < X.shape[1] and cerca(last @ w @ last, w, 1e-6) and bool(w.any())


COMPONENTES = Ejercicio(
    "regresion_componentes",
    _component_cases,
    _check_components,
    devuelve=("w", "sesgo"),
    prohibido=("sklearn",),
    pistas=(
        "Centra X por columnas, centra y, y calcula la SVD de la X centrada. Usar k componentes "
        "es quedarse con los k primeros términos de la solución de mínimos cuadrados.",
        "Si haces la regresión sobre las puntuaciones, obtienes k pesos, uno por componente. "
        "Combina con ellos los componentes para tener un peso por variable.",
        "El modelo centrado predice media_y + (x − media_X) · w. Agrupa lo que no depende de x.",
    ),
    errores=(
        ErrorTipico(
            "Sin centrar",
            "Has truncado la SVD de X tal cual. Los componentes principales son los de X centrada.",
            "6.7",
            alguno(
                cumple(lambda r, X, y, k: _is_fit_on(k, r[0], X, y)),
                cumple(lambda r, X, y, k: _is_fit_on(k, r[0], X, _centred(y))),
            ),
        ),
        ErrorTipico(
            "Centrar con otra media",
            "A cada columna se le resta su propia media: X.mean(axis=0).",
            "0.2",
            cumple(lambda r, X, y, k: _is_fit_on(k, r[0], X - X.mean(), _centred(y))),
        ),
        ErrorTipico(
            "Un peso por componente",
            "Esos pesos multiplican a las puntuaciones. Falta expresarlos en las variables de X.",
            "6.7",
            cumple(lambda r, X, y, k: _in_score_units(r[0], X, y, k)),
        ),
        ErrorTipico(
            "El sesgo de los datos centrados",
            "Tu sesgo serviría si a las entradas se les restara la media, pero X llega sin "
            "centrar. Descuenta lo que aporta la observación media.",
            "6.7",
            cumple(
                lambda r, X, y, k: (
                    _is_fit_on(k, r[0], _centred(X), y)
                    and any(cerca(r[1], value, escala=1) for value in (0, y.mean()))
                )
            ),
        ),
        ErrorTipico(
            "Sumar la media en lugar de restarla",
            "Al centrar se resta la media de X, y ese signo menos llega hasta el sesgo.",
            "6.7",
            cumple(
                lambda r, X, y, k: (
                    _is_fit_on(k, r[0], _centred(X), y)
                    and cerca(r[1] - np.mean(X @ r[0]), y.mean())
                )
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has combinado las primeras columnas de Vt, pero los componentes son sus filas.",
            "1.3",
            entre(
                lambda X, y, k, **_: k < X.shape[1],
                cumple(_combines_columns_of_vt),
            ),
        ),
        ErrorTipico(
            "Un componente de más o de menos",
            "Los k primeros son los de índices 0 a k − 1, es decir, la rebanada [:k].",
            "6.7",
            alguno(
                cumple(lambda r, X, y, k: _is_fit_on(k - 1, r[0], _centred(X), y)),
                cumple(_takes_one_more),
            ),
        ),
        ErrorTipico(
            "El peso no cuadra con σ",
            "Las puntuaciones del componente i miden σᵢ, y su peso es uᵢ · y dividido por σᵢ, "
            "una sola vez.",
            "6.7",
            cumple(_misuses_sigma),
        ),
        ErrorTipico(
            "Estandarizar las variables",
            "Al dividir por las desviaciones cambian los componentes. Aquí solo se centra.",
            "4.7",
            cumple(_standardises),
        ),
        ErrorTipico(
            "Todos los componentes",
            "Tus pesos son los de mínimos cuadrados, sin truncar: k no interviene.",
            "6.7",
            entre(_has_full_rank, cumple(_ignores_k)),
        ),
        ErrorTipico(
            "Falta la media de y",
            "w es correcto. Pero el modelo centrado predice cuánto se aparta y de su media, y el "
            "sesgo debe devolvérsela.",
            "6.7",
            cumple(
                lambda r, X, y, k: (
                    _is_fit_on(k, r[0], _centred(X), y) and cerca(-r[1], np.mean(X @ r[0]))
                )
            ),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "Los uᵢ son las columnas de U: los k primeros son U[:, :k].",
            "1.3",
            choca_en_producto(lambda X, y, k: (min(X.shape), len(X))),
        ),
        ErrorTipico(
            "k pesos para d variables",
            "Un producto espera un número por variable y recibe uno por componente. De unos a "
            "otros se pasa con una matriz d × k, que lleva los componentes en sus columnas.",
            "6.7",
            choca_en_producto(lambda X, y, k: (X.shape[1], k)),
        ),
        ErrorTipico(
            "Los componentes de menor varianza",
            "Has tomado los últimos componentes. Recuerda que eigh ordena de menor a mayor.",
            "4.4",
            entre(_has_full_rank, cumple(_uses_the_last)),
        ),
    ),
)
