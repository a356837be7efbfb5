"""A second tap on the same pixel, once the screen has changed under it."""

import re
import sys
import time

import pytest

from scorekeeper.games.game import Game
from scorekeeper.store import Store
from tests.browser.player import THEM, US, Player
from tests.browser.serving import Served
from tests.samples import example_game

# Every second tap is soon enough to be ignored, however busy the machine is.
PATIENT = (
    "from scorekeeper.ui import taps; taps.DOUBLE_TAP_SECONDS = 3600;"
    "from scorekeeper.cli import main; main()"
)


@pytest.fixture
def app(tmp_path):
    games = [example_game(id="example"), example_game(id="over", rules={"target": 2800})]
    with Served(tmp_path / "data", games=games, command=(sys.executable, "-c", PATIENT)) as served:
        yield served


def test_a_double_tap_is_one_tap_and_a_tap_elsewhere_counts_at_once(browser, app):
    def twice(route, name, *then_sees):
        player.go(route)
        point = player.aim(name)
        player.press(point)
        player.sees(*then_sees)
        player.press(point)

    with Player.on(browser) as player, Store(app.data, backups=False) as store:
        player.open(app.url)
        twice("/game/over", "End the game", "Final score")  # Rematch takes its place
        player.tap("Menu")
        player.sees("Reopen the game")
        assert len(store.summaries()) == 2

        twice("/game/example/hand/1", "Correct", "Correct hand 1")  # and Save, this one's
        player.tap(f"Safeties: 2, {THEM}")
        player.sees("Total 850")

        twice("/game/example/pad", "650 km", f"{US}: 650 km")  # the keys are then the next side's
        player.tap(f"Safeties: 1, {THEM}")
        player.sees(re.compile(f"^{THEM}: Distance.*Total 100"))


def test_a_double_tap_that_begins_on_a_screen_reader_s_node_is_one_tap(browser, app):
    with Player.on(browser) as player:
        player.open(app.url + "#/game/example/pad")
        player.page.mouse.click(120, 20)  # the title: it gives the page the keyboard
        for key in [*"1000", "Enter", *"650"]:
            player.page.keyboard.press(key)
        x, y = player.aim("Save")
        edge = (x - 40, y)
        player.page.mouse.click(*edge)
        player.sees("Score hand 4")
        player.press(edge)
        player.pause()
        assert player.button("Score hand 4").count() == 1
    with Store(app.data, backups=False) as store:
        assert len(store.get("example").hands) == 3


def overlap(first, second):
    return all(
        first[start] < second[start] + second[size] and second[start] < first[start] + first[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def evening():
    """One race has been won, so the board offers another."""
    sides = [{"players": [name]} for name in ("Ana", "Ben", "Cléo", "Dan", "Eve", "Flo")]
    hands = [{"sides": [{"km": 1000}, {}, {}, {}, {}, {}]}]
    return Game(id="evening", race=1000, rules="dujardin-race", sides=sides, hands=hands)


def test_on_a_slow_device_a_double_tap_is_timed_by_the_finger(browser, tmp_path):
    """The second tap is made 0.15 s after the first, and reaches the page long after."""

    def touch(point, made_at):
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": made_at}
            device.send("Input.dispatchTouchEvent", event)

    def slow_double_tap(name, then_sees):
        point, made_at = player.aim(name), time.time()
        touch(point, made_at)
        player.sees(then_sees)
        player.pause()  # Python's own clock would now let it through
        touch(point, made_at + 0.15)

    with (
        Served(tmp_path, games=[example_game(id="example")]) as app,
        Player.on(browser, has_touch=True).open(app.url + "#/game/example/pad") as player,
    ):
        device = player.page.context.new_cdp_session(player.page)
        device.send("Emulation.setCPUThrottlingRate", {"rate": 6})
        slow_double_tap("650 km", f"{THEM}: how far?")
        player.tap(f"Safeties: 1, {THEM}")
        player.sees(re.compile(f"^{THEM}: Distance.*Total 100"))
        player.tap("Follow live")
        slow_double_tap(f"25 km, {US}", f"{US}: 675 km")
        player.sees(f"{US}: 700 km")  # two cards alike are meant


@pytest.mark.parametrize("size", [(568, 320), (320, 568)], ids=str)
def test_no_lasting_key_lands_where_another_was(browser, tmp_path, size):
    def place(name):
        player.aim(name)
        return player.button(name).bounding_box()

    with (
        Served(tmp_path, games=[evening(), example_game(id="example")]) as app,
        Player.on(browser, {"width": size[0], "height": size[1]}).open(app.url) as player,
    ):
        player.go("/game/evening")
        one_more = place("One more race")
        player.tap("One more race")
        assert not any(overlap(one_more, place(f"{name} won")) for name in ("Ana", "Flo"))

        player.go("/game/example/pad")
        player.tap("Enter totals only", "5", "Next team", "7")
        save = place("Save")
        player.tap("Save")
        assert not overlap(save, place("Undo"))
