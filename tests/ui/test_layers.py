"""A screen writes only through `live`, so that the lock is taken and the other screens are told."""

import re
from pathlib import Path

import pytest

from scorekeeper import ui
from scorekeeper.store import Store

WRITES = {"import_archives", "restore", "dismiss_damage", "offer_restore_again", "writing"} | {
    name
    for name, method in vars(Store).items()
    if getattr(method, "__qualname__", "").startswith("_writes")
}


def direct_writes(source):
    return WRITES.intersection(re.findall(r"(?:seat|table)\.store\.(\w+)", source))


def test_no_screen_writes_to_the_store_itself():
    sources = {path: path.read_text("utf-8") for path in Path(ui.__file__).parent.rglob("*.py")}
    assert len(sources) > 50
    assert [path for path, source in sources.items() if direct_writes(source)] == []


@pytest.mark.parametrize("call", ["app.seat.store.delete(game.id)", "seat.store.restore()"])
def test_a_write_is_noticed(call):
    assert direct_writes(call)
