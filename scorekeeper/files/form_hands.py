"""Works a hand's facts back from the points that were typed into our PDF form."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.files.findings import Finding, excerpt
from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.games.wording.problems import hand_problem
from scorekeeper.games.wording.rules import line_name
from scorekeeper.locale import Translator
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import SHORT_RACE, Absent, Hand, SideFacts
from scorekeeper.scoring.problems import hand_problems
from scorekeeper.scoring.rules import BONUSES, LINE_KINDS, LineKind
from scorekeeper.scoring.values import MAX_POINTS, MIN_SIDES
from scorekeeper.text.numbers import read_whole

Texts = Mapping[str, str]  # what is typed for one side in one hand, by row
Column = dict[str, int]  # the same, as numbers

_MOVES = ("safety_km", "coup_fourre_km")
_LINES = (*LINE_KINDS, *_MOVES)
_DASHES = ("-", "–")


class WrongHand(Exception):
    """Why what was typed for a hand cannot be. Each finding's `hand` is still to be set."""

    def __init__(self, *findings: Finding) -> None:
        self.findings = findings


class _Difference(NamedTuple):
    """A line where the form and the rules disagree."""

    side: int
    kind: LineKind
    typed: int
    earned: int


def is_filled(texts: Texts) -> bool:
    """A viewer may put a 0 in a sum that has nothing to add."""
    return texts.get("total", "") not in ("", "0") or any(texts.get(row) for row in _LINES)


