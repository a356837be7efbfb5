"""Why a hand cannot have happened: every reason, but none that only follows from another."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from scorekeeper.scoring.facts import KM_STEP, SAFETY_COUNT, SHORT_RACE, Hand, SideFacts

DECK_KM = 3500

Code = Literal[
    "km_missing",
    "km_step",
    "km_range",
    "two_finishers",
    "safety_range",
    "too_many_safeties",
    "coup_without_safety",
    "extension_not_allowed",
    "unknown_side",
    "extension_caller_short",
    "bonus_without_finish",
    "side_count",
    "deck_exceeded",
]


class Problem(NamedTuple):
    """`side` and `hand` are indexes from 0; None where the fault is not one side's or hand's."""

    code: Code
    side: int | None = None
    hand: int | None = None


def hand_problems(hand: Hand, side_count: int, race: int) -> list[Problem]:
    problems = [Problem("side_count")] if hand.size != side_count else []
    if hand.sides is None:
        return problems
    complete = not problems
    present = {side: facts for side, facts in hand.present.items() if side < side_count}
    distances = [
        Problem(code, side)
        for side, facts in present.items()
        for code in _distance_faults(facts.km, hand.goal(race))
    ]
    problems += distances
    finishers = [side for side in hand.finishers(race) if side in present]
    if len(finishers) > 1:
        problems.append(Problem("two_finishers"))
    problems += _safety_problems(present)
    unsure = {problem.side for problem in distances} | set(range(hand.size, side_count))
    problems += _extension_problems(hand.extension_by, present, race, unsure)
    if (hand.delayed_action or hand.safe_trip) and complete and not distances and not finishers:
        problems.append(Problem("bonus_without_finish"))
    return problems


def hand_warnings(hand: Hand) -> list[Problem]:
    """What is odd but allowed: some tables mix two decks."""
    laid = sum(facts.km or 0 for facts in hand.present.values())
    return [Problem("deck_exceeded")] if laid > DECK_KM else []


def _distance_faults(km: int | None, goal: int) -> Iterator[Code]:
    if km is None:
        yield "km_missing"
        return
    if km % KM_STEP:
        yield "km_step"
    if not 0 <= km <= goal:
        yield "km_range"


def _safety_problems(present: dict[int, SideFacts]) -> Iterator[Problem]:
    in_range = True
    for side, facts in present.items():
        if not 0 <= facts.safeties <= SAFETY_COUNT:
            in_range = False
            yield Problem("safety_range", side)
        if not 0 <= facts.coups_fourres <= max(facts.safeties, 0):
            yield Problem("coup_without_safety", side)
    if in_range and sum(facts.safeties for facts in present.values()) > SAFETY_COUNT:
        yield Problem("too_many_safeties")


def _extension_problems(
    caller: int | None, present: dict[int, SideFacts], race: int, unsure: set[int | None]
) -> Iterator[Problem]:
    if caller is None:
        return
    if race != SHORT_RACE:
        yield Problem("extension_not_allowed")
    elif caller in unsure:
        return
    elif caller not in present:
        yield Problem("unknown_side")
    elif (present[caller].km or 0) < SHORT_RACE:
        yield Problem("extension_caller_short", caller)
