"""The people who play: their cars, a new name everywhere, and merging two spellings."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.cars import COLORS, MODELS, Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.players import searchable, twins_of
from scorekeeper.games.wording.records import tally
from scorekeeper.live import records
from scorekeeper.live.records import Renaming
from scorekeeper.locale import Phrase
from scorekeeper.store import BulkChange, Player, Store
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.names import checked_name, name_error
from scorekeeper.ui.navigation import as_segment, game_route
from scorekeeper.ui.records.lists import PAGE, Scroll, Search, in_pairs, show_more
from scorekeeper.ui.records.parts import color_of, own_car
from scorekeeper.ui.screen import Frame, Notice, Redirect, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import CENTER, Button, Chip, flow, tappable
from scorekeeper.ui.widgets.fields import Field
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


def no_such_player(app: App) -> Exception:
    """What an address raises once its player was renamed or merged. Back passes over it."""
    if app.navigation.previous:
        return Redirect(app.navigation.previous)
    return Failure("no_player", Phrase("Nobody by that name."))


def _preview_renaming(app: App, old: str, typed: str) -> None:
    new = checked_name(typed)
    records.preview_renaming(app.seat.store, old, new)  # refuses what cannot be a name
    app.go(f"/players/{as_segment(old)}/as/{as_segment(new)}")


class Players(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self.search = Search()
        self.scroll = Scroll()

    def follow(self) -> None:
        self.twins = records.twins(self.app.seat.store)
        self.last_renaming = self.app.seat.store.last_change("rename")

    async def tell_apart(self, first: str, second: str) -> Notice:
        t, write = self.app.t, self.app.seat.write
        await write(records.tell_apart, first, second, True)
        undo = Call(write, records.tell_apart, first, second, False)
        said = t("{first} and {second} stay two people.", first=first, second=second)
        return Notice(said, offer=(t("Undo"), undo))

    async def take_back(self, renaming: BulkChange) -> Notice:
        t = self.app.t
        await self.app.seat.write(Store.take_back, renaming)
        return Notice(t("Undone: {name} is back.", name=renaming.about[0]))

    def draw(self) -> Frame:
        app, search = self.app, self.search
        t, look = app.t, app.look
        found = app.seat.store.players(search=search.text)
        shown = 2 * search.shown  # a player takes half the room of a game
        parts: list[Part] = []
        if search.text or len(found) > PAGE:
            parts.append(search.field(look, t("Search by player")))
        if not search.text:
            parts.append(self._undo_card())
            parts += in_pairs(look, [self._twins_card(*pair) for pair in self.twins])
        parts += in_pairs(look, [self._row(player) for player in found[:shown]])
        if not found:
            empty = t("Whoever plays a game is listed here.")
            nobody = t("Nobody by that name.") if search.text else empty
            parts.append(card(look, None, look.text(nobody)))
        parts.append(show_more(look, search.more, len(found) > shown))
        body = self.scroll.keep(app, scrolling(look, parts, broad=True))
        return Frame(t("Players"), body, back=app.back)

    def _row(self, player: Player) -> ft.Control:
        look = self.app.look
        said, row = _described(look, player)
        row.controls.append(Icon(ft.Icons.CHEVRON_RIGHT, color=look.colors.muted))
        show = Call(self.app.go, f"/players/{as_segment(player.name)}")
        return tappable(
            look, said, show, row, bgcolor=look.colors.card, border_radius=18, padding=14
        )

    def _undo_card(self) -> Part:
        t, look = self.app.t, self.app.look
        if not (change := self.last_renaming):
            return None
        old, new = change.about
        said = t.plural(
            "{old} is now {new}, in {n} game.",
            "{old} is now {new}, in {n} games.",
            change.games,
            old=old,
            new=new,
        )
        words = spoken(said, look.text(said), live_region=True, expand=True)
        undo = Button(look, t("Undo"), Call(self.take_back, change), "quiet", ft.Icons.UNDO)
        return card(look, None, Row([words, undo]), bgcolor=look.colors.key)

    def _twins_card(self, kept: str, other: str) -> ft.Control:
        t, look = self.app.t, self.app.look
        question = t("Are {first} and {second} the same person?", first=kept, second=other)
        answers = {
            t("Merge them"): Call(_preview_renaming, self.app, other, kept),
            t("Two people"): Call(self.tell_apart, kept, other),
        }
        buttons = [
            Button(look, text, action, name=f"{text}: {kept}, {other}")
            for text, action in answers.items()
        ]
        words = spoken(question, look.text(question, 17, bold=True))
        border = ft.Border.all(3, look.colors.warning)
        return card(look, None, words, beside(look, buttons), border=border)


def _described(look: Look, player: Player) -> tuple[str, ft.Row]:
    """The player's car, name and games, and the same for a screen reader."""
    games = tally(look.t, player.games, player.wins)
    words = [look.label(player.name, 18, bold=True), look.label(games, 14, look.colors.muted)]
    row = Row([own_car(look, player.car, 52), stack(words, 0, expand=True)], spacing=14)
    return f"{player.name}: {games}", row


