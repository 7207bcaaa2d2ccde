"""Exercises that put truncation to work: compressing an image and removing noise."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Intento, Sintoma
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.graficos.estilo import AZUL, NARANJA
from tutor_svd.propiedades import cerca, como_array, como_entero, exigir
from tutor_svd.sintomas import alguno, cumple, entre, salvo, solo_falla_donde, solo_falla_si

from .common import Array, Rng, is_best, require_best, sigmas


def _image_cases(rng: Rng) -> Iterator[Caso]:
    def image(m: int, n: int) -> Array:
        return rng.integers(0, 256, (m, n)).astype(float)

    yield Caso("una imagen ancha", image(3, 4), int(rng.integers(8, 11)))
    yield Caso("una imagen alta", image(5, 4), int(rng.integers(20, 23)))
    yield Caso("un presupuesto que da justo para unas capas", image(5, 5), 20)
    yield Caso("un presupuesto al que le falta un número para otra capa", image(4, 6), 29)
    yield Caso("un presupuesto que da justo para una capa", image(4, 3), 7)
    yield Caso("una imagen de tipo uint8", image(6, 8).astype(np.uint8), int(rng.integers(45, 55)))
    yield Caso("un presupuesto mayor de lo necesario", image(4, 2), int(rng.integers(19, 40)))
    yield Caso("un presupuesto mayor de lo necesario", image(2, 4), int(rng.integers(19, 40)))
    yield Caso("una imagen de rango deficiente", image(3, 7)[[0, 0, 1, 1, 2]], 25)
    yield Caso("una imagen de muchos píxeles", image(14, 21), int(rng.integers(140, 280)))


def _check_factors(result: Any, imagen: Array, presupuesto: int) -> None:
    (m, n), p = imagen.shape, min(imagen.shape)
    L = como_array(result[0], "L", (m, None))
    k = L.shape[1]
    R = como_array(result[1], "R", (k, n))
    exigir(
        L.size + R.size <= presupuesto,
        f"Tus factores ocupan {L.size + R.size} números, y el presupuesto es de {presupuesto}.",
    )
    exigir(k <= p, f"Tus factores tienen {k} capas, y esta imagen solo tiene {p}.")
    exigir(
        k == p or (k + 1) * (m + n) > presupuesto,
        f"Usas k = {k}, y en el presupuesto cabe alguna capa más.",
    )
    require_best(L @ R, imagen * 1.0, k, "El producto L @ R")


def _is_tight(image: Array, budget: int) -> bool:
    return budget < min(image.shape) * sum(image.shape)


def _counts_layers_as(*rules: Callable[[int, int, int], int]) -> Sintoma:
    """L has as many columns as one of the rules gives for (budget, m, n), in every case."""

    def follows(rule: Callable[[int, int, int], int]) -> Sintoma:
        return lambda attempts: all(
            np.shape(a.registro.value[0])[1] == min(rule(budget, *image.shape), *image.shape)
            for a in attempts
            for image, budget in [a.caso.argumentos]
        )

    return entre(_is_tight, alguno(*map(follows, rules)))


def _product_has_values(result: Any, values: Array) -> bool:
    L, R = map(np.asarray, result)
    return cerca(sigmas(L @ R)[: len(R)], values[: len(R)])


def _uses_columns_of_vt(result: Any, image: Array, budget: int) -> bool:
    R = np.asarray(result[1])
    columns = abs(svd(image)[2][:, : np.shape(result[0])[1]])
    if R.shape[0] == R.shape[1]:  # all of Vt: its rows and columns cannot be told apart
        return False
    return cerca(abs(R), columns) or cerca(abs(R.T) / norm(R, axis=1), columns)


def _scaling_columns_of_vt(image: Array, budget: int) -> Array:
    _, s, Vt = svd(image)
    k = budget // sum(image.shape)
    return s[:k] * Vt[:k]


_STOPS_SHORT = cumple(
    lambda r, A, budget: not _is_tight(A, budget) and np.shape(r[0])[1] == len(r[1]) < min(A.shape)
)


COMPRIMIR = Ejercicio(
    "comprimir_imagen",
    _image_cases,
    _check_factors,
    devuelve=("L", "R"),
    pistas=(
        "Cada capa añade una columna a L y una fila a R. ¿Cuántos números son? La división entera "
        "se escribe //.",
        "La aproximación es un producto de tres factores recortados, y solo puedes guardar dos. "
        "Junta los valores singulares con uno de los otros.",
    ),
    errores=(
        ErrorTipico(
            "Faltan los valores singulares",
            "L y R solo guardan direcciones. Los σ tienen que ir multiplicados en uno de los dos.",
            "3.6",
            entre(_is_tight, cumple(lambda r, A, _: _product_has_values(r, np.ones(len(A))))),
        ),
        ErrorTipico(
            "Los valores singulares, dos veces",
            "En L @ R cada capa queda multiplicada por σ². Pon los σ en un solo factor.",
            "3.6",
            entre(_is_tight, cumple(lambda r, A, _: _product_has_values(r, sigmas(A) ** 2))),
        ),
        ErrorTipico(
            "R, traspuesta",
            "Los vectores son los correctos, pero en R van en las filas: su forma es k × n.",
            "3.6",
            entre(
                _is_tight,
                cumple(lambda r, A, _: is_best(r[0] @ np.transpose(r[1]), A * 1.0, len(r[0][0]))),
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado columnas de Vt, pero los vectores vᵢ son sus filas.",
            "1.3",
            entre(lambda A, _: len(A) >= A.shape[1] > 2, cumple(_uses_columns_of_vt)),
        ),
        ErrorTipico(
            "Pagar aparte los valores singulares",
            "Aquí los σ viajan dentro de un factor, así que una capa cuesta m + n, no m + n + 1.",
            "3.6",
            _counts_layers_as(
                lambda budget, m, n: budget // (m + n + 1),
                lambda budget, m, n: max(1, budget // (m + n + 1)),
            ),
        ),
        ErrorTipico(
            "Redondear k hacia arriba",
            "Una capa que no cabe entera no se puede guardar: usa la división entera, //.",
            "3.6",
            _counts_layers_as(
                lambda budget, m, n: round(budget / (m + n)),
                lambda budget, m, n: -(-budget // (m + n)),
                lambda budget, m, n: budget // (m + n) + 1,
            ),
        ),
        ErrorTipico(
            "Presupuesto sin agotar",
            "Solo fallas cuando las capas caben justas. El presupuesto se puede gastar entero.",
            "3.6",
            _counts_layers_as(lambda budget, m, n: (budget - 1) // (m + n)),
        ),
        ErrorTipico(
            "El precio de una capa",
            "Una capa se guarda como una columna de L y una fila de R: cuesta m + n números.",
            "3.6",
            _counts_layers_as(
                lambda budget, m, n: budget // m,
                lambda budget, m, n: budget // n,
                lambda budget, m, n: budget // min(m, n),
                lambda budget, m, n: budget // max(m, n),
                lambda budget, m, n: budget // (m * n),
            ),
        ),
        ErrorTipico(
            "Más capas de las que hay",
            "Solo fallas cuando sobra presupuesto: k no puede pasar de min(m, n).",
            "3.6",
            salvo(_STOPS_SHORT, solo_falla_donde(lambda A, budget: not _is_tight(A, budget))),
        ),
        ErrorTipico(
            "Parar en el punto de equilibrio",
            "Solo fallas cuando sobra presupuesto. Aquí se piden todas las capas que quepan, "
            "hasta min(m, n), aunque ocupen más que la imagen.",
            "3.6",
            _STOPS_SHORT,
        ),
        ErrorTipico(
            "k con decimales",
            "Para recortar, k debe ser un entero. La división / y np.floor dan un float aunque el "
            "resultado sea exacto: usa //.",
            "3.6",
            siempre_lanza("slice indices must be integers|cannot be interpreted as an integer"),
        ),
        ErrorTipico(
            "Siempre todas las capas",
            "Tu k no atiende al presupuesto. Divídelo por lo que cuesta una capa, (m + n) con sus "
            "paréntesis, y quédate con el menor entre ese número y min(m, n).",
            "3.6",
            _counts_layers_as(lambda budget, m, n: min(m, n)),
        ),
        ErrorTipico(
            "s no es Σ",
            "s[:k] es un vector. Con @ hace desaparecer un eje, y con * multiplica columnas, lo "
            "que sirve para U pero no para Vt. La matriz np.diag(s[:k]) vale en los dos lados.",
            "1.3",
            alguno(
                cumple(
                    lambda r, A, _: isinstance(r, tuple) and len(r) == 2 and 1 in map(np.ndim, r)
                ),
                entre(
                    lambda A, budget: _is_tight(A, budget) and budget >= 2 * sum(A.shape),
                    actua_como(_scaling_columns_of_vt),
                ),
            ),
        ),
        ErrorTipico(
            "No son dos factores",
            "Se envían exactamente dos matrices estrechas, sin multiplicarlas entre sí. Los "
            "valores singulares van dentro de una de ellas.",
            "3.6",
            alguno(
                cumple(lambda r, A, _: np.shape(r) == A.shape),
                cumple(lambda r, A, _: isinstance(r, tuple) and len(r) == 3),
            ),
        ),
        ErrorTipico(
            "Imagen reescalada",
            "L @ R aproxima la imagen dividida por 255. Debe aproximarla en sus propias unidades.",
            "3.6",
            cumple(lambda r, A, _: is_best(np.matmul(*r), A / 255, len(r[1]))),
        ),
    ),
)


def _noise_edge(Y: Array, tau: float) -> float:
    return float(tau * np.sqrt(Y.shape).sum())


def _noise_cases(rng: Rng) -> Iterator[Caso]:
    def case(kind: str, m: int, n: int, heights: list[float], size: float = 1) -> Caso:
        """A matrix whose σ are these multiples of the noise's edge, give or take 1%."""
        tau = size * round(rng.uniform(0.2, 0.6), 2)
        s = np.array(heights) * rng.uniform(0.99, 1.01) * _noise_edge(np.empty((m, n)), tau)
        return Caso(kind, matrices.con_valores_singulares(rng, m, n, s), tau)

    yield case("una matriz alta", 4, 3, [6, 0.85, 0.1], 10)
    yield case("una matriz ancha", 3, 5, [8, 1.3, 0.5])
    yield case("una matriz cuadrada", 4, 4, [9, 3, 0.8, 0.4], 0.1)
    yield case("valores singulares a ambos lados del umbral", 9, 4, [5, 1.02, 0.98, 0.3])
    yield case("valores singulares a ambos lados del umbral", 4, 12, [3, 1.02, 0.98, 0.6], 20)
    yield case("una matriz que es solo ruido", 4, 3, [0.9, 0.6, 0.3])
    yield case("una matriz en la que todas las capas superan el umbral", 3, 4, [7, 4, 2])
    yield case("una matriz de rango deficiente con valores repetidos", 6, 5, [4, 4, 0.7], 10)
    Y = matrices.de_enteros(rng, 4, 3)
    yield Caso("una matriz de enteros", Y, float(sigmas(Y)[1:].mean() / _noise_edge(Y, 1)))


