"""A side may begin with points. They count in its total, and in no hand."""

import pytest
from pydantic import ValidationError

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Side
from scorekeeper.games.standings import standings
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import CLASSIC, preset_rules
from tests.samples import example_game

RACES = preset_rules("dujardin-race")


def starts(game):
    return [side.start for side in game.sides]


def test_a_head_start_counts_in_the_totals_and_so_decides_the_winner():
    game = edits.set_head_start(example_game(ended=True), 1, 2500)
    table = standings(game)
    assert table.running == ((0, 2500), (2200, 3250), (2825, 5050))
    assert (table.end_reached, table.winners) == (True, (1,))
    assert table.hands == standings(example_game()).hands


def test_nobody_reaches_the_end_before_a_hand_is_played():
    assert not standings(edits.set_head_start(example_game(hands=[]), 0, 5000)).end_reached


def test_only_a_head_start_or_an_early_year_needs_format_3():
    game = example_game()
    assert "start" not in game.model_dump()["sides"][0]
    assert (game.format, edits.set_head_start(game, 0, 1).format) == (1, 3)
    assert [game.changed(started_at=day).format for day in ("1970-12-31", "1971-01-01")] == [3, 1]


def test_points_are_not_races():
    game = edits.set_head_start(example_game(), 0, 500)
    assert starts(edits.change_rules(game, preset_rules("bsd-mille"))) == [500, 0]
    assert starts(edits.change_rules(game, RACES)) == [0, 0]


def test_a_past_games_points_do_not_become_races():
    past = edits.past_game(example_game().sides, [5275, 4100])
    with pytest.raises(Failure, match="result is in points"):
        edits.change_rules(past, RACES)
    with pytest.raises(Failure, match="number of races"):
        edits.set_result(past, [5275, 4100], rules=RACES)
    in_races = edits.set_result(past, [3, 1], rules=RACES)
    with pytest.raises(Failure, match="result is in races"):
        edits.change_rules(in_races, CLASSIC)


def test_a_game_with_a_result_has_no_head_start():
    with pytest.raises(ValidationError, match="no head start"):
        edits.set_head_start(example_game(hands=[]), 0, 500).changed(result=[1, 2], ended=True)


def test_in_a_rematch_a_child_keeps_a_head_start_and_a_latecomer_does_not():
    game = edits.set_head_start(example_game(), 0, 500)
    game = edits.add_side(game, Side(players=["Zoë"], start=2550))
    game = edits.add_hand(game, Hand(points=[1, 2, 3]))
    assert starts(edits.rematch(game)) == [500, 0, 0]
    assert starts(edits.favourite_of(game)) == [0, 0, 0]
