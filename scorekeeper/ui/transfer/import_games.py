"""Bringing scores in: choosing or pasting them, the preview, and what was added."""

from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from scorekeeper.files.foreign import Found
from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.game import Game
from scorekeeper.games.players import identity
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import rules_name
from scorekeeper.live.imports import Match, outcome_name
from scorekeeper.locale import Translator
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import ImportReport, Store
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.navigation import HOME, Redirect
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import SKY
from scorekeeper.ui.transfer import transfers
from scorekeeper.ui.transfer.import_questions import ROW_NAMES, question_screen
from scorekeeper.ui.transfer.importing import (
    START,
    Import,
    current_import,
    start_import,
    what_happened,
)
from scorekeeper.ui.widgets.buttons import CENTER, Button, ListRow, choices
from scorekeeper.ui.widgets.client_actions import pick_action
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import Part, card, rule, scrolling, spoken, stack

_MORE_GAMES = 20
_MOST_NAMES = 40
_MOST_HANDS = 12
_MOST_REMARKS = 6


@dataclass
class _Pasted:
    text: str = ""

    def take(self, text: str) -> None:
        self.text = text


@dataclass
class _Opened:
    """The name whose matches are on show."""

    name: str = ""


def start(app: App) -> ft.Control:
    app.seat.require_host()
    t, look = app.t, app.look
    pasted = app.kept(_Pasted, _Pasted)
    file = card(
        look,
        t("From a file"),
        look.text(
            t(
                "A spreadsheet (Excel, LibreOffice or CSV), a BG Stats export, "
                "or a PDF or a backup from Scorekeeper."
            ),
            15,
        ),
        Button(
            look,
            t("Choose a file"),
            pick_action(app, transfers.import_file),
            "plain" if pasted.text.strip() else "main",
            ft.Icons.FOLDER_OPEN,
        ),
        look.note(t("You will see the games before anything is added.")),
    )
    paste = card(
        look,
        t("Or paste them"),
        look.text(t("Copy the cells with the players’ names, or the link to a game."), 15),
        Field(look, t("Paste here"), pasted.text, pasted.take, "cells"),
    )
    read = Button(look, t("Read what I pasted"), Call(_read_pasted, app, pasted), "main")
    footer = read if pasted.text.strip() else None
    return frame(app, t("Import scores"), scrolling(look, [file], [paste]), footer, back=app.back)


async def _read_pasted(app: App, pasted: _Pasted) -> None:
    t = app.t
    await start_import(app, t("Pasted text"), pasted.text.encode(errors="replace"))


def preview(app: App) -> ft.Control:
    app.seat.require_host()
    t, look, current = app.t, app.look, current_import(app)
    if current.report:
        app.forget(_Pasted)
        return _done(app, current, current.report)
    if current.question:
        return question_screen(app, current, current.question.option)
    if current.found is None:
        raise Redirect(START)
    archive, report = current.preview(app)
    summary = _summary(app, current, current.found, report)
    games = _games(app, current, archive.games, report)
    names, reading = _names(app, current), _reading(app, current.found, current)
    if look.wide and not names:
        body = scrolling(look, [summary, reading], [games])
    elif look.wide or any(match.twins for match in current.matches):
        body = scrolling(look, [summary, names], [games, reading])
    else:
        body = scrolling(look, [summary, games, names, reading])
    body.key = "preview"  # a question and the outcome share this route, but not its scrolling
    footer = Button(look, *_next_step(app, current, archive.games, report), "main")
    return frame(app, t("Preview"), body, footer, back=app.back)


def _next_step(
    app: App, current: Import, games: Sequence[Game], report: ImportReport
) -> tuple[str, Action]:
    t, store = app.t, Call(current.store, app)
    if report.unchanged == len(games) and not report.favourites + report.house_rules:
        if len(games) == 1:
            return t("Open the game"), Call(app.show_board, games[0].id)
        return t("Close"), app.back
    if len(games) == 1 and not games[0].ended and not report.conflicts:
        return t("Carry on with this game"), store
    if report.added and report.added + report.unchanged == len(games):
        return t.plural("Add {n} game", "Add {n} games", report.added), store
    return t("Import"), store


