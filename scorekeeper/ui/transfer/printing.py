"""Sheets to print or fill in, with their preview, and the other ways for a score to travel."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Image
from scorekeeper.fonts import fonts_needed
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import MAX_NAME, MAX_TITLE, Game, Side, one_line
from scorekeeper.games.record_book import RecordBook
from scorekeeper.games.wording.rules import describe_rules, rules_name
from scorekeeper.games.wording.summary import summary
from scorekeeper.live.table import ScoredGame
from scorekeeper.locale import paper_for
from scorekeeper.scoring.facts import RACES
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES
from scorekeeper.store import Store
from scorekeeper.ui.look import Call
from scorekeeper.ui.setup.form import new_game_form
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import LIGHT
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.transfer.exports import export_rows
from scorekeeper.ui.widgets.buttons import CENTER, Button, ListRow, choices, tappable
from scorekeeper.ui.widgets.client_actions import copy_action, send_action
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import (
    CARD_PADDING,
    ONE_COLUMN,
    TWO_COLUMNS,
    Part,
    beside,
    card,
    margin,
    scrolling,
    spoken,
    stack,
)

if TYPE_CHECKING:
    from scorekeeper.sheets import Printed

Paper = Literal["a4", "a5", "letter"]

PREVIEW_DELAY = 0.25  # seconds: lets the screen show first, and a name be typed
_PAGE_RATIO = {"a4": 2**0.5, "a5": 2**0.5, "letter": 11 / 8.5}


class _Job(NamedTuple):
    """A call to a function of `sheets`, which is imported only when it is made."""

    function: Literal["blank_sheet", "filled_sheet", "record_book"]
    subject: object
    options: dict[str, Any]
    typed: str  # all that people wrote in it, which may need more fonts


@dataclass
class _Blank:
    """The blank sheet being set up."""

    rules: Rules
    race: int | None = None
    sides: int = MIN_SIDES
    names: list[str] = field(default_factory=lambda: [""] * MAX_SIDES)
    title: str = ""
    choosing_rules: bool = False

    def play_by(self, rules: Rules, race: int | None) -> None:
        self.rules, self.race, self.choosing_rules = rules, race, False


@dataclass
class _Preview:
    wanted: _Job | None = None
    drawing: bool = False
    shown: "Printed | None" = None
    problem: str = ""
    enlarged: bool = False


def printing(app: App, game_id: str | None = None) -> ft.Control:
    return _game_screen(app, app.seat.scored(game_id)) if game_id else _blank_screen(app)


async def print_book(app: App, book: RecordBook) -> None:
    """Makes the PDF of a record book, and hands it to the user."""
    texts = [*(row.name for row in book.table), *(record.title for record in book.records)]
    options = {"language": app.t.language, "paper": _paper(app)}
    await _download(app, _Job("record_book", book, options, "".join(texts)))


# A game


def _game_screen(app: App, scored: ScoredGame) -> ft.Control:
    t, look, game = app.t, app.look, scored.game
    job = _filled_job(app, scored)
    form = ListRow(
        look,
        t("PDF form, to carry on in"),
        Call(_download, app, job, fillable=True),
        ft.Icons.EDIT_DOCUMENT,
        at_once=True,
    )
    blank = ListRow(
        look,
        t("A blank sheet for these players"),
        Call(_blank_for, app, game),
        ft.Icons.DESCRIPTION_OUTLINED,
    )
    sheet = card(
        look,
        None,
        _preview(app, job),
        _paper_choice(app),
        Button(look, t("Download the PDF"), Call(_download, app, job), "main", ft.Icons.PRINT),
        look.note(t("The PDF holds the game: whoever gets it can open it in Scorekeeper.")),
        stack([form if game.result is None else None, blank if app.seat.is_host else None], 0),
    )
    body = scrolling(look, [sheet], [_summary_card(app, scored), _files_card(app, game)])
    return frame(app, t("Score sheet"), body, back=Call(app.back, game.id))


def _filled_job(app: App, scored: ScoredGame) -> _Job:
    options = {**_settings(app), "cars": [scored.cars], "saved": scored.saved_rules}
    game = scored.game
    notes = [facts.note for hand in game.hands for facts in hand.sides or ()]
    names = [one.name for one in game.sides] + [one.name for one in scored.saved_rules]
    return _Job("filled_sheet", [game], options, "".join([game.title, *names, *notes]))


def _summary_card(app: App, scored: ScoredGame) -> ft.Control:
    t, look, text = app.t, app.look, summary(app.t, scored.game, scored.saved_rules)
    shown = Box(look.text(text, 15), bgcolor=look.colors.paper, padding=12, border_radius=12)
    buttons = [
        Button(look, t("Copy"), copy_action(app, text), icon=ft.Icons.COPY),
        Button(look, t("Send"), send_action(app, text), icon=ft.Icons.SHARE),
    ]
    return card(look, t("In a few words"), spoken(text, shown), beside(look, buttons))


def _files_card(app: App, game: Game) -> Part:
    if not app.seat.is_host:
        return None
    t = app.t
    return card(app.look, t("Other files"), *export_rows(app, game), spacing=6)


# A blank sheet


def _blank_for(app: App, game: Game) -> None:
    names = [side.name for side in game.sides if not side.left]
    sides = max(len(names), MIN_SIDES)
    names += [""] * (MAX_SIDES - len(names))
    app.forget(_Blank)
    app.kept(_Blank, lambda: _Blank(game.rules, game.race, sides, names))
    app.go("/print")


def _with_family_rules(app: App) -> _Blank:
    form = new_game_form(app).rules
    return _Blank(form.rules, form.race or PRESETS[form.rules.preset].race)


def _blank_screen(app: App) -> ft.Control:
    app.seat.require_host()
    blank = app.kept(_Blank, lambda: _with_family_rules(app))
    app.show_game(blank.rules)
    t, look = app.t, app.look
    saved = app.read(_house_rules)
    names = [one_line(name) for name in blank.names[: blank.sides]]
    cars = app.seat.store.cars([_side_named(name) for name in names])
    options = {**_settings(app), "cars": cars, "saved": saved}
    options |= {"sides": blank.sides, "race": blank.race, "names": names, "title": blank.title}
    texts = [blank.title, *names, rules_name(t, blank.rules, saved, blank.race)]
    job = _Job("blank_sheet", blank.rules, options, "".join(texts))
    form = ListRow(
        look,
        t("PDF form, to fill in on a phone"),
        Call(_download, app, job, fillable=True),
        ft.Icons.EDIT_DOCUMENT,
        at_once=True,
    )
    body = scrolling(
        look,
        [card(look, None, _preview(app, job), _paper_choice(app))],
        [_players_card(app, blank), _rules_card(app, blank, saved), card(look, None, form)],
    )
    download = Button(
        look, t("Download the PDF"), Call(_download, app, job), "main", ft.Icons.PRINT
    )
    return frame(app, t("Blank sheets"), body, download, back=Call(app.back, None))


def _house_rules(store: Store) -> tuple[HouseRules, ...]:
    return tuple(store.house_rules())


def _side_named(name: str) -> Side | None:
    """Only to find its car, which is its first player's."""
    first = name.partition(" & ")[0][:MAX_NAME].strip()
    return Side(players=(first,)) if first else None


