"""The names of lines, presets and switches."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.games.favourites import HouseRules, saved_as
from scorekeeper.locale import AMERICAN, Language, Phrase, Translator, translator
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.presets import PRESETS, has_house_values
from scorekeeper.scoring.rules import LineKind, Rules

Unit = Literal["km", "miles"]

LINE_NAMES: dict[LineKind, Phrase] = {
    "distance": Phrase("Distance"),
    **{bonus: row.name for bonus, row in BONUS_TABLE.items()},
    "adjustment": Phrase("Adjustment"),
    "entered": Phrase("Entered total"),
    "race_won": Phrase("Race won"),
}

SAFETY_NAMES = {
    "right_of_way": Phrase("Right of Way"),
    "extra_tank": Phrase("Extra Tank"),
    "puncture_proof": Phrase("Puncture-Proof"),
    "driving_ace": Phrase("Driving Ace"),
}


class PresetWords(NamedTuple):
    name: Phrase
    box: Phrase  # which box it is for
    doubt: Phrase | None = None  # what its rulebook leaves open, and how we read it


# In the order in which they are offered: the likelier a box, the earlier.
PRESET_NAMES = {
    "classic": PresetWords(Phrase("Classic"), Phrase("The older French boxes, with points")),
    "dujardin-race": PresetWords(
        Phrase("Current French edition"),
        Phrase("Dujardin, with no points: the first to arrive wins"),
    ),
    "dujardin-points": PresetWords(
        Phrase("Dujardin, with points"), Phrase("The points variant in a recent leaflet")
    ),
    "dujardin-booklet": PresetWords(
        Phrase("Dujardin booklet"), Phrase("Boxes that came with the long rule booklet")
    ),
    "winning-moves": PresetWords(
        Phrase("Winning Moves"),
        Phrase("The English box, in miles, with points"),
        Phrase(
            "The booklet does not cover a shut-out among three players. We pay it once, "
            "and only if no opponent has moved."
        ),
    ),
    "parker-brothers": PresetWords(
        Phrase("Parker Brothers"),
        Phrase("The older English boxes, in miles, with points"),
        Phrase(
            "The booklet does not cover a shut-out among three players. We pay it once, "
            "and only if no opponent has moved. Nor does it cover an extension that nobody "
            "finishes: we give it to nobody."
        ),
    ),
    "asmodee-2014": PresetWords(
        Phrase("Asmodee 2014"),
        Phrase("In miles, with no points: safeties move the car"),
        Phrase(
            "The leaflet adds safeties to the distance. Their cards show 100 upright and 200 "
            "sideways, so we count a Coup Fourré as 200 in all."
        ),
    ),
    "wikipedia-fr": PresetWords(
        Phrase("French Wikipedia"), Phrase("As the French article tells it")
    ),
    "bsd-mille": PresetWords(Phrase("BSD mille"), Phrase("As the old computer game scores it")),
}

NOT_BOXES = ("wikipedia-fr", "bsd-mille")  # offered only to whoever asks for more

SWITCH_SENTENCES: dict[tuple[str, str], Phrase] = {
    ("extension_to", "caller_or_opponents"): Phrase(
        "The extension goes to its caller for finishing, and otherwise to all the others."
    ),
    ("extension_to", "caller_or_opponents_if_finished"): Phrase(
        "The extension goes to its caller for finishing, or to all the others if one of them does."
    ),
    ("extension_to", "finisher"): Phrase("The extension goes to whoever reaches 1,000 {unit}."),
    ("shut_out_to", "finisher"): Phrase("Only whoever finishes scores a shut-out."),
    ("shut_out_to", "movers"): Phrase("Everybody who moved scores a shut-out."),
    ("shut_out_to", "everyone"): Phrase("Everybody else scores a shut-out, even at 0 {unit}."),
    ("shut_out_counts", "each"): Phrase("It counts once for each opponent at 0 {unit}."),
    ("shut_out_counts", "once"): Phrase("It counts once, however many are at 0 {unit}."),
    ("shut_out_counts", "all"): Phrase("It counts once, and only if no opponent has moved."),
}


def likeliest_boxes(t: Translator) -> tuple[str, ...]:
    """The presets to offer first on this reader's device. The first is the default."""
    if t.tag == AMERICAN:
        return "parker-brothers", "winning-moves", "asmodee-2014"
    return "classic", "dujardin-race"


