"""The kinds of problem, and the ways in which people spell them.

Each file named uNN_… lists its own in `TIPOS`.
"""

import difflib
import importlib
import pkgutil
import re
import unicodedata

from ..declaration import Kind
from ..problem import RequestError


def _declared_kinds() -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for file in pkgutil.iter_modules(__path__):
        if re.match(r"u\d+_", file.name):
            module = importlib.import_module(f"{__name__}.{file.name}")
            # KINDS is the name in the files that lecturers wrote for version 2 of their copy.
            for kind in getattr(module, "TIPOS", None) or module.KINDS:
                if kinds.setdefault(kind.name, kind) is not kind:
                    raise ValueError(f"Hay dos tipos de problema llamados «{kind.name}».")
    return kinds


KINDS = _declared_kinds()


def _words(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall("[a-z]+|[0-9]", bare.lower())


def kind_named(name: object) -> Kind:
    """The kind that `name` means, whatever its case, accents, spacing or small typos."""
    words = _words(str(name)[:200])
    found = [kind for kind in KINDS.values() if words in (_words(kind.name), _words(kind.title))]
    digits = [word for word in words if word.isdigit()]
    if not found and len(digits) == 2:
        found = [kind for kind in KINDS.values() if kind.name == f"svd {digits[0]}x{digits[1]}"]
    elif not found and digits in ([], ["1"]) and "dos" not in words:  # "rango 2" is no typo
        found = [
            kind
            for kind in KINDS.values()
            if any(difflib.get_close_matches(w, kind.keywords.split(), cutoff=0.8) for w in words)
        ]
    if len(found) == 1:
        return found[0]
    options = ", ".join(f'"{kind}"' for kind in KINDS)
    cause = f"No sé qué tipo de problema es «{str(name)[:40]}»" if name else "Falta el tipo"
    raise RequestError(f"{cause}. Elige uno de estos: {options}.")
