"""Time each page of the panel on a large invented aula: python -m tests.tools.panel_benchmark DIR.

The time is the CPU that the server spends on the request, the median of three. The aula is the one
of term_benchmark, written once into DIR/aula.
"""

import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil

from autograder.aula.folder import Aula
from autograder.aula.unit_marks import open_marks
from autograder.model.hand_mark import HandMark
from autograder.workflows import exporting
from autograder.workflows.settings_change import saved_text
from tests.helpers.browser import serving
from tests.tools.term_benchmark import invent

UNIT = "04-pca"
PAGES = [
    ("", {}),
    ("unidad", {"u": UNIT}),
    ("estudiantes", {}),
    ("estudiantes", {"q": "inventada 12"}),
    ("estudiante", {"id": "e123"}),
    ("estudiante", {"id": "e123", "u": UNIT}),
    ("notas", {}),
    ("material", {}),
    ("examenes", {}),
    ("ajustes", {}),
    ("revisar/data", {"unit": UNIT}),
    ("abrir", {"ruta": f"{UNIT}/clase.html"}),
    ("abrir", {"ruta": "seguimiento.html"}),
]


def change_a_mark(aula):
    with open_marks(aula, UNIT) as marks:
        item = next(item for item in marks.template.items if item.written)
        marks.put("e123", item, HandMark(item.points, comment=str(time.time())))


def main():
    folder = Path(sys.argv[1]).resolve()
    aula = Aula(folder / "aula")
    if not aula.exists:
        invent(aula)
    exporting.refresh(aula)
    with serving("panel", folder) as address:
        (server,) = psutil.Process().children()

        def seconds(page, query, form=None):
            before = sum(server.cpu_times()[:2])
            url = f"{address.replace('/?', f'/{page}?')}&{urlencode(query)}"
            with urlopen(url, form and urlencode(form).encode()) as reply:
                reply.read()
            return sum(server.cpu_times()[:2]) - before

        def report(label, *request, times=3):
            median = statistics.median(seconds(*request) for _ in range(times))
            print(f"{median:5.2f} s  {label}", flush=True)

        report("the first request", "", {}, times=1)
        for page, query in PAGES:
            report(f"/{page} {query or ''}", page, query)
        text = saved_text(aula)
        form = {"base": text, "borrador": text, '["nota_minima"]': "1"}
        report("the effect of a setting that changes every mark", "ajustes", {}, form)
        change_a_mark(aula)
        report("/ just after marking", "", {}, times=1)
        whole_wait = {"ruta": f"{UNIT}/clase.html", "avisado": 1}
        report("clase.html just after marking", "abrir", whole_wait, times=1)


if __name__ == "__main__":
    main()
