"""Exercises that need only the singular values: error, energy and the choice of k."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.graficos.estilo import AZUL, NARANJA
from tutor_svd.propiedades import cerca, como_array, como_entero, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita, solo_falla_donde, solo_falla_si

from .common import ACCURACY, Array, Rng, always

_MARGIN = 1e-12


def _whole_values(rng: Rng, count: int) -> Array:
    return 1 + np.cumsum(rng.integers(1, 4, count))[::-1]


def _spectra(rng: Rng) -> Iterator[tuple[str, Array]]:
    yield "unos pocos valores singulares", _whole_values(rng, 4).astype(float)
    yield "un array de enteros", _whole_values(rng, 5)
    yield "valores singulares repetidos", matrices.valores_separados(rng, 3)[[0, 1, 1, 2, 2]]
    yield (
        "valores singulares que acaban en ceros",
        np.pad(matrices.valores_separados(rng, 4), (0, 2)),
    )
    yield "valores singulares muy pequeños", 1e-9 * matrices.valores_separados(rng, 5)
    yield "muchos valores singulares grandes", 1e4 * matrices.valores_separados(rng, 30)


def _energy_cases(rng: Rng) -> Iterator[Caso]:
    yield from (Caso(kind, s) for kind, s in _spectra(rng))
    yield Caso("un solo valor singular", matrices.valores_separados(rng, 1))


def _is_energy(shares: Any, s: Array) -> bool:
    """Whether each step of the curve is that layer's part of the whole."""
    return cerca(np.diff(shares, prepend=0) * (s @ s), s * s, 1e-9, s @ s)


def _check_energy(result: Any, s: Array) -> None:
    shares = como_array(result, "la energía acumulada", s.shape)
    exigir(cerca(shares[-1], 1), f"La última entrada debe ser 1, y es {shares[-1]:.10g}.")
    exigir(
        _is_energy(shares, s),
        "Lo que aumenta tu resultado con cada capa no es la fracción de energía de esa capa.",
    )


def _draw_shares(axes: Any, result: Any, s: Array) -> None:
    ks = np.arange(1, len(s) + 1)
    axes.bar(ks - 0.2, np.diff(np.real(result), prepend=0), 0.4, hatch="//", color=NARANJA)
    axes.bar(ks + 0.2, (s / norm(s)) ** 2, 0.4, color=AZUL)
    axes.legend(["Según tu función", "Según su energía"])
    axes.set(xticks=ks, xlabel="Capa", ylabel="Fracción del total", title="Cuánto pesa cada capa")


