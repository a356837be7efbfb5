"""The people who play: their cars, a new name everywhere, and merging two spellings."""

from dataclasses import dataclass, field

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.cars import COLORS, MODELS, Car
from scorekeeper.games.players import searchable, twins_of
from scorekeeper.games.wording.records import tally
from scorekeeper.live import records
from scorekeeper.live.records import Renaming
from scorekeeper.locale import Phrase
from scorekeeper.store import BulkChange, Player
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.names import checked_name, name_error
from scorekeeper.ui.navigation import Redirect, as_segment, game_route
from scorekeeper.ui.records.parts import color_of, own_car
from scorekeeper.ui.records.search import (
    PAGE,
    Place,
    Search,
    in_pairs,
    kept_in_place,
    search_field,
    show_more,
)
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.buttons import CENTER, Button, Chip, flow, tappable
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, beside, card, rule, scrolling, spoken, stack

_MODELS = (
    Phrase("Little car"),
    Phrase("Van"),
    Phrase("Convertible"),
    Phrase("Pickup"),
    Phrase("Taxi"),
    Phrase("Racing car"),
)
_COLORS = (
    Phrase("Blue"),
    Phrase("Orange"),
    Phrase("Green"),
    Phrase("Pink"),
    Phrase("Mustard"),
    Phrase("Grey"),
)


@dataclass
class _List:
    search: Search = field(default_factory=Search)
    place: Place = field(default_factory=Place)


@dataclass
class _Edit:
    name: str | None = None  # as typed
    merging: bool = False
    search: Search = field(default_factory=Search)
    asked: tuple[str, str] | None = None  # the old name and the new, while they are previewed

    def type(self, text: str) -> None:
        self.name = text

    def start_merging(self) -> None:
        self.merging = True

    def cancel(self) -> None:
        self.asked = None


def no_such_player(app: App) -> ft.Control:
    """For an address whose player was renamed or merged. Back passes over it."""
    t = app.t
    if app.navigation.previous:
        raise Redirect(app.navigation.previous)
    body = scrolling(app.look, [card(app.look, None, app.look.text(t("Nobody by that name.")))])
    return frame(app, t("Players"), body, back=app.back)


# The list


def players(app: App) -> ft.Control:
    t, look, state = app.t, app.look, app.kept(_List, _List)
    if preview := _preview(app):
        return preview
    search, found = state.search, app.seat.store.players(search=state.search.text)
    shown = 2 * search.shown  # a player takes half the room of a game
    rows = [
        _player_row(look, one, Call(app.go, f"/players/{as_segment(one.name)}"))
        for one in found[:shown]
    ]
    searching = bool(search.text)
    nobody = t("Nobody by that name.") if searching else t("Whoever plays a game is listed here.")
    twins = [] if searching else [_twins(app, *pair) for pair in app.read(records.twins)]
    parts = [
        search_field(look, search, t("Search by player")) if searching or found[PAGE:] else None,
        *in_pairs(look, twins, look.wide),
        *(in_pairs(look, rows, look.wide) or [card(look, None, look.text(nobody))]),
        show_more(look, search.more, len(found) > shown),
    ]
    body = kept_in_place(app, state.place, scrolling(look, parts, broad=True))
    return frame(app, t("Players"), body, back=Call(_close, app))


def _close(app: App) -> None:
    app.forget(_List)
    app.back()


def _described(look: Look, player: Player) -> tuple[str, ft.Row]:
    """The player's car, name and games, and the same for a screen reader."""
    games = tally(look.t, player.games, player.wins)
    words = [look.label(player.name, 18, bold=True), look.label(games, 14, look.colors.muted)]
    row = Row([own_car(look, player.car, 52), stack(words, 0, expand=True)], spacing=14)
    return f"{player.name}: {games}", row


