"""The hands of a game as a table, newest first. Each row opens its hand."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.wording.rules import amount, hand_name
from scorekeeper.games.wording.scores import head_starts
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui.board.positions import is_single_race, positions
from scorekeeper.ui.look import Action, Call, Look, memoized
from scorekeeper.ui.widgets.buttons import Button, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.layout import GAP, Part, card, heading, spoken

PADDING = 10
NUMBER_COLUMN = 24
MARK_COLUMN = 22
_CENTERED = ft.CrossAxisAlignment.CENTER


class _Cell(NamedTuple):
    figure: str  # the hand's points, or the distance in a race
    under: str  # the running total, or the place in a race
    best: bool = False


class _Columns(NamedTuple):
    names: tuple[str, ...]
    width: float
    text_size: float


@memoized
def HandsCard(
    look: Look, scored: ScoredGame, shown: int, open_hand: Callable[[str], object], more: Action
) -> ft.Control:
    """`open_hand` takes a hand's id. Where races are counted, the head holds the tally."""
    t, game = look.t, scored.game
    races = game.rules.counts_races
    has_tally = races and not is_single_race(scored)
    title = t("Races") if races else t("Hands")
    if not game.hands:
        return card(look, title, look.note(t("None yet. Deal six cards each, and drive!")))
    hidden = max(len(game.hands) - shown, 0)
    indexes = reversed(range(hidden, len(game.hands)))
    rows = {index: _cells(look, scored, index) for index in indexes}
    columns = _columns(look, scored, [cell for cells in rows.values() for cell in cells])

    def row(index: int) -> ft.Control:
        hand_id, corrected = scored.hand_ids[index], bool(game.hands[index].was)
        name = hand_name(t, game.rules, index + 1)
        if corrected:
            name = t("{hand}, corrected", hand=name)
        action = Call(open_hand, hand_id)
        drawn = _HandRow(look, columns, index + 1, name, rows[index], corrected, action)
        return Box(drawn, key=hand_id)

    if not hidden:
        last = _head_starts(look, scored, columns)
    else:
        earlier = t.plural("{n} earlier hand", "{n} earlier hands", hidden)
        if races:
            earlier = t.plural("{n} earlier race", "{n} earlier races", hidden)
        last = Button(look, earlier, more, "quiet", ft.Icons.EXPAND_MORE)
    hint = "" if races else t("Running totals in grey")
    return card(
        look,
        None,
        _Heads(look, t("Races won") if has_tally else title, hint, columns),
        _tally(look, scored, columns) if has_tally else None,
        *map(row, rows),
        last,
        spacing=0,
        padding=ft.Padding(PADDING, PADDING, PADDING, 2),
    )


def _cells(look: Look, scored: ScoredGame, index: int) -> tuple[_Cell, ...]:
    t, game, standings = look.t, scored.game, scored.standings
    best = standings.best_in_hand(index)
    if game.rules.counts_races:
        return tuple(
            _Cell(position.figure, position.status if position.place else "", position.side in best)
            for position in positions(t, scored, index + 1)
        )
    return tuple(
        _Cell(
            t.number(score.total if game.hands[index].played_by(side) else None),
            t.number(standings.running[index + 1][side]),
            side in best,
        )
        for side, score in enumerate(standings.hands[index])
    )


def _columns(look: Look, scored: ScoredGame, cells: list[_Cell]) -> _Columns:
    names = tuple(side.name for side in scored.game.sides)
    width = (look.width - 2 * GAP - 2 * PADDING - NUMBER_COLUMN - MARK_COLUMN) / len(names)
    texts = ["0,000", *(cell.figure for cell in cells), *(cell.under for cell in cells)]
    return _Columns(names, width, look.fitted(max(texts, key=len), width - 9, 18))


