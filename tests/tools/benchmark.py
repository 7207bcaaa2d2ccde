"""Time `curso calificar` beside stock `nbgrader autograde`, on the same invented submissions.

python -m tests.tools.benchmark [libraries] [numpy] [large] [--students N] [--without-nbgrader]

`libraries` grades natively a class in which a third of the students import scikit-learn. `numpy`
grades a class that needs only NumPy, so that no download is timed, in each sandbox, and then late
files in the portable one. Those two are the default. `large` grades and exports ten times as many.
"""

import argparse
import contextlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean
from unittest import mock

import psutil
from nbgrader.api import Gradebook

from autograder.base import runtime
from tests.helpers.classroom import invented_student, save, write_class
from tests.helpers.running import CURSO, curso, rows
from tests.helpers.stock import NBGRADER, nbgrader, nbgrader_environment, stock_course

UNIT = "04-pca"
TURNS = 6
LATE_FILES = 3


def seconds(action, *arguments, **options):
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def peak_memory(*arguments):
    """Run `curso`, and return the largest sum of PSS, which counts each shared page once."""
    process = psutil.Popen(
        [CURSO, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while True:
        total = 0
        with contextlib.suppress(psutil.Error):
            for member in [process, *process.children(recursive=True)]:
                total += member.memory_full_info().pss
        peak = max(peak, total)
        with contextlib.suppress(psutil.TimeoutExpired):
            return peak if process.wait(0.5) == 0 else sys.exit("curso failed")


def grading(source, isolation, aula):
    return ["calificar", UNIT, source, "--aislamiento", isolation, "--aula", aula]


class Grading:
    """Our side of a comparison: one class in one sandbox, graded each time into a new aula."""

    def __init__(self, folder, isolation, aula):
        self.arguments, self.aula, self.times = grading(folder, isolation, aula), aula, []
        memory = peak_memory(*self.arguments)  # apart, as watching it takes time
        print(f"{isolation}: {memory / 1e6:.0f} MB at most", flush=True)

    def run(self):
        shutil.rmtree(self.aula)
        self.times.append(seconds(curso, *self.arguments))


def take_turns(ours, stock, students):
    """Run each of `ours` TURNS times, and return nbgrader's time for the class, if there is one.

    A shared machine's speed drifts from one minute to the next, so our runs are spread over
    nbgrader's. It is paused for them between two students, when it has no kernel running.
    """

    def our_turn():
        for each in ours:
            each.run()

    if stock is None:
        for _ in range(TURNS):
            our_turn()
        return []
    stops = {students * (2 * turn + 1) // (2 * TURNS) for turn in range(TURNS)}
    start, paused = time.perf_counter(), 0
    with psutil.Popen(
        [NBGRADER, "autograde", UNIT],
        cwd=stock,
        env=nbgrader_environment(),
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        beginnings = (line for line in process.stderr if "] Sanitizing " in line)
        for done, _ in enumerate(beginnings):
            if done in stops:
                process.suspend()
                try:
                    paused += seconds(our_turn)
                finally:
                    process.resume()
    assert process.returncode == 0, "nbgrader failed"
    return [time.perf_counter() - start - paused]


def print_row(name, ours, theirs, aula, stock):
    """`theirs` is empty if nbgrader has not been run."""
    row = f"{name}: {mean(ours):.1f} s ({min(ours):.1f} to {max(ours):.1f})"
    if theirs:
        with Gradebook(f"sqlite:///{stock / 'gradebook.db'}") as book:
            totals = {each.student.id: each.score for each in book.assignment_submissions(UNIT)}
        marks = rows(aula)
        equal = sum(totals[student] == float(mark["total"]) for student, mark in marks.items())
        row += f"; nbgrader {mean(theirs):.1f} s, {mean(theirs) / mean(ours):.1f} times that"
        row += f"; {equal} of {len(marks)} totals equal"
    print(row, flush=True)


def use_a_cache_with_no_images(folder):
    for package in runtime.fetch(runtime.PYODIDE, runtime.NUMPY):
        shutil.copytree(package, folder / package.name)
    os.environ["CURSO_CACHE"] = str(folder)


def late_files(root, first_number):
    """Folders that hold one hand-in each, of students who are not in the class."""
    for number in range(first_number, first_number + LATE_FILES):
        student, download = f"inventada-{number:03}", root / f"tardía-{number}"
        notebook = invented_student(UNIT, number, numpy_only=True)
        save(download / student / f"{UNIT}-ejercicios.ipynb", notebook)
        yield student, download


def numpy_only(root, students, with_nbgrader):
    folder = root / "entregas"
    write_class(UNIT, students, folder, numpy_only=True)
    late = dict(late_files(root, students + 1))
    use_a_cache_with_no_images(root / "cache")
    first = seconds(curso, *grading(next(iter(late.values())), "portatil", root / "primera"))
    print(f"Portable, one file while the image is first made: {first:.1f} s", flush=True)

    native, portable = (Grading(folder, kind, root / kind) for kind in ("nativo", "portatil"))
    stock = stock_course(root / "stock", UNIT, folder) if with_nbgrader else None
    theirs = take_turns([native, portable], stock, students)
    print_row(f"Native, {students} submissions", native.times, theirs, native.aula, stock)
    print_row(f"Portable, {students} submissions", portable.times, theirs, portable.aula, stock)

    ours, theirs = [], []
    for student, download in late.items():
        ours.append(seconds(curso, *grading(download, "portatil", portable.aula)))
        if stock:
            shutil.copytree(download / student, stock / "submitted" / student / UNIT)
            theirs.append(seconds(nbgrader, "autograde", UNIT, "--student", student, cwd=stock))
    print_row("Portable, one late file", ours, theirs, portable.aula, stock)


def libraries(root, students, with_nbgrader):
    folder = root / "entregas"
    write_class(UNIT, students, folder)
    ours = Grading(folder, "nativo", root / "aula")
    stock = stock_course(root / "stock", UNIT, folder) if with_nbgrader else None
    theirs = take_turns([ours], stock, students)
    print_row(
        f"Native, {students} submissions with libraries", ours.times, theirs, ours.aula, stock
    )


def large(root, students):
    folder, aula = root / "entregas", root / "aula"
    write_class(UNIT, students, folder)
    start = time.perf_counter()
    memory = peak_memory(*grading(folder, "nativo", aula))
    grading_time = time.perf_counter() - start
    assert len(rows(aula)) == students
    exporting = seconds(curso, "exportar", UNIT, "--aula", aula)
    print(f"{students} submissions: calificar {grading_time:.1f} s, {memory / 1e6:.0f} MB")
    print(f"{students} submissions: exportar {exporting:.1f} s")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=["libraries", "numpy"])
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--without-nbgrader", dest="with_nbgrader", action="store_false")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled
    print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {sys.version[:6]}")
    for part in options.parts:
        with tempfile.TemporaryDirectory() as temporary, mock.patch.dict(os.environ):
            root = Path(temporary)
            if part == "libraries":
                libraries(root, options.students, options.with_nbgrader)
            elif part == "numpy":
                numpy_only(root, options.students, options.with_nbgrader)
            elif part == "large":
                large(root, 10 * options.students)
            else:
                parser.error(f"there is no part called {part}")


if __name__ == "__main__":
    main()
