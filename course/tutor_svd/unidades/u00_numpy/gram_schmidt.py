"""The QR factorisation by Gram–Schmidt."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.propiedades import cerca, columnas_ortonormales, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, por_orden, solo_falla_si

from .common import Array, Rng, on_floats, some_years

_TOLERANCE = 1e-7


def _cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una matriz de dos columnas", 1.0 * matrices.de_enteros(rng, 3, 2))
    yield Caso("una matriz cuadrada", 1.0 * matrices.de_enteros(rng, 3, 3))
    yield Caso("una matriz de enteros", matrices.de_enteros(rng, 4, 3))
    yield Caso("una matriz de una sola columna", matrices.de_rango(rng, 3, 1))
    yield Caso("una matriz alta de varias columnas", matrices.de_rango(rng, 7, 5))
    perpendicular = matrices.ortogonal(rng, 4)[:, :3] * rng.uniform(2, 5, 3)
    yield Caso("una matriz de columnas ya perpendiculares", perpendicular)
    yield Caso("una matriz de entradas pequeñas", matrices.de_rango(rng, 4, 3) / 50)
    yield Caso("unos años de El Niño, uno por columna", some_years(rng, 3).T.copy())


def _check(result: Any, A: Array) -> None:
    n = A.shape[1]
    Q, R = como_array(result[0], "Q", A.shape), como_array(result[1], "R", (n, n))
    exigir(cerca(norm(Q, axis=0), np.ones(n), _TOLERANCE), "Alguna columna de Q no mide 1.")
    overlap = abs(np.triu(Q.T @ Q, 1))
    i, j = np.unravel_index(overlap.argmax(), overlap.shape)
    exigir(overlap[i, j] <= _TOLERANCE, f"Q[:, {i}] y Q[:, {j}] no son perpendiculares.")
    exigir(cerca(np.triu(R), R, _TOLERANCE), "R tiene entradas no nulas bajo la diagonal.")
    exigir(cerca(Q @ R, A, _TOLERANCE), "Q es ortonormal y R es triangular, pero Q @ R no es A.")


def _parallel(u: Array, v: Array) -> bool:
    return any(cerca(u / norm(u), sign * v / norm(v), _TOLERANCE) for sign in (1, -1))


def _less_shadows(x: Array, *directions: Array) -> Array:
    """x minus its projection on each direction, taken as if they were perpendicular."""
    D = np.array(directions)
    return x - (D @ x / (D * D).sum(axis=1)) @ D


def _factors(condition: Callable[[Array, Array, Array], Any]) -> Sintoma:
    return on_floats(cumple(lambda r, A: condition(np.asarray(r[0]), np.asarray(r[1]), A)))


def _columns(how_many: int, condition: Callable[[Array, Array], Any]) -> Sintoma:
    """`condition(q, a)` on the columns of Q and A, where each failure has at least that many."""
    return _factors(lambda Q, R, A: A.shape[1] >= how_many and condition(Q.T, A.T))


def _is_basis(Q: Array, A: Array) -> bool:
    """Whether Q is the right Q, up to signs."""
    return (
        Q.shape == A.shape
        and columnas_ortonormales(Q, _TOLERANCE)
        and cerca(Q @ np.triu(Q.T @ A), A, _TOLERANCE)
    )


def _stops_after_one(Q: Array, R: Array, A: Array) -> bool:
    untouched = not Q[:, 1:].any() or cerca(Q[:, 1:], A[:, 1:])
    return A.shape[1] > 1 and untouched and _is_basis(Q[:, :1], A[:, :1])


def _is_badly_scaled(Q: Array, R: Array, A: Array) -> bool:
    """Some column is not of unit length, though the first two lie in the right plane."""
    start, lengths = Q[:, :2], norm(Q, axis=0)
    in_plane = np.linalg.matrix_rank(np.hstack([start, A[:, :2]]), rtol=1e-9) == start.shape[1]
    return (
        Q.shape == A.shape
        and _parallel(Q[:, 0], A[:, 0])
        and in_plane
        and lengths.all()
        and not _stops_after_one(Q, R, A)
        and not cerca(lengths, np.ones(len(lengths)), _TOLERANCE)
    )


def _second_column_is(formula: Callable[[Array, Array], Array]) -> Sintoma:
    """q₂ is `formula(q₁, a₂)`, normalised."""
    return _columns(2, lambda q, a: cerca(norm(q[1]), 1) and _parallel(q[1], formula(q[0], a[1])))


def _skips_a_column(q: Array, a: Array) -> bool:
    later_ones_move = len(a) == 2 or not _parallel(q[2], a[2])
    return _parallel(q[1], a[1]) and cerca(norm(q[1]), 1) and later_ones_move


def _goes_by_rows(r: Any, A: Array) -> bool:
    return _parallel(np.asarray(r[0])[0], A[0]) and cerca(norm(r[0][0]), 1)


QR = Ejercicio(
    "qr_gram_schmidt",
    _cases,
    _check,
    devuelve=("Q", "R"),
    prohibido=("qr", "QRdecomposition"),
    pistas=(
        "Prepara Q con np.zeros y rellénala columna a columna. La columna j parte de una copia "
        "en coma flotante de A[:, j].",
        "Necesitas dos bucles: el exterior recorre j, y el interior, con range(j), resta la "
        "proyección sobre cada columna de Q ya terminada. Normaliza al salir del interior.",
        "Cuando tengas Q, multiplica A = QR por Qᵀ a la izquierda. ¿Cuánto vale QᵀQ?",
    ),
    errores=por_orden(
        ErrorTipico(
            "Columnas mal normalizadas",
            "Cada columna se divide entre su propia norma (no entre su cuadrado), medida después "
            "de restarle las proyecciones.",
            "0.7",
            _factors(_is_badly_scaled),
        ),
        ErrorTipico(
            "Normalizar sin restar las proyecciones",
            "Cada columna de Q sigue apuntando como la de A. Antes de normalizarla hay que "
            "quitarle su proyección sobre las anteriores.",
            "0.7",
            _columns(2, lambda q, a: all(map(_parallel, q, a)) and cerca(norm(q[1]), 1)),
        ),
        ErrorTipico(
            "Restar una sola proyección",
            "Cada columna queda perpendicular a una de las anteriores, pero no a todas. Las "
            "proyecciones se restan una tras otra, acumulando el resultado en el mismo vector.",
            "0.7",
            alguno(
                _columns(3, lambda q, a: _parallel(q[2], _less_shadows(a[2], q[1]))),
                _columns(3, lambda q, a: _parallel(q[2], _less_shadows(a[2], q[0]))),
            ),
        ),
        ErrorTipico(
            "Proyectar sobre las columnas de A",
            "Las columnas de A no son perpendiculares, y sus proyecciones se solapan. Proyecta "
            "sobre las columnas de Q que ya tienes.",
            "0.7",
            alguno(
                _columns(3, lambda q, a: _parallel(q[2], _less_shadows(a[2], a[0], a[1]))),
                _columns(
                    3, lambda q, a: _parallel(q[2], _less_shadows(_less_shadows(a[2], a[0]), a[1]))
                ),
            ),
        ),
        ErrorTipico(
            "Proyectar sobre un vector que no mide 1",
            "La fórmula (q·a) q solo da la proyección si q es unitario. Normaliza cada columna "
            "antes de usarla con las siguientes.",
            "0.6",
            _columns(
                2,
                lambda q, a: cerca(norm(q[1]), 1) and _parallel(q[1], a[1] - (a[0] @ a[1]) * a[0]),
            ),
        ),
        ErrorTipico(
            "El bucle se salta una columna",
            "A la columna 1 no le restas nada. Las anteriores a la columna j van de la 0 a la j − "
            "1, que es justo lo que recorre range(j).",
            "0.7",
            _columns(2, _skips_a_column),
        ),
        ErrorTipico(
            "Solo la primera columna",
            "Las demás columnas de Q se quedan sin calcular. Comprueba la sangría: un return "
            "dentro del bucle termina la función en la primera vuelta.",
            "0.1",
            _factors(_stops_after_one),
        ),
        ErrorTipico(
            "Sumar la proyección",
            "Para quedarte con la parte perpendicular, la proyección se resta.",
            "0.7",
            _second_column_is(lambda q, a: a + (q @ a) * q),
        ),
        ErrorTipico(
            "* en lugar de @",
            "Entre dos vectores, * da otro vector. El producto escalar se escribe @.",
            "0.4",
            _second_column_is(lambda q, a: a - q * a * q),
        ),
        ErrorTipico(
            "El coeficiente en lugar del vector",
            "Restas el número q·a a todas las entradas. La proyección es ese número por el vector "
            "q.",
            "0.6",
            _second_column_is(lambda q, a: a - q @ a),
        ),
        ErrorTipico(
            "Filas en lugar de columnas",
            "Los vectores que se ortonormalizan son las columnas, A[:, j], y se guardan también "
            "como columnas de Q.",
            "0.2",
            alguno(on_floats(cumple(_goes_by_rows)), _factors(lambda Q, R, A: _is_basis(Q.T, A))),
        ),
        ErrorTipico(
            "R traspuesta",
            "Q es correcta. Los coeficientes de la columna j de A van en la columna j de R: "
            "R[i, j] es el producto escalar de Q[:, i] por A[:, j].",
            "0.7",
            _factors(lambda Q, R, A: _is_basis(Q, A) and cerca(Q @ R.T, A, _TOLERANCE)),
        ),
        ErrorTipico(
            "R solo tiene la diagonal",
            "Q es correcta, pero sobre la diagonal de R faltan los coeficientes de las "
            "proyecciones que has restado.",
            "0.7",
            _factors(lambda Q, R, A: _is_basis(Q, A) and cerca(R, np.diag(np.diag(Q.T @ A)))),
        ),
        ErrorTipico(
            "La diagonal de R",
            "Todo es correcto salvo la diagonal de R, que guarda la norma de cada columna "
            "después de restarle las proyecciones y antes de normalizarla.",
            "0.7",
            _factors(
                lambda Q, R, A: (
                    _is_basis(Q, A)
                    and cerca(
                        R - np.diag(np.diag(R)), np.triu(Q.T @ A, 1), _TOLERANCE, abs(A).max()
                    )
                )
            ),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Confundes m con n. Hay n = A.shape[1] columnas que recorrer; Q es m × n, y R, n × n.",
            "0.2",
            solo_falla_si(lambda A: len(A) > A.shape[1]),
        ),
        ErrorTipico(
            "Falta devolver R",
            "Q es correcta, pero se piden los dos factores: return Q, R.",
            "0.1",
            on_floats(cumple(_is_basis)),
        ),
        ErrorTipico(
            "Otros coeficientes en R",
            "Q es correcta. R[i, j] es el producto escalar de Q[:, i] por A[:, j].",
            "0.7",
            _factors(lambda Q, R, A: _is_basis(Q, A) and not cerca(R, Q.T @ A, 0.03)),
        ),
    ),
)
