"""Problems to solve by hand: a quiz for Moodle, and an exam on paper."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.cli.app import command
from autograder.model.course import Course

DEFAULT_VARIANTS = 30

QuizUnits = Annotated[
    list[str] | None, Argument(help="Como 03 04-pca; si no se dan, las publicadas.")
]
Variants = Annotated[
    int,
    Option(
        "--variantes",
        metavar="N",
        help=f"De cada tipo de problema; {DEFAULT_VARIANTS} si no se da.",
    ),
]
Seed = Annotated[int | None, Option("--semilla", metavar="N", help="Repite el sorteo de otra vez.")]


@command
def cuestionario(
    unidades: QuizUnits = None,
    variantes: Variants = DEFAULT_VARIANTS,
    semilla: Seed = None,
    salida: Annotated[
        Path, Option("--salida", metavar="ARCHIVO", help="Si no se da, ./banco.xml.")
    ] = Path("banco.xml"),
) -> None:
    """Escribe un banco de preguntas para un cuestionario de Moodle que se corrige solo."""
    from autograder.cli.terminal import ProgressBar
    from autograder.workflows.material_news import BANK_STEPS, bank_news
    from autograder.workflows.question_bank import write_question_bank

    with ProgressBar() as bar:
        bank = write_question_bank(
            Course.find(), unidades or [], salida, variantes, semilla, bar.show
        )
    print("\n".join(bank_news(bank)))
    total = sum(len(category.questions) for category in bank.categories)
    print(f"\nBanco, solo para ti: {bank.path} ({total} preguntas, semilla {bank.seed})")
    print("\n".join(BANK_STEPS))


@command
def hojas(
    temas: Annotated[
        list[str] | None,
        Argument(help='Unidades o tipos, como 03 "svd 2x2" pca; si no, un problema por unidad.'),
    ] = None,
    preguntas: Annotated[
        int | None,
        Option("--preguntas", metavar="N", help="De concepto; si no, dos por unidad nombrada."),
    ] = None,
    titulo: Annotated[
        str, Option("--titulo", "--título", metavar="TEXTO", help="Encabeza cada hoja.")
    ] = "Hoja de problemas",
    fecha: Annotated[str, Option("--fecha", metavar="TEXTO", help="Se imprime tal cual.")] = "",
    puntos: Annotated[
        str,
        Option("--puntos", metavar="N", help="El total (10), o los de cada problema: 3+3+4."),
    ] = "10",
    lista: Annotated[
        Path | None, Option("--lista", metavar="ARCHIVO", help="Una hoja por persona de la lista.")
    ] = None,
    copias: Annotated[
        int, Option("--copias", metavar="N", help="Sin lista, cuántas hojas; 30 si no se da.")
    ] = 30,
    modelos: Annotated[
        int | None,
        Option("--modelos", metavar="N", help="Cuántas versiones; si no se da, una por hoja."),
    ] = None,
    semilla: Seed = None,
    salida: Annotated[
        Path, Option("--salida", metavar="DIR", help="Dónde se escriben; si no se da, ./hojas.")
    ] = Path("hojas"),
) -> None:
    """Escribe un examen para imprimir, en uno o varios modelos, y su clave."""
    from autograder.cli.terminal import ProgressBar
    from autograder.workflows.material_news import paper_news
    from autograder.workflows.paper_exam import PaperRequest, write_paper_exam

    request = PaperRequest(
        salida, temas or [], preguntas, titulo, fecha, puntos, lista, copias, modelos, semilla
    )
    with ProgressBar() as bar:
        written = write_paper_exam(Course.find(), request, bar.show)
    print("\n".join(paper_news(written)))
    print(f"Para imprimir: {written.sheets}")
    print(f"Clave, solo para ti: {written.key} (semilla {written.exam.seed})")
