"""The people who play, as the games outside the bin show them."""

from sqlite3 import Connection
from typing import NamedTuple

from scorekeeper.games.cars import ALL_CARS, Car
from scorekeeper.games.players import identity, searchable
from scorekeeper.store import cars

# Each spelling of each name, with its seat in its latest game. `turn` orders a day's games.
_SPELLINGS = """
SELECT player, name, max(started_at + turn) AS latest, side, place
FROM seats JOIN games ON key = game WHERE deleted = 0 {}
GROUP BY player, name ORDER BY latest DESC, side, place
"""
# The same with no dates, which takes a sixth of the time.
_SPELLINGS_IN_USE = """
SELECT player, name FROM (SELECT DISTINCT player, name FROM seats) AS spelt WHERE EXISTS (
    SELECT 1 FROM seats CROSS JOIN games ON key = game
    WHERE player = spelt.player AND name = spelt.name AND deleted = 0
)"""


class Player(NamedTuple):
    name: str
    car: Car
    games: int  # finished ones
    wins: int


def recent_names(db: Connection, limit: int = 12) -> list[str]:
    """Those of the latest games first. A limit of -1 gives them all."""
    names = list(_usual_names(db).values())
    return names if limit == -1 else names[:limit]


def known(db: Connection) -> dict[str, tuple[str, Car]]:
    """Each player's name and car, by identity, in alphabetical order."""
    names: dict[str, str] = {}
    for player, name in db.execute(_SPELLINGS_IN_USE).fetchall():
        names[player] = _usual_names(db, player)[player] if player in names else name
    in_order = sorted(names, key=lambda player: (searchable(player), player))
    return {player: (names[player], _car(db, player)) for player in in_order}


def listed(db: Connection, search: str = "") -> list[Player]:
    """Those whose name contains `search`, in alphabetical order."""
    return [
        Player(name, car, *_games_and_wins(db, player))
        for player, (name, car) in known(db).items()
        if searchable(search) in searchable(player)
    ]


def find(db: Connection, name: str) -> Player | None:
    """The player who has this name, whatever its case."""
    player = identity(name)
    if usual := _usual_names(db, player):
        return Player(usual[player], _car(db, player), *_games_and_wins(db, player))
    return None


def games_of(db: Connection, name: str, *, deleted: bool = False) -> list[str]:
    """The ids of the games that list this player."""
    query = "SELECT id FROM seats CROSS JOIN games ON key = game WHERE player = ? AND deleted = ?"
    return [game_id for (game_id,) in db.execute(query, (identity(name), deleted))]


def shared_game(db: Connection, name: str, other: str) -> str | None:
    """The id of a game, outside the bin, that has both players."""
    return min(set(games_of(db, name)) & set(games_of(db, other)), default=None)


def _usual_names(db: Connection, only: str | None = None) -> dict[str, str]:
    if only is None:
        spellings = db.execute(_SPELLINGS.format(""))
    else:
        spellings = db.execute(_SPELLINGS.format("AND player = ?"), (only,))
    names: dict[str, str] = {}
    for player, name, *_ in spellings:
        # A name typed in haste, with no capital, does not replace the usual spelling.
        if names.get(player, player) == player:
            names[player] = name
    return names


def _car(db: Connection, player: str) -> Car:
    return cars.car_of(db, player) or ALL_CARS[0]


def _games_and_wins(db: Connection, player: str) -> tuple[int, int]:
    games, wins = db.execute(
        "SELECT total(results != ''), total(results = 'W')"
        " FROM seats CROSS JOIN games ON key = game WHERE player = ? AND deleted = 0",
        (player,),
    ).fetchone()
    return int(games), int(wins)
