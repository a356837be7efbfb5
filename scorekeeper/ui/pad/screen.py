"""Lays the pad out. The layout depends on the screen and the game, never on what is entered."""

import math
from typing import Literal, NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.entry import HandEntry
from scorekeeper.games.game import Game
from scorekeeper.games.wording.entry import before_correction, clashes, side_differs, still_needed
from scorekeeper.games.wording.problems import hand_problem
from scorekeeper.games.wording.rules import hand_name
from scorekeeper.games.wording.scores import outcome
from scorekeeper.live.drafts import NEXT_HAND, Draft, Outdated, Place
from scorekeeper.locale import Translator
from scorekeeper.scoring.facts import SAFETY_COUNT
from scorekeeper.scoring.problems import hand_warnings
from scorekeeper.ui.look import TOUCH, Call, Look, memoized
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.pad import keyboard, keys, sides
from scorekeeper.ui.pad.control import Pad
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import BAR_HEIGHT, Link, Tool, frame
from scorekeeper.ui.widgets.keys import WordKey
from scorekeeper.ui.widgets.layout import (
    ONE_COLUMN,
    Part,
    margin,
    scroller,
    scrolling,
    spoken,
    stack,
)

EDGE = 3
WIDE_GAP = 16  # between the halves, on a large screen
FOOTER_PADDING = 17  # what `frame` adds to a footer's height
TAB_EXTRA = 6  # a tab is that much taller than a key, if there is room

# Two sides show both their counts, in "rows" or "columns". Otherwise one side is shown at a time,
# under one row of "tabs" or two of "tiles".
Style = Literal["rows", "columns", "tiles", "tabs"]


class _Layout(NamedTuple):
    style: Style
    all_keys: bool  # a key for each distance, rather than its hundreds first
    sides_width: float
    keys_width: float
    row: float  # the height of a row of the sides
    key_row: float
    spare: float  # height left over
    tab_extra: float = TAB_EXTRA


def next_hand(app: App, game_id: str) -> ft.Control:
    return _pad(app, game_id, NEXT_HAND)


def correction(app: App, game_id: str, hand_id: str) -> ft.Control:
    return _pad(app, game_id, Place("correct", hand_id))


def insertion(app: App, game_id: str, hand_id: str) -> ft.Control:
    return _pad(app, game_id, Place("insert", hand_id))


def _pad(app: App, game_id: str, place: Place) -> ft.Control:
    t, look = app.t, app.look
    pad = app.navigation.local(Pad, lambda: Pad(app, game_id, place))
    draft = pad.draft
    game, entry = draft.game, draft.entry
    app.on_key = app.navigation.local(keyboard.Keyboard, lambda: keyboard.Keyboard(pad)).action
    app.game_in_play = True
    layout = _layout(look, game, entry)
    pad.one_at_a_time = layout.style in ("tiles", "tabs")
    saved = HandEntry.of(draft.saved, game) if draft.saved else None
    inset = _sideways(look) and look.low and pad.panel != "more"
    inset_width = layout.sides_width if layout.all_keys else layout.keys_width
    footer_width = inset_width if inset else look.width - 2 * margin(look, ONE_COLUMN)
    footer = _footer(look, pad, draft, saved, footer_width)
    if pad.panel == "more":
        body = sides.more_form(look, pad, game, entry)
    elif pad.asks_own_side and pad.one_at_a_time:
        size = (look.width - 2 * margin(look, ONE_COLUMN), look.height * 0.6)
        body = scrolling(look, [keys.own_side_keys(look, pad, game, size, layout.key_row)])
    else:
        body = _body(look, pad, draft, saved, layout, footer if inset else None)
    live = (t("Follow live"), Call(app.go, game_route(game_id, "live")))
    tools: list[Tool] = [pad.editor.discard_tool(pad.own_side)]
    link: Link | None = None
    if entry.as_totals:
        link = (t("Details"), t("Enter the details"), Call(pad.set_totals_only, False))
    elif not game.rules.counts_races:
        link = (t("Totals"), t("Enter totals only"), Call(pad.set_totals_only, True))
    if place == NEXT_HAND and not entry.as_totals:
        if link:
            tools.insert(0, (ft.Icons.SPEED, *live))
        link = link or (t("Live"), *live)
    return frame(
        app,
        _title(t, draft),
        Box(body, expand=True, key=f"{entry.as_totals}-{pad.panel == 'more'}"),
        None if inset else footer,
        back=Call(app.back, game_id),
        tools=tools,
        link=link,
    )


