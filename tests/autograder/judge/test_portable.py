"""The portable sandbox against code that reaches JavaScript. All targets are the test's own."""

import hashlib
import http.server
import json
import re
import shutil
import socket
import threading
import zipfile
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from autograder.base import runtime
from autograder.base.user_cache import cache_folder
from autograder.judge import portable
from autograder.judge.launch import WorkerSetup
from autograder.judge.libraries import imported_by
from autograder.judge.selfcheck import isolation_problem
from autograder.judge.supervised import Stopped, Worker
from tests.helpers.marking import COURSE

pytestmark = pytest.mark.slow

# A worker's own event loop never turns, so whatever needs one is tried in a Web Worker.
IN_A_WEB_WORKER = """
const shared = new SharedArrayBuffer(1000), done = new Int32Array(shared, 0, 1);
const source = `onmessage = async ({data}) => {
  let result;
  try { result = "done: " + await (async () => { ${attempt} })() } catch (e) { result = String(e) }
  new Uint8Array(data, 4).set(new TextEncoder().encode(result.slice(0, 300)));
  Atomics.store(new Int32Array(data), 0, 1); Atomics.notify(new Int32Array(data), 0);
  close();
}`;
new Worker("data:text/javascript," + encodeURIComponent(source), {type: "module"})
  .postMessage(shared);
Atomics.wait(done, 0, 0, 60000);
new TextDecoder().decode(new Uint8Array(shared, 4).slice()).replaceAll("\\0", "")
"""


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    setup = WorkerSetup(COURSE.released, "04-pca", [], tmp_path_factory.mktemp("taller, [ñ]"))
    with portable.PortableLauncher.opened(setup) as opened:
        yield opened


def result_of(worker, expression, **names):
    return worker.ask(str, "probe", f"raise Exception({expression})", names).split(": ", 1)[1]


def javascript(worker, source):
    return result_of(worker, "__import__('pyodide.code').code.run_js(source)", source=source)


def in_a_web_worker(worker, attempt):
    return javascript(worker, f"{{ const attempt = {json.dumps(attempt)}; {IN_A_WEB_WORKER} }}")


def test_javascript_reaches_nothing(launcher, tmp_path):
    secret = tmp_path / "secreto.json"
    secret.write_text('"secreto"', encoding="utf-8")
    path, url, new = (json.dumps(str(p)) for p in (secret, secret.as_uri(), tmp_path / "nuevo"))
    with socket.create_server(("127.0.0.1", 0)) as server, closing(Worker(launcher, [])) as worker:
        port = server.getsockname()[1]
        sqlite = "(await import('node:sqlite')).DatabaseSync"
        attempts = [
            f"Deno.readTextFile({path})",
            f"Deno.stat({path})",
            f"Deno.remove({path})",
            f"Deno.readTextFile({json.dumps(str(launcher.pyodide / 'package.json'))})",
            f"Deno.writeTextFile({new}, '')",
            f"Deno.writeTextFile({json.dumps(str(launcher.image / 'nuevo'))}, '')",
            "Deno.writeTextFile('aquí', '')",
            f"(await import('node:fs')).readFileSync({path})",
            f"new {sqlite}({new})",
            f"new {sqlite}(':memory:').exec(`attach {new} as a`)",
            f"(await import('node:v8')).writeHeapSnapshot({new})",
            f"fetch({url})",
            f"import({url}, {{with: {{type: 'json'}}}})",
            f"import('data:text/javascript,' + `import s from {url} with {{type: 'json'}}`)",
            f"new Promise((ok, no) => Object.assign(new Worker('data:text/javascript,' + "
            f"`import s from {url} with {{type: 'json'}}; postMessage(s)`, {{type: 'module'}}), "
            "{onmessage: ok, onerror: (event) => no(event.preventDefault() ?? event.message)}))",
            f"fetch('http://127.0.0.1:{port}')",
            f"import('http://127.0.0.1:{port}/a.js')",
            f"Deno.connect({{hostname: '127.0.0.1', port: {port}}})",
            "Deno.env.toObject()",
            "new Deno.Command(Deno.execPath(), {args: ['-V']}).output()",
            f"Deno.dlopen({path}, {{}})",
            "Deno.openKv()",
        ]
        assert in_a_web_worker(worker, "return 6 * 7") == "done: 42"
        for attempt in attempts:
            outcome = in_a_web_worker(worker, f"return await ({attempt})")
            assert re.search("Requires|too many attached|not a function", outcome), attempt
        assert javascript(worker, "Deno.permissions.requestSync({name: 'read'}).state") == "denied"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert list(tmp_path.iterdir()) == [secret]


