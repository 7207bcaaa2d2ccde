"""What is typed belongs to one answer, and is stored whole or not at all."""

import random
import time
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from autograder.marking.page_data import alias
from tests.helpers.browser import chromium_page, serving

pytestmark = pytest.mark.slow

STUDENTS = ("abril", "blas", "cloe", "dani", "elsa", "fito", "gema", "hugo")
SAME_FILE = ("dani", "elsa")  # they share points, and no comment
RUBRIC = (0.4, 0.3, 0.3)
NUMBERS = ("0,25", "0.85", "0'65", "0,95")  # no beginning of one is another


@dataclass
class Mark:
    ticks: set | None = None
    typed: float | None = None
    comment: str = ""

    @property
    def points(self):
        if self.typed is not None or self.ticks is None:
            return self.typed
        return round(sum(RUBRIC[index] for index in self.ticks), 6)


@dataclass
class Marker:
    """Does things to the page at random, and keeps in `marks` what they were meant to do."""

    page: object
    rng: random.Random
    marks: dict = field(default_factory=lambda: {who: Mark() for who in STUDENTS})

    def in_view(self):
        expect(self.page.locator("#panel")).to_have_attribute("aria-busy", "false")
        place = self.page.evaluate("location.hash")
        return next(who for who in STUDENTS if place.endswith(alias(who)))

    def give(self, **points):
        who = self.in_view()
        for student in SAME_FILE if who in SAME_FILE else [who]:
            vars(self.marks[student]).update(points)

    def tick(self):
        index, ticks = self.rng.randrange(3), self.marks[self.in_view()].ticks or set()
        self.give(ticks=ticks ^ {index} or None, typed=None)
        if self.rng.random() < 0.5:
            self.page.keyboard.press(str(index + 1))
        else:
            self.page.locator("#rubric .option").nth(index).click()

    def tick_none(self):
        self.give(ticks=None if self.marks[self.in_view()].ticks == set() else set(), typed=None)
        self.page.keyboard.press("0")

    def start_number(self, text):
        """In its box or outside it, where the 0 may be left out."""
        self.in_view()
        ways = [f"p{text}", f" {text}", f" ,{text[2:]}"] if len(text) > 1 else [f"p{text}"]
        self.page.keyboard.type(self.rng.choice(ways))

    def number(self):
        text = self.rng.choice(NUMBERS)
        self.start_number(text)
        self.give(typed=float(f"0.{text[2:]}"))
        self.rng.choice([self.move, self.move, self.comment, self.escape])()

    def abandoned_number(self):
        self.start_number(self.rng.choice(NUMBERS)[: self.rng.randint(1, 3)])
        self.close()

    def comment(self):
        word = f"w{self.rng.randrange(1000)}"
        self.marks[self.in_view()].comment += word
        for key in ("c", "End", *word):
            self.page.keyboard.press(key)
        self.rng.choice([self.escape, self.click_in_list, self.close])()

    def escape(self):
        self.page.keyboard.press("Escape")

    def click_in_list(self):
        self.page.locator("#list li").nth(self.rng.randrange(len(STUDENTS))).click()

    def move(self):
        key = self.rng.choice(["ArrowLeft", "ArrowRight", "Enter", None])
        self.page.keyboard.press(key) if key else self.click_in_list()

    def stray_key(self):
        self.page.keyboard.press(self.rng.choice(["Space", "PageDown", "7", "k", "Backspace"]))

    def close(self):
        context, address = self.page.context, self.page.evaluate("location.href")
        self.page.close()
        self.page = context.new_page()
        self.page.goto(address)
        self.in_view()

    def act(self):
        actions = [self.tick, self.tick_none, self.number, self.comment, self.move, self.stray_key]
        self.rng.choices([*actions, self.abandoned_number], [4, 2, 4, 2, 4, 2, 1])[0]()


@pytest.mark.parametrize("seed", [1, 2])
def test_random_work_stores_what_was_meant(folder, stored, seed):
    with chromium_page() as page, serving("revisar", folder) as address:
        sent = []
        page.context.on("request", lambda request: sent.extend(request.post_data_json or []))
        page.goto(address)
        marker = Marker(page, random.Random(seed))
        for _ in range(3):
            for _ in range(15):
                marker.act()
            expect(marker.page.locator("#saved")).to_have_text("✓ Guardado")
            marks = {who: stored(who).mark for who in STUDENTS}
            assert {who: (mark.points, mark.comment) for who, mark in marks.items()} == {
                who: (mark.points, mark.comment) for who, mark in marker.marks.items()
            }
    typed = {change["after"]["typed"] for change in sent} - {None}
    assert typed and typed <= {0.25, 0.85, 0.65, 0.95}


def test_closing_warns_of_a_number_and_sends_the_rest(folder, stored):
    with chromium_page() as page, serving("revisar", folder) as address:
        page.goto(address)
        who = Marker(page, random.Random(0)).in_view()
        page.keyboard.type("cOjo.")
        page.keyboard.press("Escape")
        page.keyboard.type("0")
        expect(page.locator("#saved")).to_have_text("✓ Guardado")  # a slow typist's 0
        page.keyboard.type(",9")
        with page.expect_event("dialog") as warning:
            page.close(run_before_unload=True)
        warning.value.accept()
        deadline = time.monotonic() + 30
        while stored(who).mark.points is not None and time.monotonic() < deadline:
            time.sleep(0.2)
    assert (stored(who).mark.points, stored(who).mark.comment) == (None, "Ojo.")
