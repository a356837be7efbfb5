from typing import get_args

import pytest
from hypothesis import given, settings

from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording import rules as words
from scorekeeper.games.wording.problems import game_problem
from scorekeeper.games.wording.scores import outcome, reason, verdict
from scorekeeper.games.wording.summary import summary
from scorekeeper.locale import translator
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.problems import Code
from scorekeeper.scoring.rules import LINE_KINDS, SWITCHES
from tests import strategies
from tests.samples import cases, example_game

EN, FR = translator("en"), translator("fr")
JULY = "2026-07-14T10:30:00Z"


def test_every_line_preset_and_switch_has_its_words():
    assert tuple(words.LINE_NAMES) == LINE_KINDS
    assert words.PRESET_NAMES.keys() == PRESETS.keys()
    switches = {(name, value) for name, values in SWITCHES.items() for value in values}
    assert words.SWITCH_SENTENCES.keys() == switches


def test_every_problem_is_worded_in_both_languages_with_its_side():
    games = [Game(**{"race": 700, **case["game"]}) for case in cases("impossible")]
    crowded = [{"sides": [{"km": 900}] * 4}]
    games.append(example_game(sides=[{"players": ["A"]}] * 4, hands=crowded))
    games.append(example_game(hands=[{"sides": [{"km": 700}] * 2, "extension_by": 0}]))
    worded = set()
    for game in games:
        for problem in game.problems() + game.warnings():
            english, french = game_problem(EN, problem, game), game_problem(FR, problem, game)
            assert english != french
            assert problem.side is None or game.sides[problem.side].name in french
            worded.add(problem.code)
    assert worded == set(get_args(Code))


def test_a_distance_past_700_suggests_the_extension():
    game = example_game(race=700, hands=[{"sides": [{"km": 800}, {"km": 0}]}])
    assert game_problem(EN, game.problems()[0], game) == (
        "Hand 1: Léa & Hugo cannot be at 800 km. Enter a distance from 0 to 700. "
        "Or say who called the extension."
    )


@pytest.mark.parametrize(
    ("side", "told"),
    [
        ({"players": ["Léa"]}, "Léa wins"),
        ({"players": ["Léa", "Hugo"]}, "Léa and Hugo win"),
        ({"players": ["Nous"], "team": True}, "Team Nous wins"),
    ],
)
def test_the_verdict_agrees_with_the_winner(side, told):
    assert verdict(EN, example_game(sides=[side, {"players": ["B"]}]), [0]) == told


def test_the_outcome_names_the_finisher_and_the_bonuses():
    game = example_game()
    assert [outcome(EN, game, hand) for hand in game.hands] == [
        "Léa and Hugo finish, after the draw pile ran out.",
        "Camille and Thomas finish, with no 200.",
    ]


@settings(max_examples=20)
@given(strategies.games(min_hands=1))
def test_every_line_has_a_reason(game):
    for hand, scores in zip(game.hands, standings(game).hands, strict=True):
        assert outcome(FR, game, hand)
        for side, score in enumerate(scores):
            assert all(reason(FR, game, hand, side, line) for line in score.lines)


def test_house_rules_are_named_as_such():
    assert words.rules_name(EN, CLASSIC.changed(trip=500)) == "Classic, house rules"


def test_the_summary_ranks_the_sides():
    game = example_game(started_at=JULY, ended=True, hands=[{"points": [625, 5200]}])
    assert summary(EN, game).splitlines() == [
        "Mille Bornes · 14 Jul 2026",
        "Camille and Thomas win after 1 hand",
        "1. Camille & Thomas: 5,200 points",
        "2. Léa & Hugo: 625 points",
        "Classic · First to 5,000 points",
    ]


def test_the_summary_speaks_of_races_and_gives_a_tie_one_rank():
    assert summary(FR, example_game(rules="dujardin-race")).splitlines()[1:4] == [
        "En cours, 2 courses jouées",
        "1. Léa & Hugo\u00a0: 1 course",
        "1. Camille & Thomas\u00a0: 1 course",
    ]


def test_the_summary_of_a_past_game_ranks_only_the_totals_that_are_known():
    game = example_game(started_at="1998-12-25", title="Noël", hands=[], result=[None, 5200])
    assert summary(EN, game).splitlines()[:4] == [
        "Mille Bornes · Noël · 25 Dec 1998",
        "Camille and Thomas win",
        "1. Camille & Thomas: 5,200 points",
        "Léa & Hugo",
    ]


def test_the_unit_is_that_of_the_box_unless_one_is_chosen():
    english = PRESETS["winning-moves"].rules
    asked = [(english, None), (english, "km"), (CLASSIC, None), (CLASSIC, "miles"), (None, None)]
    units = [words.translator_for("en", *one).unit for one in asked]
    assert units == ["miles", "km", "km", "miles", "km"]


def test_a_single_race_is_told_by_its_distance():
    said = words.describe_rules(FR, PRESETS["dujardin-race"].rules, 1000)
    assert said == "Boîte actuelle · Premier à 1\u202f000 bornes"


def test_saved_rules_give_their_name_only_to_games_played_by_them():
    saved = [
        HouseRules(name="Cabin", rules={"trip": 500}),
        HouseRules(name="Children", rules="classic", race=500),
    ]
    games = [(CLASSIC.changed(trip=500, target=3000), 700), (CLASSIC, 500), (CLASSIC, 700)]
    named = [words.rules_name(EN, rules, saved, race) for rules, race in games]
    assert named == ["Cabin", "Children", "Classic"]
