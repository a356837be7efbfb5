"""Takes in archives and books, without losing a game on either side."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from scorekeeper.games import versions
from scorekeeper.games.archive import Archive, Book
from scorekeeper.games.dates import now
from scorekeeper.games.game import Game, new_id
from scorekeeper.games.progress import Progress, counted
from scorekeeper.games.versions import Version
from scorekeeper.store import (
    choices,
    conflicts,
    exports,
    favourites,
    history,
    listing,
    names,
    renaming,
    rows,
    trash,
)
from scorekeeper.store.undo import BulkChange, Recorder

Keep = Literal["mine", "theirs"]
Outcome = Literal["added", "replaced", "unchanged", "conflict", "undeleted", "deleted"]

_STILL_IN_PLAY = timedelta(days=7)
_YIELDS_TO_PLAY_HERE = timedelta(days=1)
_MOST_VERSIONS_COMPARED = 20  # a file with thousands of versions of one game stays quick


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

    keep: Keep | None = None  # decides each conflict at once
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
    importer = Importer(db, recorder, options)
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


class Importer:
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
        return [next(outcomes[game.id]) for game in archive.games]

    def _take_game(
        self, game_id: str, theirs: list[Version], from_book: bool, in_play: bool
    ) -> list[Outcome]:
        db = self._db
        row = db.execute("SELECT deleted FROM games WHERE id = ?", (game_id,)).fetchone()
        was_deleted = bool(row[0]) if row else trash.was_erased(db, game_id)
        # Whoever imports a game from any other file expects to see it.
        must_show = not from_book or (in_play and self._options.bring_back)
        stays_erased = not row and was_deleted and trash.is_deleted(db, game_id, theirs)
        if not (row or theirs) or (stays_erased and not must_show):
            if in_play:
                self.deleted_here.append(game_id)
            return ["unchanged"] * len(theirs)
        key, held, outcomes = self.merge(game_id, theirs, from_book=from_book)
        is_deleted = bool(held) and not must_show and trash.is_deleted(db, game_id, held)
        if held and is_deleted != was_deleted:
            self._recorder.watch(key)
        if must_show:
            trash.undelete(db, game_id)
        elif held:
            rows.set_deleted(db, key, is_deleted)
        if is_deleted and in_play:
            self.deleted_here.append(game_id)
        if row and held and is_deleted != was_deleted:
            moved: Outcome = "deleted" if is_deleted else "undeleted"
            if was_deleted:
                rows.set_touched(db, key, _rank(held[0].game))
            if not in_play:
                self.others[moved] += 1
            elif outcomes[0] != "conflict":
                outcomes[0] = moved
        elif is_deleted:
            return ["unchanged"] * len(theirs)
        return outcomes

    def merge(
        self, game_id: str, theirs: Sequence[Version], *, from_book: bool = False
    ) -> tuple[int, list[Version], list[Outcome]]:
        """Merges versions of one game, and leaves it in the bin or out of it.

        Returns its key, the versions that it then has, and what became of each of `theirs`.
        """
        db, stored = self._db, rows.find(self._db, game_id)
        if stored is None:
            key = rows.add(db, theirs[0], _rank(theirs[0].game))
            held, outcomes = self._merge_into(key, theirs[0], [], theirs[1:], from_book)
            return key, held, ["added", *outcomes]
        waiting = rows.waiting(db, stored.key)
        if stored.version:
            held, outcomes = self._merge_into(
                stored.key, stored.version, waiting, theirs, from_book
            )
            return stored.key, held, outcomes
        if not theirs:
            return stored.key, [], []
        # The damaged bytes may hold later hands, so they stay, in the bin.
        self._recorder.watch(stored.key)
        db.execute("UPDATE games SET id = ?, deleted = 1 WHERE key = ?", (new_id(), stored.key))
        key, held, outcomes = self.merge(game_id, [*theirs, *waiting], from_book=from_book)
        rows.set_touched(db, key, stored.touched)
        return key, held, ["replaced", *outcomes[1 : len(theirs)]]

    def _merge_into(
        self,
        key: int,
        mine: Version,
        waiting: list[Version],
        theirs: Sequence[Version],
        from_book: bool,
    ) -> tuple[list[Version], list[Outcome]]:
        db, held, outcomes = self._db, [mine, *waiting], []
        for version in theirs:
            # Only this device knows what it has dealt with, so that must not decide for a book.
            if not from_book and _was_dealt_with(db, key, held[0], version):
                outcomes.append(_correct_date(held, version))
                continue
            outcomes.append(_merge_version(held, version, from_book))
            if not from_book and version not in held and outcomes[-1] == "unchanged":
                _note_dealt_with(db, key, held[0], version)
        if held != [mine, *waiting]:
            self._recorder.watch(key)
            rows.set_waiting(db, key, waiting, held[1:])
        if held[0] is not mine:
            _replace(db, key, mine, held[0])
        if self._options.keep and "conflict" in outcomes:
            return self._decide(key, held, theirs, outcomes)
        return held, outcomes

    def _decide(
        self, key: int, held: list[Version], theirs: Sequence[Version], outcomes: list[Outcome]
    ) -> tuple[list[Version], list[Outcome]]:
        """Ends the conflicts that `theirs` raised."""
        db, take_theirs = self._db, self._options.keep == "theirs"
        marks = {mark for version in theirs for mark in version.own_marks}
        contents = {version.content for version in theirs}
        raised = [
            other for other in held[1:] if other.own_marks & marks or other.content in contents
        ]
        if raised:
            self._recorder.watch(key)
            conflicts.settle(db, key, held[0], raised, other=take_theirs)
        last = max(index for index, outcome in enumerate(outcomes) if outcome == "conflict")
        outcomes = ["unchanged" if outcome == "conflict" else outcome for outcome in outcomes]
        if raised and take_theirs:
            outcomes[last] = "replaced"
        stored = rows.find(db, held[0].game.id)
        assert stored
        assert stored.version
        return [stored.version, *rows.waiting(db, key)], outcomes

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


def _merge_version(held: list[Version], theirs: Version, from_book: bool) -> Outcome:
    """Puts `theirs` among a game's versions, of which the first is the one that counts."""
    kept, newest, is_earlier = held[0], theirs, False
    related = []
    for version in (kept, *held[1:][-_MOST_VERSIONS_COMPARED:]):
        relation = versions.compare(version, newest)
        if relation == "diverged":
            continue
        related.append(version)
        is_earlier |= relation == "earlier"
        if relation == "later":
            newest = versions.updated(version, newest)
        elif relation == "same" and from_book and not _corrects_date(version, newest):
            newest = versions.united(newest, version)
        else:
            newest = version
    if not related:
        held.append(theirs)
        return "conflict"
    for version in related[1:]:
        held.remove(version)
    held[held.index(related[0])] = newest
    if related[0] is not kept:
        return "unchanged" if is_earlier else "conflict"
    _correct_date(held, theirs)
    return "replaced" if held[0].differs_from(kept) else "unchanged"


