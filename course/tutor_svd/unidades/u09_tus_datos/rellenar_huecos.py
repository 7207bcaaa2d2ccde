"""Fill the gaps of two tables with what the training rows alone say."""

from tutor_svd.taller import *

from ._common import skewed, with_gaps

SECCION = "9.2"
DEVUELVE = ("R_ent", "R_nuevo")
PROHIBIDO = ("sklearn",)
PISTAS = (
    "Hace falta un solo vector, con una mediana por columna, y sale de X_ent. Casi todas las "
    "funciones de NumPy tienen una hermana que se salta los huecos, cuyo nombre empieza por nan.",
    "np.where(condición, a, b) elige entrada a entrada, repite un vector a lo largo de las filas y "
    "crea un array nuevo.",
)


def casos(rng: Azar) -> Casos:
    def new_rows(n: int, d: int, *places: tuple[int, int]) -> Array:
        return with_gaps(skewed(rng, n, d) + 40.5, *places)

    known = with_gaps(skewed(rng, 4, 2), (0, 0), (2, 1))
    yield Caso("dos tablas pequeñas", known, new_rows(3, 2, (1, 0), (0, 1)))
    known = with_gaps(skewed(rng, 5, 3), (1, 0), (3, 2))
    yield Caso("un número par de valores conocidos", known, new_rows(3, 3, (0, 0), (2, 2)))
    known = with_gaps(skewed(rng, 4, 4), (0, 1), (3, 2))
    yield Caso("tablas cuadradas", known, new_rows(4, 4, (0, 3), (2, 1)))
    known = skewed(rng, 4, 2).astype(int)
    yield Caso("un entrenamiento de enteros, sin huecos", known, new_rows(3, 2, (0, 0), (1, 1)))
    known = with_gaps(skewed(rng, 6, 3), (4, 1))
    yield Caso("una sola fila nueva", known, new_rows(1, 3, (0, 0), (0, 1)))
    known = with_gaps(skewed(rng, 6, 2), (5, 0))
    known[0] = 0
    yield Caso("unos ceros que no son huecos", known, new_rows(3, 2, (2, 0)) * [1, 0])


def _splits_in_half(value: float, column: Array) -> bool:
    """Whether the value lies midway between the two central ones of those that are known."""
    known = np.sort(column[np.isfinite(column)])
    return cerca(2 * value, known[(len(known) - 1) // 2] + known[len(known) // 2])


def verificar(result: Resultado, X_ent: Array, X_nuevo: Array) -> None:
    for name, value, X in zip(DEVUELVE, result, (X_ent, X_nuevo), strict=True):
        filled, gaps = como_array(value, name, X.shape), np.isnan(X)
        exigir(
            cerca(filled[~gaps], X[~gaps]), f"En {name} han cambiado valores que sí se conocían."
        )
        for i, j in np.argwhere(gaps):
            exigir(
                _splits_in_half(filled[i, j], X_ent[:, j]),
                f"{name}[{i}, {j}] no es la mediana de esa columna en el entrenamiento.",
            )


def _is_filled_with(filled: Array, X: Array, values: Array) -> bool:
    gaps = np.isnan(X)
    return bool(gaps.any()) and cerca(filled[gaps], np.broadcast_to(values, X.shape)[gaps])


_several_rows = filtro(lambda X_nuevo: len(X_nuevo) > 1)
VALORES = {
    "new_gaps_hold": lambda R_nuevo, X_nuevo: lambda v: _is_filled_with(R_nuevo, X_nuevo, v),
    "both": lambda X_ent, X_nuevo: np.vstack([X_ent, X_nuevo]),
}

ERRORES = (
    Error("La media en lugar de la mediana", id="media-por-mediana").si(
        lambda new_gaps_hold, X_ent: new_gaps_hold(np.nanmean(X_ent, axis=0)),
        consejo="Rellenas con la media, a la que arrastra un solo valor extremo. Se pide el valor "
        "central.",
    ),
    AJUSTAR_CON_LOS_NUEVOS.como("Cada tabla, con sus propias medianas", seccion="9.5").si(
        _several_rows(lambda new_gaps_hold, X_nuevo: new_gaps_hold(np.nanmedian(X_nuevo, axis=0))),
        consejo="Los huecos de X_nuevo se rellenan con lo que dicen sus compañeras de lote, y una "
        "fila sola no tendría con qué. El relleno se aprende del entrenamiento.",
    ),
    FUGA.si(lambda new_gaps_hold, both: new_gaps_hold(np.nanmedian(both, axis=0))),
    OTRO_EJE.como("Una sola mediana para toda la tabla").si(
        lambda new_gaps_hold, X_ent: new_gaps_hold(np.nanmedian(X_ent)),
        consejo="Todos tus huecos reciben el mismo número, y cada columna mide una cosa distinta.",
    ),
    Error("Un hueco no es un cero", id="hueco-por-cero").si(
        lambda new_gaps_hold: new_gaps_hold(0),
        consejo="Tus huecos acaban valiendo cero, que es una medida, y casi siempre muy rara.",
    ),
    HUECOS_EN_LA_MEDIA.como("Los huecos entran en la mediana").si(
        lambda R_ent, R_nuevo, X_ent: (
            np.isnan(R_ent).any() and not np.isnan(R_nuevo[:, ~np.isnan(X_ent).any(axis=0)]).any()
        ),
        consejo="La mediana de una columna que tiene algún nan es nan, así que rellenas un hueco "
        "con otro. Los huecos no deben entrar en la cuenta.",
    ),
    COMPARAR_CON_NAN.si(siempre(lambda R_nuevo, X_nuevo: np.array_equal(R_nuevo, X_nuevo, True))),
    *AL_CALCULAR,
)
