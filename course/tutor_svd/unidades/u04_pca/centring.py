"""Centring a table, and breaking a function that centres it badly."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, sin_argumentos
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import cumple, entre
from tutor_svd.unidades.u04_pca.common import Array, Rng, offsets


def _centring_cases(rng: Rng) -> Iterator[Caso]:
    def table(n: int, d: int) -> Array:
        return (rng.uniform(-4, 4, (n, d)) + offsets(rng, d)).round(1)

    yield Caso("una tabla alta", table(3, 2))
    yield Caso("una tabla ancha", table(2, 4))
    yield Caso("una tabla cuadrada", table(3, 3))
    yield Caso("una tabla de enteros", 4 * rng.integers(-5, 9, (4, 3)) + np.eye(4, 3, dtype=int))
    yield Caso("una tabla de una sola fila", table(1, 3))
    yield Caso("una tabla de una sola columna", table(5, 1))
    yield Caso("una tabla con una columna constante", table(6, 3) * [-1, 0, 1] + [0, 7, 0])


def _check_centred(result: Any, X: Array) -> None:
    Xc, mean = como_array(result[0], "Xc", X.shape), como_array(result[1], "media", X.shape[1:])
    exigir(
        cerca(Xc.sum(axis=0), 0 * mean, escala=abs(X).max()),
        "Las columnas de Xc no tienen media cero.",
    )
    exigir(cerca(Xc + mean, X), "Al sumar media a cada fila de Xc no se recupera X.")


def _is_rescaled(result: Any, X: Array) -> bool:
    Xc = np.asarray(result[0])
    return any(cerca(Xc * X.std(0, ddof=ddof) + X.mean(0), X, 1e-6) for ddof in (0, 1))


def _is_badly_divided(result: Any, X: Array) -> bool:
    total = X.sum(axis=0)
    quotients = [total / by for by in (1, len(X) - 1, X.shape[1], X.size)]
    floored = total // len(X)
    if not cerca(floored, X.mean(axis=0)):
        quotients.append(floored)
    return any(cerca(result[1], quotient) for quotient in quotients)


CENTRAR = Ejercicio(
    "centrar",
    _centring_cases,
    _check_centred,
    devuelve=("Xc", "media"),
    pistas=(
        "Cada variable tiene su propia media. Si X es n × d, ¿cuántas medias hay, y a lo largo de "
        "qué eje se promedia para obtenerlas?",
        "El eje que indicas en axis es el que desaparece. Al restar un vector de d entradas a una "
        "matriz n × d, NumPy lo resta de todas las filas.",
    ),
    errores=(
        ErrorTipico(
            "Medias de las filas",
            "Has promediado cada observación, mezclando variables distintas. Hace falta una media "
            "por columna: el eje que debe desaparecer es el de las filas.",
            "4.2",
            cumple(lambda r, X: cerca(np.ravel(r[1]), X.mean(axis=1))),
        ),
        ErrorTipico(
            "Una sola media para toda la tabla",
            "Sin axis, mean promedia todas las entradas a la vez. Cada columna necesita la suya.",
            "4.2",
            cumple(lambda r, X: cerca(r[1], X.mean()) or cerca(r[0], X - X.mean())),
        ),
        ErrorTipico(
            "La media, como matriz",
            "Los números son los correctos, pero media debe ser un vector de un solo eje, con "
            "forma (d,). Aquí no hace falta keepdims.",
            "4.2",
            cumple(lambda r, X: np.ndim(r[1]) == 2 and cerca(r[1][0], X.mean(axis=0))),
        ),
        ErrorTipico(
            "La media de los datos ya centrados",
            "Esa media siempre es cero. Devuelve la de X, que permite deshacer el centrado.",
            "4.2",
            cumple(lambda r, X: cerca(r[0] + X.mean(0), X) and cerca(r[1], np.zeros(X.shape[1]))),
        ),
        ErrorTipico(
            "La resta, al revés",
            "Lo que está por encima de la media debe quedar positivo: a X se le resta la media.",
            "4.2",
            cumple(lambda r, X: cerca(r[1], X.mean(axis=0)) and cerca(r[1] - X, r[0])),
        ),
        ErrorTipico(
            "La suma, mal dividida",
            "La media de una columna es su suma entre n, el número de filas, con / y no con //. "
            "El n − 1 es solo para la varianza.",
            "4.1",
            entre(lambda X: len(X) > 1, cumple(_is_badly_divided)),
        ),
        ErrorTipico(
            "Resultados en otro orden",
            "Los dos son correctos, pero va primero la tabla centrada y después la media.",
            "4.2",
            cumple(lambda r, X: cerca(r[0], X.mean(axis=0)) and cerca(np.add(*r), X)),
        ),
        ErrorTipico(
            "Estandarizar en lugar de centrar",
            "Además de restar la media, divides por la desviación típica. Centrar solo traslada "
            "la nube, sin cambiar su forma.",
            "4.7",
            entre(lambda X: np.ptp(X, axis=0).all(), cumple(_is_rescaled)),
        ),
        ErrorTipico(
            "Falta la media",
            "La tabla centrada es correcta, pero se piden dos resultados: return Xc, media.",
            "4.2",
            cumple(lambda r, X: cerca(r + X.mean(axis=0), X)),
        ),
        ErrorTipico(
            "La tabla sigue sin centrar",
            "La media es correcta, pero devuelves X tal cual. La resta crea un array nuevo: "
            "guárdalo y devuelve ese.",
            "4.2",
            cumple(lambda r, X: cerca(r[0], X) and cerca(r[1], X.mean(axis=0))),
        ),
    ),
)


def _share_along(direction: Array, X: Array) -> float:
    return float(np.var(X @ direction) / X.var(axis=0).sum())


def _check_counterexample(result: Any) -> None:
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


def _leftover_share(result: Any) -> float | None:
    """The share of variance along what the shortcut leaves of the mean; None if it leaves none."""
    X = como_array(result, "la tabla", (None, 2))
    exigir(3 <= len(X) <= 20 and np.ptp(X, axis=0).any(), "La tabla no es válida.")
    exigir(_share_along(svd(X - X.mean(axis=0))[2][0], X) >= 0.9, "La nube no es alargada.")
    left = X.mean(axis=0) - X.mean()
    return _share_along(left / norm(left), X) if norm(left) > 1e-12 * abs(X).max() else None


def _is_too_round(result: Any) -> bool:
    X = como_array(result, "la tabla", (None, 2))
    return 3 <= len(X) <= 20 and _share_along(svd(X - X.mean(axis=0))[2][0], X) < 0.9


CONTRAEJEMPLO = Ejercicio(
    "contraejemplo_centrado",
    sin_argumentos,
    _check_counterexample,
    devuelve=("X",),
    pistas=(
        "X.mean() es un solo número. Si las columnas tienen medias 10 y 30, ¿dónde queda el centro "
        "de la nube después de restarlo? Prueba con otras dos medias.",
        "Cuando el centro queda lejos del origen, la SVD apunta hacia él (sección 4.2). Aquí ese "
        "centro cae siempre sobre una misma recta: ¿cómo debe estar tendida la nube respecto a "
        "ella?",
    ),
    errores=(
        ErrorTipico(
            "Columnas con la misma media",
            "Si las dos medias coinciden, restar la media global centra bien la tabla y la función "
            "acierta, por lejos que esté la nube.",
            "4.2",
            cumple(lambda X: _leftover_share(X) is None),
        ),
        ErrorTipico(
            "La nube está mal orientada",
            "Tu tabla queda mal centrada, pero la dirección en la que queda desplazada todavía "
            "recoge demasiada varianza. Gira la nube para que quede atravesada.",
            "4.2",
            cumple(lambda X: (_leftover_share(X) or 0) >= 0.1),
        ),
        ErrorTipico(
            "Medias demasiado próximas",
            "La orientación es buena, pero el error de centrado es pequeño comparado con la "
            "longitud de la nube, y no llega a torcer el eje. Separa más las dos medias.",
            "4.2",
            cumple(lambda X: (share := _leftover_share(X)) is not None and share < 0.1),
        ),
        ErrorTipico(
            "Una nube poco alargada",
            "Para que un componente explique el 90 %, los puntos deben estar casi en línea recta. "
            "Pueden estarlo del todo.",
            "4.1",
            cumple(_is_too_round),
        ),
        ErrorTipico(
            "Observaciones en columnas",
            "Cada punto debe ocupar una fila, con sus dos coordenadas. Traspón la tabla.",
            "4.1",
            cumple(lambda X: len(X) == 2 < np.shape(X)[1]),
        ),
    ),
)
