"""An archive as a file to hand over: JSON, CSV or a workbook."""

import io
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.files.hands_table import first_versions, games_csv, headings, row_count
from scorekeeper.files.plain_text import MAX_BYTES
from scorekeeper.files.spreadsheet import limits
from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import MAX_GAMES, Archive
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.progress import Progress
from scorekeeper.games.record_book import PlayerRecord
from scorekeeper.locale import Language, Phrase, translator

MEDIA_TYPES = {
    ".json": "application/json",
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_ARCHIVE_TOO_LARGE = Phrase(
    "This file is too large to be imported again. To move games, export them one at a time."
)
_TABLE_TOO_LARGE = Phrase(
    "This spreadsheet is too large to be imported again. To move games, export a game file (JSON)."
)


class Export(NamedTuple):
    content: bytes
    warnings: list[Phrase]


def export(
    archive: Archive,
    suffix: str,
    language: Language,
    saved: Sequence[HouseRules] = (),
    league: Sequence[PlayerRecord] | None = None,
    progress: Progress | None = None,
) -> Export:
    """The file for a key of `MEDIA_TYPES`.

    A spreadsheet calls rules that are among `saved` by that name. A workbook gets a sheet for the
    `league`, if one is given.
    """
    if suffix == ".json":
        content = archive_json(archive, progress)
        return Export(content, [_ARCHIVE_TOO_LARGE] if len(content) > MAX_BYTES else [])
    t = translator(language)
    games = first_versions(archive.games)
    if suffix == ".csv":
        content = games_csv(games, t, saved)
        size = len(content)
        cells = (1 + sum(map(row_count, games))) * len(headings(t))
    else:
        from scorekeeper.files.workbook import cell_count, games_workbook

        content = games_workbook(games, league, t, saved, progress)
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        cells = cell_count(games, league)
    warnings = []
    if len(games) < len(archive.games):
        warnings.append(Phrase("Of a game that has two versions, only the one shown is written."))
    if size > limits.MAX_BYTES or cells > limits.MAX_CELLS or len(games) > MAX_GAMES:
        warnings.append(_TABLE_TOO_LARGE)
    return Export(content, warnings)
