"""The lecturer's page, in Chromium."""

import json
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from autograder.aula.folder import Aula
from tests.helpers.browser import chromium_page, serving
from tests.helpers.classroom import save
from tests.helpers.damage import CENTRAR, NAME, QUESTION, UNIT, solved
from tests.helpers.running import curso, report, rows

pytestmark = pytest.mark.slow


def open_answer(page, who):
    """By keyboard, like nearly all that follows."""
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.keyboard.press("Control+a")
    page.keyboard.type(who)
    page.keyboard.press("Enter")
    ready(page)


def ready(page):
    expect(page.locator("#panel")).to_have_attribute("aria-busy", "false")


def saved(page):
    expect(page.locator("#saved")).to_have_text("✓ Guardado")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def share_comments(page):
    """Dani and Elsa sent the same file, though the campus knows of no group."""
    if page.is_visible("#share-comments"):
        page.check("#share-comments")


@pytest.fixture
def page(folder):
    with chromium_page() as page, serving("revisar", folder) as address:
        errors = []
        page.on("pageerror", errors.append)
        page.goto(address)
        ready(page)
        yield page
        assert not errors


def test_a_class_is_marked_by_keyboard_and_reaches_the_reports(page, folder, stored):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    ready(page)
    expect(page.locator("#model")).to_contain_text("efecto de las unidades")
    assert "Inventada" not in page.inner_text("body") and "abril" not in page.url
    share_comments(page)
    page.keyboard.type("13cFalta $\\sigma_1$, **bien**.")
    press(page, "Tab", "Enter", "Enter")
    for _ in range(4):  # the pair's answer is marked once
        ready(page)
        share_comments(page)
        press(page, "1", "q", "Enter")
    expect(page.locator("#notice")).to_contain_text("Todo puntuado")

    press(page, "m")
    page.keyboard.type("0,5")
    press(page, "Tab", "Tab", "Tab", "End")
    page.keyboard.type(" Repásalo.")
    press(page, "Tab", "Enter")
    saved(page)
    marks = [stored(who).mark for who in ("abril", "blas", "cloe", "dani", "elsa", "fito")]
    assert {mark.points for mark in marks} == {0.5, 0.8}
    assert {mark.comment for mark in marks} == {"Falta $\\sigma_1$, **bien**. Repásalo."}
    press(page, "z")
    saved(page)
    assert {stored(who).mark.points for who in ("abril", "blas", "dani", "fito")} <= {0.4, 0.7}

    open_answer(page, "abril inventada")
    press(page, "n")
    expect(page.locator("#who")).to_contain_text("Abril Inventada <script>")
    expect(page.locator("#answer .prose").first).to_contain_text("<img src=x")
    assert page.locator("#answer math").count() == 1
    assert page.locator("#answer img").evaluate("photo => photo.naturalWidth") == 1
    assert page.evaluate("window.intruso") is None
    home = f"http://{urlsplit(page.url).netloc}/"
    assert all(url.startswith((home, "data:")) for url in requests)
    for path in ("", "data", "data?token=ñ", "answer?student=abril&item=centrar", "file"):
        assert page.request.get(home + path).status == 403
    assert page.request.post(f"{home}changes", data="{}").status == 403

    curso("exportar", "04", cwd=folder)  # it need not be closed first
    assert rows(folder / "aula")["blas"]["estado"] == "calificada"
    text = report(folder / "aula", "blas")
    assert "✓ Cumple" in text and "✗ Falta" in text and "<strong>bien</strong>" in text
    assert "efecto de las unidades" not in text


@pytest.mark.parametrize("language", ["en-US", "es-ES", "es-MX"])
def test_a_typed_mark_means_the_same_in_any_language(folder, stored, language):
    with chromium_page(language) as page, serving("revisar", folder) as address:
        page.goto(address)
        ready(page)
        open_answer(page, "cloe")
        for keys, points in (("p0,3", 0.3), ("p.25", 0.25), ("0,7", 0.7), ("1.0", 1), ("p15", 1)):
            page.keyboard.type(keys)
            press(page, "Escape")
            saved(page)
            assert stored("cloe").mark.points == points
        expect(page.locator("#notice")).to_contain_text("«15» no se guarda")
        page.keyboard.type("p0,7")
        page.hover("#points")
        page.mouse.wheel(0, 600)
        press(page, "Tab")
        page.keyboard.type("0,5")
        press(page, "Tab")
        saved(page)
        mark = stored("cloe").mark
        assert (mark.points, mark.extra, "rubric" in mark.detail) == (0.7, 0.5, False)


