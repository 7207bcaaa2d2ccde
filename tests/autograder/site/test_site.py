"""One unit's site: what is in its files, and a student's week on it in a real browser."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect

from autograder.rebuild import find_attempt
from tests.helpers import site as student
from tests.helpers.browser import chromium_page
from tests.helpers.marking import COURSE, reference_source, template
from tests.helpers.running import curso, rows
from tests.helpers.site import DESKTOP, PHONE, check, editor, exercise, hosting, visitor, write
from tutor_svd import practica
from tutor_svd.practica.concept import questions

pytestmark = pytest.mark.slow
UNIT = "01-svd"
EXERCISES = f"{UNIT}/ejercicios.html"
LESSON = f"{UNIT}/leccion.html"
STORED = Path(__file__).parents[2] / "stored"
IPHONE = PHONE | {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X)"}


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

        page.locator("article figure img").first.tap()
        expect(page.get_by_role("dialog")).to_be_visible()

        page.wait_for_function("navigator.serviceWorker.controller")
        page.reload()
        host.online = False
        page.reload()
        expect(page.locator(".katex").first).to_be_visible()


def test_a_search_leads_to_the_section(browser, host):
    with visitor(browser, host, PHONE) as page:
        student.without_python(page)
        for words in ("1.4", "SECCION 1,4", "rango numerico"):
            page.goto(f"{host.address}search.html?q={words}")
            first = page.locator("#search-results a").first
            expect(first).to_have_attribute("href", re.compile(rf"{LESSON}#seccion-1-[46]$"))
        assert student.faults_of(page) == []
        page.goto(f"{host.address}search.html?q=<b>ornitorrinco")
        expect(page.get_by_role("status")).to_contain_text("No hay nada sobre «<b>ornitorrinco»")


def test_an_unchanged_site_is_left_alone(site):
    assert "ya estaba al día" in curso("sitio", "1", "--salida", site).stdout


def test_a_unit_solved_on_a_phone_earns_its_marks(site, browser, host, tmp_path):
    first, *others = template(UNIT).exercises
    with visitor(browser, host, IPHONE) as page:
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

        student.download(page, tmp_path)
        expect(page.locator(".outcome").first).to_contain_text("Falta la respuesta escrita")
        page.get_by_label("Tu respuesta escrita").fill("Los dos valen: $u_1 v_1^\\top$ no cambia.")
        page.locator(".written input").set_input_files(photo())
        expect(page.get_by_alt_text("Foto de tu respuesta")).to_be_visible()

        host.online = False
        page.goto(host.address + LESSON)
        expect(page.locator(".katex").first).to_be_visible()
        page.goto(host.address + EXERCISES)
        expect(editor(page, first)).to_contain_text("np.outer")
        expect(page.locator(".state").first).to_contain_text(re.compile("1 de 8.*hay cambios"))
        for name in others:
            expect(check(page, name, solution(name))).to_contain_text(f"✔ {name}: resuelto")
        handed_in = student.download(page, tmp_path / "entregas" / "ana")
        expect(page.locator(".state").first).to_contain_text("8 de 8 ejercicios. Última descarga")

    runtime = [name for name in host.sent if name.startswith("_static/python/")]
    assert len(runtime) == len(set(runtime))
    assert student.compressed_size(site, runtime) < 15_000_000

    assert handed_in.name == f"{UNIT}-ejercicios.ipynb"
    nbformat.validate(json.loads(handed_in.read_bytes()))
    attempt = find_attempt(template(UNIT), {handed_in.name: handed_in.read_bytes()})
    assert attempt.passed == {test.grade_id for test in template(UNIT).tests}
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

        assert "no es un cuaderno" in student.open_file(page, b"%PDF-1.7")
        other_unit = json.loads(COURSE.assignment("04-pca").read_bytes())
        other_unit["cells"].append(cells["capa"])
        assert "de la unidad 04" in student.open_file(page, other_unit)
        lesson = json.loads((COURSE.released / UNIT / f"{UNIT}-leccion.ipynb").read_bytes())
        lesson["cells"].append(nbformat.v4.new_code_cell("def capa(): pass", id="capa"))
        assert "es una lección" in student.open_file(page, lesson)
        expect(page.get_by_label("Una celda tuya")).to_have_count(0)
        for _ in range(2):
            assert "2 de 9 respuestas" in student.open_file(page, notebook)
        expect(editor(page, "semiejes")).to_have_text("# de la segunda")
        expect(page.locator(".state").first).to_contain_text("Has resuelto 1 de 8")

        exercise(page, "capa").get_by_text("Probar código").click()
        write(
            page.get_by_label("Pruebas para capa"), "print('<i>')\ncapa(*np.linalg.svd([[7]]), 0)"
        )
        page.keyboard.press("Shift+Enter")
        expect(exercise(page, "capa").locator(".output")).to_have_text("<i>\narray([[7.]])")
        assert student.faults_of(page) == []
        for code, shown in (
            ("A = np.array([[100000, 1]])\n(A.T @ A).max()", "10000000000"),
            ("np.bincount(np.array([1, 1]))", "array([0, 2]"),
            ("def f(n):\n    return sum(map(f, [n]))\nf(1)", "a sí misma"),
            ("np.outer = None\ndef capa(*_): return 0", "sin imprimir"),
        ):
            write(page.get_by_label("Pruebas para capa"), code)
            page.keyboard.press("Shift+Enter")
            expect(exercise(page, "capa").locator(".output")).to_contain_text(shown)
        expect(check(page, "capa")).to_contain_text("✔ capa: resuelto")

        saved = nbformat.read(student.download(page, tmp_path), as_version=4)
        ids = [cell.id for cell in saved.cells]
        assert f"{helper.id} capa capa-prueba" in " ".join(ids)
        assert len(ids) == len(cells) + 1
        assert "return 0" in saved.metadata["curso_svd_pruebas"]["capa-borrador"]
        written = saved.cells[ids.index("pregunta_signos")]
        assert written.source == "Mira:\n\n![foto-1.png](attachment:foto-1.png)"
        assert written.attachments == {"foto-1.png": {"image/png": "AAAA"}}

        # The verdict goes with the helper that it depended on, and with no other edit.
        write(editor(page, "semiejes"), "def semiejes(A):\n    return 1")
        expect(exercise(page, "capa").get_by_text("✔ Resuelto")).to_be_visible()
        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Quitar esta celda").click()
        expect(exercise(page, "capa").locator(".verdict")).to_contain_text("tabla")
        expect(page.locator(".state").first).to_contain_text("Has resuelto 0 de 8")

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
assert rango == len(np.loadtxt("filas.csv")), "Cuenta las filas."
"""  # noqa: E501
# With no lesson, no tutor, and code that a person marks.
OWN_UNIT = """\
# %% nbgrader={"grade": false, "grade_id": "k", "locked": false, "schema_version": 3, "solution": true}
### BEGIN SOLUTION
k = 3
### END SOLUTION

# %% nbgrader={"grade": true, "grade_id": "k-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
### BEGIN HIDDEN TESTS
assert k == 3
### END HIDDEN TESTS

# %% nbgrader={"grade": true, "grade_id": "dibujo", "locked": false, "points": 1, "schema_version": 3, "solution": true}
### BEGIN SOLUTION
print("un dibujo")
### END SOLUTION
"""  # noqa: E501


