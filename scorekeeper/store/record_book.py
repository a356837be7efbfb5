"""The record book, as queries on `seats`, which has a row for each player of each game."""

import json
from collections import Counter
from collections.abc import Collection
from datetime import date
from functools import cached_property
from itertools import chain, combinations, groupby
from operator import itemgetter
from sqlite3 import Connection, Cursor

from scorekeeper.games.cars import choose_cars
from scorekeeper.games.players import identity
from scorekeeper.games.record_book import (
    ALL_TIME,
    RECORD_KINDS,
    ChartBar,
    GameRecord,
    Partnership,
    Period,
    PlayerPage,
    PlayerRecord,
    Ranking,
    RecordBook,
    Rivalry,
    RivalryPage,
    ranked,
    rounded,
)
from scorekeeper.store import listing, players
from scorekeeper.store.listing import OLDEST_FIRST, day_number

PAIRS_IN_BOOK = 5

_SEATS = "chosen JOIN seats ON game = key"


def book(
    db: Connection,
    period: Period = ALL_TIME,
    by: Ranking = "wins",
    only: Collection[str] | None = None,
) -> RecordBook:
    """The book of a period. `only` narrows it to the games with these ids."""
    games = _Games(db, period, only)
    [finished] = games.query("SELECT count(*) FROM chosen WHERE has_winner").fetchone()
    rivalries, partners = games.pairs()
    winning_partners = [pair for pair in partners if pair.wins]
    return RecordBook(
        period,
        finished,
        games.table(by),
        games.records(),
        tuple(rivalries[:PAIRS_IN_BOOK]),
        tuple(winning_partners[:PAIRS_IN_BOOK]),
        by,
        only is not None,
    )


def league_table(db: Connection, period: Period = ALL_TIME) -> list[PlayerRecord]:
    """The table alone, by wins."""
    return list(_Games(db, period).table("wins"))


def player_page(
    db: Connection,
    name: str,
    period: Period = ALL_TIME,
    by: Ranking = "wins",
    only: Collection[str] | None = None,
) -> PlayerPage | None:
    """None if nobody has that name. A player with no game in the period has only zeros."""
    games, player = _Games(db, period, only), identity(name)
    if player not in games.names:
        return None
    no_games = PlayerRecord(games.names[player], games.cars[player], 0, "", 0, 0, None, 0, 0, 0, 0)
    row = next((row for row in games.table(by) if row.name == no_games.name), no_games)
    rivalries, partners = games.pairs(player)
    return PlayerPage(
        row, games.chart(player), games.records(player), tuple(rivalries), tuple(partners)
    )


def rivalry_page(
    db: Connection,
    name: str,
    rival_name: str,
    period: Period = ALL_TIME,
    only: Collection[str] | None = None,
) -> RivalryPage | None:
    """None unless both names are somebody's."""
    games, player, rival = _Games(db, period, only), identity(name), identity(rival_name)
    if player not in games.names or rival not in games.names:
        return None
    return games.rivalry(player, rival)


