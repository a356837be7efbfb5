"""Is this the same game? `fingerprint` names a game, and `compare` orders two of its versions.

No clock is asked. A version's mark is a digest of its content and its lineage, so an undo gives a
new mark. The lineage has an entry for each earlier state:

    file:<fingerprint>                  what a spreadsheet's row said
    <mark>-<content>                    that state was changed into this content
    <mark>-<content>-<date>-<date>      and its date, which is no part of the content, was changed
    <mark>-<content>-same               only names were changed, or an equal version was taken in

Stores and files hold these digests, so the way in which they are made must never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Literal

from pydantic_core import to_json

from scorekeeper.games.dates import now
from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.games.players import searchable
from scorekeeper.games.standings import Standings, standings
from scorekeeper.locale import calendar_day

Relation = Literal["same", "later", "earlier", "diverged"]

STAMPS = {"id", "started_at", "changed_at", "lineage"}  # the fields that are not content
FROM_FILE = "file:"
_SAME = "-same"
_OPPOSITE: dict[Relation, Relation] = {"later": "earlier", "earlier": "later"}


def fingerprint(*parts: object) -> str:
    """The id of a game that came with none, from what tells it from the others."""
    return _digest(ascii(parts), 24)


def typed_file_id(game: Game, *, dated: bool) -> str:
    """The id of a game file that has none: the fingerprint of all that it says."""
    left_out = {"id", "lineage"} if dated else STAMPS
    return _digest(game.model_dump_json(exclude=left_out, exclude_defaults=True), 24)


@dataclass(frozen=True, eq=False)
class Version:
    """One state of a game, with its content as JSON: a line for its head, one for each hand."""

    game: Game
    head: bytes
    hands: tuple[bytes, ...]

    @classmethod
    def of(cls, game: Game) -> "Version":
        """Defaults are left out, so that a field added one day changes no game's marks."""
        head = game.model_dump(exclude={*STAMPS, "hands", "rules"}, exclude_defaults=True)
        hands = (hand.model_dump_json(exclude_defaults=True).encode() for hand in game.hands)
        return cls(game, to_json({"rules": game.rules.model_dump(), **head}), tuple(hands))

    def stamped(self, **stamps: object) -> "Version":
        """The same content under another id, date or lineage."""
        return Version(self.game.model_copy(update=stamps), self.head, self.hands)

    def differs_from(self, other: "Version") -> bool:
        """True if a player would see a difference."""
        return (self.content, self.game.started_at) != (other.content, other.game.started_at)

    @cached_property
    def standings(self) -> Standings:
        return standings(self.game)

    @cached_property
    def content(self) -> str:
        """Equal for games that say the same, whatever their ids, dates and pasts."""
        return sha256(b"\n".join((self.head, *self.hands))).hexdigest()[:32]

    @cached_property
    def mark(self) -> str:
        return _digest(" ".join((self.content, *self.game.lineage)), 12)

    @cached_property
    def changes(self) -> tuple[str, ...]:
        """The lineage up to the last entry that changed more than names."""
        entries = list(self.game.lineage)
        while entries and entries[-1].endswith(_SAME):
            entries.pop()
        return tuple(entries)

    @cached_property
    def past_marks(self) -> set[str]:
        """The marks of the states that were changed on the way to this one."""
        return _marks(self.changes)

    @cached_property
    def own_marks(self) -> set[str]:
        """Its mark, and those of the states that it equals but for names."""
        return {self.mark} | (_marks(self.game.lineage) - self.past_marks)

    @cached_property
    def is_row(self) -> bool:
        """True if all that is known of it came from a table, which has totals and no history."""
        return bool(self.changes) and all(entry.startswith(FROM_FILE) for entry in self.changes)


def compare(mine: Version, theirs: Version) -> Relation:
    """What `theirs` is to `mine`, given that they are two versions of one game."""
    is_later, is_earlier = _comes_after(theirs, mine), _comes_after(mine, theirs)
    if is_later and not is_earlier:
        return "later"
    if is_earlier and not is_later:
        return "earlier"
    if mine.own_marks & theirs.own_marks:
        return "same"
    if theirs.is_row:
        return _compare_row(mine, theirs)
    if mine.is_row:
        relation = _compare_row(theirs, mine)
        return _OPPOSITE.get(relation, relation)
    dates = mine.game.started_at, theirs.game.started_at
    dated_apart = _date_looks_typed(*dates) or _date_looks_typed(*reversed(dates))
    return "same" if mine.content == theirs.content and not dated_apart else "diverged"


def adds_nothing(row: Version, version: Version) -> bool:
    """True if `row` came from a table, and `version` has all its figures, hand by hand."""
    if not row.is_row or compare(version, row) not in ("same", "earlier"):
        return False
    seats = seats_in(row.game, version.game)
    return not row.hands or _hand_totals(row, seats) == _hand_totals(version, range(len(seats)))


# The next state of a game


