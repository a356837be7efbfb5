"""The referee's questions, and the sentence for each ruling of `scoring.rulings`."""

from typing import NamedTuple

from scorekeeper.games.wording.cards import card_name
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.rulings import Basis, ruling


class Question:
    """A question to answer by yes or no. `sentences` go by "yes", "no" or a ruling's variant."""

    def __init__(self, text: Phrase, **sentences: Phrase) -> None:
        self.text = text
        self.sentences = sentences


class Answer(NamedTuple):
    """What the referee says."""

    question: str
    yes: bool
    why: str
    basis: Basis
    caveat: str  # the basis in words; empty where the rulebook says so itself


_CAVEATS: dict[Basis, Phrase] = {
    "implied": Phrase("This is how we read this box’s rules."),
    "unclear": Phrase("This box does not settle it. This is our ruling."),
    "silent": Phrase("This box does not settle it. This is the usual ruling."),
    "not_found": Phrase("We have not found this box’s own rule. This is the usual ruling."),
    "house": Phrase("This is your house rule."),
}
_DRIVE_ON = Phrase("Just drive on.")

_ATTACKS = {
    "hazard_before_start": Question(
        Phrase("May I attack a car that has not started?"),
        no=Phrase("Wait for its green light."),
    ),
    "hazard_on_stopped": Question(
        Phrase("May I attack a car that is already stopped?"),
        yes=Phrase("Only the top hazard counts."),
        no=Phrase("Wait until it can drive again."),
    ),
    "hazard_after_remedy": Question(
        Phrase("May I attack just after a remedy, with no green light on it?"),
        yes=Phrase("That car can already drive."),
        no=Phrase("Wait for its green light, unless it has {right_of_way}."),
    ),
    "limit_before_start": Question(
        Phrase("May I play a speed limit on a car that has not started?"),
        yes=Phrase("A limit need not wait for a green light."),
    ),
    "limit_on_stopped": Question(
        Phrase("May I play a speed limit on a stopped car?"),
        yes=Phrase("A limit goes on a pile of its own."),
    ),
}
_GREEN_LIGHTS = {
    "green_to_start": Question(
        Phrase("Do I need a green light to start?"), yes=Phrase("Unless you have {right_of_way}.")
    ),
    "green_after_remedy": Question(
        Phrase("Do I need a green light after fuel, a spare tyre or repairs?"),
        yes=Phrase("First the remedy, then a green light."),
        no=_DRIVE_ON,
    ),
    "green_after_coup": Question(
        Phrase("Do I need a green light after a Coup Fourré?"), no=_DRIVE_ON
    ),
    "green_after_safety": Question(
        Phrase("Do I need a green light when a safety cures my hazard on a later turn?"),
        yes=Phrase("Just as after a remedy."),
        no=_DRIVE_ON,
    ),
    "green_with_right_of_way": Question(
        Phrase("Do I need a green light if I have {right_of_way}?"),
        no=Phrase("It stands for every green light, and stops red lights and limits."),
    ),
}
_MY_CARD = {
    "fast_under_limit": Question(
        Phrase("May I play a 75 or more under a speed limit?"),
        no=Phrase("Under a speed limit, play only 25s and 50s."),
    ),
    "third_200": Question(Phrase("May I play a third 200?"), no=Phrase("Two 200s at most.")),
    "pass_goal": Question(
        Phrase("May I play a distance card that passes the finish line?"),
        yes=Phrase("Your last card may pass the finish line."),
        no=Phrase("Land exactly on the finish line: no distance card may pass it."),
        discard=Phrase("Land exactly on the finish line: a card that would pass it is discarded."),
    ),
    "late_extension": Question(
        Phrase("May I wait before I call the extension?"),
        no=Phrase("Only whoever reaches exactly 700 may call it, and at once."),
        no_extension=Phrase("In this box, a race to 700 has no extension."),
    ),
    "penalty": Question(
        Phrase("Does a wrong card cost points?"), no=Phrase("No rulebook has a penalty in points.")
    ),
}
_SAFETIES = {
    "safety_cures": Question(
        Phrase("Does a safety cure the hazard that has already stopped me?"),
        yes=Phrase("It does the work of the remedy."),
    ),
    "right_of_way_cures": Question(
        Phrase("Does {right_of_way} clear my red light or speed limit?"),
        yes=Phrase("It clears both."),
    ),
    "coup_out_of_turn": Question(
        Phrase("May I call a Coup Fourré out of turn?"),
        yes=Phrase("Call it at once. Discard the hazard, and draw back to six cards."),
    ),
    "partner_calls_coup": Question(
        Phrase("May my partner call the Coup Fourré?"), yes=Phrase("You drive the same car.")
    ),
}
_TURNS = {
    "dealers_left_starts": Question(
        Phrase("Does the player on the dealer’s left start?"),
        yes=Phrase("The player on the dealer’s left starts, and play goes clockwise."),
        no=Phrase("The youngest starts, and play goes clockwise."),
    ),
    "draw_first": Question(
        Phrase("Do I draw before I play?"),
        yes=Phrase("Draw one card. Then play one, or discard one."),
        no=Phrase("Play one card, or discard one. Then draw one."),
    ),
    "turn_after_safety": Question(
        Phrase("Do I play again after a safety?"), yes=Phrase("A safety earns another turn.")
    ),
    "turn_after_coup": Question(
        Phrase("Is it my turn after my Coup Fourré?"),
        yes=Phrase("Those in between lose their turn."),
        no=Phrase("Play goes on in the usual order."),
    ),
    "more_than_four": Question(
        Phrase("Can more than four play?"),
        yes=Phrase("Six play as three pairs, and race to 700."),
        no=Phrase("This version is for two players."),
        three_pairs=Phrase("Six play as three pairs."),
        six_or_eight=Phrase("Six or eight play in pairs."),
        four_to_eight=Phrase("Four to eight play in pairs."),
        four_or_six=Phrase("Four or six play in pairs."),
    ),
    "five_or_seven": Question(
        Phrase("Are there rules for five or seven players?"),
        no=Phrase("No rulebook has rules for five or seven: play as your table likes."),
    ),
    "partners_tell_cards": Question(
        Phrase("May partners tell each other their cards?"),
        no=Phrase("They may only say how far the cars have gone."),
    ),
}
_THE_PILE = {
    "reshuffle": Question(
        Phrase("The draw pile is empty. Do we shuffle the discards?"),
        yes=Phrase("When the draw pile is empty, shuffle the discards into a new one."),
        no=Phrase("With no draw pile, play out your hands. A safety then earns no extra turn."),
        play_out=Phrase("With no draw pile, play out your hands."),
        furthest=Phrase("With no draw pile, play on. If nobody finishes, the furthest car wins."),
        nearest=Phrase("When no distance card is left, the car nearest to the finish wins."),
    ),
    "take_discard": Question(
        Phrase("May I take the top discard?"),
        yes=Phrase("You may take the top discard instead of drawing."),
        no=Phrase("Draw from the pile."),
    ),
    "take_out_hazards": Question(
        Phrase("Do we ever take cards out of the deck?"),
        yes=Phrase("With two or three players, take out one of each of the five hazards."),
        already_out=Phrase("One of each of the five hazards is already out of its deck."),
    ),
}
SUBJECTS = [
    (Phrase("Attacking"), _ATTACKS),
    (Phrase("Green light"), _GREEN_LIGHTS),
    (Phrase("My card"), _MY_CARD),
    (Phrase("Safeties"), _SAFETIES),
    (Phrase("Who plays"), _TURNS),
    (Phrase("Draw pile"), _THE_PILE),
]
_QUESTIONS = {key: asked for _, questions in SUBJECTS for key, asked in questions.items()}


def answer(t: Translator, rules: Rules, key: str) -> Answer:
    """The question of that key, answered for these rules with their own card names."""
    question = _QUESTIONS[key]
    found = ruling(rules, key)
    why = question.sentences[found.variant or ("yes" if found.yes else "no")]
    names = {"right_of_way": card_name(t, rules, "right_of_way")}
    caveat = t.say(_CAVEATS[found.basis]) if found.basis in _CAVEATS else ""
    asked = t(question.text.text, **names)
    return Answer(asked, found.yes, t(why.text, **names), found.basis, caveat)
