"""The rules of a write, against a stand-in for the browser's storage."""

import asyncio
import shutil
from types import SimpleNamespace

import pytest

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.hosts.offline.browser.storage import Storage
from scorekeeper.hosts.offline.files import read_folder, write_folder
from tests.samples import example_game


class Tab:
    def __init__(self, folder, device):
        self.folder, self.device, self.kept = folder, device, {}

    async def turn(self):
        await self.device.lock.acquire()
        return self.device.lock.release

    async def pull(self):
        before, self.kept = self.kept, self.device.files
        return "same" if before == self.kept else "changed"

    async def push(self):
        await asyncio.sleep(0)
        if self.device.outcome:
            return self.device.outcome
        self.kept = self.device.files = read_folder(self.folder)
        return "changed"

    def restore(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        write_folder(self.kept, self.folder)


@pytest.fixture
def device():
    return SimpleNamespace(files={}, lock=asyncio.Lock(), outcome=None)


def add_a_hand(storage, game):
    hand = game.hands[0].facts
    return storage.table.change(game.id, "save_hand", lambda now: edits.add_hand(now, hand))


def test_two_tabs_writing_at_once_both_count(tmp_path, device):
    async def play():
        one, other, later = (Storage(Tab(tmp_path / name, device)) for name in "abc")
        game = await one.table.start(example_game())
        await asyncio.gather(add_a_hand(one, game), add_a_hand(other, game))
        await later.catch_up()
        return later.table.scored(game.id).game

    assert len(asyncio.run(play()).hands) == 4


@pytest.mark.parametrize("problem", ["full", "refused", "busy", "lost"])
def test_a_write_that_is_not_kept_is_undone_and_can_be_tried_again(tmp_path, device, problem):
    async def play():
        storage = Storage(Tab(tmp_path / "tab", device))
        game = await storage.table.start(example_game())
        device.outcome = problem
        with pytest.raises(Failure, match="nothing was saved") as refusal:
            await add_a_hand(storage, game)
        assert refusal.value.code == f"storage_{problem}"
        assert len(storage.table.scored(game.id).game.hands) == 2
        device.outcome = None
        await add_a_hand(storage, game)
        assert len(storage.table.scored(game.id).game.hands) == 3

    asyncio.run(play())


def test_a_backup_is_kept_unless_there_is_no_room(tmp_path, device):
    async def backups_after(storage, problem):
        device.outcome = problem
        await storage.back_up()
        return sum(name.startswith("backups/") for name in device.files)

    async def play():
        storage = Storage(Tab(tmp_path / "tab", device))
        await storage.table.start(example_game())
        return [await backups_after(storage, problem) for problem in ("full", None)]

    assert asyncio.run(play()) == [0, 1]


def lay(storage, side, card):
    drafts = storage.table.drafts
    drafts.edit(drafts.at("game"), lambda entry: entry.with_card_laid(side, card))


async def laid_as_seen_by(storage):
    await storage.catch_up()
    return [side.cards for side in storage.table.drafts.at("game").entry.entries]


def test_cards_that_were_not_kept_count_once_beside_those_of_another_tab(tmp_path, device):
    async def play():
        one, other, later = (Storage(Tab(tmp_path / name, device)) for name in "abc")
        await one.table.start(example_game(id="game"))
        await other.catch_up()
        lay(one, 0, 100)
        device.outcome = "full"
        refused = asyncio.create_task(one.table.drafts.flush())
        await asyncio.sleep(0)
        lay(one, 0, 25)  # while the browser has yet to answer
        await refused
        assert one.table.drafts.unwritten_because.code == "storage_full"
        assert await laid_as_seen_by(one) == [(100, 25), ()]
        device.outcome = None
        lay(other, 1, 75)
        await other.table.drafts.flush()
        await one.table.drafts.flush()
        assert one.table.drafts.unwritten_because is None
        return [await laid_as_seen_by(storage) for storage in (one, other, later)]

    assert asyncio.run(play()) == [[(100, 25), (75,)]] * 3


def test_a_hand_that_was_not_kept_is_still_there_to_save(tmp_path, device):
    async def play():
        storage = Storage(Tab(tmp_path / "tab", device))
        table, drafts = storage.table, storage.table.drafts
        await table.start(example_game(id="game"))
        lay(storage, 0, 100)
        lay(storage, 1, 75)
        seen, device.outcome = drafts.at("game"), "full"
        with pytest.raises(Failure, match="nothing was saved"):
            await drafts.save(seen)
        assert (drafts.now(seen), len(table.scored("game").game.hands)) == (seen, 2)
        device.outcome = None
        await drafts.save(seen)
        return table.scored("game").standings.totals, drafts.waiting("game")

    assert asyncio.run(play()) == ((2925, 2625), [])
