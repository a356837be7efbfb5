"""A program written against the second release: what it added to the names and the commands.

python program.py names|commands|ids

Run it in an empty folder, in British English and UTC. It prints what a program can rely on.
"""

import io
import json
import re
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from pypdf import PdfReader

from scorekeeper import Failure, read_archive, score_hand, standings, translator
from scorekeeper.cli import main

HERE = Path(__file__).parent
OPTIONS = {"running.csv": "--rows running", "log-ambiguous-dates.csv": "--dates dmy"}
PLAYER_FIELDS = """name place games wins percent_won longest_streak current_streak hands best_hand
average_hand races races_won coups_fourres"""


def names():
    archive = read_archive((HERE / "archive.json").read_bytes(), translator("fr"))
    print(archive.format, [(house.name, house.race) for house in archive.house_rules])
    for game in archive.games:
        print(game.id, game.format, game.started_at, game.ended, game.rules.preset, game.race)
        print(repr(game.title), game.result, game.winners, [side.players for side in game.sides])
        print(standings(game).totals, standings(game).winners)
        for hand in game.hands:
            scores = score_hand(hand, game.rules, game.race)
            print([(score.by_kind(), score.total) for score in scores])
    both = b'{"sides": [], "result": [1, 2], "hands": [{"points": [1, 2]}]}'
    for content in (b"", both, b"[" * 9999, b'{"games": [{"format": 99}]}'):
        try:
            read_archive(content, translator("en"))
        except Failure as failure:
            print(failure.code)


def run(line):
    """Calls what the `scorekeeper` script calls, and returns its standard output."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with redirect_stdout(out), redirect_stderr(io.StringIO()):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
    out.flush()
    print(f"$ scorekeeper {line} -> {status}")
    return out.buffer.getvalue()


def imports(line):
    printed = run(f"import {line}").decode()
    print(re.match(r"Games added: \d+\. Updated: \d+\. Already here: \d+\.", printed)[0])


def commands():
    shutil.copytree(HERE, ".", dirs_exist_ok=True)
    for year in ("", "--year 2025", "--year 1998"):
        table = json.loads(run(f"stats --json --data store {year}"))
        print(table["year"], table["games"])
        for player in table["players"]:
            print([player[field] for field in PLAYER_FIELDS.split()])
    print(run("list --data store").decode())
    for name in ("files/running.csv", "files/log-ambiguous-dates.csv", "files/wrong-total.csv"):
        print([problem["code"] for problem in json.loads(run(f"score {name} --json"))["problems"]])
    print(run("score files/running.csv --json --rows running --players Oscar,Noor").decode())

    print(run("import files/log.csv --dry-run --data new").decode().splitlines()[-2])
    imports("files/log-ambiguous-dates.csv --dates mdy --data new")
    imports("files/log-ambiguous-dates.csv --dates dmy --data new")
    print(run("list --data new").decode())
    for name in ("scores.xlsx", "scores-en.csv", "scores-fr.csv", "sheet.pdf", "link.txt"):
        imports(f"{name} --data from-{name}")
    for name in ("log.csv", "log.xlsx", "hands.csv", "BGStatsExport.json"):
        imports(f"files/{name} --data store")
    for name in ("archive.json", "earlier.json", "passed-over.json", "link.txt", "sheet.pdf"):
        imports(f"{name} --data store")
    run("export -o again.xlsx --lang fr --data store")
    imports("again.xlsx --data from-again")

    blank = run("sheet -o - --names Ana,Ben,Max --title Easter --race 1500 --paper a5 --fillable")
    page = PdfReader(io.BytesIO(blank)).pages[0]
    print(sorted(round(points) for points in page.mediabox[2:]), "Easter" in page.extract_text())
    print(run("--version").decode().split()[0])


def ids():
    shutil.copytree(HERE / "files", ".", dirs_exist_ok=True)
    for path in sorted((HERE / "files").iterdir()):
        run(f"import {path.name} --data store-{path.name} {OPTIONS.get(path.name, '')}")
        for game in json.loads(run(f"export -o - --data store-{path.name}"))["games"]:
            print(game["id"], game.get("lineage"))


if __name__ == "__main__":
    {"names": names, "commands": commands, "ids": ids}[sys.argv[1]]()
