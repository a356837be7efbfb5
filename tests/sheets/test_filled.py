import subprocess
import sys
from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import LINE_NAMES
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.sheets import blank_sheet, filled_sheet
from tests import strategies
from tests.samples import example_game
from tests.sheets.games import LONGEST, PLAYERS, evening, eventful_game, long_game, table
from tests.sheets.reading import cars, empty_shares, flaws, grid, row, texts, widgets


def test_the_example_can_be_checked_from_the_paper():
    sheet = filled_sheet([example_game()])
    assert row(sheet, "Carried over") == ["0", "0", "2,200", "750"]
    assert row(sheet, "Distance") == ["1 per km", "1,000", "650", "525", "1,000"]
    assert row(sheet, "Hand total") == ["2,200", "750", "625", "1,800"]
    assert row(sheet, "Total") == ["2,200", "750", "2,825", "2,550"]
    (page,) = texts(sheet)
    assert "In the lead: Léa and Hugo After 2 hands" in page
    assert "Rules: Classic · Race to 1,000 km · First to 5,000 points." in page
    assert not any(label in page for label in ("Extension", "Adjustment", "Entered total"))
    assert sheet.warnings == ()


def test_in_french():
    sheet = filled_sheet([example_game(ended=True)], language="fr")
    assert row(sheet, "Total") == ["2\u202f200", "750", "2\u202f825", "2\u202f550"]
    assert "Après 2 manches" in texts(sheet)[0]
    assert "Page 1 sur 1" in texts(sheet)[0]


@pytest.mark.parametrize(
    ("points", "ended", "headline"),
    [
        ([100, 200], True, "Ben wins"),
        ([200, 200], True, "Ana and Ben share the win"),
        ([200, 200], False, "Level at the front: Ana and Ben"),
    ],
)
def test_the_headline(points, ended, headline):
    game = Game(race=700, sides=table(["Ana", "Ben"]), hands=[{"points": points}], ended=ended)
    assert headline in texts(filled_sheet([game]))[0]


def test_all_that_happened_is_told():
    sheet = filled_sheet([eventful_game()])
    assert row(sheet, "Adjustment") == ["-150"]
    assert row(sheet, "Entered total") == ["625", "1,800"]
    assert row(sheet, "Distance")[1:] == ["850", "1,000", "0", "700", "300", "absent", "absent"]
    (page,) = texts(sheet)
    assert page.count("corrected") == 1
    assert "Hand 2 corrected" in page
    assert "Extension called by Léa. Shut out: Дмитрий." in page
    assert "Did not play: Дмитрий. Before its correction: 1,100 / 300 / 0." in page
    assert "-150 for Zoë <b>&: misdeal, twice" in page


def test_one_race_is_a_finish_order_by_distance():
    (page,) = texts(filled_sheet([evening([[{"km": 450}, {"km": 1000}, {"km": 775}]], ended=True)]))
    assert "Hugo wins After 1 race Hugo 1,000 km Ana 775 km Léa 450 km" in page
    assert not any(word in page for word in ("point", "Safeties", "Hand"))


def test_an_evening_shows_its_tally_and_each_races_distances():
    hands = [[{"km": 450}, {"km": 1000}, {"km": 0}], [{}, {"km": 1000}, {}]]
    sheet = filled_sheet([evening(hands)])
    assert "Hugo 2 races Léa 0 races Ana 0 races" in texts(sheet)[0]
    assert "Race 1 Hugo 1,000 km Léa 450 km Ana 0 km Race 2 Hugo 1,000 km Léa –" in texts(sheet)[0]
    assert row(sheet, "Distance") == ["km", "450", "1,000", "0", "–", "1,000", "–"]
    assert row(sheet, "Races won so far") == ["0", "1", "0", "0", "2", "0"]


