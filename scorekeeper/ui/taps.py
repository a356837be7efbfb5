"""Makes a double tap one tap, for every control.

A tap is ignored if it lands where the last one did, and soon after it: whatever is under the
finger by then has just appeared, moved or been used. A tap elsewhere always counts, however soon.
"""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic

Action = Callable[[], object]
Point = tuple[float, float]

DOUBLE_TAP_SECONDS = 0.4
SAME_PLACE = 24  # pixels: half a key
# What hosts/shell/taps.js sends ahead of a tap, having timed it by the device's own clock.
FIRST_TAP_KEY = "F23"
SECOND_TAP_KEY = "F24"


@dataclass
class _Tap:
    action: Action | None
    point: Point | None  # None from a keyboard or a screen reader, which may be anywhere
    at: float
    running: bool = False
    drawn: bool = True


class Taps:
    """The taps of one page."""

    def __init__(self, run: Callable[[Action], Awaitable[None]]) -> None:
        self._run = run
        self._point: Point | None = None
        self._device_says_second = False
        self._last = _Tap(None, None, -math.inf)

    def heard(self, key: str) -> bool:
        """Takes every key event. True if it was the page's word on the next tap, and no key."""
        self._device_says_second = key == SECOND_TAP_KEY
        return key in (FIRST_TAP_KEY, SECOND_TAP_KEY)

    def finger_down(self, x: float, y: float) -> None:
        """Says where the next tap is."""
        self._point = (x, y)

    async def tap(self, action: Action, *, repeats: bool = False) -> None:
        """Runs `action`, unless this is a second tap. `repeats`: a card or a digit counts twice."""
        last, point = self._last, self._point
        again = action == last.action
        soon = self._device_says_second or is_recent(last.at) or (last.running and again)
        elsewhere = point and last.point and math.dist(point, last.point) > SAME_PLACE
        self._point, self._device_says_second = None, False
        if soon and not elsewhere and not (repeats and again):
            return
        self._last = tap = _Tap(action, point, monotonic(), running=True)
        try:
            await self._run(action)
        finally:
            tap.at, tap.running, tap.drawn = monotonic(), False, False

    def drawn(self) -> None:
        """Nobody can aim at a screen before it is drawn, so the time counts from here."""
        if not self._last.drawn:
            self._last.at, self._last.drawn = monotonic(), True

    def screen_replaced(self) -> None:
        """Another phone has changed this screen, perhaps under a finger already on its way."""
        self._last = _Tap(None, None, monotonic())


def is_recent(moment: float) -> bool:
    """True if too little time has passed since then for a person to have seen and answered it."""
    return monotonic() - moment < DOUBLE_TAP_SECONDS
