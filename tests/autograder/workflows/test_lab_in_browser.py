"""A student's path through JupyterLab, from `curso abrir` to a mark."""

import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import chromium_page, serving
from tests.helpers.running import curso, rows

pytestmark = pytest.mark.slow
NOTEBOOK = ".jp-NotebookPanel >> nth=-1 >>"  # the one opened last
WRONG = "def capa(U, s, Vt, i): return s[i] * np.outer(U[:, i], Vt[:, i])"
RIGHT = "def capa(U, s, Vt, i): return s[i] * np.outer(U[:, i], Vt[i])"


def code_cell(page, text):
    editor = page.locator(".cm-content", has_text=text)
    return page.locator(f"{NOTEBOOK} .jp-CodeCell", has=editor).first


def run(page, text, source=None):
    """Run the cell that holds `text`, after typing `source` in its place."""
    cell = code_cell(page, text)
    while not cell.is_visible():  # cells far from view are not drawn
        page.locator(f"{NOTEBOOK} .jp-WindowedPanel-outer").evaluate("e => e.scrollTop += 400")
        page.wait_for_timeout(200)
    cell.locator(".cm-content").click()
    if source:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
        cell = code_cell(page, source.splitlines()[-1])
    prompt = cell.locator(".jp-InputPrompt")
    prompt.evaluate("e => e.textContent = ''")  # a lesson comes with its cells numbered
    for _ in range(30):  # JupyterLab drops the keystroke while it is connecting to the kernel
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(500)
        if re.search(r"[\d*]", prompt.inner_text()):
            break
        page.wait_for_timeout(1500)
    expect(prompt).to_have_text(re.compile(r"\[\d"))
    return cell.locator(".jp-OutputArea").first


def wait_for_kernel(page):
    expect(page.locator(f"{NOTEBOOK} .jp-Toolbar-kernelName")).to_contain_text("Python 3")
    expect(page.locator(f"{NOTEBOOK} .jp-Notebook-ExecutionIndicator")).to_have_attribute(
        "data-status", "idle"
    )


def test_from_the_lesson_to_a_mark(tmp_path):
    saved = tmp_path / "mi-curso" / "01-svd" / "01-svd-ejercicios.ipynb"
    with chromium_page() as page, serving("abrir", tmp_path) as address:
        assert page.request.get(f"http://{urlsplit(address).netloc}/api/contents").status == 403
        page.goto(address)
        expect(page.get_by_role("menuitem", name="Archivo")).to_be_visible()
        expect(page.get_by_role("heading", name="01 · La SVD: girar")).to_be_visible()
        wait_for_kernel(page)
        run(page, "import numpy")
        run(page, "C = np.array")
        output = run(page, "explorar_estiramiento")
        before = output.locator("img").get_attribute("src")
        output.locator(".noUi-base").click()
        expect(output.locator("img")).not_to_have_attribute("src", before)

        page.locator(f"{NOTEBOOK} .jp-WindowedPanel-outer").evaluate("e => e.scrollTop = 0")
        page.get_by_role("link", name="ejercicios de esta unidad").click()
        expect(page.get_by_role("heading", name="01 · La SVD: ejercicios")).to_be_visible()
        wait_for_kernel(page)
        run(page, "import numpy")
        run(page, "def capa", WRONG)
        verdict = run(page, 'tutor.comprobar("capa"')
        expect(verdict).to_contain_text("V en lugar de Vᵀ")
        expect(verdict).to_contain_text("sección 1.3")
        expect(run(page, "def capa", f'{WRONG}\ntutor.pista("capa", 1)')).to_contain_text("Pista 1")
        run(page, "def capa", RIGHT)
        expect(run(page, 'tutor.comprobar("capa"')).to_contain_text("capa: resuelto")
        page.keyboard.press("Control+s")
        deadline = time.monotonic() + 60
        while "capa: resuelto" not in saved.read_text("utf-8") and time.monotonic() < deadline:
            page.wait_for_timeout(200)

    curso("calificar", "01", saved, "--estudiante", "inventada", cwd=tmp_path)
    (row,) = rows(tmp_path / "aula", "01-svd").values()
    assert (row["estado"], row["capa"], row["total"]) == ("calificada", "1", "1")