def test_safeties_that_move_the_car_count_in_the_distance():
    hand = [{"km": 750, "safeties": 2, "coups_fourres": 1}, {"km": 900}, {"km": 25}]
    sheet = filled_sheet([evening([hand], "asmodee-2014")])
    assert row(sheet, "Safeties") == ["100 each", "200"]
    assert row(sheet, "Coups Fourrés") == ["100 more", "100"]
    assert row(sheet, "Distance in all") == ["1,050", "900", "25"]
    assert "Léa 1,050 miles Hugo 900 miles" in texts(sheet)[0]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"result": [4100, 5025, None]}, "Ben wins Ben 5,025 points Ana 4,100 points Cy –"),
        ({"result": [None, None, None], "winners": [2]}, "Cy wins Cy – Ana – Ben –"),
        ({"result": [None, None, None]}, "No winner Ana – Ben – Cy –"),
    ],
)
def test_a_past_game_has_its_result_and_no_hands(fields, told):
    game = Game(race=700, sides=table(["Ana", "Ben", "Cy"]), title="Summer <87>", **fields)
    sheet = filled_sheet([game], fillable=True)
    assert f"Summer <87> {told} Rules:" in texts(sheet)[0]
    assert widgets(sheet) == []


def test_each_game_has_its_own_cars_and_the_form_its_own_file_name():
    game = example_game(started_at="2026-07-14")
    sheet = filled_sheet([game, game], cars=[[Car(3, 1), Car(2, 4)], [Car(5, 5), Car(0, 0)]])
    assert (set(cars(sheet, 0)), set(cars(sheet, 1))) == ({(3, 1), (2, 4)}, {(5, 5), (0, 0)})
    stem = "mille-bornes-2026-07-14-lea-hugo-camille-thomas"
    names = [filled_sheet([game], fillable=form, preview=True).file_name for form in (False, True)]
    assert names == [f"{stem}.pdf", f"{stem}-form.pdf"]


LAYOUTS = [
    pytest.param(*case, marks=() if case == (4, "a5", False) else pytest.mark.slow)
    for case in product((2, 4, 6), ("a4", "a5", "letter"), (False, True))
]


@pytest.mark.parametrize(("sides", "paper", "fillable"), LAYOUTS)
def test_no_page_is_left_much_empty_while_the_game_goes_on(sides, paper, fillable):
    game = long_game(24 // sides + 1, PLAYERS[:sides], title="Noël")
    sheet = filled_sheet([game], paper=paper, fillable=fillable)
    assert sheet.pages > 1
    assert max(empty_shares(sheet)[:-1]) < 0.25


@pytest.mark.slow
@settings(max_examples=20, phases=[Phase.generate])  # shrinking through PDFs takes minutes
@given(strategies.games(min_hands=1), st.sampled_from(["a4", "letter"]))
def test_every_line_stands_in_its_own_cell(game, paper):
    sheet, scored = filled_sheet([game], paper=paper), standings(game)
    running = "Races won so far" if game.rules.counts_races else "Total"
    expected = {}
    for hand, scores in enumerate(scored.hands):
        for side, score in enumerate(scores):
            expected[hand, side, running] = scored.running[hand + 1][side]
            for line in score.lines:
                if line.kind != "race_won":  # a flag
                    expected[hand, side, str(LINE_NAMES[line.kind])] = line.points
    printed = grid(sheet, len(game.sides), {label for _, _, label in expected}, running)
    assert {cell: printed.get(cell) for cell in expected} == expected
    assert flaws(sheet) == []


@pytest.mark.slow
def test_forty_hands_repeat_their_headings():
    sheet = filled_sheet([long_game(40)])
    pages = texts(sheet)
    assert 1 < len(pages) <= 5
    for number, page in enumerate(pages, 1):
        headings = ["Mille Bornes", "Zoë <b>&", "Carried over", "Safeties 100 each", "Rules:"]
        assert all(heading in page for heading in headings)
        assert f"Page {number} of {len(pages)}" in page
    carried, to_carry = row(sheet, "Carried over"), row(sheet, "Total")
    assert len(carried) == 80
    assert carried[2:] == to_carry[:-2]


@pytest.mark.slow
def test_a_thousand_hands():
    game = long_game(1000)
    pages = PdfReader(BytesIO(filled_sheet([game]).pdf)).pages
    last = pages[-1].extract_text()
    assert "Hand 1,000" in last
    assert all(f"{total:,}" in last for total in standings(game).totals)


def test_each_game_starts_a_page():
    first, second = texts(filled_sheet([example_game(), eventful_game()]))
    assert "Camille" in first and "Camille" not in second
    assert "Page 1 of 1" in first and "Page 1 of 1" in second


def _noted(note):
    facts = {"km": 25, "adjustment": -1_000_000, "note": note}
    return Game(race=700, sides=table(LONGEST), hands=[{"sides": [facts] * 6}] * 2, ended=True)


HARD_GAMES = {
    "no hands": long_game(0, PLAYERS),
    "longest names": long_game(3, LONGEST, ended=True),
    "longest notes, and a six-way tie": _noted("W" * 500),
    "corrected": long_game(
        0, PLAYERS[:2], hands=[{"points": [1, 2], "was": {"points": [2, 1]}}] * 4
    ),
    "huge": long_game(0, PLAYERS, hands=[{"points": [10**6, -(10**6), 0, 5, 5, 5]}] * 3),
    "all below zero": long_game(0, hands=[{"points": [-5, -300]}], rules={"hand_limit": 1000}),
    "longest title": long_game(1, title="W" * 100),
    "races": long_game(7, LONGEST, rules={"preset": "dujardin-race", "coup_fourre_km": 1}),
    "one race": long_game(1, LONGEST, rules="dujardin-race"),
    "past game": long_game(0, LONGEST, result=[10**6, -5, None, 0, 5, 5]),
    "past its limit": long_game(9, rules={"hand_limit": 1, "safety": -(10**6)}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD_GAMES)
@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("a5", "fr")])
def test_nothing_overlaps(name, paper, language):
    assert flaws(filled_sheet([HARD_GAMES[name]], paper=paper, language=language)) == []


