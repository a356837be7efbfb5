"""The links: their keys, the games that they open, and the listener on the local network.

A score or watch key belongs to one game and that game's rematches, and never opens another.
"""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.hosts.server.addresses import Address, listening
from scorekeeper.hosts.server.listener import Listener
from scorekeeper.hosts.server.screen import CloseCode, Screen
from scorekeeper.hosts.server.waiting_room import WaitingRoom
from scorekeeper.live.seat import Role
from scorekeeper.live.table import Table
from scorekeeper.store import Store
from scorekeeper.ui.host import Links

_SETTING = "sharing"
_KEY = r"^[0-9a-f]{32}$"


def new_key() -> str:
    """128 random bits, in a form that survives being pasted into a message."""
    return secrets.token_hex(16)


def same_key(given: str, ours: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), ours.encode())


class Keys(BaseModel):
    """All that the links need in order to work after a restart."""

    model_config = ConfigDict(frozen=True)

    host: str = Field(default_factory=new_key, pattern=_KEY, repr=False)
    score: str = Field(default_factory=new_key, pattern=_KEY, repr=False)
    watch: str = Field(default_factory=new_key, pattern=_KEY, repr=False)
    port: int | None = Field(default=None, gt=0, lt=65536)
    game: str | None = None  # the one that guests are shown
    related: tuple[str, ...] = ()  # the others among the game first shared and its rematches

    @classmethod
    def read(cls, store: Store) -> Self | None:
        try:
            return cls.model_validate_json(store.setting(_SETTING) or "")
        except ValidationError:
            return None

    def role(self, key: str) -> Role | None:
        roles: dict[Role, str] = {"host": self.host, "score": self.score, "watch": self.watch}
        found = [role for role, ours in roles.items() if same_key(key, ours)]
        return found[0] if found else None

    def belong_to(self, game_id: str | None) -> bool:
        return game_id == self.game or game_id in self.related

    def showing(self, game_id: str | None) -> Self:
        """The same keys, which now belong to this game too, and show it."""
        related = tuple(game for game in (*self.related, self.game) if game and game != game_id)
        return self.model_copy(update={"game": game_id, "related": related})


