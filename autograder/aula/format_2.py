"""Records of format 2, which stored sentences where format 3 stores kinds and ids.

The sentences here are stored data: they stay as they are when a message is reworded.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from autograder.model.remarks import Kind, Remark, remark
from tutor_svd._engine.entry import mistake_id_from

# Each reason for review, so that a settled one is recognised when the grader gives it again.
_SENTENCES = {
    Kind.NOT_LISTED: "No figura en la lista de clase.",
    Kind.ANONYMOUS: "La entrega es anónima y no se puede unir a nadie de la lista.",
    Kind.NAMESAKES: (
        "Hay más de una persona o entrega con este nombre: pon al archivo su correo o su número "
        "de ID como nombre."
    ),
    Kind.NAMESAKES_IN_MOODLE: (
        "Hay más de una persona o entrega con este nombre: añade la hoja de calificaciones de "
        "esta tarea con --lista."
    ),
    Kind.OTHER_NAME: "La entrega viene a nombre de «{}», y la lista dice «{}».",
    Kind.JOINED: "Hay varias entregas suyas con nombres distintos, y se han reunido.",
    Kind.NO_TEAM: "«{}» reúne a quienes no tienen grupo en Moodle.",
    Kind.LOOKS_LIKE_TEAM: (
        "Parece la entrega del grupo «{}»: para que llegue a todos, pasa con --lista una lista "
        "que tenga la columna «Grupo»."
    ),
    Kind.NEW_TEAM: "Ha cambiado de grupo: cuenta la entrega del nuevo.",
    Kind.FORMER_TEAM: "La entrega es de un grupo al que ya no pertenece.",
    Kind.GIVEN_AGAIN: "Este archivo se ha asignado después a otra persona: ¿es de las dos?",
    Kind.TAKEN_AWAY: "Se le ha retirado un archivo que se asignó después a otra persona.",
    Kind.UNCLEAR_DATE: "No se entiende la fecha de entrega «{}» de la hoja.",
    Kind.OVER_A_CHOICE: (
        "Este archivo sustituye al que elegiste con --estudiante, y no consta su hora."
    ),
    Kind.SAME_TIME: (
        "El campus da la misma hora a dos entregas distintas: cuenta la última calificada."
    ),
    Kind.SENT_AGAIN: (
        "Según el campus, ha vuelto a enviar un archivo que ya teníamos: comprueba que la "
        "descarga es tan reciente como la hoja."
    ),
    Kind.NEWER_ON_CAMPUS: (
        "Moodle tiene una entrega posterior a la calificada: descárgala y califícala."
    ),
    Kind.LATER_UNREADABLE: "Cuenta una entrega anterior a la {}. {detail}",
    Kind.MARKED_ANSWER_CHANGED: (
        "Ha cambiado su respuesta a {}, que tenía nota o comentario puestos a mano."
    ),
    Kind.SEVERAL_ATTEMPTS: "Hay intentos distintos: se califica el más completo, {}, y no {}.",
    Kind.DAMAGED_NOTEBOOK: "Hay otro cuaderno que no se puede leer: {detail}.",
    Kind.UNRUNNABLE: "No se ha podido ejecutar el cuaderno, que {detail}.",
    Kind.ONLY_DEFINITIONS: (
        "El cuaderno tarda demasiado: de una parte solo se ejecutan las definiciones."
    ),
    Kind.SLOW_NOTEBOOK: "El cuaderno tarda demasiado en ejecutarse.",
    Kind.SLOW_ANSWER: "{} tarda demasiado en dar su resultado.",
    Kind.NEEDS_STATEMENT: "{} necesita la instrucción «{}», que {detail}.",
    Kind.NEEDS_PACKAGE: "{} usa un paquete o un módulo que el corrector no tiene.",
    Kind.NEEDS_DOWNLOAD: "{} usa un paquete que el corrector no ha podido descargar.",
    Kind.NEEDS_FILE: "{} lee un archivo que no está en la entrega.",
    Kind.NEEDS_KEYBOARD: "{} pide datos por el teclado.",
    Kind.GIVES_AN_OBJECT: "{} da un objeto que el corrector no puede llevar a la prueba.",
    Kind.PASSED_WHEN_SAVED: "En el cuaderno guardado, {} pasa su comprobación; aquí, no.",
    Kind.SOLUTION_FAILS: "Ni la solución pasa {} en el corrector: queda sin nota.",
    Kind.GRADER_FAILED_ON: "El corrector ha fallado en {}, que queda sin nota.",
    Kind.GRADER_FAILED: (
        "El corrector ha fallado con esta entrega: repite la orden, o mírala en submitted/."
    ),
}
_ABOUT_A_FILE = re.compile(r"(?P<detail>«(?P<file>.*?)» .*?)(?P<unread>: no se ha leído\.)?", re.S)


def upgrade_record(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {
        "versions": [_upgrade_version(version) for version in stored["versions"]],
        "findings": upgrade_findings(stored["findings"]),
        "settled": upgrade_remarks(stored["settled"]),
    }


def upgrade_findings(stored: dict[str, Any]) -> dict[str, Any]:
    failures = {
        cell: failure | {"mistake_id": mistake_id(failure.get("mistake", ""), cell)}
        for cell, failure in stored["failures"].items()
    }
    return stored | {
        "failures": failures,
        "notes": upgrade_remarks(stored["notes"]),
        "review": upgrade_remarks(stored["review"]),
    }


def mistake_id(name: str, test_cell: str) -> str:
    """The id of the mistake that was stored by name. A lecturer's own gets one made from it."""
    ids, exercise = _mistake_ids(), test_cell.partition("-")[0]
    return ids.get(f"{exercise}: {name}") or ids.get(name) or mistake_id_from(name)


@cache
def _mistake_ids() -> dict[str, str]:
    """Frozen: each name as it was released, after its exercise if it meant another thing there."""
    return json.loads(Path(__file__).with_name("mistake_ids_2.json").read_bytes())


def upgrade_remarks(sentences: list[str]) -> list[dict[str, Any]]:
    return [remark_from(sentence).stored() for sentence in sentences]


def remark_from(sentence: str) -> Remark:
    for kind, wording in _SENTENCES.items():
        if found := re.fullmatch(_pattern(wording), sentence, re.S):
            subjects, detail = found.groups(), found.groupdict().get("detail")
            if detail is None:
                return remark(kind, *subjects)
            return remark(kind, *subjects[:-1], detail=detail)
    if found := _ABOUT_A_FILE.fullmatch(sentence):
        kind = Kind.FILE_NOT_READ if found["unread"] else Kind.ZIP_NOT_OPENED
        return remark(kind, found["file"], detail=found["detail"])
    return remark(Kind.EARLIER, sentence)


def _pattern(wording: str) -> str:
    pattern = re.escape(wording).replace(re.escape("{}"), "(.*?)")
    return pattern.replace(re.escape("{detail}"), "(?P<detail>.*)")


def _upgrade_version(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {
        "notes": upgrade_remarks(stored["notes"]),
        "review": upgrade_remarks(stored["review"]),
        "doubt": remark_from(stored["doubt"]).stored() if stored["doubt"] else None,
    }
