"""Using a fitted PCA: there, back, and what is lost on the way."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from tutor_svd import matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico, Sintoma
from tutor_svd.excepciones import actua_como, siempre_lanza
from tutor_svd.graficos import pca as graficos
from tutor_svd.propiedades import cerca, como_array, exigir
from tutor_svd.sintomas import alguno, cumple, entre, imita
from tutor_svd.unidades.u04_pca.common import (
    ACCURACY,
    Array,
    Rng,
    cloud,
    integer_cloud,
    offsets,
    sea,
    slanted,
    some_rows,
)

# Observations, variables and components.
_SIZES = {
    "varias observaciones y un componente": (3, 2, 1),
    "una sola observación": (1, 3, 2),
    "tantos componentes como variables": (4, 3, 3),
    "tantas observaciones como variables": (3, 3, 2),
    "más variables que observaciones": (2, 5, 3),
    "unos datos de tipo entero": (6, 4, 2),
}


def _model_cases(rng: Rng, scores: bool) -> Iterator[Caso]:
    for kind, (n, d, k) in _SIZES.items():
        mean = offsets(rng, d)
        data = rng.uniform(-3, 6, (n, k)) if scores else rng.uniform(-3, 6, (n, d)) + mean
        data = data.round().astype(int) if kind.endswith("entero") else data.round(1)
        yield Caso(kind, data, mean, matrices.ortogonal(rng, d)[:k])


def _check_scores(result: Any, X: Array, media: Array, componentes: Array) -> None:
    scores = como_array(result, "las puntuaciones", (len(X), len(componentes)))
    left_over = X - media - scores @ componentes
    exigir(
        cerca(left_over @ componentes.T, 0 * scores, escala=abs(X).max()),
        "No son las coordenadas de cada observación sobre los componentes, desde la media.",
    )


PROYECTAR = Ejercicio(
    "proyectar",
    lambda rng: _model_cases(rng, scores=False),
    _check_scores,
    devuelve=("puntuaciones",),
    pistas=(
        "Piensa en una sola observación. Su puntuación en un componente es un producto escalar: "
        "¿de qué dos vectores?",
        "Un producto de matrices hace todos esos productos escalares a la vez. Tienes una matriz "
        "n × d y otra k × d, y quieres una n × k.",
    ),
    errores=(
        ErrorTipico(
            "Sin restar la media",
            "Los ejes del PCA pasan por la media, no por el origen: réstala antes de proyectar.",
            "4.6",
            alguno(imita(lambda X, mean, C: X @ C.T), imita(lambda X, mean, C: X @ C)),
        ),
        ErrorTipico(
            "La media de los datos nuevos",
            "Centras X con su propia media, y así borras lo que la distingue de los datos del "
            "ajuste: una observación sola daría siempre cero. Usa la media que recibes.",
            "4.6",
            alguno(
                imita(lambda X, mean, C: (X - X.mean(axis=0)) @ C.T),
                imita(lambda X, mean, C: (X - X.mean()) @ C.T),
                imita(lambda X, mean, C: (X - X.mean(axis=0)) @ C),
                imita(lambda X, mean, C: (X - X.mean(axis=0) - mean) @ C.T),
            ),
        ),
        ErrorTipico(
            "Sumar la media",
            "Al proyectar, la media se resta; se suma a la vuelta, al recuperar.",
            "4.6",
            imita(lambda X, mean, C: (X + mean) @ C.T),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Los componentes están en filas, y en un producto el factor derecho actúa por "
            "columnas: falta trasponerlo.",
            "4.6",
            imita(lambda X, mean, C: (X - mean) @ C),
        ),
        ErrorTipico(
            "Restar la media después de proyectar",
            "La media tiene una entrada por variable, no por componente: se resta antes.",
            "4.6",
            imita(lambda X, mean, C: X @ C.T - mean),
        ),
        ErrorTipico(
            "Producto entrada a entrada",
            "Con * no se suma nada, y cada puntuación es un producto escalar. Usa @.",
            "4.6",
            actua_como(lambda X, mean, C: (X - mean) * C, lambda X, mean, C: (X - mean) * C.T),
        ),
        ErrorTipico(
            "Se pierde un eje",
            "El resultado es una matriz n × k también con una sola observación o un solo "
            "componente.",
            "4.6",
            imita(lambda X, mean, C: np.squeeze((X - mean) @ C.T)),
        ),
        ErrorTipico(
            "Observaciones en columnas",
            "Los números son los correctos, pero cada observación debe seguir ocupando una fila.",
            "4.6",
            imita(lambda X, mean, C: C @ (X - mean).T),
        ),
        ErrorTipico(
            "El punto proyectado en lugar de sus coordenadas",
            "Has hecho también el camino de vuelta, y tienes d números por observación. Se piden "
            "solo sus k puntuaciones.",
            "4.6",
            alguno(
                imita(lambda X, mean, C: (X - mean) @ C.T @ C),
                imita(lambda X, mean, C: (X - mean) @ C.T @ C + mean),
            ),
        ),
        ErrorTipico(
            "Faltan los paréntesis",
            "El producto @ se hace antes que la resta, así que solo proyectas la media. Pon la "
            "resta entre paréntesis.",
            "4.6",
            actua_como(lambda X, mean, C: X - mean @ C.T),
        ),
        ErrorTipico(
            "Factores en otro orden",
            "Con las observaciones en filas, la tabla va a la izquierda del producto: (n × d) por "
            "(d × k) da n × k.",
            "4.6",
            actua_como(lambda X, mean, C: C @ (X - mean), lambda X, mean, C: C.T @ (X - mean)),
        ),
        ErrorTipico(
            "Solo el primer componente",
            "Cada observación tiene k puntuaciones, una por cada fila de componentes.",
            "4.6",
            actua_como(
                lambda X, mean, C: (X - mean) @ C[0], lambda X, mean, C: (X - mean) @ C[:1].T
            ),
        ),
    ),
)


def _check_recovered(result: Any, Z: Array, media: Array, componentes: Array) -> None:
    X = como_array(result, "los datos recuperados", (len(Z), len(media)))
    coordinates, scale = (X - media) @ componentes.T, media.max()
    exigir(
        cerca(coordinates, Z, escala=scale),
        "Al proyectar tu resultado no vuelven a salir las puntuaciones Z.",
    )
    exigir(
        cerca(norm(X - media, axis=1), norm(Z, axis=1), escala=scale)
        and cerca(coordinates @ componentes, X - media, escala=scale),
        "Tus filas no son media más una combinación de los componentes.",
    )


RECUPERAR = Ejercicio(
    "recuperar",
    lambda rng: _model_cases(rng, scores=True),
    _check_recovered,
    devuelve=("X",),
    pistas=(
        "Cada fila de Z es una receta: cuánto hay que avanzar a lo largo de cada componente. "
        "¿Desde qué punto se empieza?",
        "Deshaz los dos pasos de la proyección en orden inverso. Tienes una matriz n × k y otra "
        "k × d, y quieres una n × d.",
    ),
    errores=(
        ErrorTipico(
            "Falta sumar la media",
            "Has recuperado los datos centrados. Falta devolver la nube a su sitio.",
            "4.6",
            imita(lambda Z, mean, C: Z @ C),
        ),
        ErrorTipico(
            "Restar la media otra vez",
            "La media se restó al proyectar. Para deshacerlo, ahora se suma.",
            "4.6",
            imita(lambda Z, mean, C: Z @ C - mean),
        ),
        ErrorTipico(
            "La media, antes de tiempo",
            "La media tiene una entrada por variable, no por componente: se suma al final, cuando "
            "ya has vuelto a las d variables.",
            "4.6",
            actua_como(
                lambda Z, mean, C: (Z + mean) @ C,
                lambda Z, mean, C: (Z - mean) @ C,
                lambda Z, mean, C: Z + mean @ C,
            ),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "A la vuelta no se traspone: cada fila del resultado combina las filas de componentes.",
            "4.6",
            alguno(imita(lambda Z, mean, C: Z @ C.T + mean), imita(lambda Z, mean, C: Z @ C.T)),
        ),
        ErrorTipico(
            "Observaciones en columnas",
            "Cada observación debe ocupar una fila, y la media se suma a todas las filas.",
            "4.6",
            alguno(
                imita(lambda Z, mean, C: (Z @ C + mean).T),
                imita(lambda Z, mean, C: C.T @ Z.T + mean),
            ),
        ),
        ErrorTipico(
            "Producto entrada a entrada",
            "Con * no se suma nada, y cada fila del resultado es una suma de componentes. Usa @.",
            "4.6",
            actua_como(lambda Z, mean, C: Z * C + mean, lambda Z, mean, C: Z * C.T + mean),
        ),
        ErrorTipico(
            "Factores en otro orden",
            "Con las observaciones en filas, Z va a la izquierda del producto: (n × k) por (k × "
            "d) da n × d.",
            "4.6",
            actua_como(lambda Z, mean, C: C @ Z + mean, lambda Z, mean, C: C.T @ Z + mean),
        ),
        ErrorTipico(
            "Invertir los componentes",
            "Con k < d no hay inversa, ni hace falta: las filas son ortonormales, y basta con "
            "combinarlas según las puntuaciones.",
            "4.6",
            siempre_lanza("must be square"),
        ),
        ErrorTipico(
            "Sumar otra media",
            "Hay que sumar el vector media que recibes, entrada a entrada. La de Z o la del "
            "resultado no dicen dónde estaba la nube.",
            "4.6",
            actua_como(
                lambda Z, mean, C: Z @ C + Z.mean(axis=0),
                lambda Z, mean, C: Z @ C + Z.mean(),
                lambda Z, mean, C: Z @ C + (Z @ C).mean(axis=0),
                lambda Z, mean, C: Z @ C + mean.mean(),
            ),
        ),
    ),
)


def _distance_cases(rng: Rng) -> Iterator[Caso]:
    def new(m: int, d: int) -> Array:
        return rng.uniform(-5, 20, (m, d)).round(1)

    yield Caso("tres puntos nuevos del plano", slanted(rng), new(3, 2), 1)
    yield Caso("una sola observación nueva", cloud(rng, 5, 3), new(1, 3), 2)
    yield Caso("unas tablas de enteros", integer_cloud(rng, 6, 3), new(3, 3).astype(int), 1)
    yield Caso("una tabla ancha", cloud(rng, 4, 6), new(2, 6), 2)
    yield Caso("una tabla de rango deficiente", cloud(rng, 7, 5, [9, 5, 2]), new(4, 5), 3)
    years = some_rows(rng, sea(), 44)
    yield Caso("unos años de El Niño", years[:40], years[40:], 1)


def _axes(table: Array) -> Array:
    return svd(table, full_matrices=len(table) < table.shape[1])[2]


def _check_distances(result: Any, X: Array, X_nuevo: Array, k: int) -> None:
    distances = como_array(result, "las distancias", (len(X_nuevo),))
    exigir(distances.min() >= 0, "Hay una distancia negativa.")
    mean = X.mean(axis=0)
    shifted = X_nuevo - mean
    exigir(
        cerca(distances, _beyond(shifted, X - mean, k), ACCURACY, norm(shifted, axis=1).max()),
        "No son las distancias entre cada fila de X_nuevo y lo que recupera de ella el PCA de X.",
    )


def _beyond(rows: Array, table: Array, k: int) -> Array:
    """The length of each row outside the first k right singular vectors of the table."""
    return norm(rows @ _axes(table)[k:].T, axis=1)


def _centred_as(wrong: Callable[[Array, Array, int], Array]) -> Sintoma:
    """The result is `wrong` of the two tables, both measured from the mean of the first."""

    def fits(result: Any, X: Array, X_nuevo: Array, k: int) -> bool:
        mean = X.mean(axis=0)
        expected = wrong(X - mean, X_nuevo - mean, k)
        return cerca(result, expected, 1e-5, max(1.0, np.max(expected)))

    return cumple(fits)


def _lost(Xc: Array, Yc: Array, k: int) -> Array:
    rest = _axes(Xc)[k:]
    return Yc @ rest.T @ rest


def _refitted(table: Array, Yc: Array, k: int) -> Array:
    return _beyond(Yc - table.mean(axis=0), table - table.mean(axis=0), k)


def _forgets_the_mean(result: Any, X: Array, X_nuevo: Array, k: int) -> bool:
    mean = X.mean(axis=0)
    lost, lost_uncentred = (_lost(X - mean, rows, k) for rows in (X_nuevo - mean, X_nuevo))
    errors = (lost + mean, lost - mean, lost_uncentred, lost_uncentred - mean)
    return any(cerca(result, norm(error, axis=1), 1e-5) for error in errors)


def _missed_by(rows: Array, Yc: Array) -> Array:
    return norm(Yc - Yc @ rows.T @ rows, axis=1)


def _with_a_unique_basis(symptom: Sintoma) -> Sintoma:
    """Axes of zero variance are arbitrary, and in the plane V is too like its transpose."""
    return entre(
        lambda X, Y, k: np.linalg.matrix_rank(X - X.mean(axis=0)) == X.shape[1] > 2, symptom
    )


def _minus_scores(X: Array, X_nuevo: Array, k: int) -> Array:
    mean = X.mean(axis=0)
    return norm((X_nuevo - mean) - (X_nuevo - mean) @ _axes(X - mean)[:k].T, axis=1)


DISTANCIA = Ejercicio(
    "distancia_al_pca",
    _distance_cases,
    _check_distances,
    devuelve=("distancias",),
    pistas=(
        "Todo lo que se aprende, la media y los componentes, sale de X. X_nuevo solo se usa "
        "después.",
        "Lleva X_nuevo a sus k puntuaciones y tráelo de vuelta. Al restar, cuida que las dos "
        "tablas estén centradas, o que no lo esté ninguna.",
        "Te queda una matriz de residuos con una fila por observación, y quieres la longitud de "
        "cada fila. np.linalg.norm admite axis.",
    ),
    errores=(
        ErrorTipico(
            "La media de los datos nuevos",
            "Centras X_nuevo con su propia media, y así borras lo que tiene de distinto. Los datos "
            "nuevos se centran con la media de X.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: _beyond(Yc - Yc.mean(axis=0), Xc, k)),
                _centred_as(
                    lambda Xc, Yc, k: norm(_lost(Xc, Yc - Yc.mean(0), k) + Yc.mean(0), axis=1)
                ),
            ),
        ),
        ErrorTipico(
            "Ajustar con los datos nuevos",
            "Si X_nuevo interviene en el ajuste, los componentes giran hacia lo raro y lo "
            "disimulan. El PCA se ajusta solo con X.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: _refitted(np.vstack([Xc, Yc]), Yc, k)),
                _centred_as(lambda Xc, Yc, k: _refitted(Yc, Yc, k)),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Yc, k)),
            ),
        ),
        ErrorTipico(
            "Sin centrar",
            "Tus componentes son los de X tal cual, y el primero apunta del origen hacia la nube. "
            "Resta la media de X antes de descomponer.",
            "4.2",
            alguno(
                cumple(lambda r, X, Y, k: cerca(r, _beyond(Y, X, k), 1e-5)),
                cumple(lambda r, X, Y, k: cerca(r, _beyond(Y - X.mean(axis=0), X, k), 1e-5)),
            ),
            lambda ax, r, X, X_nuevo, k: graficos.eje_sin_centrar(ax, X),
        ),
        ErrorTipico(
            "La media se queda por el camino",
            "Los componentes son los correctos, pero la media de X debe restarse de X_nuevo antes "
            "de proyectar, y las dos tablas que comparas deben llevarla ambas o ninguna.",
            "4.6",
            cumple(_forgets_the_mean),
        ),
        ErrorTipico(
            "Falta la raíz",
            "Devuelves sumas o medias de cuadrados. La distancia es la raíz de la suma.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k) ** 2),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k) ** 2 / Xc.shape[1]),
            ),
        ),
        ErrorTipico(
            "No es una distancia por fila",
            "Los residuos son los correctos, pero se pide un vector con la longitud de cada fila: "
            "debe desaparecer el eje de las columnas, y solo ese. Escribe axis=1, con su nombre.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: np.array(norm(_lost(Xc, Yc, k)))),
                _centred_as(lambda Xc, Yc, k: norm(_lost(Xc, Yc, k), axis=0)),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k)[:, None]),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k).mean()),
                _centred_as(_lost),
                _centred_as(lambda Xc, Yc, k: np.array(norm(_lost(Xc, Yc, k), 1))),
                _centred_as(lambda Xc, Yc, k: np.array(norm(_lost(Xc, Yc, k), 2))),
            ),
        ),
        ErrorTipico(
            "Otra medida del residuo",
            "La distancia euclídea es la raíz de la suma de los cuadrados, sin promediar y sin "
            "valores absolutos.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: abs(_lost(Xc, Yc, k)).sum(axis=1)),
                _centred_as(lambda Xc, Yc, k: abs(_lost(Xc, Yc, k)).mean(axis=1)),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k) / Xc.shape[1] ** 0.5),
            ),
        ),
        ErrorTipico(
            "Distancia a la media",
            "Mides cuánto se aleja de la media la observación, o su proyección. Se pide lo que "
            "separa a la observación de su proyección: la parte que los componentes no explican.",
            "4.6",
            alguno(
                _centred_as(lambda Xc, Yc, k: norm(Yc, axis=1)),
                _centred_as(lambda Xc, Yc, k: norm(Yc @ _axes(Xc)[:k].T, axis=1)),
            ),
        ),
        ErrorTipico(
            "Un componente de más o de menos",
            "Se conservan exactamente k componentes: la rebanada [:k] ya tiene k elementos.",
            "4.6",
            alguno(
                entre(
                    lambda X, Y, k: np.linalg.matrix_rank(X - X.mean(axis=0)) > k,
                    _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k + 1)),
                ),
                _centred_as(lambda Xc, Yc, k: _beyond(Yc, Xc, k - 1)),
            ),
        ),
        ErrorTipico(
            "Los componentes de menor varianza",
            "Reconstruyes con los k últimos componentes. eigh los ordena de menor a mayor, y la "
            "SVD, de mayor a menor.",
            "4.4",
            _with_a_unique_basis(_centred_as(lambda Xc, Yc, k: _missed_by(_axes(Xc)[-k:], Yc))),
        ),
        ErrorTipico(
            "V en lugar de Vᵀ",
            "Has tomado columnas de Vt, pero los componentes son sus filas.",
            "4.3",
            _with_a_unique_basis(_centred_as(lambda Xc, Yc, k: _missed_by(_axes(Xc).T[:k], Yc))),
        ),
        ErrorTipico(
            "Con todos los componentes",
            "Tus distancias son cero, porque con todos los componentes no se pierde nada. "
            "Reconstruye solo con los k primeros.",
            "4.6",
            _with_a_unique_basis(_centred_as(lambda Xc, Yc, k: np.zeros(len(Yc)))),
        ),
        ErrorTipico(
            "Las distancias de los datos conocidos",
            "Mides los residuos de X, que solo sirve para ajustar. Se piden los de X_nuevo.",
            "4.6",
            _centred_as(lambda Xc, Yc, k: _beyond(Xc, Xc, k)),
        ),
        ErrorTipico(
            "Falta el camino de vuelta",
            "Comparas cada observación con sus puntuaciones, que están en otros ejes. Recupera "
            "primero un punto de d variables, resta y mide la longitud de esa resta.",
            "4.6",
            alguno(
                actua_como(_minus_scores),
                _centred_as(
                    lambda Xc, Yc, k: norm(Yc, axis=1) - norm(Yc @ _axes(Xc)[:k].T, axis=1)
                ),
            ),
        ),
        ErrorTipico(
            "Una sola media para toda la tabla",
            "Sin axis=0, mean promedia todas las entradas a la vez. Cada columna necesita la suya.",
            "4.2",
            cumple(lambda r, X, Y, k: cerca(r, _beyond(Y - X.mean(), X - X.mean(), k), 1e-5)),
        ),
    ),
)
