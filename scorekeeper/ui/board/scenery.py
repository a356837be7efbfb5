"""The board's scene: stones and a road for a few sides, lanes for more, a podium at the end.

Each scene fills the `height` that it is given. With None, it takes what it needs.
"""

from collections.abc import Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.games.wording.scores import verdict
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.lanes import lanes
from scorekeeper.ui.board.positions import final_order, positions
from scorekeeper.ui.look import Look, memoized
from scorekeeper.ui.theme import ASPHALT, GOLD, ON_SKY_MUTED, SKY
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import GAP, Part, margin, spoken, stack
from scorekeeper.ui.widgets.road import KERB, Road, against_hills
from scorekeeper.ui.widgets.stones import (
    ALSO_RAN_HEIGHT,
    Position,
    also_ran,
    podium,
    podium_steps,
    stones,
    stones_fit,
)

STONE_WIDTH = 160
ROAD_LANE = 26
HILLS_FROM = 480  # on a phone the stones would hide the hills, which are slow to paint
CAPTION_HEIGHT = 96  # in a scene that fills a height


def has_stones(look: Look, scored: ScoredGame) -> bool:
    """Whether the totals stand on stones. If not, each side has a lane."""
    return not scored.game.rules.counts_races and stones_fit(look, len(scored.game.sides))


@memoized
def Standing(
    look: Look, scored: ScoredGame, hands: int, title: str, note: str, height: float | None
) -> ft.Control:
    """The game as it stood after that many hands."""
    found = positions(look.t, scored, hands)
    if not has_stones(look, scored):
        return _race_track(look, found, title, note, height)
    lane, widest, sky_height = ROAD_LANE * min(look.scale, 1.4), STONE_WIDTH * look.scale, None
    if height:
        lane = height * 0.22 / len(found)
        sky_height = height - lane * len(found) - 2 * KERB
        widest = (sky_height - CAPTION_HEIGHT * look.scale) / 1.25
    road = Road(look, tuple(position.travelled for position in found), lane)
    sky = _sky(look, _caption(look, title, note, height), stones(look, found, widest), sky_height)
    return stack([sky, road], 0)


def _race_track(
    look: Look, found: Sequence[Position], title: str, note: str, height: float | None
) -> ft.Control:
    """A lane for each side, under a caption."""
    count, sky_height = len(found), None
    if height:
        room = height - CAPTION_HEIGHT * look.scale - 2 * KERB
        lane = min(room / count, look.width / 6)
        sky_height = height - lane * count - 2 * KERB
    elif look.low:
        lane = 40 * look.scale
    else:
        lane = (54 if count <= 4 else 46) * look.scale
    if look.cramped:  # the note would push the totals off the screen
        top = _sky(look, _caption(look, title, "", None))
        bottom = _sky(look, _caption(look, "", note, None))
        return stack([top, lanes(look, found, lane), bottom], 0)
    sky = _sky(look, _caption(look, title, note, height), None, sky_height)
    return stack([sky, lanes(look, found, lane)], 0)


@memoized
def Victory(look: Look, scored: ScoredGame, note: str, height: float | None) -> ft.Control:
    """An ended game: the cup, who won, the podium, and the others."""
    t, winners = look.t, scored.standings.winners
    order = final_order(t, scored)
    steps = podium_steps(order)
    if steps and not stones_fit(look, len(steps)):
        steps = []
    others = [also_ran(look, position) for position in order[sum(map(len, steps)) :]]
    cup_height, widest = (44, 110 * look.scale) if look.low else (84, 136 * look.scale)
    sky_height = ground_height = None
    if height:
        ground_height = (len(others) * ALSO_RAN_HEIGHT + 24) * look.scale
        sky_height = height - ground_height
        cup_height = round(sky_height / 6)
        stone_shape = 1.35 + 0.16 * max(map(len, steps), default=0)  # height over width
        widest = (sky_height - cup_height - CAPTION_HEIGHT * look.scale) / stone_shape
    cup = drawing("victory", height=cup_height) if winners else None
    caption = _caption(look, verdict(t, scored.game, winners), note, height, size=26)
    top = podium(look, steps, widest) if steps else None
    ground = Box(
        stack(others, 6 * look.scale, tight=True),
        bgcolor=ASPHALT,
        height=ground_height,
        alignment=ft.Alignment(0, 0),
        padding=ft.Padding.symmetric(horizontal=margin(look, 420) + 4, vertical=8),
    )
    return stack([_sky(look, stack([cup, caption], 6), top, sky_height), ground], 0)


def _sky(
    look: Look, caption: ft.Control, roadside: Part = None, height: float | None = None
) -> ft.Control:
    """The caption in the middle of the sky, and what stands by the road under it."""
    above = Box(
        caption,
        padding=ft.Padding(GAP, 3, GAP, 7),
        alignment=ft.Alignment(0, 0),
        expand=height is not None,
    )
    sky = stack([above, roadside], 0, height=height)
    has_room = roadside is not None or (height or 0) > 2 * CAPTION_HEIGHT * look.scale
    if look.width >= HILLS_FROM and has_room:
        return against_hills(sky, look.width)
    return Box(sky, bgcolor=SKY)


def _caption(
    look: Look, title: str, note: str, height: float | None, size: float = 19
) -> ft.Control:
    center, note_size = ft.TextAlign.CENTER, 14
    if height:
        one_line = look.width / look.scale / (0.56 * max(len(title), 1))
        size, note_size = min(size * 1.6, one_line), 17
    elif len(title) * size > 1300:
        size = 17
    lines = [
        look.text(title, max(size, 17), GOLD, bold=True, text_align=center) if title else None,
        look.text(note, note_size, ON_SKY_MUTED, text_align=center) if note else None,
    ]
    said = ". ".join(filter(None, [title, *note.splitlines()]))
    return spoken(said, stack(lines, 1, tight=True), live_region=True)
