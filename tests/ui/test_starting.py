"""The new-game form, the rules editor and the guide."""

import random

import pytest

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.ui.rules.form import fitting_presets, next_question
from scorekeeper.ui.setup import form as new_game_form
from tests.samples import example_game
from tests.ui.user import User

pytestmark = pytest.mark.anyio
FAMILY = ["Ana", "Ben", "Cléo", "Dan", "Eve", "Fay", "Gus"]
EDITOR = "Other editions…"


def current(store):
    return store.get(store.current_id())


def names(store):
    return [side.name for side in current(store).sides]


@pytest.fixture
async def host(server):
    """At the first screen of a store with no game."""
    return await User.arrive(server)


@pytest.fixture
async def family(store, server):
    """At the first screen, with seven players known."""
    sides = [{"players": FAMILY[:4]}, {"players": FAMILY[4:]}]
    store.add(example_game(sides=sides, ended=True))
    return await User.arrive(server)


async def test_known_players_stay_on_offer_until_the_table_is_full(family, store):
    await family.sees("Mille Bornes")
    await family.tap(*FAMILY[:6])
    assert "Gus" not in family.buttons()
    await family.tap("Ben", "Gus", "Move Player 2 up", "Start the game")
    assert names(store) == ["Cléo", "Ana", "Dan", "Eve", "Fay", "Gus"]


async def test_a_name_is_completed_or_else_stored_as_typed(family, store):
    assert not family.fields()["Player 1"].get("capitalization")
    await family.type("Player 1", "Jan van der Berg")
    await family.type("Player 2", "cle")
    await family.tap("Cléo", "Start the game")
    assert names(store) == ["Jan van der Berg", "Cléo"]


async def test_partners_sit_opposite_and_nobody_is_lost_between_the_two_ways(family, store):
    await family.tap(*FAMILY[:4], "In teams")
    assert family.fields()["Team 1, player 2"]["value"] == "Cléo"
    await family.tap("Each alone", "Start the game")
    assert names(store) == FAMILY[:4]


async def test_teams_are_drawn_and_the_draw_can_be_undone(family, store, monkeypatch):
    await family.tap("In teams", *FAMILY[:4])
    seeded = random.Random(1)
    monkeypatch.setattr(new_game_form, "Random", lambda: seeded)
    draws = set()
    for _ in range(4):
        await family.tap("Draw the teams")
        draws.add(tuple(field["value"] for field in family.fields().values()))
        await family.tap("Undo")
    assert len(draws) > 1
    assert {tuple(sorted(draw)) for draw in draws} == {("Ana", "Ben", "Cléo", "Dan")}
    await family.tap("Start the game")
    assert names(store) == ["Ana & Ben", "Cléo & Dan"]


async def test_a_fourth_player_changes_the_race_aloud(family, store):
    await family.tap(*FAMILY[:4])
    await family.sees("At this table, the race is to 1,000 km.")
    await family.tap("Stay at 700 km", "Remove Player 2")
    await family.sees("Removed: Ben.")
    await family.tap("Undo", "Start the game")
    assert (current(store).race, names(store)) == (700, FAMILY[:4])


async def test_the_form_survives_a_reload_and_the_box_outlasts_the_game(host, server, store):
    await host.type("Player 2", "Zoë")
    await host.tap("Today’s box…", "Target 3", "Another distance")
    await host.type("Distance to reach", "1,200")
    reloaded = await User.arrive(server)
    await reloaded.tap("Start the game")
    game = current(store)
    assert (game.rules.preset, game.rules.target, game.race) == ("dujardin-race", 3, 1200)
    assert names(store) == ["Player 1", "Zoë"]
    next_time = await User.arrive(server, "/new")
    await next_time.tap("Start the game")
    again = current(store)
    assert (again.rules, again.race, names(store)) == (game.rules, 1000, ["Player 1", "Player 2"])


async def test_a_race_that_no_cards_make_does_not_start(host, store):
    await host.tap("Another distance")
    await host.type("Distance to reach", "510")
    await host.tap("Start the game")
    await host.sees("type a multiple of 25 from 100 to 3,000")
    assert store.current_id() is None


async def test_trying_other_boxes_keeps_the_target(host, store):
    await host.tap("Another target")
    await host.type("Target", "2000+1 500")
    await host.tap("Today’s box…", EDITOR, "Parker Brothers…")
    await host.sees("Nor does it cover an extension", "700 miles")
    await host.tap("Use these rules", "Start the game")
    assert (current(store).rules.preset, current(store).rules.target) == ("parker-brothers", 3500)


def test_three_questions_at_most_tell_every_preset_apart():
    def outcomes(answers):
        if question := next_question(answers):
            for value in question[1]:
                yield from outcomes({**answers, question[0]: value})
        else:
            (preset,) = fitting_presets(answers)
            yield preset.rules.preset, len(answers)

    asked = dict(outcomes({}))
    assert (asked.keys(), max(asked.values())) == (PRESETS.keys(), 3)


@pytest.mark.parametrize(
    ("answers", "preset"),
    [
        (["Miles", "No, the first…"], "asmodee-2014"),
        (["Miles", "Yes…", "I don’t know"], "winning-moves"),
        (["Kilometres…", "Yes, with 300…", "Everybody who moved…"], "dujardin-booklet"),
        (["I don’t know"] * 3, "classic"),
    ],
)
async def test_the_questions_find_the_box(host, store, answers, preset):
    await host.tap(EDITOR, "BSD mille…", "Find my rules…", *answers)
    await host.tap("Use these rules", "Start the game")
    assert current(store).rules.preset == preset


