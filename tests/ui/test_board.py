"""What the board says of who is winning, and of who won."""

import pytest

from scorekeeper.games.game import Game
from tests.hosts.server.client import controls
from tests.ui.user import User

pytestmark = pytest.mark.anyio
TV = {"width": 1920, "height": 1080}
NAMES = ("Ana", "Ben", "Cléo", "Dan", "Eve", "Fay")


def game(hands, count=4, start=0, **more):
    """`start` is Ben's head start."""
    sides = [{"players": [name], "start": start * (name == "Ben")} for name in NAMES[:count]]
    return Game(**{"id": "g", "race": 1000, "sides": sides, "hands": hands, **more})


def medals(user):
    return [part for part in controls(user.client.page) if part.get("border_radius") == 19]


def chart(user):
    return next(part for part in controls(user.client.page) if "Chart of" in part.get("label", ""))


async def at_board(store, server, hands, count=4, page=(), **more):
    store.add(game(hands, count, **more))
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


async def test_the_end_is_a_podium_with_three_lines_and_the_replay_has_every_highlight(
    store, server
):
    hands = totals([1500, 300, 900, 0], [200, 5400, 1900, 25])
    user = await at_board(store, server, hands, ended=True, title="<b>Noël</b>")
    await user.sees("Ben wins. <b>Noël</b>", "Ben: 5,700. Winner", "Cléo: 2,800. 2nd")
    await user.sees("Dan: 25. 4th")
    assert len(medals(user)) == 3
    await user.tap("Replay the game")
    await user.sees("Won by 2,900 points", "Came back from 1,200 points behind", "changed once")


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
    tops = [part["top"] for part in controls(chart(user)) if part["_c"] == "Image"]
    assert tops[1] < tops[0] == tops[4] < tops[2] < tops[3] < tops[5]


async def test_the_charts_lines_end_at_the_last_hand_and_cars_that_are_level_queue(store, server):
    user = await at_board(store, server, totals([900, 900, 900], [25, 25, 0]), 3, TV)
    parts = list(controls(chart(user)))
    last_hand = next(part["x"] for part in parts if part.get("value") == "2")
    ends = [part["elements"][-1]["x"] for part in parts if part["_c"] == "Path"]
    assert ends == [last_hand] * 3
    assert len({part["left"] for part in parts if part["_c"] == "Image"}) == 3


async def test_equals_share_a_step_and_nobody_is_left_off_the_podium(store, server):
    user = await at_board(store, server, totals([900, 900, 5000, 900, 900, 0]), 6, ended=True)
    await user.sees("Cléo: 5,000. Winner", "Fay: 0. 6th")
    await user.sees(*(f"{name}: 900. 2nd" for name in ("Ana", "Ben", "Dan", "Eve")))
    assert [part.get("value") for part in controls(user.client.page)].count("2nd") == 1


async def test_the_board_says_the_distance_and_the_referee_is_one_tap_away(store, server):
    user = await at_board(store, server, totals([100, 0]), 2, race=700)
    await user.sees("Race to 700 km · First to 5,000 points")
    await user.tap("Referee", "Back")
    assert user.buttons()["Score hand 2"]


async def test_the_menu_has_ten_rows_and_leads_to_the_rest(user):
    await user.tap("Menu")
    assert len(user.buttons().keys() - {"Back"}) == 10
    await user.tap("Edit or delete the game")
    assert {"Date and title", "Change the rules", "Keep as a favourite"} < user.buttons().keys()
    await user.tap("Delete the game")
    await user.sees("Game deleted.")
    await user.tap("Undo")
    await user.sees("2,825")
    await user.go("/menu")
    assert len(user.buttons().keys() - {"Back"}) == 9


async def test_a_head_start_is_shown_as_one_and_is_in_no_hand(store, server):
    said = "Head start: 500 points for Ben"
    user = await at_board(store, server, totals([700, 300]), 2, start=500)
    await user.sees(said, "Ben leads by 100", "Ben: 800")
    await user.tap("Hand 1: Ana 700; Ben 300")
    await user.sees("Game so far: 800. With a head start of 500")
    await user.tap("Back", "Replay the game", "One hand back")
    await user.sees(said, "Ben: 500. Head start")
    await user.tap("Back", "Menu", "End the game now")
    await user.go("/game/g/picture")
    await user.sees("Ben wins", said)


async def test_a_head_start_in_races_can_beat_the_winner_of_the_only_race(store, server):
    more = {"rules": {"preset": "dujardin-race", "target": 3}, "start": 2, "ended": True}
    user = await at_board(store, server, races([1000, 725]), 2, **more)
    await user.sees("Ben: 2 races. Winner", "Ana: 1 race. 2nd")


