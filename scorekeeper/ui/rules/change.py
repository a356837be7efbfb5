"""Changing the rules of a game under way, with the totals before and after."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.games import edits
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.problems import game_problem
from scorekeeper.games.wording.rules import describe_rules, translator_for
from scorekeeper.games.wording.scores import verdict
from scorekeeper.scoring.presets import default_race
from scorekeeper.store import Store
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Call
from scorekeeper.ui.rules.editor import rules_editor
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import card, scrolling, spoken, stack

PROBLEMS_SHOWN = 40


@dataclass
class _Step:
    previewing: bool = False

    def preview(self, form: RulesForm) -> None:
        form.checked()
        self.previewing = True

    def edit(self) -> None:
        self.previewing = False


def change_rules(app: App, game_id: str) -> ft.Control:
    app.seat.require_host()
    scored, step = app.seat.scored(game_id), app.local(_Step)
    game = scored.game
    form = app.navigation.local(RulesForm, lambda: RulesForm(game.rules, game.race, in_game=True))
    app.show_game(form.rules, scored.cars)
    t, look = app.t, app.look
    title = t("Change the rules")
    apply = Button(look, t("Apply the new rules"), Call(_apply, app, game_id, form), "main")
    if not step.previewing:
        preview = Button(look, t("See the new totals"), Call(step.preview, form), "main")
        body = rules_editor(app, form, default_race(form.rules, [s.is_team for s in game.sides]))
        return frame(
            app, title, body, preview if game.hands else apply, back=Call(app.back, game_id)
        )
    try:
        changed = edits.change_rules(game, form.rules, form.race)
    except edits.Impossible as refusal:
        problems = [game_problem(t, problem, refusal.game) for problem in refusal.problems]
        hands = ", ".join(str(n + 1) for n in sorted({p.hand or 0 for p in refusal.problems}))
        why = card(
            look,
            t("These rules do not fit this game"),
            look.text(t("These hands would be impossible: {hands}.", hands=hands)),
            *map(look.note, problems[:PROBLEMS_SHOWN]),
        )
        footer = Button(look, t("Choose again"), step.edit, "main")
        return frame(app, title, scrolling(look, [why]), footer, back=step.edit)
    body = scrolling(look, [_totals(app, t("Before"), game)], [_totals(app, t("After"), changed)])
    return frame(app, title, Box(body, expand=True), apply, back=step.edit)


def _totals(app: App, title: str, game: Game) -> ft.Control:
    t, look = translator_for(app.t.language, game.rules, app.preferences.unit), app.look
    result = standings(game)
    said, rows = total_rows(look, game.sides, list(map(t.number, result.totals)), result.winners)
    rules = describe_rules(t, game.rules, game.race, app.read(Store.house_rules))
    won = look.text(verdict(t, game, result.winners), bold=True) if result.winners else None
    return card(look, title, look.note(rules), spoken(f"{title}: {said}", stack(rows, 8)), won)


async def _apply(app: App, game_id: str, form: RulesForm) -> None:
    t, rules = app.t, form.checked()
    step = await app.seat.change(
        game_id, "change_rules", lambda game: edits.change_rules(game, rules, form.race)
    )
    app.show_board(game_id)
    game_actions.announce(app, step, t("Rules changed."))
