"""What the record book's screens write, each through `Seat.write`, and the story of a game."""

import json
from itertools import islice
from typing import NamedTuple

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.players import identity, is_nobody, likely_twins
from scorekeeper.games.record_book import StoryLine
from scorekeeper.live.seat import Seat
from scorekeeper.live.table import ScoredGame, Stale
from scorekeeper.locale import Phrase
from scorekeeper.store import BulkChange, Player, Store

TWINS_OFFERED = 3
_LAST_PAST_GAME = "last_past_game"
_CHANGED_MEANWHILE = Phrase("These players have just changed on another screen. Look again.")


class Renaming(NamedTuple):
    """What giving `player` the name `name` everywhere would do."""

    player: Player
    name: str
    merges_with: Player | None  # who has that name already
    games: int
    deleted_games: int
    favourites: int
    shared_game: str | None  # a game that has both, which forbids the merge


def preview_renaming(store: Store, old: str, new: str) -> Renaming:
    """Raises Failure if nobody is called `old` any more, or if `new` is nobody's name."""
    if not (player := store.player(old)):
        raise Stale(_CHANGED_MEANWHILE)
    if is_nobody(new):
        phrase = Phrase("“{name}” stands for nobody, and has no record. Type a name.", name=new)
        raise Failure("no_name", phrase)
    deleted = set(store.games_of(old, deleted=True))
    lineups = [
        {identity(name) for side in favourite.sides for name in side.players}
        for favourite in store.favourites()
    ]
    other = None
    if identity(new) != identity(old):
        other = store.player(new)
        # A deleted game or a favourite that has both names is left as it is.
        deleted -= set(store.games_of(new, deleted=True))
        lineups = [names for names in lineups if identity(new) not in names]
    return Renaming(
        player,
        other.name if other else new,
        other,
        len(store.games_of(old)),
        len(deleted),
        sum(identity(old) in names for names in lineups),
        store.shared_game(old, new) if other else None,
    )


def rename(store: Store, seen: Renaming) -> BulkChange | None:
    """Does what the preview said, or raises Failure. Returns the change for `Store.take_back`."""
    if preview_renaming(store, seen.player.name, seen.name) != seen:
        raise Stale(_CHANGED_MEANWHILE)
    if seen.shared_game:
        raise edits.same_name(seen.name)
    return store.rename_player(seen.player.name, seen.name)


def twins(store: Store) -> list[tuple[str, str]]:
    """A few likely twins who never met in a game. In each pair, the one to keep comes first."""
    most_games_first = sorted(store.players(), key=lambda player: -player.games)
    offered = (
        pair
        for pair in likely_twins(player.name for player in most_games_first)
        if not store.setting(_apart_key(*pair)) and not store.shared_game(*pair)
    )
    return list(islice(offered, TWINS_OFFERED))


def tell_apart(store: Store, first: str, second: str, apart: bool) -> None:
    """Stops offering to merge these two, or with `apart` false starts again."""
    store.put_setting(_apart_key(first, second), "yes" if apart else None)


def _apart_key(first: str, second: str) -> str:
    return "apart:" + json.dumps(sorted([identity(first), identity(second)]))


def add_past_game(store: Store, game: Game) -> None:
    store.add(game)
    store.put_setting(_LAST_PAST_GAME, game.id)


def last_past_game(store: Store) -> Game | None:
    """The past game that was entered last on this device, unless it is gone."""
    try:
        return store.get(store.setting(_LAST_PAST_GAME) or "")
    except Failure:
        return None


def story(seat: Seat, scored: ScoredGame) -> list[StoryLine]:
    """What a finished game changed in the record book, for any screen that may see the game."""
    game = scored.game
    return seat.read_about(game.id, lambda store: store.story(game))


def series(seat: Seat, scored: ScoredGame) -> StoryLine | None:
    """The score of all the finished games between this game's sides."""
    game = scored.game
    return seat.read_about(game.id, lambda store: store.series(game.sides))
