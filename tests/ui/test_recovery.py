"""The screen for two versions of a game, and the alerts about damage."""

import asyncio

import pytest

from scorekeeper.files.writer import archive_json
from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.live.table import Table
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from tests.samples import example_game
from tests.store.plays import spoil
from tests.ui.user import User

pytestmark = pytest.mark.anyio


def totals(store, **options):
    return [game.totals for game in store.summaries(**options)]


@pytest.fixture
def backed_up(store):
    with Store(store.folder) as earlier:
        earlier.add(example_game(id="example"))


async def test_two_versions_show_how_they_differ_and_a_choice_is_undone(user, store):
    theirs = edits.correct_hand(store.get("example"), 1, Hand(points=(5, 6)))
    store.import_archives([Archive(games=[theirs.changed(title="Noël")])])
    await user.go("/versions")
    await user.sees("No title. Hand 2: 625 – 1,800.", "Noël. Hand 2: 5 – 6.")
    await user.tap("Take this one")
    await user.sees("The other version now counts.")
    assert (totals(store), totals(store, deleted=True)) == ([(2205, 756)], [(2825, 2550)])
    await user.tap("Undo")
    assert (totals(store), totals(store, deleted=True)) == ([(2825, 2550)], [])
    await user.tap("Keep this one")
    assert (totals(store), totals(store, deleted=True)) == ([(2825, 2550)], [(2205, 756)])
    await user.go("/versions")
    await user.sees("There is no choice left to make.")
    await user.tap("Undo the last choice")
    await user.sees("Which version is right?")


async def test_a_damaged_store_is_offered_its_backup_even_after_a_slip(store, backed_up, server):
    store.close()
    store.path.write_bytes(b"not a store" * 500)
    user = await User.arrive(server)
    await user.sees("The file that holds your games is damaged.", "has 1 game.")
    await user.tap("Go on without them")
    assert store.damage_report is None
    await user.tap("Undo", "Get my games back")
    await user.sees("1 game is back. 1 comes from a backup, and may lack its last hands.")
    assert totals(store) == [(2825, 2550)]


@pytest.mark.parametrize(
    ("backup", "said"), [(True, "1 game is back."), (False, "1 damaged game is in no backup.")]
)
async def test_a_damaged_game_does_not_leave_the_home_screen_unsaid(store, server, backup, said):
    store.add(example_game())
    if backup:
        store.back_up_if_due()
    spoil(store, b'"km":525', b'"km":725')
    user = await User.arrive(server)
    await user.sees("1 game is damaged.")
    await user.tap("Look in the backups")
    await user.sees(said)
    assert not user.shows("1 game is damaged.")


async def test_versions_with_the_same_totals_show_what_else_differs(user, store):
    other = {"rules": {"target": 3000}, "first_dealer": {"side": 1}, "changed_at": "2026-07-14"}
    store.import_archives([Archive(games=[store.get("example").changed(**other)])])
    await user.go("/versions")
    assert user.shows("First to 5,000 points. Léa dealt first. Changed on")
    assert user.shows("First to 3,000 points. Camille dealt first. Changed on 14 Jul 2026")
    assert not user.shows("14 Jul 2026 at")


async def test_a_restore_says_that_it_is_running(store, backed_up, server, monkeypatch):
    store.close()
    store.path.write_bytes(b"")
    user, go_on, restore = await User.arrive(server), asyncio.Event(), Table.restore

    async def slow(table):
        await go_on.wait()
        return await restore(table)

    monkeypatch.setattr(Table, "restore", slow)
    await user.tap("Get my games back")
    await user.sees("Getting your games back…")
    go_on.set()
    await user.sees("1 game is back.")


async def test_an_old_game_imported_to_be_carried_on_takes_the_home_screen(user, store):
    old = example_game(id="old", started_at="2020-01-01")
    await user.go("/import")
    await user.type("Paste here", archive_json(Archive(games=[old])).decode())
    await user.tap("Read what I pasted")
    await user.sees("Carry on with this game")
    await user.tap("Carry on with this game")
    await user.sees("1 game added.")
    assert store.current_id() == "old"
    await user.tap("Undo")
    assert store.current_id() == "example"
