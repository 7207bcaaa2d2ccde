"""Remarks on a hand-in: the repairs made to it, and the reasons why a person should look at it.

A remark is stored and compared as its kind's name and its subjects, so its sentence can be reworded
freely. Never rename a kind: aulas hold the names.
"""

from dataclasses import dataclass, field
from enum import Enum, unique
from typing import Any


@unique
class Kind(Enum):
    """Each value is the sentence shown. {0}, {1}... are the subjects."""

    # Whose it is
    NOT_LISTED = "No figura en la lista de clase."
    ANONYMOUS = "La entrega es anónima y no se puede unir a nadie de la lista."
    NAMESAKES = (
        "Hay más de una persona o entrega con este nombre: pon al archivo su correo o su número de "
        "ID como nombre."
    )
    NAMESAKES_IN_MOODLE = (
        "Hay más de una persona o entrega con este nombre: añade la hoja de calificaciones de esta "
        "tarea con --lista."
    )
    OTHER_NAME = "La entrega viene a nombre de «{0}», y la lista dice «{1}»."
    JOINED = "Hay varias entregas suyas con nombres distintos, y se han reunido."
    FROM_TEAM = "Entrega del grupo «{0}»."
    NO_TEAM = "«{0}» reúne a quienes no tienen grupo en Moodle."
    LOOKS_LIKE_TEAM = (
        "Parece la entrega del grupo «{0}»: para que llegue a todos, pasa con --lista una lista "
        "que tenga la columna «Grupo»."
    )
    NEW_TEAM = "Ha cambiado de grupo: cuenta la entrega del nuevo."
    FORMER_TEAM = "La entrega es de un grupo al que ya no pertenece."
    GIVEN_AGAIN = "Este archivo se ha asignado después a otra persona: ¿es de las dos?"
    TAKEN_AWAY = "Se le ha retirado un archivo que se asignó después a otra persona."

    # Which copy of a lab exam it is
    SOMEBODY_ELSES_COPY = "Es el ejemplar de {0}, y se ha calificado con esos enunciados."
    SPARE_COPY = "Hizo el examen en el cuaderno {0}."
    SHARED_COPY = "Hay otra entrega hecha en el mismo cuaderno de reserva."
    SEVERAL_COPIES = "Trae varios ejemplares del examen: se califica el {0} ({1})."
    NO_COPY_CODE = (
        "El cuaderno no lleva el código de su ejemplar: se ha calificado con los enunciados que le "
        "tocaron."
    )
    OTHER_VARIANT = "{0} resuelve otra variante: «{1}»."

    # When it came, and which one counts
    DRAFT = "En Moodle figura como borrador, sin enviar."
    SEVERAL_TRIES = "Hizo {0} intentos; cuenta el último."
    UNCLEAR_DATE = "No se entiende la fecha de entrega «{0}» de la hoja."
    UNCLEAR_TIMESTAMP = "No se entiende la hora de entrega «{0}» de timestamp.txt."
    OVER_A_CHOICE = "Este archivo sustituye al que elegiste con --estudiante, y no consta su hora."
    SAME_TIME = "El campus da la misma hora a dos entregas distintas: cuenta la última calificada."
    SENT_AGAIN = (
        "Según el campus, ha vuelto a enviar un archivo que ya teníamos: comprueba que la descarga "
        "es tan reciente como la hoja."
    )
    NEWER_ON_CAMPUS = "Moodle tiene una entrega posterior a la calificada: descárgala y califícala."
    NOT_DOWNLOADED = (
        "Según la hoja de Moodle sí entregó: descarga otra vez las entregas y califícalas."
    )
    OLDER_THAN_SHEET = (
        "Su archivo es del {0}, y la hoja dice que entregó el {1}: si lo cambió después de tu "
        "descarga, descarga otra vez las entregas."
    )
    LATER_WOULD_LOWER = (
        "Otro archivo suyo, llegado en «{1}» (entrega {0}), le bajaría la nota, y no consta que "
        "sea posterior: no cuenta. Para que cuente, califícalo con --estudiante."
    )
    TESTS_ALSO_CHANGED = "Su respuesta a {0} es la misma, y con las pruebas nuevas gana menos."
    LATER_UNREADABLE = "Cuenta una entrega anterior a la {0}. {detail}"

    # What a person has done
    FLAGGED = "Marcada para revisar."
    MARKED_ANSWER_CHANGED = (
        "Ha cambiado su respuesta a {0}, que tenía nota o comentario puestos a mano."
    )

    # Its files
    UNREADABLE = "No se puede calificar: {detail}."
    MAY_OWN_A_STRAY = "«{0}» no se ha unido a ninguna entrega, y por su nombre puede ser suyo."
    FILE_NOT_READ = "{detail}: no se ha leído."  # about the file {0}
    ZIP_NOT_OPENED = "{detail}"  # about the file {0}
    LEFT_IN_ZIP = "Dentro de «{0}» hay archivos que no se han podido sacar, como «{1}»."
    ZIP_SEARCHED = "Se han buscado los cuadernos dentro de «{0}»."
    FILE_GRADED = "Se califica el archivo {0}."
    SEVERAL_ATTEMPTS = "Hay intentos distintos: se califica el más completo, {0}, y no {1}."
    DAMAGED_NOTEBOOK = "Hay otro cuaderno que no se puede leer: {detail}."
    ANSWER_IN_A_FILE = "La respuesta {0} puede estar en otro archivo de la entrega."

    # Its notebook
    BOM = "Se ignora la marca BOM del archivo."
    COLAB = "Cuaderno guardado en Colab."
    NO_ANSWERS = "El cuaderno no tiene ninguna respuesta."
    EXERCISE_MISSING = "El cuaderno no trae el ejercicio {0}."
    ANSWER_IN_ANOTHER_CELL = "La respuesta {0} se ha tomado de otra celda."
    ANSWER_FOUND_BY_NAME = "La respuesta {0} se ha encontrado por su nombre."
    CELLS_REPEATED = "Hay celdas repetidas ({0})."
    METADATA_RESTORED = "Faltaban metadatos de celda; se han repuesto."
    TESTS_RESTORED = "Hay celdas de prueba editadas o ausentes; se usan las del curso."
    CELL_RETYPED = "Se ha restaurado el tipo de alguna celda."
    FUNCTION_REJOINED = "Se ha unido una función partida en varias celdas."
    COMMAND_SKIPPED = "Se omite la orden del sistema «{0}»."

    # Running it
    STATEMENT_SKIPPED = "Se omite la instrucción «{0}», que {detail}."
    UNRUNNABLE = "No se ha podido ejecutar el cuaderno, que {detail}."
    ONLY_DEFINITIONS = (
        "El cuaderno tarda demasiado: de una parte solo se ejecutan las definiciones."
    )
    SLOW_NOTEBOOK = "El cuaderno tarda demasiado en ejecutarse."
    SLOW_ANSWER = "{0} tarda demasiado en dar su resultado."
    ANSWER_STOPPED = "{0}: {detail}"
    NEEDS_STATEMENT = "{0} necesita la instrucción «{1}», que {detail}."
    NEEDS_PACKAGE = "{0} usa un paquete o un módulo que el corrector no tiene."
    NEEDS_DOWNLOAD = "{0} usa un paquete que el corrector no ha podido descargar."
    NEEDS_FILE = "{0} lee un archivo que no está en la entrega."
    SHARES_A_VARIABLE = "{0} usa la variable {1}, a la que también da valor una celda del curso."
    NEEDS_KEYBOARD = "{0} pide datos por el teclado."
    GIVES_AN_OBJECT = "{0} da un objeto que el corrector no puede llevar a la prueba."
    SANDBOX_DIFFERS = "{0} puede fallar solo por calificarse con el aislamiento portátil."
    PASSED_WHEN_SAVED = "En el cuaderno guardado, {0} pasa su comprobación; aquí, no."
    SOLUTION_FAILS = "Ni la solución pasa {0} en el corrector: queda sin nota."
    GRADER_FAILED_ON = "El corrector ha fallado en {0}, que queda sin nota."
    GRADER_FAILED = (
        "El corrector ha fallado con esta entrega: repite la orden, o mírala en submitted/."
    )

    # A sentence that an aula of format 1 or 2 stored, and that is of no kind above
    EARLIER = "{0}"


@dataclass(frozen=True)
class Remark:
    """Two remarks are the same if their kinds and subjects are. `str()` gives the sentence."""

    kind: Kind
    subjects: tuple[str, ...] = ()  # names of exercises, files or people; never our own words
    detail: str = field(default="", compare=False)  # our own words on the cause, only to be shown

    def __str__(self) -> str:
        return self.kind.value.format(*self.subjects, detail=self.detail)

    def stored(self) -> dict[str, Any]:
        return {"kind": self.kind.name, "subjects": self.subjects, "detail": self.detail}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Remark":
        return cls(Kind[stored["kind"]], tuple(stored["subjects"]), stored["detail"])


def remark(kind: Kind, *subjects: str, detail: str = "") -> Remark:
    return Remark(kind, subjects, detail)


def stored_remarks(stored: list[dict[str, Any]]) -> list[Remark]:
    return [Remark.from_stored(one) for one in stored]


def sentences(remarks: list[Remark]) -> tuple[str, ...]:
    return tuple(map(str, remarks))
