"""Hands being entered, for every screen, tab and process.

A game has one draft for its next hand, and one for each hand being corrected or preceded by a
forgotten one. A draft is open, then saved or discarded, and its end is recorded. A tap is kept as
a function until it is on the disk, and is applied there to whatever another process wrote.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from pydantic import model_validator

from scorekeeper.games import edits
from scorekeeper.games.entry import HandEntry
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.live.scored import ScoredGame, Step
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.values import Model
from scorekeeper.store import Action, Stale, Store

T = TypeVar("T")
Purpose = Literal["add", "insert", "correct"]
End = Literal["saved", "discarded"]
Write = Callable[[Callable[[Store], T]], Awaitable[T]]
Edit = Callable[[HandEntry], HandEntry]

WRITE_DELAY = 0.08  # a tap reaches the screen first, and the disk just after
RETRY_DELAY = 3.0
EARLIER_HANDS_KEPT = 20


class DraftSlot(NamedTuple):
    """Where a draft goes. `hand_id` is the hand corrected, or the one that an insert precedes."""

    purpose: Purpose = "add"
    hand_id: str = ""


NEXT_HAND = DraftSlot()
DraftId = tuple[str, DraftSlot, int]


class Draft(NamedTuple):
    """An open draft, as it was when it was read."""

    game: Game
    slot: DraftSlot
    serial: int  # how many drafts have ended in this slot
    entry: HandEntry
    position: int  # the index that the hand has, or would have
    earlier: tuple[str, ...]  # the ids of the hands just before it
    base: Hand | None  # the hand that a correction started from
    saved: Hand | None  # that hand as it is now, or None if it was deleted
    overtaken: bool = False  # the game has gained a last hand since this next one was begun

    @property
    def identity(self) -> DraftId:
        return self.game.id, self.slot, self.serial

    @property
    def is_waiting(self) -> bool:
        """True if it holds something that the game does not."""
        if self.saved is None:
            return not self.entry.is_blank
        return self.entry.hand() != HandEntry.of(self.saved, self.game).hand()

    @property
    def is_outdated(self) -> bool:
        """True if its hand was changed, deleted or saved by other means after it began."""
        if self.base is None:
            return self.overtaken and self.is_waiting
        return self.saved is None or self.start != HandEntry.of(self.saved, self.game)

    @property
    def is_live(self) -> bool:
        """True if it is a race that the table is following card by card."""
        return self.entry.live and not self.overtaken and not self.game.ended

    @property
    def start(self) -> HandEntry:
        """The entry before any tap."""
        return _start(self.game, self.base)


class Saved(NamedTuple):
    position: int
    step: Step


class DraftEnded(Failure):
    """The draft was ended elsewhere. `missed_taps`: without this process's last taps."""

    def __init__(self, end: End, missed_taps: bool) -> None:
        if end == "discarded":
            phrase = Phrase("That entry was discarded on another screen.")
        elif missed_taps:
            phrase = Phrase("The hand was saved on another screen, without your last change.")
        else:
            phrase = Phrase("The hand was saved on another screen.")
        super().__init__("draft_ended", phrase)
        self.end = end
        self.missed_taps = missed_taps


class Outdated(Stale):
    """Saving would replace, or repeat, a hand that the draft's author has not seen."""

    def __init__(self, draft: Draft) -> None:
        if draft.overtaken:
            phrase = Phrase("This entry was begun before hand {n} was saved.", n=draft.position)
        elif draft.saved:
            phrase = Phrase(
                "Hand {n} was changed after this correction began.", n=draft.position + 1
            )
        else:
            phrase = Phrase("The hand that you are correcting is no longer in the game.")
        super().__init__(phrase)
        self.draft = draft


class GameEnded(Failure):
    def __init__(self) -> None:
        super().__init__("game_ended", Phrase("The host has ended the game."))


