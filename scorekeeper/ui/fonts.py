"""Gives a page the fonts that its names need, and says when there is none."""

from collections.abc import Callable, Coroutine, Iterator
from math import inf
from time import monotonic

import flet as ft

from scorekeeper.fonts import Font, fonts_needed, missing
from scorekeeper.locale import Translator
from scorekeeper.ui.host import Device

SECONDS_BETWEEN_TRIES = 20


class PageFonts:
    """The fonts that one page has loaded for the characters that Roboto lacks."""

    def __init__(self, page: ft.Page, device: Device, on_first_failure: Callable[[], None]) -> None:
        self._page = page
        self._device = device
        self._on_first_failure = on_first_failure
        self._has_failed = False
        self._next_try: dict[Font, float] = {}

    def loads_for(self, text: str) -> Iterator[Coroutine[None, None, None]]:
        """The work of loading each font that the text needs and that the page does not have."""
        for font in fonts_needed(text):
            if monotonic() >= self._next_try.get(font, -inf):
                self._next_try[font] = inf
                yield self._load(font)

    async def _load(self, font: Font) -> None:
        try:
            source = await self._device.font_source(font)
        except ConnectionError:
            self._next_try[font] = monotonic() + SECONDS_BETWEEN_TRIES
            if not self._has_failed:
                self._has_failed = True
                self._on_first_failure()
            return
        if source:
            self._page.fonts = {**(self._page.fonts or {}), font.family: source}
            self._page.schedule_update()


def warning_for(t: Translator, text: str) -> str:
    """What to say under a field that holds this text, if anything. It opens no font."""
    count = len(missing(text))
    if not count:
        return ""
    return t.plural(
        "The app has no font for {n} of these characters. It is kept, but may show as a box, "
        "and prints as a question mark.",
        "The app has no font for {n} of these characters. They are kept, but may show as boxes, "
        "and print as question marks.",
        count,
    )
