"""The addresses of the board and of the screens around it."""

from scorekeeper.ui.board.hand import HandScreen
from scorekeeper.ui.board.menu import Menu, MoreMenu
from scorekeeper.ui.board.picture import Picture
from scorekeeper.ui.board.replay import Replay
from scorekeeper.ui.board.screen import Board
from scorekeeper.ui.board.share import Share
from scorekeeper.ui.navigation import GAME, HAND, Routes

ROUTES: Routes = {
    "/menu": Menu,
    GAME: Board,
    f"{GAME}/hand/{HAND}": HandScreen,
    f"{GAME}/race": Replay,
    f"{GAME}/picture": Picture,
    f"{GAME}/menu": Menu,
    f"{GAME}/more": MoreMenu,
    f"{GAME}/share": Share,
}
