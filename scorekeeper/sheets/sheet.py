"""What one sheet says, and the blocks that it is laid out from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorekeeper.games.game import Game
from scorekeeper.locale import Translator
from scorekeeper.scoring.rules import Rules
from scorekeeper.sheets.form import Form
from scorekeeper.sheets.pen import Box, Pen
from scorekeeper.sheets.rows import Figures, Row


class Sheet(NamedTuple):
    """A blank sheet is one with no game, and a fillable one is one with a form."""

    t: Translator
    area: Box  # the page within its margins
    rules: Rules
    race: int | None
    names: Sequence[str]  # one for each side, empty where it is to be written in
    rows: Sequence[Row]
    form: Form | None
    game: Game | None = None
    figures: Sequence[Sequence[Figures]] = ()

    def side_name(self, side: int) -> str:
        t = self.t
        return t("Side {n}", n=side + 1)

    def hand_name(self, hand: int) -> str:
        t = self.t
        if self.rules.counts_races:
            return t("Race {n}", n=hand + 1)
        return t("Hand {n}", n=hand + 1)


class Block(NamedTuple):
    """Something as wide as the page, which is never split. `draw` is given its top."""

    height: float
    draw: Callable[[Pen, float], None]
