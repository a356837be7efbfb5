from io import BytesIO
from itertools import combinations

import pytest
from pypdf import PdfReader, PdfWriter

from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.sheets import blank_sheet, filled_sheet
from tests.samples import example_game
from tests.sheets.games import eventful_game
from tests.sheets.reading import flaws, row, widgets


def values(sheet):
    return {field["/T"]: field.get("/V", "") for field in widgets(sheet)}


def test_tab_goes_down_a_column_then_to_the_next_side_then_to_the_next_hand():
    rules = PRESETS["dujardin-points"].rules
    names = list(values(blank_sheet(rules, fillable=True)))
    rows = "carried distance safety coup_fourre trip safe_trip shut_out total running".split()  # noqa: SIM905
    cells = [f"hand{h}_side{s}_{row}" for h in range(1, 7) for s in (1, 2) for row in rows]
    assert names[: 4 + len(cells)] == ["race", "date", "side1_name", "side2_name", *cells]
    assert "hand12_side2_running" in names


@pytest.mark.slow
def test_fields_have_their_own_names_and_places():
    sheet = filled_sheet([example_game(), eventful_game()], fillable=True)
    fields = widgets(sheet)
    assert len(PdfReader(BytesIO(sheet.pdf)).get_fields()) == len(values(sheet)) == len(fields)
    assert values(sheet)["game2_hand3_side3_entered"] == "1800"
    boxes = [field["/Rect"] for field in fields if field["/P"] == fields[0]["/P"]]
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    assert flaws(sheet) == []


def test_fields_are_labelled_for_a_screen_reader():
    fields = widgets(blank_sheet(CLASSIC, language="fr", fillable=True))
    labels = {field["/T"]: field["/TU"] for field in fields}
    assert labels["hand2_side1_coup_fourre"] == "Manche 2, Joueur 1, Coups fourrés"


def test_without_scripts_every_figure_and_accent_can_be_typed():
    sheet = blank_sheet(CLASSIC, fillable=True)
    assert [field["/T"] for field in widgets(sheet) if field.get("/Ff")] == []  # none is locked
    writer = PdfWriter(clone_from=BytesIO(sheet.pdf))
    entries = {"side1_name": "Zoë Lefèvre", "hand1_side2_name": "Léa", "hand1_side1_total": "2200"}
    writer.update_page_form_field_values(writer.pages[0], entries)
    writer.write(saved := BytesIO())
    assert entries.items() <= PdfReader(saved).get_form_text_fields().items()


def test_a_game_is_in_the_fields_with_room_to_go_on():
    sheet = filled_sheet([example_game()], fillable=True)
    held = values(sheet)
    assert (held["hand2_side1_running"], held["hand2_side2_running"]) == ("2825", "2550")
    assert (held["hand3_side1_carried"], held["hand8_side1_distance"]) == ("2825", "")
    assert row(sheet, "Total") == []  # not also printed under the field
    for field in widgets(sheet):
        if "/V" in field:
            assert f"({field['/V']})".encode() in field["/AP"]["/N"].get_data()


def test_the_fields_of_a_small_page_are_on_it():
    corners = [field["/Rect"] for field in widgets(blank_sheet(CLASSIC, paper="a5", fillable=True))]
    assert 390 < max(corner[2] for corner in corners) < 400
    assert 555 < max(corner[3] for corner in corners) < 570
