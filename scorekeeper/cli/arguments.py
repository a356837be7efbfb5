"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from scorekeeper import __version__
from scorekeeper.locale import LANGUAGES, Phrase, Translator
from scorekeeper.scoring.facts import is_race
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES

Parser = argparse.ArgumentParser

_PAPERS = ("a4", "a5", "letter")
_ROLES = ("player", "name", "points", "date", "game", "hand", "winner", "title", "-")
_LAST_PORT = 65535
_FILE = Phrase(
    "a game file, an archive, a spreadsheet, a BG Stats file or one of our PDFs; "
    "- is standard input"
)
_ARGPARSE_TEXTS = {
    phrase.text
    for phrase in (
        Phrase("usage: "),
        Phrase("options"),
        Phrase("positional arguments"),
        Phrase("show this help message and exit"),
        Phrase("%(prog)s: error: %(message)s"),
        Phrase("argument %(argument_name)s: %(message)s"),
        Phrase("the following arguments are required: %s"),
        Phrase("expected one argument"),
        Phrase("invalid choice: %(value)r (choose from %(choices)s)"),
        Phrase("invalid %(type)s value: %(value)r"),
    )
}


def parse(argv: Sequence[str] | None, t: Translator) -> argparse.Namespace:
    """The options, plus `function`, which names what to run, and `refuse(why)`, which exits."""
    words = list(sys.argv[1:] if argv is None else argv)
    if "--columns" in words[:-1]:  # argparse would take "-,player,player" for an option
        index = words.index("--columns")
        words[index : index + 2] = [f"--columns={words[index + 1]}"]
    with _argparse_translated(t):
        args, extra = _parser(t).parse_known_args(words)
        if "files" in args:  # argparse leaves over the files that follow an option
            args.files += [word for word in extra if word == "-" or not word.startswith("-")]
            extra = [word for word in extra if word not in args.files]
        if extra:
            args.refuse(t("not understood: {words}", words=" ".join(extra)))
        for_app = args.browser or args.no_open or args.table or args.port is not None or args.host
        if for_app and args.function != "app.run":
            args.refuse(t("--browser, --no-open, --port, --table and --host go with no command"))
    return args


@contextmanager
def _argparse_translated(t: Translator) -> Iterator[None]:
    """Translates argparse's own texts by replacing its private `_`, which a test holds.

    The public way is gettext's global catalogue, which follows other variables than we do.
    """

    def translated(text: str | None) -> str | None:
        key = (text or "").removesuffix("\n")
        return text.replace(key, t(key)) if text and key in _ARGPARSE_TEXTS else text

    names = vars(argparse)
    original = names["_"]
    names["_"] = translated
    try:
        yield
    finally:
        names["_"] = original


def _refusal(parser: Parser, t: Translator) -> Callable[[str], None]:
    def refuse(message: str) -> None:
        with _argparse_translated(t):
            parser.error(message)

    return refuse


def _parser(t: Translator) -> Parser:
    parser = Parser(
        prog="scorekeeper",
        description=t("A score sheet for Mille Bornes. With no command, it opens the app."),
        allow_abbrev=False,
    )
    parser.set_defaults(function="app.run", data=None, refuse=_refusal(parser, t))
    parser.add_argument(
        "--version", action="version", version=__version__, help=t("print the version and exit")
    )
    _app(parser, t)
    commands = parser.add_subparsers(title=t("commands"), metavar="COMMAND")
    for name, function, purpose, add_options in (
        ("score", "score.run", t("Print the sheet of each game as a table."), _score),
        ("sheet", "sheet.run", t("Write the PDF sheet of each game, or a blank one."), _sheet),
        ("import", "import_games.run", t("Add games to the store: all of them or none."), _import),
        ("export", "export.run", t("Write the store as an archive or a spreadsheet."), _export),
        ("sync", "sync.run", t("Keep several devices level through a shared folder."), _sync),
        ("list", "stores.list_games", t("List the games in the store, with their ids."), _data),
        ("stats", "stats.run", t("Print the league table."), _stats),
        ("restore", "stores.restore", t("Get the games back after damage to the store."), _data),
        ("build-web", "app.build_web", t("Write the offline app as static files."), _build_web),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.set_defaults(function=function, refuse=_refusal(command, t))
        add_options(command, t)
    return parser


def _app(parser: Parser, t: Translator) -> None:
    def port(text: str) -> int:
        if not 0 <= int(text) <= _LAST_PORT:
            raise argparse.ArgumentTypeError(t("a port is a number from 0 to 65535"))
        return int(text)

    add = parser.add_argument
    add("--browser", action="store_true", help=t("open in the browser, not in a window"))
    add("--no-open", action="store_true", help=t("print the address and open nothing"))
    add("--port", type=port, metavar="N", help=t("listen on this port"))
    add("--table", action="store_true", help=t("share the game on the local network"))
    add("--host", metavar="ADDRESS", help=t("the address to share it on"))
    _data(parser, t)


def _score(parser: Parser, t: Translator) -> None:
    _files(parser, t)
    parser.add_argument("--json", action="store_true", help=t("print a line of JSON for each game"))
    _rules(parser, t)
    _reading(parser, t)


def _sheet(parser: Parser, t: Translator) -> None:
    def race(text: str) -> int:
        if not is_race(int(text)):
            raise argparse.ArgumentTypeError(t("a distance is a multiple of 25 from 100 to 3000"))
        return int(text)

    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=t.say(_FILE))
    _output(parser, t, "OUT.pdf")
    _rules(parser, t)
    sides = range(MIN_SIDES, MAX_SIDES + 1)
    add("--sides", type=int, choices=sides, help=t("how many players or teams, if it is blank"))
    add("--names", metavar="NAME,NAME", help=t("the names to print on a blank sheet"))
    add("--title", metavar="TEXT", help=t("the title to print on a blank sheet"))
    add("--race", type=race, metavar="N", help=t("the distance of a blank sheet, such as 700"))
    _language(parser, t)
    add("--paper", type=_keyword, choices=_PAPERS, help=t("default: that of your locale"))
    add("--fillable", action="store_true", help=t("make a form to fill in on screen"))
    add("--memo", action="store_true", help=t("print how to play, on one page"))
    _reading(parser, t)


