"""Which names were renamed or merged into others, so that games which arrive later follow."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from scorekeeper.games.game import Side
from scorekeeper.games.players import identity
from scorekeeper.store import choices

NO_OTHER_NAME = ""  # the value of a choice which says that a name stands for its own player


class Renames:
    """What each name has become."""

    def __init__(self, db: Connection) -> None:
        chosen = choices.standing(db, "name")
        self._next = {player: names[0] for player, names in chosen.items() if names[0]}
        # Where two devices gave one player two new names, the one that lost follows the other.
        for counting, *others in sorted(chosen.values()):
            for name in filter(None, others):
                if identity(name) not in chosen:
                    self._next[identity(name)] = counting

    @property
    def players(self) -> list[str]:
        """The identities of the names that were replaced."""
        return list(self._next)

    def current(self, name: str) -> str:
        """The name at the end of its renames. Of a circle of them, the highest."""
        passed: list[str] = []
        while identity(name) in self._next:
            name = self._next[identity(name)]
            if name in passed:
                return max(passed[passed.index(name) :])
            passed.append(name)
        return name

    def applied_to(self, sides: Sequence[Side]) -> tuple[Side, ...]:
        """A name stays where the one that it became is seated too."""
        seated = {identity(name) for side in sides for name in side.players}
        new_names = {}
        for name in (name for side in sides for name in side.players):
            new = self.current(name)
            if new != name and (identity(new) == identity(name) or identity(new) not in seated):
                new_names[identity(name)] = new
                seated.add(identity(new))
        return tuple(
            side.changed(players=[new_names.get(identity(name), name) for name in side.players])
            for side in sides
        )


def current_name(db: Connection, name: str) -> str:
    """What this name was renamed or merged into, or else the name itself."""
    return Renames(db).current(name)


def note_rename(db: Connection, old: str, new: str) -> None:
    """From now on `old` stands for `new`, and `new` for its own player."""
    is_taken = db.execute("SELECT 1 FROM seats WHERE player = ?", (identity(new),)).fetchone()
    if is_taken or current_name(db, new) != new:
        choices.make(db, "name", identity(new), NO_OTHER_NAME)
    choices.make(db, "name", identity(old), new)


def note_seated(db: Connection, names: Iterable[str]) -> None:
    """A name that somebody types again after it was replaced is a new player's."""
    for name in names:
        if identity(current_name(db, name)) != identity(name):
            choices.make(db, "name", identity(name), NO_OTHER_NAME)
