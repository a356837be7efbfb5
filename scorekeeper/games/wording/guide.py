"""The game explained, with the figures of the rules in force."""

from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import SAFETY_COUNT
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import LineKind, Rules

Topic = tuple[str, str]

WHEN: dict[LineKind, Phrase] = {
    "distance": Phrase("For each kilometre laid"),
    "safety": Phrase("For each one laid on the table"),
    "all_safeties": Phrase("On top of each safety’s own points"),
    "coup_fourre": Phrase("For each one, on top of its safety"),
    "trip": Phrase("For landing exactly on the goal"),
    "delayed_action": Phrase("For finishing after the deck ran out"),
    "safe_trip": Phrase("For finishing without a 200"),
    "extension": Phrase("When a race to 700 km goes on to 1000"),
    "shut_out": Phrase("When an opponent lays no distance at all"),
    "race_won": Phrase("For going furthest. Sides that tie each win it."),
}

STOPS = {
    "right_of_way": Phrase(
        "Stops red lights and speed limits, and you need no more green lights. "
        "Without it: a green light, or an end of limit. Under a limit, lay only 25s and 50s."
    ),
    "extra_tank": Phrase("Stops running out of fuel. Without it: a fuel card."),
    "puncture_proof": Phrase("Stops flat tyres. Without it: a spare tyre."),
    "driving_ace": Phrase("Stops accidents. Without it: repairs."),
}


def questions(t: Translator, rules: Rules) -> list[Topic]:
    safety, coup = rules.value("safety"), rules.value("coup_fourre")
    four = rules.value("all_safeties")
    topics = []
    if safety and coup:
        topics.append(
            (
                t("Is a Coup Fourré {bonus} or {both}?", bonus=coup, both=coup + safety),
                t(
                    "Both. The move is worth {bonus}, and its safety still scores {safety}: "
                    "{both} in all.",
                    bonus=coup,
                    safety=safety,
                    both=coup + safety,
                ),
            )
        )
    if safety and four:
        own = SAFETY_COUNT * safety
        topics.append(
            (
                t("Are four safeties {bonus} or {both}?", bonus=four, both=four + own),
                t(
                    "Both. The set is worth {bonus}, and the four cards still score {own}: "
                    "{both} in all.",
                    bonus=four,
                    own=own,
                    both=four + own,
                ),
            )
        )
    topics += [
        (t("May I lay a third 200?"), t("No. Each side lays two at most in a hand.")),
        (t("May I go past the goal?"), t("No. The last card must land exactly on it.")),
    ]
    if safety:
        topics.append((t("Does a safety in my hand score?"), t("No. Only those on the table do.")))
    if rules.value("shut_out"):
        topics.append(
            (
                t("We laid a safety but never moved. Are we shut out?"),
                t("Yes: only distance counts for that. The safety still scores."),
            )
        )
    topics.append(
        (
            t("Two sides pass the target together. Who wins?"),
            t("The higher total. In a tie, play one more hand or share the win."),
        )
    )
    return topics


def safeties(t: Translator, rules: Rules) -> list[Topic]:
    if PRESETS[rules.preset].green_light_after_remedy:
        green = t("You need one to set off, and another after fuel, a spare tyre or repairs.")
    else:
        green = t("You need one to set off. After fuel, a spare tyre or repairs, just drive on.")
    return [
        (t("Green lights"), green),
        (
            t("The Coup Fourré"),
            t(
                "Answer a hazard at once with its safety. The hazard is thrown away and you "
                "draw back to six cards. In the classic rules it is then your turn; some tables "
                "keep the usual order. Any safety laid lets you play again."
            ),
        ),
    ]


def racing(t: Translator, rules: Rules) -> list[Topic]:
    if fixed := PRESETS[rules.preset].race:
        length = t(
            "This box races to {km} km at any table. "
            "Two to four play alone, four to eight in pairs.",
            km=str(fixed),
        )
    else:
        length = t("Two teams, or four sides, race to 1000 km. Any other table races to 700.")
    topics = [
        (t("How far?"), f"{length} " + t("Your table may choose either length.")),
        (
            t("Teams"),
            t(
                "Partners sit opposite each other and drive one car. The deal moves one seat "
                "to the left each hand."
            ),
        ),
        (
            t("The extension"),
            t(
                "In a race to 700 km, whoever gets there first may stop and win the hand, or "
                "call the extension. Then everybody must reach 1000."
            ),
        ),
        (
            t("When the deck runs out"),
            t(
                "Play on with the cards in hand. "
                "If nobody can finish, the hand is scored as it lies."
            ),
        ),
    ]
    if bonus := rules.value("delayed_action"):
        text = t("Finish once there is nothing left to draw, and score {n} more.", n=bonus)
        topics.append((t("Delayed Action"), text))
    return topics


def deck(t: Translator) -> list[Topic]:
    return [
        (t("106 cards"), t("Six to each player. A box of 110 also counts four memo cards.")),
        (t("46 distances"), t("Ten each of 25, 50 and 75 km, twelve of 100 and four of 200.")),
        (
            t("18 hazards"),
            t(
                "Five red lights, four speed limits, "
                "three each of out of fuel, flat tyre and accident."
            ),
        ),
        (
            t("38 remedies"),
            t("Fourteen green lights, six each of end of limit, fuel, spare tyre and repairs."),
        ),
        (t("4 safeties"), t("One of each.")),
    ]
