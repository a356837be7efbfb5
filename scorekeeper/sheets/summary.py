"""What stands above and below the grid: the title, who plays, who won, and how each hand went."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorekeeper.games.game import MAX_NAME, Game, one_line
from scorekeeper.games.standings import Standings
from scorekeeper.games.wording.rules import amount
from scorekeeper.games.wording.scores import names, outcome, verdict
from scorekeeper.scoring.calculator import finish_order, score_hand
from scorekeeper.scoring.facts import Hand
from scorekeeper.sheets.chart import Lane, draw_lane
from scorekeeper.sheets.drawings import CAR_WIDTH, DOTTED, car, flag, trail
from scorekeeper.sheets.pages import Block
from scorekeeper.sheets.pen import RED, RIGHT, RULE, Box, Pen, Stroke
from scorekeeper.sheets.sheet import Sheet
from scorekeeper.sheets.text import BODY, SMALL, TextStyle, wrapped

_NAME, _FIGURE = TextStyle(11), TextStyle(12, bold=True)
_NOTE, _NOTE_TITLE = TextStyle(7.5), TextStyle(7.5, bold=True)
_INDENT = CAR_WIDTH + 7
_KEY = 44  # the sample of a side's line in the chart
_LONGEST_IN_A_SENTENCE = 130

_Lines = tuple[list[str], TextStyle]


def title(sheet: Sheet) -> Iterator[Block]:
    """The sheet's title, if it has one."""
    if not sheet.title:
        return
    style = TextStyle(14, True, RED).shrunk(sheet.title, sheet.area.width, smallest=9)
    lines = wrapped(sheet.title, style, sheet.area.width)
    height = len(lines) * style.leading + 4
    yield Block(height, lambda pen, box: pen.lines(box.x, box.middle + 2, lines, style))


def write_in(pen: Pen, sheet: Sheet, box: Box, field: str, label: str) -> None:
    """A dotted line to write on, which is also a field in a form."""
    pen.across(box.x, box.right, box.bottom, DOTTED)
    if sheet.form:
        sheet.form.text(field, label, box)


def seats(sheet: Sheet) -> Iterator[Block]:
    """Each car with its name, or a line to write one. Side by side, unless a name is too long."""
    count = len(sheet.names)
    across = 2 if count in (2, 4) else 3
    if max(map(_NAME.width, sheet.names)) > 1.3 * (sheet.area.width / across - _INDENT - 10):
        across = 1
    width = (sheet.area.width + 10) / across
    fitted = [_fitted(name, width - _INDENT - 10) for name in sheet.names]

    def draw(sides: range, pen: Pen, row: Box) -> None:
        for at, side in enumerate(sides):
            box = Box(row.x + at * width, row.y + 2, width - 10, row.height - 2)
            _named_car(pen, box, sheet, side, fitted[side])
            if not sheet.names[side]:
                line = Box(box.x + _INDENT, box.bottom - 18, box.width - _INDENT, 15)
                write_in(pen, sheet, line, f"side{side + 1}_name", sheet.side_name(side))

    for first in range(0, count, across):
        height = max(map(_height, fitted[first : first + across]))
        yield Block(height, partial(draw, range(count)[first : first + across]))


def with_short_names(game: Game) -> Game:
    """The game for sentences, in which a very long team goes by its first player."""
    sides = tuple(
        side
        if len(side.name) <= _LONGEST_IN_A_SENTENCE
        else side.changed(players=(side.players[0][: MAX_NAME - 1] + "…",), team=True)
        for side in game.sides
    )
    return game.model_copy(update={"sides": sides})


def headline(sheet: Sheet, game: Game, standings: Standings) -> Block:
    """The winner or the leader."""
    t = sheet.t
    played = len(game.hands)
    if not played:
        when = ""
    elif sheet.rules.counts_races:
        when = t.plural("After {n} race", "After {n} races", played)
    else:
        when = t.plural("After {n} hand", "After {n} hands", played)
    text = _state(sheet, game, standings)
    room = sheet.area.width - SMALL.width(when) - 16
    style = TextStyle(16, bold=True).shrunk(text, room, smallest=11)
    style = style.shrunk(max(text.split(" "), key=style.width), room, smallest=7)
    lines = wrapped(text, style, room)

    def draw(pen: Pen, box: Box) -> None:
        pen.lines(box.x, box.middle + 2, lines, style)
        pen.text(box.right, box.middle + 4, when, SMALL, RIGHT)

    return Block(len(lines) * style.leading + 14, draw)


def head_starts(sheet: Sheet, game: Game) -> Block:
    """Who began with what, since no hand accounts for it."""
    t = sheet.t
    starts = [
        t("{amount} for {name}", amount=amount(t, game.rules, side.start), name=side.name)
        for side in game.sides
        if side.start
    ]
    lines = wrapped(t("Head start: {starts}.", starts=t.listed(starts)), BODY, sheet.area.width)
    height = len(lines) * BODY.leading + 6
    return Block(height, lambda pen, box: pen.lines(box.x, box.middle - 3, lines, BODY))


