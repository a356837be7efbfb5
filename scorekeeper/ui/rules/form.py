"""Rules being chosen or edited, and the questions that find a box's preset."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules, saved_as
from scorekeeper.games.wording.rules import LINE_NAMES, PRESET_NAMES
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import KM_STEP, MAX_RACE, MIN_RACE
from scorekeeper.scoring.presets import PRESETS, Preset
from scorekeeper.scoring.rules import BONUSES, Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, typed_number

USUAL_HANDS = 5
COMMON_BOXES = ("dujardin-race", "classic")  # offered before the other editions

# What the printed rules of two boxes differ on, from the easiest to look up.
BOX_QUESTIONS: dict[str, Callable[[Preset], object]] = {
    "miles": lambda preset: preset.miles,
    "safe_trip": lambda preset: preset.rules.value("safe_trip"),  # 0 in a box with no points
    "shut_out_to": lambda preset: preset.rules.shut_out_to,
    "extension_to": lambda preset: preset.rules.extension_to,
}


class Number(NamedTuple):
    """A figure of the rules that can be typed."""

    label: Phrase
    least: int
    most: int
    step: int = 1


NUMBERS: dict[str, Number] = {
    **{bonus: Number(LINE_NAMES[bonus], -MAX_POINTS, MAX_POINTS) for bonus in BONUSES},
    "target": Number(Phrase("Target"), 1, MAX_POINTS),
    "hand_limit": Number(Phrase("How many"), 1, MAX_HANDS),
    "race": Number(Phrase("Distance to reach"), MIN_RACE, MAX_RACE, KM_STEP),
    "safety_km": Number(Phrase("Safety ({unit})"), 0, MAX_RACE, KM_STEP),
    "coup_fourre_km": Number(Phrase("Coup Fourré ({unit})"), 0, MAX_RACE, KM_STEP),
}


def fitting_presets(answers: dict[str, object]) -> list[Preset]:
    """The presets that fit the answers so far, the likeliest first."""
    return [
        preset
        for preset in map(PRESETS.__getitem__, PRESET_NAMES)
        if all(BOX_QUESTIONS[name](preset) == answer for name, answer in answers.items())
    ]


def next_question(answers: dict[str, object]) -> tuple[str, list[object]] | None:
    """The next question and its possible answers, or None once a single preset fits."""
    fitting = fitting_presets(answers)
    for name, answer_of in BOX_QUESTIONS.items():
        if len(options := list(dict.fromkeys(map(answer_of, fitting)))) > 1:
            return name, options
    return None


@dataclass
class RulesForm:
    """`rules` and `race` are always valid. What is being typed stays in `typed` until it is."""

    rules: Rules
    race: int | None = None  # None: the default for the table
    in_game: bool = False  # the race of a game under way changes only when asked for itself
    typed: dict[str, str] = field(default_factory=dict)
    answers: dict[str, object] | None = None  # None unless the box questions are being asked
    found: bool = False  # the questions have just found these rules
    editing: bool = False  # the house rules are open
    name: str = ""  # to keep the house rules under
    _race_is_house_rule: bool = False
    _endings: dict[str, dict[str, int | None]] = field(default_factory=dict)  # by scoring

    def take_preset(self, rules: Rules) -> None:
        """The table's target survives, even a look at a box that counts something else."""
        self._note_ending()
        self._take(rules.changed(**self._endings.get(rules.scoring, {})), None)

    def take_house_rules(self, house: HouseRules) -> None:
        self._note_ending()
        self._take(house.rules, house.race)
        self.name = house.name

    def recognise(self, race: int | None, saved: Sequence[HouseRules]) -> None:
        """If saved house rules set this race, it is theirs: another box will not keep it."""
        house = saved_as(self.rules, race, saved)
        if race and house and house.race == race:
            self.race, self._race_is_house_rule, self.name = race, True, house.name

    def _note_ending(self) -> None:
        rules = self.rules
        self._endings[rules.scoring] = {"target": rules.target, "hand_limit": rules.hand_limit}

    def _take(self, rules: Rules, race: int | None) -> None:
        self.rules, self.typed, self.found, self.name = rules, {}, False, ""
        if not self.in_game and (race or self._race_is_house_rule):
            self.race, self._race_is_house_rule = race, race is not None

    def set(self, name: str, value: object) -> None:
        """Gives a value to a field of the rules, or to the race, in place of what was typed."""
        self.typed.pop(name, None)
        self._assign(name, value)

    def _assign(self, name: str, value: object) -> None:
        if name == "race" and isinstance(value, int):
            self.race, self._race_is_house_rule = value, False
        else:
            self.rules = self.rules.changed(**{name: value})
        # They stay open even when a value passes through the preset's own.
        self.editing |= name not in ("race", "target", "hand_limit")

    def end_on_hands(self, on_hands: bool) -> None:
        self.typed.pop("target", None)
        self.set("hand_limit", (self.rules.hand_limit or USUAL_HANDS) if on_hands else None)

    def text(self, name: str) -> str:
        return self.typed[name] if name in self.typed else str(getattr(self.rules, name))

    def type(self, name: str, text: str) -> None:
        self.typed[name] = text
        if not self.error(name):
            self._assign(name, typed_number(text))

    def error(self, name: str) -> Phrase | None:
        """What is wrong with the text typed for this number, if anything."""
        if name not in self.typed:
            return None
        label, least, most, step = NUMBERS[name]
        number = typed_number(self.typed[name])
        if number is not None and least <= number <= most and number % step == 0:
            return None
        values = {"what": label, "least": least, "most": most, "step": step}
        if step > 1:
            return Phrase("{what}: type a multiple of {step} from {least} to {most}.", **values)
        return Phrase("{what}: type a whole number from {least} to {most}.", **values)

    def checked(self) -> Rules:
        """The rules. Raises Failure while a typed number is wrong."""
        for name in self.typed:
            if error := self.error(name):
                raise Failure("bad_number", error)
        return self.rules

    def ask_about_box(self, asking: bool) -> None:
        self.answers, self.found = ({} if asking else None), False

    def answer(self, name: str, value: object) -> None:
        self.answers = {**(self.answers or {}), name: value}
        if next_question(self.answers) is None:
            self.take_preset(fitting_presets(self.answers)[0].rules)
            self.answers, self.found = None, True

    def open_house_rules(self) -> None:
        self.editing = True
