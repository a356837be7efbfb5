"""What the readers of other people's files share: choices, questions, and the games made."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal, NamedTuple

from scorekeeper.files.reader import Contents, Reading
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game, PlayedHand, Side
from scorekeeper.games.versions import FROM_FILE, fingerprint
from scorekeeper.locale import Phrase, without_accents
from scorekeeper.scoring.facts import Absent
from scorekeeper.scoring.presets import CLASSIC, default_race
from scorekeeper.scoring.rules import Rules
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR

Rows = Literal["hands", "running", "games", "places"]
Role = Literal["player", "name", "points", "date", "game", "hand", "winner", "title", "-"]
DateOrder = Literal["dmy", "mdy"]
Figures = tuple[int | None, ...]  # one for each side; None for a blank


class Choices(NamedTuple):
    """What the user has settled about a file. None leaves it to the file."""

    rules: Rules | None = None
    rows: Rows | None = None
    dates: DateOrder | None = None
    players: tuple[str, ...] | None = None
    columns: tuple[Role, ...] | None = None


class Question(Failure):
    """The file can be read in several ways. `option` is the field of Choices that settles it.

    The phrase says what was `seen`, then names the command's option. The app shows only the
    first, with the `answers`: the kinds of row, or the two dates.
    """

    def __init__(
        self, option: str, seen: Phrase, advice: Phrase, answers: Sequence[Any] = ()
    ) -> None:
        super().__init__("ambiguous", Phrase("{seen} {advice}", seen=seen, advice=advice))
        self.option = option
        self.seen = seen
        self.advice = advice
        self.answers = tuple(answers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Question, (self.option, self.seen, self.advice, self.answers)


class TableStart(NamedTuple):
    """The first rows of a table as they are written, and the role of each column."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    roles: tuple[Role, ...]


class Found(NamedTuple):
    """All that was read in a file."""

    contents: Contents
    #: False where the games carry their own history, as in an archive, a link or a filled PDF.
    foreign: bool = False
    #: For a game's id, the id that it would have with its day and month swapped.
    swapped_ids: Mapping[str, str] = {}
    #: The choices as they were applied, where a table leaves any: the app lets them be changed.
    applied: Choices = Choices()
    #: True if the file does not say which rules were played.
    open_rules: bool = False
    #: True if the user chose the rules, which the games then have.
    chosen_rules: bool = False
    #: The ids of the games whose table lists the newest first.
    newest_first: frozenset[str] = frozenset()

    @property
    def games(self) -> list[Game]:
        return [reading.game for reading in self.contents.readings if reading.game]


class GameMaker:
    """Makes the games of one file, with ids that the same file will give again."""

    def __init__(self, rules: Rules | None) -> None:
        self.rules = rules or CLASSIC
        self._chosen_rules = rules is not None
        self._ranks: Counter[str] = Counter()
        self._sides: dict[tuple[str, ...], Side] = {}
        self._swapped_ids: dict[str, str] = {}

    def row_id(self, sides: Sequence[Sequence[str]], when: datetime | None, first: Figures) -> str:
        """From the day, the names and the game's rank among those that share them.

        With no day, its `first` figures stand in: two undated evenings are not one game.
        """
        seats = sorted(
            (_folded(names), None if when else figure)
            for names, figure in zip(sides, first, strict=True)
        )
        day = when.date() if when else None
        key = fingerprint(day, seats)
        rank = self._ranks[key]
        self._ranks[key] += 1
        game_id = fingerprint(key, rank)
        if day and day.month != day.day <= 12:
            swapped = day.replace(month=day.day, day=day.month)
            self._swapped_ids[game_id] = fingerprint(fingerprint(swapped, seats), rank)
        return game_id

    def game(
        self,
        game_id: str,
        sides: Sequence[tuple[str, ...]],
        when: datetime | None,
        hands: Sequence[Figures] = (),
        **fields: Any,
    ) -> Game:
        """An ended game, from each hand's totals or from a `result` among the `fields`."""
        seated = tuple(map(self._side, sides))
        rules = fields.pop("rules", self.rules)
        fields.setdefault("race", default_race(rules, [side.is_team for side in seated]))
        played = tuple(
            PlayedHand(points=tuple(_ABSENT if total is None else total for total in hand))
            for hand in hands
        )
        columns = zip(*(hands or [fields["result"]]), strict=True)
        winners = fields.get("winners") or ()
        said = sorted(
            repr((_folded(names), figures, side in winners))
            for side, (names, figures) in enumerate(zip(sides, columns, strict=True))
        )
        stamps = self.stamps(game_id, when, said)
        return Game(rules=rules, sides=seated, hands=played, **{"ended": True, **stamps, **fields})

    @staticmethod
    def stamps(game_id: str, when: datetime | None, said: object) -> dict[str, Any]:
        """A game's id, dates and lineage.

        The lineage starts with a mark of what the file `said`. It stays there through every
        edit, which is how the same row is known again after a rename or a correction.
        """
        mark = FROM_FILE + fingerprint(when and when.date(), said)[:12]
        dates = dict.fromkeys(("started_at", "changed_at"), _moment(when)) if when else {}
        return {"id": game_id, "lineage": (mark,), **dates}

    def found(self, games: Sequence[Game], remarks: Sequence[str] = (), **more: Any) -> Found:
        contents = Contents(tuple(map(Reading, games)), remarks=tuple(remarks))
        return Found(contents, True, self._swapped_ids, chosen_rules=self._chosen_rules, **more)

    def _side(self, players: tuple[str, ...]) -> Side:
        if players not in self._sides:
            self._sides[players] = Side(players=players)
        return self._sides[players]


_ABSENT = Absent.model_construct(absent=True)


def team_members(name: str) -> tuple[str, ...]:
    """The players of `Léa et Hugo`, `Léa & Hugo` or `Léa, Hugo and Zoé`."""
    parts = re.split(r"(?i) ?[&+/] ?| (?:et|and) ", name)
    if len(parts) > 1:  # alone, a comma may only part a surname from a first name
        parts = [member.strip() for part in parts for member in part.split(",")]
    return tuple(filter(None, parts)) or (name,)


def is_mille_bornes(name: str) -> bool:
    """Whether this is the game's whole name."""
    letters = re.sub(r"[\W_]", "", without_accents(name[:200]))
    return letters.removeprefix("le") in ("millebornes", "1000bornes")


def _folded(names: Sequence[str]) -> str:
    return "&".join(names).casefold()


def _moment(when: datetime) -> datetime:
    """A day is stored as midnight UTC. A time with no zone is on this device's clock."""
    if when.tzinfo is None and when.time() == time():
        return when.replace(tzinfo=UTC)
    moment = when.astimezone(UTC)
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        return datetime.combine(when.date(), time(), UTC)
    return moment + timedelta(seconds=moment.time() == time())
