"""The one-line exercises: arithmetic on a whole array, an axis, and uint8."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico
from tutor_svd.propiedades import cerca, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, imita, solo_falla_si

from .common import Array, Rng, on_floats, some_years, temperatures


def _celsius_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("un vector de temperaturas", temperatures(rng, 3))
    yield Caso("una tabla de temperaturas", temperatures(rng, 2, 3))
    yield Caso("un vector de enteros", rng.integers(0, 30) + np.arange(3))
    yield Caso("temperaturas bajo cero", -2 * temperatures(rng, 4))
    yield Caso("unos años de El Niño", some_years(rng, 4))


def _check_fahrenheit(result: Any, C: Array) -> None:
    F = como_array(result, "F", C.shape)
    exigir(
        cerca((F - 32) / 1.8, C, escala=100),
        "Al pasar tu resultado otra vez a grados Celsius no se recupera C.",
    )


FAHRENHEIT = Ejercicio(
    "a_fahrenheit",
    _celsius_cases,
    _check_fahrenheit,
    devuelve=("F",),
    pistas=(
        "Escribe la fórmula como si C fuera un solo número: NumPy la aplica a cada entrada. En "
        "Python hay que escribir el * de cada producto.",
        "Borra la línea raise NotImplementedError() y pon en su lugar, con la misma sangría, una "
        "que empiece por return. Ejecuta esa celda antes de volver a comprobar.",
    ),
    errores=(
        ErrorTipico(
            "La conversión contraria",
            "Tu fórmula pasa de Fahrenheit a Celsius. Pruébala con 0 °C, que deben ser 32 °F.",
            "0.1",
            imita(lambda C: (C - 32) * 5 / 9),
        ),
        ErrorTipico(
            "Sumar antes de multiplicar",
            "Los paréntesis hacen que el 32 también se multiplique por 9/5.",
            "0.1",
            imita(lambda C: (C + 32) * 9 / 5),
        ),
        ErrorTipico(
            "La fracción al revés",
            "Multiplicas por 5/9. Prueba tu función con 100 °C, que deben ser 212 °F.",
            "0.1",
            imita(lambda C: C * 5 / 9 + 32),
        ),
        ErrorTipico(
            "Falta sumar 32",
            "La escala es la correcta, pero el origen no: 0 °C deben ser 32 °F.",
            "0.1",
            alguno(imita(lambda C: C * 9 / 5), imita(lambda C: C * 9 / 5 - 32)),
        ),
        ErrorTipico(
            "División entera",
            "El operador // descarta los decimales. La división de siempre se escribe /.",
            "0.8",
            alguno(imita(lambda C: C * 9 // 5 + 32), imita(lambda C: C + 32)),
        ),
        ErrorTipico(
            "Redondear el resultado",
            "Devuelve todas las cifras. Se redondea al imprimir, no al calcular.",
            "0.8",
            alguno(
                cumple(lambda F, C: cerca(F, np.round(F, 1)) and cerca(F, 1.8 * C + 32, 0.51, 1)),
                imita(lambda C: (C * 9 / 5 + 32).astype(int)),
            ),
        ),
    ),
)


def _table_cases(rng: Rng) -> Iterator[Caso]:
    yield Caso("una tabla ancha", temperatures(rng, 2, 4))
    yield Caso("una tabla alta", temperatures(rng, 4, 3))
    yield Caso("una tabla cuadrada", temperatures(rng, 3, 3))
    yield Caso("una tabla de enteros", rng.integers(-9, 30, (3, 5)))
    yield Caso("una tabla de temperaturas bajo cero", -temperatures(rng, 2, 3))
    yield Caso("una tabla de una sola fila", temperatures(rng, 1, 4))
    yield Caso("una tabla de una sola columna", temperatures(rng, 3, 1))
    yield Caso("unos años de El Niño", some_years(rng, 15))


def _are_ranges(ranges: Any, T: Array) -> bool:
    """Whether each row's minimum, raised by its range, just reaches its maximum."""
    fits = np.shape(ranges) == (len(T),)
    return fits and cerca(T.min(axis=1) + np.asarray(ranges), T.max(axis=1), escala=30)