async def test_house_rules_keep_their_race_and_go_by_their_name(host, server, store):
    await host.tap(EDITOR, "House rules…", "Past the line too", "Another distance")
    await host.type("Distance to reach", "500")
    await host.type("Safety (km)", "100")
    await host.type("Safe Trip", "lots")
    await host.tap("Use these rules")
    await host.sees("Safe Trip: type a whole number")
    await host.type("Safe Trip", "150")
    await host.type("Name of these rules", "At the cabin")
    await host.tap("Keep these rules", "Use these rules", "Classic…", "Race to 700 km")
    await host.tap("At the cabin…", "Target 3,000", "Keep as a favourite", "Keep as a favourite")
    await host.sees(
        "This is already a favourite.", "At the cabin · Race to 500 km · First to 3,000"
    )
    await host.tap("Player 1 · Player 2…")
    game = current(store)
    assert (game.race, game.rules.safe_trip, game.rules.safety_km) == (500, 150, 100)
    assert game.rules.overshoot
    await host.go(f"/game/{game.id}/rules")
    await host.sees("At the cabin", "A safety moves the car 100 km.")


async def test_the_editor_stays_open_as_a_value_passes_through_the_presets(store, server):
    store.add(example_game(id="own", rules={"trip": 40}))
    host = await User.arrive(server, "/game/own/change-rules")
    for text in ("400", "4000"):
        await host.type("Trip Completed", text)
    await host.tap("BSD mille…")
    await host.sees("Your house rules were put aside.")
    await host.tap("Undo", "See the new totals", "Apply the new rules")
    assert (current(store).rules.preset, current(store).rules.trip) == ("classic", 4000)


async def test_a_used_name_is_replaced_only_when_asked_and_nothing_is_lost(store, server):
    old = HouseRules(name="Ours", rules={"trip": 1})
    store.put_house_rules(old)
    host = await User.arrive(server, "/new/rules")
    await host.tap("House rules…")
    await host.type("Trip Completed", "2")
    await host.type("Name of these rules", "ours")
    await host.tap("Keep these rules")
    assert store.house_rules() == [old]
    await host.tap("Replace them")
    assert store.house_rules() == [HouseRules(name="ours", rules={"trip": 2})]
    await host.tap("Undo", "Delete Ours")
    assert store.house_rules() == []
    await host.tap("Undo")
    assert store.house_rules() == [old]


async def test_rematch_and_favourites_leave_out_the_same_players(store, server):
    sides = [{"players": ["Ana"]}, {"players": ["Ben"], "left": True}, {"players": ["Cléo"]}]
    store.add(example_game(id="trio", sides=sides, hands=[], ended=True))
    host = await User.arrive(server, "/game/trio/menu")
    await host.tap("Keep as a favourite")
    await host.go("/new")
    assert "Rematch. Ana · Cléo" in host.buttons()
    await host.tap("Delete Ana · Cléo")
    assert store.favourites() == []
    await host.tap("Undo")
    assert store.favourites() == [Favourite(sides=sides[::2], rules="classic", race=1000)]


async def test_the_guide_shows_the_box_just_chosen_and_any_other(host, store):
    await host.tap("Today’s box…", "Read the rules")
    await host.sees("Race won: 1", "must land exactly")
    assert not host.shows("The extension")
    await host.tap("Look at another box", "Asmodee 2014…")
    await host.sees("A Coup Fourré moves the car 200 miles in all.", "How sure is this?")
    await host.tap("Back", "Start the game")
    assert current(store).rules.preset == "dujardin-race"


async def test_rules_and_names_saved_unchanged_say_so_and_offer_no_undo(user, store):
    before = store.get("example")
    for route, taps in [
        ("change-rules", ["See the new totals", "Apply the new rules"]),
        ("players", ["Rename: Léa & Hugo", "Save"]),
        ("players", ["First dealer Léa"]),
    ]:
        await user.go(f"/game/example/{route}")
        await user.tap(*taps)
        await user.sees("Nothing was changed.")
        assert not user.buttons().get("Undo")
    assert store.get("example") == before


async def test_house_rules_chosen_in_a_game_leave_its_race_alone(user, store):
    store.put_house_rules(HouseRules(name="Short", rules={"trip": 1}, race=500))
    await user.go("/game/example/change-rules")
    await user.tap("Short…", "See the new totals", "Apply the new rules")
    assert (current(store).rules.trip, current(store).race) == (1, 1000)


@pytest.mark.parametrize("target", [[], ["Target 3,000"]])
async def test_the_race_of_house_rules_stays_with_them_and_goes_with_them(store, server, target):
    store.put_house_rules(HouseRules(name="Short", rules={"trip": 1}, race=500))
    races = []
    for box in (["Short…", *target], [], ["Classic…"]):
        next_evening = await User.arrive(server, "/new")
        await next_evening.tap(*box, "Start the game")
        races.append(current(store).race)
    assert races == [500, 500, 700]


async def test_two_spellings_of_one_player_do_not_sit_at_one_table(host, store):
    await host.type("Player 1", "N’Golo")
    await host.type("Player 2", "n'golo")
    await host.tap("Start the game")
    assert (host.shows("is there twice"), store.current_id()) == (True, None)


@pytest.mark.parametrize(
    ("played", "offered"), [({}, True), ({"hands": [], "result": [1, 2]}, False)]
)
async def test_only_a_game_with_hands_is_offered_to_be_reopened(store, server, played, offered):
    store.add(example_game(id="old", ended=True, **played))
    host = await User.arrive(server, "/game/old/menu")
    assert ("Reopen the game" in host.buttons()) == offered
