"""Repair a table's missing readings, without touching the caller's."""

from tutor_svd.taller import *

from ._common import on_floats, temperatures

SECCION = "0.2"
DEVUELVE = ("reparada",)
PISTAS = (
    "Empieza por una copia en coma flotante: la tabla recibida no debe cambiar, y si es de enteros "
    "no puede guardar una media.",
    "Resuélvelo primero para una sola columna. La máscara columna == -99 señala los huecos, y "
    "columna != -99, las lecturas que entran en la media.",
    "Recorre las columnas con un bucle. Una columna de tu copia es una vista: lo que escribas en "
    "ella queda escrito en la copia.",
)
_MISSING = -99


def _with_gaps(rng: Azar, T: Array, gaps: int) -> Array:
    """T with that many readings lost, and at least one left in every column."""
    while True:
        lost = rng.permutation(T.size).reshape(T.shape) < gaps
        if not lost.all(axis=0).any():
            return np.where(lost, _MISSING, T)


def casos(rng: Azar) -> Casos:
    yield Caso("una tabla alta con un hueco", _with_gaps(rng, temperatures(rng, 3, 2), 1))
    yield Caso("una tabla cuadrada", _with_gaps(rng, temperatures(rng, 3, 3), 2))
    whole = 2 * rng.integers(8, 15, (3, 3))
    whole[:2, 1] = _MISSING, whole[1, 1] + 1  # an odd and an even reading: the mean ends in .5
    yield Caso("una tabla de enteros", whole)
    yield Caso("una tabla ancha", _with_gaps(rng, temperatures(rng, 3, 5), 4))
    yield Caso("una columna con varios huecos", _with_gaps(rng, temperatures(rng, 6, 1), 3))
    cold = (temperatures(rng, 4, 2) - 31).round(1)
    cold[0, 0], cold[rng.integers(1, 4), 0] = 0, _MISSING
    yield Caso("una tabla con lecturas válidas de cero grados y bajo cero", cold)
    lone = temperatures(rng, 2, 3)
    lone[0] = _MISSING
    yield Caso("una tabla con una fila entera de huecos", lone)
    yield Caso("una tabla sin huecos", temperatures(rng, 2, 3))
    yield Caso("unos años de El Niño", _with_gaps(rng, matrices.de_el_nino(rng, 8), 12))


def verificar(result: Resultado, T: Array) -> None:
    R, lost = como_array(result, "la tabla reparada", T.shape), T == _MISSING
    exigir(cerca(R[~lost], T[~lost]), "Han cambiado lecturas que eran válidas.")
    exigir(np.all(R[lost] != _MISSING), "Queda algún hueco sin rellenar.")
    # Only the mean of the valid readings is also the mean of the column that it completes.
    exigir(
        cerca((R - R.mean(axis=0)) * lost, np.zeros(T.shape), escala=30),
        "Algún hueco no contiene la media de las lecturas válidas de su columna.",
    )


# A row with no valid reading has no mean, and each answer does something else with it.
_readable = filtro(lambda T, valid: T.dtype.kind == "f" and valid.any(axis=1).all())
VALORES = {
    "valid": lambda T: T != _MISSING,
    "means": lambda T, valid: T.mean(axis=0, where=valid),
    "first": lambda valid: ~valid & (np.cumsum(~valid, axis=0) == 1),  # a loop alters later gaps
    "fills": lambda r, first: lambda x: first.any() and cerca(r * first, x * first, escala=30),
}

ERRORES = (
    HUECOS_EN_LA_MEDIA.como("El −99 entra en la media").si(
        _readable(lambda T, fills: fills(T.mean(axis=0))),
        consejo="Promedias la columna entera, con sus huecos. El −99 no es una temperatura, y "
        "arrastra la media hacia abajo.",
    ),
    HUECOS_EN_LA_MEDIA.como("Los huecos cuentan como ceros").si(
        _readable(lambda T, valid, fills: fills((T * valid).mean(axis=0))),
        consejo="Sumas solo las lecturas válidas, pero divides entre todas las filas. Así, cada "
        "hueco pesa en la media como una lectura de 0 °C.",
    ),
    OTRO_EJE.como("La media de la fila").si(
        _readable(lambda T, valid, fills: fills(T.mean(axis=1, where=valid, keepdims=True))),
        consejo="Rellenas con los otros meses del mismo año, y se pide el mismo mes de los otros "
        "años: la columna.",
    ),
    OTRO_EJE.como("Una misma media para toda la tabla").si(
        on_floats(da("r", lambda T, valid: np.where(valid, T, T[valid].mean()))),
        on_floats(da("r", lambda T, valid, means: np.where(valid, T, means[0]))),
        on_floats(da("r", lambda T, valid, means: np.where(valid, T, means[-1]))),
        consejo="Todos los huecos reciben el mismo número, pero cada columna tiene su propia "
        "media. Una máscara aplicada a la tabla entera no distingue unas columnas de otras.",
    ),
    HUECOS_EN_LA_MEDIA.como("Un nan contagia la media", seccion="0.8").si(
        on_floats(entre(lambda T: T.all(), lambda r, valid: np.array_equal(np.isnan(r), ~valid))),
        consejo="Si marcas los huecos con nan, la media de su columna también es nan. Un hueco no "
        "debe entrar en la cuenta.",
    ),
    Error("Rellenar con ceros", id="rellenar-con-ceros").si(
        lambda r, T, valid: cerca(r, T * valid),
        consejo="Los huecos se quedan en 0 °C. Falta poner en ellos la media de su columna.",
    ),
    RESULTADO_PERDIDO.como("Los huecos siguen ahí", seccion="0.5").si(
        lambda r, T: cerca(r, T),
        consejo="La tabla sale intacta. Comprueba que buscas el −99, con su signo, y que el array "
        "que rellenas es el que devuelves: astype, np.where y elegir con una máscara dan otro "
        "nuevo.",
    ),
    Error("Descartar lecturas frías", id="descartar-lecturas-frias").si(
        on_floats(solo_falla_si(lambda T: np.any(T == 0))),
        consejo="Solo el −99 es un hueco. El cero y los demás negativos son temperaturas válidas.",
    ),
    Error("Promediar la máscara", id="promediar-la-mascara").si(
        _readable(lambda valid, fills: fills(valid.mean(axis=0))),
        consejo="La media de una máscara es su proporción de True. La máscara dice dónde están las "
        "lecturas, pero no cuánto valen.",
    ),
    Error("Sobrescribir las lecturas válidas", id="sobrescribir-las-lecturas-validas").si(
        on_floats(lambda r, valid, means: cerca(r * valid, means * valid)),
        on_floats(lambda r, T, valid, means: cerca(r, np.where(valid.all(axis=0), T, means))),
        consejo="La media es correcta, pero debe ir solo en los huecos. Recuerda que np.where toma "
        "su segundo argumento donde la máscara es True.",
    ),
    Error(
        "Una media por columna, un valor por hueco",
        seccion="0.3",
        id="media-por-columna-un-valor-por-hueco",
    ).si(
        alguna_vez_lanza("boolean array indexing assignment"),
        consejo="Una máscara de la tabla entera pone los huecos en fila, y NumPy ya no sabe de qué "
        "columna es cada uno.",
    ),
    FILAS_POR_COLUMNAS.si(
        a_la_vez(solo_falla_donde(lambda m, n: m != n), alguna_vez_lanza("index .* out of"))
    ),
    SUMA_POR_MEDIA.si(_readable(lambda T, valid, fills: fills(T.sum(axis=0, where=valid)))),
    MEDIANA,
    *AL_CALCULAR,
)
