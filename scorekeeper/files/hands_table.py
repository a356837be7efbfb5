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
from dataclasses import dataclass, field
from datetime import date

from scorekeeper.files.dates import Dates, not_a_date, number_as_date
from scorekeeper.files.findings import excerpt, printable
from scorekeeper.files.foreign import Choices, Found, GameMaker, Question
from scorekeeper.files.spreadsheet.cells import BLANK, Cell, Grid
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game
from scorekeeper.games.standings import standings, top_sides
from scorekeeper.games.wording.rules import LINE_NAMES, PRESET_NAMES, rules_name
from scorekeeper.locale import LANGUAGES, Phrase, Translator, calendar_day, translator
from scorekeeper.scoring.facts import is_race
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.rules import LINE_KINDS, Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES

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
_NEEDED = {"game", "hand", "side", "players", "total"}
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


# Reading it back


@dataclass
class _Rows:
    """The rows of one game."""

    first: int
    cells: dict[str, Cell]
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)
    totals: dict[int | None, dict[int, int | None]] = field(default_factory=dict)
    winners: set[int] = field(default_factory=set)
    counts_races: bool = False


def read_export(grids: Sequence[Grid], t: Translator, choices: Choices) -> Found | None:
    """The games of our own CSV or workbook, with each hand's totals. None for any other table."""
    keys = {
        heading.casefold(): key
        for language in LANGUAGES
        for workbook in (False, True)
        for key, heading in headings(translator(language), workbook=workbook).items()
    }
    for grid in grids:
        for top, row in enumerate(grid.rows[:10]):
            columns = {keys.get(one.text.casefold(), ""): at for at, one in enumerate(row)}
            if columns.keys() >= _NEEDED:
                return _ExportReader(grid, columns, choices).read(top)
    return None


class _ExportReader:
    def __init__(self, grid: Grid, columns: dict[str, int], choices: Choices) -> None:
        self._grid = grid
        self._columns = columns
        self._choices = choices
        self._maker = GameMaker(choices.rules)
        self._rules: dict[str, Rules | None] = {}

    def read(self, top: int) -> Found:
        games: dict[str, _Rows] = {}
        for at in range(top + 1, len(self._grid.rows)):
            # A total or a note that somebody added below has no side.
            if (
                self._cell(at, "game").text
                and self._cell(at, "side").number
                and self._text(at, "players")
            ):
                game_id = self._text(at, "game")[:100]
                if game_id not in games:
                    games[game_id] = _Rows(at, {key: self._cell(at, key) for key in self._columns})
                self._add(games[game_id], at)
        if len(games) > MAX_GAMES:
            raise too_many_games()
        written = (rows.cells.get("date", BLANK).date for rows in games.values())
        dates = Dates(filter(None, written), self._choices.dates)
        return self._maker.found([self._game(*game, dates) for game in games.items()])

    def _cell(self, row: int, key: str) -> Cell:
        return self._grid.rows[row][self._columns[key]] if key in self._columns else BLANK

    def _text(self, row: int, key: str) -> str:
        text = self._cell(row, key).text
        is_escaped = text.startswith("'") and not self._grid.name
        return text[1:].strip() if is_escaped and NOT_TAKEN_AS_TEXT.match(text[1:]) else text

    def _number(self, row: int, key: str, least: int, most: int) -> int | None:
        one = self._cell(row, key)
        if one.blank:
            return None
        if isinstance(one.number, int) and least <= one.number <= most:
            return one.number
        phrase = Phrase(
            "“{text}” is not a whole number from {least} to {most}.",
            text=excerpt(one.text),
            least=least,
            most=most,
        )
        raise self._grid.at(row, self._columns[key], Failure("bad_value", phrase))

    def _add(self, game: _Rows, row: int) -> None:
        side = (self._number(row, "side", 1, MAX_SIDES) or 1) - 1
        hand = self._number(row, "hand", 1, MAX_HANDS)
        total = self._number(row, "total" if hand else "running", -MAX_POINTS, MAX_POINTS)
        if side not in game.names:
            name = self._text(row, "players")
            players = tuple(filter(None, map(str.strip, name.split(" & "))))
            players = players if 0 < len(players) <= MAX_PLAYERS else (name,)
            game.names[side] = tuple(player[:MAX_NAME] for player in players)
        totals = game.totals.setdefault(hand, {})
        if side in totals:
            phrase = Phrase("This row repeats a player and a hand of its game. Remove one.")
            raise self._grid.at(row, None, Failure("layout", phrase))
        totals[side] = None if self._cell(row, "played").number == 0 else total
        game.counts_races |= bool(self._cell(row, "race_won").number)
        if self._cell(row, "won").number:
            game.winners.add(side)

    def _game(self, game_id: str, rows: _Rows, dates: Dates) -> Game:
        seats = sorted(rows.names)
        # Beside hands, the rows with no hand are head starts.
        starts = rows.totals.pop(None, {}) if any(rows.totals) else {}
        if len(seats) < MIN_SIDES or any(len(one) < len(seats) for one in rows.totals.values()):
            phrase = Phrase("The game that starts here lacks the rows of some of its players.")
            raise self._grid.at(rows.first, None, Failure("layout", phrase))
        day, when = rows.cells.get("date", BLANK), None
        try:
            if written := day.date or (day.number and number_as_date(day.number)):
                when = dates.read(written, day.text)
            elif not day.blank:
                raise not_a_date(day.text)
        except Question:
            raise
        except Failure as failure:
            raise self._grid.at(rows.first, self._columns["date"], failure) from None
        name = self._text(rows.first, "rules")
        if name not in self._rules:
            self._rules[name] = rules_named(name)
        unnamed = preset_rules("dujardin-race" if rows.counts_races else "classic")
        fields: dict[str, object] = {
            "rules": self._choices.rules or self._rules[name] or unnamed,
            "title": self._text(rows.first, "title")[:MAX_TITLE],
        }
        if isinstance(race := rows.cells.get("race", BLANK).number, int) and is_race(race):
            fields["race"] = race
        names = [rows.names[side] for side in seats]
        numbers = sorted(filter(None, rows.totals))
        hands = [tuple(rows.totals[number][side] for side in seats) for number in numbers]
        if hands:
            fields["ended"] = bool(rows.winners) or "won" not in self._columns
        else:
            result = tuple(rows.totals[None][side] for side in seats)
            winners = tuple(at for at, side in enumerate(seats) if side in rows.winners)
            is_stated = "won" in self._columns and winners != top_sides(result)
            fields |= {"result": result, "winners": winners if is_stated else None}
        game = self._maker.game(game_id, names, when, hands, **fields)
        sides = tuple(
            side.model_copy(update={"start": starts.get(seat) or 0})
            for seat, side in zip(seats, game.sides, strict=True)
        )
        return game.model_copy(update={"sides": sides})
