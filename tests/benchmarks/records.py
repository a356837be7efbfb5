"""How the record book's screens and a merge grow with the store, as ratios within one run.

python -m tests.benchmarks.records

Each screen is opened through Flet's protocol, in turns, on 500 games and on 5,000, over five years:
first among 50 players, then among the same four. Then a name is merged in 100 games and in 1,000.
It counts processor time, the server being in this process, so that a busy machine matters less.
Exits with 1 on a miss.
"""

import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.game import Game, PlayedHand, Side
from scorekeeper.hosts.server.server import Server
from scorekeeper.live import records
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from scorekeeper.ui import taps
from scorekeeper.ui.app import open_app
from scorekeeper.ui.navigation import as_segment
from tests.hosts.server.client import PATIENCE, is_flet_s
from tests.samples import DATA
from tests.ui.user import User

SMALL, LARGE, SCREEN_GOAL = 500, 5000, 0.150
FEW, MANY, MERGE_GOAL = 100, 1000, 11
YEARS, RUNS, MERGE_RUNS = 5, 7, 3
FIRST_NAMES = "Léa Hugo Camille Thomas Mamie Zoë Gaspard Inès Baptiste Margot"
LAST_NAMES = "Martin Dubois Leroy Garnier Faure"
PLAYERS = [f"{first} {last}" for last in LAST_NAMES.split() for first in FIRST_NAMES.split()]
TODAY = date.today()


def games(count, players, guest=None):
    """Two teams of two, with hands really played. `guest` takes a seat in each."""
    chance = random.Random(count)
    played = [
        json.loads(line)["game"] for line in (DATA / "bsd-mille.jsonl").read_bytes().splitlines()
    ]
    hands = cycle([PlayedHand(**hand) for game in played for hand in game["hands"]])
    for n in range(count):
        names = chance.sample(players, 4)
        names[0] = guest or names[0]
        sides = [Side(players=names[:2]), Side(players=names[2:])]
        game = Game(race=700, sides=sides, hands=list(islice(hands, 4)), ended=True)
        yield edits.set_date(game, TODAY - timedelta(n * YEARS * 365 // count))


def screens():
    """Each screen's address, and the button whose tap is timed if it is not the opening."""
    player = f"/statistics/{as_segment(PLAYERS[0])}"
    rivalry = f"{player}/against/{as_segment(PLAYERS[1])}"
    return {
        "book, this year": ("/statistics", None),
        "book, all time": ("/statistics", "All time"),
        "a player, all time": (player, "All time"),
        "a rivalry, all time": (rivalry, "All time"),
        "history": ("/history", None),
        "history, a year": ("/history", str(TODAY.year)),
        "players": ("/players", None),
        "name and car": (player.replace("statistics", "players"), None),
        "a past game": ("/history/add", None),
    }


async def timed(user, route, button):
    """Processor seconds from the new address, or the tap, until the screen has been sent."""
    client = user.client
    await user.go("/history/deleted")
    if button:
        await user.go(route)
        while button not in user.buttons():
            await client.read()
        event = client.event(user.buttons()[button], "click")
    else:
        await client.set(client.page, route=route)
        event = client.event(client.page, "route_change", {"route": route})
    start = time.process_time()
    await event
    async with asyncio.timeout(PATIENCE):
        while not is_flet_s(data := await client.socket.recv()) or len(data) < 500:
            if is_flet_s(data):  # a short message that is not the screen
                await client.take(data)
    taken = time.process_time() - start
    await client.take(data)
    await user.settle()
    return taken


async def time_screens(stores):
    taps.DOUBLE_TAP_SECONDS = -1
    servers = [Server(Table(store), open_app, port=0) for store in stores]
    users = [await User.arrive(server) for server in servers]
    print(f"{'Screen':22}{SMALL:>6} games{LARGE:>7} games")
    met = []
    for name, (route, button) in screens().items():
        gc.collect()
        gc.freeze()  # or a full collection lands on one store's turn each time
        runs = [[await timed(user, route, button) for user in users] for _ in range(RUNS)]
        small, large = map(median, zip(*runs, strict=True))
        met.append(large < SCREEN_GOAL and large / small <= LARGE / SMALL)
        print(f"{name:22}{small * 1000:9.1f} ms{large * 1000:10.1f} ms  {large / small:.1f}×")
    for server in servers:
        await server.close()
    print(f"The goal is under {SCREEN_GOAL * 1000:.0f} ms, and at most {LARGE // SMALL}×")
    return all(met)


def merged(store, name):
    gc.collect()
    start = time.process_time()
    change = records.rename(store, records.preview_renaming(store, name, "Papi"))
    taken = time.process_time() - start
    store.take_back(change)
    return taken


def time_merges(store):
    for count, name in ((10, "Papi"), (FEW, f"Papy {FEW}"), (MANY, f"Papy {MANY}")):
        store.import_archives([Archive(games=list(games(count, PLAYERS, name)))])
    runs = [[merged(store, f"Papy {n}") for n in (FEW, MANY)] for _ in range(MERGE_RUNS)]
    few, many = map(median, zip(*runs, strict=True))
    print(f"A merge of {FEW} games: {few * 1000:.0f} ms.", end=" ")
    print(f"Of {MANY}: {many * 1000:.0f} ms = {many / few:.1f}× (goal {MERGE_GOAL}×)")
    return many / few <= MERGE_GOAL


async def main(scratch):
    met = []
    for players in (PLAYERS, PLAYERS[:4]):
        print(f"{len(players)} players")
        folder = scratch / str(len(players))
        with (
            Store(folder / "a", backups=False) as small,
            Store(folder / "b", backups=False) as large,
        ):
            for store, count in ((small, SMALL), (large, LARGE)):
                store.import_archives([Archive(games=list(games(count, players)))])
            met.append(await time_screens([small, large]))
            if players is PLAYERS:
                met.append(time_merges(large))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch))))
