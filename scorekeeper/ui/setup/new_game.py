"""A new game: who plays, which box, and Start."""

from functools import partial

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games import edits
from scorekeeper.games.cars import Car
from scorekeeper.games.favourites import Favourite
from scorekeeper.games.game import Game
from scorekeeper.games.wording.rules import describe_rules, translator_for
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MIN_SIDES
from scorekeeper.store import Store, Summary
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import TOUCH, Call
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.rules import editor
from scorekeeper.ui.rules.finder import find_my_box
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.setup.form import NewGameForm
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.alerts import alerts
from scorekeeper.ui.transfer.backup import restore_button, safety_card
from scorekeeper.ui.widgets.buttons import Button, ListRow, tappable
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, beside, card, rule, scrolling, stack
from scorekeeper.ui.widgets.seating import seating_card
from scorekeeper.ui.widgets.welcome import Welcome


class _FormScreen(Screen):
    """A screen that changes the next game's form."""

    def __init__(self, app: App, form: NewGameForm | None = None) -> None:
        self.app = app
        self.form = form or NewGameForm(app)

    def follow(self) -> Notice | None:
        store = self.app.seat.store
        self.form.seating.follow(store)
        self.form.rules.saved = store.house_rules()
        return self.form.settle()

    def after_action(self, notice: Notice | None) -> Notice | None:
        consequence = self.form.settle()
        if notice and consequence:
            return notice._replace(text=f"{notice.text} {consequence.text}")
        return notice or consequence

    def shown_rules(self) -> Rules:
        return self.form.rules.rules


class ChooseBox(_FormScreen):
    """Every edition, and house rules."""

    def done(self) -> None:
        self.form.rules.checked()
        if self.app.navigation.previous:
            self.app.back()
        else:
            self.app.go("/new", NewGame(self.app, self.form))

    def draw(self) -> Frame:
        app, t = self.app, self.app.t
        footer = Button(app.look, t("Use these rules"), self.done, "main", ft.Icons.CHECK)
        return Frame(t("Your box"), editor.rules_editor(app, self.form.rules), footer, app.back)


