"""The live race: the next hand, followed card by card. It is the same draft as the pad's."""

import math
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.entry import Card, HandEntry
from scorekeeper.games.game import Game
from scorekeeper.games.wording.entry import clashes, still_needed
from scorekeeper.games.wording.rules import amount, hand_name, line_name, race_name
from scorekeeper.games.wording.scores import ordinal, outcome
from scorekeeper.live.drafts import NEXT_HAND, Draft
from scorekeeper.locale import Translator
from scorekeeper.scoring.calculator import finish_order
from scorekeeper.scoring.facts import LONG_RACE
from scorekeeper.scoring.values import MIN_SIDES
from scorekeeper.ui.draft_editor import DraftEditor
from scorekeeper.ui.look import TOUCH, Action, Call, Look, memoized
from scorekeeper.ui.navigation import Redirect, game_route
from scorekeeper.ui.race.lane import Driver, Lane, LaneView, lane_shape
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import SKY
from scorekeeper.ui.widgets.frame import BAR_HEIGHT, frame
from scorekeeper.ui.widgets.keys import SideKey, WordKey, centered
from scorekeeper.ui.widgets.layout import ONE_COLUMN, spoken, stack

CAPTION_HEIGHT = 20
TWO_COLUMNS_FROM = 600
ROOMY_LANE = 140  # with lanes taller than this, the footer takes more room too


class _Answer(NamedTuple):
    """A button of the footer. With a `side`, it shows that side's car and name."""

    text: str
    action: Action | None
    main: bool = False
    detail: str = ""
    selected: bool | None = None
    side: int | None = None


class _Footer(NamedTuple):
    caption: str
    answers: tuple[_Answer, ...] = ()
    asking: bool = False  # the race waits for an answer


class _Race:
    """What taps on the live race do."""

    def __init__(self, app: App, game_id: str) -> None:
        self.editor = DraftEditor(app, game_id, NEXT_HAND)
        self.edit = self.editor.edit
        self.to_pad = Call(app.go, game_route(game_id, "pad"))

    def lay(self, side: int, card: Card) -> None:
        self.edit(lambda entry: entry.with_card_laid(side, card))

    def take_back(self, side: int, seen: tuple[Card, ...]) -> None:
        self.edit(lambda entry: entry.without_last_card(side, seen))

    def stop(self, side: int) -> None:
        self.edit(lambda entry: entry.with_stop(side))

    def extend(self, side: int) -> None:
        self.edit(lambda entry: entry.with_caller(side))

    def set_deck_out(self, out: bool) -> None:
        self.edit(lambda entry: entry.with_deck_out(out))

    def set_safe_trip(self, side: int, earned: bool) -> None:
        self.edit(lambda entry: entry.with_bonus(side, "safe_trip", earned))

    def drop_delayed_action(self, side: int) -> None:
        self.edit(lambda entry: entry.with_bonus(side, "delayed_action", False))

    async def save_with_delayed_action(self, side: int) -> None:
        self.edit(lambda entry: entry.with_bonus(side, "delayed_action", True))
        await self._save_if_won_by(side)

    async def save_winner(self, side: int) -> None:
        self.edit(lambda entry: entry.with_winner(side))
        await self._save_if_won_by(side)

    async def _save_if_won_by(self, side: int) -> None:
        """Another phone may have changed the race since the button was drawn."""
        if self.editor.draft.entry.finisher == side:
            await self.editor.save()


def live_race(app: App, game_id: str) -> ft.Control:
    app.game_in_play = True
    if app.seat.role == "watch":
        return _watched(app, game_id)
    t = app.t
    race = app.navigation.local(_Race, lambda: _Race(app, game_id))
    draft = race.editor.draft
    footer = _footer(t, race, draft.game, draft.entry)
    if not footer.asking and (unwritten := race.editor.unwritten_warning()):
        footer = footer._replace(caption=unwritten, asking=True)
    driver = Driver(race.lay, race.take_back, draft.entry.asks_safeties)
    return frame(
        app,
        hand_name(t, draft.game.rules, draft.position + 1),
        _body(app.look, draft, driver, footer),
        back=Call(app.back, game_id),
        tools=[race.editor.discard_tool(None)] if app.seat.is_host else [],
        link=(t("Pad"), t("Switch to the pad"), race.to_pad),
    )


def _watched(app: App, game_id: str) -> ft.Control:
    """The race with no keys, until its hand is saved or discarded."""
    t, draft = app.t, app.seat.draft(game_id)
    if app.navigation.local(_watched, lambda: draft.serial) != draft.serial or draft.game.ended:
        raise Redirect(app.board_route(game_id))
    entry, game = draft.entry, draft.game
    caption = _question(t, game, entry) or _how_it_stands(t, game, entry)
    return frame(
        app,
        hand_name(t, game.rules, draft.position + 1),
        _body(app.look, draft, None, _Footer(caption, asking=entry.may_extend is not None)),
        back=Call(app.show_board, game_id),
    )


