"""A head start goes out in every kind of file, and comes back as one."""

import json

import pytest

from scorekeeper.files.export import export
from scorekeeper.files.link import game_link
from scorekeeper.games.archive import Archive
from scorekeeper.games.standings import standings
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.sheets import filled_sheet
from tests.files.reading import found, refusal
from tests.files.test_hands_table import rows_of
from tests.files.test_pdf import typed
from tests.samples import example_game
from tests.sheets.reading import flaws, texts

SIDES = [{"players": ["Léa"]}, {"players": ["Hugo"], "start": 500}]
GAME = example_game(id="example", sides=SIDES)
RACES = preset_rules("dujardin-race")
WAYS = {
    "archive": lambda game: export(Archive(games=[game]), ".json", "en").content,
    "CSV": lambda game: export(Archive(games=[game]), ".csv", "fr").content,
    "workbook": lambda game: export(Archive(games=[game]), ".xlsx", "en").content,
    "link": lambda game: game_link("https://scores.example/", game),
    "PDF": lambda game: filled_sheet([game]).pdf,
    "form": lambda game: filled_sheet([game], fillable=True).pdf,
}


@pytest.mark.parametrize("way", WAYS)
def test_it_comes_back_in_the_totals_and_in_no_hand(way):
    (game,) = found(WAYS[way](GAME)).games
    assert game.sides == GAME.sides
    assert standings(game).running == ((0, 500), (2200, 1250), (2825, 3050))


@pytest.mark.parametrize("way", WAYS)
def test_so_does_a_head_start_in_races(way):
    sides = [{"players": ["Léa"], "start": 2}, {"players": ["Hugo"]}]
    (game,) = found(WAYS[way](example_game(sides=sides, rules="dujardin-race"))).games
    assert standings(game).running == ((2, 0), (3, 0), (3, 1))


@pytest.mark.parametrize("way", WAYS)
def test_rules_that_count_races_clear_it_and_say_so(way):
    ((game, _, warnings),) = found(WAYS[way](GAME), rules=RACES).contents.readings
    assert standings(game).totals == (1, 1)
    assert [warning.code for warning in warnings] == ["start_cleared"]


@pytest.mark.parametrize("way", ["archive", "CSV", "link"])
def test_nor_do_they_turn_a_past_games_points_into_races(way):
    past = example_game(hands=[], result=[5275, 4100], ended=True)
    assert "result is in points" in refusal(WAYS[way](past), rules=RACES)


def test_the_csv_has_it_as_the_running_total_of_a_row_with_no_hand():
    columns = ("Hand", "Players", "Hand total", "Running total", "Note")
    assert [[row[name] for name in columns] for row in rows_of(GAME)[:3]] == [
        ["", "Hugo", "", 500, "Head start"],
        [1, "Léa", 2200, 2200, ""],
        [1, "Hugo", 750, 1250, ""],
    ]


def test_a_game_with_none_does_not_mention_it():
    (written,) = json.loads(WAYS["archive"](example_game()))["games"]
    assert (written["format"], written["sides"][0]) == (1, {"players": ["Léa", "Hugo"]})


def test_the_sheet_says_who_has_one():
    sheet = filled_sheet([GAME])
    assert "Head start: 500 points for Hugo." in " ".join(texts(sheet))
    assert flaws(sheet) == []


def test_it_can_be_corrected_in_the_form_before_any_hand():
    form = WAYS["form"](example_game(sides=SIDES, hands=[]))
    assert standings(found(form).games[0]).running == ((0, 500),)
    assert standings(found(typed(form, {"hand1_side2_carried": "750"})).games[0]).totals == (0, 750)
