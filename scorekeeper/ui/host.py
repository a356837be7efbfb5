"""What the app asks of the place where it runs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, ParamSpec, Protocol, TypeVar
from urllib.parse import urlsplit

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.live.folder_sync import FolderSync
from scorekeeper.locale import Language, Phrase

if TYPE_CHECKING:
    from scorekeeper.fonts import Font

P = ParamSpec("P")
T = TypeVar("T")

#: Libraries that the offline app loads on first use.
Bundle = Literal[
    "sheets", "shaping", "decoding", "pdf_reader", "workbook_reader", "workbook_writer", "qr"
]


class Links(NamedTuple):
    watch: str
    score: str


class Sharing(Protocol):
    """Opens the table to the local network. Call `Table.announce` when any of this changes."""

    @property
    def links(self) -> Links | None:
        """None while nothing is shared."""

    @property
    def connected(self) -> int:
        """How many guests' screens are open."""

    async def start(self, game_id: str) -> None:
        """Shares this game, in place of any other. Raises Failure if it cannot listen."""

    async def stop(self) -> None: ...

    async def replace_links(self) -> None: ...

    def admit(self, code: str) -> bool:
        """Lets the screen that shows this code watch. False if none is waiting with it."""


class LastTotals(NamedTuple):
    """The totals as the board shows them, for a host that has a loading screen."""

    caption: str
    sides: Sequence[tuple[str, str, str]]  # name, total, colour
    main_button: tuple[str, str] | None = None  # its label, and the address that it opens


class Device:
    """One open page's device, through Flet's services. A host overrides what it does better."""

    #: "prompt": `install` asks the browser. The others name where the user must do it by hand.
    install_offer: Literal["prompt", "home_screen", "dock", "menu"] | None = None
    #: The browser erases the games after a week away, may do so for room, or keeps nothing at all.
    storage_risk: Literal["expires", "evictable", "refused"] | None = None
    #: Whether the offline app is wholly on the device. None on every other host.
    offline: Literal["downloading", "ready", "unavailable"] | None = None
    #: The offline app's own address, with no `#` part. None on every other host.
    site_address: str | None = None
    #: None where the app has no folders: in the offline app, on a phone, and for a guest.
    folder_sync: FolderSync | None = None

    def __init__(self, page: ft.Page, languages: Sequence[str] = ()) -> None:
        """A host that knows the `languages` already spares the first screen a round trip."""
        self.page = page
        self._languages = list(languages)
        #: The host calls this after changing one of the attributes above.
        self.changed: Callable[[], None] = lambda: None
        #: The browser's file dialogs, by what takes their file. They outlast any screen.
        self.file_pickers: dict[object, ft.FilePicker] = {}
        self._wakelock: ft.Wakelock | None = None

    async def locales(self) -> list[str]:
        """The user's languages, best first, as in `fr-CA`."""
        if self._languages:
            return self._languages
        info = await self.page.get_device_info()
        locales = info.locales if info else []
        return [f"{locale.language_code}-{locale.country_code or ''}" for locale in locales]

    def set_language(self, language: Language) -> None:
        """Told the app's language, and each change of it, for what the host shows by itself."""

    async def load(self, *bundles: Bundle) -> None:
        """Makes these bundles' libraries importable. Raises Failure if it cannot."""

    async def font_source(self, font: "Font") -> str | None:
        """Where the page finds a font, or None if the system's own fonts will do.

        Raises ConnectionError if it has to be downloaded, and cannot be.
        """
        if self.page.web:
            return f"fonts/{font.web_name}"
        if self._is_linux_window and font.is_installed:
            return str(font.path())
        return None

    async def load_fonts(self, fonts: Sequence["Font"]) -> None:
        """Makes these fonts available to the sheets, as far as it can."""

    def watch_links(self, listener: Callable[[str], None]) -> None:
        """Calls `listener` with the part after `#` of each link that opens the offline app.

        A link that started the app is given at once. Each is given once, and leaves the address.
        A tap on the loading page comes this way too, as the address of a screen.
        """

    async def run_in_worker(
        self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Calls a slow function where it holds up no other screen. Returns or raises as it does.

        A server runs it in another process, so it must be a module's function that uses no store
        and no page, and its arguments and result must pickle. There, a guest whose last call has
        not ended gets a Failure. A host with one screen just calls it.
        """
        return function(*args, **kwargs)

    async def deliver(self, name: str, content: bytes, media_type: str) -> bool:
        """Hands a file to the user. False if they declined it.

        With no file dialog, saves it among the downloads and raises a Failure that says where.
        """
        try:
            path = await ft.FilePicker().save_file(name, file_name=name, src_bytes=content)
        except RuntimeError as error:
            if not self._is_linux_window:
                raise
            where = Phrase(
                "This desktop has no file dialog, so the file was saved as {path}",
                path=_save_in_downloads(name, content),
            )
            raise Failure("no_dialog", where) from error
        return self.page.web or path is not None

    async def pick_file(self, title: str) -> tuple[str, bytes] | None:
        """The name and content of a file that the user chooses, in a native window."""
        with self._dialog():
            files = await ft.FilePicker().pick_files(title, with_data=True)
        if not files:
            return None
        return files[0].name, files[0].bytes or b""

    async def pick_folder(self, title: str) -> str | None:
        """The path of a folder that the user chooses, in a native window."""
        with self._dialog():
            return await ft.FilePicker().get_directory_path(title)

    @contextmanager
    def _dialog(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            if not self._is_linux_window:
                raise
            advice = Phrase(
                "This desktop has no file dialog. Install xdg-desktop-portal-gtk, "
                "or start the app with --browser."
            )
            raise Failure("no_dialog", advice) from error

    @property
    def has_separate_app(self) -> bool:
        """True in an iPhone's or iPad's browser, whose games the installed app does not see."""
        return self.install_offer == "home_screen"

    @property
    def has_share_sheet(self) -> bool:
        """False on Linux, and on a page that came over the network by plain HTTP."""
        url = urlsplit(self.page.url or "")
        insecure = url.scheme == "http" and url.hostname not in ("127.0.0.1", "localhost")
        return self.page.platform != ft.PagePlatform.LINUX and not insecure

    @property
    def _is_linux_window(self) -> bool:
        """Its file dialogs come from a desktop portal, which may be missing."""
        return self.page.platform == ft.PagePlatform.LINUX and not self.page.web

    async def keep_awake(self, awake: bool) -> None:
        self._wakelock = self._wakelock or ft.Wakelock()
        await (self._wakelock.enable() if awake else self._wakelock.disable())

    async def install(self) -> None:
        """Shows the browser's installation prompt."""

    def remember(self, last_totals: LastTotals | None) -> None:
        """Told what `/` would show, each time that changes."""


def _save_in_downloads(name: str, content: bytes) -> Path:
    """Numbers the name rather than overwrite a file."""
    from platformdirs import user_downloads_path

    folder = user_downloads_path()
    path = first = (folder if folder.is_dir() else Path.home()) / name
    numbers = count(2)
    while path.exists():
        path = first.with_stem(f"{first.stem}-{next(numbers)}")
    with path.open("xb") as file:
        file.write(content)
    return path
