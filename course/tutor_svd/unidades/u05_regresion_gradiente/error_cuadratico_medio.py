"""The mean squared error of a linear model."""

from tutor_svd.taller import *

from ._common import FACTOR_ORDER, STAR, problems

SECCION = "5.3"
DEVUELVE = ("error",)
HITOS = HITOS_DEL_DESCENSO
PISTAS = (
    "Calcula primero las predicciones, que tienen la forma de Z, y después los residuos.",
    "Eleva cada residuo al cuadrado antes de promediar. Sin axis, np.mean promedia todas las "
    "entradas de una matriz.",
)


def casos(rng: Azar) -> Casos:
    for kind, (X, Z, W) in problems(rng):
        yield Caso(kind, X, Z, W)
    yield Caso("residuos muy pequeños", X, 1e-4 * Z, 1e-4 * W)


def verificar(result: Resultado, X: Array, Z: Array, W: Array) -> None:
    exigir(
        cerca(como_numero(result, "el error") * Z.size, norm(Z - X @ W) ** 2),
        "El resultado no es la media de los cuadrados de todas las entradas de Z − XW.",
    )


VALORES = {"R": lambda X, Z, W: Z - X @ W, "q": lambda Z: Z.shape[1]}

ERRORES = (
    SUMA_POR_MEDIA.si(lambda vale, r, Z: vale(r / Z.size)),
    SOLO_POR_FILAS.si(lambda vale, r, q: vale(r / q)),
    OTRO_ERROR.como("Contar las entradas de X").si(
        lambda vale, r, q, n: vale(r * n / q),
        consejo="Hay un residuo por cada entrada de Z, y tú cuentas las de X.",
    ),
    Error("La norma espectral", id="norma-espectral").si(
        imita(lambda Z, R: norm(R, 2) ** 2 / Z.size),
        consejo="Con una matriz, norm(R, 2) es σ₁. La que suma todos los cuadrados es la de "
        "Frobenius.",
    ),
    OTRO_ERROR.como("Una raíz de más", seccion="5.1").si(
        lambda vale, r: vale(r**2),
        lambda vale, r, Z: vale(r**2 / Z.size),
        consejo="Tu resultado lleva una raíz cuadrada, quizá la de norm. Se pide la media de los "
        "cuadrados, sin raíz.",
    ),
    OTRO_ERROR.como("Un medio de más").si(
        lambda vale, r: vale(2 * r),
        lambda vale, r, q: vale(2 * r / q),
        lambda vale, r, Z: vale(2 * r / Z.size),
        consejo="El factor ½ pertenece a S, la función que derivamos. El error cuadrático medio no "
        "lo lleva.",
    ),
    SUMAR_CON_SIGNOS.como("Promediar sin elevar antes al cuadrado", seccion="5.1").si(
        da("r", lambda R: R.mean(), lambda R: -R.mean(), lambda R: R.mean() ** 2),
        da("r", lambda R: abs(R).mean(), lambda R: norm(R) / R.size, lambda R: norm(R) / len(R)),
        consejo="Cada residuo se eleva al cuadrado, y solo después se hace la media.",
    ),
    SIN_RESUMIR.como("Un error por fila o por columna").si(
        lambda vale, r, Z: r.ndim == 1 and any(vale(r.sum() / by) for by in (1, *Z.shape, Z.size)),
        consejo="Has recorrido un solo eje, como hace el sum de Python, y se pide un único número "
        "para toda Z.",
    ),
    PARENTESIS.como("El cuadrado, mal colocado", seccion="5.1").si(
        imita(lambda X, Z, W: np.mean(Z - (X @ W) ** 2)),
        imita(lambda X, Z, W: np.mean(Z**2 - (X @ W) ** 2)),
        consejo="Tu cuadrado no abarca el residuo entero: ** se aplica antes que la resta.",
    ),
    DIVISOR.si(lambda vale, r, q: vale(r / q**2)),
    UNOS_DE_MAS.si(choca_en_producto(lambda W: (len(W) + 1, len(W)))),
    STAR,
    FACTOR_ORDER,
    Error("RᵀR es una matriz", id="rTr-es-una-matriz").si(
        lambda r, Z: r.shape == (Z.shape[1],) * 2,
        consejo="Su diagonal tiene la suma de cuadrados de cada salida, y el resto sobra. El "
        "producto @ mezcla unas salidas con otras.",
    ),
    NO_LINEAL,
    MEDIANA,
    *AL_CALCULAR,
)
