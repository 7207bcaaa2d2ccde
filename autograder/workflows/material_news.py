"""What a new exam or question bank holds, in Spanish, for the terminal and the panel alike."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from autograder.exams.wording import points_text
from autograder.model.final_marks import spanish_number
from autograder.workflows.paper_exam import WrittenPaperExam
from autograder.workflows.question_bank import WrittenBank

if TYPE_CHECKING:  # slow to import
    from autograder.workflows.exam_dealing import DealtExam

BANK_STEPS = (
    "En Moodle: Banco de preguntas → Importar → Formato Moodle XML.",
    "Limita el cuestionario a un intento: si no lo cambias, Moodle los da ilimitados.",
)


def exam_news(dealt: "DealtExam") -> Iterator[str]:
    exam = dealt.exam
    yield f"{exam.title}: {dealt.minutes} minutos."
    for number, (task, family) in enumerate(zip(exam.tasks, dealt.families, strict=True), 1):
        points = points_text(task.points + task.edge_points)
        yield f"  {number}. {family.declared.title} ({task.name}, {family.unit}): {points}"
    if exam.question:
        yield f"  {len(exam.tasks) + 1}. Pregunta escrita: {points_text(exam.question.points)}"
        if not exam.question.model_answer:
            yield "     No tiene «Respuesta modelo» ni «Rúbrica»: la clase verá todo su texto."
    if dealt.estimated_minutes > dealt.minutes:
        yield f"Aviso: se estima que hacerlo lleva {dealt.estimated_minutes} minutos."


def copies_text(dealt: "DealtExam") -> str:
    spares = sum(not copy.student for copy in dealt.exam.copies)
    return f"{len(dealt.exam.copies) - spares} con nombre y {spares} de reserva"


def bank_news(bank: WrittenBank) -> Iterator[str]:
    for unit in bank.units:
        counts = [f"{c.name} ({len(c.questions)})" for c in bank.categories if c.unit == unit]
        yield f"{unit}: {'; '.join(counts) or 'no tiene problemas ni preguntas de prueba'}"


def paper_news(written: WrittenPaperExam) -> Iterator[str]:
    exam = written.exam
    _, paper, pages = exam.sheets[0]
    for number, (problem, worth) in enumerate(zip(paper.problems, exam.points, strict=False), 1):
        yield f"{number}. {problem.titulo} ({spanish_number(worth)})"
    if paper.questions:
        each = spanish_number(exam.points[-1])
        yield f"Preguntas de concepto: {len(paper.questions)} ({each} cada una)"
    yield f"Hojas: {len(exam.sheets)}. Modelos: {len(exam.papers)}. Páginas por hoja: {len(pages)}."
