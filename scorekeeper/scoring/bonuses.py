"""The bonuses: what each is called, and who earns it. The rules say what each is worth."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import SAFETY_COUNT, Hand, SideFacts
from scorekeeper.scoring.rules import Bonus, Rules


class SideInHand(NamedTuple):
    """One side in one hand, with all that its bonuses depend on."""

    hand: Hand
    rules: Rules
    seat: int  # its index among the sides
    facts: SideFacts
    finishers: list[int]

    @property
    def finished(self) -> bool:
        return self.seat in self.finishers


class BonusRow(NamedTuple):
    name: Phrase
    when: Phrase  # when it is scored, for whoever asks what it is
    times_earned: Callable[[SideInHand], int]
    #: What the finisher says to claim it. Set where it is a true-or-false fact of the `Hand`.
    claim: Phrase | None = None


def _extensions(side: SideInHand) -> bool:
    caller = side.hand.extension_by
    if caller is None:
        return False
    if side.rules.extension_to == "finisher" or side.seat == caller:
        return side.finished
    if side.rules.extension_to == "caller_or_opponents_if_finished" and not side.finishers:
        return False
    return caller not in side.finishers


def _shut_outs(side: SideInHand) -> int:
    """How many shut-outs this side is paid for."""
    paid = {"finisher": side.finished, "movers": bool(side.facts.km), "everyone": True}
    if not paid[side.rules.shut_out_to]:
        return 0
    opponents = sum(other != side.seat for other in side.hand.shut_out_sides())
    if side.rules.shut_out_counts == "each":
        return opponents
    if side.rules.shut_out_counts == "once":
        return opponents > 0
    return 0 < opponents == len(side.hand.present) - 1


BONUS_TABLE: dict[Bonus, BonusRow] = {
    "safety": BonusRow(
        Phrase("Safeties"),
        Phrase("For each safety played"),
        lambda side: side.facts.safeties,
    ),
    "all_safeties": BonusRow(
        Phrase("All four safeties"),
        Phrase("For playing all four, on top of each one’s own points"),
        lambda side: side.facts.safeties == SAFETY_COUNT,
    ),
    "coup_fourre": BonusRow(
        Phrase("Coups Fourrés"),
        Phrase("For a safety played at once against its hazard, on top of its own points"),
        lambda side: side.facts.coups_fourres,
    ),
    "trip": BonusRow(
        Phrase("Trip Completed"),
        Phrase("For reaching the finish line first"),
        lambda side: side.finished,
    ),
    "delayed_action": BonusRow(
        Phrase("Delayed Action"),
        Phrase("For finishing once the draw pile is empty"),
        lambda side: side.finished and side.hand.delayed_action,
        claim=Phrase("Draw pile empty"),
    ),
    "safe_trip": BonusRow(
        Phrase("Safe Trip"),
        Phrase("For finishing without a 200"),
        lambda side: side.finished and side.hand.safe_trip,
        claim=Phrase("No 200 played"),
    ),
    "extension": BonusRow(
        Phrase("Extension"),
        Phrase("When a race to 700 {unit} goes on to 1,000"),
        _extensions,
    ),
    "shut_out": BonusRow(
        Phrase("Shut-Out"),
        Phrase("When an opponent plays no distance at all"),
        _shut_outs,
    ),
}
