"""Files imported one after the other: a game is known again, whatever it comes in."""

import json
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.games import edits
from scorekeeper.games.game import Side
from scorekeeper.store import Store
from tests.samples import DATA

AGAIN = DATA / "again"


@pytest.fixture
def take(run):
    """Imports a file of the cases, or else these lines. Returns what was said."""

    def take(source, *options):
        path = AGAIN / source[:40]
        if "\n" in source:
            path = Path("table.csv")
            path.write_text(source, encoding="utf-8")
            options = ("--rows", "games", *options)
        done = run("import", path, "--data", "data", *options)
        assert done.status == 0, done.err
        return done.out + done.err

    return take


@pytest.fixture
def store():
    with Store(Path("data"), backups=False) as store:
        yield store


def totals(store):
    """In the order of play."""
    return [game.totals for game in reversed(store.summaries())]


def said(added=0, updated=0, here=0):
    return f"Games added: {added}. Updated: {updated}. Already here: {here}.\n"


def test_a_row_put_in_above_is_one_more_game(take, store):
    take("log.csv")
    assert take("log-newest-first.csv", "--rows", "games") == said(added=1, here=1)
    assert take("log-newest-first.csv", "--rows", "games") == said(here=2)
    assert take("log.csv") == said(here=1)
    assert sorted(totals(store)) == [(3000, 5100), (5275, 3950)]


def test_a_row_put_in_between_takes_its_place_in_the_evening(take, store):
    take("evening.csv", "--rows", "games")
    assert take("evening-one-more.csv", "--rows", "games") == said(added=1, here=3)
    assert totals(store) == [(5125, 3900), (5050, 4000), (3000, 5200), (5300, 2850)]

    corrected = (AGAIN / "evening-one-more.csv").read_text("utf-8").replace("4000", "4025")
    assert "In two versions: 1." in take(corrected)
    [(kept, other)] = store.conflicts()
    assert (kept.result, other.result) == ((5050, 4000), (5050, 4025))


def test_a_row_that_has_moved_is_known_though_its_game_was_corrected(take, store):
    take("log.csv")
    [game] = store.summaries()
    store.change(game.id, "change_details", lambda now: edits.set_result(now, (5300, 3950)))
    assert take("log-newest-first.csv", "--rows", "games") == said(added=1, here=1)


def test_totals_are_compared_by_name(take):
    take("log.csv")
    assert take("Date,Hugo,Léa\n2025-01-04,3950,5275\n") == said(here=1)
    assert "In two versions: 1." in take("log-headings-swapped.csv")


def test_rules_that_are_not_applied_are_told(take):
    take("log.csv")
    assert "already here under other rules" in take("log.csv", "--rules", "bsd-mille")
    assert take("log.csv", "--rules", "classic") == said(here=1)


def test_our_workbook_does_not_bring_back_a_deleted_hand(take, store):
    take("third-hand-deleted.json")
    assert take("three-hands.xlsx") == said(here=1)
    assert len(store.get("g").hands) == 2


def test_our_workbook_brings_the_hands_that_were_never_here(take, store):
    take("two-hands.json")
    assert take("three-hands.xlsx") == said(updated=1)
    assert len(store.get("g").hands) == 3


def test_a_game_takes_the_place_of_its_own_csv_and_never_the_reverse(take, store):
    take("two-hands.csv")
    assert take("two-hands.json") == said(updated=1)
    assert take("two-hands.csv") == take("two-hands.json") == said(here=1)
    assert store.get("g").started_at.hour == 20


def test_our_workbook_ends_a_game(take, store):
    take("two-hands.json")
    assert take("ended.xlsx") == said(updated=1)
    assert store.get("g").ended


def test_a_log_that_is_newest_first_has_its_evenings_newest_first(take, run):
    take("streak-newest-first.csv", "--rows", "games")
    odile = json.loads(run("stats", "--json", "--data", "data").out)["players"][0]
    assert (odile["name"], odile["longest_streak"], odile["current_streak"]) == ("Odile", 3, 1)


@pytest.mark.parametrize(("heading", "date"), [("Date,", "2025-01-04,"), ("", "")])
def test_a_heading_respelt_doubles_no_game_and_no_player(take, store, heading, date):
    rows = f"{date}5275,3950\n{date}3000,5100\n"
    take(f"{heading}Lea,Hugo\n{rows}")
    assert said(added=1, here=2) in take(f"{heading}Léa,Hugo\n{rows}{date}5000,25\n")
    assert [(player.name, player.games) for player in store.players()] == [("Hugo", 3), ("Lea", 3)]


