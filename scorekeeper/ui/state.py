"""One open page: its seat at the table, its preferences, and what it is showing."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

import flet as ft

from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.wording.rules import translator_for
from scorekeeper.live.seat import Seat
from scorekeeper.locale import LANGUAGES, Translator, as_spoken_on, best_language
from scorekeeper.scoring.rules import Rules
from scorekeeper.store import Store
from scorekeeper.ui import preferences, theme
from scorekeeper.ui.fonts import PageFonts
from scorekeeper.ui.host import Device, Sharing
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.navigation import HOME, Navigation, game_route
from scorekeeper.ui.screen import Frame, Notice, Redirect, Screen
from scorekeeper.ui.taps import Taps

NOTICE_LEAVES_WITHIN = 0.02  # seconds, before work that keeps it from being sent
logger = logging.getLogger(__name__)


class App:
    """What every screen of a page shares. Every action ends in a redraw, so none asks for one."""

    def __init__(self, page: ft.Page, seat: Seat, device: Device, sharing: Sharing | None) -> None:
        self.page = page
        self.seat = seat
        self.device = device
        self.sharing = sharing if seat.is_host else None
        self.navigation = Navigation(page.route, self._push)
        self.preferences = preferences.Preferences()
        self.locales: list[str] = []
        self.device_text_scale = 1.0
        self.notice: Notice | None = None
        self.shown: Frame | None = None
        self.taps = Taps(self.run)
        self.redraw: Callable[[], None] = lambda: None
        self._fonts = PageFonts(page, device, self._font_unavailable)
        self._rules: Rules | None = None
        self._cars = DEFAULT_CARS
        self._tasks: set[asyncio.Task[None]] = set()
        self.look = self._look()

    @property
    def t(self) -> Translator:
        language = self.preferences.language
        if language not in LANGUAGES:
            language = best_language(self.locales)
        spoken = as_spoken_on(language, self.locales)
        return translator_for(spoken, self._rules, self.preferences.unit)

    def restyle(self) -> None:
        """To be called when the language, theme, window or text size may have changed."""
        look = self._look()
        if look.colors is not self.look.colors or self.page.theme is None:
            dark = look.colors is theme.DARK
            self.page.theme_mode = ft.ThemeMode.DARK if dark else ft.ThemeMode.LIGHT
            self.page.bgcolor = theme.SKY  # what shows around a notch
            self.page.theme = self.page.dark_theme = theme.flet_theme(look.colors)
            self.page.schedule_update()
        if look != self.look:
            self.look = look
            self.redraw()

    def _look(self) -> Look:
        dark = self.page.platform_brightness == ft.Brightness.DARK
        if self.preferences.theme:
            dark = self.preferences.theme == "dark"
        zoom = self.preferences.text_size / 100
        insets = self.page.media.padding
        return Look(
            t=self.t,
            colors=theme.DARK if dark else theme.LIGHT,
            width=(self.page.width or 390) - insets.left - insets.right,
            height=(self.page.height or 844) - insets.top - insets.bottom,
            zoom=zoom,
            scale=zoom * self.device_text_scale,
            run=self.run,
            taps=self.taps,
            cars=self._cars,
            load_fonts=self._load_fonts,
        )

    def _load_fonts(self, text: str) -> None:
        for loading in self._fonts.loads_for(text):
            self.in_background(loading)

    def _font_unavailable(self) -> None:
        t = self.t
        text = t("Some characters of a name show as boxes until this device is next online.")
        self.tell(self.notice or Notice(text, warning=True))

    def show_game(self, rules: Rules | None, cars: tuple[Car, ...]) -> None:
        """Gives `t` and `look` the unit and the cars of the game about to be drawn."""
        self._rules, self._cars = rules, cars
        self.look = self._look()

    async def prefer(self, **choices: object) -> None:
        """The host's choices are kept in the store, and a guest's on their own device."""
        self.preferences = self.preferences.model_copy(update=choices)
        self.restyle()
        text = self.preferences.model_dump_json()
        if self.seat.is_host:
            await self.seat.write(Store.put_setting, preferences.KEY, text)
        else:
            self.in_background(ft.SharedPreferences().set(preferences.KEY, text))

    async def run(self, action: Action) -> None:
        """Does what the user asked, and shows the notice that it returns, or its failure."""
        self.notice = None
        screen = self.navigation.visit.screen
        try:
            result = action()
            if inspect.isawaitable(result):
                result = await result
            if isinstance(result, Notice):
                self.notice = result
            if screen:
                self.notice = screen.after_action(self.notice)
        except Redirect as redirect:
            self.redirect(redirect)
        except Failure as failure:
            self.notice = Notice(self.t.say(failure.phrase), warning=True)
        except Exception as error:
            self.notice = Notice(self.unexpected(error), warning=True)
        self.redraw()

    @asynccontextmanager
    async def working(self, text: str) -> AsyncIterator[None]:
        """Shows `text` during work that may hold up the screen."""
        self.notice = notice = Notice(text)
        self.redraw()
        await asyncio.sleep(NOTICE_LEAVES_WITHIN)
        try:
            yield
        finally:
            if self.notice is notice:
                self.notice = None

    def tell(self, notice: Notice) -> None:
        """Shows a notice that no tap asked for, from work in the background."""
        self.notice = notice
        self.redraw()

    def table_changed(self) -> None:
        self.navigation.visit.up_to_date = False
        self.redraw()

    def unexpected(self, error: Exception) -> str:
        logger.error("Unexpected error", exc_info=error)
        t = self.t
        return t(
            "That did not work ({error}). Your saved hands are safe.", error=type(error).__name__
        )

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """For a courtesy that the device may refuse, such as keeping its screen awake."""

        async def politely() -> None:
            with suppress(RuntimeError, TimeoutError):
                await work

        task = asyncio.create_task(politely())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def cancel_background(self) -> None:
        for task in self._tasks:
            task.cancel()

    # Moving about

    def go(self, route: str, screen: Screen | None = None) -> None:
        """Opens the address afresh. `screen` hands it a state that the address cannot hold."""
        self.navigation.go(route, screen)

    def redirect(self, redirect: Redirect) -> None:
        self.go(redirect.route)
        self.notice = redirect.notice or self.notice

    def is_showing(self, screen: Screen) -> bool:
        return self.navigation.visit.screen is screen

    def board_route(self, game_id: str) -> str:
        return HOME if self.seat.home_game() == game_id else game_route(game_id)

    def show_board(self, game_id: str) -> None:
        self.go(self.board_route(game_id))

    def back(self, game_id: str | None = None) -> None:
        """`/` may show another game by now, so a game's screens go back to their own board."""
        previous = self.navigation.previous or HOME
        if game_id and previous == HOME:
            previous = self.board_route(game_id)
        self.navigation.go_back_to(previous)

    def _push(self, route: str) -> None:
        """Goes out before the screen does: Back would otherwise skip it, or leave the app."""
        self.in_background(self.page.push_route(route))
