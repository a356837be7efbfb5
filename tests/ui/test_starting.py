"""The new-game form, the rules editor and the guide."""

import json
import random

import pytest

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.standings import standings
from scorekeeper.ui.widgets import seating
from tests.samples import example_game
from tests.ui.user import User

pytestmark = pytest.mark.anyio
FAMILY = ["Ana", "Ben", "Cléo", "Dan", "Eve", "Fay", "Gus"]
EDITOR = "Other editions…"
LEAFLET = "Ask me about the leaflet instead"
LEVEL = "Level with the last: 2,550"


def current(store):
    return store.get(store.current_id())


def names(store):
    return [side.name for side in current(store).sides]


def shown(user):
    return [field["value"] for field in user.fields().values()]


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
    await family.tap("Individuals", "Start the game")
    assert names(store) == FAMILY[:4]


async def test_teams_are_drawn_and_the_draw_can_be_undone(family, store, monkeypatch):
    await family.tap("In teams", *FAMILY[:4])
    seeded = random.Random(1)
    monkeypatch.setattr(seating, "Random", lambda: seeded)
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
    await host.tap("Current French edition…", "Target 3", "Another distance")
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
    await host.tap("Current French edition…", EDITOR, "Parker Brothers…")
    await host.sees("700 miles")
    assert not host.shows("does not cover")
    await host.tap("Use these rules", "Start the game")
    assert (current(store).rules.preset, current(store).rules.target) == ("parker-brothers", 3500)


@pytest.mark.parametrize(
    ("answers", "preset", "guessed"),
    [
        (["In French", "Bought new…", "“Mille Bornes Classique”"], "dujardin-race", False),
        (["In French", "Bought new…", "“Le Jeu du Coup-Fourré”"], "dujardin-points", False),
        (["In French", "Old…", "La Teste-de-Buch"], "dujardin-booklet", False),
        (["In French", "Old…", "Another, or none"], "classic", True),
        (["In English", "Winning Moves"], "winning-moves", False),
        (["In English", "Asmodee…"], "asmodee-2014", False),
        (["In English", "I don’t know", "Old…"], "parker-brothers", True),
        (["In French", "Back", "In both…"], "parker-brothers", True),
        ([LEAFLET, "Miles", "No, the first…"], "asmodee-2014", False),
        ([LEAFLET, "Miles", "Yes", "Only whoever finishes"], "bsd-mille", False),
        ([LEAFLET, "Miles", "Yes", "I don’t know"], "winning-moves", True),
        ([LEAFLET, "Kilometres…", "Yes, with 300…", "Everybody else…"], "wikipedia-fr", False),
    ],
)
async def test_the_questions_find_the_box(host, server, store, answers, preset, guessed):
    await host.tap("Find my box…")
    for answer in answers:
        await host.tap(answer)
        assert not host.shows(" km")
    await host.sees("Our best guess" if guessed else "This is your box")
    await host.tap("Use this box")
    reloaded = await User.arrive(server)
    await reloaded.tap("Start the game")
    assert current(store).rules.preset == preset


async def test_what_is_being_played_stands_beside_start(host):
    await host.sees("Classic · Race to 700 km · First to 5,000 points")
    await host.tap("In teams", "Target 3,000")
    await host.sees("Classic · Race to 1,000 km · First to 3,000 points")


async def test_rules_that_are_nobodys_box_are_further_back(host):
    await host.tap(EDITOR)
    assert not host.shows("BSD mille")
    await host.tap("Rules from elsewhere", "BSD mille…", "Use these rules")
    await host.sees("BSD mille · Race to 700 miles")


async def test_the_fields_show_the_names_that_the_game_starts_with(host, store):
    await host.tap("Add a player")
    for number, name in enumerate(["Ana", "Ben", "Cléo"], 1):
        await host.type(f"Player {number}", name)
    await host.tap("Move Player 3 up", "Move Player 2 up")
    assert shown(host) == ["Cléo", "Ana", "Ben"]
    await host.tap("Add a player")
    await host.type("Player 4", "Dan")
    await host.tap("In teams", *["Draw the teams"] * 5)
    fields = shown(host)
    await host.tap("Start the game")
    assert sorted(fields) == ["Ana", "Ben", "Cléo", "Dan"]
    assert names(store) == [" & ".join(fields[:2]), " & ".join(fields[2:])]


async def test_a_seated_player_who_is_renamed_goes_by_the_new_name(family, server, store):
    await family.tap("Ana", "Ben")
    other = await User.arrive(server, "/players/Ben")
    await other.type("Name", "Benoît")
    await other.tap("Rename in every game", "Rename")
    await other.leave()
    assert shown(family) == ["Ana", "Benoît"]
    await family.leave()
    store.rename_player("Ana", "Anaïs")
    next_day = await User.arrive(server)
    assert shown(next_day) == ["Anaïs", "Benoît"]
    await next_day.type("Player 2", "Ben")  # somebody else, who has the name that is now free
    await next_day.tap(EDITOR, "Back", "Start the game")
    assert names(store) == ["Anaïs", "Ben"]


async def test_the_form_that_the_last_release_stored_opens_whole(store, server):
    stored = {"names": [["Ana", "Ben"], ["Cléo", ""]], "teams": True, "race": 500}
    store.put_setting("new_game", json.dumps({**stored, "rules": "winning-moves"}))
    host = await User.arrive(server)
    await host.tap("Start the game")
    assert (names(store), current(store).race) == (["Ana & Ben", "Cléo"], 500)


