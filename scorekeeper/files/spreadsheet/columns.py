"""Proposes a role for each column of a table, and checks that this accounts for the table."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise, permutations
from statistics import fmean

from scorekeeper.files.dates import number_as_date
from scorekeeper.files.foreign import Question, Role, TableStart, is_mille_bornes
from scorekeeper.files.spreadsheet.cells import JOINED_LEFT, Cell
from scorekeeper.files.spreadsheet.headings import (
    heading,
    is_counting,
    label_kind,
    name_key,
    numbered,
    words,
)
from scorekeeper.files.spreadsheet.tables import Row, Table, count_numbers, hand_columns
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import KM_STEP
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR

LAST_PLACE = 12  # higher figures are points
_NAME_START = re.compile(r"[\W_]*[^\W\d_]")  # a letter, after any emoji or mark
_ROWS_SHOWN = 4
_MOST_COMPARED = 12  # columns
_MOST_ROWS = 200  # enough to see whether a column follows from others


class Column:
    """One column, less the rows that only sum the others up."""

    def __init__(self, index: int, top: Cell, cells: list[Cell]) -> None:
        self.index = index
        self.text = top.text if top.is_text else ""
        self.heading = heading("" if numbered(self.text, "game") else self.text)  # not "Game 2"
        self.name = self.heading.name or top.text
        self.stem = self.text.rstrip("0123456789 _")  # "Player" in "Player 1"
        self.role: Role = "-"
        self.cells = cells
        self.filled = [cell for cell in cells if not cell.blank]
        self.numbers = [cell.number for cell in cells if cell.number is not None]
        self.top = max(map(abs, self.numbers), default=0)
        self.holds_dates = self.mostly([cell.date for cell in self.filled])
        self.holds_figures = self.mostly([cell.is_figure for cell in self.filled])
        self.names_this_game = any(is_mille_bornes(cell.text) for cell in set(self.filled))
        self.holds_figures &= not self.names_this_game  # "1000 bornes" reads as a distance
        self.holds_years = FIRST_YEAR <= self.top <= LAST_YEAR
        off_steps = sum(number % KM_STEP != 0 for number in self.numbers)
        self.share_off_steps = off_steps / len(self.numbers) if self.top else 1
        #: Whether its figures are those of Mille Bornes.
        self.goes_by_25 = self.holds_figures and self.share_off_steps <= 0.1
        #: How its figures go from row to row, with None for a return to 1.
        self.steps = {None if b == 1 != a else b - a for a, b in pairwise(self.numbers)}
        #: Whether it counts rows, hands or games.
        self.counts = self.holds_figures and self.steps <= {0, 1, None} and not self.goes_by_25

    def mostly(self, answers: Sequence[object]) -> bool:
        """Whether there are true answers for at least half of the filled cells."""
        return 2 * sum(map(bool, answers)) >= len(self.filled) > 0

    @cached_property
    def names(self) -> set[str]:
        """The keys of its names, if it has a short text in most rows."""
        texts = [cell.text for cell in self.filled if cell.is_text and not cell.is_figure]
        texts = [text for text in texts if _NAME_START.match(text)]
        texts = [text for text in texts if text not in ("TRUE", "FALSE") and "@" not in text[1:]]
        names = [text for text in texts if text.count(" ") < 4 and not is_counting(text)]
        names = [text for text in names if heading(text).role != "line"]
        return set(map(name_key, names)) if 2 * len(names) > len(self.cells) else set()

    def follows_from(self, scores: Sequence["Column"]) -> set[object]:
        """The ways in which it can be worked out from these: row by row, or as a running total."""
        ways: set[object] | None = None
        before: float = 0
        scores = scores[:_MOST_COMPARED]
        totals: list[float] = [0] * len(scores)
        for row, cell in enumerate(self.cells[:_MOST_ROWS]):
            figures = [column.cells[row].number for column in scores]
            totals = [total + (figure or 0) for total, figure in zip(totals, figures, strict=True)]
            if (own := cell.number) is None:
                continue
            values = _worked_out(figures)
            values |= {("so far", way): value for way, value in _worked_out(totals).items()}
            if any(figures) and not values["sum"]:  # where one's gain is the others' loss
                values["stake"] = own
            readings = set(map(round, (own, own - before, before - own, CLASSIC.target - own)))
            fitting = {way for way, value in values.items() if round(value) in readings}
            ways = fitting if ways is None else ways & fitting
            before = own
            if not ways:
                break
        return ways or set()


class Columns:
    """The columns of a table, each with a proposed role. `players` are the keys of any given."""

    def __init__(self, table: Table, players: Collection[str] | None) -> None:
        self.table = table
        scored = [row for row in table.rows if count_numbers(row)]
        rows = scored
        if not hand_columns(table.headings):  # among players' rows, Best and Max are names
            rows = [row for row in scored if not _sums_up(row)] or scored
        tops = enumerate(table.headings)
        self.all = [Column(index, top, [row[index] for row in rows]) for index, top in tops]
        # KeepScore's headings may be in any language, but its first columns never change.
        starts = [(column.holds_dates, column.holds_figures) for column in self.all[:5]]
        self.is_keepscore = starts[:2] + starts[3:] == [(True, False)] * 2 + [(False, True)] * 2
        explained = {*table.details, *(range(1, 5) if self.is_keepscore else ())}
        self.free = [column for column in self.all if column.index not in explained]
        naming = self.free if self.is_keepscore else self._headed("game")
        #: In a log of several board games, the column that says which was played.
        self.game_names = [column for column in naming if column.names_this_game][:1]
        self._propose_dates()
        figures = [column for column in self.free if column.holds_figures and column.role == "-"]
        chosen = [column for column in figures if name_key(column.name) in (players or ())]
        likely = chosen or _likely_players(figures)
        self.has_hands_across = False
        #: Where names are proposed in the cells, the headings that could be the players instead.
        self.rivals: list[Column] = []
        if chosen or not (self._propose_names(likely, figures) or players):
            _give(likely, "player")
        for before, column in pairwise(self.all):
            if before.role == "player" and column.heading.name and JOINED_LEFT in column.cells:
                column.role = "player"
        for column in self.free:
            if column.role == "-" and column.filled:
                column.role = self._other_role(column)

    def having(self, *roles: Role) -> list[Column]:
        """The columns that have one of these roles, from the left."""
        return [column for column in self.all if column.role in roles]

    def assign(self, roles: Sequence[Role]) -> Question | None:
        """Takes the user's word, and returns a question if the roles cannot make a game."""
        for column in self.all:
            column.role = roles[column.index] if column.index < len(roles) else "-"
        players, names, points = (len(self.having(role)) for role in ("player", "name", "points"))
        self.has_hands_across = names == 1 < points
        has_pairs = names == points > 0 or self.has_hands_across
        if (players > 1 and names == points == 0) or (has_pairs and not players):
            return None
        seen = Phrase("It takes two columns of players, or one of names for each one of points.")
        return Question("columns", seen, Phrase("Change --columns."))

    def option(self) -> str:
        """The roles, as `--columns` takes them."""
        return ",".join(column.role for column in self.all[:40]).rstrip(",-")

    def start(self) -> TableStart:
        """The first rows, for the preview."""
        rows = (tuple(cell.text for cell in row) for row in self.table.rows)
        headings = tuple(cell.text for cell in self.table.headings)
        roles = tuple(column.role for column in self.all)
        return TableStart(headings, tuple(islice(filter(any, rows), _ROWS_SHOWN)), roles)

    def doubtful_column(self) -> Column | None:
        """A player who does not score like one, or plausible scores that would be dropped."""
        players, scores = self.having("player"), self.having("player", "points")
        totals = [column for column in self._headed("total", "score") if not column.heading.name]
        if self.has_hands_across and any(column.numbers for column in totals):
            return None  # a hand that is left out makes them wrong, which is checked later
        for column in self.free:
            is_unused = column.role in ("-", "hand", "game")
            has_figures = column.holds_figures or (column.heading.name and column.numbers)
            if is_unused and has_figures and _may_be_a_player(column, scores):
                return column
        return next((column for column in players if _may_be_no_player(column, players)), None)

    def _headed(self, *meanings: str) -> list[Column]:
        return [column for column in self.free if column.heading.role in meanings]

    def _propose_dates(self) -> None:
        dates = [column for column in self._headed("date") + self.free if column.holds_dates]
        years: list[Column] = []
        for column in self._headed("date"):
            if column.mostly(list(map(number_as_date, column.numbers))):
                (years if column.holds_years else dates).append(column)
        _give(dates[:1] + years[:1], "date")

    def _propose_names(self, players: Sequence[Column], figures: list[Column]) -> bool:
        """Looks for names in the cells, unless the headings are better ones."""
        headings = {name_key(column.name) for column in players}
        lists = [column for column in self.free if column.names and column.heading.role != "game"]
        headings_are_named = self.is_keepscore or any(column.names & headings for column in lists)
        lists = [column for column in lists if column.role == "-" and not column.names & headings]
        names = [column for column in lists if heading(column.stem).role == "players"]
        hands = [self.all[index] for index in hand_columns(self.table.headings)]
        rest = [column for column in self.free if column.filled and not column.names]
        is_full = all(column.goes_by_25 and column.filled == column.cells for column in rest)
        if is_full and len(lists) == 1 and not any(column.text for column in figures):
            hands = hands or figures  # as in a note with a line for each player
        varied = [column for column in names + lists if len(column.names) > 1]
        if hands and varied and varied[0] not in hands:
            self.has_hands_across = True
            _give(varied[:1], "name")
            _give(hands, "points")
            return True
        if not names and not headings_are_named:
            unknown = [column for column in self._headed("name", "blank") if column in lists]
            if not players and len(lists) > 1:  # as Winner and Loser
                unknown = lists
            by_25 = all(player.goes_by_25 for player in players)
            are_scores = len(unknown) < 2 <= len(players) and by_25
            names = [found for found in unknown if not are_scores or self._may_own(found, players)]
            self.rivals = list(players) if names and are_scores else []
        keys = self._headed("hand", "game", "index")
        if self.rivals and not keys and not self.having("date"):
            _give(names, "name")
            _give(self.rivals, "points")
            return True
        stems = {column.stem for column in names if column.stem != column.text}
        seldom_filled = [column for column in self.free if column.filled and not column.names]
        names += [column for column in seldom_filled if column.stem in stems]  # as "Player 3"
        figures = [column for column in figures if column not in keys]
        figures = [column for column in figures if column.goes_by_25] or figures
        figures.sort(key=lambda column: (column.heading.role != "score", column.counts))
        count = min(len(names), len(figures))
        _give(names[:count], "name")
        _give(figures[:count], "points")
        return count > 0

    def _may_own(self, names: Column, players: Sequence[Column]) -> bool:
        """Whether the scores may be those of the people in this column, and not of the headings."""
        if any(player.heading.role != "name" for player in players):
            return True  # as "HomeScore" or "My score"
        scores = list(zip(players[0].numbers, players[1].numbers, strict=False))
        if len(scores) > 2 and all(first > second for first, second in scores):
            return True  # as a winner's score and a loser's
        if keys := self.having("date") + self._headed("game", "hand"):
            turns = list(zip(*map(_filled_down, keys), strict=True))
            names_per_turn = len(set(zip(turns, names.cells, strict=True))) / len(set(turns))
            return names_per_turn > 1.5
        has_total_row = any(label_kind(row[names.index].text) == "total" for row in self.table.rows)
        only_headings_have_totals = has_total_row and not self._headed("total")
        columns = [player.cells for player in players]
        rows = zip(*columns, strict=True)
        rows_are_games = all(map(_wins_once, rows)) and not all(map(_wins_once, columns))
        return len(names.names) > 1 and not only_headings_have_totals and not rows_are_games

    def _other_role(self, column: Column) -> Role:
        said = column.heading.role
        if said == "winner" and (self.having("name") or not column.mostly(column.numbers)):
            return "winner"
        # With no date that can be read, "Noël 2023" is kept as the title.
        if said == "title" or (said == "date" and column.names and not self.having("date")):
            return "title"
        if column.goes_by_25 or said not in ("hand", "game", "index", "blank", "name"):
            return "-"
        labels = [label[0] for cell in column.filled if (label := numbered(cell.text))]
        if said == "game" or column.mostly([label == "game" for label in labels]):
            return "game"
        if self.having("hand") or not column.mostly(labels):
            return "-"
        if said == "hand" or not column.holds_figures or (column.counts and None in column.steps):
            return "hand"
        return "game" if column.counts and column.steps == {0, 1} else "-"


