"""`scorekeeper stats`."""

import pytest

from tests.cli.commands import example


@pytest.fixture
def stored(run, saved):
    race = {
        "started_at": "2025-08-01",
        "rules": "dujardin-race",
        "sides": [{"players": ["Hugo"]}, {"players": ["Player 2"]}],
        "hands": [{"points": [0, 1]}],
        "ended": True,
    }
    games = [example(started_at="2024-12-31", ended=True), race]
    assert run("import", saved({"format": 1, "games": games})).status == 0


def test_the_table_keeps_points_and_races_apart(run, stored):
    assert run("stats").out.splitlines() == [
        "All time · 2 finished games",
        "",
        "   Player   Wins  Games     %  In a row  Best hand  Average hand  Races won",
        "1  Léa         1      1  100%         1      2,200         1,413          –",
        "2  Hugo        1      2   50%         1      2,200         1,413     0 of 1",
        "3  Camille     0      1    0%         0      1,800         1,275          –",
        "3  Thomas      0      1    0%         0      1,800         1,275          –",
    ]


def test_one_year_as_json(run, stored):
    hugo = {"place": 1, "name": "Hugo", "games": 1, "wins": 0, "percent_won": 0}
    hugo |= {"longest_streak": 0, "current_streak": 0, "races": 1, "races_won": 0}
    hugo |= {"hands": 0, "best_hand": None, "average_hand": None, "coups_fourres": 0, "points": 0}
    assert run("stats", "--year", 2025, "--json").lines == [
        {"year": 2025, "games": 1, "players": [hugo]}
    ]
    assert run("stats", "--year", 1999) == (0, "1999 · 0 finished games\n", "")


def test_the_table_by_points_and_by_share_of_wins(run, stored):
    def ranking(by):
        [book] = run("stats", "--by", by, "--json").lines
        return [(row["place"], row["name"], row["points"]) for row in book["players"]]

    losers = [(3, "Camille", 2550), (3, "Thomas", 2550)]
    assert ranking("points") == [(1, "Hugo", 2825), (1, "Léa", 2825), *losers]
    assert ranking("percent") == [(1, "Léa", 2825), (2, "Hugo", 2825), *losers]
    assert run("stats", "--by", "points").out.splitlines()[3].startswith("1  Hugo      2,825  ")


@pytest.mark.parametrize("year", ["26", "0", "10000", "last"])
def test_what_is_no_year_is_refused(run, year):
    done = run("stats", "--year", year)
    assert (done.status, done.out, "--year" in done.err) == (2, "", True)