@memoized
def _Heads(look: Look, title: str, hint: str, columns: _Columns) -> ft.Control:
    def head(side: int, name: str) -> ft.Control:
        words = look.label(
            name,
            13 if columns.width >= 64 * look.scale else 11,
            look.color(side),
            bold=True,
            max_lines=1,
            overflow=ft.TextOverflow.ELLIPSIS,
            text_align=ft.TextAlign.CENTER,
        )
        parts: list[ft.Control] = [car(look, side, min(columns.width - 4, 32 * look.scale)), words]
        return Column(parts, spacing=0, width=columns.width, horizontal_alignment=_CENTERED)

    top: list[ft.Control] = [Box(heading(look, title), expand=True)]
    if hint and not look.cramped:
        top.append(look.label(hint, 13, look.colors.muted))
    heads = [head(side, name) for side, name in enumerate(columns.names)]
    parts: list[ft.Control] = [
        Box(Row(top), padding=ft.Padding.symmetric(horizontal=4)),
        Box(Row([Box(width=NUMBER_COLUMN), *heads], spacing=0), padding=ft.Padding(0, 0, 0, 4)),
    ]
    return Column(parts, spacing=4)


def _tally(look: Look, scored: ScoredGame, columns: _Columns) -> ft.Control:
    t, game, standings = look.t, scored.game, scored.standings

    def count(side: int, won: int) -> ft.Control:
        color = look.color(side) if won else look.colors.muted
        parts: list[ft.Control] = [look.text(t.number(won), 26, color, bold=True)]
        if won and side in standings.leaders:
            parts.insert(0, Icon(ft.Icons.EMOJI_EVENTS, color=color, size=20))
        row = Row(parts, spacing=0, alignment=ft.MainAxisAlignment.CENTER)
        said = f"{game.sides[side].name}: {amount(t, game.rules, won)}"
        return spoken(said, Box(row, width=columns.width))

    counts = [count(side, won) for side, won in enumerate(standings.totals_or_zero)]
    return Row([Box(width=NUMBER_COLUMN), *counts], spacing=0)


def _head_starts(look: Look, scored: ScoredGame, columns: _Columns) -> Part:
    """The row under the first hand."""
    t, game = look.t, scored.game
    if not game.has_head_starts:
        return None
    cells = tuple(
        _Cell(t.number(side.start), t("Head start")) if side.start else _Cell("", "")
        for side in game.sides
    )
    flag = Box(Icon(ft.Icons.FLAG, color=look.colors.muted, size=18), width=NUMBER_COLUMN)
    row = Row([flag, *_figures(look, columns, cells)], spacing=0)
    padding = ft.Padding.symmetric(vertical=6)
    return spoken(head_starts(t, game), Box(row, padding=padding, border=_ruled(look)))


@memoized
def _HandRow(
    look: Look,
    columns: _Columns,
    number: int,
    name: str,
    cells: tuple[_Cell, ...],
    corrected: bool,
    action: Action,
) -> ft.Control:
    muted = look.colors.muted
    digits = str(number)
    size = look.fitted(digits, NUMBER_COLUMN - 2, 15)
    first = look.label(digits, size, muted, width=NUMBER_COLUMN, text_align=ft.TextAlign.CENTER)
    mark = Icon(ft.Icons.CHEVRON_RIGHT, color=muted, size=MARK_COLUMN)
    if corrected:
        mark = Icon(ft.Icons.EDIT, color=look.colors.red, size=MARK_COLUMN)
    scores = (f"{side} {cell.figure}" for side, cell in zip(columns.names, cells, strict=True))
    return tappable(
        look,
        f"{name}: " + "; ".join(scores),
        action,
        Row([first, *_figures(look, columns, cells), mark], spacing=0),
        height=max(48, (columns.text_size + 13) * look.scale * 1.25 + 10),
        border=_ruled(look),
    )


def _figures(look: Look, columns: _Columns, cells: tuple[_Cell, ...]) -> list[ft.Control]:
    size, center = columns.text_size, ft.TextAlign.CENTER

    def figure(side: int, cell: _Cell) -> ft.Control:
        color = look.color(side) if cell.best else look.colors.ink
        parts: list[ft.Control] = [
            look.label(cell.figure, size, color, bold=cell.best, text_align=center),
            look.label(cell.under, min(size, 13), look.colors.muted, text_align=center),
        ]
        return Column(
            parts, spacing=0, tight=True, width=columns.width, horizontal_alignment=_CENTERED
        )

    return [figure(side, cell) for side, cell in enumerate(cells)]


def _ruled(look: Look) -> ft.Border:
    return ft.Border(top=ft.BorderSide(1, look.colors.line))