def _title(t: Translator, draft: Draft) -> str:
    n, races = draft.position + 1, draft.game.rules.counts_races
    if draft.place.purpose == "correct":
        return t("Correct race {n}", n=n) if races else t("Correct hand {n}", n=n)
    if draft.place.purpose == "insert":
        return t("New race {n}", n=n) if races else t("New hand {n}", n=n)
    return hand_name(t, draft.game.rules, n)


# Finding a layout


def _sideways(look: Look) -> bool:
    return look.width > look.height and look.width >= 560 * look.scale


def _least_row(look: Look) -> float:
    return max(TOUCH, 42 * look.scale)


def _layout(look: Look, game: Game, entry: HandEntry) -> _Layout:
    """The first layout that fits. If none does, the last one scrolls."""
    count = len(game.sides)
    styles: list[Style] = ["tiles", "tabs"] if count > 3 else ["tabs"]
    if count == 2 and not entry.as_totals:
        styles = ["rows", "columns"]
    tried = [(style, all_keys) for all_keys in (True, False) for style in styles]
    least = _least_row(look)
    for style, all_keys in [*tried, ("tabs", False)]:
        layout = _measured(look, game, entry, style, all_keys)
        keys_fit = not all_keys or layout.keys_width >= keys.ACROSS * least
        across = {"columns": 2 * SAFETY_COUNT, "tabs": count}.get(style, 1)
        sides_fit = layout.sides_width >= across * least
        if keys_fit and sides_fit and min(layout.row, layout.key_row) >= least:
            return layout
    style = "tabs" if sides_fit else "tiles"
    return layout._replace(style=style, row=least, key_row=least, spare=0)


def _key_rows(entry: HandEntry, all_keys: bool) -> int:
    if entry.as_totals:
        return keys.DIGIT_ROWS
    return keys.rows_for_all(entry) if all_keys else keys.STEPPED_ROWS


def _measured(look: Look, game: Game, entry: HandEntry, style: Style, all_keys: bool) -> _Layout:
    """The widths of the two halves, and the tallest rows that they leave room for."""
    sideways, least = _sideways(look), _least_row(look)
    if sideways:
        whole = min(look.width - 3 * (EDGE if look.low else WIDE_GAP), 1120 * look.scale)
        keys_width = max(whole / 2, (keys.ACROSS if all_keys else 6) * least)
        width = whole - keys_width
    else:
        width = keys_width = min(look.width - 2 * EDGE, ONE_COLUMN * look.scale)
    rows, extra = sides.card_height(look, entry, width / 2 if style == "columns" else width)
    if style == "rows":
        rows, extra = 2 * rows, 2 * extra + EDGE
    tab_rows = {"tiles": 2, "tabs": 1}.get(style, 0)
    rows, extra = rows + tab_rows, extra + TAB_EXTRA * tab_rows
    key_rows = _key_rows(entry, all_keys)
    ending = int(sides.asks_ending(game) and not entry.as_totals)
    footer = least + (0 if sideways and look.low else FOOTER_PADDING)
    room = look.height - BAR_HEIGHT - EDGE - 2
    tallest = max(least, min(keys_width / (6.5 if all_keys else 5.5), 72 * look.scale))
    if not sideways:
        room -= footer + extra
        rows += ending + key_rows
        squeezed = min(max(rows * least - room, 0), TAB_EXTRA) if style == "tabs" else 0
        room += squeezed
        row = min(room / rows, tallest)
        spare = room - rows * row
        return _Layout(style, all_keys, width, keys_width, row, row, spare, TAB_EXTRA - squeezed)
    left, right = room - extra, room
    if all_keys or not look.low:
        left, rows = left - footer, rows + ending
        right -= 0 if look.low else footer + 60 * look.scale  # the keyboard's help
    else:
        right, key_rows = right - footer, key_rows + ending
    row = min(left / rows, tallest) if width >= 270 else 0
    key_row = min(right / key_rows, tallest)
    return _Layout(
        style,
        all_keys,
        width,
        keys_width,
        row,
        key_row,
        min(left - rows * row, right - key_rows * key_row),
    )


