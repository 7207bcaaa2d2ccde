"""The lesson's rehearsal. The exercise notebook does not name it, so it earns no points."""

from tutor_svd.taller import *

SECCION = "0.1"
PISTAS = (
    "La cuenta es sumar los dos números y dividir entre 2. ¿Qué palabra hace que una función "
    "entregue su resultado?",
    "La última línea de la función debe empezar por return. Vigila también los paréntesis.",
)


def casos(rng: Azar) -> Casos:
    low = int(rng.integers(18, 23))
    yield Caso("dos enteros", low, low + 5)
    yield Caso("dos números con decimales", *rng.uniform(-5, 30, 2).round(1).tolist())


def verificar(result: Resultado, a: float, b: float) -> None:
    middle = como_numero(result, "el punto medio")
    exigir(cerca(middle - a, b - middle, escala=1), "El resultado no equidista de a y de b.")


ERRORES = (
    PARENTESIS.si(
        imita(lambda a, b: a + b / 2),
        consejo="Python divide antes de sumar, así que solo has dividido uno de los dos números.",
    ),
)
