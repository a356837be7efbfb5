"""A blank sheet to print or to fill in, set up beside its preview."""

from functools import partial

import flet as ft

from scorekeeper.games.cars import Car
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import MAX_NAME, MAX_TITLE, Game, Side, one_line
from scorekeeper.games.wording.rules import PRESET_NAMES, describe_rules, rules_name
from scorekeeper.scoring.facts import RACES
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES
from scorekeeper.ui.delivery import Pdf
from scorekeeper.ui.look import Call
from scorekeeper.ui.rules.next_game import NextGame
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.preview import Preview
from scorekeeper.ui.widgets.buttons import Button, ListRow, choices
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import card, scrolling, stack


class BlankSheets(Screen):
    def __init__(self, app: App, game: Game | None = None) -> None:
        """Starts from the players and the rules of `game`, or else from the next game's box."""
        app.seat.require_host()
        self.app = app
        self.next_games_box = self._load_box()
        self.rules, self.race = (game.rules, game.race) if game else self.next_games_box
        names = [side.name for side in game.sides if not side.left] if game else []
        self.side_count = max(len(names), MIN_SIDES)
        self.names = names + [""] * (MAX_SIDES - len(names))
        self.title = ""
        self.choosing_rules = False
        self.saved: list[HouseRules] = []
        self.preview = Preview(app, self._pdf)

    def follow(self) -> None:
        self.saved = list(self.app.seat.store.house_rules())
        if (box := self._load_box()) != self.next_games_box:
            self.next_games_box = box
            self.play_by(*box)
        self.preview.refresh()

    def after_action(self, notice: Notice | None) -> Notice | None:
        self.preview.refresh()
        return notice

    def shown_rules(self) -> Rules:
        return self.rules

    def play_by(self, rules: Rules, race: int | None) -> None:
        self.rules = rules
        self.race = race
        self.choosing_rules = False

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        form = ListRow(
            look,
            t("PDF form, to fill in on a phone"),
            Call(self.preview.download, True),
            ft.Icons.EDIT_DOCUMENT,
            at_once=True,
        )
        settings = [self._players_card(), self._rules_card(), card(look, None, form)]
        download = Button(look, t("Download the PDF"), self.preview.download, "main")
        body = scrolling(look, [self.preview.card()], settings)
        return Frame(t("Blank sheets"), body, download, back=self.app.back)

    def _load_box(self) -> tuple[Rules, int | None]:
        next_game = NextGame.load(self.app.seat.store, self.app.t)
        return next_game.rules, next_game.race or PRESETS[next_game.rules.preset].race

    def _pdf(self) -> Pdf:
        names = [one_line(name) for name in self.names[: self.side_count]]
        options = {
            "sides": self.side_count,
            "race": self.race,
            "names": names,
            "title": self.title,
            "cars": self._cars(names),
            "saved": self.saved,
            "unit": self.app.preferences.unit,
        }
        return Pdf("blank_sheet", self.rules, options)

    def _cars(self, names: list[str]) -> tuple[Car, ...]:
        """A team has its first player's car."""
        firsts = [name.partition(" & ")[0][:MAX_NAME].strip() for name in names]
        return self.app.seat.store.cars(
            [Side(players=(name,)) if name else None for name in firsts]
        )

    def _players_card(self) -> ft.Control:
        t, look = self.app.t, self.app.look
        about = t("Players or teams")
        counts = {count: str(count) for count in range(MIN_SIDES, MAX_SIDES + 1)}
        names = [
            Field(look, t("Name {n}", n=side + 1), name, partial(self._name_typed, side), "name")
            for side, name in enumerate(self.names[: self.side_count])
        ]
        error = ""
        if len(one_line(self.title)) > MAX_TITLE:
            error = t("A title has at most {limit} characters.", limit=MAX_TITLE)
        title_label = t("Title, such as “Christmas at Granny’s”")
        return card(
            look,
            about,
            choices(look, counts, self.side_count, partial(setattr, self, "side_count"), about),
            look.note(t("A name left empty gets a line to write on.")),
            *names,
            Field(look, title_label, self.title, partial(setattr, self, "title"), error=error),
        )

    def _name_typed(self, side: int, text: str) -> None:
        self.names[side] = text

    def _rules_card(self) -> ft.Control:
        t, look = self.app.t, self.app.look
        lengths = sorted({*RACES, self.race or RACES[0]})
        races: dict[int | None, str] = {race: t.distance(race) for race in lengths}
        races[None] = t("To write in")
        return card(
            look,
            t("Your box"),
            stack(self._rules_rows(), 0),
            look.note(t("Distance to reach")),
            choices(look, races, self.race, partial(setattr, self, "race")),
        )

    def _rules_rows(self) -> list[ft.Control]:
        t, look = self.app.t, self.app.look
        chosen = rules_name(t, self.rules, self.saved, self.race)
        if not self.choosing_rules:
            terms = describe_rules(t, self.rules, self.race, self.saved)
            choose = Call(setattr, self, "choosing_rules", True)
            return [ListRow(look, chosen, choose, detail=terms.removeprefix(f"{chosen} · "))]
        presets = [PRESETS[name] for name in PRESET_NAMES]
        offered = {rules_name(t, box.rules): (box.rules, box.race) for box in presets}
        offered |= {house.name: (house.rules, house.race) for house in self.saved}
        offered[chosen] = (self.rules, self.race)
        return [
            ListRow(look, name, Call(self.play_by, rules, race), selected=name == chosen)
            for name, (rules, race) in offered.items()
        ]
