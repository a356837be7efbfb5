"""The screens before and after a preview: choosing or pasting scores, and sending games back."""

import flet as ft

from scorekeeper.store import BulkChange
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.screen import Frame, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.backup import send_games
from scorekeeper.ui.transfer.import_preview import LEAGUE_TABLE, undo_import
from scorekeeper.ui.transfer.importing import start_import
from scorekeeper.ui.widgets.buttons import Button, flow
from scorekeeper.ui.widgets.client_actions import pick_action
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, card, scrolling


class ImportStart(Screen):
    """Takes a file or pasted text, and offers to undo the last import."""

    def __init__(self, app: App) -> None:
        app.seat.require_host()
        self.app = app
        self.pasted = ""
        self.last_import: BulkChange | None = None

    def follow(self) -> None:
        self.last_import = self.app.seat.store.last_change("import")

    def paste(self, text: str) -> None:
        self.pasted = text

    async def read_pasted(self) -> None:
        t = self.app.t
        await start_import(self.app, t("Pasted text"), self.pasted.encode(errors="replace"))

    def draw(self) -> Frame:
        app, t, look = self.app, self.app.t, self.app.look
        has_text = bool(self.pasted.strip())
        kinds = t(
            "A spreadsheet (Excel, LibreOffice or CSV), a BG Stats export, "
            "or a PDF or a backup from Scorekeeper."
        )
        choose = pick_action(app, start_import)
        file = card(
            look,
            t("From a file"),
            look.text(kinds, 15),
            Button(
                look,
                t("Choose a file"),
                choose,
                "plain" if has_text else "main",
                ft.Icons.FOLDER_OPEN,
            ),
            look.note(t("You will see the games before anything is added.")),
        )
        paste = card(
            look,
            t("Or paste them"),
            look.text(t("Cells or a note with the players’ names, or the link to a game."), 15),
            Field(look, t("Paste here"), self.pasted, self.paste, "cells"),
        )
        read = Button(look, t("Read what I pasted"), self.read_pasted, "main")
        body = scrolling(look, [file], [paste, self._last_import()])
        return Frame(t("Import scores"), body, read if has_text else None, back=app.back)

    def _last_import(self) -> Part:
        app, t, look, change = self.app, self.app.t, self.app.look, self.last_import
        if change is None:
            return None
        count = t.plural("{n} game", "{n} games", change.games)
        buttons = [
            Button(look, t("Undo the import"), Call(undo_import, app, change), icon=ft.Icons.UNDO)
        ]
        if change.added:
            buttons.append(Button(look, t("League table"), Call(app.go, LEAGUE_TABLE), "quiet"))
        about = " · ".join(filter(None, [change.about[0][:80], count]))
        return card(look, t("The last import"), look.text(about, 15), flow(buttons))


class SendBack(Screen):
    """Follows the import of a book that lacks something of ours."""

    def __init__(self, app: App) -> None:
        app.seat.require_host()
        self.app = app

    def draw(self) -> Frame:
        app, t, look = self.app, self.app.t, self.app.look
        text = t(
            "This device has games or changes that were not in that copy. "
            "If it came from another device, send yours back, and both will have everything."
        )
        done = Call(app.go, HOME)
        send = Button(look, t("Send my games"), Call(send_games, app), "main", ft.Icons.IOS_SHARE)
        parts = [look.text(text), send, Button(look, t("Done"), done, "quiet")]
        body = scrolling(look, [card(look, t("Send yours back?"), *parts)])
        return Frame(t("Import scores"), body, back=done)
