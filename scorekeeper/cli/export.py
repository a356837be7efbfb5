"""`scorekeeper export`."""

import os
from argparse import Namespace

from scorekeeper.cli import console, outputs, stores, system
from scorekeeper.files.decoding import MAX_BYTES, MAX_MEGABYTES
from scorekeeper.files.findings import excerpt, printable
from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase, Translator, translator
from scorekeeper.store import Store


def run(args: Namespace, t: Translator) -> int:
    path = system.user_path(args.output)
    suffix = ".json" if args.output == "-" else path.suffix.lower()
    if suffix not in (".json", ".xlsx", ".csv"):
        args.refuse(t("the name given to -o must end in .json, .xlsx or .csv"))
    outputs.check(args.output, system.data_folder(args.data))
    with stores.opened(args.data, t) as store:
        whole = args.game is None
        with console.progress(t("Exporting")) as progress:
            archive = store.export(None if whole else _game_id(store, args.game), progress=progress)
        left_out = store.unreadable_ids() if whole else []
        for game_id in left_out:
            console.warn(t("Game {id} is damaged, and is left out.", id=printable(game_id)))
        incomplete = whole and bool(left_out or store.damage_report)
        # That file may be the last good copy of what is missing.
        if incomplete and args.output != "-" and os.path.lexists(path):
            raise Failure(
                "overwrite",
                Phrase(
                    "Some games would be missing, so {path} is not replaced. Choose another name.",
                    path=printable(args.output),
                ),
            )
        if suffix != ".json":
            content = _spreadsheet(store, archive, suffix, args, t)
            if len({game.id for game in archive.games}) < len(archive.games):
                console.warn(t("Of a game that has two versions, only the one shown is written."))
        else:
            with console.progress(t("Exporting")) as progress:
                content = archive_json(archive, progress)
            if len(content) > MAX_BYTES:
                console.warn(
                    t(
                        "This is more than the {limit} MB that an import takes. "
                        "To move games, export them with --game.",
                        limit=MAX_MEGABYTES,
                    )
                )
        outputs.write(args.output, content, t)
    return int(incomplete)


def _spreadsheet(
    store: Store, archive: Archive, suffix: str, args: Namespace, t: Translator
) -> bytes:
    words, saved = translator(args.lang or t.language), store.house_rules()
    if suffix == ".csv":
        from scorekeeper.files.hands_table import games_csv

        return games_csv(archive.games, words, saved)
    from scorekeeper.files.workbook import games_workbook

    league = store.league_table() if args.game is None else None
    with console.progress(t("Exporting")) as progress:
        return games_workbook(archive.games, league, words, saved, progress)


def _game_id(store: Store, start: str) -> str:
    ids = [game.id for game in stores.summaries(store) if game.id.startswith(start)]
    if start in ids or len(ids) == 1:
        return start if start in ids else ids[0]
    if ids:
        phrase = Phrase("Several ids start with “{id}”. Give more of it.", id=excerpt(start))
    else:
        phrase = Phrase("No game has the id “{id}”. See “scorekeeper list”.", id=excerpt(start))
    raise Failure("unknown_game", phrase)
