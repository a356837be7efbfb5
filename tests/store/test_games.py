"""Saving, undoing, listing and deleting."""

import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given

from scorekeeper.games import edits
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import PlayedHand
from scorekeeper.games.standings import standings
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store
from tests import strategies
from tests.samples import example_game
from tests.store.plays import game_of, ids, play, points_of, refused, spoil, sql


def day(n):
    return datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=n)


@given(strategies.games())
def test_a_game_saved_and_loaded_is_equal_and_is_listed_as_it_stands(game):
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder), backups=False) as store:
            store.add(game)
        with Store(Path(folder), backups=False) as store:
            assert store.get(game.id) == game
            [summary] = store.summaries()
    stands = standings(game)
    assert summary == (
        *(game.id, game.started_at, game.changed_at, game.sides, stands.totals, stands.winners),
        *(game.ended, len(game.hands), game.rules.counts_races, True, game.title, False),
    )


def test_nothing_is_created_before_the_first_use(tmp_path):
    with Store(tmp_path / "new") as store:
        assert not store.changed_elsewhere()
    assert not store.folder.exists()
    with store:
        assert store.current_id() is None
    assert [path.name for path in store.folder.iterdir()] == ["scorekeeper.sqlite3"]


def test_a_game_is_added_once(store):
    game = store.add(game_of())
    play(store, game, 1, 2)
    with refused("game_exists"):
        store.add(game)
    assert points_of(store.get(game.id)) == [(1, 2)]


def test_an_impossible_game_is_never_stored(store):
    with refused("impossible"):
        store.add(game_of("Alone"))
    game = store.add(game_of(hands=[(1, 2)]))
    three = PlayedHand(points=(1, 2, 3))
    with refused("impossible"):
        store.change(game.id, "save_hand", lambda now: now.changed(hands=(*now.hands, three)))
    assert store.export().games == (game,)


def test_a_refused_edit_keeps_the_game_and_the_draft(store):
    game = store.add(game_of())
    store.put_draft(game.id, "add", "half a hand")
    with refused("impossible"), store.writing():
        store.put_draft(game.id, "add", None)
        play(store, game, 1, 2, 3)
    assert (store.get(game.id), store.drafts(game.id)["add"]) == (game, "half a hand")


def test_an_edit_that_changes_nothing_records_nothing(store):
    game = store.add(game_of())
    assert store.change(game.id, "save_hand", lambda now: now.changed()) == game
    assert store.steps(game.id) == (None, None)


def test_undo_and_redo_outlast_a_restart(store, window):
    game = store.add(example_game())
    ended = store.change(game.id, "end_game", lambda now: now.changed(ended=True))
    store.close()
    undone = window.undo(ended)
    assert (undone.ended, window.steps(game.id)) == (False, (None, "end_game"))
    assert store.redo(undone).ended


def test_undo_from_a_stale_screen_is_refused_even_if_the_hands_look_the_same(store, window):
    seen = play(store, store.add(game_of()), 1, 2)
    latest = window.undo(play(window, seen, 3, 4))
    for step in (store.undo, store.redo):
        with refused("stale"):
            step(seen)
    assert store.get(seen.id) == latest


def test_a_damaged_step_is_refused_and_the_game_stays(store):
    game = store.add(game_of(hands=[(123456, 0)]))
    game = store.change(game.id, "delete_hand", lambda now: edits.delete_hand(now, 0))
    spoil(store, b'\n{"points":[123456', b'\n{"points":[923456')
    with refused("unreadable_step"):
        store.undo(game)
    assert store.get(game.id) == game


def test_a_step_takes_the_same_room_however_long_the_game(store):
    sizes = []
    for count in (10, 900):
        game = store.add(game_of(hands=[(n, 0) for n in range(count)]))
        store.change(
            game.id, "correct_hand", lambda g: edits.correct_hand(g, 5, Hand(points=(7, 7)))
        )
        store.change(game.id, "change_rules", lambda g: g.changed(rules=CLASSIC.changed(trip=1)))
        play(store, game, 1, 2)
        sizes += sql(store.path, "SELECT sum(length(patch)) FROM steps GROUP BY game")[-1]
    assert sizes[1] < sizes[0] + 10


