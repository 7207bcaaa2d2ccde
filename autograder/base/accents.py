"""Comparing text whatever its accents and letter case."""

import unicodedata

_UNSEEN = ("Mn", "Cf")  # combining accents, and invisible marks such as a soft hyphen


def unaccented(text: str) -> str:
    """The text in lower case and without accents: «Pérez Ñ» gives «perez n»."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    for letter in set(letters):
        if unicodedata.category(letter) in _UNSEEN:
            letters = letters.replace(letter, "")
    return letters


def fold(text: str) -> str:
    """A key that ignores letter case, accents and spaces."""
    return "".join(unaccented(text).split())
