"""A sync with nothing new among 5,000 games, beside importing them, as whole commands.

python -m tests.benchmarks.sync

Exits with 1 if it takes over a fifth of the import's processor time.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.archives import LARGE, write_archive

LIMIT = 0.2


def seconds(*arguments):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    command = [sys.executable, "-m", "scorekeeper", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return used() - before


def main():
    with tempfile.TemporaryDirectory() as scratch:
        games, folder = Path(scratch, "games.json"), Path(scratch, "shared")
        folder.mkdir()
        write_archive(games, LARGE)
        first, second = (("sync", folder, "--data", Path(scratch, name)) for name in "ab")
        times = {"import": seconds("import", games, *first[2:])}
        times["first sync, which writes the book"] = seconds(*first)
        times["a second device takes it in"] = seconds(*second)
        times["nothing new, in a book not seen before"] = seconds(*first)
        times["nothing new again"] = seconds(*first)
    for name, taken in times.items():
        print(f"{name:42}{taken:6.2f} s{taken / times['import']:7.2f}x")
    slowest = max(taken for name, taken in times.items() if name.startswith("nothing new"))
    return int(slowest > LIMIT * times["import"])


if __name__ == "__main__":
    sys.exit(main())
