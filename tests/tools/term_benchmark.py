"""Time the term's workflows on a large invented aula: python -m tests.tools.term_benchmark DIR.

The aula is written straight into DIR, once, since grading it would take a quarter of an hour.
"""

import gc
import random
import sys
import time
from pathlib import Path

from autograder.aula.folder import Aula
from autograder.base.files import write_atomically
from autograder.model.findings import Findings
from autograder.model.record import Record
from autograder.model.roster import Roster
from autograder.model.students import Handin, Student
from autograder.model.unit_results import Failure
from autograder.model.versions import Version
from autograder.workflows import exporting
from autograder.workflows.history import term_history
from autograder.workflows.outside_marks import MarksRequest, import_marks
from autograder.workflows.term import final_marks, term_state
from tests.helpers.marking import COURSE, UNITS, template

STUDENTS, WEEKS = 600, 9
SCHEME = """sin_entrega_es_nota_minima = true
bloque.cuadernos.peso = 20
bloque.examen = { peso = 80, notas = ["final"], minimo = 4 }
"""


def invented_record(unit, skill, rng):
    findings = Findings()
    for item in unit.items:
        is_right = rng.random() < skill
        findings.answers[item.name] = unit.solution(item.name)
        for cell in unit.graded_cells(item):
            findings.scores[cell] = is_right * item.points / len(unit.graded_cells(item))
            if not is_right and not item.written:
                kind = rng.randrange(40)
                text = "Una explicación inventada.\n" * 20
                findings.failures[cell] = Failure(text, True, f"error {kind}", "1.2", f"e{kind}")
    record = Record([Version(rng.randbytes(12).hex())])
    record.store(record.versions[0].digest, findings, "tests", unit)
    return record


def invent(aula):
    rng = random.Random(0)
    aula.create(COURSE)
    students = [
        Student(f"e{n:03}", f"Inventada {n:03}", f"e{n:03}@example.edu", listed=True)
        for n in range(STUDENTS)
    ]
    skills = [rng.uniform(0.5, 1) for _ in students]
    for unit in map(template, UNITS[:WEEKS]):
        aula.keep_template(unit)
        with aula.book(unit.unit) as book:
            book.adopt_template()
            book.save_document("intake", {"awaited": [], "strays": {}})
            for student, skill in zip(students, skills, strict=True):
                if rng.random() < 0.97:
                    student.handins[unit.unit] = Handin(received=True)
                    book.save(student.id, invented_record(unit, skill, rng))
    Roster({student.id: student for student in students}).save(aula.root)
    rows = (f"{student.email},{rng.randint(0, 40) / 4}" for student in students)
    write_atomically(aula.root / "final.csv", "\n".join(["Correo,Nota", *rows]))
    write_atomically(aula.root / "ajustes.toml", SCHEME)


def main():
    gc.set_threshold(100_000)  # as the command does
    aula = Aula(Path(sys.argv[1]))
    if not aula.exists:
        invent(aula)
        exporting.refresh(aula)
    steps = {
        "import marks": lambda: import_marks(aula, MarksRequest("final", aula.root / "final.csv")),
        "proposed settings": lambda: final_marks(aula, SCHEME.replace("20", "30")),
        "one student": lambda: term_history(aula, "e007"),
        "the term's state": lambda: term_state(aula),
        "check the units, write seguimiento.html": lambda: exporting.refresh(aula),
        "write the final marks": lambda: exporting.export_final_marks(aula),
    }
    for name, step in steps.items():
        start = time.process_time()
        step()
        print(f"{name}: {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    main()
