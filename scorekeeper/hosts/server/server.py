"""The routes: the page, its files, and the websocket that seats a screen at the table."""

import asyncio
from collections.abc import Awaitable, Callable
from socket import socket

import flet as ft
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose

from scorekeeper.hosts.server import addresses, limits, pages
from scorekeeper.hosts.server.addresses import LOOPBACK, Address
from scorekeeper.hosts.server.listener import Listener
from scorekeeper.hosts.server.screen import Screen
from scorekeeper.hosts.server.sharing import Keys, TableSharing, new_key, same_key
from scorekeeper.hosts.server.statics import Statics
from scorekeeper.hosts.server.worker import Worker
from scorekeeper.live.seat import Role, Seat
from scorekeeper.live.table import Table
from scorekeeper.ui.host import Device, Sharing

DEFAULT_PORT = 8700
_ON_EVERY_RESPONSE = {
    "referrer-policy": "no-referrer",
    "content-security-policy": "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
}

OpenApp = Callable[[ft.Page, Seat, Device | None, Sharing | None], Awaitable[None]]


class Server:
    """Listens on loopback from the moment it is made, and nowhere else until it shares."""

    def __init__(
        self,
        table: Table,
        open_app: OpenApp,
        *,
        port: int | None = None,
        keyed: bool = False,
        find_address: Callable[[], str] = addresses.on_local_network,
    ) -> None:
        self._table = table
        self._open_app = open_app
        self._statics = Statics()
        self._warming: asyncio.Task[None] | None = None
        # One each, so that the host never waits behind the guests.
        self._host_worker, self._guest_worker = Worker(), Worker()
        self._window_key = new_key()
        self.window_connected = asyncio.Event()
        routes = [
            Route("/", self._page),
            Route(self._statics.base + "{name:path}", self._file),
            WebSocketRoute("/ws", self._browser_socket),
            WebSocketRoute("/{key}/ws", self._window_socket),
        ]
        app = _OwnOriginOnly(Router(routes, redirect_slashes=False))
        self._listener = Listener(app, addresses.listening(LOOPBACK, _ports(table, port)))
        self.address = self._listener.address
        self.sharing = TableSharing(
            table,
            keyed=keyed,
            home=self.address,
            keep_port=bool(port),
            find_address=find_address,
            listen=lambda sock: self._listen_to_guests(app, sock),
        )
        self._keyed = keyed

    @property
    def browser_url(self) -> str:
        """Where the host's own browser finds the app."""
        return self.address.url(self.sharing.keys.host if self._keyed else None)

    @property
    def window_url(self) -> str:
        """Where Flet's desktop client does. It adds `/ws` itself."""
        return self.address.url() + self._window_key

    async def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        await asyncio.gather(self.sharing.close(), self._listener.close())
        await self._table.drafts.flush()
        for part in (self._statics, self._host_worker, self._guest_worker):
            await part.close()

    def _listen_to_guests(self, app: ASGIApp, sock: socket) -> Listener:
        self._warming = asyncio.create_task(self._statics.warm_up())
        return Listener(app, sock)

    async def _page(self, request: Request) -> Response:
        key, base = _key(request), self._statics.base
        role = self._role(request)
        if role is None and not key and self.sharing.address and request.method == "GET":
            return self._ask_to_watch(request)
        if role is None:
            return pages.notice_page(request, pages.OLD_KEY if key else pages.NO_KEY, 403, base)
        if self._is_full(role):
            return pages.notice_page(request, pages.FULL, 503, base)
        return pages.app_page(request, key, base)

    def _ask_to_watch(self, request: Request) -> Response:
        """The bare address shows a code, and leads to the watch link once the host has typed it."""
        room, base = self.sharing.waiting_room, self._statics.base
        ticket = request.cookies.get(pages.TICKET)
        if not ticket:
            visitor = room.enter(request.client.host if request.client else "")
            if visitor is None:
                return pages.notice_page(request, pages.TOO_MANY_CODES, 403, base)
            return pages.code_page(request, visitor, base)
        visitor = room.find(ticket)
        if visitor is None:
            response = pages.notice_page(request, pages.OLD_CODE, 403, base)
        elif visitor.admitted:
            room.leave(visitor)
            response = pages.redirect(f"/?key={self.sharing.keys.watch}")
        else:
            return pages.code_page(request, visitor, base)
        response.delete_cookie(pages.TICKET)
        return response

    async def _file(self, request: Request) -> Response:
        # With nobody but this computer to serve, compressing would only delay the first screen.
        compress = self.sharing.address and "gzip" in request.headers.get("accept-encoding", "")
        return await self._statics.response(request.path_params["name"], compress=bool(compress))

    async def _browser_socket(self, socket: WebSocket) -> None:
        role = self._role(socket)
        if role is None or "origin" not in socket.headers or self._is_full(role):
            await socket.close()
            return
        key, reached = _key(socket), _reached(socket)
        await self._seat(socket, role, lambda: self.sharing.role(key, reached) == role)

    async def _window_socket(self, socket: WebSocket) -> None:
        """The desktop client sends no Origin, so it shows a key made for this run."""
        at_home = _reached(socket) == self.address
        if not (at_home and same_key(socket.path_params["key"], self._window_key)):
            await socket.close()
            return
        self.window_connected.set()
        await self._seat(socket, "host", lambda: True)

    async def _seat(self, socket: WebSocket, role: Role, key_holds: Callable[[], bool]) -> None:
        seat = Seat(self._table, role, key_holds)
        sharing = self.sharing if seat.is_host else None
        worker = self._host_worker if seat.is_host else self._guest_worker

        def draw(page: ft.Page, device: Device) -> Awaitable[None]:
            return self._open_app(page, seat, device, sharing)

        screen = Screen(socket, seat, key_holds, worker, draw)
        self.sharing.screens.add(screen)
        try:
            self._count_changed(seat)
            await screen.run()
        finally:
            self.sharing.screens.remove(screen)
            self._count_changed(seat)

    def _count_changed(self, seat: Seat) -> None:
        if not seat.is_host:
            self._table.announce()

    def _role(self, connection: HTTPConnection) -> Role | None:
        return self.sharing.role(_key(connection), _reached(connection))

    def _is_full(self, role: Role) -> bool:
        seated = sum(screen.seat.role == role for screen in self.sharing.screens)
        return role != "host" and seated >= limits.SCREENS_PER_LINK


class _OwnOriginOnly:
    """Refuses a Host that is not the listener's (DNS rebinding) and an Origin that is not the Host.

    A browser sends no Origin when it follows a link, so a missing one is left to the routes.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_RESPONSE)
            await send(message)

        app = self._app
        if not _is_own(scope):
            app = Response(status_code=403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)


def _is_own(scope: Scope) -> bool:
    headers, address = Headers(scope=scope), Address(*scope["server"])
    names = [address.host, "localhost"] if address.host == LOOPBACK else [address.host]
    host = ",".join(headers.getlist("host")).lower()
    own = any(host == Address(name, address.port).authority for name in names)
    return own and headers.getlist("origin") in ([], [f"http://{host}"])


def _ports(table: Table, asked: int | None) -> list[int]:
    """The port asked for; else the one in the links, the usual one, or any."""
    if asked:
        return [asked]
    keys = Keys.read(table.store)
    in_links = [keys.port] if keys and keys.port else []
    return [*in_links, 0] if asked == 0 else [*in_links, DEFAULT_PORT, 0]


def _key(connection: HTTPConnection) -> str:
    return connection.query_params.get("key", "")


def _reached(connection: HTTPConnection) -> Address:
    return Address(*connection.scope["server"])
