"""What a test cannot do from outside the student's process, though the solution would pass it.

A test that the solution fails there is caught when the unit is proved. These would pass anything.
"""

import ast
import re

from autograder.model.definitions import parse
from autograder.model.statements import statements_of

_SHARED_MEMORY = re.compile(r"\b(may_share|shares)_memory\b|\.base\b|\.owndata\b")
_WATCHING = re.compile(r"\b(settrace|setprofile|tracemalloc|catch_warnings|assertNoLogs)\b")
_PATCH = re.compile(r"""\bpatch(\.\w+)?\((?!["']sys\.stdout)|\bmonkeypatch\b""")


def why_unfair(test: str, modules: set[str]) -> str | None:
    """Words that follow «la celda …». `modules` are the names that the notebook imports."""
    code = "\n".join(statement.code for statement in statements_of(test))
    if re.search(r"(?m)^\s*#+ (HASHED )?AUTOTEST\b", test):
        return "usa AUTOTEST: pon en su lugar las pruebas que genera nbgrader"
    if _PATCH.search(code) or _replaces_part_of(modules - {"sys", "plt"}, code):
        return (
            "sustituye una función de una biblioteca, y eso no llega al proceso del estudiante: "
            "para prohibirla, usa PROHIBIDO en un ejercicio del tutor"
        )
    if _SHARED_MEMORY.search(code):
        return "mira si dos arrays comparten memoria, y al corrector solo le llegan copias"
    if _WATCHING.search(code) and "ignore" not in code:
        return (
            "vigila los avisos, la memoria o las llamadas de un proceso que no es el del estudiante"
        )
    return None


def _replaces_part_of(modules: set[str], code: str) -> bool:
    """As `np.linalg.solve = None` and `del np.sum` do."""
    nodes = ast.walk(parse(code) or ast.Pass())
    changed = (n for n in nodes if isinstance(n, ast.Attribute) and not isinstance(n.ctx, ast.Load))
    return any(ast.unparse(node).partition(".")[0] in modules for node in changed)
