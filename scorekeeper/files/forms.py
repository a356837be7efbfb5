"""The games that were typed into our PDF form, blank or printed from a game."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Annotated

from pydantic import ConfigDict, Field

from scorekeeper.files.dates import Dates, date_in_title, not_a_date, written_date
from scorekeeper.files.findings import Finding, excerpt
from scorekeeper.files.foreign import Choices, Found, GameMaker, Question, team_members
from scorekeeper.files.form_hands import HandReader, WrongHand, is_filled
from scorekeeper.files.pdf_format import FIELD
from scorekeeper.files.reader import Contents, Reading, checked_under
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import (
    MAX_NAME,
    MAX_PLAYERS,
    MAX_TITLE,
    AnyRules,
    Game,
    PlayedHand,
    Side,
    one_line,
)
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import hand_name, translator_for
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import RACES, Race, is_race
from scorekeeper.scoring.presets import CLASSIC, default_race
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_SIDES, MIN_SIDES, Model
from scorekeeper.text.numbers import read_whole

Typed = dict[int, dict[int, dict[str, str]]]  # by hand, side and row, counted from 0


class Blank(Model):
    """What is printed on a form that holds no game."""

    model_config = ConfigDict(extra="ignore")

    rules: AnyRules = CLASSIC
    race: Race | None = None
    sides: Annotated[int, Field(ge=MIN_SIDES, le=MAX_SIDES)]
    names: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    rules_guessed: bool = False


def read_blank_form(
    blank: Blank, fields: Mapping[str, str], t: Translator, choices: Choices
) -> Found:
    """The game typed into a blank form. Raises Failure if there is none."""
    games = _typed_by_game(fields)
    if len(games) > 1:
        phrase = Phrase("This form has lost its attachment, and holds several games.")
        raise Failure("unreadable", phrase)
    typed = next(iter(games.values()), {})
    used = {side for hand in typed.values() for side, rows in hand.items() if is_filled(rows)}
    if not used:
        raise Failure("empty", Phrase("Nothing is typed in this form."))
    names = [_name(blank, fields, typed, side) for side in range(blank.sides)]
    seats = [side for side in range(blank.sides) if side in used or names[side]]
    if len(seats) < MIN_SIDES:
        seats = list(range(blank.sides))
    players = [_players(names[side]) or (t("Player {n}", n=side + 1),) for side in seats]
    typed = {
        number: {at: hand.get(side, {}) for at, side in enumerate(seats)}
        for number, hand in typed.items()
    }
    sides = tuple(Side(players=team) for team in players)
    remarks = []
    if blank.rules_guessed:
        remarks.append(t("This form does not say all of its rules. Check them in the game."))
    when = _date(fields.get("date") or blank.date, choices, t, remarks)
    title = one_line(blank.title[:MAX_TITLE])
    readings = [
        _reading(Game(rules=blank.rules, race=race, sides=sides, title=title), typed, t)
        for race in _possible_races(blank, fields, sides, typed)
    ]
    reading = min(readings, key=lambda reading: (len(reading.problems), len(reading.warnings)))
    maker = GameMaker(blank.rules)
    if game := reading.game:
        scores = [tuple(score.total for score in hand) for hand in standings(game).hands]
        stamps = maker.stamps(maker.row_id(players, when, scores[0]), when, (players, scores))
        reading = reading._replace(game=game.model_copy(update=stamps))
    contents = Contents((_under(reading, choices.rules, t),), remarks=tuple(remarks))
    return maker.found(())._replace(contents=contents)


def continued_games(
    printed: Contents, fields: Mapping[str, str], t: Translator, rules: Rules | None
) -> Contents:
    """The games that a form was printed from, with the hands corrected or added in it since."""
    typed = _typed_by_game(fields)
    readings = list(printed.readings)
    for index, (game, _, _) in enumerate(printed.readings):
        if game:
            readings[index] = _under(_reading(game, typed.get(index, {}), t), rules, t)
    return printed._replace(readings=tuple(readings))


def _typed_by_game(fields: Mapping[str, str]) -> dict[int, Typed]:
    games: dict[int, Typed] = {}
    for name, text in fields.items():
        if field := FIELD.fullmatch(name):
            game, hand, side = (int(field[part] or 1) - 1 for part in ("game", "hand", "side"))
            texts = games.setdefault(game, {}).setdefault(hand, {}).setdefault(side, {})
            texts[field["row"]] = text
    return games


def _name(blank: Blank, fields: Mapping[str, str], typed: Typed, side: int) -> str:
    above_hands = (typed[hand].get(side, {}).get("name", "") for hand in sorted(typed))
    written = (*blank.names[side : side + 1], fields.get(f"side{side + 1}_name", ""), *above_hands)
    return one_line(next(filter(None, written), "")[:1000])


def _players(name: str) -> tuple[str, ...]:
    members = team_members(name) if name else ()
    if len(members) > MAX_PLAYERS:
        members = (name,)
    return tuple(member[:MAX_NAME] for member in members)


def _date(text: str, choices: Choices, t: Translator, remarks: list[str]) -> datetime | None:
    """A date that cannot be read does not cost the hands: it can be set in the app."""
    try:
        if written := written_date(text) or date_in_title(text):
            return Dates([written], choices.dates).read(written, text)
        if text:
            raise not_a_date(text)
    except Question:
        raise
    except Failure:
        remarks.append(
            t("The date “{text}” is not understood, and is left out.", text=excerpt(text))
        )
    return None


def _possible_races(
    blank: Blank, fields: Mapping[str, str], sides: Sequence[Side], typed: Typed
) -> list[int]:
    """With none noted, the hands decide. The usual one for this table comes first."""
    text = fields.get("race", "")
    if blank.race or text:
        race = blank.race or read_whole(text)
        if race is None or not is_race(race):
            phrase = Phrase("“{text}” is not the length of a race.", text=excerpt(text))
            raise Failure("bad_value", phrase)
        return [race]
    finished = {
        read_whole(rows.get("distance", ""))
        for hand in typed.values()
        for rows in hand.values()
        if rows.get("trip")
    }
    others = sorted(km for km in finished if km and is_race(km))[:3]
    usual = default_race(blank.rules, [side.is_team for side in sides])
    return list(dict.fromkeys((usual, *RACES, *others)))


def _under(reading: Reading, rules: Rules | None, t: Translator) -> Reading:
    if not (rules and reading.game):
        return reading
    checked = checked_under(t, reading.game, rules)
    return checked._replace(warnings=reading.warnings + checked.warnings)


def _reading(game: Game, typed: Typed, t: Translator) -> Reading:
    """The game with what was typed. A hand left as it was printed keeps all its facts."""
    t = translator_for(t.tag, game.rules)
    as_printed = game
    hands: list[PlayedHand] = []
    problems: list[Finding] = []
    warnings: list[Finding] = []
    for number in sorted({*typed, *range(len(game.hands))})[:MAX_HANDS]:
        printed = game.hands[number] if number < len(game.hands) else None
        texts = [typed.get(number, {}).get(side, {}) for side in range(len(game.sides))]
        reader = HandReader(game, texts, t)
        try:
            if number == 0 and game.has_head_starts:
                game = _with_head_starts(game, reader.carried_over())
            elif number == 0:
                hands += _earlier_score(game, reader, t)
            if hand := reader.read(printed):
                hands.append(hand)
        except WrongHand as wrong:
            problems += _placed(wrong.findings, number, game, t)
        warnings += _placed(reader.warnings, number, game, t)
    if problems:
        return Reading(None, tuple(problems))
    game = game.model_copy(update={"hands": tuple(hands[:MAX_HANDS])})
    if game != as_printed and standings(game).end_reached:
        game = game.model_copy(update={"ended": True})
    return Reading(game, (), tuple(warnings))


def _with_head_starts(game: Game, starts: Sequence[int | None]) -> Game:
    """A game's head starts are printed as its first carry-over, where they may be corrected."""
    if all(start is None for start in starts):
        return game
    sides = (side.changed(start=start or 0) for side, start in zip(game.sides, starts, strict=True))
    return game.model_copy(update={"sides": tuple(sides)})


def _earlier_score(game: Game, first_hand: HandReader, t: Translator) -> list[PlayedHand]:
    """A form may continue another sheet, whose score then counts as one hand."""
    points = tuple(carried or 0 for carried in first_hand.carried_over())
    if not any(points):
        return []
    if game.rules.counts_races:
        message = t("The races won before this form are left out.")
        hands = []
    else:
        message = t("The score carried over is added as a first hand.")
        hands = [PlayedHand(points=points)]
    first_hand.warnings.append(Finding("carried_over", None, None, message))
    return hands


def _placed(found: Sequence[Finding], hand: int, game: Game, t: Translator) -> Iterator[Finding]:
    place = hand_name(t, game.rules, hand + 1)
    for finding in found:
        message = t("{place}: {problem}", place=place, problem=finding.message)
        yield finding._replace(hand=hand, message=message)
