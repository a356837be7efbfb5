"""The last hand as it was scored, in brief, for the room to read."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.games.wording.scores import itemised, outcome
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.look import Action, Look
from scorekeeper.ui.widgets.buttons import tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import CARD_PADDING, Part, stack

HEAD_HEIGHT = 50


def last_hand_card(look: Look, scored: ScoredGame, open_hand: Action) -> Part:
    """A row for each side. None where races are counted: the lanes show the last one."""
    t, game = look.t, scored.game
    if game.rules.counts_races:
        return None
    title = hand_name(t, game.rules, len(game.hands))
    said = f"{title} · {outcome(t, game, game.hands[-1])}"
    head = look.label(said, 18, bold=True, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    rows = [_row(look, scored, side) for side in range(len(game.sides))]
    return tappable(
        look,
        said,
        open_hand,
        stack([Box(head, expand=True, alignment=ft.Alignment(-1, 0)), *rows], 0),
        height=last_hand_height(look, scored),
        padding=CARD_PADDING,
        bgcolor=look.colors.card,
        border_radius=18,
    )


def last_hand_height(look: Look, scored: ScoredGame) -> float:
    """The card's height, so that the chart can take the rest."""
    if scored.game.rules.counts_races:
        return 0
    sides = len(scored.game.sides)
    return HEAD_HEIGHT * look.scale + sides * _row_height(look, sides) + 2 * CARD_PADDING


def _detail_lines(sides: int) -> int:
    return 2 if sides <= 4 else 1


def _row_height(look: Look, sides: int) -> float:
    return (28 + 18 * _detail_lines(sides)) * look.scale


def _row(look: Look, scored: ScoredGame, side: int) -> ft.Control:
    t, game, score = look.t, scored.game, scored.standings.hands[-1][side]
    hand, cut = game.hands[-1], ft.TextOverflow.ELLIPSIS
    name = game.sides[side].name
    words: list[Part] = [
        look.label(name, 18, look.color(side), bold=True, max_lines=1, overflow=cut)
    ]
    if hand.points is None or not hand.played_by(side):
        lines = _detail_lines(len(game.sides))
        detail = itemised(t, hand, side, score)
        words.append(look.label(detail, 14, look.colors.muted, max_lines=lines, overflow=cut))
    figure = t.number(score.total if hand.played_by(side) else None)
    if score.total > 0:
        figure = f"+{figure}"
    parts = [
        car(look, side, 38 * look.scale),
        stack(words, 0, tight=True, expand=True),
        look.label(figure, 26, bold=True),
    ]
    return Box(
        Row(parts, spacing=10 * look.scale),
        height=_row_height(look, len(game.sides)),
        border=ft.Border(top=ft.BorderSide(1, look.colors.line)),
    )
