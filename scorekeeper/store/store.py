"""The store: each subject's functions, bound to a transaction. They raise nothing but Failure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from time import monotonic
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.progress import Progress
from scorekeeper.store import (
    backups,
    cars,
    conflicts,
    exports,
    favourites,
    games,
    imports,
    listing,
    names,
    players,
    record,
    record_book,
    recovery,
    renaming,
    schema,
    settings,
    stories,
    trash,
    undo,
)
from scorekeeper.store.database import Database, SetAside

P = ParamSpec("P")
T = TypeVar("T")


def _reads(
    query: Callable[Concatenate[Connection, P], T], *, retry: bool = True
) -> Callable[Concatenate[Database, P], T]:
    """Without `retry`, damage is an error, since an empty store would give a misleading answer."""

    def method(store: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if retry:
            return store.read(query, *args, **kwargs)
        with store.reading() as db:
            return query(db, *args, **kwargs)

    return method


def _writes(
    change: Callable[Concatenate[Connection, P], T], *, worth_a_backup: bool = True
) -> Callable[Concatenate[Database, P], T]:
    def method(store: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with store.writing(worth_a_backup=worth_a_backup) as db:
            return change(db, *args, **kwargs)

    return method


class Store(Database):
    """Opens, and creates, its file on first use. Leaving a `with` block backs it up."""

    # A method that has its module's name hides the module, so it comes after that one's others.
    last_change = _reads(undo.last_change)
    take_back = _writes(undo.take_back)

    add = _writes(games.add)
    get = _reads(games.get, retry=False)
    find = _reads(games.find)
    get_with_hand_ids = _reads(games.get_with_hand_ids, retry=False)
    change = _writes(games.change)
    steps = _reads(games.steps, retry=False)
    undo = _writes(games.undo)
    redo = _writes(games.redo)
    current_id = _reads(games.current_id)
    put_at_home = _writes(games.put_at_home)

    delete = _writes(trash.delete)
    undelete = _writes(trash.undelete)
    erase = _writes(trash.erase)

    summaries = _reads(listing.summaries)
    years = _reads(listing.years)
    months = _reads(listing.months)
    league_table = _reads(record_book.league_table)
    player_page = _reads(record_book.player_page)
    rivalry_page = _reads(record_book.rivalry_page)
    record_book = _reads(record_book.book)
    story = _reads(stories.story)
    series = _reads(stories.series)

    player = _reads(players.find)
    recent_names = _reads(players.recent_names)
    games_of = _reads(players.games_of)
    shared_game = _reads(players.shared_game)
    players = _reads(players.listed)
    rename_player = _writes(renaming.rename_player)
    current_name = _reads(names.current_name)
    put_car = _writes(cars.put_car)
    cars = _reads(cars.for_sides)

    put_favourite = _writes(favourites.put_favourite)
    delete_favourite = _writes(favourites.delete_favourite)
    house_rules = _reads(favourites.house_rules)
    put_house_rules = _writes(favourites.put_house_rules)
    delete_house_rules = _writes(favourites.delete_house_rules)
    favourites = _reads(favourites.favourites)

    setting = _reads(settings.setting)
    put_setting = _writes(settings.put_setting, worth_a_backup=False)
    drafts = _reads(settings.drafts)
    put_draft = _writes(settings.put_draft, worth_a_backup=False)

    export = _reads(exports.export, retry=False)
    book = _reads(exports.book, retry=False)
    unreadable_ids = _reads(exports.unreadable_ids)
    last_copy = _reads(exports.last_copy)
    note_copy = _writes(exports.note_copy, worth_a_backup=False)
    choose = _writes(conflicts.choose)
    conflicts = _reads(conflicts.pending)

    def __init__(self, folder: Path, *, backups: bool = True) -> None:
        super().__init__(folder)
        self._makes_backups = backups
        self._retry_backup_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.was_used:
            self.back_up_if_due(closing=True)
        self.close()

    def import_archives(
        self, archives: Sequence[Archive], *, dry_run: bool = False, **options: Any
    ) -> imports.ImportReport:
        """Imports all or nothing, with `imports.Options`. A dry run gives the same report."""
        if dry_run:
            with self.copy_in_memory() as copy:
                report = imports.import_archives(copy, archives, imports.Options(**options))
            return report._replace(change=None)
        with self.writing() as db:
            return imports.import_archives(db, archives, imports.Options(**options))

    # Backups and damage

    def back_up_if_due(self, *, closing: bool = False) -> bool:
        """True if a backup was made. Never raises: one that fails must not stop a game."""
        if not self._makes_backups or (monotonic() < self._retry_backup_at and not closing):
            return False
        try:
            revision = self.read(backups.revision_of)
            with self.guarded():
                if due := backups.is_due(self.folder, revision, closing=closing):
                    backups.make(self.folder)
        except Failure:
            self._retry_backup_at = monotonic() + backups.RETRY_AFTER
            return False
        return due

    @property
    def met_unreadable(self) -> bool:
        """True once a game has failed to load. It costs nothing, unlike `unreadable_ids`."""
        return bool(record.failed_to_load)

    @property
    def damage_report(self) -> recovery.DamageReport | None:
        """A damaged store that was set aside, until the user restores or dismisses it."""
        with suppress(Failure):
            self.open()
        with self.guarded():
            return recovery.damage_report(self.folder)

    def restore(self, progress: Progress | None = None) -> recovery.RestoreReport | None:
        """Checks the whole store, and gets back all that it can. None if there was no damage."""
        try:
            return self._restore(progress)
        except SetAside:  # damage that only the work itself could meet, such as a misspelt column
            return self._restore(progress)

    def _restore(self, progress: Progress | None) -> recovery.RestoreReport | None:
        self.read(backups.check)
        with self.writing() as db:
            places = recovery.unanswered(self.folder)
            report = recovery.Restorer(db, progress).restore(self.folder, places)
        # No checksum covers the lists and the record book, so they are made again.
        with self.writing(worth_a_backup=False) as db:
            schema.derive_again(db, progress)
        with self.guarded():
            recovery.mark_answered(places)
        self.back_up_if_due(closing=True)
        return report

    def dismiss_damage(self) -> list[Path]:
        """Stops offering to restore. Returns the folders set aside, which stay as they are."""
        with self.guarded():
            places = recovery.unanswered(self.folder)
            recovery.mark_answered(places)
        return places

    def offer_restore_again(self, dismissed: list[Path]) -> None:
        """The opposite of `dismiss_damage`."""
        with self.guarded():
            recovery.mark_unanswered(dismissed)