def following(before: Version, after: Version, *, only_names: bool = False) -> Version:
    """The content and date of `after`, as the next state of `before`."""
    if only_names:  # its time stays, so that devices which make the same change agree
        return after.stamped(lineage=(*before.game.lineage, _same_entry(before, after)))
    lineage = (*before.game.lineage, _entry(before, after))
    return after.stamped(id=before.game.id, changed_at=now(), lineage=lineage)


def chosen_over(chosen: Version, others: Sequence[Version]) -> Version:
    """The chosen version, as a state that comes after them all, so that an export carries it."""
    past = list(chosen.game.lineage)
    for other in others:
        past += (*other.game.lineage, _entry(other, chosen))
    return chosen.stamped(changed_at=now(), lineage=(*dict.fromkeys(past), _entry(chosen, chosen)))


def updated(mine: Version, theirs: Version) -> Version:
    """What `mine` becomes, given a later version. It is known for later on any other device."""
    if mine.mark in _marks(theirs.game.lineage):
        return theirs
    if theirs.is_row:
        extended = Version.of(_with_row(mine.game, theirs.game))
        lineage = dict.fromkeys((*mine.game.lineage, *theirs.changes, _entry(mine, extended)))
        return extended.stamped(lineage=tuple(lineage))
    if not theirs.game.is_dated or theirs.game.lineage == mine.game.lineage:
        theirs = theirs.stamped(started_at=mine.game.started_at)  # see `with_corrected_date`
    past = (*mine.game.lineage, _entry(mine, theirs), *theirs.game.lineage)
    return theirs.stamped(lineage=tuple(dict.fromkeys((*past, _same_entry(theirs, theirs)))))


def united(first: Version, second: Version) -> Version:
    """One version for two that compare as the same. Every device makes the same one of them."""
    other, kept = sorted((first, second), key=_fixed_order)
    if kept.own_marks & other.own_marks:
        return kept
    entries = (*kept.changes, *other.changes, *kept.game.lineage, *other.game.lineage)
    lineage = dict.fromkeys((*entries, _same_entry(other, kept), _same_entry(kept, kept)))
    return kept.stamped(lineage=tuple(lineage))


def with_corrected_date(mine: Version, theirs: Version) -> Version:
    """`mine`, re-dated if `theirs` is a file in which somebody typed a date that it never had."""
    here, given = mine.game.started_at, theirs.game.started_at
    if not theirs.game.is_dated or not _date_looks_typed(given, here):
        return mine
    if theirs.is_row and calendar_day(given) == calendar_day(here):  # a table may have no time
        return mine
    is_edited_export = theirs.game.lineage == mine.game.lineage or theirs.mark in mine.own_marks
    is_typed_file = not theirs.game.lineage and not given.microsecond
    had_it = any(f"-{_date_digest(given)}-" in entry for entry in mine.game.lineage)
    if had_it or not (is_edited_export or is_typed_file):
        return mine
    return following(mine, mine.stamped(started_at=given))


# Evidence


def _comes_after(later: Version, earlier: Version) -> bool:
    if earlier.mark in later.own_marks - {later.mark} or earlier.own_marks & later.past_marks:
        return True
    if later.is_row or earlier.is_row or not _has_only_more_hands(later, earlier):
        return False
    # Hands that were added in a text editor or a form have no entry in the lineage.
    lineage = earlier.game.lineage
    before_editing = earlier.stamped(lineage=later.game.lineage)
    return later.game.lineage[: len(lineage)] == lineage or before_editing.mark in earlier.own_marks


def _has_only_more_hands(longer: Version, shorter: Version) -> bool:
    count = len(shorter.hands)
    if len(longer.hands) <= count or longer.hands[:count] != shorter.hands:
        return False
    if shorter.game.ended and not longer.game.ended:
        return False
    table = ("rules", "race", "sides", "first_dealer")
    return all(getattr(longer.game, field) == getattr(shorter.game, field) for field in table)


def _compare_row(version: Version, row: Version) -> Relation:
    """A row holds less than a game does, so only its figures are compared, name by name."""
    game = version.game
    if not version.is_row and row.changes[0] in game.lineage:
        return "earlier"
    if len(game.sides) != len(row.game.sides):
        return "diverged"
    seats = seats_in(row.game, game)
    here, there = _hand_totals(version, range(len(seats))), _hand_totals(row, seats)
    if game.result is None and row.game.result is None:
        extended = _with_row(game, row.game)
        shared = min(len(here), len(there))
        if here[:shared] == there[:shared]:
            progress_here, progress_there = (len(here), game.ended), (len(there), row.game.ended)
            if progress_there > progress_here:
                if _was_taken_back(version, extended):
                    return "earlier"
                return "diverged" if extended.problems() else "later"
            return "same" if version.is_row and progress_there == progress_here else "earlier"
        if _went_through(version, extended):
            return "earlier"
    totals = tuple(row.standings.totals[seat] for seat in seats)
    winners = tuple(side for side, seat in enumerate(seats) if seat in row.standings.winners)
    if totals != version.standings.totals or (not there and winners != version.standings.winners):
        return "diverged"
    if there and game.result is not None:  # the row has the hands behind the result
        extended = _with_row(game, row.game)
        if _went_through(version, extended):
            return "earlier"
        if extended.problems():
            return "diverged"
        table = standings(extended)
        fits = (table.totals, table.winners) == (totals, version.standings.winners)
        return "later" if fits else "diverged"
    return "same" if version.is_row and bool(here) == bool(there) else "earlier"


