"""The names of lines, presets and switches."""

from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import has_house_values
from scorekeeper.scoring.rules import LineKind, Rules

LINE_NAMES: dict[LineKind, Phrase] = {
    "distance": Phrase("Distance"),
    "safety": Phrase("Safeties"),
    "all_safeties": Phrase("All four safeties"),
    "coup_fourre": Phrase("Coups Fourrés"),
    "trip": Phrase("Trip Completed"),
    "delayed_action": Phrase("Delayed Action"),
    "safe_trip": Phrase("Safe Trip"),
    "extension": Phrase("Extension"),
    "shut_out": Phrase("Shut-Out"),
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

# Each preset's name, and the line that says which box it is for.
PRESET_NAMES: dict[str, tuple[Phrase, Phrase]] = {
    "classic": (Phrase("Classic"), Phrase("The older boxes, and the English rules")),
    "dujardin-booklet": (
        Phrase("Dujardin booklet"),
        Phrase("Boxes that came with the long rule booklet"),
    ),
    "wikipedia-fr": (Phrase("French Wikipedia"), Phrase("As the French article tells it")),
    "bsd-mille": (Phrase("BSD mille"), Phrase("As the old computer game scores it")),
    "dujardin-points": (
        Phrase("Dujardin, with points"),
        Phrase("The points variant in a recent leaflet"),
    ),
    "dujardin-race": (
        Phrase("Dujardin, no points"),
        Phrase("Today’s box: the furthest car wins the race"),
    ),
}

SWITCH_SENTENCES: dict[tuple[str, str], Phrase] = {
    ("extension_to", "caller_or_opponents"): Phrase(
        "The extension goes to its caller for finishing, and otherwise to every other side."
    ),
    ("extension_to", "finisher"): Phrase("The extension goes to whoever reaches 1000 km."),
    ("shut_out_to", "finisher"): Phrase("Only the side that finishes scores a shut-out."),
    ("shut_out_to", "movers"): Phrase("Every side that moved scores a shut-out."),
    ("shut_out_to", "everyone"): Phrase("Every other side scores a shut-out, even one at 0 km."),
    ("shut_out_counts", "each"): Phrase("It counts once for each side at 0 km."),
    ("shut_out_counts", "once"): Phrase("It counts once, however many sides are at 0 km."),
}


def line_name(t: Translator, kind: LineKind) -> str:
    return t.say(LINE_NAMES[kind])


def rules_name(t: Translator, rules: Rules) -> str:
    name = t.say(PRESET_NAMES[rules.preset][0])
    return t("{preset}, house rules", preset=name) if has_house_values(rules) else name


def amount(t: Translator, rules: Rules, n: int) -> str:
    """'2,825 points', or '2 races' under rules that count races."""
    if rules.counts_races:
        return t.plural("{n} race", "{n} races", n)
    return t.plural("{n} point", "{n} points", n)


def ending(t: Translator, rules: Rules) -> str:
    """What ends the game: 'First to 5,000 points'."""
    if rules.hand_limit:
        return t.plural("Best after {n} hand", "Best after {n} hands", rules.hand_limit)
    return t("First to {amount}", amount=amount(t, rules, rules.target))


def race_name(t: Translator, race: int) -> str:
    return t("Race to {km} km", km=str(race))


def switch_sentences(t: Translator, rules: Rules, race: int | None) -> list[str]:
    """Who scores the extension and the shut-out, where those are worth something."""
    priced = rules.priced(race)
    switches = ["extension_to"] if "extension" in priced else []
    switches += ["shut_out_to", "shut_out_counts"] if "shut_out" in priced else []
    return [t.say(SWITCH_SENTENCES[switch, getattr(rules, switch)]) for switch in switches]
