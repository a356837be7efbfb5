"""The rulebooks that we know, as data."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import PydanticCustomError

from scorekeeper.scoring.facts import LONG_RACE, SHORT_RACE, Race
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import keyword


class Preset(NamedTuple):
    rules: Rules
    race: Race | None = None  # None: the table's size decides
    miles: bool = False  # only a word: no figure is converted


CLASSIC = Rules(
    preset="classic",
    scoring="points",
    safety=100,
    all_safeties=300,
    coup_fourre=300,
    trip=400,
    delayed_action=300,
    safe_trip=300,
    extension=200,
    shut_out=500,
    extension_to="caller_or_opponents",
    shut_out_to="finisher",
    shut_out_counts="each",
    target=5000,
    hand_limit=None,
)

PRESETS: dict[str, Preset] = {
    preset.rules.preset: preset
    for preset in (
        Preset(CLASSIC),
        Preset(CLASSIC.changed(preset="dujardin-booklet", shut_out_to="movers")),
        Preset(
            CLASSIC.changed(preset="wikipedia-fr", shut_out_to="everyone", extension_to="finisher")
        ),
        Preset(CLASSIC.changed(preset="bsd-mille", extension_to="finisher"), miles=True),
        Preset(
            CLASSIC.changed(
                preset="dujardin-points",
                safe_trip=200,
                all_safeties=0,
                delayed_action=0,
                extension=0,
                shut_out_to="everyone",
            ),
            race=LONG_RACE,
        ),
        Preset(
            CLASSIC.changed(preset="dujardin-race", scoring="races", target=1),
            race=LONG_RACE,
        ),
        Preset(CLASSIC.changed(preset="winning-moves", shut_out_counts="all"), miles=True),
        Preset(
            CLASSIC.changed(
                preset="parker-brothers",
                shut_out_counts="all",
                extension_to="caller_or_opponents_if_finished",
            ),
            miles=True,
        ),
        Preset(
            CLASSIC.changed(
                preset="asmodee-2014",
                scoring="races",
                target=1,
                safety_km=100,
                coup_fourre_km=100,
                overshoot=True,
            ),
            race=LONG_RACE,
            miles=True,
        ),
    )
}


def preset_rules(name: object) -> Rules:
    """The rules of a preset. An unknown name is a ValueError that lists the known ones."""
    name = keyword(name)
    if not isinstance(name, str) or name not in PRESETS:
        raise PydanticCustomError(
            "unknown_preset",
            "Unknown preset {name}: choose among {known}",
            {"name": ascii(name), "known": ", ".join(PRESETS)},
        )
    return PRESETS[name].rules


def completed_rules(rules: object) -> object:
    """A preset's name or a few house rules, completed with the preset's other values."""
    if isinstance(rules, str):
        return preset_rules(rules)
    if isinstance(rules, dict):
        return {**preset_rules(rules.get("preset", CLASSIC.preset)).__dict__, **rules}
    return rules


def has_house_values(rules: Rules) -> bool:
    """Whether a hand can score differently under these rules than under their preset."""
    return not rules.scores_like(PRESETS[rules.preset].rules)


def default_race(rules: Rules, teams: Sequence[bool]) -> Race:
    """The race that the rulebook sets. `teams` says of each side whether it is a team."""
    if race := PRESETS[rules.preset].race:
        return race
    return LONG_RACE if len(teams) == 4 or (len(teams) == 2 and all(teams)) else SHORT_RACE
