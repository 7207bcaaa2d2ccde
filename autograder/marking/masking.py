"""Hiding who wrote a text, for an assistant: names, addresses, ids, paths and file names."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise, permutations
from pathlib import Path

from autograder.aula.unit_marks import StudentWork
from autograder.base.accents import unaccented
from autograder.base.markup import PHOTO
from autograder.marking.photos import without_metadata
from autograder.model.students import Student
from autograder.model.template import Template

HIDDEN = "▒▒▒"

_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_CASE = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[A-ZÀ-Þ]+(?![^\W\d_A-ZÀ-Þ])")
_HANDLE = re.compile(r"[^\W_]+(?:[._-][^\W_]+)*")  # a user name, or an id
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]*[^\W\d_]{2}")
_ID_NUMBER = re.compile(r"\d{5,}")
_ID_CARD = re.compile(r"(?<![\w.,])(?:[XYZ]-?\d{7}|\d{8}|\d\d\.\d{3}\.\d{3})-?[A-Z]\b")

# One word or, with no dot to end a file's name or a sentence, several: «Mis documentos».
_FOLDER = r"(?:[\w.()~@&+'-]{1,80}|[\w()&'-]{1,80}(?: [\w()&'-]{1,80}){1,6})"
_BACKSLASHED = rf"(?:\\{{1,2}}{_FOLDER}(?=\\))*\\{{1,2}}[\w.~@&+-]*[\w~]"
_SLASHED = rf"(?:/{_FOLDER}(?=/))*/[\w.~@&+-]*[\w~]"
_HOME_PATH = re.compile(
    rf"(?:\b[A-Z]:)?\\{{1,2}}(?:Users|Usuarios){_BACKSLASHED}"
    rf"|(?:\b[A-Z]:|(?<![\w)\]]))/(?:Users|home|mnt|media|content|Volumes){_SLASHED}"
    rf"|(?<!\w)~{_SLASHED}",
    re.IGNORECASE,
)
_DRIVE_PATH = re.compile(rf"\b[A-Za-z]:(?:{_BACKSLASHED}|(?!//){_SLASHED})")
_FORMULA = re.compile(r"\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,2000}\$")
_FILE_NAME = re.compile(
    r"(?:(?<=[`\"'«])\w[\w ().-]{0,200}|(?<![\w.-])[\w.-]{1,200})"  # with spaces, if it is quoted
    r"(?=\.(?:pdf|docx?|pptx?|xlsx?|od[tsp]|rtf|pages|txt|md|tex|html?"
    r"|jpe?g|jfif|png|gif|webp|hei[cf]|svg|zip|rar|ipynb|py|csv)\b(?!\())",
    re.IGNORECASE,
)

_PARTICLES = {"de", "del", "la", "las", "los", "el", "y", "i", "da", "do", "di", "dos", "das"}
_PARTICLES |= {"van", "von", "der"}
_BETWEEN_NAMES = re.compile(r"[ \t,._-]{0,3}")
_SENTENCE_START = re.compile(r"""(?:^|[.:!?¿¡\n|])[\s*_#>"'«“(\d)-]*$""")
_SENTENCE_GOES_ON = re.compile(r"[*_]*,? +(?![ye] [A-ZÀ-Þ])[*_]*[a-zß-ÿ$]")
_SHORT_NAME = 2  # letters: such a word is easily a symbol, as Xi is
_SHORT_ID = 4  # characters: «12» or «a1» would hide the answer's own numbers and symbols
_ORDINARY_NAMES = Path(__file__).with_name("ordinary_names.txt")


@dataclass
class _People:
    """The words that identify some people, all unaccented and in lower case."""

    words: set[str] = field(default_factory=set)  # of their names
    pairs: set[tuple[str, ...]] = field(default_factory=set)  # two words of one name
    handles: set[str] = field(default_factory=set)  # user names, ids, and names run together
    abbreviated: set[str] = field(default_factory=set)  # an initial and a surname: «aperez»

    def add(self, student: Student) -> None:
        name = unaccented(student.name or student.id.partition("@")[0])
        words = [word for word in _WORD.findall(name) if len(word) > 1 and word not in _PARTICLES]
        self.words.update(words)
        self.pairs.update(permutations(words, 2))
        self.handles.update(map("".join, [words, *permutations(words, 2)]))
        self.abbreviated.update(a[0] + b for a, b in combinations(words, 2) if len(b) > _SHORT_ID)
        for known_as in (student.id, student.email, student.username, student.id_number):
            self.handles.add(unaccented(known_as.partition("@")[0]))
            self.handles.update(_ID_NUMBER.findall(known_as))


class Masker:
    """Masks the texts of one class.

    Many names are also ordinary words, as Mayor and Blanco are. Those are masked only where they
    are used as names: beside another word of the name, in a signature, or with a capital in the
    middle of a sentence.
    """

    def __init__(
        self, students: Collection[Student], works: Collection[StudentWork], template: Template
    ) -> None:
        self._class = _People()
        for student in students:
            self._class.add(student)
        self._authors: dict[str, _People] = {}  # by hand-in, which a group shares
        for work in works:
            self._authors.setdefault(work.version, _People()).add(work.student)
        self._ordinary = _ordinary_words(template)
        handles = {handle for handle in self._class.handles if len(handle) > _SHORT_ID}
        self._handles = handles - self._class.words - self._ordinary

    def masked(self, text: str, version: str = "") -> str:
        """Mask Markdown or code. `version` is the hand-in that it comes from, if any."""
        authors = self._authors.get(version, _People())
        parts, end = [], 0
        for photo in PHOTO.finditer(text):
            parts += [self._text(text[end : photo.start()], authors), without_metadata(photo[0])]
            end = photo.end()
        return "".join([*parts, self._text(text[end:], authors)])

    def _text(self, text: str, authors: _People) -> str:
        text = unicodedata.normalize("NFC", text)
        for pattern in (_HOME_PATH, _EMAIL, _ID_CARD):
            text = pattern.sub(HIDDEN, text)
        in_formulas = _formula_positions(text)  # «$A:\R^n$» is no path
        text = _DRIVE_PATH.sub(lambda m: m[0] if m.start() in in_formulas else HIDDEN, text)
        text = _FILE_NAME.sub(HIDDEN, text)
        text = _HANDLE.sub(lambda m: HIDDEN if self._is_handle(m[0], authors) else m[0], text)
        for start, end in sorted(set(self._names(text, authors)), reverse=True):
            text = text[:start] + HIDDEN + text[end:]
        return text

    def _is_handle(self, token: str, authors: _People) -> bool:
        plain = unaccented(token)
        pieces = {plain, *_WORD.findall(plain), *_ID_NUMBER.findall(plain)}
        return bool(pieces & self._handles or (pieces & authors.abbreviated) - self._ordinary)

    def _names(self, text: str, authors: _People) -> Iterator[tuple[int, int]]:
        """The spans of the words that are somebody's name."""
        words = [m for m in _CAMEL_CASE.finditer(text) if unaccented(m[0]) not in _PARTICLES]
        for first, second in pairwise(words):
            between = _WORD.sub("", text[first.end() : second.start()])
            pair = (unaccented(first[0]), unaccented(second[0]))
            is_prose = first[0].islower() and self._ordinary.issuperset(pair)
            if pair in self._class.pairs and _BETWEEN_NAMES.fullmatch(between) and not is_prose:
                yield from (first.span(), second.span())
        in_formulas = _formula_positions(text)
        for word in words:
            is_symbol = len(word[0]) <= _SHORT_NAME and word.start() in in_formulas
            if not is_symbol and self._is_name_alone(word, authors):
                yield word.span()

    def _is_name_alone(self, word: re.Match[str], authors: _People) -> bool:
        plain = unaccented(word[0])
        if plain not in self._class.words:
            return False
        if plain not in self._ordinary:
            return plain in authors.words or not word[0].islower()
        if word[0].islower():
            return False
        before = word.string[max(word.start() - 20, 0) : word.start()]
        after = word.string[word.end() : word.end() + 20]
        if word[0].isupper():  # emphasis, or an acronym such as LU
            before, after = "", after.lower()
        return not (_SENTENCE_START.search(before) and _SENTENCE_GOES_ON.match(after))


def _formula_positions(text: str) -> set[int]:
    return {position for match in _FORMULA.finditer(text) for position in range(*match.span())}


def _ordinary_words(template: Template) -> set[str]:
    """The names that are known to be words too, and all that the unit writes in lower case."""
    listed = re.sub("#.*", "", _ORDINARY_NAMES.read_text(encoding="utf-8")).split()
    written = (word for cell in template.source["cells"] for word in _WORD.findall(cell["source"]))
    return {*listed, *(unaccented(word) for word in written if word.islower())}
