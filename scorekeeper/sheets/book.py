"""The record book of a year, or of any period, as a poster for the fridge."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from scorekeeper.files.writer import named_file
from scorekeeper.games.cars import Car
from scorekeeper.games.record_book import GameRecord, PlayerRecord, Ranking, RecordBook
from scorekeeper.games.wording.records import (
    RECORD_NAMES,
    period_name,
    ranking_columns,
    ranking_figure,
    record_unit,
    score_text,
)
from scorekeeper.locale import Language, Translator, translator
from scorekeeper.sheets.document import Document, Paper, Printed
from scorekeeper.sheets.drawings import CAR_COLORS, CAR_HEIGHT, CAR_WIDTH, car, flag, road
from scorekeeper.sheets.pages import Block, Frame, Pages, foot_lines
from scorekeeper.sheets.pen import CENTRE, RED, RIGHT, RULE, TINT, WHITE, Box, Pen, Stroke
from scorekeeper.sheets.text import BODY, INK, SMALL, STRONG, TextStyle, clipped

_HEADING = TextStyle(12, True, RED)
_NAME = TextStyle(10)
_HAIR = Stroke(RULE, 0.5)
_GAP = 10
_LISTED = 4  # streaks, rivalries and partners
_NAMES_ON_A_STEP = 10
_NAME_HEIGHT = 15


class _Entry(NamedTuple):
    """A line in one of the short lists."""

    cars: Sequence[Car]
    names: str
    figure: str


def record_book(book: RecordBook, *, language: Language = "en", paper: Paper = "a4") -> Printed:
    """The league table, the records, the streaks, the rivalries and the best partners."""
    t = translator(language)
    kind = t("Record book")
    period = t("Just imported") if book.is_of_an_import else period_name(t, book.period)
    document = Document(t, paper, f"{kind} · {period}")
    ranked = [row for row in book.table if row.place]
    about = t("Each player of a winning team gets the win. Points and races are counted apart.")
    frame = Frame(
        t,
        document.area,
        kind=kind,
        subtitle=t.plural("{n} finished game", "{n} finished games", book.games),
        cars=[row.car for row in ranked[:6]][::-1],
        reminder=f"{kind} · {period}",
        foot=foot_lines(about, document.area),
        corner=partial(_period, period),
    )
    pages = Pages(frame)
    if book.podium:
        pages.add([_podium(t, book, document.area.width)])
    if ranked:
        pages.add([*_league_table(t, ranked, book.by)])
    else:
        nothing = t("No game has been finished yet.")
        pages.add([Block(60, lambda pen, box: pen.text(box.x, box.middle, nothing, _NAME))])
    cards = [book.records[at : at + 2] for at in range(0, len(book.records), 2)]
    blocks = [Block(62, partial(_record_cards, t, pair), 8) for pair in cards]
    if blocks:
        pages.add([_under(t("Records"), blocks[0]), *blocks[1:]], together=True)
    if lists := _lists(t, book):
        height = 28 + 27 * max(len(entries) for _, entries in lists)
        pages.add([Block(height, partial(_draw_lists, lists))])
    typed = [row.name for row in book.table] + [record.title for record in book.records]
    return document.finish([pages], name=named_file([kind, period], "pdf"), typed=typed)


def _period(period: str, pen: Pen, box: Box) -> float:
    style = TextStyle(24, True, RED).shrunk(period, box.width - 290, smallest=6)
    pen.text(box.right, box.y + 7, period, style, RIGHT)
    return box.right - style.width(period)


def _fit(pen: Pen, box: Box, text: str, style: TextStyle, align: float = 0) -> None:
    """One line in the box: smaller if it must be, and then cut short."""
    style = style.shrunk(text, box.width, smallest=0.7 * style.size)
    pen.text(box.x + align * box.width, box.middle, clipped(text, style, box.width), style, align)


def _under(heading: str, block: Block) -> Block:
    """The block with a heading, which then never ends a page."""

    def draw(pen: Pen, box: Box) -> None:
        pen.text(box.x, box.y + 17, heading, _HEADING)
        block.draw(pen, box._replace(y=box.y + 28, height=box.height - 28))

    return Block(block.height + 28, draw, block.stretch)


def _podium(t: Translator, book: RecordBook, width: float) -> Block:
    """The first three places, on steps with the red cap of a kilometre stone. Equals share one."""
    pitch = min(width / 3, 150)
    most_names = min(max(map(len, book.podium)), _NAMES_ON_A_STEP)
    names_height = _NAME_HEIGHT * most_names

    def draw(pen: Pen, box: Box) -> None:
        ground = box.bottom - 6
        road(pen, Box(box.x, ground - 2, box.width, 8))
        for equals, offset in zip(book.podium, (0, -1, 1), strict=False):
            height = (box.height - 47 - names_height) * (1.22 - 0.22 * equals[0].place)
            left = box.centre + (offset - 0.5) * pitch
            _step(t, pen, Box(left + 8, ground - height, pitch - 16, height), equals, book.by)

    return Block(99 + names_height, draw, 70)


def _step(t: Translator, pen: Pen, step: Box, equals: Sequence[PlayerRecord], by: Ranking) -> None:
    first = equals[0]
    pen.box(step, WHITE, radius=4)
    pen.box(step._replace(height=8), RED, radius=4)
    pen.box(Box(step.x, step.y + 4, step.width, 4), RED)
    pen.box(step, stroke=Stroke(INK, 1), radius=4)
    style = TextStyle(16 if first.place == 1 else 12, bold=True)
    face = Box(step.x + 4, step.y + 8, step.width - 8, step.height - 8)
    _fit(pen, face, " ".join(ranking_figure(t, first, by)), style, CENTRE)
    scale = min(2, step.width / len(equals) / (CAR_WIDTH + 3))
    for at, row in enumerate(equals):
        x = step.centre + (at - (len(equals) - 1) / 2) * (CAR_WIDTH + 3) * scale
        car(pen, x, step.y - CAR_HEIGHT * scale / 2, row.car, scale)
    if first.place == 1 and len(equals) == 1:
        flag(pen, step.centre + CAR_WIDTH + 8, step.y, 1.6)
    names = [(row.name, CAR_COLORS[row.car.color]) for row in equals]
    if len(equals) > _NAMES_ON_A_STEP:  # the table below names them
        names = [(t("{n} players", n=len(equals)), INK)]
    for at, (name, color) in enumerate(reversed(names), start=1):
        top = step.y - CAR_HEIGHT * scale - 4 - at * _NAME_HEIGHT
        line = Box(step.x - 4, top, step.width + 8, _NAME_HEIGHT)
        _fit(pen, line, name, TextStyle(13, True, color), CENTRE)


def _league_table(t: Translator, ranked: Sequence[PlayerRecord], by: Ranking) -> Iterator[Block]:
    columns = ranking_columns(t, by)
    if any(row.hands for row in ranked):
        columns[t("Average hand")] = lambda row: t.number(row.average_hand)
        columns[t("Best hand")] = lambda row: t.number(row.best_hand)
    if any(row.races for row in ranked):
        columns[t("Races won")] = lambda row: t.number(row.races_won if row.races else None)
    cells = [[cell(row) for cell in columns.values()] for row in ranked]
    widths = [
        11 + max(SMALL.width(name), *(STRONG.width(row[at]) + 6 for row in cells))
        for at, name in enumerate(columns)
    ]

    def figures(pen: Pen, box: Box, texts: Sequence[str], styles: Sequence[TextStyle]) -> None:
        for at, text in enumerate(texts):
            style = styles[min(at, len(styles) - 1)]
            pen.text(box.right - sum(widths[at + 1 :]), box.middle, text, style, RIGHT)

    def heading(pen: Pen, box: Box) -> None:
        line = box._replace(y=box.y + 10, height=box.height - 10)
        pen.text(box.x, line.middle - 1, t("League table"), _HEADING)
        figures(pen, line, list(columns), [SMALL])
        pen.across(box.x, box.right, box.bottom, Stroke(INK, 0.8))

    def player(row: PlayerRecord, texts: Sequence[str], pen: Pen, box: Box) -> None:
        pen.text(box.x + 14, box.middle, t.number(row.place), STRONG, RIGHT)
        car(pen, box.x + 34, box.middle, row.car, 0.9)
        name = box._replace(x=box.x + 52, width=box.width - 52 - sum(widths))
        _fit(pen, name, row.name, _NAME._replace(bold=row.place == 1))
        figures(pen, box, texts, [STRONG, BODY])
        pen.across(box.x, box.right, box.bottom, _HAIR)

    yield Block(30, heading)
    for row, texts in zip(ranked, cells, strict=True):
        yield Block(16, partial(player, row, texts), 7)


def _record_cards(t: Translator, records: Sequence[GameRecord], pen: Pen, row: Box) -> None:
    width = (row.width - _GAP) / 2
    for at, record in enumerate(records):
        card = Box(row.x + at * (width + _GAP), row.y, width, row.height - 6)
        pen.box(card, TINT, radius=6)
        top = card.middle - 24
        line = partial(Box, card.x + 9, width=card.width - 18, height=12)
        _fit(pen, line(top + 1), t.say(RECORD_NAMES[record.kind]), STRONG)
        figure, large = t.number(record.value), TextStyle(17, bold=True)
        pen.text(card.right - 9, top + 11, figure, large, RIGHT)
        pen.text(card.right - 9, top + 26, record_unit(t, record), SMALL, RIGHT)
        car(pen, card.x + 9 + CAR_WIDTH / 2, top + 24, record.car)
        taken = CAR_WIDTH + 12 + SMALL.width(record_unit(t, record))
        name = Box(card.x + 15 + CAR_WIDTH, top + 19, card.width - 18 - taken, 12)
        _fit(pen, name, " & ".join(record.names), _NAME)
        when = " · ".join(filter(None, [t.date(record.started_at), record.title]))
        _fit(pen, line(top + 35), when, SMALL)


def _lists(t: Translator, book: RecordBook) -> list[tuple[str, list[_Entry]]]:
    streaks = [
        _Entry([row.car], row.name, t("{n} wins in a row", n=row.longest_streak))
        for row in book.streaks[:_LISTED]
    ]
    rivalries = [
        _Entry(pair.cars, " – ".join(pair.names), score_text(t, pair.wins))
        for pair in book.rivalries[:_LISTED]
    ]
    partners = []
    for names, cars, games, wins in book.partners[:_LISTED]:
        won = t.plural("{n} win out of {games}", "{n} wins out of {games}", wins, games=games)
        partners.append(_Entry(cars, " & ".join(names), won))
    lists = [(t("Streaks"), streaks), (t("Rivalries"), rivalries), (t("Best partners"), partners)]
    return [(heading, entries) for heading, entries in lists if entries]


def _draw_lists(lists: Sequence[tuple[str, list[_Entry]]], pen: Pen, box: Box) -> None:
    width = (box.width + 2 * _GAP) / max(len(lists), 2) - 2 * _GAP
    for at, (heading, entries) in enumerate(lists):
        left = box.x + at * (width + 2 * _GAP)
        pen.text(left, box.y + 17, heading, _HEADING)
        for index, entry in enumerate(entries):
            top = box.y + 28 + 27 * index
            pen.across(left, left + width, top, _HAIR)
            for seat, which in enumerate(entry.cars):
                middle = top + 13.5 + 11.5 * (seat - (len(entry.cars) - 1) / 2)
                car(pen, left + 10, middle, which, 0.75)
            _fit(pen, Box(left + 26, top + 3, width - 26, 11), entry.names, BODY)
            _fit(pen, Box(left + 26, top + 14, width - 26, 11), entry.figure, STRONG)
