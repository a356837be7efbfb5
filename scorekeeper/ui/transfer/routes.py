"""The addresses of the import screens."""

from scorekeeper.ui.navigation import Routes
from scorekeeper.ui.screen import Redirect, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.import_preview import PREVIEW, SEND_BACK, START
from scorekeeper.ui.transfer.import_start import ImportStart, SendBack


def _preview_by_address(app: App) -> Screen:
    raise Redirect(START)  # an address holds no file


ROUTES: Routes = {START: ImportStart, PREVIEW: _preview_by_address, SEND_BACK: SendBack}