def _player_row(look: Look, player: Player, action: Action) -> ft.Control:
    said, row = _described(look, player)
    row.controls.append(Icon(ft.Icons.CHEVRON_RIGHT, color=look.colors.muted))
    return tappable(look, said, action, row, bgcolor=look.colors.card, border_radius=18, padding=14)


def _twins(app: App, kept: Player, other: Player) -> ft.Control:
    t, look = app.t, app.look
    question = t("Are {first} and {second} the same person?", first=kept.name, second=other.name)
    answers = [
        (t("Merge them"), Call(_ask, app, other.name, kept.name)),
        (t("Two people"), Call(_tell_apart, app, kept.name, other.name)),
    ]
    both = f"{kept.name}, {other.name}"
    buttons = [Button(look, text, action, name=f"{text}: {both}") for text, action in answers]
    words = spoken(question, look.text(question, 17, bold=True))
    border = ft.Border.all(3, look.colors.warning)
    return card(look, None, words, beside(look, buttons), border=border)


async def _tell_apart(app: App, first: str, second: str) -> None:
    t = app.t
    await records.tell_apart(app.seat, first, second)
    undo = Call(records.tell_apart, app.seat, first, second, False)
    said = t("{first} and {second} stay two people.", first=first, second=second)
    app.notice = Notice(said, offer=(t("Undo"), undo))


# One player


def player(app: App, name: str) -> ft.Control:
    t, look, edit = app.t, app.look, app.local(_Edit)
    if not (found := app.seat.store.player(name)):
        return no_such_player(app)
    if preview := _preview(app):
        return preview
    typed = found.name if edit.name is None else edit.name
    rename = Call(_ask, app, found.name, typed) if typed.strip() != found.name else None
    naming = card(
        look,
        t("Rename or merge"),
        Field(look, t("Name"), typed, edit.type, "name", error=name_error(t, typed), submit=rename),
        Button(look, t("Rename in every game"), rename),
        *_merging(app, edit, found),
    )
    return frame(app, found.name, scrolling(look, [_garage(app, found)], [naming]), back=app.back)


def _garage(app: App, player: Player) -> ft.Control:
    t, look, own = app.t, app.look, player.car

    def choice(name: Phrase, car: Car, content: ft.Control | None, shade: str) -> ft.Control:
        chosen = car == own
        return tappable(
            look,
            t.say(name),
            Call(records.choose_car, app.seat, player.name, car),
            Box(content, bgcolor=shade, border_radius=11, alignment=CENTER),
            selected=chosen,
            expand=True,
            height=60,
            padding=2,
            border=ft.Border.all(3, look.colors.ink if chosen else look.colors.card),
            border_radius=16,
        )

    cars = [own._replace(model=model) for model in range(MODELS)]
    models = [
        choice(name, car, own_car(look, car, 64), look.colors.paper)
        for name, car in zip(_MODELS, cars, strict=True)
    ]
    tick = Icon(ft.Icons.CHECK, color=look.colors.on_side)
    cars = [own._replace(color=color) for color in range(COLORS)]
    colors = [
        choice(name, car, tick if car == own else None, color_of(look, car))
        for name, car in zip(_COLORS, cars, strict=True)
    ]
    across = 3 if look.width < 370 else COLORS
    rows = [models[:3], models[3:], *(colors[at : at + across] for at in range(0, COLORS, across))]
    note = t("If two at the table have the same car or colour, the second borrows another.")
    return card(
        look, t("Car and colour"), stack([Row(row, spacing=2) for row in rows], 2), look.note(note)
    )


def _merging(app: App, edit: _Edit, player: Player) -> list[Part]:
    t, look, search = app.t, app.look, edit.search
    others = [one.name for one in app.seat.store.players() if one.name != player.name]
    if not others:
        return []
    if not edit.merging:
        merge = t("Merge with another name")
        return [Button(look, merge, edit.start_merging, "quiet", ft.Icons.MERGE)]
    likely_first = dict.fromkeys([*twins_of(player.name, others), *others])
    found = [name for name in likely_first if searchable(search.text) in searchable(name)]
    chips = [Chip(look, name, Call(_ask, app, player.name, name)) for name in found[: 2 * PAGE]]
    return [
        rule(look),
        look.text(t("{name} is the same person as:", name=player.name), bold=True),
        search_field(look, search, t("Search by player")) if others[2 * PAGE :] else None,
        flow(chips) if chips else look.note(t("Nobody by that name.")),
    ]