def _body(look: Look, draft: Draft, driver: Driver | None, footer: _Footer) -> ft.Control:
    """One column of lanes, or two where only that fits."""
    views = _views(look.t, draft.game, draft.entry)
    count = max(len(views), 1)
    room = look.height - BAR_HEIGHT
    roomy = (room - 100 * look.scale) / count > ROOMY_LANE * look.scale
    caption = CAPTION_HEIGHT * look.scale * (2 if roomy else 1)
    buttons = max(TOUCH, 42 * look.scale) + (10 if roomy else 0)
    if driver is None:
        caption, buttons = max(room / 14, 2 * CAPTION_HEIGHT * look.scale), 0
    room -= caption + buttons
    for across in (1, 2):
        height = room / math.ceil(count / across)
        safeties = bool(driver and driver.safeties)
        shape = lane_shape(look.width / across, height, bool(driver), safeties)
        if shape.height <= height + 0.01 or look.width < TWO_COLUMNS_FROM:
            break
    rows = [
        Row(
            [
                Lane(look, view, shape, driver, (row + column) % 2 == 0)
                for column, view in enumerate(views[first : first + across])
            ],
            spacing=0,
        )
        for row, first in enumerate(range(0, len(views), across))
    ]
    # A lane below the fold must not go unnoticed.
    bar = ft.ScrollMode.ALWAYS if shape.height > height + 0.01 else ft.ScrollMode.AUTO
    lanes = Box(stack(rows, 0, scroll=bar), bgcolor=SKY, expand=True)
    return stack([lanes, _FooterBar(look, draft.game, footer, caption, buttons)], 0, expand=True)


def _views(t: Translator, game: Game, entry: HandEntry) -> list[LaneView]:
    goal = entry.goal
    over = entry.is_over and entry.may_extend is None and entry.is_complete and not entry.as_totals
    results = _results(t, game, entry) if over else {}
    finisher = entry.finisher if over else None
    views = []
    for side in entry.playing:
        own, progress, playable = entry.entries[side], entry.progress(side), entry.playable(side)
        result, lines = results.get(side, ("", ""))
        view = LaneView(
            side=side,
            name=game.sides[side].name,
            facts=own.facts,
            progress=progress,
            goal=goal,
            big_cards_left=own.big_cards_left,
            ways=tuple(entry.ways_to_finish(side)),
            playable=tuple(playable),
            finishing=tuple(c for c in playable if isinstance(c, int) and progress + c >= goal),
            cards=own.cards,
            result=result,
            lines=lines,
            decided=finisher is not None,
            won=finisher == side,
        )
        views.append(view)
    return views


def _results(t: Translator, game: Game, entry: HandEntry) -> dict[int, tuple[str, str]]:
    """Each side's points and their bonuses, or its place where races are counted."""
    if game.rules.counts_races:
        return {
            side: (t("Winner") if place == 1 else ordinal(t, place), "")
            for side, place, progress in finish_order(entry.hand(), game.rules)
            if progress is not None
        }
    return {
        side: (
            amount(t, game.rules, score.total),
            " · ".join(line_name(t, line.kind) for line in score.lines if line.kind != "distance"),
        )
        for side, score in enumerate(entry.scores())
    }


def _question(t: Translator, game: Game, entry: HandEntry) -> str | None:
    """What the table must say before the race can go on."""
    if (side := entry.may_extend) is not None:
        name = game.sides[side].name
        return t("{side}: {distance}! Stop, or go on?", side=name, distance=t.distance(game.race))
    return t("Who called the extension?") if entry.caller_unknown else None


def _how_it_stands(t: Translator, game: Game, entry: HandEntry) -> str:
    if entry.is_over and not entry.as_totals:
        return outcome(t, game, entry.hand())
    if (caller := entry.extension_by) is not None:
        name = game.sides[caller].name
        return t("Extension called by {side}: on to {n} {unit}.", side=name, n=LONG_RACE)
    return race_name(t, game.race)


