"""Reads a JSON game file or archive, and fills in what a person need not type."""

import pickle
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from scorekeeper.files.findings import Finding
from scorekeeper.files.mistakes import RESULT_AND_HANDS, format_mistake, mistakes, placed, shown
from scorekeeper.files.parsing import parse_json
from scorekeeper.files.plain_text import read_text
from scorekeeper.games.archive import MAX_GAMES_IN_ARCHIVE, Archive, Book, too_many_games
from scorekeeper.games.edits import under_rules
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import Game, PlayedHand, Side
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.standings import standings
from scorekeeper.games.versions import typed_file_id
from scorekeeper.games.wording.problems import game_problem, wrong_side_count
from scorekeeper.games.wording.rules import translator_for
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import LONG_RACE, SideFacts
from scorekeeper.scoring.presets import default_race
from scorekeeper.scoring.problems import Problem
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_SIDES, Model

_M = TypeVar("_M", bound=Model)

_MOST_SIDES_CHECKED = 2 * MAX_SIDES  # with more, only their number is reported
_MOST_MISTAKES = 2 * MAX_HANDS  # in one game
# A file of wrong games must not take minutes to refuse, so reading stops after this many problems.
_MOST_PROBLEMS = 10_000
_MOST_PROBLEMS_IF_ALL_OR_NOTHING = 100
_MOST_SHARED = 100_000


class Reading(NamedTuple):
    """A game that can be scored, or else the problems that keep it from that."""

    game: Game | None
    problems: tuple[Finding, ...] = ()
    warnings: tuple[Finding, ...] = ()


class Contents(NamedTuple):
    """One reading for each game, in order. A file that cannot be read has one, with no game."""

    readings: tuple[Reading, ...]
    favourites: tuple[Favourite, ...] = ()
    house_rules: tuple[HouseRules, ...] = ()
    remarks: tuple[str, ...] = ()  # about the file itself, not one of its games
    book: Book | None = None

    def archive(self) -> Archive:
        """All of it, or a Failure that lists the problems, one to a line."""
        problems = [problem for reading in self.readings for problem in reading.problems]
        if problems:
            listed = "\n".join(problem.message for problem in problems)
            raise Failure(problems[0].code, Phrase("{problems}", problems=listed))
        games = tuple(reading.game for reading in self.readings if reading.game)
        return Archive(
            games=games, favourites=self.favourites, house_rules=self.house_rules, book=self.book
        )


def read_archive(content: bytes, t: Translator, rules: Rules | None = None) -> Archive:
    """Every game of a game file or an archive, or a Failure that lists what is wrong.

    >>> from scorekeeper import translator
    >>> content = b'{"sides": [{"players": ["Ana"]}, {"players": ["Ben"]}]}'
    >>> (game,) = read_archive(content, translator("en")).games
    >>> game.rules.preset, game.race
    ('classic', 700)
    """
    return read_file(content, t, rules, all_or_nothing=True).archive()


def read_file(
    content: bytes,
    t: Translator,
    rules: Rules | None = None,
    *,
    all_or_nothing: bool = False,
    progress: Progress | None = None,
) -> Contents:
    """Every game of a file, or its problems. It raises nothing, and a bad game stops no other.

    `rules` replace each game's own, but not its race. `all_or_nothing` gives up sooner on a file
    with many problems.
    """
    try:
        fields, remarks = _parsed(content, t)
    except Failure as failure:
        return unreadable(failure, t)
    reader = _GameReader(t, rules)
    if "games" not in fields:
        return Contents((reader.read(fields),), remarks=remarks)
    if mistake := format_mistake(t, fields.pop("format", None)):
        return Contents((Reading(None, (mistake,)),))
    games = _taken(fields, "games")
    in_use = len(games)
    games += _taken(fields.get("book"), "bin")
    if len(games) > MAX_GAMES_IN_ARCHIVE:
        return unreadable(too_many_games(MAX_GAMES_IN_ARCHIVE), t)
    try:
        rest = Archive.model_validate(fields)
    except ValidationError as error:
        return Contents((Reading(None, tuple(mistakes(t, error, Archive))),))
    most_problems = _MOST_PROBLEMS_IF_ALL_OR_NOTHING if all_or_nothing else _MOST_PROBLEMS
    readings = tuple(counted(reader.read_all(games, most_problems), progress, len(games)))
    book = rest.book
    if book and all(reading.game for reading in readings):
        book = book.model_copy(update={"bin": tuple(game for game, _, _ in readings[in_use:])})
        readings = readings[:in_use]
    return Contents(readings, rest.favourites, rest.house_rules, remarks, book)


