"""The next game as it was last left on the new-game screen, so that it survives a reload."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_PLAYERS, AnyRules, one_line
from scorekeeper.games.wording.guide import Playing
from scorekeeper.games.wording.rules import likeliest_boxes
from scorekeeper.locale import Translator
from scorekeeper.scoring.facts import Race
from scorekeeper.scoring.presets import PRESETS, default_race
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES, Model
from scorekeeper.store import Store

SETTING = "new_game"

_Names = Annotated[list[str], Field(min_length=1, max_length=MAX_PLAYERS)]


class NextGame(Model):
    """Names and head starts are as typed, by side. No `race` means the usual one."""

    rules: AnyRules
    race: Race | None = None
    names: list[_Names] = Field(default=[[""], [""]], min_length=MIN_SIDES, max_length=MAX_SIDES)
    teams: bool = False
    head_starts: list[str] = Field(default=[])
    known: list[str] = Field(default=[])  # those of the names that were the store's players

    @classmethod
    def load(cls, store: Store, t: Translator) -> "NextGame":
        """Before the screen's first use, the box is the last game's, or else the likeliest."""
        with suppress(ValueError):
            return cls.model_validate_json(store.setting(SETTING) or "")
        for last in store.summaries(limit=1):
            with suppress(Failure):
                return cls(rules=store.get(last.id).rules)
        return cls(rules=PRESETS[likeliest_boxes(t)[0]].rules)

    def save(self, store: Store) -> None:
        store.put_setting(SETTING, self.model_dump_json())

    def playing(self) -> Playing:
        """The game that Start would begin. A team has two players unless more are named."""
        players = len(self.names)
        if self.teams:
            players = sum(max(2, len(list(filter(one_line, names)))) for names in self.names)
        race = self.race or default_race(self.rules, [self.teams] * len(self.names))
        return Playing(self.rules, race, players, self.teams)
