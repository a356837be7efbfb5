from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Dealer, Side
from scorekeeper.games.standings import next_dealer, standings
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import preset_rules
from tests import strategies
from tests.samples import example_game

ZOE = Side(players=["Zoë"])


@settings(max_examples=20)
@given(strategies.games(min_hands=1), st.data())
def test_correcting_a_hand_equals_having_entered_it_right(right, data):
    index = data.draw(st.integers(0, len(right.hands) - 1))
    slip = data.draw(strategies.hands(len(right.sides), right.race))
    game = right.changed(hands=())
    for at, hand in enumerate(right.hands):
        game = edits.add_hand(game, slip if at == index else hand.facts)
    game = edits.correct_hand(game, index, right.hands[index].facts)
    assert game.changed(hands=[hand.changed(was=None) for hand in game.hands]) == right
    assert standings(game) == standings(right)


@settings(max_examples=20)
@given(strategies.games(min_hands=1), st.data())
def test_a_forgotten_hand_goes_back_in_its_place(game, data):
    index = data.draw(st.integers(0, len(game.hands) - 1))
    assert edits.add_hand(edits.delete_hand(game, index), game.hands[index].facts, index) == game


def test_a_correction_keeps_what_the_hand_was_and_can_change_the_winner():
    game = example_game(ended=True)
    corrected = edits.correct_hand(game, 0, Hand(points=[100, 750]))
    assert corrected.hands[0].was == game.hands[0].facts
    assert (standings(game).winners, standings(corrected).winners) == ((0,), (1,))


def test_a_correction_that_changes_nothing_leaves_no_mark():
    game = example_game()
    assert edits.correct_hand(game, 0, game.hands[0].facts) == game


def test_an_impossible_hand_is_refused_with_its_problems():
    with pytest.raises(edits.Impossible) as raised:
        edits.add_hand(example_game(), Hand(sides=[{"km": 660}, {}]))
    assert raised.value.problems == [("km_step", 0, 2), ("km_missing", 1, 2)]


def test_a_change_of_rules_rescores_and_keeps_the_facts_and_the_race():
    game = example_game()
    changed = edits.change_rules(game, preset_rules("dujardin-points"))
    assert standings(changed).totals == (2525, 2450)
    assert edits.change_rules(changed, game.rules) == game


def test_a_change_of_race_lists_the_hands_that_it_would_make_impossible():
    game = example_game()
    with pytest.raises(edits.Impossible) as raised:
        edits.change_rules(game, game.rules, 700)
    assert [problem.hand for problem in raised.value.problems] == [0, 1]


def test_a_late_side_was_absent_from_every_hand_and_its_earlier_state():
    game = edits.add_side(edits.correct_hand(example_game(), 1, Hand(points=[625, 1800])), ZOE)
    assert (standings(game).totals, game.problems()) == ((2825, 2550, 0), [])
    assert game.hands[1].was.size == 3


def test_the_limits_hold():
    with pytest.raises(Failure, match="1,000 hands"):
        edits.add_hand(example_game(hands=[{"points": [0, 0]}] * 1000), Hand(points=[0, 0]))
    with pytest.raises(Failure, match="6 sides"):
        edits.add_side(example_game(sides=[ZOE] * 6, hands=[]), ZOE)
    with pytest.raises(Failure, match="It takes two"):
        edits.replace_side(example_game(), 0, ZOE.changed(left=True))


def test_a_team_that_shrinks_leaves_the_first_deal_to_somebody_who_is_there():
    game = edits.replace_side(example_game(first_dealer={"side": 0, "player": 1}), 0, ZOE)
    assert game.first_dealer == Dealer(side=0, player=0)


def test_a_rematch_is_a_new_game_dealt_by_the_next_player():
    game = example_game(ended=True)
    again = edits.rematch(game)
    assert (again.id != game.id, again.hands, again.ended) == (True, (), False)
    assert (again.sides, again.rules, again.race) == (game.sides, game.rules, game.race)
    assert next_dealer(again) == Dealer(side=1, player=0)


def test_a_rematch_goes_on_without_those_who_left():
    sides = [ZOE.changed(left=True), *(Side(players=[name]) for name in "BCD")]
    again = edits.rematch(example_game(sides=sides, hands=[], first_dealer={"side": 1}))
    assert [side.name for side in again.sides] == ["B", "C", "D"]
    assert again.sides[again.first_dealer.side].name == "C"


def test_a_past_game_has_its_day_its_title_and_no_hands_to_come():
    sides = example_game().sides
    game = edits.past_game(sides, [5275, None], day=date(1998, 12, 25), title=" Noël\nchez Mamie")
    assert (game.started_at.isoformat(), game.title) == (
        "1998-12-25T00:00:00+00:00",
        "Noël chez Mamie",
    )
    assert (game.ended, game.race, edits.rematch(game).result) == (True, 1000, None)
    assert edits.add_side(game, Side(players=["Zoë"])).result == (5275, None, None)
    for refused in (
        lambda: edits.add_hand(game, Hand(points=[1, 2])),
        lambda: edits.set_ended(game, False),
        lambda: edits.set_result(game, [1]),
        lambda: edits.set_result(game, [1, 10**7]),
        lambda: edits.set_date(game, date(1953, 1, 1)),
        lambda: edits.set_title(game, "x" * 101),
    ):
        with pytest.raises(Failure):
            refused()


def test_players_are_renamed_unless_two_would_become_one():
    swapped = edits.rename_players(example_game(), {"Léa": "Hugo", "Hugo": "Léa", "Zoë": "Z"})
    assert swapped.sides[0].players == ("Hugo", "Léa")
    with pytest.raises(Failure, match="Thomas is there twice"):
        edits.rename_players(example_game(), {"Léa": "thomas"})
