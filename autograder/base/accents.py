"""Comparing text whatever its accents and letter case."""

import unicodedata

_UNSEEN = ("Mn", "Cf")  # combining accents, and invisible marks such as a soft hyphen


def unaccented(text: str) -> str:
    """The text in lower case and without accents: «Pérez Ñ» gives «perez n»."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in _UNSEEN)


def fold(text: str) -> str:
    """A key that ignores letter case, accents and spaces."""
    return "".join(unaccented(text).split())
