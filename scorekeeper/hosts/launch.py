"""`scorekeeper` with no command: serves the app, and opens it in a window or the browser."""

import asyncio
import gc
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

from scorekeeper.games.failure import Failure
from scorekeeper.hosts import desktop
from scorekeeper.hosts.server import addresses
from scorekeeper.hosts.server.server import Server
from scorekeeper.hosts.store_watcher import watch_store
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.live.table import Table
from scorekeeper.locale import Translator
from scorekeeper.store import Store
from scorekeeper.ui.app import open_app


def launch(
    data: Path,
    *,
    browser: bool,
    open_browser: bool,
    port: int | None,
    table: bool,
    host: str | None,
    t: Translator,
) -> None:
    """Returns when the window is closed or the process is told to stop."""
    address = addresses.checked(host) if host else None

    async def serve(live: Table) -> None:
        stopped = _event_set_by_signals()
        sync = FolderSync(live)
        server = Server(
            live,
            partial(open_app, folder_sync=sync),
            port=port,
            keyed=table,
            find_address=lambda: address or addresses.on_local_network(),
        )
        tasks = []
        try:
            if table:
                await server.sharing.start(server.sharing.game_to_resume())
            _print_addresses(server, t)
            tasks = [
                asyncio.create_task(stopped.wait()),
                asyncio.create_task(watch_store(live, server.sharing.reread_keys)),
                asyncio.create_task(sync.run()),
                asyncio.create_task(_show(server, t, window=not browser, opening=open_browser)),
            ]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(server.close(), *tasks, return_exceptions=True)

    with Store(data) as store:
        store.open()
        # The modules stay for good: spare the collector a walk through them between two taps.
        gc.freeze()
        asyncio.run(serve(Table(store)))


def _event_set_by_signals() -> asyncio.Event:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(number: int, frame: object) -> None:
        # A second Ctrl-C does not wait. But a terminal that closes may hang up twice.
        if number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stopped.set)

    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        terminal_closed = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGHUP"]
        if signal.getsignal(terminal_closed) != signal.SIG_IGN:  # as under nohup
            signal.signal(terminal_closed, stop)
    return stopped


def _print_addresses(server: Server, t: Translator) -> None:
    sharing = server.sharing
    lines = [t("Listening on {url} (Ctrl-C to stop)", url=server.address.url())]
    if sharing.address and sharing.links:
        lines += [
            t("Host: {url}", url=sharing.address.url(sharing.keys.host)),
            t("Score: {url}", url=sharing.links.score),
            t("Watch: {url}", url=sharing.links.watch),
        ]
    elif sharing.keys.game:
        lines.append(
            t("A game was shared last time. Share it again, and the same links will work.")
        )
    print("\n".join(lines), flush=True)


async def _show(server: Server, t: Translator, *, window: bool, opening: bool) -> None:
    """Returns only when a window is closed."""
    try:
        if window:
            desktop.check_possible()
        if window and opening:
            await desktop.show_window(server.window_url, server.window_connected)
            return
    except Failure as failure:
        print(t.say(failure.phrase), flush=True)
    # With no display, `webbrowser` would hand the terminal to a text browser.
    if opening and (desktop.has_display() or os.environ.get("BROWSER")):
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[server.browser_url], daemon=True).start()
    await asyncio.Future()
