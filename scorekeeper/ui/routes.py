"""Addresses, and the screen that each one shows."""

import re
from functools import partial
from importlib import import_module
from typing import cast

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.live.seat import Forbidden
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.navigation import HOME, Redirect, from_segment
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import dead_end

_GAME = "/game/([^/]+)"
_HAND = "(h[0-9a-z]{1,12}|[1-9][0-9]{0,3})"  # its id, or its number

# A screen's module is imported when first shown: on a phone, start-up is what the table feels.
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
    _GAME: "board.screen.board",
    f"{_GAME}/pad": "pad.screen.next_hand",
    f"{_GAME}/live": "race.screen.live_race",
    f"{_GAME}/hand/{_HAND}": "board.hand.hand",
    f"{_GAME}/correct/{_HAND}": "pad.screen.correction",
    f"{_GAME}/insert/{_HAND}": "pad.screen.insertion",
    f"{_GAME}/race": "board.replay.replay",
    f"{_GAME}/picture": "board.picture.picture",
    f"{_GAME}/menu": "board.menu.menu",
    f"{_GAME}/details": "records.past_game.details",
    f"{_GAME}/players": "setup.players.players",
    f"{_GAME}/rules": "rules.guide.guide",
    f"{_GAME}/change-rules": "rules.change.change_rules",
    f"{_GAME}/print": "transfer.printing.printing",
    f"{_GAME}/share": "board.share.share",
    f"{_GAME}/pass": "transfer.pass_on.pass_on",
}


def current_screen(app: App) -> ft.Control:
    app.on_key = None
    app.game_in_play = False
    try:
        return _screen_at(app, app.navigation.route)
    except Redirect as redirect:
        app.go(redirect.route)
    except Failure as failure:
        if not isinstance(failure, Forbidden) or app.navigation.route == HOME:
            return dead_end(app, app.t.say(failure.phrase))
        app.go(HOME)
    except Exception as error:  # Flet would stop drawing this page for good
        return dead_end(app, app.unexpected(error))
    return current_screen(app)


def _screen_at(app: App, route: str) -> ft.Control:
    for pattern, name in _SCREENS.items():
        if match := re.fullmatch(pattern, route):
            module, _, function = name.rpartition(".")
            screen = getattr(import_module(f"scorekeeper.ui.{module}"), function)
            names = [from_segment(segment) for segment in match.groups()]
            scored = app.seat.scored(names[0]) if pattern.startswith(_GAME) else None
            if scored:
                app.show_game(scored.game.rules, scored.cars)
            else:
                app.show_game(None)
            if scored and pattern.endswith(_HAND):
                names[1] = app.navigation.local(_HAND, partial(_hand_id, scored, names[1]))
            return cast(ft.Control, screen(app, *names))
    raise Redirect(HOME)


def _hand_id(scored: ScoredGame, name: str) -> str:
    """A number stands for the hand that has it when the screen opens."""
    numbered = name.isdecimal() and int(name) <= len(scored.hand_ids)
    return scored.hand_ids[int(name) - 1] if numbered else name
