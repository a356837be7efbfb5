"""Finds Chromium, or installs it, or says how to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Whatever a page asks for, nothing leaves this machine. The tests still see the attempt.
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*",
    "--disable-quic",
]


def _installed(playwright):
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


def find_chromium(playwright):
    if chosen := os.environ.get("SCOREKEEPER_CHROMIUM"):
        if not Path(chosen).is_file():
            raise RuntimeError(f"SCOREKEEPER_CHROMIUM names no file: {chosen}")
        return chosen
    installers = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]])
    said = ""
    for commands in installers:
        if found := _installed(playwright):
            return found
        for command in commands:
            done = subprocess.run(command, capture_output=True, text=True, timeout=900)
            said += f"\n{' '.join(command)}: exit {done.returncode} {done.stderr[-400:]}"
    if found := _installed(playwright):
        return found
    raise RuntimeError(
        "The browser tests need Chromium, and it could not be installed. Install it with your "
        f"package manager, or set SCOREKEEPER_CHROMIUM to its path.{said}"
    )


def launch(playwright, path=None):
    return playwright.chromium.launch(executable_path=path or find_chromium(playwright), args=FLAGS)
