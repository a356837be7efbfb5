"""The native window: Flet's desktop client, connected to our own server."""

import asyncio
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from subprocess import DEVNULL

from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

SECONDS_TO_FETCH = 120
SECONDS_TO_APPEAR = 30
# Flet downloads its client on first use, with no timeout, so that runs where it can be stopped.
_FETCH = (
    "import socket, flet_desktop; socket.setdefaulttimeout(8); flet_desktop.ensure_client_cached()"
)


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def check_possible() -> None:
    """Raises Failure, with the reason, where there can be no window."""
    if not has_display():
        raise _no_window(Phrase("there is no display"))
    if find_spec("flet_desktop") is None:
        raise _no_window(Phrase("flet-desktop is not installed"))


async def show_window(url: str, came: asyncio.Event) -> None:
    """Returns when the user closes it. Raises Failure if `came` is not set by its connecting."""
    if not os.environ.get("FLET_VIEW_PATH"):
        await _fetch_client()
    import flet_desktop

    did_not_start = _no_window(Phrase("Flet's desktop client did not start"))
    try:
        client, pid_file = await flet_desktop.open_flet_view_async(url, None, False)
    except OSError:
        raise did_not_start from None
    closed, connected = asyncio.create_task(client.wait()), asyncio.create_task(came.wait())
    try:
        await asyncio.wait(
            [closed, connected], timeout=SECONDS_TO_APPEAR, return_when=asyncio.FIRST_COMPLETED
        )
        if not came.is_set():
            raise did_not_start
        await closed
    finally:
        connected.cancel()
        flet_desktop.close_flet_view(pid_file)
        await _end(client)


async def _fetch_client() -> None:
    # Its progress bar is worth showing, its traceback is not.
    fetching = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _FETCH, stdin=DEVNULL, stderr=DEVNULL
    )
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(fetching.wait(), SECONDS_TO_FETCH)
    finally:
        await _end(fetching)
    if fetching.returncode != 0:
        raise _no_window(Phrase("Flet's desktop client could not be downloaded"))


async def _end(process: asyncio.subprocess.Process) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def _no_window(reason: Phrase) -> Failure:
    return Failure(
        "no_window", Phrase("No window, as {reason}: using the browser instead.", reason=reason)
    )
