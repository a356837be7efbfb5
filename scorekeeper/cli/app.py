"""`scorekeeper`, with no command."""

from argparse import Namespace

from scorekeeper.cli import system
from scorekeeper.hosts.launch import launch
from scorekeeper.locale import Translator


def run(args: Namespace, t: Translator) -> int:
    launch(
        system.data_folder(args.data),
        browser=args.browser,
        open_browser=not args.no_open,
        port=args.port,
        table=args.table,
        host=args.host,
        t=t,
    )
    return 0