def test_back_a_reload_and_a_second_tab_lose_nothing(page, stored):
    open_answer(page, "cloe")
    page.keyboard.type("2cA medio escri")
    page.reload()
    expect(page.locator("#own")).to_have_value("A medio escri")
    press(page, "Enter")
    expect(page.locator("#own")).to_have_value("")
    page.go_back()
    expect(page.locator("#own")).to_have_value("A medio escri")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#points")).to_have_value("0,3")

    other = page.context.new_page()
    other.goto(page.url)
    ready(other)
    press(other, "1")
    expect(page.locator("#points")).to_have_value("0,7")
    press(page, "3")
    expect(other.locator("#points")).to_have_value("1")
    saved(page)
    saved(other)
    assert (stored("cloe").mark.points, stored("cloe").mark.comment) == (1, "A medio escri")


def test_a_mark_from_another_browser_is_not_overwritten(page, stored):
    open_answer(page, "cloe")
    other = page.context.browser.new_page()
    other.route("**/stamp*", lambda route: route.fulfill(json={"stamp": stamp}))
    home, token = urlsplit(page.url).netloc, urlsplit(page.url).query
    stamp = page.request.get(f"http://{home}/stamp?{token}").json()["stamp"]  # it hears no news
    other.goto(page.url)
    ready(other)
    press(page, "1")
    saved(page)
    press(other, "2")
    expect(other.locator("#refused")).to_contain_text("(0,3) en 04-pca: ya tiene otra corrección")
    expect(other.locator("#points")).to_have_value("0,4")
    assert stored("cloe").mark.points == 0.4
    other.reload()
    other.get_by_role("button", name="Poner lo mío").click()
    saved(other)
    assert stored("cloe").mark.points == 0.3


def test_work_waits_in_the_browser_while_the_server_is_stopped(folder, stored):
    with chromium_page() as page:
        with serving("revisar", folder) as address:
            page.goto(address)
            ready(page)
            open_answer(page, "cloe")
        page.keyboard.type("12cSin servidor.")
        expect(page.locator("#saved")).to_have_text("Sin guardar: 1")
        expect(page.locator("#trouble")).to_contain_text(f'--aula "{folder / "aula"}"')
        assert stored("cloe").mark.points is None
        with serving("revisar", folder, port=urlsplit(address).port) as address:
            page.context.new_page().goto(address)
            saved(page)
            expect(page.locator("#trouble")).to_be_hidden()
    assert (stored("cloe").mark.points, stored("cloe").mark.comment) == (0.7, "Sin servidor.")


def test_a_reply_that_is_lost_causes_no_conflict(page, stored):
    open_answer(page, "cloe")
    page.route("**/change*", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "1")
    expect(page.locator("#saved")).to_have_text("Sin guardar: 1")
    press(page, "2")
    saved(page)
    assert stored("cloe").mark.points == 0.7


