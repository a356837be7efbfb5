"""How each rulebook settles what tables argue about, as data."""

from typing import Literal, NamedTuple

from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import Rules

Basis = Literal["stated", "implied", "unclear", "silent", "not_found", "house"]


class Ruling(NamedTuple):
    """The answer to a question, and what it rests on."""

    yes: bool
    variant: str = ""  # tells apart rulebooks that say yes, or no, in different ways
    basis: Basis = "stated"


YES, NO = Ruling(True), Ruling(False)
IMPLIED_YES, IMPLIED_NO = Ruling(True, basis="implied"), Ruling(False, basis="implied")
_WE_SAY_YES = Ruling(True, basis="unclear")
_PLAY_OUT = Ruling(False, "play_out")
_FURTHEST = Ruling(False, "furthest")
_NEAREST = Ruling(False, "nearest")
_DISCARD = Ruling(False, "discard")
_PAIRS = Ruling(True, "three_pairs")
_SIX_OR_8 = Ruling(True, "six_or_eight")
_FOUR_TO_8 = Ruling(True, "four_to_eight")
_FOUR_OR_6 = Ruling(True, "four_or_six")

# A cell with only a basis takes the usual ruling, which is the first column's.
Cell = Ruling | Basis

_COLUMNS = {
    "classic": 0,
    "dujardin-booklet": 0,
    "bsd-mille": 0,
    "dujardin-points": 1,
    "dujardin-race": 2,
    "parker-brothers": 3,
    "winning-moves": 4,
    "asmodee-2014": 5,
}
_DIFFERENCES: dict[str, tuple[Ruling, Cell, Cell, Cell, Cell, Cell]] = {
    "dealers_left_starts": (YES, "silent", "not_found", YES, YES, NO),
    "take_out_hazards": (YES, "silent", "not_found", YES, YES, "silent"),
    "green_after_remedy": (YES, YES, NO, YES, YES, NO),
    "hazard_before_start": (NO, NO, NO, IMPLIED_NO, NO, "silent"),
    "hazard_on_stopped": (NO, NO, NO, YES, NO, NO),
    "hazard_after_remedy": (NO, NO, _WE_SAY_YES, "silent", NO, IMPLIED_YES),
    "limit_before_start": (YES, YES, YES, YES, YES, "silent"),
    "limit_on_stopped": (YES, YES, "not_found", YES, YES, YES),
    "right_of_way_cures": (YES, "silent", "not_found", YES, YES, YES),
    "safety_cures": (Ruling(True, basis="silent"), "silent", "not_found", YES, YES, YES),
    "partner_calls_coup": (YES, "silent", "not_found", YES, IMPLIED_YES, IMPLIED_YES),
    "green_after_coup": (NO, IMPLIED_NO, "not_found", IMPLIED_NO, NO, IMPLIED_NO),
    "take_discard": (IMPLIED_NO, IMPLIED_NO, "not_found", NO, NO, YES),
    "reshuffle": (NO, _FURTHEST, _NEAREST, _PLAY_OUT, _PLAY_OUT, YES),
    "pass_goal": (NO, NO, NO, _DISCARD, _DISCARD, YES),
    "more_than_four": (YES, _SIX_OR_8, _FOUR_TO_8, _PAIRS, _PAIRS, _FOUR_OR_6),
    "partners_tell_cards": (NO, "not_found", "not_found", "not_found", "not_found", "not_found"),
}
_EVERYWHERE = {
    "green_to_start": YES,
    "green_with_right_of_way": NO,
    "green_after_safety": Ruling(True, basis="not_found"),
    "fast_under_limit": NO,
    "third_200": NO,
    "draw_first": YES,
    "turn_after_safety": YES,
    "coup_out_of_turn": YES,
    "turn_after_coup": YES,
    "late_extension": NO,
    "five_or_seven": NO,
    "penalty": NO,
}
_EXCEPTIONS = {
    ("dujardin-points", "late_extension"): Ruling(False, "no_extension"),
    ("dujardin-race", "green_after_safety"): IMPLIED_NO,
    ("asmodee-2014", "green_after_safety"): IMPLIED_NO,
    ("bsd-mille", "green_after_safety"): NO,
    ("bsd-mille", "take_out_hazards"): Ruling(True, "already_out"),
    ("bsd-mille", "more_than_four"): NO,
    ("wikipedia-fr", "green_after_remedy"): YES,
    ("wikipedia-fr", "limit_on_stopped"): YES,
    ("wikipedia-fr", "draw_first"): NO,
    ("wikipedia-fr", "turn_after_coup"): NO,
}


def ruling(rules: Rules, question: str) -> Ruling:
    """What these rules answer. A preset with no column is silent wherever rulebooks differ."""
    preset = rules.preset
    if question == "pass_goal" and rules.overshoot != PRESETS[preset].rules.overshoot:
        return Ruling(rules.overshoot, basis="house")
    if (preset, question) in _EXCEPTIONS:
        return _EXCEPTIONS[preset, question]
    if question in _EVERYWHERE:
        return _EVERYWHERE[question]
    row = _DIFFERENCES[question]
    cell: Cell = row[_COLUMNS[preset]] if preset in _COLUMNS else "silent"
    return cell if isinstance(cell, Ruling) else row[0]._replace(basis=cell)
