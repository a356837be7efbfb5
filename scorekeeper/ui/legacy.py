"""LEGACY: screens that are still functions."""

import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from scorekeeper.ui.game_screen import hand_id_of
from scorekeeper.ui.navigation import GAME, HAND, Routes
from scorekeeper.ui.screen import Screen
from scorekeeper.ui.state import App

_SCREENS = {
    "/": "home.home",
    "/new": "setup.new_game.new_game",
    "/new/rules": "setup.new_game.new_game_rules",
    "/menu": "board.menu.menu",
    "/rules": "rules.guide.guide",
    "/print": "transfer.printing.printing",
    "/history": "records.history.history",
    "/history/deleted": "records.history.deleted",
    "/history/add": "records.past_game.add",
    "/statistics": "records.record_book.record_book",
    "/statistics/([^/]+)": "records.record_book.player",
    "/players": "records.known_players.players",
    "/players/([^/]+)": "records.known_players.player",
    "/settings": "transfer.settings.settings",
    "/import": "transfer.import_games.start",
    "/import/preview": "transfer.import_games.preview",
    "/import/change/(rows|dates|players|rules)": "transfer.import_questions.change",
    "/versions": "transfer.versions.versions",
    GAME: "board.screen.board",
    f"{GAME}/pad": "pad.screen.next_hand",
    f"{GAME}/live": "race.screen.live_race",
    f"{GAME}/hand/{HAND}": "board.hand.hand",
    f"{GAME}/correct/{HAND}": "pad.screen.correction",
    f"{GAME}/insert/{HAND}": "pad.screen.insertion",
    f"{GAME}/race": "board.replay.replay",
    f"{GAME}/picture": "board.picture.picture",
    f"{GAME}/menu": "board.menu.menu",
    f"{GAME}/details": "records.past_game.details",
    f"{GAME}/players": "setup.players.players",
    f"{GAME}/rules": "rules.guide.guide",
    f"{GAME}/change-rules": "rules.change.change_rules",
    f"{GAME}/print": "transfer.printing.printing",
    f"{GAME}/share": "board.share.share",
    f"{GAME}/pass": "transfer.pass_on.pass_on",
}


class Legacy(Screen):
    def __init__(self, pattern: str, function: Any, app: App, *names: str) -> None:
        self.function, self.app, self.names = function, app, list(names)
        self.in_game = pattern.startswith(GAME)
        if pattern.endswith(HAND):
            self.names[1] = hand_id_of(app.seat.scored(names[0]), names[1])

    def draw(self) -> Any:
        app = self.app
        app.on_key, app.game_in_play = None, False
        if self.in_game:
            scored = app.seat.scored(self.names[0])
            app.show_game(scored.game.rules, scored.cars)
        frame = self.function(app, *self.names)
        return frame._replace(
            keyboard=frame.keyboard or app.on_key, keep_awake=frame.keep_awake or app.game_in_play
        )


def tables(route: str) -> Iterator[Routes]:
    modules = ["home"]
    modules += [
        f"{name}.routes"
        for name in ["pad", "race", "board", "setup", "rules", "records", "transfer"]
    ]
    modules += [f"transfer.{name}" for name in ["printing", "pass_on", "settings", "versions"]]
    for name in modules:
        if find_spec(f"scorekeeper.ui.{name}"):
            yield getattr(import_module(f"scorekeeper.ui.{name}"), "ROUTES", {})
    for pattern, name in _SCREENS.items():
        if re.fullmatch(pattern, route):
            module, _, function = name.rpartition(".")
            function = getattr(import_module(f"scorekeeper.ui.{module}"), function)
            yield {pattern: partial(Legacy, pattern, function)}