# Drawing it


def _body(
    look: Look, pad: Pad, draft: Draft, saved: HandEntry | None, layout: _Layout, footer: Part
) -> ft.Control:
    """Each part has its height and hangs from the top, so that a notice moves none."""
    game, entry = draft.game, draft.entry
    upper = _sides(look, pad, game, entry, saved, layout)
    lower = _keys(look, pad, game, entry, saved, layout)
    under_keys = bool(footer) and not layout.all_keys
    ending = None
    if sides.asks_ending(game) and not entry.as_totals:
        size = (
            (layout.keys_width, layout.key_row) if under_keys else (layout.sides_width, layout.row)
        )
        ending = sides.ending_row(look, pad, game, entry, draft.saved, size)
    if not _sideways(look):
        edge = (look.width - layout.keys_width) / 2
        top = stack([upper, Box(height=layout.spare), ending], 0)
        padding = ft.Padding(edge, EDGE, edge, 0)
        inset = ft.Padding.symmetric(horizontal=edge, vertical=1)
        return scroller(
            [Box(top, padding=padding), Box(lower, padding=inset, bgcolor=look.colors.card)]
        )
    panel = Box(lower, bgcolor=look.colors.card, border_radius=14)
    hint = (
        None
        if look.low or entry.as_totals
        else Box(look.note(look.t.say(keyboard.HELP)), padding=8)
    )
    left: list[Part] = [upper, *([] if under_keys else [ending, footer])]
    right: list[Part] = [panel, *([ending, footer] if under_keys else [hint])]
    halves = Row(
        [stack(left, 1, width=layout.sides_width), stack(right, 1, width=layout.keys_width)],
        spacing=EDGE if look.low else WIDE_GAP,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )
    return scroller([Box(halves, padding=ft.Padding(0, EDGE + layout.spare / 3, 0, 0))])


def _contested(pad: Pad) -> bool:
    """With several phones, each side says what it has; a clash is then shown to all."""
    return pad.app.seat.is_shared(pad.game_id)


def _sides(
    look: Look, pad: Pad, game: Game, entry: HandEntry, saved: HandEntry | None, layout: _Layout
) -> ft.Control:
    scores, width, row = entry.scores(), layout.sides_width, layout.row
    views = []
    for side, own in enumerate(entry.entries):
        facts, aimed = entry.facts(side), pad.side == side and not pad.asks_own_side
        moved = entry.progress(side) != (facts.km or 0) and not (entry.as_totals or own.absent)
        view = sides.SideView(
            side=side,
            name=game.sides[side].name,
            facts=facts,
            typed=own.total if entry.as_totals else None,
            typing=aimed and pad.typing_total,
            total=None if game.rules.counts_races else scores[side].total,
            progress=entry.progress(side) if moved else None,
            hundreds=pad.hundreds if aimed else None,
            saved=saved.facts(side) if saved and side_differs(saved, entry, side) else None,
            most_safeties=SAFETY_COUNT if _contested(pad) else entry.safeties_free_for(side),
            aimed=aimed,
        )
        views.append(view)
    card_width = width / 2 if layout.style == "columns" else width
    card_rows, extra = sides.card_height(look, entry, card_width)
    size = (card_width, card_rows * row + extra)

    def card(view: sides.SideView) -> ft.Control:
        return sides.SideCard(look, pad, view, entry.asks_safeties, size, row)

    if layout.style == "rows":
        return stack(list(map(card, views)), EDGE)
    if layout.style == "columns":
        return Row(list(map(card, views)), spacing=0)
    across = len(views) if layout.style == "tabs" else math.ceil(len(views) / 2)
    tab = (width / across, row + layout.tab_extra)
    # A tab is not told what it does not show, so that the other sides' taps do not redraw it.
    tabs = [sides.SideTab(look, pad, v._replace(total=None, most_safeties=0), tab) for v in views]
    rows = [Row(tabs[at : at + across], spacing=0) for at in range(0, len(tabs), across)]
    return stack([*rows, card(views[pad.side])], 0)


