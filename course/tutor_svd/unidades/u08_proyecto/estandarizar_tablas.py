"""Standardise new rows with what was learnt from the training rows alone."""

from functools import partial

from tutor_svd.taller import *

from ._common import TOLERANCE, pixels, varies

SECCION = "8.3"
DEVUELVE = ("E_ent", "E_nuevo")
PROHIBIDO = ("sklearn",)
HITOS = HITOS_DE_LA_ESCALA
PISTAS = (
    "Solo hay que calcular una media y una desviación por columna, y las dos salen de X_ent. A "
    "X_nuevo no se le calcula nada: se le aplican.",
    "Con una máscara puedes operar solo en las columnas que varían y dejar las demás en ceros, en "
    "las dos tablas. ¿Cómo reconoce la sección 8.3 una columna constante?",
)


def casos(rng: Azar) -> Casos:
    yield Caso("dos tablas pequeñas", pixels(rng, 4, 2) * 1.0, pixels(rng, 3, 2) + 0.5)
    blank, inked = pixels(rng, 4, 3) * [1.0, 0, 1], pixels(rng, 2, 3) + 1.0
    yield Caso("un píxel que solo tiene tinta en las imágenes nuevas", blank, inked)
    flat = pixels(rng, 3, 5) * [0, 1, 1, 0, 1] + [rng.integers(1, 9), 0, 0, 0, 0]
    yield Caso("una tabla ancha de enteros con columnas constantes", flat, pixels(rng, 3, 5))
    yield Caso("una sola fila nueva", pixels(rng, 5, 3) * 1.0, pixels(rng, 1, 3) + 0.5)
    units = np.array([0.05, 1, 300])
    tables = (rng.normal(-2, 1, (n, 3)) * units for n in (12, 6))
    yield Caso("unas columnas de escalas muy distintas", *tables)
    # The mean of these copies is off by a rounding, so their deviation is not quite zero.
    tenths = np.column_stack([pixels(rng, 3, 1), np.full(3, rng.choice([0.1, 0.2, 0.4, 0.7]))])
    yield Caso("una columna constante con decimales", tenths, pixels(rng, 2, 2) + 0.5)


def _undoes(E: Array, X: Array, centre: Array, spread: Array, columns: Array) -> bool:
    """Whether, in those columns, stretching and shifting E gives X back."""
    close = abs(E * spread + centre - X) <= TOLERANCE * (spread + abs(X).max(axis=0))
    return E.shape == X.shape and bool(close[:, columns & (spread > 0)].all())


def _scaled_with(E: Resultado, X: Array, new: Array, *sources: Array) -> bool:
    """The sources of the statistics of X, and of the mean and the deviation of the new rows."""
    known, centre, spread = sources or (X, X, X)
    return any(
        _undoes(np.asarray(E[0]), X, known.mean(0), known.std(0, ddof=i), varies(X))
        and _undoes(np.asarray(E[1]), new, centre.mean(0), spread.std(0, ddof=i), varies(X))
        for i in (0, 1)
    )


def verificar(result: Resultado, X_ent: Array, X_nuevo: Array) -> None:
    E_ent = como_array(result[0], "E_ent", X_ent.shape)
    E_new = como_array(result[1], "E_nuevo", X_nuevo.shape)
    exigir(
        _scaled_with((E_ent, E_ent), X_ent, X_ent),
        "E_ent no es X_ent con cada columna centrada y dividida por su desviación típica.",
    )
    exigir(
        _scaled_with((E_ent, E_new), X_ent, X_nuevo),
        "A X_nuevo no se le han aplicado la misma media y la misma desviación que a X_ent.",
    )
    for name, E in (("E_ent", E_ent), ("E_nuevo", E_new)):
        exigir(
            abs(E[:, ~varies(X_ent)]).max(initial=0) <= TOLERANCE,
            f"Una columna que es constante en X_ent no ha quedado en ceros en {name}.",
        )


def _blows_up(E: Array) -> bool:
    """Whether E has a size that only a division by round-off gives."""
    return bool(1e13 < abs(E).max() < np.inf)


