"""`scorekeeper sync`."""

from argparse import Namespace

from scorekeeper.cli import console, stores, system
from scorekeeper.live.sync import sync
from scorekeeper.locale import Translator


def run(args: Namespace, t: Translator) -> int:
    """Takes in the folder's books, and writes this device's own."""
    with stores.opened(args.data, t) as store:
        report = sync(store, system.user_path(args.folder), t)
    for remark in report.remarks:
        console.warn(remark)
    taken = report.taken
    counts = t("Games added: {added}. Updated: {replaced}.", **taken._asdict())
    stores.tell_report(counts, taken, t)
    if taken.conflicts:
        console.warn(t("Choose in the app, on any one of the devices."))
    if report.written:
        console.say(t("This device’s book was written."))
    else:
        console.say(t("This device’s book was already up to date."))
    return 0
