"""A whole hand from a desktop keyboard."""

import flet as ft

from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import KM_STEP
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.pad.control import ERASE, Pad
from scorekeeper.ui.pad.keys import last_distance
from scorekeeper.ui.state import Notice

HELP = Phrase(
    "Keyboard: digits for the distance, S safety, C Coup Fourré, D Delayed Action, "
    "T Safe Trip, E extension. Enter goes to the next player, then saves."
)
_IN_A_TOTAL = {"+": "+", "=": "+", "Add": "+", "-": "-", "Subtract": "-", "Backspace": ERASE}


class Keyboard:
    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        self._digits = ""
        self._digits_for: int | None = None
        # After Tab, Enter belongs to the button that has the focus.
        self._tabbing = False

    def action(self, event: ft.KeyboardEvent) -> Action | None:
        pad, key = self._pad, event.key.removeprefix("Numpad ")
        if key == "Escape":
            return Call(pad.app.back, pad.game_id)
        if key == "Tab":
            self._tabbing = True
        if event.ctrl or event.meta or event.alt or pad.panel == "more" or pad.asks_own_side:
            return None
        if key == "Enter":
            return None if self._tabbing else self._enter
        action: Action | None
        if key in ("Arrow Down", "Arrow Up"):
            action = Call(self._move, 1 if key == "Arrow Down" else -1)
        elif pad.entry.as_totals:
            typed = key if key in tuple("0123456789") else _IN_A_TOTAL.get(key)
            action = Call(pad.type_total, typed) if typed else None
        else:
            action = Call(self._type, key) if key.isdecimal() else self._shortcuts().get(key)
        if action:
            self._tabbing = False
        return action

    def _shortcuts(self) -> dict[str, Action]:
        pad, entry = self._pad, self._pad.entry
        side, hand = pad.side, entry.hand()
        facts, counts = entry.entries[side].facts, entry.safeties_free_for(side) + 1
        safety = Call(pad.set_safeties, side, (facts.safeties + 1) % counts)
        shortcuts: dict[str, Action] = {
            "S": safety,
            "B": safety,
            "C": Call(pad.set_coups, side, (facts.coups_fourres + 1) % counts),
            "E": Call(pad.set_caller, None if entry.caller == side else side),
            "Backspace": self._erase,
        }
        if (finisher := entry.finisher) is not None:
            shortcuts["D"] = Call(
                pad.set_bonus, finisher, "delayed_action", not hand.delayed_action
            )
            shortcuts["T"] = Call(pad.set_bonus, finisher, "safe_trip", not hand.safe_trip)
        return shortcuts

    def _type(self, digit: str) -> None:
        pad, side = self._pad, self._pad.side
        distances = [str(km) for km in range(0, last_distance(pad.entry) + 1, KM_STEP)]
        # A finished distance is typed over; one that leads nowhere is kept, to be refused.
        finished = self._digits in distances and not any(
            km != self._digits and km.startswith(self._digits) for km in distances
        )
        digits = digit if finished or side != self._digits_for else self._digits + digit
        self._digits, self._digits_for = digits, side
        pad.show("distance", side)
        km = int(digits) if digits in distances else None
        pad.edit(lambda entry: entry.with_km(side, km))
        if not any(distance.startswith(digits) for distance in distances):
            t, self._digits = pad.app.t, ""
            refusal = t("No distance begins with {digits}. Type a multiple of 25.", digits=digits)
            pad.app.notice = Notice(refusal, warning=True)

    def _erase(self) -> None:
        side, self._digits = self._pad.side, ""
        self._pad.show("distance", side)
        self._pad.edit(lambda entry: entry.with_km(side, None))

    def _move(self, by: int) -> None:
        pad, self._digits = self._pad, ""
        pad.show("distance", (pad.side + by) % len(pad.entry.entries))

    async def _enter(self) -> None:
        pad, self._digits = self._pad, ""
        entry = pad.entry
        if entry.missing() and pad.side not in entry.missing() and pad.app.seat.is_host:
            pad.move_on()
        else:
            await pad.save()
