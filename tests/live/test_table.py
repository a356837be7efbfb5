"""What two screens of one table, and a guest, may do to each other."""

import pytest

from scorekeeper.games import edits
from scorekeeper.live.seat import Forbidden, Seat
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from tests.store.plays import game_of, ids

pytestmark = pytest.mark.anyio


@pytest.fixture
def table(tmp_path):
    with Store(tmp_path, backups=False) as store:
        yield Table(store)


async def test_a_second_rematch_joins_the_first_even_from_another_process(table):
    game = await table.start(game_of(ended=True))
    first = await table.start(edits.rematch(game), game.id)
    with Store(table.store.folder, backups=False) as elsewhere:
        assert await Table(elsewhere).start(edits.rematch(game), game.id) == first
    await table.change(first.id, "end_game", lambda now: edits.set_ended(now, True))
    second = await table.start(edits.rematch(first), first.id)
    assert await table.start(edits.rematch(game), game.id) == second
    assert len(ids(table.store)) == 3


async def test_a_rematch_that_was_deleted_can_be_started_again(table):
    game = await table.start(game_of(ended=True))
    table.store.delete((await table.start(edits.rematch(game), game.id)).id)
    again = edits.rematch(game)
    assert await table.start(again, game.id) == again


@pytest.mark.parametrize("role", ["score", "watch"])
async def test_a_guest_reaches_neither_the_table_nor_another_game(table, role):
    shared, other = [await table.start(game_of()) for _ in range(2)]
    table.shared_game = shared.id
    guest = Seat(table, role)
    assert guest.scored(shared.id).game == shared
    with pytest.raises(Forbidden):
        await guest.write(Store.delete, shared.id)
    with pytest.raises(Forbidden):
        guest.read_about(other.id, Store.export)
    assert len(ids(table.store)) == 2
