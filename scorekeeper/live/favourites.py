"""Keeps and deletes favourites and house rules. Each function tells what it really did."""

from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.players import identity
from scorekeeper.live.seat import Seat
from scorekeeper.store import Store


async def keep_favourite(seat: Seat, favourite: Favourite) -> bool:
    """False if it was already kept."""

    def work(store: Store) -> bool:
        new = favourite not in store.favourites()
        if new:
            store.put_favourite(favourite)
        return new

    return await seat.write(work)


def keep_house_rules(
    store: Store, house: HouseRules, replacing: HouseRules | None
) -> HouseRules | None:
    """Keeps them, unless rules other than `replacing` have that name: those are then returned."""
    there = _named(store, house.name)
    if there not in (None, replacing):
        return there
    store.put_house_rules(house)
    return None


def delete_house_rules(store: Store, name: str) -> HouseRules | None:
    """Returns the rules that had that name, or None if there were none."""
    there = _named(store, name)
    if there:
        store.delete_house_rules(name)
    return there


def _named(store: Store, name: str) -> HouseRules | None:
    matches = (house for house in store.house_rules() if identity(house.name) == identity(name))
    return next(matches, None)
