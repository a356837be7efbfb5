"""`scorekeeper export`."""

import os
from argparse import Namespace

from scorekeeper.cli import console, outputs, stores, system
from scorekeeper.files.export import MEDIA_TYPES, export
from scorekeeper.files.findings import excerpt, printable
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase, Translator
from scorekeeper.store import Store


def run(args: Namespace, t: Translator) -> int:
    """Returns 1 if damage kept games out of the file."""
    path = system.user_path(args.output)
    suffix = ".json" if args.output == "-" else path.suffix.lower()
    if suffix not in MEDIA_TYPES:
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
        league = store.league_table() if whole and suffix == ".xlsx" else None
        saved = store.house_rules()
    with console.progress(t("Exporting")) as progress:
        content, warnings = export(
            archive, suffix, args.lang or t.language, saved, league, progress
        )
    for warning in warnings:
        console.warn(t.say(warning))
    outputs.write(args.output, content, t)
    return int(incomplete)


def _game_id(store: Store, start: str) -> str:
    ids = [game.id for game in stores.summaries(store) if game.id.startswith(start)]
    if start in ids:
        return start
    if len(ids) == 1:
        return ids[0]
    if ids:
        phrase = Phrase("Several ids start with “{id}”. Give more of it.", id=excerpt(start))
    else:
        phrase = Phrase("No game has the id “{id}”. See “scorekeeper list”.", id=excerpt(start))
    raise Failure("unknown_game", phrase)
