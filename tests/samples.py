"""The example game, and the cases of `tests/data`."""

import json
from pathlib import Path

from scorekeeper.games.game import Game

DATA = Path(__file__).parent / "data"


def example_game(**changes):
    """Léa and Hugo 2,825, Camille and Thomas 2,550, after two hands."""
    return Game(**{**json.loads((DATA / "example.json").read_bytes()), **changes})


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_bytes().splitlines()]
