"""Changing the rules of a game under way, with the totals before and after."""

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.games import edits
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.problems import game_problem
from scorekeeper.games.wording.rules import describe_rules, translator_for
from scorekeeper.games.wording.scores import verdict
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui import game_actions
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.rules.editor import rules_editor
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.screen import Frame, Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import card, scrolling, spoken, stack

PROBLEMS_SHOWN = 40


class ChangeRules(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        game = self.scored.game
        self.form = RulesForm(game.rules, game.race, in_game=True)
        self.previewing = False

    def follow(self) -> None:
        self.form.saved = self.app.seat.store.house_rules()
        self.form.teams = [side.is_team for side in self.scored.game.sides]

    def shown_rules(self) -> Rules:
        return self.form.rules

    def preview(self) -> None:
        self.form.checked()
        self.previewing = True

    def edit(self) -> None:
        self.previewing = False

    async def apply(self) -> Notice:
        app, t = self.app, self.app.t
        had_head_starts = self.scored.game.has_head_starts
        step = await app.seat.table.change(self.game_id, "change_rules", self._changed)
        said = t("Rules changed.")
        if had_head_starts and not self.scored.game.has_head_starts:
            said += " " + t("Points are not races: the head starts were cleared.")
        app.show_board(self.game_id)
        return game_actions.announce(app, step, said)

    def _changed(self, game: Game) -> Game:
        return edits.change_rules(game, self.form.checked(), self.form.race)

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        title = t("Change the rules")
        game = self.scored.game
        footer = Button(look, t("Apply the new rules"), self.apply, "main")
        if not self.previewing:
            if game.hands:
                footer = Button(look, t("See the new totals"), self.preview, "main")
            return Frame(title, rules_editor(self.app, self.form), footer, back=self.back)
        try:
            after = self._totals(t("After"), self._changed(game))
            body = scrolling(look, [self._totals(t("Before"), game)], [after])
        except edits.Impossible as refusal:
            body = scrolling(look, [self._refusal(refusal)])
            footer = Button(look, t("Choose again"), self.edit, "main")
        # Its own key, or it would open scrolled as far as the list of boxes was.
        return Frame(title, Box(body, expand=True, key="totals"), footer, back=self.edit)

    def _refusal(self, refusal: edits.Impossible) -> ft.Control:
        t, look = self.app.t, self.app.look
        hands = sorted({problem.hand or 0 for problem in refusal.problems})
        numbers = ", ".join(str(index + 1) for index in hands)
        problems = [game_problem(t, problem, refusal.game) for problem in refusal.problems]
        return card(
            look,
            t("These rules do not fit this game"),
            look.text(t("These hands would be impossible: {hands}.", hands=numbers)),
            *map(look.note, problems[:PROBLEMS_SHOWN]),
        )

    def _totals(self, title: str, game: Game) -> ft.Control:
        app, look = self.app, self.app.look
        t = translator_for(app.t.tag, game.rules, app.preferences.unit)
        result = standings(game)
        totals = [t.number(total) for total in result.totals]
        said, rows = total_rows(look, game.sides, totals, result.winners)
        rules = describe_rules(t, game.rules, game.race, self.form.saved)
        won = look.text(verdict(t, game, result.winners), bold=True) if result.winners else None
        return card(look, title, look.note(rules), spoken(f"{title}: {said}", stack(rows, 8)), won)
