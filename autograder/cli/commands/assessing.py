"""Tests that count: on paper and in a campus."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.base.errors import CourseError
from autograder.base.files import write_atomically
from autograder.cli.app import command
from autograder.model.course import Course, resolve_unit

Seed = Annotated[int | None, Option("--semilla", metavar="N", help="Repite el sorteo de otra vez.")]


@command
def cuestionario(
    unidades: Annotated[
        list[str] | None, Argument(help="Como 03 04-pca; si no se dan, todas.")
    ] = None,
    variantes: Annotated[
        int, Option("--variantes", metavar="N", help="De cada tipo de problema; 30 si no se da.")
    ] = 30,
    semilla: Seed = None,
    salida: Annotated[
        Path, Option("--salida", metavar="ARCHIVO", help="Si no se da, ./banco.xml.")
    ] = Path("banco.xml"),
) -> None:
    """Escribe un banco de preguntas para un cuestionario de Moodle que se corrige solo."""
    from autograder.exams.drawing import private_seed, refuse_public
    from autograder.exams.question_bank import bank_xml, draw_bank

    course = Course.find()
    typed = [word for text in unidades or () for word in text.replace(",", " ").split()]
    units = sorted({resolve_unit(word, course.units()) for word in typed}) or course.units()
    if salida.is_dir():
        salida /= "banco.xml"
    elif salida.suffix.lower() != ".xml":
        salida = salida.with_name(salida.name + ".xml")
    refuse_public(course, salida)
    seed = private_seed() if semilla is None else semilla
    bank = draw_bank(course, units, variantes, seed)
    write_atomically(salida, bank_xml(bank))
    for unit in units:
        counts = [f"{name} ({len(found)})" for (own, name), found in bank.items() if own == unit]
        print(f"{unit}: {'; '.join(counts) or 'no tiene problemas ni preguntas de prueba'}")
    print(
        f"\nBanco, solo para ti: {salida} ({sum(map(len, bank.values()))} preguntas, semilla "
        f"{seed})\nEn Moodle: Banco de preguntas → Importar → Formato Moodle XML."
    )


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
    semilla: Seed = None,
    salida: Annotated[
        Path, Option("--salida", metavar="DIR", help="Dónde se escriben; si no se da, ./hojas.")
    ] = Path("hojas"),
) -> None:
    """Escribe un examen para imprimir, con una hoja distinta por estudiante, y su clave."""
    from autograder.exams.drawing import private_seed, refuse_public
    from autograder.exams.paper import MOST_SHEETS, deal, read_syllabus, share_points
    from autograder.exams.problem_sheets import Exam, write_sheets
    from autograder.intake.class_list import read_class_list
    from autograder.model.final_marks import spanish_number

    course = Course.find()
    refuse_public(course, salida)
    syllabus = read_syllabus(course, temas or [], preguntas)
    names = [row.facts.name or row.facts.email for row in read_class_list(lista)] if lista else []
    count = len(names) if lista else copias
    if not 1 <= count <= MOST_SHEETS:
        raise CourseError(f"Se pueden hacer de 1 a {MOST_SHEETS} hojas, y has pedido {count}.")
    seed = private_seed() if semilla is None else semilla
    points = share_points(puntos, deal([""], syllabus, seed)[0])
    exam = Exam(deal(names or [""] * count, syllabus, seed), points, titulo, fecha, seed)
    sheets, key = write_sheets(exam, salida)
    for number, (kind, worth) in enumerate(zip(syllabus.kinds, points, strict=False), 1):
        print(f"{number}. {kind.title} ({spanish_number(worth)})")
    if syllabus.questions:
        print(
            f"Preguntas de concepto: {syllabus.questions} ({spanish_number(points[-1])} cada una)"
        )
    print(f"\nHojas ({count}): {sheets}\nClave, solo para ti: {key} (semilla {seed})")
    if (pages := len(exam.pages()[0])) > 1:
        print(f"Aviso: cada hoja pasa de una página; ocupa {pages}.")
