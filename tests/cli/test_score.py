import subprocess
import sys

import pytest

from tests.cli.commands import EXAMPLE, example, in_a_process

BAD_STEP = example(hands=[{"sides": [{"km": 1000}, {"km": 660}]}])


def test_the_table_shows_each_line_and_the_totals(run):
    rows = [row.split() for row in run("score", EXAMPLE).out.splitlines()]
    assert ["Léa", "Camille"] in rows
    assert ["Distance", "1,000", "650"] in rows
    assert ["Total", "2,825", "2,550"] in rows


def test_the_table_names_the_winner_and_an_absent_side(run, saved):
    out = run("score", saved(example(hands=[{"points": [5000, {"absent": True}]}]))).out
    assert "Léa and Hugo win after 1 hand" in out
    assert "absent" in out


def test_wide_letters_keep_the_columns_aligned(run, saved):
    game = example(sides=[{"players": ["山田太郎"]}, {"players": ["B"]}])
    names, rule = run("score", saved(game)).out.splitlines()[3:5]
    assert len(names) + len("山田太郎") == len(rule)


def test_a_bad_game_does_not_stop_the_others(run, saved):
    archive = saved({"format": 1, "games": [BAD_STEP, {"sidez": []}, example()]})
    done = run("score", archive, "--json", "nowhere.json", EXAMPLE)
    assert done.status == 1
    totals = [2825, 2550]
    assert [line.get("totals") for line in done.lines] == [None, None, totals, None, totals]
    assert done.lines[0]["problems"] == [
        {
            "code": "km_step",
            "hand": 0,
            "side": 1,
            "message": "Game 1: Hand 1: No cards add up to 660 km for Camille & Thomas. "
            "Enter a multiple of 25.",
        }
    ]
    assert "nowhere.json: It cannot be read: there is no such file or folder." in done.err


def test_problems_go_to_standard_error(run, saved):
    done = run("score", saved(BAD_STEP))
    assert (done.status, done.out) == (1, "")
    assert done.err.startswith("game.json: Hand 1: No cards add up to 660 km")


def test_two_decks_are_only_a_warning(run, saved):
    game = {"sides": [{"players": ["A"]}] * 4, "hands": [{"sides": [{"km": 900}] * 4}]}
    done = run("score", "--json", saved(game))
    (warning,) = done.lines[0]["warnings"]
    assert (done.status, done.lines[0]["totals"]) == (0, [900] * 4)
    assert (warning["code"], warning["hand"], warning["side"]) == ("deck_exceeded", 0, None)


def test_rules_replace_the_files_as_a_whole_but_not_its_race(run, saved):
    game = {
        "rules": {"preset": "classic", "trip": 1, "target": 100},
        "sides": [{"players": ["A"]}, {"players": ["B"]}],
        "hands": [{"sides": [{"km": 700}, {"km": 25}], "safe_trip": True}],
    }
    (line,) = run("score", "--json", "--rules", " Dujardin-Points ", saved(game)).lines
    assert (line["totals"], line["winners"]) == ([700 + 400 + 200, 25], [])


def test_the_end_is_judged_under_the_rules_given(run):
    (line,) = run("score", "--json", "--rules", "dujardin-race", EXAMPLE).lines
    assert (line["totals"], line["winners"]) == ([1, 1], [0, 1])


def test_a_path_with_spaces_and_accents(run, saved):
    assert run("score", "--json", saved(example(), "été 2026 {x}.json")).status == 0


def test_a_folder_is_named_as_such(run, tmp_path):
    done = run("score", "--json", tmp_path)
    assert (done.status, done.lines[0]["problems"][0]["code"]) == (1, "unreadable")


@pytest.mark.parametrize("field", ["note", "\x1b[2Jkey"])
def test_a_file_cannot_command_the_terminal(run, saved, field):
    side = {"km": 0, field: "\x1b]0;title\x07\x9b31m\u202e\rx"}
    done = run("score", saved(example(hands=[{"sides": [side, {"km": 0}]}])))
    assert "\\u001b" in done.out + done.err
    assert not set(done.out + done.err) & set("\x1b\x07\x9b\u202e\r")


def test_a_dash_is_standard_input():
    done = in_a_process("score", "--json", "-", input=EXAMPLE.read_text("utf-8").encode("utf-16"))
    assert done.lines[0]["totals"] == [2825, 2550]


def test_it_loads_neither_flet_nor_reportlab_nor_sqlite():
    script = (
        "import sys; from scorekeeper.cli import main; status = main(['score', sys.argv[1]]);"
        "sys.exit(status or ' '.join({'flet', 'reportlab', 'sqlite3'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script, EXAMPLE], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_past_game_prints_its_title_and_a_dash_for_a_forgotten_total(run, saved):
    sides = [{"players": ["Ana"]}, {"players": ["Ben"]}]
    game = {"title": "Noël", "rules": "winning-moves", "sides": sides, "result": [None, 5025]}
    assert run("score", saved(game)).out.splitlines()[1:-1] == [
        "Noël",
        "Winning Moves · Race to 700 miles · First to 5,000 points",
        "",
        "        Ana     Ben",
        "-------------------",
        "Total     –   5,025",
        "",
        "Ben wins",
    ]


def test_where_races_are_counted_the_sheet_shows_how_far_each_got(run, saved):
    hand = {"sides": [{"km": 825, "safeties": 2}, {}]}
    sides = [{"players": ["Ana"]}, {"players": ["Ben"]}]
    lines = run("score", saved({"rules": "asmodee-2014", "sides": sides, "hands": [hand]})).out
    assert "Race 1\n  Distance   1,025     –\n  Race won       1\n" in lines


def test_a_head_start_has_its_row_and_is_in_the_totals_only(run, saved):
    sides = [{"players": ["Ana"]}, {"players": ["Ben"], "start": 500}]
    game = saved({"sides": sides, "hands": [{"points": [1200, 875]}]})
    assert "Head start 500" in " ".join(run("score", game).out.split())
    (result,) = run("score", game, "--json").lines
    assert [side["total"] for side in result["hands"][0]["sides"]] == [1200, 875]
    assert result["totals"] == [1200, 1375]
