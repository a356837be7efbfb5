"""Syncs a computer's games with the folder that the user chose, away from the screens' thread."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.live.seat import Seat
from scorekeeper.live.sync import sync_folder
from scorekeeper.live.table import Table
from scorekeeper.locale import Translator, translator
from scorekeeper.ui.app import open_app
from scorekeeper.ui.host import Device, Sharing

logger = logging.getLogger(__name__)
_FOLDER = "sync_folder"
_PROBLEM_SEEN = "sync_problem_seen"


class FolderSync:
    """`ui.host.FolderSyncing`. Its choices are settings of the store, so they outlast a run."""

    def __init__(self, table: Table) -> None:
        self.problem: Failure | None = None
        self._table = table
        self._one_at_a_time = asyncio.Lock()

    async def open_app(
        self,
        page: ft.Page,
        seat: Seat,
        device: Device | None = None,
        sharing: Sharing | None = None,
    ) -> None:
        """Opens the app on a page, which controls this sync if it is the host's."""
        device = device or Device(page)
        if seat.is_host:
            device.folder_sync = self
        await open_app(page, seat, device, sharing)

    @property
    def folder(self) -> Path | None:
        path = self._table.store.setting(_FOLDER)
        return Path(path) if path else None

    @property
    def problem_seen(self) -> bool:
        return bool(self._table.store.setting(_PROBLEM_SEEN))

    async def see_problem(self) -> None:
        await self._table.write(lambda store: store.put_setting(_PROBLEM_SEEN, "yes"))

    async def start(self, folder: Path, t: Translator) -> Sequence[str]:
        remarks = await self._sync(folder, t)
        await self._table.write(lambda store: store.put_setting(_FOLDER, str(folder)))
        return remarks

    async def stop(self) -> None:
        self.problem = None
        await self._table.write(lambda store: store.put_setting(_FOLDER, None))

    async def run(self) -> None:
        """Syncs now, and again whenever a game has ended. Never returns."""
        games_at_last_try = None
        while True:
            with suppress(Failure):  # a failing store is reported at the next save
                if self.folder and self._games_in_no_copy() != games_at_last_try:
                    await self._sync_in_background(self.folder)
                    games_at_last_try = self._games_in_no_copy()
            await self._next_write()

    def _games_in_no_copy(self) -> int:
        return self._table.store.last_copy().games_since

    async def _next_write(self) -> None:
        changes = self._table.changes
        told = asyncio.Event()
        stop_listening = self._table.listen(told.set)
        try:
            while self._table.changes == changes:  # a tap on the pad is announced too
                await told.wait()
                told.clear()
        finally:
            stop_listening()

    async def _sync_in_background(self, folder: Path) -> None:
        try:
            await self._sync(folder, translator("en"))  # nobody reads its remarks
        except Failure as failure:
            self.problem = failure
            self._table.announce()
        except Exception:
            logger.exception("The sync failed")  # and must not end the game at the table

    async def _sync(self, folder: Path, t: Translator) -> Sequence[str]:
        async with self._one_at_a_time:
            report = await asyncio.to_thread(sync_folder, self._table.store.folder, folder, t)
        self.problem = None
        await self._table.write(lambda store: store.put_setting(_PROBLEM_SEEN, None))
        return report.remarks
