"""Opens the store for a command. Also `scorekeeper list` and `scorekeeper restore`."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorekeeper.cli import console, system
from scorekeeper.files.findings import printable
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Translator, calendar_day
from scorekeeper.store import DamageReport, ImportReport, Store, Summary

_ALL = -1  # SQLite's "no limit"


@contextmanager
def opened(data: str | None, t: Translator) -> Iterator[Store]:
    """Yields the store. Any damage is reported last, since the command may be what finds it."""
    with Store(system.data_folder(data)) as store:
        try:
            migrate(store, t)
            yield store
        finally:
            with suppress(Failure):
                if damage := store.damage_report:
                    _tell_damage(damage, t)


def migrate(store: Store, t: Translator) -> None:
    """Brings an older store to today's format, and shows how far that has come. Creates none."""
    if os.path.exists(store.path):  # noqa: PTH110  (pathlib's raises on a folder that is not ours)
        with console.progress(t("Updating the store")) as progress:
            store.open(progress)


def summaries(store: Store) -> list[Summary]:
    """Every game outside the bin, newest first."""
    return store.summaries(limit=_ALL)


def list_games(args: Namespace, t: Translator) -> int:
    """`scorekeeper list`."""
    with opened(args.data, t) as store:
        games = summaries(store)
        contested = {conflict.kept.id for conflict in store.conflicts()}
        for game in games:
            console.say(_line(game, game.id in contested, t))
        if not games:
            console.warn(t("The store in {path} holds no game.", path=store.folder))
    return 0


def _line(game: Summary, contested: bool, t: Translator) -> str:
    totals = zip(game.sides, game.totals, strict=True)
    scores = " / ".join(f"{side.name} {t.number(total)}" for side, total in totals)
    if game.title:
        scores = f"{game.title}  {scores}"
    if not game.readable:
        state = t("damaged")
    elif contested:
        state = t("two versions")
    else:
        state = t("ended") if game.ended else t("in progress")
    return f"{printable(game.id)}  {calendar_day(game.started_at)}  {scores}  ({state})"


def restore(args: Namespace, t: Translator) -> int:
    """`scorekeeper restore`."""
    with opened(args.data, t) as store, console.progress(t("Restoring")) as progress:
        report = store.restore(progress)
    if report is None:
        console.say(t("The store is sound: there is nothing to restore."))
        return 0
    back, *caveats = report.sentences(t)
    console.say(back)
    for caveat in caveats:
        console.warn(caveat)
    return 1 if report.lost else 0


def tell_report(first: str, report: ImportReport, t: Translator) -> None:
    """Prints `first`, and whatever else an import or a sync did."""
    counts = report._asdict()
    line = [first]
    if report.undeleted:
        line.append(t("Back from the bin: {undeleted}.", **counts))
    if report.deleted:
        line.append(t("Moved to the bin: {deleted}.", **counts))
    if report.choices:
        line.append(t("Players with another name or car: {choices}.", **counts))
    if report.conflicts:
        line.append(t("In two versions: {conflicts}.", **counts))
    console.say(" ".join(line))
    if report.favourites or report.house_rules:
        console.say(t("Favourites added: {favourites}. House rules: {house_rules}.", **counts))
    if report.conflicts:
        console.warn(
            t.plural(
                "{n} game changed both here and in the file. Both versions are kept.",
                "{n} games changed both here and in the file. Both versions are kept.",
                report.conflicts,
            )
        )


def _tell_damage(damage: DamageReport, t: Translator) -> None:
    console.warn(t("The store was damaged, and is set aside as {path}.", path=damage.set_aside))
    if damage.backup_at:
        console.warn(
            t.plural(
                "The backup of {date} holds {n} game.",
                "The backup of {date} holds {n} games.",
                damage.backup_games,
                date=t.date(damage.backup_at),
            )
        )
    console.warn(t("Run “scorekeeper restore”, or open the app, to get back all that can be read."))
