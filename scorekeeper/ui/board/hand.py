"""One hand: each line of each score, and why it was given."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.games.wording.rules import hand_name, line_name
from scorekeeper.games.wording.scores import outcome, reason
from scorekeeper.live.table import ScoredGame
from scorekeeper.scoring.calculator import SideScore, score_hand
from scorekeeper.scoring.facts import Hand, SideFacts
from scorekeeper.scoring.problems import hand_problems
from scorekeeper.ui import game_actions
from scorekeeper.ui.board.positions import by_place, positions
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import Redirect, game_route
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, ListRow
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.frame import frame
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


def hand(app: App, game_id: str, hand_id: str) -> ft.Control:
    t, look, scored = app.t, app.look, app.seat.scored(game_id)
    if hand_id not in scored.hand_ids:
        raise Redirect(app.board_route(game_id))
    game, index = scored.game, scored.hand_ids.index(hand_id)
    played, may_score = game.hands[index], app.seat.may_score(game)
    said = outcome(t, game, played)
    story = card(look, None, spoken(said, look.text(said, 17, bold=True)))
    receipts = [_receipt(look, scored, index, side) for side in range(len(game.sides))]
    if game.rules.counts_races:
        receipts = [_finish_order(look, scored, index)]
    elif look.wide:
        receipts = [beside(look, receipts[at : at + 2], 12) for at in range(0, len(receipts), 2)]
    forgotten = ListRow(
        look,
        t("Insert a forgotten race before this one")
        if game.rules.counts_races
        else t("Insert a forgotten hand before this one"),
        Call(app.go, game_route(game_id, "insert", hand_id)),
        ft.Icons.PLAYLIST_ADD,
    )
    parts = [story, *receipts, _before(look, game, played)]
    body = scrolling(
        look,
        [*parts, card(look, None, forgotten, padding=6) if may_score else None],
        broad=not game.rules.counts_races,
    )
    delete = Button(
        look,
        t("Delete"),
        Call(_delete, app, scored, index),
        "danger",
        ft.Icons.DELETE_OUTLINE,
    )
    correct = Button(
        look,
        t("Correct"),
        Call(app.go, game_route(game_id, "correct", hand_id)),
        "main",
        ft.Icons.EDIT,
    )
    footer = beside(look, [delete if app.seat.is_host else None, correct])
    title = hand_name(t, game.rules, index + 1)
    title = t("{hand}, corrected", hand=title) if played.was else title
    drafts = (one for one in app.seat.waiting_drafts(game_id) if one.place.hand_id == hand_id)
    body = stack([*waiting_rows(app, drafts), body], 0, expand=True)
    return frame(app, title, body, footer if may_score else None, back=Call(app.back, game_id))


def _finish_order(look: Look, scored: ScoredGame, index: int) -> ft.Control:
    t, played, rows = look.t, scored.game.hands[index], []
    for one in by_place(positions(t, scored, index + 1, gaps=False)):
        facts = played.sides[one.side] if played.sides else SideFacts()
        details = [
            one.status,
            t.plural("{n} safety", "{n} safeties", facts.safeties) if facts.safeties else "",
            t.plural("{n} Coup Fourré", "{n} Coups Fourrés", facts.coups_fourres)
            if facts.coups_fourres
            else "",
            facts.note,
        ]
        figure = one.figure if facts.km is None else f"{one.figure} {t.unit}"
        row = figure_row(look, one.name, figure, " · ".join(filter(None, details)))
        rows.append(Row([car(look, one.side), Box(row, expand=True)]))
    return card(look, t("Finish order"), *rows)


def _receipt(look: Look, scored: ScoredGame, index: int, side: int) -> ft.Control:
    t, game = look.t, scored.game
    played, score = game.hands[index], scored.standings.hands[index][side]
    lines: list[Part] = [
        figure_row(
            look,
            line_name(t, line.kind),
            t.number(line.points),
            reason(t, game, played, side, line),
        )
        for line in score.lines
    ]
    facts = played.sides[side] if played.sides else None
    if not played.played_by(side):
        lines.append(look.note(t("Sits this hand out")))
    elif facts and "distance" not in score.by_kind():
        lines.insert(0, look.note(t.distance(facts.km or 0)))
    if facts and facts.note and "adjustment" not in score.by_kind():
        lines.append(look.note(facts.note))
    return card(
        look,
        None,
        side_heading(look, side, game.sides[side].name),
        *lines,
        rule(look),
        figure_row(look, t("This hand"), t.number(score.total), size=24),
        figure_row(look, t("Game so far"), t.number(scored.standings.running[index + 1][side])),
    )


def _before(look: Look, game: Game, played: PlayedHand) -> Part:
    t, was = look.t, played.was
    if was is None or was.size != len(game.sides):
        return None
    scores = score_hand(was, game.rules, game.race)
    rows = [
        figure_row(look, side.name, t.number(score.total), _itemised(look, was, index, score))
        for index, (side, score) in enumerate(zip(game.sides, scores, strict=True))
    ]
    # The race may have changed since, and the old hand need not make sense in the new one.
    possible = not hand_problems(was, len(game.sides), game.rules, game.race)
    story = look.note(outcome(t, game, was)) if possible else None
    return card(look, t("Before the correction"), story, *rows, bgcolor=look.colors.key)


def _itemised(look: Look, was: Hand, side: int, score: SideScore) -> str:
    t = look.t
    if not was.played_by(side):
        return t("Sits this hand out")
    parts = [f"{line_name(t, line.kind)} {t.number(line.points)}" for line in score.lines]
    if was.sides and (km := was.sides[side].km) is not None and "distance" not in score.by_kind():
        parts.insert(0, t.distance(km))
    return " · ".join(parts)


async def _delete(app: App, seen: ScoredGame, index: int) -> None:
    t = app.t
    step = await app.seat.delete_hand(seen, index)
    app.show_board(seen.game.id)
    said = t("{hand} deleted.", hand=hand_name(t, seen.game.rules, index + 1))
    game_actions.announce(app, step, said)
