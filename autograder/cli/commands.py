"""The commands. Each imports what it needs, so that all of them start quickly."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from autograder.cli.spanish import Command, Group
from autograder.course import Course, resolve_unit
from autograder.errors import CourseError

app = typer.Typer(
    cls=Group,
    help="Curso de SVD, PCA y descenso de gradiente, con ejercicios que se corrigen solos.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

AulaOption = Annotated[
    Path, Option("--aula", metavar="DIR", help="La carpeta de la clase; si no se da, ./aula.")
]
Port = Annotated[int, Option("--puerto", metavar="N", help="El puerto en localhost.")]
NoBrowser = Annotated[
    bool, Option("--sin-navegador", help="Muestra la dirección sin abrir el navegador.")
]
AnyUnit = Annotated[str, Argument(help="Solo esta unidad: 04-pca, 04 o 4.")]


@app.command(cls=Command)
def abrir(puerto: Port = 8888, sin_navegador: NoBrowser = False) -> None:
    """Abre el curso en JupyterLab, en tu copia mi-curso/.

    Añade a mi-curso/ los cuadernos que falten y nunca sobrescribe los que ya están.
    """
    from autograder import copies, lab

    around = (folder for folder in (Path.cwd(), *Path.cwd().parents) if folder.name == "mi-curso")
    folder = next(around, Path("mi-curso"))
    copies.student_copy(Course.find(), folder)
    lab.open_lab(folder, puerto, not sin_navegador)


@app.command(cls=Command)
def calificar(
    unidad: Annotated[str, Argument(help="04-pca, 04 o 4.")],
    entregas: Annotated[
        Path, Argument(help="El zip de Moodle, Canvas o Blackboard, una carpeta o un cuaderno.")
    ],
    aula: AulaOption = Path("aula"),
    lista: Annotated[
        Path | None,
        Option(
            "--lista",
            metavar="ARCHIVO",
            help="La lista de clase: la hoja de Moodle, el libro de Canvas, o un CSV o xlsx tuyo.",
        ),
    ] = None,
    sin_aislamiento: Annotated[
        bool,
        Option(
            "--sin-aislamiento",
            help="Para macOS y Windows. El código entregado podrá leer y borrar tus archivos.",
        ),
    ] = False,
) -> None:
    """Califica las entregas de una unidad y escribe los resultados.

    Puedes repetirla cuando quieras: solo ejecuta lo que ha cambiado y conserva tus notas.
    """
    from autograder import grading
    from autograder.aula.folder import Aula
    from autograder.cli import exporting, terminal

    course, folder = Course.find(), Aula(aula)
    unit = resolve_unit(unidad, course.units())
    request = grading.Request(course, unit, entregas, folder, lista, not sin_aislamiento)
    with terminal.Progress() as progress, grading.graded_class(request, progress.show) as run:
        progress.finish(run)
        exporting.export(course, folder, unit)


@app.command(cls=Command)
def revisar(
    aula: AulaOption = Path("aula"), puerto: Port = 8890, sin_navegador: NoBrowser = False
) -> None:
    """Abre Formgrader para puntuar las respuestas escritas."""
    from autograder import formgrader
    from autograder.aula.folder import Aula

    folder = Aula(aula.resolve())
    folder.require()
    with folder.locked("notas"):
        formgrader.serve(folder, puerto, not sin_navegador)


@app.command(cls=Command)
def exportar(
    unidad: Annotated[str, Argument(help="Si no se da, todas y la tabla del curso.")] = "",
    aula: AulaOption = Path("aula"),
    moodle: Annotated[
        Path | None,
        Option("--moodle", metavar="HOJA.csv", help="Rellena la hoja de calificaciones."),
    ] = None,
    canvas: Annotated[
        Path | None,
        Option("--canvas", metavar="LIBRO.csv", help="Rellena el libro de calificaciones."),
    ] = None,
) -> None:
    """Reescribe notas e informes con lo puntuado, y prepara la subida al campus."""
    from autograder.aula.folder import Aula
    from autograder.cli import exporting

    folder = Aula(aula)
    folder.require()
    with folder.locked("resultados"):
        exporting.export(Course.find(), folder, unidad, moodle, canvas)


@app.command(cls=Command)
def empaquetar(
    unidad: AnyUnit = "",
    salida: Annotated[
        Path | None, Option("--salida", metavar="ZIP", help="El archivo que se escribe.")
    ] = None,
    colab: Annotated[
        bool, Option("--colab", help="Cuadernos que funcionan sueltos, para Google Colab.")
    ] = False,
) -> None:
    """Escribe el zip que se reparte a los estudiantes."""
    from autograder import package

    course = Course.find()
    unit = resolve_unit(unidad, course.units()) if unidad else ""
    target = salida or Path("-".join(filter(None, ["curso-svd", unit, "colab" * colab])) + ".zip")
    package.write_package(course, unit, colab, target)
    print(f"Escrito {target}")


@app.command(cls=Command)
def hojas(
    tipos: Annotated[
        list[str] | None,
        Argument(help='Los problemas de cada hoja, como "svd 2x2" pca; si no, uno de cada tipo.'),
    ] = None,
    lista: Annotated[
        Path | None, Option("--lista", metavar="ARCHIVO", help="Una hoja por persona de la lista.")
    ] = None,
    copias: Annotated[
        int, Option("--copias", metavar="N", help="Sin lista, cuántas hojas; 30 si no se da.")
    ] = 30,
    semilla: Annotated[
        int | None, Option("--semilla", metavar="N", help="Repite las hojas de otra vez.")
    ] = None,
    salida: Annotated[
        Path, Option("--salida", metavar="DIR", help="Dónde se escriben; si no se da, ./hojas.")
    ] = Path("hojas"),
) -> None:
    """Escribe hojas de problemas para imprimir, distintas entre sí, y su clave."""
    import secrets

    from autograder.intake.class_list import read_class_list
    from autograder.sheets import MOST_SHEETS, write_sheets
    from tutor_svd import practica

    if lista:
        names = [row.facts.name or row.facts.email for row in read_class_list(lista)]
    elif 1 <= copias <= MOST_SHEETS:
        names = [""] * copias
    else:
        raise CourseError(f"Se pueden hacer de 1 a {MOST_SHEETS} hojas, y has pedido {copias}.")
    seed = secrets.randbelow(10**9) if semilla is None else semilla
    sheets, key = write_sheets(names, tipos or list(practica.TIPOS), seed, salida)
    print(f"Hojas: {sheets}\nClave, solo para ti: {key} (semilla {seed})")


@app.command(cls=Command)
def iniciar(carpeta: Annotated[Path, Argument(help="Una carpeta nueva o vacía.")]) -> None:
    """Crea una copia editable del curso, con sus soluciones."""
    from autograder import copies

    copies.instructor_copy(Course.find(), carpeta)
    print(f"Tu copia está en {carpeta}. Entra en ella, edita solutions/ y usa «curso construir».")


@app.command(cls=Command)
def construir(
    unidad: AnyUnit = "",
    comprobar: Annotated[
        bool, Option("--comprobar", help="Solo dice qué está desactualizado.")
    ] = False,
    forzar: Annotated[
        bool, Option("--forzar", help="Ejecuta también los cuadernos cuyo texto no ha cambiado.")
    ] = False,
) -> None:
    """Ejecuta los cuadernos de solutions/ y regenera course/."""
    from autograder import build

    course = Course.find()
    if course.is_installed_copy:
        raise CourseError("Aquí no hay un curso que construir: crea uno con «curso iniciar DIR».")
    folders = sorted(path.parent.name for path in course.solutions.glob("[!.]*/*.py"))
    only = resolve_unit(unidad, list(dict.fromkeys(folders))) if unidad else ""
    paths = build.stale(course, only) if comprobar else build.build(course, only, forzar)
    for path in paths:
        print("Desactualizado:" if comprobar else "Escrito:", path.relative_to(course.root))
    if comprobar and paths:
        raise CourseError("Ejecuta «curso construir» para ponerlo al día.")
    print("course/ está al día.")
