"""The rubric that an author writes under a model answer."""

import math
import re
from dataclasses import dataclass

_HEADING = re.compile(r"^[#*_ ]*r[úu]brica\b.*$", re.IGNORECASE | re.MULTILINE)
_NUMBER = r"[-−+]?\d*[.,]?\d+"
_LINE = re.compile(
    rf"^[# ]*(?:[-*+]|\d+[.)]) +\**({_NUMBER})(?: ?p[a-z]*\.?)?\** *:\** *(\S.*)", re.MULTILINE
)
_WRAPPED = re.compile(r"\n#? {2,}(?![-*+] |\d+[.)] )(?=\S)")
_PART = re.compile(rf"\s*\(({_NUMBER})\)[,;.]?\s*")


@dataclass(frozen=True)
class Criterion:
    text: str  # Markdown; it also identifies the criterion
    points: float


def split_rubric(solution: str) -> tuple[str, list[Criterion]]:
    """The model answer, with any line that is no criterion, and the criteria."""
    heading = _HEADING.search(solution)
    if not heading:
        return solution, []
    below = _WRAPPED.sub(" ", solution[heading.end() :])
    lines = [(_number(points), text.strip()) for points, text in _LINE.findall(below)]
    if not lines:
        return solution, []
    criteria = [part for points, text in lines for part in _parts(points, text)]
    return (solution[: heading.start()] + _LINE.sub("", below)).strip(), criteria


def _parts(points: float, text: str) -> list[Criterion]:
    """«0.5: observa… (0.3) y deduce… (0.2)» is two criteria, so that each can be ticked."""
    text = re.sub(r"^[a-z](?=[a-zá-ú])", lambda first: first[0].upper(), text)
    *pieces, tail = _PART.split(text)
    shares = [_number(share) for share in pieces[1::2]]
    if tail or len(shares) < 2 or not math.isclose(sum(shares), points):
        return [Criterion(text, points)]
    texts = [pieces[0], *(f"… {piece}" for piece in pieces[2::2])]
    return [Criterion(*part) for part in zip(texts, shares, strict=True)]


def _number(typed: str) -> float:
    return float(typed.replace(",", ".").replace("−", "-"))