def _players_card(app: App, blank: _Blank) -> ft.Control:
    t, look = app.t, app.look
    counts = {n: str(n) for n in range(MIN_SIDES, MAX_SIDES + 1)}
    about = t("Players or teams")
    names = [
        Field(
            look,
            t("Name {n}", n=side + 1),
            blank.names[side],
            partial(blank.names.__setitem__, side),
            "name",
        )
        for side in range(blank.sides)
    ]
    too_long = len(one_line(blank.title)) > MAX_TITLE
    return card(
        look,
        about,
        choices(look, counts, blank.sides, partial(setattr, blank, "sides"), about),
        look.note(t("A name left empty gets a line to write on.")),
        *names,
        Field(
            look,
            t("Title, such as “Christmas at Granny’s”"),
            blank.title,
            partial(setattr, blank, "title"),
            error=t("A title has at most {limit} characters.", limit=MAX_TITLE) * too_long,
        ),
    )


def _rules_card(app: App, blank: _Blank, saved: tuple[HouseRules, ...]) -> ft.Control:
    t, look = app.t, app.look
    name = rules_name(t, blank.rules, saved, blank.race)
    rows: list[Part]
    if blank.choosing_rules:
        offered = {rules_name(t, one.rules): (one.rules, one.race) for one in PRESETS.values()}
        offered |= {house.name: (house.rules, house.race) for house in saved}
        offered[name] = (blank.rules, blank.race)
        rows = [
            ListRow(look, text, Call(blank.play_by, *rules), selected=text == name)
            for text, rules in offered.items()
        ]
    else:
        detail = describe_rules(t, blank.rules, blank.race, saved).removeprefix(f"{name} · ")
        rows = [ListRow(look, name, Call(setattr, blank, "choosing_rules", True), detail=detail)]
    races: dict[int | None, str] = {
        race: t.distance(race) for race in sorted({*RACES, blank.race or RACES[0]})
    }
    races[None] = t("To write in")
    distance = choices(look, races, blank.race, partial(setattr, blank, "race"))
    return card(look, t("Rules"), stack(rows, 0), look.note(t("Distance to reach")), distance)