def _summary(app: App, current: Import, found: Found, report: ImportReport) -> ft.Control:
    t, look = app.t, app.look
    extras = report.favourites + report.house_rules
    counts = [
        (report.added, t.plural("{n} new game", "{n} new games", report.added)),
        (report.replaced, t.plural("{n} game to update", "{n} games to update", report.replaced)),
        (
            report.undeleted,
            t.plural(
                "{n} game to take out of the bin",
                "{n} games to take out of the bin",
                report.undeleted,
            ),
        ),
        (
            report.conflicts,
            t.plural(
                "{n} game differs from yours", "{n} games differ from yours", report.conflicts
            ),
        ),
        (extras, t("Favourites and house rules: {n}", n=extras)),
    ]
    headline, *others = [words for count, words in counts if count] or [t("Nothing new")]
    if report.unchanged:
        others.append(
            t.plural("{n} game is already here", "{n} games are already here", report.unchanged)
        )
    words = stack(
        [
            look.text(headline, 24, bold=True),
            *(look.text(line, 16) for line in others),
            *map(look.note, filter(None, [_period(t, found.games), current.source[:80]])),
        ],
        2,
    )
    remarks = [*found.contents.remarks]
    remarks += [one.message for reading in found.contents.readings for one in reading.warnings]
    if report.conflicts:
        remarks.append(t("Both versions will be kept until you choose one."))
    outcomes = zip(found.games, report.outcomes, strict=True)
    if undated := sum(not game.is_dated and outcome == "added" for game, outcome in outcomes):
        remarks.append(
            t.plural(
                "{n} game has no date, and will take today’s. You can change it afterwards.",
                "{n} games have no date, and will take today’s. You can change it afterwards.",
                undated,
            )
        )
    top = Row([_stone(64), Box(words, expand=True)], spacing=14)
    return card(look, None, top, *(_remark(look, text) for text in remarks[:_MOST_REMARKS]))


def _stone(size: int) -> ft.Control:
    stone = drawing("stone", width=0.55 * size, height=0.65 * size)
    return Box(stone, width=size, height=size, bgcolor=SKY, border_radius=size, alignment=CENTER)


def _period(t: Translator, games: Sequence[Game]) -> str:
    moments = [game.started_at for game in games if game.is_dated]
    if len(moments) < 2:
        return ""
    return " – ".join(dict.fromkeys((t.date(min(moments)), t.date(max(moments)))))


def _remark(look: Look, text: str) -> ft.Control:
    row = Row(
        [
            Icon(ft.Icons.INFO_OUTLINE, color=look.colors.ink, size=20),
            look.text(text, 14, expand=True),
        ],
        spacing=8,
    )
    return spoken(text, Box(row, bgcolor=look.colors.warning, padding=10, border_radius=12))


def _games(app: App, current: Import, games: Sequence[Game], report: ImportReport) -> Part:
    t, look = app.t, app.look
    if not games or not current.found:
        return None
    rows = list(zip(games, report.outcomes, current.found.games, strict=True))
    rows.sort(key=lambda row: row[1] == "unchanged")
    parts: list[Part] = []
    for game, outcome, read in rows[: current.games_shown]:
        cars = app.seat.store.cars(game.sides)
        dated = read.is_dated or outcome != "added"
        parts += [
            rule(look) if parts else None,
            _game(look._replace(cars=cars), game, outcome, dated, len(games) == 1),
        ]
    if left := len(rows[current.games_shown :]):
        more = Call(setattr, current, "games_shown", current.games_shown + _MORE_GAMES)
        parts.append(
            Button(
                look,
                t.plural("{n} more game", "{n} more games", left),
                more,
                "quiet",
                ft.Icons.EXPAND_MORE,
            )
        )
    return card(look, t("The game") if len(games) == 1 else t("The games"), *parts)


def _game(look: Look, game: Game, outcome: str, dated: bool, alone: bool) -> ft.Control:
    t, table = look.t, standings(game)
    about = [game.title, t.date(game.started_at) if dated else t("No date")]
    if game.result is None:
        count = len(game.hands)
        about.append(
            t.plural("{n} race", "{n} races", count)
            if game.rules.counts_races
            else t.plural("{n} hand", "{n} hands", count)
        )
    about.append("" if game.ended else t("under way"))
    caption = " · ".join(filter(None, about))
    status = "" if outcome == "added" or alone else outcome_name(t, outcome)
    said, totals = total_rows(look, game.sides, list(map(t.number, table.totals)), table.winners)
    head: list[ft.Control] = [look.label(caption, 14, look.colors.muted, expand=True)]
    if status:
        color = look.colors.muted if outcome == "unchanged" else look.colors.red
        head.append(look.label(status, 14, color, bold=True))
    parts: list[Part] = [Row(head)]
    for side, row in enumerate(totals):
        parts.append(row)
        if len(game.hands) > 1:
            figures = [
                t.number(scores[side].total if hand.played_by(side) else None)
                for hand, scores in zip(game.hands[:_MOST_HANDS], table.hands, strict=False)
            ]
            hands = " + ".join(figures + ["…"] * (len(game.hands) > _MOST_HANDS))
            parts.append(Box(look.label(hands, 13, look.colors.muted), padding=ft.Padding(left=40)))
    return spoken(f"{' · '.join(filter(None, [caption, status]))}: {said}", stack(parts, 4))


