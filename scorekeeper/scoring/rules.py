"""The values and switches that a box, or a house, plays by."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from scorekeeper.scoring.facts import SHORT_RACE
from scorekeeper.scoring.values import AS_KEYWORD, AS_WHOLE, MAX_HANDS, MAX_POINTS, Model, Points

Bonus = Literal[
    "safety",
    "all_safeties",
    "coup_fourre",
    "trip",
    "delayed_action",
    "safe_trip",
    "extension",
    "shut_out",
]
LineKind = Literal["distance", Bonus, "adjustment", "entered", "race_won"]
BONUSES: tuple[Bonus, ...] = get_args(Bonus)
LINE_KINDS: tuple[LineKind, ...] = get_args(LineKind)

ExtensionTo = Literal["caller_or_opponents", "finisher"]
ShutOutTo = Literal["finisher", "movers", "everyone"]
ShutOutCounts = Literal["each", "once"]
SWITCHES: dict[str, tuple[str, ...]] = {
    "extension_to": get_args(ExtensionTo),
    "shut_out_to": get_args(ShutOutTo),
    "shut_out_counts": get_args(ShutOutCounts),
}


class Rules(Model):
    """Every value is spelt out, so that a change to a preset never rescores an old game."""

    preset: Annotated[str, AS_KEYWORD]
    scoring: Annotated[Literal["points", "races"], AS_KEYWORD]
    safety: Points
    all_safeties: Points
    coup_fourre: Points
    trip: Points
    delayed_action: Points
    safe_trip: Points
    extension: Points
    shut_out: Points
    extension_to: Annotated[ExtensionTo, AS_KEYWORD]
    shut_out_to: Annotated[ShutOutTo, AS_KEYWORD]
    shut_out_counts: Annotated[ShutOutCounts, AS_KEYWORD]
    target: Annotated[int, Field(ge=1, le=MAX_POINTS), AS_WHOLE]
    hand_limit: Annotated[int, Field(ge=1, le=MAX_HANDS), AS_WHOLE] | None

    @property
    def counts_races(self) -> bool:
        return self.scoring == "races"

    def value(self, bonus: Bonus) -> int:
        """What one such bonus is worth."""
        return 0 if self.counts_races else int(getattr(self, bonus))

    def priced(self, race: int | None = None) -> tuple[Bonus, ...]:
        """The bonuses worth something, in sheet order. With no race, those of either race."""
        return tuple(
            bonus
            for bonus in BONUSES
            if self.value(bonus) and (bonus != "extension" or race in (None, SHORT_RACE))
        )
