"""Keeps games in one SQLite file, so that nothing that was shown as saved is ever lost."""

from scorekeeper.store.conflicts import Conflict
from scorekeeper.store.disk import default_folder
from scorekeeper.store.failures import Stale
from scorekeeper.store.history import Action, Steps
from scorekeeper.store.imports import ImportReport
from scorekeeper.store.listing import Summary
from scorekeeper.store.players import Player
from scorekeeper.store.recovery import DamageReport, RestoreReport
from scorekeeper.store.store import Store
from scorekeeper.store.undo import BulkChange

__all__ = [
    "Action",
    "BulkChange",
    "Conflict",
    "DamageReport",
    "ImportReport",
    "Player",
    "RestoreReport",
    "Stale",
    "Steps",
    "Store",
    "Summary",
    "default_folder",
]
