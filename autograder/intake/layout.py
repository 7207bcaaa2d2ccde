"""Finding, in a source, the folder whose contents are one student each."""

import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from autograder.base.errors import CourseError
from autograder.intake import limits
from autograder.intake.collected import collected_deliveries, is_other_assignment
from autograder.intake.contents import holds_notebook
from autograder.intake.deliveries import Delivery, Level, inside, is_folder, level_of, with_work
from autograder.intake.downloads import campus_deliveries, is_download, is_unmistakable
from autograder.intake.entries import (
    DAMAGE,
    Entry,
    file_entry,
    folder_entries,
    readable_name,
    zip_entries,
)
from autograder.intake.names import split_extension, words
from autograder.intake.own_folders import is_own_folder, refuse_own_folder, refuse_zipped_aula

_COPY = re.compile(r"( ?\(\d+\)|-Copy\d+| - cop(y|ia))+$", re.IGNORECASE)
_COURSE_FILE = re.compile(r"\d\d-[a-z-]+-(ejercicios|leccion)")
_COURSE_FOLDERS = ("curso", "mi-curso", "course")
# Words by which people name a folder of submissions, and a piece of their own work.
_CLASS_WORDS = re.compile(r"entregas|envios|tareas|descargas?|submi(ssions|tted)|alumnos|clase")
_WORK_WORDS = re.compile(
    r"(ejercicios?|leccion|cuaderno|notebook|tarea|practica|entrega|trabajo|borrador|copia|final"
    r"|intento|version|v|prueba|solucion|untitled|original|svd|pca|de|mi|\d)\d?"
)
_MAX_OWN_NOTEBOOKS = 5  # in one student's folder, besides those of the course
_MAX_DOWNLOADS = 20  # zips of a campus side by side, as when each group has its own


