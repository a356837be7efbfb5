"""Which screen a page shows, kept in step with the browser's address and Back button."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.ui.screen import Screen

HOME = "/"

# Parts of the patterns in `Routes`.
SEGMENT = "([^/]+)"
GAME = f"/game/{SEGMENT}"
HAND = "(h[0-9a-z]{1,12}|[1-9][0-9]{0,3})"  # its id, or its number

#: Patterns of addresses, and what makes each one's screen from the app and the pattern's groups.
Routes = dict[str, Callable[..., Screen]]


def game_route(game_id: str, *rest: object) -> str:
    return "/".join(["/game", as_segment(game_id), *map(str, rest)])


def as_segment(text: str) -> str:
    """Any text as part of an address. Browsers and Flutter each decode `%` in their own way."""
    if text.isascii() and text.isalnum():
        return text
    return "_" + text.encode().hex()


def from_segment(segment: str) -> str:
    if not segment.startswith("_"):
        return segment
    try:
        return bytes.fromhex(segment[1:]).decode()
    except ValueError:
        return segment


@dataclass
class Visit:
    """An address on the way to the present one, and its screen once that is made."""

    route: str
    screen: Screen | None = None
    up_to_date: bool = False  # whether the screen has followed the table's last change


class Navigation:
    def __init__(self, route: str, push: Callable[[str], None]) -> None:
        self._trail = [Visit(_path(route))]
        self._push = push
        self._echoes: list[str] = []  # pushed, and not yet reported back by the browser

    @property
    def visit(self) -> Visit:
        return self._trail[-1]

    @property
    def route(self) -> str:
        return self.visit.route

    @property
    def previous(self) -> str | None:
        return self._trail[-2].route if len(self._trail) > 1 else None

    def go(self, route: str, screen: Screen | None = None) -> None:
        """Opens the address afresh, with `screen` if one is given."""
        self._tell_browser(route)
        self._enter(Visit(route, screen))

    def go_back_to(self, route: str) -> None:
        """Shows the address as it was left, if it is the previous one."""
        self._tell_browser(route)
        self._return_to(route)

    def followed(self, route: str) -> bool:
        """The browser reports its address. True if the user moved, rather than the app."""
        route = _path(route)
        if route in self._echoes:
            del self._echoes[: self._echoes.index(route) + 1]
            return False
        self._echoes.clear()
        if route == self.route:
            return False
        self._return_to(route)
        return True

    def _tell_browser(self, route: str) -> None:
        if route != self.route:
            self._echoes.append(route)
            self._push(route)

    def _return_to(self, route: str) -> None:
        kept = self._trail[-2].screen if route == self.previous else None
        self._enter(Visit(route, kept))

    def _enter(self, visit: Visit) -> None:
        routes = [earlier.route for earlier in self._trail]
        if visit.route in routes:
            del self._trail[routes.index(visit.route) :]
        self._trail.append(visit)


def _path(route: str) -> str:
    return "/" + route.partition("?")[0].strip("/")