def unreadable(failure: Failure, t: Translator) -> Contents:
    """The contents of a file that `failure` kept from being read."""
    return Contents((_refused(failure.code, t.say(failure.phrase)),))


def findings(t: Translator, problems: Iterable[Problem], game: Game) -> tuple[Finding, ...]:
    """A game's problems or warnings in words, with distances in the unit of its box."""
    t = translator_for(t.tag, game.rules)
    return tuple(
        Finding(problem.code, problem.hand, problem.side, game_problem(t, problem, game))
        for problem in problems
    )


def checked_under(t: Translator, game: Game, rules: Rules | None) -> Reading:
    """The game under `rules` in place of its own, or why it cannot be scored so."""
    try:
        changed = under_rules(game, rules) if rules else game
    except Failure as failure:
        return _refused("bad_value", t.say(failure.phrase))
    if problems := findings(t, changed.problems(), changed):
        return Reading(None, problems)
    if changed.has_head_starts == game.has_head_starts:
        return Reading(changed)
    cleared = t("Points are not races: the head starts were cleared.")
    return Reading(changed, warnings=(Finding("start_cleared", None, None, cleared),))


def _parsed(content: bytes, t: Translator) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The file's fields, and what to say of its encoding."""
    text, warning = read_text(content)
    fields = parse_json(text)
    if not isinstance(fields, dict):
        phrase = Phrase(
            'Line 1, column 1: A game file starts with a brace. A list goes in "games".'
        )
        raise Failure("syntax", phrase)
    return fields, (t.say(warning),) if warning else ()


class _GameReader:
    """Reads the games of one file. `rules` replace each game's own, but not its race."""

    def __init__(self, t: Translator, rules: Rules | None) -> None:
        self._t = t
        self._rules = rules
        self._shared: dict[tuple[type[Model], bytes], Any] = {}

    def read_all(self, games: list[Any], most_problems: int) -> Iterator[Reading]:
        """Empties `games` as it goes, so that a large archive is not held twice."""
        t = self._t
        problem_count = 0
        games.reverse()
        for number in range(1, len(games) + 1):
            if problem_count >= most_problems:
                text = t("Too many problems: game {n} and those after it were not read.", n=number)
                yield _refused("too_many_problems", text)
                return
            game, problems, warnings = self.read(games.pop())
            yield Reading(game, _in_game(t, number, problems), _in_game(t, number, warnings))
            problem_count += len(problems)

    def read(self, fields: object) -> Reading:
        t = self._t
        if not isinstance(fields, dict):
            message = t("Give fields in braces, not {value}.", value=shown(t, fields))
            return _refused("bad_value", message)
        wrong_format = format_mistake(t, fields.get("format"))
        if wrong_format and wrong_format.code == "newer_format":
            return Reading(None, (wrong_format,))
        if _length(fields, "hands") > MAX_HANDS:
            return _refused("limit", t("A game has at most {limit} hands.", limit=MAX_HANDS))
        if _length(fields, "sides") > _MOST_SIDES_CHECKED:
            return _refused("side_count", wrong_side_count(t, _length(fields, "sides")))
        hands = _taken(fields, "hands")
        if hands and "result" in fields:
            return _refused("bad_value", t.say(RESULT_AND_HANDS))
        problems = [wrong_format] if wrong_format else []
        game = self._without_hands(fields, problems)
        played = self._hands(hands, game.sides if game else (), problems)
        if game is None:
            return Reading(None, tuple(problems))
        game = game.model_copy(update={"hands": played})
        reading = checked_under(t, game, self._rules)
        problems += [*reading.problems, *_dealer_problems(t, game)]
        if problems or reading.game is None:
            problems.sort(key=lambda problem: -1 if problem.hand is None else problem.hand)
            return Reading(None, tuple(problems))
        game = reading.game
        warnings = [*reading.warnings, *findings(t, game.warnings(), game)]
        game = _without_misfit_corrections(t, game, warnings)
        return Reading(_with_id_and_end(game, fields), (), tuple(warnings))

    def _without_hands(self, fields: dict[str, Any], problems: list[Finding]) -> Game | None:
        """The game with its race and dates filled in, or None once its problems are added."""
        placeholders = {"id": "?", "race": LONG_RACE}
        try:
            game = Game.model_validate(placeholders | fields)
        except ValidationError as error:
            problems += mistakes(self._t, error, Game)
            return None
        defaults: dict[str, object] = {}
        if "race" not in fields:
            defaults["race"] = default_race(game.rules, [side.is_team for side in game.sides])
        if "changed_at" not in fields:
            defaults["changed_at"] = game.started_at
        elif "started_at" not in fields:
            defaults["started_at"] = game.changed_at
        return game.model_copy(update=defaults)

    def _hands(
        self, hands: list[Any], sides: tuple[Side, ...], problems: list[Finding]
    ) -> tuple[PlayedHand, ...]:
        """A hand that cannot be read is left blank, so that the others are still checked."""
        t = self._t
        played = []
        for index, fields in enumerate(hands):
            if len(problems) >= _MOST_MISTAKES:
                break
            place = ("hands", index)
            size = max(_length(fields, "sides"), _length(fields, "points"))
            hand = None
            if size > _MOST_SIDES_CHECKED:
                problems.append(placed(t, "side_count", wrong_side_count(t, size), place))
            else:
                try:
                    hand = self._validated(PlayedHand, fields)
                except ValidationError as error:
                    problems += mistakes(t, error, Game, place, sides)
            played.append(hand or PlayedHand(points=(0,) * len(sides)))
        return tuple(played)

    def _validated(self, model: type[_M], fields: Any) -> _M:
        """Equal facts share one object, or those of a full archive would take gigabytes."""
        key = model, pickle.dumps(fields)  # unlike ==, it tells true from 1
        known: _M | None = self._shared.get(key)
        if known is None:
            if model is PlayedHand and _length(fields, "sides"):
                fields["sides"] = [self._side_facts(side) for side in fields["sides"]]
            if len(self._shared) >= _MOST_SHARED:
                self._shared.clear()
            known = self._shared[key] = model.model_validate(fields)
        return known

    def _side_facts(self, fields: object) -> object:
        try:
            return self._validated(SideFacts, fields)
        except ValidationError:
            return fields  # refused again with its hand, which gives it a place


