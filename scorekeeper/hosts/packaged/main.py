"""The app in a package made by `flet build`."""

import os
from pathlib import Path

import flet as ft

from scorekeeper.hosts.store_watcher import watch_store
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.live.seat import Seat
from scorekeeper.live.table import Table
from scorekeeper.store import Store, default_folder
from scorekeeper.ui.app import open_app


def data_folder(platform: ft.PagePlatform | None) -> Path:
    """A phone gives each app a folder. A computer shares its games with the command line."""
    if platform and platform.is_mobile():
        return Path(os.environ["FLET_APP_STORAGE_DATA"])
    return default_folder()


async def main(page: ft.Page) -> None:
    table = Table(Store(data_folder(page.platform)))
    sync = None
    if page.platform and page.platform.is_desktop():
        sync = FolderSync(table)
        page.run_task(sync.run)
    await open_app(page, Seat(table), folder_sync=sync)
    page.run_task(watch_store, table, lambda: None)


if __name__ == "__main__":
    ft.run(main)