class TableSharing:
    """`ui.host.Sharing` for a server.

    `keyed` is `--table`: the host too needs a key, which then works from any device.
    """

    def __init__(
        self,
        table: Table,
        *,
        keyed: bool,
        home: Address,
        keep_port: bool,
        find_address: Callable[[], str],
        listen: Callable[[socket], Listener],
    ) -> None:
        self._stored = Keys.read(table.store)
        self.keys = self._stored or Keys()
        self.address: Address | None = None  # None while nothing is shared
        self.screens: set[Screen] = set()
        self.waiting_room = WaitingRoom()
        self._table = table
        self._keyed = keyed
        self._home = home
        self._keep_port = keep_port
        self._find_address = find_address
        self._listen = listen
        self._listener: Listener | None = None
        self._awaiting_game = False
        self._changes_seen = table.changes
        self._turn = asyncio.Lock()
        table.on_rematch = self._add_rematch
        table.listen(self._table_changed)

    @property
    def links(self) -> Links | None:
        if self.address is None:
            return None
        return Links(self.address.url(self.keys.watch), self.address.url(self.keys.score))

    @property
    def connected(self) -> int:
        return sum(not screen.seat.is_host and screen.key_holds() for screen in self.screens)

    def role(self, key: str, reached: Address) -> Role | None:
        """The role that `key` gives, now, to a page that came in by the address `reached`."""
        if not key:
            return "host" if reached == self._home and not self._keyed else None
        role = self.keys.role(key)
        welcome = self._keyed if role == "host" else self.address is not None
        return role if welcome else None

    def admit(self, code: str) -> bool:
        return self.waiting_room.admit(code)

    def game_to_resume(self) -> str | None:
        """For `--table`: the shared game if unfinished, else the current one, else the shared."""
        shared = self._shown_game()
        if shared and not shared.ended:
            return shared.id
        with suppress(Failure):
            return self._table.store.current_id() or (shared.id if shared else None)
        return None

    async def start(self, game_id: str | None) -> None:
        """Makes new links, unless the present ones belong to this game. None awaits the next."""
        async with self._turn:
            self.reread_keys()
            address, sock = (self.address, None) if self.address else self._bind()
            keys = self.keys if self.keys.belong_to(game_id) else Keys(host=self.keys.host)
            keys = keys.showing(game_id).model_copy(update={"port": address.port})
            try:
                self._store(keys)
            except Failure:
                if sock:
                    sock.close()
                raise
            if sock:
                self._listener = self._listen(sock)
            self.address, self._awaiting_game = address, game_id is None
            self._use(keys)

    async def stop(self) -> None:
        async with self._turn:
            self.address, self._awaiting_game = None, False
            try:
                self._replace_keys(Keys(port=self.keys.port))
            finally:
                await self.close()

    async def replace_links(self) -> None:
        self._replace_keys(Keys(**self.keys.model_dump(include={"port", "game", "related"})))

    async def close(self) -> None:
        """Stops listening beyond loopback, and leaves the links good for next time."""
        listener, self._listener = self._listener, None
        if listener:
            await listener.close()

    def reread_keys(self) -> None:
        """Another window on the same store may have changed the links."""
        stored = Keys.read(self._table.store)
        if stored and stored != self._stored:
            self._stored, self._awaiting_game = stored, False
            self._use(stored)

    def _bind(self) -> tuple[Address, socket | None]:
        host = self._find_address()
        if host == self._home.host:
            return self._home, None
        ports = [self._home.port]
        if not self._keep_port:
            ports = [self.keys.port or self._home.port, self._home.port, 0]
        sock = listening(host, ports)
        return Address(host, sock.getsockname()[1]), sock

    def _use(self, keys: Keys) -> None:
        """Closes the screens whose key is gone, and shows the others the keys' game."""
        if keys.watch != self.keys.watch:
            self.waiting_room.clear()
        self.keys = keys
        for screen in self.screens:
            if not screen.key_holds():
                screen.close(CloseCode.REVOKED)
        self._update_shared_game()
        self._table.announce()

    def _store(self, keys: Keys) -> None:
        if keys != self._stored:
            self._table.store.put_setting(_SETTING, keys.model_dump_json())
            self._stored = keys

    def _replace_keys(self, keys: Keys) -> None:
        """The old links die first, so that they do even if the disk then refuses the new ones."""
        self._use(keys.model_copy(update={"host": self.keys.host}) if self._keyed else keys)
        self._store(self.keys)

    def _follow(self, keys: Keys) -> None:
        """The guests follow even if the disk refuses: the links then end with this run."""
        self._use(keys)
        with suppress(Failure):
            self._store(keys)

    def _add_rematch(self, old_id: str, new_id: str) -> None:
        """Also while nothing is shared, so that the links work when sharing is resumed."""
        with suppress(Failure):
            self.reread_keys()
        if self.keys.belong_to(old_id):
            keys, shown = self.keys.showing(new_id), self._shown_game()
            under_way = shown and shown.id != old_id and not shown.ended
            self._follow(keys.showing(self.keys.game) if under_way else keys)

    def _table_changed(self) -> None:
        if self._changes_seen == self._table.changes:
            return
        self._changes_seen = self._table.changes
        self._update_shared_game()
        with suppress(Failure):
            if self._awaiting_game and (first := self._table.store.current_id()):
                self._awaiting_game = False
                self._follow(self.keys.showing(first))

    def _update_shared_game(self) -> None:
        shown = self._shown_game() if self.address else None
        self._table.shared_game = shown.id if shown else None
        self._table.shared_game_deleted = bool(self.address and self.keys.game and not shown)

    def _shown_game(self) -> Game | None:
        """The keys' game or, if that was deleted, the one shown before it."""
        for game_id in filter(None, (self.keys.game, *reversed(self.keys.related))):
            with suppress(Failure):
                return self._table.scored(game_id).game
        return None
