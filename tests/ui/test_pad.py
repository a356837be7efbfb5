"""Hands told aloud, and tapped on the real pad."""

import pytest

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.guide import bonus_meaning
from scorekeeper.locale import Phrase, translator
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from scorekeeper.ui.theme import GOLD, RED
from tests.hosts.server.client import says
from tests.samples import example_game
from tests.ui.user import User

pytestmark = pytest.mark.anyio
US, THEM = "Léa & Hugo", "Camille & Thomas"
NEXT = "Next player"
ENGLISH = translator("en")


def last_hand(store, game_id="example"):
    return [score.by_kind() for score in standings(store.get(game_id)).hands[-1]]


async def three_at_the_pad(store, server, rules="classic", race=700):
    sides = [{"players": [name]} for name in ("Ana", "Ben", "Cléo")]
    store.add(Game(id="trio", race=race, rules=rules, sides=sides))
    return await User.arrive(server, "/game/trio/pad")


async def test_a_distance_never_entered_is_asked_for_and_is_no_shut_out(user, store):
    await user.tap("Score hand 3", "1000 km", "Save")
    await user.sees("Not saved yet. Enter the distance for Camille and Thomas.", "Total 1,400")
    assert len(store.get("example").hands) == 2
    await user.tap("0 km")
    await user.sees("0 km · Shut-Out", "Total 1,900")
    await user.tap("Save")
    assert last_hand(store) == [{"distance": 1000, "trip": 400, "shut_out": 500}, {}]


@pytest.mark.parametrize(
    ("greyed", "why"),
    [
        ("1000 km", f"Only one can finish, and it is {US}."),
        (f"Safeties: 2, {THEM}", f"There are only four safeties. {US}: 3."),
        (f"Coups Fourrés: 2, {THEM}", f"There are only four safeties. {US}: 3."),
    ],
)
async def test_a_greyed_key_says_why_and_enters_nothing(user, greyed, why):
    await user.tap("Score hand 3")
    assert not user.shows("Delayed Action")
    await user.tap("1000 km", f"Safeties: 3, {US}", greyed)
    await user.sees(why, f"{THEM}: Distance?. Total 0", "Delayed Action")


async def test_a_coup_fourre_tapped_for_the_wrong_side_takes_its_safety_away(user, store):
    await user.tap("Score hand 3", f"Coups Fourrés: 1, {US}", f"Coups Fourrés: 0, {US}")
    await user.tap("25 km", f"Safeties: 4, {THEM}", "50 km", "Save")
    assert last_hand(store) == [
        {"distance": 25},
        {"distance": 50, "safety": 400, "all_safeties": 300},
    ]


@pytest.mark.parametrize("race", [700, 1000])
async def test_the_wrong_winner_of_a_race_is_corrected_with_no_other_distance(store, server, race):
    user = await three_at_the_pad(store, server, "dujardin-race", race)
    await user.tap("Follow live", "Ben won", "Race 1…", "Correct", "Cléo,…", f"{race} km")
    await user.sees("Ben, Distance?")
    await user.tap("Save")
    assert store.get("trio").hands[0].facts == Hand(sides=[{}, {}, {"km": race}])


async def test_the_referee_is_one_tap_away_and_the_pad_is_found_as_it_was_left(user):
    await user.tap("Score hand 3", "500 km", "Count the cards", "Card of 75 km…", "Referee")
    assert "Save" not in user.buttons()
    await user.tap("Back")
    await user.sees(f"{US}: 500 km", f"{THEM}: 75 km", "Card of 75 km, 1 played")


async def test_each_bonus_can_say_what_it_is(user):
    rules = example_game().rules
    await user.tap("Score hand 3", "1000 km")
    await user.client.event(user.buttons()["Safe Trip: No 200 played"], "long_press")
    await user.sees(bonus_meaning(ENGLISH, rules, "safe_trip"), "Total 1,400")
    await user.tap("What are the bonuses?")
    await user.sees(*(bonus_meaning(ENGLISH, rules, bonus) for bonus in rules.priced(1000)))
    await user.tap("Back", "650 km", "Save")
    await user.sees("Hand 3 saved.")


