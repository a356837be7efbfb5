import base64
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.files.link import game_link
from scorekeeper.games.failure import Failure
from scorekeeper.games.standings import standings
from tests import strategies
from tests.files.reading import found, refusal
from tests.samples import example_game

SITE = "https://scores.example/app/"
GAME = example_game(id="example", started_at="2026-07-14", changed_at="2026-07-14")
LINK = game_link(SITE, GAME)


@settings(max_examples=30)
@given(strategies.games())
def test_any_game_survives_its_link(game):
    game = game.changed(lineage=["0123456789ab-cdef01"])
    assert found(game_link(SITE, game)).games == [game]


def test_the_game_is_all_after_the_hash_and_takes_little_room():
    assert LINK.startswith(f"{SITE}#g=")
    assert len(LINK) < 300


def test_a_link_already_sent_still_opens():
    sent = (
        "https://scores.example/app/#g=ePmTZ02Rw0yXqRWJuQXAjI-ZPM10Dcx1DU0IJE9MNaMplZSUCk042JK"
        "qz-GViUCDPErT8zFSrXMiuFAESodk5OcCS1S6JmEzU-KSMGYCNTUyRdWpg91ysJFo6R89ZdcCAGBV6Oo"
    )
    (game,) = found(sent).games
    assert (game.id, standings(game).totals) == ("example", (2825, 2550))


def test_it_is_found_in_a_message_and_over_folded_lines():
    assert found(f"À toi !\n{LINK[:80]}\r\n{LINK[80:]}\nBises, Mamie").games == [GAME]


def test_a_link_cut_short_says_so():
    assert refusal(LINK[:-12]) == "This link was cut short or changed on its way. Ask for it again."


@given(st.integers(len(SITE) + 4, len(LINK) - 2), st.sampled_from(["", "A", "_", "é", " ", "AAAA"]))
def test_a_changed_link_is_refused_or_still_the_game(at, letters):
    with suppress(Failure):
        assert found(LINK[:at] + letters + LINK[at + 1 :]).games == [GAME]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b" " * 5_000_000, "at most 4 MB"), (b'{"sides": 3}', "sides")],
    ids=["too large", "no game"],
)
def test_what_a_link_holds_is_checked(content, message):
    code = base64.urlsafe_b64encode(zlib.compress(content)).decode()
    assert message in refusal(f"{SITE}#g={code}")


def test_a_short_link_of_nested_brackets_is_refused_before_it_is_parsed():
    code = base64.urlsafe_b64encode(zlib.compress(b'{"sides":' + b"[" * 30_000)).decode()
    assert refusal(f"{SITE}#g={code}") == "A file is nested at most 32 deep."
