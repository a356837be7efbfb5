"""Our patches must leave the client with the tree that Flet would have sent it afresh."""

import random

import flet as ft
import msgpack
import pytest
from flet.messaging.protocol import configure_encode_object_for_msgpack

from scorekeeper.flet_private.controls import Box, Column, Row, Text
from scorekeeper.flet_private.redraw import landmark, render
from tests.flet_private.test_session import connect  # noqa: F401
from tests.hosts.server.client import controls, says, until

pytestmark = pytest.mark.anyio


class Screen:
    """Shows what `draw` gives, and draws it again on request."""

    def __init__(self, draw):
        self.draw, self.frames = draw, 0

    async def open(self, connect):  # noqa: F811
        self.pipe = await connect(lambda page: render(page, self._root))
        self.client = self.pipe.client
        await self.client.sees("frame 1.")
        return self

    def _root(self):
        _, self._set = ft.use_state(0)
        self.frames += 1
        self.body = self.draw()
        return Column([Text(f"frame {self.frames}."), Box(self.body, key="body")])

    async def redraw(self):
        expected = f"frame {self.frames + 1}."
        self.pipe.page.run_task(self._ask)
        await self.client.sees(expected)

    async def _ask(self):
        self._set(lambda n: n + 1)

    def shown(self):
        return next(one for one in controls(self.client.page) if one.get("key") == "body")[
            "content"
        ]


def plain(node):
    """Without ids, nor the defaults that a patch leaves behind."""
    if isinstance(node, list):
        return [plain(part) for part in node]
    if not isinstance(node, dict):
        return node
    unset = (None, False, [], "")
    return {name: plain(part) for name, part in node.items() if name != "_i" and part not in unset}


def afresh(control):
    encode = configure_encode_object_for_msgpack(ft.BaseControl)
    return msgpack.unpackb(msgpack.packb(control, default=encode))


@ft.component
def Wrapped(seed):
    return tree(random.Random(seed), 1)


def tree(chance, depth):
    key = chance.choice([None, None, None, "a", "b", ft.ValueKey(3)])
    children = lambda: [tree(chance, depth - 1) for _ in range(chance.randrange(5))]  # noqa: E731
    leaves = [
        lambda: Text(chance.choice("xy"), size=chance.choice([None, 12]), key=key),
        lambda: ft.TextField(value=chance.choice(["", "v"]), key=key),
        lambda: landmark(Wrapped(chance.randrange(2)), chance.choice("pqr")),
    ]
    branches = [
        lambda: Row(children(), wrap=chance.random() < 0.5, key=key),
        lambda: ft.Stack(children(), key=key),
        lambda: ft.memo(Wrapped)(chance.randrange(2)),
        lambda: Box(
            chance.choice([None, *children()]),
            padding=chance.choice([None, 4, ft.Padding(1, 2, 3, chance.randrange(2))]),
            on_click=chance.choice([None, print]),
        ),
    ]
    return chance.choice(leaves + (branches * 2 if depth > 1 else []))()


@pytest.mark.parametrize("seed", range(2))
async def test_after_any_redraw_the_client_has_the_whole_new_tree(connect, seed):  # noqa: F811
    chance = random.Random(seed)
    screen = await Screen(lambda: Row([tree(chance, 4) for _ in range(3)])).open(connect)
    for _ in range(100):
        await screen.redraw()
        assert plain(screen.shown()) == plain(afresh(screen.body))
        ids = [control["_i"] for control in controls(screen.client.page)]
        assert len(ids) == len(set(ids))


async def test_a_landmark_is_not_rebuilt_when_a_card_before_it_goes(connect):  # noqa: F811
    @ft.component
    def Name():
        return ft.TextField()

    cards_before = [1, 0, 2]

    def draw():
        field = Box(Column([landmark(Name(), "Name")]))
        return Column([*(Box(Text("chips")) for _ in range(cards_before.pop(0))), field])

    def field_id():
        return next(part["_i"] for part in controls(screen.shown()) if part["_c"] == "TextField")

    screen = await Screen(draw).open(connect)
    first = field_id()
    for _ in range(2):
        await screen.redraw()
        assert field_id() == first


async def test_a_click_reaches_the_latest_handler_and_none_once_it_has_gone(connect):  # noqa: F811
    clicks, names = [], ["first", "second", None, "third"]

    def draw():
        name = names.pop(0)
        return Row([Box(on_click=lambda: clicks.append(name))] if name else [Text("none")])

    screen = await Screen(draw).open(connect)
    (button,) = screen.shown()["controls"]
    await screen.redraw()
    await screen.client.event(button, "click")
    await until(lambda: clicks)
    await screen.redraw()
    await screen.client.event(button, "click")
    await screen.redraw()
    assert clicks == ["second"]


async def test_a_component_keeps_its_state_and_is_told_when_it_goes(connect):  # noqa: F811
    happened, values = [], [1, 1, 2, None]

    @ft.component
    def Part(value):
        first = ft.use_memo(lambda: value, [])
        ft.use_effect(lambda: happened.append("in"), [], lambda: happened.append("out"))
        happened.append(value)
        return Text(f"{first} then {value}")

    def draw():
        value = values.pop(0)
        return Row(
            [*[Text("before")] * len(values), *([ft.memo(Part)(value)] if value else [])][-2:]
        )

    screen = await Screen(draw).open(connect)
    await screen.redraw()
    await screen.redraw()
    assert says(screen.client.page, "1 then 2")
    await screen.redraw()
    await until(lambda: "out" in happened)
    assert happened == [1, "in", 2, "out"]


async def test_what_was_typed_is_not_sent_back_and_can_be_cleared(connect):  # noqa: F811
    values = ["", "Léa", ""]
    screen = await Screen(lambda: ft.TextField(value=values.pop(0))).open(connect)
    await screen.client.set(screen.shown(), value="Léa")
    screen.shown()["value"] = "Léa, and the fingers go on"
    await screen.redraw()
    assert screen.shown()["value"] == "Léa, and the fingers go on"
    await screen.redraw()
    assert screen.shown()["value"] == ""


async def test_the_root_s_effects_run_when_it_opens_and_when_they_change(connect):  # noqa: F811
    ran, values = [], [1, 1, 2]

    def draw():
        value = values.pop(0)
        ft.use_effect(lambda: ran.append(value), [value])
        return Text("x")

    screen = await Screen(draw).open(connect)
    await screen.redraw()
    await screen.redraw()
    await until(lambda: 2 in ran)
    assert ran == [1, 2]
