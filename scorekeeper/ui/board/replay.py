"""The game replayed, hand by hand."""

import asyncio

import flet as ft

from scorekeeper.flet_private.controls import Row
from scorekeeper.games.wording.scores import head_starts, outcome, progress
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.positions import headline
from scorekeeper.ui.board.room import arrange, body_height
from scorekeeper.ui.board.scenery import Standing
from scorekeeper.ui.board.story import highlights_card
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import TOUCH, Call, Look
from scorekeeper.ui.screen import Frame, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import IconButton
from scorekeeper.ui.widgets.layout import CARD_PADDING, GAP, ONE_COLUMN, card, margin, spoken, stack
from scorekeeper.ui.widgets.slider import slider

SECONDS_A_HAND = 1.2
LEAST_SECONDS_A_HAND = 0.15
LONGEST_REPLAY = 30


class Replay(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        self.hands = len(self.scored.game.hands)
        self.hands_shown = 0
        self.run: object | None = None  # tells the playback under way from one that was paused
        if self.hands:
            self.play()

    def follow(self) -> None:
        self.hands = len(self.scored.game.hands)
        if not self.hands:
            raise Redirect(self.app.board_route(self.game_id))
        self.hands_shown = min(self.hands_shown, self.hands)

    def draw(self) -> Frame:
        look, controls = self.app.look, self._controls()
        body = arrange(look, self._scene, self._cards, body_height(look, controls))
        playing = not self.scored.game.ended
        return Frame(self.app.t("Progress"), body, controls, self.back, keep_awake=playing)

    def play(self) -> None:
        if self.hands_shown >= self.hands:
            self.hands_shown = 0
        self.run = object()
        self.app.in_background(self._drive(self.run))

    def pause(self) -> None:
        self.run = None

    def seek(self, hands: int) -> None:
        self.pause()
        self.hands_shown = min(max(hands, 0), self.hands)

    async def _drive(self, run: object) -> None:
        seconds = max(min(SECONDS_A_HAND, LONGEST_REPLAY / self.hands), LEAST_SECONDS_A_HAND)
        await asyncio.sleep(seconds)
        while self.run is run:
            self.hands_shown = min(self.hands_shown + 1, self.hands)
            if self.hands_shown == self.hands or not self.app.is_showing(self):
                self.pause()
            self.app.redraw()
            await asyncio.sleep(seconds)

    def _scene(self, look: Look, height: float | None) -> ft.Control:
        t, scored, shown = look.t, self.scored, self.hands_shown
        note = progress(t, scored.game.rules, shown)
        return Standing(look, scored, shown, headline(t, scored, shown), note, height)

    def _cards(self, look: Look, height: float | None) -> ft.Control:
        t, game, shown = look.t, self.scored.game, self.hands_shown
        if shown:
            said = outcome(t, game, game.hands[shown - 1])
        else:
            said = head_starts(t, game) or t("Engines running…")
        width = look.width - 2 * GAP - 2 * CARD_PADDING
        chart_height = min(max(look.height - 560, 170), 420)
        if height:
            chart_height = height - 110 * look.scale
        chart = Chart(look, self.scored, shown, width, chart_height)
        story = card(look, None, chart, spoken(said, look.text(said, 15)))
        return stack([story, highlights_card(look, self.scored) if game.ended else None])

    def _controls(self) -> ft.Control:
        t, look, shown = self.app.t, self.app.look, self.hands_shown
        red, ink = look.colors.red, look.colors.ink
        if self.run:
            toggle = IconButton(look, ft.Icons.PAUSE_CIRCLE, t("Pause"), self.pause, red)
        else:
            toggle = IconButton(look, ft.Icons.PLAY_CIRCLE, t("Play"), self.play, red)
        width = look.width - 2 * margin(look, ONE_COLUMN)
        back, on = Call(self.seek, shown - 1), Call(self.seek, shown + 1)
        return Row(
            [
                toggle,
                slider(look, t("Hands played"), shown, self.hands, self.seek, width - 3 * TOUCH),
                IconButton(look, ft.Icons.SKIP_PREVIOUS, t("One hand back"), back, ink),
                IconButton(look, ft.Icons.SKIP_NEXT, t("One hand on"), on, ink),
            ],
            spacing=0,
        )
