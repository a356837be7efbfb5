"""Seeded taps and typing on whatever is on the screen. Nothing may break."""

import random

import pytest

from tests.browser.scenes import fill
from tests.ui.user import User

pytestmark = pytest.mark.anyio

TYPED = ["", " ", "0", "-100", "650", "1e9", "9" * 30, "Zoë <b>&", "{n}", "léa ", "x" * 61, "'; --"]
ROUTES = [
    "/",
    "/new",
    "/history",
    "/statistics",
    "/players",
    "/history/add",
    "/versions",
    "/game/six/menu",
    "/game/won",
]


@pytest.mark.parametrize(
    ("seed", "width", "height"), [(1, 390, 844), (2, 320, 568), (3, 1280, 800), (4, 844, 390)]
)
async def test_no_sequence_of_taps_breaks_a_screen_or_a_game(store, server, seed, width, height):
    fill(store.folder)
    chance = random.Random(seed)
    user = await User.arrive(server, width=width, height=height)
    for _ in range(150):
        buttons = [name for name, target in user.buttons().items() if target]
        # Forty distances would crowd out the other keys.
        weights = [0.1 if name.endswith(" km") else 1 for name in buttons]
        roll = chance.random()
        if roll < 0.04:
            await user.go(chance.choice(ROUTES))
        elif roll < 0.25 and user.fields():
            await user.type(chance.choice(list(user.fields())), chance.choice(TYPED))
        else:
            await user.tap(*chance.choices(buttons, weights))
        assert not user.shows("That did not work")
    assert user.client.crashes == []
    assert [game.problems() for game in store.export().games if game.problems()] == []
    assert store.unreadable_ids() == []


@pytest.mark.parametrize(
    ("broken", "way_out"),
    [("screen.Board.draw", "Back to the start"), ("scenery.stones", "Menu")],
    ids=["a screen", "a part of one"],
)
async def test_a_fault_in_drawing_does_not_freeze_the_page(
    user, monkeypatch, caplog, broken, way_out
):
    await user.go("/history")
    with monkeypatch.context() as patch:
        patch.setattr(f"scorekeeper.ui.board.{broken}", lambda *_: 1 / 0)
        await user.go("/game/example")
        assert way_out in user.buttons()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    await user.go("/game/example/pad")
    await user.sees("Hand 3")
