import codecs
import csv
import io

import pytest
from hypothesis import given

from scorekeeper.files.hands_table import games_csv
from scorekeeper.games.standings import standings
from scorekeeper.locale import translator
from tests import strategies
from tests.samples import example_game


def rows_of(*games):
    """Quoted cells come back as text and the others as numbers."""
    text = io.StringIO(games_csv(games, translator("en")).decode("utf-16"), newline="")
    return list(csv.DictReader(text, dialect="excel-tab", quoting=csv.QUOTE_NONNUMERIC))


def test_a_row_for_each_side_of_each_hand():
    columns = ("Hand", "Players", "Distance", "Hand total", "Running total", "Won the game")
    assert [[row[name] for name in columns] for row in rows_of(example_game(ended=True))] == [
        [1, "Léa & Hugo", 1000, 2200, 2200, 1],
        [1, "Camille & Thomas", 650, 750, 750, 0],
        [2, "Léa & Hugo", 525, 625, 2825, 1],
        [2, "Camille & Thomas", 1000, 1800, 2550, 0],
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_it_is_utf_16_with_tabs_in_either_language(language):
    content = games_csv([example_game()], translator(language))
    assert content.startswith(codecs.BOM_UTF16_LE)
    assert '\t"Léa & Hugo"\t' in content.decode("utf-16")


@pytest.mark.parametrize("text", ["=1+1", "@x", "+33", "-x", "＝1", "007", "1/2", "1e3", "VRAI"])
def test_text_that_a_spreadsheet_would_evaluate_stays_text(text):
    hand = {"sides": [{"km": 0, "note": text}, {"km": 0}]}
    row = rows_of(example_game(id=text, sides=[{"players": [text]}] * 2, hands=[hand]))[0]
    assert row["Game"] == row["Players"] == row["Note"] == f"'{text}"


def test_a_note_keeps_to_its_cell():
    hand = {"sides": [{"km": 0, "note": '\t=1;"a",\r\n=2'}, {"km": 0}]}
    assert rows_of(example_game(hands=[hand]))[0]["Note"] == '\' =1;"a",  =2'


def test_a_negative_score_is_a_number_and_an_absence_is_told():
    first, second = rows_of(example_game(hands=[{"points": [-300, {"absent": True}]}]))
    assert (first["Hand total"], first["Played"], second["Played"]) == (-300, 1, 0)


def test_a_game_without_points_keeps_its_distances():
    hands = [{"sides": [{"km": 1000}, {"km": 650}]}, {"sides": [{}, {"km": 1000}]}]
    rows = rows_of(example_game(rules="dujardin-race", hands=hands))
    assert [(row["Distance"], row["Race won"], row["Hand total"]) for row in rows] == [
        (1000, 1, 1),
        (650, 0, 0),
        ("", 0, 0),
        (1000, 1, 1),
    ]


def test_a_game_with_a_result_has_a_row_for_each_side_and_no_hand():
    rows = rows_of(example_game(hands=[], result=[None, 4100], winners=[0], ended=True))
    columns = ("Hand", "Side", "Hand total", "Running total", "Won the game")
    assert [[row[name] for name in columns] for row in rows] == [
        ["", 1, "", "", 1],
        ["", 2, "", 4100, 0],
    ]


def test_a_game_with_two_versions_counts_once():
    rows = rows_of(example_game(id="x"), example_game(id="x", hands=[{"points": [1, 2]}]))
    assert sum(row["Hand total"] for row in rows) == 2825 + 2550


@given(strategies.games())
def test_the_rows_add_up_to_the_totals(game):
    rows = rows_of(game)
    for side, total in enumerate(standings(game).totals, 1):
        assert sum(row["Hand total"] for row in rows if row["Side"] == side) == total
