"""What the figures do not say: who won, and how each hand went."""

from collections.abc import Iterator
from functools import partial

from scorekeeper.games.game import Game, Side
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.scores import names, outcome, verdict
from scorekeeper.scoring.calculator import score_hand
from scorekeeper.scoring.facts import Hand
from scorekeeper.sheets.pen import RIGHT, Pen
from scorekeeper.sheets.sheet import Block, Sheet
from scorekeeper.sheets.style import SMALL, Type
from scorekeeper.sheets.wrapping import wrapped

_LONGEST_IN_A_SENTENCE = 130
_NOTE, _NOTE_TITLE = Type(7.5), Type(7.5, bold=True)


def one_line(note: str) -> str:
    return " ".join(note.split())


def with_short_names(sheet: Sheet, game: Game) -> Game:
    """A side whose name would swamp a sentence goes by the number on its car."""
    sides = tuple(
        side if len(side.name) <= _LONGEST_IN_A_SENTENCE else Side(players=(sheet.side_name(at),))
        for at, side in enumerate(game.sides)
    )
    return game.model_copy(update={"sides": sides})


def headline(sheet: Sheet, game: Game, table: Standings) -> Block:
    t, area = sheet.t, sheet.area
    played = len(game.hands)
    if sheet.rules.counts_races:
        when = t.plural("After {n} race", "After {n} races", played)
    else:
        when = t.plural("After {n} hand", "After {n} hands", played)
    text, room = _state(sheet, game, table), area.width - SMALL.width(when) - 16
    style = Type(16, bold=True).shrunk(text, room, smallest=11)
    style = style.shrunk(max(text.split(" "), key=style.width), room, smallest=7)
    lines = wrapped(text, style, room)
    height = len(lines) * style.leading + 14

    def draw(pen: Pen, top: float) -> None:
        pen.lines(area.x, top + height / 2 + 2, lines, style)
        if played:
            pen.text(area.right, top + height / 2 + 4, when, SMALL, RIGHT)

    return Block(height, draw)


def hand_notes(sheet: Sheet, game: Game, hands: range) -> Iterator[Block]:
    """A block for each remark, so that long ones can run on to the next page."""
    indent = _NOTE_TITLE.width(sheet.hand_name(len(game.hands))) + 8

    def draw(title: str, lines: list[str], above: float, pen: Pen, top: float) -> None:
        top += above
        pen.text(sheet.area.x, top + _NOTE.leading / 2, title, _NOTE_TITLE)
        pen.lines(sheet.area.x + indent, top + len(lines) * _NOTE.leading / 2, lines, _NOTE)

    above = 5.0
    for hand in range(len(game.hands))[hands.start : hands.stop]:
        for remark in _remarks(sheet, game, hand):
            lines = wrapped(remark, _NOTE, sheet.area.width - indent)
            height = above + len(lines) * _NOTE.leading
            yield Block(height, partial(draw, sheet.hand_name(hand), lines, above))
            above = 0.5


def _state(sheet: Sheet, game: Game, table: Standings) -> str:
    t = sheet.t
    if not game.hands:
        return t("On the starting line")
    if table.winners:
        return verdict(t, game, table.winners)
    leaders = [game.sides[side] for side in table.leaders]
    if len(leaders) > 1:
        return t("Level at the front: {names}", names=names(t, leaders))
    return t("In the lead: {names}", names=names(t, leaders))


def _results(game: Game, hand: Hand) -> list[int]:
    """Each side's points, or its distance where that is what decides."""
    if game.rules.counts_races and hand.sides:
        return [facts.km or 0 for facts in hand.sides]
    return [score.total for score in score_hand(hand, game.rules, game.race)]


def _remarks(sheet: Sheet, game: Game, index: int) -> Iterator[str]:
    t, hand = sheet.t, game.hands[index]
    story = [outcome(t, game, hand)]
    if absent := [side for at, side in enumerate(game.sides) if not hand.played_by(at)]:
        story.append(t("Not in this hand: {names}.", names=names(t, absent)))
    if hand.was:
        before = [t.number(figure) for figure in _results(game, hand.was)]
        story.append(t("Before its correction: {totals}.", totals=" / ".join(before)))
    yield " ".join(story)
    for side, facts in zip(game.sides, hand.sides or (), strict=False):
        if not (note := one_line(facts.note)):
            continue
        if facts.adjustment and not game.rules.counts_races:
            points = ("+" if facts.adjustment > 0 else "") + t.number(facts.adjustment)
            yield t("{points} for {side}: {note}", points=points, side=side.name, note=note)
        else:
            yield t("Note for {side}: {note}", side=side.name, note=note)