ENERGIA = Ejercicio(
    "energia_acumulada",
    _energy_cases,
    _check_energy,
    devuelve=("energía",),
    pistas=(
        "La energía de una capa es su norma de Frobenius al cuadrado. ¿Cuánto vale, en función "
        "de su σ?",
        "np.cumsum convierte [a, b, c] en [a, a + b, a + b + c]. ¿Por cuánto hay que dividir para "
        "que la última entrada sea 1?",
    ),
    errores=(
        ErrorTipico(
            "σ en lugar de σ²",
            "Repartes la suma de los σ, pero lo que se reparte entre las capas son los cuadrados.",
            "3.5",
            alguno(
                imita(lambda s: np.cumsum(s) / s.sum()), imita(lambda s: np.cumsum(s) / (s @ s))
            ),
            _draw_shares,
        ),
        ErrorTipico(
            "Sin acumular",
            "Das la fracción de cada capa por separado. Cada entrada debe sumar también las de "
            "las capas anteriores.",
            "3.5",
            alguno(imita(lambda s: s * s / (s @ s)), imita(lambda s: s / s.sum())),
        ),
        ErrorTipico(
            "Sin dividir por la energía total",
            "Las sumas son correctas, pero para que sean fracciones hay que dividirlas por la suma "
            "de todos los σ².",
            "3.5",
            entre(
                lambda s: len(s) > 1,
                always(
                    lambda e, s: (
                        _is_energy(np.divide(e, e[-1]), s)
                        and not cerca(e[-1], 1)
                        and not cerca(e[-1], 100)
                    )
                ),
            ),
        ),
        ErrorTipico(
            "Porcentajes",
            "Se piden fracciones entre 0 y 1, sin multiplicar por 100.",
            "3.5",
            cumple(lambda e, s: _is_energy(np.divide(e, 100), s)),
        ),
        ErrorTipico(
            "El cuadrado de la suma",
            "Sumas y después elevas al cuadrado. Es al revés: primero el cuadrado de cada σ.",
            "3.5",
            cumple(lambda e, s: cerca(np.divide(e, e[-1]), (np.cumsum(s) / s.sum()) ** 2)),
        ),
        ErrorTipico(
            "Cociente de normas",
            "Te sobra una raíz: la energía compara las normas al cuadrado.",
            "3.5",
            cumple(lambda e, s: _is_energy(np.square(e), s)),
        ),
        ErrorTipico(
            "Empezar con cero capas",
            "Tu primera entrada es 0, la energía de ninguna capa. Debe ser la de la primera.",
            "3.5",
            cumple(lambda e, s: e[0] == 0 and _is_energy([*e[1 : len(s)], 1], s)),
        ),
        ErrorTipico(
            "Un solo número",
            "np.sum lo reduce todo a un número. Se pide una entrada por cada k: las sumas "
            "parciales, que da np.cumsum.",
            "3.5",
            always(lambda e, s: np.ndim(e) == 0),
        ),
        ErrorTipico(
            "Falta la última capa",
            "Tu resultado se detiene una entrada antes de llegar a 1. Recuerda que range(1, p) no "
            "incluye p.",
            "3.5",
            cumple(lambda e, s: len(e) == len(s) - 1 and _is_energy([*e, 1], s)),
        ),
        ErrorTipico(
            "s ya son los valores singulares",
            "Tu función no recibe una matriz, sino el vector de sus σ: no hay que calcular "
            "ninguna SVD.",
            "3.5",
            siempre_lanza("at least two-dimensional"),
        ),
    ),
)


def _rounding_below_zero(rng: Rng, total: Callable[[Array], Any], rank: int) -> Array:
    """Values for which total minus kept energy is negative, so that no seed hides the NaN."""
    for _ in range(200):
        s = np.concatenate([np.sort(rng.uniform(1, 9, rank))[::-1], np.zeros(3)])
        if total(s) < min(np.sum(s[:rank] ** 2), np.cumsum(s**2)[-1]):
            break
    return s


def _error_cases(rng: Rng) -> Iterator[Caso]:
    for kind, s in _spectra(rng):
        yield Caso(kind, s, int(rng.integers(1, np.count_nonzero(s) - 2)))
    yield Caso("k = 0", matrices.valores_separados(rng, 3), 0)
    yield Caso("una sola capa descartada", matrices.valores_separados(rng, 3), 2)
    yield Caso("todas las capas conservadas", matrices.valores_separados(rng, 3), 3)
    yield Caso("un solo valor singular, conservado", matrices.valores_separados(rng, 1), 1)
    for total in (lambda s: norm(s) ** 2, lambda s: np.sum(s**2)):
        s = _rounding_below_zero(rng, total, 13)
        yield Caso("unas capas descartadas que son todas nulas", s, 13)


def _is_norm_of(value: Any, values: Array, order: Any, s: Array) -> bool:
    """Whether `value` is that norm of a matrix whose singular values are `values`."""
    return cerca(value, norm(np.diag([*values, 0]), order), ACCURACY, s[0])


def _check_errors(result: Any, s: Array, k: int) -> None:
    spectral = como_numero(result[0], "el error espectral")
    frobenius = como_numero(result[1], "el error de Frobenius")
    exigir(
        _is_norm_of(spectral, s[k:], 2, s),
        f"El primer número no es el error espectral con k = {k}.",
    )
    exigir(
        _is_norm_of(frobenius, s[k:], "fro", s),
        f"El segundo número no es el error de Frobenius con k = {k}.",
    )


def _in_the_middle(condition: Callable[..., Any]) -> Sintoma:
    return entre(lambda s, k: 0 < k < np.count_nonzero(s) - 2, always(condition))