def test_the_current_game_is_the_unfinished_one_changed_last(store):
    first, second = store.add(game_of(changed_at=day(90_000))), store.add(game_of())
    assert store.current_id() == second.id
    play(store, first, 1, 2)
    assert store.current_id() == first.id
    store.change(first.id, "end_game", lambda now: now.changed(ended=True))
    assert store.current_id() == second.id
    store.delete(second.id)
    assert store.current_id() is None


def test_a_deleted_game_comes_back_with_its_history(store):
    game = play(store, store.add(game_of()), 1, 2)
    store.delete(game.id)
    with refused("no_game"):
        play(store, game, 3, 4)
    assert (ids(store), ids(store, deleted=True), store.export().games) == ([], [game.id], ())
    store.undelete(game.id)
    assert (store.get(game.id), store.steps(game.id).undo) == (game, "save_hand")


def test_only_a_binned_game_is_erased_and_it_leaves_nothing(store):
    game = play(store, store.add(game_of()), 1, 2)
    store.put_draft(game.id, "add", "half")
    with refused("no_game"):
        store.erase(game.id)
    store.delete(game.id)
    store.erase(game.id)
    for table in ("games", "bodies", "steps", "seats", "drafts"):
        assert sql(store.path, f"SELECT * FROM {table}") == []


def test_games_are_listed_newest_first_a_page_at_a_time(store):
    games = {n: store.add(game_of(started_at=day(n))).id for n in (2, 0, 3, 1)}
    assert ids(store, limit=3) == [games[3], games[2], games[1]]
    assert ids(store, limit=3, offset=3) == [games[0]]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("lea", ["Léa"]),
        (" LE\u0301A ", ["Léa"]),
        ("дми", ["Дмитрий"]),
        ("%", ["100%"]),
        ("_", ["a_b"]),
        ("o'n", ["O’Neil"]),
        ("leahugo", []),
        ("\ud800", []),
    ],
)
def test_search_finds_games_and_players_by_part_of_a_name(store, search, found):
    for name in ("Léa", "Дмитрий", "100%", "a_b", "O’Neil"):
        store.add(game_of(name, "Hugo"))
    assert [summary.sides[0].name for summary in store.summaries(search=search)] == found
    assert [player.name for player in store.players(search=search)] == found


def test_recent_names_follow_corrections_and_the_bin(store):
    first = store.add(game_of("Léa+Hugo", "Tomas"))
    second = store.add(game_of("Ana", "léa"))
    assert store.recent_names() == ["Ana", "Léa", "Hugo", "Tomas"]
    mended = first.sides[1].changed(players=["Thomas"])
    store.change(first.id, "change_sides", lambda now: edits.replace_side(now, 1, mended))
    store.delete(second.id)
    assert store.recent_names() == ["Léa", "Hugo", "Thomas"]
    assert store.recent_names(limit=1) == ["Léa"]


def test_settings_are_kept_and_never_exported(store, window):
    store.put_setting("key", "first")
    store.put_setting("key", "secret")
    assert window.setting("key") == "secret"
    assert "secret" not in store.export().model_dump_json()
    store.put_setting("key", None)
    assert window.setting("key") is None


def test_equal_favourites_are_one_and_house_rules_go_by_name(store):
    favourite = Favourite(sides=game_of().sides, rules=CLASSIC, race=700)
    other = favourite.changed(race=1000)
    for one in (favourite, other, favourite):
        store.put_favourite(one)
    assert store.favourites() == [favourite, other]
    store.delete_favourite(favourite)
    assert store.favourites() == [other]

    store.put_house_rules(HouseRules(name="chez mamie", rules=CLASSIC))
    newer = HouseRules(name="Chez Mamie", rules=CLASSIC.changed(trip=500))
    store.put_house_rules(newer)
    assert store.house_rules() == [newer]
    store.delete_house_rules("Chez Mamie")
    assert store.house_rules() == []
