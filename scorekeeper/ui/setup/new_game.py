"""A new game: who plays, which box, and Start."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Row
from scorekeeper.games import edits
from scorekeeper.games.cars import Car
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, Game, Side, one_line
from scorekeeper.games.wording.rules import describe_rules, translator_for
from scorekeeper.live import favourites
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES
from scorekeeper.store import Store, Summary
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import TOUCH, Action, Call
from scorekeeper.ui.names import name_error
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.rules.editor import box_rows, deletable, race_and_target, rules_editor
from scorekeeper.ui.setup.form import NewGameForm, clear_players, new_game_form
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.transfer.alerts import alerts
from scorekeeper.ui.widgets.buttons import (
    Button,
    IconButton,
    ListRow,
    PlayerChip,
    choices,
    flow,
)
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, beside, card, rule, scrolling, stack
from scorekeeper.ui.widgets.welcome import Welcome, install_card

NAMES_OFFERED = 9
COMPLETIONS_OFFERED = 3
NAMES_SEARCHED = 60


class _Known(NamedTuple):
    """What the store remembers of earlier evenings."""

    names: list[str]
    favourites: list[Favourite]
    house_rules: list[HouseRules]
    last_game: Summary | None


def _known(store: Store) -> _Known:
    last = next((game for game in store.summaries(limit=1) if game.readable), None)
    return _Known(store.recent_names(NAMES_SEARCHED), store.favourites(), store.house_rules(), last)


def new_game(app: App) -> ft.Control:
    form, known = new_game_form(app), app.read(_known)
    drivers = [next(filter(one_line, names), "") for names in form.names]
    app.show_game(form.rules.rules, _cars(app, drivers))
    t, look = app.t, app.look
    home = app.navigation.route == HOME
    again = _play_again(app, known)
    # Those who have played before need the room more than the greeting.
    greeted = home and not look.low and (look.height > 720 or not again)
    body = scrolling(
        look,
        [install_card(app), again, _players(app, form, known.names)],
        [_box(app, form, known.house_rules)],
        top=Welcome(look) if greeted else None,
    )
    return frame(
        app,
        "Mille Bornes" if home else t("New game"),
        stack([*alerts(app), body], 0, expand=True),
        Button(look, t("Start the game"), Call(_start, app, form), "main", ft.Icons.FLAG),
        back=None if home else app.back,
        tools=[(ft.Icons.MENU, t("Menu"), Call(app.go, "/menu"))] if home else [],
    )


def new_game_rules(app: App) -> ft.Control:
    form = new_game_form(app)
    app.show_game(form.rules.rules)
    t = app.t

    def done() -> None:
        form.rules.checked()
        app.go(app.navigation.previous or "/new")

    footer = Button(app.look, t("Use these rules"), done, "main", ft.Icons.CHECK)
    body = rules_editor(app, form.rules, form.usual_race)
    return frame(app, t("Rules"), body, footer, back=app.back)


async def _start(app: App, form: NewGameForm) -> None:
    game = Game(rules=form.rules.checked(), race=form.race, sides=form.sides(app.t))
    await game_actions.start(app, game)
    await clear_players(app, form)


# Who plays


def _players(app: App, form: NewGameForm, known: list[str]) -> ft.Control:
    t, look = app.t, app.look
    offers = [
        _player(app, name, Call(_reseat, app, form, Call(form.toggle, name)), form.is_seated(name))
        for name in known[:NAMES_OFFERED]
        if form.is_seated(name) or not form.is_full
    ]
    buttons: list[ft.Control] = []
    if len(form.names) < MAX_SIDES:
        more = t("Add a team") if form.teams else t("Add a player")
        add = Call(_reseat, app, form, form.add_side)
        buttons.append(Button(look, more, add, "quiet", ft.Icons.ADD))
    if len(form.players()) > (len(form.names) if form.teams else MIN_SIDES):
        draw = t("Draw the teams") if form.teams else t("Draw the seats")
        buttons.append(Button(look, draw, Call(_draw, app, form), "quiet", ft.Icons.CASINO))
    sides = [_side(app, form, side, known) for side in range(len(form.names))]
    modes = {False: t("Each alone"), True: t("In teams")}
    return card(
        look,
        t("Who is playing?"),
        flow(offers) if offers else None,
        rule(look) if offers else None,
        choices(look, modes, form.teams, lambda on: _reseat(app, form, Call(form.set_teams, on))),
        look.note(t("Name each player, or give the team one name.")) if form.teams else None,
        Box(stack(sides, 28 if form.teams else 14), padding=ft.Padding(0, 6, 0, 0)),
        Row(buttons, wrap=True, spacing=0, run_spacing=0) if buttons else None,
        spacing=12,
    )


def _cars(app: App, drivers: Sequence[str]) -> tuple[Car, ...]:
    """The cars of sides with these first players. A blank name stands for an empty seat."""
    names = tuple(one_line(name)[:MAX_NAME] for name in drivers)

    def read() -> tuple[Car, ...]:
        return app.seat.store.cars([Side(players=(name,)) if name else None for name in names])

    return app.navigation.local((_cars, names, app.seat.changes), read)


def _player(app: App, name: str, action: Action, seated: bool | None = None) -> ft.Control:
    return PlayerChip(app.look._replace(cars=_cars(app, [name])), name, action, seated)


def _side(app: App, form: NewGameForm, side: int, known: list[str]) -> ft.Control:
    t, look, title = app.t, app.look, form.default_name(app.t, side)

    def name_field(place: int, text: str) -> ft.Control:
        return Field(
            look,
            t("Team {n}, player {place}", n=side + 1, place=place + 1) if form.teams else title,
            text,
            lambda text: form.type(side, place, text),
            "name",
            error=name_error(t, text),
        )

    def tool(icon: ft.IconData, name: str, action: Action) -> ft.Control:
        return IconButton(look, icon, name, action, look.colors.muted)

    fields = [name_field(place, text) for place, text in enumerate(form.names[side])]
    several = len(form.names) > MIN_SIDES
    tools: list[ft.Control] = []
    if side and (several or form.teams):
        name = t("Move {side} up", side=title)
        tools.append(tool(ft.Icons.ARROW_UPWARD, name, Call(form.move_up, side)))
    elif several and not form.teams:
        tools.append(Box(width=TOUCH))
    if form.teams and len(fields) < MAX_PLAYERS:
        name = t("Add a player to {side}", side=title)
        tools.append(tool(ft.Icons.PERSON_ADD_ALT, name, Call(form.add_partner, side)))
    if several:
        name = t("Remove {side}", side=title)
        tools.append(tool(ft.Icons.CLOSE, name, Call(_remove, app, form, side)))
    if look.width > 560 * look.scale and not look.wide:
        fields = [beside(look, fields[at : at + 2]) for at in range(0, len(fields), 2)]
    in_column = form.teams or look.cramped
    row: list[ft.Control] = [
        stack(fields, 12, expand=True),
        Column(tools, spacing=0) if in_column else Row(tools, spacing=0),
    ]
    typing_here = form.typing_at and form.typing_at[0] == side
    offers = [
        _player(app, name, Call(form.complete, name))
        for name in (form.completions(known) if typing_here else [])[:COMPLETIONS_OFFERED]
    ]
    if not look.cramped:
        row.insert(0, Box(car(look, side, 44), padding=ft.Padding(0, 0, 8, 0)))
    return stack([Row(row, spacing=0), flow(offers) if offers else None], 8)


def _reseat(app: App, form: NewGameForm, change: Action) -> None:
    """Changes who plays. If the rules then set another race, says so and offers the old one."""
    t, before = app.t, form.race
    change()
    if form.race != before:
        said = t("At this table, the race is to {distance}.", distance=t.distance(form.race))
        keep = t("Stay at {distance}", distance=t.distance(before))
        app.notice = Notice(said, offer=(keep, Call(form.rules.set, "race", before)))


def _remove(app: App, form: NewGameForm, side: int) -> None:
    t, names = app.t, [list(names) for names in form.names]
    _reseat(app, form, Call(form.remove_side, side))
    if gone := list(filter(None, map(one_line, names[side]))):
        said = [t("Removed: {names}.", names=t.listed(gone)), app.notice.text if app.notice else ""]
        app.notice = Notice(" ".join(said).strip(), offer=(t("Undo"), Call(form.set_names, names)))


def _draw(app: App, form: NewGameForm) -> None:
    t, names = app.t, form.names
    form.draw()
    said = t("Teams drawn.") if form.teams else t("Seats drawn.")
    app.notice = Notice(said, offer=(t("Undo"), Call(form.set_names, names)))


# Which box


def _box(app: App, form: NewGameForm, saved: list[HouseRules]) -> ft.Control:
    t, look = app.t, app.look
    others = ListRow(
        look,
        t("Other editions"),
        Call(app.go, "/new/rules"),
        ft.Icons.TUNE,
        t("Find my rules, or make house rules"),
    )
    read = Button(look, t("Read the rules"), Call(app.go, "/rules"), "quiet", ft.Icons.MENU_BOOK)
    keep = Button(
        look, t("Keep as a favourite"), Call(_keep, app, form), "quiet", ft.Icons.STAR_OUTLINE
    )
    return card(
        look,
        t("Your box"),
        stack([*box_rows(app, form.rules, form.race, saved), others], 2),
        rule(look),
        *race_and_target(look, form.rules, form.race),
        Row([read, keep], wrap=True, spacing=0, run_spacing=0),
    )


# Playing again


def _play_again(app: App, known: _Known) -> Part:
    t, look = app.t, app.look
    rows: list[Part] = []
    if last := known.last_game:
        who = " · ".join(side.name for side in edits.staying(last.sides))
        rows.append(ListRow(look, t("Rematch"), Call(_rematch, app, last.id), ft.Icons.REPLAY, who))
    for favourite in known.favourites:
        who = " · ".join(side.name for side in edits.staying(favourite.sides))
        in_its_unit = translator_for(t.language, favourite.rules, app.preferences.unit)
        how = describe_rules(in_its_unit, favourite.rules, favourite.race, known.house_rules)
        row = ListRow(look, who, Call(_play, app, favourite), ft.Icons.STAR, how)
        rows.append(deletable(look, row, who, Call(_delete, app, favourite)))
    return card(look, t("Play again"), *rows, spacing=4) if rows else None


async def _rematch(app: App, game_id: str) -> None:
    await game_actions.rematch(app, app.seat.scored(game_id).game)


async def _play(app: App, favourite: Favourite) -> None:
    game = Game(sides=edits.staying(favourite.sides), rules=favourite.rules, race=favourite.race)
    await game_actions.start(app, game)


async def _keep(app: App, form: NewGameForm) -> None:
    favourite = Favourite(sides=form.sides(app.t), rules=form.rules.checked(), race=form.race)
    await game_actions.keep_favourite(app, favourite)


async def _delete(app: App, favourite: Favourite) -> None:
    t = app.t
    await favourites.delete_favourite(app.seat, favourite)
    undo = Call(game_actions.keep_favourite, app, favourite)
    app.notice = Notice(t("Favourite deleted."), offer=(t("Undo"), undo))
