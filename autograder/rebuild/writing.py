"""What a student wrote in a cell, besides code: text, comments, strings and saved outputs.

Only what is known to be the course's, or to be code, is left out. Length never matters.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache

from autograder.model.definitions import STRING, parse
from autograder.model.statements import Statement, statements_of
from autograder.model.template import Template, is_answer, is_code, without_links
from autograder.rebuild import magics
from autograder.rebuild.notebook_file import SubmittedCell
from autograder.rebuild.placing import Placed

_STRING_OR_COMMENT = re.compile(rf"(?P<string>{STRING})|#.*")
_WORD = re.compile(r"[^\W\d_]+")
_COLAB_BADGE = re.compile(r"<a [^<>]*><img [^<>]*colab-badge[^<>]*></a>")
_SHOWING = ("print", "display", "Markdown", "Latex", "Math", "HTML")
_INSTALLING = re.compile(r"(?m)^[!% ]*(python3? -m )?(pip3?|conda) ")
_MOUNTS_DRIVE = "drive.mount("
_ASKS_THE_TUTOR = re.compile(r"\btutor\.\w+\(")
_REPRESENTATION = re.compile(r"<[\w.]+:? [^<>\n]*>")  # <Figure size 640x480>
_NUMPY_WORDS = """np array matrix dtype shape uint nan inf e j svdresult u s vh eigresult eighresult
    eigenvalues eigenvectors qrresult q r ndarray numpy"""
_LONGEST_COMPARED = 5_000  # words; comparing takes time that grows with the square


class Reader:
    """Finds the student's own writing in the cells of one notebook, or in one module."""

    def __init__(self, template: Template, code: list[str]) -> None:
        """`code` has the sources of the notebook's code cells."""
        self._template = template
        cells = tuple(cell["source"] for cell in template.cells if is_code(cell))
        self._course_code, self._course_texts = "\n".join(cells), _texts_of(cells)
        self._code, self._cells = "\n".join(code), [*cells, *code]

    def in_cell(self, placed: Placed) -> str:
        """As Markdown; empty if there is nothing of the student's to read."""
        cell, origin = placed.cell, placed.origin
        is_intact = placed.untouched or cell.as_given or cell.as_released
        if not cell.is_code:
            return "" if is_intact else added_text(placed)
        parts = [] if is_intact else list(self.in_code(cell.source, self._is_by_a_question(placed)))
        is_courses = is_intact and not (origin and is_answer(origin))
        # What another notebook of the course prints is unknown here, and so is what an import, an
        # installation or Colab's Drive does.
        is_noisy = is_courses and (origin is None or "import" in cell.source)
        if not is_noisy:
            with_texts = not (_INSTALLING.search(cell.source) or _MOUNTS_DRIVE in cell.source)
            parts += self._in_outputs(cell, with_texts, with_pictures=not is_courses)
        return "\n\n".join(dict.fromkeys(filter(None, parts)))

    def in_code(self, source: str, is_by_a_question: bool = False) -> Iterator[str]:
        """Comments, strings and stray words, but for those inside an answer's function."""
        if (body := magics.foreign_body(source)) is not None:
            written = magics.written_file(source)
            is_module = written and written[0].endswith(".py")
            yield from self.in_code(body) if is_module else [body.strip()]
            return
        lines = source.split("\n")
        texts = []
        for statement in statements_of(magics.as_python(source)):
            if self._is_an_answers_function(statement):
                _erase_function(lines, statement)
            elif is_by_a_question and self._is_not_runnable(statement):
                texts.append(statement.code)
            elif statement.code.startswith("def ") or _INSTALLING.match(statement.code):
                continue
            elif statement.kind == "broken" or self._is_stray_word(statement):
                texts.append(_STRING_OR_COMMENT.sub(lambda m: m["string"] or "", statement.code))
        outside = "\n".join(lines)
        comments = [m[0] for m in _STRING_OR_COMMENT.finditer(outside) if not m["string"]]
        yield "\n".join(c.lstrip("# ") for c in comments if c.strip() not in self._course_texts)
        commands = [c for c in magics.system_commands(outside) if not _INSTALLING.match(c)]
        questions = filter(self._asks_of_no_name, magics.help_requests(outside))
        for text in [*texts, *_sentences_in(magics.as_python(outside)), *commands, *questions]:
            if text.strip() not in self._course_texts:
                yield text.strip()

    def _is_by_a_question(self, placed: Placed) -> bool:
        """Whether the student added the cell just above or below a written answer's."""
        around = self._template.cells[placed.after : placed.after + 2]
        return placed.origin is None and any(is_answer(c) and not is_code(c) for c in around)

    def _is_not_runnable(self, statement: Statement) -> bool:
        """Whether it is broken, or uses a name that no cell defines, as `Causa: escala` does."""
        return statement.kind == "broken" or not statement.reads <= self._defined

    @cached_property
    def _defined(self) -> set[str]:
        statements = (s for cell in self._cells for s in statements_of(magics.as_python(cell)))
        return {*dir(builtins), "display", *(name for s in statements for name in s.binds)}

    def _asks_of_no_name(self, help_request: str) -> bool:
        """`No?` is a word for the reader, while `np.mean?` is code."""
        return help_request.strip("?").partition(".")[0] not in self._defined

    def _is_an_answers_function(self, statement: Statement) -> bool:
        is_definition = statement.code.startswith(("def ", "class ", "@"))
        return is_definition and not statement.binds.isdisjoint(self._template.answer_names)

    def _is_stray_word(self, statement: Statement) -> bool:
        """`escala` alone on a line is valid Python, but no variable of the notebook."""
        if not re.fullmatch(r"[\w, .-]+", statement.code) or statement.kind != "other":
            return False
        elsewhere = re.sub(rf"(?m)^{re.escape(statement.code)}", "", self._code)
        return not statement.reads <= set(re.findall(r"\w+", elsewhere + self._course_code))

    def _in_outputs(
        self, cell: SubmittedCell, with_texts: bool, with_pictures: bool
    ) -> Iterator[str]:
        for output in cell.saved.outputs:
            if output.is_html and _ASKS_THE_TUTOR.search(cell.source):
                continue
            if with_texts:
                yield from (text.strip() for text in output.texts if self._has_new_words(text))
            if with_pictures:
                yield from (f"![]({picture})" for picture in output.pictures)
                yield from (f"Salida guardada de tipo `{kind}`." for kind in output.unshowable)

    def _has_new_words(self, output: str) -> bool:
        """Whether an output says something that is in no code, such as a file's contents."""
        words = set(_WORD.findall(_REPRESENTATION.sub("", output).lower())) - _python_words()
        if not words:
            return False
        known = f"{self._code} {self._course_code} {self._template.printed_by_solution}"
        return not words <= set(_WORD.findall(known.lower()))


