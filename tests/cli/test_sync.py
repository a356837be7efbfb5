"""`scorekeeper sync`. What it does to games is in tests/live/test_sync.py."""

from pathlib import Path

from tests.cli.commands import EXAMPLE


def test_two_computers_come_level_and_a_half_copied_book_is_remarked_on(run):
    Path("shared").mkdir()
    run("import", EXAMPLE, "--data", "laptop")
    assert "book was written" in run("sync", "shared", "--data", "laptop").out
    [book] = Path("shared").iterdir()
    Path("shared/half.json").write_bytes(book.read_bytes()[:300])

    done = run("sync", "shared", "--data", "desktop")
    assert (done.status, done.out.splitlines()[0]) == (0, "Games added: 1. Updated: 0.")
    assert done.err.startswith("half.json was passed over.")
    exports = {run("export", "-o", "-", "--data", data).out for data in ("laptop", "desktop")}
    assert len(exports) == 1
    assert "already up to date" in run("sync", "shared", "--data", "laptop").out
    assert run("import", book, "--data", "third").out.startswith("Games added: 1.")


def test_a_missing_folder_is_named(run):
    done = run("sync", "unplugged", "--data", "laptop")
    assert (done.status, "unplugged is missing" in done.err) == (1, True)
