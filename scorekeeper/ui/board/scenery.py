"""The top of the board: stones and a road for a few sides, lanes for more, a podium at the end."""

from collections.abc import Callable

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.scores import verdict
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.lanes import lanes
from scorekeeper.ui.board.positions import final_order, headline, positions
from scorekeeper.ui.board.stones import ON_PODIUM, also_ran, podium, stones, stones_fit
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import ASPHALT, GOLD, ON_SKY_MUTED, SKY
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.frame import BAR_HEIGHT
from scorekeeper.ui.widgets.layout import GAP, Part, margin, scroller, spoken, stack
from scorekeeper.ui.widgets.road import Road, against_hills

STONE_WIDTH = 160
MOST_STONES = 3
HILLS_FROM = 480
ROAD_LANE = 26


def scenery_zoom(look: Look) -> float:
    """How much larger than on a phone: a big screen is read from further away."""
    return max(min(look.height / 640, look.width / 560) / look.scale, 1)


def scenery_height(look: Look, scored: ScoredGame) -> float:
    """Near enough to share out the rest of a large screen."""
    count, zoom = len(scored.game.sides), scenery_zoom(look)
    if scored.game.ended:
        return 300 * zoom * look.scale + 32 * max(count - ON_PODIUM, 0)
    if has_stones(look, scored):
        return (200 * look.scale + count * ROAD_LANE) * zoom
    return 64 * zoom * look.scale + count * _lane_height(look, count)


def has_stones(look: Look, scored: ScoredGame) -> bool:
    count = len(scored.game.sides)
    few = count <= MOST_STONES and not scored.game.rules.counts_races
    return few and stones_fit(look, count, look.width - 2 * GAP)


def scenery(look: Look, scored: ScoredGame, hands: int, note: str) -> ft.Control:
    """The game as it stood after that many hands, under who leads and a line of `note`."""
    t, count, zoom = look.t, len(scored.game.sides), scenery_zoom(look)
    caption = _Caption(look, headline(t, scored, hands), note, 19)
    if not has_stones(look, scored):
        road = lanes(look, positions(t, scored, hands, gaps=True), _lane_height(look, count))
        return stack([Box(caption, bgcolor=SKY, padding=ft.Padding(GAP, 3, GAP, 7)), road], 0)
    found = positions(t, scored, hands, gaps=count > 2)
    row = stones(look, found, look.width - 2 * GAP, STONE_WIDTH * zoom)
    road = Road(look, tuple(one.travelled for one in found), ROAD_LANE * zoom)
    return stack([_roadside(look, [caption, row]), road], 0)


def victory(look: Look, scored: ScoredGame, note: str = "") -> ft.Control:
    """An ended game: the cup, who won, the podium, and the others."""
    t, zoom, winners = look.t, scenery_zoom(look), scored.standings.winners
    order, width = final_order(t, scored), look.width - 2 * GAP
    raised = min(len(order), ON_PODIUM)
    raised = raised if winners and stones_fit(look, raised, width) else 0
    cup = drawing("victory", height=(44 if look.low else 84) * zoom) if winners else None
    won = _Caption(look, verdict(t, scored.game, winners), note, 26)
    top = podium(look, order, width, (110 if look.low else 136) * zoom) if raised else None
    rest = order[raised:]
    ground = Box(
        also_ran(look, rest) if rest else None,
        bgcolor=ASPHALT,
        padding=ft.Padding.symmetric(horizontal=margin(look, 420) + 4, vertical=10 if rest else 7),
    )
    return stack([_roadside(look, [cup, won, top or Box()]), ground], 0)


def with_scenery(
    look: Look,
    scene: Callable[[Look], ft.Control],
    cards: Callable[[Look], ft.Control],
    footer: Part = None,
) -> ft.Control:
    """The scene above the cards. Held sideways, it stands beside them and their `footer`."""
    if not is_sideways(look):
        return scroller([scene(look), Box(cards(look), padding=GAP)])
    half = look._replace(width=look.width / 2)
    under = Box(footer, padding=8, bgcolor=look.colors.card) if footer else None
    return Row(
        [
            Box(stack([scroller([scene(half)])]), width=half.width, bgcolor=SKY),
            stack([scroller([Box(cards(half), padding=GAP)]), under], 0, expand=True),
        ],
        spacing=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
        expand=True,
    )


def is_sideways(look: Look) -> bool:
    return look.low and look.width >= 560 * look.scale


def _lane_height(look: Look, count: int) -> float:
    if look.low:
        return min(max((look.height - BAR_HEIGHT - 64) / count, 40), 56) * look.scale
    return (54 if count <= 4 else 46) * look.scale * scenery_zoom(look)


def _roadside(look: Look, parts: list[Part]) -> ft.Control:
    roadside = Box(stack(parts, 8), padding=ft.Padding(GAP, 3, GAP, 0))
    # On a phone the stones would hide the hills, which are slow to paint.
    if look.width < HILLS_FROM:
        return Box(roadside, bgcolor=SKY)
    return against_hills(roadside, look.width)


@memoized
def _Caption(look: Look, title: str, note: str, size: float) -> ft.Control:
    zoom, center = scenery_zoom(look), ft.TextAlign.CENTER
    size = (size if len(title) * size < 1300 else 17) * zoom
    lines = [
        look.text(title, size, GOLD, bold=True, text_align=center) if title else None,
        look.text(note, 14 * zoom, ON_SKY_MUTED, text_align=center) if note else None,
    ]
    return spoken(". ".join(filter(None, [title, note])), stack(lines, 1), live_region=True)
