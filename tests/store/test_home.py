"""Which game the home screen shows."""

from datetime import timedelta

import pytest

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.dates import now
from scorekeeper.games.game import Side
from scorekeeper.scoring.facts import Hand
from tests.store.plays import game_of, play

LONG_AGO = "2020-01-01T00:00:00Z"


def arrive(store, game):
    store.import_archives([Archive(games=[game])])
    return game


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: game.changed(title="Noël"),
        lambda game: game.changed(started_at=LONG_AGO),
        lambda game: edits.replace_side(game, 0, Side(players=["Lea"])),
        lambda game: edits.correct_hand(game, 0, Hand(points=(9, 9))),
        lambda game: edits.add_hand(game, Hand(points=(9, 9)), 0),
        lambda game: edits.delete_hand(game, 0),
    ],
)
def test_editing_an_old_game_and_undoing_that_leave_the_home_screen_alone(store, edit):
    old = store.add(game_of(hands=[(1, 1), (2, 2)]))
    current = store.add(game_of())
    edited = store.change(old.id, "correct_hand", edit)
    assert store.current_id() == current.id
    store.undo(edited)
    assert store.current_id() == current.id


def test_reopening_a_game_brings_it_home(store):
    old = store.add(game_of(ended=True))
    store.add(game_of())
    store.change(old.id, "reopen_game", lambda game: game.changed(ended=False))
    assert store.current_id() == old.id


def test_an_old_imported_game_stays_off_an_empty_home_screen_until_it_is_played(store):
    old = arrive(store, game_of(started_at=LONG_AGO))
    store.change(old.id, "change_details", lambda game: game.changed(title="Noël"))
    assert store.current_id() is None
    play(store, old, 1, 1)
    assert store.current_id() == old.id


def test_an_old_backup_that_empties_the_bin_leaves_the_home_screen_alone(store):
    old = store.add(game_of(started_at=LONG_AGO))
    store.delete(old.id)
    arrive(store, old)
    assert store.current_id() is None


@pytest.mark.parametrize("changed_at", [now(), "2999-01-01T00:00:00Z"])
def test_an_import_does_not_displace_the_game_being_played(store, changed_at):
    current = store.add(game_of())
    arrive(store, game_of(changed_at=changed_at))
    assert store.current_id() == current.id


def test_a_game_carried_over_from_another_device_is_at_home(store, phone, monkeypatch):
    with monkeypatch.context() as last_month:
        last_month.setattr("scorekeeper.store.games.now", lambda: now() - timedelta(days=30))
        store.add(game_of())
    carried = arrive(store, phone.add(game_of()))
    assert store.current_id() == carried.id
    arrive(store, play(phone, carried, 1, 1))
    assert store.current_id() == carried.id
