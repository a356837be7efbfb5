"""The game replayed, hand by hand."""

import asyncio

import flet as ft

from scorekeeper.flet_private.controls import Row
from scorekeeper.games.wording.scores import outcome
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.last_totals import progress
from scorekeeper.ui.board.scenery import is_sideways, scenery, with_scenery
from scorekeeper.ui.look import TOUCH, Call, Look
from scorekeeper.ui.navigation import Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import IconButton
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import (
    CARD_PADDING,
    GAP,
    ONE_COLUMN,
    card,
    margin,
    spoken,
)
from scorekeeper.ui.widgets.slider import slider

SECONDS_A_HAND = 1.2
LONGEST_REPLAY = 30


class _Replay:
    def __init__(self, app: App, hands: int) -> None:
        self.app = app
        self.hands = self.at = hands
        self._run: object | None = None
        self.play()

    @property
    def playing(self) -> bool:
        return self._run is not None

    def play(self) -> None:
        if self.at >= self.hands:
            self.at = 0
        self._run = object()
        self.app.in_background(self._drive(self._run, self.app.navigation.route))

    def pause(self) -> None:
        self._run = None

    def seek(self, at: int) -> None:
        self.pause()
        self.at = min(max(at, 0), self.hands)

    async def _drive(self, run: object, route: str) -> None:
        try:
            while self.at < self.hands:
                await asyncio.sleep(max(min(SECONDS_A_HAND, LONGEST_REPLAY / self.hands), 0.15))
                if self._run is not run or self.app.navigation.route != route:
                    return
                self.at += 1
                self.app.redraw()
        finally:
            if self._run is run:
                self._run = None


def replay(app: App, game_id: str) -> ft.Control:
    t, look, scored = app.t, app.look, app.seat.scored(game_id)
    game, hands = scored.game, len(scored.game.hands)
    if not hands:
        raise Redirect(app.board_route(game_id))
    player = app.navigation.local(_Replay, lambda: _Replay(app, hands))
    player.hands = hands
    at = min(player.at, hands)
    app.game_in_play = not game.ended

    said = outcome(t, game, game.hands[at - 1]) if at else t("Engines running…")

    def scene(look: Look) -> ft.Control:
        return scenery(look, scored, at, progress(t, game.rules, at))

    def story(look: Look) -> ft.Control:
        width = look.width - 2 * GAP - 2 * CARD_PADDING
        chart = Chart(look, scored, at, width, min(max(look.height - 560, 170), 420))
        return card(look, None, chart, spoken(said, look.text(said, 15)))

    ink = look.colors.ink
    room = look.width / 2 - 16 if is_sideways(look) else look.width - 2 * margin(look, ONE_COLUMN)
    room -= 3 * TOUCH
    controls = Row(
        [
            IconButton(look, ft.Icons.PAUSE_CIRCLE, t("Pause"), player.pause, look.colors.red)
            if player.playing
            else IconButton(look, ft.Icons.PLAY_CIRCLE, t("Play"), player.play, look.colors.red),
            slider(look, t("Hands played"), at, hands, player.seek, room),
            IconButton(
                look, ft.Icons.SKIP_PREVIOUS, t("One hand back"), Call(player.seek, at - 1), ink
            ),
            IconButton(look, ft.Icons.SKIP_NEXT, t("One hand on"), Call(player.seek, at + 1), ink),
        ],
        spacing=0,
    )
    body = with_scenery(look, scene, story, controls)
    footer = None if is_sideways(look) else controls
    return frame(app, t("Progress"), body, footer, back=Call(app.back, game_id))
