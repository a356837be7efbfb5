"""Who is at the table: names, arrivals, departures and the first deal."""

from dataclasses import dataclass, field

import flet as ft

from scorekeeper.games import edits
from scorekeeper.games.game import MAX_PLAYERS, Dealer, Game
from scorekeeper.games.standings import next_dealer
from scorekeeper.scoring.values import MAX_SIDES
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Call
from scorekeeper.ui.names import name_error, refuse_twins, side_from
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, choices, flow
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import beside, card, scrolling, side_heading


@dataclass
class _Naming:
    """The side whose names are being typed. One past the last is a side that joins."""

    side: int | None = None
    names: list[str] = field(default_factory=list)

    def begin(self, side: int | None, names: tuple[str, ...] = ()) -> None:
        self.side, self.names = side, list(names)

    def add_partner(self) -> None:
        self.names = [*self.names, ""][:MAX_PLAYERS]


def players(app: App, game_id: str) -> ft.Control:
    app.seat.require_host()
    t, look, game = app.t, app.look, app.seat.scored(game_id).game
    naming, count = app.local(_Naming), len(game.sides)
    cards = [
        _names_form(app, game, naming, side)
        if naming.side == side
        else _side(app, game, naming, side)
        for side in range(count)
    ]
    if naming.side == count:
        cards.append(_names_form(app, game, naming, count))
    elif count < MAX_SIDES:
        blank = ("",) * min(len(side.players) for side in game.sides)
        join = Call(naming.begin, count, blank)
        cards.append(Button(look, t("Somebody joins the game"), join, icon=ft.Icons.PERSON_ADD_ALT))
    body = scrolling(look, cards, [_deal(app, game)])
    return frame(app, t("Players and deal"), body, back=Call(app.back, game_id))


def _side(app: App, game: Game, naming: _Naming, index: int) -> ft.Control:
    t, look, side = app.t, app.look, game.sides[index]
    rename, leave = t("Rename"), t("Comes back") if side.left else t("Leaves the game")
    buttons = [
        Button(
            look, rename, Call(naming.begin, index, side.players), name=f"{rename}: {side.name}"
        ),
        Button(
            look,
            leave,
            Call(_set_left, app, game.id, index, not side.left),
            name=f"{leave}: {side.name}",
        ),
    ]
    gone = look.note(t("Has left, and keeps the points scored.")) if side.left else None
    return card(look, None, side_heading(look, index, side.name), gone, flow(buttons))


def _names_form(app: App, game: Game, naming: _Naming, index: int) -> ft.Control:
    t, look, joins = app.t, app.look, index == len(game.sides)
    save = Call(_save_names, app, game.id, naming, index, joins)

    def name_field(place: int, text: str) -> ft.Control:
        return Field(
            look,
            t("Player {n}", n=place + 1),
            text,
            lambda text: naming.names.__setitem__(place, text),
            "name",
            error=name_error(t, text),
            submit=save,
        )

    partner = Button(look, t("Add a partner"), naming.add_partner, "quiet", ft.Icons.ADD)
    return card(
        look,
        None,
        side_heading(look, index, t("Who is joining?") if joins else game.sides[index].name),
        look.note(t("They start from 0, and sit out the hands already played.")) if joins else None,
        *(name_field(place, text) for place, text in enumerate(naming.names)),
        partner if len(naming.names) < MAX_PLAYERS else None,
        beside(
            look,
            [
                Button(look, t("Cancel"), Call(naming.begin, None)),
                Button(look, t("Save"), save, "main"),
            ],
        ),
    )


def _deal(app: App, game: Game) -> ft.Control:
    t, look, dealer = app.t, app.look, next_dealer(game)
    seats = {
        Dealer(side=index, player=place): side.players[place]
        for place in range(MAX_PLAYERS)
        for index, side in enumerate(game.sides)
        if place < len(side.players)
    }

    async def choose(first: Dealer) -> None:
        step = await app.seat.change(
            game.id, "change_dealer", lambda now: now.changed(first_dealer=first)
        )
        game_actions.announce(app, step, t("{name} dealt first.", name=seats[first]))

    name = game.sides[dealer.side].players[dealer.player]
    return card(
        look,
        t("Who dealt first?"),
        choices(look, seats, game.first_dealer, choose, t("First dealer")),
        look.note(t("The deal passes to the left. Next: {name}.", name=name)),
    )


async def _save_names(app: App, game_id: str, naming: _Naming, index: int, joins: bool) -> None:
    t, typed = app.t, list(naming.names)

    def renamed(game: Game) -> Game:
        at = len(game.sides) if joins else index
        if at == len(game.sides):
            changed = edits.add_side(game, side_from(typed, team=len(typed) > 1))
        else:
            was = game.sides[index]
            side = side_from(typed, was.team).changed(left=was.left)
            changed = edits.replace_side(game, index, side)
        # Twins elsewhere, from an imported file, must not stand in the way of this change.
        for other in changed.sides[:at] + changed.sides[at + 1 :]:
            refuse_twins([changed.sides[at], other])
        return changed

    step = await app.seat.change(game_id, "change_sides", renamed)
    naming.begin(None)
    joined = t("Now in the game: {name}.", name=step.game.sides[-1].name) if step else ""
    game_actions.announce(app, step, joined if joins else t("Names saved."))


async def _set_left(app: App, game_id: str, index: int, left: bool) -> None:
    t, name = app.t, app.seat.scored(game_id).game.sides[index].name
    step = await app.seat.change(
        game_id,
        "change_sides",
        lambda game: edits.replace_side(game, index, game.sides[index].changed(left=left)),
    )
    said = (
        t("Left the game: {name}.", name=name) if left else t("Now in the game: {name}.", name=name)
    )
    game_actions.announce(app, step, said)