def _known_players(store: Store) -> list[str]:
    return store.recent_names(_MOST_NAMES)


def _names(app: App, current: Import) -> Part:
    """Only the names that are not already a player's."""
    t, look = app.t, app.look
    known = app.read(_known_players)
    strangers = [
        match for match in current.matches if identity(match.player or "") != identity(match.name)
    ]
    if not known or not strangers:
        return None
    strangers.sort(key=lambda match: not match.twins)
    opened = app.local(_Opened)
    rows = [_name(app, current, match, known, opened) for match in strangers[:_MOST_NAMES]]
    return card(look, t("Who is who?"), *rows, spacing=6)


def _name(
    app: App, current: Import, match: Match, known: Sequence[str], opened: _Opened
) -> ft.Control:
    t, look, name = app.t, app.look, match.name
    player = current.names.get(name)
    is_open = opened.name == name
    status = t("Counted as {player}", player=player) if player else t("New player")
    toggle = Call(setattr, opened, "name", "" if is_open else name)
    icon = ft.Icons.HOW_TO_REG if player else ft.Icons.PERSON_ADD_ALT
    row = ListRow(look, name, toggle, icon, status)
    offered = [*match.twins, *filter(None, [player, match.player]), *(known if is_open else ())]
    if not is_open and not match.twins:
        return row
    options: dict[str | None, str] = {one: one for one in offered} | {None: t("Somebody new")}
    chips = choices(look, options, player, lambda one: current.match(app, name, one), f"{name}:")
    return stack([row, Box(chips, padding=ft.Padding(left=8, bottom=6))], 0)


def _reading(app: App, found: Found, current: Import) -> Part:
    """What was made of the file, each with a way to say otherwise."""
    t, look, icons, applied = app.t, app.look, ft.Icons, found.applied
    rows = []

    def row(option: str, title: str, value: str, icon: ft.IconData) -> None:
        rows.append(ListRow(look, title, Call(app.go, f"{START}/change/{option}"), icon, value))

    if applied.rows:
        row("rows", t("Each score is"), t.say(ROW_NAMES[applied.rows]), icons.TABLE_ROWS)
    if applied.dates:
        order = t("The day comes first") if applied.dates == "dmy" else t("The month comes first")
        row("dates", t("Dates"), order, icons.CALENDAR_MONTH)
    if applied.players and len(found.columns) > 2:
        row("players", t("Who played"), ", ".join(applied.players[:12]), icons.GROUP)
    if found.open_rules:
        name = rules_name(t, current.choices.rules or CLASSIC, app.read(Store.house_rules))
        row("rules", t("Rules"), name, icons.MENU_BOOK)
    return card(look, t("How it was read"), *rows, spacing=0) if rows else None


def _done(app: App, current: Import, report: ImportReport) -> ft.Control:
    t, look, icons = app.t, app.look, ft.Icons
    headline, *others = what_happened(t, report)
    centred = ft.TextAlign.CENTER
    said = card(
        look,
        None,
        Box(_stone(104), alignment=CENTER),
        spoken(headline, look.text(headline, 24, bold=True, text_align=centred), live_region=True),
        *(look.text(sentence, 16, text_align=centred) for sentence in others),
        Button(look, t("Undo the import"), Call(current.undo, app), "quiet", icons.UNDO)
        if report.change
        else None,
    )
    places = card(
        look,
        None,
        ListRow(look, t("History"), Call(app.go, "/history"), icons.HISTORY),
        ListRow(look, t("Import more"), Call(app.go, START), icons.DOWNLOAD),
        spacing=0,
    )
    if report.conflicts:
        footer = Button(look, t("Choose a version"), Call(app.go, "/versions"), "main")
    else:
        league = Call(app.go, "/statistics")
        footer = Button(look, t("See the league table"), league, "main", icons.LEADERBOARD)
    body = scrolling(look, [said, places])
    return frame(app, t("Import scores"), body, footer, back=Call(app.go, HOME))
