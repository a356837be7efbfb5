"""The hands of a game as a table, newest first. Each row opens its hand."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.wording.rules import amount, hand_name
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.positions import positions
from scorekeeper.ui.look import Action, Look, memoized
from scorekeeper.ui.widgets.buttons import Button, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import card, heading, spoken

PADDING = 10
NUMBER_COLUMN = 24
MARK_COLUMN = 22
_CENTERED = ft.CrossAxisAlignment.CENTER


class _Cell(NamedTuple):
    side: str
    figure: str  # the hand's points, or the distance in a race
    under: str  # the running total, or the place in a race
    best: bool


def hands_card(
    look: Look,
    scored: ScoredGame,
    width: float,
    shown: int,
    opened: Callable[[str], Action],
    more: Action,
) -> ft.Control:
    """`opened` takes a hand's id. Where races are counted, the head holds the tally."""
    t, game = look.t, scored.game
    races = game.rules.counts_races
    title = t("Races won") if races and len(game.hands) > 1 else t("Races") if races else t("Hands")
    if not game.hands:
        return card(look, title, look.note(t("None yet. Deal six cards each, and drive!")))
    column = (width - 2 * PADDING - NUMBER_COLUMN - MARK_COLUMN) / len(game.sides)
    indexes = range(len(game.hands) - 1, max(len(game.hands) - shown, 0) - 1, -1)
    cells = {index: _cells(look, scored, index) for index in indexes}
    figures = (text for row in cells.values() for cell in row for text in (cell.figure, cell.under))
    size = look.fitted(max(["0,000", *figures], key=len), column - 9, 18)
    names = tuple(side.name for side in game.sides)
    hidden = len(game.hands) - len(indexes)
    earlier = t.plural("{n} earlier hand", "{n} earlier hands", hidden)
    earlier = t.plural("{n} earlier race", "{n} earlier races", hidden) if races else earlier

    def row(index: int) -> ft.Control:
        hand_id, corrected = scored.hand_ids[index], bool(game.hands[index].was)
        name = hand_name(t, game.rules, index + 1)
        name = t("{hand}, corrected", hand=name) if corrected else name
        drawn = _HandRow(
            look, index + 1, name, cells[index], corrected, column, size, opened(hand_id)
        )
        return Box(drawn, key=hand_id)

    return card(
        look,
        None,
        _Heads(look, title, "" if races else t("Running totals in grey"), names, column),
        _tally(look, scored, column) if races and len(game.hands) > 1 else None,
        *map(row, indexes),
        Button(look, earlier, more, "quiet", ft.Icons.EXPAND_MORE) if hidden else None,
        spacing=0,
        padding=ft.Padding(PADDING, PADDING, PADDING, 2),
    )


@memoized
def _Heads(look: Look, title: str, hint: str, names: tuple[str, ...], column: float) -> ft.Control:
    def head(side: int, name: str) -> ft.Control:
        size = 13 if column >= 64 * look.scale else 11
        cut, center = ft.TextOverflow.ELLIPSIS, ft.TextAlign.CENTER
        words = look.label(
            name, size, look.color(side), bold=True, max_lines=1, overflow=cut, text_align=center
        )
        parts: list[ft.Control] = [car(look, side, min(column - 4, 32)), words]
        return Column(parts, spacing=0, width=column, horizontal_alignment=_CENTERED)

    top = [Box(heading(look, title), expand=True, padding=ft.Padding(4, 0, 0, 0))]
    if hint and not look.cramped:
        top.append(Box(look.label(hint, 13, look.colors.muted), padding=ft.Padding(0, 0, 4, 0)))
    heads = Row([Box(width=NUMBER_COLUMN), *map(head, range(len(names)), names)], spacing=0)
    return Column([Row([*top]), Box(heads, padding=ft.Padding(0, 0, 0, 4))], spacing=4)


def _tally(look: Look, scored: ScoredGame, column: float) -> ft.Control:
    t, game, standings = look.t, scored.game, scored.standings

    def count(side: int, won: int) -> ft.Control:
        leads = won and side in standings.leaders
        color = look.color(side) if won else look.colors.muted
        parts: list[ft.Control] = [look.text(t.number(won), 26, color, bold=True)]
        if leads:
            parts.insert(0, Icon(ft.Icons.EMOJI_EVENTS, color=color, size=20))
        row = Row(parts, spacing=0, alignment=ft.MainAxisAlignment.CENTER)
        return spoken(
            f"{game.sides[side].name}: {amount(t, game.rules, won)}", Box(row, width=column)
        )

    totals = standings.totals_or_zero
    return Row([Box(width=NUMBER_COLUMN), *map(count, range(len(totals)), totals)], spacing=0)


def _cells(look: Look, scored: ScoredGame, index: int) -> tuple[_Cell, ...]:
    t, game = look.t, scored.game
    if game.rules.counts_races:
        return tuple(
            _Cell(one.name, one.figure, one.status if one.place else "", one.place == 1)
            for one in positions(t, scored, index + 1, gaps=False)
        )
    scores, running = scored.standings.hands[index], scored.standings.running[index + 1]
    best = max(score.total for score in scores)
    return tuple(
        _Cell(
            side.name,
            t.number(score.total if game.hands[index].played_by(at) else None),
            t.number(running[at]),
            score.total == best > 0,
        )
        for at, (side, score) in enumerate(zip(game.sides, scores, strict=True))
    )


@memoized
def _HandRow(
    look: Look,
    number: int,
    name: str,
    cells: tuple[_Cell, ...],
    corrected: bool,
    column: float,
    size: float,
    action: Action,
) -> ft.Control:
    return tappable(
        look,
        f"{name}: " + "; ".join(f"{cell.side} {cell.figure}" for cell in cells),
        action,
        _Figures(look, number, cells, corrected, column, size),
        height=max(48, (size + 13) * look.scale * 1.25 + 10),
        border=ft.Border(top=ft.BorderSide(1, look.colors.line)),
    )


@memoized
def _Figures(
    look: Look, number: int, cells: tuple[_Cell, ...], corrected: bool, column: float, size: float
) -> ft.Control:
    colors, center = look.colors, ft.TextAlign.CENTER

    def figure(side: int, cell: _Cell) -> ft.Control:
        color = look.color(side) if cell.best else colors.ink
        parts: list[ft.Control] = [
            look.label(cell.figure, size, color, bold=cell.best, text_align=center),
            look.label(cell.under, min(size, 13), colors.muted, text_align=center),
        ]
        return Column(parts, spacing=0, tight=True, width=column, horizontal_alignment=_CENTERED)

    digits = str(number)
    first = look.label(
        digits,
        look.fitted(digits, NUMBER_COLUMN - 2, 15),
        colors.muted,
        width=NUMBER_COLUMN,
        text_align=center,
    )
    icon = ft.Icons.EDIT if corrected else ft.Icons.CHEVRON_RIGHT
    mark = Icon(icon, color=colors.red if corrected else colors.muted, size=MARK_COLUMN)
    return Row([first, *map(figure, range(len(cells)), cells), mark], spacing=0)
