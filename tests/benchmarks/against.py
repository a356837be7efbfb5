"""The served app's start and taps beside those of another checkout, in turns, in one run.

python -m tests.benchmarks.against CHECKOUT
"""

import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import Archive
from tests.benchmarks.app import LIVE_TAPS, Timed, report, spots
from tests.browser.chromium import launch
from tests.browser.player import US
from tests.browser.serving import COMMAND, Served
from tests.samples import example_game

STARTS, ROUNDS = 9, 5
PAD_TAPS = ["Score hand 3", "1000 km", f"Safeties: 2, {US}", "650 km", "Save", "Undo: hand saved"]
MEASURES = ["Opening the pad", *["A key of the pad"] * 3, "Save", "Undo"]
MEASURES += ["A key of the live race"] * len(LIVE_TAPS)


def served(checkout, data):
    """Each checkout makes its own store, in its own format."""
    archive = archive_json(Archive(games=[example_game(id=name) for name in ("pad", "live")]))
    command = [*COMMAND, "import", "-", "--data", data]
    subprocess.run(command, input=archive, cwd=checkout, check=True, capture_output=True)
    return Served(data, cwd=checkout)


def compare_starts(browser, apps):
    times = [[], []]
    for _ in range(STARTS + 1):
        for app, kept in zip(apps, times, strict=True):
            page = Timed(browser, f"{app.url}#/game/pad", "Score hand")
            kept.append(page.first_screen)
            page.close()
    report(f"First screen, median of {STARTS}", *(statistics.median(t[1:]) for t in times), 1)


def compare_taps(browser, apps):
    taps = []
    for app in apps:
        board_url, live_url = f"{app.url}#/game/pad", f"{app.url}#/game/live/live"
        keys, cards = spots(browser, board_url, PAD_TAPS), spots(browser, live_url, LIVE_TAPS)
        board, race = Timed(browser, board_url, "Score hand"), Timed(browser, live_url, "to go")
        taps.append([(board, key) for key in keys] + [(race, card) for card in cards])
    times = {measure: ([], []) for measure in MEASURES}
    for turn in range(ROUNDS + 1):
        for measure, *both in zip(MEASURES, *taps, strict=True):
            for (page, spot), kept in zip(both, times[measure], strict=True):
                lap = page.tap(spot)
                if turn:  # the first round warms them up
                    kept.append(lap["screen"])
    for measure, both in times.items():
        report(f"{measure}, median of {len(both[0])}", *map(statistics.median, both), 1)


def main(other):
    with sync_playwright() as playwright, ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        apps = [
            stack.enter_context(served(checkout, scratch / name))
            for name, checkout in (("ours", Path(__file__).parents[2]), ("other", other))
        ]
        browser = launch(playwright)
        compare_starts(browser, apps)
        compare_taps(browser, apps)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
