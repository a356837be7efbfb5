"""Display, and moving or backing up the games."""

import flet as ft

from scorekeeper.ui.look import Call
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.transfer.exports import export_rows
from scorekeeper.ui.widgets.buttons import ListRow
from scorekeeper.ui.widgets.client_actions import pick_action
from scorekeeper.ui.widgets.display import display_card
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, card, scrolling
from scorekeeper.ui.widgets.welcome import install_steps


def settings(app: App) -> ft.Control:
    app.seat.require_host()
    t, look, icons = app.t, app.look, ft.Icons
    risk = t(
        "This browser may clear your games when it runs short of room. Export them now and then."
    )
    backup = card(
        look,
        t("Your games"),
        look.text(risk, 15, look.colors.red) if app.device.storage_risk else None,
        ListRow(
            look,
            t("Export everything"),
            Call(transfers.export_archive, app),
            icons.UPLOAD_FILE,
            t("Games, favourites and house rules, in one file"),
        ),
        ListRow(
            look,
            t("Import a file"),
            pick_action(app, transfers.import_file),
            icons.DOWNLOAD,
            t("Adds to what is here, and erases nothing"),
        ),
        *export_rows(app),
        spacing=4,
    )
    install = card(look, t("Install"), *install_steps(app)) if app.device.install_offer else None
    about = card(
        look,
        t("About"),
        look.note(t("Scorekeeper is unofficial. The name Mille Bornes belongs to its owner.")),
    )
    body = scrolling(look, [display_card(app), install, _offline_card(app)], [backup, about])
    return frame(app, t("Settings and backup"), body, back=app.back)


def _offline_card(app: App) -> Part:
    t, look = app.t, app.look
    if not app.device.offline:
        return None
    states = {
        "ready": t("The whole app is on this device. It is safe to go offline."),
        "downloading": t("Stay online a little longer: part of the app is not on this device yet."),
        "unavailable": t(
            "This browser will not keep the app, so it needs a network to start. "
            "Private browsing, or an address without https, does that."
        ),
    }
    return card(look, t("With no network"), look.text(states[app.device.offline], 15))