def test_a_row_does_not_double_a_game_entered_from_the_notebook(take, store):
    sides = [Side(players=["Hugo"]), Side(players=["Léa"])]
    store.add(edits.past_game(sides, (3950, 5275), day=date(2025, 1, 4), title="Epiphany"))
    assert take("log.csv") == said(here=1)
    assert take("Date,Léa,Hugo\n2025-01-05,5275,3950\n") == said(added=1)


def test_two_equal_rows_are_two_games(take):
    take("log.csv")
    twice = "Date,Léa,Hugo\n" + "2025-01-04,5275,3950\n" * 2
    assert (take(twice), take(twice)) == (said(added=1, here=1), said(here=2))


def test_a_row_that_has_moved_brings_back_its_own_game(take, store):
    take("log.csv")
    store.delete(store.summaries()[0].id)
    take("log-newest-first.csv", "--rows", "games")
    assert (sorted(totals(store)), store.conflicts()) == ([(3000, 5100), (5275, 3950)], [])


def test_a_game_that_has_moved_and_gained_a_hand_is_brought_up_to_date(take):
    heading, day = "Date,Hand,Léa,Hugo\n", "2025-01-04"
    game = f"{day},1,2200,750\n{day},2,625,1800\n"
    take(heading + game, "--rows", "hands")
    earlier_game = f"{day},1,900,400\n{day},2,300,1700\n"
    both = f"{heading}{earlier_game}{game}{day},3,500,25\n"
    assert take(both, "--rows", "hands") == said(added=1, updated=1)


@pytest.mark.parametrize("corrected", [0, 1, 2])
def test_a_row_that_has_moved_and_was_corrected_is_set_against_its_own_game(take, store, corrected):
    take("evening.csv", "--rows", "games")
    results = totals(store)
    odile, basile = results[corrected]
    results[corrected] = (odile, basile + 25)
    lines = [f"2025-03-14,{first},{second}\n" for first, second in [(5050, 4000), *results]]
    take("Date,Odile,Basile\n" + "".join(lines))
    [(kept, other)] = store.conflicts()
    assert (kept.result, other.result) == ((odile, basile), (odile, basile + 25))
    assert totals(store) == [(5050, 4000), (5125, 3900), (3000, 5200), (5300, 2850)]


HANDS = "Date,Hand,Léa,Hugo\n2025-01-04,1,2000,1950\n2025-01-04,2,3275,2000\n"
NOTEBOOK = {
    "id": "notebook",
    "title": "Epiphany",
    "started_at": "2025-01-04",
    "sides": [{"players": ["Hugo"]}, {"players": ["Léa"]}],
    "result": [3950, 5275],
}


@pytest.fixture
def notebook(run):
    """Imports the game of log.csv as somebody typed it. Returns what was said."""

    def notebook(**changes):
        Path("notebook.json").write_text(json.dumps(NOTEBOOK | changes))
        return run("import", "notebook.json", "--data", "data").out

    return notebook


def test_a_result_gains_the_hands_behind_it(take, store):
    take("log.csv")
    assert take(HANDS, "--rows", "hands") == said(updated=1)
    assert take("log.csv") == take(HANDS, "--rows", "hands") == said(here=1)
    [game] = store.export().games
    assert [hand.points for hand in game.hands] == [(2000, 1950), (3275, 2000)]


def test_a_game_from_the_notebook_gains_its_hands_and_keeps_its_title(take, notebook, store):
    notebook()
    assert take(HANDS, "--rows", "hands") == said(updated=1)
    assert notebook() == said(here=1)
    game = store.get("notebook")
    assert [hand.points for hand in game.hands] == [(1950, 2000), (2000, 3275)]
    assert (game.title, game.ended) == ("Epiphany", True)


def test_a_game_from_the_notebook_takes_the_place_of_its_row(take, notebook, store):
    take("log.csv")
    assert notebook() == said(updated=1)
    assert take("log.csv") == notebook() == said(here=1)
    assert [game.title for game in store.summaries()] == ["Epiphany"]
    assert notebook(id="another") == said(added=1)


def test_that_can_be_undone(take, notebook, store):
    take("log.csv")
    before = store.export()
    notebook()
    store.take_back(store.last_change("import"))
    assert store.export() == before


def test_a_row_with_hands_never_gives_way_to_a_game_without_them(take, notebook, store):
    take(HANDS, "--rows", "hands")
    notebook()
    assert sorted(len(game.hands) for game in store.export().games) == [0, 2]
