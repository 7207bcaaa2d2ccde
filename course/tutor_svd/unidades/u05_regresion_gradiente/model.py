"""The model Z = XW: its column of ones, its error and its units."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm

from tutor_svd import datos, matrices
from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico
from tutor_svd.excepciones import FORMA_SIN_PARENTESIS, choca_en_producto, choca_por_entradas, lanza
from tutor_svd.propiedades import cerca, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, imita, solo_falla_si

from .problems import FACTOR_ORDER, STAR, Array, Rng, problems, with_ones


def _table_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una matriz alta", rng.uniform(2, 9, (3, 2)).round(1))
    yield Caso("una matriz ancha", rng.uniform(-9, -2, (2, 4)).round(1))
    yield Caso("una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3))
    yield Caso("una sola observación", rng.normal(size=(1, 3)))
    yield Caso("una sola variable", rng.normal(size=(int(rng.integers(4, 9)), 1)))
    yield Caso("una matriz que ya acaba en una columna de unos", with_ones(rng, 4, 2))


def _check_ones(result: Any, X: Array) -> None:
    M = como_array(result, "la matriz", (len(X), X.shape[1] + 1))
    exigir(cerca(M[:, -1], np.ones(len(X))), "La última columna no es de unos.")
    exigir(cerca(M[:, :-1], X), "Las primeras columnas no son las de X.")


SESGO = Ejercicio(
    "agregar_sesgo",
    _table_cases,
    _check_ones,
    devuelve=("resultado",),
    pistas=(
        "Hace falta un uno por cada observación. ¿Cómo obtienes el número de filas de X?",
        "Crea los unos con np.ones y pégalos a la derecha de X. np.hstack une matrices con el "
        "mismo número de filas, así que para usarla los unos deben tener forma (n, 1).",
    ),
    errores=(
        ErrorTipico(
            "Los unos, al principio",
            "Muchos libros los ponen delante, pero aquí el sesgo es la última fila de W y sus "
            "unos van en la última columna.",
            "5.1",
            imita(lambda X: np.insert(X, 0, 1, axis=1)),
        ),
        ErrorTipico(
            "Una fila en lugar de una columna",
            "Has añadido una observación. El sesgo es una variable más, que vale 1 en cada fila.",
            "5.1",
            imita(lambda X: np.insert(X, len(X), 1, axis=0)),
        ),
        ErrorTipico(
            "Ceros en lugar de unos",
            "El sesgo se multiplica por esa columna: con ceros, nunca influiría en la predicción.",
            "5.1",
            imita(lambda X: np.pad(X, [(0, 0), (0, 1)])),
        ),
        ErrorTipico(
            "Sustituir en lugar de añadir",
            "Los unos han ocupado el sitio de la última variable. Deben ir en una columna nueva.",
            "5.1",
            imita(lambda X: np.where(np.arange(X.shape[1]) < X.shape[1] - 1, X, 1)),
        ),
        ErrorTipico(
            "Los unos, como vector",
            "X tiene dos ejes y tus unos, solo uno. Dales forma de columna, (n, 1), o usa "
            "np.column_stack, que lo hace por ti.",
            "0.2",
            lanza("same number of dimensions"),
        ),
        ErrorTipico(
            "Unir hacia abajo",
            "Intentas poner los unos debajo de X. Para ponerlos a su derecha, une con axis=1.",
            "0.2",
            lanza("along dimension 1"),
        ),
        ErrorTipico(
            "No hay un uno por fila",
            "Tus unos no tienen la altura de X. Deben formar una columna de X.shape[0] filas.",
            "0.2",
            lanza("along dimension 0"),
        ),
        ErrorTipico(
            "Las piezas, sin agrupar",
            "Las funciones que unen arrays los reciben juntos, en una lista: np.hstack([A, B]).",
            "0.2",
            lanza(r"stack\(\) takes|only integer scalar arrays"),
        ),
        ErrorTipico(
            "La matriz, aplanada",
            "Sin axis, np.append y np.insert convierten la matriz en un vector. Indica axis=1.",
            "0.2",
            cumple(lambda M, X: np.ndim(M) == 1 and len(M) > X.size),
        ),
        ErrorTipico(
            "Demasiados unos",
            "Has añadido un uno por cada entrada de X. Basta una sola columna.",
            "5.1",
            imita(lambda X: np.hstack([X, np.ones_like(X)])),
        ),
        ErrorTipico(
            "Los unos, en penúltimo lugar",
            "np.insert coloca los unos antes de la posición que le das, y −1 es la última "
            "variable.",
            "5.1",
            imita(lambda X: np.insert(X, -1, 1, axis=1)),
        ),
        ErrorTipico(
            "Unos solo si faltan",
            "Añade la columna siempre, también cuando X ya acaba en unos.",
            "5.1",
            solo_falla_si(lambda X: np.all(X[:, -1] == 1)),
        ),
        FORMA_SIN_PARENTESIS,
    ),
)


def _is_squared_norm(total: Any, X: Array, Z: Array, W: Array) -> bool:
    return cerca(total, norm(Z - X @ W) ** 2)


def _error_cases(rng: Rng) -> Iterator[Caso]:
    for kind, (X, Z, W) in problems(rng):
        yield Caso(kind, X, Z, W)
    yield Caso("residuos muy pequeños", X, 1e-4 * Z, 1e-4 * W)


def _check_error(result: Any, X: Array, Z: Array, W: Array) -> None:
    exigir(
        _is_squared_norm(como_numero(result, "el error") * Z.size, X, Z, W),
        "El resultado no es la media de los cuadrados de todas las entradas de Z − XW.",
    )


ERROR = Ejercicio(
    "error_cuadratico_medio",
    _error_cases,
    _check_error,
    devuelve=("error",),
    pistas=(
        "Calcula primero las predicciones, que tienen la forma de Z, y después los residuos.",
        "Eleva cada residuo al cuadrado antes de promediar. Sin axis, np.mean promedia todas las "
        "entradas de una matriz.",
    ),
    errores=(
        ErrorTipico(
            "Suma en lugar de media",
            "Has sumado los cuadrados, y falta dividir por cuántos hay.",
            "5.1",
            cumple(_is_squared_norm),
        ),
        ErrorTipico(
            "Dividir solo por las filas",
            "Con varias salidas hay más residuos que observaciones: son Z.size, y no len(Z).",
            "5.3",
            cumple(lambda e, X, Z, W: _is_squared_norm(e * len(Z), X, Z, W)),
        ),
        ErrorTipico(
            "Contar las entradas de X",
            "Hay un residuo por cada entrada de Z: divide por Z.size, y no por X.size.",
            "5.3",
            cumple(lambda e, X, Z, W: _is_squared_norm(e * X.size, X, Z, W)),
        ),
        ErrorTipico(
            "La norma espectral",
            "Con una matriz, norm(R, 2) es σ₁. La que suma todos los cuadrados es la de Frobenius, "
            "norm(R).",
            "5.3",
            imita(lambda X, Z, W: norm(Z - X @ W, 2) ** 2 / Z.size),
        ),
        ErrorTipico(
            "Una raíz de más",
            "Tu resultado lleva una raíz cuadrada, quizá la de norm. Se pide la media de los "
            "cuadrados, sin raíz.",
            "5.1",
            alguno(
                cumple(lambda e, X, Z, W: _is_squared_norm(e**2 * Z.size, X, Z, W)),
                cumple(lambda e, X, Z, W: _is_squared_norm(e**2, X, Z, W)),
            ),
        ),
        ErrorTipico(
            "Un medio de más",
            "El factor ½ pertenece a S, la función que derivamos. El error cuadrático medio no lo "
            "lleva.",
            "5.3",
            alguno(
                cumple(lambda e, X, Z, W: _is_squared_norm(2 * e * Z.size, X, Z, W)),
                cumple(lambda e, X, Z, W: _is_squared_norm(2 * e * len(Z), X, Z, W)),
                cumple(lambda e, X, Z, W: _is_squared_norm(2 * e, X, Z, W)),
            ),
        ),
        ErrorTipico(
            "Promediar sin elevar antes al cuadrado",
            "Cada residuo se eleva al cuadrado, y solo después se hace la media.",
            "5.1",
            alguno(
                imita(lambda X, Z, W: np.mean(Z - X @ W)),
                imita(lambda X, Z, W: np.mean(X @ W - Z)),
                imita(lambda X, Z, W: np.mean(Z - X @ W) ** 2),
                imita(lambda X, Z, W: np.mean(abs(Z - X @ W))),
                imita(lambda X, Z, W: norm(Z - X @ W) / Z.size),
                imita(lambda X, Z, W: norm(Z - X @ W) / len(Z)),
            ),
        ),
        ErrorTipico(
            "Un error por fila o por columna",
            "Has recorrido un solo eje, como hace el sum de Python, y se pide un único número "
            "para toda Z.",
            "5.3",
            cumple(
                lambda e, X, Z, W: (
                    np.ndim(e) == 1
                    and any(_is_squared_norm(np.sum(e) * n, X, Z, W) for n in (1, *Z.shape, Z.size))
                )
            ),
        ),
        ErrorTipico(
            "El cuadrado, mal colocado",
            "Lo que se eleva al cuadrado es la resta entera: ponla entre paréntesis.",
            "5.1",
            alguno(
                imita(lambda X, Z, W: np.mean(Z - (X @ W) ** 2)),
                imita(lambda X, Z, W: np.mean(Z**2 - (X @ W) ** 2)),
            ),
        ),
        ErrorTipico(
            "Un divisor sin paréntesis",
            "suma / n * q divide por n y multiplica por q. Escribe suma / (n * q).",
            "5.3",
            cumple(lambda e, X, Z, W: _is_squared_norm(e * len(Z) / Z.shape[1], X, Z, W)),
        ),
        ErrorTipico(
            "Una columna de unos de más",
            "Aquí X se usa tal como llega: ya tiene tantas columnas como filas tiene W.",
            "5.1",
            choca_en_producto(lambda X, Z, W: (len(W) + 1, len(W))),
        ),
        STAR,
        FACTOR_ORDER,
        ErrorTipico(
            "RᵀR es una matriz",
            "Su diagonal tiene la suma de cuadrados de cada salida, y el resto sobra. Eleva los "
            "residuos al cuadrado entrada a entrada.",
            "5.3",
            cumple(lambda e, X, Z, W: np.shape(e) == (Z.shape[1],) * 2),
        ),
    ),
)


def _unit_cases(rng: Rng) -> Iterator[Caso]:
    def draw(inputs: int, outputs: int) -> tuple[Array, Array, Array]:
        W = rng.choice([-7, -5, -1, 1, 5, 7], (inputs + 1, outputs))
        return W, rng.integers(1, 20, inputs), rng.choice([2, 3, 4, 6, 8], inputs, replace=False)

    yield Caso("una entrada y una salida", *(1.0 * part for part in draw(1, 1)))
    yield Caso("tantas entradas como salidas", *(1.0 * part for part in draw(2, 2)))
    yield Caso("varias entradas y una salida", *(1.0 * part for part in draw(3, 1)))
    yield Caso("arrays de enteros", *draw(2, 3))
    mean, deviation = rng.uniform(-9, -1, 4), rng.uniform(0.1, 0.9, 4)
    yield Caso("medias negativas", rng.normal(size=(5, 2)), mean, deviation)
    sample = rng.permutation(datos.pinguinos().valores)[:40, :3]
    yield Caso("medidas de pingüinos", rng.normal(0, 500, (4, 1)), sample.mean(0), sample.std(0))


def _has_slopes(V: Any, W: Array, deviation: Array) -> bool:
    """Whether moving an input by one deviation changes the prediction as it does under W."""
    return np.shape(V) == W.shape and cerca(deviation[:, None] * np.asarray(V)[:-1], W[:-1])


def _agrees_at(point: Array, V: Any, W: Array) -> bool:
    """Whether V predicts at `point` what W predicts for the mean observation."""
    return cerca(np.append(point, 1) @ V, W[-1], escala=np.abs(V).max() * (1 + norm(point)))


def _check_units(result: Any, W: Array, media: Array, desviacion: Array) -> None:
    V = como_array(result, "los pesos", W.shape)
    exigir(
        _has_slopes(V, W, desviacion),
        "Al aumentar una entrada en una desviación típica, tu predicción no cambia lo mismo que "
        "la del modelo estandarizado.",
    )
    exigir(
        _agrees_at(media, V, W),
        "Los pesos de las entradas son correctos, pero el sesgo no: los dos modelos predicen "
        "cosas distintas para la observación media.",
    )


PESOS_ORIGINALES = Ejercicio(
    "pesos_originales",
    _unit_cases,
    _check_units,
    devuelve=("pesos",),
    pistas=(
        "Empieza en papel, con una sola entrada: desarrolla w · (x − media) / desviación + b y "
        "agrupa lo que multiplica a x y lo que no.",
        "Con varias entradas, cada una aporta su término al sesgo. W[:-1] son los pesos de las "
        "entradas, una fila por cada una, y W[-1], los sesgos.",
        "Para operar cada fila de una matriz con un número distinto, pon esos números en columna: "
        "desviacion[:, None].",
    ),
    errores=(
        ErrorTipico(
            "El sesgo, sin corregir",
            "El sesgo de W es la predicción para la observación media. El tuyo debe ser la "
            "predicción cuando todas las entradas valen cero.",
            "5.7",
            cumple(lambda V, W, m, d: _has_slopes(V, W, d) and _agrees_at(0 * m, V, W)),
        ),
        ErrorTipico(
            "Sumar la media en lugar de restarla",
            "Al estandarizar se resta la media, y ese signo menos llega hasta el sesgo.",
            "5.7",
            cumple(lambda V, W, m, d: _has_slopes(V, W, d) and _agrees_at(-m, V, W)),
        ),
        ErrorTipico(
            "Corregir el sesgo con los pesos antiguos",
            "La media también queda dividida por la desviación: multiplícala por los pesos nuevos.",
            "5.7",
            cumple(lambda V, W, m, d: _has_slopes(V, W, d) and _agrees_at(m * d, V, W)),
        ),
        ErrorTipico(
            "La misma corrección para todas las salidas",
            "Has sumado los términos de todas las salidas. Cada sesgo se corrige solo con su "
            "columna de pesos: suma con axis=0.",
            "0.2",
            cumple(
                lambda V, W, m, d: _has_slopes(V, W, d) and cerca(V[-1] + np.sum(m @ V[:-1]), W[-1])
            ),
        ),
        ErrorTipico(
            "Multiplicar por la desviación",
            "Así se recuperan los datos, pero con los pesos ocurre al revés: si los números de "
            "una entrada se hacen más grandes, su peso debe hacerse más pequeño.",
            "5.7",
            cumple(lambda V, W, m, d: _has_slopes(V, W, 1 / d)),
        ),
        ErrorTipico(
            "Dividir columnas en lugar de filas",
            "Cada entrada tiene una fila de W, pero NumPy alinea un vector con las columnas. Pon "
            "las desviaciones en columna.",
            "0.3",
            cumple(lambda V, W, m, d: len(d) > 1 and cerca(V[:-1], W[:-1] / d)),
        ),
        ErrorTipico(
            "Faltan los sesgos",
            "Los pesos de las entradas están bien. Añade debajo la fila de los sesgos.",
            "5.7",
            cumple(lambda V, W, m, d: cerca(d[:, None] * V, W[:-1]) and len(V) == len(d)),
        ),
        ErrorTipico(
            "Pesos y sesgos, por separado",
            "Se pide una sola matriz, con los sesgos en la última fila. Apílalos con np.vstack.",
            "5.7",
            cumple(lambda V, W, m, d: isinstance(V, tuple) and _has_slopes(np.vstack(V), W, d)),
        ),
        ErrorTipico(
            "El sesgo, en la primera fila",
            "En este curso los sesgos son la última fila, tanto en W como en el resultado.",
            "5.1",
            alguno(
                cumple(lambda V, W, m, d: _has_slopes(np.roll(V, -1, axis=0), W, d)),
                cumple(lambda V, W, m, d: _has_slopes(V, np.roll(W, -1, axis=0), d)),
                cumple(lambda V, W, m, d: _has_slopes(V[::-1], W[::-1], d[::-1])),
            ),
        ),
        ErrorTipico(
            "Falta dividir por la desviación",
            "Tus pesos siguen midiendo el efecto de una desviación típica, y no el de una unidad.",
            "5.7",
            cumple(lambda V, W, m, d: _has_slopes(V, W, np.ones(len(d)))),
        ),
        ErrorTipico(
            "Falta sumar sobre las entradas",
            "Te sale una fila de sesgos por cada entrada. Cada una aporta un término, media por "
            "peso, y todos se suman en un solo sesgo por salida.",
            "5.7",
            cumple(lambda V, W, m, d: len(V) == 2 * len(d) > 2),
        ),
        ErrorTipico(
            "Dividir también los sesgos",
            "W tiene una fila más que desviaciones hay: la de los sesgos, que no se divide. Trata "
            "W[:-1] y W[-1] por separado.",
            "5.7",
            choca_por_entradas(lambda W, m, d: (W.shape, (len(d), 1))),
        ),
    ),
)
