"""How to play and what scores, for one box and one table. The app and the memo both show it."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.games.edits import staying
from scorekeeper.games.game import Side
from scorekeeper.games.wording.cards import printed_name
from scorekeeper.games.wording.referee import answer
from scorekeeper.games.wording.rules import ending
from scorekeeper.locale import Translator
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.facts import SAFETY_COUNT, SHORT_RACE
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import LineKind, Rules
from scorekeeper.scoring.rulings import ruling

Topic = tuple[str, str]  # a title, and its text


class Playing(NamedTuple):
    """What is being played. With no `race` or no `players`, it stands for any table."""

    rules: Rules
    race: int | None = None
    players: int | None = None  # people, not sides
    teams: bool = False

    @classmethod
    def at(cls, rules: Rules, race: int, sides: Sequence[Side]) -> "Playing":
        """At this table. A team that goes by one name counts as a pair."""
        seated = staying(sides)
        players = sum(2 if side.team else len(side.players) for side in seated)
        return cls(rules, race, players, any(side.is_team for side in seated))


class Step(NamedTuple):
    """One thing to do or to know, beside one of our drawings."""

    drawing: str
    text: str
    caveat: str = ""  # where the box itself does not say so


class Chapter(NamedTuple):
    title: str
    steps: list[Step]


def bonus_meaning(t: Translator, rules: Rules, kind: LineKind) -> str:
    """One short sentence on what a line of the score is for, under these rules."""
    if kind == "safety" and rules.safety_km:
        return t("A safety moves the car {n} {unit}.", n=rules.safety_km)
    if kind == "coup_fourre" and not rules.value("coup_fourre"):
        return t("A safety played at once against its hazard.")
    if kind in BONUS_TABLE:
        return f"{t.say(BONUS_TABLE[kind].when)}."
    if kind == "race_won":
        return t("For going furthest. In a tie, each wins it.")
    return t("A 100 card is worth 100 points.")


def line_values(rules: Rules, race: int | None) -> dict[LineKind, int]:
    """What each line that can score is worth."""
    first: LineKind = "race_won" if rules.counts_races else "distance"
    return {first: 1, **{bonus: rules.value(bonus) for bonus in rules.priced(race)}}


def goal(t: Translator, playing: Playing) -> str:
    """The first thing to tell a child."""
    if race := _race(playing):
        return t("Be the first to drive {distance}!", distance=t.distance(race))
    return t("Be the first to drive 700 {unit}, or 1,000 with four players!")


def chapters(t: Translator, playing: Playing) -> list[Chapter]:
    """The game from the deal to the finish."""
    return [
        Chapter(t("Get ready"), _getting_ready(t, playing)),
        Chapter(t("On your turn"), _a_turn(t, playing.rules)),
        Chapter(t("The finish"), _the_finish(t, playing)),
    ]


def _race(playing: Playing) -> int | None:
    return playing.race or PRESETS[playing.rules.preset].race


def _ruled(t: Translator, rules: Rules, drawing: str, question: str) -> Step:
    said = answer(t, rules, question)
    return Step(drawing, said.why, "" if said.basis == "implied" else said.caveat)


def _getting_ready(t: Translator, playing: Playing) -> list[Step]:
    rules = playing.rules
    players = playing.players
    partners = t("Partners sit opposite each other, and drive one car.")
    pairs = _ruled(t, rules, "partners", "more_than_four")
    steps = []
    if players is None and ruling(rules, "more_than_four").yes:
        steps.append(pairs._replace(text=f"{partners} {pairs.text}"))
    elif players in (5, 7):
        steps.append(_ruled(t, rules, "partners", "five_or_seven"))
    elif playing.teams:
        steps.append(Step("partners", partners))
    elif players is None or players > 4:
        steps.append(pairs)
    if players is None or players < 4:
        steps.append(_ruled(t, rules, "take_out", "take_out_hazards"))
    steps.append(Step("deal", t("Shuffle, and deal six cards each. The rest is the draw pile.")))
    return [*steps, _ruled(t, rules, "clockwise", "dealers_left_starts")]


def _a_turn(t: Translator, rules: Rules) -> list[Step]:
    turn = answer(t, rules, "draw_first").why
    if (discard := answer(t, rules, "take_discard")).yes:
        turn += f" {discard.why}"
    if ruling(rules, "green_after_remedy").yes:
        remedy = t("Stopped? Play the remedy. After fuel, a tyre or repairs, add a green light.")
    else:
        remedy = t("Stopped? Play the remedy, and drive on.")
    if ruling(rules, "turn_after_coup").yes:
        coup = t("Attacked, and you hold that safety? Play it at once: Coup Fourré! Your turn.")
    else:
        coup = t("Attacked, and you hold that safety? Play it at once: Coup Fourré!")
    safety = t("A safety keeps its hazard away for good, and you play again.")
    if rules.safety_km:
        safety += " " + bonus_meaning(t, rules, "safety")
    green = printed_name(rules, "green_light")
    return [
        Step("draw", turn),
        Step("green_light", t("To start your car, play a green light: “{name}”.", name=green)),
        Step("distance", t("Then drive, with distance cards. Two 200s at most.")),
        Step("red_light", t("Or play a hazard on another car that is driving.")),
        Step("repairs", remedy),
        _ruled(t, rules, "speed_limit", "fast_under_limit"),
        Step("driving_ace", safety),
        Step("coup_fourre", coup),
    ]


def _the_finish(t: Translator, playing: Playing) -> list[Step]:
    rules = playing.rules
    steps = [_ruled(t, rules, "flag", "pass_goal")]
    if _race(playing) in (None, SHORT_RACE) and not ruling(rules, "late_extension").variant:
        extension = t("First at 700? Stop and win, or call the extension: everybody goes to 1,000.")
        steps.append(Step("extension", extension))
    steps.append(_ruled(t, rules, "draw", "reshuffle"))
    if not rules.counts_races:
        again = t("Count the points, and deal again. {ending}.", ending=ending(t, rules))
        steps.append(Step("deal", again))
    return steps


def scoring_questions(t: Translator, rules: Rules) -> list[Topic]:
    """What tables ask while they count."""
    safety = rules.value("safety")
    topics = []
    if safety and (coup := rules.value("coup_fourre")):
        values = {"bonus": coup, "safety": safety, "both": coup + safety}
        text = t(
            "Both. The move is worth {bonus}, and its safety still scores {safety}: {both} in all.",
            **values,
        )
        topics.append((t("Is a Coup Fourré {bonus} or {both}?", **values), text))
    if safety and (four := rules.value("all_safeties")):
        values = {"bonus": four, "own": SAFETY_COUNT * safety, "both": four + SAFETY_COUNT * safety}
        text = t(
            "Both. The set is worth {bonus}, and the four cards still score {own}: {both} in all.",
            **values,
        )
        topics.append((t("Are four safeties {bonus} or {both}?", **values), text))
    if safety or rules.safety_km:
        topics.append((t("Does a safety in my hand count?"), t("No. Only those on the table do.")))
    if rules.value("shut_out"):
        text = t("Yes: only distance counts for that. The safety still scores.")
        topics.append((t("We played a safety but never moved. Are we shut out?"), text))
    if not rules.counts_races:
        text = t("The higher total. In a tie, play one more hand or share the win.")
        topics.append((t("Two of us pass the target together. Who wins?"), text))
    if race := PRESETS[rules.preset].race:
        text = t("This box races to {distance} at any table.", distance=t.distance(race))
    else:
        text = t(
            "Two teams, or four players or teams, race to 1,000 {unit}. "
            "Any other table races to 700."
        )
    return [*topics, (t("How far?"), text)]


def deck(t: Translator) -> list[Topic]:
    """What is in the box."""
    hazards = t(
        "Five red lights, four speed limits, three each of out of fuel, flat tyre and accident."
    )
    remedies = t("Fourteen green lights, six each of end of limit, fuel, spare tyre and repairs.")
    return [
        (t("106 cards"), t("Six to each player. A box of 110 also counts four memo cards.")),
        (t("46 distances"), t("Ten each of 25, 50 and 75 {unit}, twelve of 100 and four of 200.")),
        (t("18 hazards"), hazards),
        (t("38 remedies"), remedies),
        (t("4 safeties"), t("One of each.")),
    ]
