"""Our own table of hands, a row for each side of each, and its CSV.

Excel splits a UTF-8 file on the separator of the machine's region, a comma here and a semicolon
there, and its `sep=` line makes it ignore the encoding. UTF-16 with tabs is the one form that it
opens alike in every region.
"""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from scorekeeper.files.findings import printable
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import LINE_NAMES, PRESET_NAMES, rules_name
from scorekeeper.locale import LANGUAGES, Phrase, Translator, calendar_day, translator
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.rules import LINE_KINDS, Rules

Value = str | int | date | None

# People's formulas find the columns by these words, so they must not follow the app's. What
# comes before the bar only keeps them apart in the catalogue.
_HEADINGS: dict[str, Phrase] = {
    "game": Phrase("column|Game"),
    "date": Phrase("column|Date"),
    "rules": Phrase("column|Rules"),
    "race": Phrase("column|Race (km)"),
    "hand": Phrase("column|Hand"),
    "side": Phrase("column|Side"),
    "players": Phrase("column|Players"),
    "played": Phrase("column|Played"),
    **{str(kind): LINE_NAMES[kind] for kind in LINE_KINDS},
    "total": Phrase("column|Hand total"),
    "running": Phrase("column|Running total"),
    "won": Phrase("column|Won the game"),
    "note": Phrase("column|Note"),
}
_WORKBOOK_HEADINGS = _HEADINGS | {
    "race": Phrase("column|Race"),
    "side": Phrase("column|Seat"),
    "title": Phrase("column|Title"),
}
# Names that earlier exports and forms have, and that the app no longer uses.
_FORMER_PRESET_NAMES = {
    "Dujardin, no points": "dujardin-race",
    "Dujardin, sans points": "dujardin-race",
    "Dujardin, aux points": "dujardin-points",
    "Today’s box": "dujardin-race",
    "Wikipédia": "wikipedia-fr",
}
# The start of a formula, or a whole text that would turn into a number, a date or a truth value.
NOT_TAKEN_AS_TEXT = re.compile(
    r"\s*[-=+@＝＋－＠]|[\W\d]*\d[\W\d]*(e[-+]?\d+)?$|(true|false|vrai|faux)$", re.IGNORECASE
)


def headings(t: Translator, *, workbook: bool = False) -> dict[str, str]:
    """Each column's key and heading, in order."""
    phrases = _WORKBOOK_HEADINGS if workbook else _HEADINGS
    return {key: fixed_name(t, phrase) for key, phrase in phrases.items()}


def fixed_name(t: Translator, phrase: Phrase) -> str:
    """The name of a column or of a workbook's sheet."""
    return t.say(phrase).rpartition("|")[2]


def first_versions(games: Iterable[Game]) -> list[Game]:
    """Of several versions of one game, the first is the one that counts."""
    by_id: dict[str, Game] = {}
    for game in games:
        by_id.setdefault(game.id, game)
    return list(by_id.values())


def hand_rows(
    game: Game, t: Translator, saved: Sequence[HouseRules] = ()
) -> Iterator[dict[str, Value]]:
    """A row for each side of each hand. A head start or a final result has a row with no hand."""
    table = standings(game)
    about: dict[str, Value] = {
        "game": game.id,
        "date": calendar_day(game.started_at),
        "rules": rules_name(t, game.rules, saved, game.race),
        "race": game.race,
        "title": game.title,
    }
    sides: list[dict[str, Value]] = [
        about | {"side": index + 1, "players": side.name, "won": int(index in table.winners)}
        for index, side in enumerate(game.sides)
    ]
    for side, total in enumerate(game.result or ()):
        yield sides[side] | {"played": 1, "running": total}
    for side, start in enumerate(table.running[0]):
        if start and game.hands:
            yield sides[side] | {"running": start, "note": t("Head start")}
    for number, (hand, scores) in enumerate(zip(game.hands, table.hands, strict=True), 1):
        for side, score in enumerate(scores):
            lines = score.by_kind()
            row = sides[side] | {str(kind): lines.get(kind, 0) for kind in LINE_KINDS}
            if game.rules.counts_races and hand.played_by(side):  # these score nothing there
                row["distance"] = hand.sides[side].km if hand.sides else None
                if hand.points and isinstance(entered := hand.points[side], int):
                    row["entered"] = entered
            yield row | {
                "hand": number,
                "played": int(hand.played_by(side)),
                "total": score.total,
                "running": table.running[number][side],
                "note": hand.sides[side].note if hand.sides else "",
            }


def row_count(game: Game) -> int:
    """How many rows `hand_rows` gives."""
    if not game.hands:
        return len(game.result or ())
    return len(game.hands) * len(game.sides) + sum(side.start != 0 for side in game.sides)


def games_csv(games: Iterable[Game], t: Translator, saved: Sequence[HouseRules] = ()) -> bytes:
    """The table of hands. Rules that are among `saved` go by that name."""
    output = io.BytesIO()
    output.write(codecs.BOM_UTF16_LE)
    text = io.TextIOWrapper(output, encoding="utf-16-le", newline="")
    # Text is always quoted: LibreOffice also splits on the commas and semicolons outside quotes.
    table = csv.writer(text, dialect="excel-tab", quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(headings(t).values())
    for game in first_versions(games):
        table.writerows(
            [_in_csv(row.get(key)) for key in _HEADINGS] for row in hand_rows(game, t, saved)
        )
    text.flush()
    return output.getvalue()


def _in_csv(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if NOT_TAKEN_AS_TEXT.match(text) else text


def rules_named(name: str) -> Rules | None:
    """The preset that an export or a form calls so, in any language, house rules or not."""
    return preset_named(name) or preset_named(name.rpartition(", ")[0])


def preset_named(name: str) -> Rules | None:
    """The preset that has or had exactly this name."""
    presets = _FORMER_PRESET_NAMES | {
        translator(language).say(words.name): preset
        for language in LANGUAGES
        for preset, words in PRESET_NAMES.items()
    }
    return preset_rules(presets[name]) if name in presets else None
