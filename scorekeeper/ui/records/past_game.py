"""A game from an old notebook, entered by its result; and any game's date and title."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_PLAYERS, Game, Side
from scorekeeper.games.players import identity, searchable
from scorekeeper.games.standings import standings, top_sides
from scorekeeper.games.wording.records import day_name
from scorekeeper.games.wording.scores import verdict
from scorekeeper.live import records
from scorekeeper.locale import Phrase, calendar_day
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES, typed_number
from scorekeeper.ui import game_actions
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.names import checked_name
from scorekeeper.ui.records.day_field import (
    day_field,
    how_to_type,
    in_figures,
    is_month_first,
    today,
    typed_days,
)
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.theme import GOLD, LIGHT
from scorekeeper.ui.widgets.buttons import Button, IconButton, PlayerChip, choices, flow, tappable
from scorekeeper.ui.widgets.drawings import car
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import Part, card, rule, scrolling, spoken, stack

NAMES_OFFERED = 8
_RACES = PRESETS["dujardin-race"].rules


@dataclass
class _Form:
    """Totals and winners are kept by side, so that they follow a side when another is removed."""

    day: date  # what an empty date field means
    sides: list[Side] = field(default_factory=list)
    totals: dict[object, str] = field(default_factory=dict)
    winners: tuple[object, ...] = ()  # as tapped; with none, the top total wins
    typed_day: str = ""
    title: str = ""
    races: bool = False
    teams: bool = False
    choosing: bool = False  # the players
    typed_name: str = ""

    def keys(self) -> Sequence[object]:
        """While the players can change, a side goes by its first player. Otherwise by its seat."""
        return [side.players[0] for side in self.sides] if self.choosing else range(len(self.sides))

    def set(self, **values: object) -> None:
        vars(self).update(values)

    def choose_players(self) -> None:
        names = [side.players[0] for side in self.sides]
        self.totals = {name: self.totals.get(seat, "") for seat, name in enumerate(names)}
        self.winners = tuple(name for seat, name in enumerate(names) if seat in self.winners)
        self.choosing = True

    def tap_winner(self, key: object) -> None:
        self.winners = () if self.winners == (key,) else (key,)

    def seated(self) -> list[str]:
        return [name for side in self.sides for name in side.players]

    def seat(self, names: Sequence[str]) -> None:
        """One name joins a team that lacks a partner. Several are a team of their own."""
        taken = [identity(name) for name in self.seated()]
        for name in names:
            if identity(name) in taken:
                raise edits.same_name(name)
            taken.append(identity(name))
        alone = [at for at, side in enumerate(self.sides) if len(side.players) == 1]
        if self.teams and alone and len(names) == 1:
            self.sides[alone[0]] = Side(players=(*self.sides[alone[0]].players, *names))
        elif len(self.sides) == MAX_SIDES or len(names) > MAX_PLAYERS:
            phrase = Phrase("A game has at most six players, or six teams of four.")
            raise Failure("limit", phrase)
        else:
            self.sides.append(Side(players=tuple(names)))
        self.typed_name = ""

    def unseat(self, name: str) -> None:
        left = (tuple(one for one in side.players if one != name) for side in self.sides)
        self.sides = [Side(players=players) for players in left if players]

    def set_teams(self, teams: bool) -> None:
        """Pairs the players up in the order in which they were tapped, or parts them."""
        if teams != self.teams:
            regrouped = _Form(self.day, teams=teams)
            for name in self.seated():
                regrouped.seat([name])
            self.set(teams=teams, sides=regrouped.sides, totals={}, winners=())

    def result(self) -> tuple[list[int | None], list[int] | None]:
        """The totals, and the winners if they were tapped. Raises Failure."""
        totals = []
        for side, key in zip(self.sides, self.keys(), strict=True):
            text = self.totals.get(key, "").strip()
            totals.append(typed_number(text))
            if text and totals[-1] is None:
                phrase = Phrase("The total for {name} is not a number.", name=side.name)
                raise Failure("not_a_number", phrase)
        winners = [seat for seat, key in enumerate(self.keys()) if key in self.winners]
        return totals, winners or None


def _chosen_day(app: App, form: _Form) -> date | None:
    if not form.typed_day.strip():
        return form.day
    days = typed_days(form.typed_day, is_month_first(app), form.day.year)
    return days.first if days else None


def _checked_day(app: App, form: _Form) -> date:
    day = _chosen_day(app, form)
    if day is None:
        raise Failure("no_date", how_to_type(app))
    if day > today() and day != form.day:
        raise Failure("no_date", Phrase("{date} is still to come.", date=day_name(app.t, day)))
    return day


# A past game


def add(app: App) -> ft.Control:
    t, form = app.t, app.kept(_Form, lambda: _following(records.last_past_game(app.seat.store)))
    app.show_game(None, app.seat.store.cars(form.sides))
    look, save = app.look, None
    try:
        game = _past_game(app, form)
        said, save = _outcome(app, game), Call(_add, app, form, game)
    except Failure as failure:
        said = t.say(failure.phrase)
    counted = {False: t("Points"), True: t("Races won")}
    result = card(
        look,
        t("Who won?"),
        *_result_rows(look, form),
        choices(look, counted, form.races, lambda races: form.set(races=races), t("Counted in")),
        None
        if form.choosing
        else Button(look, t("Other players"), form.choose_players, "quiet", ft.Icons.GROUP),
    )
    players = _players(app, form) if form.choosing else None
    parts = [part for part in (players, result if form.sides else None, _when(app, form)) if part]
    body = scrolling(look, parts[:1], parts[1:])
    return frame(app, t("Add a past game"), body, _footer(look, said, save), back=app.back)


def _following(last: Game | None) -> _Form:
    """An empty form, with the players, the date and the way of counting of the last one."""
    if last is None:
        return _Form(today(), choosing=True)
    return _Form(
        calendar_day(last.started_at),
        [side.changed(left=False) for side in last.sides],
        races=last.rules.counts_races,
        teams=any(len(side.players) > 1 for side in last.sides),
    )


def _past_game(app: App, form: _Form) -> Game:
    """Raises Failure, saying what is missing."""
    if name := form.typed_name.strip():
        raise Failure("incomplete", Phrase("Add {name}, or empty that field.", name=name[:60]))
    if len(form.sides) < MIN_SIDES:
        raise Failure("incomplete", Phrase("Choose who played."))
    totals, winners = form.result()
    if not winners and not top_sides(totals):
        raise Failure("incomplete", Phrase("Type the totals, or tap the winner."))
    day, rules = _checked_day(app, form), _RACES if form.races else CLASSIC
    return edits.past_game(form.sides, totals, winners, day=day, title=form.title, rules=rules)


async def _add(app: App, form: _Form, game: Game) -> None:
    t = app.t
    await records.add_past_game(app.seat, game)
    undo = Call(_take_out, app, replace(form), game.id)
    form.set(**vars(_following(game)))
    said = t("Added: {result}.", result=_outcome(app, game))
    app.notice = Notice(said, offer=(t("Undo"), undo))


async def _take_out(app: App, entered: _Form, game_id: str) -> None:
    t = app.t
    await app.seat.delete_game(game_id)
    app.kept(_Form, lambda: entered).set(**vars(entered))
    app.notice = Notice(t("That game is taken out. Mend it, and save it again."))


def _players(app: App, form: _Form) -> ft.Control:
    t, look = app.t, app.look
    seated, begun = form.seated(), searchable(form.typed_name)
    known = app.seat.store.recent_names(-1)
    offered = [name for name in known if begun in searchable(name)][:NAMES_OFFERED]

    def chip(name: str) -> ft.Control:
        own = look._replace(cars=app.seat.store.cars([Side(players=(name,))]))
        action = Call(form.unseat, name) if name in seated else Call(form.seat, [name])
        return PlayerChip(own, name, action, name in seated)

    chips = [*map(chip, dict.fromkeys([*offered, *seated]))]

    def seat_typed() -> None:
        spelt = {identity(name): name for name in known}
        typed = [part for part in form.typed_name.split("&") if part.strip()] or [""]
        form.seat([spelt.get(identity(name), name) for name in map(checked_name, typed)])

    label = t("Another name") if chips else t("Name")
    name = Field(
        look,
        label,
        form.typed_name,
        lambda text: form.set(typed_name=text),
        "name",
        submit=seat_typed,
    )
    plus = IconButton(look, ft.Icons.ADD_CIRCLE, t("Add this name"), seat_typed, look.colors.red)
    return card(
        look,
        t("Who played?"),
        choices(look, {False: t("Each alone"), True: t("In teams")}, form.teams, form.set_teams),
        look.note(t("Tap two partners, then the next two.")) if form.teams else None,
        rule(look),
        flow(chips) if chips else None,
        Row([Box(name, expand=True), plus], spacing=4),
    )


# Any game's date and title


def details(app: App, game_id: str) -> ft.Control:
    t, look, game = app.t, app.look, app.seat.scored(game_id).game
    app.seat.require_host()
    key = (_Form, len(game.sides))
    first, form = app.navigation.local(key, lambda: (_filled(app, game), _filled(app, game)))
    form.sides, save = list(game.sides), None
    try:
        said = _outcome(app, _edited(app, first, form, game))
        save = Call(_save, app, first, form, game_id)
    except Failure as failure:
        said = t.say(failure.phrase)
    past = game.result is not None
    result = card(look, t("Who won?"), *_result_rows(look, form)) if past else None
    when = _when(app, form)
    body = scrolling(look, [result], [when]) if past else scrolling(look, [when])
    title = t("Result, date and title") if past else t("Date and title")
    return frame(app, title, body, _footer(look, said, save), back=Call(app.back, game_id))


def _filled(app: App, game: Game) -> _Form:
    day, totals = calendar_day(game.started_at), game.result or ()
    stated = game.winners or ()
    return _Form(
        day,
        list(game.sides),
        {seat: "" if total is None else str(total) for seat, total in enumerate(totals)},
        () if stated == top_sides(totals) else stated,
        in_figures(app, day),
        game.title,
        game.rules.counts_races,
    )


def _edited(app: App, first: _Form, form: _Form, game: Game) -> Game:
    """Applies only what differs from `first`, so that another screen's change stays."""
    if (day := _checked_day(app, form)) != first.day:
        game = edits.set_date(game, day)
    if form.title != first.title:
        game = edits.set_title(game, form.title)
    if form.result() != first.result():
        game = edits.set_result(game, *form.result())
    return game


