"""A lecturer's week in Chromium. The tests of `graded` share one aula, and one server."""

import csv
import io
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from autograder.aula.folder import Aula
from tests.helpers.browser import chromium_page, serving
from tests.helpers.classroom import notebook, save
from tests.helpers.damage import NAME, QUESTION, UNIT, solved
from tests.helpers.moodle_week import download
from tests.helpers.running import rows

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser_page():
    with chromium_page() as page:
        yield page


@pytest.fixture
def page(browser_page):
    page, errors = browser_page.context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture(scope="module")
def graded(browser_page, tmp_path_factory):
    """The folder and the address of a panel whose tab was closed while it graded."""
    folder = tmp_path_factory.mktemp("Álgebra")
    with serving("panel", folder) as address:
        first = browser_page.context.new_page()
        first.goto(address)
        bring(first, *download(folder))
        send_without_following(first, "Calificar")
        first.close()
        browser_page.goto(address)
        browser_page.locator(".strip a").click()
        expect(browser_page.locator("#outcome")).to_contain_text("Entregas ejecutadas: 2")
        yield folder, address


def bring(page, *paths):
    with page.expect_navigation():
        page.set_input_files(".drop [type=file]", paths)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def send_without_following(page, label):
    """The tab never sees the job's page, however soon the job ends."""

    def stop_at_the_redirect(route):
        assert route.fetch(max_redirects=0).status == 303
        route.fulfill(body="")

    page.route(lambda url: "/calificar" in url, stop_at_the_redirect)
    with page.expect_navigation():
        press(page, label)


def visit(page, address, path):
    page.goto(address.replace("/?", f"/{path}{'&' if '?' in path else '?'}"))


