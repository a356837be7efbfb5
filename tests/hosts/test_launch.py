"""The command that opens the app, as a user runs it."""

import asyncio
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from scorekeeper.games.failure import Failure
from scorekeeper.hosts import desktop
from scorekeeper.hosts.server.server import Server
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from tests.hosts.running import Running
from tests.hosts.server.client import Client
from tests.samples import example_game

QUIET = ("--browser", "--no-open", "--port", "0")
TABLE = (*QUIET, "--table", "--host", "127.0.0.2")
SLOW = pytest.mark.slow  # each start of the app takes a second or two


@pytest.fixture
def data(tmp_path):
    with Store(tmp_path / "data") as store:
        store.add(example_game(id="example"))
    return store.folder


def program(path, code):
    path.write_text(f"#!{sys.executable}\nimport sys\n{code}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def browser_program(tmp_path):
    return program(tmp_path / "browser", "print('browser at', sys.argv[1])")


def shows(link, text):
    async def look():
        client = await Client.join(link)
        await client.sees(text)
        await client.leave()

    asyncio.run(look())


def listening(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    return {one.laddr.ip for one in sockets if one.status == "LISTEN"}


@pytest.mark.parametrize("stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=SLOW)])
def test_it_serves_on_loopback_only_and_stops_cleanly(data, stop):
    with Running(data, *QUIET) as app:
        shows(app.url, "2,825")
        assert listening(app) == {"127.0.0.1"}
        app.process.send_signal(stop)
        assert app.ended() == 0
        assert app.output == f"Listening on {app.url} (Ctrl-C to stop)\n"


def test_closing_writes_the_last_tap(data):
    async def tap_and_close(table):
        server = Server(table, None, port=0)
        table.drafts.edit(table.drafts.at("example"), lambda now: now.with_km(0, 650))
        await server.close()

    with Store(data) as store:
        asyncio.run(tap_and_close(Table(store)))
        assert Table(store).drafts.at("example").entry.km(0) == 650


@SLOW
def test_with_no_port_given_a_second_app_finds_another(data):
    with Running(data, "--browser", "--no-open") as first:
        taken = first.url
        with Running(data, "--browser", "--no-open") as second:
            assert second.url != taken


@SLOW
def test_a_busy_port_is_named(data):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        with Running(data, "--no-open", "--port", port) as app:
            assert app.ended() == 1
    assert f"Port {port} is in use" in app.output
    assert "Traceback" not in app.output


@SLOW
def test_an_address_that_makes_no_link_is_refused(data):
    with Running(data, *QUIET, "--table", "--host", "the kitchen") as app:
        assert app.ended() == 1
    assert "the kitchen cannot go in a link" in app.output


@SLOW
def test_a_newer_store_is_refused_before_anything_listens(data):
    with closing(sqlite3.connect(Store(data).path)) as database:
        database.execute("PRAGMA user_version = 999")
    with Running(data, *QUIET) as app:
        assert app.ended() == 1
    assert "newer" in app.output
    assert "http" not in app.output


@SLOW
def test_table_prints_three_links_that_outlast_a_kill(data):
    roles = ("host", "score", "watch")
    with Running(data, *TABLE) as app:
        links = [app.link(role) for role in roles]
        assert listening(app) == {"127.0.0.1", "127.0.0.2"}
    assert len(set(links)) == 3
    assert {urlsplit(link).hostname for link in links} == {"127.0.0.2"}

    with Running(data, *QUIET) as plain:
        plain.printed("Share it again, and the same links will work")
        assert listening(plain) == {"127.0.0.1"}

    with Store(data) as store:
        store.change("example", "end_game", lambda game: game.changed(ended=True))
    with Running(data, *TABLE) as app:
        assert [app.link(role) for role in roles] == links
        shows(links[2], "2,825")


@SLOW
def test_with_no_display_it_says_so_and_opens_the_browser(data, browser_program):
    with Running(data, "--port", 0, BROWSER=browser_program) as app:
        app.printed("there is no display: using the browser")
        assert app.printed(r"browser at (\S+)") == app.url


@SLOW
def test_with_table_the_browser_is_given_the_host_s_key(data, browser_program):
    flags = ("--browser", "--port", 0, "--table", "--host", "127.0.0.1")
    with Running(data, *flags, BROWSER=browser_program) as app:
        assert app.printed(r"browser at (\S+)") == app.link("host")


@SLOW
def test_a_client_that_cannot_be_downloaded_gives_way_to_the_browser(
    data, tmp_path, browser_program
):
    nowhere = {"HOME": str(tmp_path), "FLET_CLIENT_URL": (tmp_path / "missing").as_uri()}
    with Running(data, "--port", 0, DISPLAY=":99", BROWSER=browser_program, **nowhere) as app:
        app.printed(r"could not be downloaded \(.*No such file.*\): using the browser")
        assert app.printed(r"browser at (\S+)") == app.url
        assert "Traceback" not in app.output


@SLOW
def test_a_client_that_dies_gives_way_to_the_browser(data, tmp_path, browser_program):
    program(tmp_path / "flet", "sys.exit(127)")
    window = {"DISPLAY": ":99", "FLET_VIEW_PATH": str(tmp_path)}
    with Running(data, "--port", 0, BROWSER=browser_program, **window) as app:
        app.printed("did not start: using the browser")
        assert app.printed(r"browser at (\S+)") == app.url


def test_a_client_that_hangs_is_given_up(tmp_path, monkeypatch):
    program(tmp_path / "flet", "import time; time.sleep(600)")
    monkeypatch.setenv("FLET_VIEW_PATH", str(tmp_path))
    monkeypatch.setattr(desktop, "SECONDS_TO_APPEAR", 0.1)
    before = psutil.Process().children()
    with pytest.raises(Failure, match="did not start"):
        asyncio.run(desktop.show_window("http://127.0.0.1:1/", asyncio.Event()))
    assert set(psutil.Process().children()) <= set(before)


def test_the_window_shows_the_game_and_closing_it_ends_the_app(data, tmp_path, pytestconfig):
    program(
        tmp_path / "flet",
        f"""
sys.path.insert(0, {str(pytestconfig.rootpath)!r})
import asyncio
from tests.hosts.server.client import Client
async def window():
    client = await Client.join(sys.argv[1], origin=None, page={{"web": False}})
    await client.sees("2,825")
    print("the window showed the totals")
asyncio.run(window())
""",
    )
    with Running(data, "--port", 0, DISPLAY=":99", FLET_VIEW_PATH=str(tmp_path)) as app:
        assert app.ended() == 0
    assert "the window showed the totals" in app.output
    assert "browser" not in app.output


@SLOW
def test_closing_the_terminal_closes_the_window(data, tmp_path):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # or the app would inherit a nohup of the tests
    program(
        tmp_path / "flet", "import os, time; print('pid', os.getpid(), flush=True); time.sleep(600)"
    )
    with Running(data, "--port", 0, DISPLAY=":99", FLET_VIEW_PATH=str(tmp_path)) as app:
        window = int(app.printed(r"pid (\d+)"))
        for _ in range(2):  # from the terminal, then from its shell
            app.process.send_signal(signal.SIGHUP)
        app.ended()
    assert not psutil.pid_exists(window)
    assert "Traceback" not in app.output
