"""The randomised SVD, with its random matrix given as data."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, qr, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.propiedades import Fallo, cerca, columnas_ortonormales, exigir
from tutor_svd.sintomas import alguno, cumple, entre, solo_falla_si
from tutor_svd.unidades.u07_svd_a_gran_escala.shared import (
    ACCURACY,
    Array,
    Rng,
    counts,
    dense,
    is_sparse,
    read_factors,
    sparse,
)

_MANY_STEPS = 6


def _values(A: Any) -> Array:
    return svd(dense(A), compute_uv=False)


def _cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, A: Any, k: int, columns: int, q: int) -> Caso:
        _, s, Vt = svd(dense(A))
        seen = Vt[: min(columns, np.sum(s > 1e-9 * s[0]))]
        while True:
            Omega = rng.normal(size=(A.shape[1], columns)).round(2)
            if _values(seen @ Omega)[-1] > 0.1:  # the sample spans as much as it can
                return Caso(kind, A, Omega, k, q, parte="potencias" if q else "muestra")

    def flat(m: int, n: int) -> Array:
        s = rng.uniform(5, 10) * np.cumprod(rng.uniform(0.75, 0.9, min(m, n)))
        return matrices.con_valores_singulares(rng, m, n, s)

    def well_conditioned(m: int, n: int) -> Array:
        while True:
            s = _values(A := counts(rng, m, n))
            if s[3] > 0.15 * s[0]:
                return A

    yield case("una matriz alta", flat(4, 3), 1, 2, 0)
    yield case("una matriz ancha", flat(4, 6), 2, 3, 0)
    yield case("una matriz cuadrada de enteros", well_conditioned(5, 5), 2, 2, 0)
    yield case("una matriz de rango deficiente", matrices.de_rango(rng, 6, 5, 2), 2, 3, 0)
    yield case("una matriz dispersa", sparse(well_conditioned(7, 6) * 1.0), 2, 4, 0)
    yield case("una matriz alta y un paso de potencias", flat(4, 3), 1, 2, 1)
    yield case("una matriz ancha y varios pasos de potencias", flat(5, 7), 2, 3, 3)
    tied = matrices.con_valores_singulares(rng, 5, 5, rng.uniform(1, 2) * np.array([5, 5, 4, 3, 3]))
    yield case("una matriz cuadrada con valores singulares repetidos", tied, 2, 3, 2)
    yield case("una matriz dispersa de enteros", sparse(well_conditioned(7, 6)), 2, 3, 1)
    steep = rng.uniform(2, 9) * np.array([1, 0.05, 0.01, 0.004, 0.003, 0.002])
    A = matrices.con_valores_singulares(rng, 8, 6, steep)
    yield case("valores singulares muy desiguales y muchos pasos", A, 3, 4, _MANY_STEPS)


def _check(result: Any, A: Any, Omega: Array, k: int, q: int) -> None:
    A = dense(A)
    U, s, Vt = read_factors(result, A.shape, k)
    sample = qr(A @ Omega)[0]
    for _ in range(q):
        sample = qr(A @ qr(A.T @ sample)[0])[0]
    exigir(
        cerca(sample @ (sample.T @ U), U, ACCURACY, 1),
        "Las columnas de U no son combinaciones de las de la muestra AΩ"
        + (f" tras {q} paso{'s' * (q > 1)} de potencias." if q else "."),
    )
    exigir(
        cerca(s, _values(sample.T @ A)[:k], ACCURACY),
        "En s no están los mayores valores singulares de QᵀA.",
    )
    exigir(cerca(A.T @ U, Vt.T * s, ACCURACY, s[0]), "No se cumple Aᵀuᵢ = σᵢvᵢ.")


def _passes(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    try:
        _check(result, A, Omega, k, q)
    except Fallo:
        return False
    return True


def _is_exact(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    U, s, Vt = map(np.asarray, result)
    return cerca(s, _values(A)[:k], 1e-10) and cerca(A @ Vt.T, U * s, 1e-10)


def _is_untrimmed(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    U, s, Vt = map(np.asarray, result)
    too_many = max(U.shape[1], len(s), len(Vt)) > k
    return too_many and _passes((U[:, :k], s[:k], Vt[:k]), A, Omega, k, q)


def _stays_small(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    U, s, Vt = map(np.asarray, result)
    shapes = (len(U), Vt.shape[1]) == (Omega.shape[1], A.shape[1])
    return shapes and columnas_ortonormales(U) and columnas_ortonormales(Vt.T)


def _returns_the_basis(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    U, s, Vt = map(np.asarray, result)
    sample = np.linalg.matrix_power(dense(A) @ dense(A).T, q) @ dense(A) @ Omega[:, 0]
    starts_with_the_sample = cerca(abs(U[:, 0] @ sample), norm(sample))
    return starts_with_the_sample and not cerca(A.T @ U, Vt.T * s, ACCURACY)


def _cuts_columns_of_vt(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    return np.shape(result[2]) in ((Omega.shape[1], k), (A.shape[1], k))


def _skips_qr(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    A = dense(A)
    Y = np.linalg.matrix_power(A @ A.T, q) @ A @ Omega
    samples = [Y, Y / norm(Y, axis=0)]
    if q:
        before_the_last_step = np.linalg.matrix_power(A @ A.T, q - 1) @ A @ Omega
        samples.append(A @ A.T @ qr(before_the_last_step)[0])
    return any(cerca(result[1], _values(B.T @ A)[:k], 1e-4) for B in samples)


def _on_dense_rectangles(wrong: Callable[[Array, Array], Any], steps: bool) -> Sintoma:
    """The answer stops where `wrong(A, Q)` does, with or without power steps."""

    def is_chosen(A: Any, Omega: Array, k: int, q: int) -> bool:
        return not is_sparse(A) and len(A) != A.shape[1] and bool(q) == steps

    return entre(is_chosen, actua_como(lambda A, Omega, k, q: wrong(A, qr(A @ Omega)[0])))


def _uses_another_sample(result: Any, A: Any, Omega: Array, k: int, q: int) -> bool:
    """All that a projection of A must satisfy, but neither Ω's nor the exact one."""
    U, s, Vt = read_factors(result, A.shape, k)
    known = _passes(result, A, Omega[:, :k], k, q) or _passes(result, A, Omega, k, q + 1)
    return cerca(A.T @ U, Vt.T * s, ACCURACY) and not (known or _is_exact(result, A, Omega, k, q))


