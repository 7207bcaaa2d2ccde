"""What Moodle calls the columns of its worksheet, its participants and its groups."""

import html
import re
import unicodedata

from autograder.base.accents import fold
from autograder.campus.columns import Headers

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

_PARTICIPANT = re.compile(r"(?:participante?|partaidea)(\d+)")


def participant_id(identifier: str) -> str:
    """The number in «Participant 4711» or «Participante4711», or "" if it is neither."""
    match = _PARTICIPANT.fullmatch(fold(identifier))
    return match[1] if match else ""


def group_key(name: str) -> str:
    """What is left of a group's name in Moodle's zip, which has «A & B» as «A amp; B»."""
    name = re.sub(r"(?:amp|lt|gt|quot|#0?39);|[&<>\"`|':\\/]", "", html.unescape(name))
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").casefold().split())
