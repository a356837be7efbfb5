"""Every control of every screen is tapped twice, and the store must be as after one tap.

The protocol has no geometry, so the second tap is given to every control that is then on screen:
any of them might be the one under the finger.
"""

import asyncio
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import chain, count

import pytest

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.hosts.server.server import Server
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from scorekeeper.ui import routes, taps
from scorekeeper.ui.app import open_app
from scorekeeper.ui.host import Device
from scorekeeper.ui.state import App
from tests.browser.scenes import fill
from tests.hosts.server.client import PATIENCE, controls
from tests.ui.test_import_games import LOG, paste
from tests.ui.user import User

pytestmark = pytest.mark.anyio

OF_EXAMPLE = [
    *("pad", "live", "hand/1", "correct/1", "insert/1", "race", "menu", "more", "details"),
    *("players", "how-to-play", "referee", "rules", "change-rules", "print", "share", "pass"),
]
ADDRESSES = [
    *("/", "/new", "/new/rules", "/menu", "/how-to-play", "/rules", "/print", "/versions"),
    *("/settings", "/settings/sync", "/import", "/import/preview", "/import/send-back"),
    *("/history", "/history/deleted", "/history/add", "/statistics", "/statistics/Hugo"),
    *("/statistics/just-imported", "/statistics/Hugo/against/Mamie"),
    *("/players", "/players/Hugo", "/players/Hugo/as/Mamie"),
    *(f"/game/example/{name}" for name in OF_EXAMPLE),
    *("/game/crossed", "/game/evening", "/game/won", "/game/won/picture", "/game/four/pad"),
    *("/game/evening/live", "/game/evening/pad", "/game/trio/correct/1"),
]
# Cards, and the keys of the keypad: playing or typing the same one twice is meant.
COUNTS_TWICE = re.compile(r"Card of |\d+ km, |Safety, |Coup Fourré, |Take back|\d+$|Erase$")
FINGER = {"k": "touch", "l": {"x": 9, "y": 9}, "g": {"x": 99, "y": 99}}


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    fill(folder)
    with Store(folder, backups=False) as store:
        for value in (50, 150):
            store.put_house_rules(HouseRules(name=f"Cabin {value}", rules={"safety": value}))
        store.put_favourite(Favourite(sides=store.get("four").sides, rules="classic", race=1000))
        store.delete("races")
    return store.path


class Tapper:
    """Time stands still, except before a first tap."""

    def __init__(self, filled, tmp_path, monkeypatch):
        self.filled, self.folders = filled, (tmp_path / str(n) for n in count())
        self.now, self.running, run = 0, 0, App.run

        async def counted(app, action):
            self.running += 1
            await run(app, action)
            self.running -= 1

        monkeypatch.setattr(App, "run", counted)
        monkeypatch.setattr(taps, "monotonic", lambda: self.now)
        monkeypatch.setattr(Device, "site_address", "https://site.invalid/")
        monkeypatch.setattr(Device, "folder_sync", property(lambda _: self.sync, lambda *_: None))

    @asynccontextmanager
    async def at(self, address):
        folder = next(self.folders)
        folder.mkdir()
        shutil.copy(self.filled, folder)
        with Store(folder, backups=False) as store:
            self.table = Table(store)
            self.sync = FolderSync(self.table)
            server = Server(self.table, open_app, port=0, find_address=lambda: "127.0.0.2")
            self.user = await User.arrive(server, address)
            if address == "/import/preview":
                await paste(self.user, LOG.replace("04/01", "14/01"))
                await self.finish()
            try:
                yield self.user
            finally:
                await server.close()
        shutil.rmtree(folder)

    async def press(self, control):
        await self.user.client.event(control, "tap_down", FINGER)
        await self.user.client.event(control, "click")

    async def first_tap(self, name):
        self.now += 1
        await self.press(self.user.buttons()[name])
        await self.finish()

    async def finish(self):
        await self.user.settle()
        async with asyncio.timeout(PATIENCE):
            while self.running:
                await self.user.settle()
        await self.user.settle()

    async def second_tap(self, first):
        """Returns True if it changed nothing."""
        before = await self.state()
        for name, control in self.user.buttons().items():
            if control and not (COUNTS_TWICE.match(first) and COUNTS_TWICE.match(name)):
                await self.press(control)
        await self.user.settle()
        return await self.state() == before

    async def state(self):
        await self.table.drafts.flush()
        with closing(sqlite3.connect(self.table.store.path)) as db:
            # The new-game form is written a moment after each change.
            names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = [row for (name,) in names for row in db.execute(f"SELECT * FROM {name}")]
            rows = [row for row in rows if row[0] != "new_game"]
        return rows, route_of(self.user)


@pytest.fixture
def tapper(filled, tmp_path, monkeypatch):
    return Tapper(filled, tmp_path, monkeypatch)


def route_of(user):
    return user.client.page.get("route", "/")


def enabled(user):
    return [name for name, control in user.buttons().items() if control]


def test_no_screen_is_left_out():
    patterns = [pattern for table in routes._routes_by_feature() for pattern in table]
    assert [p for p in patterns if not any(re.fullmatch(p, one) for one in ADDRESSES)] == []


@pytest.mark.slow
@pytest.mark.parametrize("address", ADDRESSES)
async def test_a_double_tap_is_one_tap(tapper, address):
    def kind(name):
        return re.sub(r"[\d,]+", "#", name.split(":")[0])

    async with tapper.at(address) as user:
        assert route_of(user) == address
        left = set(enabled(user))
    met = set(map(kind, left))

    def next_name(user):
        """What a tap has revealed comes first, since the next tap may hide it again."""
        names = enabled(user) if route_of(user) == address else []
        revealed = (name for name in names if kind(name) not in met)
        return next(chain(revealed, (name for name in names if name in left)), None)

    while left:  # start afresh for the controls that other taps removed
        async with tapper.at(address) as user:
            assert left <= set(enabled(user))
            while name := next_name(user):
                left.discard(name)
                met.add(kind(name))
                await tapper.first_tap(name)
                clickable = [one for one in controls(user.client.page) if one.get("on_click")]
                assert all(one.get("on_tap_down") for one in clickable), "a control has no guard"
                assert await tapper.second_tap(name), name
                if route_of(user) != address:
                    await user.go(address)


@pytest.mark.parametrize(("window", "unchanged"), [(0.4, True), (-1, False)])
async def test_only_the_guard_stops_a_second_game_being_deleted(
    tapper, monkeypatch, window, unchanged
):
    monkeypatch.setattr(taps, "DOUBLE_TAP_SECONDS", window)
    async with tapper.at("/game/won/more"):
        await tapper.first_tap("Delete the game")
        assert await tapper.second_tap("Delete the game") == unchanged
