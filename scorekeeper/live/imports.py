"""Adds what was read in a file to the store, knowing again the games and the players it has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from scorekeeper.files.foreign import Found
from scorekeeper.games.archive import Archive
from scorekeeper.games.edits import rename_players
from scorekeeper.games.game import Game
from scorekeeper.games.players import identity, is_nobody, searchable, twins_of
from scorekeeper.games.standings import standings
from scorekeeper.games.versions import FROM_FILE, Version, by_name, compare, final_totals, seats_in
from scorekeeper.live.seat import Seat
from scorekeeper.locale import Phrase, Translator, calendar_day
from scorekeeper.store import ImportReport, Store

_MOST_NAMES_COMPARED = 200
_OUTCOMES = {
    "added": Phrase("New game"),
    "replaced": Phrase("Update"),
    "unchanged": Phrase("Already here"),
    "conflict": Phrase("Differs from the one here"),
    "undeleted": Phrase("Back from the bin"),
    "deleted": Phrase("Goes to the bin"),
}


class Match(NamedTuple):
    """A name in a file. `player` is who it stands for here, or None for somebody new."""

    name: str
    player: str | None
    twins: tuple[str, ...]  # known players that it may be another spelling of


def match_names(store: Store, found: Found) -> list[Match]:
    """Each name of a table, or each name that a book brings, in order of first appearance."""
    known = {identity(name): name for name in store.recent_names(-1)}
    names = [name for name in _names(found.games) if not is_nobody(name)]
    if found.contents.book and known:
        # Somebody whom the book has only renamed is in a game that is already here.
        met = set(_names([game for game in found.games if store.find(game.id)]))
        current = {name: identity(store.current_name(name)) for name in names}
        names = [name for name in names if name not in met and current[name] not in known]
    elif not found.foreign:
        return []
    strangers = {name for name in names if identity(name) not in known}
    became = _names_in_stored_games(store, found) if found.foreign and strangers and known else {}
    in_file = {identity(name) for name in _names(found.games)}
    matches: list[Match] = []
    for name in names:
        player, twins = known.get(identity(name)), []
        if name in strangers:
            later_name = identity(became.get(name) or store.current_name(name))
            if later_name not in in_file:
                player = known.get(later_name)
            if len(matches) < _MOST_NAMES_COMPARED:
                twins = twins_of(name, known.values())
        matches.append(Match(name, player, tuple(twins)))
    return matches


def to_archive(store: Store, found: Found, names: Mapping[str, str]) -> Archive:
    """What to import. A table's rows take these `names`, and the ids of their games here.

    Raises Failure if that seats one player twice in a game.
    """
    archive = found.contents.archive()
    renamed = [rename_players(game, names) for game in archive.games] if names else archive.games
    if not found.foreign:
        return archive
    stored = _recognised(store, found, renamed)
    id_in_file = {game.id: row.id for row, game in zip(renamed, stored, strict=True) if game}
    games = []
    for row, game in zip(renamed, stored, strict=True):
        if game and game.id == found.swapped_ids.get(row.id):
            games.append(game.model_copy(update={"started_at": row.started_at}))
            continue
        game_id = game.id if game else row.id
        # A row put in above others has the id of one of them, and takes the id that they left free.
        while game is None and game_id in id_in_file:
            game_id = id_in_file.pop(game_id)
        games.append(row.model_copy(update={"id": game_id}))
    return archive.model_copy(update={"games": tuple(games)})


def preview(
    store: Store, found: Found, names: Mapping[str, str], bring_back: bool = False
) -> tuple[Archive, ImportReport]:
    """The games as they would be imported, and what would become of each. Changes nothing."""
    archive = to_archive(store, found, names)
    renames = names if archive.book else {}
    report = store.import_archives([archive], dry_run=True, bring_back=bring_back, renames=renames)
    return archive, report


async def import_found(
    seat: Seat, found: Found, names: Mapping[str, str], source: str = "", bring_back: bool = False
) -> ImportReport:
    """All of it or none. An unfinished game that comes alone takes the home screen."""

    def work(store: Store) -> ImportReport:
        archive = to_archive(store, found, names)
        renames = names if archive.book else {}
        order = order_of_play(found, archive)
        report = store.import_archives(
            [archive], source=source, bring_back=bring_back, renames=renames, order=order
        )
        alone = report.outcomes in (("added",), ("replaced",), ("undeleted",))
        if alone and not archive.games[0].ended:
            store.put_at_home(archive.games[0].id)
        return report

    return await seat.write(work)


def order_of_play(found: Found, archive: Archive) -> list[str]:
    """The ids of a table's games, the first played first. `archive` is from `to_archive`."""
    downwards, upwards = [], []
    for row, game in zip(found.games, archive.games, strict=True):
        if row.id in found.newest_first:
            upwards.append(game.id)
        elif found.foreign:
            downwards.append(game.id)
    return downwards + upwards[::-1]


