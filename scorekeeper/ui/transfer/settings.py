"""Settings: the display, and keeping the games safe and level between devices."""

import os
from pathlib import Path

import flet as ft

from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Frame, Notice, Redirect, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.backup import erasure_warning, install_steps, send_games
from scorekeeper.ui.transfer.exports import export_rows
from scorekeeper.ui.transfer.importing import start_import
from scorekeeper.ui.widgets.buttons import Button, ListRow, flow
from scorekeeper.ui.widgets.client_actions import pick_action
from scorekeeper.ui.widgets.display import display_card
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, card, scrolling

SETTINGS = "/settings"
SYNC = "/settings/sync"


class Settings(Screen):
    def __init__(self, app: App) -> None:
        app.seat.require_host()
        self.app = app

    def draw(self) -> Frame:
        app, t, look = self.app, self.app.t, self.app.look
        exports = card(look, t("Export"), *export_rows(app), spacing=4)
        unofficial = t("Scorekeeper is unofficial. The name Mille Bornes belongs to its owner.")
        body = scrolling(
            look,
            [self._games_card(), self._device_card()],
            [display_card(app), exports, card(look, t("About"), look.note(unofficial))],
        )
        return Frame(t("Settings and backup"), body, back=app.back)

    def _games_card(self) -> ft.Control:
        app, t, look = self.app, self.app.t, self.app.look
        send = ListRow(
            look,
            t("Send my games"),
            Call(send_games, app),
            ft.Icons.IOS_SHARE,
            t("One file, as a backup or for another device"),
            at_once=True,
        )
        take_in = ListRow(
            look,
            t("Import a file"),
            pick_action(app, start_import),
            ft.Icons.DOWNLOAD,
            t("A backup, or games from another device"),
            at_once=True,
        )
        other_scores = ListRow(
            look,
            t("Import scores"),
            Call(app.go, "/import"),
            ft.Icons.CONTENT_PASTE,
            t("From a spreadsheet, a note or another app"),
        )
        rows = [send, take_in, other_scores, self._sync_row()]
        return card(look, t("Your games"), look.note(self._last_copy()), *rows, spacing=4)

    def _last_copy(self) -> str:
        t = self.app.t
        made_at, games = self.app.seat.store.last_copy()
        if made_at is None:
            return t("No copy has been saved yet.")
        last_copy = t("Last copy: {date}.", date=t.date(made_at))
        if not games:
            return last_copy
        since = t.plural("{n} game has ended since.", "{n} games have ended since.", games)
        return f"{last_copy} {since}"

    def _sync_row(self) -> Part:
        app, t, sync = self.app, self.app.t, self.app.device.folder_sync
        if sync is None:
            return None
        if sync.problem:
            detail = t.say(sync.problem.phrase)
        elif sync.folder:
            detail = str(sync.folder)
        else:
            detail = t("The same games on several computers")
        return ListRow(app.look, t("Sync folder"), Call(app.go, SYNC), ft.Icons.SYNC, detail)

    def _device_card(self) -> Part:
        app, t, look = self.app, self.app.t, self.app.look
        if not app.device.offline:
            return None
        states = {
            "ready": t("The whole app is on this device. It is safe to go offline."),
            "downloading": t(
                "Stay online a little longer: part of the app is not on this device yet."
            ),
            "unavailable": t(
                "This browser will not keep the app, so it needs a network to start. "
                "Private browsing, or an address without https, does that."
            ),
        }
        offline = look.text(states[app.device.offline], 15)
        return card(look, t("On this device"), erasure_warning(app), *install_steps(app), offline)


class SyncFolder(Screen):
    """Chooses the folder that keeps computers level."""

    def __init__(self, app: App) -> None:
        app.seat.require_host()
        if app.device.folder_sync is None:
            raise Redirect(SETTINGS)
        self.app = app
        self.sync = app.device.folder_sync
        self.typed_path = str(self.sync.folder or "")

    def type_path(self, text: str) -> None:
        self.typed_path = text

    async def browse(self) -> None:
        t = self.app.t
        self.typed_path = await self.app.device.pick_folder(t("Sync folder")) or self.typed_path

    async def sync_now(self) -> Notice:
        t = self.app.t
        path = self.typed_path.strip().strip('"')  # Windows copies a path with quotes
        folder = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for ~nobody)
        if not folder.is_absolute():
            example = Path.home() / "Dropbox" / "Mille Bornes"
            return Notice(t("Give the folder’s full path, such as {path}", path=example), True)
        async with self.app.working(t("Syncing…")):
            remarks = await self.sync.start(folder, t)
        return Notice(" ".join([t("Synced."), *remarks]), warning=bool(remarks))

    async def stop(self) -> Notice:
        t = self.app.t
        await self.sync.stop()
        return Notice(t("Syncing is off. Nothing was deleted."))

    def draw(self) -> Frame:
        app, t, look = self.app, self.app.t, self.app.look
        how = t(
            "Choose a folder that Dropbox, iCloud Drive or Syncthing shares, and the same one on "
            "each computer. Games are synced when the app starts and after each game."
        )
        problem = t.say(self.sync.problem.phrase) if self.sync.problem else ""
        label = t("Folder on this computer")
        field = Field(
            look, label, self.typed_path, self.type_path, error=problem, submit=self.sync_now
        )
        buttons = []
        if not app.page.web:
            buttons.append(Button(look, t("Browse…"), self.browse, icon=ft.Icons.FOLDER_OPEN))
        if self.sync.folder:
            buttons.append(Button(look, t("Stop syncing"), self.stop, "quiet"))
        choices = flow(buttons) if buttons else None
        form = card(look, None, look.text(how, 15), field, choices, spacing=18)
        footer = Button(look, t("Sync now"), self.sync_now, "main", ft.Icons.SYNC)
        return Frame(t("Sync folder"), scrolling(look, [form]), footer, back=app.back)
