import fcntl
import os
from pathlib import Path

import pytest

from scorekeeper.hosts.offline.build import build_web
from tests.hosts.offline.hosting import PATH, FileHost


@pytest.fixture(scope="session")
def www(tmp_path_factory, worker_id):
    """A folder with the offline app at `PATH`: SCOREKEEPER_WWW, or one build for all workers."""
    if built := os.environ.get("SCOREKEEPER_WWW"):
        return Path(built)
    run_folder = tmp_path_factory.getbasetemp()
    folder = (run_folder if worker_id == "master" else run_folder.parent) / "www"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / PATH / "index.html").exists():
            build_web(folder / PATH, None, print)
    return folder


@pytest.fixture
def host(www):
    """Serves the offline app at `host.site`."""
    with FileHost(www) as started:
        yield started
