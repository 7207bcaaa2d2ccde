"""The kinds of problem, and the ways in which people spell them."""

import difflib
import re
import unicodedata

from .gradient import GradientProblem
from .pca import PcaProblem
from .problem import Problema, RequestError
from .rank_one import RankOneProblem
from .svd import SvdProblem

# A name seeds its problems, so renaming a kind would change them all.
KINDS: dict[str, type[Problema]] = {
    "svd 2x2": SvdProblem,
    "svd 2x3": SvdProblem,
    "svd 3x2": SvdProblem,
    "rango 1": RankOneProblem,
    "pca": PcaProblem,
    "gradiente": GradientProblem,
}
KEYWORDS = {
    "rango 1": ("rango", "rank", "aproximacion", "eckart"),
    "pca": ("pca", "acp", "componentes"),
    "gradiente": ("gradiente", "descenso", "regresion", "paso"),
}


def kind_named(name: object) -> str:
    """The key of `KINDS` that `name` means, whatever its case, accents, spacing or small typos."""
    text = unicodedata.normalize("NFKD", str(name)[:200]).lower()
    text = "".join(char for char in text if not unicodedata.combining(char))
    words, digits = re.findall("[a-z]+", text), re.findall("[0-9]", text)
    found = [
        kind
        for kind, keywords in KEYWORDS.items()
        if any(difflib.get_close_matches(word, keywords, cutoff=0.8) for word in words)
    ]
    if not found and len(digits) == 2:
        found = [f"svd {digits[0]}x{digits[1]}"]
    elif digits not in ([], ["1"]) or "dos" in words:  # "rango 2" is not a typo of "rango 1"
        found = []
    if len(found) == 1 and found[0] in KINDS:
        return found[0]
    options = ", ".join(f'"{kind}"' for kind in KINDS)
    cause = f"No sé qué tipo de problema es «{str(name)[:40]}»" if name else "Falta el tipo"
    raise RequestError(f"{cause}. Elige uno de estos: {options}.")