# The preview


def _ask(app: App, old: str, typed: str) -> None:
    new = checked_name(typed)
    records.preview_renaming(app.seat.store, old, new)  # refuses what cannot be a name
    app.local(_Edit).asked = (old, new)


def _preview(app: App) -> ft.Control | None:
    """The screen that shows what a new name would change, if one was asked for."""
    t, look, edit = app.t, app.look, app.local(_Edit)
    if not edit.asked or not app.seat.store.player(edit.asked[0]):
        return None
    plan = records.preview_renaming(app.seat.store, *edit.asked)
    old, other = plan.player, plan.merges_with
    title = t("Merge two names") if other else t("Rename in every game")
    cancel = Button(look, t("Cancel"), edit.cancel)
    if plan.shared_game:
        why = t(
            "{first} and {second} played in the same game, so they cannot be one person. "
            "If that was a slip, change the name in that game first.",
            first=old.name,
            second=plan.name,
        )
        see = Button(look, t("See that game"), Call(app.go, game_route(plan.shared_game)))
        body = scrolling(look, [card(look, None, spoken(why, look.text(why, 17)), see)])
        return frame(app, title, body, cancel, back=edit.cancel)
    after = old._replace(name=plan.name)
    if other:
        after = other._replace(games=other.games + old.games, wins=other.wins + old.wins)
    before = [spoken(*_described(look, one)) for one in (old, other) if one]
    outline = ft.Border.all(3, color_of(look, after.car))
    instead = t("Keep the name {name} instead", name=old.name)
    parts = [
        card(look, t("Now"), *before),
        Icon(ft.Icons.ARROW_DOWNWARD, color=look.colors.muted),
        card(look, t("Afterwards"), spoken(*_described(look, after)), border=outline),
        _consequences(look, plan),
        Button(look, instead, Call(_ask, app, plan.name, old.name), "quiet", ft.Icons.SWAP_VERT)
        if other
        else None,
    ]
    confirm = Button(look, t("Merge") if other else t("Rename"), Call(_rename, app, plan), "main")
    footer = beside(look, [cancel, confirm])
    return frame(app, title, scrolling(look, parts), footer, back=edit.cancel)


def _consequences(look: Look, plan: Renaming) -> ft.Control:
    t = look.t
    where = [t.plural("{n} game", "{n} games", plan.games)]
    if plan.deleted_games:
        where.append(t.plural("{n} deleted game", "{n} deleted games", plan.deleted_games))
    if plan.favourites:
        where.append(t.plural("{n} favourite", "{n} favourites", plan.favourites))
    said = t(
        "{old} becomes {new} in {where}. No score changes.",
        old=plan.player.name,
        new=plan.name,
        where=t.listed(where),
    )
    return spoken(said, look.text(said, text_align=ft.TextAlign.CENTER))


async def _rename(app: App, plan: Renaming) -> None:
    t = app.t
    change = await records.rename(app.seat, plan)
    app.forget(_List)
    app.go("/players")
    if change is None:
        app.notice = Notice(t("Nothing was changed."))
        return
    said = t.plural(
        "{old} is now {new}, in {n} game.",
        "{old} is now {new}, in {n} games.",
        change.games,
        old=plan.player.name,
        new=plan.name,
    )
    app.notice = Notice(said, offer=(t("Undo"), Call(_undo, app, change, plan.player.name)))


async def _undo(app: App, change: BulkChange, name: str) -> None:
    t = app.t
    await app.seat.take_back(change)
    app.notice = Notice(t("Undone: {name} is back.", name=name))