def _is_shifted(result: Any, s: Array, k: int) -> bool:
    return all(
        any(_is_norm_of(value, s[k + shift :], order, s) for shift in (-1, 0, 1))
        for value, order in zip(result, (2, "fro"), strict=True)
    )


ERROR = Ejercicio(
    "error_truncamiento",
    _error_cases,
    _check_errors,
    devuelve=("espectral", "frobenius"),
    pistas=(
        "Lo que falta en la aproximación son las capas descartadas. ¿Qué rebanada de s contiene "
        "sus valores singulares?",
        "Una de las normas se queda con el mayor de ellos y la otra los combina como en el teorema "
        "de Pitágoras. Trata aparte el caso en que no hay ninguno.",
    ),
    errores=(
        ErrorTipico(
            "Índice desplazado",
            "Las fórmulas cuentan desde 1 y Python desde 0: el primer valor descartado, σₖ₊₁, "
            "es s[k].",
            "3.2",
            _in_the_middle(_is_shifted),
        ),
        ErrorTipico(
            "Falta la raíz",
            "La suma de los σ² descartados es el cuadrado del error de Frobenius.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r[1], s[k:] @ s[k:])),
        ),
        ErrorTipico(
            "σ en lugar de σ²",
            "Las capas son perpendiculares entre sí: como en el teorema de Pitágoras, se suman los "
            "cuadrados de sus tamaños, y después se toma la raíz.",
            "3.2",
            alguno(
                _in_the_middle(lambda r, s, k: cerca(r[1], s[k:].sum())),
                _in_the_middle(lambda r, s, k: cerca(r[1] ** 2, s[k:].sum())),
            ),
        ),
        ErrorTipico(
            "La norma espectral de un vector",
            "Con un vector, norm(v, 2) es su longitud, igual que norm(v). La norma espectral del "
            "error es el mayor de los σ descartados.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r, [norm(s[k:])] * 2)),
        ),
        ErrorTipico(
            "Las capas conservadas en lugar de las descartadas",
            "Usas valores singulares de capas que se conservan, y el error solo depende de las "
            "que quedan fuera.",
            "3.2",
            alguno(
                _in_the_middle(lambda r, s, k: _is_norm_of(r[1], s[:k], "fro", s)),
                _in_the_middle(lambda r, s, k: cerca(r, (s[0], norm(s[k:])))),
            ),
        ),
        ErrorTipico(
            "Los dos errores, intercambiados",
            "Los números son correctos, pero el espectral va primero.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r, (norm(s[k:]), s[k]))),
        ),
        ErrorTipico(
            "Error relativo",
            "Se pide el error en las unidades de la matriz, sin dividir por su norma.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r[1] * norm(s), norm(s[k:]))),
        ),
        ErrorTipico(
            "Ninguna capa descartada",
            "Con k = len(s) no existe s[k]. La aproximación es exacta y los dos errores son 0.",
            "3.2",
            solo_falla_si(lambda s, k: k == len(s)),
        ),
        ErrorTipico(
            "El caso k = 0",
            "Sin ninguna capa se descarta todo: el error es la propia matriz.",
            "3.2",
            solo_falla_si(lambda s, k: k == 0),
        ),
        ErrorTipico(
            "La raíz de un redondeo negativo",
            "Si restas dos sumas casi iguales, el redondeo puede dar un número negativo, cuya raíz "
            "es NaN. Suma directamente lo descartado.",
            "3.2",
            cumple(lambda r, s, k: not s[k:].any() and r[0] == 0 and np.isnan(r[1])),
        ),
        ErrorTipico(
            "El menor de los descartados",
            "La norma espectral es el peor caso: el mayor de los σ descartados, no el último.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r, (s[-1], norm(s[k:])))),
        ),
        ErrorTipico(
            "Restar las normas",
            "La norma de una resta no es la resta de las normas. Lo que sí se resta son sus "
            "cuadrados, las energías.",
            "3.2",
            _in_the_middle(lambda r, s, k: cerca(r[1], norm(s) - norm(s[:k]))),
        ),
        ErrorTipico(
            "Falta el último valor singular",
            "El último σ también es una capa descartada. La rebanada s[k:] llega hasta el final, "
            "y s[k:-1], no; tampoco hay error cero hasta que k vale len(s).",
            "3.2",
            alguno(
                entre(
                    lambda s, k: k < len(s) - 1, cumple(lambda r, s, k: cerca(r[1], norm(s[k:-1])))
                ),
                solo_falla_si(lambda s, k: k == len(s) - 1),
            ),
        ),
    ),
)


