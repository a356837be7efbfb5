"""The addresses of the screens that bring games in and send them out."""

from scorekeeper.ui.navigation import GAME, Routes
from scorekeeper.ui.screen import Redirect, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.blank_sheets import BlankSheets
from scorekeeper.ui.transfer.import_preview import PREVIEW, SEND_BACK, START
from scorekeeper.ui.transfer.import_start import ImportStart, SendBack
from scorekeeper.ui.transfer.pass_on import PassOn
from scorekeeper.ui.transfer.printing import ScoreSheet
from scorekeeper.ui.transfer.settings import SETTINGS, SYNC, Settings, SyncFolder
from scorekeeper.ui.transfer.versions import Versions


def _preview_by_address(app: App) -> Screen:
    raise Redirect(START)  # an address holds no file


ROUTES: Routes = {
    START: ImportStart,
    PREVIEW: _preview_by_address,
    SEND_BACK: SendBack,
    "/versions": Versions,
    SETTINGS: Settings,
    SYNC: SyncFolder,
    "/print": BlankSheets,
    f"{GAME}/print": ScoreSheet,
    f"{GAME}/pass": PassOn,
}
