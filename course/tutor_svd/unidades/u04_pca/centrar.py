"""Centre a table."""

from tutor_svd.taller import *

from ._common import offsets

SECCION = "4.2"
DEVUELVE = ("Xc", "media")
HITOS = HITOS_DEL_CENTRADO
PISTAS = (
    "Cada variable tiene su propia media. Si X es n × d, ¿cuántas medias hay, y a lo largo de qué "
    "eje se promedia para obtenerlas?",
    "El eje que indicas en axis es el que desaparece. Al restar un vector de d entradas a una "
    "matriz n × d, NumPy lo resta de todas las filas.",
)


def casos(rng: Azar) -> Casos:
    def table(n: int, d: int) -> Array:
        return (rng.uniform(-4, 4, (n, d)) + offsets(rng, d)).round(1)

    yield Caso("una tabla alta", table(3, 2))
    yield Caso("una tabla ancha", table(2, 4))
    yield Caso("una tabla cuadrada", table(3, 3))
    yield Caso("una tabla de enteros", 4 * rng.integers(-5, 9, (4, 3)) + np.eye(4, 3, dtype=int))
    yield Caso("una tabla de una sola fila", table(1, 3))
    yield Caso("una tabla de una sola columna", table(5, 1))
    yield Caso("una tabla con una columna constante", table(6, 3) * [-1, 0, 1] + [0, 7, 0])


def verificar(result: Resultado, X: Array) -> None:
    Xc, mean = como_array(result[0], "Xc", X.shape), como_array(result[1], "media", X.shape[1:])
    exigir(
        cerca(Xc.sum(axis=0), 0 * mean, escala=abs(X).max()),
        "Las columnas de Xc no tienen media cero.",
    )
    exigir(cerca(Xc + mean, X), "Al sumar media a cada fila de Xc no se recupera X.")


def _is_badly_divided(media: Array, X: Array, m: int, n: int) -> bool:
    floored = cerca(media, X.sum(axis=0) // m) and not cerca(media, X.mean(axis=0))
    return floored or any(cerca(media * by, X.sum(axis=0)) for by in (1, m - 1, n, m * n))


ERRORES = (
    MEDIAS_DE_FILAS.si(
        da("media", lambda X: X.mean(axis=1), lambda X: X.mean(axis=1, keepdims=True))
    ),
    UNA_SOLA_MEDIA.si(da("media", lambda X: X.mean()), da("Xc", lambda X: X - X.mean())),
    MEDIA_TRAS_CENTRAR.si(lambda vale, media, X: vale(media=media + X.mean(axis=0))),
    REDONDEAR.como("La suma, mal dividida", seccion="4.1").si(
        entre(lambda m: m > 1, _is_badly_divided),
        consejo="La media de una columna es su suma entre n, el número de filas, con / y no con "
        "//. El n − 1 es solo para la varianza.",
    ),
    ESTANDARIZAR.si(
        entre(lambda X: X.std(axis=0).all(), lambda vale, Xc, X: vale(Xc=Xc * X.std(0))),
        entre(lambda X: X.std(axis=0).all(), lambda vale, Xc, X: vale(Xc=Xc * X.std(0, ddof=1))),
    ),
    RESULTADO_PERDIDO.como("La tabla sigue sin centrar").si(
        lambda vale, Xc, media: vale(Xc=Xc - media),
        consejo="La media es correcta, pero devuelves X tal cual: una resta crea otro array.",
    ),
    MINIMO_Y_MAXIMO,
    MEDIANA,
    SIN_CENTRAR,
    *AL_CALCULAR,
)
