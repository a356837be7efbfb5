"""What taps on the pad do. The draft is the table's; where this screen is looking is its own."""

from typing import Literal

from scorekeeper.games.entry import HandEntry, Safety, points_in
from scorekeeper.games.wording.entry import Refused, clashes, still_needed
from scorekeeper.live.drafts import DraftSlot, Edit
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import SAFETY_COUNT
from scorekeeper.scoring.values import MAX_NOTE, MAX_POINTS
from scorekeeper.ui.draft_screen import DraftScreen
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.pad.layout import Layout, find_layout
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App

Panel = Literal["distance", "cards", "more"]
ERASE = "erase"


class Pad(DraftScreen):
    """An action that the rules refuse changes nothing, and raises Refused."""

    def __init__(self, app: App, game_id: str, slot: DraftSlot) -> None:
        super().__init__(app, game_id, slot)
        self.own_side: int | None = None  # a guest's, once they have said
        self.side: int = 0  # whose the keys are
        self._start()

    def _start(self) -> None:
        self._started = (self.draft.serial, len(self.entry.entries))
        self.adjustments: dict[int, str] = {}  # as typed
        self.own_side = None
        self.show("distance", self._first_to_enter())

    def follow(self) -> None:
        super().follow()
        if self._started != (self.draft.serial, len(self.entry.entries)):
            self._start()
        names = [side.name for side in self.draft.game.sides]
        own_name = self.app.preferences.own_side_name
        if self.asks_own_side and own_name in names:
            self.own_side = self.side = names.index(own_name)

    @property
    def layout(self) -> Layout:
        return find_layout(self.app.look, self.entry)

    @property
    def saved_entry(self) -> HandEntry | None:
        """The hand being corrected, as the game has it."""
        saved = self.draft.saved
        return HandEntry.of(saved, self.draft.game) if saved else None

    @property
    def asks_own_side(self) -> bool:
        """A guest's pad never guesses whose distance it is given."""
        return not self.app.seat.is_host and self.own_side is None

    # With several phones, each side says what it has, and a clash is then shown to all.

    def most_km(self, side: int) -> int:
        shared = self.app.seat.is_shared(self.game_id)
        return self.entry.longest_km if shared else self.entry.most_km(side)

    def most_safeties(self, side: int) -> int:
        if self.app.seat.is_shared(self.game_id):
            return SAFETY_COUNT
        return max(self.entry.safeties_free_for(side), self.entry.facts(side).safeties)

    # Looking

    def show(self, panel: Panel, side: int) -> None:
        self.panel = panel
        self.side = side
        self.hundreds: int | None = None  # the first of two taps, on a small screen
        self.thousands: int | None = None  # which hundreds it offers, in a long race
        self.typing_total = False  # until then, a digit replaces the side's total

    def show_points(self) -> None:
        self.app.go(game_route(self.game_id, "rules"))

    async def point_at(self, side: int) -> None:
        if self.asks_own_side:
            await self.choose_own_side(side)
        self.show(self.panel, side)

    async def choose_own_side(self, side: int) -> None:
        self.own_side = side
        self.show("distance", side)
        await self.app.prefer(own_side_name=self.draft.game.sides[side].name)

    def _first_to_enter(self) -> int:
        return [*self.entry.missing(), *self.entry.playing, 0][0]

    def next_side(self) -> int | None:
        """The next side round the table that is still to be entered. A guest is not moved on."""
        others = [side for side in self.entry.unentered() if side != self.side]
        if not others or not self.app.seat.is_host:
            return None
        return next((side for side in others if side > self.side), others[0])

    def move_on(self) -> None:
        if self.hundreds is not None:
            raise Refused(Phrase("Tap the exact distance first."))
        if (side := self.next_side()) is not None:
            self.show(self.panel, side)

    # Entering

    def pick_thousands(self, km: int) -> None:
        self.thousands = km

    def pick_hundreds(self, km: int) -> None:
        """The old distance goes at once, so that no screen can save it in place of the new one."""
        side = self.side
        if km > self.most_km(side):
            raise self.refused(side)
        self.hundreds = km
        self.edit(lambda entry: entry.with_km(side, None))

    def pick_km(self, km: int) -> None:
        side = self.side
        if km > self.most_km(side):
            raise self.refused(side)
        self.hundreds = self.thousands = None
        self.edit(lambda entry: entry.with_km(side, km))
        if self.layout.style != "tabs":
            self.move_on()

    def count_card(self, side: int, card: int) -> None:
        if not self.entry.entries[side].may_count(card, self.most_km(side)):
            raise self.refused(side, card)
        self.edit(lambda entry: entry.with_card_counted(side, card))

    def set_safeties(self, side: int, count: int) -> None:
        self._set_count(side, count, lambda entry: entry.with_safeties(side, count))

    def set_coups(self, side: int, count: int) -> None:
        self._set_count(side, count, lambda entry: entry.with_coups(side, count))

    def _set_count(self, side: int, count: int, edit: Edit) -> None:
        if count > self.most_safeties(side):
            raise self.refused(side, "safety")
        self.edit(edit)
        # After "two safeties", "and 500" is the same side's.
        if self.app.seat.is_host and side != self.side and self.entry.km(side) is None:
            self.show(self.panel, side)

    def name_safety(self, side: int, safety: Safety, held: bool) -> None:
        holder = self.entry.holder_of(safety)
        if holder is not None and holder != side:
            name = self.draft.game.sides[holder].name
            raise Refused(Phrase("That safety is already with {side}.", side=name))
        self.edit(lambda entry: entry.with_named_safety(side, safety, held))

    def set_extension(self, side: int, called: bool) -> None:
        if not called and self.entry.with_caller(None).extension_by == side:
            raise Refused(Phrase("Only the extension takes a car past 700 {unit}."))
        self.set_caller(side if called else None)

    def set_absent(self, side: int, absent: bool) -> None:
        self.edit(lambda entry: entry.with_absence(side, absent))

    def set_totals_only(self, as_totals: bool) -> None:
        self.edit(lambda entry: entry.with_totals_only(as_totals))
        self.show("distance", self._first_to_enter() if self.app.seat.is_host else self.side)

    def type_total(self, key: str) -> None:
        """`key` is digits, a sign, or ERASE."""
        side = self.side
        text = self.entry.entries[side].total
        if key == ERASE:
            text = text[:-1]
        elif key in "+-":
            text = text.rstrip("+-") + key
        else:
            text = text + key if self.typing_total else key
        self.typing_total = True
        self.edit(lambda entry: entry.with_total(side, text))

    def type_adjustment(self, side: int, text: str) -> None:
        self.adjustments[side] = text
        self.edit(lambda entry: entry.with_facts(side, adjustment=points_in(text) or 0))

    def adjustment_error(self, side: int) -> str:
        t = self.app.t
        text = self.adjustments.get(side, "")
        if text.strip() and points_in(text) is None:
            return t("Type a whole number, at most {limit} either way.", limit=MAX_POINTS)
        return ""

    def type_note(self, side: int, text: str) -> None:
        self.edit(lambda entry: entry.with_facts(side, note=text[:MAX_NOTE]))
        if len(text) > MAX_NOTE:
            raise Refused(Phrase("A note has at most {limit} characters.", limit=MAX_NOTE))

    def clear_side(self, side: int) -> Notice:
        """A guest's bin: the next hand holds the other phones' entries too."""
        t, before = self.app.t, self.entry
        cleared = before.with_side_cleared(side)
        if cleared == before:
            return Notice(t("There is nothing to discard."))
        self.edit(lambda entry: entry.with_side_cleared(side))
        self.adjustments.pop(side, None)
        said = t("The entry of {side} was cleared.", side=self.draft.game.sides[side].name)
        return Notice(said, offer=(t("Undo"), Call(self.restore, before, cleared)))

    # Saving

    def obstacles(self) -> list[str]:
        """Why the hand cannot be saved yet."""
        t, game, entry = self.app.t, self.draft.game, self.entry
        if self.hundreds is not None:
            return [t("Tap the exact distance first.")]
        found = [*clashes(t, game, entry), still_needed(t, game, entry)]
        if not entry.as_totals:
            found += [self.adjustment_error(side) for side in entry.playing]
        return [obstacle for obstacle in found if obstacle]

    async def save_if_ready(self) -> Notice | None:
        """Saves the hand, or says what is missing and turns the pad to it."""
        obstacles = self.obstacles()
        if not obstacles:
            return await self.save()
        missing = self.entry.missing()
        mistyped = [side for side in self.entry.playing if self.adjustment_error(side)]
        if missing and self.app.seat.is_host and self.hundreds is None:
            self.show("distance", missing[0])
        elif mistyped and not missing:
            self.show("more", mistyped[0])
        t = self.app.t
        return Notice(" ".join([t("Not saved yet."), *obstacles]), warning=True)
