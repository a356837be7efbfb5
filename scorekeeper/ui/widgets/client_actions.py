"""Actions that a browser must start inside the tap: copy, send, choose a file, open a link.

Safari ignores them when Python asks after the tap. Give one to any button as its action, while
drawing: `Button(look, t("Copy"), copy_action(app, text))`. A native window has no such rule, so
there Python does the work, and learns whether it failed.
"""

from collections.abc import Awaitable, Callable
from typing import Any

import flet as ft

from scorekeeper.locale import Phrase
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App

#: Takes the app, then the name and the content of the file chosen.
FileHandler = Callable[[App, str, bytes], Awaitable[None]]

_COPIED = Phrase("Copied.")
_COPIED_TO_SEND = Phrase("Copied. Paste it into a message.")


class TapAction(Call):
    """A `Call`, with what Flet's client does just before it. `tappable` attaches `on_client`."""

    def __init__(
        self, on_client: ft.ClientAction | None, function: Callable[..., object], *args: Any
    ) -> None:
        super().__init__(function, *args)
        self.on_client = on_client


def copy_action(app: App, text: str, done: Phrase = _COPIED) -> TapAction:
    """Copies `text`, and says `done`."""
    on_client = ft.CopyToClipboard(text) if app.page.web else None
    return TapAction(on_client, _copy, app, text, done)


def send_action(app: App, text: str) -> TapAction:
    """Opens the device's share sheet with `text`. Where there is none, copies it."""
    if not app.device.has_share_sheet:
        return copy_action(app, text, _COPIED_TO_SEND)
    on_client = ft.ShareText(text) if app.page.web else None
    if on_client and app.page.platform in (ft.PagePlatform.IOS, ft.PagePlatform.ANDROID):
        # The second of two taps finds the sheet open, and Flet would then start an email.
        on_client.args["mail_to_fallback_enabled"] = False
    return TapAction(on_client, _send, app, text)


def pick_action(app: App, handler: FileHandler) -> TapAction:
    """Asks for a file, and calls `handler`, a module's function, unless the user cancels."""
    if not app.page.web:
        return TapAction(None, _pick, app, handler)

    async def picked(event: ft.FilePickerResultEvent) -> None:
        for file in event.files:
            await app.run(Call(handler, app, file.name, file.bytes or b""))

    pickers = app.device.file_pickers
    if handler not in pickers:
        pickers[handler] = ft.FilePicker(on_result=picked)
    on_client = ft.PickFiles(pickers[handler], with_data=True, cancel_upload_on_window_blur=False)
    return TapAction(on_client, _pick, app, handler)


def link_action(app: App, url: str) -> TapAction:
    """Opens `url` in a new tab."""
    on_client = ft.OpenUrl(url, ft.UrlTarget.BLANK) if app.page.web else None
    return TapAction(on_client, _open, app, url)


async def _copy(app: App, text: str, done: Phrase) -> Notice:
    if not app.page.web:
        await ft.Clipboard().set(text)
    return Notice(app.t.say(done))


async def _send(app: App, text: str) -> None:
    if not app.page.web:
        await ft.Share().share_text(text)


async def _pick(app: App, handler: FileHandler) -> None:
    t = app.t
    if not app.page.web and (file := await app.device.pick_file(t("Choose a file"))):
        await handler(app, *file)


async def _open(app: App, url: str) -> None:
    if not app.page.web:
        await ft.UrlLauncher().launch_url(url)
