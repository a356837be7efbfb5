"""Draws a page's component, and sends the client only what changed.

Flet compares every field of every control, and walks whole subtrees twice more to add and remove
them. This looks only at the fields that are set, and sends the same kind of patch. Components,
hooks and events remain Flet's.
"""

import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Set
from typing import Any

import flet as ft
from flet.components.component import Component, Renderer
from flet.controls.base_control import BaseControl
from flet.controls.object_patch import ObjectPatch
from flet.messaging import protocol
from flet.messaging.protocol import Message, MessageAction, PatchControlBody

from scorekeeper.flet_private.controls import Box, Trimmed

_encode = protocol.configure_encode_object_for_msgpack(BaseControl)

Path = tuple[str | int, ...]


def render(page: ft.Page, component: Callable[..., ft.Control], *args: object) -> None:
    """In place of `page.render`. `component` is a plain function, which may use hooks."""
    root = Root(fn=component, args=args)
    vars(root)["_frozen"] = True  # so that an update of the page leaves it alone
    page.render(lambda: root)
    root.update()


def landmark(component: ft.Control, name: str) -> ft.Control:
    """Has a component keep its state and focus while the parts around it come and go."""
    component.data = name
    return component


class Root(Component):
    def before_update(self) -> None:
        """Flet calls this once, to add the root to the page. The first `update` fills it."""
        self._b = Box()

    def update(self) -> None:
        if not self._state.mounted:
            return
        self._state.is_dirty, self._state.hook_cursor = False, 0
        run_effects = self._run_render_effects if self._state.hooks else self._run_mount_effects
        body = Renderer(self).render(self.fn, *self.args)
        patch, session = _Patch(), self.page.session
        patch.compare_values(self._b, body, self, ("_b",))
        self._b = body
        if patch.operations and session.connection:
            message = PatchControlBody(self._i, ObjectPatch(patch.operations).to_message())
            session.connection.send_message(Message(MessageAction.PATCH_CONTROL, message))
        for control in patch.removed:
            session.index.pop(control._i, None)
            control.will_unmount()
        for control in (*patch.kept, *patch.added):
            session.index[control._i] = control
        for control in patch.added:
            control.did_mount()
        run_effects()  # type: ignore[no-untyped-call]


class _Patch:
    """The operations from one tree to the next. The lists hold the controls that take events."""

    def __init__(self) -> None:
        self.operations: list[dict[str, Any]] = []
        self.added: list[BaseControl] = []
        self.kept: list[BaseControl] = []
        self.removed: list[BaseControl] = []

    def compare_values(self, old: Any, new: Any, parent: BaseControl, path: Path) -> None:
        both = isinstance(old, BaseControl) and isinstance(new, BaseControl)
        if both and _kind(old) == _kind(new):
            self._compare_controls(old, new, parent, path)
        elif _are_controls(old) and _are_controls(new):
            self._compare_lists(old, new, parent, path)
        elif both or old != new:
            self._remove(old)
            self.operations.append({"op": "replace", "path": path, "value": self.add(new, parent)})

    def _compare_controls(
        self, old: BaseControl, new: BaseControl, parent: BaseControl, path: Path
    ) -> None:
        vars(new)["_parent"] = weakref.ref(parent)
        if old is new:  # the body of a memoized component
            return
        new._migrate_state(old)
        if _prepare(new):
            self.kept.append(new)
        before, after = _fields(old), _fields(new)
        for name, value in after.items():
            if (was := before.get(name)) is not value:
                self.compare_values(was, value, new, (*path, name))
        for name in before.keys() - after.keys():
            default = False if name.startswith("on_") else getattr(new, name)
            self.compare_values(before[name], default, new, (*path, name))

    def _compare_lists(
        self, old: list[BaseControl], new: list[BaseControl], parent: BaseControl, path: Path
    ) -> None:
        before, after = dict(_identities(old)), dict(_identities(new))
        if before.keys() != after.keys() and (in_old := set(_landmarks(old))):
            in_both = in_old.intersection(_landmarks(new))
            before, after = dict(_identities(old, in_both)), dict(_identities(new, in_both))
        order = list(before)
        for index in reversed(range(len(order))):
            if order[index] not in after:
                self._remove(before[order.pop(index)])
                self.operations.append({"op": "remove", "path": (*path, index)})
        for index, (identity, control) in enumerate(after.items()):
            at = (*path, index)
            if identity not in before:
                order.insert(index, identity)
                self.operations.append(
                    {"op": "add", "path": at, "value": self.add(control, parent)}
                )
                continue
            if order[index] != identity:
                source = order.index(identity)
                order.insert(index, order.pop(source))
                self.operations.append({"op": "move", "from": (*path, source), "path": at})
            self._compare_controls(before[identity], control, parent, at)

    def add(self, value: Any, parent: BaseControl) -> Any:
        """Mounts the controls in `value`, and returns it as the client reads it."""
        if isinstance(value, BaseControl):
            vars(value)["_parent"] = weakref.ref(parent)
            if _prepare(value):
                self.added.append(value)
            fields = _fields(value)
            for name, part in fields.items():
                if isinstance(part, _MAY_HOLD_CONTROLS):
                    fields[name] = self.add(part, value)
            return fields
        return [self.add(part, parent) for part in value] if _are_controls(value) else value

    def _remove(self, value: Any) -> None:
        if isinstance(value, BaseControl):
            for part in _fields(value).values():
                if isinstance(part, _MAY_HOLD_CONTROLS):
                    self._remove(part)
            if not isinstance(value, Trimmed) or value.takes_events:
                self.removed.append(value)
        elif _are_controls(value):
            for part in value:
                self._remove(part)


_MAY_HOLD_CONTROLS = (BaseControl, list)


def _prepare(control: BaseControl) -> bool:
    """Lets a control, or a component, fill itself in. True if Flet's session must know of it."""
    if isinstance(control, Trimmed):
        return control.takes_events
    if isinstance(control, Component):
        control.before_update()
    else:
        control.build()
        control._before_update_safe()
    return True


def _fields(control: BaseControl) -> dict[str, Any]:
    """The fields that are set, with a handler as True."""
    if isinstance(control, Trimmed):
        return control.sent()
    if isinstance(control, Component):
        key = {} if control.key is None else {"key": control.key}
        return {"_i": control._i, "_c": control._c, "_b": control._b, **key}
    return dict(_encode(control))


def _are_controls(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], BaseControl)


def _kind(control: BaseControl) -> tuple[object, object]:
    """One control can only become another of its kind."""
    key = control._values.get("key")
    kind = control.fn if isinstance(control, Component) else type(control)
    return kind, getattr(key, "value", key)


def _identities(
    controls: list[BaseControl], landmarks: Set[str] = frozenset()
) -> Iterator[tuple[object, BaseControl]]:
    """Within a list, a control is the nth of its kind since the last one that held a landmark.

    So nothing moves past a landmark, which would cost it the focus of a screen reader.
    """
    seen: Counter[object] = Counter()
    last_landmark = None
    for control in controls:
        if landmarks:
            held = (name for name in _landmarks(control) if name in landmarks)
            last_landmark = next(held, last_landmark)
        kind = _kind(control), last_landmark
        seen[kind] += 1
        yield (kind, seen[kind]), control


def _landmarks(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for part in value:
            yield from _landmarks(part)
    elif isinstance(value, Component):
        if value.data:
            yield value.data
    elif isinstance(value, BaseControl):
        yield from _landmarks(getattr(value, "content", None) or getattr(value, "controls", None))