@pytest.mark.slow
def test_the_longest_names_and_notes_are_whole():
    pages = texts(filled_sheet([_noted("z" * 500)]))
    assert all(player in pages[0] for side in LONGEST for player in side)
    assert "".join(pages).count("z") == 12 * 500


@pytest.mark.parametrize(
    ("count", "hands", "fillable", "limit"),
    [
        (2000, 1, True, "A form holds at most 500 hands, empty ones included, and this one would"),
        (1, 495, True, "would need 501"),
        (1001, 1, False, "at most 1,000 games and 6,000 hands"),
        (61, 100, False, "at most 1,000 games and 6,000 hands"),
    ],
)
def test_too_much_is_refused_before_any_page_is_drawn(count, hands, fillable, limit):
    steps = []
    with pytest.raises(Failure, match=limit):
        filled_sheet(
            [long_game(hands)] * count, fillable=fillable, progress=lambda *at: steps.append(at)
        )
    assert steps == []


def test_too_many_notes_and_too_long_a_blank_form_are_refused():
    with pytest.raises(Failure, match="200,000 characters of notes"):
        filled_sheet([_noted("z" * 500)] * 34)
    with pytest.raises(Failure, match="would need 1,000"):
        blank_sheet(CLASSIC.changed(hand_limit=1000), fillable=True)


def test_progress_is_told_page_by_page():
    steps = []
    filled_sheet([example_game()] * 2, progress=lambda *at: steps.append(at))
    assert steps == [(1, 2), (2, 2)]


def test_the_preview_has_the_words_of_the_first_page():
    game = eventful_game(title='</text><a b="c">')
    preview, sheet = filled_sheet([game], preview=True), filled_sheet([game])
    written = ElementTree.fromstring(preview.svg).findall(".//{*}text")
    assert sorted(" ".join(one.text or "" for one in written).split()) == sorted(
        texts(sheet)[0].split()
    )
    assert (preview.pdf, preview.pages) == (b"", 1)


def test_it_prints_with_a_placeholder_for_pillow_as_on_pyodide():
    program = """
import sys, types
sys.modules["PIL"] = types.ModuleType("PIL")
sys.modules["PIL"].Image = sys.modules["PIL.Image"] = types.ModuleType("PIL.Image")
from scorekeeper.games.game import Game
from scorekeeper.sheets import blank_sheet, filled_sheet
game = Game.model_validate_json(sys.stdin.buffer.read())
print(filled_sheet([game], fillable=True).pdf[:4], "reportlab.platypus" in sys.modules)
"""
    game = example_game().model_dump_json().encode()
    run = subprocess.run([sys.executable, "-c", program], input=game, capture_output=True)
    assert run.stdout.strip() == b"b'%PDF' False", run.stderr
