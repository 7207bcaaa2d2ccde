"""Results that are one step from right. Each is found by experiment: take the step, judge again."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations

from tutor_svd._engine.exercise import Intento, Sintoma
from tutor_svd._engine.faults import lenient
from tutor_svd.errores.bucles import DESFASE
from tutor_svd.errores.formas import EJE_DE_MAS, TRASPUESTA
from tutor_svd.errores.funciones import RESULTADOS_EN_OTRO_ORDEN
from tutor_svd.errores.numeros import REDONDEAR, SIGNO_CAMBIADO, SIN_RAIZ, SUMA_POR_MEDIA
from tutor_svd.errores.vocabulario import *

Mending = Callable[[Any, Any], Any]  # from a result, or a part of it, and the first argument

MATRIZ_POR_VECTOR = Error("Matriz en lugar de vector", seccion="0.2", id="matriz-por-diagonal")
ORDEN_INVERSO = Error("Orden inverso", id="orden-inverso")
SIN_CUADRADO = Error("Falta un cuadrado", id="falta-un-cuadrado")
COCIENTE_INVERTIDO = Error("Cociente invertido", id="cociente-invertido")
COMPLEMENTO = Error("El complemento", id="complemento")
FACTOR_2 = Error("Sobra o falta un factor 2", id="factor-2")
PORCENTAJE = Error("Porcentaje en lugar de fracción", id="porcentaje")
SIN_ACUMULAR = Error("Falta acumular", id="falta-acumular")
ACUMULADO = Error("Sobra acumular", id="sobra-acumular")
MEDIA_POR_SUMA = Error("Sobra dividir por el número de filas", id="media-por-suma")

# The mistake, what is then true of the result, and the step that mends it.
_STEPS: tuple[tuple[Error, str, Mending], ...] = (
    (TRASPUESTA, "tiene las filas donde van las columnas", lambda x, _: x.T),
    (EJE_DE_MAS, "tiene un eje que sobra", lambda x, _: x.squeeze(axis=x.shape.index(1))),
    (MATRIZ_POR_VECTOR, "debe ser solo esa diagonal", lambda x, _: x.diagonal()),
    (SIGNO_CAMBIADO, "es justo el opuesto de lo que se pide", lambda x, _: -x),
    (ORDEN_INVERSO, "va del final al principio", lambda x, _: x[::-1]),
    (SIN_RAIZ.como("Falta una raíz"), "es el cuadrado de lo que se pide", lambda x, _: np.sqrt(x)),
    (SIN_CUADRADO, "es la raíz cuadrada de lo que se pide", lambda x, _: x**2),
    (COCIENTE_INVERTIDO, "es 1 dividido por lo que se pide", lambda x, _: 1 / x),
    (COMPLEMENTO, "es 1 menos lo que se pide", lambda x, _: 1 - x),
    (FACTOR_2.como("Sobra un factor 2"), "es el doble de lo que se pide", lambda x, _: x / 2),
    (FACTOR_2.como("Falta un factor 2"), "es la mitad de lo que se pide", lambda x, _: x * 2),
    (PORCENTAJE, "va multiplicado por 100", lambda x, _: x / 100),
    (DESFASE.como("Uno de más"), "se pasa siempre en 1", lambda x, _: x - 1),
    (DESFASE.como("Uno de menos"), "se queda siempre corto en 1", lambda x, _: x + 1),
    (SIN_ACUMULAR, "da cada término, y se piden sus sumas", lambda x, _: x.cumsum()),
    (ACUMULADO, "da sumas, y se pide cada término", lambda x, _: np.diff(x, prepend=0)),
    (
        SUMA_POR_MEDIA.como("Falta dividir por el número de filas"),
        "es lo que se pide multiplicado por el número de filas",
        lambda x, first: x / len(first),
    ),
    (
        MEDIA_POR_SUMA,
        "es lo que se pide dividido por el número de filas",
        lambda x, first: x * len(first),
    ),
)


@cache
def near_misses(names: tuple[str, ...]) -> list[Error]:
    """Those that can happen to a result whose parts have these names."""
    found = []
    for position, part in enumerate(names):
        for mistake, fact, step in _STEPS:
            if len(names) == 1:
                advice, mend = f"Tu resultado {fact}.", partial(_whole_mended, step)
            else:
                advice = f"Todo es correcto, salvo que el valor de {part} {fact}."
                mend = partial(_part_mended, step, position)
            found.append(mistake.si(_mended_by(mend), consejo=advice))
    for i, j in combinations(range(len(names)), 2):
        advice = f"Has intercambiado {names[i]} y {names[j]}: el orden es {', '.join(names)}."
        swap = _mended_by(partial(_swapped, i, j))
        found.append(RESULTADOS_EN_OTRO_ORDEN.si(swap, consejo=advice))
    advice = "Tu resultado se acerca, pero le faltan cifras. Redondea solo al imprimir."
    return [*found, REDONDEAR.como("Resultado redondeado", advice, "0.8").si(_is_only_rounded)]


def _mended_by(mend: Mending) -> Sintoma:
    passes = siempre(lambda vale, devuelto, primero: vale(mend(devuelto, primero)))
    # One input could fit by coincidence, so a result found by hand gets no such name.
    return lambda attempts: len(attempts) > 1 and passes(attempts)


def _whole_mended(step: Mending, value: Any, first: Any) -> Any:
    return step(np.asarray(value) * 1.0, first)


def _part_mended(step: Mending, position: int, value: Any, first: Any) -> tuple[Any, ...]:
    parts = list(value)
    parts[position] = _whole_mended(step, parts[position], first)
    return tuple(parts)


def _swapped(i: int, j: int, value: Any, first: Any) -> tuple[Any, ...]:
    parts = list(value)
    parts[i], parts[j] = parts[j], parts[i]
    return tuple(parts)


def _is_only_rounded(attempts: Sequence[Intento]) -> bool:
    with lenient():
        is_near = _mended_by(lambda value, _: value)(attempts)
    return is_near and all(_is_rounded(a.registro.value) for a in attempts if a.fault)


def _is_rounded(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_rounded, value))
    array = np.asarray(value)
    decimals = 12 if np.all(abs(array) < 100) else 7  # a large float has no twelfth decimal
    return array.dtype.kind == "f" and bool(np.all(array == array.round(decimals)))
