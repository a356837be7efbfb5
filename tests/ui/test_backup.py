"""The copy that asks for itself, and the folder that keeps computers level."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest

from scorekeeper.hosts.server.server import Server
from scorekeeper.live import folder_sync
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.live.sync import sync, sync_folder
from scorekeeper.live.table import Table
from scorekeeper.locale import translator
from scorekeeper.store import Store
from scorekeeper.ui import taps
from scorekeeper.ui.app import open_app
from scorekeeper.ui.host import Device
from tests.hosts.server.client import until
from tests.samples import example_game
from tests.ui.user import User

pytestmark = pytest.mark.anyio

ENDED_BOARD = "/game/ended0"


def add_ended(store, numbers):
    for number in numbers:
        store.add(example_game(id=f"ended{number}").changed(ended=True))


@pytest.fixture
def delivered(monkeypatch):
    """The files that the user took."""
    files = []

    async def deliver(self, name, content, media_type):
        files.append(json.loads(content))
        return True

    monkeypatch.setattr(Device, "deliver", deliver)
    return files


async def reminded(server, route=ENDED_BOARD):
    return "Save a copy" in (await User.arrive(server, route)).buttons()


async def test_the_third_game_asks_for_a_copy_and_settings_gives_its_date(store, server, delivered):
    add_ended(store, range(2))
    assert not await reminded(server)
    add_ended(store, [2])
    user = await User.arrive(server, ENDED_BOARD)
    assert user.shows("3 games, and no copy yet")
    await user.tap("Save a copy")
    await user.sees("Your file is ready")
    assert (len(delivered[0]["games"]), "book" in delivered[0]) == (3, True)
    assert "Save a copy" not in user.buttons()

    add_ended(store, range(3, 15))
    assert (await User.arrive(server, ENDED_BOARD)).shows("12 games since your last copy")
    await user.go("/settings")
    today = translator("en").date(store.last_copy().made_at)
    assert user.shows(f"Last copy: {today}. 12 games have ended since.")


async def test_once_declined_it_waits_ten_games(store, server):
    add_ended(store, range(3))
    await (await User.arrive(server, ENDED_BOARD)).tap("Not now")
    add_ended(store, range(3, 12))
    assert not await reminded(server)
    add_ended(store, [12])
    assert await reminded(server)


async def test_it_never_asks_during_play_nor_asks_a_guest(store, server, user):
    add_ended(store, range(5))
    assert not await reminded(server, "/")
    await server.sharing.start("ended0")
    guest = await User.arrive(server, link=server.sharing.links.score)
    assert "Save a copy" not in guest.buttons()


async def test_a_browser_that_erases_asks_after_the_first_game(store, server, monkeypatch):
    monkeypatch.setattr(Device, "storage_risk", "expires")
    add_ended(store, [0])
    user = await User.arrive(server, ENDED_BOARD)
    assert user.shows("1 game, and no copy yet")
    assert user.shows("erases your games after seven days")


async def test_a_share_that_was_cancelled_is_no_copy(store, server, monkeypatch):
    asked = asyncio.Event()

    async def cancelled(*arguments):
        asked.set()
        return False

    monkeypatch.setattr(Device, "deliver", cancelled)
    add_ended(store, range(3))
    user = await User.arrive(server, ENDED_BOARD)
    await user.tap("Save a copy")
    await asked.wait()
    await user.settle()
    assert store.last_copy() == (None, 3)


async def test_only_an_empty_first_screen_offers_to_restore(store, server):
    assert "Restore my games" in (await User.arrive(server)).buttons()
    add_ended(store, [0])
    assert "Restore my games" not in (await User.arrive(server)).buttons()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def start_app(store, monkeypatch):
    """Runs the app as a computer does, and gives its host's page."""
    monkeypatch.setattr(taps, "DOUBLE_TAP_SECONDS", -1)
    monkeypatch.setattr(folder_sync, "SECONDS_BETWEEN_CHECKS", 0.02)

    @asynccontextmanager
    async def started(route="/"):
        table = Table(store)
        syncing = FolderSync(table)
        server = Server(table, partial(open_app, folder_sync=syncing), port=0)
        running = asyncio.create_task(syncing.run())
        try:
            yield await User.arrive(server, route)
        finally:
            running.cancel()
            await server.close()

    return started


