"""The client's files, under a path that changes with them so that browsers keep them for good."""

import asyncio
import gzip
import hashlib
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path

from starlette.responses import FileResponse, Response, StreamingResponse

from scorekeeper.hosts import shell

# Not from `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".json": "application/json",
    ".png": "image/png",
}
_COMPRESSED_ALREADY = {".png", ".woff2"}
# What Chromium and Safari ask for that takes long to compress.
_LARGEST = ["main.dart.wasm", "canvaskit/skwasm.wasm", "main.dart.js", "canvaskit/canvaskit.wasm"]
_CHUNK = 512 * 1024


class _File(FileResponse):
    chunk_size = _CHUNK


class Statics:
    def __init__(self) -> None:
        self._files = shell.files()
        self._gzipped: dict[str, asyncio.Future[bytes]] = {}
        stats = [(name, path.stat()) for name, path in self._files.items()]
        state = repr([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])
        self.base = f"/static/{hashlib.sha256(state.encode()).hexdigest()[:12]}/"

    async def warm_up(self) -> None:
        """Compresses while the guests are still taking out their phones."""
        for name in _LARGEST:
            await self._compressed(name)

    async def response(self, name: str, *, compress: bool) -> Response:
        path = self._files.get(name)
        if path is None:
            return Response(status_code=404)
        headers = {
            "content-type": _TYPES.get(path.suffix, "application/octet-stream"),
            "cache-control": "public, max-age=31536000, immutable",
            "vary": "accept-encoding",
        }
        if not compress or path.suffix in _COMPRESSED_ALREADY:
            return _File(path, headers=headers)
        content = await self._compressed(name)
        headers |= {"content-encoding": "gzip", "content-length": str(len(content))}
        return StreamingResponse(_chunks(content), headers=headers)

    async def _compressed(self, name: str) -> bytes:
        if name not in self._gzipped:
            loop = asyncio.get_running_loop()
            self._gzipped[name] = loop.run_in_executor(None, _gzip, self._files[name])
        return await asyncio.shield(self._gzipped[name])


@cache
def _gzip(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)


async def _chunks(content: bytes) -> AsyncIterator[memoryview]:
    """In pieces, so that a slow reader holds one piece in our buffers and not the whole file."""
    for start in range(0, len(content), _CHUNK):
        yield memoryview(content)[start : start + _CHUNK]
