"""What grading a lab exam adds to grading a unit."""

from collections import Counter
from dataclasses import replace

from autograder.aula.folder import Aula
from autograder.model.exam import FILE_NAME, Exam
from autograder.model.remarks import Kind, remark


def dealt_exam(aula: Aula, name: str) -> Exam:
    exam = Exam.read(aula.exam_folder(name) / FILE_NAME)
    return replace(exam, name=name)  # its folder may have been renamed


def flag_shared_spares(aula: Aula, exam: Exam) -> None:
    """Send to a person each spare copy that several have handed in; a judge sees only one."""
    spares = {copy.code for copy in exam.copies if not copy.student}
    doubt = remark(Kind.SHARED_COPY)
    with aula.book(exam.name) as book:
        records = book.records()
        uses = Counter(record.findings.copy for record in records.values())
        for student, record in records.items():
            findings = record.findings
            review = [reason for reason in findings.review if reason != doubt]
            if findings.copy in spares and uses[findings.copy] > 1:
                review.append(doubt)
            if review != findings.review:
                findings.review = review
                book.save(student, record)