def _check_denoised(result: Any, Y: Array, tau: float) -> None:
    clean, k = como_array(result[0], "limpia", Y.shape), como_entero(result[1], "k")
    s, edge = sigmas(Y), _noise_edge(Y, tau)
    exigir(0 <= k <= len(s), f"k tiene que estar entre 0 y {len(s)}, y vale {k}.")
    listed = ", ".join(f"{value:.4g}" for value in s.round(9))
    exigir(
        np.all(s[:k] > edge) and np.all(s[k:] <= edge),
        f"Tu k es {k}, pero los valores singulares son {listed} y el umbral vale {edge:.4g}.",
    )
    require_best(clean, Y * 1.0, k, f"k = {k} es correcto, pero la matriz limpia")


def _cuts_at(*thresholds: Callable[..., float]) -> Sintoma:
    """k counts the σ above one of these functions of (s, tau, m, n), in every case."""

    def follows(threshold: Callable[..., float]) -> Sintoma:
        return lambda attempts: all(
            a.registro.value[1] == np.sum(sigmas(Y) > threshold(sigmas(Y), tau, *Y.shape))
            for a in attempts
            for Y, tau in [a.caso.argumentos]
        )

    return alguno(*map(follows, thresholds))


def _kept(Y: Array, tau: float) -> Array:
    return sigmas(Y) > _noise_edge(Y, tau)


