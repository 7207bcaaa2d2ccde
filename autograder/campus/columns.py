"""What Moodle, Canvas and Blackboard call their columns, and how to find them in a table."""

import html
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from autograder.base.accents import fold

Headers = Mapping[str, Sequence[str]]  # our name for a column -> its titles, the best first

# English, Spanish (es and es_mx), Catalan, Galician and Basque.
MOODLE: Headers = {
    "identifier": ("Identifier", "Identificador", "Identifikatzailea"),
    "name": ("Full name", "Nombre completo", "Nom complet", "Nome completo", "Izen osoa"),
    "email": (
        "Email address",
        "Dirección de correo",
        "Dirección Email",
        "Adreça electrònica",
        "Enderezo de correo",
        "Enderezo de correo electrónico",
        "E-posta helbidea",
        "Helbide elektronikoa",
    ),
    "id_number": ("ID number", "Número de ID", "Número ID", "ID zenbakia"),
    "username": (
        "Username",
        "Nombre de usuario",
        "Nom d'usuari",
        "Nome de usuario",
        "Erabiltzaile-izena",
    ),
    "status": ("Status", "Estado", "Estatus", "Estat", "Egoera"),
    "group": ("Group", "Grupo", "Grup", "Taldea"),
    "grade": ("Grade", "Calificación", "Qualificació", "Cualificación", "Kalifikazioa"),
    "maximum": (
        "Maximum grade",
        "Calificación máxima",
        "Qualificació màxima",
        "Cualificación máxima",
        "Gehienezko kalifikazioa",
        "Gehieneko kalifikazioa",
    ),
    "scale": ("Scale", "Escala", "Eskala"),
    "can_change": (
        "Grade can be changed",
        "La calificación puede ser cambiada",
        "Es pot canviar la qualificació",
        "A cualificación pode ser cambiada",
        "Kalifikazioa alda daiteke",
    ),
    "due": ("Due date", "Fecha de entrega", "Data de venciment", "Data límite", "Entregatze-data"),
    "submitted_at": (
        "Last modified (submission)",
        "Última modificación (entrega)",
        "Última modificación (envío)",
        "Darrera modificació (tramesa)",
        "Azken aldaketa (bidalketa)",
    ),
    "graded_at": (
        "Last modified (grade)",
        "Última modificación (calificación)",
        "Darrera modificació (qualificació)",
        "Última modificación (cualificación)",
        "Azken aldaketa (kalifikazioa)",
    ),
    "comments": (
        "Feedback comments",
        "Comentarios de retroalimentación",
        "Comentaris de retroacció.",
        "Feedback-iruzkinak",
        "Comentarios",
    ),
}
MOODLE_REQUIRED = ("identifier", "grade", "graded_at")  # what Moodle demands on upload
MOODLE_NO = ("no", "non", "ez")  # folded, as are these
MOODLE_DRAFT = ("draft", "borrador", "esborrany", "versionpreliminar", "zirriborro")

CANVAS: Headers = {
    "name": ("Student",),
    "last_name": ("LastName",),
    "first_name": ("FirstName",),
    "canvas_id": ("ID",),
    "id_number": ("SIS User ID",),
    "username": ("SIS Login ID",),
    "integration_id": ("Integration ID",),
    "root_account": ("Root Account",),
    "section": ("Section",),
}
CANVAS_REQUIRED = ("canvas_id", "section")

_NUMBERS = ("canvas_id", "id_number", "username")
_PARTICIPANT = re.compile(r"(?:participante?|partaidea)(\d+)")


@dataclass(frozen=True)
class Header:
    row: int  # index of the header among the table's rows
    columns: dict[str, int]  # our name for a column -> its index

    def cell(self, row: Sequence[str], column: str) -> str:
        """The trimmed cell, or "" if the table or this row lacks the column."""
        index = self.columns.get(column, len(row))
        cell = row[index].strip() if index < len(row) else ""
        # A spreadsheet saves the identifier 1044 as 1044.0.
        return re.sub(r"^(\d+)[.,]00?$", r"\1", cell) if column in _NUMBERS else cell


def title_key(title: str) -> str:
    """A column title without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(title)))


def find_header(
    rows: Sequence[Sequence[str]], headers: Headers, required: Collection[str]
) -> Header | None:
    """The first row that has all the required columns, wherever they are."""
    keys = {column: [title_key(title) for title in titles] for column, titles in headers.items()}
    for number, row in enumerate(rows[:50]):
        found = {title_key(cell): index for index, cell in reversed(list(enumerate(row)))}
        columns = {
            column: next(found[key] for key in titles if key in found)
            for column, titles in keys.items()
            if not found.keys().isdisjoint(titles)
        }
        if columns and all(column in columns for column in required):
            return Header(number, columns)
    return None


def participant_id(identifier: str) -> str:
    """The number in «Participant 4711» or «Participante4711», or "" if it is neither."""
    match = _PARTICIPANT.fullmatch(fold(identifier))
    return match[1] if match else ""


def group_key(name: str) -> str:
    """What is left of a group's name in Moodle's zip, which has «A & B» as «A amp; B»."""
    name = re.sub(r"(?:amp|lt|gt|quot|#0?39);|[&<>\"`|':\\/]", "", html.unescape(name))
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").casefold().split())


def canvas_name(name: str) -> str:
    """What is left of a name in Canvas's zip."""
    return re.sub(r"\W", "", unicodedata.normalize("NFC", name).lower())
