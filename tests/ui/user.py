"""Somebody using the real screens through Flet's protocol: much quicker than a browser."""

import asyncio
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.hosts.server.client import Client, controls, is_flet_s, says, until


async def _idle():
    """Until no task of this loop can go on."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


async def _arrived(client):
    """The next message if it is already here, or None."""
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            return await client.socket.recv()


class User:
    def __init__(self, client, server):
        self.client = client
        self.server = server
        vars(server).setdefault("test_clients", []).append(client)

    @classmethod
    async def arrive(cls, server, route="/", link=None, **page):
        client = await Client.join(link or server.address.url(), page={"route": route, **page})
        user = cls(client, server)
        while not user.buttons():
            await client.read()
        await user.settle()
        return user

    async def settle(self):
        """Until the server, which runs on this same loop, has nothing more to say to anybody."""
        await self._hear(self.client)
        for other in self.server.test_clients:
            if other is not self.client:
                with suppress(ConnectionClosed):
                    await self._hear(other)

    @staticmethod
    async def _hear(client):
        heard = True
        while heard:
            heard = False
            await (await client.socket.ping())  # the server has read all that we sent
            await _idle()
            await (await client.socket.ping())  # and all that it sent has arrived
            while (data := await _arrived(client)) is not None:  # a heartbeat is empty
                if is_flet_s(data):
                    heard = True
                    await client.take(data)

    def buttons(self):
        """Each named button, and what takes its click: None if it is disabled."""
        return {
            one["label"]: next((part for part in controls(one) if part.get("on_click")), None)
            for one in controls(self.client.page)
            if one.get("button")
        }

    def fields(self):
        return {one["label"]: one for one in controls(self.client.page) if one["_c"] == "TextField"}

    def shows(self, text):
        return says(self.client.page, text)

    async def sees(self, *texts):
        for text in texts:
            await self.client.sees(text)

    async def tap(self, *names):
        """A name that ends in `…` is the start of one."""
        for name in names:
            buttons = self.buttons()
            if name.endswith("…"):
                name = next((one for one in buttons if one.startswith(name[:-1])), name)
            assert buttons.get(name), f"cannot tap {name!r} among {list(buttons)}"
            await self.client.event(buttons[name], "click")
            await self.settle()

    async def type(self, label, text):
        field = self.fields()[label]
        field["value"] = text
        await self.client.set(field, value=text)
        await self.client.event(field, "change", text)
        await self.settle()

    async def go(self, route):
        await self.client.set(self.client.page, route=route)
        await self.client.event(self.client.page, "route_change", {"route": route})
        await self.settle()

    async def leave(self):
        count = len(self.server.sharing.screens)
        await self.client.leave()
        await until(lambda: len(self.server.sharing.screens) < count)