def _has_signal_and_noise(Y: Array, tau: float) -> bool:
    return bool(0 < _kept(Y, tau).mean() < 1)


def _miscount(attempt: Intento) -> int:
    return attempt.registro.value[1] - _kept(*attempt.caso.argumentos).sum()


def _draw_cut(axes: Any, result: Any, Y: Array, tau: float) -> None:
    s, k = sigmas(Y), int(np.real(result[1]))
    indices = np.arange(1, len(s) + 1)
    for part, label, colour, hatch in (
        (slice(k), "Capas que conservas", AZUL, ""),
        (slice(k, None), "Capas que descartas", NARANJA, "//"),
    ):
        if s[part].size:
            axes.bar(indices[part], s[part], color=colour, hatch=hatch, label=label)
    axes.axhline(_noise_edge(Y, tau), color="black", ls="--", label="Hasta aquí llega el ruido")
    axes.set(xticks=indices, xlabel="Índice i", ylabel="Valor singular σᵢ")
    axes.legend()


def _counts(rule: Callable[[Array], Any]) -> Sintoma:
    """k is that function of the mask of layers above the threshold, in every case."""
    return lambda attempts: all(
        a.registro.value[1] == rule(_kept(*a.caso.argumentos)) for a in attempts
    )


def _with_right_k(condition: Callable[[Array, Array, int], Any]) -> Sintoma:
    def fits(result: Any, Y: Array, tau: float) -> bool:
        k = _kept(Y, tau).sum()
        return result[1] == k and condition(np.asarray(result[0]), Y * 1.0, k)

    return entre(_has_signal_and_noise, cumple(fits))


