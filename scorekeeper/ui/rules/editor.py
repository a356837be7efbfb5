"""Choosing a box's rules, and changing any value or switch of them."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.wording.rules import (
    NOT_BOXES,
    PRESET_NAMES,
    SWITCH_SENTENCES,
    boxes_in_order,
    describe_rules,
    likeliest_boxes,
    race_name,
    rules_name,
    translator_for,
)
from scorekeeper.live import favourites
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import RACES
from scorekeeper.scoring.presets import PRESETS, has_house_values
from scorekeeper.scoring.rules import BONUSES, SWITCHES
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.names import checked_name, name_error
from scorekeeper.ui.rules.finder import find_my_box
from scorekeeper.ui.rules.form import NUMBERS, RulesForm, number_error
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.buttons import Button, Chip, IconButton, ListRow, choices, flow
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, beside, card, scrolling, stack

_SWITCH_TITLES = {
    "extension_to": Phrase("Who scores the extension"),
    "shut_out_to": Phrase("Who scores a shut-out"),
    "shut_out_counts": Phrase("How often a shut-out counts"),
}


def rules_editor(app: App, form: RulesForm) -> ft.Control:
    """The body of a screen: every box, the end of the game, and house rules."""
    t, look = app.t, app.look
    names = boxes_in_order(t)
    more = None
    if not (form.listing_all or form.rules.preset in NOT_BOXES):
        names = [name for name in names if name not in NOT_BOXES]
        list_all = Call(setattr, form, "listing_all", True)
        more = Button(look, t("Rules from elsewhere"), list_all, "quiet", ft.Icons.EXPAND_MORE)
    saved = [
        deletable(look, _house_row(app, form, house), house.name, Call(_delete, app, house.name))
        for house in form.saved
    ]
    presets = [_preset_row(look, form, name) for name in names]
    boxes = [
        card(look, None, find_my_box(app, form), padding=6),
        card(look, t("Editions"), *saved, *presets, more, spacing=2),
    ]
    ending = _ending(look, form)
    house_rules = _house_rules(app, form)
    # In the middle of a game, it is the target that a table usually comes to change.
    if form.in_game and not look.wide:
        return scrolling(look, [ending, *boxes, *house_rules])
    return scrolling(look, boxes, [ending, *house_rules])


def deletable(look: Look, row: ft.Control, name: str, delete: Action) -> ft.Control:
    """A row with a bin beside it."""
    t = look.t
    said = t("Delete {name}", name=name)
    button = IconButton(look, ft.Icons.DELETE_OUTLINE, said, delete, look.colors.muted)
    return Row([Box(row, expand=True), button], spacing=0)


def likeliest_rows(app: App, form: RulesForm) -> list[ft.Control]:
    """The likeliest boxes, the one chosen if it is none of those, and the saved house rules."""
    names = list(likeliest_boxes(app.t))
    if not form.house and form.rules.preset not in names:
        names.append(form.rules.preset)
    rows = [_preset_row(app.look, form, name) for name in names]
    return rows + [_house_row(app, form, house) for house in form.saved]


def _preset_row(look: Look, form: RulesForm, name: str) -> ft.Control:
    t = look.t
    rules = PRESETS[name].rules
    chosen = form.rules.preset == name and not form.house
    # House values only change this title: a row of their own would move the field being typed in.
    title = rules_name(t, form.rules if chosen else rules)
    take = Call(form.take_preset, t, rules)
    return ListRow(look, title, take, detail=t.say(PRESET_NAMES[name].box), selected=chosen)


def _house_row(app: App, form: RulesForm, house: HouseRules) -> ft.Control:
    in_its_unit = translator_for(app.t.tag, house.rules, app.preferences.unit)
    detail = describe_rules(in_its_unit, house.rules, house.race)
    take = Call(form.take_house_rules, app.t, house)
    return ListRow(app.look, house.name, take, detail=detail, selected=house == form.house)


# The race and the end


def race_chooser(look: Look, form: RulesForm) -> list[Part]:
    """The usual races as chips, with a field for any other."""
    t = look.t
    chips = _chips(look, form, "race", set(RACES), t.distance, partial(race_name, t))
    return [look.note(t("Distance to reach")), chips]


def end_chooser(look: Look, form: RulesForm) -> list[Part]:
    """The usual targets as chips, or the number of hands in a game that ends on that."""
    t = look.t
    rules = form.rules
    if rules.hand_limit:
        title = t("Races to play") if rules.counts_races else t("Hands to play")
        return [look.note(title), _number(look, form, "hand_limit")]
    usual = PRESETS[rules.preset].rules.target
    title, targets = t("Points to win"), {usual * 3 // 5, usual, 2 * usual}
    if rules.counts_races:
        title, targets = t("Races to win"), {usual, 2 * usual, 3 * usual}
    chips = _chips(look, form, "target", targets, t.number, lambda n: t("Target {n}", n=n))
    return [look.note(title), chips]


def _chips(
    look: Look,
    form: RulesForm,
    name: str,
    values: set[int],
    text_of: Callable[[int], str],
    name_of: Callable[[int], str],
) -> ft.Control:
    """A chip for each value and for the one chosen. "Other" opens the field."""
    t = look.t
    chosen, another = form.rules.target, t("Another target")
    if name == "race":
        chosen, another = form.race, t("Another distance")
    typing = name in form.typed
    chips = []
    for value in sorted(values if typing else values | {chosen}):
        selected = value == chosen and not typing
        choose = Call(form.set, name, value)
        chips.append(Chip(look, text_of(value), choose, selected, name=name_of(value)))
    start_typing = Call(form.type, name, form.typed.get(name, str(chosen)))
    chips.append(Chip(look, t("Other"), start_typing, typing, name=another))
    return stack([flow(chips), _number(look, form, name) if typing else None], 16)


def _ending(look: Look, form: RulesForm) -> ft.Control:
    t = look.t
    ends = {False: t("At a target"), True: t("After a number of hands")}
    if form.rules.counts_races:
        ends[True] = t("After a number of races")
    return card(
        look,
        t("Distance and end of the game"),
        *race_chooser(look, form),
        look.note(t("The game ends")),
        choices(look, ends, form.rules.hand_limit is not None, form.end_on_hands),
        *end_chooser(look, form),
    )


def _number(look: Look, form: RulesForm, name: str) -> ft.Control:
    t = look.t
    text = form.text(name)
    error = number_error(name, text) if name in form.typed else None
    return Field(
        look,
        t.say(NUMBERS[name].label),
        text,
        partial(form.type, name),
        "signed" if NUMBERS[name].least < 0 else "number",
        error=t.say(error) if error else "",
    )


# House rules


def _house_rules(app: App, form: RulesForm) -> list[Part]:
    t, look = app.t, app.look
    if not (form.editing or has_house_values(form.rules)):
        detail = t("Change any value, and keep it under a name")
        open_them = Call(setattr, form, "editing", True)
        row = ListRow(look, t("House rules"), open_them, ft.Icons.TUNE, detail)
        return [card(look, None, row, padding=6)]
    finishes = {False: t("Exactly on the line"), True: t("Past the line too")}
    moving = card(
        look,
        t("What moves the car"),
        look.note(t("How far a safety moves it, and how much further as a Coup Fourré.")),
        beside(look, [_number(look, form, name) for name in ("safety_km", "coup_fourre_km")], 12),
        look.note(t("The last card may land")),
        choices(look, finishes, form.rules.overshoot, partial(form.set, "overshoot")),
        spacing=14,
    )
    save = Call(_keep_form, app, form)
    label = t("Name of these rules")
    error = name_error(t, form.name)
    keep = card(
        look,
        t("Keep them for next time"),
        Field(look, label, form.name, partial(setattr, form, "name"), error=error, submit=save),
        Button(look, t("Keep these rules"), save, icon=ft.Icons.BOOKMARK_ADD),
    )
    return [*_points(look, form), moving, keep]


def _points(look: Look, form: RulesForm) -> list[ft.Control]:
    if form.rules.counts_races:
        return []
    t = look.t
    note = t("Points for each. A Coup Fourré and the four safeties come on top of each safety.")
    fields = [_number(look, form, bonus) for bonus in BONUSES]
    pairs = [beside(look, fields[at : at + 2], 12) for at in range(0, len(fields), 2)]
    cards = [card(look, t("House rules"), look.note(note), stack(pairs, 14), spacing=14)]
    for name, options in SWITCHES.items():
        rows = []
        for value in options:
            sentence = t.say(SWITCH_SENTENCES[name, value])
            chosen = getattr(form.rules, name) == value
            rows.append(ListRow(look, sentence, Call(form.set, name, value), selected=chosen))
        cards.append(card(look, t.say(_SWITCH_TITLES[name]), *rows, spacing=4))
    return cards


async def _keep_form(app: App, form: RulesForm) -> Notice:
    race = None if form.race == form.usual_race else form.race
    house = HouseRules(name=checked_name(form.name), rules=form.checked(), race=race)
    return await _keep(app, house)


async def _keep(app: App, house: HouseRules, replacing: HouseRules | None = None) -> Notice:
    """Asks before it replaces other rules of that name, and then offers an Undo."""
    t = app.t
    there = await app.seat.write(favourites.keep_house_rules, house, replacing)
    if there is None:
        undo = (t("Undo"), Call(_keep, app, replacing, house)) if replacing else None
        return Notice(t("Kept as “{name}”.", name=house.name), offer=undo)
    if (there.rules, there.race) == (house.rules, house.race):
        return Notice(t("These rules are already kept as “{name}”.", name=there.name))
    why = t(
        "Other rules are called “{name}”. Replace them, or choose another name.", name=there.name
    )
    return Notice(why, warning=True, offer=(t("Replace them"), Call(_keep, app, house, there)))


async def _delete(app: App, name: str) -> Notice | None:
    t = app.t
    if house := await app.seat.write(favourites.delete_house_rules, name):
        return Notice(t("Deleted: {name}.", name=name), offer=(t("Undo"), Call(_keep, app, house)))
    return None
