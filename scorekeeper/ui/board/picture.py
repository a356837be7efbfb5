"""A picture of the result, to send to the family. The device draws it, so every host has it."""

import asyncio
from dataclasses import dataclass

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.failure import Failure
from scorekeeper.games.wording.rules import describe_rules
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Phrase
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.positions import positions
from scorekeeper.ui.board.scenery import victory
from scorekeeper.ui.look import Call, Look, memoized
from scorekeeper.ui.navigation import Redirect, game_route
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.theme import LIGHT, ON_SKY, SKY
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import GAP, Part, scroller, stack
from scorekeeper.ui.widgets.road import Road

PIXELS_WIDE = 1080
WIDEST = 400
SECONDS_TO_PAINT = 0.5  # drawings are decoded after the frame that first holds them


@dataclass
class _Camera:
    shot: ft.Screenshot | None = None
    width: float = WIDEST


def picture(app: App, game_id: str) -> ft.Control:
    """For the host: a guest's connection takes no message as large as a picture."""
    app.seat.require_host()
    t, look, scored = app.t, app.look, app.seat.scored(game_id)
    if not scored.game.ended:
        raise Redirect(app.board_route(game_id))
    camera = app.local(_Camera)
    camera.width = min(look.width - GAP, WIDEST)
    # The same for everybody, whatever this screen's theme and text size.
    zoom = 1 / app.device_text_scale
    plain = look._replace(colors=LIGHT, width=camera.width, height=640, zoom=zoom, scale=1)
    camera.shot = ft.Screenshot(_Result(plain, scored))
    shown = Box(camera.shot, alignment=ft.Alignment(0, 0), padding=ft.Padding(0, GAP, 0, GAP))
    send = Button(look, t("Send the picture"), Call(_deliver, app, game_id), "main", ft.Icons.SEND)
    return frame(app, t("The result"), scroller([shown]), send, back=Call(app.back, game_id))


async def send(app: App, game_id: str) -> None:
    """Shows the picture, and hands it over as soon as it is painted."""
    route = game_route(game_id, "picture")
    app.go(route)
    app.redraw()
    await asyncio.sleep(SECONDS_TO_PAINT)
    if app.navigation.route == route:
        await _deliver(app, game_id)


async def _deliver(app: App, game_id: str) -> None:
    from scorekeeper.files.writer import file_name

    t, camera, game = app.t, app.local(_Camera), app.seat.scored(game_id).game
    try:
        png = camera.shot and await camera.shot.capture(
            PIXELS_WIDE / camera.width, ft.Duration(milliseconds=200)
        )
    except (RuntimeError, TimeoutError):
        png = None
    if not png:
        raise Failure("no_picture", Phrase("The picture could not be made. Try again."))
    name = file_name(game, ".png")
    if await app.device.deliver(name, png, "image/png"):
        app.notice = Notice(t("Your file is ready: {file}", file=name))


@memoized
def _Result(look: Look, scored: ScoredGame) -> ft.Control:
    t, game, center = look.t, scored.game, ft.TextAlign.CENTER
    head = Row(
        [
            drawing("stone", width=22, height=26),
            look.text("Mille Bornes", 18, ON_SKY, bold=True, expand=True),
            look.text(t.date(game.started_at), 15, ON_SKY),
        ],
        spacing=8,
    )
    race: Part = None
    if game.rules.counts_races and len(game.hands) == 1:
        finish = tuple(one.travelled for one in positions(t, scored, 1, gaps=False))
        race = Road(look, finish, 30)
    elif game.hands:
        chart = Chart(look, scored, len(game.hands), look.width - 2 * GAP, 180)
        race = Box(chart, padding=ft.Padding(GAP, GAP, GAP, 0))
    rules = describe_rules(t, game.rules, game.race, scored.saved_rules)
    parts = [
        Box(head, bgcolor=SKY, padding=GAP),
        victory(look, scored, game.title or ""),
        race,
        Box(look.text(rules, 12, LIGHT.muted, text_align=center), padding=10),
    ]
    return Box(stack(parts, 0), width=look.width, bgcolor=LIGHT.card)
