"""A game from an old notebook, entered by its result; and any game's date and title."""

from collections.abc import Hashable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games import edits
from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings, top_sides
from scorekeeper.games.wording.records import day_name
from scorekeeper.games.wording.scores import verdict
from scorekeeper.live import records
from scorekeeper.locale import Phrase, Translator, calendar_day
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.store import Store
from scorekeeper.text.numbers import read_whole
from scorekeeper.ui import game_actions
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.records.day_field import day_field, how_to_type, in_figures, today, typed_days
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import GOLD, LIGHT
from scorekeeper.ui.widgets.buttons import Button, choices, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, card, scrolling, spoken, stack
from scorekeeper.ui.widgets.seating import Seating, seating_card

# Each side's name, in the order of the seats, under a key that follows the side if it moves.
Sides = Mapping[Hashable, str]


@dataclass
class ResultForm:
    """Who won, and the totals as typed."""

    in_races: bool = False
    totals: dict[Hashable, str] = field(default_factory=dict)
    winners: set[Hashable] = field(default_factory=set)  # as tapped; with none, the top total wins

    @property
    def rules(self) -> Rules:
        return PRESETS["dujardin-race"].rules if self.in_races else CLASSIC

    def count_in(self, races: bool) -> None:
        self.in_races = races

    def toggle_winner(self, key: Hashable) -> None:
        self.winners ^= {key}

    def read(self, sides: Sides) -> tuple[list[int | None], list[int] | None]:
        """The totals, and the winners if they were tapped. Raises Failure."""
        totals = []
        for key, name in sides.items():
            text = self.totals.get(key, "").strip()
            totals.append(read_whole(text))
            if text and totals[-1] is None:
                phrase = Phrase("The total for {name} is not a number.", name=name)
                raise Failure("not_a_number", phrase)
        return totals, self._tapped(sides) or None

    def card(self, look: Look, sides: Sides, last: Part = None) -> ft.Control:
        t = look.t
        totals = [read_whole(self.totals.get(key, "")) for key in sides]
        top = top_sides(totals)
        winners = self._tapped(sides) or top
        rows = [
            self._row(look, seat, key, sides[key], seat in winners)
            for seat, key in enumerate(sides)
        ]
        remark: ft.Control = look.note(t("Tap the winner, or several for a shared win."))
        if None not in totals and not set(winners) <= set(top):
            doubt = t("The winner that you tapped does not have the highest total.")
            remark = spoken(doubt, look.text(doubt, 14, look.colors.red))
        units = {False: t("Points"), True: t("Races won")}
        counting = choices(look, units, self.in_races, self.count_in, t("Counted in"))
        return card(look, t("Who won?"), *rows, remark, counting, last)

    def _tapped(self, sides: Sides) -> list[int]:
        return [seat for seat, key in enumerate(sides) if key in self.winners]

    def _row(self, look: Look, seat: int, key: Hashable, name: str, won: bool) -> ft.Control:
        t = look.t
        ink = LIGHT.ink if won else look.colors.ink
        shown: list[ft.Control] = [
            car(look, seat, 36, look.color(seat, LIGHT if won else None)),
            look.label(name, 16, ink, bold=True, expand=True),
            Icon(ft.Icons.EMOJI_EVENTS if won else ft.Icons.EMOJI_EVENTS_OUTLINED, color=ink),
        ]
        winner = tappable(
            look,
            t("Winner: {name}", name=name),
            Call(self.toggle_winner, key),
            Row(shown, spacing=8),
            selected=won,
            padding=ft.Padding.symmetric(horizontal=10, vertical=14),
            border_radius=12,
            bgcolor=GOLD if won else look.colors.key,
        )
        label, text = t("Total {n}", n=seat + 1), self.totals.get(key, "")
        total = Field(look, label, text, lambda text: self.totals.update({key: text}), "signed")
        if look.cramped:
            return stack([winner, total], 8)
        return Row([Box(winner, expand=True), Box(total, width=104 * look.scale)], spacing=8)


@dataclass
class WhenForm:
    """A game's date and title, as typed."""

    usual_day: date  # what an empty date field means
    day: str = ""
    title: str = ""

    def type_day(self, text: str) -> None:
        self.day = text

    def type_title(self, text: str) -> None:
        self.title = text

    def read_day(self, app: App) -> date:
        """Raises Failure if it is no date, or one to come."""
        day = self._day(app)
        if day is None:
            raise Failure("no_date", how_to_type(app))
        if day > today() and day != self.usual_day:
            raise Failure("no_date", Phrase("{date} is still to come.", date=day_name(app.t, day)))
        return day

    def card(self, app: App) -> ft.Control:
        t, look = app.t, app.look
        day = self._day(app)
        read_as = day_name(t, day) if day else None
        if not self.day.strip():
            read_as = t("If left empty: {date}", date=read_as)
        title = Field(look, t("Title"), self.title, self.type_title)
        return card(
            look,
            t("When was it?"),
            day_field(app, t("Date"), self.day, self.type_day, read_as),
            stack([title, look.note(t("A title, if you like: “Christmas at Granny’s”."))], 4),
            spacing=16,
        )

    def _day(self, app: App) -> date | None:
        if not self.day.strip():
            return self.usual_day
        days = typed_days(app, self.day, self.usual_day.year)
        return days.first if days else None


