"""What the build asks of a unit's checks: that every symptom and rule in them can work."""

import sys
from collections.abc import Mapping
from functools import partial
from types import FunctionType

from tutor_svd import errores, unidades
from tutor_svd._engine.audit import broken_recognisers, undefined_names
from tutor_svd._engine.door import CallRecord
from tutor_svd._engine.exercise import Exercise, Intento
from tutor_svd._engine.judging import VISIBLE_SEED, cases_for
from tutor_svd.sintomas.resultados import formulas_in
from tutor_svd.sintomas.valores import parametros


def audit(unit: str, solutions: Mapping[str, FunctionType] | None = None) -> list[str]:
    """A sentence for each thing that is broken in the unit's checks or in the catalogue.

    Symptoms and rules are also run on the `solutions` that are given, by exercise name.
    """
    exercises = unidades.ejercicios(unit)
    packages = (f"{unidades.package_of(unit)}.", f"{errores.__name__}.")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(packages)]
    found = [
        f"{module.__name__.replace('.', '/')}.py usa {name}, que no está definido."
        for module in modules
        for name in undefined_names(module)
    ]
    if found:
        return found
    for exercise in exercises:
        solution = (solutions or {}).get(exercise.nombre)
        faults = _unknown_values(exercise)
        if solution and not faults:
            faults = broken_recognisers(exercise, solution)
        found += [f"En {exercise.nombre}: {fault}" for fault in faults]
    return found


def _unknown_values(exercise: Exercise) -> list[str]:
    """Formulas that ask for a value that the exercise does not have."""
    cases = cases_for(exercise, VISIBLE_SEED)
    values_for = partial(exercise.values_of, exercise)
    known = [values_for(Intento(case, CallRecord(), None)) for case in cases]
    askers = {f"el valor {name}": [formula] for name, formula in known[0].own.items()}
    askers |= {
        f"el síntoma de «{mistake.nombre}»": formulas_in(mistake.sintoma)
        for mistake in exercise.errores
        if mistake.sintoma
    }
    return [
        f"{asker} pide {name}, que no es un argumento, un resultado ni una clave de VALORES."
        for asker, formulas in askers.items()
        for name in sorted({name for formula in formulas for name in parametros(formula)})
        if not any(values.knows(name) for values in known)
    ]
