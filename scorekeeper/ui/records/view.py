"""Which games the record book's pages count, and the chips that choose them."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.games.record_book import ALL_TIME, Period, Ranking
from scorekeeper.games.wording.records import day_name, period_name
from scorekeeper.ui.look import Call
from scorekeeper.ui.records.day_field import day_field, today, typed_days
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import DARK
from scorekeeper.ui.widgets.buttons import Chip, flow
from scorekeeper.ui.widgets.layout import Part, beside, card, stack


class View:
    """Shared by the book and the pages opened from it. It starts on this year, if it can."""

    def __init__(self, app: App, imported: Sequence[str] = ()) -> None:
        self.app = app
        self.period = ALL_TIME
        if not imported and today().year in app.seat.store.years():
            self.period = Period.of_year(today().year)
        self.only = imported or None  # ids of games, until a period is chosen
        self.by: Ranking = "wins"
        self.shows_every_choice = False
        self.typed = ["", ""]  # the first day and the last

    def choose(self, period: Period) -> None:
        self.period, self.only = period, None
        self.shows_every_choice = False
        self.typed = ["", ""]

    def rank(self, by: Ranking) -> None:
        self.by = by

    def toggle_choices(self) -> None:
        self.shows_every_choice = not self.shows_every_choice

    def type_day(self, end: int, text: str) -> None:
        self.typed[end] = text
        start, stop = map(self._days, self.typed)
        if start and stop and start.first <= stop.last:
            self.period, self.only = Period(start.first, stop.last), None

    def name(self) -> str:
        t = self.app.t
        return t("Just imported") if self.only else period_name(t, self.period)

    def chips(self) -> Part:
        """Drawn against the sky."""
        t, look = self.app.t, self.app.look._replace(colors=DARK)
        years = self.app.seat.store.years()
        if not years:
            return None
        if not self.shows_every_choice:
            years = years[: 4 if look.wide else 1]
        if self.period.year and self.period.year not in years:
            years[-1] = self.period.year
        offered = [*map(Period.of_year, years), ALL_TIME]
        chosen = None if self.only else self.period
        chips = [
            Chip(look, period_name(t, period), Call(self.choose, period), period == chosen)
            for period in offered
        ]
        name = t("Other dates")
        text = name if look.width >= 380 * look.scale else "…"
        chips.append(Chip(look, text, self.toggle_choices, self.period not in offered, name=name))
        row = flow(chips, alignment=ft.MainAxisAlignment.CENTER)
        return stack([row, self._two_dates() if self.shows_every_choice else None])

    def _days(self, text: str) -> Period | None:
        return typed_days(self.app, text, today().year) if text.strip() else ALL_TIME

    def _two_dates(self) -> ft.Control:
        t, look = self.app.t, self.app.look

        def field(end: int, label: str, when_empty: str) -> ft.Control:
            text, read_as = self.typed[end], None
            if days := self._days(text):
                read_as = when_empty if days == ALL_TIME else day_name(t, days[end])
            return day_field(self.app, label, text, lambda text: self.type_day(end, text), read_as)

        fields = [
            field(0, t("From"), t("The very first game")),
            field(1, t("To"), t("The latest game")),
        ]
        start, stop = map(self._days, self.typed)
        warning = None
        if start and stop and start.first > stop.last:
            warning = look.text(t("The second date is before the first."), 15, look.colors.red)
        return card(look, None, beside(look, fields), warning)
