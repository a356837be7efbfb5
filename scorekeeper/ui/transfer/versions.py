"""A game that was changed both here and elsewhere: the user chooses a version."""

from datetime import datetime
from itertools import zip_longest

import flet as ft

from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.games.dates import moment_of
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import describe_rules, hand_name
from scorekeeper.locale import Translator, calendar_day
from scorekeeper.scoring.rules import Rules
from scorekeeper.store import BulkChange, Conflict, Store
from scorekeeper.ui.look import Call
from scorekeeper.ui.screen import Frame, Notice, Redirect, Screen, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import GAP, beside, card, rule, scrolling, spoken, stack

HANDS_LISTED = 3


class Versions(Screen):
    """One conflict at a time. The last choice can be undone from here."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.conflicts: list[Conflict] = []
        self.last_choice: BulkChange | None = None
        self.cars = DEFAULT_CARS
        self.saved_rules: list[HouseRules] = []

    def follow(self) -> None:
        store = self.app.seat.store
        self.conflicts = store.conflicts()
        self.last_choice = store.last_change("version")
        if self.conflicts:
            self.cars = store.cars(self.conflicts[0].kept.sides)
            self.saved_rules = store.house_rules()
        elif not self.last_choice:
            raise Redirect("/history")

    def shown_rules(self) -> Rules | None:
        return self.conflicts[0].kept.rules if self.conflicts else None

    def shown_cars(self) -> tuple[Car, ...]:
        return self.cars

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        tools: list[Tool] = []
        if self.last_choice:
            undo = Call(self.undo, self.last_choice)
            tools.append((ft.Icons.UNDO, t("Undo the last choice"), undo))
        parts: list[ft.Control] = [look.text(t("There is no choice left to make."), 18, bold=True)]
        if self.conflicts:
            parts = self._question(self.conflicts[0])
        body = scrolling(look, parts, broad=True)
        return Frame(t("Two versions"), body, back=self.app.back, tools=tools)

    def _question(self, conflict: Conflict) -> list[ft.Control]:
        t, look = self.app.t, self.app.look
        question = t("Which version is right?")
        why = t("The other goes to Deleted games.")
        if later := len(self.conflicts) - 1:
            why += " " + t.plural("{n} more choice follows.", "{n} more choices follow.", later)
        heading = stack([look.text(question, 18, bold=True), look.note(why)], 2)
        keep = Button(look, t("Keep this one"), Call(self.choose, conflict, False))
        take = Button(look, t("Take this one"), Call(self.choose, conflict, True))
        cards = [
            self._card(t("On this device"), conflict.kept, conflict.other, keep),
            self._card(t("From a file or another device"), conflict.other, conflict.kept, take),
        ]
        if look.wide:
            cards = [beside(look, cards, GAP)]
        return [spoken(f"{question} {why}", heading), *cards]

    def _card(self, title: str, game: Game, other: Game, button: ft.Control) -> ft.Control:
        t, look = self.app.t, self.app.look
        result = standings(game)
        totals = [t.number(total) for total in result.totals]
        said, rows = total_rows(look, game.sides, totals, result.winners)
        when = _changed(t, game.changed_at)
        differences = _differences(t, game, other, self.saved_rules)
        details = [look.text(line, 15, bold=True) for line in differences]
        summary = spoken(
            ". ".join([f"{title}: {said}", *differences, when]),
            stack([*rows, rule(look), *details, look.note(when)], 5),
        )
        return card(look, title, summary, button, spacing=8)

    async def choose(self, conflict: Conflict, other: bool) -> Notice:
        t, seat = self.app.t, self.app.seat
        change = await seat.write(Store.choose, conflict, other)
        if other:
            said = t("The other version now counts. This device’s is in Deleted games.")
        else:
            said = t("This device’s version stays. The other is in Deleted games.")
        if seat.store.conflicts():  # the screen now shows the next one
            said = t("Previous choice: {outcome}", outcome=said)
        else:
            self.app.go("/history")
        return Notice(said, offer=(t("Undo"), Call(self.undo, change)) if change else None)

    async def undo(self, change: BulkChange) -> None:
        await self.app.seat.write(Store.take_back, change)
        self.app.go("/versions")


def _changed(t: Translator, moment: datetime) -> str:
    if moment == moment_of(calendar_day(moment)):  # a date with no time
        return t("Changed on {date}", date=t.date(moment))
    time = f"{moment.astimezone():%H:%M}"
    return t("Changed on {date} at {time}", date=t.date(moment), time=time)


def _differences(t: Translator, game: Game, other: Game, saved: list[HouseRules]) -> list[str]:
    """What `game` says wherever `other` says something else, apart from names and totals."""
    lines = []
    if game.title != other.title:
        lines.append(game.title or t("No title"))
    if t.date(game.started_at) != t.date(other.started_at):
        lines.append(t("Played on {date}", date=t.date(game.started_at)))
    if (game.rules, game.race) != (other.rules, other.race):
        lines.append(describe_rules(t, game.rules, game.race, saved))
    if game.first_dealer != other.first_dealer:
        dealer = game.sides[game.first_dealer.side].players[game.first_dealer.player]
        lines.append(t("{name} dealt first.", name=dealer).removesuffix("."))
    if any(
        ours.start != theirs.start for ours, theirs in zip(game.sides, other.sides, strict=False)
    ):
        starts = " – ".join(t.number(side.start) for side in game.sides)
        lines.append(t("Head start: {starts}", starts=starts))
    if game.ended != other.ended:
        lines.append(t("The game is over") if game.ended else t("The game is still on"))
    return lines + _different_hands(t, game, other)


def _different_hands(t: Translator, game: Game, other: Game) -> list[str]:
    pairs = zip_longest([hand.facts for hand in game.hands], [hand.facts for hand in other.hands])
    different = [index for index, (ours, theirs) in enumerate(pairs) if ours != theirs]
    scores = standings(game).hands
    lines = []
    for index in different[:HANDS_LISTED]:
        points = t("not played")
        if index < len(scores):
            points = " – ".join(t.number(side.total) for side in scores[index])
        hand = hand_name(t, game.rules, index + 1)
        lines.append(t("{place}: {problem}", place=hand, problem=points))
    if more := len(different[HANDS_LISTED:]):
        lines.append(t.plural("{n} more hand differs", "{n} more hands differ", more))
    return lines
