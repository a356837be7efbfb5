"""The players and rules of the next game. It is kept in the store, and so survives a reload."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from typing import Annotated

from pydantic import Field

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_PLAYERS, AnyRules, Side, one_line
from scorekeeper.games.players import identity
from scorekeeper.locale import Phrase, Translator, without_accents
from scorekeeper.scoring.facts import Race
from scorekeeper.scoring.presets import CLASSIC, default_race
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES, Model
from scorekeeper.store import Store
from scorekeeper.ui.names import refuse_twins, side_from
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.state import App

SETTING = "new_game"
PAIR = 2

Place = tuple[int, int]  # a side, and a player of that side


class _Stored(Model):
    names: Annotated[
        list[Annotated[list[str], Field(min_length=1, max_length=MAX_PLAYERS)]],
        Field(min_length=MIN_SIDES, max_length=MAX_SIDES),
    ]
    teams: bool
    rules: AnyRules
    race: Race | None


@dataclass
class NewGameForm:
    rules: RulesForm
    names: list[list[str]] = field(default_factory=lambda: [[""], [""]])  # as typed, by side
    teams: bool = False
    typing_at: Place | None = None
    stored: str = ""  # the text that the store has, or is being given
    storing: bool = False

    @property
    def usual_race(self) -> int:
        return default_race(self.rules.rules, [self.teams] * len(self.names))

    @property
    def race(self) -> int:
        return self.rules.race or self.usual_race

    @property
    def is_full(self) -> bool:
        return len(self.names) == MAX_SIDES and self._place_of("") is None

    def players(self) -> list[str]:
        """The names given so far, in their order round the table: partners sit apart."""
        rounds = zip_longest(*self.names, fillvalue="")
        return [name for names in rounds for name in names if one_line(name)]

    def is_seated(self, name: str) -> bool:
        return self._place_of(name) is not None

    def completions(self, known: list[str]) -> list[str]:
        """The known players, not yet seated, whose name starts with what is being typed."""
        if self.typing_at is None:
            return []
        side, place = self.typing_at
        begun = without_accents(one_line(self.names[side][place]))
        fitting = (name for name in known if begun and without_accents(name).startswith(begun))
        return [name for name in fitting if not self.is_seated(name)]

    def default_name(self, t: Translator, side: int) -> str:
        return t("Team {n}", n=side + 1) if self.teams else t("Player {n}", n=side + 1)

    def sides(self, t: Translator) -> tuple[Side, ...]:
        """Raises Failure if a name is too long, or is there twice."""
        sides = tuple(
            side_from(names, self.teams, self.default_name(t, side))
            for side, names in enumerate(self.names)
        )
        refuse_twins(sides)
        return sides

    # Changes

    def type(self, side: int, place: int, text: str) -> None:
        self.names[side][place], self.typing_at = text, (side, place)

    def complete(self, name: str) -> None:
        if self.typing_at:
            self.type(*self.typing_at, name)
        self.typing_at = None

    def toggle(self, name: str) -> None:
        """Unseats a player, or seats them in the first free place, adding a side if need be."""
        self.typing_at = None
        if seated := self._place_of(name):
            side, place = seated
            self.names[side][place] = ""
            if not any(self.names[side]):
                self.remove_side(side)
            return
        if self._place_of("") is None:
            self.add_side()
        if free := self._place_of(""):
            self.names[free[0]][free[1]] = name

    def set_teams(self, teams: bool) -> None:
        """Everybody keeps their seat round the table."""
        if teams == self.teams:
            return
        players = self.players()
        if not teams and len(players) > MAX_SIDES:
            too_many = Phrase("At most {n} can play alone. Remove somebody first.", n=MAX_SIDES)
            raise Failure("limit", too_many)
        self.teams = teams
        count = -(-len(players) // PAIR) if teams else len(players)
        self._seat(players, max(count, MIN_SIDES))

    def draw(self) -> None:
        """Draws the teams, or the order of the seats, at random."""
        players = self.players()
        # Not the module's generator, which a start from a snapshot would leave in the same state.
        self._seat(Random().sample(players, len(players)), len(self.names))

    def move_up(self, side: int) -> None:
        self.names.insert(side - 1, self.names.pop(side))
        self.typing_at = None

    def add_side(self) -> None:
        if len(self.names) < MAX_SIDES:
            self.names.append([""] * (PAIR if self.teams else 1))

    def remove_side(self, side: int) -> None:
        if len(self.names) > MIN_SIDES:
            del self.names[side]
        self.typing_at = None

    def add_partner(self, side: int) -> None:
        if len(self.names[side]) < MAX_PLAYERS:
            self.names[side].append("")

    def set_names(self, names: list[list[str]]) -> None:
        self.names, self.typing_at = names, None

    def _seat(self, players: list[str], sides: int) -> None:
        dealt = [players[side::sides] for side in range(sides)]
        least = PAIR if self.teams else 1
        self.set_names([names + [""] * (least - len(names)) for names in dealt])

    def _place_of(self, name: str) -> Place | None:
        for side, names in enumerate(self.names):
            for place, text in enumerate(names):
                if identity(text) == identity(name):
                    return side, place
        return None

    def as_text(self) -> str:
        names = [[text.encode(errors="replace").decode() for text in side] for side in self.names]
        stored = _Stored(
            names=names, teams=self.teams, rules=self.rules.rules, race=self.rules.race
        )
        return stored.model_dump_json()


def new_game_form(app: App) -> NewGameForm:
    """This page's form. Any change since the last call is stored in the background."""
    form = app.kept(NewGameForm, lambda: _loaded(app.seat.store))
    if not form.storing and form.as_text() != form.stored:
        form.storing = True
        app.in_background(_store(app, form))
    return form


async def clear_players(app: App, form: NewGameForm) -> None:
    """Once a game has started: the next form has no players, but remembers the box."""
    rules, race = form.rules.rules, form.race
    form.rules, form.teams = RulesForm(rules), False
    form.set_names([[""], [""]])
    with suppress(Failure):  # the game has started all the same
        form.rules.recognise(race, app.seat.store.house_rules())
    await _store(app, form)


def _loaded(store: Store) -> NewGameForm:
    try:
        stored = _Stored.model_validate_json(store.setting(SETTING) or "")
        form = NewGameForm(RulesForm(stored.rules, stored.race), stored.names, stored.teams)
        form.rules.recognise(stored.race, store.house_rules())
    except ValueError:
        # Before the form's first use, the box is that of the last game, if there is one.
        last = [game.id for game in store.summaries(limit=1) if game.readable]
        form = NewGameForm(RulesForm(CLASSIC))
        with suppress(Failure):
            form.rules.rules = store.get(last[0]).rules if last else CLASSIC
    form.stored = form.as_text()
    return form


async def _store(app: App, form: NewGameForm) -> None:
    try:
        with suppress(Failure):  # starting the game will say what is wrong with the store
            while (text := form.as_text()) != form.stored:
                form.stored = text
                await app.seat.put_setting(SETTING, text, quietly=True)
    finally:
        form.storing = False
