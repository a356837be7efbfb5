"""`scorekeeper stats`: the league table."""

import json
from argparse import Namespace

from scorekeeper.cli import console, stores
from scorekeeper.files.findings import printable
from scorekeeper.games.record_book import ALL_TIME, Period, PlayerRecord, RecordBook
from scorekeeper.games.wording.records import period_name, ranking_columns
from scorekeeper.locale import Translator

_JSON_FIELDS = (
    "name",
    "games",
    "wins",
    "percent_won",
    "longest_streak",
    "current_streak",
    "hands",
    "best_hand",
    "average_hand",
    "races",
    "races_won",
    "coups_fourres",
    "points",
)


def run(args: Namespace, t: Translator) -> int:
    period = Period.of_year(args.year) if args.year else ALL_TIME
    with stores.opened(args.data, t) as store:
        book = store.record_book(period, args.by)
        if args.json:
            players = [
                {"place": row.place or None, **{name: getattr(row, name) for name in _JSON_FIELDS}}
                for row in book.table
            ]
            print(json.dumps({"year": period.year, "games": book.games, "players": players}))
        else:
            games = t.plural("{n} finished game", "{n} finished games", book.games)
            console.say(f"{period_name(t, period)} · {games}")
            if book.table:
                console.say("\n".join(["", *_table(t, book)]))
    return 0


def _table(t: Translator, book: RecordBook) -> list[str]:
    """Points and races each have their columns, where any were played."""

    def races_won(row: PlayerRecord) -> str:
        return t("{won} of {n}", won=row.races_won, n=row.races) if row.races else t.number(None)

    columns = {
        "": lambda row: t.number(row.place or None),
        t("Player"): lambda row: printable(row.name),
        **ranking_columns(t, book.by),
        t("In a row"): lambda row: t.number(row.longest_streak),
    }
    if any(row.hands for row in book.table):
        columns[t("Best hand")] = lambda row: t.number(row.best_hand)
        columns[t("Average hand")] = lambda row: t.number(row.average_hand)
    if any(row.races for row in book.table):
        columns[t("Races won")] = races_won
    lines: list[list[str]] = [[] for _ in range(len(book.table) + 1)]
    for title, figure in columns.items():
        cells = [title, *map(figure, book.table)]
        widest = max(map(console.width, cells))
        for line, cell in zip(lines, cells, strict=True):
            gap = " " * (widest - console.width(cell))
            line.append(cell + gap if title == t("Player") else gap + cell)
    return ["  ".join(line) for line in lines]
