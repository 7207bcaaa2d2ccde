"""Undoing X one singular direction at a time: minimum norm, the pseudoinverse and ridge."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import inv, norm, solve, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import (
    SIN_SVD,
    Caso,
    Ejercicio,
    ErrorTipico,
    Intento,
    Sintoma,
    sin_argumentos,
)
from tutor_svd.excepciones import choca_en_producto, lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita, solo_falla_si

Array = np.ndarray
Rng = np.random.Generator

_X = np.array([[3, 4], [6, 8], [6, 8]])
_Y = np.array([10, 25, 15])


def _fits_best(w: Any) -> bool:
    return cerca(_X.T @ _X @ w, _X.T @ _Y, 1e-6)


def _is_shortest(w: Any) -> bool:
    return cerca(np.dot(w, [4, -3]), 0, 1e-6, float(norm(w)))


def _check_by_hand(result: Any) -> None:
    w = como_array(result, "w", (2,))
    exigir(_fits_best(w), "Tu residuo y − Xw no es perpendicular a las columnas de X.")
    exigir(_is_shortest(w), "El error es mínimo, pero hay pesos más cortos que ajustan igual.")


def _off_by(*factors: float) -> Sintoma:
    return cumple(lambda w: _is_shortest(w) and any(_fits_best(np.divide(w, c)) for c in factors))


A_MANO = Ejercicio(
    "norma_minima_a_mano",
    sin_argumentos,
    _check_by_hand,
    devuelve=("w",),
    prohibido=SIN_SVD,
    pistas=(
        "Todas las filas de X son múltiplos de una. Escribe X como el producto exterior de dos "
        "vectores de enteros.",
        "Divide cada uno de esos vectores por su longitud para obtener u₁ y v₁. El producto de "
        "las dos longitudes es σ₁.",
        "Solo hay una capa, así que la suma de la sección 6.2 tiene un solo término.",
    ),
    errores=(
        ErrorTipico(
            "Una solución que no es la más corta",
            "Tus pesos tienen una parte en el núcleo de X, que los alarga sin cambiar la "
            "predicción. La solución de norma mínima es un múltiplo de v₁.",
            "6.2",
            cumple(_fits_best),
        ),
        ErrorTipico(
            "El tamaño no cuadra con σ",
            "La dirección es la buena. Comprueba que u₁ y v₁ miden 1 y que divides una sola vez "
            "por σ₁: X estira, y para deshacerlo hay que encoger.",
            "6.1",
            _off_by(*(3.0**i * 5.0**j for i in range(-2, 3) for j in range(-2, 3) if i or j)),
        ),
        ErrorTipico(
            "Signos sin emparejar",
            "Te sale justo el vector opuesto. Si cambias el signo de u₁, cambia también el de v₁.",
            "1.7",
            _off_by(-1),
        ),
        ErrorTipico(
            "Solo la dirección",
            "Ese es v₁. Falta multiplicarlo por su coeficiente, u₁ · y dividido por σ₁.",
            "6.2",
            cumple(lambda w: _is_shortest(w) and cerca(norm(w), 1)),
        ),
        ErrorTipico(
            "Un número por fila",
            "Devuelves un número por fila de X, y hay un peso por cada columna.",
            "6.1",
            cumple(lambda w: np.shape(w) == _Y.shape),
        ),
        ErrorTipico(
            "Una columna en lugar de un vector",
            "Los números son correctos. Devuélvelos con un solo eje, como en np.array([a, b]).",
            "0.2",
            cumple(
                lambda w: np.ndim(w) == 2 and _fits_best(np.ravel(w)) and _is_shortest(np.ravel(w))
            ),
        ),
    ),
)


_NEEDS_A_SQUARE = solo_falla_si(lambda X, *_: X.shape[0] != X.shape[1])


def _inverse_cases(rng: Rng) -> Iterator[Caso]:
    yield from (Caso(kind, A) for kind, A in matrices.de_todo_tipo(rng))
    yield Caso("una matriz de entradas muy pequeñas", 1e-14 * matrices.de_rango(rng, 3, 4, 2))
    yield Caso("una matriz de entradas muy grandes", 1e9 * matrices.de_rango(rng, 4, 3, 2))
    graded = matrices.con_valores_singulares(
        rng, 4, 3, rng.uniform(3, 9) * np.array([1, 0.12, 0.09])
    )
    yield Caso("un rtol que deja fuera un valor singular", graded, 0.1)
    # Diagonal, so that its SVD is exact: rounding would blur singular values this small.
    close = np.diag(rng.uniform(2, 9) * rng.permutation([1, 1.5e-12, 0.6e-12]))
    yield Caso("valores singulares a ambos lados del umbral por defecto", close)
    tie = np.diag([4.0, 1.0]) * 2.0 ** rng.integers(-3, 4)
    yield Caso("un valor singular igual al umbral", tie, 0.25)
    yield Caso("una matriz de ceros", np.zeros((2, int(rng.integers(3, 6)))))


def _undoes(P: Any, A: Array, threshold: float) -> bool:
    """Whether P sends σᵢuᵢ back to vᵢ for each σᵢ above the threshold, and all else to zero."""
    U, s, Vt = svd(A, full_matrices=False)
    kept = s > threshold
    U, s, V, P = U[:, kept], s[kept], Vt[kept].T, np.asarray(P)
    return P.shape == A.T.shape and cerca(P @ U * s, V, 1e-6) and cerca(P @ U @ U.T, P, 1e-7)


def _check_inverse(result: Any, A: Array, rtol: float = 1e-12) -> None:
    P = como_array(result, "la pseudoinversa", A.T.shape)
    exigir(
        _undoes(P, A, rtol * norm(A, 2)) and (A.any() or not P.any()),
        "El resultado debería llevar cada uᵢ a vᵢ/σᵢ si σᵢ supera el umbral, y anular todas las "
        "direcciones perpendiculares a esos uᵢ.",
    )


def _drops_any(A: Array, rtol: float = 1e-12) -> bool:
    s = svd(A, compute_uv=False)
    return bool(s[-1] <= rtol * s[0])


def _inverts_noise(attempts: Sequence[Intento]) -> bool:
    """It fails only where a σ had to go, and blows up on an ordinary matrix of deficient rank."""
    failed = [(a.registro, a.caso.argumentos) for a in attempts if a.fallo]
    return all(_drops_any(*given) for _, given in failed) and any(
        norm(record.value) * norm(given[0]) > 1e14 and norm(given[0]) < 1e3
        for record, given in failed
    )


def _touches_threshold(A: Array, rtol: float = 1e-12) -> bool:
    s = svd(A, compute_uv=False)
    return bool(np.any(s == rtol * s[0]))


def _assembled(product: Callable[[Array, Array, Array, int], Array], full: bool = False) -> Sintoma:
    """The answer is this product of U, the inverted σ (zero if dropped), Vt and the rank."""

    def imitation(A: Array, rtol: float = 1e-12) -> Array:
        U, s, Vt = svd(A, full_matrices=full)
        kept = s > rtol * s[0]
        return product(U, 1 / np.where(kept, s, np.inf), Vt, int(kept.sum()))

    return imita(imitation)


def _ignores_rtol(P: Any, A: Array, rtol: float = 1e-12) -> bool:
    return bool(A.any()) and any(
        _undoes(P, A, fixed * norm(A, 2)) for fixed in (1e-12, 1e-14, 1e-10)
    )


def _has_nan_where_it_drops(P: Any, A: Array, rtol: float = 1e-12) -> bool:
    return bool(np.isnan(P).any()) and _drops_any(A, rtol)


def _leaves_small_ones(P: Any, A: Array, rtol: float = 1e-12) -> bool:
    U, s, Vt = svd(A, full_matrices=False)
    small = s <= rtol * s[0]
    return _undoes(P - Vt[small].T * s[small] @ U[:, small].T, A, rtol * s[0])


PSEUDOINVERSA = Ejercicio(
    "pseudoinversa",
    _inverse_cases,
    _check_inverse,
    devuelve=("pseudoinversa",),
    prohibido=("pinv", "pinvh", "lstsq", "sklearn"),
    pistas=(
        "A lleva vᵢ a σᵢuᵢ, y tú buscas la matriz que hace el camino de vuelta. ¿Qué forma tiene, "
        "si A es m × n?",
        "Con la SVD reducida, cuenta cuántos σ superan el umbral y quédate solo con esas columnas "
        "de U y esas filas de Vt antes de dividir. Así nunca divides entre cero.",
    ),
    errores=(
        ErrorTipico(
            "Invertir los σ nulos",
            "Donde debería haber un cero, el redondeo deja un σ diminuto, y su inverso lo inunda "
            "todo. Descarta los que no superen rtol · σ₁.",
            "6.2",
            _inverts_noise,
        ),
        ErrorTipico(
            "Umbral absoluto",
            "Comparas con rtol a secas, pero el umbral debe ser relativo a σ₁.",
            "1.6",
            cumple(lambda P, A, rtol=1e-12: _undoes(P, A, rtol) or (norm(A) > 1e6 and norm(P) > 1)),
        ),
        ErrorTipico(
            "Un umbral fijo",
            "Descartas siempre con el mismo umbral, aunque te pidan otro. Usa el argumento rtol.",
            "6.2",
            cumple(_ignores_rtol),
        ),
        ErrorTipico(
            "Conservar el σ que iguala al umbral",
            "Invierte solo los estrictamente mayores, o con una matriz nula dividirás entre 0.",
            "6.2",
            solo_falla_si(_touches_threshold),
        ),
        ErrorTipico(
            "Los σ descartados siguen ahí",
            "No los inviertes, pero tampoco los quitas: en su lugar debe ir un cero.",
            "6.2",
            cumple(_leaves_small_ones),
        ),
        ErrorTipico(
            "Los factores, en el orden de A",
            "Te sale la traspuesta. Al deshacer se empieza por el final: primero Uᵀ, luego los "
            "inversos de los σ y por último V.",
            "6.2",
            cumple(lambda P, A, rtol=1e-12: _undoes(np.transpose(P), A, rtol * norm(A, 2))),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "La fórmula lleva V, y NumPy te da su traspuesta: aquí sí hay que trasponer Vt.",
            "1.3",
            alguno(
                _assembled(lambda U, t, Vt, r: Vt * t @ U.T),
                _assembled(lambda U, t, Vt, r: Vt[:r] @ np.diag(t[:r]) @ U[:, :r].T),
                _assembled(lambda U, t, Vt, r: Vt[:, :r] * t[:r] @ U[:, :r].T),
                _assembled(lambda U, t, Vt, r: Vt[:, :r] * t[:r] @ U[:, :r].T, full=True),
            ),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Suele deberse a la SVD completa, en la que sobran columnas de U o filas de Vt. Pide "
            "la reducida, con full_matrices=False.",
            "1.3",
            _NEEDS_A_SQUARE,
        ),
        ErrorTipico(
            "Los σ, sin invertir",
            "Te sale Aᵀ, que vuelve a estirar. Para deshacer el estiramiento hace falta 1/σ.",
            "6.2",
            cumple(lambda P, A, rtol=1e-12: A.any() and cerca(P, A.T, rtol + 1e-8, svd(A)[1][0])),
        ),
        ErrorTipico(
            "La fórmula del rango completo",
            "(AᵀA)⁻¹Aᵀ solo existe si las columnas de A son independientes. Usa la SVD.",
            "6.2",
            alguno(
                imita(lambda A, rtol=0: inv(A.T @ A) @ A.T),
                imita(lambda A, rtol=0: solve(A.T @ A, A.T)),
            ),
        ),
        ErrorTipico(
            "U en lugar de Uᵀ",
            "Los uᵢ son las columnas de U, y en la pseudoinversa entran como filas: recorta las "
            "columnas y después traspón.",
            "6.2",
            alguno(
                _assembled(lambda U, t, Vt, r: Vt.T * t @ U),
                _assembled(lambda U, t, Vt, r: Vt[:r].T * t[:r] @ U[:r]),
                _assembled(lambda U, t, Vt, r: Vt[:r].T * t[:r] @ U[:r], full=True),
                _assembled(lambda U, t, Vt, r: Vt[:r].T * t[:r] @ U[:, :r]),
            ),
        ),
        ErrorTipico(
            "s es un vector",
            "Con @, el vector de los 1/σ suma las columnas en lugar de estirarlas. Conviértelo en "
            "matriz con np.diag.",
            "1.3",
            alguno(
                _assembled(lambda U, t, Vt, r: Vt.T @ t @ U.T),
                _assembled(lambda U, t, Vt, r: Vt[:r].T @ t[:r] @ U[:, :r].T),
            ),
        ),
        ErrorTipico(
            "Recortar solo los σ",
            "Al descartar un σ hay que quitar también su columna de U y su fila de Vt, o dejar un "
            "cero en su lugar.",
            "6.2",
            _assembled(lambda U, t, Vt, r: Vt.T @ np.diag(t[:r]) @ U.T),
        ),
        ErrorTipico(
            "Invertir los ceros de Σ",
            "1 / np.diag(s) divide también entre los ceros de fuera de la diagonal. Invierte el "
            "vector, y forma la matriz después.",
            "6.2",
            _assembled(lambda U, t, Vt, r: Vt[:r].T @ (1 / np.diag(1 / t[:r])) @ U[:, :r].T),
        ),
        ErrorTipico(
            "Dividir antes de descartar",
            "Con σ = 0 aparece un NaN, que no se va al multiplicarlo por cero. Elige primero los "
            "σ que superan el umbral, y divide solo entre ellos.",
            "6.2",
            lambda attempts: (
                cumple(_has_nan_where_it_drops)(attempts)
                and not solo_falla_si(_touches_threshold)(attempts)
            ),
        ),
    ),
)


def _ridge_cases(rng: Rng) -> Iterator[Caso]:
    for kind, X in matrices.de_todo_tipo(rng):
        y = rng.integers(1, 10, len(X)) * rng.choice([-1, 1], len(X))
        if X.dtype.kind == "i":
            yield Caso(kind, X, y, int(rng.integers(2, 9)))
        else:
            yield Caso(
                kind, X, y + rng.uniform(0, 0.5, len(X)).round(1), round(rng.uniform(2, 9), 1)
            )
    blank = np.pad(matrices.de_rango(rng, 4, 2), [(0, 0), (0, 1)])
    yield Caso("una columna de ceros", blank, rng.normal(size=4), 3.0)
    yield Caso("una penalización pequeña", matrices.de_rango(rng, 4, 3), rng.normal(size=4), 0.01)
    yield Caso("alfa = 0", matrices.de_rango(rng, 5, 3), rng.normal(size=5), 0.0)


def _balances(w: Any, X: Array, y: Array, penalty: float) -> bool:
    """Whether the gradient of ‖Xw − y‖² + penalty·‖w‖² vanishes."""
    return cerca(X.T @ (y - X @ w), penalty * np.asarray(w), 1e-8, float(norm(X) * norm(y)))


def _check_ridge(result: Any, X: Array, y: Array, alfa: float) -> None:
    exigir(
        _balances(como_array(result, "w", (X.shape[1],)), X, y, alfa),
        "Tus pesos no minimizan ‖Xw − y‖² + alfa · ‖w‖²: el gradiente no se anula en ellos.",
    )


def _divides_by(divisor: Callable[[Array, float], Array]) -> Sintoma:
    """Along each vᵢ that X does not annul, the weights are uᵢ·y over this divisor."""

    def condition(w: Any, X: Array, y: Array, alfa: float) -> bool:
        U, s, Vt = svd(X, full_matrices=False)
        seen = s > 1e-9 * s[0]
        found = Vt[seen] @ w * divisor(s[seen], alfa)
        return cerca(found, y @ U[:, seen], 1e-6, float(norm(y) + norm(w)))

    return cumple(condition)


def _ridge_with_v_for_vt(X: Array, y: Array, alfa: float) -> Array:
    U, s, Vt = svd(X, full_matrices=False)
    return Vt @ (y @ U / (s + alfa / s))


def _ridge_without_brackets(X: Array, y: Array, alfa: float) -> Array:
    U, s, Vt = svd(X, full_matrices=False)
    return (s / s**2 + alfa) * (y @ U) @ Vt


_SKIPS_X_TRANSPOSED = choca_en_producto(lambda X, y, alfa: X.T.shape)


def _leaves_u_untransposed(attempts: Sequence[Intento]) -> bool:
    clashes = choca_en_producto(lambda X, y, alfa: (min(X.shape), len(X)))
    return clashes(attempts) and not (_NEEDS_A_SQUARE(attempts) or _SKIPS_X_TRANSPOSED(attempts))


RIDGE = Ejercicio(
    "ridge_svd",
    _ridge_cases,
    _check_ridge,
    devuelve=("w",),
    prohibido=("sklearn",),
    pistas=(
        "Son tres etapas: pasar y a las coordenadas uᵢ · y, multiplicar cada una por un número "
        "que depende de σᵢ y de alfa, y combinar los vᵢ con esos coeficientes.",
        "Ese número es el filtro de ridge dividido por σᵢ. Simplifica la fracción en papel, para "
        "no dividir entre un σ que puede ser cero.",
    ),
    errores=(
        ErrorTipico(
            "El filtro, sin dividir por σ",
            "σ²/(σ² + α) dice qué parte se conserva de cada término, pero el término sigue "
            "llevando su 1/σ.",
            "6.6",
            _divides_by(lambda s, alfa: 1 + alfa / s**2),
        ),
        ErrorTipico(
            "σ en lugar de σ²",
            "La penalización se suma a σ², no a σ.",
            "6.6",
            alguno(
                _divides_by(lambda s, alfa: (s + alfa) ** 2 / s),
                _divides_by(lambda s, alfa: s + alfa),
                _divides_by(lambda s, alfa: 1 + alfa / s),
            ),
        ),
        ErrorTipico(
            "Falta σ en el numerador",
            "Con alfa = 0 tu coeficiente debería quedarse en 1/σ, y se queda en 1/σ².",
            "6.6",
            _divides_by(lambda s, alfa: s**2 + alfa),
        ),
        ErrorTipico(
            "Otra penalización",
            "Resuelves ridge, pero con otro valor. Aquí alfa se suma a σ² tal cual: ni al "
            "cuadrado, ni multiplicado por 2 o por el número de filas.",
            "6.6",
            cumple(
                lambda w, X, y, alfa: any(
                    _balances(w, X, y, alfa * c) for c in (alfa, 2, 0.5, len(X), 1 / len(X))
                )
            ),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Suele deberse a la SVD completa, en la que sobran columnas de U o filas de Vt: pide "
            "la reducida, con full_matrices=False. Si usas XᵀX + αI, la identidad es d × d.",
            "1.3",
            _NEEDS_A_SQUARE,
        ),
        ErrorTipico(
            "Dividir entre un σ nulo",
            "Con σ = 0, el filtro dividido por σ es 0/0. Simplifica la fracción antes de "
            "programarla, para que en el denominador solo quede σ² + α.",
            "6.6",
            cumple(lambda w, X, y, alfa: np.isnan(w).any() and svd(X)[1][-1] < 1e-12),
        ),
        ErrorTipico(
            "Sin penalización",
            "Tus pesos son los de mínimos cuadrados: alfa no interviene.",
            "6.6",
            _divides_by(lambda s, alfa: s),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Los pesos combinan los vᵢ, que son las filas de Vt: hay que trasponerla.",
            "1.3",
            imita(_ridge_with_v_for_vt),
        ),
        ErrorTipico(
            "alfa, sumado a todas las entradas",
            "XᵀX + alfa suma ese número a toda la matriz, y solo va en la diagonal: multiplícalo "
            "por la identidad.",
            "0.3",
            entre(
                lambda X, *_, **__: np.linalg.matrix_rank(X) == X.shape[1],
                cumple(lambda w, X, y, alfa: cerca((X.T @ X + alfa) @ w, X.T @ y, 1e-6)),
            ),
        ),
        ErrorTipico(
            "Un divisor sin paréntesis",
            "s / s**2 + alfa suma alfa después de dividir. El denominador entero va entre "
            "paréntesis.",
            "6.6",
            imita(_ridge_without_brackets),
        ),
        ErrorTipico(
            "Restar la penalización",
            "alfa se suma a σ²: así el denominador crece y los pesos encogen.",
            "6.6",
            cumple(lambda w, X, y, alfa: _balances(w, X, y, -alfa)),
        ),
        ErrorTipico(
            "Coordenadas en lugar de pesos",
            "Esos son los coeficientes cᵢ. Falta combinar con ellos los vectores vᵢ.",
            "6.1",
            cumple(lambda c, X, y, alfa: _balances(c @ svd(X, full_matrices=False)[2], X, y, alfa)),
        ),
        ErrorTipico(
            "U en lugar de Uᵀ",
            "Las coordenadas uᵢ · y salen de multiplicar por la traspuesta de U, cuyas filas son "
            "los uᵢ.",
            "6.1",
            _leaves_u_untransposed,
        ),
        ErrorTipico(
            "@ entre dos vectores",
            "Entre vectores, @ da un solo número. Para multiplicar cada coordenada por su "
            "coeficiente, usa *.",
            "0.4",
            lanza("does not have enough dimensions"),
        ),
        ErrorTipico(
            "Falta una Xᵀ",
            "En las ecuaciones normales con penalización, el lado derecho es Xᵀy: un número por "
            "peso.",
            "6.1",
            lambda attempts: _SKIPS_X_TRANSPOSED(attempts) and not _NEEDS_A_SQUARE(attempts),
        ),
    ),
)