def _check_ranges(result: Any, T: Array) -> None:
    exigir(
        _are_ranges(como_array(result, "la oscilación", (len(T),)), T),
        "En alguna fila, el mínimo más tu oscilación no da el máximo.",
    )


OSCILACION = Ejercicio(
    "oscilacion_anual",
    _table_cases,
    _check_ranges,
    devuelve=("oscilacion",),
    pistas=(
        "Los métodos max y min admiten axis, igual que mean.",
        "axis nombra el eje que desaparece. Quieres un número por fila: ¿qué eje debe "
        "desaparecer, el de las filas (0) o el de las columnas (1)?",
    ),
    errores=(
        ErrorTipico(
            "El otro eje",
            "Te sale un número por columna. axis nombra el eje que desaparece, no el que queda.",
            "0.2",
            imita(lambda T: np.ptp(T, axis=0)),
        ),
        ErrorTipico(
            "Falta axis",
            "Sin axis, max y min recorren la tabla entera en lugar de ir fila por fila.",
            "0.2",
            alguno(
                imita(lambda T: T.max() - T.min()),
                imita(lambda T: T.max(axis=1) - T.min()),
                imita(lambda T: T.max() - T.min(axis=1)),
            ),
        ),
        ErrorTipico(
            "Una columna en lugar de un vector",
            "Los números son correctos, pero sobra un eje: aquí no hace falta keepdims.",
            "0.2",
            cumple(lambda r, T: np.shape(r) == (len(T), 1) and _are_ranges(np.ravel(r), T)),
        ),
        ErrorTipico(
            "La resta al revés",
            "Restas el máximo al mínimo, y una oscilación nunca es negativa.",
            "0.2",
            cumple(lambda r, T: _are_ranges(-np.asarray(r), T)),
        ),
        ErrorTipico(
            "Los extremos por su posición",
            "Comparas la primera columna con la última, pero el máximo y el mínimo de una fila "
            "pueden estar en cualquier mes.",
            "0.2",
            cumple(lambda r, T: cerca(np.abs(r), abs(T[:, -1] - T[:, 0]))),
        ),
        ErrorTipico(
            "El max de Python en lugar del de NumPy",
            "max(T) intenta comparar filas enteras entre sí. Usa los métodos del array, T.max y "
            "T.min, que admiten axis.",
            "0.2",
            imita(lambda T: max(T) - min(T)),
        ),
        ErrorTipico(
            "Posiciones en lugar de valores",
            "argmax y argmin dicen en qué columna están los extremos; max y min, cuánto valen.",
            "0.2",
            imita(lambda T: T.argmax(axis=1) - T.argmin(axis=1)),
        ),
        ErrorTipico(
            "Solo vale con tablas cuadradas",
            "Confundes el número de filas, T.shape[0], con el de columnas, T.shape[1].",
            "0.2",
            solo_falla_si(lambda T: T.shape[0] != T.shape[1]),
        ),
        ErrorTipico(
            "return dentro del bucle",
            "Solo llegas a calcular la primera fila: return termina la función en el acto.",
            "0.1",
            cumple(lambda r, T: _are_ranges(np.ravel(r), T[:1])),
        ),
    ),
)


