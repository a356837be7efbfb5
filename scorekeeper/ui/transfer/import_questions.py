"""What a file leaves open: its rows, its dates, its players and its rules. One to a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import flet as ft

from scorekeeper.files.foreign import Figures, Rows
from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.dates import moment_of
from scorekeeper.games.wording.rules import PRESET_NAMES
from scorekeeper.locale import Phrase
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.values import MIN_SIDES
from scorekeeper.store import Store
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import ON_SKY, RED
from scorekeeper.ui.transfer.importing import PREVIEW, Import, current_import
from scorekeeper.ui.widgets.buttons import CENTER, Button, Chip, ListRow, flow, tappable
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, beside, card, rule, scrolling, spoken, stack

ROW_NAMES: dict[Rows, Phrase] = {
    "hands": Phrase("The points of one hand"),
    "running": Phrase("The total so far"),
    "games": Phrase("The final score of a game"),
}
_MOST_COLUMNS = 60


@dataclass
class _Ticked:
    names: list[str]


def change(app: App, option: str) -> ft.Control:
    """A question that the user comes back to from the preview."""
    app.seat.require_host()
    current = current_import(app)
    if current.found is None or current.report:
        raise Redirect(PREVIEW)
    return question_screen(app, current, option)


def question_screen(app: App, current: Import, option: str) -> ft.Control:
    t, look, footer = app.t, app.look, None
    if option == "rows":
        title, parts = t("What are these figures?"), _rows(app, current)
    elif option == "dates":
        title, parts = _dates(app, current)
    elif option == "rules":
        title, parts = t("Which rules did you play by?"), _rules(app, current)
    else:
        title = t("Which of these are players?")
        parts, footer = _players(app, current)
    body = scrolling(look, [card(look, title, *parts, spacing=8)])
    return frame(app, t("One question"), body, footer, back=app.back)


async def _answer(app: App, current: Import, option: str, value: Any) -> None:
    await current.answer(app, option, value)
    app.go(PREVIEW)


def _rows(app: App, current: Import) -> list[Part]:
    t, look, question = app.t, app.look, current.question
    chosen = current.found.applied.rows if current.found else None
    meanings = {
        "hands": t("They add up to the final score."),
        "running": t("The last one is the final score."),
        "games": t("Each is a game of its own."),
    }
    answers = [
        ListRow(
            look,
            t.say(ROW_NAMES[kind]),
            Call(_answer, app, current, "rows", kind),
            detail=meanings[kind],
            selected=kind == chosen,
        )
        for kind in (question.answers if question else ROW_NAMES)
    ]
    return [_sample(app, *question.sample) if question else None, *answers]


def _sample(app: App, names: Sequence[str], rows: Sequence[Figures]) -> ft.Control:
    """The first rows of the table, with as many of its columns as fit."""
    t, look = app.t, app.look
    room = max(2, int(min(look.width, 620) - 80) // int(68 * look.scale))
    shown = [at for at in range(len(names)) if any(row[at] is not None for row in rows)][:room]
    head = [names[at] for at in shown]
    figures = [[t.number(row[at]) for at in shown] for row in rows]

    def line(texts: Sequence[str], bold: bool = False) -> ft.Control:
        style: dict[str, Any] = {"text_align": ft.TextAlign.RIGHT, "expand": True, "max_lines": 2}
        return Row([look.label(text, 16, bold=bold, **style) for text in texts], spacing=6)

    table = stack([line(head, bold=True), rule(look), *map(line, figures)], 5)
    said = ". ".join(", ".join(texts) for texts in (head, *figures))
    return spoken(said, Box(table, bgcolor=look.colors.paper, padding=12, border_radius=12))


def _dates(app: App, current: Import) -> tuple[str, list[Part]]:
    t, look, question = app.t, app.look, current.question
    chosen = current.found.applied.dates if current.found else None
    orders = {"dmy": t("The day comes first"), "mdy": t("The month comes first")}
    answer = {order: Call(_answer, app, current, "dates", order) for order in orders}
    note = look.note(t("The other dates will be read the same way."))
    if question is None:
        rows = (ListRow(look, orders[one], answer[one], selected=one == chosen) for one in orders)
        return t("Dates"), [*rows]
    pages = [
        _calendar_page(app, day, answer[order])
        for order, day in zip(orders, question.answers, strict=True)
    ]
    return t("Which day is {date}?", date=question.sample[0]), [beside(look, pages, 12), note]


def _calendar_page(app: App, day: date, action: Action) -> ft.Control:
    look, name = app.look, app.t.date(moment_of(day))
    month = look.label(name.partition(" ")[2], 18, ON_SKY, bold=True)
    page = stack(
        [
            Box(month, bgcolor=RED, padding=10, alignment=CENTER),
            Box(look.label(str(day.day), 54, bold=True), padding=14, alignment=CENTER),
        ],
        0,
    )
    shape: dict[str, Any] = {"border_radius": 16, "clip_behavior": ft.ClipBehavior.ANTI_ALIAS}
    return tappable(look, name, action, page, bgcolor=look.colors.key, **shape)


def _players(app: App, current: Import) -> tuple[list[Part], ft.Control]:
    t, look = app.t, app.look
    if current.found:
        columns, likely = current.found.columns, current.found.applied.players or ()
    else:
        assert current.question
        columns, likely = current.question.answers, current.question.sample
    ticked = app.navigation.local((_Ticked, columns), lambda: _Ticked(list(likely)))

    def toggle(name: str) -> None:
        (ticked.names.remove if name in ticked.names else ticked.names.append)(name)

    chips = [
        Chip(look, name, Call(toggle, name), name in ticked.names)
        for name in columns[:_MOST_COLUMNS]
    ]
    answer = Call(_answer, app, current, "players", tuple(ticked.names))
    enough = len(ticked.names) >= MIN_SIDES
    about = look.note(t("Tick each player or team. The other figures are left out."))
    return [about, flow(chips)], Button(look, t("Continue"), answer if enough else None, "main")


def _rules(app: App, current: Import) -> list[Part]:
    t, look = app.t, app.look
    options = [(house.name, "", house.rules) for house in app.read(Store.house_rules)]
    options += [
        (t.say(words.name), t.say(words.box), PRESETS[name].rules)
        for name, words in PRESET_NAMES.items()
    ]
    chosen = current.choices.rules or CLASSIC
    return [
        ListRow(
            look,
            name,
            Call(_answer, app, current, "rules", rules),
            detail=detail,
            selected=rules == chosen,
        )
        for name, detail, rules in options
    ]
