"""A picture of the result, to send to the family. The device draws it, so every host has it."""

import asyncio
from contextlib import suppress

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.failure import Failure
from scorekeeper.games.record_book import StoryLine
from scorekeeper.games.wording.rules import describe_rules
from scorekeeper.games.wording.scores import head_starts
from scorekeeper.live import records
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Phrase
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.positions import is_single_race, positions
from scorekeeper.ui.board.scenery import Victory
from scorekeeper.ui.board.story import best_remarks, remarks_card
from scorekeeper.ui.delivery import deliver
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.screen import Frame, Notice, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import LIGHT, ON_SKY, SKY
from scorekeeper.ui.widgets.buttons import CENTER, Button
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import GAP, Part, scroller, stack
from scorekeeper.ui.widgets.road import Road

PIXELS_WIDE = 1080
WIDEST = 400
SECONDS_TO_PAINT = 0.5  # drawings are decoded after the frame that first holds them


class Picture(GameScreen):
    """For the host: a guest's connection takes no message as large as a picture."""

    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        self.story: list[StoryLine] = []
        self.camera: ft.Ref[ft.Screenshot] = ft.Ref()

    @property
    def width(self) -> float:
        return min(self.app.look.width - GAP, WIDEST)

    def follow(self) -> None:
        self.app.seat.require_host()
        if not self.scored.game.ended:
            raise Redirect(self.app.board_route(self.game_id))
        self.story = records.story(self.app.seat, self.scored)

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        # The same for everybody, whatever this screen's theme and text size.
        zoom = 1 / self.app.device_text_scale
        plain = look._replace(colors=LIGHT, width=self.width, height=640, zoom=zoom, scale=1)
        result = ft.Screenshot(_Result(plain, self.scored, self.story), ref=self.camera)
        shown = Box(result, alignment=CENTER, padding=ft.Padding.symmetric(vertical=GAP))
        send = Button(look, t("Send the picture"), self.send, "main", ft.Icons.SEND)
        return Frame(t("The result"), scroller([shown]), send, back=self.back)

    async def send_once_painted(self) -> Notice | None:
        await asyncio.sleep(SECONDS_TO_PAINT)
        return await self.send() if self.app.is_showing(self) else None

    async def send(self) -> Notice | None:
        from scorekeeper.files.writer import file_name  # not needed for the first screen

        camera, png = self.camera.current, None
        with suppress(RuntimeError, TimeoutError):
            if camera:
                png = await camera.capture(PIXELS_WIDE / self.width, ft.Duration(milliseconds=200))
        if not png:
            raise Failure("no_picture", Phrase("The picture could not be made. Try again."))
        return await deliver(self.app, file_name(self.scored.game, ".png"), png, "image/png")


@memoized
def _Result(look: Look, scored: ScoredGame, story: list[StoryLine]) -> ft.Control:
    t, game = look.t, scored.game
    head = Row(
        [
            drawing("stone", width=22, height=26),
            look.text("Mille Bornes", 18, ON_SKY, bold=True, expand=True),
            look.text(t.date(game.started_at), 15, ON_SKY),
        ],
        spacing=8,
    )
    race: Part = None
    if is_single_race(scored):
        race = Road(look, tuple(position.travelled for position in positions(t, scored, 1)), 30)
    elif game.hands:
        chart = Chart(look, scored, len(game.hands), look.width - 2 * GAP, 180)
        race = Box(chart, padding=ft.Padding(GAP, 4, GAP, 0))
    note = "\n".join(filter(None, [game.title, head_starts(t, game)]))
    rules = describe_rules(t, game.rules, game.race, scored.saved_rules)
    parts = [
        Box(head, bgcolor=SKY, padding=GAP),
        Victory(look, scored, note, None),
        remarks_card(look, None, best_remarks(t, scored, story)[:1]),
        race,
        Box(look.text(rules, 12, LIGHT.muted, text_align=ft.TextAlign.CENTER), padding=10),
    ]
    return Box(stack(parts, 0), width=look.width, bgcolor=LIGHT.card)
