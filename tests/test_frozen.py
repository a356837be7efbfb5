"""The two promises: what a release stored opens whole, and a program written for it still works."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from scorekeeper import read_archive, translator
from scorekeeper.files.hands_table import games_csv
from scorekeeper.files.writer import archive_json
from scorekeeper.store import Store, backups
from scorekeeper.ui import preferences
from tests.samples import DATA
from tests.store.plays import counts, files_limited_to, play, python, read_only, refused, sql
from tests.tools import freeze

FIRST = DATA / "format-1-full"
SECOND = DATA / "format-2-full"
THIRD = DATA / "format-3"
FROZEN = sorted(path.parent for path in DATA.glob("format-*/contents.json"))


def read(name):
    return read_archive((FIRST / name).read_bytes(), translator("en"))


def assert_whole(data, frozen):
    """`data` is a copy of the frozen folder's store."""
    expected = json.loads((frozen / "contents.json").read_bytes())
    with Store(data, backups=False) as store:
        assert archive_json(store.export()) == (frozen / "archive.json").read_bytes()
        assert freeze.contents(store, expected["undo"]) == expected
        assert store.restore() is None


@pytest.fixture
def store(tmp_path):
    with Store(shutil.copytree(FIRST / "store", tmp_path / "data"), backups=False) as store:
        yield store


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.name)
def test_a_frozen_store_opens_whole_and_its_archive_is_written_byte_for_byte(frozen, tmp_path):
    assert_whole(shutil.copytree(frozen / "store", tmp_path / "data"), frozen)
    archive = (frozen / "archive.json").read_bytes()
    with Store(tmp_path / "new", backups=False) as new:
        new.import_archives([read_archive(archive, translator("en"))])
        assert archive_json(new.export()) == archive


def test_the_frozen_book_is_written_byte_for_byte_and_restores_everything(tmp_path):
    book = (THIRD / "book.json").read_bytes()
    data = shutil.copytree(THIRD / "store", tmp_path / "data")
    with Store(data, backups=False) as old, Store(tmp_path / "new", backups=False) as new:
        new.import_archives([read_archive(book, translator("en"))])
        for store in (old, new):
            assert archive_json(store.book()) == book
            assert (store.current_name("Max"), store.player("Mamie").car) == ("Maxime", (4, 2))
        old.take_back(old.last_change("rename"))
        assert old.get("handicap").sides[2].name == "Max"


def test_the_newest_formats_can_be_frozen(tmp_path):
    freeze.freeze(frozen := tmp_path / "frozen")
    shown = json.loads((frozen / "contents.json").read_bytes())
    assert shown["games"]["past"] == {"totals": [5025, None, 4100], "winners": [0], "ended": True}
    assert [draft["purpose"] for draft in shown["drafts"]] == ["add", "correct", "insert"]
    assert json.loads((frozen / "archive.json").read_bytes())["format"] == 3
    assert_whole(frozen / "store", frozen)


def test_conflicts_preferences_and_statistics_are_there(store):
    chosen = preferences.read_preferences(store.setting(preferences.KEY))
    assert (chosen.language, chosen.theme, chosen.text_size) == ("fr", "dark", 125)
    assert (chosen.paper, chosen.install_declined) == ("letter", True)
    [(kept, other)] = store.conflicts()
    assert (kept.hands[1].points, other.hands[1].points) == ((2, 2), (3, 3))
    assert (len(store.games_of("Mamie")), store.player("Mamie").wins) == (3, 1)


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("archive.json", {"unchanged": 17, "conflicts": 1}),  # the one that was waiting
        ("phone.json", {"unchanged": 2, "conflicts": 1}),
        ("earlier.json", {"unchanged": 1}),
        ("passed-over.json", {"unchanged": 1}),
        ("typed-elsewhere.json", {"unchanged": 5}),
        ("typed/archive.json", {"unchanged": 2}),
        ("typed/day.json", {"unchanged": 1}),
        ("typed/named.json", {"unchanged": 1}),
        ("typed/plain.json", {"unchanged": 1}),
    ],
)
def test_an_old_file_adds_no_twin_and_no_conflict(store, name, outcome):
    report = store.import_archives([read(name)])
    assert (counts(report), report.change) == (outcome, None)


