"""The memo: how to play under one box, with its cards and its points, on one page."""

from collections.abc import Sequence
from functools import partial

from scorekeeper.files.writer import named_file
from scorekeeper.games.cars import DEFAULT_CARS
from scorekeeper.games.wording import guide
from scorekeeper.games.wording.cards import FAMILIES, captions
from scorekeeper.games.wording.guide import Playing, Step
from scorekeeper.games.wording.rules import (
    Unit,
    line_name,
    rules_name,
    switch_sentences,
    translator_for,
)
from scorekeeper.locale import Language, Translator
from scorekeeper.scoring.rules import Rules
from scorekeeper.sheets.document import Document, Paper, Printed
from scorekeeper.sheets.drawings import CAR_COLORS, picture
from scorekeeper.sheets.pages import Block, Frame, Pages, foot_lines
from scorekeeper.sheets.pen import CENTRE, RED, RIGHT, RULE, Box, Pen, Stroke
from scorekeeper.sheets.text import SOFT_INK, TextStyle, wrapped

_GUTTER = 20
_TYPE_SIZES = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7)  # the largest that fits is used
_TINTS = ("#fde3df", "#dff2e4", "#e0ecfb")  # behind hazards, remedies and safeties


def memo_sheet(
    rules: Rules,
    *,
    players: int | None = None,
    teams: bool = False,
    race: int | None = None,
    language: Language = "en",
    unit: Unit | None = None,
    paper: Paper = "a4",
) -> Printed:
    """One page on how to play. With no number of `players`, it serves any table."""
    t = translator_for(language, rules, unit)
    playing = Playing(rules, race, players, teams)
    title = t("How to play")
    box_name = rules_name(t, rules)
    document = Document(t, paper, title)
    area = document.area
    subtitle = f"{box_name} · {guide.goal(t, playing)}"
    foot = foot_lines(" ".join(switch_sentences(t, rules, race)), area)
    cars = DEFAULT_CARS[:2]
    pages = Pages(Frame(t, area, title, subtitle, cars, "", foot, lambda pen, box: box.right))
    for size in _TYPE_SIZES:
        memo = _Memo(t, playing, (area.width - _GUTTER) / 2, size)
        columns = [memo.steps(), memo.cards() + memo.points()]
        if max(map(_height, columns)) <= pages.room:
            break
    pages.add([Block(pages.room, partial(_draw_columns, columns))])
    return document.finish([pages], name=named_file([t("memo"), box_name], "pdf"))


def _height(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)


def _draw_columns(columns: Sequence[Sequence[Block]], pen: Pen, area: Box) -> None:
    """Each column's blocks share the room that is left, as far as they stretch."""
    width = (area.width - _GUTTER) / 2
    for index, blocks in enumerate(columns):
        share = min(1, (area.height - _height(blocks)) / sum(block.stretch for block in blocks))
        top = area.y
        for block in blocks:
            height = block.height + share * block.stretch
            block.draw(pen, Box(area.x + index * (width + _GUTTER), top, width, height))
            top += height


class _Memo:
    """The blocks of a column of this width, in type of this size."""

    def __init__(self, t: Translator, playing: Playing, width: float, size: float) -> None:
        self.t = t
        self.playing = playing
        self.width = width
        self.body = TextStyle(size)
        self.strong = TextStyle(size - 1, bold=True)
        self.small = TextStyle(size - 2, color=SOFT_INK)

    def steps(self) -> list[Block]:
        blocks = []
        for chapter in guide.chapters(self.t, self.playing):
            blocks += [self._heading(chapter.title), *map(self._step, chapter.steps)]
        return blocks

    def cards(self) -> list[Block]:
        t = self.t
        return [self._heading(t("Hazards, remedies and safeties")), *map(self._family, FAMILIES)]

    def points(self) -> list[Block]:
        t = self.t
        rules = self.playing.rules
        blocks = [self._heading(t("What scores"))]
        for kind, value in guide.line_values(rules, self.playing.race).items():
            meaning = guide.bonus_meaning(t, rules, kind)
            blocks.append(self._line(line_name(t, kind), meaning, t.number(value)))
        return blocks

    def _heading(self, title: str) -> Block:
        style = TextStyle(self.body.size + 2, bold=True, color=RED)

        def draw(pen: Pen, box: Box) -> None:
            pen.text(box.x, box.bottom - style.size * 0.8, title, style)

        return Block(style.size * 2, draw)

    def _step(self, step: Step) -> Block:
        icon = self.body.size * 2.5
        indent = icon + 8
        text = _Text([(step.text, self.body), (step.caveat, self.small)], self.width - indent)

        def draw(pen: Pen, box: Box) -> None:
            picture(pen, step.drawing, box.x, box.middle - icon / 2, icon, CAR_COLORS[0])
            text.draw(pen, box.x + indent, box.middle - text.height / 2)

        return Block(max(icon, text.height) + 4, draw, stretch=12)

    def _family(self, family: Sequence[str]) -> Block:
        icon = self.body.size * 3
        pitch = (self.width + 3) / len(family)
        texts = []
        for card in family:
            printed, meaning = captions(self.t, self.playing.rules, card)
            texts.append(_Text([(printed, self.strong), (meaning, self.small)], pitch - 7))
        height = icon + 2 + max(text.height for text in texts)

        def draw(pen: Pen, box: Box) -> None:
            for index, (card, text) in enumerate(zip(family, texts, strict=True)):
                tile = Box(box.x + index * pitch, box.y, pitch - 3, box.height - 3)
                top = tile.middle - height / 2
                pen.box(tile, _TINTS[index], radius=6)
                picture(pen, card, tile.centre - icon / 2, top, icon, CAR_COLORS[0])
                text.draw(pen, tile.centre, top + icon + 2, CENTRE)

        return Block(height + 10, draw, stretch=40)

    def _line(self, name: str, meaning: str, value: str) -> Block:
        text = _Text([(name, self.strong), (meaning, self.small)], self.width - 34)

        def draw(pen: Pen, box: Box) -> None:
            text.draw(pen, box.x, box.middle - text.height / 2)
            pen.text(box.right, box.middle, value, self.body._replace(bold=True), RIGHT)
            pen.across(box.x, box.right, box.y, Stroke(RULE, 0.4))

        return Block(text.height + 4, draw, stretch=6)


class _Text:
    """Paragraphs in several styles, wrapped to one width."""

    def __init__(self, paragraphs: Sequence[tuple[str, TextStyle]], width: float) -> None:
        self.lines = [
            (line, style)
            for text, style in paragraphs
            if text
            for line in wrapped(text, style, width)
        ]
        self.height = sum(style.leading for _, style in self.lines)

    def draw(self, pen: Pen, x: float, top: float, align: float = 0) -> None:
        for line, style in self.lines:
            pen.text(x, top + style.leading / 2, line, style, align)
            top += style.leading
