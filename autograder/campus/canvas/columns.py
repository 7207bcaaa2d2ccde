"""What Canvas calls the columns of its gradebook, and its people and groups."""

import re
import unicodedata

from autograder.campus.columns import Headers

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


def canvas_name(name: str) -> str:
    """What is left of a name in Canvas's zip."""
    return re.sub(r"\W", "", unicodedata.normalize("NFC", name).lower())
