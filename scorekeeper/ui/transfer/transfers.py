"""Files in and out. The readers and writers are imported on first use."""

import asyncio

from scorekeeper.games.game import Game
from scorekeeper.ui.state import App, Notice

_MOST_WARNINGS = 3


async def export_archive(app: App, game: Game | None = None) -> None:
    """Hands over one game, or else everything, as JSON."""
    from scorekeeper.files.decoding import MAX_BYTES
    from scorekeeper.files.writer import archive_json

    t = app.t
    archive = app.seat.store.export(game.id if game else None)
    content, warnings = archive_json(archive), _left_out(app, game)
    if len(content) > MAX_BYTES:
        warnings += (t("It is too large to be imported again in one piece."),)
    await _deliver(app, game, ".json", content, "application/json", warnings)


async def export_workbook(app: App, game: Game | None = None) -> None:
    t, store = app.t, app.seat.store
    await say_working(app, t("Writing the workbook…"))
    await app.device.load("workbook_writer")
    from scorekeeper.files.workbook import MEDIA_TYPE, games_workbook

    games = store.export(game.id if game else None).games
    league = None if game else store.league_table()
    content = await app.device.run_in_worker(games_workbook, games, league, t, store.house_rules())
    app.notice = None
    await _deliver(app, game, ".xlsx", content, MEDIA_TYPE, _left_out(app, game))


async def export_spreadsheet(app: App, game: Game | None = None) -> None:
    from scorekeeper.files.hands_table import games_csv

    store = app.seat.store
    games = store.export(game.id if game else None).games
    content = games_csv(games, app.t, store.house_rules())
    await _deliver(app, game, ".csv", content, "text/csv", _left_out(app, game))


async def deliver(
    app: App, name: str, content: bytes, kind: str, warnings: tuple[str, ...]
) -> None:
    """Hands a file to the user, and then says so with its first warnings."""
    t = app.t
    if await app.device.deliver(name, content, kind):
        text = " ".join([t("Your file is ready: {file}", file=name), *warnings[:_MOST_WARNINGS]])
        app.notice = Notice(text, warning=bool(warnings))


async def import_file(app: App, name: str, content: bytes) -> None:
    """Reads the file and shows its preview. Nothing is stored yet."""
    from scorekeeper.ui.transfer.importing import start_import

    await start_import(app, name, content)


async def import_link(app: App, link: str) -> None:
    """As `import_file`, for the part after `#` of the address that opened the app."""
    t = app.t
    if link.startswith("g="):
        await import_file(app, t("From a link"), f"#{link}".encode(errors="replace"))


async def say_working(app: App, text: str) -> None:
    """Shows `text` before work that may hold up the screen."""
    app.notice = Notice(text)
    app.redraw()
    await asyncio.sleep(0.02)


def _left_out(app: App, game: Game | None) -> tuple[str, ...]:
    t = app.t
    count = 0 if game else len(app.seat.store.unreadable_ids())
    lost = t.plural(
        "{n} unreadable game is not in it.", "{n} unreadable games are not in it.", count
    )
    return (lost,) if count else ()


async def _deliver(
    app: App, game: Game | None, suffix: str, content: bytes, kind: str, warnings: tuple[str, ...]
) -> None:
    from scorekeeper.files.writer import file_name

    await deliver(app, file_name(game, suffix), content, kind, warnings)