class _Games:
    """The games of a period, outside the bin. Players are given by their identity."""

    def __init__(self, db: Connection, period: Period, only: Collection[str] | None = None) -> None:
        self._db = db
        self._values = {
            "first": day_number(period.first),
            "last": day_number(period.last),
            "only": None if only is None else json.dumps(list(only)),
        }
        known = players.known(db)
        self.names = {player: name for player, (name, _) in known.items()}
        self.cars = {player: car for player, (_, car) in known.items()}

    def query(self, select: str, **values: object) -> Cursor:
        """Runs a query in which the table `chosen` holds these games."""
        chosen = """
            WITH chosen AS NOT MATERIALIZED (
                SELECT * FROM games WHERE deleted = 0 AND day BETWEEN :first AND :last
                AND (:only IS NULL OR id IN (SELECT value FROM json_each(:only)))
            )
        """
        return self._db.execute(chosen + select, {**self._values, **values})

    @cached_property
    def finished(self) -> list[list[tuple[int, str, int, str]]]:
        """Each finished game's seats, oldest game first: (key, player, side, "W" or "L")."""
        seats = self.query(
            f"SELECT key, player, side, results FROM {_SEATS} WHERE results != ''"
            f" ORDER BY {OLDEST_FIRST}"
        )
        return [list(game) for _, game in groupby(seats, itemgetter(0))]

    def table(self, by: Ranking) -> tuple[PlayerRecord, ...]:
        results: dict[str, list[str]] = {player: [] for player in self.names}
        for _, player, _, result in chain(*self.finished):
            results[player].append(result)
        sums = self.query(
            f"""
            SELECT player, sum(hands), sum(points), max(best_hand), sum(races), sum(races_won),
                sum(coups_fourres),
                coalesce(sum(scored) FILTER (WHERE has_winner AND NOT in_races), 0)
            FROM {_SEATS} GROUP BY player
            """
        )
        figures = {player: row for player, *row in sums}
        rows = [
            PlayerRecord(name, self.cars[player], 0, "".join(results[player]), *figures[player])
            for player, name in self.names.items()
            if player in figures
        ]
        return ranked(rows, by)

    def records(self, player: str | None = None) -> tuple[GameRecord, ...]:
        """Everybody's records, or one player's personal bests."""
        whose = "player = :player" if player else "TRUE"
        maxima = ", ".join(f"max({kind})" for kind in RECORD_KINDS)
        bests = self.query(f"SELECT {maxima} FROM {_SEATS} WHERE {whose}", player=player).fetchone()
        records = []
        for kind, best in zip(RECORD_KINDS, bests, strict=True):
            if best is None or best <= 0:
                continue
            key, side = self.query(
                f"SELECT key, side FROM {_SEATS} WHERE {whose} AND {kind} = :best"
                f" ORDER BY {OLDEST_FIRST}, side LIMIT 1",
                player=player,
                best=best,
            ).fetchone()
            seated = "SELECT player FROM seats WHERE game = ? AND side = ? ORDER BY place"
            team = [holder for (holder,) in self._db.execute(seated, (key, side))]
            names = tuple(self.names[holder] for holder in team)
            game = listing.summary(self._db, key)
            car = self.cars[team[0]]
            records.append(GameRecord(kind, best, names, car, game.id, game.started_at, game.title))
        return tuple(records)

    def pairs(self, player: str | None = None) -> tuple[list[Rivalry], list[Partnership]]:
        """All the rivalries, the leader first in each, and all the partners. Or one player's."""
        played = self.finished
        if player:
            played = [seats for seats in played if player in map(itemgetter(1), seats)]
        pairs = chain.from_iterable(combinations(sorted(seats), 2) for seats in played)
        games = Counter(
            (first, second, side == other_side, result + other_result)
            for (_, first, side, result), (_, second, other_side, other_result) in pairs
            if not player or player in (first, second)
        )
        rivalries, partners = [], []
        for first, second in sorted({key[:2] for key in games}):
            won, lost, shared = (games[first, second, False, both] for both in ("WL", "LW", "WW"))
            won_together = games[first, second, True, "WW"]
            together = won_together + games[first, second, True, "LL"]
            if second == player:
                first, second, won, lost = second, first, lost, won
            names = self.names[first], self.names[second]
            cars = self.cars[first], self.cars[second]
            if together:
                partners.append(Partnership(names, cars, together, won_together))
            if lost > won and not player:
                rivalries.append(Rivalry(names[::-1], cars[::-1], (lost, won), shared))
            elif won or lost or shared:
                rivalries.append(Rivalry(names, cars, (won, lost), shared))
        rivalries.sort(key=lambda pair: (-pair.games, abs(pair.wins[0] - pair.wins[1])))
        partners.sort(key=lambda pair: (-pair.wins, pair.games))
        return rivalries, partners

    def chart(self, player: str) -> tuple[ChartBar, ...]:
        """A bar for each year with a finished game, or for each month if that is a single year."""

        def counts(unit: str) -> dict[int, list[int]]:
            rows = self.query(
                f"SELECT {unit}, count(*), sum(results = 'W') FROM {_SEATS}"
                " WHERE player = :player AND results != '' GROUP BY 1 ORDER BY 1",
                player=player,
            )
            return {number: games_and_wins for number, *games_and_wins in rows}

        years = counts("day / 10000")
        if len(years) != 1:
            return tuple(ChartBar(year, None, *years[year]) for year in years)
        [year] = years
        months = counts("day / 100 % 100")
        return tuple(ChartBar(year, month, *months.get(month, [0, 0])) for month in range(1, 13))

    def rivalry(self, player: str, rival: str) -> RivalryPage:
        rows = self.query(
            f"""
            SELECT day, (mine.results = 'W') - (theirs.results = 'W'), mine.in_races,
                mine.scored - theirs.scored, mine.scores, theirs.scores
            FROM chosen JOIN seats AS mine ON mine.game = key JOIN seats AS theirs USING (game)
            WHERE mine.player = :player AND theirs.player = :rival AND mine.side != theirs.side
                AND mine.results || theirs.results IN ('WL', 'LW', 'WW')
            ORDER BY {OLDEST_FIRST}
            """,
            player=player,
            rival=rival,
        )
        days, gains, margins = [], [], []
        hands: Counter[str] = Counter()
        races: Counter[str] = Counter()
        for day, gain, in_races, margin, my_scores, their_scores in rows:
            days.append(date.fromisoformat(str(day)))
            gains.append(gain)
            if margin is not None and not in_races:
                margins.append(margin)
            won = races if in_races else hands
            for mine, theirs in zip(json.loads(my_scores), json.loads(their_scores), strict=True):
                if mine is not None and theirs is not None and mine != theirs:
                    won[player if mine > theirs else rival] += 1
        average_margin = rounded(abs(sum(margins)), len(margins))
        if average_margin and sum(margins) < 0:
            average_margin = -average_margin
        cars = choose_cars([self.cars[player], self.cars[rival]])  # the chart needs two colours
        return RivalryPage(
            (self.names[player], self.names[rival]),
            (cars[0], cars[1]),
            tuple(days),
            tuple(gains),
            (hands[player], hands[rival]),
            (races[player], races[rival]),
            average_margin,
        )
