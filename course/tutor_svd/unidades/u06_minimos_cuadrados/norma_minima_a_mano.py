"""The least-squares solution of minimum norm, with pencil and paper."""

from tutor_svd.taller import *

SECCION = "6.2"
DEVUELVE = ("w",)
PROHIBIDO = SIN_SVD
ENUNCIADO = {"X": (None, 2), "y": (None,)}
PISTAS = (
    "Todas las filas de X son múltiplos de una. Escribe X como el producto exterior de dos "
    "vectores de enteros.",
    "Divide cada uno de esos vectores por su longitud para obtener u₁ y v₁. El producto de las dos "
    "longitudes es σ₁.",
    "Solo hay una capa, así que la suma de la sección 6.2 tiene un solo término.",
)


def _fits_best(w: Array, X: Array, y: Array) -> bool:
    return cerca(X.T @ X @ w, X.T @ y, 1e-6)


def _is_shortest(w: Array, X: Array) -> bool:
    return cerca(svd(X)[2][1] @ w, 0, 2e-7, float(norm(w)))


def verificar(result: Resultado, X: Array, y: Array) -> None:
    w = como_array(result, "w", (2,))
    exigir(_fits_best(w, X, y), "Tu residuo y − Xw no es perpendicular a las columnas de X.")
    exigir(_is_shortest(w, X), "El error es mínimo, pero hay pesos más cortos que ajustan igual.")


def admitir(X: Array, y: Array) -> None:
    exigir(matrix_rank(X) == 1, "X debe tener rango uno, para que su SVD se vea a simple vista.")
    exigir(len(X) == len(y) and (y @ X).any(), "y necesita un número por fila de X, y Xᵀy ≠ 0.")


def _is_off_by_lengths(vale: Formula, w: Array, X: Array, s: Array) -> bool:
    """X is an outer product of two integer vectors, whose lengths multiply to σ₁."""
    row = X[abs(X).sum(axis=1).argmax()]
    length = norm(row) / np.gcd(*row.round().astype(int))
    powers = [(i, j) for i in range(-2, 3) for j in range(-2, 3)]
    return any(vale(w / length**i / (s[0] / length) ** j) for i, j in powers)


ERRORES = (
    Error("Una solución que no es la más corta", id="solucion-que-no-es-la-mas-corta").si(
        _fits_best,
        consejo="Tus pesos tienen una parte en el núcleo de X, que los alarga sin cambiar la "
        "predicción. La solución de norma mínima es un múltiplo de v₁.",
    ),
    Error("El tamaño no cuadra con σ", seccion="6.1", id="tamano-no-cuadra-con-sigma").si(
        _is_off_by_lengths,
        consejo="La dirección es la buena. Comprueba que u₁ y v₁ miden 1 y que divides una sola "
        "vez por σ₁: X estira, y para deshacerlo hay que encoger.",
    ),
    SIGNOS.si(lambda vale, w: vale(-w)),
    Error("Solo la dirección", id="solo-la-direccion").si(
        lambda w, X: _is_shortest(w, X) and cerca(norm(w), 1),
        consejo="Ese es v₁. Da la dirección de la solución, pero no su tamaño, que depende de y.",
    ),
    Error("Un número por fila", seccion="6.1", id="numero-por-fila").si(
        lambda w, y: w.shape == y.shape != (2,),
        consejo="Devuelves un número por fila de X, y hay un peso por cada columna.",
    ),
    COLUMNA_POR_VECTOR.si(lambda vale, w: w.ndim == 2 and vale(w.ravel())),
)
