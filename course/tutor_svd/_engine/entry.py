"""All that the grader takes from the library. It stands above the rest, which never imports it.

A lecturer's copy of the course carries its own library, while the grader is installed. VERSION
goes up with any change that an older or newer grader could not work with.
"""

from tutor_svd._engine.check import Verdict
from tutor_svd._engine.clues import Clue, Inspection
from tutor_svd._engine.display import captured, error_html
from tutor_svd._engine.door import CallRecord, Door, LocalDoor, OutputSink
from tutor_svd._engine.exercise import mistake_id_from
from tutor_svd._engine.incidents import STOPPED, Incident, describe
from tutor_svd._engine.judging import VISIBLE_SEED, cases_for
from tutor_svd._engine.libraries import original_libraries
from tutor_svd._engine.message import as_text, failure_blocks
from tutor_svd._engine.patience import stopwatch, until
from tutor_svd._engine.plain import MAX_TEXT, Opaque, to_plain
from tutor_svd._engine.strictness import strict_diagnosis
from tutor_svd._history import kept_by_caller as history_kept_by_caller
from tutor_svd.repaso import KnownMistake, known_mistake, practice_for
from tutor_svd.revision import audit
from tutor_svd.tutor import EjercicioSinResolver, Tutor, hints, inspect_answer
from tutor_svd.unidades import ejercicios

VERSION = 3

__all__ = [
    "MAX_TEXT",
    "STOPPED",
    "VISIBLE_SEED",
    "Clue",
    "Door",
    "Inspection",
    "KnownMistake",
    "inspect_answer",
    "known_mistake",
    "mistake_id_from",
    "practice_for",
    "EjercicioSinResolver",
    "Incident",
    "LocalDoor",
    "Opaque",
    "OutputSink",
    "CallRecord",
    "Tutor",
    "Verdict",
    "as_text",
    "audit",
    "captured",
    "strict_diagnosis",
    "cases_for",
    "describe",
    "ejercicios",
    "error_html",
    "failure_blocks",
    "hints",
    "to_plain",
    "history_kept_by_caller",
    "original_libraries",
    "stopwatch",
    "until",
]
