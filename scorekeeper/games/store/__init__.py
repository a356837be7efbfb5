"""Keeps games in one SQLite file, so that nothing that was shown as saved is ever lost."""

from scorekeeper.games.store.damage import Trouble
from scorekeeper.games.store.history import Action, Steps
from scorekeeper.games.store.listing import Summary
from scorekeeper.games.store.merging import ImportReport
from scorekeeper.games.store.players import Opponent, PlayerRecord
from scorekeeper.games.store.rivals import Rival
from scorekeeper.games.store.store import Store

__all__ = [
    "Action",
    "ImportReport",
    "Opponent",
    "PlayerRecord",
    "Rival",
    "Steps",
    "Store",
    "Summary",
    "Trouble",
]
