"""Makes a store on Pyodide's in-memory disk durable, and safe to share between tabs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal, Protocol

from scorekeeper.games.failure import Failure
from scorekeeper.live.table import Table
from scorekeeper.locale import Phrase
from scorekeeper.store import Store

Outcome = Literal["changed", "same", "full", "busy", "lost", "refused"]

LARGEST_BACKED_UP = 4_000_000  # bytes: each backup is held in memory, and read at every start
PROBLEMS = {
    "full": Phrase(
        "This device’s storage is full, so nothing was saved. "
        "Send your games somewhere safe, free some space and try again."
    ),
    "refused": Phrase(
        "This browser refuses to store anything, so nothing was saved. "
        "Leave private browsing, or allow this site to store data."
    ),
    "lost": Phrase("This browser has stopped saving, so nothing was saved. Tap Reload."),
    "busy": Phrase("Another tab is holding the games, so nothing was saved. Close it and retry."),
}


class Browser(Protocol):
    """`web/app/storage.js`."""

    folder: str

    def turn(self) -> Awaitable[Callable[[], None] | None]: ...
    def pull(self) -> Awaitable[Outcome]: ...
    def push(self) -> Awaitable[Outcome]: ...
    def restore(self) -> None: ...
    def follow(self, listener: object) -> None: ...


class Storage:
    """The table of the offline app. A write ends once the browser has kept it."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._alone = asyncio.Lock()
        self._leaving = False
        self._store = Store(Path(browser.folder))
        self.table = Table(self._store, writing=self._writing)
        #: Told how each write went.
        self.on_write: Callable[[Outcome], None] = lambda outcome: None

    async def catch_up(self) -> None:
        """Shows what another tab wrote. If that cannot be read, the next write says so."""
        async with self._alone:
            await self._pull()

    async def back_up(self) -> None:
        """A backup that does not fit is no reason to trouble the table."""
        path = self._store.path
        if path.exists() and path.stat().st_size <= LARGEST_BACKED_UP:
            with suppress(Failure):
                async with self._writing():
                    self._store.back_up_if_due()

    async def set_aside(self) -> None:
        """Before a reload: writes the hands being entered to memory, for the page to carry over."""
        self._leaving = True
        await self.table.drafts.flush()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        if self._leaving:
            yield
            return
        async with self._alone:
            end_turn = await self._browser.turn()
            if end_turn is None:
                raise Failure("storage_busy", PROBLEMS["busy"])
            try:
                if (pulled := await self._pull()) in PROBLEMS:
                    raise self._failure(pulled)
                yield
                if (pushed := await self._browser.push()) in PROBLEMS:
                    self._restore()
                    raise self._failure(pushed)
                self.on_write(pushed)
            finally:
                end_turn()

    async def _pull(self) -> Outcome:
        outcome = await self._browser.pull()
        if outcome == "changed":
            self._restore()
        return outcome

    def _restore(self) -> None:
        self._store.close()
        self._browser.restore()
        self.table.refresh()

    def _failure(self, outcome: Outcome) -> Failure:
        self.on_write(outcome)
        return Failure(f"storage_{outcome}", PROBLEMS[outcome])