class Layout:
    """Sorts a source into deliveries and entries that are nobody's."""

    def __init__(self, unit: str, is_known: Callable[[str], bool], files: ExitStack) -> None:
        self.strays: list[Entry] = []
        self._unit = unit
        self._leads_to_student = is_known
        self._files = files

    def deliveries(self, source: Path) -> list[Delivery]:
        entries = self._open(source)
        self.strays += [entry for entry in entries if entry.escapes]
        entries = [entry for entry in entries if not entry.escapes]
        if collected := collected_deliveries(source, entries, self._unit):
            _check_download(collected, source)
            return collected
        level = self._unwrap(level_of(entries), _label(readable_name(source.name)))
        level = self._named_by_source(level, source)

        deliveries, rest = campus_deliveries(level, self._leads_to_student)
        if is_download(level):
            self.strays += [entry for entries in rest.values() for entry in entries]
        else:
            deliveries += self._plain(rest)
        _check_download(deliveries, source)
        for delivery in [
            delivery for delivery in deliveries if self._names_nobody(delivery, len(deliveries))
        ]:
            self.strays += level[next(n for n in level if _label(n, level[n]) == delivery.key)]
            deliveries.remove(delivery)
        if not any(entry.is_work for delivery in deliveries for entry in delivery.entries):
            raise CourseError(
                f"Ningún nombre de «{source}» dice de quién es: pon a cada archivo el nombre o el "
                "correo de su estudiante o, si es de uno solo, añade --estudiante QUIEN."
            )
        return deliveries

    def whole(self, source: Path) -> Delivery:
        """All of a source that is said to be one hand-in."""
        entries = [entry for entry in self._open(source) if not entry.escapes]
        if len(collected := collected_deliveries(source, entries, self._unit)) == 1:
            return replace(collected[0], kind="plain", key="")
        level = self._unwrap(level_of(entries), _label(readable_name(source.name)))
        named = campus_deliveries(level, self._leads_to_student)[0]
        people = [
            label
            for n, held in with_work(level).items()
            if not self._is_own_work(label := _label(n, held), held)
        ]
        if len(named) > 1 or len(people) > 1:
            raise CourseError(f"--estudiante es para una sola entrega, y «{source}» tiene varias.")
        delivery = Delivery("plain", "", entries=entries)
        _check_download([delivery], source)
        return delivery

    def _is_own_work(self, label: str, entries: list[Entry]) -> bool:
        unit_words = set(words(self._unit))
        rest = " ".join(word for word in words(_COPY.sub("", label)) if word not in unit_words)
        return self._is_course(label, entries) or _names_work(rest)

    def _names_nobody(self, delivery: Delivery, deliveries: int) -> bool:
        """The next student's file could have the same name, and be taken for this one's."""
        if delivery.kind != "plain" or delivery.doubtful or delivery.key.isdigit():
            return False
        return self._is_course(delivery.key, []) or (
            deliveries == 1 and self._is_own_work(delivery.key, [])
        )

    def _is_known(self, label: str) -> bool:
        """Whether the name marks a student: «svd» does not, even if a loose file once had it."""
        return (
            not self._is_course(label, [])
            and not _names_work(label)
            and self._leads_to_student(label)
        )

    def _open(self, source: Path) -> list[Entry]:
        try:
            if source.is_dir():
                refuse_own_folder(source)
                return folder_entries(source, self._is_left_out)
            if not source.is_file():
                raise CourseError(f"No existe «{source}».")
            if (entry := file_entry(source)).is_notebook:
                return [entry]
            file = self._files.enter_context(source.open("rb"))
            if not entry.is_zip and file.read(2) != b"PK":
                raise CourseError(f"«{source}» no es un zip, una carpeta ni un cuaderno .ipynb.")
        except OSError as error:
            raise CourseError(f"No se puede leer «{source}».") from error
        entries = zip_entries(file, source.name, limits.MAX_DOWNLOAD_ENTRIES)
        refuse_zipped_aula(source, entries)
        return entries

    def _is_left_out(self, folder: Path) -> bool:
        return is_own_folder(folder) or is_other_assignment(folder, self._unit)

    def _unwrap(self, level: Level, source_name: str) -> Level:
        """Go into folders and zips that hold the class, but not into a lone student's."""
        zips_left = limits.MAX_ZIP_DEPTH
        while not is_download(level) and 0 < len(holders := with_work(level)) <= _MAX_DOWNLOADS:
            if not all(is_folder(e) or (e[0].is_zip and zips_left) for e in holders.values()):
                break
            zips_left -= not all(map(is_folder, holders.values()))
            inner: Level = {}
            for name, entries in holders.items():
                label, children = _label(name, entries), self._children(entries)
                if len(holders) == 1:
                    wraps = self._wraps_class(label, children, source_name)
                else:
                    wraps = self._wraps_group(label, children)
                repeated = inner.keys() & with_work(children).keys()
                if not wraps or (repeated and not is_download(children)):
                    return level
                for child, held in children.items():
                    inner.setdefault(child, []).extend(held)
            if len(inner) <= len(holders) != 1:  # one file each: they are students after all
                break
            self.strays += [e for name in level.keys() - holders.keys() for e in level[name]]
            level = inner
        return level

    def _children(self, entries: list[Entry]) -> Level:
        if is_folder(entries):
            return level_of(inside(entries))
        archive = entries[0]
        if archive.obstacle or not archive.opener or archive.size > limits.MAX_DOWNLOAD_BYTES:
            return {}
        try:
            file = self._files.enter_context(archive.opener())
            if archive.zipped:  # seeking in a zipped file would unzip it again for each member
                if archive.size > limits.MAX_REZIPPED_BYTES:
                    return {}
                copy = self._files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
                shutil.copyfileobj(file, copy)
                file = copy
            members = zip_entries(file, archive.name, limits.MAX_DOWNLOAD_ENTRIES)
        except (CourseError, *DAMAGE):
            return {}  # taken for a student's zip, whose row will name the trouble
        return {} if any(member.escapes for member in members) else level_of(members)

    def _wraps_group(self, name: str, children: Level) -> bool:
        labels = [_label(child, held) for child, held in with_work(children).items()]
        known = sum(map(self._is_known, labels))
        return not self._is_known(name) and (is_download(children) or 2 * known > len(labels))

    def _wraps_class(self, name: str, children: Level, source_name: str) -> bool:
        holders = with_work(children)
        if self._is_known(name) or not holders:
            return False
        if is_download(children) or _names_a_class(name) or name == self._unit:
            return True
        if any(is_unmistakable(part) for held in holders.values() for part in held[0].path):
            return True
        labels = {_label(child, held): held for child, held in holders.items()}
        if any(self._is_known(label) or _names_a_class(label) for label in labels):
            return True
        as_given = [label for label, held in labels.items() if self._is_course(label, held)]
        if len(labels) - len({_COPY.sub("", label) for label in as_given}) > _MAX_OWN_NOTEBOOKS:
            return True
        people = {
            _COPY.sub("", label): held
            for label, held in labels.items()
            if label not in as_given and not _names_work(label)
        }
        if len(holders) == 1 and (held := next(iter(people.values()), None)):
            # «grupo.zip» with «grupo/ana/…», or a class inside a second wrapper.
            deeper = level_of(inside(held)) if is_folder(held) else {}
            return bool(deeper) and (
                name == source_name or self._wraps_class(next(iter(labels)), deeper, "")
            )
        return len(people) >= 2 and 2 * len(people) > len(holders)

    def _is_course(self, label: str, entries: list[Entry]) -> bool:
        """Whether the course itself gave this name to the file or folder."""
        label = _COPY.sub("", label)
        unit_files = (f"{label}-ejercicios.ipynb", f"{label}-leccion.ipynb")
        return (
            label in (self._unit, *_COURSE_FOLDERS)
            or bool(_COURSE_FILE.fullmatch(label))
            or (label[:2].isdigit() and any(entry.name in unit_files for entry in entries))
        )

    def _named_by_source(self, level: Level, source: Path) -> Level:
        """Put the files under the source's own name, if that is the student's."""
        holders = [(_label(name, held), held) for name, held in with_work(level).items()]
        if is_download(level) or any(self._is_known(label) for label, _ in holders):
            return level
        path = source.absolute()
        is_zip = path.is_file() and not file_entry(path).is_notebook
        name = readable_name((path if is_zip or path.is_dir() else path.parent).name)
        label = _label(name) if is_zip else name
        distinct = {_COPY.sub("", label) for label, _ in holders}
        own_zip = (
            is_zip
            and len(distinct) == len(holders)
            and all(self._is_course(*holder) for holder in holders)
        )
        one_hand = len(holders) == 1 or all(self._is_course(*holder) for holder in holders)
        if not (is_unmistakable(name) or own_zip or (one_hand and self._is_known(label))):
            return level
        title = name if is_unmistakable(name) else label
        return {title: [e.at(title, *e.path) for held in level.values() for e in held]}

    def _plain(self, level: Level) -> list[Delivery]:
        deliveries: dict[str, Delivery] = {}
        for name, entries in level.items():
            label = _label(name, entries)
            if label.endswith("-leccion") and _COURSE_FILE.fullmatch(label) and len(level) > 1:
                self.strays += entries
                continue
            delivery = deliveries.setdefault(label, Delivery("plain", label, doubtful=True))
            delivery.entries += inside(entries)
            # A loose PDF may be a student's or the statement.
            visible_folder = is_folder(entries) and not name.startswith(".")
            if visible_folder or entries[0].is_link or any(entry.is_work for entry in entries):
                delivery.doubtful = False
        return list(deliveries.values())


