"""`Error`, con el que el catálogo y los ejercicios declaran sus errores típicos."""

from dataclasses import dataclass, field, replace
from typing import Any

from tutor_svd._engine.exercise import Mistake, Sintoma
from tutor_svd._engine.steps.rules import Rule
from tutor_svd.sintomas.resultados import a_la_vez, alguno, salvo
from tutor_svd.sintomas.valores import Formula

__all__ = ["Error", "por_orden"]


@dataclass(frozen=True, eq=False)
class Error(Mistake):
    """Un error típico: `Error("Nombre", "Consejo.", "4.2", id="nombre", reglas=(regla,))`."""

    #: Debe cumplirse además de cualquier síntoma que le dé un ejercicio.
    requisito: Sintoma | None = field(default=None, kw_only=True)

    def si(self, *sintomas: Formula, **cambios: Any) -> "Error":
        """Este error, reconocido por cualquiera de esos síntomas.

        `cambios` da, o sustituye para este ejercicio, el `consejo`, la `seccion`, el `dibujo`,
        la `cita` o lo que lo `descarta`.
        """
        required = filter(None, (self.sintoma, self.requisito))
        symptom = a_la_vez(alguno(*sintomas), *required)
        return replace(self, sintoma=symptom, declared_as=self.declared_as or self, **cambios)

    def como(
        self,
        nombre: str,
        consejo: str | None = None,
        seccion: str = "",
        *,
        reglas: tuple[Rule, ...] | None = None,
        **cambios: Any,
    ) -> "Error":
        """El mismo error, con su mismo id, dicho con otras palabras o con otras `reglas`."""
        reworded = replace(self, nombre=nombre, seccion=seccion, sintoma=None, is_general=False)
        reworded = replace(reworded, consejo=consejo or self.consejo, **cambios)
        if reglas is None:
            return replace(reworded, declared_as=self.declared_as or self)
        return replace(reworded, reglas=reglas, declared_as=None)


def por_orden(*errores: Error) -> tuple[Error, ...]:
    """De lo concreto a lo general: cada error cede ante los anteriores."""
    ordered, earlier = [], list[Sintoma]()
    for error in errores:
        if error.sintoma is None:
            ordered.append(error)
        else:
            ordered.append(replace(error, sintoma=salvo(alguno(*earlier), error.sintoma)))
            earlier.append(error.sintoma)
    return tuple(ordered)
