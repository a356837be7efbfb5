"""Tables that release 92e95d7 read right still give the same games, ids and lineage."""

import json

import pytest

from scorekeeper.games.standings import standings
from tests.files.reading import IMPORTS, found, told

FROZEN = list(map(json.loads, (IMPORTS / "read-by-92e95d7.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("case", FROZEN, ids=lambda case: case["name"])
def test_a_table_is_read_as_the_release_read_it(case):
    content = case.get("text") or (IMPORTS / case["file"]).read_bytes()
    games = [
        {
            "told": told(game),
            "id": game.id,
            "lineage": list(game.lineage),
            "title": game.title,
            "winners": list(standings(game).winners),
        }
        for game in found(content, **case["choices"]).games
    ]
    assert games == case["games"]
