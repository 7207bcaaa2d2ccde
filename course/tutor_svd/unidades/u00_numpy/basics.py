"""The one-line exercises: arithmetic on a whole array, an axis, and uint8."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor_svd.ejercicio import Caso, Ejercicio, ErrorTipico
from tutor_svd.excepciones import siempre_lanza
from tutor_svd.propiedades import cerca, como_array, como_numero, exigir
from tutor_svd.sintomas import alguno, cumple, imita, solo_falla_si

from .common import Array, Rng, on_floats, some_years, temperatures

_SCALAR_CONVERSION = ErrorTipico(
    "float() con un array",
    "float e int convierten un solo número. Para convertir un array entero, usa .astype(float).",
    "0.8",
    siempre_lanza("converted to Python scalars"),
)
_UNCALLED_METHOD = ErrorTipico(
    "Un método sin llamar",
    "Operas con el método, y no con su resultado: faltan los paréntesis que lo llaman.",
    "0.2",
    siempre_lanza("builtin_function_or_method"),
)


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


def _converts_only_part(F: Any, C: Array) -> bool:
    parts = (C[0], C[-1], C[1:], C[:-1], C.flat[0], C.flat[-1])
    return any(cerca((np.ravel(F) - 32) / 1.8, np.ravel(part)) for part in parts)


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
                siempre_lanza("__round__"),
            ),
        ),
        ErrorTipico(
            "C en el denominador",
            "Los paréntesis dejan a C dividiendo. La fracción es 9/5, y C la multiplica.",
            "0.1",
            imita(lambda C: 9 / (5 * C) + 32),
        ),
        ErrorTipico(
            "Falta el asterisco",
            "En Python, un producto siempre lleva *. Un número seguido de un paréntesis se "
            "entiende como la llamada a una función.",
            "0.1",
            siempre_lanza("'(int|float)' object is not callable"),
        ),
        ErrorTipico(
            "Coma en lugar de punto",
            "En Python los decimales van con punto, 1.8. La coma separa dos resultados.",
            "0.1",
            imita(lambda C: (1, 8 * C + 32)),
        ),
        ErrorTipico(
            "El bucle no lo recorre todo",
            "Solo conviertes una parte de C. No hace falta ningún bucle: la fórmula se aplica al "
            "array entero.",
            "0.2",
            cumple(_converts_only_part),
        ),
        ErrorTipico(
            "Solo vale para una forma",
            "Aciertas con los vectores o con las tablas, pero no con ambos. Aplica la fórmula al "
            "array entero, sin bucles, y conservará su forma.",
            "0.2",
            alguno(solo_falla_si(lambda C: C.ndim == 1), solo_falla_si(lambda C: C.ndim == 2)),
        ),
        _SCALAR_CONVERSION,
        ErrorTipico(
            "Devolver el argumento",
            "Devuelves C tal como llega. El return debe llevar el resultado de la fórmula.",
            "0.1",
            imita(lambda C: C),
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
            "Con axis=0 sale un número por columna: axis nombra el eje que desaparece.",
            "0.2",
            alguno(
                imita(lambda T: np.ptp(T, axis=0)),
                imita(lambda T: T.max(axis=1) - T.min(axis=0)),
                imita(lambda T: T.max(axis=0) - T.min(axis=1)),
            ),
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
        ErrorTipico(
            "Un eje que no existe",
            "Los ejes cuentan desde cero: una tabla tiene el 0 y el 1, y una fila suelta, solo el "
            "0.",
            "0.2",
            siempre_lanza(r"axis \d is out of bounds"),
        ),
        ErrorTipico(
            "Falta restar el mínimo",
            "La oscilación es el máximo de cada fila menos el mínimo de esa misma fila.",
            "0.2",
            alguno(imita(lambda T: T.max(axis=1)), imita(lambda T: T.max(axis=1) - T.mean(axis=1))),
        ),
        ErrorTipico(
            "Suponer que hay doce meses",
            "Solo aciertas con doce columnas. Su número es T.shape[1].",
            "0.2",
            solo_falla_si(lambda T: T.shape[1] != 12),
        ),
        ErrorTipico(
            "Solo queda la última fila",
            "Cada vuelta del bucle borra el resultado de la anterior. Guarda uno por fila, o usa "
            "axis y olvídate del bucle.",
            "0.2",
            cumple(lambda r, T: _are_ranges(np.ravel(r), T[-1:])),
        ),
        ErrorTipico(
            "Empezar a buscar desde cero",
            "Si el máximo o el mínimo empiezan valiendo 0, el cero cuenta como una temperatura "
            "más. Empieza por la primera de la fila.",
            "0.2",
            alguno(
                imita(lambda T: T.max(axis=1, initial=0) - T.min(axis=1)),
                imita(lambda T: T.max(axis=1, initial=0) - T.min(axis=1, initial=0)),
            ),
        ),
        _UNCALLED_METHOD,
        ErrorTipico(
            "El bucle se salta una fila",
            "Las filas van de la 0 a la m − 1, que es justo lo que recorre range(m).",
            "0.2",
            cumple(lambda r, T: _are_ranges(r, T[1:]) or _are_ranges(r, T[:-1])),
        ),
        ErrorTipico(
            "Falta restar",
            "Devuelves los máximos y los mínimos, y se pide su diferencia.",
            "0.2",
            cumple(lambda r, T: len(r) == 2 and _are_ranges(abs(r[0] - r[1]), T)),
        ),
        ErrorTipico(
            "Valores absolutos que sobran",
            "El máximo menos el mínimo nunca es negativo. Quitarles el signo antes de restar "
            "falla bajo cero.",
            "0.2",
            imita(lambda T: abs(T.max(axis=1)) - abs(T.min(axis=1))),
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
        ErrorTipico(
            "Contar mal los píxeles",
            "Hay m · n píxeles, que es F.size. Si divides entre ese producto, ponlo entre "
            "paréntesis.",
            "0.2",
            on_floats(
                alguno(
                    cumple(lambda d, F, G: _add_up_to(d * sum(F.shape), F, G)),
                    imita(lambda F, G: abs(F - G).sum() / len(F) * F.shape[1]),
                )
            ),
        ),
        ErrorTipico(
            "Un tipo demasiado estrecho",
            "int8 solo llega de −128 a 127, así que también se desborda. Convierte a float.",
            "0.8",
            imita(lambda F, G: abs(F.astype(np.int8) - G.astype(np.int8)).mean()),
        ),
        ErrorTipico(
            "Perder los decimales",
            "La media de unos enteros puede tener decimales, y tanto // como int los descartan.",
            "0.8",
            on_floats(imita(lambda F, G: abs(F - G).sum() // F.size)),
        ),
        _SCALAR_CONVERSION,
        _UNCALLED_METHOD,
        ErrorTipico(
            "Otra escala de brillos",
            "Tu resultado está dividido entre 255. Se pide en las mismas unidades que las "
            "imágenes.",
            "0.8",
            on_floats(cumple(lambda d, F, G: _add_up_to(255 * d * F.size, F, G))),
        ),
    ),
)
