"""Other people's files on the command line."""

import json
import time
from pathlib import Path

import pytest

from scorekeeper.games.edits import correct_hand, rename_players
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from tests.cli.commands import EXAMPLE, in_a_process
from tests.files.reading import IMPORTS, told

CASES = [json.loads(line) for line in (IMPORTS / "expected.jsonl").read_bytes().splitlines()]
REFUSALS = {
    "wrong-total.csv": "Oscar’s hands add up to 2,550, and the total says 2,650.",
    "BGStatsExport-none.json": "It is a BG Stats export with 2 plays, none of Mille Bornes.",
}
LOG = "Date;Mamy;Inès\n2025-01-04;5275;3950\n2025-01-18;4100;5025\n"


def stored():
    with Store(Path("default-data")) as store:
        return sorted(map(told, store.export().games))


def change_all(edit):
    with Store(Path("default-data")) as store:
        for game in store.export().games:
            store.change(game.id, "change_details", edit)


@pytest.fixture
def bring(run):
    def bring(text, *options):
        Path("scores.csv").write_text(text, encoding="utf-8")
        return run("import", "scores.csv", *options).out.strip()

    return bring


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: " ".join([case["file"], *case.get("options", [])])
)
def test_each_case(run, case):
    words = IMPORTS / case["file"], *case.get("options", ())
    imported = run("import", *words)
    if "games" not in case:
        assert imported.status == 1
        assert case.get("asks", REFUSALS.get(case["file"])) in imported.err
        assert len(imported.err.splitlines()) == 2
        return
    assert imported.status == 0
    if "left_out" in case:
        assert imported.err.endswith(
            "Left out: 3 plays of other games, 1 play with one player, 1 play marked as ignored.\n"
        )
    games = json.loads(run("export", "-o", "-").out)["games"]
    scores = run("score", "--json", *words).lines
    for expected, game, score in zip(case["games"], games, scores, strict=True):
        sides = [
            ["Anonymous player" if name.startswith("Player ") else name for name in side["players"]]
            for side in game["sides"]
        ]
        assert sides == expected["sides"]
        assert game["started_at"].startswith(expected.get("date", ""))
        assert (score["totals"], score["winners"]) == (expected["totals"], expected["winners"])
        hands = [[side["total"] for side in hand["sides"]] for hand in score["hands"]]
        assert hands == expected.get("hands", [])
    again = f"Games added: 0. Updated: 0. Already here: {len(games)}.\n"
    assert run("import", *words).out == again


@pytest.fixture(autouse=True)
def _in_utc(monkeypatch):
    """The expected days are those of the files' own clocks."""
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def test_a_dry_run_shows_the_games_and_changes_nothing(bring):
    assert bring(LOG, "--dry-run").splitlines() == [
        "New game · 4 Jan 2025 · Mamy 5,275, Inès 3,950",
        "New game · 18 Jan 2025 · Mamy 4,100, Inès 5,025",
        "Games to add: 2. To update: 0. Already here: 0.",
        "This was a dry run: nothing was changed.",
    ]
    assert stored() == []


def test_a_log_that_has_grown_adds_its_new_rows_under_the_names_merged_since(bring):
    bring(LOG)
    change_all(lambda game: rename_players(game, {"Mamy": "Mamie"}))
    more = "2025-01-18;4100;5025\n2025-02-01;5000;25\n2025-02-02;50;5000\n"
    assert bring(LOG + more) == "Games added: 3. Updated: 0. Already here: 2."
    assert len(stored()) == 5
    assert all("Mamie/Inès" in game for game in stored())


def test_a_hand_corrected_here_outlasts_the_same_file(bring):
    hands = "Hand;Léa;Hugo\n1;2200;750\n2;625;1800\n"
    bring(hands)
    change_all(lambda game: correct_hand(game, 1, Hand(points=(650, 1800))))
    assert bring(hands) == "Games added: 0. Updated: 0. Already here: 1."
    assert stored()[0].endswith("2200 750, 650 1800")


