"""How much of a table is missing."""

from tutor_svd.taller import *

from ._common import skewed, with_gaps

SECCION = "9.2"
DEVUELVE = ("fracciones", "completas")
PISTAS = (
    "np.isnan da una tabla de True y False, que al sumar o promediar cuentan como unos y ceros.",
    "Una fila está incompleta si tiene algún hueco, da igual cuántos. El método any admite axis.",
)


def casos(rng: Azar) -> Casos:
    n = int(rng.integers(4, 8))
    yield Caso("una fila con dos huecos", with_gaps(skewed(rng, n, 3), (0, 0), (0, 2), (2, 2)))
    yield Caso("una tabla cuadrada", with_gaps(skewed(rng, 3, 3), (0, 1), (0, 2), (2, 1)))
    with_zeros = skewed(rng, n + 1, 2) * [0, 1]
    yield Caso("una tabla con ceros", with_gaps(with_zeros, (1, int(rng.integers(2)))))
    yield Caso("una tabla de enteros, sin huecos", skewed(rng, n, 2).astype(int))
    yield Caso("una columna vacía", with_gaps(skewed(rng, 2, 4), (0, 3), (1, 3)))
    years = matrices.de_el_nino(rng, 20)
    yield Caso("unos años de El Niño", np.where(rng.random(years.shape) < 0.06, np.nan, years))


def verificar(result: Resultado, X: Array) -> None:
    shares = como_array(result[0], "fracciones", (X.shape[1],))
    complete = como_entero(result[1], "completas")
    for j, column in enumerate(X.T):
        known = np.count_nonzero(np.isfinite(column))
        exigir(
            cerca(known + shares[j] * len(X), len(X)),
            f"fracciones[{j}] no es la fracción de huecos de la columna {j}.",
        )
    exigir(
        complete == np.count_nonzero(np.isfinite(X.sum(axis=1))),
        "Las fracciones están bien, pero ese no es el número de filas sin ningún hueco.",
    )


VALORES = {"gaps": lambda X: np.isnan(X)}

ERRORES = (
    SUMA_POR_MEDIA.como("Recuentos en lugar de fracciones").si(
        lambda vale, fracciones, m: vale(fracciones=fracciones / m),
        consejo="Das cuántos huecos hay, y se pide qué parte de la columna son.",
    ),
    PORCENTAJE.si(
        lambda vale, fracciones: vale(fracciones=fracciones / 100),
        consejo="Das porcentajes, y se piden fracciones entre 0 y 1.",
    ),
    OTRO_EJE.si(da("fracciones", lambda gaps: gaps.mean(axis=1))),
    COMPLEMENTO.si(
        lambda vale, completas, m: vale(completas=m - completas),
        consejo="Cuentas las filas que tienen algún hueco, y se piden las otras.",
    ),
    Error("Contar huecos en lugar de filas", id="huecos-por-filas").si(
        lambda completas, gaps, m: completas == m - gaps.sum(),
        consejo="Descuentas una fila por cada hueco, y una misma fila puede tener varios.",
    ),
    COMPARAR_CON_NAN.si(lambda fracciones, completas, m: not fracciones.any() and completas == m),
    *AL_CALCULAR,
)