def _worked_out(figures: Sequence[float | None]) -> dict[object, float]:
    """What people work out from a row of figures, by the way in which they do it."""
    ranked = sorted(figure for figure in figures if figure is not None) or [0]
    values: dict[object, float] = {
        "sum": sum(ranked),
        "best": ranked[-1],
        "worst": ranked[0],
        "mean": fmean(ranked),
        "spread": ranked[-1] - ranked[0],
        "lead": ranked[-1] - ranked[-2:][0],
    }
    for (left, first), (right, second) in permutations(enumerate([*figures, 0]), 2):
        values[left, right] = (first or 0) - (second or 0)
    return values


def _filled_down(column: Column) -> Iterator[Cell]:
    """A blank date or game is that of the row above."""
    return accumulate(column.cells, lambda above, cell: above if cell.blank else cell)


def _wins_once(cells: Iterable[Cell]) -> bool:
    return sum((cell.number or 0) >= CLASSIC.target for cell in cells) == 1


def _give(columns: Sequence[Column], role: Role) -> None:
    for column in columns:
        column.role = role


def _sums_up(row: Row) -> bool:
    """Whether the row starts with a word like Total or Average, or ends with Total."""
    filled = [cell for cell in row if not cell.blank]
    first, last = label_kind(filled[0].text), label_kind(filled[-1].text)
    is_labelled = first in ("total", "statistic") or last == "total"
    return is_labelled and not any(cell.date for cell in filled)


