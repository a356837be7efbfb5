"""Rules being chosen or edited, and the questions that find a box's preset."""

from dataclasses import dataclass, field

from scorekeeper.games.failure import Failure
from scorekeeper.games.wording.rules import LINE_NAMES
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Race
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import BONUSES, Rules
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, whole_number

# What the printed rules of two boxes differ on, from the easiest to find.
BOX_QUESTIONS = ("scoring", "safe_trip", "shut_out_to")
USUAL_HANDS = 5

NUMBERS: dict[str, tuple[Phrase, int, int]] = {
    **{bonus: (LINE_NAMES[bonus], -MAX_POINTS, MAX_POINTS) for bonus in BONUSES},
    "target": (Phrase("Target"), 1, MAX_POINTS),
    "hand_limit": (Phrase("Number of hands"), 1, MAX_HANDS),
}


def box_question(answers: dict[str, object]) -> tuple[list[Rules], str | None]:
    """The presets that fit the answers so far, and the next thing that tells them apart."""
    fitting = [
        preset.rules
        for preset in PRESETS.values()
        if all(getattr(preset.rules, name) == answer for name, answer in answers.items())
    ]
    differing = (name for name in BOX_QUESTIONS if len({getattr(one, name) for one in fitting}) > 1)
    return fitting, next(differing, None)


@dataclass
class RulesForm:
    rules: Rules
    race: Race | None = None  # None: the default for the table
    typed: dict[str, str] = field(default_factory=dict)
    answers: dict[str, object] | None = None  # None unless the box questions are being asked
    found: bool = False
    editing: bool = False
    name: str = ""

    def take(self, rules: Rules) -> None:
        self.rules, self.typed, self.found = rules, {}, False

    def take_preset(self, rules: Rules) -> None:
        """The table's own target survives, unless it would now count something else."""
        if rules.scoring == self.rules.scoring:
            rules = rules.changed(target=self.rules.target, hand_limit=self.rules.hand_limit)
        self.take(rules)

    def set(self, name: str, value: object) -> None:
        self.rules = self.rules.changed(**{name: value})
        self.typed.pop(name, None)

    def set_race(self, race: Race) -> None:
        self.race = race

    def set_target(self, target: int) -> None:
        self.end_on_hands(False)
        self.set("target", target)

    def end_on_hands(self, on_hands: bool) -> None:
        self.typed.pop("target", None)
        self.set("hand_limit", (self.rules.hand_limit or USUAL_HANDS) if on_hands else None)

    def text(self, name: str) -> str:
        return self.typed.get(name, str(getattr(self.rules, name)))

    def type(self, name: str, text: str) -> None:
        self.typed[name] = text
        if not self.error(name):
            self.rules = self.rules.changed(**{name: text})

    def error(self, name: str) -> Phrase | None:
        label, least, most = NUMBERS[name]
        number = whole_number(self.text(name))
        if number is not None and least <= number <= most:
            return None
        return Phrase(
            "{what}: type a whole number from {least} to {most}.",
            what=label,
            least=least,
            most=most,
        )

    def checked(self) -> Rules:
        for name in self.typed:
            if error := self.error(name):
                raise Failure("bad_number", error)
        return self.rules

    def ask_about_box(self, asking: bool) -> None:
        self.answers, self.found = ({} if asking else None), False

    def answer(self, name: str, value: object) -> None:
        self.answers = {**(self.answers or {}), name: value}
        fitting, question = box_question(self.answers)
        if question is None:
            self.take_preset(fitting[0])
            self.answers, self.found = None, True

    def edit_values(self) -> None:
        self.editing = True
