"""What somebody's PDF costs another screen, as a ratio within one run.

python -m tests.benchmarks.worker

A watcher asks for the form of a 200-hand game while the host opens and leaves the menu. Quiet and
busy spells take turns, so that a busy machine slows both alike. It exits with 1 on a miss.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.scoring.values import MAX_POINTS
from scorekeeper.store import Store
from tests.hosts.running import Running
from tests.hosts.server.client import Client, says
from tests.samples import example_game

HANDS, FORMS, QUIET_TAPS, GOAL = 200, 2, 6, 2
BETWEEN_TAPS = 0.45  # seconds: a quicker second tap is ignored
FORM, READY = "PDF form, to carry on in", "Your file is ready"


async def tap(host):
    """Seconds from a tap on Menu until the menu is there."""
    await asyncio.sleep(BETWEEN_TAPS)
    button = await host.button("Menu")
    start = time.perf_counter()
    await host.event(button, "click")
    await host.sees("Score sheet")
    taken = time.perf_counter() - start
    await asyncio.sleep(BETWEEN_TAPS)
    await host.tap("Back")
    await host.button("Menu")
    return taken


async def measure(app):
    host = await Client.join(app.link("host"))
    await tap(host)
    quiet, busy, forms = [], [], []
    for _ in range(FORMS):
        quiet += [await tap(host) for _ in range(QUIET_TAPS)]
        watcher = await Client.join(app.link("watch"), page={"route": "/game/long/print"})
        await watcher.tap("Other files")
        await watcher.button(FORM)
        await asyncio.sleep(BETWEEN_TAPS)
        start = time.perf_counter()
        await watcher.tap(FORM)
        making = asyncio.create_task(watcher.sees(READY))
        while not making.done():
            busy.append(await tap(host))
        assert says(watcher.page, READY), making.exception()
        forms.append(time.perf_counter() - start)
        await watcher.leave()
    await host.leave()
    ratio = median(busy) / median(quiet)
    print(f"A form of {HANDS} hands takes {median(forms):.1f} s. Another screen's tap:")
    for name, times in (("usually", quiet), ("meanwhile", busy)):
        print(f"  {name}: median {median(times) * 1000:.0f} ms,", end=" ")
        print(f"slowest {max(times) * 1000:.0f} ms, of {len(times)}")
    print(f"  = {ratio:.2f}× (goal {GOAL}×)")
    return ratio <= GOAL


def main():
    hands = example_game().hands * (HANDS // 2)
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder)) as store:
            store.add(
                example_game(id="long", rules=CLASSIC.changed(target=MAX_POINTS), hands=hands)
            )
        flags = ("--browser", "--no-open", "--port", 0, "--table", "--host", "127.0.0.2")
        with Running(folder, *flags) as app:
            sys.exit(not asyncio.run(measure(app)))


if __name__ == "__main__":
    main()