def sync_laptop(tmp_path, folder, games=()):
    """Another computer syncs, and gives the ids of its ended games."""
    with Store(tmp_path / "laptop") as laptop:
        add_ended(laptop, games)
        sync(laptop, folder, translator("en"))
        return {game.id for game in laptop.export().games if game.ended}


async def choose(user, path):
    await user.go("/settings")
    await user.tap("Sync folder…")
    await user.type("Folder on this computer", str(path))
    await user.tap("Sync now")


async def test_a_folder_chosen_once_syncs_at_the_start_and_after_a_game(
    store, start_app, folder, tmp_path
):
    store.add(example_game(id="example"))
    sync_laptop(tmp_path, folder, [0])
    async with start_app() as user:
        await choose(user, folder)
        await user.sees("Synced.")
        assert store.get("ended0").ended

    sync_laptop(tmp_path, folder, [1])
    async with start_app() as user:
        await until(lambda: len(store.export().games) == 3)
        await user.tap("Menu", "End the game now")
        await until(lambda: store.get("example").ended and not store.last_copy().games_since)
    assert sync_laptop(tmp_path, folder) == {"example", "ended0", "ended1"}


@pytest.mark.parametrize(("path", "said"), [("Dropbox", "full path"), ("/no/such", "is missing")])
async def test_a_folder_that_does_not_work_is_not_kept(start_app, path, said):
    async with start_app() as user:
        await choose(user, path)
        await user.sees(said)
        assert "Stop syncing" not in user.buttons()


async def test_a_missing_folder_is_told_once_until_it_has_worked_again(start_app, folder, tmp_path):
    async with start_app() as user:
        await choose(user, folder)
        await user.sees("Synced.")
    for _ in range(2):
        folder.rename(tmp_path / "unplugged")
        async with start_app() as user:
            await user.sees("Your games were not synced")
            await user.tap("OK")
        async with start_app("/settings") as user:
            await user.sees("is missing")
            await user.go("/")
            assert not user.shows("not synced")
            (tmp_path / "unplugged").rename(folder)
            await choose(user, folder)
            await user.sees("Synced.")


async def test_a_game_that_ends_during_a_sync_is_synced_too(
    store, start_app, folder, tmp_path, monkeypatch
):
    store.add(example_game(id="example"))
    async with start_app() as user:
        await choose(user, folder)
        await user.sees("Synced.")
    store.put_setting("sync", None)  # so that the book is written again
    writing, game_ended = threading.Event(), threading.Event()

    def slow_replace(*paths):
        writing.set()
        game_ended.wait()
        return real_replace(*paths)

    real_replace = Path.replace
    monkeypatch.setattr(Path, "replace", slow_replace)
    async with start_app() as user:
        try:
            await until(writing.is_set)
            await user.tap("Menu", "End the game now")
        finally:
            game_ended.set()
        await until(lambda: store.last_copy().games_since == 0)
    assert sync_laptop(tmp_path, folder) == {"example"}


async def test_a_slow_folder_holds_up_no_tap(store, start_app, folder, monkeypatch):
    store.add(example_game(id="example"))
    async with start_app() as user:
        await choose(user, folder)
        await user.sees("Synced.")
    folder_answers = threading.Event()
    monkeypatch.setattr(
        "scorekeeper.live.sync.sync_folder",
        lambda *given: folder_answers.wait() and sync_folder(*given),
    )
    try:
        async with start_app() as user:
            await user.tap("Score hand 3", "1000 km", "650 km", "Save")
            assert len(store.get("example").hands) == 3
    finally:
        folder_answers.set()
