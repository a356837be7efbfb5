"""What a game changed in the record book: a streak, a record, a first win, the series."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from sqlite3 import Connection

from scorekeeper.games.game import Game, Side
from scorekeeper.games.players import identity, is_nobody
from scorekeeper.games.record_book import RECORD_KINDS, StoryLine
from scorekeeper.store.listing import OLDEST_FIRST

MOST_LINES = 3
LONG_STREAK = 3
RARE_STREAK = 5

Team = frozenset[str]  # the identities of a side's players

# The seats of every game up to the one whose id is :id, or of all games if that is NULL.
_SO_FAR = f"""
    games JOIN seats ON game = key WHERE deleted = 0 AND (
        :id IS NULL OR ({OLDEST_FIRST}) <= (SELECT {OLDEST_FIRST} FROM games WHERE id = :id)
    )
"""
_OF_THE_GAME = "games JOIN seats ON game = key WHERE deleted = 0 AND id = :id"


def story(db: Connection, game: Game) -> list[StoryLine]:
    """At most three lines on a finished game, the best first. Later games are ignored."""
    query = f"SELECT player, name, side FROM {_OF_THE_GAME} AND results != '' ORDER BY side, place"
    seated = db.execute(query, {"id": game.id}).fetchall()
    if not seated:
        return []
    streaks, ended_streaks, first_winners = {}, {}, []
    players_by_side = defaultdict(set)
    for player, name, side in seated:
        players_by_side[side].add(player)
        query = f"SELECT results FROM {_SO_FAR} AND player = :player ORDER BY {OLDEST_FIRST}"
        rows = db.execute(query, {"id": game.id, "player": player})
        results = "".join(result for (result,) in rows)
        runs = results.split("L")
        if results.endswith("L"):
            ended_streaks[name] = len(runs[-2])
        elif results.count("W") == 1:
            first_winners.append(name)
        else:
            streaks[name] = len(runs[-1])

    records = _broken_records(db, game.id)
    lines = records[:1]
    if first_winners:
        lines.append(StoryLine("first_win", tuple(first_winners)))
    if (ended := max(ended_streaks.values(), default=0)) >= LONG_STREAK:
        lines.append(StoryLine("streak_ended", _holders(ended_streaks, ended), (ended,)))
    if (streak := max(streaks.values(), default=0)) > 1:
        line = StoryLine("streak", _holders(streaks, streak), (streak,))
        lines.insert(0 if streak >= RARE_STREAK else len(lines), line)
    teams = {Team(team): game.sides[side].name for side, team in players_by_side.items()}
    if len(lines) < MOST_LINES and (score := _series(db, teams, game.id, fewest_games=2)):
        lines.append(score)
    return [*lines, *records[1:]][:MOST_LINES]


def series(db: Connection, sides: Sequence[Side]) -> StoryLine | None:
    """Each side's wins in the games between just these sides. None if they have won none."""
    teams = {}
    for side in sides:
        if named := [name for name in side.players if not is_nobody(name)]:
            teams[Team(map(identity, named))] = side.name
    return _series(db, teams, None, fewest_games=1)


def _series(
    db: Connection, teams: dict[Team, str], until: str | None, fewest_games: int
) -> StoryLine | None:
    if len(teams) < 2:
        return None
    # Identities have no line break.
    rows = db.execute(
        f"SELECT game, group_concat(player, char(10)), results FROM {_SO_FAR} AND results != ''"
        " AND game IN (SELECT game FROM seats WHERE player = :player) GROUP BY game, side",
        {"id": until, "player": min(Team().union(*teams))},
    )
    games: dict[int, dict[Team, str]] = defaultdict(dict)
    for game, players, result in rows:
        games[game][Team(players.split("\n"))] = result
    meetings = [results for results in games.values() if results.keys() == teams.keys()]
    wins = Counter(team for results in meetings for team in teams if results[team] == "W")
    if len(meetings) < fewest_games or not wins:
        return None
    leader_first = sorted(teams, key=lambda team: -wins[team])
    names = tuple(teams[team] for team in leader_first)
    return StoryLine("series", names, tuple(wins[team] for team in leader_first))


def _holders(figures: dict[str, int], best: int) -> tuple[str, ...]:
    return tuple(name for name in figures if figures[name] == best)


def _broken_records(db: Connection, game_id: str) -> list[StoryLine]:
    """A record that nobody held before is not broken."""
    maxima = ", ".join(f"max({kind})" for kind in RECORD_KINDS)
    before = db.execute(f"SELECT {maxima} FROM {_SO_FAR} AND id != :id", {"id": game_id}).fetchone()
    lines = []
    for kind, old in zip(RECORD_KINDS, before, strict=True):
        query = f"SELECT name, {kind} FROM {_OF_THE_GAME} AND {kind} > :old ORDER BY side, place"
        better = dict(db.execute(query, {"id": game_id, "old": old}))
        if better and old > 0:
            new = max(better.values())
            lines.append(StoryLine(kind, _holders(better, new), (new, old)))
    return lines
