from pathlib import Path

import pytest

from scorekeeper.games.failure import Failure
from scorekeeper.hosts.offline.destination import INVENTORY, publish
from scorekeeper.hosts.offline.files import read_folder, write_folder

FIRST = {"index.html": b"first", "app-1/page.js": b"1"}
SECOND = {"index.html": b"second", "app-2/page.js": b"2"}


def contents(folder):
    return {name: data for name, data in read_folder(folder).items() if name != INVENTORY}


def test_a_build_replaces_the_last_one_and_nothing_else(tmp_path):
    folder = tmp_path / "mon site é" / "www"
    publish(FIRST, folder)
    theirs = {"CNAME": b"example.org", ".git/HEAD": b"main"}
    write_folder(theirs, folder)
    publish(SECOND, folder)
    assert contents(folder) == SECOND | theirs


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    write_folder({"index.html": b"my blog"}, tmp_path)
    with pytest.raises(Failure, match="holds other files"):
        publish(FIRST, tmp_path)
    assert read_folder(tmp_path) == {"index.html": b"my blog"}


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "site").write_text("notes")
    with pytest.raises(Failure, match="is a file"):
        publish(FIRST, tmp_path / "site")


def test_an_edited_inventory_reaches_nothing_outside_the_folder(tmp_path):
    write_folder({"keep.txt": b"mine", f"site/{INVENTORY}": b"../keep.txt\n.."}, tmp_path)
    publish(FIRST, tmp_path / "site")
    assert (tmp_path / "keep.txt").read_bytes() == b"mine"


@pytest.mark.parametrize("method", ["write_bytes", "rename"])
@pytest.mark.parametrize("failing_call", [1, 2, 3])
def test_a_build_that_fails_leaves_the_earlier_one(tmp_path, monkeypatch, method, failing_call):
    publish(FIRST, tmp_path)
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call * (2 if method == "rename" else 1):
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(Failure, match="No space left"):
        publish(SECOND, tmp_path)
    assert contents(tmp_path) == FIRST
