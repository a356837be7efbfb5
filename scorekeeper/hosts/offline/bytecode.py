"""Compiles Python ahead of time, so that a phone does not do it at every start.

Bytecode belongs to one version of Python, so the compiler is Pyodide itself, run by node.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from scorekeeper.hosts.offline.files import Files, read_folder, write_folder

SCRIPT = Path(__file__).with_name("bytecode.mjs")


class Unavailable(Exception):
    """The site works without bytecode, so this never fails a build."""


def compiled(groups: dict[str, Files], pyodide: Path) -> dict[str, Files]:
    """The same groups, with a `.pyc` in place of each `.py`."""
    node = shutil.which("node")
    if node is None:
        raise Unavailable("node: not found")
    with tempfile.TemporaryDirectory() as scratch:
        for group, files in groups.items():
            write_folder(files, Path(scratch, group))
        try:
            run = subprocess.run(
                [node, SCRIPT, pyodide / "pyodide.mjs", scratch],
                capture_output=True,
                text=True,
                errors="replace",
                timeout=600,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Unavailable(f"node: {error}") from error
        if run.returncode:
            raise Unavailable("node: " + run.stderr.strip().rpartition("\n")[2][:200])
        return {group: read_folder(Path(scratch, group)) for group in groups}