async def _save(app: App, first: _Form, form: _Form, game_id: str) -> None:
    t = app.t
    step = await app.seat.change(
        game_id, "change_details", lambda game: _edited(app, first, form, game)
    )
    app.show_board(game_id)
    said = t("Saved: {result}.", result=_outcome(app, step.game)) if step else ""
    game_actions.announce(app, step, said)


# What both forms have


def _outcome(app: App, game: Game) -> str:
    """'Léa wins, 14 Jul 1998' for a past game, and the title and the date for another."""
    t = app.t
    what = game.title if game.result is None else verdict(t, game, standings(game).winners)
    return ", ".join(filter(None, [what, t.date(game.started_at)]))


def _result_rows(look: Look, form: _Form) -> list[Part]:
    t, keys = look.t, form.keys()
    typed = [form.totals.get(key, "") for key in keys]
    top = top_sides([typed_number(text) for text in typed])
    winners = [seat for seat, key in enumerate(keys) if key in form.winners] or top

    def row(seat: int) -> ft.Control:
        name, won, key = form.sides[seat].name, seat in winners, keys[seat]
        ink = LIGHT.ink if won else look.colors.ink
        shown: list[ft.Control] = [
            car(look, seat, 36, look.color(seat, LIGHT if won else None)),
            look.label(name, 16, ink, bold=True, expand=True),
            Icon(ft.Icons.EMOJI_EVENTS if won else ft.Icons.EMOJI_EVENTS_OUTLINED, color=ink),
        ]
        winner = tappable(
            look,
            t("Winner: {name}", name=name),
            Call(form.tap_winner, key),
            Row(shown, spacing=8),
            selected=won,
            padding=ft.Padding.symmetric(horizontal=10, vertical=14),
            border_radius=12,
            bgcolor=GOLD if won else look.colors.key,
        )
        label = t("Total {n}", n=seat + 1)
        total = Field(
            look, label, typed[seat], lambda text: form.totals.update({key: text}), "signed"
        )
        if look.cramped:
            return stack([winner, total], 8)
        return Row([Box(winner, expand=True), Box(total, width=104 * look.scale)], spacing=8)

    doubt = t("The winner that you tapped does not have the highest total.")
    odd = all(map(str.strip, typed)) and top and not set(winners) <= set(top)
    return [
        *map(row, range(len(keys))),
        spoken(doubt, look.text(doubt, 15, look.colors.red)) if odd else None,
    ]


def _when(app: App, form: _Form) -> ft.Control:
    t, look, day = app.t, app.look, _chosen_day(app, form)
    read_as = day_name(t, day) if day else None
    if not form.typed_day.strip():
        read_as = t("If left empty: {date}", date=read_as)
    title = Field(look, t("Title"), form.title, lambda text: form.set(title=text))
    return card(
        look,
        t("When was it?"),
        day_field(app, t("Date"), form.typed_day, lambda text: form.set(typed_day=text), read_as),
        stack([title, look.note(t("A title, if you like: “Christmas at Granny’s”."))], 4),
        spacing=16,
    )


def _footer(look: Look, said: str, save: Action | None) -> ft.Control:
    t = look.t
    words = spoken(said, look.text(said, 15, max_lines=4), live_region=True)
    button = Button(look, t("Save"), save, "main", ft.Icons.CHECK)
    return stack([words, button], 6) if look.cramped else Row([Box(words, expand=True), button])