async def test_a_caller_can_be_stuck_on_exactly_700(store, server):
    user = await three_at_the_pad(store, server)
    await user.tap("700 km", NEXT, "300 km", NEXT, "0 km")
    await user.sees("Ana finishes. Shut out: Cléo.")
    await user.tap("Called the extension: Ana")
    await user.sees("Nobody finished: the draw pile ran out. Extension called by Ana.")
    await user.tap("Save")
    assert last_hand(store, "trio") == [
        {"distance": 700},
        {"distance": 300, "extension": 200},
        {"extension": 200},
    ]


async def test_with_two_sides_past_700_the_caller_is_asked_for(store, server):
    user = await three_at_the_pad(store, server)
    await user.tap("700 km", NEXT, "1000 km", NEXT, "25 km", "Save")
    await user.sees("Not saved yet. Who called the extension?")
    await user.tap("Ben,…")
    await user.sees("Ben: 1,000 km. Total 1,400")
    await user.tap("Called the extension: Ana", "Save")
    assert standings(store.get("trio")).totals == (700, 1600, 225)


async def test_the_cards_add_up_stop_at_two_200s_and_settle_the_safe_trip(user, store):
    await user.tap("Score hand 3", "Count the cards", *["Card of 200 km…"] * 2, "Driving Ace")
    await user.tap("Card of 200 km, 2 played")
    await user.sees("Both 200s played.", f"{US}: 400 km")
    await user.tap("Card of 25 km…", "Take back the last card", "Next team")
    await user.tap("Driving Ace")
    await user.sees(f"That safety is already with {US}.")
    await user.tap(*["Card of 100 km…"] * 10, "Extra Tank", "Right of Way")
    await user.tap("Card of 25 km, 0 played")
    await user.sees("That would pass the finish line.")
    await user.tap("Save")
    assert last_hand(store) == [
        {"distance": 400, "safety": 100},
        {"distance": 1000, "safety": 200, "trip": 400, "safe_trip": 300},
    ]


async def test_a_small_screen_asks_for_the_hundreds_first(user, store, server):
    small = await User.arrive(server, width=360, height=740)
    await small.tap("Score hand 3", "1000 km")
    assert "650 km" not in small.buttons()
    await small.tap("500 to 575 km", "600 to 675 km", "650 km", "Save")
    assert last_hand(store) == [{"distance": 1000, "trip": 400}, {"distance": 650}]


async def test_totals_only_adds_up_and_waits_for_a_whole_sum(user, store):
    await user.tap("Score hand 3", "Enter totals only", *"1000", "Plus", "4", "00", "Plus", *"39")
    await user.tap("Erase", "00")
    await user.sees("1,000 + 400 + 300")
    await user.tap("Next team", "Minus", "Save")
    await user.sees("Not saved yet. Enter the total for Camille and Thomas.")
    await user.tap("Minus", *"50", "Save")
    assert last_hand(store) == [{"entered": 1700}, {"entered": -50}]


async def test_totals_only_starts_from_the_totals_of_the_hand_being_corrected(user, store):
    await user.tap("Hand 2:…", "Correct", "Enter totals only", "Plus", *"100")
    await user.sees("625 + 100", "These totals will replace the details.")
    await user.tap("Save")
    assert last_hand(store) == [{"entered": 725}, {"entered": 1800}]


async def test_save_looks_ready_only_when_it_is(user):
    def ready():
        return says(user.buttons()["Save"], RED)

    await user.tap("Score hand 3", "1000 km")
    assert not ready()
    await user.tap("650 km")
    assert ready()
    await user.tap("Save", "Hand 3:…", "Correct")
    assert not ready()
    await user.tap(f"Safeties: 1, {US}")
    assert ready()


async def test_a_correction_says_what_it_replaces(user):
    await user.tap("Hand 1:…", "Correct")
    await user.sees("Nothing is changed yet.")
    await user.tap(f"{THEM}:…", "675 km")
    await user.sees(f"Before: {THEM}, 650 km, 1 safety.")
    marked = {name for name, key in user.buttons().items() if says(key, GOLD)}
    assert marked == {"650 km", "Enter totals only"}  # the link is gold too


async def test_two_safeties_and_500_are_the_same_team_s(user, store):
    await user.tap("Score hand 3", f"Safeties: 2, {THEM}", "500 km", "250 km", "Save")
    assert last_hand(store) == [{"distance": 250}, {"distance": 500, "safety": 200}]


