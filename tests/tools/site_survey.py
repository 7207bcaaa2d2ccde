"""Every page and exercise of a built site, in Chromium: python -m tests.tools.site_survey sitio

Prints sizes and times, and whatever differs from the tutor run here, leaks, or fails axe-core.
"""

import html
import inspect
import re
import statistics
import sys
import time
from pathlib import Path

from autograder.site.browser import exercises
from autograder.site.output import files_in
from tests.answers.registry import answers_of
from tests.helpers import site as student
from tests.helpers.browser import chromium_page
from tests.helpers.marking import UNITS, reference_source, template

_TIME_CHECK = """async box => {
  const [start, verdict] = [performance.now(), box.querySelector(".verdict")];
  box.querySelector(".check").click();
  while (verdict.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 5));
  return [(performance.now() - start) / 1000, verdict.textContent];
}"""


def wrong_samples(unit, name):
    """The first two stored wrong answers that need nothing else from their module."""
    sources = []
    for answer in answers_of(unit):
        if answer.exercise == name and not answer.is_right:
            rest = inspect.getsource(answer).partition(f"def {answer.__name__}(")[2]
            if answer.__globals__.keys() & set(re.findall(r"\w+", rest)) <= {"np"}:
                sources.append(f"def {name}({rest}")
    return sources[:2]


def said_here(unit, name, source):
    tests = [test.visible for test in template(unit).tests if test.exercise == name]
    cells = [{"id": "inicio", "role": "setup", "source": "\n".join(template(unit).setup)}]
    cells += [{"id": name, "role": "answer", "source": source}]
    cells += [{"id": "prueba", "role": "test", "source": "\n".join(tests)}]
    result = exercises.check(cells, name, ["prueba"], [])
    return result["printed"] + html.unescape(re.sub(r"<[^>]*>", "", result["html"]))


def survey_exercises(page, host, units):
    times, answers, different = {}, 0, 0
    for unit in units:
        start = time.monotonic()
        page.goto(f"{host.address}{unit}/ejercicios.html")
        first = student.exercise(page, template(unit).exercises[0])
        first.locator(".check").wait_for()
        first.evaluate(_TIME_CHECK)
        print(f"{unit}: first verdict after {time.monotonic() - start:.1f} s", flush=True)
        student.wait_for_python(page)
        for name in template(unit).exercises:
            right = student.without_marks(reference_source(unit, name))
            for source in (right, *wrong_samples(unit, name)):
                student.write(student.editor(page, name), source)
                seconds, said = student.exercise(page, name).evaluate(_TIME_CHECK)
                times[name, source] = seconds
                assert ("✘" not in said) == (source == right), (source, said)
                answers += 1
                if said != (expected := said_here(unit, name, source)):
                    different += 1
                    print(f"{source}\nBrowser: {said}\nHere:    {expected}\n")
    slowest = sorted(((round(t, 2), name) for (name, _), t in times.items()), reverse=True)[:5]
    print(f"{answers} answers, {different} with another message")
    print(f"A check: median {statistics.median(times.values()):.2f} s; slowest {slowest}")


def survey_pages(browser, host, site):
    pages = [n for n in files_in(site) if n.endswith(".html") and "diapositivas" not in n]
    for device in (student.PHONE, student.DESKTOP | {"color_scheme": "dark"}):
        for name in pages:
            with student.visitor(browser, host, device) as page:
                student.without_python(page)
                host.sent.clear()
                page.goto(host.address + name)
                faults = student.faults_of(page)
                size = sum((site / file).stat().st_size for file in set(host.sent))
                if faults or (name.endswith("leccion.html") and device is student.PHONE):
                    print(f"{name}: {size / 1e6:.2f} MB", *faults, flush=True)


def main(site):
    units = [unit for unit in UNITS if (site / unit).is_dir()]
    print("Broken links:", student.broken_links(site))
    print("Leaks:", student.leaks(site, units))
    runtime = [n for n in files_in(site) if n.startswith(("_static/python/", "_static/tutor"))]
    print(f"Runtime: {student.compressed_size(site, runtime) / 1e6:.1f} MB compressed")
    with student.hosting(site) as host, chromium_page() as first:
        with student.visitor(first.context.browser, host, student.DESKTOP) as page:
            survey_exercises(page, host, units)
        survey_pages(first.context.browser, host, site)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
