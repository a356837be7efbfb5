"""One screen's hold on a draft: editing, saving and discarding it, and saying what happened."""

import math
from time import monotonic

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.live.drafts import Draft, DraftEnded, Edit, GameEnded, Outdated, Place
from scorekeeper.live.seat import Forbidden
from scorekeeper.live.table import Stale
from scorekeeper.locale import Translator
from scorekeeper.ui import game_actions, taps
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import Redirect, game_route
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.frame import Tool


class DraftEditor:
    def __init__(self, app: App, game_id: str, place: Place) -> None:
        self.app = app
        self.game_id = game_id
        self._changed_elsewhere_at = -math.inf
        self._seen = app.seat.draft(game_id, place)
        self._busy = False

    @property
    def draft(self) -> Draft:
        """The draft as it is now. If it is over, this says why and leaves for the board."""
        if self._busy:  # its end may be this screen's own doing
            return self._seen
        try:
            draft = self.app.seat.draft_now(self._seen)
        except Forbidden:
            raise
        except Failure as failure:
            raise self._leave(failure) from failure
        if draft.entry != self._seen.entry:
            self._changed_elsewhere_at = monotonic()
        self._seen = draft
        return draft

    def edit(self, edit: Edit) -> None:
        self.app.seat.edit_draft(self.draft, edit)
        self._seen = self.app.seat.draft_now(self._seen)

    async def save(self, over: Draft | None = None) -> bool:
        """Saves a complete entry and shows the board, or says why not. True if it was saved.

        `over` is the draft as it was when the user was told that its hand had changed.
        """
        app, t, draft = self.app, self.app.t, self.draft
        if self._busy:
            return False
        if taps.is_recent(self._changed_elsewhere_at):
            why = t("This hand has just changed on another screen. Check it first.")
            app.notice = Notice(why, warning=True)
            return False
        self._busy = True
        try:
            seen = draft._replace(saved=over.saved) if over else draft
            saved = await app.seat.save_draft(seen, anyway=bool(over))
        except Failure as failure:
            app.notice = self._refusal(failure)
            return False
        finally:
            self._busy = False
        app.show_board(self.game_id)
        if saved is None:
            app.notice = Notice(t("Nothing was changed."))
            return False
        said = t("{hand} saved.", hand=hand_name(t, draft.game.rules, saved.position + 1))
        if draft.game.ended and not saved.step.game.ended:
            said += " " + t("The game is open again.")
        game_actions.announce(app, saved.step, said)
        return True

    def unwritten_warning(self) -> str | None:
        """What to say while the disk refuses the entry."""
        t, failure = self.app.t, self.app.seat.drafts_unwritten_because
        if failure is None:
            return None
        return t("This entry will be lost if the app closes. {cause}", cause=failure.phrase)

    def discard_tool(self, own_side: int | None) -> Tool:
        """The bin in the top bar. A guest clears only `own_side` from the next hand."""
        t, draft, icon = self.app.t, self.draft, ft.Icons.DELETE_OUTLINE
        if self.app.seat.may_discard(draft):
            return icon, discard_name(t, draft), self.discard if draft.is_waiting else None
        if own_side is None:
            return icon, t("Clear my entry"), None
        name = t("Clear the entry of {side}", side=draft.game.sides[own_side].name)
        entered = draft.entry.with_side_cleared(own_side) != draft.entry
        return icon, name, Call(self.clear_side, own_side) if entered else None

    async def discard(self) -> None:
        """Ends the draft, with an Undo. The next hand starts afresh; the others are left."""
        draft = self.draft
        self._busy = True
        try:
            await discard(self.app, draft)
        finally:
            self._busy = False
        if draft.place.purpose == "add":
            self._seen = self.app.seat.draft(self.game_id)
            undo = (self.app.t("Undo"), Call(self._bring_back, draft))
            self.app.notice = Notice(self.app.t("The entry was discarded."), offer=undo)
        else:
            self.app.show_board(self.game_id)

    def clear_side(self, side: int) -> None:
        t, draft = self.app.t, self.draft
        before, cleared = draft.entry, draft.entry.with_side_cleared(side)
        self.edit(lambda entry: entry.with_side_cleared(side))
        undo = Call(self.edit, lambda entry: entry.with_restored(before, cleared))
        said = t("The entry of {side} was cleared.", side=draft.game.sides[side].name)
        self.app.notice = Notice(said, offer=(t("Undo"), undo))

    def _bring_back(self, discarded: Draft) -> None:
        self.app.seat.bring_back_draft(discarded)
        self._seen = self.app.seat.draft_now(self._seen)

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
        from scorekeeper.ui.transfer import transfers

        why = t("The hand was not saved, and is still here. {cause}", cause=failure.phrase)
        export = (t("Export my games"), Call(transfers.export_archive, self.app))
        return Notice(why, True, export if self.app.seat.is_host else None)

    def _leave(self, failure: Failure) -> Redirect:
        app, t = self.app, self.app.t
        said, offer, warning = t.say(failure.phrase), None, True
        if isinstance(failure, DraftEnded):
            warning = failure.end == "discarded" or failure.missed_taps
            if failure.end == "discarded":
                offer = (t("Bring it back"), Call(bring_back, app, self._seen))
        elif isinstance(failure, GameEnded) and self._seen.is_waiting:
            said += " " + t("What was entered here is not counted.")
        app.notice = Notice(said, warning, offer)
        app.taps.screen_replaced()
        return Redirect(app.board_route(self.game_id))


def next_hand_route(app: App, game_id: str) -> str:
    """Where the game's next hand is entered: the live race or the pad."""
    return draft_route(app.seat.draft(game_id))


def draft_route(draft: Draft) -> str:
    """The next hand opens live if it was being followed so, or if races are counted."""
    purpose, hand_id = draft.place
    if purpose != "add":
        return game_route(draft.game.id, purpose, hand_id)
    entry = draft.entry
    live = (entry.live or draft.game.rules.counts_races) and not entry.as_totals
    return game_route(draft.game.id, "live" if live else "pad")


def show_live_race_to_watcher(app: App, game_id: str) -> None:
    """Raises Redirect to a hand that is being followed live: once, so that Back still works."""
    if app.seat.role == "watch" and (draft := app.seat.draft(game_id)).entry.live:
        shown: set[tuple[str, int]] = app.kept(show_live_race_to_watcher, set)
        if (game_id, draft.serial) not in shown and not draft.game.ended:
            shown.add((game_id, draft.serial))
            raise Redirect(game_route(game_id, "live"))


def discard_name(t: Translator, draft: Draft) -> str:
    if draft.place.purpose == "correct":
        return t("Discard this correction")
    return t("Discard this entry")


async def discard(app: App, draft: Draft) -> None:
    t = app.t
    await app.seat.discard_draft(draft)
    undo = (t("Undo"), Call(bring_back, app, draft))
    app.notice = Notice(t("The entry was discarded."), offer=undo)


def bring_back(app: App, discarded: Draft) -> None:
    app.seat.bring_back_draft(discarded)
    app.go(draft_route(discarded))