def _dealer_problems(t: Translator, game: Game) -> list[Finding]:
    dealer = game.first_dealer
    if not game.sides:
        return []
    if dealer.side >= len(game.sides):
        field, count = "side", len(game.sides)
    elif dealer.player >= len(game.sides[dealer.side].players):
        field, count = "player", len(game.sides[dealer.side].players)
    else:
        return []
    sentence = t("Nobody sits there. Give an index from 0 to {most}.", most=count - 1)
    return [placed(t, "unknown_dealer", sentence, ("first_dealer", field))]


def _without_misfit_corrections(t: Translator, game: Game, warnings: list[Finding]) -> Game:
    """A hand's `was` never refuses a game, but it cannot be shown without each side."""
    hands = list(game.hands)
    for index, hand in enumerate(hands):
        if hand.was and hand.was.size != hand.size:
            hands[index] = hand.model_copy(update={"was": None})
            sentence = t("This has not one entry for each side, and is left out.")
            warnings.append(placed(t, "side_count", sentence, ("hands", index, "was")))
    return game.model_copy(update={"hands": tuple(hands)})


def _with_id_and_end(game: Game, fields: dict[str, Any]) -> Game:
    if "ended" not in fields and standings(game).end_reached:
        game = game.model_copy(update={"ended": True})
    if "id" not in fields:
        dated = "started_at" in fields or "changed_at" in fields
        game = game.model_copy(update={"id": typed_file_id(game, dated=dated)})
    return game


def _in_game(t: Translator, number: int, found: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(
        finding._replace(message=t("Game {n}: {problem}", n=number, problem=finding.message))
        for finding in found
    )


def _length(fields: object, key: str) -> int:
    value = fields.get(key) if isinstance(fields, dict) else None
    return len(value) if isinstance(value, list) else 0


def _taken(fields: Any, key: str) -> list[Any]:
    """Removes a list from the fields. Any other value stays, for validation to refuse."""
    items: list[Any] = fields.pop(key) if _length(fields, key) else []
    return items


def _refused(code: str, message: str) -> Reading:
    return Reading(None, (Finding(code, None, None, message),))
