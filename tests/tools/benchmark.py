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
from statistics import median
from unittest import mock

import psutil
from nbgrader.api import Gradebook

from autograder.base import runtime
from tests.helpers.classroom import invented_student, save, write_class
from tests.helpers.running import CURSO, curso, rows
from tests.helpers.stock import nbgrader, stock_course

UNIT = "04-pca"
RUNS = 3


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


def time_class(folder, isolation, aula):
    """The times of several runs, each into a new aula. The last one is left there.

    It is called before nbgrader's long run and after it, as a shared machine's speed drifts.
    """
    if not aula.exists():
        memory = peak_memory(*grading(folder, isolation, aula))  # apart, as watching it takes time
        print(f"{isolation}: {memory / 1e6:.0f} MB at most", flush=True)
    times = []
    for _ in range(RUNS):
        shutil.rmtree(aula)
        times.append(seconds(curso, *grading(folder, isolation, aula)))
    return times


def time_nbgrader(stock, *options):
    return seconds(nbgrader, "autograde", UNIT, *options, cwd=stock)


def print_row(name, ours, theirs, aula, stock):
    """`theirs` is empty if nbgrader has not been run."""
    row = f"{name}: {median(ours):.1f} s ({min(ours):.1f} to {max(ours):.1f})"
    if theirs:
        with Gradebook(f"sqlite:///{stock / 'gradebook.db'}") as book:
            totals = {each.student.id: each.score for each in book.assignment_submissions(UNIT)}
        marks = rows(aula)
        equal = sum(totals[student] == float(mark["total"]) for student, mark in marks.items())
        row += f"; nbgrader {median(theirs):.1f} s, {median(theirs) / median(ours):.1f} times that"
        row += f"; {equal} of {len(marks)} totals equal"
    print(row, flush=True)


def use_a_cache_with_no_images(folder):
    for package in runtime.fetch(runtime.PYODIDE, runtime.NUMPY):
        shutil.copytree(package, folder / package.name)
    os.environ["CURSO_CACHE"] = str(folder)


def late_files(root, first_number):
    """Folders that hold one hand-in each, of students who are not in the class."""
    for number in range(first_number, first_number + RUNS):
        student, download = f"inventada-{number:03}", root / f"tardía-{number}"
        notebook = invented_student(UNIT, number, numpy_only=True)
        save(download / student / f"{UNIT}-ejercicios.ipynb", notebook)
        yield student, download


def numpy_only(root, students, with_nbgrader):
    folder, native, portable = root / "entregas", root / "nativo", root / "portatil"
    write_class(UNIT, students, folder, numpy_only=True)
    late = dict(late_files(root, students + 1))
    use_a_cache_with_no_images(root / "cache")
    first = seconds(curso, *grading(next(iter(late.values())), "portatil", root / "primera"))
    print(f"Portable, one file while the image is first made: {first:.1f} s", flush=True)

    native_times = time_class(folder, "nativo", native)
    portable_times = time_class(folder, "portatil", portable)
    stock = stock_course(root / "stock", UNIT, folder) if with_nbgrader else None
    theirs = [time_nbgrader(stock)] if stock else []
    native_times += time_class(folder, "nativo", native)
    portable_times += time_class(folder, "portatil", portable)
    print_row(f"Native, {students} submissions", native_times, theirs, native, stock)
    print_row(f"Portable, {students} submissions", portable_times, theirs, portable, stock)

    ours, theirs = [], []
    for student, download in late.items():
        ours.append(seconds(curso, *grading(download, "portatil", portable)))
        if stock:
            shutil.copytree(download / student, stock / "submitted" / student / UNIT)
            theirs.append(time_nbgrader(stock, "--student", student))
    print_row("Portable, one late file", ours, theirs, portable, stock)


def libraries(root, students, with_nbgrader):
    folder, aula = root / "entregas", root / "aula"
    write_class(UNIT, students, folder)
    ours = time_class(folder, "nativo", aula)
    stock = stock_course(root / "stock", UNIT, folder) if with_nbgrader else None
    theirs = [time_nbgrader(stock)] if stock else []
    ours += time_class(folder, "nativo", aula)
    print_row(f"Native, {students} submissions with libraries", ours, theirs, aula, stock)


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