def final_totals(game: Game) -> set[object]:
    """A clue: a row and a game of one day that have it in common are the same game."""
    table = standings(game)
    figures: list[object] = list(table.totals)
    if None in table.totals:
        if not game.is_dated:
            return set()
        figures = [(total, side in table.winners) for side, total in enumerate(table.totals)]
    return {by_name(game, figures)}


def by_name(game: Game, figures: Sequence[object]) -> frozenset[object]:
    """Each side's figure, whatever the order of the sides and the accents of their names."""
    names = (tuple(sorted(map(searchable, side.players))) for side in game.sides)
    return frozenset(zip(names, figures, strict=True))


def seats_in(row: Game, game: Game) -> list[int]:
    """For each side of `game`, its index in `row`: by name, and in order where a name changed."""
    free = {seat: searchable(side.name) for seat, side in enumerate(row.sides)}
    named: dict[int, int] = {}
    for index, side in enumerate(game.sides):
        if same := [seat for seat, name in free.items() if name == searchable(side.name)]:
            named[index] = same[0]
            del free[same[0]]
    others = iter(free)
    return [named[side] if side in named else next(others) for side in range(len(game.sides))]


def _hand_totals(version: Version, seats: Sequence[int]) -> list[list[int]]:
    return [[scores[seat].total for seat in seats] for scores in version.standings.hands]


def _with_row(game: Game, row: Game) -> Game:
    """`game` with the row's hands and its end. A hand that scores the same keeps its facts."""
    seats = seats_in(row, game)
    own = [[score.total for score in scores] for scores in standings(game).hands]
    hands, used = [], 0
    for hand, scores in zip(row.hands, standings(row).hands, strict=True):
        if own[used : used + 1] == [[scores[seat].total for seat in seats]]:
            hands.append(game.hands[used])
            used += 1
        elif seats == sorted(seats):
            hands.append(hand)
        else:
            points = hand.points or [score.total for score in scores]
            hands.append(PlayedHand(points=tuple(points[seat] for seat in seats)))
    return game.changed(hands=hands, ended=game.ended or row.ended, result=None, winners=None)


def _went_through(version: Version, state: Game) -> bool:
    """True if the game once had this content, or had these other hands before it was ended."""
    states = [state]
    if state.hands != version.game.hands:
        states.append(state.changed(ended=False))
    return any(Version.of(past).content[:6] in _contents(version) for past in states)


def _was_taken_back(version: Version, extended: Game) -> bool:
    """True if the history shows that what `extended` adds was once here."""
    game = version.game
    if _went_through(version, extended):
        return True
    if len(extended.hands) == len(game.hands) or all(hand.points for hand in game.hands):
        return False
    # Totals cannot give the digest of a hand of facts. All that shows is that the game went on
    # from its present hands, and came back to them.
    present = {Version.of(game.changed(ended=end)).content[:6] for end in (False, True)}
    is_present = [content in present for content in _contents(version)]
    return True in is_present and not all(is_present[is_present.index(True) :])


def _date_looks_typed(date: datetime, other: datetime) -> bool:
    # An undated file gets the time of each import, with a new fraction of a second every time.
    # A person types whole seconds, or edits a date and leaves its fraction alone.
    return date != other and date.microsecond in (0, other.microsecond)


def _fixed_order(version: Version) -> tuple[object, ...]:
    game = version.game
    names = [side.players for side in game.sides]
    return len(game.hands), len(game.lineage), names, version.mark, game.started_at, game.changed_at


# The lineage's entries


def _entry(before: Version, after: Version) -> str:
    parts = [before.mark, after.content[:6]]
    if before.game.started_at != after.game.started_at:
        parts += [_date_digest(before.game.started_at), _date_digest(after.game.started_at)]
    return "-".join(parts)


def _same_entry(before: Version, after: Version) -> str:
    return f"{before.mark}-{after.content[:6]}{_SAME}"


def _marks(entries: Sequence[str]) -> set[str]:
    return {entry.partition("-")[0] for entry in entries if not entry.startswith(FROM_FILE)}


def _contents(version: Version) -> list[str]:
    return [entry.split("-")[1] for entry in version.game.lineage if "-" in entry]


def _date_digest(date: datetime) -> str:
    return _digest(date.isoformat(), 8)


def _digest(text: str, length: int) -> str:
    return sha256(text.encode()).hexdigest()[:length]
