"""Seating players: the form's state and its card, for a new game and a past one alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from math import ceil
from random import Random

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Row
from scorekeeper.games.cars import Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, Side, one_line
from scorekeeper.games.players import identity, searchable
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES
from scorekeeper.store import Store
from scorekeeper.ui.look import TOUCH, Action, Call, Look
from scorekeeper.ui.names import name_error, refuse_twins, side_from
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, IconButton, PlayerChip, choices, flow
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import card, rule, stack

PAIR = 2
NAMES_OFFERED = 9
COMPLETIONS_OFFERED = 3


@dataclass(eq=False)
class SideRow:
    """One side's names, as typed. It is the same object wherever the side is moved."""

    names: list[str]

    @property
    def players(self) -> list[str]:
        return [name for name in map(one_line, self.names) if name]


Place = tuple[SideRow, int]  # a side, and one of its fields


@dataclass(eq=False)
class Seating:
    """Who plays. Its screen calls `follow` from its own."""

    rows: list[SideRow] = field(default_factory=lambda: [SideRow([""]), SideRow([""])])
    teams: bool = False
    known: list[str] = field(default_factory=list)  # the store's players, the latest first
    typing_at: Place | None = None

    @classmethod
    def of(cls, sides: Sequence[Side]) -> "Seating":
        rows = [SideRow(list(side.players)) for side in sides]
        names = [name for side in sides for name in side.players]
        return cls(rows, any(side.is_team for side in sides), names)

    def follow(self, store: Store) -> None:
        """Reads the known players, and takes the new name of any who was renamed meanwhile."""
        before = self.known
        self.known = store.recent_names(-1)
        for name in set(before) - set(self.known):
            if place := self._place_of(name):
                row, index = place
                row.names[index] = store.current_name(name)

    def players(self) -> list[str]:
        """The names given so far, in their order round the table: partners sit apart."""
        rounds = zip_longest(*(row.players for row in self.rows))
        return [name for names in rounds for name in names if name]

    def title_of(self, t: Translator, row: SideRow) -> str:
        """'Player 2' or 'Team 2'."""
        number = self.rows.index(row) + 1
        return t("Team {n}", n=number) if self.teams else t("Player {n}", n=number)

    def name_of(self, t: Translator, row: SideRow) -> str:
        return " & ".join(row.players) or self.title_of(t, row)

    def sides(self, t: Translator) -> tuple[Side, ...]:
        """Raises Failure if a name is too long, or is there twice."""
        sides = tuple(side_from(row.names, self.teams, self.title_of(t, row)) for row in self.rows)
        refuse_twins(sides)
        return sides

    def cars(self, store: Store) -> tuple[Car, ...]:
        drivers = [tuple(name[:MAX_NAME] for name in row.players[:1]) for row in self.rows]
        return store.cars([Side(players=driver) if driver else None for driver in drivers])

    def is_seated(self, name: str) -> bool:
        return self._place_of(name) is not None

    def offers(self) -> list[str]:
        """The latest players: at a full table, only those who are at it."""
        if len(self.rows) == MAX_SIDES and not self._place_of(""):
            return list(filter(self.is_seated, self.known[:NAMES_OFFERED]))
        return self.known[:NAMES_OFFERED]

    def completions(self, row: SideRow) -> list[str]:
        """The known players, not yet seated, whose name starts with what this row is typing."""
        if self.typing_at is None or self.typing_at[0] is not row:
            return []
        begun = searchable(row.names[self.typing_at[1]])
        fitting = [name for name in self.known if begun and searchable(name).startswith(begun)]
        return [name for name in fitting if not self.is_seated(name)][:COMPLETIONS_OFFERED]

    def type(self, row: SideRow, index: int, text: str) -> None:
        row.names[index] = text
        self.typing_at = (row, index)

    def complete(self, name: str) -> None:
        if self.typing_at:
            self.type(*self.typing_at, name)
        self.typing_at = None

    def toggle(self, name: str) -> None:
        """Unseats a player, or seats them in the first free place, adding a side if need be."""
        self.typing_at = None
        if seated := self._place_of(name):
            row, index = seated
            row.names[index] = ""
            if not row.players and len(self.rows) > MIN_SIDES:
                self.rows.remove(row)
            return
        if not self._place_of(""):
            self.add_side()
        if free := self._place_of(""):
            row, index = free
            row.names[index] = name

    def set_teams(self, teams: bool) -> None:
        """Everybody keeps their seat round the table."""
        if teams == self.teams:
            return
        players = self.players()
        sides = ceil(len(players) / PAIR) if teams else len(players)
        if sides > MAX_SIDES:
            too_many = Phrase("At most {n} can play alone. Remove somebody first.", n=MAX_SIDES)
            raise Failure("limit", too_many)
        self.teams = teams
        self._deal(players, max(sides, MIN_SIDES))

    def shuffle(self, t: Translator) -> Notice:
        """Draws the teams, or the order of the seats, at random."""
        undo = self._undo(t)
        # Not the module's generator, which a start from a snapshot would leave in the same state.
        random = Random()
        players = self.players()
        if self.teams:
            self._deal(random.sample(players, len(players)), len(self.rows))
            return Notice(t("Teams drawn."), offer=undo)
        random.shuffle(self.rows)
        self.rows.sort(key=lambda row: not row.players)
        return Notice(t("Seats drawn."), offer=undo)

    def move_up(self, row: SideRow) -> None:
        index = self.rows.index(row)
        self.rows.insert(max(index - 1, 0), self.rows.pop(index))

    def add_side(self) -> None:
        if len(self.rows) < MAX_SIDES:
            self.rows.append(SideRow([""] * (PAIR if self.teams else 1)))

    def add_partner(self, row: SideRow) -> None:
        if len(row.names) < MAX_PLAYERS:
            row.names.append("")

    def remove(self, t: Translator, row: SideRow) -> Notice | None:
        if len(self.rows) == MIN_SIDES or row not in self.rows:
            return None
        undo = self._undo(t)
        self.rows.remove(row)
        if not row.players:
            return None
        return Notice(t("Removed: {names}.", names=t.listed(row.players)), offer=undo)

    def _undo(self, t: Translator) -> tuple[str, Action]:
        return t("Undo"), Call(setattr, self, "rows", list(self.rows))

    def _deal(self, players: list[str], sides: int) -> None:
        dealt = [players[side::sides] for side in range(sides)]
        least = PAIR if self.teams else 1
        self.rows = [SideRow(names + [""] * (least - len(names))) for names in dealt]

    def _place_of(self, name: str) -> Place | None:
        for row in self.rows:
            for index, text in enumerate(row.names):
                if identity(text) == identity(name):
                    return row, index
        return None