def _takes_columns_of_vt(B: Array, Y: Array, k: int) -> bool:
    U, s, Vt = svd(Y)
    return cerca(B, U[:, :k] * s[:k] @ Vt[:, :k].T)


def _stops_unless_square(attempts: Sequence[Intento]) -> bool:
    fails_there = solo_falla_si(lambda Y, tau: len(Y) != Y.shape[1])
    return fails_there(attempts) and siempre_lanza("matmul|broadcast|not aligned")(attempts)


QUITAR_RUIDO = Ejercicio(
    "quitar_ruido",
    _noise_cases,
    _check_denoised,
    devuelve=("limpia", "k"),
    pistas=(
        "El umbral solo depende de tau y de la forma de Y. Con él, contar las capas es como "
        "calcular un rango numérico.",
        "Los valores singulares vienen ordenados, así que las capas que superan el umbral son las "
        "k primeras. Comprueba que tu código sirve si no lo supera ninguna, y si lo hacen todas.",
    ),
    errores=(
        ErrorTipico(
            "Comparar con τ",
            "τ es el tamaño del ruido en una entrada. Una capa reúne el ruido de muchas, y llega "
            "hasta τ(√m + √n).",
            "3.7",
            _cuts_at(lambda s, tau, m, n: tau),
            _draw_cut,
        ),
        ErrorTipico(
            "Otro umbral",
            "Revisa la fórmula τ(√m + √n): cada dimensión lleva su propia raíz, y τ multiplica a "
            "la suma de las dos.",
            "3.7",
            _cuts_at(
                lambda s, tau, m, n: tau * (m + n) ** 0.5,
                lambda s, tau, m, n: tau * (m * n) ** 0.5,
                lambda s, tau, m, n: tau * (m + n),
                lambda s, tau, m, n: tau * max(m, n) ** 0.5,
                lambda s, tau, m, n: m**0.5 + n**0.5,
                lambda s, tau, m, n: tau * m**0.5 + n**0.5,
                lambda s, tau, m, n: 2 * tau * m**0.5,
                lambda s, tau, m, n: 2 * tau * n**0.5,
                lambda s, tau, m, n: tau**2 * (m**0.5 + n**0.5),
            ),
            _draw_cut,
        ),
        ErrorTipico(
            "Umbral relativo a σ₁",
            "El umbral del ruido ya está en las unidades de Y: no depende de lo grande que sea la "
            "señal.",
            "3.7",
            _cuts_at(
                lambda s, tau, m, n: tau * s[0],
                lambda s, tau, m, n: tau * s[0] * (m**0.5 + n**0.5),
            ),
        ),
        ErrorTipico(
            "σ² en lugar de σ",
            "Este umbral se compara con los valores singulares, no con sus cuadrados.",
            "3.7",
            _cuts_at(lambda s, tau, m, n: (tau * (m**0.5 + n**0.5)) ** 0.5),
        ),
        ErrorTipico(
            "Quedarse con el ruido",
            "Cuentas o devuelves las capas que no superan el umbral. La señal está en las otras.",
            "3.7",
            alguno(
                entre(
                    _has_signal_and_noise,
                    cumple(lambda r, Y, tau: is_best(Y - r[0], Y * 1.0, _kept(Y, tau).sum())),
                ),
                _counts(lambda kept: np.sum(~kept)),
            ),
        ),
        ErrorTipico(
            "k desplazado",
            "k es el número de capas que superan el umbral, sin sumar ni restar 1.",
            "3.7",
            entre(
                _has_signal_and_noise,
                alguno(
                    lambda attempts: all(_miscount(a) == 1 for a in attempts),
                    lambda attempts: all(_miscount(a) == -1 for a in attempts),
                ),
            ),
        ),
        ErrorTipico(
            "Ninguna capa supera el umbral",
            "Si todo es ruido, k es 0 y la matriz limpia es de ceros, con la forma de Y.",
            "3.7",
            solo_falla_si(lambda Y, tau: not _kept(Y, tau).any()),
        ),
        ErrorTipico(
            "Todas las capas superan el umbral",
            "Si buscas la primera capa que no lo supera, puede que no haya ninguna. Es más seguro "
            "contar las que sí.",
            "3.7",
            solo_falla_si(lambda Y, tau: _kept(Y, tau).all()),
        ),
        ErrorTipico(
            "Contar con len",
            "Tu k no depende del umbral. len cuenta también los False y los ceros, y np.where "
            "devuelve una tupla de un solo elemento. Para contar los True, súmalos.",
            "3.7",
            alguno(_counts(len), _counts(lambda kept: 1)),
        ),
        ErrorTipico(
            "Sumar los σ en lugar de contarlos",
            "k es cuántos valores singulares superan el umbral. Suma los True de la comparación, "
            "no los propios valores.",
            "3.7",
            cumple(lambda r, Y, tau: cerca(r[1], sigmas(Y) @ _kept(Y, tau))),
        ),
        ErrorTipico(
            "Faltan los valores singulares",
            "Tu k es correcto, pero todas tus capas miden 1: cada una debe ir multiplicada por su "
            "σ.",
            "1.4",
            _with_right_k(lambda B, Y, k: cerca(sigmas(B), np.arange(min(Y.shape)) < k)),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Tu k es correcto, pero has tomado columnas de Vt, y los vectores vᵢ son sus filas.",
            "1.3",
            _with_right_k(_takes_columns_of_vt),
        ),
        ErrorTipico(
            "La matriz no tiene k capas",
            "Tu k es correcto, pero sumas otro número de capas. Recorta los tres factores con "
            "[:k], que ya toma k.",
            "3.1",
            alguno(
                _with_right_k(lambda B, Y, k: is_best(B, Y, k + 1)),
                _with_right_k(lambda B, Y, k: is_best(B, Y, k - 1)),
                _with_right_k(lambda B, Y, k: cerca(B, Y)),
            ),
        ),
        ErrorTipico(
            "Solo vale con matrices cuadradas",
            "Si Y no es cuadrada, en su SVD completa sobran columnas de U o filas de Vt. Pide la "
            "reducida o recorta los tres factores.",
            "1.3",
            entre(lambda Y, tau: _kept(Y, tau).any(), _stops_unless_square),
        ),
    ),
)
