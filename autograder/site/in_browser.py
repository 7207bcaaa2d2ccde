"""What the exercise and practice pages run in Pyodide, beside the course's own library."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import re
import symtable
from collections.abc import Iterator
from html import escape
from typing import Any

from tutor_svd._engine import entry

MAX_PRINTED = 20_000
_ONLY_NUMPY = (
    "En el navegador solo están NumPy y la biblioteca estándar, que bastan para todos los "
    "ejercicios. Para usar {}, descarga el cuaderno y ábrelo en JupyterLab."
)

Cell = dict[str, str]  # id, role and source


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        if room > 0:
            super().write(text if len(text) < room else text[:room] + "\n[…]")
        return len(text)


class _Session:
    """A fresh namespace for each request, so that a result depends only on what the page shows."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self.done: list[Cell] = []
        for cell in cells:
            if cell["role"] == "setup":
                self.done.append(cell)
                for statement in _parse(cell).body:
                    with contextlib.suppress(ImportError), _silence():
                        self._execute([statement], cell)

    def run(self, cell: Cell) -> Any:
        """Run the cells that define what this one uses, then it. Gives its last value."""
        self.done.append(cell)
        body = _parse(cell).body
        for name in sorted(_used(symtable.symtable(cell["source"], _file(cell), "exec"))):
            other = None if name in self.names else self._definer(name, cell)
            if other and other not in self.done:
                _parse(other)  # its syntax error says more than our NameError would
                with contextlib.suppress(Exception), _silence():
                    self.run(other)
        if not body or not isinstance(body[-1], ast.Expr):
            return self._execute(body, cell)
        self._execute(body[:-1], cell)
        return eval(compile(ast.Expression(body[-1].value), _file(cell), "eval"), self.names)

    def _execute(self, statements: list[ast.stmt], cell: Cell) -> None:
        exec(compile(ast.Module(statements, []), _file(cell), "exec"), self.names)

    def _definer(self, name: str, user: Cell) -> Cell | None:
        position = self.cells.index(user)
        below = [] if hasattr(builtins, name) else self.cells[position + 1 :]
        nearest_first = (user, *reversed(self.cells[:position]), *below)
        return next((cell for cell in nearest_first if name in _defined(cell)), None)


def _file(cell: Cell) -> str:
    return f"<celda {cell['id']}>"


def _parse(cell: Cell) -> ast.Module:
    source = cell["source"]
    linecache.cache[_file(cell)] = (len(source), None, source.splitlines(True), _file(cell))
    return ast.parse(source, _file(cell))


def _defined(cell: Cell) -> set[str]:
    try:
        symbols = symtable.symtable(cell["source"], _file(cell), "exec").get_symbols()
    except SyntaxError:
        return set(re.findall(r"^def +(\w+)", cell["source"], re.MULTILINE))
    return {symbol.get_name() for symbol in symbols if symbol.is_local()}


def _used(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_used, scope.get_children()))


@contextlib.contextmanager
def _silence() -> Iterator[None]:
    with entry.captured(), contextlib.redirect_stdout(_Printed()):
        yield


def run(cells: list[Cell], ids: list[str]) -> dict[str, Any]:
    """Run these cells, as far as the first error: an answer and its tests, or a try-out."""
    session, printed, error = _Session(cells), _Printed(), ""
    with (
        entry.captured() as shown,
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        try:
            for cell in (cell for cell in cells if cell["id"] in ids):
                if (value := session.run(cell)) is not None:
                    print(repr(value))
        except ModuleNotFoundError as missing:
            error = f"<p>{escape(_ONLY_NUMPY.format(missing.name))}</p>"
        except BaseException as exception:  # exit() must not end the worker
            error = entry.error_html(exception)
    verdicts = [message.solved for message in shown if message.solved is not None]
    return {
        "printed": printed.getvalue(),
        "html": "".join(message.html for message in shown) + error,
        "solved": not error and all(verdicts),
    }


def hints(cells: list[Cell], name: str) -> list[str]:
    tutor = _Session(cells).names.get("tutor")
    texts = entry.hints(tutor, name) if tutor else []
    return [f"<p><b>Pista {n} de {len(texts)}.</b> {text}</p>" for n, text in enumerate(texts, 1)]


def practice(name: str, *arguments: Any) -> Any:
    from tutor_svd.practica import page

    member = getattr(page, name)
    return member(*arguments) if callable(member) else member


def answer(request: str) -> str:
    name, *arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))
