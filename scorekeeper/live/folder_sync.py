"""Syncs a computer's games with the folder that the user chose, away from the screens' thread."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scorekeeper.games.failure import Failure
from scorekeeper.live.table import Table
from scorekeeper.locale import Translator, translator

SECONDS_BETWEEN_CHECKS = 1.0
_FOLDER = "sync_folder"
_PROBLEM_SEEN = "sync_problem_seen"
logger = logging.getLogger(__name__)


class FolderSync:
    """The folder, and whether a problem was seen, are settings of the store: they outlast a run."""

    def __init__(self, table: Table) -> None:
        self.problem: Failure | None = None  # why the last sync failed, if it did
        self._table = table
        self._one_at_a_time = asyncio.Lock()

    @property
    def folder(self) -> Path | None:
        """None while nothing is synced."""
        path = self._table.store.setting(_FOLDER)
        return Path(path) if path else None

    @property
    def problem_seen(self) -> bool:
        """Whether the user has answered a problem since the last sync that worked."""
        return bool(self._table.store.setting(_PROBLEM_SEEN))

    async def see_problem(self) -> None:
        await self._put(_PROBLEM_SEEN, "yes")

    async def start(self, folder: Path, t: Translator) -> Sequence[str]:
        """Syncs now, and gives the remarks. The folder is kept unless that raises Failure."""
        remarks = await self._sync(folder, t)
        await self._put(_FOLDER, str(folder))
        return remarks

    async def stop(self) -> None:
        self.problem = None
        await self._put(_FOLDER, None)

    async def run(self) -> None:
        """Syncs now, and again whenever a game has ended. Never returns."""
        games_before = None  # how many ended games were in no copy, at the last check
        while True:
            with suppress(Failure):  # a failing store is reported at the next save
                games = self._table.store.last_copy().games_since
                if self.folder and (games_before is None or games > games_before):
                    await self._sync_in_background(self.folder)
                games_before = games
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)

    async def _sync_in_background(self, folder: Path) -> None:
        try:
            await self._sync(folder, translator("en"))  # nobody reads its remarks
        except Failure as failure:
            self.problem = failure
            self._table.announce()
        except Exception:
            logger.exception("The sync failed")  # and must not end the game at the table

    async def _sync(self, folder: Path, t: Translator) -> Sequence[str]:
        from scorekeeper.live.sync import sync_folder  # the readers of files are slow to import

        async with self._one_at_a_time:
            report = await asyncio.to_thread(sync_folder, self._table.store.folder, folder, t)
        self.problem = None
        await self._put(_PROBLEM_SEEN, None)
        return report.remarks

    async def _put(self, key: str, value: str | None) -> None:
        await self._table.write(lambda store: store.put_setting(key, value))
