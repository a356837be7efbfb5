"""The addresses of the history, the record book and the players."""

from scorekeeper.ui.navigation import GAME, SEGMENT, Routes
from scorekeeper.ui.records.history import DeletedGames, History
from scorekeeper.ui.records.known_players import NameAndCar, Players, RenamingPreview
from scorekeeper.ui.records.past_game import AddPastGame, GameDetails
from scorekeeper.ui.records.record_book import Book, PlayerFigures, imported_book
from scorekeeper.ui.records.rivalry import RivalryScreen

ROUTES: Routes = {
    "/history": History,
    "/history/deleted": DeletedGames,
    "/history/add": AddPastGame,
    "/statistics": Book,
    "/statistics/just-imported": imported_book,
    f"/statistics/{SEGMENT}": PlayerFigures,
    f"/statistics/{SEGMENT}/against/{SEGMENT}": RivalryScreen,
    "/players": Players,
    f"/players/{SEGMENT}": NameAndCar,
    f"/players/{SEGMENT}/as/{SEGMENT}": RenamingPreview,
    f"{GAME}/details": GameDetails,
}
