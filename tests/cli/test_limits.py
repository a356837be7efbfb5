"""Each limit is named, within 1 GB. `tests.benchmarks.score` times the same files."""

import json
import resource
from pathlib import Path

import pytest

from scorekeeper.files.plain_text import MAX_BYTES
from tests.cli.commands import in_a_process
from tests.files.oversized import OVERSIZED
from tests.samples import cases

pytestmark = pytest.mark.slow


def one_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "large.json"
    (tmp_path / "large.json").unlink()


@pytest.mark.parametrize("name", OVERSIZED)
def test_the_refusal_names_the_limit(path, name):
    path.write_bytes(OVERSIZED[name].content())
    done = in_a_process("score", "--json", path, preexec_fn=one_gigabyte)
    assert done.status == 1
    assert OVERSIZED[name].named in done.out
    assert "Traceback" not in done.err


def test_input_that_never_ends_is_refused():
    with Path("/dev/zero").open("rb") as zeros:
        done = in_a_process("import", "-", stdin=zeros, preexec_fn=one_gigabyte)
    assert done.status == 1
    assert "standard input: A file has at most 64 MB." in done.err


def test_a_real_archive_of_the_largest_size_is_read(path):
    games = [case["game"] for case in cases("bsd-mille")]
    # One emoji makes Python keep the whole text at four bytes a letter.
    games[0]["sides"][0]["players"] = ["🚗"]
    batch = ",".join(json.dumps(game, indent=4, ensure_ascii=False) for game in games).encode()
    batches = (MAX_BYTES - 100) // (len(batch) + 1)
    path.write_bytes((b'{"games":[' + b",".join([batch] * batches) + b"]}").ljust(MAX_BYTES))
    done = in_a_process("score", "--json", path, preexec_fn=one_gigabyte)
    lines = done.out.splitlines()
    assert (done.status, done.err, len(lines)) == (0, "", batches * len(games))
    assert json.loads(lines[-1]) == cases("bsd-mille")[-1]["expect"]
