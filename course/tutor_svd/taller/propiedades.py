"""Para escribir propiedades: leer el resultado de una respuesta y exigirle algo."""

from typing import Any

import numpy as np

from tutor_svd._engine.faults import Defecto, Fallo, WrongShape, exigir, least_tolerance
from tutor_svd._engine.plain import Opaque

TOLERANCIA = 1e-8
_LARGEST = 1e100  # beyond this, checking the value could itself overflow


def como_array(valor: Any, nombre: str, forma: tuple[int | None, ...] | None = None) -> np.ndarray:
    """El valor como array de reales finitos y con esa forma exacta; None admite cualquier eje."""
    if isinstance(valor, Opaque | str) or valor is None:
        raise Fallo(f"Se esperaban números en {nombre}, y hay {_what_it_is(valor)}.")
    try:
        array = np.asarray(valor)
    except ValueError:
        raise Fallo(
            f"En {nombre} hay partes de distinto tamaño.", Defecto.PARTES_DESIGUALES
        ) from None
    exigir(array.dtype.kind in "biufc", f"En {nombre} hay algo que no es un número.")
    if array.shape == (0,) and forma and 0 in forma:  # an empty list cannot say its shape
        array = array.reshape([n or 0 for n in forma])
    array = _shaped(array, nombre, forma)
    size = np.abs(array).max(initial=0)
    if not size < _LARGEST:
        exigir(
            np.isfinite(array).all(), f"En {nombre} hay valores NaN o infinitos.", Defecto.NO_FINITO
        )
        raise Fallo(f"En {nombre} hay valores desmesuradamente grandes.")
    if array.dtype.kind == "c" and np.abs(array.imag).max(initial=0) > 1e-12 * size:
        raise Fallo(f"En {nombre} hay números complejos.", Defecto.COMPLEJO)
    return array.real.astype(float)


def como_numero(valor: Any, nombre: str) -> float:
    return float(como_array(valor, nombre, ()))


def como_entero(valor: Any, nombre: str) -> int:
    number = como_numero(valor, nombre)
    exigir(number == round(number), f"Se esperaba un entero en {nombre}, y vale {number:g}.")
    return round(number)


def cerca(a: Any, b: Any, tolerancia: float = TOLERANCIA, escala: float | None = None) -> bool:
    """Si `a` y `b` tienen la misma forma y difieren como mucho en `tolerancia` · `escala`.

    La escala es, si no se da, la mayor entrada de `b` (o 1 si `b` es nula). Dala cuando `b`
    pueda ser cero salvo por el redondeo.
    """
    a, b = np.asarray(a), np.asarray(b)
    tolerancia = max(tolerancia, least_tolerance())
    if a.shape != b.shape:
        return False
    if escala is None:
        escala = float(np.abs(b * 1.0).max(initial=0))
    return bool(np.abs(a * 1.0 - b * 1.0).max(initial=0) <= tolerancia * (escala or 1.0))


def columnas_ortonormales(Q: Any, tolerancia: float = TOLERANCIA) -> bool:
    Q = np.asarray(Q)
    return cerca(Q.T @ Q, np.eye(Q.shape[1]), tolerancia)


def valores_singulares_de(A: Any) -> np.ndarray:
    return np.linalg.svd(A.toarray() if hasattr(A, "toarray") else A, compute_uv=False)


def centrada(X: Any) -> np.ndarray:
    return X - np.mean(X, axis=0)


def _shaped(array: np.ndarray, name: str, shape: tuple[int | None, ...] | None) -> np.ndarray:
    if shape is None:
        return array
    fits = array.ndim == len(shape) and all(
        wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
    )
    if not fits:
        whose = f"de {name}".replace("de el ", "del ")
        wanted, found = shape_text(shape), shape_text(array.shape)
        text = f"Falla la forma {whose}: se pide {wanted}, y devuelves {found}."
        raise Fallo(text, Defecto.FORMA, WrongShape(name, shape, array.shape))
    return array


def shape_text(shape: tuple[int | None, ...]) -> str:
    if not shape:
        return "un solo número"
    if None in shape:
        kind = "un vector (un eje)" if len(shape) == 1 else "una matriz"
        sides = zip(shape, ("filas", "columnas"), strict=False)
        return kind + "".join(f" de {n} {side}" for n, side in sides if n is not None)
    return f"un array de forma {shape}"


def _what_it_is(value: Opaque | str | None) -> str:
    if isinstance(value, Opaque):
        return value.description
    return "None" if value is None else "un texto"
