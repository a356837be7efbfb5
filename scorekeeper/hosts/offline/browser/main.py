"""Starts the app in the worker: joins the store, the phone and the UI."""

import asyncio
import gc
import pkgutil
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from types import CodeType

import flet as ft
from pydantic import BaseModel
from pyodide.ffi import create_proxy

from scorekeeper import ui
from scorekeeper.flet_private.web_worker import connect, load_ahead
from scorekeeper.hosts.offline.browser.device import Phone, Tab
from scorekeeper.hosts.offline.browser.storage import Browser, Storage
from scorekeeper.live.seat import Seat
from scorekeeper.locale import LANGUAGES, translator
from scorekeeper.ui.app import open_app

FIRST_BACKUP = 60  # seconds: well clear of the start
BETWEEN_BACKUPS = 600


async def start(tab: Tab, browser: Browser) -> object:
    """Waits for Flutter. Returns the function that takes its packets."""
    random.seed()  # every start from one snapshot would otherwise draw the same numbers
    storage = Storage(browser)
    browser.follow(create_proxy(lambda: asyncio.ensure_future(storage.catch_up())))
    tab.beforeReload(create_proxy(lambda: asyncio.ensure_future(storage.set_aside())))

    async def open_page(page: ft.Page) -> None:
        try:
            phone = Phone(page, tab)
            tab.watch(create_proxy(phone.follow))
            storage.on_write = phone.wrote
            await storage.catch_up()
            await open_app(page, Seat(storage.table), phone)
        except Exception:
            tab.ask("failed", traceback.format_exc())
            return
        # Flet sends the first screen from a task of its own.
        await asyncio.sleep(0)
        tab.ask("opened")
        # The worker began with the collector off: all that was imported is there to stay.
        gc.freeze()
        gc.enable()
        page.run_task(back_up)

    async def back_up() -> None:
        await asyncio.sleep(FIRST_BACKUP)
        while True:
            await storage.back_up()
            await asyncio.sleep(BETWEEN_BACKUPS)

    return create_proxy(await connect(open_page, tab.url, tab.send))


def prepare_snapshot() -> None:
    """Does now all that the app leaves until first use and that depends on no game or device."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        with suppress(ModuleNotFoundError):  # it needs one of the optional bundles
            import_module(module.name)
    names_used: set[str] = set()
    for name, loaded in list(sys.modules.items()):
        if name.startswith("scorekeeper."):
            code = loaded.__loader__.get_code(name)  # type: ignore[union-attr]
            names_used.update(_names_in(code))
    load_ahead(names_used)
    import_module("urllib.request")  # `Path.as_uri` does, when the store opens
    for model in _subclasses(BaseModel):
        if model.__module__.startswith("scorekeeper."):
            model.model_rebuild(raise_errors=False)
    for language in LANGUAGES:
        translator(language)
    gc.collect()
    gc.freeze()


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _subclasses(model: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for subclass in model.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
