"""A table's row may have had one id here and another elsewhere. Its game must count once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from sqlite3 import Connection

from scorekeeper.games import versions
from scorekeeper.games.archive import Archive
from scorekeeper.games.game import Game
from scorekeeper.games.versions import Version
from scorekeeper.locale import calendar_day
from scorekeeper.store import listing, names, rows, trash
from scorekeeper.store.merging import Outcome
from scorekeeper.store.record import body_of, checksum
from scorekeeper.store.undo import Recorder

_Label = tuple[str, tuple[str, ...]]  # an id and a lineage: tells a version from the others


def count_once(
    db: Connection, recorder: Recorder, archive: Archive, outcomes: Sequence[Outcome]
) -> list[Outcome]:
    """Takes out each row that doubles a game, once `archive` is in. Returns the new outcomes."""
    taken = list(zip(archive.games, outcomes, strict=True))
    news = {_label(game): game for game, outcome in taken if outcome in ("added", "conflict")}
    pairs = sorted(_twins(db, archive, news), key=lambda pair: min(twin.mark for twin in pair))
    changed: dict[_Label, Outcome] = {}
    freed = []
    # A row put in above moves all the others, so each that goes may free the next.
    while ready := [pair for pair in pairs if not all(_is_in_conflict(db, twin) for twin in pair)]:
        for pair in ready:
            pairs.remove(pair)
            kept, row = sorted(pair, key=lambda twin: _order_of_keeping(db, twin))
            if versions.adds_nothing(_renamed(db, row), _renamed(db, kept)):
                if alone := _take_out(db, recorder, row):
                    freed.append(alone)
                    changed.setdefault(_label(alone.game), "added")
                is_richer = not kept.is_row or len(kept.hands) > len(row.hands)
                changed[_label(kept.game)] = "replaced" if is_richer else "unchanged"
                changed[_label(row.game)] = "unchanged"
    for version in freed:  # its conflict may be all that kept it out of the bin
        if trash.is_deleted(db, version.game.id, [version]):
            rows.set_deleted(db, rows.key_of(db, version.game.id), True)
    return [
        changed.get(_label(game), outcome) if _label(game) in news else outcome
        for game, outcome in taken
    ]


def _twins(
    db: Connection, archive: Archive, news: Mapping[_Label, Game]
) -> Iterator[list[Version]]:
    """One has just arrived, and the archive lacks the other. Two that it has are two games."""
    index = {(entry.id, entry.checksum) for entry in archive.book.index} if archive.book else set()
    ids = {game.id for game in archive.games} | {game_id for game_id, _ in index}
    labels = set(map(_label, archive.games))

    def is_only_here(version: Version) -> bool:
        game = version.game
        is_in_archive = _label(game) in labels or (game.id, checksum(body_of(version))) in index
        return game.id not in ids or (not is_in_archive and _is_in_conflict(db, version))

    days = {listing.day_number(calendar_day(game.started_at)) for game in news.values()}
    query = "SELECT id, day, key IN (SELECT game FROM rivals) FROM games"
    games = db.execute(query).fetchall() if days else []
    days &= {day for game_id, day, has_rivals in games if has_rivals or game_id not in ids}
    for twins in _alike(db, [game_id for game_id, day, _ in games if day in days]):
        has_arrived = any(_label(twin.game) in news for twin in twins)
        if len(twins) == 2 and has_arrived and any(map(is_only_here, twins)):
            yield twins


def _alike(db: Connection, ids: Sequence[str]) -> list[list[Version]]:
    """These games' versions, by day and totals, but for those like a game in the bin."""
    groups, in_bin = defaultdict(list), set()
    for game_id in ids:
        stored = rows.find(db, game_id)
        if stored is None or stored.version is None:
            continue
        for version in (stored.version, *rows.waiting(db, stored.key)):
            game = version.game
            # Games that are unfinished, or have only places or races, are too often alike.
            if game.ended and None not in version.standings.totals and not game.rules.counts_races:
                [totals] = versions.final_totals(_renamed(db, version).game)
                clue = calendar_day(game.started_at), totals
                groups[clue].append(version)
                if stored.deleted:
                    in_bin.add(clue)
    return [group for clue, group in groups.items() if clue not in in_bin]


def _take_out(db: Connection, recorder: Recorder, row: Version) -> Version | None:
    """Puts a row in the bin, or out of its conflict. Returns the version that this leaves alone."""
    key, shown = rows.get(db, row.game.id)
    recorder.watch(key)
    waiting = rows.waiting(db, key)
    left = [version for version in (shown, *waiting) if version.mark != row.mark]
    if not left:
        trash.delete(db, row.game.id)
        return None
    rows.set_waiting(db, key, waiting, left[1:])
    if left[0] is not shown:
        db.execute("DELETE FROM steps WHERE game = ?", (key,))  # they were another game's
        rows.save(db, key, left[0])
    return None if left[1:] else left[0]


def _order_of_keeping(db: Connection, version: Version) -> tuple[object, ...]:
    """Every device must keep the same one."""
    return _is_in_conflict(db, version), version.is_row, -len(version.hands), version.game.id


def _is_in_conflict(db: Connection, version: Version) -> bool:
    return bool(rows.waiting(db, rows.key_of(db, version.game.id)))


def _renamed(db: Connection, version: Version) -> Version:
    return Version.of(version.game.changed(sides=names.Renames(db).applied_to(version.game.sides)))


def _label(game: Game) -> _Label:
    return game.id, game.lineage
