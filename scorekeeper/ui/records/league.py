"""The podium and the league table."""

from collections.abc import Callable

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import PlayerRecord, RecordBook
from scorekeeper.games.wording.records import percent, place_name, ranking_figure, tally
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.records.parts import color_of, own_car, shares_bar
from scorekeeper.ui.theme import GOLD, LIGHT, ON_SKY
from scorekeeper.ui.widgets import stones
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import GAP, Part, spoken, stack
from scorekeeper.ui.widgets.stones import Position

_CENTER = ft.TextAlign.CENTER
_STONE_WIDTH = 136


def podium(look: Look, book: RecordBook, open_player: Callable[[str], None]) -> ft.Control:
    """Empty where the text is too large for it: the table says as much."""
    t = look.t
    players = [player for equals in book.podium for player in equals]
    if not players:
        invitation = t("The podium is waiting for its first winner.")
        words = look.text(invitation, 18, GOLD, bold=True, text_align=_CENTER)
        return spoken(invitation, stack([words, drawing("stone", width=68, height=80)], 8))
    order = []
    for index, player in enumerate(players):
        figure, unit = ranking_figure(t, player, book.by)
        place, action = place_name(t, player.place), Call(open_player, player.name)
        order.append(
            Position(index, player.name, figure, player.place, place, unit=unit, action=action)
        )
    steps = stones.podium_steps(order)
    if not stones.stones_fit(look, len(steps)):
        return Box()
    parts: list[Part] = []
    for step in steps:
        if len(step) > stones.MOST_NAMES:
            names = t.listed([position.name for position in step])
            crowd = t("{place}: {names}", place=ordinal(t, step[0].place), names=names)
            parts.append(look.text(crowd, 14, ON_SKY, text_align=_CENTER))
    cars = tuple(player.car for player in players)
    within_margins = look._replace(cars=cars, width=look.width - GAP)
    parts.append(stones.podium(within_margins, steps, _STONE_WIDTH * look.scale))
    return stack(parts, 8)


def row(look: Look, book: RecordBook, player: PlayerRecord, action: Action) -> ft.Control:
    """A player's line of the table, with a bar that is full for the leader."""
    t = look.t
    own, best = (max(each.measure(book.by), 0) for each in (player, book.table[0]))
    medal = stones.METALS.get(player.place) if own else None
    place = Box(
        look.label(t.number(player.place or None), 14, LIGHT.ink if medal else None, bold=True),
        width=26 * look.scale,
        height=26 * look.scale,
        bgcolor=medal,
        border_radius=13 * look.scale,
        alignment=CENTER,
    )
    figure = " ".join(ranking_figure(t, player, book.by)) if player.games else ""
    games = tally(t, player.games, player.wins)
    name_and_figure: list[ft.Control] = [
        look.label(player.name, 17, bold=True),
        look.label(figure, 16, bold=True),
    ]
    details = games
    if book.by == "wins" and player.games:
        played = t.plural("{n} game", "{n} games", player.games)
        details = f"{played} · {percent(t, player.percent_won)}"
    lines = [
        Row(
            name_and_figure, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, wrap=True, run_spacing=0
        ),
        shares_bar([(own, color_of(look, player.car)), (best - own, None)]),
        look.label(details, 13, look.colors.muted),
    ]
    said = f"{player.name}: {games}"
    if book.by != "wins" and figure:
        said += f" · {figure}"
    content = Row([place, own_car(look, player.car, 36), stack(lines, 2, expand=True)], spacing=8)
    padding = ft.Padding.symmetric(horizontal=4, vertical=6)
    return tappable(look, said, action, content, padding=padding, border_radius=12)
