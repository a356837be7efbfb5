"""`scorekeeper build-web`."""

import sys
from argparse import Namespace

from scorekeeper.cli import console, system
from scorekeeper.hosts.offline.build import build_web
from scorekeeper.locale import Phrase, Translator


def run(args: Namespace, t: Translator) -> int:
    def report(step: Phrase) -> None:
        console.say(t.say(step))
        sys.stdout.flush()  # the steps are slow, and a log should show which one is running

    build_web(system.user_path(args.folder), args.base_url, report)
    return 0
