"""Whatever the bytes: games that can be scored and written again, or named problems."""

import json
import random

import pytest

from scorekeeper.files.hands_table import games_csv
from scorekeeper.files.reader import read_archive, read_file
from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import Archive
from scorekeeper.games.standings import next_dealer
from scorekeeper.games.wording.summary import summary
from scorekeeper.locale import translator
from tests.samples import cases, example_game

ROUNDS = 400
TYPED = [case["game"] for name in ("rules", "impossible", "editions") for case in cases(name)]
WRITTEN = json.loads(archive_json(Archive(games=[example_game(id="x", lineage=["a"])])))
WRITTEN["favourites"] = [{"sides": TYPED[0]["sides"], "rules": "classic", "race": 700}]
WRITTEN["house_rules"] = [{"name": "Ours", "rules": {"preset": "classic", "trip": 1}}]
KEYS = [
    "format",
    "games",
    "id",
    "started_at",
    "rules",
    "preset",
    "scoring",
    "race",
    "sides",
    "players",
    "hands",
    "points",
    "km",
    "absent",
    "safeties",
    "coups_fourres",
    "note",
    "was",
    "extension_by",
    "ended",
    "first_dealer",
    "side",
    "lineage",
    "hand_limit",
    *("title", "result", "winners", "safety_km", "overshoot"),
]
VALUES = [
    *(None, True, False, 0, -1, 1, 2, 7, 700, 1000, 10**6 + 1, 10**39, -(10**400), 0.5, 1e308),
    *(float("nan"), "", " ", "1", "²", "{x}", "\ud800", "\0", "\x1b[0m", "x" * 3000, "races"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31", [], {}, [[]], [{}], [None] * 13),
    *({"absent": True}, {"km": 1000}, {"points": [1, 2]}, {"\ud800": 1}, {"": 1}),
]
SCRAPS = [*(bytes([byte]) for byte in b'{}[]",:\\-.e0\0\n\xff\xc3\xe9'), b"\\u", b"null", b"NaN"]


def with_other_values(rng):
    document = json.loads(json.dumps(rng.choice([WRITTEN, rng.choice(TYPED)])))
    holders = [document]
    for holder in holders:
        members = holder.values() if isinstance(holder, dict) else holder
        holders += [member for member in members if isinstance(member, dict | list)]
    for holder in rng.choices(holders, k=rng.randint(1, 3)):
        value = rng.choice(VALUES)
        if isinstance(holder, dict):
            holder[rng.choice(rng.choice([KEYS, list(holder) or KEYS]))] = value
        else:
            at = rng.randint(0, len(holder))
            holder[at : at + rng.randint(0, 2)] = rng.choice([[], [value], holder[:1]])
    return json.dumps(document).encode()


def with_other_bytes(rng):
    encoding = rng.choice(["utf-8", "utf-8", "utf-16"])
    content = bytearray(json.dumps(rng.choice([WRITTEN, *TYPED[:3]])).encode(encoding))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content))
        content[at : at + rng.randint(0, 3)] = rng.choice([*SCRAPS, b"", rng.randbytes(2)])
    return bytes(content)


def outcomes(content, t):
    for game, problems, _ in read_file(content, t).readings:
        assert (game is None) == bool(problems)
        for problem in problems:
            assert problem.code
            assert 0 < len(problem.message.encode()) < 1000
            assert not set(problem.message) & set("\x1b\0\n")
        if game:
            assert read_archive(archive_json(Archive(games=[game])), t).games == (game,)
            assert summary(t, game) and games_csv([game], t) and next_dealer(game)
        yield game is not None


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("spoilt", [with_other_values, with_other_bytes])
def test_a_result_or_a_named_problem_every_time(spoilt, language):
    seen = set()
    for seed in range(ROUNDS):
        content = spoilt(random.Random(f"{language}{seed}"))
        try:
            seen.update(outcomes(content, translator(language)))
        except Exception as error:
            error.add_note(repr(content))
            raise
    assert seen == {True, False}