def test_nothing_passes_to_the_next_student(launcher):
    before = set(launcher.setup.home.rglob("*"))
    image = {path: path.read_bytes() for path in launcher.image.iterdir() if path.is_file()}
    with closing(Worker(launcher, [])) as first:
        source = "import numpy; numpy.pi = 3; open('/tmp/chuleta', 'w').close()"
        assert first.ask(str, "probe", source, {}) == ""
        assert javascript(first, "localStorage.setItem('a', 1); localStorage.length") == "1"
        assert (
            in_a_web_worker(first, "await caches.open('a'); return caches.has('a')") == "done: true"
        )
    with closing(Worker(launcher, [])) as second:
        seen = result_of(second, "__import__('numpy').pi > 3, __import__('os').listdir('/tmp')")
        assert seen == "(True, [])"
        assert javascript(second, "localStorage.length") == "0"
        assert in_a_web_worker(second, "return caches.has('a')") == "done: false"
    assert set(launcher.setup.home.rglob("*")) == before
    assert image == {path: path.read_bytes() for path in launcher.image.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("source", "seconds", "limit"),
    [
        ("for (;;);", 0.1, "tiempo"),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", 0.1, "tiempo"),
        ("for (const all = []; ; ) all.push(new Uint8Array(1e8).fill(1))", 10, "memoria"),
    ],
)
def test_javascript_is_held_to_the_limits(launcher, source, seconds, limit):
    with closing(Worker(launcher, [])) as worker, pytest.raises(Stopped, match=limit):
        worker.allow(seconds)
        javascript(worker, source)


def test_web_storage_is_held_to_the_disk_limit(launcher):
    fill = "await (await caches.open('a')).put('http://127.0.0.1/', new Response('x'.repeat(5e7)))"
    with closing(Worker(launcher, [])) as worker, pytest.raises(Stopped, match="disco"):
        in_a_web_worker(worker, fill)


def test_the_self_check_notices_a_permission(launcher, monkeypatch):
    secret = str(COURSE.solution("04-pca"))
    assert isolation_problem(launcher, [], secret) is None
    monkeypatch.setattr(portable, "_DENO_FLAGS", ["--allow-env", *portable._DENO_FLAGS])
    assert isolation_problem(launcher, [], secret) == "una entrega podría leer el entorno"


@pytest.fixture
def distribution(tmp_path, monkeypatch):
    """A server with stand-ins for Pyodide's wheels, and a cache whose index pins them."""
    served, (pyodide, numpy) = tmp_path / "full", runtime.fetch(runtime.PYODIDE, runtime.NUMPY)
    fft = zipfile.Path(next(numpy.glob("*.whl")), "numpy/fft/")
    compiled = next(path for path in fft.iterdir() if path.suffix == ".so")
    served.mkdir()
    monkeypatch.setenv("CURSO_CACHE", str(tmp_path / "cache"))
    lock_file = shutil.copytree(pyodide, runtime.PYODIDE.folder) / "pyodide-lock.json"
    lock = json.loads(lock_file.read_bytes())
    for wheel in [*runtime.wheels_for("sklearn"), *runtime.wheels_for("matplotlib")]:
        entry = lock["packages"][wheel.name]
        with zipfile.ZipFile(served / wheel.file_name, "w") as archive:
            for module in entry["imports"]:
                archive.writestr(f"{module}/__init__.py", "")
            if wheel.name == "scipy":
                archive.writestr(f"scipy/{compiled.name}", compiled.read_bytes())
            info = f"{wheel.file_name.split('-')[0]}-{wheel.version}.dist-info"
            archive.writestr(f"{info}/METADATA", f"Name: {wheel.name}\nVersion: {wheel.version}")
        entry["sha256"] = hashlib.sha256((served / wheel.file_name).read_bytes()).hexdigest()
    lock_file.write_text(json.dumps(lock), encoding="utf-8")
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("CURSO_PYODIDE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        portable._wheels.cache_clear()
        yield served
        server.shutdown()
    portable._wheels.cache_clear()


def error_in(launcher, code):
    with closing(Worker(replace(launcher, pyodide=runtime.PYODIDE.folder), imported_by(code))) as w:
        return w.ask(str, "probe", code, {})


def test_other_libraries_are_fetched_once_with_what_they_need(launcher, distribution):
    code = """
import sklearn, matplotlib, joblib, numpy
fft = __import__("scipy._pocketfft_umath")._pocketfft_umath.fft
assert fft([1j, 1j], 1.0, out=numpy.empty(2, complex)).tolist() == [2j, 0]
"""
    assert error_in(launcher, code) == ""
    shutil.rmtree(distribution)
    portable._wheels.cache_clear()
    assert error_in(launcher, code) == ""


def test_a_wheel_that_is_not_the_pinned_one_is_not_used(launcher, distribution, capsys):
    next(distribution.glob("scipy-*")).write_bytes(b"<html>Inicia sesion en la wifi</html>")
    assert error_in(launcher, "import scipy").startswith("ModuleNotFoundError")
    assert "No se ha podido descargar scipy" in capsys.readouterr().err
    assert list(cache_folder().iterdir()) == [runtime.PYODIDE.folder]
