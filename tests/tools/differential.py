"""Compose students' habits at random, run each notebook in a real kernel, and then grade it.

python -m tests.tools.differential NOTEBOOKS [FIRST_SEED]

Each exercise that the notebook shows as solved, at its check or in its summary, must have its
points unless the row goes to a person. A saved tick is enough to send it there, so each notebook
is also graded with its outputs cleared.
"""

import copy
import gc
import multiprocessing
import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from types import ModuleType

from jupyter_client import BlockingKernelClient
from jupyter_client.connect import write_connection_file

import tutor_svd._engine.display
from tests.helpers.classroom import invented_student
from tests.helpers.damage import STUB, UNIT, WRONG_CENTRAR, cell, findings_of, position
from tests.helpers.habits import HABITS, RETURNS, TABLE, answer
from tests.helpers.marking import COURSE, template

_AT_ONCE = 25
_PRELOADED = [
    *("ipykernel.kernelapp", "ipykernel.debugger", "matplotlib_inline.backend_inline", "sympy"),
    *("matplotlib.pyplot", "tutor_svd.datos", "tests.tools.differential", "tests.answers.u04_pca"),
]
ONLY_AT_HOME = "import numpy\ndef tabla():\n    return " + TABLE.replace("np.", "numpy.")
USES_PACKAGE = f"from solo_en_casa import (\n    tabla,\n)\n{RETURNS.format('tabla()')}"
# Cells that may turn up anywhere below the set-up.
STRAYS = [
    WRONG_CENTRAR,
    STUB,
    f"no_existe\n{WRONG_CENTRAR}",
    f"import solo_en_casa\nsolo_en_casa.tabla()\nT = {TABLE}",
    "centrar = centrar(np.eye(2))",
    "T = np.zeros((3, 2))",
    "T *= 0",
    "np.sqrt = 3",
    "np.random.seed = 42",
    'np.seterr(all="raise")',
    'np.seterr(all="warn")',
    "from numpy import *",
    "from math import *",
    "len = min = max = 0",
    "del len",
    "%reset -f",
    'import numpy as np\nfrom tutor_svd import Tutor\ntutor = Tutor("04")',
    "import sympy as np",
    "%timeit -n1 -r1 centrar = 1",
    "%%capture\nmar = recetas = None",
    "import os\nos.chdir('..')",
    "tutor.progreso(globals())",
    "def (:",
]


def composed(seed):
    rng = random.Random(seed)
    habits = HABITS | {"paquete-usado": answer("contraejemplo_centrado", USES_PACKAGE)}
    chosen = rng.sample(sorted(habits), rng.randint(2, 7))
    nb = invented_student(UNIT, seed)
    for name in chosen:
        nb = habits[name](nb)
    strays = rng.sample(STRAYS, rng.randint(0, 3))
    for source in strays:
        at = rng.randint(position(nb, "preparacion") + 1, len(nb["cells"]))
        nb["cells"].insert(at, cell(source))
    return nb, chosen + strays


def _kernel(connection, folder):
    from ipykernel.kernelapp import IPKernelApp

    gc.disable()
    tutor_svd._engine.display._picture = lambda verdict: ""
    os.chdir(folder)
    os.environ.update(IPYTHONDIR=folder, MPLBACKEND="Agg")
    sys.path[:0] = [folder, str(COURSE.released)]
    no_figures = sys.modules["tutor_svd.graficos.pca"] = ModuleType("pca")
    no_figures.__getattr__ = lambda name: name if name[0] == "_" else lambda *_, **__: None
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    IPKernelApp.launch_instance(["-f", connection, "--HistoryManager.enabled=False"])


def executed(nb):
    """With the outputs of running each cell in turn, in a new kernel, whatever errors there are."""
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    context = multiprocessing.get_context("forkserver")  # which spares each kernel its imports
    context.set_forkserver_preload(_PRELOADED)
    nb = copy.deepcopy(nb)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (nb.get("beside", {}) | {"solo_en_casa.py": ONLY_AT_HOME}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        connection, _ = write_connection_file(f"{folder}/k.json", transport="ipc", ip=f"{folder}/k")
        kernel = context.Process(target=_kernel, args=(connection, folder))
        kernel.start()
        client = BlockingKernelClient(connection_file=connection)
        try:
            client.load_connection_file()
            client.start_channels(hb=False)
            client.wait_for_ready(300)
            _run_all(client, [each for each in nb["cells"] if each["cell_type"] == "code"])
        finally:
            client.stop_channels()
            kernel.kill()
            kernel.join()
    return nb


def _run_all(client, cells):
    waiting = {}
    for count, each in enumerate(cells, 1):
        each.update(execution_count=count, outputs=[])
        waiting[client.execute(each["source"], allow_stdin=False, stop_on_error=False)] = each
    while waiting:
        message = client.get_iopub_msg(timeout=300)
        request, content = message["parent_header"].get("msg_id"), message["content"]
        if content.get("execution_state") == "idle":
            waiting.pop(request, None)
        elif request in waiting and content.keys() & {"text", "data", "ename"}:
            waiting[request]["outputs"].append(content | {"output_type": message["msg_type"]})


def shown_solved(nb):
    """The test cells that the notebook shows passing, in themselves or in the summary."""
    ticks = {
        each.get("id"): re.findall(r"✔ (\w+)", str(each.get("outputs"))) for each in nb["cells"]
    }
    tests = template(UNIT).tests
    return {t.grade_id for t in tests if t.exercise in ticks[t.grade_id] + ticks["progreso"]}


def compare(seeds):
    """How many rows ended each way, and an account of each wrong final mark."""
    notebooks, solved = {}, {}
    for seed in seeds:
        cleared = composed(seed)[0]
        saved = executed(cleared)
        notebooks |= {f"saved {seed}": saved, f"cleared {seed}": cleared}
        solved[seed] = shown_solved(saved)
    tally, wrong = Counter({("ticks",): sum(map(len, solved.values()))}), []
    for name, findings in sorted(findings_of(template(UNIT), notebooks).items()):
        kind, seed = name.split()
        lost = sorted(test for test in solved[int(seed)] if not findings.scores[test])
        tally[kind, "lower" if lost else "not lower", "review" if findings.review else "final"] += 1
        if lost and not findings.review:
            wrong.append(f"{name} loses {lost} with {composed(int(seed))[1]}")
    return tally, wrong


if __name__ == "__main__":
    count, first = map(int, [*sys.argv[1:], 0][:2])
    total, mistakes = Counter(), []
    for start in range(first, first + count, _AT_ONCE):
        tally, wrong = compare(range(start, min(start + _AT_ONCE, first + count)))
        total, mistakes = total + tally, mistakes + wrong
        print(*wrong, f"From {start}: {sorted(total.items())}", sep="\n", flush=True)
    sys.exit(bool(mistakes))
