"""What stood out in a game, for its last screen and its picture."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.highlights import Highlight, highlights
from scorekeeper.games.wording.rules import amount, hand_name
from scorekeeper.games.wording.scores import names
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import Translator
from scorekeeper.ui.look import Look
from scorekeeper.ui.theme import GOLD, SKY
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.layout import Part, card, spoken, stack


def highlights_card(look: Look, scored: ScoredGame) -> Part:
    t, game = look.t, scored.game
    found = highlights(game, scored.standings)
    if game.rules.counts_races and len(game.hands) == 1:  # "by 1 race" says nothing
        found = [one for one in found if one.kind != "margin"]
    if not (found and game.hands):
        return None

    def row(icon: ft.IconData, title: str, detail: str) -> ft.Control:
        medal = Box(
            Icon(icon, color=SKY, size=22),
            bgcolor=GOLD,
            width=38,
            height=38,
            border_radius=19,
            alignment=CENTER,
        )
        words = stack(
            [look.text(title, bold=True), look.note(detail) if detail else None], 0, expand=True
        )
        return spoken(". ".join(filter(None, [title, detail])), Row([medal, words], spacing=12))

    return card(look, t("Highlights"), *(row(*_told(t, scored, one)) for one in found))


def _told(t: Translator, scored: ScoredGame, one: Highlight) -> tuple[ft.IconData, str, str]:
    game = scored.game
    who = names(t, [game.sides[side] for side in one.sides])
    figure, hand = amount(t, game.rules, one.value), hand_name(t, game.rules, (one.hand or 0) + 1)
    match one.kind:
        case "margin":
            return ft.Icons.SPORTS_SCORE, t("Won by {amount}", amount=figure), who
        case "comeback":
            said = t("Came back from {amount} behind", amount=figure)
            return ft.Icons.TRENDING_UP, said, f"{who} · {hand}"
        case "best_hand":
            return ft.Icons.STAR, t("Best hand: {amount}", amount=figure), f"{who} · {hand}"
        case "most_coups":
            return ft.Icons.BOLT, t.plural("{n} Coup Fourré", "{n} Coups Fourrés", one.value), who
        case "lead_changes":
            said = t.plural("The lead changed once", "The lead changed {n} times", one.value)
            return ft.Icons.SWAP_VERT, said, ""
