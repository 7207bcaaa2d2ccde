"""Formas de reconocer un error típico por lo que devuelve la respuesta, no por su código.

Cada fórmula pide lo que necesita por su nombre (véase `valores`), y una condición suelta vale por
`cumple(condición)`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from itertools import takewhile
from types import ModuleType
from typing import Any, ParamSpec

import numpy as np

from tutor_svd._engine.exercise import Intento, Match, Sintoma
from tutor_svd._engine.faults import Fallo
from tutor_svd._engine.plain import to_plain
from tutor_svd._engine.strictness import report_broken
from tutor_svd.sintomas.valores import Formula, parametros

__all__ = [
    "INDICIO",
    "SOLO_SI_ES_CUADRADA",
    "a_la_vez",
    "alguna_vez",
    "alguno",
    "caso_limite",
    "con_cualquier_svd",
    "con_svd_completa",
    "cumple",
    "da",
    "encaja",
    "entre",
    "evaluar",
    "filtro",
    "imita",
    "salvo",
    "se_ve",
    "siempre",
    "solo_falla_donde",
    "solo_falla_si",
]

P = ParamSpec("P")

#: Lo que da un síntoma que solo mira en qué casos se falla, o con qué excepción: otra causa podría
#: dar lo mismo. El error se nombra como posible, salvo que los pasos lo confirmen o muestren otro.
INDICIO = Match.GUESS
# What NumPy and the checks raise on a result of another shape or type.
_OF_ANOTHER_RESULT = (ValueError, IndexError, TypeError, ArithmeticError, StopIteration, Fallo)


def encaja(sintoma: Formula, intentos: Sequence[Intento]) -> Match:
    """Cuánto encaja: nada, si la fórmula no admite la forma o el tipo del resultado."""
    try:
        if _is_condition(sintoma):
            sintoma = cumple(sintoma)
        fit = sintoma(intentos)
        if isinstance(fit, Match):
            return fit
        return Match.SURE if fit else Match.NO
    except Exception as error:
        report_if_ours(error)
        return Match.NO


def report_if_ours(error: Exception) -> None:
    """Report an error that no result could cause, such as a name that does not exist."""
    if isinstance(error, AttributeError) and not isinstance(error.obj, np.ndarray | ModuleType):
        return  # the result is None, a list or a number
    if not isinstance(error, _OF_ANOTHER_RESULT):
        report_broken(error)


def evaluar(funcion: Formula, intento: Intento) -> Any:
    """Llama a la función con los valores que nombran sus parámetros."""
    return intento.valores.evaluated(funcion)


def keeps_formulas(make: Callable[P, Sintoma]) -> Callable[P, Sintoma]:
    """The symptom remembers what it is made of, so that the build can check every formula."""

    @wraps(make)
    def making(*parts: P.args, **options: P.kwargs) -> Sintoma:
        symptom = make(*parts, **options)
        vars(symptom)["parts"] = list(filter(callable, parts))
        return symptom

    return making


def formulas_in(symptom: Formula) -> list[Formula]:
    if _is_condition(symptom):
        return [symptom]
    return [formula for part in getattr(symptom, "parts", ()) for formula in formulas_in(part)]


@keeps_formulas
def imita(equivocada: Formula, tolerancia: float = 1e-6) -> Sintoma:
    """En todos los casos, la respuesta da lo mismo que `equivocada` o lanza el mismo error."""

    def same_outcome(attempt: Intento) -> bool:
        incident = attempt.registro.incident
        try:
            expected = to_plain(evaluar(equivocada, attempt))
        except Exception as error:
            report_if_ours(error)
            return incident is not None and incident.kind == type(error).__name__
        return incident is None and _same(attempt.registro.value, expected, tolerancia)

    # Two functions that always raise may have nothing else in common.
    return lambda attempts: bool(_returned(attempts)) and all(map(same_outcome, attempts))


@keeps_formulas
def cumple(condicion: Formula) -> Sintoma:
    """La condición vale en cada caso fallido con resultado. Si lanza un error, no encaja.

    Sirve cuando el resultado equivocado no es único, por ejemplo por los signos. Si solo falla
    un tipo de caso, no basta: véase `caso_limite`.
    """
    return _in_failures(lambda attempt: evaluar(condicion, attempt))


@keeps_formulas
def caso_limite(condicion: Formula) -> Sintoma:
    """Como `cumple`, para un error que solo se nota en un tipo de caso."""
    return lambda attempts: cumple(condicion)([attempt for attempt in attempts if attempt.fault])


@keeps_formulas
def da(nombre: str, *formulas: Formula) -> Sintoma:
    """Como `cumple`: el valor con ese nombre coincide con una de las fórmulas, siempre la misma."""

    def follows(formula: Formula) -> Sintoma:
        return _in_failures(lambda a: _same(a.valores[nombre], evaluar(formula, a), 1e-6))

    return alguno(*map(follows, formulas))


@keeps_formulas
def siempre(condicion: Formula) -> Sintoma:
    """Vale en todos los casos, pasen o no: un desliz suelto no es una costumbre."""
    return lambda attempts: all(not a.registro.incident and evaluar(condicion, a) for a in attempts)


@keeps_formulas
def se_ve(condicion: Formula) -> Sintoma:
    """Vale en el fallo que se muestra: quien tiene varios errores los conoce de uno en uno."""

    def symptom(attempts: Sequence[Intento]) -> Any:
        shown = [attempt for attempt in _returned(attempts) if attempt.fault][:1]
        failures = [attempt for attempt in attempts if attempt.fault]
        return cumple(condicion)(shown) and (_are_varied(failures, attempts) or INDICIO)

    return symptom


@keeps_formulas
def alguna_vez(condicion: Formula) -> Sintoma:
    """Vale en algún fallo: para lo que los casos más pequeños no dejan distinguir."""
    return lambda attempts: any(encaja(cumple(condicion), [attempt]) for attempt in attempts)


@keeps_formulas
def solo_falla_si(condicion: Formula) -> Sintoma:
    """Falla, con error o sin él, justo en los casos en que vale la condición."""
    return lambda attempts: (
        any(not a.fault for a in attempts)
        and all(bool(a.fault) == bool(evaluar(condicion, a)) for a in attempts)
        and INDICIO
    )


@keeps_formulas
def solo_falla_donde(condicion: Formula) -> Sintoma:
    """Todos los fallos cumplen la condición, aunque algún caso así pueda pasar."""
    return lambda attempts: all(evaluar(condicion, a) for a in attempts if a.fault) and INDICIO


@keeps_formulas
def alguno(*sintomas: Formula) -> Sintoma:
    """Un mismo error que se manifiesta de varias maneras."""

    def best(attempts: Sequence[Intento]) -> Match:
        found = Match.NO
        for symptom in sintomas:
            found = max(found, encaja(symptom, attempts))
            if found is Match.SURE:
                break
        return found

    return best


@keeps_formulas
def a_la_vez(*sintomas: Formula) -> Sintoma:
    def together(attempts: Sequence[Intento]) -> Any:
        fits = list(takewhile(bool, (encaja(symptom, attempts) for symptom in sintomas)))
        return len(fits) == len(sintomas) and min(fits)

    return together


@keeps_formulas
def salvo(preciso: Formula, amplio: Formula) -> Sintoma:
    """Un síntoma amplio que cede ante otro más preciso."""
    return lambda attempts: (
        (fit := encaja(amplio, attempts)) and not encaja(preciso, attempts) and fit
    )


@keeps_formulas
def entre(condicion: Formula, sintoma: Formula) -> Sintoma:
    """El síntoma, solo en los casos en que vale la condición; alguno de ellos debe fallar.

    Deja fuera los casos límite, donde una respuesta equivocada suele tener un segundo defecto.
    """

    def restricted(attempts: Sequence[Intento]) -> Any:
        chosen = [a for a in attempts if evaluar(condicion, a)]
        return any(a.fault for a in chosen) and encaja(sintoma, chosen)

    return restricted


def filtro(condicion: Formula) -> Callable[..., Sintoma]:
    """Un `entre` con nombre, para usarlo muchas veces, con uno o varios síntomas."""
    return lambda *symptoms: entre(condicion, alguno(*symptoms))


@keeps_formulas
def con_svd_completa(sintoma: Formula) -> Sintoma:
    """El síntoma, cuando `U`, `s` y `Vt` nombran la SVD completa y no la reducida."""
    return lambda attempts: encaja(
        sintoma, [replace(a, valores=a.valores.con(completa=True)) for a in attempts]
    )


def con_cualquier_svd(sintoma: Formula) -> Sintoma:
    return alguno(sintoma, con_svd_completa(sintoma))


def _is_condition(function: Formula) -> bool:
    """A symptom proper takes the list of attempts, under that name."""
    return parametros(function) not in (("attempts",), ("intentos",))


def _returned(attempts: Sequence[Intento]) -> list[Intento]:
    return [attempt for attempt in attempts if attempt.registro.incident is None]


def _are_varied(chosen: Sequence[Intento], attempts: Sequence[Intento]) -> bool:
    """On just one kind of case, often a degenerate one, a formula can fit by coincidence."""
    kinds = {attempt.caso.tipo for attempt in chosen}
    return len(kinds) > 1 or all(attempt.caso.tipo in kinds for attempt in attempts)


def _in_failures(holds: Callable[[Intento], Any]) -> Sintoma:
    def symptom(attempts: Sequence[Intento]) -> Any:
        failed = [attempt for attempt in _returned(attempts) if attempt.fault]
        stops = any(attempt.registro.incident for attempt in attempts)
        fits = len(failed) >= (2 if stops else 1) and all(map(holds, failed))
        return fits and (_are_varied(failed, attempts) or stops and INDICIO)

    return symptom


def _same(found: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, tuple):
        parts = zip(found, expected, strict=True)
        return all(_same(a, b, tolerance) for a, b in parts)
    a, b = np.asarray(found) * 1.0, np.asarray(expected) * 1.0
    if a.shape != b.shape:
        return False
    scale = np.abs(b[np.isfinite(b)]).max(initial=0)
    slack = tolerance * scale + 1e-12
    return np.allclose(a, b, rtol=0, atol=slack, equal_nan=True)


# Falla justo cuando el primer argumento es alto, o cuando es ancho, o en los dos casos.
SOLO_SI_ES_CUADRADA = alguno(
    *map(solo_falla_si, (lambda m, n: m > n, lambda m, n: m < n, lambda m, n: m != n))
)
