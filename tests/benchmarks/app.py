"""The served app beside a bare Flet page, and a large store beside a new one, in one run.

python -m tests.benchmarks.app [start] [taps] [clicks] [store]

Each time runs until the answer's picture is presented (see `stopwatch.js`), at 390x844.
The two things compared take turns, so that a busy machine slows both.
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from scorekeeper.games.archive import Archive
from scorekeeper.store import Store
from scorekeeper.ui.taps import DOUBLE_TAP_SECONDS
from tests.browser.chromium import launch
from tests.browser.player import THEM, US, Player
from tests.browser.serving import Served
from tests.samples import example_game

STOPWATCH = (Path(__file__).parent / "stopwatch.js").read_text()
BARE = (sys.executable, "-m", "tests.benchmarks.bare_page")
TAP_ROUNDS, STARTS, STORE_ROUNDS = 15, 11, 9
PAD_TAPS = [
    "1000 km",
    f"Safeties: 2, {US}",
    f"Coups Fourrés: 1, {US}",
    "Delayed Action: Draw pile empty",
    "650 km",
    f"Safeties: 1, {THEM}",
]
LIVE_TAPS = [f"100 km, {US}", f"200 km, {US}", f"75 km, {THEM}"]
LIVE_TAPS += [f"Take back the last card of {side}" for side in (US, THEM, US)]


class Timed:
    """A page with the screen reader's tree off, as most people have it, tapped by position."""

    def __init__(self, browser, url, marker, touch=True):
        self.page = Player.on(browser, has_touch=touch).page
        self.press = self.page.touchscreen.tap if touch else self.page.mouse.click
        self.page.add_init_script(f"window.firstMarker = {json.dumps(marker)};{STOPWATCH}")
        self.page.goto(url)
        self.first_screen = self._lap()["screen"]

    def tap(self, spot, marker=""):
        self.page.evaluate("marker => Object.assign(stopwatch, {marker, laps: []})", marker)
        self.press(*spot)
        return self._lap()

    def _lap(self):
        self.page.wait_for_function("stopwatch.laps.length", polling=100)
        # Ripples and moving cars end before the next tap, on either page.
        self.page.wait_for_function("performance.now() - stopwatch.painted > 250", polling=100)
        return self.page.evaluate("stopwatch.laps[0]")

    def close(self):
        self.page.context.close()


def spots(browser, url, names):
    """Where these buttons are, found by tapping them in turn with the tree on."""
    found = []
    with Player.on(browser).open(url) as user:
        for name in names:
            user.button(name).wait_for()
            user.pause()
            box = user.button(name).bounding_box()
            found.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
            user.tap(name)
        user.pause()
    return found


def report(title, ours, theirs, goal, unit="ms"):
    verdict = "met" if ours / theirs <= goal else "MISSED"
    print(f"{title}: {ours:.0f} / {theirs:.0f} {unit} = {ours / theirs:.2f}x ({goal}x: {verdict})")


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def taps(browser, app, bare, touch):
    url = f"{app.url}#/game/example/pad"
    *keys, again = spots(browser, url, [*PAD_TAPS, "Discard this entry"])
    pad, page = Timed(browser, url, "how far", touch), Timed(browser, bare.url, "Bare page", touch)
    live_url = f"{app.url}#/game/followed/live"
    cards = spots(browser, live_url, LIVE_TAPS)
    race = Timed(browser, live_url, "to go", touch)
    ours, theirs, live, goal = [], [], [], 1.2 if touch else 1.4
    for turn in range(TAP_ROUNDS + 1):
        for key, card in zip(keys, cards, strict=True):
            laps = pad.tap(key), page.tap((50, 25)), race.tap(card)
            if turn:  # the first round warms them up
                for kept, lap in zip((ours, theirs, live), laps, strict=True):
                    kept.append(lap)
        pad.tap(again)
        pad.tap((150, 80))  # the first side's card, which clears the notice
    for name, figure in (("median", statistics.median), ("95th percentile", p95)):
        both = (figure([lap["screen"] for lap in laps]) for laps in (ours, theirs))
        report(f"{'Tap' if touch else 'Click'} to screen, {name} of {len(ours)}", *both, goal)
        both = (figure([lap["screen"] for lap in laps]) for laps in (live, ours))
        report("  the live race / the pad", *both, 1.0)
    answers = (statistics.median(lap["answer"] for lap in laps) for laps in (ours, theirs))
    print("  of which waiting for the server, median: {:.0f} / {:.0f} ms".format(*answers))
    memory = (psutil.Process(one.process.pid).memory_info().rss / 2**20 for one in (app, bare))
    report("Server memory after those taps", *memory, 1.5, "MB")
    pad.close()
    race.close()
    page.close()


