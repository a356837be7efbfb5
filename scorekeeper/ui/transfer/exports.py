"""The rows that send one game, or all of them, out of the app."""

import flet as ft

from scorekeeper.games.game import Game
from scorekeeper.ui.look import Call
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.widgets.buttons import ListRow
from scorekeeper.ui.widgets.client_actions import link_action


def export_rows(app: App, game: Game | None = None) -> list[ft.Control]:
    """The workbook and the CSV, and for one game its file and BG Stats. For the host only."""
    t, look, icons = app.t, app.look, ft.Icons
    rows = [
        (
            t("Spreadsheet (Excel)"),
            Call(transfers.export_workbook, app, game),
            icons.TABLE_CHART,
            "" if game else t("Games, hands and the league table"),
        ),
        (
            t("Spreadsheet (CSV)"),
            Call(transfers.export_spreadsheet, app, game),
            icons.TABLE_ROWS,
            "" if game else t("Every hand, as plain text"),
        ),
    ]
    if game:
        file = Call(transfers.export_archive, app, game)
        rows.append((t("Game file, for another device"), file, icons.UPLOAD_FILE, ""))
    if game and game.ended:
        from scorekeeper.files.link import bg_stats_link

        send = link_action(app, bg_stats_link(game))
        rows.append((t("Send to BG Stats"), send, icons.OPEN_IN_NEW, ""))
    return [ListRow(look, *row, at_once=True) for row in rows]
