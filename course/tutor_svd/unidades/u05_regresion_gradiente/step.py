"""The gradient, and one step against it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma, sin_argumentos
from tutor_svd.excepciones import choca_por_entradas
from tutor_svd.graficos.gradiente import dibujar_paso
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple

from .problems import (
    FACTOR_ORDER,
    STAR,
    Array,
    Rng,
    problems,
    rate,
    stray_factors,
    undoes_batches,
)


def _is_downhill(D: Any, X: Array, Z: Array, W: Array, tolerance: float = 1e-7) -> bool:
    """Whether D is minus the gradient of half the summed squared error.

    That error is quadratic, so a central difference of any size gives its slope exactly.
    """
    bumps = np.eye(W.size).reshape(-1, *W.shape)
    before, after = (np.square(Z - X @ V).sum(axis=(1, 2)) for V in (W - bumps, W + bumps))
    return cerca(4 * np.asarray(D), (before - after).reshape(W.shape), tolerance)


_X = np.array([[1, 1], [2, 1], [-1, 1]])
_Z = np.array([[3, 0], [4, -1], [0, 3]])
_W0 = np.eye(2)
_ETA = 0.1


def _check_by_hand(result: Any) -> None:
    R, delta = como_array(result[0], "R", (3, 2)), como_array(result[1], "delta", (2, 2))
    W1 = como_array(result[2], "W1", (2, 2))
    exigir(cerca(_X @ _W0 + R, _Z), "Al sumar tus residuos a las predicciones XW₀ no sale Z.")
    exigir(_is_downhill(delta, _X, _Z, _W0), "Los residuos son correctos, pero ΔW no lo es.")
    exigir(cerca(W1 - _W0, _ETA * delta), "Los residuos y ΔW son correctos, pero W₁ no lo es.")


def _by_hand_ends_at(ending: Callable[[Array], Array]) -> Sintoma:
    return cumple(lambda r: _is_downhill(r[1], _X, _Z, _W0) and cerca(r[2], ending(np.array(r[1]))))


def _one_entry_off(result: Any) -> bool:
    """Whether the first wrong matrix of the three is wrong in a single entry."""
    R, delta, W1 = map(np.asarray, result)
    gaps = (_X @ _W0 + R - _Z, delta - _X.T @ R, W1 - _W0 - _ETA * delta)
    wrong_entries = (np.count_nonzero(abs(gap) > 1e-8) for gap in gaps)
    return next(filter(None, wrong_entries)) == 1


A_MANO = Ejercicio(
    "paso_a_mano",
    sin_argumentos,
    _check_by_hand,
    devuelve=("R", "delta", "W1"),
    pistas=(
        "Empieza por las predicciones XW₀, una matriz 3 × 2. Cada residuo es lo observado menos "
        "lo predicho.",
        "La entrada (j, k) de ΔW es el producto escalar de la columna j de X por la columna k de "
        "R. Por eso la fila del sesgo contiene las sumas de los residuos.",
    ),
    errores=(
        ErrorTipico(
            "El residuo, al revés",
            "El residuo es lo observado menos lo predicho: positivo si el modelo se queda corto.",
            "5.1",
            cumple(lambda r: cerca(_X @ _W0 - r[0], _Z)),
        ),
        ErrorTipico(
            "ΔW traspuesta",
            "ΔW se ordena como W: una fila por cada columna de X y una columna por cada salida.",
            "5.3",
            cumple(lambda r: _is_downhill(np.transpose(r[1]), _X, _Z, _W0)),
        ),
        ErrorTipico(
            "La tasa, dentro de ΔW",
            "ΔW es solo la dirección. La tasa se aplica después, al calcular W₁.",
            "5.2",
            cumple(lambda r: _is_downhill(np.divide(r[1], _ETA), _X, _Z, _W0)),
        ),
        ErrorTipico(
            "Un paso cuesta arriba",
            "ΔW ya es el gradiente cambiado de signo, así que se suma.",
            "5.2",
            _by_hand_ends_at(lambda delta: _W0 - _ETA * delta),
        ),
        ErrorTipico(
            "Falta la tasa",
            "Has sumado ΔW entera, y solo se avanza la fracción η.",
            "5.2",
            _by_hand_ends_at(lambda delta: _W0 + delta),
        ),
        ErrorTipico(
            "Solo la corrección",
            "Has calculado cuánto cambian los pesos. Falta sumárselo a W₀.",
            "5.2",
            _by_hand_ends_at(lambda delta: _ETA * delta),
        ),
        ErrorTipico(
            "El gradiente en lugar de ΔW",
            "Tu ΔW tiene el signo cambiado: la corrección es XᵀR, sin ningún menos delante.",
            "5.3",
            cumple(
                lambda r: (
                    cerca(_X @ _W0 + r[0], _Z) and _is_downhill(np.negative(r[1]), _X, _Z, _W0)
                )
            ),
        ),
        ErrorTipico(
            "Un factor de más",
            "La regla delta no lleva ningún 2 ni se divide por el número de datos.",
            "5.3",
            cumple(
                lambda r: any(
                    _is_downhill(np.divide(r[1], c), _X, _Z, _W0, 0.01) for c in stray_factors(_Z)
                )
            ),
        ),
        ErrorTipico(
            "Las salidas en lugar de los residuos",
            "Has multiplicado Xᵀ por Z. La corrección se calcula con lo que falta por explicar, R.",
            "5.3",
            cumple(lambda r: _is_downhill(r[1], _X, _Z, 0 * _W0)),
        ),
        ErrorTipico(
            "Un desliz en una cuenta",
            "En la primera matriz que falla solo hay una entrada equivocada. Repasa sus cuentas, "
            "con cuidado en los signos.",
            "5.3",
            cumple(_one_entry_off),
        ),
    ),
)


def _step_cases(rng: Rng) -> Iterator[Caso]:
    for kind, (X, Z, W) in problems(rng):
        yield Caso(kind, X, Z, W, rate(rng, X))


def _moves_at(speed: float, new: Any, X: Array, Z: Array, W: Array) -> bool:
    return np.shape(new) == W.shape and _is_downhill((new - W) / speed, X, Z, W)


def _check_step(result: Any, X: Array, Z: Array, W: Array, eta: float) -> None:
    exigir(
        _moves_at(eta, como_array(result, "los pesos nuevos", W.shape), X, Z, W),
        "El cambio de los pesos no es η veces la corrección ΔW de la regla delta.",
    )


PASO = Ejercicio(
    "paso_gradiente",
    _step_cases,
    _check_step,
    devuelve=("W_nueva",),
    pistas=(
        "Son tres cuentas: los residuos, la corrección ΔW y los pesos nuevos. Escribe la forma de "
        "cada una antes de programarla.",
        "Los residuos son n × q y ΔW debe ser d × q, como W. ¿Por qué matriz hay que multiplicar "
        "a la izquierda? Al final, crea un array nuevo: W += … modificaría el que recibes.",
    ),
    errores=(
        ErrorTipico(
            "Un paso cuesta arriba",
            "Tu paso aumenta el error. Con el residuo Z − XW, la corrección se suma; solo se "
            "resta si escribes el residuo al revés.",
            "5.2",
            cumple(
                lambda new, X, Z, W, eta: any(
                    _moves_at(-c * eta, new, X, Z, W) for c in {1, *stray_factors(Z)}
                )
            ),
            lambda axes, new, X, Z, W, eta: dibujar_paso(axes, new, X, Z, W),
        ),
        ErrorTipico(
            "Un factor de más",
            "La dirección es la buena, pero la longitud no: la regla delta no lleva ningún 2 ni "
            "se divide por el número de datos.",
            "5.3",
            cumple(
                lambda new, X, Z, W, eta: any(
                    _moves_at(c * eta, new, X, Z, W) for c in stray_factors(Z)
                )
            ),
        ),
        ErrorTipico(
            "Un paso por cada observación",
            "Cambias los pesos después de cada fila, como con minilotes de tamaño 1. Aquí todos "
            "los residuos se calculan con la W que recibes, y se da un solo paso.",
            "5.3",
            cumple(lambda new, X, Z, W, eta: undoes_batches(new, X, Z, W, eta, size=1)),
        ),
        ErrorTipico(
            "Falta la tasa",
            "Has sumado ΔW entera, y solo se avanza la fracción η.",
            "5.2",
            cumple(lambda new, X, Z, W, eta: _moves_at(1, new, X, Z, W)),
        ),
        ErrorTipico(
            "Solo la corrección",
            "Devuelves cuánto cambian los pesos, y se piden los pesos ya corregidos.",
            "5.2",
            alguno(
                cumple(lambda D, X, Z, W, eta: _is_downhill(np.divide(D, eta), X, Z, W)),
                cumple(lambda D, X, Z, W, eta: _is_downhill(D, X, Z, W)),
            ),
        ),
        ErrorTipico(
            "Los pesos de partida",
            "Devuelves W tal como llegó. Comprueba qué nombre lleva tu return.",
            "5.2",
            cumple(lambda new, X, Z, W, eta: cerca(new, W)),
        ),
        ErrorTipico(
            "Xᵀ no multiplica al residuo",
            "Sumas o restas una matriz con la forma de W y otra con la de Z. La corrección es Xᵀ "
            "por el residuo entero, que va entre paréntesis.",
            "5.3",
            choca_por_entradas(lambda X, Z, W, eta: (W.shape, Z.shape)),
        ),
        ErrorTipico(
            "La corrección, traspuesta",
            "RᵀX tiene una fila por salida, y W, una por entrada. La que encaja es su traspuesta.",
            "5.3",
            choca_por_entradas(lambda X, Z, W, eta: (W.shape, W.T.shape)),
        ),
        STAR,
        FACTOR_ORDER,
        ErrorTipico(
            "Las salidas en lugar de los residuos",
            "Has multiplicado Xᵀ por Z. La corrección se calcula con lo que falta por explicar, Z "
            "− XW.",
            "5.3",
            cumple(lambda new, X, Z, W, eta: _is_downhill((new - W) / eta, X, Z, 0 * W)),
        ),
    ),
)


def _is_delta_times(factor: float, G: Any, X: Array, Z: Array, W: Array) -> bool:
    # Loose enough for finite differences, which the statement admits.
    return _is_downhill(np.divide(G, factor), X, Z, W, 1e-4)


def _check_gradient(result: Any, X: Array, Z: Array, W: Array) -> None:
    exigir(
        _is_delta_times(-2 / Z.size, como_array(result, "el gradiente", W.shape), X, Z, W),
        "Al mover un poco cada peso, el error cuadrático medio no cambia al ritmo que dice tu "
        "gradiente.",
    )


def _has_factor(factor: Callable[[Array], float]) -> Sintoma:
    return cumple(lambda G, X, Z, W: _is_delta_times(factor(Z), G, X, Z, W))


def _is_tiny_multiple(G: Any, X: Array, Z: Array, W: Array) -> bool:
    delta = X.T @ (Z - X @ W)
    factor = np.sum(G * delta) / np.sum(delta**2)
    return -1e-3 < factor * Z.size < 0 and _is_delta_times(factor, G, X, Z, W)


GRADIENTE = Ejercicio(
    "gradiente_ecm",
    lambda rng: (Caso(kind, *arguments) for kind, arguments in problems(rng)),
    _check_gradient,
    devuelve=("gradiente",),
    pistas=(
        "La regla delta es el gradiente de S, la mitad de la suma de cuadrados, cambiado de signo. "
        "¿Por qué número hay que multiplicar S para obtener el error cuadrático medio?",
        "Comprueba tu fórmula: suma y resta 0.001 a un solo peso, y divide por 0.002 la diferencia "
        "entre los dos errores. Hazlo con dos salidas, no solo con una.",
    ),
    errores=(
        ErrorTipico(
            "El signo del gradiente",
            "El gradiente apunta hacia donde el error crece, y tu resultado, hacia donde baja.",
            "5.2",
            alguno(
                _has_factor(lambda Z: 2 / Z.size),
                _has_factor(lambda Z: 2 / len(Z)),
                _has_factor(lambda Z: 2),
                _has_factor(lambda Z: 1 / Z.size),
                _has_factor(lambda Z: 1 / len(Z)),
            ),
        ),
        ErrorTipico(
            "Derivar la suma en lugar de la media",
            "El error medio se divide por el número de residuos, y su gradiente también.",
            "5.3",
            alguno(_has_factor(lambda Z: -1), _has_factor(lambda Z: -2)),
        ),
        ErrorTipico(
            "La regla delta no es el gradiente",
            "Devuelves ΔW, que tiene el sentido contrario y otro tamaño.",
            "5.3",
            _has_factor(lambda Z: 1),
        ),
        ErrorTipico(
            "Falta el 2",
            "Al derivar un cuadrado baja un 2, y aquí no hay ningún ½ que lo cancele.",
            "5.3",
            _has_factor(lambda Z: -1 / Z.size),
        ),
        ErrorTipico(
            "Dividir solo por las filas",
            "Con varias salidas hay más residuos que observaciones: son Z.size, y no len(Z).",
            "5.3",
            alguno(_has_factor(lambda Z: -2 / len(Z)), _has_factor(lambda Z: -1 / len(Z))),
        ),
        ErrorTipico(
            "El factor, invertido",
            "Ese factor lleva del gradiente a ΔW, y tú haces el camino contrario: despeja.",
            "5.3",
            alguno(_has_factor(lambda Z: -Z.size / 2), _has_factor(lambda Z: Z.size / 2)),
        ),
        ErrorTipico(
            "Contar las entradas de otra matriz",
            "El error promedia un residuo por cada entrada de Z: divide por Z.size.",
            "5.3",
            alguno(
                cumple(lambda G, X, Z, W: _is_delta_times(-2 / X.size, G, X, Z, W)),
                cumple(lambda G, X, Z, W: _is_delta_times(-2 / W.size, G, X, Z, W)),
            ),
        ),
        ErrorTipico(
            "Un divisor sin paréntesis",
            "2 / n * q divide por n y multiplica por q. Escribe 2 / (n * q).",
            "5.3",
            _has_factor(lambda Z: -2 * Z.shape[1] / len(Z)),
        ),
        ErrorTipico(
            "Falta dividir por h",
            "La dirección es la buena, pero el tamaño es diminuto. El cambio del error se divide "
            "por (2 * h), con paréntesis: / 2 * h multiplica por h.",
            "5.3",
            cumple(_is_tiny_multiple),
        ),
        ErrorTipico(
            "Un solo número",
            "El gradiente tiene una derivada por cada peso. La media del ECM se convierte en un "
            "factor, no en un np.mean del resultado.",
            "5.3",
            cumple(lambda G, X, Z, W: np.isreal(G) and np.ndim(G) == 0),
        ),
        STAR,
        FACTOR_ORDER,
    ),
)
