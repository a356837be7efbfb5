"""Ending a game and reopening it, from the board or the menu."""

from scorekeeper.games import edits
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.waiting import describe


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
