"""One screen's role at the table. Every read and write of a screen is checked here."""

from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec, TypeVar

from scorekeeper.games.entry import HandEntry
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.live.drafts import NEXT_HAND, Draft, DraftId, DraftSlot, Edit, GameEnded, Saved
from scorekeeper.live.table import ScoredGame, Table
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store

P = ParamSpec("P")
T = TypeVar("T")
Role = Literal["host", "score", "watch"]


class Forbidden(Failure):
    def __init__(self) -> None:
        super().__init__("forbidden", Phrase("Your link does not allow that. Ask the host."))


class Seat:
    """`key_holds` is asked again for every action, so a replaced key stops working at once."""

    def __init__(
        self, table: Table, role: Role = "host", key_holds: Callable[[], bool] = lambda: True
    ) -> None:
        self._table = table
        self._drafts = table.drafts
        self._key_holds = key_holds
        self.role = role
        self.listen = table.listen
        self.ended_here: set[DraftId] = set()  # the drafts that this page saved or discarded
        # Each correction, by the hand that it started from, with only this page's taps.
        self.own_corrections: dict[tuple[DraftId, Hand | None], HandEntry] = {}

    @property
    def is_host(self) -> bool:
        return self.role == "host"

    @property
    def changes(self) -> int:
        return self._table.changes

    @property
    def drafts_unwritten_because(self) -> Failure | None:
        return self._drafts.unwritten_because

    @property
    def shared_game_deleted(self) -> bool:
        return self._table.shared_game_deleted

    def is_shared(self, game_id: str) -> bool:
        return self._table.shared_game == game_id

    def may_score(self, game: Game) -> bool:
        """True if this screen may enter and correct hands. Only the host changes an ended game."""
        return self.is_host or (self.role == "score" and not game.ended)

    # Anybody with a key

    def home_game(self) -> str | None:
        """What `/` shows: the unfinished game played last, or for a guest the shared one."""
        self._require(True)
        return self._table.store.current_id() if self.is_host else self._table.shared_game

    def scored(self, game_id: str) -> ScoredGame:
        self._require(True, game_id)
        return self._table.scored(game_id)

    def read_about(self, game_id: str, query: Callable[[Store], T]) -> T:
        """For a query whose answer anybody who may see this game may see."""
        self._require(True, game_id)
        return query(self._table.store)

    def draft(self, game_id: str, slot: DraftSlot = NEXT_HAND) -> Draft:
        self._require(True, game_id)
        return self._drafts.at(game_id, slot)

    def waiting_drafts(self, game_id: str) -> list[Draft]:
        self._require(True, game_id)
        return self._drafts.waiting(game_id)

    # Scorers. See `Drafts` for what each returns and raises.

    def draft_now(self, seen: Draft) -> Draft:
        self._require(self.role != "watch", seen.game.id)
        draft = self._drafts.now(seen)  # first, since a saved hand may be what ended the game
        self._require_scorer(seen)
        return draft

    def edit_draft(self, seen: Draft, edit: Edit) -> None:
        self._require_scorer(seen)
        self._drafts.edit(seen, edit)

    async def save_draft(self, seen: Draft, *, anyway: bool = False) -> Saved | None:
        self._require_scorer(seen)
        return await self._drafts.save(seen, anyway=anyway, even_if_ended=self.is_host)

    def may_discard(self, draft: Draft) -> bool:
        """The next hand holds every phone's entries, so only the host discards it."""
        return self.is_host or (self.may_score(draft.game) and draft.slot != NEXT_HAND)

    async def discard_draft(self, seen: Draft) -> None:
        self._require_scorer(seen)
        self._require(self.may_discard(seen))
        await self._drafts.discard(seen)

    def bring_back_draft(self, discarded: Draft) -> None:
        self._require_scorer(discarded)
        self._drafts.bring_back(discarded)

    # The host

    @property
    def table(self) -> Table:
        self.require_host()
        return self._table

    @property
    def store(self) -> Store:
        """For reading."""
        return self.table.store

    async def write(
        self, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Calls `work` with the store and these arguments, as one transaction."""
        return await self.table.write(lambda store: work(store, *args, **kwargs))

    def require_host(self) -> None:
        self._require(self.is_host)

    def _require_scorer(self, draft: Draft) -> None:
        self._require(self.role != "watch", draft.game.id)
        if not self.may_score(self._table.scored(draft.game.id).game):
            raise GameEnded

    def _require(self, allowed: bool, game_id: str | None = None) -> None:
        within_reach = self.is_host or game_id is None or self.is_shared(game_id)
        if not (allowed and within_reach and self._key_holds()):
            raise Forbidden
