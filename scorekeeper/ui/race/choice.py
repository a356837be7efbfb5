"""The choice at 700: a column for each side, and a row for each way that the hand may end."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.game import Game
from scorekeeper.games.stakes import Choice, Outcome
from scorekeeper.games.wording.scores import verdict
from scorekeeper.scoring.facts import LONG_RACE
from scorekeeper.ui.look import Look
from scorekeeper.ui.race.lane import LIGHTER_SKY
from scorekeeper.ui.theme import DARK, GOLD, ON_SKY, ON_SKY_MUTED
from scorekeeper.ui.widgets.buttons import CENTER
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.keys import Size, centered, ems, fitting_name, line
from scorekeeper.ui.widgets.layout import spoken, stack


class ChoiceTable:
    """The table for that room. Its `height` may be more."""

    def __init__(self, look: Look, game: Game, choice: Choice, size: Size) -> None:
        self._look = look
        self._game = game
        self._choice = choice
        self._names = [side.name for side in game.sides]
        rows = len(choice.opponents) + 3
        self._row = min(max(size[1] / rows, 56 * look.scale), size[0] / 3)
        self.height = self._row * rows
        width = size[0] * 0.96
        self._is_wide = width > 6.5 * self._row  # the words then stand beside the figures
        self._words_width = width * 0.4 if self._is_wide else width
        self._cell = (width * 0.6 if self._is_wide else width) / len(game.sides)

    def draw(self, side: int) -> ft.Control:
        """`side` is the one that chooses."""
        t, choice = self._look.t, self._choice
        rows = [self._heading(), self._ending(t("Stop at {n}", n=self._game.race), choice.stop)]
        for finisher, outcome in {side: choice.make_it, **choice.opponents}.items():
            how = t("{side} first to {n}", side=self._names[finisher], n=LONG_RACE)
            rows.append(self._ending(how, outcome))
        striped = [
            Box(row, height=self._row, bgcolor=LIGHTER_SKY if index % 2 else None, alignment=CENTER)
            for index, row in enumerate(rows)
        ]
        return stack(striped, 0)

    def _heading(self) -> ft.Control:
        look, t, room = self._look, self._look.t, self._cell - 4
        cells = []
        for side, name in enumerate(self._names):
            color = look.color(side, DARK)
            short = fitting_name(look, name, self._names, min(room, 110))
            label = line(look, short, min(self._row * 0.25, room / 5), room, color, bold=True)
            cells.append(centered([car(look, side, self._row * 0.5, color), label]))
        title = t("Game totals, as things stand")
        return spoken(title, self._arranged([self._words(title, ON_SKY_MUTED)], cells))

    def _ending(self, how: str, outcome: Outcome) -> ft.Control:
        look, t, room = self._look, self._look.t, self._cell - 8
        if outcome.hand.safe_trip and self._game.rules.value("safe_trip"):
            how += ", " + t("with no 200")
        then, color = t("The game goes on"), ON_SKY_MUTED
        if outcome.winners:
            then = t("Game over: {verdict}", verdict=verdict(t, self._game, outcome.winners))
            color = GOLD
        digits = min(self._row * (0.5 if self._is_wide else 0.32), room / ems("0,000"))
        cells: list[ft.Control] = []
        said = [how]
        for side, total in enumerate(outcome.totals):
            ink = GOLD if side in outcome.winners else ON_SKY
            cells.append(line(look, t.number(total), digits, room, ink, bold=True))
            said.append(t("{side}: {facts}", side=self._names[side], facts=total))
        words = [self._words(how, ON_SKY, bold=True), self._words(then, color)]
        return spoken(". ".join([*said, then]), self._arranged(words, cells))

    def _words(self, text: str, color: str, *, bold: bool = False) -> ft.Control:
        size = max(self._row * (0.28 if self._is_wide else 0.17), 11.5)
        return line(self._look, text, size, self._words_width, color, bold=bold)

    def _arranged(self, words: list[ft.Control], cells: list[ft.Control]) -> ft.Control:
        boxes: list[ft.Control] = [Box(cell, width=self._cell, alignment=CENTER) for cell in cells]
        figures = Row(boxes, spacing=0, tight=True)
        if not self._is_wide:
            return centered([words[0], figures, *words[1:]])
        beside = stack(words, 0, width=self._words_width, tight=True)
        return Row([beside, figures], spacing=0, tight=True)