@cache
def _python_words() -> set[str]:
    """Those that Python and NumPy use in showing a value."""
    return {*_NUMPY_WORDS.split(), *(name.lower() for name in dir(builtins))}


@lru_cache(maxsize=4)
def _texts_of(cells: tuple[str, ...]) -> set[str]:
    """The lines, comments and strings of the course's own code."""
    texts: list[str] = []
    for source in cells:
        tree = parse(magics.as_python(source))
        texts += source.split("\n") + (_strings_of(tree) if tree else [])
        texts += [match[0] for match in _STRING_OR_COMMENT.finditer(source)]
    return {text.strip() for text in texts}


def _erase_function(lines: list[str], statement: Statement) -> None:
    """Blank its lines, and the indented comments that follow them."""
    own = statement.code.split("\n")
    while not own[-1].strip() or own[-1].startswith("#"):  # a broken one runs on to the next
        own.pop()
    first = statement.line - 1
    end = first + len(own)
    while end < len(lines) and re.fullmatch(r"\s*|\s+#.*", lines[end]):
        end += 1
    lines[first:end] = [""] * len(lines[first:end])


def _strings_of(node: ast.AST) -> list[str]:
    constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def _sentences_in(code: str) -> Iterator[str]:
    """The strings that may be meant for a reader: all but one-word arguments, like "datos.csv"."""
    if parse(code):
        pieces = [code]
    else:
        pieces = [statement.code for statement in statements_of(code)]
        pieces += [m[0] for m in re.finditer(rf"(?m)^[a-zA-Z]?(?:{STRING})", code)]  # bare ones
    for tree in filter(None, map(parse, pieces)):
        alone = {text for node in ast.walk(tree) for text in _standing_alone(node)}
        for text in _strings_of(tree):
            words = [word for word in text.split() if re.search(r"\w", word)]
            if words and (text in alone or words[1:] or "://" in text):
                yield text


def _standing_alone(node: ast.AST) -> list[str]:
    """The strings that a statement only holds, returns or prints, as in `x = ["…"]`."""
    match node:
        case ast.Expr() | ast.Assign() | ast.AnnAssign() | ast.Return():
            return _held_by(node.value)
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _SHOWING:
            if all(isinstance(argument, ast.Constant) for argument in arguments):
                return _strings_of(node)
    return []


def _held_by(value: ast.expr | None) -> list[str]:
    match value:
        case ast.Constant() | ast.JoinedStr():
            return _strings_of(value)
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [text for item in items for text in _held_by(item)]
        case ast.Dict(values=items):
            return [text for item in items for text in _held_by(item)]
    return []


def added_text(placed: Placed) -> str:
    """A text cell without the text that the course put in it."""
    source, origin = _COLAB_BADGE.sub("", placed.cell.source), placed.origin
    if placed.untouched:
        return ""
    if origin and is_answer(origin) and not is_code(origin):
        stub = origin["source"]
        source = source.replace(stub, "").replace(stub.strip("*"), "")
    elif origin:
        source = _added_words(without_links(origin["source"]), without_links(source))
    return source.strip() if source.strip("* \n\t") else ""


def _added_words(ours: str, theirs: str) -> str:
    if ours in theirs:
        return theirs.replace(ours, "")
    words = list(re.finditer(r"\S+", theirs))
    if len(words) > _LONGEST_COMPARED:
        return theirs
    matcher = SequenceMatcher(None, ours.split(), [word[0] for word in words], autojunk=False)
    if matcher.ratio() < 1 / 2:  # they have written over it, and any word in common is theirs
        return theirs
    added = [(start, end) for kind, _, _, start, end in matcher.get_opcodes() if kind != "equal"]
    return " … ".join(theirs[words[a].start() : words[b - 1].end()] for a, b in added if b > a)
