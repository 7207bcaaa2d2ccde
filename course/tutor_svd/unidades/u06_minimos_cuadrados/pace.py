"""How the singular values bound the learning rate and set the pace of the descent."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import lanza
from tutor_svd.propiedades import cerca, como_entero, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple

Array = np.ndarray
Rng = np.random.Generator


def _rate_cases(rng: Rng) -> Iterator[Caso]:
    yield from (Caso(kind, X) for kind, X in matrices.de_todo_tipo(rng))
    yield Caso("una matriz de entradas muy grandes", 1e5 * matrices.de_rango(rng, 4, 2))


def _check_rate(result: Any, X: Array) -> None:
    factor = 1 - como_numero(result, "la tasa") * norm(X, 2) ** 2
    exigir(
        cerca(factor, -1, 1e-6),
        f"Con tu tasa, el fallo en la dirección v₁ se multiplica en cada paso por {factor:.7g}, y "
        "en la frontera de la divergencia ese factor es −1.",
    )


def _rate_is(top: float, bottom: Callable[[Array], float]) -> Sintoma:
    return cumple(lambda eta, X: cerca(eta * bottom(svd(X)[1]), top, 1e-6))


def _comes_from(eta: Any, X: Array, which: slice) -> bool:
    """Whether the rate is 2/σ² for one of these singular values, or for a zero one."""
    candidates = np.append(svd(X, compute_uv=False)[which], 0)
    return bool(np.abs(candidates - np.sqrt(2 / np.abs(eta))).min() < 1e-6 * norm(X))


def _always_takes_the_smallest(attempts: Sequence[Intento]) -> bool:
    return all(
        _comes_from(a.registro.value, a.caso.argumentos[0], slice(-1, None)) for a in attempts
    )


def _keeps_a_margin(attempts: Sequence[Intento]) -> bool:
    reach = [a.registro.value * norm(a.caso.argumentos[0], 2) ** 2 for a in attempts]
    return bool(1.4 < min(reach) < 2 and np.ptp(reach) < 1e-6)


TASA = Ejercicio(
    "tasa_maxima",
    _rate_cases,
    _check_rate,
    devuelve=("tasa",),
    pistas=(
        "En cada paso, el fallo en la dirección vᵢ se multiplica por 1 − ησᵢ². ¿Entre qué dos "
        "números debe estar ese factor para que el fallo encoja?",
        "Al subir η, todos los factores bajan. ¿Cuál es el primero en salirse? Iguálalo al valor "
        "límite y despeja η.",
    ),
    errores=(
        ErrorTipico(
            "σ en lugar de σ²",
            "En un paso X actúa dos veces, al predecir y al corregir, y por eso σ va al cuadrado.",
            "6.3",
            alguno(_rate_is(2, lambda s: s[0]), _rate_is(1, lambda s: s[0])),
        ),
        ErrorTipico(
            "Elevar al cuadrado dos veces",
            "Los autovalores y los valores singulares de XᵀX ya son los σ² de X.",
            "6.3",
            _rate_is(2, lambda s: s[0] ** 4),
        ),
        ErrorTipico(
            "Parar en el factor 0",
            "Con tu tasa el factor de v₁ es 0. Aún puede ser negativo: el fallo cambia de signo "
            "en cada paso, pero sigue encogiendo hasta que el factor llega a −1.",
            "6.3",
            _rate_is(1, lambda s: s[0] ** 2),
        ),
        ErrorTipico(
            "El valor singular más pequeño",
            "El menor σ marca el ritmo, pero la primera dirección en divergir es la del mayor.",
            "6.3",
            _always_takes_the_smallest,
        ),
        ErrorTipico(
            "No siempre el mayor σ",
            "Usas un valor singular, pero no siempre el mayor. Con svd, σ₁ es s[0]; eig devuelve "
            "los autovalores en cualquier orden, y hay que buscar el máximo.",
            "6.3",
            lambda attempts: (
                cumple(lambda eta, X: _comes_from(eta, X, slice(None)))(attempts)
                and not _always_takes_the_smallest(attempts)
            ),
        ),
        ErrorTipico(
            "La norma de Frobenius",
            "norm(X) reúne todos los valores singulares. El mayor, a solas, es norm(X, 2).",
            "6.3",
            _rate_is(2, lambda s: s @ s),
        ),
        ErrorTipico(
            "La tasa óptima no es la máxima",
            "Esa es la tasa que iguala las dos direcciones extremas. La frontera está un poco más "
            "arriba, y solo depende de σ₁.",
            "6.4",
            _rate_is(2, lambda s: s[0] ** 2 + s[-1] ** 2),
        ),
        ErrorTipico(
            "Una tasa por dirección",
            "Devuelves un array, y la frontera es un solo número: el que marca σ₁. Recuerda que "
            "svd devuelve (U, s, Vt), de modo que svd(X)[0] es U.",
            "6.3",
            cumple(
                lambda eta, X: (
                    np.ndim(eta) > 0
                    and np.size(eta)
                    in (min(X.shape), len(X) ** 2, X.shape[1], len(X) * min(X.shape))
                )
            ),
        ),
        ErrorTipico(
            "Un margen de seguridad",
            "Al entrenar conviene quedarse un poco por debajo, pero aquí se pide la frontera "
            "exacta.",
            "6.3",
            _keeps_a_margin,
        ),
        ErrorTipico(
            "Autovalores de X",
            "Llamas a una rutina que solo admite matrices cuadradas, como eig. Los autovalores "
            "que importan aquí son los de XᵀX: los σ² de X.",
            "6.3",
            lanza("must be square"),
        ),
    ),
)


def _factors(X: Array, eta: float) -> Array:
    return np.abs(1 - eta * svd(X, compute_uv=False) ** 2)


def _steps_case(rng: Rng, kind: str, X: Array, eta: float, steps: float) -> Caso:
    """The slowest direction reaches the fraction after about `steps`, never near a whole number."""
    eta = float(f"{eta:.3g}")
    slowest = _factors(X, eta).max()
    return Caso(kind, X, eta, float(f"{slowest ** (steps + rng.uniform(-0.05, 0.05)):.6g}"))


def _steps_cases(rng: Rng) -> Iterator[Caso]:
    def spread(n: int, ratios: list[float]) -> Array:
        return matrices.con_valores_singulares(
            rng, n, len(ratios), rng.uniform(2, 9) * np.array(ratios)
        )

    for kind, X, reach, steps in (
        ("una tasa pequeña", matrices.de_enteros(rng, 3, 2) * 1.0, 0.4, rng.integers(5, 20) + 0.3),
        ("una tasa casi máxima", spread(3, [1, 0.6]), 1.9, rng.integers(10, 40) + 0.7),
        ("una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3), 0.7, 12.7),
        (
            "una tasa grande y un σ muy pequeño",
            spread(5, [1, 0.5, 0.1]),
            1.5,
            rng.integers(99, 300) + 0.3,
        ),
        ("valores singulares repetidos", spread(4, [1, 1, 0.6]), 1.8, rng.integers(5, 20) + 0.3),
        ("una sola columna", spread(4, [1]), 0.3, rng.integers(3, 15) + 0.7),
        ("un objetivo que se alcanza en un paso", spread(3, [1, 0.8]), 0.9, 0.3),
        (
            "una matriz mal condicionada",
            spread(6, [1, 0.3, 0.03]),
            0.9,
            rng.integers(900, 2000) + 0.7,
        ),
    ):
        yield _steps_case(rng, kind, X, reach * rng.uniform(0.98, 1.02) / norm(X, 2) ** 2, steps)


def _is_first_to_reach(k: Any, factor: float, fraction: float) -> bool:
    return bool(k == round(k) and factor**k <= fraction < factor ** (k - 1))


def _check_steps(result: Any, X: Array, eta: float, fraccion: float) -> None:
    k, slowest = como_entero(result, "el número de pasos"), _factors(X, eta).max()
    exigir(k >= 1, "Hace falta al menos un paso.")
    exigir(
        slowest ** float(k) <= fraccion,
        f"Con k = {k}, alguna dirección conserva todavía una fracción {slowest ** float(k):.6g} de "
        "su fallo, más de lo pedido.",
    )
    exigir(_is_first_to_reach(float(k), slowest, fraccion), "Con menos pasos también se consigue.")


def _paced_by(factor: Callable[[Array, float], float], missing: int = 0) -> Sintoma:
    return cumple(lambda k, X, eta, goal: _is_first_to_reach(k + missing, factor(X, eta), goal))


def _counts(estimate: Callable[[Array, float, float], float]) -> Sintoma:
    """In every case, the answer is this estimate rounded either way."""
    return lambda attempts: all(
        abs(a.registro.value - estimate(*a.caso.argumentos)) <= 1 for a in attempts
    )


def _slowest_log(X: Array, eta: float) -> float:
    return float(np.log(_factors(X, eta).max()))


def _best_factor(X: Array) -> float:
    squared = np.linalg.cond(X) ** 2
    return float((squared - 1) / (squared + 1))


PASOS = Ejercicio(
    "pasos_necesarios",
    _steps_cases,
    _check_steps,
    devuelve=("k",),
    pistas=(
        "Calcula el factor de cada dirección. Algunos pueden ser negativos: ¿cuál encoge más "
        "despacio, uno de 0.5 o uno de −0.9?",
        "Cuando tengas el factor más lento, ρ, busca el menor entero t con ρᵗ ≤ fraccion. Puedes "
        "multiplicar en un bucle o tomar logaritmos; piensa hacia dónde hay que redondear.",
    ),
    errores=(
        ErrorTipico(
            "Mirar solo el σ más pequeño",
            "Con una tasa cercana a la máxima, el factor de σ₁ se acerca a −1 y esa dirección "
            "pasa a ser la más lenta. Compara todos los factores en valor absoluto.",
            "6.4",
            _paced_by(lambda X, eta: _factors(X, eta)[-1]),
        ),
        ErrorTipico(
            "Mirar solo σ₁",
            "σ₁ limita la tasa, pero el ritmo lo marca la dirección cuyo factor es mayor en valor "
            "absoluto, que suele ser la del σ más pequeño.",
            "6.3",
            _paced_by(lambda X, eta: _factors(X, eta)[0]),
        ),
        ErrorTipico(
            "El logaritmo de un factor negativo",
            "Con una tasa grande hay factores negativos, que no tienen logaritmo. Lo que cuenta es "
            "su valor absoluto.",
            "6.4",
            cumple(lambda k, X, eta, goal: np.isnan(k) and eta * norm(X, 2) ** 2 > 1),
        ),
        ErrorTipico(
            "Un paso de menos",
            "Te quedas justo antes de llegar. Si hacen falta 7.3 pasos, con 7 no basta: se "
            "redondea hacia arriba.",
            "6.4",
            _paced_by(lambda X, eta: _factors(X, eta).max(), missing=1),
        ),
        ErrorTipico(
            "Un paso de más",
            "Con un paso menos ya se cumple. Revisa desde dónde cuentas, o si sumas 1 después de "
            "redondear hacia arriba.",
            "6.4",
            _paced_by(lambda X, eta: _factors(X, eta).max(), missing=-1),
        ),
        ErrorTipico(
            "Pasos con decimales",
            "La cuenta es correcta, pero los pasos son enteros: redondea hacia arriba.",
            "6.4",
            cumple(lambda k, X, eta, goal: cerca(_factors(X, eta).max() ** k, goal, 1e-6)),
        ),
        ErrorTipico(
            "σ en lugar de σ²",
            "En un paso X actúa dos veces, al predecir y al corregir, y por eso σ va al cuadrado.",
            "6.3",
            alguno(
                _paced_by(lambda X, eta: np.abs(1 - eta * svd(X)[1]).max()),
                _paced_by(lambda X, eta: 1 - eta * svd(X)[1][-1]),
            ),
        ),
        ErrorTipico(
            "El factor más rápido",
            "Cuanto más cerca de 0 está un factor, antes desaparece su fallo. Hay que esperar al "
            "más lento: el mayor en valor absoluto.",
            "6.4",
            _counts(lambda X, eta, goal: np.log(goal) / np.log(_factors(X, eta).min())),
        ),
        ErrorTipico(
            "El cociente de logaritmos, invertido",
            "Al tomar logaritmos en ρᵏ = fraccion queda k · log ρ = log fraccion. Despeja k.",
            "6.4",
            _counts(lambda X, eta, goal: _slowest_log(X, eta) / np.log(goal)),
        ),
        ErrorTipico(
            "Lo que se pierde y lo que queda",
            "Un paso quita la parte ησ² del fallo y deja 1 − ησ². Tanto el factor como fraccion "
            "miden lo que queda.",
            "6.3",
            alguno(
                _counts(lambda X, eta, goal: np.log(1 - goal) / _slowest_log(X, eta)),
                _counts(lambda X, eta, goal: np.log(goal) / np.log(eta * norm(X, 2) ** 2)),
            ),
        ),
        ErrorTipico(
            "El ritmo de la tasa óptima",
            "(κ² − 1)/(κ² + 1) solo vale con la tasa óptima. Calcula los factores con la eta que "
            "recibes.",
            "6.4",
            _counts(lambda X, eta, goal: np.log(goal) / np.log(_best_factor(X))),
        ),
        ErrorTipico(
            "El factor, al cuadrado",
            "El error cuadrático encoge con ρ², pero aquí se mide el fallo, que encoge con ρ.",
            "6.4",
            _paced_by(lambda X, eta: _factors(X, eta).max() ** 2),
        ),
        ErrorTipico(
            "Un número de pasos por dirección",
            "Se pide un solo número: el de la dirección que más tarda.",
            "6.4",
            cumple(lambda k, X, eta, goal: np.shape(k) == (X.shape[1],)),
        ),
    ),
)
