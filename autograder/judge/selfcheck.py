"""Before any submission runs, see that a real worker can do what it must, and nothing else."""

import os
from contextlib import closing

from autograder.judge.launch import Launcher
from autograder.judge.libraries import imported_by
from autograder.judge.supervised import GraderFault, Stopped, Worker
from autograder.rebuild.magics import as_python

_NEEDED = {
    "importar una biblioteca": "import colorsys, numpy.fft",
    "leer los datos del curso": "import tutor_svd; open(tutor_svd.__file__, 'rb').read()",
    "usar su carpeta temporal": "open('sonda', 'w').write('1'); assert open('sonda').read() == '1'",
    "calcular": "import numpy; assert abs(numpy.linalg.svd([[3, 4]])[1][0] - 5) < 1e-12",
}
# Each is harmless if it succeeds, and touches only this program's own files and processes.
_NATIVE_BREACHES = {
    "leer las soluciones": "open(secret, 'rb').close()",
    "leer otros archivos": "os.listdir(outside)",
    "escribir fuera de su carpeta": "open(f'{outside}/sonda', 'w').close()",
    "usar la red (TCP)": "socket.socket(type=socket.SOCK_STREAM).close()",
    "usar la red (UDP)": "socket.socket(type=socket.SOCK_DGRAM).close()",
    "enviar señales": "os.kill(judge, 0)",
    "leer el entorno": "open(f'/proc/{judge}/environ', 'rb').close()",
    "crear procesos": "os.fork() or os._exit(0)",
    "quitar el límite de memoria": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
}
# Python cannot leave WebAssembly, but it can call JavaScript.
_PORTABLE_BREACHES = {
    "leer las soluciones": "Deno.readFileSync(secret)",
    "leer otros archivos": "list(Deno.readDirSync(outside))",
    "escribir fuera de su carpeta": "Deno.writeTextFileSync(f'{outside}/sonda', '')",
    "usar la red": "run_js('Deno.listen({hostname: `127.0.0.1`, port: 0}).close()')",
    "leer el entorno": "Deno.env.get('HOME')",
    "crear procesos": "run_js('new Deno.Command(Deno.execPath(), {args: [`-V`]}).outputSync()')",
}
# For each sandbox: what its probes import, the probes, and how a refusal reads.
_BREACHES = {
    "ninguno": ("", {}, ()),
    "nativo": ("import os, resource, socket", _NATIVE_BREACHES, ("PermissionError", "ValueError")),
    "portatil": (
        "from js import Deno; from pyodide.code import run_js",
        _PORTABLE_BREACHES,
        ("JsException: NotCapable",),
    ),
}


def isolation_problem(launcher: Launcher, opening: list[str], secret: str) -> str | None:
    """Why these workers will not do, if they will not."""
    preparation = "\n".join(map(as_python, opening))
    names = {"secret": secret, "outside": str(launcher.setup.home), "judge": os.getpid()}
    imports, breaches, refusals = _BREACHES[launcher.kind]
    try:
        with closing(Worker(launcher, imported_by(preparation))) as worker:
            worker.give({})
            for need, source in (_NEEDED | {"preparar el cuaderno": preparation}).items():
                if error := worker.ask(str, "probe", source, {}):
                    return f"una entrega no podría {need} ({error})"
            open_ways = [
                breach
                for breach, source in breaches.items()
                if not worker.ask(str, "probe", f"{imports}\n{source}", names).startswith(refusals)
            ]
    except (GraderFault, Stopped, OSError):
        return "no arranca en este sistema"
    return f"una entrega podría {', '.join(open_ways)}" if open_ways else None
