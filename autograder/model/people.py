"""Finding the students that the settings name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.base.accents import fold
from autograder.base.errors import CourseError
from autograder.model.setting_values import settings_error, suggestion
from autograder.model.settings import Settings, load_settings
from autograder.model.students import Student

LARGEST_TEAM = 6  # a larger group of the class list is a timetable group

Records = Sequence[Student]  # all that are one person, the earliest first


def find_ids(names: Iterable[str], key: str, students: Iterable[Student], place: str) -> list[str]:
    """The id of each student that the setting `key` names, by id, e-mail, number or user name."""
    names = list(names)
    if not names:
        return []
    ids_by_alias: dict[str, set[str]] = defaultdict(set)
    for student in students:
        known = (student.id, student.email, student.id_number, student.username, *student.aliases)
        for alias in filter(None, known):
            ids_by_alias[alias.casefold()].add(student.id)
    found: list[str] = []
    for name in names:
        ids = ids_by_alias.get(name.strip().casefold(), set())
        if name in ids:
            ids = {name}
        if not ids:
            hint = suggestion(name.casefold(), ids_by_alias) or (
                "; usa su columna «estudiante» de notas.csv o, si aún no ha entregado, "
                "carga la lista de clase con --lista"
            )
            raise settings_error(f"«{key}» nombra a «{name}», que no consta en {place}{hint}")
        if len(ids) > 1:
            raise settings_error(
                f"«{name}» en «{key}» puede ser {' o '.join(sorted(ids))}: usa uno de esos nombres"
            )
        (student_id,) = ids
        if student_id in found:
            raise settings_error(f"«{key}» nombra dos veces a {student_id} en {place}")
        found.append(student_id)
    return found


def as_one(records: Records) -> Student:
    """One person's first record, with whatever only the later ones know."""
    first, *later = records
    if not later:
        return first
    return replace(
        first,
        name=_first_known(record.name for record in records),
        email=_first_known(record.email for record in records),
        id_number=_first_known(record.id_number for record in records),
        aliases=[*first.aliases, *(record.id for record in later)],
    )


def with_ids(settings: Settings, people: Sequence[Records]) -> Settings:
    """The settings with `withdrawn` holding the ids of all the records of those who have left."""
    if not settings.withdrawn:
        return settings
    named = find_ids(settings.withdrawn, "baja", map(as_one, people), "el aula")
    ids = (record.id for records in people if records[0].id in named for record in records)
    return replace(settings, withdrawn=tuple(ids))


def withdrawn_ids(aula_dir: Path, people: Sequence[Records]) -> tuple[str, ...]:
    """Of those in `baja`. Wrong settings name nobody here; an export says what is wrong."""
    with suppress(CourseError):
        return with_ids(load_settings(aula_dir), people).withdrawn
    return ()


def distinct_names(students: Iterable[Student]) -> dict[str, str]:
    """What to call each student, by id: namesakes carry their e-mail or their id."""
    namesakes: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        namesakes[fold(student.name or student.id)].append(student)
    names = {}
    for group in namesakes.values():
        for student in group:
            if len(group) == 1 or not student.name:
                names[student.id] = student.name or student.id
            elif student.email or not student.id.startswith(f"{student.name} ("):
                names[student.id] = f"{student.name} ({student.email or student.id})"
            else:  # the id is already the name with something to tell it by
                names[student.id] = student.id
    return names


def _first_known(values: Iterable[str]) -> str:
    return next(filter(None, values), "")
