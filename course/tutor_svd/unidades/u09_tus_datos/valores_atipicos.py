"""Outliers by the median and the median absolute deviation."""

from tutor_svd.taller import *

SECCION = "9.4"
DEVUELVE = ("posiciones",)
PISTAS = (
    "Son dos medianas seguidas: la de los valores y, después, la de sus distancias a ella. Una "
    "distancia nunca es negativa.",
    "No quites los huecos del vector, o se moverán las posiciones: hay una mediana que se los "
    "salta, y cualquier comparación con un nan da False. np.flatnonzero pasa de una máscara a "
    "sus posiciones.",
)


def _sample(rng: Azar, c: float, distances: Sequence[float], gaps: int = 0) -> tuple[Array, Array]:
    """Values with more at those signed distances, in units of c·MAD, and which are outliers."""
    # The two at the centre offset the far ones, so the median is 0 and the MAD is 1.
    near = [-1.0, 1.0] * (len(distances) + 1) + [0.0] * (len(distances) + 1)
    offsets = rng.permutation([*near, *(c * np.array(distances)), *[np.nan] * gaps])
    if gaps:  # one comes first, so that dropping it moves every position
        offsets = np.roll(offsets, -np.flatnonzero(np.isnan(offsets))[0])
    return rng.integers(50, 90) + 10 * rng.integers(1, 4) * offsets, np.flatnonzero(
        abs(offsets) > c
    )


def casos(rng: Azar) -> Casos:
    def case(kind: str, c: float, *distances: float, gaps: int = 0, dtype: type = float) -> Caso:
        x, outliers = _sample(rng, c, distances, gaps)
        return Caso(kind, x.round().astype(dtype), c, atipicos=outliers)

    yield case("un valor muy alto", 5, 4)
    yield case("un valor muy bajo y otro muy alto", 3, -5, 2)
    yield case("valores cerca del límite", 5, 1.1, -0.9, -1.1)
    yield case("varios atípicos enormes, que se tapan entre sí", 3, 40, 41, 42, 1.5)
    yield case("un vector de enteros, con un valor justo en el límite", 4, 1, -2, dtype=int)
    yield case("un vector con huecos", 5, 3, -2, gaps=2)
    yield case("un vector con huecos y un solo atípico", 4, 6, gaps=1)
    yield case("ningún atípico", 5, 0.8)


def verificar(result: Resultado, x: Array, c: float, atipicos: Array) -> None:
    found = como_array(result, "las posiciones", (None,))
    exigir(
        np.asarray(result).dtype != bool and np.isin(found, range(len(x))).all(),
        f"Las posiciones deben ser enteros de 0 a {len(x) - 1}.",
    )
    for position in np.setdiff1d(found, atipicos).astype(int):
        raise Fallo(f"Señalas x[{position}], que no está a más de c veces la MAD de la mediana.")
    exigir(np.isin(atipicos, found).all(), "Falta algún valor atípico.")
    exigir(np.all(np.diff(found) > 0), "Las posiciones deben ir de menor a mayor, sin repetirse.")


_no_gaps = filtro(lambda x: not np.isnan(x).any())
VALORES = {"flags": lambda r: lambda mask: np.array_equal(r, np.flatnonzero(mask))}

ERRORES = por_orden(
    POSICION_POR_VALOR.si(
        alguna_vez(lambda r, x: r.size > 0 and r.min() >= len(x) and np.isin(r, x).all()),
        consejo="Devuelves valores de x, y se pide dónde están.",
    ),
    Error("Una máscara en lugar de posiciones", id="mascara-por-posiciones").si(
        lambda devuelto, x: np.asarray(devuelto).dtype == bool and np.shape(devuelto) == x.shape,
        consejo="Devuelves un True o un False por cada valor, y se piden las posiciones de los "
        "True.",
    ),
    EJE_DE_MAS.como("La tupla de np.where").si(
        lambda r, atipicos: cerca(r, atipicos[None]),
        consejo="np.where y np.nonzero dan una tupla, con un vector de posiciones por cada eje.",
    ),
    Error("Medir con la media y la desviación típica", id="media-y-desviacion").si(
        _no_gaps(siempre(lambda flags, x, c: flags(abs(x - x.mean()) > c * x.std()))),
        consejo="Las dos se contagian de los mismos valores que buscas, y acaban tapándolos.",
    ),
    Error("Quitar los huecos mueve las posiciones", id="posiciones-sin-huecos").si(
        lambda flags, x, atipicos: flags(np.isin(range(len(x)), atipicos)[~np.isnan(x)]),
        consejo="Tus posiciones son las de un vector más corto, sin los huecos. Se piden las de x.",
    ),
    HUECOS_EN_LA_MEDIA.como("Los huecos entran en la mediana").si(
        lambda r, x: np.isnan(x).any() and not r.size,
        consejo="Con un solo hueco, tu mediana es nan, y ninguna comparación con nan es cierta.",
    ),
    Error("Solo por arriba", id="atipicos-de-un-lado").si(
        siempre(lambda r, x, atipicos: cerca(r, atipicos[x[atipicos] > np.nanmedian(x)])),
        consejo="Encuentras los valores muy altos, pero no los muy bajos, igual de lejanos.",
    ),
    *AL_CALCULAR,
)
