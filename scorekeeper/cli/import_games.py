"""`scorekeeper import`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from scorekeeper.cli import console, inputs, stores
from scorekeeper.files.findings import printable
from scorekeeper.files.foreign import Found
from scorekeeper.games.archive import Archive
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.live import imports
from scorekeeper.locale import Translator
from scorekeeper.store import ImportReport, Store


def run(args: Namespace, t: Translator) -> int:
    """Imports every game of every file or, if one is bad, none."""
    files = [(name, found) for name in args.files if (found := inputs.read_whole(name, t, args))]
    if len(files) < len(args.files):
        console.warn(t("Nothing was imported."))
        return 1
    source = ", ".join(Path(printable(name)).name for name, _ in files)
    with stores.opened(args.data, t) as store:
        archives = [_archive(store, name, found, t) for name, found in files]
        with console.progress(t("Importing")) as progress:
            report = store.import_archives(
                archives,
                dry_run=args.dry_run,
                keep=args.keep,
                source=source,
                progress=progress,
                order=[
                    game_id
                    for (_, found), archive in zip(files, archives, strict=True)
                    for game_id in imports.order_of_play(found, archive)
                ],
            )
        games = [game for archive in archives for game in archive.games]
        if args.dry_run:
            _list(games, report, t)
        else:
            counts = t(
                "Games added: {added}. Updated: {replaced}. Already here: {unchanged}.",
                **report._asdict(),
            )
            stores.tell_report(counts, report, t)
        _remark([found for _, found in files], report, t)
    return 0


def _remark(files: Sequence[Found], report: ImportReport, t: Translator) -> None:
    undated_rows = [found.foreign and not game.is_dated for found in files for game in found.games]
    outcomes = zip(undated_rows, report.outcomes, strict=True)
    if undated := sum(is_undated and outcome == "added" for is_undated, outcome in outcomes):
        console.warn(
            t.plural(
                "{n} game has no date in its file, and takes today’s.",
                "{n} games have no date in their file, and take today’s.",
                undated,
            )
        )
    if report.conflicts:
        console.warn(t("Choose in the app, or import again with --keep mine or --keep theirs."))
    if report.deleted_here:
        console.warn(
            t.plural(
                "{n} game of the book was deleted here. Import it in the app to bring it back.",
                "{n} games of the book were deleted here. Import it in the app to bring them back.",
                len(report.deleted_here),
            )
        )


def _archive(store: Store, name: str, found: Found, t: Translator) -> Archive:
    matches = imports.match_names(store, found)
    for written, player, twins in matches:
        if player and player.casefold() != written.casefold():
            remark = t("{name} is taken for {player}, as before.", name=written, player=player)
            inputs.tell(name, remark, t)
        elif twins and not player:
            remark = t(
                "{name} is a new player, unless it is {player}: the app can merge them.",
                name=written,
                player=twins[0],
            )
            inputs.tell(name, remark, t)
    names = {written: player for written, player, _ in matches if player}
    archive = imports.to_archive(store, found, names)
    if rules_remark := imports.rules_remark(store, found, archive, t):
        inputs.tell(name, rules_remark, t)
    return archive


def _list(games: Sequence[Game], report: ImportReport, t: Translator) -> None:
    for game, outcome in zip(games, report.outcomes, strict=True):
        scores = zip(game.sides, standings(game).totals, strict=True)
        sides = ", ".join(f"{side.name} {t.number(total)}" for side, total in scores)
        console.say(
            printable(f"{imports.outcome_name(t, outcome)} · {t.date(game.started_at)} · {sides}")
        )
    console.say(
        t(
            "Games to add: {added}. To update: {replaced}. Already here: {unchanged}.",
            **report._asdict(),
        )
    )
    console.say(t("This was a dry run: nothing was changed."))
