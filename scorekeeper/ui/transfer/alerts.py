"""Warnings about the store, shown to the host above the first screen and the board."""

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.games.dates import now
from scorekeeper.locale import calendar_day
from scorekeeper.store import DamageReport, Store
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.backup import send_games
from scorekeeper.ui.widgets.buttons import Button, flow
from scorekeeper.ui.widgets.layout import ONE_COLUMN, margin, spoken, stack

_ANSWERED_ON = "damaged_games_answered_on"  # a setting: the offer comes back the next day


def alerts(app: App) -> list[ft.Control]:
    """Usually none."""
    if not app.seat.is_host:
        return []
    t, store = app.t, app.seat.store
    found = []
    if report := store.damage_report:
        found.append(_damage(app, report))
    elif count := _damaged_games(store):
        why = t.plural("{n} game is damaged.", "{n} games are damaged.", count)
        repair, later = Call(_restore, app), Call(_put_off, app)
        found.append(_alert(app, why, {t("Look in the backups"): repair, t("Not now"): later}))
    if app.device.storage_risk == "refused":
        why = t("This browser refuses to keep your games. Save a copy before you leave.")
        found.append(_alert(app, why, {t("Save a copy"): Call(send_games, app)}))
    return found


def _damaged_games(store: Store) -> int:
    if store.met_unreadable and store.setting(_ANSWERED_ON) != _today():
        return len(store.unreadable_ids())
    return 0


def _damage(app: App, report: DamageReport) -> ft.Control:
    t = app.t
    backup = t("There is no backup, but some games may still be readable.")
    if report.backup_at:
        backup = t.plural(
            "The backup of {date} has {n} game.",
            "The backup of {date} has {n} games.",
            report.backup_games,
            date=f"{t.date(report.backup_at)}, {report.backup_at.astimezone():%H:%M}",
        )
    why = t("The file that holds your games is damaged.")
    offers: dict[str, Action] = {
        t("Get my games back"): Call(_restore, app),
        t("Go on without them"): Call(_dismiss, app),
    }
    return _alert(app, f"{why} {backup}", offers)


async def _restore(app: App) -> Notice | None:
    t = app.t
    async with app.working(t("Getting your games back…")):
        report = await app.seat.table.restore()
    app.go(HOME)
    if report is None:  # another screen was first
        return None
    if report.lost:
        await _put_off(app)
    falls_short = bool(report.lost or report.incomplete or not report.back)
    return Notice(" ".join(report.sentences(t)), warning=falls_short)


async def _put_off(app: App) -> None:
    await app.seat.write(Store.put_setting, _ANSWERED_ON, _today())


async def _dismiss(app: App) -> Notice:
    t = app.t
    dismissed = await app.seat.write(Store.dismiss_damage)
    undo = Call(app.seat.write, Store.offer_restore_again, dismissed)
    said = t("Your earlier games stay set aside. Nothing was deleted.")
    return Notice(said, offer=(t("Undo"), undo))


def _today() -> str:
    return calendar_day(now()).isoformat()


def _alert(app: App, text: str, offers: dict[str, Action]) -> ft.Control:
    look = app.look
    first, *others = offers.items()
    buttons = [Button(look, *first, "main"), *(Button(look, *offer, "quiet") for offer in others)]
    parts = [flow(buttons)] if look.wide else buttons
    return Box(
        stack([spoken(text, look.text(text, 15), live_region=True), *parts], 6),
        bgcolor=look.colors.warning,
        padding=ft.Padding.symmetric(horizontal=margin(look, ONE_COLUMN), vertical=10),
    )
