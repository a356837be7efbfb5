"""Safari acts only inside the tap, so each of these controls must carry its own action."""

import pytest

from scorekeeper.ui.screen import Frame
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.client_actions import link_action
from tests.hosts.server import client
from tests.hosts.server.client import controls
from tests.samples import DATA
from tests.ui.user import User

pytestmark = pytest.mark.anyio

PRINT = "/game/example/print"


def carried(user, name):
    """The service that the button names, which must be on the page, and the button's action."""
    button = next(one for label, one in user.buttons().items() if label.startswith(name))
    action = button["action"]
    (service,) = [one for one in controls(user.client.page) if one["_i"] == action["service_id"]]
    return service, action["method"], action["args"]


async def test_copy_and_send_carry_the_score(user, server):
    iphone = await User.arrive(server, PRINT, platform="ios")
    await iphone.tap("Blank sheets and other files")
    for name, kind, method, argument in [
        ("Copy", "Clipboard", "set", "data"),
        ("Send", "Share", "share_text", "text"),
    ]:
        service, called, args = carried(iphone, name)
        assert (service["_c"], called) == (kind, method)
        assert "2,825" in args[argument]
    await iphone.tap("Copy…")
    assert iphone.shows("Copied.")


async def test_with_no_share_sheet_send_copies_and_says_so(user, server):
    await server.sharing.start("example")
    guest = await User.arrive(server, PRINT, server.sharing.links.watch, platform="ios")
    linux = await User.arrive(server, PRINT, platform="linux")
    for visitor in (guest, linux):
        assert carried(visitor, "Send")[0]["_c"] == "Clipboard"
        await visitor.tap("Send")
        assert visitor.shows("Paste it into a message")


async def test_each_link_s_button_carries_that_link_even_once_replaced(user, server):
    await server.sharing.start("example")
    await user.go("/game/example/share")
    await server.sharing.replace_links()
    await user.settle()
    assert carried(user, "Copy the link: To score")[2] == {"data": server.sharing.links.score}
    assert carried(user, "Copy the link: To watch")[2] == {"data": server.sharing.links.watch}


async def test_import_carries_the_file_dialog_and_takes_its_result(server):
    user = await User.arrive(server, "/settings", platform="ios")
    picker, method, args = carried(user, "Import")
    assert (picker["_c"], method, args["with_data"]) == ("FilePicker", "pick_files", True)
    content = (DATA / "example.json").read_bytes()
    file = {"id": 0, "name": "backup.json", "size": len(content), "path": None, "bytes": content}
    await user.client.event(picker, "result", {"files": []})  # cancelled
    await user.client.event(picker, "result", {"files": [file]})
    await user.sees("1 game")


async def test_a_native_window_asks_for_the_file_from_python(server, monkeypatch):
    content = (DATA / "example.json").read_bytes()
    file = {"id": 0, "name": "backup.json", "size": len(content), "bytes": content}
    monkeypatch.setitem(client.ANSWERS, "pick_files", [file])
    user = await User.arrive(server, "/settings", web=False)
    assert not [one for one in controls(user.client.page) if "action" in one]
    await user.tap("Import…")
    await user.sees("1 game")


async def test_a_link_is_opened_by_its_own_button(server, monkeypatch):
    def frame(app):
        return Frame("Link", Button(app.look, "Open", link_action(app, "https://example.invalid/")))

    monkeypatch.setattr("scorekeeper.ui.app.current_frame", frame)
    service, method, args = carried(await User.arrive(server), "Open")
    assert (service["_c"], method) == ("UrlLauncher", "launch_url")
    assert args["url"] == {"url": "https://example.invalid/", "target": "_blank"}