def ranking(sheet: Sheet, standings: Standings, *, keyed: bool) -> Iterator[Block]:
    """The totals, best first. If `keyed`, each has a sample of its line in the chart."""
    totals = [amount(sheet.t, sheet.rules, total) for total in standings.totals]
    key = sheet.area.right - max(map(_FIGURE.width, totals)) - 12
    if keyed:
        key -= _KEY

    def draw(side: int, name: _Lines, pen: Pen, box: Box) -> None:
        pen.across(box.x, box.right, box.bottom, Stroke(RULE, 0.5))
        _named_car(pen, box, sheet, side, name)
        if side in standings.winners:
            flag(pen, key - 20, box.middle + 7)
        if keyed:
            ends = [(key, box.middle), (key + _KEY, box.middle)]
            trail(pen, ends, [(key + _KEY / 2, box.middle)], sheet.cars[side])
        pen.text(box.right, box.middle, totals[side], _FIGURE, RIGHT)

    room = key - sheet.area.x - _INDENT - (24 if standings.winners else 4)
    for side in standings.order:
        name = _fitted(sheet.names[side], room)
        yield Block(_height(name), partial(draw, side, name))


def road_ranking(sheet: Sheet, lanes: Sequence[Lane]) -> Iterator[Block]:
    """A ranking in which each side has a road, with its car as far along as it got."""

    def draw(lane: Lane, name: _Lines, pen: Pen, box: Box) -> None:
        words = box._replace(y=box.y + 4, height=_height(name))
        pen.lines(box.x, words.middle, *name)
        pen.text(box.right, words.middle, lane.figure, _FIGURE, RIGHT)
        draw_lane(
            pen, Box(box.x, words.bottom, box.width, box.bottom - words.bottom - 4), sheet, lane
        )

    for lane in lanes:
        name = _fitted(sheet.names[lane.side], sheet.area.width - _FIGURE.width(lane.figure) - 12)
        yield Block(_height(name) + 25, partial(draw, lane, name), 17)


def result_lanes(sheet: Sheet, standings: Standings) -> list[Lane]:
    """A past game's totals. A winner whose total is forgotten is still at the line."""
    best = max(1, *standings.totals_or_zero)
    lanes = []
    for side in standings.order:
        total = standings.totals[side]
        won = side in standings.winners
        share = None
        if total is not None:
            share = total / best
        elif won:
            share = 1
        lanes.append(Lane(side, amount(sheet.t, sheet.rules, total), share, won))
    return lanes


def hand_notes(sheet: Sheet, game: Game, hands: range) -> Iterator[Block]:
    """A block for each remark, so that long ones can run on to the next page."""
    indent = _NOTE_TITLE.width(sheet.hand_name(len(game.hands))) + 8

    def draw(name: str, lines: list[str], pen: Pen, box: Box) -> None:
        top = box.bottom - len(lines) * _NOTE.leading
        pen.text(box.x, top + _NOTE.leading / 2, name, _NOTE_TITLE)
        pen.lines(box.x + indent, (top + box.bottom) / 2, lines, _NOTE)

    above = 5.0
    for hand in range(len(game.hands))[hands.start : hands.stop]:
        for remark in _remarks(sheet, game, hand):
            lines = wrapped(remark, _NOTE, sheet.area.width - indent)
            height = above + len(lines) * _NOTE.leading
            yield Block(height, partial(draw, sheet.hand_name(hand), lines))
            above = 0.5


def _fitted(name: str, room: float) -> _Lines:
    """Smaller type comes before cutting a player's name in two."""
    longest = max(name.split(" & "), key=_NAME.width)
    style = _NAME.shrunk(f"{longest} &", room, smallest=5.5)
    return wrapped(name, style, room, by_player=True), style


def _height(name: _Lines) -> float:
    lines, style = name
    return max(21, len(lines) * style.leading + 6)


def _named_car(pen: Pen, box: Box, sheet: Sheet, side: int, name: _Lines) -> None:
    car(pen, box.x + CAR_WIDTH / 2, box.middle, sheet.cars[side])
    pen.lines(box.x + _INDENT, box.middle, *name)


def _state(sheet: Sheet, game: Game, standings: Standings) -> str:
    t = sheet.t
    if game.ended:
        return verdict(t, game, standings.winners)
    if not game.hands:
        return t("On the starting line")
    leaders = [game.sides[side] for side in standings.leaders]
    if len(leaders) > 1:
        return t("Level at the front: {names}", names=names(t, leaders))
    return t("In the lead: {names}", names=names(t, leaders))


def _results(game: Game, hand: Hand) -> list[int | None]:
    """Each side's points, or how far it got where that is what decides."""
    if game.rules.counts_races:
        reached = {finish.side: finish.progress for finish in finish_order(hand, game.rules)}
        return [reached.get(side) for side in range(hand.size)]
    return [score.total for score in score_hand(hand, game.rules, game.race)]


def _remarks(sheet: Sheet, game: Game, index: int) -> Iterator[str]:
    t = sheet.t
    hand = game.hands[index]
    story = [outcome(t, game, hand)]
    if absent := [side for at, side in enumerate(game.sides) if not hand.played_by(at)]:
        story.append(t("Did not play: {names}.", names=names(t, absent)))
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
