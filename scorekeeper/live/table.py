"""What all the open screens of one process share, and the one way by which they write."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import TypeVar

from scorekeeper.games import edits
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.live.drafts import Drafts
from scorekeeper.live.scored import ScoredGame, Step
from scorekeeper.locale import Phrase
from scorekeeper.store import Action, RestoreReport, Stale, Store

__all__ = ["ScoredGame", "Stale", "Step", "Table"]

T = TypeVar("T")
Writing = Callable[[], AbstractAsyncContextManager[object]]


class Table:
    """Screens read from it, write through it, and are told when anything changes.

    `writing` surrounds every write. A host whose disk is not durable by itself takes its
    lock on the way in and flushes on the way out, raising Failure if nothing was kept.
    """

    def __init__(self, store: Store, writing: Writing = nullcontext) -> None:
        self.store = store
        self.changes = 0  # counts writes, so that a screen can tell when to read the store again
        self.drafts = Drafts(self)
        self.shared_game: str | None = None  # the one game that guests may reach
        self.shared_game_deleted = False
        self.on_rematch: Callable[[str, str], None] = lambda old_id, new_id: None
        self._writing = writing
        self._turn = asyncio.Lock()
        self._listeners: list[Callable[[], None]] = []
        self._shown: dict[str, ScoredGame] = {}  # since the last write: a tap reads no disk

    # Reading and telling

    def scored(self, game_id: str) -> ScoredGame:
        """Raises Failure if the game is deleted or cannot be read."""
        if game_id not in self._shown:
            store = self.store
            game, hand_ids = store.get_with_hand_ids(game_id)
            saved = [house for house in store.house_rules() if house.rules.scores_like(game.rules)]
            self._shown[game_id] = ScoredGame(
                game=game,
                standings=standings(game),
                steps=store.steps(game_id),
                cars=store.cars(game.sides),
                hand_ids=hand_ids,
                saved_rules=tuple(saved),
            )
        return self._shown[game_id]

    def rematch_under_way(self, game_id: str) -> str | None:
        """The id of this game's rematch, or of the rematch of that, if it is being played."""
        current = self.store.current_id()
        played = [game_id]
        while (rematch := self.store.setting(f"rematch:{played[-1]}")) and rematch not in played:
            if rematch == current:
                return rematch
            played.append(rematch)
        return None

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Returns the function that stops listening."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def announce(self) -> None:
        """Has every screen drawn again."""
        for listener in list(self._listeners):
            listener()

    def refresh(self) -> None:
        """To be called when another process or tab has written to the store."""
        self._shown = {}
        self.changes += 1
        self.announce()

    # Writing

    async def write(self, work: Callable[[Store], T]) -> T:
        """Runs `work` as one transaction, waits until it is kept, and then tells the screens."""
        try:
            return await self.write_quietly(work)
        finally:
            self.refresh()

    async def write_quietly(self, work: Callable[[Store], T]) -> T:
        """The same, for a write that changes no game: no screen is told."""
        async with self._turn, self._writing():
            with self.store.writing(worth_a_backup=False):
                return work(self.store)

    async def restore(self) -> RestoreReport | None:
        """`Store.restore`, which cannot be one transaction: it may have to replace the file."""
        try:
            async with self._turn, self._writing():
                return self.store.restore()
        finally:
            self.refresh()

    async def start(self, game: Game, rematch_of: str | None = None) -> Game:
        """Returns the game that is started: if another screen was first, its rematch."""

        def work(store: Store) -> Game:
            if rematch_of is None:
                return store.add(game)
            if under_way := self.rematch_under_way(rematch_of):
                return store.get(under_way)
            store.put_setting(f"rematch:{rematch_of}", game.id)
            return store.add(game)

        started = await self.write(work)
        if rematch_of and started.id == game.id:
            self.on_rematch(rematch_of, game.id)
        return started

    async def change(
        self, game_id: str, action: Action, edit: Callable[[Game], Game]
    ) -> Step | None:
        """`edit` is given the game as it is stored. Returns None if the game already was so."""

        def work(store: Store) -> Step | None:
            before = store.get(game_id)
            after = store.change(game_id, action, edit)
            return None if after == before else Step(action, after)

        return await self.write(work)

    async def delete_hand(self, seen: ScoredGame, index: int) -> Step:
        """Deletes that hand wherever it now stands. Raises Stale if it is no longer as seen."""
        hand_id, hand = seen.hand_ids[index], seen.game.hands[index]

        def work(store: Store) -> Step:
            game, hand_ids = store.get_with_hand_ids(seen.game.id)
            if (hand_id, hand) not in zip(hand_ids, game.hands, strict=True):
                raise Stale(Phrase("Hand {n} was changed on another screen.", n=index + 1))
            at = hand_ids.index(hand_id)
            edit = partial(edits.delete_hand, index=at)
            return Step("delete_hand", store.change(game.id, "delete_hand", edit, at=at))

        return await self.write(work)

    async def step(self, seen: Game, *, back: bool) -> None:
        """Undo or redo. Raises Stale if the game is no longer as it was seen."""
        await self.write(lambda store: store.undo(seen) if back else store.redo(seen))
