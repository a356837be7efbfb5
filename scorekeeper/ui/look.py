"""All that a widget needs to draw itself: language, colours, room and text size."""

import logging
import re
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, cast

import flet as ft

from scorekeeper.flet_private.controls import Text
from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.locale import Translator
from scorekeeper.ui.taps import Action, Taps
from scorekeeper.ui.theme import RED, Palette

P = ParamSpec("P")
logger = logging.getLogger(__name__)

TOUCH = 48
TWO_COLUMNS_FROM = 720

#: Finds a character that Roboto may lack. Most texts have none, and skip all work on fonts.
RARE_CHARACTER = re.compile("[^\0-\u017f\u2013\u2014\u2018-\u201e\u2026\u202f]")
# Without a mark after an Arabic or Hebrew name, the figures or names that follow go to its left.
_RIGHT_TO_LEFT_END = "[\u0590-\u06ff](?=\\s*[:,·&–(0-9])"

__all__ = ["TOUCH", "Action", "Call", "Look", "memoized"]


class Call:
    """A call to make later. Unlike lambdas, two with the same arguments are equal."""

    def __init__(self, function: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._call: tuple[Callable[..., object], Any, Any] = (function, args, kwargs)

    def __call__(self) -> object:
        function, args, kwargs = self._call
        return function(*args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Call) and self._call == other._call


def memoized(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A component that is drawn again only when its arguments change."""

    @wraps(draw)
    def draw_or_warn(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        try:
            return draw(*args, **kwargs)
        except Exception:  # Flet would stop drawing this page for good
            logger.exception("Could not draw %s", draw.__name__)
            return ft.Icon(ft.Icons.WARNING_AMBER, color=RED)

    return cast(Callable[P, ft.Control], ft.memo(ft.component(draw_or_warn)))


class Look(NamedTuple):
    t: Translator
    colors: Palette
    width: float
    height: float
    zoom: float  # our own text size setting
    scale: float  # that, times the device's text size
    run: Callable[[Action], Awaitable[None]]
    taps: Taps
    cars: tuple[Car, ...] = DEFAULT_CARS  # of the sides of the game on screen
    load_fonts: Callable[[str], None] = lambda text: None  # those that a text needs

    def color(self, side: int, palette: Palette | None = None) -> str:
        """The side's colour, in this theme unless another palette is given."""
        return (palette or self.colors).sides[self.cars[side].color]

    @property
    def wide(self) -> bool:
        """Whether there is room for two columns."""
        return self.width >= TWO_COLUMNS_FROM * self.scale

    @property
    def low(self) -> bool:
        """Whether height is scarce, as on a phone held sideways."""
        return self.height < 500

    @property
    def cramped(self) -> bool:
        """Whether rows of words must become columns."""
        return self.width < 300 * self.scale

    def text(
        self,
        value: str,
        size: float = 16,
        color: str | None = None,
        *,
        bold: bool = False,
        **options: Any,
    ) -> ft.Text:
        if RARE_CHARACTER.search(value):
            self.load_fonts(value)
            value = re.sub(_RIGHT_TO_LEFT_END, "\\g<0>\N{LEFT-TO-RIGHT MARK}", value)
        weight = ft.FontWeight.BOLD if bold else None
        color = color or self.colors.ink
        return Text(value, size=size * self.zoom, color=color, weight=weight, **options)

    def label(
        self,
        value: str,
        size: float = 16,
        color: str | None = None,
        *,
        bold: bool = False,
        **options: Any,
    ) -> ft.Text:
        """Text inside something that has its own name for screen readers."""
        return self.text(value, size, color, bold=bold, semantics_label="", **options)

    def note(self, value: str, **options: Any) -> ft.Text:
        return self.text(value, 14, self.colors.muted, **options)

    def fitted(self, figures: str, room: float, size: float) -> float:
        """`size`, or less if these bold figures would not fit in `room` at that size."""
        ems = sum(0.58 if letter.isdigit() or letter == "+" else 0.34 for letter in figures)
        return min(size, room / max(ems, 0.58) / self.scale)