def test_an_adapted_copy_and_then_a_rebuilt_site(site, browser, tmp_path):
    copy = tmp_path / "copia"
    curso("iniciar", copy)
    for unit in set(COURSE.units()) - {UNIT}:
        shutil.rmtree(copy / "solutions" / unit)
    with open(copy / f"solutions/{UNIT}/{UNIT}-ejercicios.py", "a", encoding="utf-8") as text:
        text.write(ADDED_EXERCISE)
    (copy / f"solutions/{UNIT}/filas.csv").write_text("1\n2\n3\n", encoding="utf-8")
    (copy / "solutions/12-mia").mkdir()
    (copy / "solutions/12-mia/12-mia-ejercicios.py").write_text(OWN_UNIT, encoding="utf-8")
    settings = (
        'orden = ["12", "01"]\ntitulo = "Álgebra <i>II"\ninstitucion = "Facultad <u>Inventada"'
    )
    (copy / "curso.toml").write_text(settings, encoding="utf-8")
    assert "curso construir" in curso("sitio", cwd=copy, ok=False).stderr
    curso("construir", cwd=copy)
    curso("sitio", cwd=copy)
    assert [folder.name for folder in (copy / "sitio").glob("0*")] == [UNIT]
    assert student.broken_links(copy / "sitio") == []

    with hosting(copy / "sitio") as host, visitor(browser, host, DESKTOP) as page:
        page.goto(host.address)
        page.get_by_role("link", name="Empieza por 12-mia").click()
        expect(check(page, "k", "k = 2")).to_contain_text("Solo se comprueba al calificar")
        expect(page.get_by_text("✔ Resuelto")).to_be_hidden()
        drawn = json.loads((copy / "course/12-mia/12-mia-ejercicios.ipynb").read_bytes())
        figure = {"output_type": "display_data", "data": {"image/png": "AAAA"}, "metadata": {}}
        drawn["cells"][-1] |= {"source": "plt.plot([1, 2])", "outputs": [figure]}
        assert "Cuaderno abierto" in student.open_file(page, drawn)
        saved = json.loads(student.download(page, tmp_path).read_bytes())
        assert saved["cells"][-1]["outputs"] == [figure]

        page.goto(host.address + EXERCISES)
        expect(page.locator(".sidebar-brand")).to_have_text("Álgebra <i>II")
        expect(page.locator("footer")).to_contain_text("Facultad <u>Inventada")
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


