"""The cards' names: as each edition prints them, and in the reader's own language."""

from scorekeeper.games.wording.rules import SAFETY_NAMES
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import Rules

#: Each hazard, with its remedy and its safety. A card's key is also the name of its drawing.
FAMILIES = (
    ("red_light", "green_light", "right_of_way"),
    ("speed_limit", "end_of_limit", "right_of_way"),
    ("out_of_fuel", "fuel", "extra_tank"),
    ("flat_tyre", "spare_tyre", "puncture_proof"),
    ("accident", "repairs", "driving_ace"),
)

# What a card means, then what French cards say, then what English cards say.
_NAMES = {
    "red_light": (Phrase("Red light"), "Stop", "Stop"),
    "green_light": (Phrase("Green light"), "Roulez", "Roll"),
    "speed_limit": (Phrase("Speed limit"), "Limite de vitesse", "Speed Limit"),
    "end_of_limit": (Phrase("End of limit"), "Fin de limite de vitesse", "End of Limit"),
    "out_of_fuel": (Phrase("Out of fuel"), "Panne d’essence", "Out of Gas"),
    "fuel": (Phrase("Fuel"), "Essence", "Gasoline"),
    "flat_tyre": (Phrase("Flat tyre"), "Crevé", "Flat Tire"),
    "spare_tyre": (Phrase("Spare tyre"), "Roue de secours", "Spare Tire"),
    "accident": (Phrase("Accident"), "Accident", "Accident"),
    "repairs": (Phrase("Repairs"), "Réparations", "Repairs"),
    "right_of_way": (SAFETY_NAMES["right_of_way"], "Véhicule prioritaire", "Right of Way"),
    "extra_tank": (SAFETY_NAMES["extra_tank"], "Citerne d’essence", "Extra Tank"),
    "puncture_proof": (SAFETY_NAMES["puncture_proof"], "Increvable", "Puncture-Proof"),
    "driving_ace": (SAFETY_NAMES["driving_ace"], "As du volant", "Driving Ace"),
}
_ASMODEE = {
    "green_light": "Drive",
    "end_of_limit": "End of Speed Limit",
    "fuel": "Gas",
    "extra_tank": "Fuel Truck",
    "right_of_way": "Emergency Vehicle",
}


def printed_name(rules: Rules, card: str) -> str:
    """The name on this edition's card, whatever language the reader speaks."""
    _, french, english = _NAMES[card]
    if rules.preset == "asmodee-2014":
        return _ASMODEE.get(card, english)
    return english if _language_of_cards(rules) == "en" else french


def card_name(t: Translator, rules: Rules, card: str) -> str:
    """The printed name if it is in the reader's language, or else what it means."""
    if _language_of_cards(rules) == t.language and card not in ("red_light", "green_light"):
        return printed_name(rules, card)
    return t.say(_NAMES[card][0])


def captions(t: Translator, rules: Rules, card: str) -> tuple[str, str]:
    """The printed name, and what it means where that needs saying."""
    printed = printed_name(rules, card)
    meaning = card_name(t, rules, card)
    return printed, "" if meaning == printed else meaning


def _language_of_cards(rules: Rules) -> str:
    return "en" if PRESETS[rules.preset].miles else "fr"