ALEATORIZADA = Ejercicio(
    "svd_aleatorizada",
    _cases,
    _check,
    devuelve=("U", "s", "Vt"),
    prohibido=("svds", "sklearn"),
    pistas=(
        "Empieza por q = 0 y apunta la forma de cada matriz: AΩ y Q son m × ℓ, y B = QᵀA es "
        "ℓ × n. np.linalg.qr devuelve dos matrices, y solo necesitas la primera.",
        "La SVD de B ya da s y Vt, pero sus vectores izquierdos tienen ℓ entradas: son "
        "coordenadas en la base Q. Recorta a k capas solo al final.",
        "Un paso de potencias lleva Q por Aᵀ y la trae por A. El resultado ya no es ortonormal: "
        "arréglalo antes del paso siguiente.",
    ),
    errores=(
        ErrorTipico(
            "La SVD exacta",
            "Son las capas exactas de A, justo el cálculo que queremos evitar. La única SVD debe "
            "ser la de QᵀA, con una Q que tenga tantas columnas como Ω.",
            "7.4",
            cumple(_is_exact),
        ),
        ErrorTipico(
            "Falta volver con Q",
            "Los vectores izquierdos de B son coordenadas en la base Q. Multiplica por Q para "
            "obtener vectores de m entradas.",
            "7.4",
            cumple(_stays_small),
        ),
        ErrorTipico(
            "Q no es U",
            "Q es una base cualquiera de la muestra. Los vectores singulares salen de combinar "
            "sus columnas con los vectores izquierdos de B.",
            "7.4",
            cumple(_returns_the_basis),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Tu tercer factor tiene k columnas, y debe tener k filas: los vᵢ son las filas de Vt.",
            "1.3",
            cumple(_cuts_columns_of_vt),
        ),
        ErrorTipico(
            "Sobran capas",
            "Las columnas extra de Ω mejoran la muestra, pero al final solo se devuelven k capas.",
            "7.4",
            cumple(_is_untrimmed),
        ),
        ErrorTipico(
            "Recortar antes de tiempo",
            "Solo aprovechas k columnas de la muestra, y pierdes el sobremuestreo. Recorta "
            "después de calcular la SVD de B.",
            "7.4",
            cumple(lambda r, A, Omega, k, q: _passes(r, A, Omega[:, :k], k, q)),
        ),
        ErrorTipico(
            "Muestra sin ortonormalizar",
            "QQᵀA solo es una proyección si las columnas de Q son ortonormales, y las de la "
            "muestra no lo son. Pásala por np.linalg.qr, también tras el último paso.",
            "7.4",
            entre(lambda A, Omega, k, q: q < _MANY_STEPS, cumple(_skips_qr)),
        ),
        ErrorTipico(
            "Otro número de pasos",
            "Tu resultado corresponde a otro valor de q. Da exactamente q pasos, cada uno a "
            "partir de la Q del anterior.",
            "7.4",
            alguno(
                cumple(lambda r, A, Omega, k, q: _passes(r, A, Omega, k, 0)),
                cumple(lambda r, A, Omega, k, q: _passes(r, A, Omega, k, 1)),
                cumple(lambda r, A, Omega, k, q: _passes(r, A, Omega, k, q - 1)),
                cumple(lambda r, A, Omega, k, q: _passes(r, A, Omega, k, q + 1)),
            ),
        ),
        ErrorTipico(
            "Ortonormalizar solo al final",
            "Tras varios pasos, todas las columnas apuntan hacia u₁ y el redondeo borra las demás "
            "direcciones. Haz una QR en cada paso.",
            "7.4",
            solo_falla_si(lambda A, Omega, k, q: q == _MANY_STEPS),
        ),
        ErrorTipico(
            "Solo vale con matrices densas",
            "np.array, np.dot y len no entienden las matrices dispersas. Usa @, .T y .shape, que "
            "sirven para los dos tipos.",
            "7.1",
            solo_falla_si(lambda A, Omega, k, q: is_sparse(A)),
        ),
        ErrorTipico(
            "qr devuelve dos matrices",
            "np.linalg.qr da el par (Q, R), y la base ortonormal es la primera: Q, _ = "
            "np.linalg.qr(Y).",
            "0.7",
            siempre_lanza("QRResult|'tuple' object|inhomogeneous"),
        ),
        ErrorTipico(
            "A y Aᵀ, intercambiadas",
            "Las columnas de Q tienen m entradas, como los uᵢ: se multiplican primero por Aᵀ y "
            "después por A.",
            "7.4",
            _on_dense_rectangles(lambda A, Q: A @ Q, steps=True),
        ),
        ErrorTipico(
            "Un producto con Q no encaja",
            "Q es m × ℓ, la primera de las dos matrices que da np.linalg.qr. Para reducir se "
            "traspone, B = Q.T @ A, y para volver va delante y sin trasponer, U = Q @ U_B.",
            "7.4",
            alguno(
                _on_dense_rectangles(lambda A, Q: Q @ A, steps=False),
                _on_dense_rectangles(lambda A, Q: Q.T @ (Q.T @ Q), steps=False),
            ),
        ),
        ErrorTipico(
            "La SVD de la muestra",
            "Tus vᵢ tienen ℓ entradas, y deben tener n. La muestra solo sirve para obtener Q: la "
            "matriz que se descompone es QᵀA.",
            "7.4",
            cumple(lambda r, A, Omega, k, q: np.shape(r[2]) == (k, Omega.shape[1])),
        ),
        ErrorTipico(
            "Filas de U en lugar de columnas",
            "Los uᵢ son columnas: los k primeros son U[:, :k], y U[:k] toma filas.",
            "1.3",
            cumple(lambda r, A, Omega, k, q: np.shape(r[0]) == (k, Omega.shape[1])),
        ),
        ErrorTipico(
            "Otra muestra",
            "Tus capas son las de una proyección de A, pero no sobre la muestra pedida. Usa la "
            "Omega que recibes, sin generar otra. Y (A @ A.T) ** q no es una potencia de "
            "matrices: eleva entrada a entrada.",
            "7.4",
            entre(lambda A, Omega, k, q: q == 0, cumple(_uses_another_sample)),
        ),
    ),
)