def start(browser, app, bare):
    times = {"Score hand": [], "Bare page": []}
    for _ in range(STARTS + 1):
        for marker, served in zip(times, (app, bare), strict=True):
            page = Timed(browser, served.url, marker)
            times[marker].append(page.first_screen)
            page.close()
    medians = (statistics.median(runs[1:]) for runs in times.values())
    report(f"First screen, empty cache, median of {STARTS}", *medians, 1.1)


def stocked(folder, games, hands):
    """`games` in all, the last of them under way with `hands` hands."""
    example = example_game()
    played = list(islice(cycle(example.hands), hands))
    past = [
        example.changed(
            id=f"past{n}", ended=True, sides=[{"players": [f"P{n % m}"]} for m in (37, 41)]
        )
        for n in range(games - 1)
    ]
    with Store(folder) as store:
        store.import_archives([Archive(games=past)])
        store.add(example.changed(id="example", hands=played, rules={"target": 1_000_000}))
    return folder


def store(browser, scratch):
    steps = {"Saving a hand": [], "Opening the history": [], "Opening the board": []}
    with ExitStack() as stack:
        pages = []
        for name, games, hands in (("large", 5000, 200), ("new", 1, 2), ("small", 7, 7)):
            app = stack.enter_context(Served(stocked(scratch / name, games, hands)))
            path = [f"Score hand {hands + 1}", "1000 km", "650 km", "Save", "Undo: hand saved"]
            where = spots(browser, app.url, [*path, "Menu", "History", "Back"])
            pages.append((Timed(browser, app.url, "Score hand"), where))
        for _ in range(STORE_ROUNDS + 1):
            for page, (score, first, second, save, undo, menu, history, back) in pages:
                for spot in (score, first, second):
                    page.tap(spot)
                steps["Saving a hand"].append(page.tap(save, "Score hand"))
                page.tap(undo)
                page.tap(menu)
                steps["Opening the history"].append(page.tap(history, "Search by player"))
                page.tap(back)
                time.sleep(DOUBLE_TAP_SECONDS)  # the next tap is in the same place
                steps["Opening the board"].append(page.tap(back, "Score hand"))
        for page, _ in pages:
            page.close()
    # A new store also has less to draw. The small one fills the same screens as the large one.
    for name, at in (("a new store with 2 hands", 1), ("7 hands among 7 games", 2)):
        print(f"200 hands among 5,000 games / {name}, median of {STORE_ROUNDS}:")
        for title, laps in steps.items():
            both = (statistics.median(lap["screen"] for lap in laps[3 + n :: 3]) for n in (0, at))
            report(f"  {title}", *both, 1.3)


def main(parts):
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, scratch = launch(playwright), Path(folder)
        with (
            Served(
                scratch / "app", games=[example_game(id=name) for name in ("followed", "example")]
            ) as app,
            Served(scratch, command=BARE) as bare,
        ):
            if "start" in parts:
                start(browser, app, bare)
            if "taps" in parts:
                taps(browser, app, bare, touch=True)
            if "clicks" in parts:
                taps(browser, app, bare, touch=False)
        if "store" in parts:
            store(browser, scratch)


if __name__ == "__main__":
    main(sys.argv[1:] or ["start", "taps", "clicks", "store"])
