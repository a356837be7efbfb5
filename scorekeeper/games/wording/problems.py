"""An impossible hand, in words that say what to change."""

from collections.abc import Sequence

from scorekeeper.games.game import Game, Side
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.problems import DECK_KM, Code, Problem
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES

_SENTENCES: dict[Code, Phrase] = {
    "km_missing": Phrase("Enter the distance of {side}: 0 if they never moved."),
    "km_step": Phrase("No cards add up to {km} km for {side}. Enter a multiple of 25."),
    "km_range": Phrase("{side} cannot be at {km} km. Enter a distance from 0 to {goal}."),
    "two_finishers": Phrase("Only one side can reach {goal} km. Lower one of: {finishers}."),
    "safety_range": Phrase("{side} cannot have {safeties} safeties. Enter 0 to 4."),
    "too_many_safeties": Phrase("The deck has 4 safeties, not {laid}. Lower one of: {holders}."),
    "coup_without_safety": Phrase(
        "Each Coup Fourré is one of the safeties. For {side}, enter from 0 to {most}, "
        "or raise the safeties."
    ),
    "extension_not_allowed": Phrase(
        "A race to 1000 km has no extension. Remove it, or race to 700 km."
    ),
    "unknown_side": Phrase("The extension’s caller is not in this hand. Choose a side that is."),
    "extension_caller_short": Phrase(
        "{side} cannot have called the extension from {km} km. "
        "Enter 700 or more, or change the caller."
    ),
    "bonus_without_finish": Phrase(
        "Nobody reached {goal} km, so there is no Delayed Action or Safe Trip. "
        "Remove the bonus, or correct a distance."
    ),
    "side_count": Phrase("Give one entry for each of the {sides} sides, not {entries}."),
    "deck_exceeded": Phrase(
        "{total} km are on the table, and one deck holds {deck}. Check, unless you mix two decks."
    ),
}


def hand_problem(
    t: Translator, problem: Problem, hand: Hand, sides: Sequence[Side], race: int
) -> str:
    """The problem alone, for a screen that already shows the hand."""
    present = {side: facts for side, facts in hand.present.items() if side < len(sides)}
    values: dict[str, object] = {
        "goal": str(hand.goal(race)),
        "finishers": ", ".join(sides[i].name for i in hand.finishers(race) if i in present),
        "holders": ", ".join(sides[i].name for i, facts in present.items() if facts.safeties),
        "laid": sum(facts.safeties for facts in present.values()),
        "total": sum(facts.km or 0 for facts in present.values()),
        "deck": DECK_KM,
        "sides": len(sides),
        "entries": hand.size,
    }
    if problem.side is not None:
        facts = present[problem.side]
        values |= {
            "side": sides[problem.side].name,
            "km": str(facts.km),
            "safeties": facts.safeties,
            "most": max(facts.safeties, 0),
        }
    sentence = t(_SENTENCES[problem.code].text, **values)
    if problem.code == "km_range" and hand.goal(race) < (facts.km or 0) <= 1000:
        sentence += " " + t("Or say who called the extension.")
    return sentence


def game_problem(t: Translator, problem: Problem, game: Game) -> str:
    """The problem and its hand, counted from 1."""
    if problem.hand is None:
        return t(
            "A game has {least} to {most} sides, not {sides}.",
            least=MIN_SIDES,
            most=MAX_SIDES,
            sides=len(game.sides),
        )
    hand = game.hands[problem.hand]
    unnamed = (Side(players=(t("Side {n}", n=n + 1),)) for n in range(len(game.sides), hand.size))
    sides = game.sides if problem.side is None else (*game.sides, *unnamed)
    sentence = hand_problem(t, problem, hand, sides, game.race)
    return t("Hand {n}: {problem}", n=problem.hand + 1, problem=sentence)
