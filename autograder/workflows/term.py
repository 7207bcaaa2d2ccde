"""The term as data: the final marks and how each student is doing. No result file is written."""

from collections.abc import Iterable
from contextlib import suppress

from autograder.aula.folder import Aula
from autograder.aula.imported_marks import load_imported
from autograder.aula.results_reader import Unfinished
from autograder.aula.summaries import ResultsCache
from autograder.base.errors import CourseError
from autograder.model.course import INSTALLED_ROOT, Course
from autograder.model.following import Following, follow
from autograder.model.people import with_ids
from autograder.model.roster import Roster
from autograder.model.settings import load_settings, parse_settings
from autograder.model.term import Term, compute_term
from autograder.model.unit_results import UnitResults


class PeopleUnknown(CourseError):
    """The final marks need to know who is who in some units."""

    def __init__(self, units: list[str]) -> None:
        super().__init__(
            "Moodle numera a la clase de nuevo en cada tarea, y para la tabla final falta saber "
            f"quién es quién: repite «curso calificar» en {', '.join(units)} con --lista y la hoja "
            "de calificaciones de cada tarea."
        )


def final_marks(aula: Aula, proposed: str | None = None) -> Term:
    """Everybody's marks under the aula's settings, or under the `proposed` text of ajustes.toml."""
    return TermReader(aula, proposed).term()


def term_state(aula: Aula, proposed: str | None = None) -> Following:
    """The final marks, each student's weeks, who needs attention and the mistakes that persist."""
    return follow(final_marks(aula, proposed))


class TermReader:
    """An aula's course, students, settings and marks, each read once."""

    def __init__(self, aula: Aula, proposed: str | None = None) -> None:
        self.aula = aula
        self.course = aula.course() or Course.here() or Course(INSTALLED_ROOT)
        self.roster = Roster.load(aula.root)
        self.people = self.roster.people()
        self.results = ResultsCache(aula, self.roster)
        self.imported = load_imported(aula.root)
        graded, taught = aula.units(), self.course.units()
        # In teaching order; exams, and units that the course has dropped, come last.
        self.units = [unit for unit in dict.fromkeys([*taught, *graded]) if unit in graded]
        self.known_units = sorted({*graded, *taught, *Course(INSTALLED_ROOT).units()})
        names = [*self.known_units, *aula.exams(), *self.imported.marks]
        if proposed is None:
            settings = load_settings(aula.root, names)
        else:
            settings = parse_settings(proposed, names)
        self.settings = with_ids(settings, self.people)

    def summaries(self, units: Iterable[str]) -> list[UnitResults]:
        """Those of the units whose grading is finished."""
        found = []
        for unit in units:
            with suppress(Unfinished):
                found.append(self.results.summary(unit))
        return found

    def term(self) -> Term:
        summaries = {summary.unit: summary for summary in self.summaries(self.units)}
        unfinished = [unit for unit in self.units if unit not in summaries]
        # A mistyped unit number must not count as everybody's absence.
        graded = [summary for summary in summaries.values() if not summary.misfiled]
        return compute_term(graded, self.imported, self.people, self.settings, unfinished)