def seating_card(app: App, seating: Seating, title: str, *more: ft.Control) -> ft.Control:
    """The whole form. `more` are buttons that stand beside "Add a player"."""
    t, look = app.t, app.look
    offers = [
        _player_chip(app, name, Call(seating.toggle, name), seating.is_seated(name))
        for name in seating.offers()
    ]
    buttons: list[ft.Control] = []
    if len(seating.rows) < MAX_SIDES:
        add = t("Add a team") if seating.teams else t("Add a player")
        buttons.append(Button(look, add, seating.add_side, "quiet", ft.Icons.ADD))
    sides = [_side(app, seating, row) for row in seating.rows]
    modes = {False: t("Individuals"), True: t("In teams")}
    return card(
        look,
        title,
        flow(offers) if offers else None,
        rule(look) if offers else None,
        choices(look, modes, seating.teams, seating.set_teams),
        look.note(t("Name each player, or give the team one name.")) if seating.teams else None,
        Box(stack(sides, 28 if seating.teams else 14), padding=ft.Padding(0, 6, 0, 0)),
        Row([*buttons, *more], wrap=True, spacing=0, run_spacing=0),
        spacing=12,
    )


def _player_chip(app: App, name: str, action: Action, seated: bool | None = None) -> ft.Control:
    cars = app.seat.store.cars([Side(players=(name,))])
    return PlayerChip(app.look._replace(cars=cars), name, action, seated)


def _side(app: App, seating: Seating, row: SideRow) -> ft.Control:
    t, look = app.t, app.look
    side = seating.rows.index(row)
    fields = []
    for index, text in enumerate(row.names):
        label = seating.title_of(t, row)
        if seating.teams:
            label = t("Team {n}, player {place}", n=side + 1, place=index + 1)
        typed = partial(seating.type, row, index)
        fields.append(Field(look, label, text, typed, "name", error=name_error(t, text)))
    lay_out = Column if seating.teams or look.cramped else Row
    tools = lay_out(_tools(look, seating, row), spacing=0)
    parts: list[ft.Control] = [stack(fields, 12, expand=True), tools]
    if not look.cramped:
        parts.insert(0, Box(car(look, side, 44), padding=ft.Padding(0, 0, 8, 0)))
    completions = [
        _player_chip(app, name, Call(seating.complete, name)) for name in seating.completions(row)
    ]
    return stack([Row(parts, spacing=0), flow(completions) if completions else None], 8)


def _tools(look: Look, seating: Seating, row: SideRow) -> list[ft.Control]:
    t = look.t
    title = seating.title_of(t, row)
    several = len(seating.rows) > MIN_SIDES
    tools: list[ft.Control] = []

    def add(icon: ft.IconData, name: str, action: Action) -> None:
        tools.append(IconButton(look, icon, name, action, look.colors.muted))

    if row is not seating.rows[0] and (several or seating.teams):
        add(ft.Icons.ARROW_UPWARD, t("Move {side} up", side=title), Call(seating.move_up, row))
    elif several and not seating.teams:
        tools.append(Box(width=TOUCH))
    if seating.teams and len(row.names) < MAX_PLAYERS:
        name = t("Add a player to {side}", side=title)
        add(ft.Icons.PERSON_ADD_ALT, name, Call(seating.add_partner, row))
    if several:
        add(ft.Icons.CLOSE, t("Remove {side}", side=title), Call(seating.remove, t, row))
    return tools
