"""Each player's car: given when they first play, until they pick another."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from scorekeeper.games.cars import ALL_CARS, Car, choose_cars, next_car
from scorekeeper.games.game import Side
from scorekeeper.games.players import identity, is_nobody
from scorekeeper.store import choices, settings

# A car's choice reads "picked 2 5". Its first word ranks it where two devices chose apart:
# "picked" beats "kept", which an older store held, and that beats "given".
GIVEN = "given"
_CARS = {f"{car.model} {car.color}": car for car in ALL_CARS}
_LAST_GIVEN = "car:"  # a setting


def car_of(db: Connection, player: str) -> Car | None:
    """`player` is an identity."""
    values = choices.about(db, "car", player)
    return _CARS.get(values[0].partition(" ")[2]) if values else None


def put_car(db: Connection, name: str, car: Car) -> None:
    """The car that a player picked."""
    choices.make(db, "car", identity(name), f"picked {car.model} {car.color}")


def for_sides(db: Connection, sides: Sequence[Side | None]) -> tuple[Car, ...]:
    """Six cars, the first of them for these sides. None stands for an empty seat.

    A player who is not known yet has the one that they would be given.
    """
    drivers = [side.players[0] if side else "" for side in sides]
    known, new = _with_newcomers(db, drivers)
    return choose_cars([(known | new).get(identity(name)) for name in drivers])


def give_to_newcomers(db: Connection, sides: Sequence[Side]) -> None:
    """Gives the next car to each player who has none."""
    drivers = [side.players[0] for side in sides]
    partners = [name for side in sides for name in side.players[1:]]
    for names in (drivers, partners):
        _, new = _with_newcomers(db, names)
        for player, car in new.items():
            choices.make(db, "car", player, f"{GIVEN} {car.model} {car.color}")
            settings.put_setting(db, _LAST_GIVEN, f"{car.model} {car.color}")


def pass_on(db: Connection, old: str, new: str) -> None:
    """A renamed player keeps their car, unless the new name has one of its own.

    The choices keep their tokens, so that one which was replaced elsewhere is replaced here too.
    """
    theirs = choices.exported(db, "car", old)
    tokens = {choice.token for choice in choices.exported(db, "car", new)}
    if not car_of(db, new) or any(choice.token in tokens for choice in theirs):
        choices.pool(db, [choice.model_copy(update={"subject": new}) for choice in theirs])


def forget(db: Connection, players: Iterable[str]) -> None:
    """Forgets the cars given to those among `players` who are in no game, not even in the bin."""
    db.executemany(
        "DELETE FROM choices WHERE kind = 'car' AND subject = ?1 AND value LIKE ?2"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE player = ?1)",
        [(player, f"{GIVEN}%") for player in players],
    )


def take_from_settings(db: Connection) -> None:
    """Format 2 kept a car in the setting `car:<player>`."""
    db.execute(
        "INSERT OR IGNORE INTO choices SELECT 'car', substr(key, 5), value, 'kept ' || value"
        " FROM settings WHERE key LIKE 'car:_%'"
    )
    db.execute("DELETE FROM settings WHERE key LIKE 'car:_%'")


def _with_newcomers(db: Connection, names: list[str]) -> tuple[dict[str, Car], dict[str, Car]]:
    """The cars of those who have one, and the cars that the others would be given."""
    players = dict.fromkeys(identity(name) for name in names if name and not is_nobody(name))
    known = {player: car for player in players if (car := car_of(db, player))}
    new: dict[str, Car] = {}
    last = _CARS.get(settings.setting(db, _LAST_GIVEN) or "")
    for player in players:
        if player not in known:
            last = new[player] = next_car(last, [*known.values(), *new.values()])
    return known, new