def test_the_second_queue_during_a_late_grading(page, folder, stored, hand_in_again):
    open_answer(page, "cloe")
    page.keyboard.type("13p")
    press(page, "Tab")
    page.keyboard.type("0,5cSobre la primera.")
    saved(page)
    hand_in_again("cloe", centrar=CENTRAR, **{QUESTION: "Lo he pensado mejor."})
    expect(page.locator("#notice")).to_contain_text("acaba de cambiar")
    page.keyboard.type(" Y sigo.")  # still about the first answer, so it cannot be stored
    expect(page.locator("#refused")).to_contain_text("Sobre la primera. Y sigo.")
    press(page, "Escape")
    expect(page.locator("#own")).to_have_value("")
    page.get_by_role("button", name="Descartar").click()
    open_answer(page, " ")
    press(page, "l")
    expect(page.locator("#list li")).to_have_count(3)

    open_answer(page, "cloe")
    for shown in ("Lo he pensado mejor.", "0,7 de 1 y 0,5 extra", "Sobre la primera."):
        expect(page.locator("#answer")).to_contain_text(shown)
    page.get_by_role("button", name="Mantener esta corrección").click()

    open_answer(page, "fito")
    expect(page.locator("#reasons")).to_contain_text("centrar")
    for shown in ("ausente.centrar(X)", "X = [["):
        expect(page.locator("#answer")).to_contain_text(shown)
    page.keyboard.type("1")
    page.get_by_role("button", name="Dar por revisada").dblclick()
    expect(page.locator("#review-state")).to_have_text("✓ Revisada.")

    open_answer(page, "hugo")
    expect(page.locator("#answer")).to_contain_text("PDF")
    for _ in range(page.locator("#items button").count()):
        ready(page)
        page.keyboard.type("p0,5")
        press(page, "Escape", "Shift+ArrowRight")
    saved(page)
    curso("exportar", "04", cwd=folder)
    table = rows(folder / "aula")
    assert [table[who]["estado"] for who in ("cloe", "fito", "hugo")] == [
        "calificada",
        "pendiente",
        "calificada",
    ]
    assert (stored("cloe").score, stored("fito", "centrar").score) == (1.2, 1)


def test_an_assistant_marks_offline_and_the_marks_come_back(folder, stored):
    curso("repartir", "4", "Íñigo", "Eva Sanz", "Olga", "--por-grupo", cwd=folder)
    with chromium_page("es-MX") as page:
        page.context.set_offline(True)
        warnings = []
        page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
        page.goto((folder / "aula" / "revision" / "04-pca-Eva Sanz.html").as_uri())
        ready(page)
        share_comments(page)
        page.keyboard.type("12cDe Eva.")
        expect(page.locator("#points")).to_have_value("0,7")
        press(page, "Tab", "Enter", "Enter")
        expect(page.locator("#points")).to_have_value("")
        done, place = page.inner_text("#done"), page.inner_text("#who")
        page.reload()
        ready(page)
        expect(page.locator("#done")).to_have_text(done)
        expect(page.locator("#who")).to_have_text(place)
        expect(page.locator("#saved")).to_contain_text("Guardado en este navegador")
        assert warnings == ["beforeunload"]  # nothing has been downloaded yet
        share_comments(page)
        press(page, "1", "2", "q", "Enter")
        expect(page.locator("#done")).to_have_text("3 de 3")
        with page.expect_download() as download:
            press(page, "Enter")
        expect(page.locator("#saved")).to_have_text("✓ Guardado y descargado")
        marks = folder / download.value.suggested_filename
        download.value.save_as(marks)
    assert marks.name == "notas-04-pca-Eva Sanz.json" and marks.stat().st_size < 4000
    assert json.loads(marks.read_bytes())["by"] == "Eva Sanz"
    assert "nuevas, 3; ya estaban, 0" in curso("importar", marks, cwd=folder).stdout
    for who in ("cloe", "dani", "elsa"):
        mark = stored(who).mark
        assert (mark.points, mark.comment, mark.by) == (0.7, "De Eva.", "Eva Sanz")
        assert rows(folder / "aula")[who]["estado"] == "calificada"
    assert "nuevas, 0; ya estaban, 3" in curso("importar", marks, cwd=folder).stdout


def test_a_row_held_up_by_its_lateness_says_what_to_do(folder):
    (folder / "aula" / "ajustes.toml").write_text(
        'zona_horaria = "UTC"\npenalizacion_por_dia = 10\nplazo.04 = "2026-12-20 23:59"',
        encoding="utf-8",
    )
    save(folder / "canvas" / f"inventadaines_LATE_1044_88311_{NAME}", solved())
    curso("calificar", "04", "canvas", cwd=folder)
    with chromium_page() as page, serving("revisar", folder) as address:
        page.goto(address)
        ready(page)
        press(page, "l")
        open_answer(page, "ines")
        expect(page.locator("#reasons")).to_contain_text("dias_de_retraso.04")


