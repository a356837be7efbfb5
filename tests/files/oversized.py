"""Files that pass each limit, the worst of them with 63 MB of whatever costs most to parse."""

import json
from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.files.plain_text import MAX_BYTES

ROOM = 63 * 2**20
TWO = b'"sides":[{"players":["A"]},{"players":["B"]}]'


class Oversized(NamedTuple):
    content: Callable[[], bytes]
    named: str  # what the refusal must say


def filled(start, unit, end):
    return lambda: start + unit * (ROOM // len(unit)) + end


def game(**fields):
    sides = [{"players": ["A"]}, {"players": ["B"]}]
    return lambda: json.dumps({"sides": sides, **fields}).encode()


def first_side(**facts):
    return game(hands=[{"sides": [{"km": 0, **facts}, {"km": 0}]}])


HANDS = b"{" + TWO + b',"hands":['
OVERSIZED = {
    "7 sides": Oversized(game(sides=[{"players": ["A"]}] * 7), "2 to 6 sides"),
    "5 players": Oversized(game(sides=[{"players": ["A"] * 5}] * 2), "1 to 4 players"),
    "a name of 61": Oversized(game(sides=[{"players": ["A" * 61]}] * 2), "60 characters"),
    "a note of 501": Oversized(first_side(note="n" * 501), "500 characters"),
    "1,001 hands": Oversized(game(hands=[{"points": [1, 2]}] * 1001), "1,000 hands"),
    "1,000,001 points": Oversized(game(hands=[{"points": [1_000_001, 0]}]), "1,000,000"),
    "-1,000,001 points": Oversized(first_side(adjustment=-1_000_001), "-1,000,000"),
    "33 deep": Oversized(lambda: b'{"sides":' + b"[" * 32 + b"]" * 32 + b"}", "32 deep"),
    "64 MB and a byte": Oversized(lambda: (b"{" + TWO + b"}").ljust(MAX_BYTES + 1), "64 MB"),
    "63 MB of [": Oversized(filled(b"", b"[", b""), "32 deep"),
    "63 MB of nested objects": Oversized(filled(b"", b'{"a":', b""), "32 deep"),
    "63 MB of hands": Oversized(filled(HANDS, b'{"points":[1,2]},', b"{}]}"), "1,000 hands"),
    "63 MB of {} hands": Oversized(filled(HANDS, b"{},", b"{}]}"), "1,000 hands"),
    "63 MB of [] hands": Oversized(filled(HANDS, b"[],", b"[]]}"), "1,000 hands"),
    "63 MB of hands in an archive": Oversized(
        filled(b'{"games":[' + HANDS, b"{},", b"{}]}]}"), "1,000 hands"
    ),
    "63 MB of sides": Oversized(filled(b'{"sides":[', b'{"players":["A"]},', b"{}]}"), "6 sides"),
    "63 MB of sides in a hand": Oversized(
        filled(HANDS + b'{"sides":[', b"{},", b"{}]}]}"), "6 sides"
    ),
    "63 MB of crowded hands": Oversized(
        filled(HANDS, b'{"sides":[' + b"{}," * 25_000 + b"{}]},", b"{}]}"), "6 sides"
    ),
    "63 MB of points": Oversized(filled(HANDS + b'{"points":[', b"0,", b"0]}]}"), "6 sides"),
    "63 MB of players": Oversized(
        filled(b'{"sides":[{"players":[', b'"Al",', b'"Al"]}]}'), "4 players"
    ),
    "63 MB of one name": Oversized(
        filled(b'{"sides":[{"players":["', "e\u0301".encode(), '🚗"]}]}'.encode()), "60 characters"
    ),
    "63 MB of one note": Oversized(
        filled(HANDS + b'{"sides":[{"note":"', b"n", '🚗"},{}]}]}'.encode()), "500 characters"
    ),
    "63 MB of one number": Oversized(filled(HANDS + b'{"points":[', b"9", b",0]}]}"), "too large"),
    "63 MB of one field": Oversized(filled(b"{", b'"a":0,', b'"a":0}'), "far more"),
    "63 MB of {} games": Oversized(filled(b'{"games":[', b"{},", b"{}]}"), "120,000 games"),
    "63 MB of tiny games": Oversized(
        filled(b'{"games":[', b"{" + TWO + b"},", b"{}]}"), "120,000 games"
    ),
    "63 MB of games of 1,001 hands": Oversized(
        filled(b'{"games":[', HANDS + b"{}," * 1000 + b"{}]},", b"{}]}"), "1,000 hands"
    ),
    "63 MB of games of 40,000 hands": Oversized(
        filled(b'{"games":[', HANDS + b"{}," * 40_000 + b"{}]},", b"{}]}"), "1,000 hands"
    ),
}
