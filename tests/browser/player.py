"""Somebody using the app in Chromium. Every control is found by its role and its name."""

import io
import math
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.locale import translator
from scorekeeper.ui.taps import SAME_PLACE

ENGLISH = translator("en")
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE = 30_000
US, THEM = "Léa & Hugo", "Camille & Thomas"


class Player:
    def __init__(self, page):
        self.page = page
        self.taps = self.scrolls = 0
        self.requests = []
        self._last_point = None
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.requests.append(request.url))

    @classmethod
    def on(cls, browser, size=PHONE, locale="en-GB", **options):
        return cls(browser.new_context(viewport=size, locale=locale, **options).new_page())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()

    def open(self, url):
        self.page.goto(url, wait_until="domcontentloaded")
        return self.wake()

    def reload(self):
        self.page.reload(wait_until="domcontentloaded")
        return self.wake()

    def wake(self):
        """Waits for the first screen, and asks for the tree that a screen reader gets."""
        self.page.wait_for_selector("#loading", state="detached", timeout=4 * PATIENCE)
        self.page.wait_for_selector("flt-semantics-placeholder, flt-semantics", state="attached")
        self.page.evaluate("document.querySelector('flt-semantics-placeholder')?.click()")
        self.page.get_by_role("heading").first.wait_for(state="attached")
        return self

    def go(self, route):
        """Types another address of the app, and waits for its screen."""
        if not self.page.url.endswith(f"#{route}"):
            with self.screen_change():
                self.page.evaluate("route => { location.hash = route }", route)

    @contextmanager
    def screen_change(self):
        """Waits afterwards until the screen says something else than it did before."""
        before = self.page.evaluate(_ALL_WORDS)
        yield
        self.page.wait_for_function(f"before => {_ALL_WORDS} !== before", arg=before)

    def button(self, name):
        """By its whole name, or by a pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            point = self.aim(name)
            if self._last_point and math.dist(point, self._last_point) <= SAME_PLACE + 1:
                self.pause()
            self.press(point)

    def aim(self, name):
        """The middle of a button, once it is in view, enabled and still."""
        button = self._reach(self.button(name))
        expect(button).to_be_enabled(timeout=PATIENCE)
        button.hover()
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, point, times=1):
        """On the canvas, as a finger does: a click on a screen reader's node has no position."""
        style = self.page.add_style_tag(content="flt-semantics { pointer-events: none !important }")
        self.page.mouse.click(*point, click_count=times)
        style.evaluate("style => style.remove()")
        self._last_point = point
        self.taps += times

    def pick(self, km, t=ENGLISH):
        """A distance under 1000. A small screen asks for its hundreds first."""
        least = km // 100 * 100
        hundreds = t("{least} to {most} {unit}", least=least, most=least + 75)
        self.button(f"{km} {t.unit}").or_(self.button(hundreds)).first.wait_for(state="attached")
        self.tap(*[hundreds] * self.button(hundreds).count(), f"{km} {t.unit}")

    def type(self, name, text):
        field = self._reach(self.field(name))
        field.click()
        expect(field).to_be_focused(timeout=PATIENCE)
        self.next_frames()  # Flutter takes over the input element after the focus
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(text)
        self.next_frames()

    def next_frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def _reach(self, control):
        """Scrolls as a person would: Flutter moves its canvas, not the page."""
        control.wait_for(state="attached")
        size = self.page.viewport_size
        for _ in range(60):
            box = control.bounding_box()
            hidden_at = control.evaluate(_HIDDEN_AT)
            if not box or not hidden_at:
                break
            self.scrolls += 1
            self.page.mouse.move(box["x"] + box["width"] / 2, hidden_at["from"])
            self.page.mouse.wheel(0, max(min(hidden_at["by"], size["height"]), -size["height"]))
            self.next_frames()
        return control

    def _words(self, text):
        return self.page.get_by_text(text).or_(self.page.get_by_label(text))

    def sees(self, *texts):
        for text in texts:
            expect(self._words(text).first).to_be_attached(timeout=PATIENCE)

    def does_not_see(self, text):
        expect(self._words(text)).to_have_count(0, timeout=PATIENCE)

    def sees_totals(self, totals):
        """`{"Léa & Hugo": "2,825"}`, as the stones of the board give them."""
        for name, total in totals.items():
            self.sees(re.compile(rf"^{re.escape(name)}\s?: {total}(\.|$)".replace("\u202f", r"\s")))

    def download(self, name):
        with self.page.expect_download(timeout=4 * PATIENCE) as download:
            self.tap(name)
        return Path(download.value.path()).read_bytes()

    def upload(self, name, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap(name)
        chooser.value.set_files(path)

    def other_hosts(self):
        own = urlsplit(self.page.url).netloc
        asked = (urlsplit(url) for url in self.requests)
        return {url.netloc for url in asked if url.scheme not in ("blob", "data")} - {own}

    def evaluate(self, expression):
        return self.page.evaluate(f"async () => {expression}")

    def waits_for(self, expression):
        """Until some JavaScript is true. `wait_for_function` would take a promise for a yes."""
        for _ in range(4 * PATIENCE // 100):
            if self.evaluate(f"Boolean({expression})"):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"never true: {expression}")

    # The example game, in English. Firefox and WebKit play it too (webdriver.py), so these steps
    # use only tap, type, sees, pause and download.

    def start_example(self):
        self.tap("In teams")
        for place, name in enumerate(["Léa", "Hugo", "Camille", "Thomas"]):
            self.type(f"Team {place // 2 + 1}, player {place % 2 + 1}", name)
        self.tap("Start the game")

    def open_pad(self, number):
        next_hand = re.compile(rf"^(Score|Continue) hand {number}$")
        self.tap(next_hand)

    def pause(self):
        """Longer than a double tap, and than the moment after another phone changes the screen."""
        self.page.wait_for_timeout(500)

    def score_first_hand(self):
        self.open_pad(1)
        self.tap("1000 km", f"Safeties: 2, {US}", f"Coups Fourrés: 1, {US}")
        self.tap("Delayed Action: Draw pile empty", "650 km", f"Safeties: 1, {THEM}", "Save")
        self.sees_totals({US: "2,200", THEM: "750"})

    def score_second_hand(self):
        self.open_pad(2)
        self.tap("525 km", f"Safeties: 1, {US}", "1000 km", f"Safeties: 1, {THEM}")
        self.tap("Safe Trip: No 200 played", "Save")
        self.sees_totals({US: "2,825", THEM: "2,550"})

    def correct_first_hand(self):
        """The deck had not run out, and the others had 675 km."""
        self.tap(re.compile("^Hand 1:"))
        self.sees("once the draw pile is empty")
        self.tap("Correct", "Delayed Action: Draw pile empty", re.compile(f"^{THEM}: 650 km"))
        self.tap("675 km", "Save")
        self.sees_totals({US: "2,525", THEM: "2,575"})

    def sheet_text(self):
        """From the board: downloads the filled sheet and reads it."""
        self.tap("Menu", "Score sheet")
        pdf = PdfReader(io.BytesIO(self.download("Download the PDF")))
        return "\n".join(page.extract_text() for page in pdf.pages)


_ALL_WORDS = """[...document.querySelectorAll('flt-semantics-host *')].map(
  (node) => [node.ariaLabel, node.ariaCurrent, node.ariaSelected, node.textContent]
).join()"""

# Null if the control is in view; else where to put the pointer, and how far to scroll.
_HIDDEN_AT = """control => {
  const box = control.getBoundingClientRect();
  for (let up = control.parentElement; up; up = up.parentElement) {
    if (up.tagName != 'FLT-SEMANTICS') continue;
    if (!['scroll', 'hidden'].includes(up.style.overflowY)) continue;
    const view = up.getBoundingClientRect();
    if (box.top >= view.top - 1 && box.bottom <= view.bottom + 1) return null;
    const middle = (view.top + view.bottom) / 2;
    return {from: middle, by: (box.top + box.bottom) / 2 - middle};
  }
  return null;
}"""
