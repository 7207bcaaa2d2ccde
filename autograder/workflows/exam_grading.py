"""What grading a lab exam adds to grading a unit."""

from collections import Counter
from dataclasses import replace

from autograder.aula.folder import Aula
from autograder.model.exam import FILE_NAME, Exam
from autograder.model.remarks import Kind, remark
from autograder.model.roster import Roster


def dealt_exam(aula: Aula, name: str) -> Exam:
    exam = Exam.read(aula.exam_folder(name) / FILE_NAME)
    return replace(exam, name=name)  # its folder may have been renamed


def review_whose_copies(aula: Aula, exam: Exam) -> None:
    """Settle what a judge cannot, as it sees one hand-in and no roster.

    A spare that several have handed in goes to a person. A copy that was dealt to another row of
    the same person, as happens to namesakes, does not.
    """
    students = Roster.load(aula.root).students
    person = {who: student.same_as or who for who, student in students.items()}
    owners = {copy.code: copy.student for copy in exam.copies}
    with aula.book(exam.name) as book:
        records = book.records()
        uses = Counter(record.findings.copy for record in records.values())
        for student, record in records.items():
            findings = record.findings
            if findings.copy not in owners:
                continue
            owner = owners[findings.copy]
            review = [reason for reason in findings.review if reason.kind is not Kind.SHARED_COPY]
            if not owner and uses[findings.copy] > 1:
                review.append(remark(Kind.SHARED_COPY))
            if person.get(owner, owner) == person.get(student, student):
                review = [r for r in review if r.kind is not Kind.SOMEBODY_ELSES_COPY]
            if review != findings.review:
                findings.review = review
                book.save(student, record)
