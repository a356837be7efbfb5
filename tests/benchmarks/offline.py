"""The offline app's start beside a bare Flet page on Pyodide, as ratios within one run.

python -m tests.benchmarks.offline [chromium] [firefox] [webkit] [slow] [served] [--starts N]

Each page has a new profile, and each start a newly opened browser that no driver slows. The two
pages take turns. Ours has a game under way. A start runs from the navigation until the buttons
are in the accessibility tree with nothing over them; then one is tapped. In a second start of ours
the tap comes on the loading page. Bytes are those that the host sent, uncompressed. `slow` adds a
Chromium paused for 15 ms in every 20: its own setting would leave Python's worker at full speed.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from scorekeeper.hosts.offline.build import build_web
from scorekeeper.store import Store
from tests.benchmarks.bare_pyodide import build_bare
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.webdriver import FIREFOX_PREFERENCES, desktop, program
from tests.hosts.offline.hosting import FileHost
from tests.samples import example_game

WATCH = f"<script>{(Path(__file__).parent / 'start_watch.js').read_text()}</script>"
GOALS = {"chromium": 0.40, "firefox": 0.50, "webkit": 0.50}
PAD_GOALS = {"chromium": 0.42}
STEPS = ("totals", "python", "app", "flutter", "sent", "drawn")
PATIENCE = 300


def build(www):
    build_bare(www / "bare", "/bare/")
    build_web(www / "ours", None, lambda step: None)
    add_watch(www)


def add_watch(www):
    for path in ("bare/index.html", "ours/index.html", "ours/service-worker.js"):
        script = json.dumps(WATCH)[1:-1] if path.endswith(".js") else WATCH
        (www / path).write_text((www / path).read_text().replace("<head>", "<head>" + script, 1))
    (www / "left.html").write_text("<script>fetch('/report', {method: 'POST', body: 0})</script>")
    with Store(www / "data") as store:
        store.add(example_game())
    (www / "store").write_bytes(store.path.read_bytes())
    (www / "store-name").write_text(store.path.name)


def command(engine, home):
    """What opens a URL, in a window of a phone's size or the nearest that the browser allows."""
    if engine == "webkit":
        return [program("MiniBrowser"), "--geometry=390x900"]
    if engine == "firefox":
        lines = (f"user_pref({json.dumps(one)[1:-1]});" for one in FIREFOX_PREFERENCES.items())
        (home / "user.js").write_text("\n".join(lines))
        return [program("firefox-esr"), "--profile", home, "--width", "390", "--height", "900"]
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
    quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update"]
    root = ["--no-sandbox"] if os.geteuid() == 0 else []
    window = ["--headless", "--window-size=390,900", "--lang=en", "--enable-unsafe-swiftshader"]
    return [path, *FLAGS, *quiet, *root, *window, f"--user-data-dir={home}"]


@contextmanager
def slowed(browser):
    """Lets the browser's processes run for a quarter of the time."""

    def pause_and_resume():
        while not ended.is_set():
            os.killpg(browser.pid, signal.SIGSTOP)
            time.sleep(0.015)
            os.killpg(browser.pid, signal.SIGCONT)
            time.sleep(0.005)

    ended = threading.Event()
    thread = threading.Thread(target=pause_and_resume)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


