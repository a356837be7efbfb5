"""A hand being entered, in words: what it lacks, what cannot be, and what a correction changes."""

from collections.abc import Sequence

from scorekeeper.games.entry import BIG_CARD, SAFETY_CARDS, Card, HandEntry, points_in
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.wording.problems import hand_problem
from scorekeeper.games.wording.rules import amount
from scorekeeper.games.wording.scores import names, outcome
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.scoring.problems import hand_problems
from scorekeeper.scoring.values import MIN_SIDES


class Refused(Failure):
    """Why a greyed key does nothing."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("refused", phrase)


def clashes(t: Translator, game: Game, entry: HandEntry) -> list[str]:
    """What is impossible in the facts entered so far."""
    hand = entry.hand_with_a_caller()
    return [
        hand_problem(t, problem, hand, game)
        for problem in hand_problems(hand, len(game.sides), game.rules, game.race)
        if problem.code != "km_missing"
    ]


def still_needed(t: Translator, game: Game, entry: HandEntry) -> str | None:
    """What keeps the entry from being complete, or None."""
    if len(entry.playing) < MIN_SIDES:
        return t("It takes two to play a hand.")
    if missing := entry.missing():
        who = names(t, [game.sides[side] for side in missing])
        if entry.as_totals:
            return t("Enter the total for {names}.", names=who)
        if game.rules.counts_races and entry.is_blank:
            return t("The winner’s distance is enough.")
        return t("Enter the distance for {names}.", names=who)
    return who_called(t, game, entry) if entry.caller_unknown else None


def who_called(t: Translator, game: Game, entry: HandEntry) -> str:
    """The question, when the extension has no caller at 700."""
    if entry.caller is None or entry.caller >= len(game.sides):
        return t("Who called the extension?")
    return t("{side}: short of 700. Who called the extension?", side=game.sides[entry.caller].name)


def why_not(t: Translator, game: Game, entry: HandEntry, side: int, card: Card | None) -> Phrase:
    """Why the side cannot have that card, or with None why it cannot have gone so far."""
    finisher = entry.finisher
    if card in SAFETY_CARDS:
        held = [
            t("{side}: {facts}", side=game.sides[other].name, facts=count)
            for other in entry.playing
            if (count := entry.facts(other).safeties)
        ]
        return Phrase("There are only four safeties. {held}.", held=", ".join(held))
    if card == BIG_CARD and not entry.entries[side].big_cards_left:
        return Phrase("Both 200s played. Two is the limit.")
    if finisher is not None and finisher != side:
        return Phrase("Only one can finish, and it is {side}.", side=game.sides[finisher].name)
    return Phrase("That would pass the finish line.")


def safeties_laid(t: Translator, facts: SideFacts) -> list[str]:
    """['2 safeties', '1 Coup Fourré'], without the counts that are 0."""
    parts = [t.plural("{n} safety", "{n} safeties", facts.safeties)] if facts.safeties else []
    if facts.coups_fourres:
        parts.append(t.plural("{n} Coup Fourré", "{n} Coups Fourrés", facts.coups_fourres))
    return parts


def signed(t: Translator, points: int) -> str:
    """'+100' or '-100'."""
    return ("+" if points > 0 else "") + t.number(points)


def short_name(name: str, names: Sequence[str], letters: int) -> str:
    """The name cut to so many letters, keeping the part that tells it from the others."""
    if len(name) <= letters:
        return name
    shared = max((_shared_start(name, other) for other in names if other != name), default=0)
    if shared < max(letters - 3, 1):
        return name[: letters - 1] + "…"
    word_start = name.replace("-", " ").rfind(" ", 0, shared) + 1
    start = max(word_start, shared - letters + 3)
    return f"{name[0]}…{name[start : start + letters - 2]}"


def _shared_start(name: str, other: str) -> int:
    return next(end for end in range(len(name), -1, -1) if other.startswith(name[:end]))


def side_differs(saved: HandEntry, entry: HandEntry, side: int) -> bool:
    """True if a correction has changed what the saved hand says of this side."""
    if saved.as_totals != entry.as_totals:
        return False
    if entry.as_totals:
        return (saved.hand().points or ())[side] != (entry.hand().points or ())[side]
    return saved.facts(side) != entry.facts(side)


def before_correction(t: Translator, game: Game, saved: HandEntry, entry: HandEntry) -> str:
    """What the saved hand says, wherever the correction differs from it."""
    if saved.as_totals != entry.as_totals:
        if entry.as_totals:
            return t("These totals will replace the details.")
        return t("These details will replace the totals.")
    parts = [
        f"{side.name}, {_facts(t, saved, index)}."
        for index, side in enumerate(game.sides)
        if side_differs(saved, entry, index)
    ]
    ending = outcome(t, game, saved.hand())
    if ending != outcome(t, game, entry.hand()):
        parts.append(ending)
    return t("Before: {facts}", facts=" ".join(parts))


def changes(t: Translator, game: Game, before: HandEntry, after: HandEntry) -> list[str]:
    """A line for each side that differs, with the points that it gains or loses."""
    lines = []
    for side, (old, new) in enumerate(zip(before.scores(), after.scores(), strict=True)):
        was, now = _facts(t, before, side), _facts(t, after, side)
        if was == now and old.total == new.total:
            continue
        if was != now and not before.is_blank:
            now = t("{now}, in place of {was}", now=now, was=was)
        gain = new.total - old.total
        points = ("+" if gain > 0 else "") + amount(t, game.rules, gain)
        lines.append(t("{side}: {facts}", side=game.sides[side].name, facts=f"{points}\n{now}"))
    ending = outcome(t, game, after.hand())
    if after.is_complete and ending != outcome(t, game, before.hand()):
        lines.append(ending)
    return lines


def _facts(t: Translator, entry: HandEntry, side: int) -> str:
    facts = entry.facts(side)
    if facts.absent:
        return t("not playing")
    if entry.as_totals:
        return t.number(points_in(entry.entries[side].total))
    parts = [t.number(None) if facts.km is None else t.distance(facts.km), *safeties_laid(t, facts)]
    if facts.adjustment:
        parts.append(signed(t, facts.adjustment))
    if facts.note:
        parts.append(facts.note)
    return ", ".join(parts)
