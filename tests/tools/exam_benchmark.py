"""Time dealing and grading a lab exam, beside grading a unit for as many students.

python -m tests.tools.exam_benchmark [STUDENTS] [nativo|portatil] [FOLDER_TO_KEEP]

Of the exam's answers, 60% are right, 10% solve another variant, 20% are wrong and 10% are blank.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from autograder.model.exam import FILE_NAME, Exam
from tests.helpers.classroom import save, write_class
from tests.helpers.lab_exam import class_list, sat
from tests.helpers.running import curso, rows


def timed(label, *arguments):
    start = time.perf_counter()
    curso(*arguments)
    print(f"{label}: {time.perf_counter() - start:.1f} s", flush=True)


def invented_answer(task, label, chance):
    right = task.variants[label].solution
    other = chance.choice([v.solution for name, v in task.variants.items() if name != label])
    wrong = right.replace("return ", "return 1 + ")
    return chance.choices([right, other, wrong, None], [6, 1, 2, 1])[0]


def compare(root, students, isolation):
    aula, chance = root / "aula", random.Random(0)
    people = class_list(root, [f"Persona Inventada {number}" for number in range(students)])
    timed("examen", "examen", "final", "--ejercicios", 6, "--lista", people, "--aula", aula)
    exam = Exam.read(aula / "examenes" / "final" / FILE_NAME)
    for copy in exam.copies[:students]:
        answers = {t.name: invented_answer(t, copy.variants[t.name], chance) for t in exam.tasks}
        save(root / "examen" / f"{copy.file}.ipynb", sat(exam, copy, **answers))
    write_class("04-pca", students, root / "unidad", numpy_only=isolation == "portatil")
    options = "--aislamiento", isolation, "--aula"
    timed("calificar final", "calificar", "final", root / "examen", *options, aula)
    timed("calificar 04", "calificar", "04", root / "unidad", *options, root / "otra")
    assert len(rows(aula, "final")) == len(rows(root / "otra")) == students


if __name__ == "__main__":
    given = dict(enumerate(sys.argv[1:]))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(given.get(2, temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        compare(folder, int(given.get(0, 140)), given.get(1, "nativo"))
