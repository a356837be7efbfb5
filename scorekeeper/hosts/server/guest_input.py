"""Flet lets a client set any attribute of any control. A guest may set only what a user can."""

from typing import Any

import flet as ft

Props = dict[str, Any]

_ABOUT_THE_DEVICE = {
    "route",
    "width",
    "height",
    "media",
    "platform",
    "platform_brightness",
    "pwa",
    "web",
    "wasm",
}
_WHAT_A_USER_CHANGES = {
    "value",
    "text",
    "selection",
    "selected",
    "selected_index",
    "expanded",
    "open",
}
_RAISED_BY_THE_SERVER = {"connect", "disconnect", "close", "login", "logout"}


def allowed_props(control: ft.BaseControl | None, props: Props) -> Props:
    names = _ABOUT_THE_DEVICE if isinstance(control, ft.Page) else _WHAT_A_USER_CHANGES
    return {name: value for name, value in props.items() if name in names and _is_plain(value)}


def is_allowed_event(control: ft.BaseControl | None, name: str) -> bool:
    return not (isinstance(control, ft.Page) and name in _RAISED_BY_THE_SERVER)


def _is_plain(value: object) -> bool:
    """Flet follows a dictionary into the object that it names, private attributes included."""
    if isinstance(value, dict):
        return all(not name.startswith("_") and _is_plain(part) for name, part in value.items())
    return all(map(_is_plain, value)) if isinstance(value, list) else True
