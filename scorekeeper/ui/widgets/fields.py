"""A text field that typing never fights with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import flet as ft

from scorekeeper.flet_private.redraw import landmark
from scorekeeper.ui.fonts import warning_for
from scorekeeper.ui.look import RARE_CHARACTER, Action, Call, Look

Kind = Literal["text", "name", "cells", "number", "signed"]

_KEYBOARDS = {
    "text": ft.KeyboardType.TEXT,
    "name": ft.KeyboardType.TEXT,
    "cells": ft.KeyboardType.MULTILINE,
    "number": ft.KeyboardType.NUMBER,
    "signed": ft.KeyboardType.DATETIME,  # a phone's number keyboard has no minus sign
}


@dataclass
class _Typing:
    agreed: str | None = None  # the last text that the field reported, or that it was given
    control: ft.TextField | None = None


def Field(
    look: Look,
    label: str,
    value: str,
    typed: Callable[[str], object],
    kind: Kind = "text",
    *,
    error: str = "",
    submit: Action | None = None,
    icon: ft.IconData | None = None,
) -> ft.Control:
    """Shows `value`, the text that the form holds, and gives `typed` each change of it."""
    return landmark(_Field(look, label, value, typed, kind, error, submit, icon), label)


@ft.component
def _Field(
    look: Look,
    label: str,
    value: str,
    typed: Callable[[str], object],
    kind: Kind,
    error: str,
    submit: Action | None,
    icon: ft.IconData | None,
) -> ft.Control:
    typing = ft.use_memo(_Typing, [])
    if typing.control and value == typing.agreed:
        # The fingers may be ahead of `value`: sending it back would swallow their last letters.
        value = typing.control.value
    else:
        typing.agreed = value

    no_font = ""
    if RARE_CHARACTER.search(value):
        look.load_fonts(value)
        no_font = warning_for(look.t, value)

    async def changed(event: ft.Event[ft.TextField]) -> None:
        typing.agreed = str(event.data)
        await look.run(Call(typed, typing.agreed))

    async def submitted() -> None:
        if submit:
            await look.taps.tap(submit)

    typing.control = ft.TextField(
        value=value,
        label=label,
        error=error or None,
        error_max_lines=4,
        helper=no_font or None,
        helper_max_lines=4,
        helper_style=ft.TextStyle(size=13 * look.zoom, color=look.colors.red),
        on_change=changed,
        on_submit=submitted if submit else None,
        keyboard_type=_KEYBOARDS[kind],
        # No `capitalization`: Flet forces it on the text, and "van der" would become "Van Der".
        autocorrect=False,
        multiline=kind == "cells",
        min_lines=4 if kind == "cells" else None,
        max_lines=8 if kind == "cells" else None,
        text_size=17 * look.zoom,
        label_style=ft.TextStyle(size=16 * look.zoom, color=look.colors.muted),
        prefix_icon=icon,
        border=ft.OutlineInputBorder(side=ft.BorderSide(1, look.colors.muted), border_radius=12),
        bgcolor=look.colors.card,
    )
    return typing.control