def boxes_in_order(t: Translator) -> list[str]:
    """Every preset, the likeliest first."""
    return list(dict.fromkeys([*likeliest_boxes(t), *PRESET_NAMES]))


def translator_for(language: Language, rules: Rules | None, unit: Unit | None = None) -> Translator:
    """The translator for a game: in the user's `unit` if one is set, else in that of the box."""
    if unit is None and rules is not None:
        return translator(language, miles=PRESETS[rules.preset].miles)
    return translator(language, miles=unit == "miles")


def line_name(t: Translator, kind: LineKind) -> str:
    """'Safe Trip'."""
    return t.say(LINE_NAMES[kind])


def hand_name(t: Translator, rules: Rules, number: int) -> str:
    """'Hand 2', or 'Race 2' where races are counted."""
    return t("Race {n}", n=number) if rules.counts_races else t("Hand {n}", n=number)


def rules_name(
    t: Translator, rules: Rules, saved: Sequence[HouseRules] = (), race: int | None = None
) -> str:
    """The name that the rules were saved under, if any, or else their preset's."""
    if house := saved_as(rules, race, saved):
        return house.name
    name = t.say(PRESET_NAMES[rules.preset].name)
    return t("{preset}, house rules", preset=name) if has_house_values(rules) else name


def describe_rules(
    t: Translator, rules: Rules, race: int | None, saved: Sequence[HouseRules] = ()
) -> str:
    """'Classic · Race to 700 km · First to 5,000 points'."""
    distance = [race_name(t, race)] if race and not _is_one_race(rules) else []
    return " · ".join([rules_name(t, rules, saved, race), *distance, ending(t, rules, race)])


def amount(t: Translator, rules: Rules, n: int | None) -> str:
    """'2,825 points', '2 races' where races are counted, or a dash for a forgotten total."""
    if n is None:
        return t.number(n)
    if rules.counts_races:
        return t.plural("{n} race", "{n} races", n)
    return t.plural("{n} point", "{n} points", n)


def ending(t: Translator, rules: Rules, race: int | None = None) -> str:
    """What ends the game: 'First to 5,000 points', or 'First to 1,000 km' in a single race."""
    if _is_one_race(rules):
        if race is None:
            return t("First to arrive")
        return t("First to {n} miles", n=race) if t.miles else t("First to {n} km", n=race)
    if rules.hand_limit and rules.counts_races:
        return t("{n}-race game", n=rules.hand_limit)
    if rules.hand_limit == 1:
        return t("One-hand game")
    if rules.hand_limit:
        return t("{n}-hand game", n=rules.hand_limit)
    if rules.counts_races:
        return t("First to win {n} races", n=rules.target)
    return t("First to {amount}", amount=amount(t, rules, rules.target))


def race_name(t: Translator, race: int) -> str:
    """'Race to 700 km'."""
    return t("Race to {distance}", distance=t.distance(race))


def switch_sentences(t: Translator, rules: Rules, race: int | None) -> list[str]:
    """Who scores the extension and the shut-out, and what else moves a car, where that applies."""
    priced = rules.priced(race)
    switches = []
    if "extension" in priced:
        switches.append("extension_to")
    if "shut_out" in priced:
        switches += ["shut_out_to", "shut_out_counts"]
    sentences = [t.say(SWITCH_SENTENCES[switch, getattr(rules, switch)]) for switch in switches]
    if rules.safety_km:
        sentences.append(t("A safety moves the car {n} {unit}.", n=rules.safety_km))
    if rules.coup_fourre_km:
        in_all = rules.safety_km + rules.coup_fourre_km
        sentences.append(t("A Coup Fourré moves the car {n} {unit} in all.", n=in_all))
    if rules.overshoot:
        sentences.append(t("The last card may pass the finish line."))
    return sentences


def _is_one_race(rules: Rules) -> bool:
    return rules.counts_races and (rules.hand_limit or rules.target) == 1
