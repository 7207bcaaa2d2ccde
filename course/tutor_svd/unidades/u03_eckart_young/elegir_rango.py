"""The fewest layers that reach a share of the energy."""

from tutor_svd.taller import *

from ._common import spectra

SECCION = "3.5"
DEVUELVE = ("k",)
HITOS = HITOS_DE_LA_ENERGIA
PISTAS = (
    "Calcula la energía acumulada y busca la primera posición en la que llega a umbral - 1e-12. "
    "Sirve un bucle, o np.argmax sobre un array de True y False.",
    "Prueba con s = [4, 3] y umbral 0.5. La energía acumulada es [0.64, 1]: ¿en qué posición se "
    "alcanza el umbral, y cuántas capas son?",
)
_MARGIN = 1e-12


def _share(s: Array, k: int) -> float:
    return float(s[:k] @ s[:k] / (s @ s))


def casos(rng: Azar) -> Casos:
    def between(s: Array, k: int) -> float:
        low, high = _share(s, k - 1), _share(s, k)
        return round(low + rng.uniform(0.2, 0.8) * (high - low), 4)

    for kind, s in spectra(rng):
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


def verificar(result: Resultado, s: Array, umbral: float) -> None:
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


def _stops_on(k: Array, curve: Array, threshold: float) -> bool:
    """k is where that curve first reaches the threshold; if it never does, 1 or len(s)."""
    reached = curve >= threshold
    return k == 1 + np.argmax(reached) or (not reached.any() and k == len(curve))


_clear = filtro(lambda umbral, gaps: umbral > 0 and abs(gaps).min() > 1e-9)
VALORES = {
    "sums": lambda s: np.cumsum(s * s),
    "gaps": lambda umbral, sums: umbral - sums / sums[-1],
}

ERRORES = (
    DESFASE.como("Una capa de menos").si(
        _clear(siempre(lambda vale, k, gaps: vale(k + 1) or (k == 1 and gaps[0] < 0))),
        consejo="Te quedas justo antes de alcanzar el umbral. La posición 0 de la energía "
        "acumulada corresponde ya a una capa.",
    ),
    SIGMA_SIN_CUADRADO.si(_clear(siempre(lambda vale, s: vale(s=s**0.5)))),
    NO_ES_LA_ENERGIA.como("k no depende del umbral").si(
        _clear(siempre(lambda k, s, umbral: _stops_on(k, s * s / (s @ s), umbral))),
        _clear(siempre(lambda k, umbral, sums: _stops_on(k, sums, umbral))),
        consejo="Tu k no sale de comparar el umbral con la fracción de energía acumulada. Revisa "
        "con qué lo comparas, en qué sentido y si el bucle acaba en la primera vuelta.",
    ),
    Error("Contar las que superan el umbral", id="contar-las-que-superan-el-umbral").si(
        _clear(siempre(lambda vale, k, s: vale(len(s) + 1 - k))),
        consejo="Cuentas cuántas energías acumuladas llegan al umbral, y se pide la primera que "
        "llega.",
    ),
    Error("La energía más cercana al umbral", id="energia-mas-cercana-al-umbral").si(
        _clear(imita(lambda gaps: 1 + abs(gaps).argmin())),
        consejo="La más cercana puede quedarse por debajo. Se pide la primera que lo alcanza.",
    ),
    Error("Falta el margen", id="falta-el-margen").si(
        solo_falla_donde(lambda gaps: any((gaps >= -1e-14) & (gaps <= _MARGIN))),
        consejo="Solo fallas cuando la energía roza el umbral. Mira qué dice el enunciado para que "
        "el redondeo no decida, y si tratas aparte algún umbral.",
    ),
    Error("Un margen demasiado ancho", id="margen-demasiado-ancho").si(
        solo_falla_donde(lambda gaps: any((gaps >= _MARGIN) & (gaps <= 1e-9))),
        consejo="Das por alcanzado un umbral al que le falta más de 1e-12. Redondear o usar "
        "np.isclose perdona mucho más que eso.",
    ),
    Error("El umbral 0", id="umbral-0").si(
        solo_falla_si(lambda umbral: umbral == 0),
        consejo="Aunque el umbral sea 0, se conserva al menos una capa.",
    ),
    COCIENTE_DE_NORMAS.si(_clear(siempre(lambda vale, umbral: vale(umbral=umbral**2)))),
    SIN_RESUMIR.como("Todas las posiciones").si(
        siempre(lambda r: r.ndim > 0),
        consejo="Devuelves un array con todas las posiciones que alcanzan el umbral. Se pide un "
        "solo número: el k de la primera.",
    ),
    POSICION_POR_VALOR.como("La energía en lugar de k").si(
        _clear(siempre(lambda k, umbral, gaps: cerca(k, umbral - gaps[gaps < 0].max(), 1e-9))),
        consejo="Devuelves la energía con la que se alcanza el umbral. Se pide cuántas capas hacen "
        "falta para reunirla.",
    ),
    OTRA_POTENCIA,
    *AL_CALCULAR,
)
