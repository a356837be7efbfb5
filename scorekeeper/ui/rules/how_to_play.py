"""How to play, in pictures."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Row
from scorekeeper.games.wording.cards import FAMILIES, captions
from scorekeeper.games.wording.guide import Chapter, Playing, Step, chapters, goal
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.look import Look
from scorekeeper.ui.theme import LIGHT
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import Part, beside, card, heading, spoken, stack

# The drawings keep their daylight colours, so they stand on a light ground in both themes.
_HAZARD, _REMEDY, _SAFETY = "#fde3df", "#dff2e4", "#e0ecfb"


def how_to_play(look: Look, playing: Playing) -> tuple[list[Part], list[Part]]:
    """The two columns of the page."""
    t = look.t
    ready, turn, finish = (_chapter(look, chapter) for chapter in chapters(t, playing))
    aim = Box(heading(look, goal(t, playing), 22, look.colors.red), padding=ft.Padding(4, 0, 4, 0))
    return [aim, ready, turn], [card_families(look, playing.rules), finish]


def _chapter(look: Look, chapter: Chapter) -> ft.Control:
    steps = [_step(look, step) for step in chapter.steps]
    return card(look, chapter.title, *steps, spacing=12 * look.scale)


def _step(look: Look, step: Step) -> ft.Control:
    picture = Box(_picture(step.drawing, 44), bgcolor=LIGHT.paper, padding=5, border_radius=12)
    words = [look.text(step.text, 17), look.note(step.caveat) if step.caveat else None]
    row = Row([picture, stack(words, 2, expand=True)], spacing=12)
    return spoken(f"{step.text} {step.caveat}".strip(), row)


def card_families(look: Look, rules: Rules) -> ft.Control:
    """A row for each hazard, with the two cards that answer it."""
    t = look.t
    kinds = {t("Hazard"): _HAZARD, t("Remedy"): _REMEDY, t("Safety"): _SAFETY}
    rows = []
    if not look.cramped:
        titles = [look.label(kind, 15, bold=True, text_align=ft.TextAlign.CENTER) for kind in kinds]
        rows.append(beside(look, titles, 6))
    for family in FAMILIES:
        tiles = []
        said = []
        for name, (kind, color) in zip(family, kinds.items(), strict=True):
            printed, meaning = captions(t, rules, name)
            said.append(f"{kind}: {printed} {meaning}".strip())
            if look.cramped:  # the three are stacked, under no heading
                meaning = f"{kind} · {meaning}" if meaning else kind
            tiles.append(_tile(look, name, printed, meaning, color))
        rows.append(spoken(". ".join(said), beside(look, tiles, 6)))
    return card(look, t("Hazards, remedies and safeties"), *rows, spacing=20 if look.cramped else 8)


def _tile(look: Look, name: str, printed: str, meaning: str, color: str) -> ft.Control:
    parts = [
        _picture(name, 52),
        look.text(printed, 14, LIGHT.ink, bold=True, text_align=ft.TextAlign.CENTER),
    ]
    if meaning:
        parts.append(look.text(meaning, 13, LIGHT.muted, text_align=ft.TextAlign.CENTER))
    column = Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return Box(column, bgcolor=color, padding=ft.Padding(2, 8, 2, 8), border_radius=12)


def _picture(name: str, size: float) -> ft.Control:
    return drawing(name, LIGHT.sides[0], width=size, height=size)
