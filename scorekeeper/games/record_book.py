"""The record book as plain data. docs/players/records.md says how each figure is counted."""

from calendar import monthrange
from datetime import date, datetime
from itertools import count
from typing import Literal, NamedTuple, get_args

from scorekeeper.games.cars import Car
from scorekeeper.games.dates import FIRST_YEAR, LAST_YEAR

# Points and races never share a figure, so the widest win and the comeback each come in two.
RecordKind = Literal[
    "best_hand", "biggest_win", "comeback", "most_coups", "biggest_race_win", "race_comeback"
]
RECORD_KINDS: tuple[RecordKind, ...] = get_args(RecordKind)


class Period(NamedTuple):
    """The calendar days from `first` to `last`, both included. By default, all time."""

    first: date = date(FIRST_YEAR - 1, 1, 1)  # a year wider than any game's date, in any zone
    last: date = date(LAST_YEAR + 1, 12, 31)

    @classmethod
    def of_year(cls, year: int) -> "Period":
        return cls(date(year, 1, 1), date(year, 12, 31))

    @classmethod
    def of_month(cls, year: int, month: int) -> "Period":
        return cls(date(year, month, 1), date(year, month, monthrange(year, month)[1]))

    @property
    def year(self) -> int | None:
        """The year, if the period is exactly one calendar year."""
        return self.first.year if self == Period.of_year(self.first.year) else None


ALL_TIME = Period()


class PlayerRecord(NamedTuple):
    """One player's figures over a period: a row of the league table."""

    name: str
    car: Car
    place: int  # from 1, and shared by equals; 0 with no finished game
    results: str  # "W" or "L" for each finished game, oldest first
    hands: int  # in games that count points
    points: int
    best_hand: int | None
    races: int
    races_won: int
    coups_fourres: int

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return self.results.count("W")

    @property
    def percent_won(self) -> int | None:
        return _rounded(100 * self.wins, self.games)

    @property
    def average_hand(self) -> int | None:
        return _rounded(self.points, self.hands)

    @property
    def longest_streak(self) -> int:
        """The most wins in a row."""
        return next(n for n in count() if "W" * (n + 1) not in self.results)

    @property
    def current_streak(self) -> int:
        """The wins in a row with which the period ends."""
        return len(self.results.rpartition("L")[2])


class GameRecord(NamedTuple):
    """A record, and the first game in which it was set."""

    kind: RecordKind
    value: int
    names: tuple[str, ...]  # the players of the side that set it
    car: Car
    game_id: str
    started_at: datetime
    title: str


class Rivalry(NamedTuple):
    """The finished games that two players played on different sides, and one or both won."""

    names: tuple[str, str]
    cars: tuple[Car, Car]
    wins: tuple[int, int]
    ties: int


class Partnership(NamedTuple):
    """The finished games that two players played on one side."""

    names: tuple[str, str]
    cars: tuple[Car, Car]
    games: int
    wins: int


class RecordBook(NamedTuple):
    """Rivalries and partners are kept for a year and for all time, not for other periods."""

    period: Period
    games: int  # finished, with a winner
    table: tuple[PlayerRecord, ...]  # by place, then those with no finished game
    records: tuple[GameRecord, ...]  # in the order of RECORD_KINDS, less those that nobody holds
    rivalries: tuple[Rivalry, ...]  # the most played first, each with its leader first
    partners: tuple[Partnership, ...]  # the most wins first

    @property
    def streaks(self) -> list[PlayerRecord]:
        """Those who won at least two games in a row, the longest streak first."""
        runs = (row for row in self.table if "WW" in row.results)
        return sorted(runs, key=lambda row: -row.longest_streak)


class ChartBar(NamedTuple):
    """A player's finished games in one month or, with no `month`, in one year."""

    year: int
    month: int | None
    games: int
    wins: int


class PlayerPage(NamedTuple):
    """One player's part of the record book. In each pair, that player comes first."""

    record: PlayerRecord
    chart: tuple[ChartBar, ...]
    records: tuple[GameRecord, ...]  # personal bests
    rivalries: tuple[Rivalry, ...]
    partners: tuple[Partnership, ...]


def _rounded(total: int, parts: int) -> int | None:
    """The nearest whole quotient, with halves going up. None if there is nothing to divide by."""
    return (2 * total + parts) // (2 * parts) if parts else None
