"""Hands told aloud, with their lines written out from the rulebooks."""

import pytest

from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import CLASSIC, preset_rules

ABSENT = {"absent": True}


def lines(*sides, rules=CLASSIC, race=700, **facts):
    hand = Hand(sides=[{"km": side} if isinstance(side, int) else side for side in sides], **facts)
    return [score.by_kind() for score in score_hand(hand, rules, race)]


def totals(*sides, **rest):
    return [sum(side.values()) for side in lines(*sides, **rest)]


def test_1000_with_two_safeties_one_a_coup_fourre_after_the_deck_ran_out():
    ours = {"km": 1000, "safeties": 2, "coups_fourres": 1}
    assert lines(ours, {"km": 650, "safeties": 1}, race=1000, delayed_action=True) == [
        {"distance": 1000, "safety": 200, "coup_fourre": 300, "trip": 400, "delayed_action": 300},
        {"distance": 650, "safety": 100},
    ]


def test_four_safeties_with_two_coups_fourres_are_worth_1300():
    ours, _ = lines({"km": 25, "safeties": 4, "coups_fourres": 2}, 25)
    assert ours == {"distance": 25, "safety": 400, "all_safeties": 300, "coup_fourre": 600}


def test_the_best_hands_there_are():
    best = {"km": 1000, "safeties": 4, "coups_fourres": 4}
    bonuses = {"delayed_action": True, "safe_trip": True}
    assert totals(best, 0, race=1000, **bonuses) == [4400, 0]
    assert totals(best, 0, extension_by=0, **bonuses) == [4600, 0]
    assert totals(best, 0, 0, extension_by=0, **bonuses) == [5100, 0, 0]


def test_the_deck_runs_out_and_everybody_keeps_their_distance():
    assert lines(675, 300) == [{"distance": 675}, {"distance": 300}]


def test_700_finishes_only_a_700_race_with_no_extension():
    assert lines(700, 25)[0] == {"distance": 700, "trip": 400}
    assert lines(700, 25, race=1000)[0] == {"distance": 700}
    assert lines(700, 25, extension_by=0)[0] == {"distance": 700}


def test_an_extension_that_nobody_finishes():
    assert totals(900, 800, extension_by=0) == [900, 800 + 200]
    assert totals(900, 800, extension_by=0, rules=preset_rules("bsd-mille")) == [900, 800]


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("classic", [850, 2100, 200]),
        ("dujardin-booklet", [1350, 2100, 200]),
        ("wikipedia-fr", [1350, 2100, 0]),
        ("bsd-mille", [850, 2100, 0]),
        ("dujardin-points", [1350, 1900, 0]),
        ("dujardin-race", [0, 1, 0]),
    ],
)
def test_the_caller_stalls_at_850_another_finishes_and_a_third_never_starts(preset, expected):
    assert totals(850, 1000, 0, extension_by=0, rules=preset_rules(preset)) == expected


@pytest.mark.parametrize(
    ("paid", "counts", "expected"),
    [
        ("finisher", "each", [1000, 0, 0, 0]),
        ("finisher", "once", [500, 0, 0, 0]),
        ("movers", "each", [1000, 1000, 0, 0]),
        ("everyone", "each", [1000, 1000, 500, 500]),
        ("everyone", "once", [500, 500, 500, 500]),
    ],
)
def test_who_is_paid_for_two_sides_that_never_started(paid, counts, expected):
    rules = CLASSIC.changed(shut_out_to=paid, shut_out_counts=counts)
    assert [side.get("shut_out", 0) for side in lines(700, 25, 0, 0, rules=rules)] == expected


def test_safeties_do_not_save_a_side_from_a_shut_out():
    assert totals(700, {"km": 0, "safeties": 1}) == [700 + 400 + 500, 100]


def test_neither_an_absent_side_nor_a_blank_one_is_shut_out():
    assert totals(700, ABSENT, {}) == [700 + 400, 0, 0]


def test_an_absent_side_gains_nothing_from_the_others():
    rules = CLASSIC.changed(shut_out_to="everyone")
    assert lines(800, 0, ABSENT, extension_by=0, rules=rules)[2] == {}


def test_a_penalty_can_take_a_side_below_0():
    assert lines({"km": 25, "adjustment": -100}, 25)[0] == {"distance": 25, "adjustment": -100}


def test_a_fact_that_the_rules_do_not_price_has_no_line():
    rules = preset_rules("dujardin-points")
    ours, _ = lines({"km": 700, "safeties": 4}, 25, delayed_action=True, rules=rules)
    assert ours == {"distance": 700, "safety": 400, "trip": 400}


def test_without_points_the_furthest_cars_win_the_race():
    race = {"rules": preset_rules("dujardin-race"), "race": 1000}
    assert totals(500, 500, {"km": 475, "adjustment": 900}, **race) == [1, 1, 0]
    assert totals(0, 0, **race) == [0, 0]


def test_totals_added_up_at_the_table_are_taken_as_they_are():
    hand = Hand(points=[625, -50, ABSENT])
    scored = [score.by_kind() for score in score_hand(hand, CLASSIC, 700)]
    assert scored == [{"entered": 625}, {"entered": -50}, {}]
    races = score_hand(hand, preset_rules("dujardin-race"), 700)
    assert [score.total for score in races] == [1, 0, 0]
