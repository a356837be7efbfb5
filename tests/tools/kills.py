"""Kills a process at random instants while it saves, imports and backs up, and checks the store.

python -m tests.tools.kills [COUNT [SEED]]

Each victim is forked from one warm process, so that no kill is wasted on Python's start-up.
"""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from itertools import count as counting
from pathlib import Path

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.game import Game
from scorekeeper.live.sync import sync_folder
from scorekeeper.locale import translator
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store, disk

GAMES_IN_AN_ARCHIVE = 25
KILLS_FOR_A_STORE = 10  # then a new one, so that its creation is hit too
LONGEST_LIFE = 0.15  # seconds


def game_with(game_id, *players):
    return Game(id=game_id, race=1000, sides=[{"players": [name]} for name in players])


def archive(number):
    games = (game_with(f"{number}-{n}", "Ana", "Zoë") for n in range(GAMES_IN_AN_ARCHIVE))
    return Archive(games=tuple(games))


def next_hand(game):
    return edits.add_hand(game, Hand(points=(len(game.hands), 0)))


def work_until_killed(folder, confirm):
    store = Store(folder)
    store.import_archives([Archive(games=[game_with("played", "Léa", "Hugo")])])
    while True:
        for _ in range(4):
            confirm("hands", len(store.change("played", "save_hand", next_hand).hands))
        number = imported_games(store) // GAMES_IN_AN_ARCHIVE
        store.import_archives([archive(number)])
        confirm("archives", number + 1)
        store.back_up_if_due()


def imported_games(store):
    return len(store.games_of("Ana"))


def kill_one(folder, life):
    """The last count of each kind that the victim confirmed."""
    heard, told = os.pipe()
    victim = os.fork()
    if victim == 0:
        try:
            work_until_killed(folder, lambda kind, n: os.write(told, f"{kind} {n}\n".encode()))
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(told)
    time.sleep(life)
    os.kill(victim, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) == -signal.SIGKILL
    with os.fdopen(heard) as lines:
        return {kind: int(count) for kind, count in map(str.split, lines)}


def check(folder, confirmed):
    """What the store holds: all that was confirmed, and at most the one change under way."""
    with Store(folder, backups=False) as store:
        assert store.damage_report is None
        games = {game.id: game for game in store.export().games}
        hands = games.pop("played").hands if games else ()
        assert [hand.points for hand in hands] == [(n, 0) for n in range(len(hands))]
        assert not hands or store.steps("played").undo == "save_hand"
        assert len(games) == imported_games(store)
    archives, half_imported = divmod(len(games), GAMES_IN_AN_ARCHIVE)
    assert not half_imported
    extra = (len(hands) - confirmed["hands"], archives - confirmed["archives"])
    assert extra in ((0, 0), (1, 0), (0, 1)), extra
    for path in folder.rglob("*.sqlite3"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return {"hands": len(hands), "archives": archives}


def campaign(scratch, count, seed):
    chance, outcome = random.Random(seed), Counter()
    with Store(scratch / "warm-up") as store:
        store.import_archives([archive(0)])
        store.change("0-0", "save_hand", next_hand)
    for kill in range(count):
        if kill % KILLS_FOR_A_STORE == 0:
            folder, held = scratch / f"store-{kill}", {"hands": 0, "archives": 0}
            life = chance.uniform(0, LONGEST_LIFE / 8)
        else:
            life = chance.uniform(0, LONGEST_LIFE)
        confirmed = held | kill_one(folder, life)
        outcome["kills"] += 1
        outcome["kills inside a transaction"] += any(folder.glob("*-journal"))
        for kind in held:
            outcome[f"{kind} confirmed"] += confirmed[kind] - held[kind]
        held = check(folder, confirmed)
    return outcome


def run(scratch, count, seed):
    """In a process of its own: forking one that has threads, as pytest may, is not safe."""
    command = [sys.executable, "-m", "tests.tools.kills", str(count), str(seed)]
    root, environment = Path(__file__).parents[2], {**os.environ, "TMPDIR": str(scratch)}
    printed = subprocess.check_output(command, cwd=root, env=environment, text=True)
    return {name: int(n) for name, n in (line.split(": ") for line in printed.splitlines())}


def at_every_point(prepare):
    """Kills a job before each statement, more thinly after the first 40, and at each page written.

    `prepare` is given a name for the attempt, and returns the job.
    """

    def before_statement(number):
        def connect(*given, real=disk._connect):
            db = real(*given)
            db.execute("PRAGMA cache_spill = 1")  # unfinished work reaches the file
            db.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
            return db

        left, disk._connect = counting(number, -1), connect

    def at_write_past(size):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    def at_call_of(name):
        setattr(os, name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))

    def was_killed(arm, point):
        job = prepare(f"killed-{arm.__name__}-{point}")
        if (victim := os.fork()) == 0:
            arm(point)
            job()
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
        assert status <= 0
        return status < 0

    statement = size = 0
    while was_killed(before_statement, statement):
        statement += 1 + statement // 40 * 5
    while was_killed(at_write_past, size):
        size += 4096 + size // 8
    for name in ("fsync", "replace"):
        assert was_killed(at_call_of, name)


def migrations(old_folder, scratch):
    """Leaves in `scratch` copies of an old data folder, each killed at a point of migrating."""
    at_every_point(lambda name: Store(shutil.copytree(old_folder, Path(scratch, name))).open)


def syncs(data_folder, shared_folder, scratch):
    """The same for a device in the middle of a sync, beside its copy of the shared folder."""

    def prepare(name):
        data = shutil.copytree(data_folder, Path(scratch, name, "data"))
        shared = shutil.copytree(shared_folder, Path(scratch, name, "shared"))
        return lambda: sync_folder(data, shared, translator("en"))

    at_every_point(prepare)


def main(count=200, seed=0):
    with tempfile.TemporaryDirectory() as scratch:
        for name, number in campaign(Path(scratch), count, seed).items():
            print(f"{name}: {number}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