def rules_remark(store: Store, found: Found, archive: Archive, t: Translator) -> str | None:
    """Tells that the rules chosen for a table do not change its games that are already here."""
    if not (found.foreign and found.chosen_rules):
        return None
    pairs = ((game, store.find(game.id)) for game in archive.games)
    count = sum(here.rules != game.rules for game, here in pairs if here)
    if not count:
        return None
    return t.plural(
        "{n} game is already here under other rules, and keeps them. Its menu can change them.",
        "{n} games are already here under other rules, and keep them. Their menu can change them.",
        count,
    )


def outcome_name(t: Translator, outcome: str) -> str:
    """A few words for one of a report's `outcomes`."""
    return t.say(_OUTCOMES[outcome])


def _recognised(store: Store, found: Found, rows: Sequence[Game]) -> list[Game | None]:
    """For each row, the stored game that it tells of, whatever its id. No game is given twice."""
    totals = {frozenset(standings(row).totals) for row in rows}
    in_file = {row.id for row in rows}
    listed = store.summaries(limit=-1)
    alike = dict.fromkeys(game.id for game in listed if frozenset(game.totals) in totals)
    ids = dict.fromkeys([*(row.id for row in rows), *alike])
    unclaimed = {game.id: game for game in map(store.find, ids) if game}
    recognised: list[Game | None] = [None] * len(rows)
    searches = (
        (_file_marks, alike),  # before the bin, where the row may be as the twin of one of these
        (final_totals, alike),
        (_file_marks, ids),
        (final_totals, ids),
        (_first_hand, ids),
        (_all_totals_but_one, in_file),  # too weak a clue, but for a game whose id a row has
    )
    for clues_of, among in searches:
        for index, row in enumerate(rows):
            game = unclaimed.get(row.id) if row.id in among else None
            if game and not recognised[index] and clues_of(row) & clues_of(game):
                recognised[index] = unclaimed.pop(row.id)
        ids_with = defaultdict(list)
        for game in unclaimed.values():
            if game.id in among:
                for day, clue in product((_day(game), None), clues_of(game)):
                    ids_with[day, clue].append(game.id)
        for index, row in enumerate(rows if ids_with else ()):
            for clue in clues_of(row):
                candidates = ids_with[_day(row), clue]
                while candidates and not recognised[index]:
                    recognised[index] = unclaimed.pop(candidates.pop(), None)
    for index, row in enumerate(rows):  # it may have been read with its day and month swapped
        game = unclaimed.get(found.swapped_ids.get(row.id, ""))
        if recognised[index] or row.id in unclaimed or not game or game.id in in_file:
            continue
        if compare(Version.of(game), Version.of(row)) in ("same", "earlier"):
            recognised[index] = game
    return recognised


def _day(game: Game) -> date | None:
    """A row with no date may be a game of any day."""
    return calendar_day(game.started_at) if game.is_dated else None


# Clues, the surest first: a row and a game of one day that have one in common are the same game.


def _file_marks(game: Game) -> set[object]:
    return {entry for entry in game.lineage if entry.startswith(FROM_FILE)}


def _first_hand(game: Game) -> set[object]:
    if not game.hands or game.rules.counts_races:
        return set()
    figures = [score.total for score in standings(game).hands[0]]
    return {by_name(game, figures)}


def _all_totals_but_one(game: Game) -> set[object]:
    """What a row still says once one of its figures is corrected."""
    totals = standings(game).totals
    return {
        by_name(game, (*totals[:side], "?", *totals[side + 1 :])) for side in range(len(totals))
    }


def _names_in_stored_games(store: Store, found: Found) -> dict[str, str]:
    """What a table's names have become in its games that are already here, where they all agree."""
    became = defaultdict(set)
    for row, game in zip(found.games, _recognised(store, found, found.games), strict=True):
        if game and len(game.sides) == len(row.sides):
            for side, seat in zip(game.sides, seats_in(row, game), strict=True):
                by_letters = {searchable(name): name for name in side.players}
                for written, seated in zip(row.sides[seat].players, side.players, strict=False):
                    became[written].add(by_letters.get(searchable(written), seated))
    return {name: later.pop() for name, later in became.items() if len(later) == 1}


def _names(games: Sequence[Game]) -> list[str]:
    names = (name for game in games for side in game.sides for name in side.players)
    return list(dict.fromkeys(names))