class AddPastGame(Screen):
    """It starts with the players, the date and the way of counting of the last past game."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.seating = Seating()
        self.result = ResultForm()
        self.when = WhenForm(today())
        self.shows_seating = True
        if last := records.last_past_game(app.seat.store):
            self._start_after(last)

    def _start_after(self, last: Game) -> None:
        self.seating = Seating.of(last.sides)
        self.result = ResultForm(last.rules.counts_races)
        self.when = WhenForm(calendar_day(last.started_at))
        self.shows_seating = False

    def follow(self) -> None:
        self.seating.follow(self.app.seat.store)

    def shown_cars(self) -> tuple[Car, ...]:
        return self.seating.cars(self.app.seat.store)

    def show_seating(self) -> None:
        self.shows_seating = True

    async def save(self, game: Game) -> Notice:
        t = self.app.t
        undo = Call(self.take_out, game.id, self.seating, self.result, self.when)
        await self.app.seat.write(records.add_past_game, game)
        self._start_after(game)
        self.follow()
        return Notice(t("Added: {result}.", result=_outcome(t, game)), offer=(t("Undo"), undo))

    async def take_out(
        self, game_id: str, seating: Seating, result: ResultForm, when: WhenForm
    ) -> Notice:
        t = self.app.t
        await self.app.seat.write(Store.delete, game_id)
        self.seating, self.result, self.when = seating, result, when
        return Notice(t("That game is taken out. Correct it, and save it again."))

    def draw(self) -> Frame:
        app = self.app
        t, look = app.t, app.look
        try:
            game = self._game()
            footer = _footer(look, _outcome(t, game), Call(self.save, game))
        except Failure as failure:
            footer = _footer(look, t.say(failure.phrase), None)
        if self.shows_seating:
            first = seating_card(app, self.seating, t("Who played?"))
            second = [self.result.card(look, self._sides()), self.when.card(app)]
        else:
            others = Button(look, t("Other players"), self.show_seating, "quiet", ft.Icons.GROUP)
            first = self.result.card(look, self._sides(), others)
            second = [self.when.card(app)]
        return Frame(t("Add a past game"), scrolling(look, [first], second), footer, back=app.back)

    def _sides(self) -> Sides:
        return {row: self.seating.name_of(self.app.t, row) for row in self.seating.rows}

    def _game(self) -> Game:
        """Raises Failure, saying what is missing."""
        if not all(row.players for row in self.seating.rows):
            raise Failure("incomplete", Phrase("Choose who played."))
        sides = self.seating.sides(self.app.t)
        totals, winners = self.result.read(self._sides())
        if not winners and not top_sides(totals):
            raise Failure("incomplete", Phrase("Type the totals, or tap the winner."))
        day, title = self.when.read_day(self.app), self.when.title
        return edits.past_game(
            sides, totals, winners, day=day, title=title, rules=self.result.rules
        )


class GameDetails(GameScreen):
    """Saves only what was changed here, so that another screen's change stays."""

    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        app.seat.require_host()
        game = self.scored.game
        day, totals = calendar_day(game.started_at), game.result or ()
        self.when = WhenForm(day, in_figures(app, day), game.title)
        self.result = ResultForm(game.rules.counts_races)
        for seat, total in enumerate(totals):
            self.result.totals[seat] = "" if total is None else str(total)
        if game.winners and game.winners != top_sides(totals):
            self.result.winners = set(game.winners)
        self.first_title = game.title
        self.first_result = deepcopy(self.result)

    async def save(self) -> Notice:
        app, t = self.app, self.app.t
        step = await app.seat.table.change(self.game_id, "change_details", self._edited)
        app.show_board(self.game_id)
        said = t("Saved: {result}.", result=_outcome(t, step.game)) if step else ""
        return game_actions.announce(app, step, said)

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        game = self.scored.game
        try:
            footer = _footer(look, _outcome(t, self._edited(game)), self.save)
        except Failure as failure:
            footer = _footer(look, t.say(failure.phrase), None)
        when = self.when.card(self.app)
        if game.result is None:
            return Frame(t("Date and title"), scrolling(look, [when]), footer, back=self.back)
        body = scrolling(look, [self.result.card(look, _by_seat(game))], [when])
        return Frame(t("Result, date and title"), body, footer, back=self.back)

    def _edited(self, game: Game) -> Game:
        if (day := self.when.read_day(self.app)) != self.when.usual_day:
            game = edits.set_date(game, day)
        if self.when.title != self.first_title:
            game = edits.set_title(game, self.when.title)
        if self.result != self.first_result:
            same_unit = self.result.in_races == game.rules.counts_races
            rules = None if same_unit else self.result.rules
            game = edits.set_result(game, *self.result.read(_by_seat(game)), rules=rules)
        return game


def _by_seat(game: Game) -> Sides:
    return {seat: side.name for seat, side in enumerate(game.sides)}


def _outcome(t: Translator, game: Game) -> str:
    """'Léa wins, 14 Jul 1998' for a past game, and the title and the date for another."""
    what = game.title if game.result is None else verdict(t, game, standings(game).winners)
    return ", ".join(filter(None, [what, t.date(game.started_at)]))


def _footer(look: Look, said: str, save: Action | None) -> ft.Control:
    t = look.t
    words = spoken(said, look.text(said, 15, max_lines=4), live_region=True)
    button = Button(look, t("Save"), save, "main", ft.Icons.CHECK)
    return stack([words, button], 6) if look.cramped else Row([Box(words, expand=True), button])