def _share(s: Array, k: int) -> float:
    return float(s[:k] @ s[:k] / (s @ s))


def _threshold_cases(rng: Rng) -> Iterator[Caso]:
    def between(s: Array, k: int) -> float:
        low, high = _share(s, k - 1), _share(s, k)
        return round(low + rng.uniform(0.2, 0.8) * (high - low), 4)

    for kind, s in _spectra(rng):
        yield Caso(kind, s, between(s, int(rng.integers(2, np.count_nonzero(s[:20])))))
    s = matrices.valores_separados(rng, 4)
    yield Caso("un umbral para el que basta una capa", s, between(s, 1))
    yield Caso("un umbral que exige todas las capas", s, between(s, 4))
    yield Caso("un umbral igual a 0", s, 0.0)
    yield Caso("un umbral igual a 1", matrices.valores_separados(rng, 12), 1.0)
    yield Caso("un umbral igual a 1 y ceros al final", np.pad(s, (0, 2)), 1.0)
    k = int(rng.integers(1, 4))
    yield Caso("un umbral que una de las energías alcanza justo", s, _share(s, k))
    yield Caso("un umbral que supera una energía en menos de 1e-12", s, _share(s, k) + 0.6e-12)
    yield Caso("un umbral que supera una energía en algo más de 1e-12", s, _share(s, k) + 1.5e-12)


def _check_choice(result: Any, s: Array, umbral: float) -> None:
    k = como_entero(result, "k")
    exigir(1 <= k <= len(s), f"k tiene que estar entre 1 y {len(s)}, y vale {k}.")
    exigir(
        _share(s, k) >= umbral - _MARGIN,
        f"Con k = {k} la energía es {_share(s, k):.4f}: le falta {umbral - _share(s, k):.2g} para "
        "llegar al umbral.",
    )
    exigir(
        k == 1 or _share(s, k - 1) < umbral - _MARGIN,
        f"k = {k} no es el menor posible: con k = {k - 1} la energía ya es {_share(s, k - 1):.4f}.",
    )


def _is_just_above_a_share(s: Array, threshold: float, low: float, high: float) -> bool:
    return any(low <= threshold - _share(s, k) <= high for k in range(1, len(s) + 1))


def _is_clear(s: Array, threshold: float) -> bool:
    return threshold > 0 and not _is_just_above_a_share(s, threshold, -1e-9, 1e-9)


def _crosses_at(k: int, s: Array, threshold: float) -> bool:
    return k >= 1 and _share(s, k - 1) < threshold <= _share(s, k)


def _stops_on(curve: Callable[[Array], Array]) -> Sintoma:
    """k is where that curve first reaches the threshold; if it never does, 1 or len(s)."""

    def fits(k: Any, s: Array, threshold: float) -> bool:
        reached = curve(s) >= threshold
        return k == 1 + np.argmax(reached) or (not reached.any() and k == len(s))

    return entre(_is_clear, always(fits))


