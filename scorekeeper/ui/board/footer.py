"""The board's buttons.

"End the game" is always on the left, so that it is neither where Save was nor where Rematch comes.
"""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.scores import verdict
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.positions import is_evening_of_races
from scorekeeper.ui.game_actions import end_game, reopen_game
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.layout import Part, beside, spoken, stack
from scorekeeper.ui.widgets.waiting import draft_route


def buttons(app: App, scored: ScoredGame, rematch: ft.Control) -> Part:
    """What this seat may do next. `rematch` is the main button of an ended game."""
    if not app.seat.may_score(scored.game):
        return None
    if scored.game.ended:
        return _after_the_end(app, scored, rematch)
    if offers_the_end(app, scored):
        return _at_the_target(app, scored)
    return _during_play(app, scored)


def offers_the_end(app: App, scored: ScoredGame) -> bool:
    """Whether the buttons ask to end the game, rather than to score the next hand."""
    return scored.standings.end_reached and app.seat.is_host


def has_news(app: App, scored: ScoredGame) -> bool:
    """Whether there is a line above the buttons: the target is reached, or was not at the end."""
    if scored.game.ended:
        return app.seat.is_host and not scored.standings.end_reached
    return offers_the_end(app, scored) and not is_evening_of_races(scored)


def open_next_hand(app: App, game_id: str) -> None:
    """Opens the pad, or the live race if that is where the hand is entered."""
    app.go(draft_route(app.seat.draft(game_id)))


def _during_play(app: App, scored: ScoredGame) -> ft.Control:
    t, look, game = app.t, app.look, scored.game
    number, races = len(game.hands) + 1, game.rules.counts_races
    next_hand = Call(open_next_hand, app, game.id)
    draft = app.seat.draft(game.id)
    if draft.is_waiting and not draft.is_outdated:
        text = t("Continue race {n}", n=number) if races else t("Continue hand {n}", n=number)
        return Button(look, text, next_hand, "main", ft.Icons.EDIT)
    if races:
        main = Button(look, t("Start race {n}", n=number), next_hand, "main", ft.Icons.FLAG)
        pad = Call(app.go, game_route(game.id, "pad"))
        other = Button(look, t("Score"), pad, name=t("Score race {n}", n=number))
    else:
        main = Button(look, t("Score hand {n}", n=number), next_hand, "main", ft.Icons.ADD)
        live = Call(app.go, game_route(game.id, "live"))
        other = Button(look, t("Live"), live, icon=ft.Icons.SPEED, name=t("Follow live"))
    return _pair(look, other, main)


def _at_the_target(app: App, scored: ScoredGame) -> ft.Control:
    t, look, game, rules = app.t, app.look, scored.game, scored.game.rules
    end, play_on = Call(end_game, app, game.id), Call(open_next_hand, app, game.id)
    tied = len(scored.standings.leaders) > 1
    stop = t("Share the win") if tied else t("End the game")
    another = t("One more race") if rules.counts_races else t("One more hand")
    if is_evening_of_races(scored):  # another race is what the table asks for most
        return _pair(look, Button(look, stop, end), Button(look, another, play_on, "main"))
    if tied:
        news = t("A tie at the finish.")
    else:
        news = t("{verdict}!", verdict=verdict(t, game, scored.standings.leaders))
        another = t("Play on")
    words = look.text(news, 15, bold=True, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    choice = beside(look, [Button(look, stop, end, "main"), Button(look, another, play_on)])
    return stack([spoken(news, words), choice], 8)


def _after_the_end(app: App, scored: ScoredGame, rematch: ft.Control) -> ft.Control:
    t, look, game = app.t, app.look, scored.game
    send = None
    if scored.standings.winners:
        action = Call(_send_picture, app, game.id)
        send = Button(look, t("Send"), action, icon=ft.Icons.SEND, name=t("Send the result"))
    choice = beside(look, [send, rematch])
    if scored.standings.end_reached:
        return choice
    news = t("Game ended early.")
    reopen = Button(look, t("Reopen"), Call(reopen_game, app, game.id), "quiet")
    return stack([Row([spoken(news, look.note(news), expand=True), reopen]), choice], 0)


async def _send_picture(app: App, game_id: str) -> Notice | None:
    from scorekeeper.ui.board.picture import Picture  # not needed for the first screen

    picture = Picture(app, game_id)
    app.go(game_route(game_id, "picture"), picture)
    app.redraw()
    return await picture.send_once_painted()


def _pair(look: Look, other: ft.Control, main: ft.Control) -> ft.Control:
    if look.cramped:
        return stack([other, main], 6)
    return Row([other, Box(main, expand=True)], spacing=8)
