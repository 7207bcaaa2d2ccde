"""A matrix that stretches far more than its longest column."""

from tutor_svd.taller import *

SECCION = "1.4"
DEVUELVE = ("A",)
PISTAS = (
    "Las columnas son las imágenes de los ejes. La función falla cuando una dirección oblicua se "
    "estira mucho más que cualquiera de ellos.",
    "Ax es una combinación de las columnas. ¿Cómo deben ser entre sí para que, al combinarlas, se "
    "refuercen al máximo?",
    "Con n columnas de longitud 1, σ₁ nunca pasa de √n. Eso te dice cuántas necesitas.",
)


def _stretch_ratio(A: Any) -> float:
    return float(norm(A, 2) / norm(A, axis=0).max())


def verificar(result: Resultado) -> None:
    A = como_array(result, "el resultado", (None, None))
    exigir(A.any(), "La matriz no puede ser nula.")
    exigir(max(A.shape) <= 20, "La matriz tiene más de 20 filas o columnas.")
    ratio = _stretch_ratio(A / abs(A).max())
    exigir(
        ratio >= 3 - 1e-9,
        f"En tu matriz, σ₁ es {ratio:.3f} veces la columna más larga, y debe ser al menos 3 veces.",
    )


VALORES = {
    "is_valid": lambda A: A.ndim == 2 and A.any() and max(A.shape) <= 20,
    "B": lambda A: como_array(A, "A") / abs(A).max(),
    "live": lambda B: B[:, B.any(axis=0)],
}

ERRORES = por_orden(
    Error("Un vector en lugar de una matriz", seccion="0.2", id="vector-en-lugar-de-una-matriz").si(
        lambda r: r.ndim == 1,
        consejo="Un array de un solo eje no tiene filas ni columnas. Una matriz de una sola fila "
        "lleva dos pares de corchetes.",
    ),
    Error(
        "Columnas perpendiculares",
        seccion="1.2",
        id="columnas-perpendiculares-en-contraejemplo-columnas",
    ).si(
        lambda is_valid, B: is_valid and B.shape[1] > 1 and cerca(B.T @ B, np.diag(sum(B * B))),
        consejo="Si las columnas son perpendiculares, los ejes ya son los vᵢ y la función acierta.",
    ),
    Error("Pocas columnas", id="pocas-columnas").si(
        lambda is_valid, B: is_valid and B.shape[1] < 9,
        consejo="Con tan pocas columnas no se llega a 3, aunque se refuercen todo lo posible. "
        "Añadir filas o agrandar las entradas no ayuda.",
    ),
    Error("Columnas desiguales", seccion="1.1", id="columnas-desiguales").si(
        lambda vale, is_valid, live: is_valid and vale(live / norm(live, axis=0)),
        consejo="Las direcciones de tus columnas sirven, pero las cortas aportan poco a σ₁, y el "
        "atajo solo mira la más larga.",
    ),
    Error("Columnas que no se refuerzan", id="columnas-que-no-se-refuerzan").si(
        lambda is_valid, B: is_valid and _stretch_ratio(B) < 3,
        consejo="Tienes bastantes columnas, pero demasiadas son nulas o apuntan en direcciones "
        "distintas, y al combinarlas apenas se suman sus longitudes.",
    ),
)
