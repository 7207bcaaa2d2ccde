"""Hand-ins whose files the aula has and its gradebook does not know, as after restoring a copy."""

from collections.abc import Mapping

from autograder.aula.folder import Aula
from autograder.aula.gradebook import UnitBook
from autograder.model.record import Record
from autograder.model.remarks import Kind, remark
from autograder.model.roster import Roster
from autograder.model.versions import Version


def with_unknown_files(
    aula: Aula, unit: str, roster: Roster, records: Mapping[str, Record]
) -> list[str]:
    """The students who have more hand-ins stored than their record lists."""
    return [
        who
        for who, student in roster.students.items()
        if student.handin_of(unit).received
        and len(aula.handed_in(unit, who).paths()) > len(records.get(who, Record()).versions)
    ]


def recover(aula: Aula, book: UnitBook, roster: Roster) -> list[str]:
    """Add those hand-ins to the records, to be graded, and say whose they are."""
    unit, records = book.template.unit, book.records()
    # An interrupted command knows more of these than their files say, and is to be repeated.
    awaited = book.document("intake").get("awaited", ())
    recovered = []
    for who in with_unknown_files(aula, unit, roster, records):
        record, handin = records.get(who, Record()), roster.students[who].handin_of(unit)
        known = {version.digest for version in record.versions}
        digests = list(aula.handed_in(unit, who).folders())
        if who in awaited or known.issuperset(digests):
            continue
        for digest in (digest for digest in digests if digest not in known):
            version = Version(digest, "submitted", notes=[remark(Kind.RECOVERED)])
            if digest == digests[-1]:  # it was counting, so the roster's facts are its own
                time = handin.submitted_at.isoformat() if handin.submitted_at else ""
                if all(other.sent_at != time for other in record.versions):
                    version.sent_at = time
                version.flagged_late = handin.flagged_late
            record.receive(version)
        record.waiting = True
        book.save(who, record)
        recovered.append(who)
    return recovered
