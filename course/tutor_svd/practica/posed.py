"""A problem or a concept question as it is posed to a student, whose answer is remembered."""

from tutor_svd import _history
from tutor_svd._history import Outcome, Practised

from .concept import Question, Texto, letter_in, lettered
from .declaration import Kind
from .document import Document
from .problem import Problema, Veredicto


def problem_key(kind: Kind) -> str:
    """What the history calls a kind of problem."""
    return f"problema/{kind.name}"


def question_key(question: Question) -> str:
    return f"pregunta/{question.unit}/{question.id}"


def remember(key: str, seed: int, right: bool) -> None:
    """Note the first outcome alone: one who needs two tries, or the solution, should come back."""
    history = _history.entries(Practised)
    if all(e.outcome == Outcome.SEEN for e in history if (e.item, e.seed) == (key, seed)):
        _history.note(Practised(key, seed, Outcome.RIGHT if right else Outcome.WRONG))


class ProblemaPlanteado(Problema):
    """Un problema de práctica cuyo resultado tiene en cuenta `practica.que_me_toca`."""

    def __init__(self, kind: Kind, semilla: int, motivo: str = "") -> None:
        super().__init__(kind, semilla)
        self.key, self.motivo = problem_key(kind), motivo

    def comprobar(self, /, *respuesta: object, **partes: object) -> Veredicto:
        verdict = super().comprobar(*respuesta, **partes)
        if verdict.corregidas and (verdict.correcta or verdict.fallos):
            remember(self.key, self.semilla, verdict.correcta)
        return verdict

    def solucion(self) -> Document:
        remember(self.key, self.semilla, right=False)
        return super().solucion()

    def _page(self) -> Document:
        return Document([*filter(None, [self.motivo]), *super()._page().blocks])


class Pregunta:
    """Una pregunta de concepto. Se responde con la letra de una opción: `.comprobar("b")`."""

    def __init__(self, question: Question, semilla: int, motivo: str = "") -> None:
        self.question, self.semilla, self.motivo = question, semilla, motivo
        self.key = question_key(question)
        self.options = lettered(question, semilla)

    @property
    def right_letter(self) -> str:
        return next(letter for letter, option in self.options.items() if option.right)

    def enunciado(self) -> Texto:
        """La pregunta y sus opciones."""
        options = (f"**({letter})** {option.text}" for letter, option in self.options.items())
        return Texto(self.question.text, *options)

    def comprobar(self, letra: object = ...) -> Texto:
        """Dice si la opción que has elegido es la correcta, y por qué."""
        option = self.options.get(letter_in(letra))
        if option is None:
            return Texto("**○ Aún no has elegido una opción.**", self._usage())
        remember(self.key, self.semilla, option.right)
        if option.right:
            return Texto(f"**✔ Correcto.** {option.explanation}")
        return Texto(f"**✘ No.** {option.explanation}", self.what_to_reread())

    def pista(self, numero: int = 1) -> Texto:
        """Dónde se explica."""
        return Texto(self.what_to_reread())

    def solucion(self) -> Texto:
        """La opción correcta, con su explicación."""
        remember(self.key, self.semilla, right=False)
        return self.pasos()

    def pasos(self) -> Texto:
        right = self.options[self.right_letter]
        return Texto(
            f"**La correcta es la ({self.right_letter}):** {right.text}", right.explanation
        )

    def what_to_reread(self) -> str:
        if self.question.section:
            return f"Repasa la sección {self.question.section}."
        return f"Repasa la unidad {self.question.unit}."

    def _usage(self) -> str:
        return 'Responde con su letra, entre comillas: `.comprobar("a")`.'

    def __repr__(self) -> str:
        return Texto(self.motivo, self.enunciado().markdown, self._usage()).markdown

    _repr_markdown_ = __repr__
