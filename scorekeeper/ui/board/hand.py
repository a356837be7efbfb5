"""One hand: each line of each score, and why it was given."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.games.wording.entry import safeties_laid
from scorekeeper.games.wording.rules import hand_name, line_name
from scorekeeper.games.wording.scores import itemised, outcome, reason
from scorekeeper.live.table import ScoredGame
from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.scoring.problems import hand_problems
from scorekeeper.ui import game_actions
from scorekeeper.ui.board.positions import by_place, positions
from scorekeeper.ui.game_screen import GameScreen, hand_id_of
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.screen import Frame, Notice, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, ListRow
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import (
    Part,
    beside,
    card,
    figure_row,
    rule,
    scrolling,
    side_heading,
    spoken,
    stack,
)
from scorekeeper.ui.widgets.waiting import waiting_rows


class HandScreen(GameScreen):
    def __init__(self, app: App, game_id: str, segment: str) -> None:
        super().__init__(app, game_id)
        self.hand_id = hand_id_of(self.scored, segment)

    def follow(self) -> None:
        if self.hand_id not in self.scored.hand_ids:
            raise Redirect(self.app.board_route(self.game_id))

    def draw(self) -> Frame:
        app, t, look = self.app, self.app.t, self.app.look
        scored, game = self.scored, self.scored.game
        index = scored.hand_ids.index(self.hand_id)
        played = game.hands[index]
        title = hand_name(t, game.rules, index + 1)
        if played.was:
            title = t("{hand}, corrected", hand=title)
        said = outcome(t, game, played)
        parts = [
            card(look, None, spoken(said, look.text(said, 17, bold=True))),
            *_receipts(look, scored, index),
            _before_correction(look, game, played),
        ]
        footer = None
        if app.seat.may_score(game):
            parts.append(self._insertion())
            footer = self._buttons(index)
        drafts = app.seat.waiting_drafts(self.game_id)
        waiting = waiting_rows(
            app, [draft for draft in drafts if draft.slot.hand_id == self.hand_id]
        )
        body = scrolling(look, parts, broad=not game.rules.counts_races)
        return Frame(title, stack([*waiting, body], 0, expand=True), footer, back=self.back)

    def open(self, purpose: str) -> None:
        self.app.go(game_route(self.game_id, purpose, self.hand_id))

    async def delete(self, seen: ScoredGame, index: int) -> Notice:
        app, t = self.app, self.app.t
        step = await app.seat.table.delete_hand(seen, index)
        app.show_board(self.game_id)
        said = t("{hand} deleted.", hand=hand_name(t, seen.game.rules, index + 1))
        return game_actions.announce(app, step, said)

    def _insertion(self) -> ft.Control:
        t, look = self.app.t, self.app.look
        text = t("Insert a forgotten hand before this one")
        if self.scored.game.rules.counts_races:
            text = t("Insert a forgotten race before this one")
        row = ListRow(look, text, Call(self.open, "insert"), ft.Icons.PLAYLIST_ADD)
        return card(look, None, row, padding=6)

    def _buttons(self, index: int) -> ft.Control:
        t, look = self.app.t, self.app.look
        correct = Button(look, t("Correct"), Call(self.open, "correct"), "main", ft.Icons.EDIT)
        if not self.app.seat.is_host:
            return correct
        action = Call(self.delete, self.scored, index)
        delete = Button(look, t("Delete"), action, "danger", ft.Icons.DELETE_OUTLINE)
        return beside(look, [delete, correct])


def _receipts(look: Look, scored: ScoredGame, index: int) -> list[ft.Control]:
    if scored.game.rules.counts_races:
        return [_finish_order(look, scored, index)]
    receipts = [_receipt(look, scored, index, side) for side in range(len(scored.game.sides))]
    if not look.wide:
        return receipts
    return [beside(look, receipts[first : first + 2], 12) for first in range(0, len(receipts), 2)]


def _finish_order(look: Look, scored: ScoredGame, index: int) -> ft.Control:
    t, played = look.t, scored.game.hands[index]
    rows = []
    for position in by_place(positions(t, scored, index + 1)):
        facts = played.sides[position.side] if played.sides else SideFacts()
        details = " · ".join(filter(None, [position.status, *safeties_laid(t, facts), facts.note]))
        figure = position.figure if facts.km is None else f"{position.figure} {t.unit}"
        row = figure_row(look, position.name, figure, details)
        rows.append(Row([car(look, position.side), Box(row, expand=True)]))
    return card(look, t("Finish order"), *rows)


def _receipt(look: Look, scored: ScoredGame, index: int, side: int) -> ft.Control:
    t, game = look.t, scored.game
    played, score = game.hands[index], scored.standings.hands[index][side]
    lines: list[Part] = []
    for line in score.lines:
        why = reason(t, game, played, side, line)
        lines.append(figure_row(look, line_name(t, line.kind), t.number(line.points), why))
    facts = played.sides[side] if played.sides else None
    if not played.played_by(side):
        lines.append(look.note(t("Sits this hand out")))
    elif facts and "distance" not in score.by_kind():
        lines.insert(0, look.note(t.distance(facts.km or 0)))
    if facts and facts.note and "adjustment" not in score.by_kind():
        lines.append(look.note(facts.note))
    so_far = t.number(scored.standings.running[index + 1][side])
    start = game.sides[side].start
    with_start = t("With a head start of {n}", n=start) if start else ""
    return card(
        look,
        None,
        side_heading(look, side, game.sides[side].name),
        *lines,
        rule(look),
        figure_row(look, t("This hand"), t.number(score.total), size=24),
        figure_row(look, t("Game so far"), so_far, with_start),
    )


def _before_correction(look: Look, game: Game, played: PlayedHand) -> Part:
    t, was = look.t, played.was
    if was is None or was.size != len(game.sides):
        return None
    rows = [
        figure_row(
            look, game.sides[side].name, t.number(score.total), itemised(t, was, side, score)
        )
        for side, score in enumerate(score_hand(was, game.rules, game.race))
    ]
    # The race may have changed since, and the old hand need not make sense in the new one.
    possible = not hand_problems(was, len(game.sides), game.rules, game.race)
    story = look.note(outcome(t, game, was)) if possible else None
    return card(look, t("Before the correction"), story, *rows, bgcolor=look.colors.key)
