"""What the board says of who is winning, and of who won."""

import pytest

from scorekeeper.games.game import Game
from scorekeeper.ui.board.chart import car_slots
from tests.hosts.server.client import controls
from tests.ui.user import User

pytestmark = pytest.mark.anyio
NAMES = ("Ana", "Ben", "Cléo", "Dan", "Eve", "Fay")


async def at_board(store, server, hands, count=4, page=(), **more):
    sides = [{"players": [name]} for name in NAMES[:count]]
    store.add(Game(id="g", race=1000, sides=sides, hands=hands, **more))
    return await User.arrive(server, "/game/g", **dict(page))


def totals(*rows):
    return [{"points": row} for row in rows]


def races(*rows):
    return [{"sides": [{"km": km} for km in row]} for row in rows]


async def test_the_leader_and_the_gap_are_marked(store, server):
    user = await at_board(store, server, totals([925, 2000, 450, 0], [1000, 200, 25, 0]))
    await user.sees("Ben leads by 275", "Ben: 2,200. 2,800 to go", "Ana: 1,925. 275 behind")
    assert "Hand 2: Ana 1,000; Ben 200; Cléo 25; Dan 0" in user.buttons()
    assert not user.shows("Chart of the totals")
    await user.tap("Replay the game")
    assert user.shows("Chart of the totals")


@pytest.mark.parametrize(
    ("row", "said"),
    [([5, 5, 5, 5], "All level"), ([5, 0, 5, 0], "Level in the lead: Ana and Cléo")],
)
async def test_a_tie_has_no_leader(store, server, row, said):
    assert (await at_board(store, server, totals(row))).shows(said)


async def test_an_evening_of_races_shows_distances_and_a_tally(store, server):
    hands = races([1000, 725, 850, 400], [650, 1000, None, None], [900, 1000, 275, 950])
    user = await at_board(store, server, hands, rules="dujardin-race")
    await user.sees("Race 3: Ben wins", "Dan: 950. 2nd", "Ben: 2 races", "Ana: 1 race")
    assert user.buttons()["One more race"]
    await user.tap("Race 2:…")
    await user.sees("Ben: 1,000 km. 1st", "Ana: 650 km. 2nd")


async def test_the_end_is_a_podium_with_highlights(store, server):
    hands = totals([1500, 300, 900, 0], [200, 5400, 1900, 25])
    user = await at_board(store, server, hands, ended=True, title="<b>Noël</b>")
    await user.sees("Ben wins. <b>Noël</b>", "Ben: 5,700. Winner", "Cléo: 2,800. 2nd")
    await user.sees("Dan: 25. 4th", "Won by 2,900 points", "Came back from 1,200 points behind")


async def test_a_game_with_no_hands_has_no_winner_and_no_picture(store, server):
    user = await at_board(store, server, [], ended=True)
    assert (user.shows("No winner"), user.shows("Winner")) == (True, False)
    assert "Send the result" not in user.buttons()


async def test_a_past_game_known_by_its_winner(store, server):
    user = await at_board(store, server, [], 2, ended=True, result=[None, None], winners=[1])
    await user.sees("Ben wins", "Ben: –. Winner")
    assert not user.shows("2nd")


async def test_each_car_on_the_chart_is_at_the_height_of_its_total(store, server):
    wide = {"width": 1280, "height": 800}
    user = await at_board(store, server, totals([925, 2000, 900, 875, 925, 0]), 6, wide)
    chart = next(one for one in controls(user.client.page) if "Chart of" in one.get("label", ""))
    tops = [one["top"] for one in controls(chart) if one["_c"] == "Image"]
    assert tops[1] < tops[0] == tops[4] < tops[2] < tops[3] < tops[5]


def test_cars_that_would_cover_each_other_queue_up_behind_the_highest():
    assert car_slots([100, 20, 105, 100, 60], 14) == [0, 0, 2, 1, 0]
