"""Takes in archives and books, without losing a game on either side."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple

from scorekeeper.games.archive import Archive, Book
from scorekeeper.games.game import Game
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.versions import Version
from scorekeeper.store import (
    choices,
    conflicts,
    exports,
    favourites,
    names,
    renaming,
    rows,
    trash,
    twins,
)
from scorekeeper.store.merging import Merged, Outcome, home_rank, merge
from scorekeeper.store.undo import BulkChange, Recorder


class ImportReport(NamedTuple):
    """What an import did."""

    added: int
    replaced: int
    unchanged: int
    conflicts: int  # wait for a choice
    undeleted: int  # came back from the bin
    deleted: int  # went to the bin, as a book said
    favourites: int  # only the new ones, as for house rules
    house_rules: int
    choices: int  # players whom a book gave another name or car
    outcomes: tuple[Outcome, ...]  # one for each game, in order
    deleted_here: tuple[str, ...]  # the ids of a book's games that stay deleted or erased
    they_lack: bool  # this device has something that the book has not
    change: BulkChange | None  # for `take_back`; None if nothing changed


class Options(NamedTuple):
    """How to import."""

    keep: Literal["mine", "theirs"] | None = None  # decides each conflict at once
    source: str | None = (
        ""  # the name under which its Undo is offered. None for a sync, which has none.
    )
    bring_back: bool = False  # a book's games that were deleted here come back
    renames: Mapping[str, str] = {}  # who a book's new names are
    order: Sequence[str] = ()  # ids, in the order in which their games were played
    progress: Progress | None = None


def import_archives(db: Connection, archives: Sequence[Archive], options: Options) -> ImportReport:
    """Imports all of them or, if one game is impossible, nothing."""
    recorder = Recorder(db, "import")
    importer = _Importer(db, recorder, options)
    for old, new in options.renames.items():
        if old != new:
            names.note_rename(db, old, new)
    outcomes = [outcome for archive in archives for outcome in importer.take(archive)]
    if "added" in outcomes:
        _put_in_order(db, options.order)
    renaming.apply_renames(db, recorder)
    new_favourites = favourites.merge_favourites(
        db, [favourite for archive in archives for favourite in archive.favourites]
    )
    new_house_rules = favourites.merge_house_rules(
        db, [house for archive in archives for house in archive.house_rules]
    )
    count = Counter(outcomes)
    change, they_lack = None, False
    if options.source is not None:
        change = recorder.finish([options.source])
        they_lack = any(exports.is_lacking(db, archive) for archive in archives if archive.book)
    return ImportReport(
        added=count["added"],
        replaced=count["replaced"],
        unchanged=count["unchanged"],
        conflicts=count["conflict"],
        undeleted=count["undeleted"] + importer.others["undeleted"],
        deleted=count["deleted"] + importer.others["deleted"],
        favourites=new_favourites,
        house_rules=new_house_rules,
        choices=importer.players_changed,
        outcomes=tuple(outcomes),
        deleted_here=tuple(importer.deleted_here),
        they_lack=they_lack,
        change=change,
    )


class _Importer:
    """Merges games into the store, within the caller's transaction."""

    def __init__(self, db: Connection, recorder: Recorder, options: Options) -> None:
        self._db = db
        self._recorder = recorder
        self._options = options
        self.others: Counter[Outcome] = Counter()  # of games that are not among an archive's own
        self.deleted_here: list[str] = []
        self.players_changed = 0

    def take(self, archive: Archive) -> list[Outcome]:
        """Returns what became of each of its games."""
        book = archive.book
        arriving: defaultdict[str, list[Game]] = defaultdict(list)
        for game in archive.games:
            arriving[game.id].append(game)
        in_play = set(arriving)
        if book:
            for game in book.bin:
                arriving[game.id].append(game)
            for game_id in self._pool_choices(book):
                arriving.setdefault(game_id, [])
        [last_key] = self._db.execute("SELECT coalesce(max(key), 0) FROM games").fetchone()
        outcomes = {}
        for game_id, games in counted(arriving.items(), self._options.progress):
            theirs = [rows.checked(game) for game in games]
            found = self._take_game(game_id, theirs, book is not None, game_id in in_play)
            outcomes[game_id] = iter(found)
        if book:
            self._take_order(book, last_key)
        by_game = [next(outcomes[game.id]) for game in archive.games]
        return twins.count_once(self._db, self._recorder, archive, by_game)

    def _take_game(
        self, game_id: str, theirs: list[Version], from_book: bool, in_play: bool
    ) -> list[Outcome]:
        """`in_play` is false for a game that a book has in its bin, or only speaks of."""
        db, stored = self._db, rows.find(self._db, game_id)
        if not theirs and not (stored and stored.version):
            return []
        # Whoever imports a game from any other file expects to see it.
        if not from_book or (in_play and self._options.bring_back):
            trash.note_brought_back(db, game_id)
        if stored:
            self._recorder.watch(stored.key)
        elif trash.was_erased(db, game_id) and trash.is_deleted(db, game_id, theirs):
            return self._stays_deleted(game_id, theirs, in_play)
        merged = merge(db, stored, theirs, from_book=from_book)
        is_deleted = trash.is_deleted(db, game_id, merged.held)
        rows.set_deleted(db, merged.key, is_deleted)
        outcomes = merged.outcomes
        if is_deleted:
            outcomes = self._stays_deleted(game_id, theirs, in_play)
        elif self._options.keep and "conflict" in outcomes:
            outcomes = self._decide(merged, theirs)
        if stored and stored.deleted != is_deleted:
            rows.set_touched(db, merged.key, home_rank(merged.held[0].game))
            moved: Outcome = "deleted" if is_deleted else "undeleted"
            if not in_play:
                self.others[moved] += 1
            elif outcomes[0] != "conflict":
                outcomes[0] = moved
        return outcomes

    def _stays_deleted(self, game_id: str, theirs: list[Version], in_play: bool) -> list[Outcome]:
        if in_play:
            self.deleted_here.append(game_id)
        return ["unchanged"] * len(theirs)

    def _decide(self, merged: Merged, theirs: list[Version]) -> list[Outcome]:
        """Ends the conflicts that `theirs` raised, and leaves any others."""
        kept, *waiting = merged.held
        contents = {version.content for version in theirs}
        raised = [version for version in waiting if version.content in contents]
        take_theirs = self._options.keep == "theirs"
        if not raised:
            return merged.outcomes
        conflicts.settle(self._db, merged.key, kept, raised, other=take_theirs)
        outcomes = merged.outcomes.copy()
        contested = [index for index, outcome in enumerate(outcomes) if outcome == "conflict"]
        for index in contested:
            outcomes[index] = "replaced" if take_theirs and index == contested[-1] else "unchanged"
        return outcomes

    def _pool_choices(self, book: Book) -> list[str]:
        """Returns the ids of the games whose place in the bin may have changed."""
        before = self._names_and_cars()
        news = choices.pool(self._db, book.choices)
        after = self._names_and_cars()
        self.players_changed += len({player for player, _ in after - before})
        return [choice.subject for choice in news if choice.kind == "bin"]

    def _names_and_cars(self) -> set[tuple[str, str]]:
        """What was chosen for the players of this device's games."""
        return set(
            self._db.execute(
                "SELECT subject, max(value) FROM choices WHERE kind != 'bin' AND value != ''"
                " AND EXISTS (SELECT 1 FROM seats WHERE player = subject) GROUP BY kind, subject"
            )
        )

    def _take_order(self, book: Book, last_key: int) -> None:
        """A new game takes the book's turn. Any other takes the higher, so that devices agree."""
        self._db.executemany(
            "UPDATE games SET turn = ?1, copied = (copied OR key > ?3)"
            " WHERE id = ?2 AND (turn < ?1 OR key > ?3)",
            [(entry.turn, entry.id, last_key) for entry in book.index],
        )


def _put_in_order(db: Connection, ids: Sequence[str]) -> None:
    """Those of these games that have one date and time were played in this order."""
    by_moment = defaultdict(list)
    for game_id in dict.fromkeys(ids):
        query = "SELECT started_at, turn FROM games WHERE id = ?"
        started_at, turn = db.execute(query, (game_id,)).fetchone()
        by_moment[started_at].append((turn, game_id))
    for games in by_moment.values():
        for (turn, _), (_, game_id) in zip(sorted(games), games, strict=True):
            db.execute("UPDATE games SET turn = ? WHERE id = ?", (turn, game_id))
