"""The native window: Flet's desktop client, connected to our own server."""

import asyncio
import os
import sys
from importlib.util import find_spec

from scorekeeper.flet_private.desktop_client import download_client, running_client
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

SECONDS_TO_APPEAR = 30


def has_display() -> bool:
    """False on a Linux with no graphical session, as over SSH."""
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def check_possible() -> None:
    """Raises Failure, with the reason, where there can be no window."""
    if not has_display():
        raise _no_window(Phrase("there is no display"))
    if find_spec("flet_desktop") is None:
        raise _no_window(Phrase("flet-desktop is not installed"))


async def show_window(url: str, connected: asyncio.Event) -> None:
    """Returns when the user closes it. Raises Failure if `connected` is not set in time."""
    try:
        await download_client()
    except OSError as error:
        why = Phrase("Flet’s desktop client could not be downloaded ({cause})", cause=error)
        raise _no_window(why) from None
    try:
        async with running_client(url) as client:
            appearing = asyncio.create_task(connected.wait())
            waits = [appearing, asyncio.create_task(client.wait())]
            await asyncio.wait(waits, timeout=SECONDS_TO_APPEAR, return_when="FIRST_COMPLETED")
            appearing.cancel()
            if not connected.is_set():
                raise _no_window(Phrase("Flet’s desktop client did not start"))
            await client.wait()
    except OSError as error:
        why = Phrase("Flet’s desktop client did not start ({cause})", cause=error)
        raise _no_window(why) from None


def _no_window(reason: Phrase) -> Failure:
    return Failure(
        "no_window", Phrase("No window, as {reason}: using the browser instead.", reason=reason)
    )
