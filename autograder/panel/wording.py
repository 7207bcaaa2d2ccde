"""The panel's words for stages and kinds of file, and for the commands that it stands for."""

import re
from datetime import datetime

from autograder.model.final_marks import spanish_number
from autograder.workflows.recognising import FileKind
from autograder.workflows.stages import Stage

STAGES = {
    Stage.UNFINISHED: "A medias",
    Stage.TO_MARK: "Por puntuar",
    Stage.TO_UPLOAD: "Por subir",
    Stage.TO_GRADE: "Por calificar",
    Stage.TO_HAND_OUT: "Sin entregas",
    Stage.DONE: "Subida",
}
FILE_KINDS = {
    FileKind.HAND_INS: "Entregas",
    FileKind.NOTEBOOK: "Un cuaderno",
    FileKind.MOODLE_SHEET: "Hoja de calificaciones de Moodle",
    FileKind.CANVAS_GRADEBOOK: "Libro de calificaciones de Canvas",
    FileKind.TABLE: "Lista de clase o tabla de notas",
    FileKind.ASSISTANT_MARKS: "Notas de un ayudante",
    FileKind.OTHER: "Solo se usa junto a un cuaderno suelto",
    FileKind.UNUSABLE: "No se puede usar",
}
# The workflows' sentences name commands and options. Here each has a control, with this label.
CONTROLS = {
    "«curso calificar»": "«Calificar»",
    "«curso revisar»": "«Puntuar»",
    "«curso exportar»": "«Preparar la subida»",
    "«curso historial»": "«Estudiantes»",
    "«curso renovar CARPETA_NUEVA»": "«Empezar otro curso»",
    "--aula CARPETA_NUEVA": "este mismo panel",
    "--aceptar-cambios": "«Aceptar los cambios»",
    "--confirmar": "«Sí, es su hoja»",
    "--lista": "«Elegir archivos»",
    "--estudiante": "«De quién es»",
    "--columna": "«Columna»",
    "--sobre": "«Nota máxima»",
    "--resto-ausentes": "«Quien no esté no se presentó»",
    "--sustituir": "«Quien no esté pierde su nota anterior»",
    "--reservas": "«Cuadernos de reserva»",
    "--modelos": "«Modelos»",
}
_NAMED = re.compile("|".join(map(re.escape, CONTROLS)))
_MONTHS = ("ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sep", "oct", "nov", "dic")


def with_controls(sentence: str) -> str:
    return _NAMED.sub(lambda named: CONTROLS[named[0]], sentence)


def number(value: float | None) -> str:
    return "—" if value is None else spanish_number(value)


def mean(value: float | None) -> str:
    return "—" if value is None else f"{value:.1f}".replace(".", ",")


def counted(count: int, one: str, several: str = "") -> str:
    """Such as «1 entrega» or «3 entregas»."""
    return f"{count} {one if count == 1 else several or one + 's'}"


def moment(when: datetime) -> str:
    return f"{when.day} {_MONTHS[when.month - 1]}, {when:%H:%M}"
