"""Handing out the course and making it one's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autograder.base.errors import CourseError
from autograder.cli.app import command
from autograder.model.course import INSTALLED_ROOT, Course

if TYPE_CHECKING:  # slow to import
    from autograder.workflows.adapting import BuildReport

SomeUnits = Annotated[
    list[str] | None, Argument(metavar="[UNIDAD…]", help="Solo estas unidades: 04-pca, 04 o 4.")
]


@command
def empaquetar(
    unidades: SomeUnits = None,
    salida: Annotated[
        Path | None, Option("--salida", metavar="ZIP", help="El archivo que se escribe.")
    ] = None,
    colab: Annotated[
        bool, Option("--colab", help="Cuadernos que funcionan sueltos, para Google Colab.")
    ] = False,
    nbgrader: Annotated[
        bool,
        Option("--nbgrader", help="Escribe release/UNIDAD/, para nbgrader release_assignment."),
    ] = False,
) -> None:
    """Escribe el zip que se reparte a los estudiantes."""
    from autograder.workflows import packaging

    if nbgrader:
        if salida or colab:
            raise CourseError("--nbgrader escribe siempre en release/: quita --salida y --colab.")
        _write_releases(unidades or ())
        return
    package = packaging.write_zip(Course.find(), unidades or (), colab, salida)
    print(f"Escrito {package.path}")
    print(f"Unidades que lleva: {', '.join(package.units) or 'ninguna'}.")


def _write_releases(typed: Sequence[str]) -> None:
    from autograder.workflows import nbgrader_exchange as exchange

    folders = exchange.write_releases(Course.find(), typed, exchange.nbgrader_folder(Path()))
    for sentence in exchange.release_news(folders):
        print(sentence)


@command
def iniciar(carpeta: Annotated[Path, Argument(help="Una carpeta nueva o vacía.")]) -> None:
    """Crea una copia editable del curso, con sus soluciones."""
    from autograder.build.copies import make_copy
    from autograder.workflows.known_copies import remember_copy

    make_copy(Course.find(), carpeta)
    remember_copy(Course(carpeta.resolve()))
    print(f"Tu copia está en {carpeta}. Entra en ella, edita solutions/ y usa «curso construir».")


@command
def nueva(
    unidad: Annotated[str, Argument(help="Un número libre y un tema, como 10-qr.")],
    desde: Annotated[
        Path | None,
        Option("--desde", metavar="CUADERNO", help="Una tarea de nbgrader, con sus soluciones."),
    ] = None,
) -> None:
    """Añade a tu copia una unidad pequeña que ya funciona, o una tarea de nbgrader."""
    from autograder.workflows import adapting, new_unit

    course = adapting.editable_course()
    if desde:
        unit = new_unit.import_unit(course, unidad, desde, _say_step)
    else:
        unit = new_unit.start_unit(course, unidad, _say_step)
    _show_warnings(unit.build.warnings)
    print(f"La unidad {unit.name} está construida. Hazla tuya en estos archivos:")
    for path in unit.sources:
        print(f"  {path.relative_to(course.root).as_posix()}")
    print("Después, ejecuta «curso construir».")
    if not unit.is_published:
        print("Para repartirla, añádela a «publicadas» en curso.toml.")


@command
def construir(
    unidades: SomeUnits = None,
    comprobar: Annotated[
        bool, Option("--comprobar", help="Solo dice qué está desactualizado.")
    ] = False,
    forzar: Annotated[
        bool, Option("--forzar", help="Ejecuta también los cuadernos cuyo texto no ha cambiado.")
    ] = False,
) -> None:
    """Ejecuta los cuadernos de solutions/, regenera course/ y prueba que se califica bien."""
    from autograder.workflows import adapting

    course, typed = adapting.editable_course(), unidades or ()
    if not comprobar:
        _show_build(course, adapting.build_course(course, typed, forzar, _say_step))
    elif outdated := adapting.outdated_files(course, typed):
        for path in outdated:
            print("Desactualizado:", path.relative_to(course.root))
        raise CourseError("Ejecuta «curso construir» para ponerlo al día.")
    else:
        _show_warnings(adapting.course_warnings(course))
    print("course/ está al día.")


@command
def actualizar() -> None:
    """Pone al día tu copia del curso, y conserva lo que has editado o añadido."""
    from autograder.build.updating import LIBRARY
    from autograder.workflows import adapting

    copy = Course.here() or Course(INSTALLED_ROOT)
    done = adapting.update_copy(copy)
    if done.backup:
        print(f"Copia de seguridad: {done.backup}")
    renewed = ("la biblioteca tutor_svd" if n.startswith(LIBRARY) else n for n in done.renewed)
    news = {
        "Renovado": list(dict.fromkeys(renewed)),
        "Se conserva como lo editaste": done.kept,
        "El curso necesita el nuevo, y el tuyo queda en la copia de seguridad": done.overridden,
        "Se conserva, pero no se usa hasta que lo conviertas (docs/adaptar.md)": done.to_convert,
        "No se añade, porque tienes una unidad propia con ese número": done.not_added,
    }
    for heading, names in news.items():
        for name in names:
            print(f"{heading}: {name}")
    _show_warnings(adapting.rebuild_copy(copy, done, _say_step).warnings)
    print("La copia está al día." if done.backup else "La copia ya estaba al día.")


def _say_step(task: str, done: int, total: int) -> None:
    print(f"{task}…", flush=True)


def _show_build(course: Course, report: "BuildReport") -> None:
    for path in report.changed:
        print("Escrito:" if path.exists() else "Retirado:", path.relative_to(course.root))
    for unit in report.proved:
        print(f"{unit}: tu solución obtiene todos los puntos automáticos, y en blanco, ninguno.")
    _show_warnings(report.warnings)


def _show_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"Aviso: {warning}")
