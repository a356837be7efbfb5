"""A TV opens the bare address, shows a code, and watches once the host has typed it."""

import re

import pytest

from scorekeeper.hosts.server import limits, waiting_room
from scorekeeper.hosts.server.screen import CloseCode
from tests.hosts.server.client import Client
from tests.hosts.server.web import get, socket_status

pytestmark = pytest.mark.anyio


class Television:
    """A browser that keeps its cookie, and follows no redirect by itself."""

    def __init__(self, server):
        self.address = server.sharing.address.url()
        self.cookie = ""
        self.code = None

    async def load(self):
        page = await get(self.address, cookie=self.cookie)
        self.cookie = page.getheader("set-cookie", self.cookie).partition(";")[0]
        shown = re.search(rb'class="code">(\d+)<', page.body)
        self.code = shown and shown[1].decode()
        return page

    async def join(self):
        page = await self.load()
        assert page.status == 303
        return await Client.join(self.address + page.getheader("location").lstrip("/"))


@pytest.fixture
async def tv(shared):
    television = Television(shared)
    await television.load()
    return television


async def test_it_sees_only_its_code_until_the_host_types_it(shared, tv, app):
    code = tv.code
    assert not shared.sharing.admit("0000")
    page = await tv.load()
    assert (page.status, tv.code, len(code)) == (403, code, 4)
    for secret in ("Hugo", "<script", shared.sharing.keys.watch):
        assert secret not in page.body.decode() + str(page.headers)
    assert await socket_status(tv.address, additional_headers={"cookie": tv.cookie}) == 403
    assert app.pages == []

    assert shared.sharing.admit(code)
    await (await tv.join()).sees("watch sees 2 hands")


async def test_it_cannot_write_or_see_another_game(shared, tv, table):
    shared.sharing.admit(tv.code)
    screen = await tv.join()
    await screen.tap("do save")
    await screen.sees("refused: forbidden")
    await screen.tap("do echo")
    await screen.sees("done")
    await screen.tap("do other")
    await screen.sees("refused: forbidden")
    assert len(table.scored("shared").game.hands) == 2


async def test_a_yes_lets_in_that_screen_alone_and_once(shared, tv):
    neighbour = Television(shared)
    await neighbour.load()
    shared.sharing.admit(tv.code)
    assert (await neighbour.load()).status == 403
    neighbour.cookie = f"scorekeeper-ticket={tv.code}"
    assert (await neighbour.load()).status == 403

    neighbour.cookie = tv.cookie
    assert (await tv.load()).status == 303
    assert (await neighbour.load()).status == 403


async def test_requests_are_limited_and_never_reach_the_host(shared, tv, table):
    redraws = []
    table.listen(lambda: redraws.append(1))
    pages = [await Television(shared).load() for _ in range(20)]
    assert {page.status for page in pages} == {403}
    assert sum(b"Too many screens" not in page.body for page in pages) == 2
    assert redraws == []
    assert shared.sharing.admit(tv.code)


def test_many_addresses_are_limited_too_and_no_two_share_a_code():
    room = waiting_room.WaitingRoom()
    visitors = [room.enter(f"127.0.1.{number}") for number in range(100)]
    assert len({visitor.code for visitor in visitors if visitor}) == limits.CODES


async def test_a_code_expires_and_frees_its_place(shared, tv, monkeypatch):
    for _ in range(limits.CODES_PER_ADDRESS):
        await Television(shared).load()
    later = waiting_room.monotonic() + limits.SECONDS_PER_CODE
    monkeypatch.setattr(waiting_room, "monotonic", lambda: later)
    assert not shared.sharing.admit(tv.code)
    page = await tv.load()
    assert (page.status, page.getheader("refresh"), tv.code) == (403, None, None)
    await tv.load()
    assert shared.sharing.admit(tv.code)


async def test_replacing_the_links_cuts_it_off_and_takes_back_every_yes(shared, tv):
    late = Television(shared)
    await late.load()
    shared.sharing.admit(tv.code)
    shared.sharing.admit(late.code)
    screen = await tv.join()
    await shared.sharing.replace_links()
    assert await screen.closed() == CloseCode.REVOKED
    assert ((await tv.load()).status, (await late.load()).status) == (403, 403)


async def test_no_code_is_given_while_nothing_is_shared(serve):
    page = await get(serve(keyed=True).address.url())
    assert (page.status, page.getheader("set-cookie")) == (403, None)
