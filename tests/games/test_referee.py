"""The referee against the rulebooks' table of differences, cell by cell."""

import pytest

from scorekeeper.games.wording.cards import FAMILIES, captions, printed_name
from scorekeeper.games.wording.guide import Playing, chapters
from scorekeeper.games.wording.referee import SUBJECTS, answer
from scorekeeper.locale import translator
from scorekeeper.scoring.presets import CLASSIC, PRESETS

EN, FR = translator("en"), translator("fr")
COLUMNS = [
    ["classic", "dujardin-booklet"],
    ["dujardin-points"],
    ["dujardin-race"],
    ["parker-brothers"],
    ["winning-moves"],
    ["asmodee-2014"],
]
# A cell is yes or no, then words that the answer must hold. A mark before it says that the box
# is silent (?), that its rule was not found (#), or that the ruling is only implied (~).
TABLE = """
dealers_left_starts | yes dealer’s left | ?yes dealer’s left | #yes dealer’s left
    | yes dealer’s left | yes dealer’s left | no youngest
take_out_hazards | yes five hazards | ?yes five hazards | #yes five hazards
    | yes five hazards | yes five hazards | ?yes five hazards
green_after_remedy | yes | yes | no | yes | yes | no
hazard_before_start | no | no | no | ~no | no | ?no
hazard_on_stopped | no | no | no | yes Only the top | no | no
hazard_after_remedy | no unless it has Right of Way | no unless it has Right of Way | ?yes
    | ?no unless it has Right of Way | no unless it has Right of Way | ~yes
limit_before_start | yes | yes | yes | yes | yes | ?yes
limit_on_stopped | yes | yes | #yes | yes | yes | yes
right_of_way_cures | yes | ?yes | #yes | yes | yes | yes
safety_cures | ?yes | ?yes | #yes | yes | yes | yes
partner_calls_coup | yes | ?yes | #yes | yes | ~yes | ~yes
green_after_coup | no | ~no | #no | ~no | no | ~no
take_discard | ~no | ~no | #no | no | no | yes
reshuffle | no play out your hands. A safety then earns no extra turn | no furthest car wins
    | no no distance card is left, the car nearest | no play out your hands
    | no play out your hands | yes shuffle the discards
pass_goal | no no distance card may pass | no no distance card may pass
    | no no distance card may pass | no is discarded | no is discarded | yes may pass
more_than_four | yes three pairs, and race to 700 | yes Six or eight play in pairs
    | yes Four to eight play in pairs | yes three pairs. | yes three pairs.
    | yes Four or six play in pairs
"""
CAVEATS = {"?": "does not settle it", "#": "not found", "~": "how we read"}
ROWS = [row.split(" | ") for row in TABLE.replace("\n   ", "").strip().splitlines()]
CELLS = [
    (preset, question, cell)
    for question, *cells in ROWS
    for presets, cell in zip(COLUMNS, cells, strict=True)
    for preset in presets
]
OTHERS = [
    ("wikipedia-fr", "draw_first", "no Then draw"),
    ("wikipedia-fr", "turn_after_coup", "no usual order"),
    ("wikipedia-fr", "green_after_remedy", "yes"),
    ("wikipedia-fr", "limit_on_stopped", "yes"),
    ("wikipedia-fr", "hazard_on_stopped", "?no"),
    ("bsd-mille", "take_out_hazards", "yes already out"),
    ("bsd-mille", "green_after_safety", "no"),
    ("bsd-mille", "green_after_remedy", "yes"),
    ("bsd-mille", "more_than_four", "no two players"),
    ("dujardin-points", "late_extension", "no has no extension"),
    ("classic", "late_extension", "no exactly 700"),
    ("classic", "partners_tell_cards", "no"),
    ("asmodee-2014", "green_to_start", "yes Emergency Vehicle"),
]


@pytest.mark.parametrize(("preset", "question", "cell"), CELLS + OTHERS)
def test_the_referee_says_what_the_rulebook_says(preset, question, cell):
    said = answer(EN, PRESETS[preset].rules, question)
    verdict, _, words = cell.lstrip("?#~").partition(" ")
    assert said.yes == (verdict == "yes")
    assert words in said.why
    if cell[0] in CAVEATS:
        assert CAVEATS[cell[0]] in said.caveat
    else:
        assert said.caveat == ""


@pytest.mark.parametrize("preset", PRESETS)
def test_every_question_has_an_answer_in_both_languages(preset):
    rules = PRESETS[preset].rules
    for _, questions in SUBJECTS:
        for question in questions:
            english, french = answer(EN, rules, question), answer(FR, rules, question)
            assert english.question != french.question
            assert english.why != french.why


def test_a_house_rule_overrules_the_box():
    said = answer(EN, CLASSIC.changed(overshoot=True), "pass_goal")
    assert (said.yes, said.caveat) == (True, "This is your house rule.")


@pytest.mark.parametrize(
    ("preset", "remedies", "safeties"),
    [
        (
            "dujardin-booklet",
            "Roulez, Fin de limite de vitesse, Essence, Roue de secours, Réparations",
            "Véhicule prioritaire, Citerne d’essence, Increvable, As du volant",
        ),
        (
            "parker-brothers",
            "Roll, End of Limit, Gasoline, Spare Tire, Repairs",
            "Right of Way, Extra Tank, Puncture-Proof, Driving Ace",
        ),
        (
            "asmodee-2014",
            "Drive, End of Speed Limit, Gas, Spare Tire, Repairs",
            "Emergency Vehicle, Fuel Truck, Puncture-Proof, Driving Ace",
        ),
    ],
)
def test_cards_have_the_names_that_their_edition_prints(preset, remedies, safeties):
    rules = PRESETS[preset].rules
    assert ", ".join(printed_name(rules, family[1]) for family in FAMILIES) == remedies
    assert ", ".join(printed_name(rules, family[2]) for family in FAMILIES[1:]) == safeties


def test_a_card_in_another_language_is_explained():
    assert captions(EN, CLASSIC, "flat_tyre") == ("Crevé", "Flat tyre")
    assert captions(FR, CLASSIC, "flat_tyre") == ("Crevé", "")


@pytest.mark.parametrize(
    ("players", "teams", "words"),
    [(3, False, "take out"), (5, False, "five or seven"), (6, False, "three pairs")],
)
def test_getting_ready_goes_by_the_number_of_players(players, teams, words):
    ready = chapters(EN, Playing(CLASSIC, 700, players, teams))[0]
    assert words in ready.steps[0].text
    assert len(ready.steps) == 3
