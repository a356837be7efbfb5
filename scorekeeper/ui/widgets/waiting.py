"""Half-entered hands, shown wherever they could be forgotten."""

from collections.abc import Iterable

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.live.drafts import Draft
from scorekeeper.locale import Translator
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import IconButton, tappable
from scorekeeper.ui.widgets.layout import ONE_COLUMN, margin


def draft_route(draft: Draft) -> str:
    """The next hand opens live if it was being followed so, or if races are counted."""
    purpose, hand_id = draft.slot
    if purpose != "add":
        return game_route(draft.game.id, purpose, hand_id)
    live = (draft.entry.live or draft.game.rules.counts_races) and not draft.entry.as_totals
    return game_route(draft.game.id, "live" if live else "pad")


def discard_name(t: Translator, draft: Draft) -> str:
    """What the draft's bin is called."""
    if draft.slot.purpose == "correct":
        return t("Discard this correction")
    return t("Discard this entry")


async def discard(app: App, draft: Draft) -> Notice:
    """Ends the draft, and offers to bring it back."""
    t = app.t
    await app.seat.discard_draft(draft)
    return Notice(t("The entry was discarded."), offer=(t("Undo"), Call(bring_back, app, draft)))


def bring_back(app: App, discarded: Draft) -> None:
    """Undoes a discard, and opens the draft."""
    seat = app.seat
    seat.bring_back_draft(discarded)
    if own := seat.own_corrections.get((discarded.identity, discarded.base)):
        draft = seat.draft(discarded.game.id, discarded.slot)
        seat.own_corrections[draft.identity, draft.base] = own
    app.go(draft_route(discarded))


def waiting_rows(app: App, drafts: Iterable[Draft]) -> list[ft.Control]:
    """A strip for each draft, which opens it or discards it."""
    return [_row(app, draft) for draft in drafts]


def describe(t: Translator, draft: Draft) -> str:
    """What is waiting, in a sentence."""
    number = draft.position + 1
    if draft.overtaken:
        return t("An entry from before hand {n} was never saved.", n=draft.position)
    if draft.slot.purpose == "add" and draft.game.rules.counts_races:
        return t("Race {n} is under way.", n=number)
    if draft.slot.purpose == "add":
        return t("Hand {n} is half entered.", n=number)
    if draft.slot.purpose == "insert":
        return t("A forgotten hand {n} is not saved yet.", n=number)
    if draft.saved is None:
        return t("A correction of a deleted hand is not saved yet.")
    return t("A correction of hand {n} is not saved yet.", n=number)


def _row(app: App, draft: Draft) -> ft.Control:
    t, look = app.t, app.look
    ink = look.colors.ink
    said = describe(t, draft)
    words = Row([Icon(ft.Icons.EDIT, color=ink, size=20), look.label(said, 15, expand=True)])
    carry_on = Call(app.go, draft_route(draft)) if app.seat.may_score(draft.game) else None
    padding = ft.Padding.symmetric(vertical=14)
    row = [tappable(look, said, carry_on, words, expand=True, padding=padding)]
    if app.seat.may_discard(draft):
        name = f"{discard_name(t, draft)}: " + t("Hand {n}", n=draft.position + 1)
        row.append(IconButton(look, ft.Icons.DELETE_OUTLINE, name, Call(discard, app, draft), ink))
    return Box(
        Row(row, spacing=0),
        bgcolor=look.colors.warning,
        padding=ft.Padding.symmetric(horizontal=margin(look, ONE_COLUMN)),
    )
