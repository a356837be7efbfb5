"""The offline build beside a bare Flet page on Pyodide, as ratios within one run.

python -m tests.benchmarks.offline

Each round opens both in turn, each in a new Chromium profile at phone size. A first visit ends
when the first screen is in the accessibility tree with nothing over it. A later start is in a
reopened browser, ours on a game under way. A tap runs from the click to the change in that tree.
Bytes are those that the host sent, uncompressed. It exits with 1 if a goal is missed.
"""

import re
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from scorekeeper.hosts.offline.build import build_web
from tests.benchmarks.bare_pyodide import build_bare
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.player import PHONE, US, Player
from tests.hosts.offline.hosting import FileHost
from tests.samples import DATA

ROUNDS = 3
TAPS = 14
MOST_BYTES = 40_000_000

STOPWATCH = """
window.taps = [];
let clicked;
addEventListener("click", (event) => (clicked = event.isTrusted && event.timeStamp), true);
window.firstScreen = new Promise((resolve) => {
  const look = setInterval(() => {
    document.querySelector("flt-semantics-placeholder")?.click();
    const tree = document.querySelector("flt-semantics-host");
    if (document.getElementById("loading") || !tree?.querySelector("[role=button]")) return;
    clearInterval(look);
    resolve(performance.now());
    // Focus also changes the tree, so a tap counts once what the tree says has changed.
    const words = () =>
      tree.textContent + [...tree.querySelectorAll("[aria-label]")].map((one) => one.ariaLabel);
    let before = words();
    new MutationObserver(() => {
      const now = performance.now();
      if (before === (before = words()) || !clicked) return;
      taps.push(now - clicked);
      clicked = null;
    }).observe(tree, { subtree: true, childList: true, characterData: true, attributes: true });
  }, 20);
});
"""


@contextmanager
def visit(playwright, profile, url):
    """Gives a player at the first screen, and how long that took."""
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(playwright), args=FLAGS, viewport=PHONE, locale="en"
    ) as context:
        page = context.pages[0]
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        yield Player(page), page.evaluate("firstScreen")


def tap_times(player, names):
    player.page.wait_for_timeout(500)
    player.page.evaluate("taps.length = 0")
    for count in range(1, TAPS + 1):
        player.tap(names[count % len(names)])
        player.page.wait_for_function(f"taps.length >= {count}")
        player.page.wait_for_timeout(400)
    return player.page.evaluate("taps")


def bytes_sent(host):
    return sum(size for _, size in host.sent)


def bare_round(playwright, host, profile, figures):
    host.sent.clear()
    with visit(playwright, profile, f"{host.url}/bare/") as (_, taken):
        figures["first visit"].append(taken)
        figures["bytes"].append(bytes_sent(host))
    with visit(playwright, profile, f"{host.url}/bare/") as (player, taken):
        figures["later start"].append(taken)
        figures["taps"] += tap_times(player, ["Tap"])


def our_round(playwright, host, profile, figures):
    host.sent.clear()
    with visit(playwright, profile, f"{host.url}/ours/") as (player, taken):
        figures["first visit"].append(taken)
        # What the service worker asks for begins with its own script, after the first screen.
        paths = [path.split("?")[0] for path, _ in host.sent] + ["/ours/service-worker.js"]
        before = host.sent[: paths.index("/ours/service-worker.js")]
        figures["bytes"].append(sum(size for _, size in before))
        player.page.evaluate(
            "navigator.serviceWorker.ready.then(() => location.hash = '/settings')"
        )
        figures["all bytes"].append(bytes_sent(host))
        player.upload(re.compile("^Import a file"), DATA / "example.json")
        player.sees("1 game added")
    with visit(playwright, profile, f"{host.url}/ours/") as (player, taken):
        figures["later start"].append(taken)
        player.open_pad(3)
        figures["taps"] += tap_times(player, [f"Safeties: {n}, {US}" for n in (1, 2)])


def main():
    bare, ours = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        build_bare(folder / "www" / "bare", "/bare/")
        build_web(folder / "www" / "ours", None, print)
        with FileHost(folder / "www") as host:
            for n in range(ROUNDS):
                bare_round(playwright, host, folder / f"bare-{n}", bare)
                our_round(playwright, host, folder / f"ours-{n}", ours)

    rows = [
        ("first screen, first visit (ms)", "first visit", median, 1.4),
        ("first screen, later start (ms)", "later start", median, 1.4),
        ("tap to screen, median (ms)", "taps", median, 1.5),
        ("tap to screen, 95th percentile (ms)", "taps", lambda ms: quantiles(ms, n=20)[-1], 1.5),
        ("before the first screen (bytes)", "bytes", median, 1.1),
    ]
    print(f"{'':38}{'bare':>12}{'ours':>12}   ratio   goal")
    met = max(ours["all bytes"]) <= MOST_BYTES
    for label, key, summary, goal in rows:
        theirs, mine = summary(bare[key]), summary(ours[key])
        print(f"{label:38}{theirs:12,.0f}{mine:12,.0f}   {mine / theirs:.2f}×   {goal}×")
        met &= mine / theirs <= goal
    print(f"{'once all is cached (bytes)':50}{max(ours['all bytes']):12,}   at most {MOST_BYTES:,}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
