"""The rows that send one game, or all of them, out of the app. For the host only."""

import flet as ft

from scorekeeper.games.game import Game
from scorekeeper.ui.delivery import deliver
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import ListRow


def export_rows(app: App, game: Game | None = None) -> list[ft.Control]:
    """A row for each kind of file, of one game or else of all."""
    t = app.t
    kinds = [
        (".xlsx", t("Spreadsheet (Excel)"), ft.Icons.TABLE_CHART),
        (".csv", t("Spreadsheet (CSV)"), ft.Icons.TABLE_ROWS),
        (".json", t("Game file (JSON)"), ft.Icons.UPLOAD_FILE),
    ]
    return [
        ListRow(app.look, title, Call(export_games, app, suffix, game), icon, at_once=True)
        for suffix, title, icon in kinds
    ]


async def export_games(app: App, suffix: str, game: Game | None = None) -> Notice | None:
    """Hands over one game, or else all, as a ".json", ".csv" or ".xlsx" file."""
    from scorekeeper.files.export import MEDIA_TYPES, export
    from scorekeeper.files.writer import file_name

    t = app.t
    store = app.seat.store
    async with app.working(t("Writing the file…")):
        league = None
        if suffix == ".xlsx":
            await app.device.load("workbook_writer")
            league = None if game else store.league_table()
        archive = store.export(game.id if game else None)
        exported = await app.device.run_in_worker(
            export, archive, suffix, t.language, store.house_rules(), league
        )
    warnings = [t.say(warning) for warning in exported.warnings]
    if game is None:
        warnings += unreadable_warnings(app)
    name = file_name(game, suffix)
    return await deliver(app, name, exported.content, MEDIA_TYPES[suffix], warnings)


def unreadable_warnings(app: App) -> list[str]:
    """What to say of a file of all the games, if damage keeps some out of it."""
    t = app.t
    lost = len(app.seat.store.unreadable_ids())
    if not lost:
        return []
    return [
        t.plural("{n} unreadable game is not in it.", "{n} unreadable games are not in it.", lost)
    ]
