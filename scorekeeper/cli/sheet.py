"""`scorekeeper sheet`: a game's PDF, a blank one, or how to play."""

from argparse import Namespace

from scorekeeper.cli import console, inputs, outputs, system
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.values import MIN_SIDES
from scorekeeper.sheets import Printed, blank_sheet, filled_sheet, memo_sheet


def run(args: Namespace, t: Translator) -> int:
    """Returns 1, and writes nothing, if a game of the file has a problem."""
    outputs.check(args.output, system.data_folder(args.data), args.file)
    args.lang = args.lang or t.language
    args.paper = args.paper or system.paper()
    if args.memo:
        printed = _memo(args, t)
    elif args.file is None:
        printed = _blank(args)
    else:
        if args.names or args.title:
            args.refuse(t("--names and --title are for a blank sheet: a game keeps its own"))
        found = inputs.read_whole(args.file, t, args)
        if found is None:
            return 1
        printed = _filled(found.contents.archive(), args, t)
    for warning in printed.warnings:
        console.warn(warning)
    outputs.write(args.output, printed.pdf, t)
    return 0


def _memo(args: Namespace, t: Translator) -> Printed:
    if args.file or args.names or args.title or args.fillable:
        args.refuse(t("--memo goes with no file, and with none of --names, --title and --fillable"))
    rules = preset_rules(args.rules or "classic")
    return memo_sheet(
        rules, players=args.sides, race=args.race, language=args.lang, paper=args.paper
    )


def _blank(args: Namespace) -> Printed:
    names = args.names.split(",") if args.names else []
    return blank_sheet(
        preset_rules(args.rules or "classic"),
        sides=args.sides or max(len(names), MIN_SIDES),
        race=args.race,
        names=names,
        title=args.title or "",
        language=args.lang,
        paper=args.paper,
        fillable=args.fillable,
    )


def _filled(archive: Archive, args: Namespace, t: Translator) -> Printed:
    if not archive.games:
        raise Failure("empty", Phrase("{path} holds no game.", path=inputs.label(args.file, t)))
    for game in archive.games:
        if args.sides not in (None, len(game.sides)) or args.race not in (None, game.race):
            args.refuse(t("--sides and --race are for a blank sheet: a game keeps its own"))
    with console.progress(t("Drawing the pages")) as progress:
        return filled_sheet(
            archive.games,
            saved=archive.house_rules,
            language=args.lang,
            paper=args.paper,
            fillable=args.fillable,
            progress=progress,
        )
