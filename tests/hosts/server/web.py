"""Plain HTTP, with no header but those given."""

import asyncio
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus

from tests.hosts.server.client import PATIENCE, open_socket


async def get(link, **headers):
    def fetch():
        url = urlsplit(link)
        connection = HTTPConnection(url.netloc, timeout=PATIENCE)
        try:
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET", f"{url.path}?{url.query}", headers=names)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    return await asyncio.to_thread(fetch)


async def socket_status(link, **options):
    try:
        socket = await open_socket(link, **options)
    except InvalidStatus as refusal:
        return refusal.response.status_code
    await socket.close()
    return 101
