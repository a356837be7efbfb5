"""What release 92e95d7 answered, recorded by running it. These two files are never edited."""

import json
import shutil

import pytest

from scorekeeper.files.reader import read_file
from scorekeeper.locale import translator
from tests.cli.commands import EXAMPLE
from tests.samples import DATA


def recorded(name):
    lines = (DATA / "typed" / f"released-{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", recorded("files"), ids=lambda case: case["name"])
def test_a_typed_file_keeps_its_id_or_its_codes(case):
    (reading,) = read_file(case["bytes"].encode("latin-1"), translator("en")).readings
    assert (reading.game and reading.game.id) == case.get("id")
    assert [list(problem[:3]) for problem in reading.problems] == case.get("problems", [])


def without_messages(lines):
    """Programs may rely on a problem's code, but not on its wording."""
    return [
        json.loads(line, object_hook=lambda fields: fields | {"message": ""})
        for line in lines.splitlines()
    ]


def test_the_documented_commands_keep_their_status_and_output(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "data"))
    shutil.copytree(DATA / "typed", tmp_path, dirs_exist_ok=True)
    shutil.copy(EXAMPLE, tmp_path)
    for case in recorded("commands"):
        done = run(*case["command"].split())
        assert done.status == case["status"], case["command"]
        if "--json" in case["command"]:
            assert without_messages(done.out) == without_messages(case["out"]), case["command"]
        else:
            assert done.out == case["out"], case["command"]
