"""The rules in force, or those of any other box, for settling an argument."""

from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from scorekeeper.flet_private.controls import Row
from scorekeeper.games.entry import SAFETIES
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.wording import guide as words
from scorekeeper.games.wording.rules import (
    PRESET_NAMES,
    SAFETY_NAMES,
    ending,
    line_name,
    race_name,
    rules_name,
    switch_sentences,
)
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.rules import LineKind, Rules
from scorekeeper.store import Store
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.setup.form import new_game_form
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, ListRow
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.frame import frame
from scorekeeper.ui.widgets.layout import card, figure_row, scrolling, spoken, stack


@dataclass
class _Browsing:
    choosing: bool = False
    other: Rules | None = None  # a box that is only being looked at

    def choose(self, choosing: bool) -> None:
        self.choosing = choosing

    def show(self, other: Rules | None) -> None:
        self.other, self.choosing = other, False


def guide(app: App, game_id: str | None = None) -> ft.Control:
    browsing = app.local(_Browsing)
    own, own_race, saved = _own_rules(app, game_id)
    rules, race = (browsing.other, None) if browsing.other else (own, own_race)
    app.show_game(rules, app.look.cars)
    t, look = app.t, app.look
    change = None
    if game_id and app.seat.is_host and not browsing.other:
        edit = Call(app.go, game_route(game_id, "change-rules"))
        change = Button(look, t("Change the rules"), edit, icon=ft.Icons.TUNE)
    setting = " · ".join([*([race_name(t, race)] if race else []), ending(t, rules)])
    values = card(
        look,
        rules_name(t, rules, () if browsing.other else saved, race),
        look.note(setting),
        *_values(look, rules, race),
        *(_topic(look, *topic) for topic in words.doubts(t, rules)),
        change,
    )
    body = scrolling(
        look,
        [
            _other_boxes(look, browsing, own, rules_name(t, own, saved, own_race)),
            values,
            _topics(look, t("The usual questions"), words.questions(t, rules)),
        ],
        [
            _safeties(look, rules),
            _topics(look, t("On the road"), words.racing(t, rules, race)),
            _topics(look, t("The deck"), words.deck(t)),
        ],
    )
    return frame(app, t("Rules"), body, back=Call(app.back, game_id))


def _own_rules(app: App, game_id: str | None) -> tuple[Rules, int | None, Sequence[HouseRules]]:
    """The rules, race and saved names of the game, or else of the box chosen for the next one."""
    if not game_id and app.seat.is_host:
        form = new_game_form(app)
        return form.rules.rules, form.rules.race, app.read(Store.house_rules)
    if game_id := game_id or app.seat.home_game():
        scored = app.seat.scored(game_id)
        return scored.game.rules, scored.game.race, scored.saved_rules
    return CLASSIC, None, ()


def _other_boxes(look: Look, browsing: _Browsing, own: Rules, own_name: str) -> ft.Control:
    t = look.t
    if not browsing.choosing:
        detail = t("You are playing: {name}", name=own_name) if browsing.other else ""
        choose = Call(browsing.choose, True)
        row = ListRow(look, t("Look at another box"), choose, ft.Icons.SWAP_HORIZ, detail)
        return card(look, None, row, padding=6)
    rows = [
        ListRow(
            look,
            own_name,
            Call(browsing.show, None),
            detail=t("Yours"),
            selected=not browsing.other,
        )
    ]
    for name, named in PRESET_NAMES.items():
        if (rules := PRESETS[name].rules) != own:
            show, shown = Call(browsing.show, rules), rules == browsing.other
            rows.append(
                ListRow(look, t.say(named.name), show, detail=t.say(named.box), selected=shown)
            )
    return card(look, t("Look at another box"), *rows, spacing=2)


def _values(look: Look, rules: Rules, race: int | None) -> list[ft.Control]:
    t = look.t
    first: LineKind = "race_won" if rules.counts_races else "distance"
    worth: dict[LineKind, int] = {first: 1}
    worth.update((bonus, rules.value(bonus)) for bonus in rules.priced(race))
    rows = [
        figure_row(look, line_name(t, kind), t.number(value), t.say(words.WHEN[kind]))
        for kind, value in worth.items()
    ]
    if sentences := " ".join(switch_sentences(t, rules, race)):
        rows.append(spoken(sentences, look.text(sentences, 15)))
    return rows


def _topic(look: Look, title: str, text: str, **options: bool) -> ft.Control:
    shown = stack([look.text(title, bold=True), look.text(text, 15, look.colors.muted)], 2)
    return spoken(f"{title} {text}", shown, **options)


def _topics(look: Look, title: str, topics: list[tuple[str, str]]) -> ft.Control:
    return card(look, title, *(_topic(look, *topic) for topic in topics), spacing=14)


def _safeties(look: Look, rules: Rules) -> ft.Control:
    t = look.t
    rows = [
        Row(
            [
                drawing(safety, look.colors.red, width=44, height=44),
                _topic(look, t.say(SAFETY_NAMES[safety]), t.say(words.STOPS[safety]), expand=True),
            ],
            spacing=14,
        )
        for safety in SAFETIES
    ]
    topics = (_topic(look, *topic) for topic in words.safeties(t, rules))
    return card(look, t("Which safety stops what"), *rows, *topics, spacing=14)
