"""`scorekeeper` with no command, which opens the app, and `scorekeeper build-web`."""

import sys
from argparse import Namespace
from contextlib import closing

from scorekeeper.cli import console, stores, system
from scorekeeper.locale import Phrase, Translator
from scorekeeper.store import Store


def run(args: Namespace, t: Translator) -> int:
    """Returns once the app is closed."""
    from scorekeeper.hosts.launch import launch

    folder = system.data_folder(args.data)
    with closing(Store(folder)) as store:
        stores.migrate(store, t)
    launch(
        folder,
        browser=args.browser,
        open_browser=not args.no_open,
        port=args.port,
        table=args.table,
        host=args.host,
        t=t,
    )
    return 0


def build_web(args: Namespace, t: Translator) -> int:
    """Writes the offline app as a static site."""
    from scorekeeper.hosts.offline import build

    def report(step: Phrase) -> None:
        console.say(t.say(step))
        sys.stdout.flush()  # the steps are slow, and a log should show which one is running

    build.build_web(system.user_path(args.folder), args.base_url, report)
    return 0
