"""`scorekeeper` as a process of its own, on loopback addresses and with no display."""

import os
import queue
import re
import subprocess
import sys
import threading

PATIENCE = 60


class Running:
    def __init__(self, data, *flags, **environment):
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "LANGUAGE", "FLET_VIEW_PATH")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "scorekeeper", "--data", str(data), *map(str, flags)],
            env={**inherited, "LC_ALL": "C.UTF-8", "LANG": "C.UTF-8", **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.output = ""
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")

    def printed(self, pattern):
        """Waits for `pattern` in the output, and gives its last group."""
        while not (found := re.search(pattern, self.output)):
            line = self._lines.get(timeout=PATIENCE)
            assert line, f"it ended without printing {pattern!r}:\n{self.output}"
            self.output += line
        return found[found.lastindex or 0]

    @property
    def url(self):
        return self.printed(r"http://127\.0\.0\.1:\d+/")

    def link(self, role):
        return self.printed(rf"{role.title()}: (\S+)")

    def ended(self):
        """Its exit status. `output` is then complete."""
        status = self.process.wait(PATIENCE)
        self.output += "".join(iter(lambda: self._lines.get(timeout=PATIENCE), ""))
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
