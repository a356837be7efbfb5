import json
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.files.link import bg_stats_link
from scorekeeper.games.failure import Failure
from scorekeeper.games.standings import standings
from tests.files.reading import IMPORTS, found, games, refusal
from tests.samples import example_game


def export(*seats, **play):
    seats = [{"playerRefId": at, **seat} for at, seat in enumerate(seats)]
    names = ["Léa", "Hugo", "Zoé", "Max", "Ana", "Ben", "Eva"]
    return json.dumps(
        {
            "players": [{"id": at, "name": name} for at, name in enumerate(names)],
            "games": [{"id": 1, "name": "MILLE BORNES", "bggId": 0}],
            "plays": [{"uuid": "AB-12", "gameRefId": 1, "playerScores": seats, **play}],
        }
    )


WON, LOST = {"score": "900", "winner": True}, {"score": "300"}


def test_a_play_keeps_its_id_whatever_the_case_or_the_encoding():
    (first,) = found(export(WON, LOST)).games
    (second,) = found(export(LOST, WON, uuid="ab-12").encode("utf-16")).games
    assert first.id == second.id


def test_a_play_with_no_marked_winner_has_none():
    (game,) = found(export(LOST, {"score": 900})).games
    assert (game.result, standings(game).winners) == ((300, 900), ())


def test_a_score_that_is_not_a_whole_number_is_unknown_and_told():
    read = found(export(WON, {"score": "12.5"}))
    assert read.games[0].result == (900, None)
    assert read.contents.remarks == (
        "1 score is not one whole number (“12.5”), and is left unknown.",
    )


@pytest.mark.parametrize(
    ("second", "version", "expected"),
    [("100", 0, ": 400 200, 500 100"), ("150", 0, " = 900 300"), ("100", 3, " = 900 300")],
)
def test_rows_are_hands_only_on_the_generic_sheet_and_if_they_add_up(second, version, expected):
    rows = [{"scores": {"0": "400", "1": "200"}}, {"scores": {"0": "500", "1": second}}]
    sheet = json.dumps({"version": version, "groups": [{"rows": rows}]})
    play = export(WON | {"team": "0"}, LOST | {"team": "1"}, usesTeams=True, scoresheet=sheet)
    assert games(play) == [f"Léa/Hugo{expected}"]


def test_an_anonymous_seat_is_nobody():
    read = found((IMPORTS / "BGStatsExport.json").read_bytes(), "fr").games[3]
    assert [side.name for side in read.sides] == ["Joueur 1", "Joueur 2", "Maëlle"]


def test_it_says_why_a_file_gives_nothing():
    assert "1 play with too many players" in refusal(export(*[LOST] * 7))
    assert refusal(export(WON, LOST, playDate="soon")).startswith("Play 1: “soon” is not a date")
    assert "it was cut off" in refusal(export(WON, LOST)[:-9])
    assert "Line 1, column 356" in refusal(export(WON, LOST).replace('"900"', "9x"))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text('01{}[]"-: ', max_size=12),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("rows"), inner),
    max_leaves=3,
)


@given(
    st.dictionaries(st.sampled_from(["score", "team", "metaData", "playerRefId"]), ANYTHING),
    st.dictionaries(st.sampled_from(["uuid", "playDate", "scoresheet", "usesTeams"]), ANYTHING),
)
def test_any_value_in_any_field_gives_a_game_or_a_clear_refusal(seat, play):
    with suppress(Failure):
        assert not found(export(WON, LOST | seat, **play)).games[0].problems()


def test_the_link_offers_the_game_as_a_play():
    link = bg_stats_link(example_game(id="x", started_at="2026-07-14T22:30:00+02:00", ended=True))
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    assert "Mille%20Bornes" in link
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert (play["sourcePlayId"], play["playDate"]) == ("x", "2026-07-14 20:30:00")
    assert (play["game"]["bggId"], play["game"]["noPoints"]) == (590, False)
    keys = ("name", "score", "team", "winner", "startPlayer")
    assert [[player[key] for key in keys] for player in play["players"]] == [
        ["Léa", 2825, "1", True, False],
        ["Hugo", 2825, "1", True, False],
        ["Camille", 2550, "2", False, True],
        ["Thomas", 2550, "2", False, False],
    ]