def _import(parser: Parser, t: Translator) -> None:
    _files(parser, t)
    parser.add_argument(
        "--keep",
        type=_keyword,
        choices=("mine", "theirs"),
        help=t("the version to keep of a game that changed both here and in the file"),
    )
    parser.add_argument(
        "--dry-run", action="store_true", help=t("show what would be added, and change nothing")
    )
    _rules(parser, t)
    _reading(parser, t)
    _data(parser, t)


def _export(parser: Parser, t: Translator) -> None:
    _output(parser, t, "OUT.json|OUT.xlsx|OUT.csv")
    parser.add_argument("--game", metavar="ID", help=t("one game only, by its id or its start"))
    _language(parser, t)
    _data(parser, t)


def _stats(parser: Parser, t: Translator) -> None:
    def year(text: str) -> int:
        if not 1000 <= int(text) <= 9999:
            raise argparse.ArgumentTypeError(t("a year has four digits"))
        return int(text)

    parser.add_argument("--year", type=year, metavar="N", help=t("one year (default: all time)"))
    parser.add_argument(
        "--by",
        type=_keyword,
        choices=("wins", "percent", "points"),
        default="wins",
        help=t("rank by wins (the default), by share of wins or by points"),
    )
    parser.add_argument("--json", action="store_true", help=t("print one line of JSON"))
    _data(parser, t)


def _sync(parser: Parser, t: Translator) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=t("the folder that the devices share"))
    _data(parser, t)


def _build_web(parser: Parser, t: Translator) -> None:
    parser.add_argument("folder", metavar="DIR", help=t("the folder to write"))
    parser.add_argument("--base-url", metavar="PATH", help=t("the path that it is served under"))


def _files(parser: Parser, t: Translator) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=t.say(_FILE))


def _reading(parser: Parser, t: Translator) -> None:
    def names(text: str) -> tuple[str, ...]:
        given = tuple(filter(None, map(str.strip, text.split(","))))
        if len(given) < MIN_SIDES:
            raise argparse.ArgumentTypeError(t("give two names or more, with commas between"))
        return given

    def roles(text: str) -> tuple[str, ...]:
        given = tuple(_keyword(role) for role in text.split(","))
        if not set(given) <= set(_ROLES):
            message = t("give a role for each column, among: {roles}", roles=", ".join(_ROLES))
            raise argparse.ArgumentTypeError(message)
        return given

    add = parser.add_argument_group(t("where a spreadsheet can be read in two ways")).add_argument
    add(
        "--rows",
        type=_keyword,
        choices=("hands", "running", "games", "places"),
        help=t("a row is a hand, the totals so far, a whole game, or a game’s places"),
    )
    add(
        "--columns",
        type=roles,
        metavar="ROLE,ROLE",
        help=t("what each column holds, from the left: {roles}", roles=", ".join(_ROLES)),
    )
    add("--dates", type=_keyword, choices=("dmy", "mdy"), help=t("the day or the month is first"))
    add("--players", type=names, metavar="NAME,NAME", help=t("the columns that are players"))


def _output(parser: Parser, t: Translator, example: str) -> None:
    purpose = t("the file to write; - is standard output")
    parser.add_argument("-o", "--output", required=True, metavar=example, help=purpose)


def _rules(parser: Parser, t: Translator) -> None:
    purpose = t("use these rules: {presets}", presets=", ".join(PRESETS))
    parser.add_argument("--rules", type=_keyword, choices=PRESETS, metavar="PRESET", help=purpose)


def _language(parser: Parser, t: Translator) -> None:
    purpose = t("default: that of your locale")
    parser.add_argument("--lang", type=_keyword, choices=LANGUAGES, help=purpose)


def _data(parser: Parser, t: Translator) -> None:
    # With no default of its own, a command keeps a --data given before its name.
    parser.add_argument(
        "--data",
        metavar="DIR",
        default=argparse.SUPPRESS,
        help=t("the store’s folder (default: SCOREKEEPER_DATA, or your data folder)"),
    )


def _keyword(text: str) -> str:
    return text.strip().lower()