VALORES = {
    "X": lambda X_ent: X_ent,
    "new": lambda X_nuevo: X_nuevo,
    "live": lambda X: varies(X),
    "spreads": lambda X: [X.std(axis=0, ddof=i) for i in (0, 1)],
    "scaled_with": lambda r, X, new: partial(_scaled_with, r, X, new),
    "shifted": lambda X, live, spreads: [(X - X.mean(axis=0) / by)[:, live] for by in spreads],
}

ERRORES = (
    AJUSTAR_CON_LOS_NUEVOS.como("Las filas nuevas, con sus propias estadísticas", seccion="8.7").si(
        lambda X, new, scaled_with: scaled_with(X, new, new),
        lambda X, new, scaled_with: scaled_with(X, new, X),
        lambda X, new, scaled_with: scaled_with(X, X, new),
        consejo="Has usado la media o la desviación de X_nuevo. Así, el resultado de una fila "
        "depende de qué otras lleguen con ella. La escala la fija el entrenamiento.",
    ),
    FUGA.si(lambda X, new, scaled_with: scaled_with(*[np.vstack([X, new])] * 3)),
    DIVISOR_NULO.como("Dividir por una desviación nula").si(
        alguna_vez(lambda r, scaled_with: scaled_with() and not np.isfinite(np.vstack(r)).all()),
        consejo="Una columna constante tiene desviación cero, y al dividir aparecen NaN o "
        "infinitos. El enunciado pide que quede en ceros.",
    ),
    Error("Una desviación que no llega a ser cero", id="desviacion-que-no-llega-a-ser-cero").si(
        caso_limite(lambda r, scaled_with: scaled_with() and _blows_up(np.vstack(r))),
        consejo="La media de una columna constante puede salir con un error de redondeo, y su "
        "desviación, diminuta en vez de nula. Al dividir por ella, un valor nuevo se dispara.",
    ),
    Error("Tinta en una columna constante", id="tinta-en-una-columna-constante").si(
        lambda r, scaled_with: scaled_with() and np.isfinite(np.vstack(r)).all(),
        consejo="Evitas dividir por cero, pero lo que cae en esa columna sigue ahí. El "
        "entrenamiento no enseñó nada sobre ella: debe quedar en ceros, también en las filas "
        "nuevas.",
    ),
    OTRO_EJE.como("Una sola media y una sola desviación", seccion="4.7").si(
        lambda E_ent, X: any(cerca(E_ent, (X - X.mean()) / X.std(ddof=n)) for n in (0, 1)),
        consejo="Las has calculado con toda la tabla. Cada columna tiene las suyas.",
    ),
    Error("Quitar las columnas constantes", id="quitar-las-columnas-constantes").si(
        alguna_vez(lambda E_ent, live, n: E_ent.shape[1] == live.sum() < n),
        consejo="Es una opción razonable, pero aquí las tablas conservan su forma, y esas columnas "
        "quedan en ceros.",
    ),
    VARIANZA_POR_DESVIACION.como("Varianza en lugar de desviación típica").si(
        lambda E_ent, X, live, spreads: any(
            _undoes(E_ent, X, X.mean(axis=0), by**2, live) for by in spreads
        ),
        consejo="Has dividido por la varianza. La desviación típica es su raíz cuadrada.",
    ),
    SIN_RESTAR_LA_MEDIA.si(
        lambda E_nuevo, new, live, spreads: any(
            _undoes(E_nuevo, new, 0 * by, by, live) for by in spreads
        )
    ),
    PARENTESIS.si(
        lambda E_ent, live, shifted: any(cerca(E_ent[:, live], table) for table in shifted)
    ),
    Error("Las filas nuevas, sin tocar", id="filas-nuevas-sin-tocar").si(
        lambda E_nuevo, new: cerca(E_nuevo, new),
        consejo="X_nuevo debe pasar por la misma transformación que X_ent.",
    ),
    OTRO_EJE.como("Estadísticas por filas", seccion="0.2").si(
        choca_por_entradas(lambda X: (X.shape, (len(X),))),
        consejo="Con axis=1 sale un número por imagen. Hace falta uno por columna.",
    ),
    VECTOR_EN_UN_IF,
    MINIMO_Y_MAXIMO,
    MEDIANA,
    *AL_CALCULAR,
)