class Device:
    """One browser profile, which only ever opens one of the two pages."""

    def __init__(self, engine, page, host, home, environment):
        self.url, self.host = f"{host.url}/{page}/", host
        self.command, self.environment = command(engine, home), environment
        # Chromium takes SIGTERM for a shutdown, and does not finish writing its profile.
        self.quit = signal.SIGINT if engine == "chromium" else signal.SIGTERM

    def start(self, query="", slow=False):
        """The page's times in ms, the processor time used until then, and the bytes sent."""
        self.host.sent.clear()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        arguments = [*self.command, self.url + query]
        with subprocess.Popen(arguments, env=self.environment, process_group=0, **quiet) as browser:
            process = psutil.Process(browser.pid)
            try:
                with slowed(browser) if slow else ExitStack():
                    figures = json.loads(self.host.posted.get(timeout=PATIENCE))
                figures["processor"] = 0
                for one in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        figures["processor"] += 1000 * sum(one.cpu_times()[:2])
                self.host.posted.get(timeout=PATIENCE)
                time.sleep(1.5 if query == "?first" else 0.5)
            finally:
                children = process.children(recursive=True)
                browser.send_signal(self.quit)
                for one in psutil.wait_procs([process, *children], timeout=8)[1]:
                    one.kill()
        # What the service worker asks for begins with its own script, after the first screen.
        paths, sizes = [path for path, _ in self.host.sent], [size for _, size in self.host.sent]
        late = (n for n, path in enumerate(paths) if path.startswith("/ours/service-worker.js"))
        return figures | {"bytes": sum(sizes[: next(late, None)]), "all bytes": sum(sizes)}


def row(label, ours, bare=None, goal=None):
    """Prints a figure, or a ratio. False if its goal is missed."""
    value = ours / bare if bare else ours
    met = goal is None or value <= goal
    ratio = f"{bare:12,.0f}   {value:.2f}×" if bare else " " * 20
    verdict = f"   goal {goal:,}: {'met' if met else 'MISSED'}" if goal else ""
    print(f"  {label:46}{ours:12,.0f}{ratio}{verdict}", flush=True)
    return met


def measure(engine, host, folder, starts, slowed_too):
    print(f"{engine:48}{'ours':>12}{'bare':>12}")
    with ExitStack() as stack:
        devices = []
        for page in ("ours", "bare"):
            home = folder / f"{engine}-{page}"
            devices.append(Device(engine, page, host, home, stack.enter_context(desktop(home))))
        first = [device.start("?first") for device in devices]
        later, to_the_pad = [], []
        for _ in range(starts):
            later.append([device.start() for device in devices])
            to_the_pad.append(devices[0].start("?pad")["answer"])
        slow = None
        if slowed_too and engine == "chromium":
            slow = [device.start(slow=True) for device in devices]

    def typical(key):
        return [median(pair[n].get(key, 0) for pair in later) for n in (0, 1)]

    met = [
        row("first visit (ms)", *(one["screen"] for one in first)),
        row("bytes before the first screen", *(one["bytes"] for one in first)),
        row("bytes once all is cached", first[0]["all bytes"], goal=42_000_000),
        row(f"later start, median of {starts} (ms)", *typical("screen"), GOALS[engine]),
        row("pad ready, tapped on the board (ms)", *typical("answer")),
        row(
            "pad ready, tapped on the loading page (ms)",
            median(to_the_pad),
            typical("answer")[1],
            PAD_GOALS.get(engine),
        ),
        row("processor time, with the browser's own (ms)", *typical("processor")),
    ]
    steps = ", ".join(f"{step} {typical(step)[0]:,.0f}" for step in STEPS)
    restored = sum("from snapshot" in ours for ours, _ in later)
    print(f"  ours, ms until: {steps}; {restored} of {starts} from the snapshot")
    if slow:
        row("later start, slowed four times (ms)", *(one["screen"] for one in slow))
        met.append(row("last totals readable during it (ms)", slow[0]["totals"], goal=1000))
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all of them by default")
    parser.add_argument("--starts", type=int, default=5)
    options = parser.parse_args()
    parts = options.parts or [*GOALS, "slow", "served"]
    met = True
    if engines := [part for part in parts if part in GOALS]:
        with tempfile.TemporaryDirectory() as scratch, FileHost(Path(scratch, "www")) as host:
            build(host.folder)
            for engine in engines:
                met &= measure(engine, host, Path(scratch), options.starts, "slow" in parts)
    if "served" in parts:
        subprocess.run([sys.executable, "-m", "tests.benchmarks.app", "start"], check=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