class NameAndCar(Screen):
    def __init__(self, app: App, name: str) -> None:
        self.app = app
        self.name = name
        self.typed_name = name
        self.is_merging = False
        self.search = Search()

    def follow(self) -> None:
        player = self.app.seat.store.player(self.name)
        if player is None:
            raise no_such_player(self.app)
        self.player = player
        self.others = [name for name in self.app.seat.store.recent_names(-1) if name != player.name]

    def type_name(self, text: str) -> None:
        self.typed_name = text

    def start_merging(self) -> None:
        self.is_merging = True

    def draw(self) -> Frame:
        app, typed = self.app, self.typed_name
        t, look = app.t, app.look
        rename = None
        if typed.strip() != self.player.name:
            rename = Call(_preview_renaming, app, self.player.name, typed)
        error = name_error(t, typed)
        naming = card(
            look,
            t("Rename or merge"),
            Field(look, t("Name"), typed, self.type_name, "name", error=error, submit=rename),
            Button(look, t("Rename in every game"), rename),
            *self._merging(),
        )
        body = scrolling(look, [_garage(app, self.player)], [naming])
        return Frame(self.player.name, body, back=app.back)

    def _merging(self) -> list[Part]:
        t, look = self.app.t, self.app.look
        name, others = self.player.name, sorted(self.others, key=searchable)
        if not others:
            return []
        if not self.is_merging:
            merge = t("Merge with another name")
            return [Button(look, merge, self.start_merging, "quiet", ft.Icons.MERGE)]
        likely_first = dict.fromkeys([*twins_of(name, others), *others])
        found = [
            other for other in likely_first if searchable(self.search.text) in searchable(other)
        ]
        chips = [
            Chip(look, other, Call(_preview_renaming, self.app, name, other))
            for other in found[: 2 * PAGE]
        ]
        return [
            rule(look),
            look.text(t("{name} is the same person as:", name=name), bold=True),
            self.search.field(look, t("Search by player")) if len(others) > 2 * PAGE else None,
            flow(chips) if chips else look.note(t("Nobody by that name.")),
        ]


def _garage(app: App, player: Player) -> ft.Control:
    t, look = app.t, app.look
    own = player.car

    def choice(name: Phrase, car: Car, content: ft.Control | None, shade: str) -> ft.Control:
        chosen = car == own
        return tappable(
            look,
            t.say(name),
            Call(app.seat.write, Store.put_car, player.name, car),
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


class RenamingPreview(Screen):
    """What a new name would change."""

    def __init__(self, app: App, old: str, new: str) -> None:
        self.app = app
        self.old = old
        self.new = checked_name(new)

    def swap(self) -> None:
        self.old, self.new = self.new, self.old

    async def confirm(self, plan: Renaming) -> Notice | None:
        """The list of players says what changed, and offers to undo it."""
        t = self.app.t
        change = await self.app.seat.write(records.rename, plan)
        self.app.go("/players")
        return None if change else Notice(t("Nothing was changed."))

    def draw(self) -> Frame:
        app = self.app
        t, look = app.t, app.look
        if not app.seat.store.player(self.old):
            raise no_such_player(app)
        plan = records.preview_renaming(app.seat.store, self.old, self.new)
        old, other = plan.player, plan.merges_with
        title = t("Merge two names") if other else t("Rename in every game")
        cancel = Button(look, t("Cancel"), app.back)
        if plan.shared_game:
            why = t(
                "{first} and {second} played in the same game, so they cannot be one person. "
                "If that was a slip, change the name in that game first.",
                first=old.name,
                second=plan.name,
            )
            see = Button(look, t("See that game"), Call(app.go, game_route(plan.shared_game)))
            body = scrolling(look, [card(look, None, spoken(why, look.text(why, 17)), see)])
            return Frame(title, body, cancel, back=app.back)
        after, swap = old._replace(name=plan.name), None
        if other:
            after = other._replace(games=other.games + old.games, wins=other.wins + old.wins)
            instead = t("Keep the name {name} instead", name=old.name)
            swap = Button(look, instead, self.swap, "quiet", ft.Icons.SWAP_VERT)
        before = [spoken(*_described(look, player)) for player in (old, other) if player]
        outline = ft.Border.all(3, color_of(look, after.car))
        parts = [
            card(look, t("Now"), *before),
            Icon(ft.Icons.ARROW_DOWNWARD, color=look.colors.muted),
            card(look, t("Afterwards"), spoken(*_described(look, after)), border=outline),
            _consequences(look, plan),
            swap,
        ]
        confirm = Button(
            look, t("Merge") if other else t("Rename"), Call(self.confirm, plan), "main"
        )
        return Frame(title, scrolling(look, parts), beside(look, [cancel, confirm]), back=app.back)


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
