import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.files.plain_text import MAX_BYTES
from scorekeeper.files.reader import read_archive
from scorekeeper.files.writer import archive_json, file_name
from scorekeeper.games.archive import MAX_GAMES_IN_ARCHIVE, Archive
from scorekeeper.games.edits import add_side, correct_hand
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import Game, Side
from scorekeeper.locale import translator
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.rules import BONUSES, Rules
from tests import strategies
from tests.samples import DATA, example_game

EN = translator("en")


def written(game):
    return json.loads(archive_json(Archive(games=[game])))["games"][0]


@settings(max_examples=20)
@given(st.lists(strategies.games(), max_size=2))
def test_what_is_written_is_read_back_equal(games):
    archive = Archive(
        games=games,
        favourites=[Favourite(sides=one.sides, rules=one.rules, race=one.race) for one in games],
        house_rules=[HouseRules(name="Chez Zoë", rules=one.rules) for one in games],
    )
    assert read_archive(archive_json(archive), EN) == archive


def test_every_field_of_a_game_is_written():
    sides = [Side(players=["Nous"], team=True), Side(players=["Eux"], left=True)]
    game = example_game(sides=sides, lineage=["a"], first_dealer={"side": 1}, ended=True)
    game = correct_hand(game, 0, Hand(points=[1, 2]))
    assert written(game).keys() == Game.model_fields.keys() - {"title", "result", "winners"} | {
        "format"
    }
    assert written(game)["rules"].keys() == Rules.model_fields.keys() - {
        "safety_km",
        "coup_fourre_km",
        "overshoot",
    }
    assert read_archive(archive_json(Archive(games=[game])), EN).games == (game,)


FROZEN = DATA / "format-1" / "archive.json"


def test_what_uses_nothing_new_is_written_byte_for_byte_as_format_1_was():
    assert archive_json(read_archive(FROZEN.read_bytes(), EN)) == FROZEN.read_bytes()


WINNER_ONLY = {"sides": [{}, {"km": 1000}]}


@pytest.mark.parametrize(
    "new",
    [
        {"rules": "winning-moves"},
        {"rules": {"shut_out_counts": "all"}},
        {"rules": {"extension_to": "caller_or_opponents_if_finished"}},
        {"rules": {"overshoot": True}},
        {"rules": {"coup_fourre_km": 100}},
        {"rules": {"preset": "asmodee-2014", "safety_km": 0, "overshoot": False}},
        {"race": 1500, "hands": []},
        {"title": "Noël chez Mamie"},
        {"hands": [], "result": [None, None], "winners": [1]},
        {"hands": [], "result": [0, 0], "winners": []},
        {"rules": "dujardin-race", "hands": [WINNER_ONLY]},
        {"rules": "dujardin-race", "hands": [{"points": [1, 2], "was": WINNER_ONLY}]},
    ],
    ids=str,
)
def test_anything_new_makes_format_2_and_is_read_back(new):
    archive = Archive(games=[example_game(), example_game(**new)])
    fields = json.loads(archive_json(archive))
    assert [fields["format"], *(game["format"] for game in fields["games"])] == [2, 1, 2]
    assert read_archive(archive_json(archive), EN) == archive


def test_house_rules_and_favourites_need_format_2_only_for_another_race():
    house, table = HouseRules(name="Ours", rules="classic"), {"sides": example_game().sides}
    assert "race" not in house.model_dump_json()
    archives = [
        Archive(house_rules=[house], favourites=[Favourite(**table, rules="classic", race=700)]),
        Archive(house_rules=[house.changed(race=700)]),
        Archive(favourites=[Favourite(**table, rules="classic", race=500)]),
    ]
    assert [json.loads(archive_json(one))["format"] for one in archives] == [1, 2, 2]
    assert [read_archive(archive_json(one), EN) for one in archives] == archives


def test_a_hand_is_one_line_with_no_noise():
    game = add_side(example_game(), Side(players=["Zoë"]))
    lines = [line.strip() for line in archive_json(Archive(games=[game])).decode().splitlines()]
    assert (
        '{"sides": [{"km": 525, "safeties": 1}, {"km": 1000, "safeties": 1}, {"absent": true}], '
        '"safe_trip": true}'
    ) in lines
    assert any("Zoë" in line for line in lines)


def test_a_file_is_named_after_its_day_and_its_players():
    game = example_game(started_at="2026-07-14T10:30:00Z")
    assert file_name(game, ".pdf") == "mille-bornes-2026-07-14-lea-hugo-camille-thomas.pdf"


@settings(max_examples=20)
@given(st.none() | strategies.games(max_hands=0))
def test_a_files_name_is_safe_anywhere(game):
    assert re.fullmatch(r"[a-z0-9-]{20,80}\.json", file_name(game, "json"))


def test_no_export_that_is_small_enough_to_import_has_too_many_games():
    short = {"target": 1, "hand_limit": 1, "extension_to": "finisher", "shut_out_to": "movers"}
    smallest = Game(
        id="a",
        started_at="2020-01-01",
        changed_at="2020-01-01",
        rules={**dict.fromkeys(BONUSES, 0), **short, "scoring": "races"},
        race=700,
        sides=[{"players": ["A"]}, {"players": ["B"]}],
        ended=True,
    )
    one, two = (len(archive_json(Archive(games=[smallest] * count))) for count in (1, 2))
    assert (two - one) * MAX_GAMES_IN_ARCHIVE > MAX_BYTES
