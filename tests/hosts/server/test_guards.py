"""Nobody where they don't belong."""

import logging
import socket

import pytest
from flet.messaging.protocol import MessageAction

from scorekeeper.hosts.server.screen import CloseCode
from tests.hosts.server.client import Client, controls, says
from tests.hosts.server.web import get, socket_status

pytestmark = pytest.mark.anyio


async def test_this_computer_needs_no_key_and_is_the_host(server):
    host = await Client.join(server.address.url())
    await host.sees("host sees 2 hands")


async def test_with_table_no_key_shows_nothing_even_on_loopback(shared, app):
    for address in (shared.address, shared.sharing.address):
        page = await get(address.url())
        assert page.status == 403
        assert b"nothing to see" in page.body
        assert b"<script" not in page.body
        assert await socket_status(address.url()) == 403
    assert app.pages == []


async def test_share_from_the_app_opens_the_network_to_guests_keys_only(server):
    await server.sharing.start("shared")
    network = server.sharing.address
    assert await socket_status(network.url()) == 403
    assert await socket_status(network.url(server.sharing.keys.host)) == 403
    assert await socket_status(server.sharing.links.watch) == 101
    assert await socket_status(server.address.url()) == 101


@pytest.mark.parametrize("spoil", [lambda key: "0" * 32, lambda key: key[:-1], "{}%C3%A9".format])
async def test_a_wrong_key_is_refused(shared, spoil):
    link = shared.sharing.address.url(spoil(shared.sharing.keys.score))
    assert (await get(link)).status == 403
    assert await socket_status(link) == 403


async def test_a_wrong_key_on_loopback_is_not_taken_for_the_host(server):
    assert await socket_status(server.address.url("0" * 32)) == 403


async def test_a_refusal_is_in_the_visitor_s_language(shared):
    page = await get(shared.address.url("old"), accept_language="de;q=0.9,fr;q=0.8,en;q=0.5")
    assert "Ce lien ne fonctionne plus" in page.body.decode()


async def test_each_role_has_its_own_key_of_128_bits(shared):
    keys = shared.sharing.keys
    assert {len(bytes.fromhex(key)) * 8 for key in (keys.host, keys.score, keys.watch)} == {128}
    for role in ("host", "score", "watch"):
        client = await Client.join(shared.sharing.address.url(getattr(keys, role)))
        await client.sees(f"{role} sees 2 hands")


async def test_a_watcher_cannot_score(shared, table):
    watcher = await Client.join(shared.sharing.links.watch)
    await watcher.tap("do save")
    await watcher.sees("refused: forbidden")
    assert len(table.store.get("shared").hands) == 2

    scorer = await Client.join(shared.sharing.links.score)
    await scorer.tap("do save")
    await watcher.sees("watch sees 3 hands")


@pytest.mark.parametrize("action", ["do other", "do export"])
async def test_a_guest_reaches_the_shared_game_only(shared, action):
    scorer = await Client.join(shared.sharing.links.score)
    await scorer.tap(action)
    await scorer.sees("refused: forbidden")


async def test_a_guest_cannot_press_the_host_s_buttons(shared, table):
    host = await Client.join(shared.browser_url)
    watcher = await Client.join(shared.sharing.links.watch)
    await host.sees("do save")
    await watcher.event(next(c for c in controls(host.page) if c.get("on_click")), "click")
    await watcher.tap("do echo")
    await watcher.sees("done")
    assert len(table.store.get("shared").hands) == 2


async def test_a_session_never_passes_to_another_key(shared):
    host = await Client.join(shared.browser_url)
    await host.sees("host sees")
    await host.leave()
    guest = await Client.join(shared.sharing.links.watch, session_id=host.session_id)
    await guest.sees("watch sees")
    assert guest.session_id != host.session_id
    assert not says(guest.page, "host sees")


