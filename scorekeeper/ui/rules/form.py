"""Rules being chosen or edited."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules, saved_as
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.facts import KM_STEP, MAX_RACE, MIN_RACE
from scorekeeper.scoring.presets import default_race, has_house_values
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS
from scorekeeper.text.numbers import read_whole
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Notice

USUAL_HANDS = 5


class Number(NamedTuple):
    """A figure of the rules that can be typed."""

    label: Phrase
    least: int
    most: int
    step: int = 1


NUMBERS: dict[str, Number] = {
    **{bonus: Number(row.name, -MAX_POINTS, MAX_POINTS) for bonus, row in BONUS_TABLE.items()},
    "target": Number(Phrase("Target"), 1, MAX_POINTS),
    "hand_limit": Number(Phrase("How many"), 1, MAX_HANDS),
    "race": Number(Phrase("Distance to reach"), MIN_RACE, MAX_RACE, KM_STEP),
    "safety_km": Number(Phrase("Safety ({unit})"), 0, MAX_RACE, KM_STEP),
    "coup_fourre_km": Number(Phrase("Coup Fourré ({unit})"), 0, MAX_RACE, KM_STEP),
}


@dataclass(eq=False)
class RulesForm:
    """`rules` and `race` are always valid. What is being typed stays in `typed` until it is."""

    rules: Rules
    chosen_race: int | None = None  # None: the usual one for the table
    teams: Sequence[bool] = ()  # of each side at the table, whether it is a team
    saved: Sequence[HouseRules] = ()
    in_game: bool = False  # the race of a game under way changes only when asked for itself
    typed: dict[str, str] = field(default_factory=dict)
    editing: bool = False  # the house rules are open
    listing_all: bool = False  # the presets that are no box are listed too
    name: str = ""  # to keep the house rules under
    _left_by_scoring: dict[str, Rules] = field(default_factory=dict)

    @property
    def usual_race(self) -> int:
        return default_race(self.rules, self.teams)

    @property
    def race(self) -> int:
        return self.chosen_race or self.usual_race

    @property
    def house(self) -> HouseRules | None:
        """The saved house rules that these are, if any."""
        return saved_as(self.rules, self.race, self.saved)

    @property
    def house_race(self) -> int | None:
        """The race, if saved house rules set it. It then comes and goes with them."""
        return self.race if self.house and self.house.race == self.race else None

    def take_preset(self, t: Translator, preset: Rules) -> Notice | None:
        """The table's target survives, even a look at a box that counts something else."""
        self._left_by_scoring[self.rules.scoring] = self.rules
        left = self._left_by_scoring.get(preset.scoring, preset)
        return self._take(t, preset.changed(target=left.target, hand_limit=left.hand_limit))

    def take_house_rules(self, t: Translator, house: HouseRules) -> Notice | None:
        self._left_by_scoring[self.rules.scoring] = self.rules
        return self._take(t, house.rules, house.race, house.name)

    def _take(
        self, t: Translator, rules: Rules, race: int | None = None, name: str = ""
    ) -> Notice | None:
        """Offers an Undo if that replaces house values that are kept nowhere."""
        notice = None
        if rules != self.rules and has_house_values(self.rules) and not self.house:
            undo = Call(setattr, self, "rules", self.rules)
            notice = Notice(t("Your house rules were put aside."), offer=(t("Undo"), undo))
        if not self.in_game and (race or self.house_race):
            self.chosen_race = race
        self.rules = rules
        self.name = name
        self.typed = {}
        return notice

    def set(self, name: str, value: object) -> None:
        """Gives a value to a field of the rules, or to the race, in place of what was typed."""
        self.typed.pop(name, None)
        if name == "race" and isinstance(value, int):
            self.chosen_race = value
        else:
            self.rules = self.rules.changed(**{name: value})
        if name not in ("race", "target", "hand_limit"):
            self.editing = True  # they stay open even when a value passes through the preset's own

    def end_on_hands(self, on_hands: bool) -> None:
        self.typed.pop("target", None)
        self.set("hand_limit", (self.rules.hand_limit or USUAL_HANDS) if on_hands else None)

    def text(self, name: str) -> str:
        return self.typed[name] if name in self.typed else str(getattr(self.rules, name))

    def type(self, name: str, text: str) -> None:
        if not number_error(name, text):
            self.set(name, read_whole(text))
        self.typed[name] = text

    def checked(self) -> Rules:
        """The rules. Raises Failure while a typed number is wrong."""
        for name, text in self.typed.items():
            if error := number_error(name, text):
                raise Failure("bad_number", error)
        return self.rules


def number_error(name: str, text: str) -> Phrase | None:
    """What is wrong with the text typed for this number, if anything."""
    label, least, most, step = NUMBERS[name]
    number = read_whole(text)
    if number is not None and least <= number <= most and number % step == 0:
        return None
    values = {"what": label, "least": least, "most": most, "step": step}
    if step > 1:
        return Phrase("{what}: type a multiple of {step} from {least} to {most}.", **values)
    return Phrase("{what}: type a whole number from {least} to {most}.", **values)
