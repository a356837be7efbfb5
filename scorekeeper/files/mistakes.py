"""A field that is unknown, missing or of the wrong kind, in words that say what to change."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scorekeeper.files.findings import Finding, excerpt
from scorekeeper.files.parsing import REPEATED
from scorekeeper.games.archive import Archive, Book
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import FORMAT, MAX_PLAYERS, Dealer, Game, PlayedHand, Side
from scorekeeper.games.wording.problems import wrong_side_count
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import Absent, Hand, SideFacts
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_POINTS, Model
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR
from scorekeeper.text.numbers import read_plain_whole

Place = tuple[str | int, ...]

_MOST_FOR_ONE_VALUE = 100
_MODELS: dict[str | int, type[Model]] = {
    "rules": Rules,
    "sides": Side,
    "first_dealer": Dealer,
    "hands": PlayedHand,
    "was": Hand,
    "points": Absent,
    "favourites": Favourite,
    "house_rules": HouseRules,
    "book": Book,
}
RESULT_AND_HANDS = Phrase("A game holds “hands” or a “result”, never both. Remove one.")
_YES_OR_NO = Phrase("Give true or false, not {value}.")
_UNKNOWN_CHOICE = Phrase("{value} is not known. Choose among: {choices}.")
_REPEATED = Phrase("This field is given twice. Keep one.")
_DATE = Phrase("Give a date from {first} to {last}, as in 2026-07-14T20:30:00Z, not {value}.")
_SENTENCES = {
    "missing": Phrase("This field is missing."),
    "whole_number": Phrase("Give a whole number in plain digits, as in 1000, not {value}."),
    "huge_number": Phrase("This number is far too large. Points stay within ±{points}."),
    "greater_than_equal": Phrase("{value} is too low. The limit is {ge}."),
    "less_than_equal": Phrase("{value} is too high. The limit is {le}."),
    "string_too_long": Phrase("This is too long. The limit is {max_length} characters."),
    "string_too_short": Phrase("This cannot be empty."),
    "string_type": Phrase("Give text in double quotes, not {value}."),
    "string_unicode": Phrase("{value} holds a broken character. Type it again."),
    "control_character": Phrase("Give one line of plain text, not {value}."),
    "literal_error": _UNKNOWN_CHOICE,
    "date_spelling": _DATE,
    "date_range": _DATE,
    "bool_type": _YES_OR_NO,
    "bool_parsing": _YES_OR_NO,
    "tuple_type": Phrase("Give a list in square brackets, not {value}."),
    "model_type": Phrase("Give fields in braces, not {value}."),
    "absent_with_facts": Phrase("An absent side has no facts. Remove them, or remove “absent”."),
    "bad_race": Phrase("Give a multiple of 25 from 100 to 3000, not {value}."),
    "winners_without_result": Phrase("“winners” goes with “result”. Add it, or remove “winners”."),
    "result_and_hands": RESULT_AND_HANDS,
    "result_and_start": Phrase("A game with a “result” has no head start. Remove “start”."),
    "result_not_ended": Phrase("A game with a “result” has ended. Remove “ended”."),
    "unknown_winner": Phrase("“winners” lists positions in “sides”, and the first is 0."),
    "empty_hand": Phrase("A hand needs “sides” or “points”."),
    "facts_and_points": Phrase("A hand holds facts or “points”, never both. Remove one."),
}
_LIMITS = ("huge_number", "greater_than_equal", "less_than_equal", "string_too_long", "too_long")
_CODES = {"missing": "missing_field", **dict.fromkeys(_LIMITS, "limit")}


def mistakes(
    t: Translator,
    error: ValidationError,
    root: type[Game | Archive],
    under: Place = (),
    sides: Sequence[Side] = (),
) -> Iterator[Finding]:
    """A finding for each error of a validation. `under` is where in `root` it was made."""
    details = error.errors(include_url=False)
    # A list whose members were all refused is also said to be too short.
    refused = {detail["loc"][:-1] for detail in details}
    for detail in details[:_MOST_FOR_ONE_VALUE]:
        if detail["type"] != "too_short" or detail["loc"] not in refused:
            place = (*under, *detail["loc"])
            if "points" in place[:-2]:  # without the tag that tells a number from an absent side
                tag = place.index("points") + 2
                place = place[:tag] + place[tag + 1 :]
            code, sentence, place = _explained(t, detail, place, root)
            yield placed(t, code, sentence, place, sides)


def format_mistake(t: Translator, given: object) -> Finding | None:
    """The problem with a `format` that is given and is none of ours."""
    if given is REPEATED:
        return placed(t, "repeated_field", t.say(_REPEATED), ("format",))
    formats = range(1, FORMAT + 1)
    number = read_plain_whole(str(given)[:40])
    if given is None or number in formats:
        return None
    if number and number > FORMAT:
        sentence = t(
            "This is format {given}, and this Scorekeeper reads format {ours}. "
            "Upgrade Scorekeeper to open it.",
            given=number,
            ours=FORMAT,
        )
        return Finding("newer_format", None, None, sentence)
    choices = ", ".join(map(str, formats))
    sentence = t(_UNKNOWN_CHOICE.text, value=shown(t, given), choices=choices)
    return placed(t, "bad_value", sentence, ("format",))


def placed(
    t: Translator, code: str, sentence: str, place: Place, sides: Sequence[Side] = ()
) -> Finding:
    """A finding whose message starts with its place: 'Hand 2, Léa, “km”: ...'."""
    hand = side = None
    parts: list[str] = []
    for depth, step in enumerate(place):
        if isinstance(step, str):
            parts.append(t("“{text}”", text=excerpt(step)))
        elif place[depth - 1] == "hands":
            hand = step
            parts[-1] = t("Hand {n}", n=step + 1)
        elif place[depth - 1] in ("sides", "points", "result"):
            side = step
            is_named = hand is not None and step < len(sides)
            parts[-1] = sides[step].name if is_named else t("Side {n}", n=step + 1)
        else:
            parts[-1] = t("{list} no. {n}", list=parts[-1], n=step + 1)
    if parts:
        sentence = t("{place}: {problem}", place=", ".join(parts), problem=sentence)
    return Finding(code, hand, side, sentence)


def shown(t: Translator, value: object) -> str:
    """A value from a file, short enough to quote in a message."""
    if isinstance(value, dict | list | Model):
        return "[…]" if isinstance(value, list) else "{…}"
    if isinstance(value, str):
        return t("“{text}”", text=excerpt(value))
    return excerpt(json.dumps(value, default=str))


def _explained(
    t: Translator, detail: ErrorDetails, place: Place, root: type[Model]
) -> tuple[str, str, Place]:
    """The code, the sentence and the place of one error."""
    kind = detail["type"]
    value = detail["input"]
    if kind == "extra_forbidden":
        return "unknown_field", _unknown(t, str(place[-1]), _model_at(place[:-1], root)), place
    is_preset = kind == "unknown_preset" or (kind == "model_type" and place[-1:] == ("rules",))
    if is_preset and isinstance(value, dict):
        value = value["preset"]
        place = (*place, "preset")
    if value is REPEATED:
        return "repeated_field", t.say(_REPEATED), place
    if is_preset:
        sentence = t(_UNKNOWN_CHOICE.text, value=shown(t, value), choices=", ".join(PRESETS))
        return "bad_value", sentence, place
    if kind in ("too_long", "too_short") and place[-1] == "players":
        return "limit", t("A side has 1 to {limit} players.", limit=MAX_PLAYERS), place
    if kind in ("too_long", "too_short") and place[-1] == "sides":
        return "side_count", wrong_side_count(t, len(value)), place
    context = detail.get("ctx", {})
    choices = str(context.get("expected", "")).replace(" or ", ", ").replace("'", "").lower()
    values = {"value": shown(t, value), "choices": choices, "points": MAX_POINTS}
    years = {"first": str(FIRST_YEAR), "last": str(LAST_YEAR)}
    phrase = _SENTENCES.get(kind, Phrase("{value} cannot be used here."))
    return _CODES.get(kind, "bad_value"), t(phrase.text, **context | values | years), place


def _model_at(place: Place, root: type[Model]) -> type[Model]:
    names = [step for step in place if isinstance(step, str)]
    if names[-1:] == ["sides"] and names[0] == "hands":
        return SideFacts
    return _MODELS.get(names[-1], root) if names else root


def _field_names(model: type[Model]) -> list[str]:
    names = list(model.model_fields)
    return ["format", *names] if model in (Game, Archive) else names


@lru_cache(maxsize=256)
def _likeliest(name: str, model: type[Model]) -> list[str]:
    from difflib import get_close_matches  # only a file with a mistake pays for this import

    return get_close_matches(name.strip().lower(), _field_names(model), n=1)


def _unknown(t: Translator, name: str, model: type[Model]) -> str:
    if likely := _likeliest(name[:40], model):
        return t("This field is not known. Did you mean “{name}”?", name=likely[0])
    return t("This field is not known. Use: {names}.", names=", ".join(_field_names(model)))
