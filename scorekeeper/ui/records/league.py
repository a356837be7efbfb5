"""The podium and the league table."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import PlayerRecord, RecordBook
from scorekeeper.games.wording.records import percent, place_name, ranking_figure, tally
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.records.parts import at_most, color_of, own_car, shares_bar
from scorekeeper.ui.theme import GOLD, LIGHT, ON_SKY
from scorekeeper.ui.widgets.buttons import CENTER, tappable
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import GAP, Part, spoken, stack

NAMES_ON_A_STONE = 3
_CENTER = ft.TextAlign.CENTER
_MEDALS = {1: GOLD, 2: "#d5dae1", 3: "#e8bf98"}
_STEP_PADDING = {1: 14, 2: 10, 3: 3}


def podium(look: Look, book: RecordBook, open_player: Callable[[str], None]) -> ft.Control:
    """A kilometre stone for each of the first three places. Equals share one."""
    t, steps = look.t, book.podium
    if not steps:
        invitation = t("The podium is waiting for its first winner.")
        words = look.text(invitation, 18, GOLD, bold=True, text_align=_CENTER)
        return spoken(invitation, stack([words, drawing("stone", width=68, height=80)], 8))
    width = min((look.width - 2 * GAP - 16) / len(steps), 150 * look.scale)
    stones: list[ft.Control] = []
    crowds: list[Part] = []
    for equals in steps:
        names = t.listed([row.name for row in equals])
        said = t("{place}: {names}", place=ordinal(t, equals[0].place), names=names)
        stone = _stone(look, book, equals, width)
        if len(equals) == 1:
            stones.append(tappable(look, said, Call(open_player, names), stone, ink=False))
        else:
            stones.append(spoken(said, stone))
        if len(equals) > NAMES_ON_A_STONE:
            crowds.append(look.label(said, 14, ON_SKY, text_align=_CENTER))
    if len(stones) == 3:
        stones = [stones[1], stones[0], stones[2]]
    middle, bottom = ft.MainAxisAlignment.CENTER, ft.CrossAxisAlignment.END
    return stack([*crowds, Row(stones, spacing=8, alignment=middle, vertical_alignment=bottom)], 8)


def _stone(
    look: Look, book: RecordBook, equals: Sequence[PlayerRecord], width: float
) -> ft.Control:
    t, first = look.t, equals[0]
    # A stone is white by night too, so its colours are those of the day.
    names = [(row.name, color_of(look, row.car, LIGHT)) for row in equals]
    cap_color, car_width = names[0][1], width * 0.42
    if len(equals) > 1:
        cap_color, car_width = LIGHT.red, width * 0.24
    cars = [own_car(look, row.car, car_width, "#ffffff") for row in equals[:NAMES_ON_A_STONE]]
    if len(equals) > NAMES_ON_A_STONE:
        names = [(t("{n} players", n=len(equals)), LIGHT.ink)]
    cap = Box(
        Row(cars, spacing=2, tight=True),
        bgcolor=cap_color,
        height=round(width * 0.4),
        alignment=ft.Alignment(0, 0.5),
        border_radius=ft.BorderRadius.vertical(top=width * 0.4),
    )
    figure, unit = ranking_figure(t, first, book.by)
    longest, _ = ranking_figure(t, book.table[0], book.by)
    size = look.fitted(longest.replace("%", "00"), width - 12, 46 if first.place == 1 else 32)
    words = [
        look.label(name, 15, color, bold=True, text_align=_CENTER, **at_most(2))
        for name, color in names
    ]
    words.append(look.label(figure, size, LIGHT.ink, bold=True, text_align=_CENTER))
    words.append(look.label(unit, 13, LIGHT.muted, text_align=_CENTER))
    foot = Box(
        look.label(place_name(t, first.place), 15, LIGHT.ink, bold=True, text_align=_CENTER),
        bgcolor=_MEDALS[first.place],
        padding=ft.Padding.symmetric(vertical=_STEP_PADDING[first.place]),
        alignment=CENTER,
    )
    face = Box(stack([Box(stack(words, 0), padding=4), foot], 0), bgcolor=LIGHT.card)
    return stack([cap, face], 0, width=width)


def row(look: Look, book: RecordBook, player: PlayerRecord, action: Action) -> ft.Control:
    """A player's line of the table, with a bar that is full for the leader."""
    t = look.t
    own, best = (max(each.measure(book.by), 0) for each in (player, book.table[0]))
    medal = _MEDALS.get(player.place) if own else None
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
