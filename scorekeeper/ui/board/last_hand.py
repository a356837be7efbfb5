"""The last hand as it was scored, in brief, for the room to read."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.games.wording.scores import itemised, signed
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.look import Action, Look, memoized
from scorekeeper.ui.widgets.buttons import tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import CARD_PADDING, stack


@memoized
def LastHand(look: Look, scored: ScoredGame, open_hand: Action) -> ft.Control:
    """A row for each side, with its lines and its points."""
    t, game = look.t, scored.game
    title = hand_name(t, game.rules, len(game.hands))
    head = Box(look.label(title, 18, bold=True), padding=ft.Padding(0, 0, 0, 6))
    sides = range(len(game.sides))
    said = [f"{game.sides[side].name}, {_detail(look, scored, side)}" for side in sides]
    return tappable(
        look,
        ". ".join([t("Last hand"), *said]),
        open_hand,
        stack([head, *(_row(look, scored, side) for side in sides)], 0),
        padding=CARD_PADDING,
        bgcolor=look.colors.card,
        border_radius=18,
    )


def _detail(look: Look, scored: ScoredGame, side: int) -> str:
    return itemised(look.t, scored.game.hands[-1], side, scored.standings.hands[-1][side])


def _row(look: Look, scored: ScoredGame, side: int) -> ft.Control:
    game, points = scored.game, scored.standings.hands[-1][side].total
    figure = signed(look.t, points) if game.hands[-1].played_by(side) else look.t.number(None)
    cut = ft.TextOverflow.ELLIPSIS
    words = [
        look.label(game.sides[side].name, 18, look.color(side), bold=True, overflow=cut),
        look.label(_detail(look, scored, side), 14, look.colors.muted),
    ]
    parts: list[ft.Control] = [
        car(look, side, 38 * look.scale),
        stack(words, 0, expand=True),
        look.label(figure, 26, bold=True),
    ]
    return Box(
        Row(parts, spacing=10 * look.scale),
        padding=ft.Padding.symmetric(vertical=3 * look.scale),
        border=ft.Border(top=ft.BorderSide(1, look.colors.line)),
    )