async def test_a_guest_sets_only_what_a_user_can(shared, app):
    opening = {"title": "mine", "_mine": 1, "width": 320}
    guest = await Client.join(shared.sharing.links.score, page=opening)
    await guest.sees("do echo")
    field = next(one for one in controls(guest.page) if one["_c"] == "TextField")
    await guest.set(field, value="650", label="mine", _mine=1, selection={"_mine": 1})
    await guest.set(guest.page, on_disconnect=None, media={"_mine": 1})
    await guest.event(guest.page, "disconnect")
    await guest.tap("do echo")
    await guest.sees("3 letters")

    (page,) = app.pages
    field = page.controls[2]
    assert (page.width, page.title, field.label, field.selection) == (320, None, None, None)
    assert not any(hasattr(one, "_mine") for one in (page, page.media, field))
    await guest.tap("do save")
    await guest.sees("sees 3 hands")  # so it was not disconnected


async def test_a_traceback_goes_to_the_host_and_never_to_a_guest(shared):
    guest = await Client.join(shared.sharing.links.score)
    await guest.tap("do crash")
    assert await guest.closed() == CloseCode.CRASHED
    assert guest.crashes == []

    host = await Client.join(shared.browser_url)
    await host.tap("do crash")
    while not host.crashes:
        await host.read()
    assert "LookupError" in host.crashes[0]


@pytest.mark.parametrize(
    "origin", [None, "null", "http://other.invalid", "http://127.0.0.1:1", "https://{}"]
)
async def test_a_foreign_or_missing_origin_gets_no_websocket(server, origin):
    await server.sharing.start("shared")
    for link in (server.address.url(), server.sharing.links.score):
        own = link.split("/")[2]
        assert await socket_status(link, origin=origin and origin.format(own)) == 403


async def test_a_foreign_origin_gets_no_page_and_no_cors_header(server):
    foreign = await get(server.address.url(), origin="http://other.invalid")
    own = await get(server.address.url(), origin=server.address.url().rstrip("/"))
    assert (foreign.status, foreign.body, own.status) == (403, b"", 200)
    assert not [name for name in own.headers if name.startswith("access-control")]


@pytest.mark.parametrize(
    ("name", "page", "ws"), [("other.invalid", 403, 403), ("localhost", 200, 101)]
)
async def test_the_host_header_must_be_our_own(server, name, page, ws):
    host = f"{name}:{server.address.port}"
    assert (await get(server.address.url(), host=host)).status == page
    # The socket is made here, so the name is never looked up.
    assert (
        await socket_status(f"http://{host}/", sock=socket.create_connection(server.address)) == ws
    )


async def test_a_guest_cannot_pass_for_loopback_by_its_headers(server):
    await server.sharing.start("shared")
    wire = socket.create_connection(server.sharing.address)
    assert await socket_status(server.address.url(), sock=wire) == 403


async def test_the_window_s_key_works_on_loopback_only(shared):
    window = await Client.join(shared.window_url, origin=None)
    await window.sees("host sees")
    key = shared.window_url.rpartition("/")[2]
    assert await socket_status(shared.sharing.address.url() + key, origin=None) == 403
    assert await socket_status(shared.address.url() + "0" * 32, origin=None) == 403


async def test_keys_stay_out_of_logs_referers_and_exports(shared, table, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "websockets.client")
    caplog.handler.setLevel(logging.DEBUG)
    page = await get(shared.sharing.links.score)
    guest = await Client.join(shared.sharing.links.score)
    await guest.send(MessageAction.PATCH_CONTROL)
    await guest.closed()

    assert page.headers["referrer-policy"] == "no-referrer"
    assert page.headers["cache-control"] == "no-store"
    keys = shared.sharing.keys
    assert keys.host.encode() not in page.body
    written = caplog.text + repr(keys) + repr(table.store.export())
    assert "never does" in written
    assert not [key for key in (keys.host, keys.score, keys.watch) if key in written]
