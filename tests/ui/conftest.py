import pickle

import pytest

from scorekeeper.hosts.server import worker
from scorekeeper.hosts.server.server import Server
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from scorekeeper.ui import state, taps
from scorekeeper.ui.app import open_app
from tests.samples import example_game
from tests.ui.user import User


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
async def server(store, monkeypatch, caplog):
    monkeypatch.setattr(taps, "DOUBLE_TAP_SECONDS", -1)
    started = Server(Table(store), open_app, port=0, find_address=lambda: "127.0.0.2")
    yield started
    await started.close()
    assert [r.exc_text or r.message for r in caplog.get_records("call")] == []


@pytest.fixture
async def user(store, server):
    """At the board of the example game, after its two hands."""
    store.add(example_game(id="example"))
    return await User.arrive(server)


@pytest.fixture(autouse=True)
def _work_in_this_process(monkeypatch):
    """A job is still pickled both ways, but has ended when `User.settle` returns."""

    async def run(self, job):
        result, raised = pickle.loads(worker.outcome(worker.encode(job)))
        if raised:
            raise raised
        return result

    monkeypatch.setattr(worker.Worker, "run", run)
    monkeypatch.setattr(state, "NOTICE_LEAVES_WITHIN", 0)