ELEGIR_RANGO = Ejercicio(
    "elegir_rango",
    _threshold_cases,
    _check_choice,
    devuelve=("k",),
    pistas=(
        "Calcula la energía acumulada y busca la primera posición en la que llega a "
        "umbral - 1e-12. Sirve un bucle, o np.argmax sobre un array de True y False.",
        "Prueba con s = [4, 3] y umbral 0.5. La energía acumulada es [0.64, 1]: ¿en qué posición "
        "se alcanza el umbral, y cuántas capas son?",
    ),
    errores=(
        ErrorTipico(
            "Una capa de menos",
            "Te quedas justo antes de alcanzar el umbral. La posición 0 de la energía acumulada "
            "corresponde ya a una capa.",
            "3.5",
            entre(
                _is_clear,
                always(lambda k, s, u: _crosses_at(k + 1, s, u) or (k == 1 and u < _share(s, 1))),
            ),
        ),
        ErrorTipico(
            "Una capa de más",
            "El umbral se alcanza una capa antes. La posición i de la energía acumulada "
            "corresponde a i + 1 capas.",
            "3.5",
            entre(_is_clear, always(lambda k, s, u: _crosses_at(k - 1, s, u))),
        ),
        ErrorTipico(
            "σ en lugar de σ²",
            "Acumulas los σ, y así salen más capas de las necesarias. La energía usa sus "
            "cuadrados.",
            "3.5",
            entre(_is_clear, imita(lambda s, u: 1 + np.sum(np.cumsum(s) < u * s.sum()))),
        ),
        ErrorTipico(
            "k no depende del umbral",
            "Tu k sale 1, o el máximo, sea cual sea el umbral. Compáralo con la suma de los k "
            "primeros σ² dividida por la de todos, revisa el sentido de la desigualdad y no dejes "
            "que el bucle acabe en la primera vuelta.",
            "3.5",
            alguno(_stops_on(lambda s: s * s / (s @ s)), _stops_on(lambda s: np.cumsum(s * s))),
        ),
        ErrorTipico(
            "Contar las que superan el umbral",
            "Cuentas cuántas energías acumuladas llegan al umbral, y se pide la primera que llega.",
            "3.5",
            entre(_is_clear, always(lambda k, s, u: _crosses_at(len(s) + 1 - k, s, u))),
        ),
        ErrorTipico(
            "La energía más cercana al umbral",
            "La más cercana puede quedarse por debajo. Se pide la primera que lo alcanza.",
            "3.5",
            entre(
                _is_clear, imita(lambda s, u: 1 + np.argmin(abs(np.cumsum(s * s) / (s @ s) - u)))
            ),
        ),
        ErrorTipico(
            "Falta el margen",
            "Solo fallas cuando la energía roza el umbral. Compárala con umbral - 1e-12, para que "
            "el redondeo no decida el resultado.",
            "3.5",
            solo_falla_donde(lambda s, u: _is_just_above_a_share(s, u, -1e-14, _MARGIN)),
        ),
        ErrorTipico(
            "Un margen demasiado ancho",
            "Das por alcanzado un umbral al que le falta más de 1e-12. Redondear o usar np.isclose "
            "perdona mucho más que eso.",
            "3.5",
            solo_falla_donde(lambda s, u: _is_just_above_a_share(s, u, _MARGIN, 1e-9)),
        ),
        ErrorTipico(
            "El umbral 0",
            "Aunque el umbral sea 0, se conserva al menos una capa.",
            "3.5",
            solo_falla_si(lambda s, u: u == 0),
        ),
        ErrorTipico(
            "Cociente de normas",
            "Te sobra una raíz: la energía compara las normas al cuadrado.",
            "3.5",
            _stops_on(lambda s: np.sqrt(np.cumsum(s * s)) / norm(s)),
        ),
        ErrorTipico(
            "Todas las posiciones",
            "Devuelves un array con todas las posiciones que alcanzan el umbral. Se pide un solo "
            "número: el k de la primera.",
            "3.5",
            always(lambda k, s, u: np.ndim(k) > 0),
        ),
        ErrorTipico(
            "La energía en lugar de k",
            "Devuelves la energía con la que se alcanza el umbral. Se pide cuántas capas hacen "
            "falta para reunirla.",
            "3.5",
            entre(
                _is_clear,
                always(
                    lambda e, s, u: (
                        u <= e <= 1 + 1e-9
                        and _is_just_above_a_share(s, e, -1e-9, 1e-9)
                        and (e < 1 - 1e-9 or _crosses_at(int(np.count_nonzero(s)), s, u))
                    )
                ),
            ),
        ),
    ),
)
