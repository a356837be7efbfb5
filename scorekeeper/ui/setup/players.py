"""Who is at the table: names, arrivals, departures, head starts and the first deal."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games import edits
from scorekeeper.games.game import MAX_PLAYERS, Dealer, Game, Side
from scorekeeper.games.standings import next_dealer, standings
from scorekeeper.games.wording.rules import amount
from scorekeeper.scoring.values import MAX_SIDES
from scorekeeper.ui import game_actions
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Call
from scorekeeper.ui.names import name_error, refuse_twins, side_from
from scorekeeper.ui.screen import Frame, Notice
from scorekeeper.ui.setup.form import typed_head_start
from scorekeeper.ui.widgets.buttons import Button, choices, flow
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, beside, card, scrolling, side_heading


@dataclass(eq=False)
class _SideForm:
    """What is being typed for one side."""

    index: int
    was: Side | None  # None for a side that joins
    names: list[str]
    head_start: str = ""

    def apply(self, game: Game) -> Game:
        """Raises Failure for a name or a number that is wrong."""
        if self.was:
            side = side_from(self.names, self.was.team).changed(left=self.was.left)
            game = edits.replace_side(game, self.index, side)
        else:
            side = side_from(self.names, team=len(self.names) > 1)
            game = edits.add_side(game, side)
        # Twins elsewhere, from an imported file, must not stand in the way of this change.
        for other in game.sides[: self.index] + game.sides[self.index + 1 :]:
            refuse_twins([side, other])
        if start := typed_head_start(self.head_start):
            game = edits.set_head_start(game, self.index, start)
        return game


class Players(GameScreen):
    form: _SideForm | None = None

    def follow(self) -> None:
        """Drops the form of a side that another screen has changed."""
        self.app.seat.require_host()
        sides = self.scored.game.sides
        form = self.form
        if form is None:
            return
        if form.was is None and len(sides) < MAX_SIDES:
            form.index = len(sides)
        elif sides[form.index : form.index + 1] != (form.was,):
            self.form = None

    def open(self, form: _SideForm | None) -> None:
        self.form = form

    async def save(self, form: _SideForm) -> Notice:
        t = self.app.t
        step = await self.app.seat.table.change(self.game_id, "change_sides", form.apply)
        self.form = None
        name = self.scored.game.sides[form.index].name
        said = (
            t("Saved: {name}.", name=name) if form.was else t("Now in the game: {name}.", name=name)
        )
        return game_actions.announce(self.app, step, said)

    async def set_left(self, index: int, left: bool) -> Notice:
        def edit(game: Game) -> Game:
            return edits.replace_side(game, index, game.sides[index].changed(left=left))

        t = self.app.t
        side = self.scored.game.sides[index]
        step = await self.app.seat.table.change(self.game_id, "change_sides", edit)
        said = t("Now in the game: {name}.", name=side.name)
        if left:
            count = len(side.players)
            said = t.plural(
                "{name} has left the game.", "{name} have left the game.", count, name=side.name
            )
        return game_actions.announce(self.app, step, said)

    async def set_first_dealer(self, first: Dealer) -> Notice:
        t = self.app.t
        name = self.scored.game.sides[first.side].players[first.player]
        step = await self.app.seat.table.change(
            self.game_id, "change_dealer", lambda game: game.changed(first_dealer=first)
        )
        return game_actions.announce(self.app, step, t("{name} dealt first.", name=name))

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        game = self.scored.game
        count = len(game.sides)
        cards = [self._side(game, index) for index in range(count)]
        if count < MAX_SIDES:
            blank = [""] * min(len(side.players) for side in game.sides)
            joining = _SideForm(count, None, blank)
            join = t("Somebody joins the game")
            icon = ft.Icons.PERSON_ADD_ALT
            cards.append(Button(look, join, Call(self.open, joining), icon=icon))
        if self.form:
            cards[self.form.index] = self._form(game, self.form)
        body = scrolling(look, cards, [self._deal(game)])
        return Frame(t("Players and dealer"), body, back=self.back)

    def _side(self, game: Game, index: int) -> ft.Control:
        t, look = self.app.t, self.app.look
        side = game.sides[index]
        leave = t("Comes back") if side.left else t("Leaves the game")
        form = _SideForm(index, side, list(side.players), str(side.start or ""))
        actions = {
            t("Edit"): Call(self.open, form),
            leave: Call(self.set_left, index, not side.left),
        }
        buttons = [
            Button(look, text, action, name=f"{text}: {side.name}")
            for text, action in actions.items()
        ]
        start = t("Began with {amount}.", amount=amount(t, game.rules, side.start))
        return card(
            look,
            None,
            side_heading(look, index, side.name),
            look.note(start) if side.start else None,
            look.note(t("Has left, and keeps the points scored.")) if side.left else None,
            flow(buttons),
        )

    def _form(self, game: Game, form: _SideForm) -> ft.Control:
        t, look = self.app.t, self.app.look
        save = Call(self.save, form)
        title = form.was.name if form.was else t("Who is joining?")
        parts: list[Part] = [side_heading(look, form.index, title)]
        for place, text in enumerate(form.names):
            label = t("Partner {n}", n=place) if place else t("Name")
            typed = partial(form.names.__setitem__, place)
            error = name_error(t, text)
            parts.append(Field(look, label, text, typed, "name", error=error, submit=save))
        if len(form.names) < MAX_PLAYERS:
            add = Call(form.names.append, "")
            parts.append(Button(look, t("Add a partner"), add, "quiet", ft.Icons.ADD))
        if game.result is None:
            choose = partial(setattr, form, "head_start")
            start = form.head_start
            if (level := _level_with_last(game, form.index)) > 0:
                offers = {
                    "": t("No head start"),
                    str(level): t("Level with the last: {n}", n=level),
                }
                parts.append(choices(look, offers, start, choose))
            parts.append(Field(look, t("Head start"), start, choose, "signed", submit=save))
        if not form.was:
            parts.append(look.note(t("The hands already played stay as they are.")))
        cancel = Button(look, t("Cancel"), Call(self.open, None))
        return card(
            look, None, *parts, beside(look, [cancel, Button(look, t("Save"), save, "main")])
        )

    def _deal(self, game: Game) -> ft.Control:
        t, look = self.app.t, self.app.look
        seats = {
            Dealer(side=index, player=place): side.players[place]
            for place in range(MAX_PLAYERS)
            for index, side in enumerate(game.sides)
            if place < len(side.players)
        }
        return card(
            look,
            t("Who dealt first?"),
            choices(look, seats, game.first_dealer, self.set_first_dealer, t("First dealer")),
            look.note(
                t("The deal passes to the left. Next: {name}.", name=seats[next_dealer(game)])
            ),
        )


def _level_with_last(game: Game, index: int) -> int:
    """The head start that would bring this side, new or not, level with the last of the others."""
    totals = [total or 0 for total in standings(game).totals]
    others = [totals[at] for at, side in enumerate(game.sides) if at != index and not side.left]
    scored = totals[index] - game.sides[index].start if index < len(totals) else 0
    return min(others, default=0) - scored
