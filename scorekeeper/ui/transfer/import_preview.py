"""The preview of an import: how the file was read, what would be stored, and storing it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

import flet as ft

from scorekeeper.files.foreign import Choices, DateOrder, Found, Question, Role, Rows, TableStart
from scorekeeper.files.importing import attempt, kind_of
from scorekeeper.games.archive import Archive
from scorekeeper.games.dates import moment_of
from scorekeeper.games.failure import Failure
from scorekeeper.games.players import identity, searchable
from scorekeeper.games.wording.rules import PRESET_NAMES
from scorekeeper.live import imports
from scorekeeper.live.imports import Match
from scorekeeper.locale import Phrase
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.store import BulkChange, ImportReport, Store
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer import import_games
from scorekeeper.ui.transfer.import_games import remark
from scorekeeper.ui.transfer.import_table import ROLE_NAMES, column_title, table_grid
from scorekeeper.ui.widgets.buttons import Button, Chip, ListRow, choices
from scorekeeper.ui.widgets.client_actions import copy_action
from scorekeeper.ui.widgets.layout import Part, card, heading, rule, scrolling, stack

T = TypeVar("T")
START = "/import"
PREVIEW = "/import/preview"
SEND_BACK = "/import/send-back"
LEAGUE_TABLE = "/statistics/just-imported"

_FIRST_GAMES, _MORE_GAMES = 5, 20
_MOST_NAMES = 40
_MOST_REMARKS = 6
_ROW_NAMES: dict[Rows, Phrase] = {
    "hands": Phrase("The points of one hand"),
    "running": Phrase("The total so far"),
    "games": Phrase("The final score of a game"),
    "places": Phrase("A place: 1 is the winner"),
}
_DATE_ORDERS: dict[DateOrder, Phrase] = {
    "dmy": Phrase("The day comes first"),
    "mdy": Phrase("The month comes first"),
}
_ABOUT_ROLES = Phrase(
    "Player: one person’s scores, under their name. "
    "Names and Points: a name in each row, and its score."
)
_LINK_COPIED = Phrase("Copied. Open the installed app, and paste it into Import scores.")


class Plan(NamedTuple):
    """What was read, the games as they would be stored, and what would become of each."""

    found: Found
    archive: Archive
    report: ImportReport


class Preview(Screen):
    """One file on its way in. It has a `plan`, or else a `problem` that a choice may settle."""

    def __init__(self, app: App, source: str, content: bytes) -> None:
        self.app = app
        self.source = source
        self.content = content
        self.choices = Choices()
        self.table: TableStart | None = None
        self.problem: Failure | None = None
        self.plan: Plan | None = None
        self.matches: list[Match] = []
        #: For each name in the file, the player that it stands for. Left out for somebody new.
        self.names: dict[str, str] = {}
        self.bring_back = False
        self.known_players: list[str] = []
        self.rules_names: dict[Rules, str] = {}
        self.opened: object = None  # the column, the name or the setting whose choices are on show
        self.games_shown = _FIRST_GAMES
        self.is_storing = False

    @classmethod
    async def of_file(cls, app: App, source: str, content: bytes) -> "Preview":
        """Raises Failure if the file has no games, no table and no question to show."""
        kind = kind_of(content)
        if kind in ("pdf", "workbook"):
            await app.device.load("pdf_reader" if kind == "pdf" else "workbook_reader")
        elif not content.isascii() or b"\0" in content[:4]:
            await app.device.load("decoding")
        preview = cls(app, source, content)
        await preview.read(Choices())
        problem = preview.problem
        if problem and not preview.table and not isinstance(problem, Question):
            raise problem
        return preview

    def follow(self) -> None:
        t, store = self.app.t, self.app.seat.store
        self.known_players = store.recent_names(_MOST_NAMES)
        self.rules_names = {
            PRESETS[key].rules: t.say(box.name) for key, box in PRESET_NAMES.items()
        }
        self.rules_names |= {house.rules: house.name for house in store.house_rules()}
        if self.plan and not self.is_storing:
            self._make_plan(self.plan.found, self.names)

    def _make_plan(self, found: Found, names: dict[str, str]) -> None:
        """Raises Failure, and changes nothing, if the names seat a player twice."""
        self.plan = Plan(
            found, *imports.preview(self.app.seat.store, found, names, self.bring_back)
        )
        self.names = names

    # Actions

    async def read(self, choices: Choices) -> None:
        app, t = self.app, self.app.t
        async with app.working(t("Reading the file…")):
            outcome, self.table = await app.device.run_in_worker(attempt, self.content, t, choices)
        self.choices, self.opened = choices, None
        self.plan = self.problem = None
        if isinstance(outcome, Failure):
            self.problem = outcome
            return
        asked = {match.name for match in self.matches}
        self.matches = imports.match_names(app.seat.store, outcome)
        names = {
            match.name: self.names[match.name] for match in self.matches if match.name in self.names
        }
        taken = {match.player for match in self.matches} | {*names.values()}
        for name, player, twins in self.matches:
            # Ines is Inès, unless the user says otherwise. Mamy and Mamie are left to them.
            alike = [twin for twin in twins if searchable(twin) == searchable(name)]
            likely = player or next((twin for twin in alike if twin not in taken), None)
            if likely and name not in asked:
                names[name] = likely
                taken.add(likely)
        self._make_plan(outcome, names)

    def toggle(self, part: object) -> None:
        self.opened = None if self.opened == part else part

    async def set_role(self, table: TableStart, column: int, role: Role) -> None:
        roles = (*table.roles[:column], role, *table.roles[column + 1 :])
        await self.read(self.choices._replace(columns=roles))

    def set_player(self, found: Found, name: str, player: str | None) -> None:
        names = {known: self.names[known] for known in self.names if known != name}
        self._make_plan(found, names | {name: player} if player else names)

    def toggle_bring_back(self, found: Found) -> None:
        self.bring_back = not self.bring_back
        self._make_plan(found, self.names)

    def show_more(self) -> None:
        self.games_shown += _MORE_GAMES

    async def store(self, plan: Plan) -> Notice | None:
        """Imports, then opens whatever the user will want next."""
        app, t = self.app, self.app.t
        if self.is_storing:
            return None
        self.is_storing = True
        try:
            async with app.working(t("Adding the games…")):
                report = await imports.import_found(
                    app.seat, plan.found, self.names, self.source, self.bring_back
                )
        finally:
            self.is_storing = False
        app.go(START)  # so that Back leads to the import's Undo, and not to a spent preview
        if report.they_lack:
            app.go(SEND_BACK)
        elif report.conflicts:
            app.go("/versions")
        elif len(plan.archive.games) == 1 and not (plan.archive.book or plan.found.open_rules):
            app.show_board(plan.archive.games[0].id)
        else:
            app.go(LEAGUE_TABLE if report.added else HOME)
        undo = (t("Undo"), Call(undo_import, app, report.change)) if report.change else None
        return Notice(import_games.what_happened(t, report), offer=undo)

    # Drawing

    def draw(self) -> Frame:
        t, look, plan = self.app.t, self.app.look, self.plan
        reading = [self._link_card(), self._table_card(), self._question_card()]
        results: list[Part] = []
        step: tuple[str, Action] | None = None
        if plan:
            results = [self._names_card(plan), self._games_card(plan)]
            if not any(match.twins for match in self.matches):
                results.reverse()
            (reading if look.wide else results).append(self._settings_card(plan.found))
            step = self._next_step(plan)
        elif self.table and self._asked() in ("columns", "players") and not self.choices.columns:
            as_shown = self.choices._replace(columns=self.table.roles)
            step = t("The columns are right"), Call(self.read, as_shown)
        if not any(reading):
            reading, results = results, []
        footer = Button(look, *step, "main") if step else None
        return Frame(t("Preview"), scrolling(look, reading, results), footer, back=self.app.back)

    def _asked(self) -> str | None:
        return self.problem.option if isinstance(self.problem, Question) else None

    def _next_step(self, plan: Plan) -> tuple[str, Action]:
        app, t, report, games = self.app, self.app.t, plan.report, plan.archive.games
        store = Call(self.store, plan)
        if plan.archive.book:  # even with no game to add, it may have news, or lack ours
            return t("Import"), store
        if report.unchanged == len(games) and not report.favourites + report.house_rules:
            if len(games) == 1:
                return t("Open the game"), Call(app.show_board, games[0].id)
            return t("Close"), app.back
        if len(games) == 1 and not games[0].ended and not report.conflicts:
            return t("Carry on with this game"), store
        if report.added and report.added + report.unchanged == len(games):
            return t.plural("Add {n} game", "Add {n} games", report.added), store
        return t("Import"), store

    def _link_card(self) -> Part:
        app, t, look = self.app, self.app.t, self.app.look
        if not (app.device.has_separate_app and self.content.startswith(b"#g=")):
            return None
        link = f"{app.device.site_address}{self.content.decode()}"
        copy = copy_action(app, link, _LINK_COPIED)
        return card(
            look,
            None,
            Button(look, t("Copy for the installed app"), copy, icon=ft.Icons.COPY),
            look.note(
                t("This link opened in the browser, whose games the installed app cannot see.")
            ),
        )

    def _table_card(self) -> Part:
        t, look, table, column = self.app.t, self.app.look, self.table, self.opened
        if table is None:
            return None
        hint: ft.Control = look.note(t("Tap above a column to say what it holds."))
        if isinstance(column, int):
            title = column_title(look, table, column)
            pick = partial(self.set_role, table, column)
            hint = stack(
                [
                    heading(look, t("What is in “{column}”?", column=title), 16),
                    choices(look, self._said(ROLE_NAMES), table.roles[column], pick),
                    look.note(t.say(_ABOUT_ROLES)),
                ]
            )
        problem = None
        if self.problem and self._asked() not in ("rows", "dates"):
            said = self.problem.seen if isinstance(self.problem, Question) else self.problem.phrase
            problem = remark(look, t.say(said))
        return card(
            look, None, problem, table_grid(look, table, column, self.toggle), hint, spacing=8
        )

    def _question_card(self) -> Part:
        """The rows or the dates, where they are asked about or may be what is wrong."""
        t, look, problem = self.app.t, self.app.look, self.problem
        if isinstance(problem, Question) and problem.option == "dates":
            days = [t.date(moment_of(day)) for day in problem.answers]
            options = self._options("dates", dict(zip(_DATE_ORDERS, days, strict=True)), None)
            said = look.note(t.say(problem.seen))
            return card(look, t("Which day is it?"), said, *options, spacing=2)
        if self._asked() == "rows" or (problem and self.choices.rows and not self._asked()):
            options = self._options("rows", self._said(_ROW_NAMES), self.choices.rows)
            return card(look, t("What are these figures?"), *options, spacing=2)
        return None

    def _said(self, names: Mapping[T, Phrase]) -> dict[T, str]:
        return {value: self.app.t.say(name) for value, name in names.items()}

    def _options(self, option: str, names: Mapping[Any, str], chosen: object) -> list[Part]:
        """A row for each value of this field of the choices."""
        rows: list[Part] = []
        for value, name in names.items():
            read = Call(self.read, self.choices._replace(**{option: value}))
            rows.append(ListRow(self.app.look, name, read, selected=value == chosen))
        return rows

    def _settings_card(self, found: Found) -> Part:
        """What was made of the file, each with a way to say otherwise."""
        t, look = self.app.t, self.app.look
        rules = (self.choices.rules or CLASSIC) if found.open_rules else None
        settings: list[tuple[str, str, Mapping[Any, str], object]] = [
            ("rows", t("Each score is"), self._said(_ROW_NAMES), found.applied.rows),
            ("dates", t("Dates"), self._said(_DATE_ORDERS), found.applied.dates),
            ("rules", t("Rules"), self.rules_names, rules),
        ]
        parts: list[Part] = []
        for option, title, names, chosen in settings:
            if chosen:
                parts.append(ListRow(look, title, Call(self.toggle, option), detail=names[chosen]))
            if self.opened == option:
                parts += self._options(option, names, chosen)
        return card(look, t("How it was read"), *parts, spacing=0) if parts else None

    def _games_card(self, plan: Plan) -> ft.Control:
        t, look, (found, archive, report) = self.app.t, self.app.look, plan
        headline, *others = import_games.what_will_happen(t, report)
        about = " · ".join(filter(None, [self.source[:80], import_games.period(t, found.games)]))
        lines = [heading(look, headline, 22), *map(look.text, others), look.note(about)]
        parts: list[Part] = [stack(lines, 2), self._deleted_games(plan)]
        parts += [remark(look, text) for text in self._remarks(plan)[:_MOST_REMARKS]]
        games = list(zip(archive.games, report.outcomes, strict=False))
        games = [(game, outcome) for game, outcome in games if game.id not in report.deleted_here]
        games.sort(key=lambda pair: pair[1] == "unchanged")
        for game, outcome in games[: self.games_shown]:
            own_cars = look._replace(cars=self.app.seat.store.cars(game.sides))
            is_dated = game.is_dated or outcome != "added"
            parts += [rule(look), import_games.game_lines(own_cars, game, outcome, is_dated)]
        if left := len(games[self.games_shown :]):
            more = t.plural("{n} more game", "{n} more games", left)
            parts.append(Button(look, more, self.show_more, "quiet", ft.Icons.EXPAND_MORE))
        return card(look, None, *parts)

    def _deleted_games(self, plan: Plan) -> Part:
        t, look, count = self.app.t, self.app.look, len(plan.report.deleted_here)
        if not count and not self.bring_back:
            return None
        toggle = Call(self.toggle_bring_back, plan.found)
        said = t.plural(
            "{n} game in this copy was deleted here.",
            "{n} games in this copy were deleted here.",
            count,
        )
        chip = Chip(look, t("Bring back the deleted games"), toggle, self.bring_back)
        return stack([look.text(said) if count else None, chip], 6)

    def _remarks(self, plan: Plan) -> list[str]:
        t, (found, archive, report) = self.app.t, plan
        remarks = list(found.contents.remarks)
        remarks += [
            warning.message for game in found.contents.readings for warning in game.warnings
        ]
        if report.conflicts:
            remarks.append(t("Both versions will be kept until you choose one."))
        if about_rules := imports.rules_remark(self.app.seat.store, found, archive, t):
            remarks.append(about_rules)
        outcomes = zip(found.games, report.outcomes, strict=False)
        if undated := sum(not game.is_dated and outcome == "added" for game, outcome in outcomes):
            remarks.append(
                t.plural(
                    "{n} game has no date, and will take today’s. You can change it afterwards.",
                    "{n} games have no date, and will take today’s. You can change it afterwards.",
                    undated,
                )
            )
        return remarks

    def _names_card(self, plan: Plan) -> Part:
        """Only the names that are not already a player's."""
        t, look = self.app.t, self.app.look
        strangers = [
            match for match in self.matches if identity(match.player or "") != identity(match.name)
        ]
        if not self.known_players or not strangers:
            return None
        strangers.sort(key=lambda match: not match.twins)
        parts: list[Part] = []
        for name, likely, twins in strangers[:_MOST_NAMES]:
            player = self.names.get(name)
            status = t("Counted as {player}", player=player) if player else t("New player")
            icon = ft.Icons.HOW_TO_REG if player else ft.Icons.PERSON_ADD_ALT
            is_open = self.opened == ("name", name)
            parts.append(ListRow(look, name, Call(self.toggle, ("name", name)), icon, status))
            offered = [*twins, *filter(None, [player, likely])]
            if is_open:
                offered += self.known_players
            if twins or is_open:
                options: dict[str | None, str] = {known: known for known in offered}
                options[None] = t("Somebody new")
                pick = partial(self.set_player, plan.found, name)
                parts.append(choices(look, options, player, pick, f"{name}:"))
        return card(look, t("Who is who?"), *parts, spacing=6)


async def undo_import(app: App, change: BulkChange) -> Notice:
    """Takes a whole import back. Raises Failure if part of it has been changed since."""
    t = app.t
    await app.seat.write(Store.take_back, change)
    app.go(START)
    return Notice(t("The import was undone."))