async def test_a_childs_head_start_follows_her_seat_and_survives_a_reload(family, server, store):
    await family.tap("Ana", "Ben", "Cléo", "Give a head start")
    await family.type("Head start: Cléo", "a lot")
    await family.tap("Start the game")
    await family.sees("A head start is a whole number.")
    await family.type("Head start: Cléo", "1,000")
    await family.tap("Move Player 3 up", "Draw the seats")
    reloaded = await User.arrive(server)
    await reloaded.tap("Start the game")
    starts = {side.name: side.start for side in current(store).sides}
    assert starts == {"Ana": 0, "Ben": 0, "Cléo": 1000}
    next_time = await User.arrive(server, "/new")
    assert list(next_time.fields()) == ["Player 1", "Player 2"]


async def test_a_box_without_points_clears_a_head_start_in_points(host, store):
    await host.tap("Give a head start")
    await host.type("Head start: Player 1", "500")
    await host.tap("Current French edition…")
    await host.sees("the head starts were cleared")
    await host.tap("Start the game")
    assert not current(store).has_head_starts


async def test_pairing_the_players_up_says_that_their_head_starts_go(host):
    await host.tap("Give a head start")
    await host.type("Head start: Player 1", "500")
    await host.tap("In teams")
    await host.sees("The players have moved: the head starts were cleared.")


@pytest.mark.parametrize(
    ("taps", "start"),
    [([], 0), ([LEVEL], 2550), ([LEVEL, "No head start"], 0)],
)
async def test_a_latecomer_starts_from_nothing_or_level_with_the_last(user, store, taps, start):
    await user.go("/game/example/players")
    await user.tap("Somebody joins the game")
    await user.type("Name", "Papi")
    await user.tap(*taps, "Save")
    assert standings(current(store)).totals == (2825, 2550, start)


async def test_a_head_start_is_any_figure_and_goes_when_races_are_counted(user, store):
    await user.go("/game/example/players")
    await user.tap("Edit: Camille & Thomas", "Level with the last: 275")
    await user.type("Head start", "300")
    await user.tap("Save")
    await user.sees("Began with 300 points.")
    await user.tap("Edit: Camille & Thomas")
    await user.type("Partner 1", "Tom")
    await user.tap("Save")
    assert standings(current(store)).totals == (2825, 2850)
    await user.go("/game/example/change-rules")
    await user.tap("Current French edition…", "See the new totals", "Apply the new rules")
    await user.sees("the head starts were cleared")
    await user.tap("Undo")
    assert current(store).sides[1].start == 300


async def test_names_being_typed_do_not_overwrite_another_screens(user, server, store):
    other = await User.arrive(server, "/game/example/players")
    await user.go("/game/example/players")
    for screen in (user, other):
        await screen.tap("Edit: Léa & Hugo")
    await other.type("Name", "Léonie")
    await other.tap("Save")
    assert (user.fields(), "Edit: Léonie & Hugo" in user.buttons()) == ({}, True)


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
    await host.tap("Winning Moves…")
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
    await host.tap("Edit or delete the game", "Keep as a favourite")
    await host.go("/new")
    assert "Rematch. Ana · Cléo" in host.buttons()
    await host.tap("Delete Ana · Cléo")
    assert store.favourites() == []
    await host.tap("Undo")
    assert store.favourites() == [Favourite(sides=sides[::2], rules="classic", race=1000)]


async def test_the_guide_shows_the_box_just_chosen_and_any_other(host, store):
    await host.tap("Current French edition…", "How to play")
    await host.sees("Be the first to drive 1,000 km!", "Remedy: Roue de secours Spare tyre")
    assert not host.shows("extension")
    await host.tap("Look at another box…", "Asmodee 2014")
    await host.sees("1,000 miles", "The youngest starts", "Safety: Fuel Truck")
    await host.tap("Scoring")
    await host.sees("Race won: 1", "A Coup Fourré moves the car 200 miles in all.", "How sure")
    await host.tap("Back", "Start the game")
    assert current(store).rules.preset == "dujardin-race"


async def test_how_to_play_is_for_this_number_of_players(host):
    await host.tap("How to play")
    await host.sees("2 players", "take out one of each", "call the extension")
    await host.tap("Back", "In teams", "How to play")
    await host.sees("4 players", "Partners sit opposite", "1,000 km")
    assert not host.shows("take out one of each")


async def test_the_referee_answers_for_the_games_box_and_back_returns(store, server):
    store.add(example_game(id="old", rules="parker-brothers"))
    user = await User.arrive(server, "/game/old/players")
    await user.go("/game/old/referee")
    await user.sees("already stopped? Yes. Only the top hazard counts.", "does not settle it")
    await user.tap("Draw pile")
    await user.sees("shuffle the discards? No.")
    await user.tap("How to play", "Scoring", "Back")
    await user.sees("Players and dealer")


async def test_rules_and_names_saved_unchanged_say_so_and_offer_no_undo(user, store):
    before = store.get("example")
    for route, taps in [
        ("change-rules", ["See the new totals", "Apply the new rules"]),
        ("players", ["Edit: Léa & Hugo", "Save"]),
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
