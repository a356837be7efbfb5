"""The values and switches that a box, or a house, plays by."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from scorekeeper.scoring.facts import MAX_RACE, SHORT_RACE, Hand, SideFacts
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

ExtensionTo = Literal["caller_or_opponents", "caller_or_opponents_if_finished", "finisher"]
ShutOutTo = Literal["finisher", "movers", "everyone"]
ShutOutCounts = Literal["each", "once", "all"]
SWITCHES: dict[str, tuple[str, ...]] = {
    "extension_to": get_args(ExtensionTo),
    "shut_out_to": get_args(ShutOutTo),
    "shut_out_counts": get_args(ShutOutCounts),
}
MAX_OVERSHOOT = 175  # a 200 laid 25 short of the goal

_FORMAT_1_PRESETS = (
    "classic",
    "dujardin-booklet",
    "wikipedia-fr",
    "bsd-mille",
    "dujardin-points",
    "dujardin-race",
)
_FORMAT_2_FIELDS = ("safety_km", "coup_fourre_km", "overshoot")

_Distance = Annotated[int, Field(ge=0, le=MAX_RACE), AS_WHOLE]


class Rules(Model):
    """How hands are scored. It holds every value, so a changed preset rescores no old game."""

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
    safety_km: _Distance = 0  # how far a safety moves the car
    coup_fourre_km: _Distance = 0  # on top of its safety's
    overshoot: bool = False  # a distance card may pass the goal

    @property
    def format(self) -> int:
        """The lowest file format that holds these rules."""
        old = (
            self.preset in _FORMAT_1_PRESETS
            and self.shut_out_counts != "all"
            and self.extension_to != "caller_or_opponents_if_finished"
            and not (self.safety_km or self.coup_fourre_km or self.overshoot)
        )
        return 1 if old else 2

    @model_serializer(mode="wrap")
    def _in_lowest_format(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Old rules keep their exact text, from which ids and checksums are made.

        So a field at its default is left out. Only format 2's three are written together.
        """
        fields: dict[str, Any] = serialize(self)
        for name, field in type(self).model_fields.items():
            if name in _FORMAT_2_FIELDS or getattr(self, name) == field.default:
                fields.pop(name, None)
        if self.format > 1:
            fields |= {name: getattr(self, name) for name in _FORMAT_2_FIELDS}
        return fields

    @property
    def counts_races(self) -> bool:
        return self.scoring == "races"

    def scores_like(self, other: "Rules") -> bool:
        """True if the two differ at most in when the game ends."""
        ending = {"target": other.target, "hand_limit": other.hand_limit}
        return self.__dict__ | ending == other.__dict__

    def value(self, bonus: Bonus) -> int:
        """What one such bonus is worth."""
        return 0 if self.counts_races else int(getattr(self, bonus))

    def progress(self, facts: SideFacts) -> int:
        """How far a side has got: its distance, plus what its safeties move it."""
        moved = facts.safeties * self.safety_km + facts.coups_fourres * self.coup_fourre_km
        return (facts.km or 0) + moved

    def finishers(self, hand: Hand, race: int) -> list[int]:
        """The sides whose progress has reached the goal: one at most, in a possible hand."""
        goal = hand.goal(race)
        return [side for side, facts in hand.present.items() if self.progress(facts) >= goal]

    def longest_distance(self, goal: int) -> int:
        """The most that a side's distance cards may add up to."""
        return goal + MAX_OVERSHOOT if self.overshoot else goal

    def priced(self, race: int | None = None) -> tuple[Bonus, ...]:
        """The bonuses worth something, in sheet order. With no race, those of any race."""
        return tuple(
            bonus
            for bonus in BONUSES
            if self.value(bonus) and (bonus != "extension" or race in (None, SHORT_RACE))
        )
