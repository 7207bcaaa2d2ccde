"""A table that breaks a PCA which subtracts one mean from all its entries."""

from tutor_svd.taller import *

SECCION = "4.2"
DEVUELVE = ("X",)
PISTAS = (
    "X.mean() es un solo número. Si las columnas tienen medias 10 y 30, ¿dónde queda el centro de "
    "la nube después de restarlo? Prueba con otras dos medias.",
    "Cuando el centro queda lejos del origen, la SVD apunta hacia él (sección 4.2). Aquí ese "
    "centro cae siempre sobre una misma recta: ¿cómo debe estar tendida la nube respecto a ella?",
)


def _share_along(direction: Array, X: Array) -> float:
    return float(np.var(X @ direction) / X.var(axis=0).sum())


def verificar(result: Resultado) -> None:
    X = como_array(result, "la tabla", (None, 2))
    exigir(3 <= len(X) <= 20, "La tabla debe tener entre 3 y 20 filas.")
    exigir(np.ptp(X, axis=0).any(), "Todas las filas son iguales: no hay varianza que explicar.")
    X = X / abs(X).max()
    best = _share_along(svd(X - X.mean(axis=0))[2][0], X)
    exigir(
        best >= 0.9 - 1e-9,
        f"El verdadero primer componente explica el {100 * best:.1f} % de la varianza, y debe "
        "explicar al menos el 90 %.",
    )
    found = _share_along(svd(X - X.mean())[2][0], X)
    exigir(
        found <= 0.1 + 1e-9,
        f"La dirección que da la función recoge el {100 * found:.1f} % de la varianza, y no debe "
        "pasar del 10 %.",
    )


VALORES = {
    "best": lambda X: _share_along(svd(centrada(X))[2][0], X),
    "is_valid": lambda X, best: (
        X.shape[1] == 2 and 3 <= len(X) <= 20 and np.ptp(X, axis=0).any() and best >= 0.9
    ),
    "offset": lambda X: X.mean(axis=0) - X.mean(),  # what the shortcut leaves of the mean
    "is_centred": lambda X, offset: norm(offset) <= 1e-12 * abs(X).max(),
    "share": lambda X, offset, is_centred: (
        np.nan if is_centred else _share_along(offset / norm(offset), X)
    ),
}

ERRORES = (
    Error("Columnas con la misma media", id="columnas-con-la-misma-media").si(
        lambda is_valid, is_centred: is_valid and is_centred,
        consejo="Si las dos medias coinciden, restar la media global centra bien la tabla y la "
        "función acierta, por lejos que esté la nube.",
    ),
    Error("La nube está mal orientada", id="nube-esta-mal-orientada").si(
        lambda is_valid, share: is_valid and share >= 0.1,
        consejo="Tu tabla queda mal centrada, pero la dirección en la que queda desplazada todavía "
        "recoge demasiada varianza. ¿Hacia dónde se desplaza, y hacia dónde se alarga?",
    ),
    Error("Medias demasiado próximas", id="medias-demasiado-proximas").si(
        lambda is_valid, share: is_valid and share < 0.1,
        consejo="La orientación es buena, pero tus dos medias se parecen tanto que el error de "
        "centrado es pequeño frente a la longitud de la nube, y no llega a torcer el eje.",
    ),
    Error("Una nube poco alargada", seccion="4.1", id="nube-poco-alargada").si(
        lambda X, best: X.shape[1] == 2 and 3 <= len(X) <= 20 and best < 0.9,
        consejo="Para que un componente explique el 90 %, los puntos deben estar casi en línea "
        "recta. Pueden estarlo del todo.",
    ),
    OBSERVACIONES_EN_COLUMNAS.si(lambda X: len(X) == 2 < X.shape[1]),
)
