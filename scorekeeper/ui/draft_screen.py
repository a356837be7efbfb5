"""What the pad and the live race share: editing, saving and discarding a draft."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

import flet as ft

from scorekeeper.games.entry import Card, HandEntry
from scorekeeper.games.failure import Failure
from scorekeeper.games.wording.entry import Refused, changes, why_not
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.live.drafts import Draft, DraftEnded, DraftSlot, Edit, GameEnded, Outdated
from scorekeeper.live.seat import Forbidden
from scorekeeper.locale import Phrase
from scorekeeper.scoring.rules import Bonus
from scorekeeper.store import Stale
from scorekeeper.ui import game_actions, taps
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.screen import Frame, Notice, Redirect, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.layout import card, scrolling
from scorekeeper.ui.widgets.waiting import bring_back, discard, discard_name

Answer = tuple[str, Action]


class DraftScreen(GameScreen):
    """The draft is the table's. `draft` is what this screen shows of it."""

    def __init__(self, app: App, game_id: str, slot: DraftSlot) -> None:
        super().__init__(app, game_id)
        self.draft = app.seat.draft(game_id, slot)
        self._changed_elsewhere_at = -math.inf
        self._asks_about_changes = self._has_others_changes()

    @property
    def entry(self) -> HandEntry:
        return self.draft.entry

    def follow(self) -> None:
        seat = self.app.seat
        try:
            if self.draft.identity in seat.ended_here:
                self.draft = seat.draft(self.game_id, self.draft.slot)
            draft = seat.draft_now(self.draft)
        except Forbidden:
            raise
        except Failure as failure:
            raise self._leave(failure) from failure
        if draft.entry != self.entry:
            self._changed_elsewhere_at = monotonic()
        self.draft = draft

    # Entering

    def edit(self, edit: Edit) -> None:
        """Applies a tap. This page also keeps what a correction would be with only its own."""
        self.follow()
        own = edit(self._own_entry()) if self.draft.base else None
        self.app.seat.edit_draft(self.draft, edit)
        self.draft = self.app.seat.draft_now(self.draft)
        if own:
            self.app.seat.own_corrections[self.draft.identity, self.draft.base] = own

    def refused(self, side: int, card: Card | None = None) -> Refused:
        """Why the side cannot have that card, or go that far."""
        return Refused(why_not(self.app.t, self.draft.game, self.entry, side, card))

    def take_back(self, side: int) -> None:
        """Takes back the last card that this screen shows, unless another has been played since."""
        shown = self.entry.entries[side].cards
        if not shown:
            raise Refused(Phrase("There is no card to take back."))
        self.edit(lambda entry: entry.without_last_card(side, shown))

    def set_caller(self, side: int | None) -> None:
        self.edit(lambda entry: entry.with_caller(side))

    def set_claim(self, side: int, bonus: Bonus, earned: bool) -> None:
        if bonus == "safe_trip" and self.entry.entries[side].counted_safe_trip is not None:
            raise Refused(Phrase("The cards that were tapped settle this bonus."))
        self.edit(lambda entry: entry.with_claim(side, bonus, earned))

    # Saving

    async def save(self, over: Draft | None = None) -> Notice | None:
        """Saves a complete entry and shows the board, or says why not.

        `over` is the draft as it was when the user was told that its hand had changed.
        """
        t, draft = self.app.t, self.draft
        if taps.is_recent(self._changed_elsewhere_at):
            return Notice(t("This hand has just changed on another screen. Check it first."), True)
        self._asks_about_changes = self._has_others_changes()
        if self._asks_about_changes or draft.identity in self.app.seat.ended_here:
            return None
        seen = draft._replace(saved=over.saved) if over else draft
        try:
            with self._ending():
                saved = await self.app.seat.save_draft(seen, anyway=bool(over))
        except Failure as failure:
            return self._refusal(failure)
        self.app.show_board(self.game_id)
        if saved is None:
            self.app.seat.ended_here.remove(draft.identity)
            return Notice(t("Nothing was changed."))
        said = t("{hand} saved.", hand=hand_name(t, draft.game.rules, saved.position + 1))
        if draft.game.ended and not saved.step.game.ended:
            said += " " + t("The game is open again.")
        return game_actions.announce(self.app, saved.step, said)

    @contextmanager
    def _ending(self) -> Iterator[None]:
        """Notes that the draft's end is this page's doing, so that it is not told as news."""
        draft, ended_here = self.draft, self.app.seat.ended_here
        ended_here.add(draft.identity)
        try:
            yield
        except BaseException:
            ended_here.discard(draft.identity)
            self.draft = draft
            raise

    def _refusal(self, failure: Failure) -> Notice:
        t = self.app.t
        if isinstance(failure, DraftEnded | GameEnded):
            raise self._leave(failure)
        if isinstance(failure, Outdated):
            offer = t("Save mine in its place") if failure.draft.saved else t("Add it as a hand")
            why = t("Not saved yet. {cause}", cause=failure.phrase)
            return Notice(why, True, (offer, Call(self.save, failure.draft)))
        if isinstance(failure, Stale):
            return Notice(t.say(failure.phrase), True)
        from scorekeeper.ui.transfer.backup import send_games

        why = t("The hand was not saved, and is still here. {cause}", cause=failure.phrase)
        send = (t("Send my games"), Call(send_games, self.app))
        return Notice(why, True, send if self.app.seat.is_host else None)

    def _leave(self, failure: Failure) -> Redirect:
        t = self.app.t
        notice = Notice(t.say(failure.phrase), warning=True)
        if isinstance(failure, DraftEnded) and failure.end == "saved":
            notice = notice._replace(warning=failure.missed_taps)
        elif isinstance(failure, DraftEnded):
            offer = (t("Bring it back"), Call(bring_back, self.app, self.draft))
            notice = notice._replace(offer=offer)
        elif isinstance(failure, GameEnded) and self.draft.is_waiting:
            lost = t("What was entered here is not counted.")
            notice = notice._replace(text=f"{notice.text} {lost}")
        self.app.taps.screen_replaced()
        return Redirect(self.app.board_route(self.game_id), notice)

    # Discarding

    async def discard(self) -> Notice:
        """Ends the draft, with an Undo. The next hand starts afresh; the others are left."""
        t, draft = self.app.t, self.draft
        if not draft.is_waiting:
            return Notice(t("There is nothing to discard."))
        with self._ending():
            notice = await discard(self.app, draft)
        if draft.slot.purpose != "add":
            self.app.show_board(self.game_id)
        return notice

    def restore(self, before: HandEntry, after: HandEntry) -> None:
        """Undoes the step from `before` to `after`."""
        self.edit(lambda entry: entry.with_restored(before, after))

    # Other people's changes to a correction

    def _own_entry(self) -> HandEntry:
        draft = self.draft
        own = self.app.seat.own_corrections.get((draft.identity, draft.base), draft.start)
        return own.fitted(draft.game, absent=True)

    def _has_others_changes(self) -> bool:
        if self.draft.base is None or not self.draft.is_waiting:
            return False
        return self.entry.hand() != self._own_entry().hand()

    def _settle_changes(self, keep: bool) -> None:
        own, shown = self._own_entry(), self.entry
        if not keep:
            self.restore(own, shown)
        self.app.seat.own_corrections[self.draft.identity, self.draft.base] = shown if keep else own
        self._asks_about_changes = False

    # Drawing

    def tools(self) -> list[Tool]:
        """The referee, and the bin for whoever may discard."""
        t = self.app.t
        referee = Call(self.app.go, game_route(self.game_id, "referee"))
        tools: list[Tool] = [(ft.Icons.SPORTS, t("Referee"), referee)]
        if self.app.seat.may_discard(self.draft):
            tools.append((ft.Icons.DELETE_OUTLINE, discard_name(t, self.draft), self.discard))
        return tools

    def unwritten_warning(self) -> Notice | None:
        """What to say while the disk refuses the entry."""
        t, failure = self.app.t, self.app.seat.drafts_unwritten_because
        if failure is None:
            return None
        text = t("This entry will be lost if the app closes. {cause}", cause=failure.phrase)
        return Notice(text, warning=True)

    def question(self, title: str) -> Frame | None:
        """What must be answered before the keys are shown, if anything."""
        t, draft, notice = self.app.t, self.draft, self.app.notice
        if draft.overtaken and draft.is_waiting:
            keep = t("Keep it for hand {n}", n=draft.position + 1)
            answers: list[Answer] = [(keep, Call(self.edit, lambda entry: entry))]
            if self.app.seat.may_discard(draft):
                answers.insert(0, (discard_name(t, draft), self.discard))
            entered = changes(t, draft.game, draft.start, draft.entry)
            return self._asking(title, t.say(Outdated(draft).phrase), entered, answers)
        if self._asks_about_changes and self._has_others_changes():
            asked = t("Changes to this hand were made elsewhere, and not saved. Keep them?")
            answers = [
                (t("Drop these changes"), Call(self._settle_changes, False)),
                (t("Keep these changes"), Call(self._settle_changes, True)),
            ]
            made = changes(t, draft.game, self._own_entry(), draft.entry)
            return self._asking(title, asked, made, answers)
        if notice and notice.warning and notice.offer:
            answers = [notice.offer, (t("Back to the hand"), self.follow)]
            return self._asking(title, notice.text, [], answers)
        return None

    def _asking(self, title: str, asked: str, lines: list[str], answers: Sequence[Answer]) -> Frame:
        look = self.app.look
        said = [look.text(line) for line in lines]
        buttons = [Button(look, text, action) for text, action in answers]
        body = scrolling(look, [card(look, asked, *said, *buttons)])
        return Frame(title, body, back=self.back, has_own_notice=True)
