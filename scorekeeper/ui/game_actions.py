"""Changes to a game that more than one screen offers."""

import flet as ft

from scorekeeper.games import edits
from scorekeeper.games.favourites import Favourite
from scorekeeper.games.game import Game
from scorekeeper.live import favourites
from scorekeeper.live.table import ScoredGame, Step
from scorekeeper.locale import Phrase
from scorekeeper.store import Action as Change
from scorekeeper.store import Store
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.screen import Notice, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.waiting import describe

_CHANGES: dict[Change, Phrase] = {
    "save_hand": Phrase("hand saved"),
    "correct_hand": Phrase("hand corrected"),
    "delete_hand": Phrase("hand deleted"),
    "change_rules": Phrase("rules changed"),
    "change_sides": Phrase("players changed"),
    "change_dealer": Phrase("dealer changed"),
    "change_details": Phrase("date, title or result changed"),
    "end_game": Phrase("game ended"),
    "reopen_game": Phrase("game reopened"),
    "import": Phrase("game imported"),
}


def undo_tools(app: App, scored: ScoredGame) -> list[Tool]:
    """Undo for the bar, and Redo if there is something to redo."""
    t, steps = app.t, scored.steps
    undo = t("Undo: {change}", change=_CHANGES[steps.undo]) if steps.undo else t("Undo")
    tools: list[Tool] = [(ft.Icons.UNDO, undo, step_action(app, scored, back=True))]
    if steps.redo:
        redo = t("Redo: {change}", change=_CHANGES[steps.redo])
        # Before Undo, so that Undo does not move from under the finger.
        tools.insert(0, (ft.Icons.REDO, redo, step_action(app, scored, back=False)))
    return tools


def step_action(app: App, scored: ScoredGame, *, back: bool) -> Action | None:
    """Undo or Redo of the game as it is shown, or None if there is nothing to take."""
    change = scored.steps.undo if back else scored.steps.redo
    return Call(_step, app, Step(change, scored.game), back=back) if change else None


async def _step(app: App, step: Step, *, back: bool) -> Notice:
    t, change = app.t, _CHANGES[step.action]
    await app.seat.table.step(step.game, back=back)
    if back:
        return Notice(t("Undone: {change}.", change=change))
    return Notice(t("Redone: {change}.", change=change))


def announce(app: App, step: Step | None, text: str) -> Notice:
    """A notice that says `text` and offers to take `step` back, or that nothing changed."""
    t = app.t
    if step is None:
        return Notice(t("Nothing was changed."))
    if not app.seat.is_host:
        return Notice(text)
    return Notice(text, offer=(t("Undo"), Call(_step, app, step, back=True)))


async def end_game(app: App, game_id: str, anyway: bool = False) -> Notice | None:
    """Asks first, if that would leave a half-entered hand uncounted."""
    t = app.t
    waiting = app.seat.waiting_drafts(game_id)
    if waiting and not anyway:
        why = " ".join([describe(t, waiting[0]), t("It will not count if the game ends now.")])
        offer = (t("End the game all the same"), Call(end_game, app, game_id, anyway=True))
        return Notice(why, warning=True, offer=offer)
    await app.seat.table.change(game_id, "end_game", lambda game: edits.set_ended(game, True))
    app.show_board(game_id)
    return None


async def reopen_game(app: App, game_id: str) -> None:
    """Lets an ended game go on."""
    await app.seat.table.change(game_id, "reopen_game", lambda game: edits.set_ended(game, False))
    app.show_board(game_id)


async def start(app: App, game: Game) -> None:
    """Starts a new game, and shows its board."""
    await app.seat.table.start(game)
    app.go(HOME)


async def rematch(app: App, game: Game) -> Notice | None:
    """Starts the game's rematch, or goes to the one that is under way."""
    t, wanted = app.t, edits.rematch(game)
    started = await app.seat.table.start(wanted, game.id)
    app.show_board(started.id)
    return None if started.id == wanted.id else Notice(t("The rematch had already begun."))


async def delete(app: App, game_id: str) -> Notice:
    """Moves a game to the bin."""
    t = app.t
    await app.seat.write(Store.delete, game_id)
    return Notice(t("Game deleted."), offer=(t("Undo"), Call(bring_back, app, game_id)))


async def bring_back(app: App, game_id: str) -> Notice:
    """Takes a game out of the bin."""
    t = app.t
    await app.seat.write(Store.undelete, game_id)
    return Notice(t("The game is back."), offer=(t("Open"), Call(app.show_board, game_id)))


async def keep_favourite(app: App, favourite: Favourite) -> Notice:
    """Keeps these players and rules, to be offered for a new game."""
    t = app.t
    if await favourites.keep_favourite(app.seat, favourite):
        return Notice(t("Kept. You will find it when you start a new game."))
    return Notice(t("This is already a favourite."))
