"""Dealing a lab exam."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autograder.aula.folder import Aula
from autograder.cli.app import AulaOption, command
from autograder.workflows.places import course_for, unused_copy

if TYPE_CHECKING:
    from autograder.workflows.exam_dealing import DealtExam


@command
def examen(
    nombre: Annotated[str, Argument(help="El que usarás al calificarlo, como parcial o final.")],
    unidades: Annotated[
        list[str] | None,
        Argument(help="Como 03 04-pca, o familias que deban entrar; si no se dan, todas."),
    ] = None,
    lista: Annotated[
        list[Path] | None,
        Option("--lista", metavar="ARCHIVO", help="Un cuaderno por persona. Se puede repetir."),
    ] = None,
    minutos: Annotated[
        int | None, Option("--minutos", metavar="N", help="Lo que dura; si no se da, hasta 90.")
    ] = None,
    ejercicios: Annotated[
        int | None,
        Option("--ejercicios", metavar="N", help="Cuántos tiene; si no se da, los que quepan."),
    ] = None,
    titulo: Annotated[
        str, Option("--titulo", "--título", metavar="TEXTO", help="Encabeza cada cuaderno.")
    ] = "",
    fecha: Annotated[str, Option("--fecha", metavar="TEXTO", help="Se escribe tal cual.")] = "",
    reservas: Annotated[
        int | None,
        Option("--reservas", metavar="N", help="Cuadernos sin nombre; 5 si no se da."),
    ] = None,
    pregunta: Annotated[
        Path | None,
        Option("--pregunta", metavar="ARCHIVO", help="Una pregunta escrita tuya, en Markdown."),
    ] = None,
    puntos_pregunta: Annotated[
        str, Option("--puntos-pregunta", metavar="N", help="Lo que vale, de 10; 2 si no se da.")
    ] = "2",
    semilla: Annotated[
        int | None, Option("--semilla", metavar="N", help="Fija el sorteo; si no, es secreto.")
    ] = None,
    aula: AulaOption = Path("aula"),
    curso: Annotated[
        Path | None, Option("--curso", metavar="DIR", help="Usa esta copia del curso.")
    ] = None,
) -> None:
    """Prepara un examen de programación, distinto para cada estudiante, que se corrige solo."""
    from autograder.cli import terminal
    from autograder.exams.written_question import read_points, read_question
    from autograder.workflows.exam_dealing import ExamRequest, deal_exam
    from autograder.workflows.grading_news import unused_copy_notice

    folder = Aula(aula)
    course = course_for(folder, curso).usable()
    if not curso and (copy := unused_copy(folder, course)):
        terminal.say(unused_copy_notice(copy))
    request = ExamRequest(
        course,
        folder,
        nombre,
        topics=unidades or (),
        class_lists=lista or (),
        minutes=minutos,
        tasks=ejercicios,
        title=titulo,
        date=fecha,
        spares=reservas,
        question=read_question(pregunta) if pregunta else "",
        question_points=read_points(puntos_pregunta),
        seed=semilla,
    )
    with terminal.ProgressBar() as progress:
        dealt = deal_exam(request, progress.show)
        progress.finish()
    _show(dealt, aula)


def _show(dealt: "DealtExam", aula: Path) -> None:
    from autograder.workflows.material_news import copies_text, exam_news

    print("\n".join(exam_news(dealt)))
    option = "" if aula == Path("aula") else f' --aula "{aula}"'
    print(
        f"\nCuadernos ({copies_text(dealt)}): {dealt.notebooks}\n"
        f"Los mismos, en un zip: {dealt.archive}\n"
        f"Un ensayo, que puedes publicar ya: {dealt.rehearsal}\n"
        f"Solo para ti, las soluciones y el reparto: {dealt.keys} y {dealt.table}\n\n"
        f"Después del examen: curso calificar {dealt.exam.name} entregas.zip{option}"
    )