class NewGame(_FormScreen):
    """Also the first screen, while no game is under way."""

    last_game: Summary | None
    favourites: list[Favourite]

    def follow(self) -> Notice | None:
        store = self.app.seat.store
        self.last_game = next((game for game in store.summaries(limit=1) if game.readable), None)
        self.favourites = store.favourites()
        return super().follow()

    def shown_cars(self) -> tuple[Car, ...]:
        return self.form.seating.cars(self.app.seat.store)

    async def start(self) -> None:
        await game_actions.start(self.app, self.form.game(self.app.t))
        await self.form.clear()

    def choose_box(self) -> None:
        self.app.go("/new/rules", ChooseBox(self.app, self.form))

    def open_head_starts(self) -> None:
        self.form.head_starts = dict.fromkeys(self.form.seating.rows, "")

    async def rematch(self, game_id: str) -> None:
        await game_actions.rematch(self.app, self.app.seat.scored(game_id).game)

    async def play(self, favourite: Favourite) -> None:
        sides = edits.staying(favourite.sides)
        game = Game(sides=sides, rules=favourite.rules, race=favourite.race)
        await game_actions.start(self.app, game)

    async def keep_favourite(self) -> Notice:
        favourite = edits.favourite_of(self.form.game(self.app.t))
        return await game_actions.keep_favourite(self.app, favourite)

    async def delete_favourite(self, favourite: Favourite) -> Notice:
        t = self.app.t
        await self.app.seat.write(Store.delete_favourite, favourite)
        undo = Call(game_actions.keep_favourite, self.app, favourite)
        return Notice(t("Favourite deleted."), offer=(t("Undo"), undo))

    def draw(self) -> Frame:
        app = self.app
        t, look = app.t, app.look
        home = app.navigation.route == HOME
        again = self._play_again()
        # Those who have played before, or who use large text, need the room more than the greeting.
        greeted = home and not look.cramped and look.height > (720 if again else 600)
        first = [safety_card(app), again, self._players()]
        page = scrolling(look, first, [self._box()], top=Welcome(look) if greeted else None)
        body = stack([*alerts(app), page], 0, expand=True)
        if not home:
            return Frame(t("New game"), body, self._footer(), back=app.back)
        tools = [
            (ft.Icons.HELP_OUTLINE, t("Rules"), Call(app.go, "/how-to-play")),
            (ft.Icons.MENU, t("Menu"), Call(app.go, "/menu")),
        ]
        return Frame("Mille Bornes", body, self._footer(), tools=tools)

    def _footer(self) -> ft.Control:
        """What is about to be played, and Start."""
        t, look = self.app.t, self.app.look
        form = self.form.rules
        said = describe_rules(t, form.rules, form.race, form.saved)
        words = look.label(said, min(14, 18 / look.scale), expand=True)
        arrow = Box(Icon(ft.Icons.CHEVRON_RIGHT, color=look.colors.muted), height=TOUCH)
        name = t("Your box: {name}", name=said)
        box = tappable(look, name, self.choose_box, Row([words, arrow]), border_radius=12)
        start = Button(look, t("Start the game"), self.start, "main", ft.Icons.FLAG)
        return beside(look, [box, start]) if look.low else stack([box, start], 0)

    def _players(self) -> ft.Control:
        t, look = self.app.t, self.app.look
        seating = self.form.seating
        buttons = []
        if len(seating.players()) > (len(seating.rows) if seating.teams else MIN_SIDES):
            draw = t("Draw the teams") if seating.teams else t("Draw the seats")
            buttons.append(Button(look, draw, Call(seating.shuffle, t), "quiet", ft.Icons.CASINO))
        if not (self.last_game or seating.players()):
            buttons.append(restore_button(self.app))
        return seating_card(self.app, seating, t("Who is playing?"), *buttons)

    def _head_starts(self) -> list[ft.Control]:
        t, look = self.app.t, self.app.look
        form = self.form
        if not form.head_starts:
            give = t("Give a head start")
            return [ListRow(look, give, self.open_head_starts, ft.Icons.CHILD_CARE, at_once=True)]
        parts: list[ft.Control] = [look.note(t("Points to begin with, for a child or a beginner."))]
        if form.rules.rules.counts_races:
            parts = [look.note(t("Races to begin with, for a child or a beginner."))]
        for row in form.seating.rows:
            label = t("Head start: {name}", name=form.seating.name_of(t, row))
            typed = partial(form.head_starts.__setitem__, row)
            parts.append(Field(look, label, form.head_start(row), typed, "signed"))
        return parts

    def _box(self) -> ft.Control:
        app = self.app
        t, look = app.t, app.look
        rules = self.form.rules
        rows = [
            *editor.likeliest_rows(app, rules),
            find_my_box(app, rules),
            ListRow(look, t("Other editions, house rules"), self.choose_box, ft.Icons.TUNE),
            ListRow(look, t("How to play"), Call(app.go, "/how-to-play"), ft.Icons.MENU_BOOK),
        ]
        keep = t("Keep as a favourite")
        favourite = ListRow(look, keep, self.keep_favourite, ft.Icons.STAR_OUTLINE, at_once=True)
        return card(
            look,
            t("Your box"),
            stack(rows, 2),
            rule(look),
            *editor.race_chooser(look, rules),
            *editor.end_chooser(look, rules),
            rule(look),
            *self._head_starts(),
            favourite,
        )

    def _play_again(self) -> Part:
        app = self.app
        t, look = app.t, app.look
        rows = []
        if last := self.last_game:
            who = " · ".join(side.name for side in edits.staying(last.sides))
            rematch = Call(self.rematch, last.id)
            rows.append(ListRow(look, t("Rematch"), rematch, ft.Icons.REPLAY, who))
        for favourite in self.favourites:
            who = " · ".join(side.name for side in edits.staying(favourite.sides))
            in_its_unit = translator_for(t.tag, favourite.rules, app.preferences.unit)
            how = describe_rules(
                in_its_unit, favourite.rules, favourite.race, self.form.rules.saved
            )
            row = ListRow(look, who, Call(self.play, favourite), ft.Icons.STAR, how)
            rows.append(editor.deletable(look, row, who, Call(self.delete_favourite, favourite)))
        return card(look, t("Play again"), *rows, spacing=4) if rows else None
