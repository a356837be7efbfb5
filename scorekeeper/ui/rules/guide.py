"""The rules of the box in play, or of any other: how to play, the referee, and the points."""

from collections.abc import Sequence
from typing import Literal

import flet as ft

from scorekeeper.flet_private.controls import Box, Column, Icon, Row
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.wording import guide as words
from scorekeeper.games.wording.guide import Playing, Topic
from scorekeeper.games.wording.referee import SUBJECTS, Answer, answer
from scorekeeper.games.wording.rules import (
    PRESET_NAMES,
    boxes_in_order,
    ending,
    line_name,
    rules_name,
    switch_sentences,
)
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.rules import Rules
from scorekeeper.ui.delivery import Pdf, download_pdf
from scorekeeper.ui.look import Call, Look
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.rules.how_to_play import how_to_play
from scorekeeper.ui.rules.next_game import NextGame
from scorekeeper.ui.screen import Frame, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, choices, tappable
from scorekeeper.ui.widgets.layout import Part, card, figure_row, scrolling, spoken, stack

Tab = Literal["how-to-play", "referee", "points"]
Columns = tuple[list[Part], list[Part]]


class Guide(Screen):
    """The tabs are not addresses, so that Back from any of them returns to the game."""

    def __init__(self, tab: Tab, app: App, game_id: str | None = None) -> None:
        self.app = app
        self.game_id = game_id
        self.tab = tab
        self.subject = 0  # of the referee's
        self.own = Playing(CLASSIC)
        self.saved: Sequence[HouseRules] = ()
        self.listing_boxes = False
        self.other_box: Rules | None = None  # one that is only being looked at

    def follow(self) -> None:
        seat = self.app.seat
        if seat.is_host and not self.game_id:
            self.own = NextGame.load(seat.store, self.app.t).playing()
            self.saved = seat.store.house_rules()
        elif game_id := self.game_id or seat.home_game():
            scored = seat.scored(game_id)
            self.own = Playing.at(scored.game.rules, scored.game.race, scored.game.sides)
            self.saved = scored.saved_rules

    def shown_rules(self) -> Rules:
        return self.other_box or self.own.rules

    def look_at(self, rules: Rules) -> None:
        self.other_box = None if rules == self.own.rules else rules
        self.listing_boxes = False

    def draw(self) -> Frame:
        app = self.app
        t, look = app.t, app.look
        playing = self.own
        if self.other_box:
            playing = playing._replace(rules=self.other_box, race=None)
        tabs: dict[Tab, tuple[str, ft.IconData]] = {
            "how-to-play": (t("How to play"), ft.Icons.MENU_BOOK),
            "referee": (t("Referee"), ft.Icons.SPORTS),
            "points": (t("Scoring"), ft.Icons.CALCULATE_OUTLINED),
        }
        if self.tab == "how-to-play":
            first, second = how_to_play(look, playing)
            second.append(self._memo_button(playing))
        elif self.tab == "referee":
            first, second = self._referee(playing.rules)
        else:
            first, second = _points(look, playing)
        body = scrolling(look, [self._box(), *first], [*second, self._change_button()])
        # A key of its own makes each tab open at its top.
        body = Box(body, expand=True, key=self.tab)
        footer = Row([self._tab_button(tab, *shown) for tab, shown in tabs.items()], spacing=4)
        return Frame(tabs[self.tab][0], body, footer, back=Call(app.back, self.game_id))

    def _tab_button(self, tab: Tab, title: str, icon: ft.IconData) -> ft.Control:
        look = self.app.look
        chosen = tab == self.tab
        ink = look.colors.paper if chosen else look.colors.ink
        label = look.label(title, min(13, 14 / look.scale), ink, bold=True, max_lines=1)
        parts: list[ft.Control] = [Icon(icon, color=ink, size=22), label]
        return tappable(
            look,
            title,
            Call(setattr, self, "tab", tab),
            Column(parts, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
            selected=chosen,
            expand=True,
            padding=ft.Padding.symmetric(vertical=5),
            border_radius=12,
            bgcolor=look.colors.ink if chosen else None,
        )

    def _box(self) -> ft.Control:
        """Says which box the page is about, and leads to any other."""
        t, look = self.app.t, self.app.look
        said = rules_name(t, self.own.rules, self.saved, self.own.race)
        if self.listing_boxes:
            presets = [PRESETS[name].rules for name in boxes_in_order(t)]
            others = {rules: rules_name(t, rules) for rules in presets if rules != self.own.rules}
            boxes = choices(
                look, {self.own.rules: said, **others}, self.shown_rules(), self.look_at
            )
            return card(look, t("Look at another box"), boxes)
        if self.other_box:
            other = rules_name(t, self.other_box)
            said = t("{other}. You are playing: {name}", other=other, name=said)
        elif self.own.players:
            said += " · " + t("{n} players", n=self.own.players)
        list_boxes = Call(setattr, self, "listing_boxes", True)
        name = f"{t('Look at another box')}. {said}"
        return Button(look, said, list_boxes, "quiet", ft.Icons.SWAP_HORIZ, name=name)

    def _memo_button(self, playing: Playing) -> ft.Control:
        app, t = self.app, self.app.t
        table = {"players": playing.players, "teams": playing.teams, "race": playing.race}
        memo = Pdf("memo_sheet", playing.rules, {**table, "unit": app.preferences.unit})
        download = Call(download_pdf, app, memo)
        return Button(app.look, t("Print it on one page"), download, icon=ft.Icons.PRINT)

    def _change_button(self) -> Part:
        app, t = self.app, self.app.t
        if not (self.game_id and app.seat.is_host) or self.other_box:
            return None
        edit = Call(app.go, game_route(self.game_id, "change-rules"))
        return Button(app.look, t("Change the rules"), edit, icon=ft.Icons.TUNE)

    def _referee(self, rules: Rules) -> Columns:
        t, look = self.app.t, self.app.look
        titles = {index: t.say(title) for index, (title, _) in enumerate(SUBJECTS)}
        chips = choices(look, titles, self.subject, lambda index: setattr(self, "subject", index))
        _, questions = SUBJECTS[self.subject]
        answers = [_answer(look, answer(t, rules, question)) for question in questions]
        return [chips], [stack(answers, 8)]


def _answer(look: Look, said: Answer) -> ft.Control:
    t, colors = look.t, look.colors
    word, color = (t("Yes."), colors.sides[2]) if said.yes else (t("No."), colors.red)
    verdict = look.text(word, color=color, bold=True)
    why = look.text(said.why, expand=True)
    line = Row([verdict, why], spacing=6, vertical_alignment=ft.CrossAxisAlignment.START)
    caveat = look.note(said.caveat) if said.caveat else None
    lines = [look.text(said.question, bold=True), line, caveat]
    name = f"{said.question} {word} {said.why} {said.caveat}".strip()
    return card(look, None, spoken(name, stack(lines, 4)), padding=12)


def _points(look: Look, playing: Playing) -> Columns:
    t = look.t
    rules = playing.rules
    rows = [
        figure_row(look, line_name(t, kind), t.number(value), words.bonus_meaning(t, rules, kind))
        for kind, value in words.line_values(rules, playing.race).items()
    ]
    if sentences := " ".join(switch_sentences(t, rules, playing.race)):
        rows.append(spoken(sentences, look.text(sentences, 15)))
    if doubt := PRESET_NAMES[rules.preset].doubt:
        rows.append(_topic(look, (t("How sure is this?"), t.say(doubt))))
    values = card(look, t("What scores"), look.note(ending(t, rules, playing.race)), *rows)
    questions = [_topic(look, topic) for topic in words.scoring_questions(t, rules)]
    deck = [_topic(look, topic) for topic in words.deck(t)]
    return [values], [
        card(look, t("Common questions"), *questions, spacing=14),
        card(look, t("The deck"), *deck, spacing=14),
    ]


def _topic(look: Look, topic: Topic) -> ft.Control:
    title, text = topic
    shown = stack([look.text(title, bold=True), look.text(text, 15, look.colors.muted)], 2)
    return spoken(f"{title} {text}", shown)