def _corrects_date(mine: Version, theirs: Version) -> bool:
    return versions.with_corrected_date(mine, theirs) is not mine


def _correct_date(held: list[Version], theirs: Version) -> Outcome:
    before, held[0] = held[0], versions.with_corrected_date(held[0], theirs)
    return "unchanged" if held[0] is before else "replaced"


def _replace(db: Connection, key: int, mine: Version, new: Version) -> None:
    rows.save(db, key, new)
    if new.differs_from(mine):
        history.note(db, key, "import", mine, new)
        [touched] = db.execute("SELECT touched FROM games WHERE key = ?", (key,)).fetchone()
        rows.set_touched(db, key, max(_rank(new.game), 0 if mine.game.ended else touched))


def _was_dealt_with(db: Connection, key: int, kept: Version, version: Version) -> bool:
    query = "SELECT 1 FROM settled WHERE game = ? AND mark = ?"
    found = db.execute(query, (key, version.mark)).fetchone()
    return bool(found) and versions.compare(kept, version) == "diverged"


def _note_dealt_with(db: Connection, key: int, kept: Version, version: Version) -> None:
    """The lineage cannot vouch for an edited file, or for the same hands reached another way."""
    if version.mark not in kept.own_marks | kept.past_marks:
        db.execute("INSERT OR IGNORE INTO settled VALUES (?, ?)", (key, version.mark))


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


def _rank(game: Game) -> int:
    """An imported game may take the home screen only if of this week, and not from today's."""
    if game.started_at < now() - _STILL_IN_PLAY:
        return 0
    return listing.microseconds(min(now(), game.changed_at) - _YIELDS_TO_PLAY_HERE)