async def test_with_no_room_for_a_0_the_lit_count_is_tapped_again(user, server):
    short = await User.arrive(server, "/game/example/pad", height=664)
    await short.tap(f"Coups Fourrés: 1, {US}")
    await short.sees("Total 400")
    await short.tap(f"Safeties: 1, {US}")
    assert not short.shows("Total 400")
    assert not short.shows("Total 100")


async def test_a_long_race_in_miles_has_keys_for_all_of_it(store, server):
    user = await three_at_the_pad(store, server, "winning-moves", race=2500)
    await user.tap("2500 miles", NEXT, "Distances from 1,000 miles", "1,200 to 1,275 miles")
    await user.tap("1225 miles", NEXT, "Distances from 1,000 miles", "Distances from 2,000 miles")
    for greyed in ("2500 miles", "2,500 to 2,575 miles"):
        await user.tap(greyed)
        await user.sees("Only one can finish, and it is Ana.")
    await user.tap("2,400 to 2,475 miles", "2475 miles", "Save")
    assert standings(store.get("trio")).totals == (2900, 1225, 2475)


async def test_safeties_move_the_car_and_the_winner_s_distance_is_enough(store, server):
    user = await three_at_the_pad(store, server, "asmodee-2014", race=1000)
    await user.tap("Coups Fourrés: 1, Ana", "825 miles")
    await user.sees("825 miles · 1,025 with safeties", "Ana wins the race.")
    await user.tap("Save")
    await user.sees("Race 1 saved.")
    assert [side.km for side in store.get("trio").hands[0].sides] == [825, None, None]


async def test_a_penalty_keeps_its_note_and_a_side_may_sit_out(store, server):
    user = await three_at_the_pad(store, server)
    await user.tap("Cléo,…", "More for Cléo", "Sits this hand out, Cléo", "Done")
    await user.tap("Ana,…", "More for Ana")
    await user.type("Adjustment, in points", "1,000 - 1 100")
    await user.type("Note", "Looked at the deck")
    await user.tap("Done", "700 km", NEXT, "450 km", "Save", "Hand 1:…")
    await user.sees("Looked at the deck", "Sits this hand out")
    assert standings(store.get("trio")).totals == (1000, 450, 0)


async def test_a_correction_keeps_facts_that_the_rules_do_not_price(user, store):
    store.change("example", "change_rules", lambda game: game.changed(rules="dujardin-points"))
    user.server._table.refresh()
    await user.tap("Hand 1:…", "Correct", f"Safeties: 2, {THEM}", "Save")
    first = store.get("example").hands[0]
    assert (first.delayed_action, first.sides[1].safeties) == (True, 2)


async def test_a_hand_that_the_disk_refuses_stays_on_the_pad(user, store, monkeypatch):
    def refuse(*_, **__):
        raise Failure("disk_full", Phrase("The disk is full."))

    await user.tap("Score hand 3", "500 km", "250 km")
    with monkeypatch.context() as full:
        full.setattr(store, "change", refuse)
        await user.tap("Save")
        await user.sees("The hand was not saved, and is still here. The disk is full.")
    await user.tap("Back to the hand", "Save")
    await user.sees(f"{US}: 3,325")


async def test_a_stale_correction_asks_before_replacing_a_newer_one(user, store):
    await user.tap("Hand 1:…", "Correct", f"Safeties: 2, {THEM}")
    with Store(store.folder) as elsewhere:
        newer = Hand(points=[1, 2])
        elsewhere.change("example", "correct_hand", lambda game: edits.correct_hand(game, 0, newer))
    await user.tap("Save")
    await user.sees("Hand 1 was changed after this correction began.")
    assert store.get("example").hands[0].facts == newer
    await user.tap("Save mine in its place")
    assert store.get("example").hands[0].was == newer


async def test_discarding_can_be_undone(user):
    await user.tap("Score hand 3", "500 km", "Discard this entry")
    assert not user.shows("Total 500")
    await user.tap("Undo")
    assert user.shows("Total 500")


async def test_a_discard_in_the_live_race_is_no_news_to_the_pad_behind_it(user):
    await user.tap("Score hand 3", "500 km", "Follow live", "Discard this entry", "Back")
    await user.sees(f"{US}: how far?")
    assert not user.shows("another screen")
