"""Language, theme, unit and text size: for the host and for guests alike."""

from typing import Any

import flet as ft

from scorekeeper.locale import LANGUAGES
from scorekeeper.ui.preferences import TEXT_SIZES
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import choices
from scorekeeper.ui.widgets.layout import Part, card


def display_card(app: App) -> ft.Control:
    t, look = app.t, app.look
    automatic = t("Automatic")

    languages = {language: locale.name for language, locale in LANGUAGES.items()}

    def setting(title: str, name: str, options: dict[Any, str]) -> list[Part]:
        chosen = getattr(app.preferences, name)
        row = choices(look, options, chosen, lambda value: app.prefer(**{name: value}), title)
        return [look.note(title), row]

    return card(
        look,
        t("Display"),
        *setting(t("Language"), "language", {None: automatic, **languages}),
        *setting(t("Theme"), "theme", {None: automatic, "light": t("Light"), "dark": t("Dark")}),
        *setting(t("Distances"), "unit", {None: t("As on the box"), "km": "km", "miles": "miles"}),
        *setting(t("Text size"), "text_size", {size: t("{n}%", n=size) for size in TEXT_SIZES}),
        spacing=8,
    )
