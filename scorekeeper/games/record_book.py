"""The record book as plain data. docs/players/records.md says how each figure is counted."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date, datetime
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from scorekeeper.games.cars import Car
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR

# Points and races never share a figure, so the widest win and the comeback each come in two.
RecordKind = Literal[
    "best_hand", "biggest_win", "comeback", "most_coups", "biggest_race_win", "race_comeback"
]
RECORD_KINDS: tuple[RecordKind, ...] = get_args(RecordKind)

Ranking = Literal["wins", "percent", "points"]
RANKINGS: tuple[Ranking, ...] = get_args(Ranking)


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
    hand_points: int
    best_hand: int | None
    races: int
    races_won: int
    coups_fourres: int
    points: int  # in finished games that count points, past games included

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return self.results.count("W")

    @property
    def percent_won(self) -> int | None:
        return rounded(100 * self.wins, self.games)

    @property
    def average_hand(self) -> int | None:
        return rounded(self.hand_points, self.hands)

    @property
    def longest_streak(self) -> int:
        """The most wins in a row."""
        return max(len(wins) for wins in self.results.split("L"))

    @property
    def current_streak(self) -> int:
        """The wins in a row with which the period ends."""
        return len(self.results.split("L")[-1])

    def measure(self, by: Ranking) -> int:
        """The figure that this ranking shows."""
        return {"wins": self.wins, "percent": self.percent_won or 0, "points": self.points}[by]


def ranked(rows: Iterable[PlayerRecord], by: Ranking) -> tuple[PlayerRecord, ...]:
    """The rows in that order, with their places. Those with no finished game come last."""

    def merit(row: PlayerRecord) -> tuple[int | Fraction, ...]:
        match by:
            case "wins":
                return row.wins, -row.games
            case "percent":
                return (Fraction(row.wins, row.games),)
            case "points":
                return (row.points,)

    most_games_first = sorted(rows, key=lambda row: -row.games)
    best_first = sorted((row for row in most_games_first if row.games), key=merit, reverse=True)
    table: list[PlayerRecord] = []
    for _, equals in groupby(best_first, merit):
        place = len(table) + 1
        table += [row._replace(place=place) for row in equals]
    return (*table, *(row for row in most_games_first if not row.games))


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

    @property
    def games(self) -> int:
        return sum(self.wins) + self.ties


class RivalryPage(NamedTuple):
    """A rivalry game by game. Each pair of figures is in the order of its names."""

    names: tuple[str, str]
    cars: tuple[Car, Car]
    days: tuple[date, ...]  # of each game, oldest first
    gains: tuple[int, ...]  # the first player's: 1 for a win, -1 for a loss, 0 for a shared win
    hands_won: tuple[int, int]
    races_won: tuple[int, int]
    average_margin: int | None  # in points, and negative if the second player is ahead

    def score(self, last: int = 0) -> Rivalry:
        """The score over all the games, or over the last few."""
        gains = self.gains[-last:]
        return Rivalry(self.names, self.cars, (gains.count(1), gains.count(-1)), gains.count(0))


class Partnership(NamedTuple):
    """The finished games that two players played on one side."""

    names: tuple[str, str]
    cars: tuple[Car, Car]
    games: int
    wins: int


class RecordBook(NamedTuple):
    """Everybody's figures over a period."""

    period: Period
    games: int  # finished, with a winner
    table: tuple[PlayerRecord, ...]  # by place, then those with no finished game
    records: tuple[GameRecord, ...]  # in the order of RECORD_KINDS, less those that nobody holds
    rivalries: tuple[Rivalry, ...]  # the most played first, each with its leader first
    partners: tuple[Partnership, ...]  # the most wins first
    by: Ranking = "wins"
    is_of_an_import: bool = False  # it counts only the games that one import added

    @property
    def podium(self) -> list[list[PlayerRecord]]:
        """Who stands on each step, from the top: all those in the first three places."""
        rows = [row for row in self.table if 1 <= row.place <= 3 and row.measure(self.by) > 0]
        return [list(equals) for _, equals in groupby(rows, lambda row: row.place)]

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


class StoryLine(NamedTuple):
    """What a game changed in the record book.

    A broken record has two `figures`, the new and the old. A streak has its length. A series has
    the wins of each side in `names`, the leader first.
    """

    kind: RecordKind | Literal["streak", "streak_ended", "first_win", "series"]
    names: tuple[str, ...]
    figures: tuple[int, ...] = ()


def rounded(total: int, parts: int) -> int | None:
    """The nearest whole quotient, with halves going up. None if there is nothing to divide by."""
    return (2 * total + parts) // (2 * parts) if parts else None
