"""How far new observations lie from what a PCA recovers of them."""

from tutor_svd.graficos import pca as graficos
from tutor_svd.taller import *

from ._common import ACCURACY, cloud, integer_cloud, slanted, some_rows

SECCION = "4.6"
DEVUELVE = ("distancias",)
HITOS = HITOS_DEL_PCA
PISTAS = (
    "Todo lo que se aprende, la media y los componentes, sale de X. X_nuevo solo se usa después.",
    "Lleva X_nuevo a sus k puntuaciones y tráelo de vuelta. Al restar, cuida que las dos tablas "
    "estén centradas, o que no lo esté ninguna.",
    "Te queda una matriz de residuos con una fila por observación, y quieres la longitud de cada "
    "fila. np.linalg.norm admite axis.",
)


def casos(rng: Azar) -> Casos:
    def new(m: int, d: int) -> Array:
        return rng.uniform(-5, 20, (m, d)).round(1)

    yield Caso("tres puntos nuevos del plano", slanted(rng), new(3, 2), 1)
    yield Caso("una sola observación nueva", cloud(rng, 5, 3), new(1, 3), 2)
    yield Caso("unas tablas de enteros", integer_cloud(rng, 6, 3), new(3, 3).astype(int), 1)
    yield Caso("una tabla ancha", cloud(rng, 4, 6), new(2, 6), 2)
    yield Caso("una tabla de rango deficiente", cloud(rng, 7, 5, [9, 5, 2]), new(4, 5), 3)
    years = some_rows(rng, datos.el_nino(), 44)
    yield Caso("unos años de El Niño", years[:40], years[40:], 1)


def verificar(result: Resultado, X: Array, X_nuevo: Array, k: int) -> None:
    distances = como_array(result, "las distancias", (len(X_nuevo),))
    exigir(distances.min() >= 0, "Hay una distancia negativa.")
    scores = (X_nuevo - X.mean(axis=0)) @ svd(centrada(X))[2].T
    exigir(
        cerca(distances, norm(scores[:, k:], axis=1), ACCURACY, norm(scores, axis=1).max()),
        "No son las distancias entre cada fila de X_nuevo y lo que recupera de ella el PCA de X.",
    )


VALORES = {
    "mean": lambda X: X.mean(axis=0),
    "Y": lambda X_nuevo, mean: X_nuevo - mean,
    "axes": lambda Xc: svd(Xc)[2],
    "outside": lambda k, axes: axes[k:].T @ axes[k:],
    "lost": lambda Y, outside: Y @ outside,
    "raw": lambda X: np.vstack([X, -X]),  # centred already, with the axes of X as it came
}
# Axes of zero variance are arbitrary, and in the plane V is too like its transpose.
_unique_axes = filtro(lambda n, Xc: matrix_rank(Xc) == n > 2)

ERRORES = (
    MEDIA_DE_LOS_NUEVOS.si(
        lambda vale, mean, Y: vale(X_nuevo=centrada(Y) + mean),
        da("r", lambda Y, outside: norm(centrada(Y) @ outside + Y.mean(axis=0), axis=1)),
    ),
    AJUSTAR_CON_LOS_NUEVOS.como("Ajustar con los datos nuevos").si(
        lambda vale, X, X_nuevo: vale(X=np.vstack([X, X_nuevo])),
        lambda vale, X_nuevo: vale(X=X_nuevo),
        lambda vale, Y: vale(X=np.vstack([Y, -Y]), X_nuevo=Y),
        consejo="Si X_nuevo interviene en el ajuste, los componentes giran hacia lo raro y lo "
        "disimulan. El PCA se ajusta solo con X.",
    ),
    SIN_CENTRAR.si(
        lambda vale, raw: vale(X=raw),
        lambda vale, Y, raw: vale(X=raw, X_nuevo=Y),
        dibujo=lambda ax, r, X, X_nuevo, k: graficos.eje_sin_centrar(ax, X),
    ),
    PROYECTAR_SIN_CENTRAR.como("La media se queda por el camino").si(
        da("r", lambda mean, lost: norm(lost + mean, axis=1)),
        da("r", lambda mean, lost: norm(lost - mean, axis=1)),
        lambda vale, Xc: vale(X=Xc),
        da("r", lambda X_nuevo, mean, outside: norm(X_nuevo @ outside - mean, axis=1)),
        consejo="Los componentes son correctos, pero pierdes la media de X. Los ejes pasan por "
        "ella, y una observación y su reconstrucción deben medirse desde el mismo origen.",
    ),
    SIN_RAIZ.si(lambda vale, r: vale(r**0.5), lambda vale, r, n: vale((r * n) ** 0.5)),
    UNA_SOLA_NORMA.como("No es una distancia por fila").si(
        lambda r, lost: any(cerca(r, norm(lost, order), 1e-5) for order in (None, 1, 2)),
        da("r", lambda lost: lost, lambda lost: norm(lost, axis=0)),
        da("r", lambda lost: norm(lost, axis=1)[:, None], lambda lost: norm(lost, axis=1).mean()),
        consejo="Los residuos son los correctos, pero se pide un vector con la longitud de cada "
        "fila: debe desaparecer el eje de las columnas, y solo ese. Ojo: el segundo argumento de "
        "norm no es el eje.",
    ),
    Error("Otra medida del residuo", id="otra-medida-del-residuo").si(
        da("r", lambda lost: abs(lost).sum(axis=1), lambda lost: abs(lost).mean(axis=1)),
        lambda vale, r, n: vale(r * n**0.5),
        consejo="La distancia euclídea es la raíz de la suma de los cuadrados, sin promediar y sin "
        "valores absolutos.",
    ),
    Error("Distancia a la media", id="distancia-a-la-media").si(
        da("r", lambda Y: norm(Y, axis=1), lambda Y, lost: norm(Y - lost, axis=1)),
        consejo="Mides cuánto se aleja de la media la observación, o su proyección. Se pide lo que "
        "separa a la observación de su proyección: la parte que los componentes no explican.",
    ),
    OTROS_COMPONENTES.si(
        entre(lambda k, Xc: matrix_rank(Xc) > k, lambda vale, k: vale(k=k + 1)),
        lambda vale, k: vale(k=k - 1),
    ),
    ULTIMOS_COMPONENTES.si(_unique_axes(da("r", lambda k, Y, axes: norm(Y @ axes[:-k].T, axis=1)))),
    V_POR_VT.si(_unique_axes(da("r", lambda k, Y, axes: norm(Y @ axes[:, k:], axis=1)))),
    TODOS_LOS_COMPONENTES.si(_unique_axes(lambda vale, n: vale(k=n))),
    Error("Las distancias de los datos conocidos", id="distancias-de-los-datos-conocidos").si(
        lambda vale, X: vale(X_nuevo=X),
        consejo="Mides los residuos de X, que solo sirve para ajustar. Se piden los de X_nuevo.",
    ),
    Error("Falta el camino de vuelta", id="falta-el-camino-de-vuelta").si(
        actua_como(lambda k, Y, axes: norm(Y - Y @ axes[:k].T, axis=1)),
        da("r", lambda Y, lost: norm(Y, axis=1) - norm(Y - lost, axis=1)),
        consejo="Comparas cada observación con sus puntuaciones, que están en otros ejes. La "
        "distancia se mide hasta su reconstrucción, que es un punto de d variables.",
    ),
    UNA_SOLA_MEDIA.si(lambda vale, X: vale(X=np.vstack([X, 2 * X.mean() - X]))),
    *EN_UN_PCA,
    *AL_CALCULAR,
)
