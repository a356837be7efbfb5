"""What a screen is: the state of one address, and the frame that it draws."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.taps import Action

Tool = tuple[ft.IconData, str, Action | None]  # an icon in the bar, its name, and what it does
Link = tuple[str, str, Action]  # words in the bar, their full name, and what they do
Keyboard = Callable[[ft.KeyboardEvent], Action | None]


class Notice(NamedTuple):
    """What an action returns, to be shown until the next thing that the user does."""

    text: str
    warning: bool = False
    offer: tuple[str, Action] | None = None


class Frame(NamedTuple):
    """A bar at the top, a body, and buttons under the thumb."""

    title: str | None  # None: no bar, and the body fills the page
    body: ft.Control
    footer: ft.Control | None = None
    back: Action | None = None
    tools: Sequence[Tool] = ()
    link: Link | None = None
    keyboard: Keyboard | None = None  # without one, Escape goes back
    keep_awake: bool = False
    has_own_notice: bool = False  # it shows the notice itself, where that moves no key


class Screen:
    """Made when its address is opened, and kept for as long as Back can return to it.

    Its attributes are its state. Only its actions and `follow` change them.
    """

    def follow(self) -> Notice | None:
        """Catches up with the table: on opening, on coming back, and after any write or draft.

        Raises Redirect if there is nothing left to show here.
        """
        return None

    def after_action(self, notice: Notice | None) -> Notice | None:
        """For a form that stores itself after each action. Returns the notice to show."""
        return notice

    def draw(self) -> Frame:
        """Changes nothing."""
        raise NotImplementedError

    def shown_rules(self) -> Rules | None:
        """The rules whose unit, km or miles, the texts are in."""
        return None

    def shown_cars(self) -> tuple[Car, ...]:
        """The cars that stand for the sides."""
        return DEFAULT_CARS


class Redirect(Exception):
    """Raised by a screen that has nothing to show."""

    def __init__(self, route: str, notice: Notice | None = None) -> None:
        self.route = route
        self.notice = notice
