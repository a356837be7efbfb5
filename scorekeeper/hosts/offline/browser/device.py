"""The phone, reached through the page's own script rather than through Flutter."""

import contextvars
import importlib
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import flet as ft
from pyodide.ffi import create_proxy, to_js

from scorekeeper.games.failure import Failure
from scorekeeper.hosts.offline.browser.storage import Outcome
from scorekeeper.locale import Language, Phrase
from scorekeeper.ui.host import Bundle, Device, LastTotals

if TYPE_CHECKING:
    from scorekeeper.fonts import Font


class Tab(Protocol):
    """`web/app/worker.js`, which passes what it cannot do itself to `web/app/page.js`."""

    url: str
    address: str

    def locales(self) -> list[str]: ...
    def load(self, bundle: str) -> Awaitable[bool]: ...
    def beforeReload(self, action: object) -> None: ...
    def watchLinks(self, listener: object) -> None: ...
    def ask(self, action: str, *arguments: object) -> Awaitable[object]: ...
    def send(self, packet: bytes) -> None: ...
    def watch(self, listener: object) -> None: ...


class Phone(Device):
    """The offline app's device. `Device` documents each method."""

    def __init__(self, page: ft.Page, tab: Tab) -> None:
        super().__init__(page)
        self._tab = tab
        self.site_address = tab.address
        self._remembered: str | None = None
        self._written: Outcome | None = None

    def follow(self, state: str) -> None:
        """Takes the page's word on installation, storage and use with no network."""
        told = json.loads(state)
        now = told["installOffer"], told["storageRisk"], told["offline"]
        if now != (self.install_offer, self.storage_risk, self.offline):
            self.install_offer, self.storage_risk, self.offline = now
            self.changed()

    def wrote(self, outcome: Outcome) -> None:
        """Tells the page when writes begin to work, or to fail in a new way."""
        if outcome != "same" and outcome != self._written:
            self._written = outcome
            self._tab.ask("wrote", outcome)

    async def locales(self) -> list[str]:
        return list(self._tab.locales())

    def set_language(self, language: Language) -> None:
        self._tab.ask("speak", language)

    async def load(self, *bundles: Bundle) -> None:
        for bundle in bundles:
            if not await self._tab.load(bundle):
                raise Failure(
                    "not_downloaded",
                    Phrase("This part of the app is not on this device yet. Go online and retry."),
                )
        importlib.invalidate_caches()

    async def font_source(self, font: "Font") -> str:
        return str((await self._font(font)).url)

    async def load_fonts(self, fonts: Sequence["Font"]) -> None:
        packages = Path(ft.__path__[0]).parent
        for font in fonts:
            path = packages / font.package / font.file
            with suppress(ConnectionError, Failure):  # the sheet then says what it lacks
                await self.load("shaping")
                if not path.exists():
                    content = await (await self._font(font)).content.arrayBuffer()
                    path.parent.mkdir(exist_ok=True)
                    path.write_bytes(content.to_bytes())
        importlib.invalidate_caches()

    async def _font(self, font: "Font") -> Any:
        if not (kept := await self._tab.ask("font", font.web_name)):
            raise ConnectionError(font.name)
        return kept

    def watch_links(self, listener: Callable[[str], None]) -> None:
        # Flet finds the page through the context, which a call from JavaScript lacks.
        context = contextvars.copy_context()
        self._tab.watchLinks(create_proxy(lambda link: context.run(listener, link)))

    async def deliver(self, name: str, content: bytes, media_type: str) -> bool:
        return bool(await self._tab.ask("deliver", name, to_js(content), media_type))

    async def keep_awake(self, awake: bool) -> None:
        self._tab.ask("keepAwake", awake)

    async def install(self) -> None:
        await self._tab.ask("install")

    def remember(self, last_totals: LastTotals | None) -> None:
        text = json.dumps(last_totals._asdict() if last_totals else None)
        if text != self._remembered:
            self._remembered = text
            self._tab.ask("remember", text)
