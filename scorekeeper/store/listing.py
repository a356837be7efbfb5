"""Lists of games, from outlines written with each change so that no game is parsed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from scorekeeper.games.game import Side
from scorekeeper.games.players import identity, searchable
from scorekeeper.games.record_book import ALL_TIME, Period
from scorekeeper.games.standings import top_sides
from scorekeeper.games.versions import Version
from scorekeeper.locale import calendar_day
from scorekeeper.scoring.values import Model
from scorekeeper.store.record import is_readable

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_JOINING_WORDS = {"and", "et", "vs", "against", "contre", "-"}
_MOST_WORDS = 50  # SQLite limits the depth of a condition

# The order of games, in columns of `games`.
OLDEST_FIRST = "day, started_at, turn, id"
_NEWEST_FIRST = "day DESC, started_at DESC, turn DESC, id DESC"

_SUMMARIES = """
    SELECT id, started_at, changed_at, ended, outline, checksum, body
    FROM games LEFT JOIN bodies ON game = key
"""


class Summary(NamedTuple):
    """A game as a list shows it."""

    id: str
    started_at: datetime
    changed_at: datetime
    sides: tuple[Side, ...]
    totals: tuple[int | None, ...]  # None where a past game's total is forgotten
    winners: tuple[int, ...]
    ended: bool
    hand_count: int
    counts_races: bool
    readable: bool
    title: str = ""
    only_result: bool = False


class _Outline(Model):
    sides: tuple[Side, ...] = ()
    totals: tuple[int | None, ...] = ()
    winners: tuple[int, ...] | None = None  # None in the outlines of the first store format
    title: str = ""
    hand_count: int = 0
    counts_races: bool = False
    only_result: bool = False


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def day_number(day: date) -> int:
    """20260714 for 14 July 2026, so that dividing gives the month or the year."""
    return day.year * 10_000 + day.month * 100 + day.day


def columns(version: Version) -> dict[str, object]:
    """What the `games` table holds of a game."""
    game = version.game
    outline = _Outline(
        sides=game.sides,
        totals=version.standings.totals,
        winners=version.standings.winners,
        title=game.title,
        hand_count=len(game.hands),
        counts_races=game.rules.counts_races,
        only_result=game.result is not None,
    )
    return {
        "id": game.id,
        "started_at": microseconds(game.started_at),
        "changed_at": microseconds(game.changed_at),
        "ended": game.ended,
        "day": day_number(calendar_day(game.started_at)),
        "has_winner": bool(version.standings.winners),
        "search": "\n".join(map(searchable, [*(side.name for side in game.sides), game.title])),
        "outline": outline.model_dump_json(exclude_defaults=True).encode(),
    }


def summaries(
    db: Connection,
    *,
    search: str = "",
    players: Sequence[str] = (),
    period: Period = ALL_TIME,
    deleted: bool = False,
    limit: int = 20,
    offset: int = 0,
) -> list[Summary]:
    """The games that have all these `players` and each word of `search`, newest first."""
    condition, values = _matching(period, search, players)
    rows = db.execute(
        f"{_SUMMARIES} WHERE deleted = ? AND {condition} ORDER BY {_NEWEST_FIRST} LIMIT ? OFFSET ?",
        (deleted, *values, limit, offset),
    )
    return [_summary(row) for row in rows]


def summary(db: Connection, key: int) -> Summary:
    """The game that has this key in `games`."""
    return _summary(db.execute(f"{_SUMMARIES} WHERE key = ?", (key,)).fetchone())


def years(db: Connection) -> list[int]:
    """The years that have a game outside the bin, newest first."""
    query = "SELECT DISTINCT day / 10000 FROM games WHERE deleted = 0 ORDER BY 1 DESC"
    return [year for (year,) in db.execute(query)]


def months(
    db: Connection, year: int, search: str = "", players: Sequence[str] = ()
) -> dict[int, int]:
    """How many games match in each month of the year that has any."""
    condition, values = _matching(Period.of_year(year), search, players)
    query = f"SELECT day / 100 % 100, count(*) FROM games WHERE deleted = 0 AND {condition}"
    return dict(db.execute(f"{query} GROUP BY 1", values))


def _matching(period: Period, search: str, players: Sequence[str]) -> tuple[str, list[object]]:
    """A condition on `games`, and its values."""
    conditions = ["day BETWEEN ? AND ?"]
    values: list[object] = [day_number(period.first), day_number(period.last)]
    text = searchable(search)
    words = [word for word in re.findall(r"[^\s,&+]+", text) if word not in _JOINING_WORDS]
    for word in words[:_MOST_WORDS] or [text]:
        conditions.append("instr(search, ?)")
        values.append(word)
    for name in players:
        conditions.append("key IN (SELECT game FROM seats WHERE player = ?)")
        values.append(identity(name))
    return " AND ".join(conditions), values


def _summary(row: Sequence[Any]) -> Summary:
    game_id, started_at, changed_at, ended, text, checksum, body = row
    outline = _outline(text)
    winners = outline.winners
    if winners is None:
        winners = top_sides(outline.totals) if ended and outline.hand_count else ()
    return Summary(
        **{**dict(outline), "winners": winners},
        id=game_id,
        started_at=_moment(started_at),
        changed_at=_moment(changed_at),
        ended=bool(ended),
        readable=is_readable(checksum, body),
    )


def _outline(text: bytes) -> _Outline:
    with suppress(ValueError):
        outline = _Outline.model_validate_json(text)
        if len(outline.sides) == len(outline.totals):
            return outline
    return _Outline()


def _moment(count: int) -> datetime:
    try:
        return _EPOCH + count * _MICROSECOND
    except (TypeError, OverflowError):
        return _EPOCH
