"""One unit's site: what is in its files, and a student's week on it in a real browser."""

import io
import json
import re
import shutil
import zipfile

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.helpers import site as student
from tests.helpers.browser import chromium_page
from tests.helpers.marking import COURSE, reference_source, template
from tests.helpers.running import curso, rows
from tests.helpers.site import DESKTOP, PHONE, check, editor, exercise, hosting, visitor, write
from tutor_svd import practica

pytestmark = pytest.mark.slow
UNIT = "01-svd"
EXERCISES = f"{UNIT}/ejercicios.html"
LESSON = f"{UNIT}/leccion.html"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sitio")
    curso("sitio", "1", "--salida", folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def host(site):
    with hosting(site) as server:
        yield server


def solution(name):
    return student.without_marks(reference_source(UNIT, name))


def photo():
    file = io.BytesIO()
    Image.new("RGB", (3000, 1500), "teal").save(file, "PNG")
    return {"name": "hoja.png", "mimeType": "image/png", "buffer": file.getvalue()}


def test_every_link_leads_to_a_file_and_a_section_of_the_site(site):
    assert student.broken_links(site) == []
    for page in ("formulario", "glosario", f"{UNIT}/ejercicios"):
        assert "leccion.html#seccion-1-4" in (site / f"{page}.html").read_text(encoding="utf-8")


def test_nothing_secret_is_in_the_site(site):
    assert student.leaks(site, [UNIT]) == []
    assert "<img src" not in (site / EXERCISES).read_text(encoding="utf-8")
    library = " ".join(zipfile.ZipFile(site / "_static/tutor.zip").namelist())
    assert set(re.findall(r"unidades/u(\d+)", library)) == {"01"}


def test_a_lesson_is_light_and_alive(site, browser, host):
    with visitor(browser, host, PHONE) as page:
        page.goto(host.address + LESSON)
        assert student.faults_of(page) == []
        assert sum((site / name).stat().st_size for name in host.sent) < 2_000_000
        assert not any("python" in name for name in host.sent)
        alts = page.locator("article img").evaluate_all("all => all.map(image => image.alt)")
        assert len(set(alts)) == len(alts) > 3

        figure = page.locator(".slider img")
        before = figure.get_attribute("src")
        page.get_by_role("slider").tap()
        expect(figure).not_to_have_attribute("src", before)

        page.locator(".opcion.correcta summary").first.tap()
        expect(page.get_by_text("✔ Correcto.").first).to_be_visible()

        page.goto(f"{host.address}search.html?q=semiejes")
        expect(page.locator(f'#search-results a[href^="{LESSON}"]').first).to_be_visible()


def test_a_unit_solved_on_a_phone_earns_its_marks(site, browser, host, tmp_path):
    first, *others = template(UNIT).exercises
    with visitor(browser, host, PHONE) as page:
        page.goto(host.address + EXERCISES)
        student.wait_for_python(page)
        expect(check(page, first)).to_contain_text("sin intentar")
        expect(check(page, first, "def capa(U, s, Vt, i)\n    pass")).to_contain_text("línea 1")
        exercise(page, first).get_by_role("button", name="Pista").tap()
        expect(exercise(page, first).locator(".hints")).to_contain_text("Pista 1")

        write(editor(page, first), "def capa(U, s, Vt, i):\nreturn s")
        for key in ("Añadir sangría", "[", "]"):
            page.get_by_role("button", name=key, exact=True).tap()
        assert editor(page, first).inner_text().endswith("\n    return s[]")
        assert page.locator(".keys").bounding_box()["y"] > 600
        expect(check(page, first, solution(first))).to_contain_text("resuelto")
        assert student.faults_of(page) == []

        exercise(page, first).get_by_text("Probar código").tap()
        scratch = exercise(page, first).locator(".scratch")
        write(page.get_by_label("Pruebas para capa"), "while True: pass")
        scratch.get_by_role("button", name="Ejecutar").tap()
        scratch.get_by_role("button", name="Detener").tap()
        expect(scratch).to_contain_text("Se ha detenido")
        expect(check(page, first)).to_contain_text("resuelto")

        page.get_by_label("Tu respuesta escrita").fill("Los dos valen: $u_1 v_1^\\top$ no cambia.")
        page.locator(".written input").set_input_files(photo())
        expect(page.get_by_alt_text("Foto de tu respuesta")).to_be_visible()

        host.online = False
        page.goto(host.address + LESSON)
        expect(page.locator(".katex").first).to_be_visible()
        page.goto(host.address + EXERCISES)
        expect(editor(page, first)).to_contain_text("np.outer")
        expect(page.locator(".state").first).to_contain_text("1 de 8 ejercicios. Aún no lo has")
        for name in others:
            expect(check(page, name, solution(name))).to_contain_text(f"✔ {name}: resuelto")
        handed_in = student.download(page, tmp_path / "entregas" / "ana")
        expect(page.locator(".state").first).to_contain_text("8 de 8 ejercicios. Última descarga")

    runtime = [name for name in host.sent if name.startswith("_static/python/")]
    assert len(runtime) == len(set(runtime))
    assert student.compressed_size(site, runtime) < 15_000_000

    assert handed_in.name == f"{UNIT}-ejercicios.ipynb"
    nbformat.validate(json.loads(handed_in.read_bytes()))
    curso("calificar", "01", tmp_path / "entregas", "--aula", tmp_path / "aula")
    (row,) = rows(tmp_path / "aula", UNIT).values()
    assert all(float(row[item.name]) == item.points for item in template(UNIT).items[:-1]), row
    (report,) = (tmp_path / "aula").glob("resultados/*/informes/*.html")
    assert "data:image/jpeg" in report.read_text(encoding="utf-8")


def test_no_work_is_lost_between_tabs_and_notebooks(browser, host, tmp_path):
    notebook = json.loads(COURSE.assignment(UNIT).read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    cells["capa"]["source"] = "def capa(U, s, Vt, i):\n    return s[i] * tabla(U[:, i], Vt[i])"
    cells["pregunta_signos"]["source"] = "Mira:\n\n![image.png](attachment:image.png)"
    cells["pregunta_signos"]["attachments"] = {"image.png": {"image/png": "AAAA"}}
    helper = nbformat.v4.new_code_cell("tabla = np.outer  # </script><b>")
    notebook["cells"].insert(notebook["cells"].index(cells["capa"]), helper)

    with visitor(browser, host, DESKTOP | {"color_scheme": "dark"}) as page:
        page.goto(host.address + EXERCISES)
        other = page.context.new_page()
        other.goto(host.address + EXERCISES)
        write(editor(page, "capa"), "# de la primera pestaña")
        write(editor(other, "semiejes"), "# de la segunda")
        expect(editor(other, "capa")).to_have_text("# de la primera pestaña")
        other.close()
        expect(editor(page, "semiejes")).to_have_text("# de la segunda")

        assert "no es un cuaderno" in student.open_notebook(page, b"%PDF-1.7")
        assert "unidad 01" in student.open_notebook(page, COURSE.assignment("04-pca").read_bytes())
        for _ in range(2):
            assert "2 de 9 respuestas" in student.open_notebook(page, notebook)
        expect(editor(page, "semiejes")).to_have_text("# de la segunda")
        expect(check(page, "capa")).to_contain_text("✔ capa: resuelto")

        exercise(page, "capa").get_by_text("Probar código").click()
        write(
            page.get_by_label("Pruebas para capa"), "print('<i>')\ncapa(*np.linalg.svd([[7]]), 0)"
        )
        page.keyboard.press("Shift+Enter")
        expect(exercise(page, "capa").locator(".output")).to_have_text("<i>\narray([[7.]])")
        assert student.faults_of(page) == []

        saved = nbformat.read(student.download(page, tmp_path), as_version=4)
        ids = [cell.id for cell in saved.cells]
        assert f"{helper.id} capa capa-prueba capa-borrador" in " ".join(ids)
        assert len(ids) == len(cells) + 2
        written = saved.cells[ids.index("pregunta_signos")]
        assert written.source == "Mira:\n\n![foto-1.png](attachment:foto-1.png)"
        assert written.attachments == {"foto-1.png": {"image/png": "AAAA"}}

        exercise(page, "capa").get_by_text("Versiones anteriores").first.click()
        exercise(page, "capa").get_by_role("button", name="Recuperar").click()
        expect(editor(page, "capa")).to_have_text("# de la primera pestaña")
        expect(page.locator(".state").first).to_contain_text("Desde entonces hay cambios")


def test_a_full_browser_says_so_and_still_gives_the_work(browser, host, tmp_path):
    with visitor(browser, host, DESKTOP) as page:
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('lleno') }")
        student.without_python(page)
        page.goto(host.address + EXERCISES)
        write(editor(page, "capa"), "# sin sitio")
        expect(page.get_by_role("alert")).to_contain_text("no deja guardar")
        assert "# sin sitio" in student.download(page, tmp_path).read_text(encoding="utf-8")


ADDED_EXERCISE = """
# %% [markdown] id="rango-enunciado"
# ## 10. El rango de `np.eye(3)` ★
#
# Mira la [unidad 02](../02-svd-analitica/02-svd-analitica-leccion.ipynb).

# %% nbgrader={"grade": false, "grade_id": "rango", "locked": false, "schema_version": 3, "solution": true}
### BEGIN SOLUTION
rango = 3
### END SOLUTION

# %% nbgrader={"grade": true, "grade_id": "rango-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
assert rango == len(np.eye(3)), "Cuenta las filas."
"""  # noqa: E501


def test_an_adapted_copy_and_then_a_rebuilt_site(site, browser, tmp_path):
    copy = tmp_path / "copia"
    curso("iniciar", copy)
    for unit in set(COURSE.units()) - {UNIT}:
        shutil.rmtree(copy / "solutions" / unit)
    with open(copy / f"solutions/{UNIT}/{UNIT}-ejercicios.py", "a", encoding="utf-8") as text:
        text.write(ADDED_EXERCISE)
    assert "curso construir" in curso("sitio", cwd=copy, ok=False).stderr
    curso("construir", "01", cwd=copy)
    curso("sitio", cwd=copy)
    assert [folder.name for folder in (copy / "sitio").glob("0*")] == [UNIT]
    assert student.broken_links(copy / "sitio") == []

    with hosting(copy / "sitio") as host, visitor(browser, host, DESKTOP) as page:
        page.goto(host.address + EXERCISES)
        expect(check(page, "rango", "rango = 2")).to_contain_text("Cuenta las filas.")
        expect(check(page, "rango", "rango = 1 + 2")).to_contain_text("✔ rango: resuelto")
        write(editor(page, "capa"), "# sigue aquí")
        student.wait_for_python(page)

        host.folder = site  # which has no such exercise
        page.reload()
        expect(editor(page, "capa")).to_have_text("# sigue aquí")
        expect(page.get_by_label("Una celda tuya")).to_have_text("rango = 1 + 2")

        page.on("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Borrar mi trabajo").click()
        expect(editor(page, "capa")).to_contain_text("NotImplementedError")
        expect(page.get_by_label("Una celda tuya")).to_have_count(0)


def test_practice_on_a_phone(browser, host):
    layer, matrix = (ask.value for ask in practica.problema("capas", 7).variant.asks)
    with visitor(browser, host, PHONE) as page:
        page.goto(f"{host.address}practica/practica.html")
        page.get_by_label("Tipo de problema").select_option("capas")
        page.get_by_label("Semilla").fill("7")
        page.get_by_role("button", name="Nuevo problema").tap()
        expect(page.get_by_text("semilla 7")).to_be_visible()
        right = [str(entry) for entry in (*np.ravel(layer), *np.ravel(matrix))]
        for entries, said in ((["99", *right[1:]], "✘"), (right, "✔")):
            for field, entry in zip(page.locator("fieldset input").all(), entries, strict=True):
                field.fill(entry)
            page.get_by_role("button", name="Comprobar").tap()
            expect(page.locator(".verdict")).to_contain_text(said)
        page.get_by_role("button", name="Ver la solución").tap()
        expect(page.locator(".solution .katex").first).to_be_visible()
        assert student.faults_of(page) == []


def test_work_stored_by_the_first_release_opens(browser, host):
    key = f"curso-svd {student.SUB_PATH} {UNIT} capa"
    stored = {"text": "# guardado", "type": "code", "solved": "# guardado", "earlier": ["# antes"]}
    with visitor(browser, host, DESKTOP) as page:
        page.add_init_script(f"localStorage[{key!r}] = JSON.stringify({stored})")
        student.without_python(page)
        page.goto(host.address + EXERCISES)
        expect(editor(page, "capa")).to_have_text("# guardado")
        expect(exercise(page, "capa").get_by_text("✔ Resuelto")).to_be_visible()
        expect(exercise(page, "capa").locator(".earlier").first).to_contain_text("# antes")
