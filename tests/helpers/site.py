"""A built site on a static host of our own, and what a student does on its pages."""

import contextlib
import json
import re
import threading
import zipfile
import zlib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect

from autograder.base.runtime import NpmPackage, fetch
from autograder.model.questions import read_questions
from tests.helpers.browser import PATIENCE
from tests.helpers.marking import COURSE, reference_source, template

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1400, "height": 900}}
SUB_PATH = "/~algebra/mi%20curso/"
AXE = NpmPackage(
    "axe-core",
    "4.14.1",
    "sha512-FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)


@contextlib.contextmanager
def hosting(folder):
    """Serves from a sub-path. It notes what it sends, and hangs up while `online` is false."""

    class Files(SimpleHTTPRequestHandler):
        def do_GET(self):
            if host.online:
                self.directory = str(host.folder)
                self.path = self.path.replace(SUB_PATH, "/", 1) if SUB_PATH in self.path else "/-"
                super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")  # only the site may keep anything
            super().end_headers()

        def log_request(self, code, size=None):
            if code == 200:
                host.sent.append(self.path.partition("?")[0].lstrip("/"))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as host:
        host.folder, host.online, host.sent = folder, True, []
        host.address = f"http://127.0.0.1:{host.server_port}{SUB_PATH}"
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()


@contextlib.contextmanager
def visitor(browser, host, device):
    """A new person's page. A script error, a missing file or a request elsewhere is a failure."""
    context = browser.new_context(**device)
    context.set_default_timeout(PATIENCE)
    faults, own = [], (host.address, "blob:", "data:")
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
    context.on("response", lambda got: got.status < 400 or faults.append(got.url))
    yield context.new_page()
    assert not faults
    # Closing a context while a page loads can hang for good. It goes when the browser does.
    for page in context.pages:
        with contextlib.suppress(BrowserError):
            page.goto("about:blank", timeout=5_000)


def without_python(page):
    """Spares the seconds of starting it: the page waits for ever to register its cache."""
    page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")


def wait_for_python(page):
    expect(page.get_by_role("status").filter(has_text="trabajar aquí sin conexión")).to_be_visible()


def exercise(page, name):
    return page.locator(f'[data-answer="{name}"]')


def editor(page, name):
    return page.get_by_label(f"Tu código de {name}", exact=True)


def write(field, source):
    field.focus()
    field.press("ControlOrMeta+a")
    field.page.keyboard.insert_text(source)


def check(page, name, source=None):
    """The box with the verdict, once it is there."""
    if source is not None:
        write(editor(page, name), source)
    exercise(page, name).get_by_role("button", name="Comprobar").click()
    verdict = exercise(page, name).locator(".verdict")
    expect(verdict).not_to_have_attribute("aria-busy", "true")
    return verdict


def without_marks(solution):
    return re.sub(r".*### (BEGIN|END) SOLUTION\n?", "", solution).rstrip()


def download(page, folder, button="Descargar para entregar"):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).first.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as asking:
        page.get_by_role("button", name=button).first.click()
    asking.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def open_file(page, content, button="Abrir un cuaderno"):
    """What the page says of it."""
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    outcome = page.locator(".outcome").first
    outcome.evaluate("line => line.textContent = ''")
    choose_file(page, button, "archivo", content)
    expect(outcome).not_to_be_empty()
    return outcome.inner_text()


def faults_of(page):
    """What axe-core finds against WCAG 2.2 AA, formulas not typeset, and sideways scrolling."""
    page.wait_for_function("window.katex && !document.querySelector('.math:not(:has(*))')")
    page.evaluate((fetch(AXE)[0] / "axe.min.js").read_text(encoding="utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", tags)
    faults = [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]]
    faults += page.locator(".katex-error").all_inner_texts()
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("wider than the screen")
    return faults


def compressed_size(site, names):
    return sum(len(zlib.compress((site / name).read_bytes())) for name in names)


def broken_links(site):
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme == "data" or (link.scheme and tag.name == "a"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            found = target.is_file() and target.is_relative_to(site)
            if not found or (link.fragment and not pages[target].find(id=unquote(link.fragment))):
                broken.append((path.name, link.geturl()))
    return broken


def leaks(site, units):
    """The units' solutions, hidden seeds, model answers and test questions found in the site."""

    def letters(text):
        return re.sub(r"\W", "", text)

    with zipfile.ZipFile(site / "_static/tutor.zip") as library:
        texts = [library.read(n).decode() for n in library.namelist() if n.endswith(".py")]
        questions = (library.read(n) for n in library.namelist() if n.endswith(".json"))
        texts += [re.sub("<.*?>", "", str(json.loads(data))) for data in questions]
    for path in site.rglob("*.html"):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        texts.append(page.get_text())
        for data in page.select("#site-data"):
            cells = json.loads(data.string).get("notebook", {}).get("cells", [])
            texts += [cell["source"] + str(cell.get("outputs", "")) for cell in cells]
    everything = letters(" ".join(texts))
    return [secret for unit in units for secret in _secrets(unit) if letters(secret) in everything]


def _secrets(unit):
    source = template(unit)
    yield from (without_marks(reference_source(unit, name)) for name in source.exercises)
    yield from (seed for test in source.tests for seed in re.findall(r"semilla=\d+", test.hidden))
    yield from (source.model_answer(item.name)[:150] for item in source.items if item.written)
    yield from (question.text for question in read_questions(COURSE, unit) if question.for_tests)
