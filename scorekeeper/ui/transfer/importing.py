"""An import in the app, from the file chosen to its Undo. The screens only draw this."""

from dataclasses import dataclass, field
from typing import Any

from scorekeeper.files.foreign import Choices, Found, Question
from scorekeeper.files.importing import kind_of, read_whole
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.players import searchable
from scorekeeper.live import imports
from scorekeeper.live.imports import Match
from scorekeeper.locale import Translator
from scorekeeper.store import ImportReport
from scorekeeper.ui.look import Call
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.transfer.transfers import say_working

START = "/import"
PREVIEW = "/import/preview"
FIRST_GAMES_SHOWN = 5


@dataclass
class Import:
    """One file on its way in. It has a `question` to answer, or else what was `found`."""

    source: str = ""
    content: bytes = b""
    choices: Choices = field(default_factory=Choices)
    question: Question | None = None
    found: Found | None = None
    matches: list[Match] = field(default_factory=list)
    #: For each name in the file, the player that it stands for. Left out for somebody new.
    names: dict[str, str] = field(default_factory=dict)
    #: What was stored, once it has been.
    report: ImportReport | None = None
    busy: bool = False
    games_shown: int = FIRST_GAMES_SHOWN
    _previewed: tuple[int, Archive, ImportReport] | None = None

    def preview(self, app: App) -> tuple[Archive, ImportReport]:
        """The games as they would be stored now, and what would become of each."""
        assert self.found
        if self._previewed is None or self._previewed[0] != app.seat.changes:
            previewed = imports.preview(app.seat.store, self.found, self.names)
            self._previewed = (app.seat.changes, *previewed)
        return self._previewed[1:]

    async def read(self, app: App, choices: Choices) -> None:
        """Reads the file with these choices. After a Failure, all is as it was."""
        t = app.t
        await say_working(app, t("Reading the file…"))
        try:
            found = await app.device.run_in_worker(read_whole, self.content, t, choices)
        except Question as question:
            self.question, self.found = question, None
        else:
            self._take(app, found)
        self.choices, app.notice = choices, None

    async def answer(self, app: App, option: str, value: Any) -> None:
        await self.read(app, self.choices._replace(**{option: value}))

    def _take(self, app: App, found: Found) -> None:
        asked = {match.name for match in self.matches}
        self.question, self.found, self._previewed = None, found, None
        self.matches = imports.match_names(app.seat.store, found)
        in_file = {match.player for match in self.matches}
        for name, player, twins in self.matches:
            # Ines is Inès, unless the user says otherwise. Mamy and Mamie are left to them.
            alike = (one for one in twins if searchable(one) == searchable(name))
            likely = player or next((one for one in alike if one not in in_file), None)
            if likely and name not in asked:
                self.names[name] = likely
                in_file.add(likely)

    def match(self, app: App, name: str, player: str | None) -> None:
        """Makes `name` stand for `player`, or for somebody new. Raises Failure for a twin seat."""
        assert self.found
        names = {old: new for old, new in (self.names | {name: player or ""}).items() if new}
        previewed = imports.preview(app.seat.store, self.found, names)
        self.names, self._previewed = names, (app.seat.changes, *previewed)

    async def store(self, app: App) -> None:
        if self.busy or self.report or not self.found:
            return
        t, self.busy = app.t, True
        try:
            games = self.preview(app)[0].games
            await say_working(app, t("Adding the games…"))
            self.report = report = await imports.import_found(app.seat, self.found, self.names)
        finally:
            self.busy = False
        app.notice = None
        if len(games) == 1 and not report.conflicts:
            app.show_board(games[0].id)
            undo = (t("Undo"), Call(self.undo, app)) if report.change else None
            app.notice = Notice(" ".join(what_happened(t, report)), offer=undo)

    async def undo(self, app: App) -> None:
        """Takes the whole import back, and returns to its preview."""
        t, report = app.t, self.report
        if report and report.change:
            self.report = None
            try:
                await app.seat.take_back(report.change)
            except Failure:
                self.report = report
                raise
            app.go(PREVIEW)
            app.notice = Notice(t("The import was undone."))


def current_import(app: App) -> Import:
    """With no content until a file is chosen."""
    return app.kept(Import, Import)


async def start_import(app: App, source: str, content: bytes) -> None:
    """Shows the preview, or a first question. Raises Failure if the file cannot be read."""
    app.seat.require_host()
    kind = kind_of(content)
    if kind in ("pdf", "workbook"):
        await app.device.load("pdf_reader" if kind == "pdf" else "workbook_reader")
    started = Import(source, content)
    await started.read(app, Choices())
    app.forget(Import)
    app.kept(Import, lambda: started)
    app.go(PREVIEW)


def what_happened(t: Translator, report: ImportReport) -> list[str]:
    """A sentence for each kind of outcome that the import had."""
    extras = report.favourites + report.house_rules
    sentences = [
        (report.added, t.plural("{n} game added.", "{n} games added.", report.added)),
        (
            report.replaced,
            t.plural(
                "{n} game brought up to date.", "{n} games brought up to date.", report.replaced
            ),
        ),
        (
            report.undeleted,
            t.plural(
                "{n} game came back from the bin.",
                "{n} games came back from the bin.",
                report.undeleted,
            ),
        ),
        (
            report.conflicts,
            t.plural(
                "{n} game now has two versions, for you to choose from.",
                "{n} games now have two versions, for you to choose from.",
                report.conflicts,
            ),
        ),
        (
            report.unchanged,
            t.plural(
                "{n} game was already here.", "{n} games were already here.", report.unchanged
            ),
        ),
        (extras, t("Favourites and house rules added: {n}.", n=extras)),
    ]
    return [sentence for count, sentence in sentences if count] or [t("Nothing was changed.")]
