"""Stores of other formats: older ones are migrated, newer ones left alone."""

import shutil

import pytest

from scorekeeper.files.reader import read_archive
from scorekeeper.games.archive import Archive
from scorekeeper.locale import translator
from scorekeeper.store import Store, schema
from tests.samples import DATA
from tests.store.plays import game_of, ids, play, refused, sql

FROZEN = DATA / "format-1"


def read(name):
    return read_archive((FROZEN / name).read_bytes(), translator("en"))


ADD_A_COLUMN = "ALTER TABLE drafts ADD colour; INSERT INTO settings VALUES ('migrated', 'yes')"


@pytest.fixture
def frozen(tmp_path):
    shutil.copy(FROZEN / "scorekeeper.sqlite3", tmp_path)
    with Store(tmp_path, backups=False) as store:
        yield store


@pytest.fixture
def archive():
    return read("archive.json")


def test_the_frozen_store_opens_with_all_that_it_held(frozen, archive):
    assert frozen.export() == archive
    listed = {summary.id: (summary.totals, summary.winners) for summary in frozen.summaries()}
    assert listed == {
        "example": ((2825, 2550), ()),
        "ended": ((3100, 400, 50), (0,)),
        "contested": ((2, 2), ()),
    }
    assert (ids(frozen, deleted=True), frozen.current_id()) == (["binned"], "example")
    assert (frozen.setting("language"), frozen.drafts("example")["add"]) == ("fr", "half a hand")
    assert (len(frozen.conflicts()), len(frozen.games_of("Léa")), frozen.damage_report) == (
        1,
        2,
        None,
    )


def test_the_frozen_store_still_undoes_and_redoes(frozen):
    assert frozen.steps("example") == ("correct_hand", "save_hand")
    redone = frozen.redo(frozen.get("example"))
    assert redone.hands[2].points == (7, 7)
    assert frozen.undo(frozen.undo(redone)).hands[1].points == (600, 1800)


def test_the_frozen_archive_imports_and_is_known_for_an_earlier_state(frozen, archive, phone):
    assert phone.import_archives([archive])[:8] == (3, 0, 0, 1, 0, 0, 1, 1)
    latest = play(phone, archive.games[0], 1, 1)
    assert phone.import_archives([archive]).unchanged == 3
    assert frozen.import_archives([Archive(games=[latest])]).replaced == 1


def test_marks_are_still_made_as_they_were_in_format_1(phone):
    """Or else a game from a device that was not upgraded would be taken for a conflict."""
    phone.import_archives([read("earlier.json")])
    assert phone.import_archives([read("archive.json")]).replaced == 1


def test_a_migration_backs_up_first_and_runs_once(frozen, archive, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_A_COLUMN])
    assert (frozen.export(), frozen.setting("migrated")) == (archive, "yes")
    frozen.close()
    frozen.open()
    [backup] = frozen.folder.glob("backups/*")
    assert sql(backup, "PRAGMA user_version") == [(1,)]
    assert sql(backup, "SELECT count(*) FROM bodies") == [(4,)]
    assert sql(frozen.path, "PRAGMA user_version") == [(schema.latest(),)]


def test_a_migration_that_fails_changes_nothing(frozen, monkeypatch):
    before = frozen.path.read_bytes()
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, f"{ADD_A_COLUMN}; DROP TABLE misspelt"]
    )
    with refused("store_error"):
        frozen.open()
    assert frozen.path.read_bytes() == before


def test_a_newer_store_is_refused_untouched_even_by_a_window_already_open(store, window):
    game = window.add(game_of())
    sql(store.path, f"PRAGMA user_version = {schema.latest() + 1}")
    before = store.path.read_bytes()
    with refused("newer_store"), store:
        store.open()
    with refused("newer_store"):
        play(window, game, 1, 2)
    assert (store.damage_report, store.path.read_bytes()) == (None, before)
    assert list(store.folder.iterdir()) == [store.path]