def fill_problem(page, entries):
    for field, entry in zip(page.locator("fieldset input").all(), entries, strict=True):
        field.fill(entry)


def test_practice_on_a_phone_comes_back_to_what_was_failed(browser, host):
    layer, matrix = (ask.value for ask in practica.problema("capas", 7).variant.asks)
    right = [str(entry) for entry in (*np.ravel(layer), *np.ravel(matrix))]
    with visitor(browser, host, PHONE) as page:
        page.goto(f"{host.address}practica/practica.html?tipo=capas&semilla=7")
        expect(page.get_by_text("semilla 7")).to_be_visible()
        verdict = page.locator(".verdict")
        for first, said in (("8 3/4", "8 + 3/4"), ("-15/raiz(10)", "✘"), (right[0], "✔")):
            fill_problem(page, [first, *right[1:]])
            box = page.locator("fieldset input").first
            assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
            box.press("Enter")
            expect(verdict).to_contain_text(said)
            expect(verdict).to_be_in_viewport()
        box.fill("1")
        expect(verdict).to_be_empty()
        page.get_by_role("button", name="Ver la solución").tap()
        expect(page.locator(".solution .katex").first).to_be_visible()
        assert student.faults_of(page) == []

        for _ in range(3):
            before = page.locator(".statement").inner_text()
            page.get_by_role("button", name="Siguiente").tap()
            expect(page.locator(".statement")).not_to_have_text(before, use_inner_text=True)
        expect(page.locator(".reason")).to_contain_text("no te salió")
        expect(page.locator(".title")).to_contain_text(practica.problema("capas").titulo)


def test_a_mock_exam_survives_a_reload_and_is_marked_when_time_is_up(browser, host):
    rights = {f"pregunta/{UNIT}/{q.id}": q for q in questions() if q.unit == UNIT}
    with visitor(browser, host, PHONE) as page:
        page.goto(f"{host.address}practica/simulacro.html")
        page.get_by_label("Duración").select_option("15")
        page.get_by_role("button", name="Empezar un simulacro").tap()
        expect(page.get_by_role("timer")).to_contain_text("Quedan 1")
        key = f"curso-svd {student.SUB_PATH} practica simulacro"
        paper = json.loads(json.loads(page.evaluate("key => localStorage[key]", key))["text"])
        asked = [task for task in paper["tasks"] if task["key"] in rights]
        assert 0 < len(asked) < len(paper["tasks"])
        for task in asked:
            letter = practica.Pregunta(rights[task["key"]], task["seed"]).right_letter
            page.locator(f'[name="{task["key"]}"][value="{letter}"]').check()
        expect(page.get_by_text("Correcto")).to_have_count(0)
        assert student.faults_of(page) == []

        page.reload()
        expect(page.locator(".choices :checked")).to_have_count(len(asked))
        page.clock.set_system_time(paper["deadline"] / 1000 + 1)
        out_of = len(asked) + 3 * (len(paper["tasks"]) - len(asked))
        expect(page.locator("#result")).to_contain_text(f"{len(asked)} de {out_of}")
        expect(page.locator("#result a", has_text="sección 1.").first).to_be_visible()
        expect(page.get_by_text("✔ Correcto.")).to_have_count(len(asked))


def test_a_photo_and_a_table_of_ones_own_never_leave_the_page(browser, host):
    penguins = (COURSE.released / "tutor_svd/datos/pinguinos.csv").read_text(encoding="utf-8")
    as_excel_saves_it = "Pingüinos\n\n" + penguins.replace(",", ";").replace(".", ",")
    book = Workbook()
    for row in (["a", "b"], [1, 2], [2, 4], [3, 6]):
        book.active.append(row)
    book.save(workbook := io.BytesIO())
    with visitor(browser, host, PHONE) as page:
        sent = []
        page.context.on("request", lambda request: sent.append(request.method))
        page.goto(f"{host.address}practica/tus-datos.html")
        student.choose_file(page, "Elegir una foto", "lisa.png", photo()["buffer"])
        expect(page.locator("#own-photo .reading")).to_contain_text("k = 20")
        page.get_by_role("slider").fill("0")
        expect(page.locator("#own-photo .reading")).to_contain_text(re.compile(r"k = 1 .* 0.0 %"))

        table = page.locator("#own-table")
        student.choose_file(page, "Elegir una tabla", "p.csv", as_excel_saves_it.encode("cp1252"))
        expect(table.locator(".shares")).to_contain_text("68.8 %")
        assert student.faults_of(page) == []
        page.get_by_label("Estandarizar").uncheck()
        expect(table.locator(".shares tbody tr").first).to_contain_text("100.0 %")
        student.choose_file(page, "Elegir una tabla", "libro.xlsx", workbook.getvalue())
        expect(table.locator(".reading")).to_contain_text("Con 3 filas y 2 columnas")
        student.choose_file(page, "Elegir una tabla", "t.pdf", b"%PDF-1.7")
        expect(table.locator(".problem")).to_contain_text("no es una tabla")
    assert set(sent) == {"GET"}