def test_the_second_releases_cars_and_bin_are_there_and_travel_in_its_book(tmp_path):
    cars = json.loads((SECOND / "cars.json").read_bytes())
    data = shutil.copytree(SECOND / "store", tmp_path / "data")
    with Store(data, backups=False) as old, Store(tmp_path / "new", backups=False) as new:
        new.import_archives([read_archive(archive_json(old.book()), translator("en"))])
        for store in (old, new):
            assert {player.name: list(player.car) for player in store.players()} == cars
        assert new.summaries(deleted=True) == old.summaries(deleted=True) != []
        assert new.league_table() == old.league_table()


def test_an_old_export_of_a_deleted_game_takes_it_out_of_the_bin(store):
    assert counts(store.import_archives([read("binned.json")])) == {"undeleted": 1}


def test_a_game_played_on_is_still_written_in_the_first_format(store):
    play(store, store.get("late"), 1, 2, 3)
    now, [then] = json.loads(archive_json(store.export("late"))), read("one-game.json").games
    [game], [old] = now["games"], json.loads((FIRST / "one-game.json").read_bytes())["games"]
    assert (now["format"], game["format"], list(game)) == (1, 1, list(old))
    assert (game["rules"], game["lineage"][:-1]) == (old["rules"], list(then.lineage))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_spreadsheet_keeps_its_columns_and_its_figures(store, language):
    def table(content):
        heading, *rows = csv.reader(content.decode("utf-16").splitlines(), delimiter="\t")
        # Left out: the local date, the rules' name, and races, whose distances were given as 0.
        return heading, [[row[0], *row[3:]] for row in rows if row[0] not in races]

    games = store.export().games
    races = {game.id for game in games if game.rules.counts_races}
    written = games_csv(games, translator(language))
    assert table(written) == table((FIRST / f"scores-{language}.csv").read_bytes())


def test_the_first_releases_backups_restore_a_lost_store(store):
    store.path.write_bytes(b"")
    assert (store.damage_report.backup_games, store.restore().back) == (17, 17)
    exported = store.export()
    assert set(exported.games) == set(read("archive.json").games)
    assert (store.current_id(), store.steps("late").undo) == ("example", "end_game")


def test_a_full_disk_puts_off_the_migration_and_shows_the_games_meanwhile(store):
    with files_limited_to(9000):
        assert store.export() == read("archive.json")
        with refused("disk_full"):
            store.delete("late")
    assert sql(store.path, "PRAGMA user_version") == [(1,)]
    store.put_setting("written", "now")
    store.close()
    assert_whole(store.folder, FIRST)


def test_a_read_only_store_is_read_without_being_migrated(store):
    original = store.path.read_bytes()
    expected = store.export()  # also loads what an unprivileged user may not be able to
    with tempfile.TemporaryDirectory() as public, Store(Path(public)) as old:
        old.path.write_bytes(original)
        with refused("read_only"), read_only(old.folder, 0o444):
            assert (old.export(), old.current_id()) == (expected, "example")
            old.delete("late")
        assert old.path.read_bytes() == original


@pytest.mark.slow
@pytest.mark.parametrize("frozen", [FIRST, SECOND], ids=lambda path: path.name)
def test_a_migration_killed_at_any_point_loses_nothing(frozen, tmp_path):
    program = "import sys; from tests.tools import kills; kills.migrations(*sys.argv[1:])"
    with python(program, frozen / "store", tmp_path) as process:
        assert process.wait() == 0
    killed = list(tmp_path.glob("killed-*"))
    assert len(killed) > 20
    assert any(tmp_path.glob("killed-*/*-journal"))
    for data in killed:
        assert_whole(data, frozen)
        labels = [backup.label for backup in backups.found_in(data) if backup.label]
        assert labels == [f"-{frozen.name.removesuffix('-full')}"]


@pytest.mark.parametrize(
    ("frozen", "part"),
    [
        (FIRST, "names"),
        (FIRST, "commands"),
        pytest.param(FIRST, "addresses", marks=pytest.mark.slow),
        (SECOND, "names"),
        (SECOND, "commands"),
        (SECOND, "ids"),
    ],
    ids=lambda value: Path(value).name,
)
def test_a_program_written_for_a_release_prints_the_same(frozen, part, tmp_path):
    locale = {"LANGUAGE": "en", "LC_ALL": "en_GB.UTF-8", "TZ": "UTC", "PYTHONUTF8": "1"}
    environment = {**os.environ, **locale, "PYTHONPATH": str(DATA.parents[1])}
    command = [sys.executable, frozen / "program.py", part]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")
    assert printed == (frozen / f"{part}.txt").read_text("utf-8")
