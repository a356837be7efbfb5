"""The form's scripts, run by pdf.js. What it saves is read back."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from scorekeeper.games.standings import standings
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.sheets import blank_sheet, filled_sheet
from tests.files.reading import found, hands_of
from tests.samples import example_game
from tests.sheets import pdfjs
from tests.sheets.games import evening, eventful_game

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return pdfjs.install(tmp_path_factory.mktemp("pdfjs"))


@pytest.fixture
def opened(browser, library):
    page = browser.new_page()
    yield lambda sheet: pdfjs.Viewer(page, library, sheet.pdf)
    page.close()


@pytest.fixture
def typing(opened):
    """Types into a form, and gives the fields that are not empty once it is saved."""
    return lambda sheet, **entries: filled(opened(sheet).type(**entries).saved())


def filled(pdf):
    fields = PdfReader(BytesIO(pdf)).get_form_text_fields()
    return {name: value for name, value in fields.items() if value}


def test_a_total_typed_without_its_lines_is_kept_and_a_dash_is_an_absence(opened):
    viewer = opened(blank_sheet(CLASSIC, sides=3, race=700, fillable=True))
    viewer.type(hand1_side1_total="1900", hand1_side2_total="450", hand1_side3_distance="-")
    viewer.type(hand2_side1_distance="300", hand2_side2_distance="-", hand2_side3_distance="25")
    saved = viewer.saved()
    assert viewer.alerts == []
    assert filled(saved)["hand2_side1_running"] == "2200"
    (game,) = found(saved).games
    assert hands_of(game) == [[1900, 450, None], [300, None, 25]]


def test_a_sum_goes_with_its_last_line(opened):
    viewer = opened(blank_sheet(CLASSIC, fillable=True)).type(hand1_side1_distance="500")
    assert filled(viewer.saved())["hand1_side1_total"] == "500"
    assert filled(viewer.type(hand1_side1_distance="").saved()) == {}


def test_a_head_start_is_carried_through_and_comes_back_as_one(opened):
    game = example_game(sides=[{"players": ["Léa"], "start": 500}, {"players": ["Hugo"]}])
    viewer = opened(filled_sheet([game], fillable=True))
    saved = viewer.type(hand3_side1_total="100", hand3_side2_total="75").saved()
    assert filled(saved)["hand3_side1_running"] == "3425"
    (read,) = found(saved).games
    assert (read.sides, standings(read).totals) == (game.sides, (3425, 2625))


def test_scripts_add_up_and_carry_past_an_empty_hand(typing):
    entries = {
        "hand1_side1_distance": "1000",
        "hand1_side1_trip": "400",
        "hand1_side2_distance": "650",
        "hand3_side2_safety": "-100",
    }
    after = typing(blank_sheet(CLASSIC, fillable=True), **entries)
    sums = {
        "hand1_side1": {"total": "1400", "running": "1400"},
        "hand1_side2": {"total": "650", "running": "650"},
        "hand2_side1": {"carried": "1400"},
        "hand2_side2": {"carried": "650"},
        "hand3_side1": {"carried": "1400", "running": "1400"},
        "hand3_side2": {"carried": "650", "total": "-100", "running": "550"},
        "hand4_side1": {"carried": "1400"},
        "hand4_side2": {"carried": "550"},
    }
    assert after == entries | {f"{at}_{row}": n for at in sums for row, n in sums[at].items()}


def test_a_name_is_repeated_over_its_columns(typing):
    after = typing(blank_sheet(CLASSIC, fillable=True, names=["Léa"]), side2_name="Zoë")
    assert after == {"side2_name": "Zoë"} | {f"hand{h}_side2_name": "Zoë" for h in range(1, 13)}


def test_scripts_agree_with_the_calculator(typing):
    games = [example_game(), eventful_game(), eventful_game(rules="dujardin-race")]
    moved = [{"km": 750, "safeties": 2, "coups_fourres": 1}, {"km": 900}, {"km": 25}]
    games.append(evening([moved, [{}, {}, {"km": 1000}]], "asmodee-2014"))
    sheet = filled_sheet(games, fillable=True)
    # Any edit has the viewer calculate every field again.
    after = typing(sheet, game1_hand1_side2_distance="650")
    assert filled(sheet.pdf).items() <= after.items()


def test_a_change_to_a_past_hand_follows_through(typing):
    after = typing(filled_sheet([example_game()], fillable=True), hand1_side2_distance="700")
    assert (after["hand1_side2_total"], after["hand3_side2_carried"]) == ("800", "2600")


def test_a_name_typed_over_one_column_stays(typing):
    after = typing(blank_sheet(CLASSIC, fillable=True), hand2_side1_name="Léa")
    assert after == {"hand2_side1_name": "Léa"}


def test_the_furthest_car_wins_a_race_unless_only_the_winner_is_typed(typing):
    after = typing(
        blank_sheet(PRESETS["asmodee-2014"].rules, fillable=True),
        hand1_side1_distance="900",
        hand1_side2_distance="750",
        hand1_side2_safety_km="200",
        hand1_side2_coup_fourre_km="100",
        hand2_side2_race_won="1",
        hand3_side1_distance="500",
        hand3_side2_distance="500",
    )
    assert (after["hand1_side1_progress"], after["hand1_side2_progress"]) == ("900", "1050")
    won = [name.removesuffix("_race_won") for name in after if name.endswith("_race_won")]
    assert won == ["hand1_side2", "hand2_side2", "hand3_side1", "hand3_side2"]
    assert (after["hand3_side1_running"], after["hand3_side2_running"]) == ("1", "3")
