"""Downloads and starts Flet's desktop client, which Flet itself does only inside `ft.run`."""

import asyncio
import ctypes
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

SECONDS_OF_SILENCE = 20
# Flet's download has no timeout and cannot be cancelled, so it runs in a process of its own.
_DOWNLOAD = """
import socket, sys, tempfile, flet_desktop
tempfile.tempdir = sys.argv[1]
socket.setdefaulttimeout(float(sys.argv[2]))
try:
    flet_desktop.ensure_client_cached()
except Exception as error:
    sys.exit(str(getattr(error, "reason", None) or error))
"""


async def download_client() -> None:
    """Fetches the client if it is not here, however slowly. Raises OSError with the cause."""
    if os.environ.get("FLET_VIEW_PATH"):
        return
    with TemporaryDirectory() as folder:  # Flet leaves the archive behind, whole or not
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _DOWNLOAD, folder, str(SECONDS_OF_SILENCE)),
            stdin=DEVNULL,
            stderr=PIPE,
        )
        try:
            _, said = await process.communicate()
        finally:
            await _kill(process)
    if process.returncode:
        raise OSError(said.decode(errors="replace").strip().rpartition("\n")[2])


@asynccontextmanager
async def running_client(url: str) -> AsyncIterator[asyncio.subprocess.Process]:
    """Opens a window on `url`, and closes it on exit. Raises OSError if it cannot be started."""
    import flet_desktop

    process, pid_file = await flet_desktop.open_flet_view_async(url, None, False)
    try:
        if sys.platform == "win32":
            end_with_this_process(process.pid, ctypes.WinDLL("kernel32"))
        yield process
    finally:
        flet_desktop.close_flet_view(pid_file)
        await _kill(process)


def end_with_this_process(pid: int, kernel32: ctypes.CDLL) -> None:
    """Has Windows end the window when we end. Closing the console leaves us no time to."""
    extended_limits, kill_on_close, set_quota_and_terminate = 9, 0x2000, 0x0101
    limits = (ctypes.c_uint32 * 36)()  # a 64-bit JOBOBJECT_EXTENDED_LIMIT_INFORMATION
    limits[4] = kill_on_close  # its LimitFlags
    job = kernel32.CreateJobObjectW(None, None)  # left open: Windows closes it when we end
    kernel32.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
    kernel32.AssignProcessToJobObject(job, kernel32.OpenProcess(set_quota_and_terminate, 0, pid))


async def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