class _Row(Model):
    """What is stored for a slot. With no `entry`, its open draft is as it starts."""

    slot: DraftSlot
    ends: tuple[End, ...] = ()  # how each earlier draft in the slot ended
    entry: HandEntry | None = None
    base: Hand | None = None
    earlier: tuple[str, ...] | None = None
    discarded: HandEntry | None = None  # the last one, so that it can be brought back

    @model_validator(mode="before")
    @classmethod
    def _from_format_2(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Format 2 called the slot a place, and gave each end a letter."""
        if "place" in fields:
            fields["slot"] = fields.pop("place")
            words = {"s": "saved", "d": "discarded"}
            fields["ends"] = [words[letter] for letter in fields.get("ends", "")]
        return fields

    def has_changes(self, game: Game) -> bool:
        """False with no entry, and for a correction that was tapped back to what it began as."""
        if self.entry is None or self.base is None:
            return self.entry is not None
        return _fitted(self.entry, game, self.slot).hand() != _start(game, self.base).hand()

    def following(self, saved: Hand | None, game: Game) -> "_Row":
        """A correction with no changes starts again when its hand becomes `saved`."""
        if self.entry and self.base != saved and not self.has_changes(game):
            return self.changed(entry=None)
        return self

    def ended(self, end: End) -> "_Row":
        if end == "saved":
            return _Row(slot=self.slot, ends=(*self.ends, end))
        return self.changed(ends=(*self.ends, end), entry=None, discarded=self.entry)


class _Tap(NamedTuple):
    seen: Draft
    edit: Edit


_Rows = dict[DraftSlot, _Row]


class _Table(Protocol):
    """What drafts need of the table that owns them."""

    store: Store
    changes: int

    def scored(self, game_id: str) -> ScoredGame: ...
    def announce(self) -> None: ...
    async def write(self, work: Callable[[Store], T]) -> T: ...
    async def write_quietly(self, work: Callable[[Store], T]) -> T: ...


class Drafts:
    """The drafts of every game."""

    def __init__(self, table: _Table) -> None:
        self.unwritten_because: Failure | None = None  # while the disk refuses the drafts
        self._table = table
        self._rows: dict[str, _Rows] = {}  # by game: as stored, plus the unwritten taps
        self._rows_of_change = table.changes
        self._taps: list[_Tap] = []
        self._missed: set[DraftId] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._writer: asyncio.Task[None] | None = None

    def at(self, game_id: str, slot: DraftSlot = NEXT_HAND) -> Draft:
        """The open draft in a slot. Raises Failure if there is neither a draft nor such a hand."""
        scored = self._table.scored(game_id)
        return _draft(scored.game, scored.hand_ids, _row(self._rows_of(game_id), slot))

    def now(self, seen: Draft) -> Draft:
        """The same draft as it is now. Raises DraftEnded if it is no longer open."""
        self._require_open(seen, self._rows_of(seen.game.id))
        scored = self._table.scored(seen.game.id)
        return _draft(scored.game, scored.hand_ids, _row(self._rows_of(seen.game.id), seen.slot))

    def waiting(self, game_id: str) -> list[Draft]:
        """The drafts that hold something unsaved, in the order of the hands."""
        rows, game = self._rows_of(game_id).values(), self._table.scored(game_id).game
        drafts = (self.at(game_id, row.slot) for row in rows if row.has_changes(game))
        return sorted((draft for draft in drafts if draft.is_waiting), key=attrgetter("position"))

    def edit(self, seen: Draft, edit: Edit) -> None:
        """Applies a tap to the draft as it is now, so that each phone adds to the others'."""
        rows, tap = self._rows_of(seen.game.id), _Tap(seen, edit)
        self._require_open(seen, rows)
        self._apply(rows, tap)
        self._taps.append(tap)
        self._write_in(WRITE_DELAY)
        self._table.announce()

    async def save(
        self, seen: Draft, *, anyway: bool = False, even_if_ended: bool = True
    ) -> Saved | None:
        """Puts the hand in the game. Returns None, and ends nothing, if it changes nothing.

        Raises DraftEnded, GameEnded, Stale if the entry is not what `seen` showed, and Outdated
        unless the user has seen `seen.saved` and said `anyway`.
        """

        def work(store: Store, rows: _Rows) -> Saved | None:
            draft = self._as_seen(store, rows, seen)
            if draft.game.ended and not even_if_ended:
                raise GameEnded
            if draft.saved and not draft.is_waiting:
                return None
            if not draft.entry.is_complete:
                raise Failure("incomplete", Phrase("Something is still to be entered."))
            if draft.is_outdated and not (anyway and draft.saved == seen.saved):
                raise Outdated(draft)
            action: Action = "correct_hand" if draft.saved else "save_hand"
            game = store.change(
                draft.game.id, action, lambda game: _with_hand(game, draft), at=draft.position
            )
            rows[seen.slot] = _row(rows, seen.slot).ended("saved")
            return Saved(draft.position, Step(action, game))

        return await self._write(seen.game.id, work, self._table.write)

    async def discard(self, seen: Draft) -> None:
        """Raises DraftEnded, or Stale if the entry is not what `seen` showed."""

        def work(store: Store, rows: _Rows) -> None:
            self._as_seen(store, rows, seen)
            rows[seen.slot] = _row(rows, seen.slot).ended("discarded")

        await self._write(seen.game.id, work, self._table.write)

    def bring_back(self, discarded: Draft) -> None:
        """Undoes a discard, keeping the sides that have been entered since."""
        scored = self._table.scored(discarded.game.id)
        row = _row(self._rows_of(scored.game.id), discarded.slot)
        before = row.discarded
        if not before or len(row.ends) != discarded.serial + 1:
            raise Stale(Phrase("That entry can no longer be brought back."))
        draft = _draft(scored.game, scored.hand_ids, row.changed(entry=row.entry or before))
        before = _fitted(before, scored.game, row.slot)
        self.edit(draft, lambda now: now.with_restored(before, draft.start))

    async def flush(self) -> None:
        """Writes the taps now. Those that the disk refuses are kept, and tried again."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        failed = None
        for game_id in {tap.seen.game.id for tap in self._taps}:
            shown = self._rows.get(game_id)
            try:
                await self._write(game_id, lambda store, rows: None, self._table.write_quietly)
            except Failure as failure:
                failed = failure
            if self._rows.get(game_id) != shown:
                self._table.announce()
        if failed:
            self._write_in(RETRY_DELAY)
        if bool(failed) != bool(self.unwritten_because):
            self.unwritten_because = failed
            self._table.announce()

    def _write_in(self, seconds: float) -> None:
        def begin() -> None:
            self._writer = asyncio.create_task(self.flush())

        self._timer = self._timer or asyncio.get_running_loop().call_later(seconds, begin)

    async def _write(self, game_id: str, work: Callable[[Store, _Rows], T], write: Write[T]) -> T:
        """Runs `work` on the stored rows with the unwritten taps applied, and stores the result."""
        taken: list[_Tap] = []

        def transaction(store: Store) -> T:
            texts = store.drafts(game_id)
            rows = self._with_taps(store, game_id, texts)
            result = work(store, rows)
            kept = {":".join(slot): row for slot, row in rows.items()}
            for key in {*kept, *filter(_is_format_1, texts)}:
                text = kept[key].model_dump_json(exclude_defaults=True) if key in kept else None
                if text != texts.get(key):
                    store.put_draft(game_id, key, text)
            taken.extend(tap for tap in self._taps if tap.seen.game.id == game_id)
            self._taps = [tap for tap in self._taps if tap.seen.game.id != game_id]
            self._rows[game_id] = rows
            return result

        try:
            return await write(transaction)
        except BaseException:
            self._taps[:0] = taken
            self._rows.pop(game_id, None)
            raise

    def _rows_of(self, game_id: str) -> _Rows:
        if self._rows_of_change != self._table.changes:
            self._rows, self._rows_of_change = {}, self._table.changes
        if game_id not in self._rows:
            store = self._table.store
            self._rows[game_id] = self._with_taps(store, game_id, store.drafts(game_id))
        return self._rows[game_id]

    def _with_taps(self, store: Store, game_id: str, texts: dict[str, str]) -> _Rows:
        rows: _Rows = {}
        for key, text in texts.items():
            # A damaged draft hides no other.
            with suppress(ValueError, LookupError, TypeError, AttributeError, Failure):
                if _is_format_1(key):
                    row = _from_format_1(text, *store.get_with_hand_ids(game_id))
                    if row.entry:
                        rows.setdefault(row.slot, row)
                else:
                    row = _Row.model_validate(json.loads(text))
                    rows[row.slot] = row
        for tap in self._taps:
            if tap.seen.game.id == game_id:
                self._apply(rows, tap)
        return rows

    def _apply(self, rows: _Rows, tap: _Tap) -> None:
        seen = tap.seen
        row = _row(rows, seen.slot).following(seen.saved, seen.game)
        if len(row.ends) != seen.serial:
            self._missed.add(seen.identity)
            return
        base = row.base if row.entry else seen.base
        start = _start(seen.game, base)
        entry = row.entry or start
        # Another process may have seated a side since this tap, and that side's entry must stay.
        if len(entry.entries) <= len(start.entries):
            entry = _fitted(entry, seen.game, seen.slot)
        entry = tap.edit(entry)
        kept = None if entry == start else entry
        rows[seen.slot] = row.changed(entry=kept, base=base, earlier=seen.earlier)

    def _require_open(self, seen: Draft, rows: _Rows) -> None:
        ends = _row(rows, seen.slot).ends
        if seen.serial < len(ends):
            raise DraftEnded(ends[seen.serial], seen.identity in self._missed)

    def _as_seen(self, store: Store, rows: _Rows, seen: Draft) -> Draft:
        self._require_open(seen, rows)
        draft = _draft(*store.get_with_hand_ids(seen.game.id), _row(rows, seen.slot))
        if draft.entry != seen.entry:
            raise Stale(Phrase("This hand has just changed on another screen. Check it first."))
        return draft


def _row(rows: _Rows, slot: DraftSlot) -> _Row:
    return rows.get(slot) or _Row(slot=slot)


def _start(game: Game, base: Hand | None) -> HandEntry:
    return HandEntry.of(base, game) if base else HandEntry.blank(game)


def _fitted(entry: HandEntry, game: Game, slot: DraftSlot) -> HandEntry:
    return entry.fitted(game, absent=slot.purpose == "correct")


def _draft(game: Game, hand_ids: tuple[str, ...], row: _Row) -> Draft:
    purpose, hand_id = row.slot
    saved = None
    if purpose == "add":
        position = len(hand_ids)
    elif hand_id in hand_ids:
        position = hand_ids.index(hand_id)
        saved = game.hands[position].facts if purpose == "correct" else None
    elif row.has_changes(game):  # its hand was deleted: it goes where that hand stood
        remaining = set(row.earlier or ()).intersection(hand_ids)
        position = max((hand_ids.index(earlier) + 1 for earlier in remaining), default=0)
    else:
        raise Failure("no_hand", Phrase("That hand is no longer in the game."))
    row = row.following(saved, game)
    earlier = hand_ids[:position][-EARLIER_HANDS_KEPT:]
    serial = len(row.ends)
    if row.entry is None:
        return Draft(game, row.slot, serial, _start(game, saved), position, earlier, saved, saved)
    overtaken = False
    if purpose == "add" and hand_ids and row.earlier is not None:
        overtaken = hand_ids[-1] not in row.earlier
    entry = _fitted(row.entry, game, row.slot)
    return Draft(game, row.slot, serial, entry, position, earlier, row.base, saved, overtaken)


def _with_hand(game: Game, draft: Draft) -> Game:
    if draft.saved:
        return edits.correct_hand(game, draft.position, draft.entry.hand())
    game = edits.add_hand(game, draft.entry.hand(), draft.position)
    return game.changed(ended=False) if draft.slot == NEXT_HAND else game


def _is_format_1(key: str) -> bool:
    return ":" not in key


def _from_format_1(text: str, game: Game, hand_ids: tuple[str, ...]) -> _Row:
    """Format 1 filed a draft under a position, and kept the hand that stood there as `base`."""
    fields = json.loads(text)
    purpose, position, base = fields["purpose"], fields["position"], fields["base"]
    known = {*HandEntry.model_fields, "delayed_action", "safe_trip", "bonuses_of"}
    entry = HandEntry.model_validate({name: fields[name] for name in known.intersection(fields)})
    hands = [hand.facts for hand in game.hands]
    if purpose == "add":
        was_saved = hands[position : position + 1] == [entry.fitted(game).hand()]
        return _Row(slot=NEXT_HAND, entry=None if was_saved else entry)
    base = Hand.model_validate(base)
    same = (index for index, hand in enumerate(hands) if _start(game, hand) == _start(game, base))
    index = min(same, key=lambda index: abs(index - position), default=None)
    # A hand that cannot be found is taken as deleted, so that no other is ever overwritten.
    return _Row(
        slot=DraftSlot(purpose, f"hwas{position}" if index is None else hand_ids[index]),
        entry=entry,
        base=base if purpose == "correct" else None,
        earlier=hand_ids[: position if index is None else index][-EARLIER_HANDS_KEPT:],
    )
