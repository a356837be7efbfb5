"""Keeps the games from being lost: a copy to send, the way back from it, and the reminders."""

from contextlib import suppress

import flet as ft

from scorekeeper.games.failure import Failure
from scorekeeper.store import Store
from scorekeeper.ui.delivery import deliver
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.exports import unreadable_warnings
from scorekeeper.ui.transfer.importing import start_import
from scorekeeper.ui.widgets.buttons import Button, flow
from scorekeeper.ui.widgets.client_actions import pick_action
from scorekeeper.ui.widgets.layout import Part, card

GAMES_BEFORE_REMINDER = 3
GAMES_AFTER_DECLINING = 10
_REMIND_FROM = "remind_from"  # a setting: how many games in no copy it now takes


async def send_games(app: App) -> Notice | None:
    """Hands over the book: the backup, which also brings another device level."""
    from scorekeeper.files.export import export
    from scorekeeper.files.writer import file_name

    t = app.t
    async with app.working(t("Writing the file…")):
        book = await app.device.run_in_worker(export, app.seat.store.book(), ".json", t.language)
    warnings = [*map(t.say, book.warnings), *unreadable_warnings(app)]
    name = file_name(None, ".json")
    notice = await deliver(app, name, book.content, "application/json", warnings)
    if notice:
        with suppress(Failure):  # on a full device, the copy matters more than its date
            await app.seat.write(_note_copy)
    return notice


def _note_copy(store: Store) -> None:
    store.note_copy()
    store.put_setting(_REMIND_FROM, None)


def restore_button(app: App) -> ft.Control:
    """For a first screen that has no game yet."""
    t = app.t
    choose_file = pick_action(app, start_import)
    return Button(app.look, t("Restore my games"), choose_file, "quiet", ft.Icons.RESTORE)


def safety_card(app: App) -> Part:
    """What the first screen says of a danger to the games, until it is answered."""
    t, look = app.t, app.look
    if folder_card := _folder_card(app):
        return folder_card
    if not app.device.install_offer or app.preferences.install_declined:
        return None
    buttons = [Button(look, t("Not now"), Call(app.prefer, install_declined=True), "quiet")]
    if app.device.storage_risk and app.seat.store.summaries(limit=1):
        buttons.insert(0, Button(look, t("Save a copy"), Call(send_games, app)))
    title = t("Install it before you play")
    parts = [erasure_warning(app), *install_steps(app, *buttons)]
    return card(look, title, *parts, bgcolor=look.colors.warning)


def backup_reminder(app: App) -> Part:
    """For the board of a game that has ended. Most of the time there is none."""
    if not app.seat.is_host:
        return None
    if folder_card := _folder_card(app):
        return folder_card
    t, look, store = app.t, app.look, app.seat.store
    made_at, games = store.last_copy()
    if put_off := store.setting(_REMIND_FROM):
        due = games >= int(put_off)
    elif app.device.storage_risk and made_at is None:
        due = games > 0
    else:
        due = games >= GAMES_BEFORE_REMINDER
    if not due:
        return None
    if made_at:
        title = t.plural("{n} game since your last copy", "{n} games since your last copy", games)
    else:
        title = t.plural("{n} game, and no copy yet", "{n} games, and no copy yet", games)
    save = Button(look, t("Save a copy"), Call(send_games, app), icon=ft.Icons.IOS_SHARE)
    next_time = str(games + GAMES_AFTER_DECLINING)
    decline = Call(app.seat.write, Store.put_setting, _REMIND_FROM, next_time)
    buttons = flow([save, Button(look, t("Not now"), decline, "quiet")])
    return card(look, title, erasure_warning(app), buttons, bgcolor=look.colors.warning)


def erasure_warning(app: App) -> Part:
    """Says plainly when this browser may erase the games."""
    t, look = app.t, app.look
    if app.device.storage_risk == "expires":
        text = t(
            "This browser erases your games after seven days without a visit, "
            "unless the app is installed."
        )
    elif app.device.storage_risk == "evictable":
        text = t("This browser may erase your games when the device runs short of room.")
    else:
        return None
    return look.text(text, 15, bold=True)


def install_steps(app: App, *more_buttons: ft.Control) -> list[Part]:
    """How to install the app in this browser, and the buttons that go under that."""
    t, look = app.t, app.look
    buttons = list(more_buttons)
    match app.device.install_offer:
        case "prompt":
            steps = t("Once installed, it opens like any app, even with no network.")
            install = Button(look, t("Install"), app.device.install, icon=ft.Icons.INSTALL_MOBILE)
            buttons.insert(0, install)
        case "home_screen":
            steps = t(
                "To install it, tap Share, then “Add to Home Screen”. "
                "Games entered here follow only if you save a copy and restore it there."
            )
        case "dock":
            steps = t(
                "To install it, choose File, then “Add to Dock” (Safari 17 or later). "
                "Games entered here follow only if you save a copy and restore it there."
            )
        case "menu":
            steps = t("To install it, choose “Add to Home Screen” in your browser’s menu.")
        case None:
            return [flow(buttons)] if buttons else []
    return [look.text(steps, 15), flow(buttons) if buttons else None]


def _folder_card(app: App) -> Part:
    t, look, sync = app.t, app.look, app.device.folder_sync
    if not (sync and sync.problem) or sync.problem_seen:
        return None
    return card(
        look,
        t("Your games were not synced"),
        look.text(t.say(sync.problem.phrase), 15),
        look.note(t("They are safe on this computer, and the app will keep trying.")),
        flow([Button(look, t("OK"), sync.see_problem)]),
        bgcolor=look.colors.warning,
    )
