"""Hands entered on the pad and followed live, on a phone whose browser shows its bars."""

import re

import pytest

from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from tests.browser.player import Player
from tests.browser.serving import Served

WITH_BARS = {"width": 390, "height": 664}
NEXT = "Next player"

# Each button's name and place, and whether all of it can be seen.
BUTTONS = """() => Object.fromEntries([...document.querySelectorAll('[role=button]')].map((one) => {
  const box = one.getBoundingClientRect();
  const whole = box.height >= 47.5 && box.bottom <= innerHeight + 1 && box.right <= innerWidth + 1;
  return [one.ariaLabel || one.textContent, [Math.round(box.x), Math.round(box.y), whole]];
}))"""


def table(count, race, rules="classic", game_id="game"):
    sides = [{"players": [name]} for name in ["Ana", "Ben", "Cléo", "Dan", "Eve", "Flo"][:count]]
    return Game(id=game_id, race=race, rules=rules, sides=sides)


def stored(app):
    with Store(app.data, backups=False) as store:
        return store.get("game")


def cards(name, *distances):
    return [f"{km} km, {name}" for km in distances]


def test_four_sides_in_both_spoken_orders_with_a_slip_get_the_same_score(browser, tmp_path):
    with (
        Served(tmp_path, games=[table(4, 1000)]) as app,
        Player.on(browser, WITH_BARS).open(app.url) as player,
    ):
        # "500 and two safeties. 625, no, 650. A thousand, with no 200. Nothing, but a coup fourré."
        player.tap("Score hand 1", "500 km", "Safeties: 2, Ana", NEXT, "625 km", "650 km", NEXT)
        player.tap("1000 km", "Safe Trip: No 200 played", NEXT, "0 km", "Coups Fourrés: 1, Dan")
        player.tap("Save")
        player.sees_totals({"Ana": "700", "Ben": "650", "Cléo": "2,200", "Dan": "400"})
        # "Two safeties and 500", and so on. Ben's slip is noticed only at the end.
        player.tap("Score hand 2", "Safeties: 2, Ana", "500 km", NEXT, "625 km", NEXT, "1000 km")
        player.tap(NEXT, "Coups Fourrés: 1, Dan", "0 km", "Safe Trip: No 200 played")
        player.tap("Ben, 625 km", "650 km", "Save")
        player.sees_totals({"Ana": "1,400", "Ben": "1,300", "Cléo": "4,400", "Dan": "800"})
        assert player.scrolls == 0
        first, second = stored(app).hands
    assert first == second


def test_a_hand_followed_live_through_an_extension_scores_as_on_the_pad(browser, tmp_path):
    before = [*cards("Ana", 200, 100), "Coup Fourré, Ben", *cards("Ben", 100, 100, 100, 100)]
    before += [*cards("Ana", 200, 100, 75), "Safety, Ana", *cards("Ben", 75), *cards("Ana", 25)]
    after = [*cards("Ana", 100, 50), *cards("Ben", 100, 100, 100, 100, 100, 25)]
    with (
        Served(tmp_path, games=[table(3, 700)]) as app,
        Player.on(browser, WITH_BARS).open(app.url) as player,
    ):
        player.tap("Follow live", *before)
        player.sees("Ana: 700 km! Stop, or go on?")
        player.tap("Extension", *after[:2])
        player.reload().sees("Ana: 850 km. 150 to go: 100 + 50, or 75 + 75")
        player.tap(*after[2:], "Delayed Action", "Save")
        player.sees_totals({"Ana": "950", "Ben": "3,100", "Cléo": "200"})
        assert (player.taps, player.scrolls) == (len(before) + len(after) + 4, 0)

        player.tap("Score hand 2", "850 km", "Safeties: 1, Ana", NEXT, "1000 km")
        player.tap("Coups Fourrés: 1, Ben", "Called the extension: Ana", "Safe Trip: No 200 played")
        player.tap("Delayed Action: Draw pile empty", NEXT, "0 km", "Save")
        player.sees_totals({"Ana": "1,900", "Ben": "6,200", "Cléo": "400"})
        live, on_the_pad = stored(app).hands
    assert live == on_the_pad


