"""What there is to tell of an ended game: its story in the record book, and its highlights."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.highlights import Highlight, highlights
from scorekeeper.games.record_book import StoryLine
from scorekeeper.games.wording.records import story_text
from scorekeeper.games.wording.rules import amount, hand_name
from scorekeeper.games.wording.scores import names
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.ui.board.positions import is_single_race
from scorekeeper.ui.look import Look
from scorekeeper.ui.theme import GOLD, SKY
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.layout import Part, card, spoken, stack

MOST_LINES = 3
_STORY_ICONS = {
    "streak": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "streak_ended": ft.Icons.FRONT_HAND,
    "first_win": ft.Icons.CELEBRATION,
    "series": ft.Icons.SCOREBOARD,
}
# The highlight that a broken record already tells, where the two have different names.
_HIGHLIGHT_OF_RECORD = {
    "biggest_win": "margin",
    "biggest_race_win": "margin",
    "race_comeback": "comeback",
}


class Remark(NamedTuple):
    icon: ft.IconData
    text: str
    detail: str = ""


def best_remarks(t: Translator, scored: ScoredGame, story: Sequence[StoryLine]) -> list[Remark]:
    """The story. Where it has fewer than three lines, highlights follow."""
    remarks = [
        Remark(_STORY_ICONS.get(line.kind, ft.Icons.EMOJI_EVENTS), story_text(t, line))
        for line in story
    ]
    told = {_HIGHLIGHT_OF_RECORD.get(line.kind, line.kind) for line in story}
    untold = [highlight for highlight in _highlights(scored) if highlight.kind not in told]
    remarks += [_remark(t, scored, highlight) for highlight in untold]
    return remarks[:MOST_LINES]


def highlights_card(look: Look, scored: ScoredGame) -> Part:
    """All that stood out in the game itself."""
    remarks = [_remark(look.t, scored, highlight) for highlight in _highlights(scored)]
    return remarks_card(look, look.t("Highlights"), remarks)


def remarks_card(look: Look, title: str | None, remarks: Sequence[Remark]) -> Part:
    """A medal and a line for each remark, or no card if there is none."""
    if not remarks:
        return None
    return card(look, title, *(_row(look, remark) for remark in remarks))


def _row(look: Look, remark: Remark) -> ft.Control:
    size = 38 if look.cramped else 38 * look.scale
    medal = Box(
        Icon(remark.icon, color=SKY, size=size * 0.58),
        bgcolor=GOLD,
        width=size,
        height=size,
        border_radius=size / 2,
        alignment=CENTER,
    )
    detail = look.note(remark.detail) if remark.detail else None
    words = stack([look.text(remark.text, 17, bold=True), detail], 0, expand=True)
    said = ". ".join(filter(None, [remark.text, remark.detail]))
    return spoken(said, Row([medal, words], spacing=12))


def _highlights(scored: ScoredGame) -> list[Highlight]:
    if not scored.game.hands:
        return []
    found = highlights(scored.game, scored.standings)
    if is_single_race(scored):  # "won by 1 race" says nothing
        return [highlight for highlight in found if highlight.kind != "margin"]
    return found


def _remark(t: Translator, scored: ScoredGame, highlight: Highlight) -> Remark:
    game, value = scored.game, highlight.value
    who = names(t, [game.sides[side] for side in highlight.sides])
    if highlight.hand is not None:
        who += " · " + hand_name(t, game.rules, highlight.hand + 1)
    figure = amount(t, game.rules, value)
    match highlight.kind:
        case "margin":
            return Remark(ft.Icons.SPORTS_SCORE, t("Won by {amount}", amount=figure), who)
        case "comeback":
            text = t("Came back from {amount} behind", amount=figure)
            return Remark(ft.Icons.TRENDING_UP, text, who)
        case "best_hand":
            return Remark(ft.Icons.STAR, t("Best hand: {amount}", amount=figure), who)
        case "most_coups":
            text = t.plural("{n} Coup Fourré", "{n} Coups Fourrés", value)
            return Remark(ft.Icons.BOLT, text, who)
        case "lead_changes":
            text = t.plural("The lead changed once", "The lead changed {n} times", value)
            return Remark(ft.Icons.SWAP_VERT, text)
