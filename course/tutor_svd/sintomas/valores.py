"""Lo que un síntoma puede pedir por su nombre, como en `lambda media, X: ...`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tutor_svd._engine.exercise import Exercise, Intento
from tutor_svd._engine.faults import Fallo, least_tolerance

Formula = Callable[..., Any]

# Those of the first argument, unless an argument or a result already has that name.
_USUAL: dict[str, Formula] = {
    "m": lambda primero: primero.shape[0],
    "n": lambda primero: primero.shape[1],
    "Xc": lambda primero: primero - np.mean(primero, axis=0),
    "densa": lambda primero: primero.toarray() if hasattr(primero, "toarray") else primero,
    "sigmas": lambda densa: np.linalg.svd(densa, compute_uv=False),
    "factores": lambda primero, completa: np.linalg.svd(primero, full_matrices=completa),
    "completa": lambda: False,
    "U": lambda factores: factores[0],
    "s": lambda factores: factores[1],
    "Vt": lambda factores: factores[2],
}


def parametros(funcion: Callable[..., Any]) -> tuple[str, ...]:
    code = funcion.__code__
    return code.co_varnames[: code.co_argcount]


class Valores(dict[str, Any]):
    """Los nombres de un intento. Cada uno se calcula la primera vez que se pide."""

    def __init__(
        self, ejercicio: Exercise, intento: Intento, formulas: Mapping[str, Formula]
    ) -> None:
        check, case = ejercicio.verificar, intento.caso
        names = parametros(check)[1:]
        defaults = zip(names[::-1], (check.__defaults__ or ())[::-1], strict=False)
        self._given = (
            dict(defaults) | dict(zip(names, case.argumentos, strict=False)) | case.reservado
        )
        self._exercise, self._attempt, self.own = ejercicio, intento, formulas
        self._formulas = {**_USUAL, **formulas}
        self._results = {"r", *ejercicio.devuelve}
        self._evaluated: dict[tuple[Formula, float], Any] = {}
        super().__init__(self._given, devuelto=intento.registro.value, vale=self._passes)
        self["primero"] = self._given[names[0]] if names else None

    def con(self, **valores: Any) -> "Valores":
        """Los mismos nombres, por calcular, con estos ya fijados."""
        changed = Valores(self._exercise, self._attempt, self.own)
        changed.update(valores)
        return changed

    def evaluated(self, formula: Formula) -> Any:
        """Its value, worked out once: many symptoms share a condition, and each is tried again."""
        key = formula, least_tolerance()
        if key not in self._evaluated:
            self._evaluated[key] = formula(*(self[name] for name in parametros(formula)))
        return self._evaluated[key]

    def knows(self, name: str) -> bool:
        return name in self or name in self._results or name in self._formulas

    def __missing__(self, name: str) -> Any:
        names, value = self._exercise.devuelve, self["devuelto"]
        if not self.knows(name):
            raise NameError(f"un síntoma pide {name}, que este ejercicio no tiene")
        if name not in self._results:
            value = self.evaluated(self._formulas[name])
        elif len(names) == 1:
            value = np.asarray(value)
        elif name != "r":
            value = np.asarray(dict(zip(names, value, strict=True))[name])
        self[name] = value
        return value

    def _passes(self, *result: Any, **changes: Any) -> bool:
        """`vale`: whether the check passes with another result, or other parts or arguments."""
        value, names = result[0] if result else self["devuelto"], self._exercise.devuelve
        if len(names) > 1:
            if len(value) != len(names):
                return False
            value = tuple(changes.pop(name, part) for name, part in zip(names, value, strict=True))
        try:
            self._exercise.verificar(value, **self._given | changes)
        except Fallo:
            return False
        return True
