"""Seeded typing and taps on every form. A field shows what its form holds, and keeps the focus."""

import random

import pytest

from scorekeeper.ui.widgets import fields
from tests.browser.scenes import fill
from tests.ui.user import User

pytestmark = pytest.mark.anyio

FORMS = [
    "/new",
    "/history/add",
    "/history",
    "/game/won/details",
    "/game/trio/players",
    "/game/six/change-rules",
    "/players/Hugo",
    "/statistics",
    "/print",
]
WORDS = ["Ana", "Ben", "Bernard", "Dan", "Mamie", "650", "14/7/98", " "]


@pytest.fixture
def held(monkeypatch):
    """The text that each field's form last gave it, by label."""
    given, draw = {}, fields._Field

    def watched(look, label, value, *rest):
        given[label] = value
        return draw(look, label, value, *rest)

    monkeypatch.setattr(fields, "_Field", watched)
    return given


def assert_shows(user, held):
    shown = {label: field.get("value", "") for label, field in user.fields().items()}
    assert shown == {label: held[label] for label in shown}


async def type_key_by_key(user, held, label, word):
    focused = user.fields()[label]["_i"]
    for length in range(len(word) + 1):
        await user.type(label, word[:length])
        assert user.fields()[label]["_i"] == focused, f"{label!r} was rebuilt at {word[:length]!r}"
        assert held[label] == word[:length]
        assert_shows(user, held)


@pytest.mark.parametrize("route", FORMS)
async def test_every_field_shows_what_its_form_holds(store, server, held, route):
    fill(store.folder)
    random.seed(route)  # the app draws seats and teams
    chance = random.Random(route)
    user = await User.arrive(server, route)
    for _ in range(70):
        if user.client.page["route"] != route and (not user.fields() or chance.random() < 0.3):
            await user.go(route)
        if user.fields() and chance.random() < 0.4:
            label = chance.choice(list(user.fields()))
            await type_key_by_key(user, held, label, chance.choice(WORDS))
        else:
            await user.tap(chance.choice([name for name, tap in user.buttons().items() if tap]))
        assert_shows(user, held)
    assert held
