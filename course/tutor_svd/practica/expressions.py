"""Reading numbers, vectors and matrices from text, with no `eval`.

Brackets are worked out from the inside. What is left at each level is a flat list of values and
operators, which is cut into rows and entries and then calculated.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .document import quoted
from .rounding import EXACT, Numbers, Unreadable

SPELLINGS = [
    (r"\b(?:np|numpy|sp|sym|sympy|math)\.|\\left|\\right|\$|array|matrix", ""),
    (r"\\?sqrt|ra[ií]z(?:\s*cuadrada)?(?:\s*de)?", "√"),
    (r"\\[dt]?frac", "frac"),
    (r"[−–—‐‑]", "-"),
    (r"\*\*", "^"),
    (r"[·×⋅∙]|\\cdot", "*"),
    (r"[÷⁄∕]", "/"),
    (r"²", "^2"),
]
TOKEN = re.compile(r"([^\S\n]*)(?:((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)|([a-z]+|\S|\n))")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
PREFIXES = ("√", "frac", "diag")
SYMBOLS = {*"+-*/^,;\n", *PREFIXES}
DEEPEST = 12
COMMA_ADVICE = "separa las entradas con comas y escribe los decimales con punto, como en `0.71`"


class Piece(NamedTuple):
    symbol: str  # an operator, or "number" or "group" for a value
    spaced: bool  # comes after a blank
    value: Numbers | None = None

    @property
    def is_array(self) -> bool:
        return self.value is not None and self.value.shape != ()


def read_text(text: str, blanks_separate: bool) -> Numbers:
    """Whether `2 √3` is two entries or a product is for the caller to say."""
    text = unicodedata.normalize("NFC", text).lower()
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"^\s*[^\W\d][\w^]*\s*=", "", text)  # a leading "U ="
    levels: list[list[Piece]] = [[]]
    opened: list[Piece] = []
    for blank, digits, symbol in TOKEN.findall(text):
        if digits:
            value = Numbers.scalar(float(digits), exact=digits.isdigit())
            levels[-1].append(Piece("number", bool(blank), value))
        elif unicodedata.decomposition(symbol[0]).startswith("<fraction>"):  # ½
            value = Numbers.scalar(unicodedata.numeric(symbol), exact=True)
            levels[-1].append(Piece("number", bool(blank), value))
        elif symbol in SYMBOLS:
            levels[-1].append(Piece(symbol, bool(blank)))
        elif symbol in CLOSERS:
            opened.append(Piece(symbol, bool(blank)))
            levels.append([])
            if len(opened) > DEEPEST:
                raise Unreadable(f"hay más de {DEEPEST} paréntesis anidados")
        elif symbol in CLOSERS.values():
            if not opened or CLOSERS[opened[-1].symbol] != symbol:
                raise Unreadable(f"hay un `{symbol}` que no cierra nada")
            value = _table(levels.pop(), blanks_separate)
            levels[-1].append(Piece("group", opened.pop().spaced, value))
        elif symbol == "±":
            raise Unreadable("`±` deja dos opciones: elige un signo")
        else:
            raise Unreadable(
                f"no entiendo {quoted(symbol)}; puedes usar números, `+ - * / ^`, paréntesis y "
                "raíces como `√2` o `raiz(2)`"
            )
    if opened:
        raise Unreadable(f"falta cerrar un `{opened[-1].symbol}`")
    return _table(levels[0], blanks_separate)


def _split(pieces: list[Piece], *separators: str) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.symbol in separators:
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


def _gathered(items: list[Numbers]) -> Numbers:
    return items[0] if len(items) == 1 else Numbers.stack(items)


def _table(pieces: list[Piece], blanks_separate: bool) -> Numbers:
    rows = []
    for row in filter(None, _split(pieces, ";", "\n")):
        entries = _split(row, ",")
        if len(entries) == 1 and blanks_separate:
            entries = _split_at_blanks(row)
        if not all(entries[:-1]):
            raise Unreadable("falta un número antes de una coma")
        rows.append(_gathered([_Calculator(entry).result() for entry in entries if entry]))
    return _gathered(rows)


def _split_at_blanks(row: list[Piece]) -> list[list[Piece]]:
    """`1 -2` is two entries, while `1 - 2` and `1/√2 [1 1]` are one."""
    entries = [[row[0]]]
    for before, piece, after in zip(row, row[1:], [*row[2:], None], strict=False):
        is_sign = piece.symbol in "+-" and after is not None and not after.spaced
        starts = piece.value is not None or piece.symbol in PREFIXES or is_sign
        if piece.is_array:
            cut = any(earlier.is_array for earlier in entries[-1])
        else:
            cut = starts and piece.spaced
        if cut and before.value is not None:
            entries.append([])
        entries[-1].append(piece)
    return entries


def _apply(operation: Callable[..., np.ndarray], left: Numbers, right: Numbers) -> Numbers:
    scales = operation in (np.multiply, np.divide) and not right.shape
    if (left.shape or right.shape) and not (scales or operation is np.multiply and not left.shape):
        raise Unreadable("un vector o una matriz solo se puede multiplicar o dividir por un número")
    if operation is np.divide and right.values == 0:
        raise Unreadable("hay una división entre cero")
    if operation is np.power and left.values < 0 and not float(right.values).is_integer():
        raise Unreadable("hay una raíz de un número negativo")
    slack = left.slack if operation is np.power else np.maximum(left.slack, right.slack)
    with np.errstate(all="ignore"):  # overflow is reported with the finished answer
        return Numbers(np.asarray(operation(left.values, right.values)), np.asarray(slack))


class _Calculator:
    """One entry, by the usual precedence."""

    def __init__(self, pieces: list[Piece]) -> None:
        if len(pieces) > 60:
            raise Unreadable("hay una entrada con más de 60 números y signos")
        self.pending = [Piece("end", False), *reversed(pieces)]

    def _takes(self, symbol: str) -> bool:
        return self.pending[-1].symbol == symbol and bool(self.pending.pop())

    def result(self) -> Numbers:
        total = self._product()
        while self.pending[-1].symbol in ("+", "-"):
            total = _apply(np.add, total, self._product())
        if not self._takes("end"):
            raise Unreadable(f"sobra un `{self.pending[-1].symbol}`")
        return total

    def _product(self) -> Numbers:
        value, divided = self._signed(), False
        while True:
            following = self.pending[-1]
            if self._takes("/"):
                value, divided = _apply(np.divide, value, self._signed()), True
            elif self._takes("*"):
                value, divided = _apply(np.multiply, value, self._signed()), False
            elif following.symbol == "number":
                raise Unreadable(f"hay dos números seguidos sin nada en medio; {COMMA_ADVICE}")
            elif following.symbol in ("group", *PREFIXES):
                factor = self._power()
                if divided and not factor.shape:
                    raise Unreadable(
                        "algo como `1/2√3` puede ser `1/(2√3)` o `(1/2)√3`; pon paréntesis"
                    )
                value = _apply(np.multiply, value, factor)
            else:
                return value

    def _signed(self) -> Numbers:
        if self._takes("-"):
            return self._signed().times(-1)
        return self._signed() if self._takes("+") else self._power()

    def _power(self) -> Numbers:
        base = self._atom()
        return _apply(np.power, base, self._signed()) if self._takes("^") else base

    def _atom(self) -> Numbers:
        piece = self.pending.pop()
        if piece.value is not None:
            return piece.value
        if piece.symbol == "√":
            radicand = self._signed() if self.pending[-1].symbol == "-" else self._atom()
            if radicand.shape:
                raise Unreadable("dentro de una raíz va un solo número, con punto decimal")
            return _apply(np.power, radicand, Numbers.scalar(0.5, exact=True))
        if piece.symbol == "frac":
            return _apply(np.divide, self._atom(), self._atom())
        if piece.symbol == "diag":
            entries = self._atom().reshape(-1)
            return Numbers(np.diag(entries.values), np.maximum(np.diag(entries.slack), EXACT))
        place = "al final" if piece.symbol == "end" else f"junto a `{piece.symbol}`"
        raise Unreadable(f"falta un número {place}")
