"""Disks that refuse, other processes, and kills."""

import errno
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.games.archive import Archive
from scorekeeper.store import Store, disk
from tests.store.plays import (
    files_limited_to,
    game_of,
    ids,
    play,
    points_of,
    python,
    read_only,
    refused,
)
from tests.tools import kills

PLAYER = """
import sys, pathlib
from scorekeeper.games.archive import Archive
from scorekeeper.store import Store
from tests.store.plays import game_of, play
game = game_of(id="shared")
print(flush=True), input()
with Store(pathlib.Path(sys.argv[1])) as store:
    store.import_archives([Archive(games=[game])])
    for n in range(25):
        play(store, game, int(sys.argv[2]), n)
        store.back_up_if_due()
"""


@pytest.fixture
def public():
    """A store with a game, in a folder that another user can reach, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder), backups=False) as store:
        game = play(store, store.add(game_of()), 1, 1)
        store.summaries(), store.export()  # loads what an unprivileged user may not be able to
        store.close()
        yield store, game


@pytest.mark.parametrize("room", [0, 600, 9000, 40_000])
def test_a_hand_that_the_disk_refuses_is_not_saved_and_can_be_saved_later(store, window, room):
    game = store.add(game_of())
    store.put_draft(game.id, "add", "the hand")
    with refused("disk_full"), files_limited_to(room), store.writing():
        play(store, game, 1, 2)
        store.put_draft(game.id, "add", None)
    for reader in (store, window):
        assert (reader.get(game.id), reader.drafts(game.id)) == (game, {"add": "the hand"})
    assert (points_of(play(store, game, 1, 2)), store.damage_report) == ([(1, 2)], None)


def test_a_disk_that_fills_during_an_import_keeps_none_of_it(store):
    game = store.add(game_of())
    store.read(lambda db: db.execute("PRAGMA max_page_count = 40").fetchall())
    with refused("disk_full") as caught:
        store.import_archives([Archive(games=[game_of() for _ in range(500)])])
    assert "The disk is full" in str(caught.value)
    assert ids(store) == [game.id]


def test_a_store_that_could_not_be_created_is_not_taken_for_damaged(store):
    with refused("disk_full"), files_limited_to(9000):
        store.open()
    assert (ids(store), store.damage_report) == ([], None)


def test_a_backup_that_does_not_fit_leaves_nothing_and_harms_nothing(store):
    game = store.add(game_of())
    with files_limited_to(9000):
        made = store.back_up_if_due()
    assert (made, list(store.folder.glob("backups/*")), ids(store)) == (False, [], [game.id])


@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_store_shows_its_games_and_refuses_a_hand(public, file_mode):
    store, game = public
    with refused("read_only"), read_only(store.folder, file_mode):
        assert (ids(store), store.export().games, store.damage_report) == ([game.id], (game,), None)
        play(store, game, 2, 2)


def test_a_hand_is_saved_once_the_store_is_writable_again(public):
    store, game = public
    with refused("read_only"), read_only(store.folder, 0o444):
        play(store, game, 2, 2)
    store.path.chmod(0o600)
    assert points_of(play(store, game, 2, 2)) == [(1, 1), (2, 2)]


def test_a_damaged_store_that_cannot_be_moved_is_left_alone(public):
    store, _ = public
    store.path.write_bytes(b"ruin")
    with refused("damaged_store"), read_only(store.folder, 0o666):
        store.open()
    assert store.path.read_bytes() == b"ruin"


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    for folder in (tmp_path / "file", tmp_path / "file" / "below"):
        with refused("not_a_folder"):
            Store(folder).open()


def test_a_write_goes_past_the_drives_cache_on_macos(store):
    assert store.read(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)


def test_a_damaged_store_that_windows_will_not_move_leaves_no_folder(store, monkeypatch):
    def rename(path, target, real=Path.rename):
        if path == store.path:
            raise PermissionError(errno.EACCES, "used by another process")
        return real(path, target)

    with store:
        game = store.add(game_of())
    store.path.write_bytes(b"ruin")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "rename", rename)
        for _ in range(3):
            with refused("damaged_store"):
                store.open()
    assert sorted(path.name for path in store.folder.iterdir()) == ["backups", store.path.name]
    store.restore()
    assert ids(store) == [game.id]


def test_a_locked_store_says_so_and_polling_it_does_not_fail(store, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_WAIT", 0.01)
    game = store.add(game_of())
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert not store.changed_elsewhere()
        assert not store.back_up_if_due()
        with refused("locked"):
            play(store, game, 1, 2)
    assert points_of(play(store, game, 1, 2)) == [(1, 2)]


def test_only_the_writes_of_others_are_reported_and_only_once(store, window):
    game = store.add(game_of())
    store.back_up_if_due()
    window.summaries()
    assert not store.changed_elsewhere()
    play(window, game, 1, 2)
    play(store, game, 3, 4)
    store.close()
    assert (store.changed_elsewhere(), store.changed_elsewhere()) == (True, False)


@pytest.mark.slow
def test_two_processes_create_one_store_and_lose_no_hand_of_each_other(store):
    with python(PLAYER, store.folder, 0) as first, python(PLAYER, store.folder, 1) as second:
        for process in (first, second):
            process.stdout.readline()
        for process in (first, second):
            print(file=process.stdin, flush=True)
    assert (first.returncode, second.returncode, store.damage_report) == (0, 0, None)
    played = sorted(points_of(store.get("shared")))
    assert played == [(player, n) for player in (0, 1) for n in range(25)]


@pytest.mark.slow
def test_kills_lose_no_confirmed_hand_and_leave_no_half_import(tmp_path):
    outcome = kills.run(tmp_path, count=12, seed=1)
    assert outcome["kills"] == 12
    assert outcome["hands confirmed"] > 0