def test_without_webassembly_the_page_says_so(browser, host):
    with visitor(browser, host, DESKTOP) as page:
        page.add_init_script("delete globalThis.WebAssembly")
        page.goto(host.address + EXERCISES)
        expect(check(page, "capa")).to_contain_text("WebAssembly desactivado")


def expect_the_stored_work(page, host):
    """What both samples in tests/stored hold."""
    page.goto(host.address + EXERCISES)
    expect(editor(page, "capa")).to_contain_text("np.outer")
    expect(exercise(page, "semiejes").locator(".earlier").first).to_contain_text("# primer intento")
    expect(page.get_by_label("Pruebas para capa")).to_have_text("print('una prueba')")
    expect(page.get_by_label("Una celda tuya")).to_contain_text("def ayuda")
    expect(page.get_by_label("Tu respuesta escrita")).to_have_value("Los dos valen.")
    expect(page.get_by_alt_text("Foto de tu respuesta")).to_have_count(1)
    expect(page.locator(".state").first).to_contain_text("Desde entonces hay cambios")


def test_work_stored_by_the_first_release_opens_and_moves_in_one_file(browser, host, tmp_path):
    with visitor(browser, host, PHONE) as page:
        page.goto(host.address)
        expect(page.locator(".go-on")).to_contain_text("Empieza por 01")
        page.evaluate(
            """async (stored) => {
              Object.assign(localStorage, stored.localStorage);
              await (await import("idb-keyval")).setMany(Object.entries(stored.indexedDB));
            }""",
            json.loads((STORED / "sitio-1.json").read_bytes()),
        )
        expect_the_stored_work(page, host)
        expect(exercise(page, "capa").get_by_text("✔ Resuelto")).to_be_visible()
        page.goto(f"{host.address}practica/practica.html")
        expect(page.locator("fieldset input").first).to_have_value("3/5")
        page.get_by_role("button", name="Ver la solución").tap()
        expect(page.locator(".solution")).not_to_be_empty()
        page.goto(host.address)
        row = page.locator(".progress tbody tr")
        expect(row).to_contain_text("1 de 8, y 1 por comprobar✔ EscritaHay cambios sin descargar")
        assert student.faults_of(page) == []
        backup = student.download(page, tmp_path, "Guardar todo en un archivo").read_bytes()
    assert b"problema/capas" in backup

    with visitor(browser, host, DESKTOP) as page:
        student.without_python(page)
        page.goto(host.address)
        assert "Recuperado" in student.open_file(page, backup, "Recuperar de un archivo")
        expect(page.locator(".progress tbody tr")).to_contain_text("1 de 8")
        expect_the_stored_work(page, host)


def test_a_stored_backup_is_restored_without_losing_what_is_there(browser, host):
    backup = (STORED / "progreso-1.json").read_bytes()
    with visitor(browser, host, DESKTOP) as page:
        student.without_python(page)
        page.clock.set_system_time("2020-01-01")
        page.goto(host.address + EXERCISES)
        write(editor(page, "capa"), "# anterior a la copia")
        page.clock.set_system_time("2090-01-01")
        write(editor(page, "semiejes"), "# posterior a la copia")
        page.goto(host.address)
        for content, said in (
            (backup[:200], "dañado"),
            (backup.replace(b'"type": "code"', b'"text": 7'), "no se ha cambiado nada"),
            (backup.replace(b'"format": 1,', b'"format": 2,', 1), "más reciente"),
            (COURSE.assignment(UNIT).read_bytes(), "es un cuaderno"),
            (backup, "Recuperado"),
            (backup, "Recuperado"),
        ):
            assert said in student.open_file(page, content, "Recuperar de un archivo")
        expect_the_stored_work(page, host)
        expect(exercise(page, "capa").locator(".earlier").first).to_contain_text("# anterior")
        expect(editor(page, "semiejes")).to_have_text("# posterior a la copia")
        expect(exercise(page, "semiejes").locator(".earlier").first).to_contain_text("ayuda(A)")
