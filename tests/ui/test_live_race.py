"""Hands followed card by card, on the real screens."""

import pytest

from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.scoring.facts import Hand
from tests.hosts.server.client import controls
from tests.ui.user import User

pytestmark = pytest.mark.anyio
TO_700 = (200, 200, 100, 100, 100)


@pytest.fixture
def start(store, server):
    async def start(race=200, rules="classic", route="/game/trio/live", starts=(0, 0, 0)):
        names = ("Ana", "Ben", "Cléo")
        sides = [{"players": [name], "start": n} for name, n in zip(names, starts, strict=True)]
        store.add(Game(id="trio", race=race, rules=rules, sides=sides))
        return await User.arrive(server, route)

    return start


def cards(name, *distances):
    return [f"{km} km, {name}" for km in distances]


def saved(store):
    return [hand.facts for hand in store.get("trio").hands]


async def test_a_lane_says_what_would_finish_and_offers_no_other_card(start):
    user = await start(700)
    await user.tap(*cards("Ana", 200, 200, 100, 75), "Coup Fourré, Ana")
    await user.sees(
        "Ana: 575 km. 125 to go: 100 + 25, or 75 + 50. Both 200s played. 1 safety. 1 Coup Fourré"
    )
    await user.tap(*cards("Ana", 75))
    await user.tap("75 km, Ana")
    await user.sees("That would pass the finish line.", "Ana: 650 km")
    await user.tap("200 km, Ana")
    await user.sees("Both 200s played. Two is the limit.")
    await user.tap(*["Take back the last card of Ana"] * 2)
    assert (user.shows("Ana: 575 km"), user.shows("1 safety")) == (True, False)


async def test_an_arrival_is_scored_and_saved_with_its_delayed_action(start, store):
    user = await start()
    await user.tap("Safety, Ben", *cards("Ben", 50), *cards("Ana", 100, 100))
    await user.sees("Ana: 200 km. +1,400 points", "Ben: 50 km. 1 safety. +150 points")
    await user.tap("Delayed Action", "Save")
    assert standings(store.get("trio")).totals == (1700, 150, 0)


async def test_when_the_deck_is_out_nobody_need_arrive(start, store):
    user = await start()
    await user.tap(*cards("Ben", 75))
    await user.tap("Save")
    await user.sees("Save once somebody finishes, or the draw pile is empty.")
    await user.tap("Draw pile empty", *cards("Cléo", 25), "Save")
    assert saved(store) == [Hand(sides=[{"km": 0}, {"km": 75}, {"km": 25}])]


async def test_the_pad_and_the_live_race_are_one_draft(start, store):
    user = await start(400)
    await user.tap(*cards("Ben", 75), "Switch to the pad", "300 km", "Follow live")
    await user.tap(*cards("Ana", 100), "Back", "Continue hand 1", "Safe Trip", "Save")
    expected = Hand(sides=[{"km": 400}, {"km": 75}, {"km": 0}], safe_trip=True)
    assert saved(store) == [expected]


async def test_a_distance_that_the_pad_never_got_is_not_taken_for_0(start):
    user = await start(route="/game/trio/pad")
    await user.tap("200 km", "Follow live")
    await user.sees("Enter the distance for Ben and Cléo.")
    assert "Save" not in user.buttons()


async def test_a_race_is_saved_by_tapping_its_winner(start, store):
    user = await start(1000, "dujardin-race", "/")
    await user.tap("Start race 1")
    assert "Safety, Ana" not in user.buttons()
    await user.tap("Ben won")
    await user.sees("Race 1 saved.")
    assert saved(store) == [Hand(sides=[{}, {"km": 1000}, {}])]


async def test_each_phone_drives_its_car_while_a_television_follows(start, server, store):
    host = await start()
    await server.sharing.start("trio")
    guest = await User.arrive(server, "/game/trio/live", link=server.sharing.links.score)
    television = await User.arrive(server, link=server.sharing.links.watch, width=1280, height=720)
    await guest.tap(*cards("Ben", 75))
    await host.tap(*cards("Ana", 100))
    await television.sees("Ana: 100 km. Needs a 100, or 75 + 25", "Ben: 75 km")
    assert not {"Save", "25 km, Ana"} & set(television.buttons())
    await guest.tap(*cards("Ana", 100), "Save")
    await television.sees("Ana: 1,400")
    await host.sees("The hand was saved on another screen.")
    await host.tap("Follow live", *cards("Cléo", 25))
    await television.sees("Cléo: 25 km")


@pytest.mark.parametrize("route", ["/", "/game/trio/live"])
async def test_a_watcher_who_arrives_in_mid_race_sees_the_race(start, server, route):
    host = await start()
    await server.sharing.start("trio")
    await host.tap(*cards("Ana", 75))
    watcher = await User.arrive(server, route, link=server.sharing.links.watch)
    await watcher.sees("Ana: 75 km. 125 to go", "Ana: Game total 75")


async def test_the_caller_s_last_card_taken_back_hands_the_extension_to_nobody(start, store):
    user = await start(700)
    await user.tap(*cards("Ana", *TO_700), "Extension", *cards("Ben", *TO_700, 50))
    await user.tap("Take back the last card of Ana")
    await user.sees("Ana: short of 700. Who called the extension?")
    await user.tap(*cards("Ana", 75, 25))
    await user.sees("Extension called by Ana")
    await user.tap("Draw pile empty", "Save")
    assert saved(store)[0].extension_by == 0


async def test_a_lane_has_its_game_total_and_says_when_finishing_wins(start):
    user = await start(700, starts=(3400, 3000, 0))
    await user.tap(*cards("Ben", 100))
    await user.sees("Ana: Game total 3,400. Finishing wins the game", "Ben: Game total 3,100")
    await user.tap(*cards("Cléo", 25), *cards("Ana", 25))
    await user.sees("Ben: Game total 3,100")
    assert not user.shows("inishing")


async def test_a_win_that_needs_a_safe_trip_says_so(start):
    user = await start(700, starts=(3700, 0, 0))
    await user.tap(*cards("Ben", 25), *cards("Cléo", 25), *cards("Ana", 100))
    await user.sees("Finishing with no 200 wins the game for Ana.")
    await user.tap(*cards("Ana", 200))
    assert not user.shows("wins the game")


async def test_at_700_the_choice_is_laid_out_with_the_head_starts(start):
    user = await start(700, starts=(3500, 3600, 0))
    await user.tap(*cards("Ben", 200), *cards("Cléo", 25), *cards("Ana", *TO_700))
    await user.sees(
        "Stop at 700. Ana: 4,600. Ben: 3,800. Cléo: 25. The game goes on",
        "Ana first to 1,000. Ana: 5,100. Ben: 3,800. Cléo: 25. Game over: Ana wins",
        "Ben first to 1,000. Ana: 4,200. Ben: 5,200. Cléo: 225. Game over: Ben wins",
        "Cléo first to 1,000, with no 200. Ana: 4,200. Ben: 4,000. Cléo: 1,900. The game goes on",
    )
    await user.tap("Take back", *cards("Ana", 100), "Stop here")
    await user.sees("Ana: Game total 4,600")


async def test_the_referee_is_one_tap_from_the_race_and_one_tap_back(start):
    user = await start()
    await user.tap(*cards("Ben", 75), "Referee", "Back")
    await user.sees("Ben: 75 km")


async def test_a_screen_reader_is_told_each_card_s_new_distance(start):
    user = await start()
    await user.tap(*cards("Ben", 75, 50))
    told = [part["label"] for part in controls(user.client.page) if part.get("live_region")]
    assert any(label.startswith("Ben: 125 km") for label in told)