def test_an_evening_of_three_races_under_today_s_box(browser, tmp_path):
    with (
        Served(tmp_path, games=[table(4, 1000, "dujardin-race")]) as app,
        Player.on(browser, WITH_BARS).open(app.url) as player,
    ):
        player.tap("Start race 1", *cards("Ben", 200, 75), *cards("Dan", 50, 100))
        player.tap("Take back the last card of Dan", *cards("Ana", 200, 200, *[100] * 6))
        player.sees("Ana wins the race.", re.compile("^Ben: 275 km. 2nd"))
        player.tap("Save", "One more race", "Cléo won")
        player.sees("Race 2 saved.")
        player.tap("One more race", "Switch to the pad", "1000 km", "Save")
        player.sees("Race 3 saved.")
        assert player.scrolls == 0
        game = stored(app)
    assert [hand.facts for hand in game.hands] == [
        Hand(sides=[{"km": 1000}, {"km": 275}, {"km": 0}, {"km": 50}]),
        Hand(sides=[{}, {}, {"km": 1000}, {}]),
        Hand(sides=[{"km": 1000}, {}, {}, {}]),
    ]
    assert standings(game).totals == (2, 0, 1, 0)


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (844, 390)], ids=str)
def test_the_keys_stay_put_and_in_view(browser, tmp_path, size):
    def holds_still(game_id, screen, key, then):
        player.go(f"/game/{game_id}/{screen}")
        player.aim(key)
        player.pause()
        first = player.page.evaluate(BUTTONS)
        then()
        player.pause()
        last = player.page.evaluate(BUTTONS)
        assert [name for name, (*_, whole) in (first | last).items() if not whole] == []
        assert len(first.keys() & last.keys()) > 15
        assert [name for name in first.keys() & last.keys() if first[name] != last[name]] == []

    def hand():
        player.tap("Coups Fourrés: 1, Ana")
        player.pick(700)
        player.tap(re.compile("^Ben[:,] Distance"))
        player.pick(0)
        player.sees("Safe Trip")

    def race():
        player.tap(*cards("Ana", 200, 200, 100, 100, 100), "Extension")
        player.sees("Extension called by Ana")

    games = [table(2, 700, game_id="two"), table(6, 700, game_id="six")]
    viewport = dict(zip(("width", "height"), size, strict=True))
    with (
        Served(tmp_path, games=[*games, table(4, 700, game_id="four")]) as app,
        Player.on(browser, viewport).open(app.url) as player,
    ):
        holds_still("two", "pad", "Safeties: 1, Ana", hand)
        holds_still("six", "pad", "Flo, Distance?", hand)
        holds_still("four", "live", "25 km, Dan", race)
        assert player.scrolls == 0


def test_with_large_text_the_keys_and_the_name_are_in_view_and_a_notice_covers_none(
    browser, tmp_path
):
    with (
        Served(tmp_path, games=[table(4, 1000)]) as app,
        Player.on(browser, WITH_BARS).open(app.url + "#/game/game/pad") as player,
    ):
        player.page.evaluate("document.documentElement.style.fontSize = '200%'")
        player.tap("600 to 675 km", "650 km", NEXT, "1000 km", NEXT)
        player.sees("Cléo: how far?")
        before = player.page.evaluate(BUTTONS)
        player.tap("1000 km")
        player.sees("Only one can finish, and it is Ben.")
        assert player.page.evaluate(BUTTONS) == before
        assert player.scrolls == 0
        player.tap("Coups Fourrés: 1, Cléo")
        assert player.scrolls > 0
        tab = "Cléo, Distance?, 1 safety, 1 Coup Fourré"
        player.sees(tab)
        assert player.page.evaluate(BUTTONS)[tab] == before["Cléo, Distance?"]
