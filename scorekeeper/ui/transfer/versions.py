"""A game that was changed both here and in an imported file: the user chooses a version."""

from datetime import datetime
from itertools import zip_longest

import flet as ft

from scorekeeper.games.dates import moment_of
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import describe_rules, hand_name
from scorekeeper.locale import Translator, calendar_day
from scorekeeper.store import BulkChange, Conflict, Store
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import Redirect
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.buttons import Button
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import GAP, beside, card, rule, scrolling, spoken, stack

HANDS_LISTED = 3


def versions(app: App) -> ft.Control:
    if not (conflicts := app.read(Store.conflicts)):
        raise Redirect("/history")
    conflict = conflicts[0]
    app.show_game(conflict.kept.rules, app.seat.store.cars(conflict.kept.sides))
    t, look = app.t, app.look
    question = t("Which version is right?")
    why = t("The other goes to Deleted games.")
    if later := len(conflicts) - 1:
        why += " " + t.plural("{n} more choice follows.", "{n} more choices follow.", later)
    cards = [_version(app, conflict, other) for other in (False, True)]
    parts = [
        spoken(f"{question} {why}", stack([look.text(question, 18, bold=True), look.note(why)], 2)),
        *([beside(look, cards, GAP)] if look.wide else cards),
    ]
    return frame(app, t("Two versions"), scrolling(look, parts, broad=True), back=app.back)


def _version(app: App, conflict: Conflict, other: bool) -> ft.Control:
    t, look = app.t, app.look
    game, beside_it = conflict[::-1] if other else conflict
    title = t("In the imported file") if other else t("On this device")
    result = standings(game)
    said, rows = total_rows(look, game.sides, [t.number(n) for n in result.totals], result.winners)
    when = _changed(t, game.changed_at)
    differences = _differences(app, game, beside_it)
    details = [look.text(line, 15, bold=True) for line in differences]
    choose = Call(_choose, app, conflict, other)
    return card(
        look,
        title,
        spoken(
            ". ".join([f"{title}: {said}", *differences, when]),
            stack([*rows, rule(look), *details, look.note(when)], 5),
        ),
        Button(look, t("Take this one") if other else t("Keep this one"), choose),
        spacing=8,
    )


def _changed(t: Translator, moment: datetime) -> str:
    if moment == moment_of(calendar_day(moment)):  # a date with no time
        return t("Changed on {date}", date=t.date(moment))
    return t(
        "Changed on {date} at {time}", date=t.date(moment), time=f"{moment.astimezone():%H:%M}"
    )


def _differences(app: App, game: Game, other: Game) -> list[str]:
    """What `game` says wherever `other` says something else, apart from names and totals."""
    t, lines = app.t, []
    if game.title != other.title:
        lines.append(game.title or t("No title"))
    if t.date(game.started_at) != t.date(other.started_at):
        lines.append(t("Played on {date}", date=t.date(game.started_at)))
    if (game.rules, game.race) != (other.rules, other.race):
        lines.append(describe_rules(t, game.rules, game.race, app.read(Store.house_rules)))
    if game.first_dealer != other.first_dealer:
        dealer = game.sides[game.first_dealer.side].players[game.first_dealer.player]
        lines.append(t("{name} dealt first.", name=dealer).removesuffix("."))
    if game.ended != other.ended:
        lines.append(t("The game is over") if game.ended else t("The game is still on"))
    pairs = zip_longest(*([hand.facts for hand in one.hands] for one in (game, other)))
    differing = [index for index, (ours, theirs) in enumerate(pairs) if ours != theirs]
    scored = standings(game).hands
    for index in differing[:HANDS_LISTED]:
        points = " – ".join(t.number(side.total) for hand in scored[index:][:1] for side in hand)
        hand = hand_name(t, game.rules, index + 1)
        lines.append(t("{place}: {problem}", place=hand, problem=points or t("not played")))
    if more := len(differing[HANDS_LISTED:]):
        lines.append(t.plural("{n} more hand differs", "{n} more hands differ", more))
    return lines


async def _choose(app: App, conflict: Conflict, other: bool) -> None:
    t = app.t
    change = await app.seat.choose_version(conflict, other=other)
    said = (
        t("The file’s version now counts. This device’s is in Deleted games.")
        if other
        else t("This device’s version stays. The file’s is in Deleted games.")
    )
    if app.read(Store.conflicts):  # the screen now shows the next one
        said = t("Previous choice: {outcome}", outcome=said)
    app.notice = Notice(said, offer=(t("Undo"), Call(_undo, app, change)) if change else None)


async def _undo(app: App, change: BulkChange) -> None:
    await app.seat.take_back(change)
    app.go("/versions")