def _image_cases(rng: Rng) -> Iterator[Caso]:
    def pair(m: int, n: int, kind: type) -> Array:
        images = rng.integers(0, 256, (2, m, n))
        # One pixel gets much brighter and another much darker, so signs always matter.
        images[:, 0, 0] = rng.integers(0, 40), rng.integers(200, 256)
        images[:, -1, -1] = rng.integers(200, 256), rng.integers(0, 40)
        return images.astype(kind)

    yield Caso("dos imágenes de tipo float", *pair(2, 3, float))
    yield Caso("dos imágenes de tipo uint8", *pair(2, 2, np.uint8))
    yield Caso("dos imágenes cuadradas de tipo float", *pair(3, 3, float))
    yield Caso("dos imágenes de tipo int", *pair(3, 2, int))
    yield Caso("dos imágenes de una sola fila, de tipo uint8", *pair(1, 4, np.uint8))
    dark = rng.integers(0, 100, (3, 4), dtype=np.uint8)
    yield Caso("una imagen uint8 y otra más clara", dark, dark + int(rng.integers(20, 150)))
    yield Caso("dos imágenes uint8 iguales", dark, dark.copy())
    yield Caso("dos imágenes grandes de tipo uint8", *pair(24, 32, np.uint8))


def _add_up_to(total: Any, F: Array, G: Array) -> bool:
    """Whether `total` is what the darker of each two pixels lacks to equal the brighter."""
    return cerca(np.minimum(F, G).sum() + total, np.maximum(F, G).sum(), 1e-6)


def _check_difference(result: Any, F: Array, G: Array) -> None:
    exigir(
        _add_up_to(como_numero(result, "la diferencia media") * F.size, F, G),
        "El resultado no es la media de las diferencias en valor absoluto.",
    )


def _averages_one_axis(d: Any, F: Array, G: Array) -> bool:
    return np.ndim(d) == 1 and any(_add_up_to(v * F.size, F, G) for v in (np.mean(d), np.sum(d)))


DIFERENCIA = Ejercicio(
    "diferencia_media",
    _image_cases,
    _check_difference,
    devuelve=("diferencia",),
    pistas=(
        "Son tres pasos sobre el array entero: restar, tomar el valor absoluto con np.abs y "
        "promediar. El orden importa.",
        "En uint8, 10 − 20 da 246, y después ya no tiene arreglo. ¿En qué momento hay que "
        "cambiar de tipo?",
    ),
    errores=(
        ErrorTipico(
            "Diferencias que se compensan",
            "Los píxeles que se aclaran cancelan a los que se oscurecen. Toma el valor absoluto "
            "de cada diferencia antes de promediar.",
            "0.6",
            on_floats(cumple(lambda d, F, G: cerca(abs(d), abs(F.mean() - G.mean()), 1e-6, 255))),
        ),
        ErrorTipico(
            "La suma en lugar de la media",
            "Falta dividir entre el número de píxeles, que es F.size.",
            "0.2",
            on_floats(cumple(_add_up_to)),
        ),
        ErrorTipico(
            "Dividir entre un solo lado",
            "len(F) y F.shape[0] cuentan las filas, y F.shape[1], las columnas. El número de "
            "píxeles es F.size.",
            "0.2",
            on_floats(
                cumple(
                    lambda d, F, G: any(_add_up_to(d * n**k, F, G) for n in F.shape for k in (1, 2))
                )
            ),
        ),
        ErrorTipico(
            "Falta promediar",
            "Devuelves la diferencia de cada píxel. Falta resumirlas todas en un número.",
            "0.2",
            on_floats(imita(lambda F, G: abs(F - G))),
        ),
        ErrorTipico(
            "Promediar un solo eje",
            "Te queda un vector: mean con axis, igual que el sum de Python, recorre un solo eje. "
            "Para promediar la imagen entera, usa el método mean sin axis.",
            "0.2",
            on_floats(cumple(_averages_one_axis)),
        ),
        ErrorTipico(
            "Cuadrados en lugar de valores absolutos",
            "Elevar al cuadrado también quita el signo, pero da más peso a las diferencias "
            "grandes. Aquí se pide el valor absoluto: np.abs.",
            "0.6",
            on_floats(
                alguno(
                    imita(lambda F, G: np.mean((F - G) ** 2)),
                    imita(lambda F, G: np.mean((F - G) ** 2) ** 0.5),
                    imita(lambda F, G: np.linalg.norm(F - G) / F.size),
                    imita(lambda F, G: np.linalg.norm(F - G)),
                )
            ),
        ),
    ),
)