# Paper and preview


def _paper(app: App) -> Paper:
    return app.preferences.paper or paper_for(next(iter(app.locales), ""))


def _settings(app: App) -> dict[str, Any]:
    return {"language": app.t.language, "unit": app.preferences.unit, "paper": _paper(app)}


def _paper_choice(app: App) -> ft.Control:
    t = app.t
    papers: dict[Paper, str] = {"a4": "A4", "a5": "A5", "letter": t("Letter")}
    chips = choices(app.look, papers, _paper(app), lambda one: app.prefer(paper=one), t("Paper"))
    return Box(chips, alignment=CENTER)


def _preview(app: App, job: _Job) -> ft.Control:
    """The first page as it was last drawn, while the one for `job` is made in the background."""
    t, look = app.t, app.look
    preview = app.local(_Preview)
    if job != preview.wanted:
        preview.wanted = job
        if not preview.drawing:
            preview.drawing = True
            app.in_background(_draw_preview(app, preview))
    ratio, printed = _PAGE_RATIO[_paper(app)], preview.shown
    columns = TWO_COLUMNS if look.wide else ONE_COLUMN
    room = (look.width - 2 * margin(look, columns)) / (1 + look.wide) - 2 * CARD_PADDING - 10
    fitted = max(look.height - (330 if look.wide else 350), 220) / ratio
    width = room if preview.enlarged else min(room, fitted)
    words = preview.problem or t("Drawing the sheet…")
    content: ft.Control = look.label(words, 14, LIGHT.muted, text_align=ft.TextAlign.CENTER)
    if printed:
        content = Image(src=printed.svg, width=width - 2, exclude_from_semantics=True)
        words = t.plural("Preview of {n} page", "Preview of the first of {n} pages", printed.pages)
    page = tappable(
        look,
        words,
        Call(setattr, preview, "enlarged", not preview.enlarged) if printed else None,
        content,
        width=width,
        height=width * ratio,
        alignment=CENTER,
        padding=0 if printed else 12,
        bgcolor="#ffffff",
        border=ft.Border.all(1, look.colors.line),
        ink=False,
    )
    count = t.plural("{n} page", "{n} pages", printed.pages) if printed else ""
    caption = look.label(count, 14, look.colors.muted, text_align=ft.TextAlign.CENTER)
    return stack([Box(page, alignment=CENTER), caption], 4)


async def _draw_preview(app: App, preview: _Preview) -> None:
    drawn = None
    try:
        while preview.wanted != drawn:
            await asyncio.sleep(PREVIEW_DELAY)
            drawn = preview.wanted
            assert drawn
            try:
                preview.shown, preview.problem = await _make(app, drawn, preview=True), ""
            except Failure as failure:
                preview.shown, preview.problem = None, app.t.say(failure.phrase)
            app.redraw()
    finally:
        preview.drawing, preview.wanted = False, drawn


# Making the PDF


async def _make(app: App, job: _Job, **options: bool) -> "Printed":
    # One at a time, since a guest's PDF would be refused while its preview is being drawn.
    async with app.kept(_Job, asyncio.Lock):
        await app.device.load("sheets")
        await app.device.load_fonts(fonts_needed(job.typed))
        from scorekeeper import sheets

        function: Callable[..., Printed] = getattr(sheets, job.function)
        return await app.device.run_in_worker(function, job.subject, **job.options, **options)


async def _download(app: App, job: _Job, **options: bool) -> None:
    t = app.t
    await transfers.say_working(app, t("Drawing the sheet…"))
    printed = await _make(app, job, **options)
    app.notice = None
    await transfers.deliver(
        app, printed.file_name, printed.pdf, "application/pdf", printed.warnings
    )
