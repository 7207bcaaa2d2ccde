"""Searching texts by their latent coordinates."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd.datos import frases
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, solo_falla_si
from tutor_svd.unidades.u07_svd_a_gran_escala.shared import ACCURACY, Array, Rng, counts


@cache
def _sentences() -> Array:
    collection = frases.coleccion()
    X = frases.contar(collection.textos, collection.vocabulario)
    return X[:, X.sum(axis=0) >= 3]


def _is_clear(X: Array, query: Array, k: int) -> bool:
    """No tie at the cut, and no vector whose latent direction is only round-off."""
    _, s, Vt = svd(X, full_matrices=False)
    gap = s[k - 1] - np.append(s, 0)[k]
    return bool(gap > 0.03 * s[0] and norm(np.vstack([X, query]) @ Vt[:k].T, axis=1).min() > 0.05)


def _with_a_negative_cosine(rng: Rng) -> Caso:
    """Each text shares a word with the next, so the two ends of the chain point apart."""
    query = np.eye(5)[0]
    while True:
        X = (np.eye(4, 5) + np.eye(4, 5, 1)) * rng.integers(3, 6, (4, 5))
        kept = svd(X)[2][:2]
        if _is_clear(X, query, 2) and (X @ kept.T @ kept @ query).min() < -0.1:
            return Caso("unos textos con algún coseno negativo", X, query, 2)


def _cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, draw: Callable[[], Array], k: int, dtype: type = float) -> Caso:
        while True:
            X = draw()
            query = np.bincount(rng.integers(X.shape[1], size=3), minlength=X.shape[1])
            if _is_clear(X, query, k):
                return Caso(kind, X.astype(dtype), query.astype(dtype), k)

    def with_repeated_rows() -> Array:
        return counts(rng, 3, 5)[[0, 1, 2, 0, 1]]

    yield case("más textos que palabras", lambda: counts(rng, 4, 3), 2)
    yield case("más palabras que textos", lambda: counts(rng, 3, 5), 2)
    yield case("una matriz cuadrada de enteros", lambda: counts(rng, 5, 5), 3, int)
    yield case("textos repetidos", with_repeated_rows, 2)
    yield case("todas las capas", lambda: counts(rng, 3, 4), 3)
    yield case("las frases de la lección y sus palabras más frecuentes", _sentences, 4)
    yield _with_a_negative_cosine(rng)
    X, query, k = case("", lambda: counts(rng, 4, 3), 2).argumentos
    yield Caso("una consulta sin palabras conocidas", X, 0 * query, k)


def _check(result: Any, X: Array, consulta: Array, k: int) -> None:
    cosines = como_array(result, "el resultado", (len(X),))
    if not consulta.any():
        exigir(not cosines.any(), "Con una consulta nula, todas las similitudes deben ser 0.")
        return
    exigir(abs(cosines).max() <= 1 + ACCURACY, "Un coseno tiene que estar entre −1 y 1.")
    kept = svd(X, full_matrices=False)[2][:k]
    shadows = np.vstack([X, consulta]) @ kept.T @ kept
    lengths = norm(shadows, axis=1)
    exigir(
        cerca(cosines * lengths[:-1] * lengths[-1], X @ shadows[-1], ACCURACY, lengths.max() ** 2),
        f"No son los cosenos entre la consulta y cada texto en el espacio de {k} dimensiones.",
    )


def _cosines(rows: Array, vector: Array) -> Array:
    return rows @ vector / (norm(rows, axis=1) * norm(vector))


def _in_basis(basis: Array, X: Array, query: Array) -> Array:
    return _cosines(X @ basis.T, basis @ query)


def _gives(*formulas: Callable[..., Array]) -> Sintoma:
    """`acts_like` for `formula(X, query, k, U, s, Vt)`, where there is a query and a reduction."""

    def is_ordinary(X: Array, query: Array, k: int) -> bool:
        return bool(query.any()) and k < min(X.shape)

    def symptom(formula: Callable[..., Array]) -> Sintoma:
        same = actua_como(lambda X, c, k: formula(X, c, k, *svd(X, full_matrices=False)))
        return lambda attempts: same([a for a in attempts if is_ordinary(*a.caso.argumentos)])

    return alguno(*map(symptom, formulas))


def _centred(X: Array, query: Array, k: int, shift_query: bool) -> Array:
    mean = X.mean(axis=0)
    return _in_basis(
        svd(X - mean, full_matrices=False)[2][:k], X - mean, query - shift_query * mean
    )


def _badly_normalised(divisor: Callable[..., Any]) -> Callable[..., Array]:
    """The right dot products over `divisor(T, z, X, query)`."""

    def formula(X: Array, c: Array, k: int, U: Array, s: Array, Vt: Array) -> Array:
        T, z = X @ Vt[:k].T, Vt[:k] @ c
        return T @ z / divisor(T, z, X, c)

    return formula


SIMILITUD = Ejercicio(
    "similitud_latente",
    _cases,
    _check,
    devuelve=("similitudes",),
    prohibido=("sklearn",),
    pistas=(
        "Los textos y la consulta pasan por la misma transformación: sus coordenadas son sus "
        "productos escalares con las k primeras filas de Vt.",
        "Un coseno es un producto escalar dividido por dos longitudes. Necesitas una longitud por "
        "cada fila: mira el argumento axis de np.linalg.norm.",
        "Trata aparte la consulta nula, antes de dividir.",
    ),
    errores=(
        ErrorTipico(
            "Búsqueda literal",
            "Comparas con todas las dimensiones, y así solo cuentan las palabras compartidas. "
            "Quédate con las k primeras filas de Vt.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: _cosines(X, c),
                lambda X, c, k, U, s, Vt: _in_basis(Vt, X, c),
            ),
        ),
        ErrorTipico(
            "Productos escalares en lugar de cosenos",
            "Sin dividir por las dos longitudes, ganan los textos más largos.",
            "7.6",
            _gives(
                _badly_normalised(lambda T, z, X, c: 1),
                _badly_normalised(lambda T, z, X, c: norm(z)),
                _badly_normalised(lambda T, z, X, c: norm(T, axis=1)),
            ),
        ),
        ErrorTipico(
            "Una sola norma para todos los textos",
            "Cada texto tiene su longitud, y hace falta un vector con las n: np.linalg.norm con "
            "axis=1 y sin keepdims. Sin axis mide la matriz entera, y con axis=0, las columnas.",
            "7.6",
            _gives(
                _badly_normalised(lambda T, z, X, c: norm(T) * norm(z)),
                _badly_normalised(lambda T, z, X, c: norm(T, axis=0) * norm(z)),
                _badly_normalised(lambda T, z, X, c: norm(T, axis=1, keepdims=True) * norm(z)),
            ),
        ),
        ErrorTipico(
            "Longitudes de antes de reducir",
            "Los productos escalares son los correctos, pero las longitudes también se miden en "
            "el espacio de k dimensiones, tanto la de la consulta como las de los textos.",
            "7.6",
            _gives(
                _badly_normalised(lambda T, z, X, c: norm(X, axis=1) * norm(c)),
                _badly_normalised(lambda T, z, X, c: norm(T, axis=1) * norm(c)),
                _badly_normalised(lambda T, z, X, c: norm(X, axis=1) * norm(z)),
            ),
        ),
        ErrorTipico(
            "Σ sobra o falta",
            "Las coordenadas de los textos son XVₖ, que es UₖΣₖ y no Uₖ. Las de la consulta salen "
            "igual, de multiplicar por Vₖ y por nada más.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: _cosines(U[:, :k], Vt[:k] @ c),
                lambda X, c, k, U, s, Vt: _cosines(U[:, :k], Vt[:k] @ c / s[:k]),
                lambda X, c, k, U, s, Vt: _cosines(U[:, :k] * s[:k], Vt[:k] @ c / s[:k]),
                lambda X, c, k, U, s, Vt: _cosines(U[:, :k] * s[:k], Vt[:k] @ c * s[:k]),
            ),
        ),
        ErrorTipico(
            "Una capa de más o de menos",
            "La rebanada Vt[:k] ya toma k filas.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: _in_basis(Vt[: k + 1], X, c),
                lambda X, c, k, U, s, Vt: _in_basis(Vt[: k - 1], X, c),
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Los vectores vᵢ son las filas de Vt, no sus columnas: Vₖ es Vt[:k].T.",
            "1.3",
            _gives(
                lambda X, c, k, U, s, Vt: _in_basis(Vt.T[:k], X, c),
                lambda X, c, k, U, s, Vt: _in_basis(svd(X)[2].T[:k], X, c),
            ),
        ),
        ErrorTipico(
            "Cosenos sin signo",
            "Tras reducir puede haber cosenos negativos, y su signo no depende de los que elija "
            "la SVD: no tomes el valor absoluto.",
            "7.6",
            _gives(lambda X, c, k, U, s, Vt: abs(_in_basis(Vt[:k], X, c))),
        ),
        ErrorTipico(
            "Centrar los recuentos",
            "Eso sería PCA. El análisis semántico latente usa la SVD de X sin centrar.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: _centred(X, c, k, True),
                lambda X, c, k, U, s, Vt: _centred(X, c, k, False),
            ),
        ),
        ErrorTipico(
            "La consulta nula",
            "Un vector nulo no tiene dirección, y su coseno sería 0/0. Detéctalo antes de dividir "
            "y devuelve un cero por cada texto.",
            "7.6",
            solo_falla_si(lambda X, c, k: not c.any()),
        ),
        ErrorTipico(
            "Faltan los paréntesis",
            "Divides por una longitud y multiplicas por la otra. Las dos van en el denominador, "
            "entre paréntesis.",
            "7.6",
            _gives(
                _badly_normalised(lambda T, z, X, c: norm(T, axis=1) / norm(z)),
                _badly_normalised(lambda T, z, X, c: norm(z) / norm(T, axis=1)),
            ),
        ),
        ErrorTipico(
            "Cosenos ordenados",
            "Los números son los correctos, pero el de la posición i debe ser el del texto i: no "
            "los ordenes.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: np.sort(_in_basis(Vt[:k], X, c)),
                lambda X, c, k, U, s, Vt: np.sort(_in_basis(Vt[:k], X, c))[::-1],
            ),
        ),
        ErrorTipico(
            "Cómo saber si la consulta es nula",
            "Es nula si todas sus entradas son cero, y eso se escribe not consulta.any(). "
            "consulta == 0 da un array, y consulta.all() es False en cuanto hay un solo cero.",
            "7.6",
            alguno(
                siempre_lanza("truth value of an array"),
                cumple(lambda r, X, c, k: not np.any(r) and c.any() and not c.all()),
            ),
        ),
        ErrorTipico(
            "Mezclar k entradas con d",
            "Un producto junta vectores de k entradas con otros de d. Vt[:k] es k × d: la "
            "consulta se reduce con Vt[:k] @ consulta, y los textos, con X @ Vt[:k].T.",
            "7.6",
            _gives(
                lambda X, c, k, U, s, Vt: X @ Vt[:k].T @ c, lambda X, c, k, U, s, Vt: X @ Vt[:k]
            ),
        ),
    ),
)
