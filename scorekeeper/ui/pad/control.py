"""What taps on the pad do. The draft is the table's; where this screen is looking is its own."""

from typing import Literal

from scorekeeper.games.entry import Card, FinishBonus, HandEntry, Safety, points_in
from scorekeeper.games.wording.entry import clashes
from scorekeeper.live.drafts import Draft, Place
from scorekeeper.scoring.values import MAX_NOTE, MAX_POINTS
from scorekeeper.ui.draft_editor import DraftEditor
from scorekeeper.ui.state import App, Notice

Panel = Literal["distance", "cards", "more"]
ERASE = "erase"


class Pad:
    def __init__(self, app: App, game_id: str, place: Place) -> None:
        self.app = app
        self.game_id = game_id
        self.editor = DraftEditor(app, game_id, place)
        self.edit = self.editor.edit
        self.own_side: int | None = None  # a guest's, once they have said
        self.one_at_a_time = False  # set by the layout, when it shows only one side's counts
        self.side: int = 0  # whose the keys are
        self._start(self.editor.draft)

    def _start(self, draft: Draft) -> None:
        entry, self._serial = draft.entry, draft.serial
        first = [*entry.missing(), *entry.playing, 0][0]
        self.adjustments: dict[int, str] = {}  # as typed
        self.refused: HandEntry | None = None  # the entry that Save last turned down
        self.show("distance", first if self.own_side is None else self.own_side)

    @property
    def draft(self) -> Draft:
        app, draft = self.app, self.editor.draft
        names = [side.name for side in draft.game.sides]
        if draft.serial != self._serial or max(self.side, self.own_side or 0) >= len(names):
            self.own_side = None
            self._start(draft)
        # A guest's preferences come from their phone, after the first screen.
        own = app.preferences.own_side_name
        if self.asks_own_side and own in names:
            self.own_side = self.side = names.index(own)
        return draft

    @property
    def entry(self) -> HandEntry:
        return self.draft.entry

    @property
    def asks_own_side(self) -> bool:
        """A guest's pad never guesses whose distance it is given."""
        return not self.app.seat.is_host and self.own_side is None

    # Looking

    def show(self, panel: Panel, side: int) -> None:
        self.panel = panel
        self.side = side
        self.hundreds: int | None = None  # the first of two taps, on a small screen
        self.thousands: int | None = None  # which hundreds it offers, in a long race
        self.typing_total = False  # until then, a digit replaces the side's total

    async def point_at(self, side: int) -> None:
        if self.asks_own_side:
            await self.choose_own_side(side)
        self.show("distance" if self.panel == "more" else self.panel, side)

    async def choose_own_side(self, side: int) -> None:
        self.own_side = side
        self.show("distance", side)
        await self.app.prefer(own_side_name=self.draft.game.sides[side].name)

    def next_side(self, entry: HandEntry) -> int | None:
        """The next side round the table that is still to be entered. A guest is not moved on."""
        others = [side for side in entry.unentered() if side != self.side]
        waiting = sorted(others, key=lambda side: side < self.side)
        return waiting[0] if waiting and self.app.seat.is_host else None

    def move_on(self) -> None:
        if not self._lacks_exact_distance() and (side := self.next_side(self.entry)) is not None:
            self.show(self.panel, side)

    # Entering

    def pick_thousands(self, km: int) -> None:
        self.thousands = km

    def pick_hundreds(self, km: int) -> None:
        """The old distance goes at once, so that no screen can save it in place of the new one."""
        side, self.hundreds = self.side, km
        self.edit(lambda entry: entry.with_km(side, None))

    def pick_km(self, km: int) -> None:
        side, self.hundreds, self.thousands = self.side, None, None
        self.edit(lambda entry: entry.with_km(side, km))
        if not self.one_at_a_time:
            self.move_on()

    def set_safeties(self, side: int, count: int) -> None:
        self.edit(lambda entry: entry.with_safeties(side, count))
        self._expect_distance_of(side)

    def set_coups(self, side: int, count: int) -> None:
        self.edit(lambda entry: entry.with_coups(side, count))
        self._expect_distance_of(side)

    def _expect_distance_of(self, side: int) -> None:
        """After "two safeties", "and 500" is the same side's."""
        if self.app.seat.is_host and side != self.side and self.entry.km(side) is None:
            self.show(self.panel, side)

    def count_card(self, side: int, card: int) -> None:
        self.edit(lambda entry: entry.with_card_counted(side, card))

    def take_back(self, side: int, seen: tuple[Card, ...]) -> None:
        self.edit(lambda entry: entry.without_last_card(side, seen))

    def name_safety(self, side: int, safety: Safety, held: bool) -> None:
        self.edit(lambda entry: entry.with_named_safety(side, safety, held))

    def set_bonus(self, side: int, bonus: FinishBonus, earned: bool) -> None:
        self.edit(lambda entry: entry.with_bonus(side, bonus, earned))

    def set_caller(self, side: int | None) -> None:
        self.edit(lambda entry: entry.with_caller(side))

    def set_absent(self, side: int, absent: bool) -> None:
        self.edit(lambda entry: entry.with_absence(side, absent))

    def set_totals_only(self, as_totals: bool) -> None:
        self.edit(lambda entry: entry.with_totals_only(as_totals))
        entry = self.entry
        first = [*entry.missing(), *entry.playing, 0][0]
        self.show("distance", first if self.app.seat.is_host else self.side)

    def type_total(self, key: str) -> None:
        """`key` is digits, a sign, or ERASE."""
        side = self.side
        text = self.entry.entries[side].total
        if key == ERASE:
            text = text[:-1]
        elif key in "+-":
            text = text.rstrip("+-") + key
        else:
            text = (text if self.typing_total else "") + key
        self.typing_total = True
        self.edit(lambda entry: entry.with_total(side, text).with_absence(side, False))

    def type_adjustment(self, side: int, text: str) -> None:
        self.adjustments[side] = text
        self.edit(lambda entry: entry.with_adjustment(side, points_in(text) or 0))

    def adjustment_error(self, side: int) -> str:
        t, text = self.app.t, self.adjustments.get(side, "")
        if text.strip() and points_in(text) is None:
            return t("Type a whole number, at most {limit} either way.", limit=MAX_POINTS)
        return ""

    def type_note(self, side: int, text: str) -> None:
        t = self.app.t
        if len(text) > MAX_NOTE:
            too_long = t("A note has at most {limit} characters.", limit=MAX_NOTE)
            self.app.notice = Notice(too_long, warning=True)
        self.edit(lambda entry: entry.with_note(side, text[:MAX_NOTE]))

    # Saving

    def mistyped_side(self, entry: HandEntry) -> int | None:
        """A side whose adjustment is not a number."""
        sides = () if entry.as_totals else entry.playing
        return next((side for side in sides if self.adjustment_error(side)), None)

    async def save(self) -> None:
        """Saves the hand, or says what is missing and turns the pad to it."""
        draft = self.draft
        entry = draft.entry
        if self._lacks_exact_distance():
            return
        if not entry.is_complete or clashes(self.app.t, draft.game, entry):
            self.refused = entry
            if entry.missing() and self.app.seat.is_host:
                self.show("distance", entry.missing()[0])
        elif (side := self.mistyped_side(entry)) is not None:
            self.app.notice = Notice(self.adjustment_error(side), warning=True)
            self.show("more", side)
        else:
            await self.editor.save()

    def _lacks_exact_distance(self) -> bool:
        if self.hundreds is not None:
            self.refused = self.entry
        return self.hundreds is not None
