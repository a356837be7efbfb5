"""Draws the pad."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.entry import before_correction, clashes
from scorekeeper.games.wording.problems import hand_problem
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.games.wording.scores import outcome
from scorekeeper.live.drafts import NEXT_HAND, DraftSlot, Outdated, Purpose
from scorekeeper.scoring.problems import hand_warnings
from scorekeeper.ui.game_screen import hand_id_of
from scorekeeper.ui.look import Call
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.pad import keyboard
from scorekeeper.ui.pad.bonuses import ending_row
from scorekeeper.ui.pad.control import Pad
from scorekeeper.ui.pad.keys import draw_keys, own_side_keys
from scorekeeper.ui.pad.layout import EDGE, WIDE_GAP, Layout, is_sideways
from scorekeeper.ui.pad.sides import draw_sides
from scorekeeper.ui.screen import Frame, Link, Notice, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, Chip, flow
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.keys import Sentence, Size, WordKey, least_key_height
from scorekeeper.ui.widgets.layout import (
    ONE_COLUMN,
    Part,
    card,
    margin,
    scroller,
    scrolling,
    side_heading,
    stack,
)

_ROOM_FOR_LIVE = 380  # a narrower bar has no room for that tool


class PadScreen(Pad):
    """The next hand, a correction, or a forgotten hand."""

    def __init__(self, app: App, game_id: str, purpose: Purpose = "add", hand: str = "") -> None:
        hand_id = hand_id_of(app.seat.scored(game_id), hand)
        super().__init__(app, game_id, DraftSlot(purpose, hand_id))
        self._keyboard = keyboard.Keyboard(self)

    def draw(self) -> Frame:
        if question := self.question(self._title()):
            return question
        look, layout = self.app.look, self.layout
        width = look.width - 2 * margin(look, ONE_COLUMN)
        footer_in_body = False
        if self.panel == "more":
            body = self._form()
        elif self.asks_own_side and layout.style == "tabs":
            keys = own_side_keys(look, self, (width, look.height * 0.6), layout.key_row)
            body = scrolling(look, [keys])
        elif is_sideways(look):
            body = self._side_by_side(layout)
            footer_in_body = look.low
        else:
            body = self._upright(layout)
        tools, link = self._bar()
        return Frame(
            self._title(),
            Box(body, expand=True, key=f"{self.entry.as_totals}-{self.panel == 'more'}"),
            None if footer_in_body else self._footer(layout, width),
            back=self.back,
            tools=tools,
            link=link,
            keyboard=self._keyboard.action,
            keep_awake=True,
            has_own_notice=True,
        )

    def _title(self) -> str:
        t, draft = self.app.look.t, self.draft
        n = draft.position + 1
        races = draft.game.rules.counts_races
        if draft.slot.purpose == "correct":
            return t("Correct race {n}", n=n) if races else t("Correct hand {n}", n=n)
        if draft.slot.purpose == "insert":
            return t("New race {n}", n=n) if races else t("New hand {n}", n=n)
        return hand_name(t, draft.game.rules, n)

    def _bar(self) -> tuple[list[Tool], Link | None]:
        t, draft = self.app.look.t, self.draft
        tools = self.tools()
        if self.own_side is not None and not self.app.seat.may_discard(draft):
            name = t("Clear the entry of {side}", side=draft.game.sides[self.own_side].name)
            tools.append((ft.Icons.DELETE_OUTLINE, name, Call(self.clear_side, self.own_side)))
        if draft.entry.as_totals:
            return tools, (t("Details"), t("Enter the details"), Call(self.set_totals_only, False))
        live = Call(self.app.go, game_route(self.game_id, "live"))
        if draft.game.rules.counts_races:
            return tools, (t("Live"), t("Follow live"), live) if draft.slot == NEXT_HAND else None
        if draft.slot == NEXT_HAND and self.app.look.width >= _ROOM_FOR_LIVE:
            tools.insert(0, (ft.Icons.SPEED, t("Follow live"), live))
        return tools, (t("Totals"), t("Enter totals only"), Call(self.set_totals_only, True))

    # The body

    def _ending_row(self, size: Size) -> Part:
        return ending_row(self.app.look, self, size) if self.entry.asks_ending else None

    def _upright(self, layout: Layout) -> ft.Control:
        """Where it must scroll, the names stay in view and the keys come first."""
        look = self.app.look
        tabs, cards = draw_sides(look, self, layout)
        ending = self._ending_row((layout.sides_width, layout.row))
        edge = (look.width - layout.keys_width) / 2
        inset = ft.Padding.symmetric(horizontal=edge, vertical=1)
        keys = Box(draw_keys(look, self, layout), padding=inset, bgcolor=look.colors.card)
        padding = ft.Padding(edge, EDGE, edge, 0)
        if not layout.scrolls:
            sides = stack([tabs, cards, Box(height=layout.spare), ending], 0)
            return scroller([Box(sides, padding=padding), keys])
        rest = Box(stack([ending, cards], 0), padding=padding)
        scrolled = stack([keys, rest], 0, scroll=ft.ScrollMode.ALWAYS, expand=True)
        return stack([Box(tabs, padding=padding), scrolled], 0)

    def _side_by_side(self, layout: Layout) -> ft.Control:
        """On a low screen, Save is in the lower right corner, where it is on any other."""
        look = self.app.look
        sides: list[Part] = list(draw_sides(look, self, layout))
        panel = Box(draw_keys(look, self, layout), bgcolor=look.colors.card, border_radius=14)
        keys: list[Part] = [panel]
        if look.low and not layout.all_keys:
            keys.append(self._ending_row((layout.keys_width, layout.key_row)))
        else:
            sides.append(self._ending_row((layout.sides_width, layout.row)))
        if not look.low and not self.entry.as_totals:
            keys.append(Box(look.note(look.t.say(keyboard.HELP)), padding=8))
        halves = [(sides, layout.sides_width), (keys, layout.keys_width)]
        if look.low and layout.all_keys:
            halves.reverse()
        columns: list[ft.Control] = []
        for parts, width in halves:
            column: list[Part] = [scroller(parts)]
            if look.low and columns:
                column.append(self._footer(layout, width))
            columns.append(stack(column, 0, width=width))
        middle = ft.MainAxisAlignment.CENTER
        row = Row(columns, spacing=EDGE if look.low else WIDE_GAP, alignment=middle)
        return Box(row, padding=ft.Padding(0, EDGE + layout.spare / 3, 0, 2))

    def _form(self) -> ft.Control:
        """The rarer entries: an adjustment, a note, a side that sits out, a guest's own side."""
        t, look = self.app.look.t, self.app.look
        side, entry = self.side, self.entry
        name = self.draft.game.sides[side].name
        own = entry.entries[side]
        parts: list[Part] = [side_heading(look, side, name)]
        if not entry.as_totals and (not entry.rules.counts_races or own.facts.adjustment):
            field = Field(
                look,
                t("Adjustment, in points"),
                self.adjustments.get(side, str(own.facts.adjustment or "")),
                lambda text: self.type_adjustment(side, text),
                "signed",
                error=self.adjustment_error(side),
            )
            parts += [look.note(t("A penalty, such as -100, or a house bonus.")), field]
        if not entry.as_totals:
            note = Field(look, t("Note"), own.facts.note, lambda text: self.type_note(side, text))
            parts.append(note)
        out = t("Sits this hand out")
        toggle = Call(self.set_absent, side, not own.absent)
        chips = [Chip(look, out, toggle, own.absent, name=f"{out}, {name}")]
        if not self.app.seat.is_host:
            mine = t("I score for {side}", side=name)
            chips.append(Chip(look, mine, Call(self.choose_own_side, side), self.own_side == side))
        done = Button(look, t("Done"), Call(self.show, "distance", side), icon=ft.Icons.CHECK)
        return scrolling(look, [card(look, None, *parts, flow(chips), done, spacing=14)])

    # The footer

    def _footer(self, layout: Layout, width: float) -> ft.Control:
        """A sentence, and the key that leads on. A notice takes the sentence's place."""
        look = self.app.look
        height = least_key_height(look)
        obstacles = self.obstacles()
        said = self.app.notice or self._status(obstacles)
        key_width = min(max(width * 0.38, 116), 170) * look.scale**0.25
        row = [self._main_key(layout, not obstacles, (key_width, height))]
        room = width - key_width
        if said.offer:
            offer = (min(room / 2, 90 * look.scale), height)
            row.insert(0, WordKey(look, *said.offer, offer, "dark"))
            room -= offer[0]
        color = look.colors.red if said.warning else None
        bold = said.warning or said is self.app.notice
        sentence = Sentence(look, said.text, (room - 8, height), 15 * look.scale, color, bold=bold)
        row.insert(-1, Box(sentence, width=room, padding=ft.Padding.only(right=8)))
        return Row(row, spacing=0)

    def _main_key(self, layout: Layout, savable: bool, size: Size) -> ft.Control:
        t, look = self.app.look.t, self.app.look
        moves_on = layout.style == "tabs" or self.panel == "cards"
        if moves_on and self.entry.missing() and self.next_side() is not None:
            text = t("Next team") if self.draft.game.sides[0].is_team else t("Next player")
            waits = self.side in self.entry.unentered()
            return WordKey(look, text, self.move_on, size, "plain" if waits else "dark")
        if savable and self.draft.is_waiting:
            return WordKey(look, t("Save"), self.save_if_ready, size, "main", ft.Icons.CHECK)
        return WordKey(look, t("Save"), self.save_if_ready, size)

    def _status(self, obstacles: list[str]) -> Notice:
        t, draft = self.app.look.t, self.draft
        game, entry = draft.game, draft.entry
        if obstacles and (found := clashes(t, game, entry)):
            return Notice(" ".join(found), warning=True)
        if unwritten := self.unwritten_warning():
            return unwritten
        if draft.is_outdated:
            return Notice(t.say(Outdated(draft).phrase), warning=True)
        if obstacles:
            return Notice(obstacles[0])
        hand = entry.hand()
        if odd := [hand_problem(t, warning, hand, game) for warning in hand_warnings(hand)]:
            return Notice(" ".join(odd), warning=True)
        saved = self.saved_entry
        if saved is None:
            return Notice(outcome(t, game, hand))
        if draft.is_waiting:
            return Notice(before_correction(t, game, saved, entry))
        return Notice(t("Nothing is changed yet."))
