"""Arithmetic on a whole array."""

from tutor_svd.taller import *

from ._common import temperatures

SECCION = "0.1"
DEVUELVE = ("F",)
PISTAS = (
    "Escribe la fórmula como si C fuera un solo número: NumPy la aplica a cada entrada. En Python "
    "hay que escribir el * de cada producto.",
    "Borra la línea raise NotImplementedError() y pon en su lugar, con la misma sangría, una que "
    "empiece por return. Ejecuta esa celda antes de volver a comprobar.",
)


def casos(rng: Azar) -> Casos:
    yield Caso("un vector de temperaturas", temperatures(rng, 3))
    yield Caso("una tabla de temperaturas", temperatures(rng, 2, 3))
    yield Caso("un vector de enteros", rng.integers(0, 30) + np.arange(3))
    yield Caso("temperaturas bajo cero", -2 * temperatures(rng, 4))
    yield Caso("unos años de El Niño", matrices.de_el_nino(rng, 4))


def verificar(result: Resultado, C: Array) -> None:
    F = como_array(result, "F", C.shape)
    exigir(
        cerca((F - 32) / 1.8, C, escala=100),
        "Al pasar tu resultado otra vez a grados Celsius no se recupera C.",
    )


VALORES = {"parts": lambda C: (C[0], C[-1], C[1:], C[:-1], C.flat[0], C.flat[-1])}

ERRORES = (
    Error("La conversión contraria", id="conversion-contraria").si(
        imita(lambda C: (C - 32) * 5 / 9),
        consejo="Tu fórmula pasa de Fahrenheit a Celsius. Pruébala con 0 °C, que deben ser 32 °F.",
    ),
    Error("Sumar antes de multiplicar", id="sumar-antes-de-multiplicar").si(
        imita(lambda C: (C + 32) * 9 / 5),
        consejo="Los paréntesis hacen que el 32 también se multiplique por 9/5.",
    ),
    COCIENTE_INVERTIDO.como("La fracción al revés").si(
        imita(lambda C: C * 5 / 9 + 32),
        consejo="Multiplicas por 5/9. Prueba tu función con 100 °C, que deben ser 212 °F.",
    ),
    Error("Falta sumar 32", id="falta-sumar-32").si(
        imita(lambda C: C * 9 / 5),
        imita(lambda C: C * 9 / 5 - 32),
        consejo="La escala es la correcta, pero el origen no: 0 °C deben ser 32 °F.",
    ),
    REDONDEAR.como("Redondear el resultado", seccion="0.8").si(
        lambda F, C: cerca(F, F.round(1)) and cerca(F, 1.8 * C + 32, 0.51, 1),
        imita(lambda C: (C * 9 / 5 + 32).astype(int)),
        siempre_lanza("__round__"),
        consejo="Se piden todas las cifras. Se redondea al imprimir, no al calcular.",
    ),
    Error("C en el denominador", id="c-en-el-denominador").si(
        imita(lambda C: 9 / (5 * C) + 32),
        consejo="Los paréntesis dejan a C dividiendo. A más grados Celsius, más Fahrenheit.",
    ),
    Error("Falta el asterisco", id="falta-el-asterisco").si(
        siempre_lanza("'(int|float)' object is not callable"),
        consejo="En Python, un producto siempre lleva *. Un número seguido de un paréntesis se "
        "entiende como la llamada a una función.",
    ),
    COMA_DECIMAL.si(
        imita(lambda C: (1, 8 * C + 32)),
        consejo="En Python los decimales van con punto, 1.8. La coma separa dos resultados.",
    ),
    Error(
        "El bucle no lo recorre todo",
        seccion="0.2",
        cita=("For", "While", "comprehension"),
        id="bucle-no-lo-recorre-todo",
    ).si(
        lambda vale, F, parts: any(vale(F.ravel(), C=np.ravel(part)) for part in parts),
        consejo="Solo conviertes una parte de C. No hace falta ningún bucle: la fórmula se aplica "
        "al array entero.",
    ),
    Error("Solo vale para una forma", seccion="0.2", id="solo-vale-para-una-forma").si(
        solo_falla_si(lambda C: C.ndim == 1),
        solo_falla_si(lambda C: C.ndim == 2),
        consejo="Aciertas con los vectores o con las tablas, pero no con ambos. Una operación con "
        "el array entero, sin bucles, conserva su forma.",
    ),
    FLOAT_DE_UN_ARRAY,
    RESULTADO_PERDIDO.como("Devolver el argumento").si(
        imita(lambda C: C),
        consejo="Devuelves C tal como llega. El return debe llevar el resultado de la fórmula.",
    ),
    *AL_CALCULAR,
)
