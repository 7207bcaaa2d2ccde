"""Gradient descent with a rate and a number of steps that the student has to choose."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import FORMA_SIN_PARENTESIS, choca_en_producto, choca_por_entradas
from tutor_svd.graficos.estilo import AZUL, subindice
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple

Array = np.ndarray
Rng = np.random.Generator

_ALLOWED_EXCESS = 1e-4


def _problem(
    rng: Rng, n: int, d: int, q: int, condition: float, size: float
) -> tuple[Array, Array]:
    """Inputs with that condition number, and classes that depend on its weakest direction too."""
    U = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, d - 1))]))[0]
    s = size * np.sqrt(n) * np.geomspace(condition, 1, d)
    ranks = (U[:, -1] + 0.5 * U[:, 1]).argsort().argsort()
    return U * s @ matrices.ortogonal(rng, d), np.eye(q)[ranks * q // n]


def _cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una tabla pequeña", *_problem(rng, 6, 2, 2, 3, 1))
    X, Z = _problem(rng, 12, 3, 3, 5, 40)
    yield Caso("una tabla de enteros grandes", X.round().astype(int), Z.astype(int))
    yield Caso("unas entradas diminutas", *_problem(rng, 12, 3, 2, 4, 0.002))
    yield Caso("un número de condición cercano a 10", *_problem(rng, 40, 5, 2, 9.5, 1))
    yield Caso("diez salidas y un cuenco redondo", *_problem(rng, 60, 8, 10, 1, 1))


def _shortfall(W: Any, X: Array, Z: Array) -> Array:
    """The part of the residual that better weights would remove, one row for each direction."""
    return svd(X, full_matrices=False)[0].T @ (Z - X @ np.asarray(W))


def _check(result: Any, X: Array, Z: Array) -> None:
    W = como_array(result, "W", (X.shape[1], Z.shape[1]))
    excess = np.sum(_shortfall(W, X, Z) ** 2) / Z.size
    exigir(
        excess <= _ALLOWED_EXCESS,
        f"El ECM de tus pesos supera al mínimo en {excess:.2g}, y se admite {_ALLOWED_EXCESS:g}.",
    )


def _outcome(W: Any, X: Array, Z: Array) -> str:
    """What a descent from zero must have done to end at W."""
    W = np.asarray(W)
    if W.shape != (X.shape[1], Z.shape[1]):
        return "other"
    if not abs(W).max() < 1e100:
        return "diverges"
    start, end = _shortfall(0 * W, X, Z), _shortfall(W, X, Z)
    # A descent multiplies each direction's row by a number of its own.
    kept = np.sum(start * end, axis=1) / np.sum(start * start, axis=1)
    if not cerca(end, kept[:, None] * start, 1e-6, float(norm(start) + norm(end))):
        return "other"
    if cerca(abs(kept[0]), 1, 1e-9) and abs(kept[1:]).max() < 0.5:
        return "bounces"
    if abs(kept).max() <= 1:
        return "short" if kept.min() > -1e-6 else "other"
    return "diverges"


def _is_straight(W: Any, X: Array, Z: Array) -> bool:
    """Whether W is many times the first step."""
    first = X.T @ Z
    times = np.sum(first * W) / np.sum(first * first)
    return bool(times * norm(X, 2) ** 2 > 2) and cerca(W, times * first, 1e-9)


def _failures(attempts: Sequence[Intento]) -> set[str]:
    return {_outcome(a.registro.value, *a.caso.argumentos) for a in attempts if a.fallo}


def _stale_residual(attempts: Sequence[Intento]) -> bool:
    # In a round bowl the first step also points at the minimum, so every case must agree.
    return all(_is_straight(a.registro.value, *a.caso.argumentos) for a in attempts)


def _fails_by(*outcomes: str) -> Sintoma:
    return lambda attempts: _failures(attempts) == set(outcomes) and not _stale_residual(attempts)


def _at_the_limit(attempts: Sequence[Intento]) -> bool:
    return "bounces" in _failures(attempts)


def _draw_shortfall(axes: Any, W: Any, X: Array, Z: Array) -> None:
    left = norm(_shortfall(W, X, Z), axis=1) / norm(_shortfall(0 * np.asarray(W), X, Z), axis=1)
    axes.bar([f"v{subindice(i + 1)}" for i in range(len(left))], 100 * left, color=AZUL)
    axes.set(xlabel="Dirección, de mayor a menor σ", ylabel="Fallo inicial que queda (%)")


ENTRENAR = Ejercicio(
    "entrenar_lector",
    _cases,
    _check,
    devuelve=("W",),
    prohibido=("lstsq", "pinv", "solve", "inv", "sklearn"),
    pistas=(
        "Ninguna tasa fija sirve a la vez para entradas grandes y diminutas. ¿Qué número de X "
        "decide a partir de qué tasa diverge el descenso?",
        "Con la tasa segura de la sección 8.4 y un número de condición de 10, la dirección más "
        "lenta conserva en cada paso el 99 % de su fallo. ¿Cuántos pasos la dejan en casi nada?",
    ),
    errores=(
        ErrorTipico(
            "El descenso diverge",
            "Tus pesos son peores que los ceros de partida. La corrección se suma, y la tasa debe "
            "ser menor que 2/σ₁², con σ₁ al cuadrado.",
            "8.4",
            _fails_by("diverges"),
        ),
        ErrorTipico(
            "El descenso se queda corto",
            "El error baja, pero la dirección de σ_min no ha llegado. Da más pasos (¿está el "
            "return fuera del bucle?), o usa una tasa más cercana a 1/σ₁², sin dividir por n.",
            "8.4",
            _fails_by("short"),
            _draw_shortfall,
        ),
        ErrorTipico(
            "Una tasa que no se adapta a los datos",
            "Con unas tablas diverges y con otras te quedas corto. Calcula la tasa a partir del σ₁ "
            "de cada X: debe ser inversamente proporcional a su cuadrado.",
            "8.4",
            _fails_by("diverges", "short"),
        ),
        ErrorTipico(
            "La tasa, justo en el límite",
            "Con η = 2/σ₁², el fallo en la primera dirección se multiplica por −1 en cada paso: "
            "rebota para siempre. Usa una tasa menor.",
            "8.4",
            _at_the_limit,
            _draw_shortfall,
        ),
        ErrorTipico(
            "Residuo sin actualizar",
            "Tus pesos son el primer paso repetido muchas veces. Calcula el residuo dentro del "
            "bucle, con los pesos de ese momento.",
            "5.4",
            _stale_residual,
        ),
        ErrorTipico(
            "Una columna de unos de más",
            "Tus pesos tienen una fila de más. En este ejercicio X se usa tal como llega.",
            "8.4",
            cumple(lambda W, X, Z: np.shape(W) == (X.shape[1] + 1, Z.shape[1])),
        ),
        ErrorTipico(
            "Pesos iniciales con otra forma",
            "W tiene una fila por cada columna de X y una columna por cada columna de Z, que no "
            "siempre son diez.",
            "5.3",
            alguno(
                choca_por_entradas(lambda X, Z: (Z.shape, (len(Z),))),
                choca_por_entradas(lambda X, Z: (Z.shape, (len(Z), 10))),
                choca_en_producto(lambda X, Z: (X.shape[1], Z.shape[1])),
            ),
        ),
        ErrorTipico(
            "Filas donde van columnas",
            "Multiplicas X por una matriz de n filas. Si son los residuos, falta trasponer X; si "
            "son los pesos, deben tener d filas.",
            "5.3",
            choca_en_producto(lambda X, Z: X.T.shape),
        ),
        ErrorTipico(
            "U en lugar de σ₁",
            "svd devuelve (U, s, Vt), así que svd(X)[0] es U. El mayor valor singular es s[0].",
            "1.3",
            choca_por_entradas(lambda X, Z: ((len(X), len(X)), X.T.shape)),
        ),
        FORMA_SIN_PARENTESIS,
    ),
)
