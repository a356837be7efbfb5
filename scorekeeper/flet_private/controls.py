"""Flet's commonest controls, with only the fields that we use.

Flet visits every field of a control to make it, and a Container has 70. These hold just what they
are given, and are the same to Flet's client. To use another field, add its name here.
"""

from dataclasses import MISSING, fields
from typing import Any, ClassVar, TypeVar, cast

import flet as ft
import flet.canvas as cv
from flet.controls.id_counter import ControlId

T = TypeVar("T", bound=ft.BaseControl)


class Trimmed(ft.Control):
    _client_type: ClassVar[str]
    _first: ClassVar[str]  # the field that may be given by position
    _defaults: ClassVar[dict[str, object]]
    _own_values: ClassVar[dict[str, object]]
    _hints: ClassVar[dict[str, object]]
    _event_fields: ClassVar[frozenset[str]]

    def __init__(self, first: object = None, **given: object) -> None:
        given.setdefault(self._first, first)
        defaults, values = self._defaults, dict(self._own_values)
        for name, value in given.items():
            if value is not defaults[name] and value is not None:
                values[name] = value
        vars(self).update(
            _values=values,
            _dirty={},
            _i=ControlId.next(),
            _c=self._client_type,
            _internals=self._hints,
        )

    @property
    def takes_events(self) -> bool:
        return not self._event_fields.isdisjoint(self._values)

    def sent(self) -> dict[str, Any]:
        """Its fields as the client gets them, but for the controls inside."""
        sent = {**self._values, "_i": self._i, "_c": self._c}
        for name in self._event_fields:
            if name in sent:
                sent[name] = True
        if self._hints:
            sent["_internals"] = self._hints
        return sent


def _trimmed(full: type[T], names: str, **own_values: object) -> type[T]:
    """The first of `names` may be given by position, as in `full`."""
    declared = {one.name: one for one in fields(full)}
    own = {name: declared[name].default for name in names.split()}
    own = {name: None if default is MISSING else default for name, default in own.items()}
    body = {
        **own,
        "__annotations__": {name: declared[name].type for name in own},
        "__module__": __name__,
        "_client_type": full.__name__,
        "_first": next(iter(own)),
        "_defaults": {one.name: one.default for one in fields(ft.Control)} | own,
        "_own_values": own_values,
        "_hints": _TOLD_TO_CLIENT.get(full, {}),
    }
    trimmed: Any = ft.control(full.__name__, init=False)(type(full.__name__, (Trimmed,), body))
    trimmed.__hash__ = object.__hash__
    return cast(type[T], trimmed)


_TOLD_TO_CLIENT: dict[type, dict[str, object]] = {
    ft.Container: {"skip_properties": ("width", "height", "margin")},
    ft.Row: {"host_expanded": True},
    ft.Column: {"host_expanded": True},
    ft.Stack: {"host_positioned": True},
}

# Flet clips whatever has round corners, which is slow to paint and which nothing here needs.
Box = _trimmed(
    ft.Container,
    "content padding margin alignment bgcolor border border_radius width height "
    "left top right bottom animate_position ink on_click on_tap_down on_long_press action "
    "clip_behavior",
    clip_behavior=ft.ClipBehavior.NONE,
)
Row = _trimmed(
    ft.Row, "controls spacing run_spacing wrap tight alignment vertical_alignment intrinsic_height"
)
Column = _trimmed(ft.Column, "controls spacing tight horizontal_alignment scroll width height")
CanvasLine = _trimmed(cv.Line, "x1 y1 x2 y2 paint")
CanvasText = _trimmed(cv.Text, "x y value style alignment")
Stack = _trimmed(ft.Stack, "controls width height")
Text = _trimmed(
    ft.Text, "value size color weight text_align max_lines overflow no_wrap semantics_label width"
)
Icon = _trimmed(ft.Icon, "icon color size margin")
Image = _trimmed(
    ft.Image, "src width height left top bottom animate_position exclude_from_semantics"
)
Semantics = _trimmed(
    ft.Semantics,
    "content label container exclude_semantics button selected live_region image header "
    "heading_level",
)