def downloaded(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    return started.value.path().read_bytes()


def grade_of(folder, name):
    return next(row["nota"] for row in rows(folder / "aula").values() if name in row["nombre"])


def tab_to(page, label):
    """Tab until the control with that text has the focus."""
    page.wait_for_load_state()
    for _ in range(60):
        focused = "(document.activeElement.labels?.[0] ?? document.activeElement).innerText"
        if page.evaluate(focused).strip() == label:
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard does not reach «{label}»")


def enter_on(page, label):
    tab_to(page, label)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_whole_week_by_keyboard_alone(page, tmp_path):
    with serving("panel", tmp_path) as address:
        page.goto(address)
        with page.expect_navigation():
            with page.expect_file_chooser() as chooser:
                tab_to(page, "Elegir archivos")
                page.keyboard.press("Space")
            chooser.value.set_files(download(tmp_path))
        expect(page.get_by_label("Unidad")).to_have_value(UNIT)
        enter_on(page, "Calificar")
        expect(page.locator("#outcome")).to_contain_text("Puntúa lo pendiente con «Puntuar»")

        enter_on(page, "Puntuar")
        expect(page.locator("#panel")).to_have_attribute("aria-busy", "false")
        page.keyboard.press("0")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Puedes volver al inicio")).to_be_visible()
        expect(page.locator("#saved")).to_have_text("✓ Guardado")
        enter_on(page, "← Inicio")
        enter_on(page, "Preparar la subida")
        expect(page.locator("#outcome")).to_contain_text("notas escritas: 2")

        files = []
        for label in ("Descargar la hoja", "Descargar los informes"):
            tab_to(page, label)
            with page.expect_download() as started:
                page.keyboard.press("Enter")
            files.append(started.value.path().read_bytes())
        sheet = csv.DictReader(files[0].decode("utf-8-sig").splitlines())
        assert [row["Calificación"] for row in sheet] == ["9", "8", ""]
        assert len(zipfile.ZipFile(io.BytesIO(files[1])).namelist()) == 2
        enter_on(page, "Ya las he subido")
        expect(page.locator(".next")).to_contain_text("05 · ")

        # A mark that changes afterwards has to go up again, in a new sheet.
        (tmp_path / "aula" / "ajustes.toml").write_text("nota_maxima = 20", encoding="utf-8")
        page.reload()
        expect(page.locator(".next")).to_contain_text("Descarga ahora del campus su hoja")


def test_wrong_files_change_nothing_and_say_why(page, graded):
    folder, address = graded
    before = rows(folder / "aula")
    page.goto(address)
    bring(page, save(folder / "roto.zip", b"PK"))
    expect(page.locator("main")).to_contain_text("«roto.zip» no es un zip")
    bring(page, download(folder)[0], download(folder, assignment=8)[1])
    press(page, "Calificar")
    expect(page.locator("#outcome")).to_contain_text("es de otra tarea")
    page.get_by_label("Quitar Calificaciones").click()
    expect(page.locator("main")).to_contain_text("No has traído la hoja")
    assert rows(folder / "aula") == before


def test_a_dropped_notebook_goes_to_the_student_named(page, graded):
    folder, address = graded
    text = save(folder / NAME, solved(**{QUESTION: ""})).read_text(encoding="utf-8")
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.goto(address)
    page.evaluate(drop, [NAME, text])
    press(page, "Calificar")
    expect(page.locator("#outcome")).to_contain_text(f"«{NAME}»")  # and not its temporary path
    expect(page.locator("#outcome")).to_contain_text("«De quién es»")
    page.get_by_label("De quién es").fill("cloe@example.edu")
    press(page, "Calificar")
    expect(page.locator("#outcome")).to_contain_text("Entregas calificadas")
    assert grade_of(folder, "Cloe") == "9"


def test_settings_show_their_effect_and_a_second_tab_overwrites_nothing(page, graded):
    folder, address = graded
    path, second = folder / "aula" / "ajustes.toml", page.context.new_page()
    before = path.read_text(encoding="utf-8")
    for tab in (page, second):
        visit(tab, address, "ajustes")
    page.get_by_label("Plazo de 04").fill("2026-12-19T23:59")
    page.get_by_label("Penalización por día").fill("12,5")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome tr", has_text="Blas").first).to_contain_text("8 ↓ 7")
    assert path.read_text(encoding="utf-8") == before
    press(page, "Guardar")
    expect(page.locator("#outcome")).to_contain_text("Ajustes guardados")
    after = path.read_text(encoding="utf-8")
    assert after.startswith(before) and "penalizacion_por_dia = 12.5" in after
    assert grade_of(folder, "Blas") == "7"

    second.get_by_label("Nota máxima").fill("20")
    press(second, "Ver el efecto en las notas")
    press(second, "Guardar")
    expect(second.locator("#outcome")).to_contain_text("no se ha guardado nada")
    assert path.read_text(encoding="utf-8") == after

    path.write_text("plazo = ", encoding="utf-8")
    visit(page, address, "ajustes")
    page.get_by_label("El texto de ajustes.toml").fill(before)
    press(page, "Ver el efecto en las notas")
    press(page, "Guardar")
    expect(page.locator("#outcome")).to_contain_text("Ajustes guardados")
    assert path.read_text(encoding="utf-8") == before


def test_a_report_holds_no_token_and_its_key_opens_nothing_else(page, graded):
    _, address = graded
    token = parse_qs(urlsplit(address).query)["token"][0]
    page.goto(address)
    page.get_by_label("Buscar estudiante").fill("ficticio, BLAS")
    page.keyboard.press("Enter")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Informe").click()
    report = opened.value
    expect(report.locator("header")).to_contain_text("Blas Ficticio")
    assert token not in report.url + report.content() + report.evaluate("document.referrer")
    assert report.evaluate("[origin, opener]") == ["null", None]

    root, key = report.url.split(f"/{UNIT}/")[0].rsplit("/", 1)
    assert page.request.get(f"{root}/{key}/{UNIT}/clase.html").ok
    for url in (
        f"{root}/{key}/{UNIT}/notas.csv",
        f"{root}/{key}/..%2Fajustes.toml",
        f"{root}/otra/{UNIT}/clase.html",
        address.replace(token, key),
    ):
        refused = page.request.get(url)
        assert refused.status in (403, 404) and token not in refused.text()
    assert page.request.get(address.replace("/?", "/descargar?ruta=gradebook.db&")).status == 404

    visit(page, address, "estudiantes")
    expect(page.locator("main")).to_contain_text("<script>")
    assert page.evaluate("window.intruso") is None


def test_an_upload_needs_the_token_and_may_be_large(page, graded):
    _, address = graded
    url = address.replace("/?", f"/archivo?lote={'0' * 36}&nombre=../../a.pdf&")
    assert page.request.put(url.replace("token=", "token=x"), data=b"x").status == 403
    assert page.request.put(url, data=bytes(12_000_000)).ok
    visit(page, address, f"recibidos?lote={'0' * 36}")
    expect(page.locator("tbody tr")).to_have_count(1)  # it stayed in its batch


def test_the_invented_class_takes_no_real_file(page, graded):
    folder, address = graded
    visit(page, address, "demo/")
    bring(page, *download(folder))
    expect(page.locator("main")).to_contain_text("no admite tus archivos")
    assert not (folder / "aula-demo").exists()


def test_an_assistants_marks_go_out_and_come_back(page, graded):
    folder, address = graded
    visit(page, address, f"unidad?u={UNIT}")
    page.get_by_label("O reparte entre tus ayudantes").fill("Eva")
    press(page, "Repartir")
    page.goto(save(folder / "Eva.html", downloaded(page, f"Descargar {UNIT}-Eva.html")).as_uri())
    expect(page.locator("#panel")).to_have_attribute("aria-busy", "false")
    page.keyboard.press("0")
    page.keyboard.press("Enter")
    with page.expect_download() as started:
        page.click("#download")
    page.goto(address)
    bring(page, save(folder / "Eva.json", started.value.path().read_bytes()))
    press(page, "Incorporar")
    expect(page.locator("#outcome")).to_contain_text("nuevas, 1")
    assert grade_of(folder, "Ana") == "9"


def test_a_sheet_that_may_be_another_assignments_is_asked_about(page, graded):
    folder, address = graded
    page.goto(address)
    bring(page, save(folder / "ana@example.edu.ipynb", notebook("01-svd", {})))
    press(page, "Calificar")
    expect(page.locator("#outcome")).to_contain_text("Entregas calificadas")
    bring(page, download(folder, assignment=9)[1])
    page.get_by_label("Unidad").select_option("01-svd")
    press(page, "Preparar la subida")
    press(page, "Sí, es su hoja")
    assert b"Participante90" in downloaded(page, "Descargar la hoja")


def test_material_exams_and_final_marks(page, graded):
    folder, address = graded
    visit(page, address, "material")
    page.get_by_role("checkbox", name="04 · PCA").first.check()
    press(page, "Preparar el zip")
    names = zipfile.ZipFile(io.BytesIO(downloaded(page, "Descargar curso-svd-04"))).namelist()
    assert any(name.endswith(NAME) for name in names)

    visit(page, address, "examenes")
    page.get_by_label("Nombre", exact=False).first.fill("Parcial 1")
    page.get_by_label("Minutos").fill("20")
    page.get_by_label("04 · PCA").first.check()
    press(page, "Preparar los cuadernos")
    expect(page.locator("#outcome")).to_contain_text("3 con nombre y 5 de reserva")
    assert len(zipfile.ZipFile(io.BytesIO(downloaded(page, "los cuadernos"))).namelist()) == 8
    assert Aula(folder / "aula").exams() == ["parcial-1"]

    visit(page, address, "notas")
    marks = save(folder / "final.csv", b"Correo,Nota\nana@example.edu,18\nblas@example.edu,15")
    page.get_by_label("Archivo").set_input_files(marks)
    page.get_by_label("Nombre").fill("final")
    press(page, "Importar las notas")
    expect(page.locator("#outcome")).to_contain_text("«Nota máxima»")
    page.get_by_label("Nota máxima").fill("20")  # the file and the name are still there
    press(page, "Importar las notas")
    expect(page.locator("#outcome")).to_contain_text("notas: 2")
    press(page, "Preparar las notas finales")
    table = downloaded(page, "En CSV").decode()
    assert table.count("@example.edu,") >= 3 and "Blas Ficticio" in table


def test_a_page_that_is_slow_to_bring_up_to_date_says_so_and_then_opens(page, graded):
    folder, address = graded
    token, gradebook = parse_qs(urlsplit(address).query)["token"][0], folder / "aula/gradebook.db"
    with closing(sqlite3.connect(gradebook, isolation_level=None)) as another_command:
        another_command.execute("BEGIN IMMEDIATE")
        gradebook.touch()
        url = address.replace("/?", f"/abrir?ruta={UNIT}/clase.html&")
        assert "Actualizando los resultados" in page.request.get(url).text()
        page.goto(url, wait_until="commit")
    page.wait_for_url("**/clase.html")
    assert token not in page.url + page.content() + page.evaluate("document.referrer")
