"""Keeps other web sites from reaching the app through the user's browser."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from scorekeeper.hosts.server.addresses import LOOPBACK, Address

_ON_EVERY_RESPONSE = {
    "referrer-policy": "no-referrer",
    "content-security-policy": "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class OwnOriginOnly:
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
