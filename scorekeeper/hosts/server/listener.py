"""Uvicorn on one socket, with the limits that can only be held below ASGI."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from time import monotonic
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Scope
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from scorekeeper.hosts.server import limits
from scorekeeper.hosts.server.addresses import Address

_WIRE = "scorekeeper.wire"
_SECONDS_TO_SAY_GOODBYE = 1


class Wire(WebSocketsSansIOProtocol):
    """A websocket, held to a guest's limits until it is known to be the host's."""

    _bytes: limits.Allowance | None

    @staticmethod
    def of(scope: Scope) -> "Wire":
        return cast(Wire, scope["state"][_WIRE])

    def trust(self) -> None:
        self._bytes = None
        self.conn.max_message_size = limits.HOST_MESSAGE_BYTES

    def post(self, frame: bytes) -> None:
        """Writes at once. An awaited send would wait until every other screen had been drawn."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_binary(frame)
            self.transport.write(b"".join(self.conn.data_to_send()))

    @property
    def unsent(self) -> int:
        return 0 if self.disconnected else self.transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._bytes = limits.Allowance(limits.BYTES_PER_SECOND, limits.BYTE_BURST)

    def data_received(self, data: bytes) -> None:
        if self._bytes and not self._bytes.spend(len(data)):
            self.transport.abort()
        else:
            super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        self.app_state = {_WIRE: self}
        super().handle_connect(event)

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        # A plain close waits for ever on a peer that has stopped reading.
        if not self.disconnected:
            self.loop.call_later(_SECONDS_TO_SAY_GOODBYE, self._hang_up)

    def keepalive_timeout(self) -> None:
        self._hang_up()

    def _hang_up(self) -> None:
        if not self.disconnected:
            self.transport.abort()


class _Http(H11Protocol):
    """Makes room instead of refusing, so that idle connections can keep nobody out."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.since, self.peer = monotonic(), self.client[0] if self.client else ""
        plain = [one for one in self.connections if isinstance(one, _Http)]
        if len(plain) > limits.PLAIN_CONNECTIONS:
            held = Counter(one.peer for one in plain)
            oldest = min(plain, key=lambda one: (-held[one.peer], one.since))
            self.connections.discard(oldest)
            oldest.transport.abort()


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """There may be two listeners, and signals are for whoever owns both."""
        yield


class Listener:
    def __init__(self, app: ASGIApp, sock: socket.socket) -> None:
        self.address = Address(*sock.getsockname()[:2])
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            http=_Http,
            ws=cast(Any, Wire),
            ws_max_size=limits.GUEST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            # A host that is sending a large archive answers a ping only after it.
            ws_ping_timeout=60,
            timeout_graceful_shutdown=2 * _SECONDS_TO_SAY_GOODBYE,
            proxy_headers=False,
            server_header=False,
            # Below this level Uvicorn logs URLs, and those hold keys.
            log_level="error",
            log_config=None,
            access_log=False,
        )
        self._server = _Uvicorn(config)
        # Share is tapped on a page, whose context must not pass on to the guests'.
        self._serving = asyncio.create_task(self._server.serve([sock]), context=Context())

    async def close(self) -> None:
        self._server.should_exit = True
        connections = self._server.server_state.connections
        for connection in list(connections):
            if isinstance(connection, _Http):
                connection.transport.abort()
        await asyncio.shield(self._serving)