async def test_the_story_is_told_pictured_and_opens_the_rematch(store, server):
    for day in (1, 2):
        earlier = game(totals([0, 5500]), 2, id=f"old{day}", ended=True)
        store.add(earlier.changed(started_at=f"2020-01-0{day}T12:00:00Z"))
    user = await at_board(store, server, totals([100, 5000]), 2, ended=True)
    await user.sees("3 wins in a row")
    assert len(medals(user)) == 3
    await user.go("/game/g/picture")
    assert (user.shows("3 wins in a row"), len(medals(user))) == (True, 1)
    await user.tap("Back", "Rematch")
    await user.sees("Ben\xa03, Ana\xa00")


async def test_a_wide_screen_shows_the_last_hand_as_it_was_scored(store, server):
    hand = {"sides": [{"km": 1000, "safeties": 1}, {"km": 450}], "safe_trip": True}
    user = await at_board(store, server, [hand], 2, TV)
    lines = ["1,000 km", "Safeties +100", "Trip Completed +400", "Safe Trip +300"]
    await user.sees(" · ".join(line.replace(" ", "\xa0") for line in lines))
    await user.sees("+1,800", "+450", "Chart of the totals")
    await user.tap("Last hand…")
    assert user.buttons()["Correct"]


async def test_a_key_that_ends_the_game_is_not_where_rematch_comes(store, server):
    user = await at_board(store, server, totals([5000, 0]), 2)
    await user.sees("Ana wins!")
    assert list(user.buttons())[-2:] == ["End the game", "Play on"]
    await user.tap("End the game")
    assert list(user.buttons())[-2:] == ["Send the result", "Rematch"]


@pytest.mark.parametrize("route", ["/", "/game/g"])
async def test_a_second_host_screen_follows_a_rematch(store, server, route):
    first = await at_board(store, server, totals([5000, 0]), 2)
    second = await User.arrive(server, route)
    await first.tap("End the game")
    await second.sees("Final score")
    await first.tap("Rematch")
    assert second.buttons()["Score hand 1"]


async def test_two_rematches_at_once_make_one_game_for_the_hosts_and_the_guests(store, server):
    first = await at_board(store, server, totals([5000, 0]), 2, ended=True)
    second = await User.arrive(server, "/game/g")
    await server.sharing.start("g")
    guest = await User.arrive(server, link=server.sharing.links.score)
    for screen in (first, second):  # both tap before either hears of the other
        await screen.client.event(screen.buttons()["Rematch"], "click")
    await first.settle()
    assert len(store.export().games) == 2
    assert server.sharing.keys.game == store.current_id()
    assert all(screen.buttons()["Score hand 1"] for screen in (first, second, guest))

    await second.go("/game/g")
    await second.tap("Go to the rematch")
    assert len(store.export().games) == 2


async def test_an_old_unfinished_game_is_not_taken_for_the_rematch(store, server):
    store.add(game(totals([25, 0]), 2, id="old", started_at="2020-01-01T12:00:00Z"))
    user = await at_board(store, server, totals([5000, 0]), 2, ended=True)
    await user.tap("Rematch")
    assert user.buttons()["Score hand 1"]


@pytest.mark.parametrize("page", [{}, TV])
async def test_a_watcher_who_arrives_in_mid_race_sees_it_and_then_the_board(store, server, page):
    host = await at_board(store, server, totals([1200, 300]), 2, rules="classic")
    await server.sharing.start("g")
    await host.tap("Follow live", "200 km, Ana")
    watcher = await User.arrive(server, link=server.sharing.links.watch, **page)
    await watcher.sees("Ana: 200 km", "1,400")
    await host.tap("Discard this entry")
    await watcher.sees("Ana leads by 900")


async def test_guests_are_told_that_the_game_was_deleted_until_it_is_back(user, server):
    await server.sharing.start("example")
    guest = await User.arrive(server, link=server.sharing.links.score)
    await user.tap("Menu", "Edit or delete the game", "Delete the game")
    assert guest.shows("The host has deleted this game.")
    await user.tap("Undo")
    assert guest.buttons()["Score hand 3"]


async def test_the_host_lets_a_tv_in_by_typing_its_code(user, server):
    await user.tap("Menu", "Share with the table", "Start sharing")
    await user.sees(server.sharing.address.url().rstrip("/"))
    television = server.sharing.waiting_room.enter("127.0.0.3")
    await user.type("Code on the TV", "12")
    await user.tap("Let it watch")
    assert (user.shows("No screen is showing that code"), television.admitted) == (True, False)
    await user.type("Code on the TV", f" {television.code} ")
    await user.tap("Let it watch")
    assert (user.shows("may now watch"), television.admitted) == (True, True)