def test_ctrl_c_leaves_the_results_current(folder):
    with chromium_page() as page, serving("revisar", folder, stop=signal.SIGINT) as address:
        page.goto(address)
        ready(page)
        open_answer(page, "cloe")
        press(page, "1")
        saved(page)
    assert rows(folder / "aula")["cloe"][QUESTION] == "0.4"
    assert "Interrumpido" not in (folder / "revisar.log").read_text(encoding="utf-8")


def test_a_tab_whose_storage_lags_behind_causes_no_conflict(page, stored):
    open_answer(page, "cloe")
    page.evaluate("addEventListener('written', () => window.old ??= { ...localStorage })")
    press(page, "1")
    saved(page)
    page.evaluate("addEventListener('keydown', () => Object.assign(localStorage, old), true)")
    press(page, "2")
    saved(page)
    with page.expect_response("**/change*"):
        press(page, "Escape")  # only the first tick, long since stored, is sent again
        page.evaluate("dispatchEvent(new Event('written'))")
    saved(page)
    assert stored("cloe").mark.points == 0.7


def test_numbers_mean_what_was_typed_wherever_they_are_typed(page, stored):
    open_answer(page, "cloe")
    for keys, points in (("0'5", 0.5), (",25", 0.25), ("20,3", 0.3), ("1/2", 0.3), ("-0,5", 0.3)):
        page.keyboard.type(keys)
        press(page, "Escape")
        saved(page)
        assert stored("cloe").mark.points == points
    page.keyboard.type("x0,3")
    press(page, "Escape", "z")
    expect(page.locator("#origin")).to_have_text("Sin puntuar")  # and not the 0 of «0,3»
    page.keyboard.type("p7")
    page.click("#next")
    expect(page.locator("#notice")).to_contain_text("«7» no se guarda")
    expect(page.locator("#points")).to_be_focused()


def test_a_comment_reaches_a_real_group_and_nobody_else(page, folder, stored):
    open_answer(page, "dani imaginario")
    page.keyboard.type("1cSolo a Dani.")
    saved(page)
    assert (stored("elsa").score, stored("elsa").mark.comment) == (0.4, "")

    with Aula(folder / "aula").book(UNIT) as book:
        for who in ("dani", "elsa"):
            record = book.record(who)
            record.version.team = "Equipo 1"
            book.save(who, record)
    press(page, "Escape", "z")
    saved(page)
    page.reload()
    ready(page)
    page.keyboard.type("cA los dos.")
    saved(page)
    assert stored("elsa").mark.comment == "A los dos."
    page.uncheck("#share-comments")
    saved(page)
    assert [stored(who).mark.comment for who in ("dani", "elsa")] == ["A los dos.", ""]


def test_space_scrolls_after_a_criterion_is_clicked(page):
    page.add_style_tag(content="#answer { height: 300vh }")
    page.click("#rubric .option")
    press(page, "Space")
    expect(page.locator("#reading")).not_to_have_js_property("scrollTop", 0)
    expect(page.locator("#points")).to_have_value("0,4")


def test_the_failed_answers_of_an_exercise_are_given_more_points(page, stored):
    page.select_option("#queue", "centrar")
    press(page, "s")
    expect(page.locator("#list li")).to_have_count(2)
    for _ in range(2):
        expect(page.locator("#answer .failure").first).to_be_in_viewport()
        page.keyboard.type("0,5")
        press(page, "Enter")
        ready(page)
    expect(page.locator("#notice")).to_have_text("Esta es la última.")
    saved(page)
    given = [stored(who, "centrar").mark.points for who in ("abril", "blas", "fito")]
    assert given == [0.5, None, 0.5]


def test_a_file_of_the_hand_in_is_downloaded_and_never_shown(page):
    open_answer(page, "hugo")
    expect(page.locator("#answer")).to_contain_text(str(Path("submitted", "hugo", UNIT)))
    with page.expect_download() as download:
        page.locator("[data-file]").first.click()
    assert download.value.path().read_bytes() == b"%PDF-1.4"
    address = download.value.url
    assert page.request.get(address).headers["content-type"] == "application/octet-stream"
    assert page.request.get(address.replace("name=", "name=../../../aula.json&x=")).status == 404