def _footer(t: Translator, race: _Race, game: Game, entry: HandEntry) -> _Footer:
    """Asks only what the cards do not tell."""

    def each(
        sides: list[int], name: Callable[[str], str], then: Callable[[int], object]
    ) -> tuple[_Answer, ...]:
        return tuple(
            _Answer(name(game.sides[side].name), Call(then, side), side=side) for side in sides
        )

    if why := _needs_the_pad(t, game, entry):
        return _Footer(why, (_Answer(t("Finish on the pad"), race.to_pad),), asking=True)
    if question := _question(t, game, entry):
        if (side := entry.may_extend) is None:
            called = each(
                entry.possible_callers(),
                lambda name: t("Called the extension: {side}", side=name),
                race.extend,
            )
            return _Footer(question, called, asking=True)
        further = t("On to {n} {unit}", n=LONG_RACE)
        answers = (
            _Answer(line_name(t, "extension"), Call(race.extend, side), detail=further),
            _Answer(t("Stop and win"), Call(race.stop, side)),
        )
        return _Footer(question, answers, asking=True)
    if entry.is_blank and game.rules.counts_races:
        won = each(entry.playing, lambda name: t("{side} won", side=name), race.save_winner)
        return _Footer(t("Tap each card laid, or just the winner:"), won)
    caption, save = _how_it_stands(t, game, entry), _Answer(t("Save"), race.editor.save, main=True)
    if (side := entry.finisher) is not None:
        return _Footer(caption, (*_bonus_answers(t, race, game, entry, side), save))
    out = Call(race.set_deck_out, not entry.deck_out)
    deck = _Answer(t("The deck is out"), None if entry.is_blank else out, selected=entry.deck_out)
    if entry.deck_out:
        return _Footer(t("Tap any last cards, then save."), (deck, save))
    if entry.is_blank:
        caption += " · " + t("Tap each card laid.")
    return _Footer(caption, (deck, _Answer(t("Save"), None)))


def _needs_the_pad(t: Translator, game: Game, entry: HandEntry) -> str | None:
    """Why a hand that was begun on the pad cannot be followed or saved here."""
    if entry.as_totals:
        return t("This hand is being entered as totals.")
    if found := clashes(t, game, entry):
        return found[0]
    stuck = entry.is_over and entry.may_extend is None and entry.missing()
    return still_needed(t, game, entry) if stuck or len(entry.playing) < MIN_SIDES else None


def _bonus_answers(
    t: Translator, race: _Race, game: Game, entry: HandEntry, side: int
) -> list[_Answer]:
    hand, answers = entry.hand(), []
    if game.rules.value("safe_trip") and entry.counted_safe_trip is None:
        toggle = Call(race.set_safe_trip, side, not hand.safe_trip)
        name = line_name(t, "safe_trip")
        answers.append(_Answer(name, toggle, detail=t("No 200 laid"), selected=hand.safe_trip))
    if game.rules.value("delayed_action") and hand.delayed_action:
        name, drop = line_name(t, "delayed_action"), Call(race.drop_delayed_action, side)
        answers.append(_Answer(name, drop, detail=t("The deck ran out"), selected=True))
    elif game.rules.value("delayed_action"):
        save = Call(race.save_with_delayed_action, side)
        answers.append(_Answer(t("Deck already out?"), save, detail=t("Save with Delayed Action")))
    return answers


@memoized
def _FooterBar(
    look: Look, game: Game, footer: _Footer, caption: float, buttons: float
) -> ft.Control:
    """`caption` and `buttons` are heights, which stay the same all through the hand."""
    colors, text = look.colors, footer.caption
    width = min(look.width - 6, ONE_COLUMN * look.scale) if buttons else look.width - 24
    size = (width / max(len(footer.answers), 1), buttons)
    keys = []
    for answer in footer.answers:
        if answer.side is not None and answer.action:
            name = game.sides[answer.side].name
            keys.append(SideKey(look, answer.side, name, answer.text, answer.action, size))
            continue
        icon = ft.Icons.CHECK if answer.main else None
        if answer.selected is not None:
            icon = ft.Icons.CHECK_BOX if answer.selected else ft.Icons.CHECK_BOX_OUTLINE_BLANK
        keys.append(
            WordKey(
                look,
                answer.text,
                answer.action,
                size,
                "main" if answer.main else "dark" if footer.asking else "plain",
                icon,
                detail=answer.detail,
                name=f"{answer.text} {answer.detail}" if answer.text.endswith("?") else "",
                selected=answer.selected,
            )
        )
    largest = caption * 0.5 if caption > 1.5 * CAPTION_HEIGHT * look.scale else caption * 0.72
    one_line = min(
        largest if not buttons else min(largest, 17 * look.scale), width / len(text) / 0.5
    )
    two_lines = caption / 2.6
    words = look.text(
        text,
        max(one_line, two_lines, 11) / look.scale,
        bold=footer.asking or not buttons,
        max_lines=2 if two_lines > max(one_line, 11) else 1,
        overflow=ft.TextOverflow.ELLIPSIS,
        text_align=ft.TextAlign.CENTER,
    )
    said = Box(words, width=width, height=caption, alignment=ft.Alignment(0, 0.3))
    parts = [spoken(text, said, live_region=True), Row(keys, spacing=0, tight=True)]
    fill = colors.warning if footer.asking else colors.card
    return Box(centered(parts), bgcolor=fill, height=caption + buttons)
