"""Handing out the course and making it one's own."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.base.errors import CourseError
from autograder.cli.app import AnyUnit, command
from autograder.model.course import INSTALLED_ROOT, Course, resolve_unit


@command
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
    from autograder.build import building, student_zip

    course = Course.find()
    unit = resolve_unit(unidad, course.units()) if unidad else ""
    target = salida or Path("-".join(filter(None, ["curso-svd", unit, "colab" * colab])) + ".zip")
    others = set(course.units()) - {unit} if unit else set()
    stale = [] if course.is_installed_copy else building.stale(course)
    if stale := [path for path in stale if path.parent.name not in others]:
        raise CourseError(f"{stale[0].name} no está al día: ejecuta antes «curso construir».")
    student_zip.write_package(course, unit, colab, target)
    print(f"Escrito {target}")


@command
def iniciar(carpeta: Annotated[Path, Argument(help="Una carpeta nueva o vacía.")]) -> None:
    """Crea una copia editable del curso, con sus soluciones."""
    from autograder.build import copies

    copies.instructor_copy(Course.find(), carpeta)
    print(f"Tu copia está en {carpeta}. Entra en ella, edita solutions/ y usa «curso construir».")


@command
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
    from autograder.build import building, links

    course = Course.find()
    if course.is_installed_copy or not Course.here():
        raise CourseError(
            "Aquí no hay un curso que construir: entra en tu copia, o créala con «curso iniciar»."
        )
    folders = {text.parent.name for text in course.texts() if text.parent != course.solutions}
    only = resolve_unit(unidad, sorted(folders)) if unidad else ""
    force = course.texts() if forzar else []
    paths = building.stale(course, only) if comprobar else building.build(course, only, force)
    for path in paths:
        done = "Escrito:" if path.exists() else "Retirado:"
        print("Desactualizado:" if comprobar else done, path.relative_to(course.root))
    if comprobar and paths:
        raise CourseError("Ejecuta «curso construir» para ponerlo al día.")
    for problem in links.dead_links(course):
        print(problem)
    print("course/ está al día.")


@command
def actualizar() -> None:
    """Pone al día tu copia del curso, y conserva lo que has editado o añadido."""
    from autograder.build import building, updating

    installed = Course(INSTALLED_ROOT)
    copy = Course.here() or installed
    done = updating.update(copy, installed)
    if done.backup:
        print(f"Copia de seguridad: {done.backup}")
    library = [name for name in done.renewed if name.startswith("course/tutor_svd/")]
    for news, names in (
        ("Renovado", ["la biblioteca tutor_svd"] * bool(library)),
        ("Renovado", [name for name in done.renewed if name not in library]),
        ("Se conserva como lo editaste", done.kept),
        (
            "La biblioteca necesita el nuevo, y el tuyo queda en la copia de seguridad",
            done.overridden,
        ),
    ):
        for name in names:
            print(f"{news}: {name}")
    # Their own notebooks have yet to run with the new library.
    building.build(copy, force=[copy.root / name for name in done.kept if library])
    print("La copia está al día." if done.backup else "La copia ya estaba al día.")
