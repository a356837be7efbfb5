"""The colours of the French road, by day and by night."""

from typing import NamedTuple

import flet as ft

from scorekeeper.fonts import EXTRA_FONTS


class Palette(NamedTuple):
    paper: str
    card: str
    key: str
    line: str
    ink: str
    muted: str
    red: str  # as text and outlines; buttons are RED in both themes
    warning: str  # behind a warning
    sides: tuple[str, ...]
    on_side: str


LIGHT = Palette(
    paper="#f6f1e4",
    card="#fffdf7",
    key="#ece5d2",
    line="#d9d2c0",
    ink="#16324f",
    muted="#55606c",
    red="#b3241d",
    warning="#ffe9b0",
    sides=("#1565c0", "#c2410c", "#00796b", "#a1337f", "#7a5c00", "#4b5563"),
    on_side="#ffffff",
)
DARK = Palette(
    paper="#10161f",
    card="#1b2533",
    key="#2a384b",
    line="#38485e",
    ink="#f3efe4",
    muted="#aeb9c7",
    red="#ff9d94",
    warning="#453611",
    sides=("#7db8ff", "#ffa463", "#5fd4c0", "#f29ad8", "#f0dc6a", "#c3cbd6"),
    on_side="#10161f",
)

FONT = "Roboto"  # text on a canvas must name it, as it does not follow the theme

# The scenery is the same in both themes.
SKY = "#16324f"
ON_SKY = "#fffdf7"
ON_SKY_MUTED = "#c5d3e3"
ASPHALT = "#252c36"
RED = "#d7332b"
GOLD = "#ffc845"


def flet_theme(palette: Palette) -> ft.Theme:
    """For the few Material controls that we use as they are: fields, the slider, scroll bars."""
    # Every font is named before it is loaded: under a screen reader, a change of theme takes the
    # focus from the field being typed in (flutter/flutter#192792).
    fallback = [font.family for font in EXTRA_FONTS]
    typed = ft.TextStyle(color=palette.ink, font_family=FONT, font_family_fallback=fallback)
    return ft.Theme(
        font_family=FONT,
        color_scheme=ft.ColorScheme(
            primary=palette.ink,
            on_primary=palette.paper,
            surface=palette.paper,
            on_surface=palette.ink,
            on_surface_variant=palette.muted,
            outline=palette.muted,
            error=palette.red,
        ),
        text_theme=ft.TextTheme(
            body_medium=ft.TextStyle(
                height=1.25,
                letter_spacing=0,
                color=palette.ink,
                font_family=FONT,
                font_family_fallback=fallback,
            ),
            body_large=typed,
        ),
        focus_color=ft.Colors.with_opacity(0.45, GOLD),
    )
