"""A whole hand from a desktop keyboard."""

import flet as ft

from scorekeeper.games.wording.entry import Refused
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import KM_STEP
from scorekeeper.scoring.rules import Bonus
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.pad.control import ERASE, Pad
from scorekeeper.ui.screen import Notice

HELP = Phrase(
    "Keyboard: digits for the distance, S safety, C Coup Fourré, D Delayed Action, "
    "T Safe Trip, E extension. Enter goes to the next player, then saves."
)
_IN_A_TOTAL = {digit: digit for digit in "0123456789"}
_IN_A_TOTAL |= {"+": "+", "=": "+", "Add": "+", "-": "-", "Subtract": "-", "Backspace": ERASE}
_CLAIMS: dict[str, Bonus] = {"D": "delayed_action", "T": "safe_trip"}
_MOVES = {"Arrow Down": 1, "Arrow Up": -1}


class Keyboard:
    """Turns keys into the pad's actions."""

    def __init__(self, pad: Pad) -> None:
        self._pad = pad
        self._digits = ""
        self._digits_for: int | None = None
        # After Tab, Enter belongs to the button that has the focus.
        self._tabbing = False

    def action(self, event: ft.KeyboardEvent) -> Action | None:
        """What a key does now, if anything."""
        pad = self._pad
        key = event.key.removeprefix("Numpad ")
        if key == "Escape":
            return pad.back
        if key == "Tab":
            self._tabbing = True
        if event.ctrl or event.meta or event.alt or pad.panel == "more" or pad.asks_own_side:
            return None
        if key == "Enter":
            return None if self._tabbing else self._enter
        action = self._action_of(key)
        if action:
            self._tabbing = False
        return action

    def _action_of(self, key: str) -> Action | None:
        pad, entry, side = self._pad, self._pad.entry, self._pad.side
        if key in _MOVES:
            return Call(self._move, _MOVES[key])
        if entry.as_totals:
            return Call(pad.type_total, _IN_A_TOTAL[key]) if key in _IN_A_TOTAL else None
        if key.isdecimal():
            return Call(self._type, key)
        if key in _CLAIMS and entry.finisher is not None:
            earned = entry.claims(entry.finisher)[_CLAIMS[key]]
            return Call(pad.set_claim, entry.finisher, _CLAIMS[key], not earned)
        facts = entry.entries[side].facts
        counts = entry.safeties_free_for(side) + 1
        one_more_safety = Call(pad.set_safeties, side, (facts.safeties + 1) % counts)
        shortcuts: dict[str, Action] = {
            "S": one_more_safety,
            "B": one_more_safety,
            "C": Call(pad.set_coups, side, (facts.coups_fourres + 1) % counts),
            "E": Call(pad.set_caller, None if entry.caller == side else side),
            "Backspace": Call(self._set_digits, ""),
        }
        return shortcuts.get(key)

    def _distances_from(self, digits: str) -> list[str]:
        distances = map(str, range(0, self._pad.entry.longest_km + 1, KM_STEP))
        return [km for km in distances if km.startswith(digits)]

    def _type(self, digit: str) -> None:
        finished = self._distances_from(self._digits) == [self._digits]
        if finished or self._pad.side != self._digits_for:
            self._digits = ""
        digits = self._digits + digit
        if not self._distances_from(digits):
            self._set_digits("")
            why = Phrase("No distance begins with {digits}. Type a multiple of 25.", digits=digits)
            raise Refused(why)
        self._set_digits(digits)

    def _set_digits(self, digits: str) -> None:
        side = self._pad.side
        self._digits, self._digits_for = digits, side
        km = int(digits) if digits in self._distances_from(digits) else None
        self._pad.show("distance", side)
        self._pad.edit(lambda entry: entry.with_km(side, km))

    def _move(self, by: int) -> None:
        pad = self._pad
        self._digits = ""
        pad.show("distance", (pad.side + by) % len(pad.entry.entries))

    async def _enter(self) -> Notice | None:
        pad = self._pad
        self._digits = ""
        missing = pad.entry.missing()
        if missing and pad.side not in missing and pad.app.seat.is_host:
            pad.move_on()
            return None
        return await pad.save_if_ready()
