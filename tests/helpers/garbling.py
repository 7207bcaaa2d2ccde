"""A copy of the source in which every Spanish message has been reworded into nonsense."""

import ast
import random
import re
import shutil
import string

from tests.helpers.marking import COURSE

_SPANISH = re.compile(
    r"[áéíóúñ¿«»]|(?<![\w.-])(de|del|el|la|las|los|que|en|un|una|se|con|por|es|su|tu|ha|sin|y)\s",
    re.IGNORECASE,
)
# A format field, an escape, a tag or a formula stays as it is.
_KEPT_OR_LETTER = re.compile(r"(\{[^{}]*\}|\\\w+|<[^<>]*>|\$[^$]*\$|%\w)|[^\W\d_]")
# These hold what other programs and people write, or what earlier releases stored.
_VOCABULARIES = ("columns.py", "class_list.py", "format_2.py")


def garbled_copy(root, units):
    """Write it under `root`, and give the number of messages. No two are garbled alike."""
    for folder in ("autograder", "course", *(f"solutions/{unit}" for unit in units)):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(COURSE.root / folder, root / folder, ignore=ignored)
    # The name of a check's part is what a notebook calls it by, and no message.
    texts = (text.read_text(encoding="utf-8") for text in (root / "solutions").rglob("*.py"))
    garbler = _Garbler({part for text in texts for part in re.findall(r'parte="(.*?)"', text)})
    for package in ("autograder", "course/tutor_svd"):
        for path in sorted((root / package).rglob("*.py")):
            if path.name not in _VOCABULARIES:
                tree = garbler.visit(ast.parse(path.read_bytes()))
                path.write_text(ast.unparse(tree), encoding="utf-8")
    return garbler.messages


class _Garbler(ast.NodeTransformer):
    def __init__(self, names):
        self.messages, self._names, self._chance = 0, names, random.Random(19)

    def visit_Call(self, node):
        """Patterns stay, so one that searches a message stops finding it."""
        return node if ast.unparse(node.func).startswith("re.") else self.generic_visit(node)

    def visit_Constant(self, node):
        text = node.value
        if (
            isinstance(text, str)
            and " " in text
            and text not in self._names
            and _SPANISH.search(text)
        ):
            self.messages += 1
            node.value = _KEPT_OR_LETTER.sub(self._another_letter, text)
        return node

    def _another_letter(self, match):
        return match[1] or self._chance.choice(string.ascii_lowercase)
