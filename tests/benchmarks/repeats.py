"""How an import's time grows when a file repeats one name or one id, and a bulk change's cost.

python -m tests.benchmarks.repeats

Exits with 1 if four times the items cost more than six times the time.
"""

import sys
import tempfile
import time
from pathlib import Path

from scorekeeper.games.archive import Archive
from scorekeeper.games.favourites import HouseRules
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store
from tests.store.plays import game_of

SMALL, LARGE, LIMIT = 500, 2000, 6


def house_rules(store, count):
    many = [HouseRules(name="Ours", rules=CLASSIC.changed(trip=n)) for n in range(count)]
    return lambda: store.import_archives([Archive(house_rules=many)])


def versions(store, count, keep=None):
    archive = Archive(games=[game_of(id="one", hands=[(n, 0)]) for n in range(count)])
    return lambda: store.import_archives([archive], keep=keep)


def versions_keeping_theirs(store, count):
    return versions(store, count, "theirs")


def rename_and_take_back(store, count):
    games = [game_of(hands=[(n, 0)]) for n in range(count)]
    store.import_archives([Archive(games=games)])
    return lambda: store.take_back(store.rename_player("Léa", "Léonie"))


def seconds(prepare, count):
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder), backups=False) as store:
        work = prepare(store, count)
        start = time.process_time()
        work()
        return time.process_time() - start


def main():
    print(f"{'CPU seconds, best of 2':26}{SMALL:8}{LARGE:8}")
    ratios = []
    for prepare in (house_rules, versions, versions_keeping_theirs, rename_and_take_back):
        small, large = (min(seconds(prepare, count) for _ in "12") for count in (SMALL, LARGE))
        ratios.append(large / small)
        print(f"{prepare.__name__:26}{small:8.2f}{large:8.2f}{ratios[-1]:7.1f}x")
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