class HandReader:
    """Reads one hand of a game's form. Its methods raise WrongHand."""

    def __init__(self, game: Game, texts: Sequence[Texts], t: Translator) -> None:
        self._game = game
        self._rules = game.rules
        self._texts = texts
        self._t = t
        self._dashed = [rows.get("distance") in _DASHES for rows in texts]
        self.warnings: list[Finding] = []

    def carried_over(self) -> list[int | None]:
        """What each side had before this hand, where the form says."""
        return [column.get("carried") for column in self._columns()]

    def read(self, printed: PlayedHand | None) -> PlayedHand | None:
        """None for an empty hand. One that is left as it was `printed` keeps all its facts."""
        if not any(map(is_filled, self._texts)):
            return printed
        columns = self._columns()
        if printed:
            before = self._columns_of(printed)
            for column, old in zip(columns, before, strict=True):
                # A viewer that runs no script leaves the old sums beside a corrected line.
                if column.get("total") == old["total"]:
                    del column["total"]
            if all(map(_is_unchanged, self._texts, columns, before)):
                return printed
        self._check_totals(columns)
        has_facts = any(
            row in column for column in columns for row in ("distance", *BONUSES, *_MOVES)
        )
        if has_facts and not any(map(_has_only_a_total, columns)):
            hand = self._from_lines(columns, printed)
        else:
            hand = self._from_totals(columns)
        return PlayedHand.of(hand, printed and printed.facts)

    def _columns(self) -> list[Column]:
        t = self._t
        columns: list[Column] = [{} for _ in self._texts]
        for side, texts in enumerate(self._texts):
            for row in (*_LINES, "carried", "total"):
                text = texts.get(row, "")
                if not text.strip("-– "):
                    continue
                number = read_whole(text)
                if number is None or abs(number) > MAX_POINTS:
                    message = t(
                        "{name} has “{text}”, which is not a score. "
                        "Give a whole number, or leave it empty.",
                        name=self._game.sides[side].name,
                        text=excerpt(text),
                    )
                    raise WrongHand(Finding("bad_value", None, side, message))
                columns[side][row] = number
        return columns

    def _columns_of(self, hand: Hand) -> list[Column]:
        """The figures that a sheet prints for this hand."""
        columns = []
        for side, score in enumerate(score_hand(hand, self._rules, self._game.race)):
            column: Column = {"total": score.total}
            if facts := hand.present.get(side):
                column["distance"] = facts.km or 0
                column["safety_km"] = facts.safeties * self._rules.safety_km
                column["coup_fourre_km"] = facts.coups_fourres * self._rules.coup_fourre_km
            elif hand.points and isinstance(entered := hand.points[side], int):
                column["entered"] = entered
            columns.append(column | {str(kind): n for kind, n in score.by_kind().items()})
        return columns

    def _check_totals(self, columns: Sequence[Column]) -> None:
        t = self._t
        for side, column in enumerate(columns):
            added = _sum_of_lines(column)
            if added is not None and column.get("total", added) != added:
                message = t(
                    "The lines of {name} add up to {sum}, and the total says {total}.",
                    name=self._game.sides[side].name,
                    sum=added,
                    total=column["total"],
                )
                raise WrongHand(Finding("wrong_total", None, side, message))

    def _from_totals(self, columns: Sequence[Column]) -> Hand:
        points: list[int | Absent] = []
        for column, dashed in zip(columns, self._dashed, strict=True):
            total = _sum_of_lines(column)
            if total is None:
                total = column.get("total")
            if self._rules.counts_races:
                # The race's winner is worked out from a total, and is no part of it.
                won = column.get("race_won", 0) if "entered" in column else 0
                points.append(_bounded((total or 0) - won))
            elif total is None or (dashed and not total):
                points.append(Absent(absent=True))
            else:
                points.append(_bounded(total))
        return Hand(points=tuple(points))

    def _from_lines(self, columns: Sequence[Column], printed: Hand | None) -> Hand:
        claims = {
            bonus: any(column.get(bonus) for column in columns)
            for bonus, row in BONUS_TABLE.items()
            if row.claim
        }
        hand = Hand.model_validate({"sides": self._sides(columns, printed), **claims})
        callers = self._possible_callers(hand, columns, printed)
        candidates = [hand.changed(extension_by=caller) for caller in callers]
        problems = [
            hand_problems(candidate, hand.size, self._rules, self._game.race)
            for candidate in candidates
        ]
        if all(problems):
            raise WrongHand(
                *(
                    Finding(
                        problem.code,
                        None,
                        problem.side,
                        hand_problem(self._t, problem, candidates[0], self._game),
                    )
                    for problem in problems[0]
                )
            )
        possible = [hand for hand, wrong in zip(candidates, problems, strict=True) if not wrong]
        closest = min(possible, key=lambda hand: len(self._differences(hand, columns)))
        return self._as_typed(closest, columns)

    def _sides(self, columns: Sequence[Column], printed: Hand | None) -> list[SideFacts]:
        """An empty column is an absence, or 0 km if another has a shut-out and it has no dash."""
        shut_out = any(column.get("shut_out") for column in columns)
        others_played = sum(map(_has_lines, columns)) >= MIN_SIDES and not self._rules.counts_races
        sides = []
        for side, column in enumerate(columns):
            old = printed.sides[side] if printed and printed.sides else SideFacts()
            is_away = self._dashed[side] or old.absent
            if _has_lines(column):
                sides.append(self._facts(side, column, old))
            elif shut_out and not is_away and not self._game.sides[side].left:
                sides.append(SideFacts(km=0))
            else:
                sides.append(SideFacts(absent=others_played or old.absent))
        return sides

    def _possible_callers(
        self, hand: Hand, columns: Sequence[Column], printed: Hand | None
    ) -> list[int | None]:
        """The form does not say who called the extension: the points tell, or else the lead."""
        present = hand.present
        paid = any(column.get("extension") for column in columns)
        went_on = any((facts.km or 0) > SHORT_RACE for facts in present.values())
        if self._game.race != SHORT_RACE or not (paid or (went_on and not self._rules.overshoot)):
            return [None]
        by_lead = sorted(present, key=lambda side: -self._rules.progress(present[side]))
        if printed and printed.extension_by is not None:
            return [printed.extension_by, *by_lead]
        return [*by_lead]

    def _facts(self, side: int, column: Column, old: SideFacts) -> SideFacts:
        return SideFacts(
            km=column.get("distance"),
            safeties=self._count(side, column, "safety", old.safeties),
            coups_fourres=self._count(side, column, "coup_fourre", old.coups_fourres),
            adjustment=column.get("adjustment", 0),
            note=old.note,
        )

    def _count(self, side: int, column: Column, kind: LineKind, as_printed: int) -> int:
        """How many safeties or coups fourrés make these points, or this distance."""
        t = self._t
        row = f"{kind}_km" if self._rules.counts_races else kind
        each: int = getattr(self._rules, row)
        if not each:
            return as_printed
        typed = column.get(row, 0)
        if typed % each:
            message = t(
                "{name} cannot have {typed} for “{line}”, at {each} each. Type the points.",
                name=self._game.sides[side].name,
                typed=typed,
                line=line_name(t, kind),
                each=each,
            )
            raise WrongHand(Finding("bad_value", None, side, message))
        return typed // each

    def _differences(self, hand: Hand, columns: Sequence[Column]) -> list[_Difference]:
        kinds: Sequence[LineKind] = ("race_won",) if self._rules.counts_races else BONUSES
        earned = self._columns_of(hand)
        lines = (
            _Difference(side, kind, column.get(kind, 0), earned[side].get(kind, 0))
            for side, column in enumerate(columns)
            for kind in kinds
        )
        return [line for line in lines if line.typed != line.earned]

    def _as_typed(self, hand: Hand, columns: Sequence[Column]) -> Hand:
        """A bonus that was not earned is refused. One left blank stays out, by an adjustment."""
        t = self._t
        sides = list(hand.sides or ())
        unearned = []
        for side, kind, typed, earned in self._differences(hand, columns):
            values = {"name": self._game.sides[side].name, "line": line_name(t, kind), "n": earned}
            if typed:
                message = t(
                    "{name} has {typed} for “{line}”, where the rules give {n}.",
                    typed=typed,
                    **values,
                )
                unearned.append(Finding("bad_value", None, side, message))
            elif not self._rules.counts_races:
                message = t(
                    "{name} has nothing for “{line}”, where the rules give {n}. "
                    "An adjustment keeps the total as typed.",
                    **values,
                )
                self.warnings.append(Finding("bonus_left_out", None, side, message))
                adjustment = _bounded(sides[side].adjustment - earned)
                sides[side] = sides[side].changed(adjustment=adjustment)
        if unearned:
            raise WrongHand(*unearned)
        return hand.changed(sides=tuple(sides))


def _is_unchanged(texts: Texts, column: Column, printed: Column) -> bool:
    """An unchanged total has already been taken out of `column`."""
    same_lines = all(column.get(row, 0) == printed.get(row, 0) for row in _LINES if row in texts)
    return same_lines and "total" not in column


def _has_lines(column: Column) -> bool:
    return any(row in column for row in _LINES)


def _has_only_a_total(column: Column) -> bool:
    return "entered" in column or (bool(column.get("total")) and not _has_lines(column))


def _sum_of_lines(column: Column) -> int | None:
    lines = [column[kind] for kind in LINE_KINDS if kind in column]
    return sum(lines) if lines else None


def _bounded(points: int) -> int:
    return max(-MAX_POINTS, min(points, MAX_POINTS))
