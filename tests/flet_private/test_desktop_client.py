"""What `desktop_client.py` assumes of flet-desktop, with a stand-in served on loopback."""

import asyncio
import io
import sys
import tarfile
from unittest.mock import Mock

import pytest

from scorekeeper.flet_private import desktop_client
from scorekeeper.flet_private.desktop_client import download_client, running_client

pytestmark = pytest.mark.anyio


@pytest.fixture
async def release(tmp_path, monkeypatch):
    """Serves a client that writes down its address. It stalls halfway while `stalls` is set."""
    program = f"#!/bin/sh\necho $1 > {tmp_path / 'opened'}\n".encode()
    archive, entry = io.BytesIO(), tarfile.TarInfo("flet/flet")
    entry.size, entry.mode = len(program), 0o755
    with tarfile.open(fileobj=archive, mode="w:gz") as packing:
        packing.addfile(entry, io.BytesIO(program))
    content = archive.getvalue()

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        server.requests += 1
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n" + content[: 50 if server.stalls else None])
        if server.stalls:
            await reader.read()
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        server.requests, server.stalls = 0, False
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setenv("FLET_CLIENT_URL", f"http://127.0.0.1:{port}/")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.delenv("FLET_VIEW_PATH", raising=False)
        yield server


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is laid out as Linux's client")
async def test_the_client_is_downloaded_once_and_started_on_our_address(release, tmp_path):
    await download_client()
    async with running_client("http://127.0.0.1:1/key") as client:
        await client.wait()
    assert (tmp_path / "opened").read_text() == "http://127.0.0.1:1/key\n"
    assert release.requests == 1


async def test_a_download_is_given_up_when_bytes_stop_and_says_why(release, monkeypatch):
    release.stalls = True
    monkeypatch.setattr(desktop_client, "SECONDS_OF_SILENCE", 0.2)
    with pytest.raises(OSError, match="timed out"):
        await download_client()


def test_on_windows_the_window_joins_a_job_that_ends_with_us():
    """With a stand-in for Windows: the constants and offsets are those of its winnt.h."""
    kernel32 = Mock()
    desktop_client.end_with_this_process(4321, kernel32)
    job, information_class, limits, size = kernel32.SetInformationJobObject.call_args.args
    assert (information_class, size) == (9, 144)
    assert int.from_bytes(bytes(limits)[16:20], "little") == 0x2000
    assert kernel32.OpenProcess.call_args.args[2] == 4321
    kernel32.AssignProcessToJobObject.assert_called_once_with(job, kernel32.OpenProcess())
    kernel32.CloseHandle.assert_not_called()
