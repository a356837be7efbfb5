"""When a second tap counts."""

import asyncio

import pytest

from scorekeeper.ui import taps
from scorekeeper.ui.look import Call

pytestmark = pytest.mark.anyio


class Finger:
    def __init__(self, monkeypatch):
        self.now, self.done = 0.0, []
        self.held = None  # keeps an action running
        monkeypatch.setattr(taps, "monotonic", lambda: self.now)
        self.taps = taps.Taps(self._run)

    async def _run(self, action):
        action()
        if self.held:
            await self.held.wait()

    async def tap(self, name, at=(0, 0), after=0.2, repeats=False):
        self.now += after
        if at:
            self.taps.finger_down(*at)
        await self.taps.tap(Call(self.done.append, name), repeats=repeats)


@pytest.fixture
def finger(monkeypatch):
    return Finger(monkeypatch)


@pytest.mark.parametrize(
    ("second", "counts"),
    [
        ({"name": "first"}, False),
        ({"name": "what took its place", "at": (9, 9)}, False),
        ({"name": "from a screen reader", "at": None}, False),
        ({"name": "a card that took its place", "repeats": True}, False),
        ({"name": "the next key", "at": (48, 0), "after": 0.05}, True),
        ({"name": "first", "after": 0.41}, True),
        ({"name": "first", "repeats": True}, True),
    ],
)
async def test_a_second_tap(finger, second, counts):
    await finger.tap("first")
    await finger.tap(**second)
    assert finger.done == ["first", second["name"]][: 1 + counts]


async def test_a_slow_phone_counts_from_when_it_has_drawn(finger):
    await finger.tap("save")
    finger.now += 2
    finger.taps.drawn()
    await finger.tap("rematch", after=0.01)
    assert finger.done == ["save"]


async def test_a_tap_that_the_device_timed_as_a_second_is_one_however_late_it_comes(finger):
    await finger.tap("one more race")
    finger.taps.heard(taps.SECOND_TAP_KEY)
    await finger.tap("what took its place", after=5)
    await finger.tap("a card", after=5, repeats=True)
    finger.taps.heard(taps.SECOND_TAP_KEY)
    await finger.tap("a card", after=5, repeats=True)
    assert finger.done == ["one more race", "a card", "a card"]


@pytest.mark.parametrize("then", [taps.FIRST_TAP_KEY, "Enter"])
async def test_a_second_tap_that_hit_nothing_costs_no_later_one(finger, then):
    finger.taps.heard(taps.SECOND_TAP_KEY)
    finger.taps.heard(then)
    await finger.tap("save")
    assert finger.done == ["save"]


async def test_an_action_still_running_is_not_started_again(finger):
    finger.held = asyncio.Event()
    first = asyncio.create_task(finger.tap("start"))
    await asyncio.sleep(0)
    await finger.tap("start", after=5)
    finger.held.set()
    await first
    assert finger.done == ["start"]


async def test_a_screen_that_another_phone_replaced_takes_no_tap_at_once(finger):
    finger.taps.screen_replaced()
    await finger.tap("rematch")
    await finger.tap("rematch", after=0.3)
    assert finger.done == ["rematch"]
