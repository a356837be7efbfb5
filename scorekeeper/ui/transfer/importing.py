"""The way into an import, for any screen. The readers are loaded on first use."""

from scorekeeper.ui.state import App


async def start_import(app: App, source: str, content: bytes) -> None:
    """Shows the preview of a file. Raises Failure if there is nothing in it to show."""
    from scorekeeper.ui.transfer.import_preview import PREVIEW, Preview

    app.seat.require_host()
    app.go(PREVIEW, await Preview.of_file(app, source, content))


async def import_link(app: App, link: str) -> None:
    """As `start_import`, for the part after `#` of the address that opened the app."""
    t = app.t
    if link.startswith("g="):
        await start_import(app, t("From a link"), f"#{link}".encode(errors="replace"))
