"""Warnings about the store, shown to the host above the first screen and the board."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.store import DamageReport, Store
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.widgets.buttons import Button, flow
from scorekeeper.ui.widgets.layout import ONE_COLUMN, margin, spoken, stack


@dataclass
class _DamagedGames:
    """Whether this page has already answered the offer to repair single games."""

    answered: bool = False

    def answer(self) -> None:
        self.answered = True


def alerts(app: App) -> list[ft.Control]:
    if not app.seat.is_host:
        return []
    t, store, found = app.t, app.seat.store, []
    offer = app.kept(_DamagedGames, _DamagedGames)
    if report := store.damage_report:
        found.append(_damage(app, report))
    elif store.met_unreadable and not offer.answered and (ids := app.read(Store.unreadable_ids)):
        why = t.plural("{n} game is damaged.", "{n} games are damaged.", len(ids))
        repair, later = Call(_restore, app), Call(offer.answer)
        found.append(_alert(app, why, {t("Look in the backups"): repair, t("Not now"): later}))
    if app.device.storage_risk == "refused":
        why = t("This browser refuses to keep your games. Export them before you leave.")
        found.append(_alert(app, why, {t("Export"): Call(transfers.export_archive, app)}))
    return found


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


async def _restore(app: App) -> None:
    t = app.t
    await transfers.say_working(app, t("Getting your games back…"))
    report = await app.seat.restore()
    app.notice = None
    app.kept(_DamagedGames, _DamagedGames).answered = bool(report and report.lost)
    app.go(HOME)
    if report:  # or else another screen was first
        short = bool(report.lost or report.incomplete or not report.back)
        app.notice = Notice(" ".join(report.sentences(t)), warning=short)


async def _dismiss(app: App) -> None:
    t = app.t
    dismissed = await app.seat.dismiss_damage()
    undo = (t("Undo"), Call(app.seat.offer_restore_again, dismissed))
    app.notice = Notice(t("Your earlier games stay set aside. Nothing was deleted."), offer=undo)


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
