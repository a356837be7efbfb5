"""Proposes a role for each column of a table. `doubts` then says whether to ask."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

from scorekeeper.files.dates import number_as_date
from scorekeeper.files.foreign import Role, is_mille_bornes
from scorekeeper.files.spreadsheet.cells import JOINED_LEFT, Cell
from scorekeeper.files.spreadsheet.headings import (
    Heading,
    heading,
    label_kind,
    name_key,
    numbered,
    words,
)
from scorekeeper.files.spreadsheet.tables import Row, Table, count_numbers, hand_columns
from scorekeeper.scoring.facts import KM_STEP

#: How a row for one player says whether they won.
WON = {"1", "x", "yes", "oui", "true", "vrai", "w", "win", "won", "winner", "gagné", "✓", "*"}
LOST = {"0", "no", "non", "false", "faux", "l", "loss", "lost", "loser", "perdu"}
_FLAGS = WON | LOST
_KEYS = ("hand", "game", "index", "date")


class Column:
    """One column, less the rows that only sum the others up."""

    def __init__(self, index: int, top: Cell, cells: list[Cell]) -> None:
        self.index = index
        self.text = top.text if top.is_text else ""
        # "Game 2" in the corner is the table's title.
        is_title = (numbered(self.text) or ("", 0))[0] == "game"
        self.heading = Heading("blank") if is_title else heading(self.text)
        self.name = self.heading.name or top.text
        self.cells = cells
        self.filled = [cell for cell in cells if not cell.blank]
        self.numbers = [cell.number for cell in cells if cell.number is not None]
        self.top = max(map(abs, self.numbers), default=0)
        self.holds_figures = self.mostly(sum(cell.is_figure for cell in self.filled))
        self.holds_dates = self.mostly(sum(bool(cell.date) for cell in self.filled))
        self.role: Role = "-"

    def mostly(self, count: int) -> bool:
        """Whether that many cells are at least half of the filled ones."""
        return count > 0 and 2 * count >= len(self.filled)

    @cached_property
    def goes_by_25(self) -> bool:
        """Whether its figures are those of Mille Bornes."""
        in_steps = sum(number % KM_STEP == 0 for number in self.numbers)
        return any(self.numbers) and 10 * in_steps >= 9 * len(self.numbers)

    @cached_property
    def steps(self) -> set[float | None]:
        """How its figures go from row to row, with None for a return to 1."""
        return {
            None if after == 1 != before else after - before
            for before, after in pairwise(self.numbers)
        }

    @cached_property
    def counts(self) -> bool:
        """Whether it counts rows, hands or games."""
        if not self.holds_figures or not self.numbers or not self.steps <= {0, 1, None}:
            return False
        return self.numbers[0] < KM_STEP or len(set(self.numbers)) > 2

    @cached_property
    def names(self) -> set[str]:
        """The keys of its names, if it has a short text in most rows."""
        texts = [cell.text for cell in self.filled if cell.is_text and not cell.is_figure]
        names = [
            text
            for text in texts
            if len(words(text)) <= 4 and text[0].isalpha() and not numbered(text)
            if "@" not in text and text.lower() not in _FLAGS
        ]
        return set(map(name_key, names)) if 2 * len(names) > len(self.cells) else set()

    @property
    def heads_names(self) -> bool:
        """Whether it is headed Player, or Player 1."""
        return heading(" ".join(filter(str.isalpha, words(self.text)))).role == "players"

    def labelled(self, kind: str) -> bool:
        """Whether its cells number hands, or games."""
        labels = (numbered(cell.text) for cell in self.filled)
        return self.mostly(sum(label is not None and label[0] == kind for label in labels))


class Columns:
    """The columns of a table, each with its role."""

    def __init__(self, table: Table) -> None:
        self.table = table
        scored = [row for row in table.rows if count_numbers(row)]
        rows = [row for row in scored if not _sums_up(row)] or scored
        self.all = [
            Column(index, top, [row[index] for row in rows])
            for index, top in enumerate(table.headings)
        ]
        # KeepScore's headings may be in any language, but its first columns never change.
        dates = [column.index for column in self.all if column.holds_dates]
        figures = [column.index for column in self.all if column.holds_figures]
        self.is_keepscore = dates[:2] == [0, 1] and figures[:2] == [3, 4]
        #: The columns that the layout itself explains.
        self.explained = {*table.details, *(range(1, 5) if self.is_keepscore else ())}
        self.figures = [
            column
            for column in self.all
            if column.holds_figures and column.index not in self.explained
        ]

    def having(self, *roles: Role) -> list[Column]:
        """The columns that have one of these roles, from the left."""
        return [column for column in self.all if column.role in roles]

    def assign(self, roles: Sequence[Role]) -> None:
        """Takes the user's word. Columns past the list are left out."""
        for column in self.all:
            column.role = roles[column.index] if column.index < len(roles) else "-"

    def propose(self, players: Collection[str] | None) -> None:
        """Guesses every role. `players`, if given, are the keys of the players' names."""
        self._propose_date()
        candidates = [column for column in self.figures if column.text and column.role == "-"]
        chosen = [column for column in candidates if name_key(column.name) in (players or ())]
        if not chosen:
            likely = self._likely_players(candidates)
            if not self._propose_names(likely) and players is None:
                chosen = likely
        for column in chosen:
            column.role = "player"
        for before, column in pairwise(self.all):
            if before.role == "player" and column.heading.name and JOINED_LEFT in column.cells:
                column.role = "player"
        for column in self.having("-"):
            if column.filled and column.index not in self.explained:
                column.role = self._other_role(column)

    def game_names(self) -> Column | None:
        """In a log of several board games, the column that says which was played."""
        for column in self.having("-", "game"):
            may_name_games = column.heading.role == "game" or self.is_keepscore
            if may_name_games and any(is_mille_bornes(cell.text) for cell in set(column.filled)):
                return column
        return None

    def _propose_date(self) -> None:
        headed = [column for column in self.all if column.heading.role == "date"]
        counted = [
            column
            for column in headed
            if column.mostly(sum(bool(number_as_date(number)) for number in column.numbers))
        ]
        years = [column for column in counted if column.top < 3000]
        dates = [column for column in (*headed, *self.all) if column.holds_dates]
        dates += [column for column in counted if column not in years]
        if self.is_keepscore:
            dates = self.all
        for column in dates[:1]:
            column.role = "date"
        if not dates or any(cell.date and not cell.date.year for cell in dates[0].filled):
            for column in years[:1]:
                column.role = "date"

    def _likely_players(self, candidates: Sequence[Column]) -> list[Column]:
        named = [column for column in candidates if column.heading.name]
        # "Total Léa" is a player only where there is no "Léa" and no "Score Léa".
        for role in ("name", "score", "total"):
            alike = [column for column in named if column.heading.role == role]
            if len(alike) > 1:
                named = alike
                break
        scoring = sum(column.goes_by_25 for column in named)
        large = sum(column.top >= 100 for column in named)
        players = []
        for column in named:
            fractions = sum(isinstance(number, float) for number in column.numbers)
            is_small = scoring > 1 and 0 < column.top < KM_STEP
            # Races won so far also go up by 0 or 1, but then so do the other columns.
            counts_rows = len(named) > 2 and column.steps == {1} and len(column.numbers) > 3
            is_counter = column.counts and 1 in column.steps and (large > 1 or counts_rows)
            if not (is_small or is_counter or 2 * fractions > len(column.numbers) > 1):
                players.append(column)
        return players

    def _propose_names(self, players: Sequence[Column]) -> bool:
        """Looks for names in the cells, unless the headings are better ones."""
        headings = {name_key(column.name) for column in players}
        lists = [
            column
            for column in self.having("-")
            if column.names and not column.names & headings and column.heading.role != "game"
        ]
        lists.sort(key=lambda column: not column.heads_names)
        if hands := [self.all[index] for index in hand_columns(self.table.headings)]:
            varied = [column for column in lists if len(column.names) > 1]
            names, points = varied[:1], hands
        else:
            names = self._name_columns(lists, players)
            free = [column for column in self.figures if column.role == "-"]
            free = [column for column in free if column.heading.role not in _KEYS]
            free.sort(key=lambda column: ("score" not in column.heading.known, column.counts))
            free.sort(key=lambda column: not column.goes_by_25)
            points = free[: len(names)]
        if not names or len(points) < len(names):
            return False
        for column in names:
            column.role = "name"
        for column in points:
            column.role = "points"
        return True

    def _name_columns(self, lists: Sequence[Column], players: Sequence[Column]) -> list[Column]:
        if headed := [column for column in lists if column.heads_names]:
            return headed
        unknown = [column for column in lists if column.heading.role in ("name", "blank")]
        lists = lists[:20]
        # As Home and Away do, or Winner and Loser.
        shared = [
            column
            for column in lists
            if any(other is not column and other.names & column.names for other in lists)
        ]
        if len(players) < 2:
            return shared if len(shared) <= len(self.figures) and shared else unknown[:1]
        shared = [column for column in shared if column.heading.role != "winner"]
        if len(shared) > 1:
            return shared
        headings = {name_key(column.name) for column in players}
        if self.is_keepscore or any(column.names & headings for column in self.all):
            return []
        are_scores = all(column.goes_by_25 for column in players)
        return [column for column in unknown if not are_scores or _takes_turns(column)][:1]

    def _other_role(self, column: Column) -> Role:
        said = column.heading.role
        if said == "winner" and (self.having("name") or not column.holds_figures):
            return "winner"
        # With no date that can be read, "Noël 2023" is kept as the title.
        is_occasion = said == "date" and not self.having("date") and column.names
        if (said == "title" or is_occasion) and not self.having("title"):
            return "title"
        if (
            column.goes_by_25
            and not column.counts
            and not any(is_mille_bornes(cell.text) for cell in column.filled)
        ):
            return "-"
        if said == "game" or (column.labelled("game") and said in ("blank", "index", "name")):
            return "game"
        if self.having("hand") or not column.labelled("hand"):
            return "-"
        if said == "hand" or (not column.holds_figures and said in ("blank", "index", "name")):
            return "hand"
        if column.counts and said in ("blank", "index", "name") and column.steps & {0, None}:
            return "hand" if None in column.steps else "game"
        return "-"


def _takes_turns(column: Column) -> bool:
    """Whether the same few names come round, as with a row for each player."""
    cells = column.filled
    repeats = sum(before == after for before, after in pairwise(cells))
    return 2 * len(column.names) <= len(cells) and (4 * repeats < len(cells) or len(cells) < 2)


def _sums_up(row: Row) -> bool:
    """Whether the row starts with a word like Total or Average, or ends with Total."""
    filled = [cell for cell in row if not cell.blank]
    if any(cell.date for cell in filled):
        return False
    first, last = (
        label_kind(cell.text) if cell.is_text else None for cell in (filled[0], filled[-1])
    )
    return first in ("total", "statistic") or last == "total"