def test_a_sheet_with_more_hands_updates_its_game(bring):
    bring("Hand;Léa;Hugo\n1;2200;750\n")
    longer = "Hand;Léa;Hugo\n1;2200;750\n2;625;1800\n"
    assert bring(longer) == "Games added: 0. Updated: 1. Already here: 0."
    assert bring(longer) == "Games added: 0. Updated: 0. Already here: 1."


def test_a_figure_changed_in_the_file_waits_for_a_choice(bring):
    bring(LOG)
    changed = LOG.replace("3950", "3975")
    assert bring(changed).endswith("Already here: 1. In two versions: 1.")
    assert bring(changed, "--keep", "theirs") == "Games added: 0. Updated: 1. Already here: 1."
    assert bring(changed) == bring(LOG) == "Games added: 0. Updated: 0. Already here: 2."
    assert stored()[0] == "2025-01-04 Mamy/Inès = 5275 3975"


def test_the_other_order_of_dates_corrects_them(bring):
    log = "Date;Mamie;Inès\n04/01/2025;5275;3950\n"
    bring(log, "--dates", "mdy")
    assert bring(log, "--dates", "dmy") == "Games added: 0. Updated: 1. Already here: 0."
    assert bring(log, "--dates", "dmy") == "Games added: 0. Updated: 0. Already here: 1."
    assert stored() == ["2025-01-04 Mamie/Inès = 5275 3950"]


def test_it_tells_of_a_likely_twin_a_missing_date_and_the_bin(run, bring):
    bring(LOG)
    Path("more.csv").write_text("Ines;Zoé\n2200;750", encoding="utf-8")
    assert run("import", "more.csv").err.splitlines() == [
        "more.csv: Ines is a new player, unless it is Inès: the app can merge them.",
        "1 game has no date in its file, and takes today’s.",
    ]
    with Store(Path("default-data")) as store:
        store.delete(store.export().games[0].id)
    assert bring(LOG).endswith("Already here: 1. Back from the bin: 1.")


@pytest.mark.parametrize(("name", "language"), [("all.csv", "fr"), ("all.xlsx", "en")])
def test_our_own_spreadsheets_come_back(run, bring, name, language):
    bring("Date;=Mamie;007 & Inès;Gagnant\n2025-01-04;5275;?;007 & Inès\n")
    run("import", EXAMPLE)
    run("export", "-o", name, "--lang", language)
    before = stored()
    assert run("import", name).out == "Games added: 0. Updated: 0. Already here: 2.\n"
    assert run("import", name, "--data", "other").out.startswith("Games added: 2.")
    with Store(Path("other")) as store:
        games = store.export().games
    assert sorted(map(told, games)) == before
    assert {(game.ended, game.winners) for game in games} == {(True, (1,)), (False, None)}


def test_sheet_and_score_read_them_too(run):
    words = IMPORTS / "running.csv", "--rows", "running", "--players", "Inès, Noor"
    assert run("sheet", *words, "--rules", "bsd-mille", "-o", "game.pdf").status == 0
    assert run("score", "game.pdf", "--json").lines[0]["totals"] == [5200, 2950]
    (problem,) = run("score", IMPORTS / "running.csv", "--json").lines[0]["problems"]
    assert problem["code"] == "ambiguous"


def test_the_option_that_a_question_suggests_settles_it(run):
    Path("league.csv").write_text("Partie;Joueur;Rang\n1;Ana;2\n1;Hugo;1\n")
    asked = run("score", "league.csv")
    assert asked.status == 1
    assert "--columns game,name,points" in asked.err
    words = "--columns", "game,name,points", "--rows", "places", "--json"
    (score,) = run("score", "league.csv", *words).lines
    assert (score["totals"], score["winners"]) == ([None, None], [1])


def test_a_game_file_loads_none_of_the_other_readers():
    done = in_a_process("score", EXAMPLE, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert "scorekeeper.files.importing" in loaded
    assert not loaded & {"scorekeeper.files.spreadsheet", "pypdf", "openpyxl", "xlrd"}