def _likely_players(figures: Sequence[Column]) -> list[Column]:
    named = [column for column in figures if column.heading.name]
    # "Total Léa" is a player only where there is no "Léa" and no "Score Léa".
    for role in ("name", "score", "total"):
        if len(alike := [column for column in named if column.heading.role == role]) > 1:
            named = alike
            break
    has_points = sum(column.goes_by_25 for column in named) > 1
    players = []
    for column in named:
        fractions = sum(isinstance(number, float) for number in column.numbers)
        # Races won so far also go up by 0 or 1, but not by 1 on every row.
        counts_rows = len(named) > 2 and column.steps == {1} and len(column.numbers) > 3
        is_no_score = has_points and (0 < column.top < KM_STEP or column.steps == {1})
        if not (is_no_score or counts_rows or 2 * fractions > len(column.numbers) > 1):
            players.append(column)
    return players


def _is_of_a_size(column: Column, others: Sequence[Column]) -> bool:
    return any(column.top / 5 <= other.top <= column.top * 5 for other in others)


def _may_be_a_player(column: Column, players: Sequence[Column]) -> bool:
    if not players:  # "Mano" may be somebody, but "Winning Points" is not
        return column.goes_by_25 and len(column.heading.known) == 1
    if column.text and all(0 < player.top <= LAST_PLACE for player in [column, *players]):
        rows = zip(column.cells, *(player.cells for player in players), strict=True)
        figures = ([cell.number for cell in row] for row in rows)
        if all(own is None or own not in places for own, *places in figures):
            return all(min(player.numbers) > 0 for player in players)  # the place that nobody has
    is_beside = any(abs(player.index - column.index) == 1 for player in players)
    is_margin = not column.text and not is_beside and len(column.filled) < len(column.cells)
    is_about_a_player = any({*words(player.name)} < {*words(column.text)} for player in players)
    is_constant = column.steps == {0} or {*column.numbers} <= {700, 1000}  # a target or a race
    span = column.top - min(column.numbers, default=0)
    is_numbering = column.role != "-" and len(set(column.numbers)) > span
    if (
        is_numbering
        or is_margin
        or (is_constant and column.text and column.top >= 100)
        or is_about_a_player
    ):
        return False
    is_count = column.heading.is_nobody or column.steps == {1}
    is_plausible = not is_count and _is_of_a_size(column, players)
    if all(player.goes_by_25 for player in players):
        is_plausible = column.share_off_steps < 0.5 and (column.top >= 200 or not is_count)
    # The gap between Hugo and a later column may be a player, and that column their sum.
    last, *others = reversed(players)
    is_summed = column.index < last.index and "sum" in last.follows_from([column, *others])
    return is_plausible and (is_summed or not column.follows_from(players))