def _label(name: str, entries: list[Entry] | None = None) -> str:
    """The name of a folder, or of a file without its extension."""
    return name if entries and is_folder(entries) else split_extension(name)[0] or name


def _names_work(name: str) -> bool:
    return all(map(_WORK_WORDS.fullmatch, words(name))) and not name.isdigit()


def _names_a_class(name: str) -> bool:
    return any(map(_CLASS_WORDS.fullmatch, words(name)))


def _check_download(deliveries: list[Delivery], source: Path) -> None:
    if len(deliveries) > limits.MAX_SUBMISSIONS:
        raise CourseError(f"«{source}» pasa del límite de {limits.MAX_SUBMISSIONS} entregas.")
    sizes = (sum(e.size for e in delivery.entries if not e.problem) for delivery in deliveries)
    # One student's excess is refused in their own row, and does not count here.
    if sum(min(size, limits.MAX_SUBMISSION_BYTES) for size in sizes) > limits.MAX_DOWNLOAD_BYTES:
        raise CourseError(
            f"«{source}» pasa del límite de {limits.MAX_DOWNLOAD_BYTES // limits.MB // 1024} GB "
            "una vez descomprimido: califícalo por partes."
        )
    if not any(holds_notebook(entry) for delivery in deliveries for entry in delivery.entries):
        raise CourseError(f"En «{source}» no hay ningún cuaderno .ipynb de un estudiante.")
