"""The screens around the pad."""

import pytest

from scorekeeper.games.standings import standings
from tests.samples import example_game
from tests.ui.user import User

pytestmark = pytest.mark.anyio
US, THEM = "Léa & Hugo", "Camille & Thomas"
CHANGE_THE_RULES = ("Menu", "Edit or delete the game", "Change the rules")


def current(store):
    return store.get(store.current_id())


async def enter_totals(user, opening, ours, theirs):
    await user.tap(opening, "Enter totals only", *str(ours), "Next team", *str(theirs), "Save")


async def test_teams_of_one_name_race_to_1000_and_twins_are_refused(store, server):
    user = await User.arrive(server)
    await user.tap("In teams")
    await user.type("Team 1, player 1", "Nous")
    await user.type("Team 2, player 1", " nous")
    await user.tap("Start the game")
    await user.sees("nous is there twice")
    await user.type("Team 2, player 1", "Eux")
    await user.tap("Start the game")
    game = current(store)
    assert (game.race, [side.name for side in game.sides]) == (1000, ["Nous", "Eux"])


async def test_new_rules_show_the_totals_before_and_after_and_can_be_undone(user, store):
    await user.tap(*CHANGE_THE_RULES, "Dujardin, with points…", "See the new totals")
    await user.sees(f"Before: {US} 2,825; {THEM} 2,550", f"After: {US} 2,525; {THEM} 2,450")
    assert current(store).rules.preset == "classic"
    await user.tap("Apply the new rules")
    await user.sees(f"{US}: 2,525")
    await user.tap("Undo: rules changed")
    await user.sees(f"{US}: 2,825")
    await user.tap("Redo: rules changed")
    await user.sees(f"{US}: 2,525")


async def test_a_race_that_makes_hands_impossible_is_refused(user):
    await user.tap(*CHANGE_THE_RULES, "Race to 700 km", "See the new totals")
    await user.sees("These hands would be impossible: 1, 2.")
    assert "Apply the new rules" not in user.buttons()


async def test_the_end_is_proposed_and_a_correction_changes_the_winner_or_reopens(user, store):
    await enter_totals(user, "Score hand 3", 2200, 2500)
    await user.sees("Camille and Thomas win!")
    await user.tap("End the game")
    await user.sees("Camille and Thomas win")
    await user.tap("Hand 3:…", "Correct")
    await user.tap(f"{THEM},…", *"250", "Save")
    await user.sees("Léa and Hugo win")
    await user.tap("Hand 3, corrected:…")
    await user.sees("Before the correction", f"{THEM}: 2,500")
    await user.tap("Delete")
    await user.sees("Game ended early.")
    await user.tap("Reopen")
    assert not current(store).ended


async def test_a_tie_offers_one_more_hand_or_a_shared_win_and_a_rematch_is_one_tap(user, store):
    await enter_totals(user, "Score hand 3", 2175, 2450)
    assert user.buttons()["One more hand"]
    await user.tap("Share the win")
    await user.sees(f"{US} and {THEM} share the win")
    await user.tap("Rematch")
    await user.sees("Score hand 1", "Camille deals")
    assert current(store).sides == store.get("example").sides


async def test_a_forgotten_hand_is_inserted(user, store):
    await user.tap(
        "Hand 2:…", "Insert a forgotten hand before this one", "100 km", "200 km", "Save"
    )
    assert standings(current(store)).running[1:] == ((2200, 750), (2300, 950), (2925, 2750))


async def test_sides_are_renamed_join_and_leave(user, store):
    await user.tap("Menu", "Players and dealer", f"Edit: {US}")
    await user.type("Partner 1", "Hugues")
    await user.tap("Save", "Somebody joins the game")
    await user.type("Name", "Mamie")
    await user.tap("Save", f"Leaves the game: {THEM}", "First dealer Hugues")
    await user.go("/")
    await user.tap("Score hand 3", "100 km", "Next team", "200 km", "Save")
    await user.sees("Léa & Hugues: 2,925", f"{THEM}: 2,550. Has left", "Mamie: 200")


async def test_the_rules_screen_is_built_from_the_rules_in_force(store, server):
    store.add(example_game(id="own", rules={"coup_fourre": 250, "delayed_action": 0}))
    user = await User.arrive(server, "/game/own/rules")
    await user.sees("Coups Fourrés: 250", "350 in all")
    assert not user.shows("Delayed Action: ")


async def test_the_language_can_be_changed_and_is_remembered(user, server):
    await user.tap("Menu", "Settings and backup", "Language Français")
    later = await User.arrive(server)
    await later.sees("Compter la manche 3", "2\u202f825")
