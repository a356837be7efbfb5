from io import BytesIO
from itertools import pairwise

import pdfplumber
import pytest

from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.sheets import blank_sheet
from tests.sheets.games import LONGEST
from tests.sheets.reading import cars, empty_shares, flaws, phrases, row, texts, widgets

MM = 72 / 25.4
PAPERS = {"a4": (595, 842), "a5": (420, 595), "letter": (612, 792)}


def test_classic_rows_carry_their_values():
    sheet = blank_sheet(CLASSIC)
    values = {
        "Distance": "1 per km",
        "Safeties": "100 each",
        "All four safeties": "300",
        "Coups Fourrés": "300 each",
        "Trip Completed": "400",
        "Delayed Action": "300",
        "Safe Trip": "300",
        "Extension": "200",
        "Shut-Out": "500",
    }
    (page,) = texts(sheet)
    assert all(f"{label} {value} " in page for label, value in values.items())
    assert "Adjustment" not in page
    assert row(sheet, "Carried over") == row(sheet, "Total") == []
    assert (sheet.warnings, widgets(sheet)) == ((), [])


def test_only_priced_rows_are_shown():
    (page,) = texts(blank_sheet(PRESETS["dujardin-points"].rules, language="fr"))
    assert "Sans 200 200" in page
    assert not any(label in page for label in ("Couronnement", "Allonge", "Les quatre bottes"))


def test_house_rules_show_their_values():
    (page,) = texts(blank_sheet(CLASSIC.changed(trip=1250, target=3000, shut_out_to="movers")))
    assert "Trip Completed 1,250" in page
    assert "Classic, house rules · First to 3,000 points" in page
    assert "Everybody who moved scores a shut-out." in page


@pytest.mark.parametrize(("race", "extension"), [(None, True), (700, True), (1250, False)])
def test_the_extension_is_there_where_the_race_allows(race, extension):
    (page,) = texts(blank_sheet(CLASSIC, race=race))
    assert ("Extension 200" in page) == extension
    assert ("Distance (km)" in page) == (race is None)


def test_rules_that_count_races_do_not_speak_of_points():
    (page,) = texts(blank_sheet(PRESETS["dujardin-race"].rules))
    assert "Distance km Race won Races won so far" in page
    assert "point" not in page


@pytest.mark.parametrize(("paper", "size"), PAPERS.items())
def test_two_sides_have_six_hands_on_one_page(paper, size):
    (((width, height), runs),) = phrases(blank_sheet(CLASSIC, paper=paper, language="fr"))
    assert (round(width), round(height)) == size
    assert "Manche 6" in [run["text"] for run in runs]


TABLES = [
    pytest.param(paper, sides, marks=() if (paper, sides) == ("a4", 4) else pytest.mark.slow)
    for paper in PAPERS
    for sides in range(2, 7)
]


@pytest.mark.parametrize(("paper", "sides"), TABLES)
def test_there_is_room_to_write_a_whole_game(paper, sides):
    names = ["Mamie", "Jean-Baptiste"]
    sheet = blank_sheet(CLASSIC, sides=sides, names=names, title="Noël", paper=paper, language="fr")
    assert f"Manche {6 if sides < 4 else 8}" in " ".join(texts(sheet))
    assert flaws(sheet) == []
    assert max(empty_shares(sheet)) < 0.25
    with pdfplumber.open(BytesIO(sheet.pdf), pages=[1]) as pdf:
        lines = pdf.pages[0].lines
    walls = sorted({round(line["x0"], 1) for line in lines if line["height"] > 100})
    floors = sorted({line["top"] for line in lines if line["x0"] < 32 and line["x1"] < 200})
    column, line = (9.8, 4.4) if paper == "a5" else (11.9, 5.4)
    assert min(b - a for a, b in pairwise(walls)) > column * MM
    assert min(b - a for a, b in pairwise(floors)) > line * MM


def test_each_side_has_its_own_car_and_no_number():
    sheet = blank_sheet(CLASSIC, cars=[Car(4, 2), Car(0, 5)])
    assert cars(sheet)[2:] == [(4, 2), (0, 5)] * (1 + 6)
    assert not {"1", "2"} & {run["text"] for run in phrases(sheet)[0][1]}


def test_a_title_and_the_name_of_saved_rules_are_printed_as_typed():
    rules = CLASSIC.changed(trip=450)
    saved = [HouseRules(name="Chez <Papi> (1)", rules=rules)]
    (page,) = texts(blank_sheet(rules, title="Noël ) Tj\n\\ {n}", saved=saved))
    assert "Noël ) Tj \\ {n}" in page
    assert "Rules: Chez <Papi> (1) · First to 5,000 points." in page


def test_distances_are_in_the_unit_of_the_box_unless_one_is_chosen():
    rules = PRESETS["parker-brothers"].rules
    (page,) = texts(blank_sheet(rules, race=700))
    assert ("Race to 700 miles" in page, "1 per mile" in page, "km" in page) == (True, True, False)
    assert "mile" not in texts(blank_sheet(rules, unit="km"))[0]


def test_safeties_that_move_the_car_have_their_rows():
    (page,) = texts(blank_sheet(PRESETS["asmodee-2014"].rules))
    assert "Distance miles Safeties 100 each Coups Fourrés 100 more Distance in all" in page


def test_each_kind_of_blank_sheet_has_its_own_file_name():
    def named(**options):
        return blank_sheet(CLASSIC, preview=True, **options).file_name.removeprefix("mille-bornes-")

    assert named() == "blank-sheet-a4-classic-2-players.pdf"
    assert named(fillable=True, sides=4) == "blank-form-a4-classic-4-players.pdf"
    assert (
        named(language="fr", paper="a5", title='../"Noël"')
        == "feuille-vierge-a5-classique-noel.pdf"
    )
    assert named(names=["Léa", "Hugo"]) == "blank-sheet-a4-classic-lea-hugo.pdf"


def test_a_hand_limit_gets_all_its_hands():
    assert "Hand 15" in texts(blank_sheet(CLASSIC.changed(hand_limit=15)))[-1]


def test_names_head_every_hand():
    (page,) = texts(blank_sheet(CLASSIC, names=["Zoe\u0308 <b>&", "Дмитрий"]))
    assert page.count("Zoë <b>&") == page.count("Дмитрий") == 1 + 6


@pytest.mark.slow
def test_the_longest_names_are_whole_and_overlap_nothing():
    sheet = blank_sheet(CLASSIC, sides=6, names=[" & ".join(side) for side in LONGEST])
    assert all(player in texts(sheet)[0] for side in LONGEST for player in side)
    assert flaws(sheet) == []


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        ({"sides": 1}, "side_count"),
        ({"sides": 7}, "side_count"),
        ({"title": "a" * 101}, "limit"),
        ({"names": ["a", "b", "c"]}, "limit"),
        ({"names": ["a" * 250]}, "limit"),
    ],
)
def test_an_impossible_table_is_refused(wish, code):
    with pytest.raises(Failure) as refusal:
        blank_sheet(CLASSIC, **wish)
    assert refusal.value.code == code
