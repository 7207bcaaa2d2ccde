"""Records of format 1, which kept one JSON file a student in registros/."""

import json
from pathlib import Path

from autograder.aula.format_2 import remark_from, upgrade_findings
from autograder.aula.gradebook import UnitBook, open_book
from autograder.aula.handed_in import HandedIn
from autograder.model.findings import Findings
from autograder.model.record import Record, answer_key
from autograder.model.roster import Roster
from autograder.model.students import Student
from autograder.model.template import Template
from autograder.model.versions import Version, digest_of

FOLDERS = ("registros", "autograded")


def store_records(root: Path, templates: list[Template]) -> None:
    """Write them to the gradebook, in the present format."""
    students = Roster.load(root).students
    for template in templates:
        folder = root / "registros" / template.unit
        state = folder / "unidad.estado"
        facts = json.loads(state.read_bytes()) if state.exists() else {}
        with open_book(root / "gradebook.db", template) as book:
            stored = {path.stem: path for path in folder.glob("*.json")}
            for who, path in stored.items():
                book.save(who, _record(root, book, students.get(who, Student(who)), path))
            expected = [s.id for s in students.values() if s.handin_of(template.unit).received]
            # An interruption may have left some out, even if a later command finished.
            awaited = [who for who in expected if who not in stored or not facts.get("finished")]
            book.save_document(
                "intake", {"awaited": awaited, "strays": {"": facts.get("strays", [])}}
            )


def _record(root: Path, book: UnitBook, student: Student, path: Path) -> Record:
    old, template = json.loads(path.read_bytes()), book.template
    handin = student.handin_of(template.unit)
    digests = list(HandedIn(root, template.unit, student.id).folders())
    if old["refusal"] or not digests:
        digests.append(digest_of({}, old["refusal"]))
    versions = [Version(digest, source="formato 1") for digest in digests]
    last = versions[-1]
    last.refusal = old["refusal"]
    last.notes = [remark_from(sentence) for sentence in old["intake_notes"]]
    last.review = [remark_from(sentence) for sentence in old["intake_review"]]
    last.sent_at = handin.submitted_at.isoformat() if handin.submitted_at else ""
    last.flagged_late = handin.flagged_late

    found = {key: old[key] for key in ("readable", "answers", "failures", "notes", "review")}
    scores = {cell: grade[0] for cell, grade in book.grades(student.id).items()}
    findings = Findings.from_stored(upgrade_findings(found) | {"scores": scores})
    record = Record(versions, last.digest, findings=findings)
    for item in template.items:
        record.fingerprints[item.name] = answer_key(item, record.findings, last.digest)
    record.flagged = bool(record.reasons(template))
    record.note("El aula pasa a un formato nuevo, con estas notas y comentarios.")
    book.take_in_changes(student.id, record)
    record.remember_comments(template)
    return record