def _may_be_no_player(column: Column, players: Sequence[Column]) -> bool:
    others = [player for player in players[:_MOST_COMPARED] if player is not column and player.top]
    count, said = len(column.numbers), column.heading
    if said.role == "name" and any(said.known - other.heading.known for other in others):
        return True  # as "bggYear" or "Bornes Léa"
    if numbered(column.text):
        return True  # as "R1"
    are_places = all(0 < min(player.numbers) <= player.top <= LAST_PLACE for player in others)
    if count < 2 or not column.top or not others or (are_places and column.top <= LAST_PLACE):
        return False
    scoring = sum(other.goes_by_25 and other.top >= 100 for other in others)
    if scoring >= min(2, len(others)) and column.share_off_steps > 2 / 3:
        return True
    is_mixed = not all(player.goes_by_25 for player in [column, *others])
    is_telling = is_mixed and (scoring > 0 or column.goes_by_25)
    is_telling |= count > 2 and (is_mixed or len(others) > 1)
    if is_telling and not _is_of_a_size(column, others):
        return True
    # A constant, or an evening's id, which seldom changes.
    changes = sum(before != after for before, after in pairwise(column.numbers))
    seldom_changes = count == len(column.cells) > 2 + 4 * changes
    # A player's first scores can match a good deal by chance.
    telling = {"sum", "best", "worst", "spread", "mean", "stake"} if count > 2 else {"sum"}
    return len(others) > 1 and (seldom_changes or bool(column.follows_from(others) & telling))