def _keys(
    look: Look, pad: Pad, game: Game, entry: HandEntry, saved: HandEntry | None, layout: _Layout
) -> ft.Control:
    side, width, row = pad.side, layout.keys_width, layout.key_row
    size = (width, row * _key_rows(entry, layout.all_keys))
    last = keys.last_distance(entry)
    asked = keys.Question(
        side=side,
        name=game.sides[side].name,
        km=entry.km(side),
        saved_km=saved.km(side) if saved else None,
        goal=entry.goal,
        most=last if _contested(pad) else entry.most_km(side),
        last=last,
    )
    if pad.asks_own_side:
        shown = keys.own_side_keys(look, pad, game, size, row)
    elif entry.as_totals:
        shown = keys.Digits(look, pad, width, row)
    elif pad.panel == "cards":
        shown = keys.card_keys(look, pad, entry, asked, size, row)
    elif layout.all_keys:
        shown = keys.AllKeys(look, pad, asked, width, row)
    else:
        shown = keys.SteppedKeys(look, pad, asked, pad.thousands, pad.hundreds, width, row)
    return Box(shown, height=size[1])


def _footer(
    look: Look, pad: Pad, draft: Draft, saved: HandEntry | None, width: float
) -> ft.Control:
    """A sentence, and the button that leads on: to the next side, or to the board."""
    t, game, entry = look.t, draft.game, draft.entry
    found = clashes(t, game, entry)
    sentence, warning = _sentence(t, pad, draft, saved, found)
    size = (min(max(width * 0.38, 116), 170) * look.scale**0.5, _least_row(look))
    moves_on = pad.one_at_a_time or pad.panel == "cards"
    if moves_on and entry.missing() and pad.next_side(entry) is not None:
        text = t("Next team") if game.sides[0].is_team else t("Next player")
        done = pad.side not in entry.unentered()
        button = WordKey(look, text, pad.move_on, size, "dark" if done else "plain")
    else:
        halfway = pad.hundreds is not None or pad.mistyped_side(entry) is not None
        ready = entry.is_complete and draft.is_waiting and not (found or halfway)
        icon = ft.Icons.CHECK if ready else None
        button = WordKey(look, t("Save"), pad.save, size, "main" if ready else "plain", icon)
    return Row(
        [_Sentence(look, sentence, warning, (width - size[0] - 6, size[1])), button], spacing=6
    )


def _sentence(
    t: Translator, pad: Pad, draft: Draft, saved: HandEntry | None, found: list[str]
) -> tuple[str, bool]:
    """What stands beside Save, and whether it is a warning."""
    game, entry = draft.game, draft.entry
    needed = still_needed(t, game, entry)
    if pad.hundreds is not None:
        needed = t("Tap the exact distance first.")
    if pad.refused == entry and (found or needed):
        return " ".join([t("Not saved yet."), *found, needed or ""]).strip(), True
    if found:
        return " ".join(found), True
    if unwritten := pad.editor.unwritten_warning():
        return unwritten, True
    if draft.is_outdated:
        return t.say(Outdated(draft).phrase), True
    if needed:
        return needed, False
    hand = entry.hand()
    odd = [hand_problem(t, one, hand, game) for one in hand_warnings(hand)]
    if saved and not odd:
        changed = draft.is_waiting
        return before_correction(t, game, saved, entry) if changed else t(
            "Nothing is changed yet."
        ), False
    return " ".join(odd or [outcome(t, game, hand)]), bool(odd)


@memoized
def _Sentence(look: Look, sentence: str, warning: bool, size: keys.Size) -> ft.Control:
    """As large as fits in a footer that never grows."""
    for lines in (2, 3, 4) if warning else (2, 3):
        pixels = min(size[1] / lines / 1.25, 15 * look.scale)
        if len(sentence) * pixels * 0.56 <= size[0] * lines:
            break
    color, cut = look.colors.red if warning else None, ft.TextOverflow.ELLIPSIS
    words = look.text(
        sentence, pixels / look.scale, color, bold=warning, max_lines=lines, overflow=cut
    )
    box = Box(
        words,
        width=size[0],
        height=size[1],
        padding=ft.Padding(4, 0, 0, 0),
        alignment=ft.Alignment(-1, 0),
    )
    return spoken(sentence, box, live_region=True)
