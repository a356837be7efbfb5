"""From the page's address to what it shows."""

import re
from collections.abc import Iterator

from scorekeeper.games.failure import Failure
from scorekeeper.live.seat import Forbidden
from scorekeeper.ui.navigation import HOME, Routes, from_segment
from scorekeeper.ui.screen import Frame, Redirect, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import dead_end


def _routes_by_feature() -> Iterator[Routes]:
    """A feature is imported only when those above it lack the address: the start is quicker."""
    from scorekeeper.ui import home

    yield home.ROUTES
    from scorekeeper.ui.pad import routes as pad

    yield pad.ROUTES
    from scorekeeper.ui.race import routes as race

    yield race.ROUTES
    from scorekeeper.ui.board import routes as board

    yield board.ROUTES
    from scorekeeper.ui.rules import routes as rules
    from scorekeeper.ui.setup import routes as setup

    yield rules.ROUTES | setup.ROUTES
    from scorekeeper.ui.records import routes as records

    yield records.ROUTES
    from scorekeeper.ui.transfer import routes as transfer

    yield transfer.ROUTES


def current_frame(app: App) -> Frame:
    """Draws the page's screen, or the one that it redirects to, or why there is none."""
    try:
        return _current_screen(app).draw()
    except Redirect as redirect:
        app.redirect(redirect)
    except Failure as failure:
        if not isinstance(failure, Forbidden) or app.navigation.route == HOME:
            return dead_end(app, app.t.say(failure.phrase))
        app.go(HOME)
    except Exception as error:  # Flet would stop drawing this page for good
        return dead_end(app, app.unexpected(error))
    return current_frame(app)


def _current_screen(app: App) -> Screen:
    """Does all that must be done before the screen is drawn."""
    visit = app.navigation.visit
    if visit.screen is None:
        visit.screen = _screen_at(app, visit.route)
    if not visit.up_to_date:
        app.notice = visit.screen.follow() or app.notice
        visit.up_to_date = True
    app.show_game(visit.screen.shown_rules(), visit.screen.shown_cars())
    return visit.screen


def _screen_at(app: App, route: str) -> Screen:
    for routes in _routes_by_feature():
        for pattern, make_screen in routes.items():
            if match := re.fullmatch(pattern, route):
                return make_screen(app, *map(from_segment, match.groups()))
    raise Redirect(HOME)
