"""The real screens, asked for by a client that does not keep to the buttons."""

import asyncio
import gc

import flet as ft
import pytest

from scorekeeper.games.game import Side
from scorekeeper.hosts.server.server import Server
from scorekeeper.ui import taps
from scorekeeper.ui.app import open_app
from tests.hosts.server.client import Client, controls, says, until
from tests.samples import example_game

pytestmark = pytest.mark.anyio

HOST_ONLY = [
    "/game/secret",
    "/game/secret/print",
    "/game/secret/pad",
    "/game/shared/share",
    "/game/shared/more",
    "/game/shared/picture",
    "/game/shared/players",
    "/game/shared/change-rules",
    "/history",
    "/history/deleted",
    "/history/add",
    "/game/shared/details",
    "/players",
    "/players/Mystery",
    "/statistics",
    "/statistics/Mystery",
    "/settings",
    "/new",
    "/versions",
]


@pytest.fixture
async def sharing(table, monkeypatch):
    monkeypatch.setattr(taps, "DOUBLE_TAP_SECONDS", -1)
    sides = (Side(players=("Mystery",)), Side(players=("Stranger",)))
    table.store.add(example_game(id="secret", sides=sides))
    server = Server(table, open_app, port=0, keyed=True, find_address=lambda: "127.0.0.1")
    await server.sharing.start("shared")
    yield server.sharing
    await server.close()


@pytest.mark.parametrize("route", HOST_ONLY)
async def test_a_guest_who_asks_for_more_gets_the_shared_board(sharing, route):
    guest = await Client.join(sharing.links.score, page={"route": route})
    await guest.button("Score hand 3")
    assert not says(guest.page, "Stranger")
    assert not says(guest.page, sharing.keys.watch)


@pytest.mark.parametrize("route", ["/game/shared/pad", "/game/shared/correct/1"])
async def test_a_watcher_who_asks_for_the_pad_gets_the_board(sharing, table, route):
    watcher = await Client.join(sharing.links.watch, page={"route": route})
    await watcher.sees("2,825")
    assert not {"Save", "Score hand 3"} & {one.get("label") for one in controls(watcher.page)}
    assert table.drafts.waiting("shared") == []


async def test_a_tap_counts_though_another_phone_redrew_the_pad_meanwhile(sharing, table):
    pad = {"route": "/game/shared/pad"}
    slow, quick = [await Client.join(sharing.links.score, page=pad) for _ in range(2)]
    aimed_at = await slow.button("Safeties: 1, Camille & Thomas")
    await quick.tap("Léa & Hugo: Distance?. Total 0")
    await quick.tap("650 km")
    await quick.tap("Safeties: 2, Léa & Hugo")
    await slow.sees("Total 850")
    await slow.event(aimed_at, "click")
    await quick.sees("Total 100")
    assert [entry.facts.safeties for entry in table.drafts.at("shared").entry.entries] == [2, 1]


async def test_guests_who_leave_are_forgotten(sharing, caplog):
    def pages():
        gc.collect()
        return sum(type(thing) is ft.Page for thing in gc.get_objects())

    before, tasks = pages(), asyncio.all_tasks()
    for link in sharing.links:
        await (await Client.join(link)).leave()
        guest = await Client.join(link)
        await guest.sees("2,825")
        await guest.leave()
    await until(lambda: asyncio.all_tasks() <= tasks and pages() <= before)
    assert caplog.text == ""


async def test_a_clash_is_shown_to_both_and_two_saves_at_once_make_one_hand(sharing, table):
    def enter(side, km):
        table.drafts.edit(table.drafts.at("shared"), lambda entry: entry.with_km(side, km))

    pad = {"route": "/game/shared/pad"}
    scorers = [await Client.join(sharing.links.score, page=pad) for _ in range(2)]
    enter(0, 1000)
    enter(1, 1000)
    for scorer in scorers:
        await scorer.sees("Only one car can reach 1,000 km")
    enter(1, 975)
    for scorer in scorers:
        await scorer.sees("Total 975")
    for scorer in scorers:  # neither has heard of the other's tap
        await scorer.tap("Save")
    for scorer in scorers:
        await scorer.button("Score hand 4")
    assert len(table.scored("shared").game.hands) == 3
