"""The written question that a lecturer may add to a lab exam."""

import re
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.base.tables import decode
from autograder.exams import wording
from autograder.model.exam import WrittenQuestion

MINUTES = 10
# A line that opens with one of these words, as a heading or a label, starts the secret part.
_SECRET = re.compile(
    r"^[#*_>\s]*(?:begin solution|(?:respuesta(?: modelo| esperada| correcta)?|soluci[oó]n"
    r"|r[uú]brica|criterios(?: de \w+)?)[*_ ]*(?:[.:]|$))",
    re.IGNORECASE | re.MULTILINE,
)
_SOLUTION_MARKS = re.compile(r"^.*(?:BEGIN|END) SOLUTION.*$", re.MULTILINE)


def read_question(path: Path) -> str:
    if not path.is_file():
        raise CourseError(f"No existe «{path}»: --pregunta necesita un archivo con el enunciado.")
    text = decode(path.read_bytes())
    if not text.strip() or "\0" in text or text.startswith(("%PDF", "{")):
        raise CourseError(f"«{path}» está vacío o no es texto: guarda la pregunta como .md o .txt.")
    return text


def read_points(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        raise CourseError(f"«{typed}» no es un número de puntos.") from None


def split_question(text: str) -> tuple[str, str]:
    """The statement, and the model answer with its rubric."""
    text = "\n".join(text.splitlines())
    secret = _SECRET.search(text)
    cut = secret.start() if secret else len(text)
    if not text[:cut].strip():
        raise CourseError("La pregunta escrita no tiene enunciado.")
    return text[:cut].strip(), _SOLUTION_MARKS.sub("", text[cut:]).strip()


def written_question(text: str, number: int, points: float) -> WrittenQuestion:
    statement, model_answer = split_question(text)
    heading = wording.task_heading(number, "Pregunta escrita", points)
    # The last heading above an answer names it in the reports, so the lecturer's become bold text.
    statement = re.sub(r"(?m)^#{1,3} +(.+)$", r"**\1**", statement)
    return WrittenQuestion(f"{heading}\n\n{statement}", wording.WRITTEN_STUB, model_answer, points)
