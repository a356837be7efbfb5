"""`scorekeeper score`: each game's sheet, as text or as JSON."""

import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import zip_longest

from scorekeeper.cli import console, inputs
from scorekeeper.files.findings import printable
from scorekeeper.files.reader import Reading
from scorekeeper.games.game import Game
from scorekeeper.games.standings import Standings, standings
from scorekeeper.games.wording.rules import describe_rules, hand_name, line_name, translator_for
from scorekeeper.games.wording.summary import state
from scorekeeper.locale import Language, Translator
from scorekeeper.scoring.calculator import finish_order
from scorekeeper.scoring.rules import LINE_KINDS

Row = list[str]

_RULE: Row = []
_GAP = "   "


def run(args: Namespace, t: Translator) -> int:
    """Returns 1 if any game cannot be scored. The others are still printed."""
    status = 0
    for name in args.files:
        readings = inputs.read(name, t, args).contents.readings
        if not readings:
            console.warn(t("{path} holds no game.", path=inputs.label(name, t)))
        for number, reading in enumerate(readings, 1):
            if args.json:
                print(json.dumps(_result(reading)))  # ASCII, which every console can carry
            elif reading.game:
                title = inputs.label(name, t)
                if len(readings) > 1:
                    title = t("{path}, game {n}", path=title, n=number)
                console.say(f"{title}\n{_text_sheet(t.language, reading.game)}\n")
            inputs.report(name, reading.problems + reading.warnings, t)
            if reading.game is None:
                status = 1
    return status


def _result(reading: Reading) -> dict[str, object]:
    if reading.game is None:
        return {"problems": [problem._asdict() for problem in reading.problems]}
    standing = standings(reading.game)
    result: dict[str, object] = {
        "hands": [
            {"sides": [{"lines": side.by_kind(), "total": side.total} for side in hand]}
            for hand in standing.hands
        ],
        "totals": standing.totals,
        "winners": standing.winners,
    }
    if reading.warnings:
        result["warnings"] = [warning._asdict() for warning in reading.warnings]
    return result


def _text_sheet(language: Language, game: Game) -> str:
    """A block for each hand, and a column for each side."""
    t = translator_for(language, game.rules)
    standing = standings(game)
    names = zip_longest(*(side.players for side in game.sides), fillvalue="")
    rows = [["", *row] for row in names]
    if game.has_head_starts:
        starts = (t.number(side.start) if side.start else "" for side in game.sides)
        rows += [_RULE, [t("Head start"), *starts]]
    for index in range(len(game.hands)):
        rows += [_RULE, *_hand(t, game, standing, index)]
    rows += [_RULE, [t("Total"), *map(t.number, standing.totals)]]
    heading = filter(None, [game.title, describe_rules(t, game.rules, game.race)])
    lines = [*heading, "", *_aligned(rows), "", *_notes(t, game)]
    return "\n".join([*lines, state(t, game, standing.winners)])


def _hand(t: Translator, game: Game, standing: Standings, index: int) -> Iterator[Row]:
    hand, scores = game.hands[index], standing.hands[index]
    absent = ["" if hand.played_by(side) else t("absent") for side in range(len(scores))]
    yield [hand_name(t, game.rules, index + 1), *absent]
    if game.rules.counts_races and hand.sides:
        reached = {finish.side: finish.progress for finish in finish_order(hand, game.rules)}
        distances = (
            t.number(reached[side]) if side in reached else "" for side in range(hand.size)
        )
        yield [f"  {line_name(t, 'distance')}", *distances]
    lines = [score.by_kind() for score in scores]
    for kind in LINE_KINDS:
        if any(kind in side for side in lines):
            points = (t.number(side[kind]) if kind in side else "" for side in lines)
            yield [f"  {line_name(t, kind)}", *points]
    if not game.rules.counts_races:
        yield [f"  {t('Hand total')}", *(t.number(score.total) for score in scores)]
    adds_to_earlier_points = index > 0 or game.has_head_starts
    if adds_to_earlier_points and index < len(game.hands) - 1:
        yield [f"  {t('Running total')}", *map(t.number, standing.running[index + 1])]


def _aligned(rows: list[Row]) -> Iterator[str]:
    widths = [max(map(console.width, column)) for column in zip(*filter(None, rows), strict=True)]
    for row in rows:
        if not row:
            yield "-" * (sum(widths) + len(_GAP) * (len(widths) - 1))
            continue
        pads = [" " * (room - console.width(cell)) for cell, room in zip(row, widths, strict=True)]
        figures = (pad + cell for pad, cell in zip(pads[1:], row[1:], strict=True))
        yield _GAP.join([row[0] + pads[0], *figures]).rstrip()


def _notes(t: Translator, game: Game) -> Iterator[str]:
    for number, hand in enumerate(game.hands, 1):
        for side, facts in zip(game.sides, hand.sides or (), strict=False):
            if facts.note:
                place = f"{hand_name(t, game.rules, number)}, {side.name}"
                yield t("{place}: {problem}", place=place, problem=printable(facts.note))
