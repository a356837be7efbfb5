"""Favourites and house rules. The table `shelf` holds both."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import TypeVar

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import MAX_NAME
from scorekeeper.games.players import identity
from scorekeeper.store.names import Renames

Item = TypeVar("Item", Favourite, HouseRules)

_NUMBER = re.compile(r" \(\d+\)$")
_STEM = MAX_NAME - 10  # how much of a name is left whatever number follows it


def favourites(db: Connection) -> list[Favourite]:
    """Oldest first."""
    return _items(db, "favourite", Favourite)


def put_favourite(db: Connection, favourite: Favourite) -> bool:
    """False if it was already kept."""
    row = (_key(favourite), favourite.model_dump_json())
    return db.execute("INSERT OR IGNORE INTO shelf VALUES ('favourite', ?, ?)", row).rowcount > 0


def delete_favourite(db: Connection, favourite: Favourite) -> None:
    """Does nothing if it is not kept."""
    db.execute("DELETE FROM shelf WHERE kind = 'favourite' AND key = ?", (_key(favourite),))


def merge_favourites(db: Connection, arriving: Iterable[Favourite]) -> int:
    """Keeps them under the names that their players have here. Returns how many are new."""
    renames = Renames(db)
    return sum(put_favourite(db, _renamed(favourite, renames)) for favourite in arriving)


def rename_in_favourites(db: Connection, renames: Renames) -> None:
    """Each favourite keeps its place. Two that become equal are one."""
    for old in favourites(db):
        if (new := _renamed(old, renames)) != old:
            db.execute(
                "UPDATE OR REPLACE shelf SET key = ?, text = ?"
                " WHERE kind = 'favourite' AND key = ?",
                (_key(new), new.model_dump_json(), _key(old)),
            )


def house_rules(db: Connection) -> list[HouseRules]:
    """Oldest first."""
    return _items(db, "house_rules", HouseRules)


def put_house_rules(db: Connection, house: HouseRules) -> None:
    """Replaces those of the same name."""
    db.execute(
        "INSERT INTO shelf VALUES ('house_rules', ?1, ?2)"
        " ON CONFLICT (kind, key) DO UPDATE SET text = ?2",
        (identity(house.name), house.model_dump_json()),
    )


def delete_house_rules(db: Connection, name: str) -> None:
    """Does nothing if none have that name."""
    db.execute("DELETE FROM shelf WHERE kind = 'house_rules' AND key = ?", (identity(name),))


def merge_house_rules(db: Connection, arriving: Iterable[HouseRules]) -> int:
    """Rules whose name is taken by different ones become `Name (2)`. Returns how many are new."""
    here = house_rules(db)
    taken = {identity(house.name) for house in here}
    known = {_likeness(house) for house in here}
    last_number: Counter[str] = Counter()
    added = 0
    for house in arriving:
        if _likeness(house) in known:
            continue
        name = house.name
        plain = _NUMBER.sub("", name)
        while identity(name) in taken:
            last_number[_stem(plain)] += 1
            suffix = f" ({last_number[_stem(plain)] + 1})"
            name = plain[: MAX_NAME - len(suffix)] + suffix
        put_house_rules(db, house.changed(name=name))
        taken.add(identity(name))
        known.add(_likeness(house))
        added += 1
    return added


def _likeness(house: HouseRules) -> tuple[str, str]:
    """Equal for the same rules under the same name, whatever number a device put after it."""
    return _stem(_NUMBER.sub("", house.name)), house.model_dump_json(exclude={"name"})


def _stem(name: str) -> str:
    return identity(name[:_STEM])


def _renamed(favourite: Favourite, renames: Renames) -> Favourite:
    return favourite.changed(sides=renames.applied_to(favourite.sides))


def _items(db: Connection, kind: str, model: type[Item]) -> list[Item]:
    """Leaves out any that cannot be read."""
    found = []
    for (text,) in db.execute("SELECT text FROM shelf WHERE kind = ? ORDER BY rowid", (kind,)):
        with suppress(ValueError):
            found.append(model.model_validate_json(text))
    return found


def _key(favourite: Favourite) -> str:
    return favourite.model_dump_json(exclude_defaults=True)
