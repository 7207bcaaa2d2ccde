"""One formula, three looks: LaTeX for notebooks, MathML for sheets and aligned plain text.

Formulas are written as they would be typed: `u₁ = Av₁/σ₁ = 1/√5 · [1; 2]`. A fraction takes
what touches its slash, a root takes the next atom, and `[a, b; c, d]` is a matrix.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

_REMEMBERED = 5_000  # formulas; those of a kind's prose come back in every problem
TOKEN = re.compile(r"\d+(?:\.\d+)?|det|ECM|x̄|x̂|_\w|\s+|.", re.ASCII)
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆", "0123456", strict=True)) | {f"_{name}": name for name in "cikF"}
SUPERSCRIPTS = {"²": "2", "ᵀ": "T", "⁺": "+", "*": "∗"}
LATEX_NAMES = {
    **{
        "σ": r"\sigma",
        "λ": r"\lambda",
        "η": r"\eta",
        "Σ": r"\Sigma",
        "Δ": r"\Delta",
        "α": r"\alpha",
    },
    **{"κ": r"\kappa", "∗": r"\ast", "<": r"\lt", "x̂": r"\hat{x}", "ECM": r"\text{ECM}"},
    **{"−": "-", "·": r"\cdot", "×": r"\times", "±": r"\pm", "≥": r"\geq", "≈": r"\approx"},
    **{"‖": r"\Vert", "det": r"\det", "⊤": r"\top", "x̄": r"\bar{x}"},
}


@dataclass(frozen=True)
class Look:
    """How a target language writes each construct; the strings are `%` templates."""

    leaf: Callable[[str], str]
    gap: str
    group: str
    parentheses: str
    fraction: str
    root: str
    subscript: str
    superscript: str
    both_scripts: str
    table: Callable[[list[list[str]]], str]


def _latex_table(rows: list[list[str]]) -> str:
    # Not \\[6pt] for tall rows: Moodle would take its \[ for the start of a formula.
    strut = r"\vphantom{\Big(}" if any(r"\frac" in cell for row in rows for cell in row) else ""
    body = r" \\ ".join(" & ".join(row) + strut for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


@lru_cache(maxsize=_REMEMBERED)
def _mathml_leaf(token: str) -> str:
    if token == "⊤":
        return '<mi mathvariant="normal">T</mi>'
    if token in ("x̄", "x̂"):
        return f'<mover accent="true"><mi>x</mi><mo>{"¯" if token == "x̄" else "^"}</mo></mover>'
    if token in ("-", "‖"):
        return f'<mo lspace="0" rspace="0" stretchy="false">{token.replace("-", "−")}</mo>'
    tag = "mn" if token[0].isdigit() else "mi" if token.isalpha() else "mo"
    return f"<{tag}>{html.escape(token)}</{tag}>"


def _mathml_table(rows: list[list[str]]) -> str:
    body = "".join(f"<mtr>{''.join(f'<mtd>{cell}</mtd>' for cell in row)}</mtr>" for row in rows)
    return f"<mrow><mo>[</mo><mtable>{body}</mtable><mo>]</mo></mrow>"


LATEX = Look(
    leaf=lambda token: f"{LATEX_NAMES[token]} " if token in LATEX_NAMES else token,
    gap=r"\qquad ",
    group="%s",
    parentheses="(%s)",
    fraction=r"\frac{%s}{%s}",
    root=r"\sqrt{%s}",
    subscript="%s_{%s}",
    superscript="%s^{%s}",
    both_scripts="%s_{%s}^{%s}",
    table=_latex_table,
)
MATHML = Look(
    leaf=_mathml_leaf,
    gap='<mspace width="2em"></mspace>',
    group="<mrow>%s</mrow>",
    parentheses="<mrow><mo>(</mo>%s<mo>)</mo></mrow>",
    fraction="<mfrac>%s%s</mfrac>",
    root="<msqrt>%s</msqrt>",
    subscript="<msub>%s%s</msub>",
    superscript="<msup>%s%s</msup>",
    both_scripts="<msubsup>%s%s%s</msubsup>",
    table=_mathml_table,
)


class _Typesetter:
    def __init__(self, formula: str, look: Look) -> None:
        # A minus that touches what follows is a sign, which MathML must be told.
        self.pending = ["", *reversed(TOKEN.findall(re.sub(r"−(?=\S)", "-", formula)))]
        self.look = look
        self.openers = {"(", "[", "√", "‖"}

    def _at_atom(self) -> bool:
        return self.pending[-1][:1].isalnum() or self.pending[-1] in self.openers

    def row(self, *ends: str) -> str:
        parts = []
        while self.pending[-1] not in ("", *ends):
            if self._at_atom():
                parts.append(self._term())
            elif not (token := self.pending.pop()).isspace():
                parts.append(self._scripted(self.look.leaf(token)))
            elif len(token) > 1:
                parts.append(self.look.gap)
        return self.look.group % "".join(parts)

    def _term(self) -> str:
        dressed, bare = self._product()
        if self.pending[-1] != "/":
            return dressed
        self.pending.pop()
        return self.look.fraction % (bare, self._product()[1])

    def _product(self) -> tuple[str, str]:
        """Atoms that touch, with and without the parentheses that a fraction bar makes idle."""
        atoms = []
        while self._at_atom():
            atoms.append(self._atom())
        dressed = self.look.group % "".join(atom for atom, _ in atoms)
        return atoms[0] if len(atoms) == 1 else (dressed, dressed)

    def _atom(self) -> tuple[str, str]:
        token, inside = self.pending.pop(), ""
        if token == "(":
            inside = self.row(")")
            self.pending.pop()
            atom = self.look.parentheses % inside
        elif token == "‖":
            self.openers.remove(token)  # the next one closes
            bar = self.look.leaf(token)
            atom = self.look.group % (bar + self.row(token) + bar)
            self.openers.add(self.pending.pop())
        elif token == "[":
            rows = [[self.row(",", ";", "]")]]
            while (separator := self.pending.pop()) != "]":
                if separator == ";":
                    rows.append([])
                rows[-1].append(self.row(",", ";", "]"))
            atom = self.look.table(rows)
        else:
            atom = self.look.root % self._atom()[1] if token == "√" else self.look.leaf(token)
        scripted = self._scripted(atom)
        return scripted, inside if inside and scripted == atom else scripted

    def _scripted(self, base: str) -> str:
        below, above = self._script(SUBSCRIPTS), self._script(SUPERSCRIPTS)
        if below and above:
            return self.look.both_scripts % (base, below, above)
        if below:
            return self.look.subscript % (base, below)
        return self.look.superscript % (base, above) if above else base

    def _script(self, table: dict[str, str]) -> str:
        if self.pending[-1] not in table:
            return ""
        return self.look.leaf(table[self.pending.pop()].replace("T", "⊤"))


@lru_cache(maxsize=_REMEMBERED)
def latex(formula: str) -> str:
    return _Typesetter(formula, LATEX).row().strip()


@lru_cache(maxsize=_REMEMBERED)
def mathml(formula: str, display: bool = True) -> str:
    return (
        f'<math displaystyle="{str(display).lower()}">{_Typesetter(formula, MATHML).row()}</math>'
    )


def _grid(source: str) -> list[str]:
    rows = [row.split(", ") for row in source.split("; ")]
    widths = [max(map(len, entries)) for entries in zip(*rows, strict=True)]
    return [f"[ {'  '.join(map(str.rjust, row, widths))} ]" for row in rows]


def plain(formula: str) -> str:
    """The formula over several lines, with its matrices in columns."""
    pieces = re.split(r"\[(.*?)\]", formula.replace("_c", "c"))
    blocks = [_grid(piece) if i % 2 else [piece] for i, piece in enumerate(pieces)]
    height = max(map(len, blocks))
    lines = [""] * height
    for block in blocks:
        top = (height - len(block)) // 2
        for i in range(height):
            lines[i] += block[i - top] if 0 <= i - top < len(block) else " " * len(block[0])
    return "\n".join(f"    {line}".rstrip() for line in lines)
