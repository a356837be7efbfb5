"""Choosing a box's rules, and changing any value or switch of them."""

from collections.abc import Callable, Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.favourites import HouseRules, saved_as
from scorekeeper.games.wording.rules import (
    PRESET_NAMES,
    SWITCH_SENTENCES,
    describe_rules,
    race_name,
    rules_name,
)
from scorekeeper.live import favourites
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.facts import RACES
from scorekeeper.scoring.presets import PRESETS, has_house_values
from scorekeeper.scoring.rules import BONUSES, SWITCHES
from scorekeeper.store import Store
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.names import checked_name, name_error
from scorekeeper.ui.rules.form import COMMON_BOXES, NUMBERS, RulesForm, next_question
from scorekeeper.ui.state import App, Notice
from scorekeeper.ui.widgets.buttons import Button, Chip, IconButton, ListRow, choices, flow
from scorekeeper.ui.widgets.fields import Field
from scorekeeper.ui.widgets.layout import Part, beside, card, scrolling, spoken, stack

_QUESTIONS = {
    "miles": Phrase("Look at the rules in your box. What are the distances in?"),
    "safe_trip": Phrase("Do they count points?"),
    "shut_out_to": Phrase("Somebody never left the start. Who scores for that?"),
    "extension_to": Phrase("Somebody calls the extension. Who scores for it?"),
}
_SWITCH_TITLES = {
    "extension_to": Phrase("Who scores the extension"),
    "shut_out_to": Phrase("Who scores a shut-out"),
    "shut_out_counts": Phrase("How often a shut-out counts"),
}


def rules_editor(app: App, form: RulesForm, usual_race: int) -> ft.Control:
    """The body of a screen. `usual_race` is the one that the rulebook sets for this table."""
    t, look, race = app.t, app.look, form.race or usual_race
    saved = app.read(Store.house_rules)
    common = box_rows(app, form, race, saved, with_others=True)
    others = [
        _preset_row(app, form, race, saved, name)
        for name in PRESET_NAMES
        if name not in COMMON_BOXES
    ]
    boxes = [
        _find_my_rules(app, form, race, saved),
        card(look, t("Your box"), *common, spacing=2),
        card(look, t("Other editions"), *others, spacing=2),
    ]
    changes = [_ending(look, form, race), *_house_rules(app, form, race, usual_race)]
    # In the middle of a game, it is the target that a table usually comes to change.
    if form.in_game and not look.wide:
        return scrolling(look, [changes[0], *boxes, *changes[1:]])
    return scrolling(look, boxes, changes)


def deletable(look: Look, row: ft.Control, name: str, delete: Action) -> ft.Control:
    """A row with a bin beside it."""
    t = look.t
    said = t("Delete {name}", name=name)
    button = IconButton(look, ft.Icons.DELETE_OUTLINE, said, delete, look.colors.muted)
    return Row([Box(row, expand=True), button], spacing=0)


# The box


def box_rows(
    app: App, form: RulesForm, race: int, saved: Sequence[HouseRules], with_others: bool = False
) -> list[ft.Control]:
    """The common boxes, the saved house rules, and the rules chosen if they are none of those.

    `with_others` is for the editor, which lists the other editions too and can delete.
    """
    t, look, rules = app.t, app.look, form.rules
    chosen = saved_as(rules, race, saved)
    rows = [_preset_row(app, form, race, saved, name) for name in COMMON_BOXES]
    if not (with_others or chosen or rules.preset in COMMON_BOXES):
        rows.append(_preset_row(app, form, race, saved, rules.preset))
    for house in saved:
        row = ListRow(
            look,
            house.name,
            Call(_choose, app, form, race, saved, Call(form.take_house_rules, house)),
            detail=describe_rules(t, house.rules, house.race),
            selected=house == chosen,
        )
        delete = Call(_delete, app, house.name)
        rows.append(deletable(look, row, house.name, delete) if with_others else row)
    return rows


def _preset_row(
    app: App, form: RulesForm, race: int, saved: Sequence[HouseRules], name: str
) -> ft.Control:
    t, words, rules = app.t, PRESET_NAMES[name], PRESETS[name].rules
    chosen = form.rules.preset == name and not saved_as(form.rules, race, saved)
    # House values only change this title: a row of their own would move the field being typed in.
    title = rules_name(t, form.rules if chosen else rules)
    detail = t.say(words.box)
    if chosen and words.doubt:
        detail += f". {t.say(words.doubt)}"
    take = Call(_choose, app, form, race, saved, Call(form.take_preset, rules))
    return ListRow(app.look, title, take, detail=detail, selected=chosen)


def _choose(
    app: App, form: RulesForm, race: int, saved: Sequence[HouseRules], take: Action
) -> None:
    """Offers an Undo if other rules replace house values that are kept nowhere."""
    t, before = app.t, form.rules
    take()
    if form.rules != before and has_house_values(before) and not saved_as(before, race, saved):
        undo = Call(setattr, form, "rules", before)
        app.notice = Notice(t("Your house rules were put aside."), offer=(t("Undo"), undo))


def _find_my_rules(app: App, form: RulesForm, race: int, saved: Sequence[HouseRules]) -> ft.Control:
    t, look = app.t, app.look
    question = None if form.answers is None else next_question(form.answers)
    if question is None:
        found = t("Your rules: {name}", name=rules_name(t, form.rules))
        ask = ListRow(
            look,
            t("Find my rules"),
            Call(form.ask_about_box, True),
            ft.Icons.HELP_OUTLINE,
            t("Three questions at most"),
        )
        said = spoken(found, look.text(found, 19, bold=True), live_region=True)
        return card(look, None, said if form.found else None, ask, padding=14 if form.found else 6)
    name, values = question
    options = [
        *((_answer(t, name, value), value) for value in values),
        (t("I don’t know"), values[0]),
    ]
    return card(
        look,
        t.say(_QUESTIONS[name]),
        *(
            ListRow(
                look, text, Call(_choose, app, form, race, saved, Call(form.answer, name, value))
            )
            for text, value in options
        ),
        Button(look, t("Cancel"), Call(form.ask_about_box, False), "quiet"),
        spacing=4,
        bgcolor=look.colors.warning,
    )


def _answer(t: Translator, name: str, value: object) -> str:
    if name == "miles":
        return t("Miles") if value else t("Kilometres, or bornes")
    if name != "safe_trip":
        return t.say(SWITCH_SENTENCES[name, str(value)])
    if value:
        return t("Yes, with {n} points for finishing without a 200 card", n=value)
    return t("No, the first to arrive wins")


# The race and the end


def race_and_target(look: Look, form: RulesForm, race: int) -> list[Part]:
    """The usual races and targets as chips, each with a field for any other."""
    t = look.t
    if form.rules.hand_limit:
        ends = [look.note(_after_a_number(t, form)), _number(look, form, "hand_limit")]
        return [*_race(look, form, race), *ends]
    return [*_race(look, form, race), *_target(look, form)]


def _race(look: Look, form: RulesForm, race: int) -> list[Part]:
    t = look.t
    options = {km: (t.distance(km), race_name(t, km)) for km in sorted({*RACES, race})}
    if "race" in form.typed:
        options = {km: options[km] for km in RACES}
    chips = _chips(look, form, "race", options, race, lambda km: form.set("race", km))
    return [look.note(t("Distance to reach")), *chips]


def _target(look: Look, form: RulesForm) -> list[Part]:
    t, rules = look.t, form.rules
    usual = PRESETS[rules.preset].rules.target
    targets = (
        {usual, 2 * usual, 3 * usual} if rules.counts_races else {usual * 3 // 5, usual, 2 * usual}
    )
    if "target" not in form.typed:
        targets.add(rules.target)
    options = {n: (t.number(n), t("Target {n}", n=n)) for n in sorted(targets)}
    title = t("Races to win") if rules.counts_races else t("Points to win")
    chips = _chips(look, form, "target", options, rules.target, lambda n: form.set("target", n))
    return [look.note(title), *chips]


def _chips(
    look: Look,
    form: RulesForm,
    name: str,
    options: dict[int, tuple[str, str]],
    chosen: int,
    choose: Callable[[int], None],
) -> list[Part]:
    """`options` gives each value its text and its full name. "Other" opens the field."""
    t, typing = look.t, name in form.typed
    chips = [
        Chip(look, text, Call(choose, value), value == chosen and not typing, name=said)
        for value, (text, said) in options.items()
    ]
    said = t("Another distance") if name == "race" else t("Another target")
    text = form.typed.get(name, str(chosen))
    other = Chip(look, t("Other"), Call(form.type, name, text), typing, name=said)
    return [stack([flow([*chips, other]), _number(look, form, name) if typing else None], 16)]


def _ending(look: Look, form: RulesForm, race: int) -> ft.Control:
    t, on_hands = look.t, form.rules.hand_limit is not None
    ends = {False: t("At a target"), True: _after_a_number(t, form)}
    return card(
        look,
        t("Distance and end of the game"),
        *_race(look, form, race),
        look.note(t("The game ends")),
        choices(look, ends, on_hands, form.end_on_hands),
        *([_number(look, form, "hand_limit")] if on_hands else _target(look, form)),
    )


def _after_a_number(t: Translator, form: RulesForm) -> str:
    return t("After a number of races") if form.rules.counts_races else t("After a number of hands")


def _number(look: Look, form: RulesForm, name: str) -> ft.Control:
    t, error = look.t, form.error(name)
    return Field(
        look,
        t.say(NUMBERS[name].label),
        form.text(name),
        lambda text: form.type(name, text),
        "signed" if NUMBERS[name].least < 0 else "number",
        error=t.say(error) if error else "",
    )


# House rules


def _house_rules(app: App, form: RulesForm, race: int, usual_race: int) -> list[Part]:
    t, look, rules = app.t, app.look, form.rules
    if not (form.editing or has_house_values(rules)):
        detail = t("Change any value, and keep it under a name")
        opened = ListRow(look, t("House rules"), form.open_house_rules, ft.Icons.TUNE, detail)
        return [card(look, None, opened, padding=6)]
    finishes = {False: t("Exactly on the line"), True: t("Past the line too")}
    moving = card(
        look,
        t("What moves the car"),
        look.note(t("How far a safety moves it, and how much further as a Coup Fourré.")),
        beside(look, [_number(look, form, name) for name in ("safety_km", "coup_fourre_km")], 12),
        look.note(t("The last card may land")),
        choices(look, finishes, rules.overshoot, lambda value: form.set("overshoot", value)),
        spacing=14,
    )
    save = Call(_keep_form, app, form, None if race == usual_race else race)
    keep = card(
        look,
        t("Keep them for next time"),
        Field(
            look,
            t("Name of these rules"),
            form.name,
            lambda text: setattr(form, "name", text),
            error=name_error(t, form.name),
            submit=save,
        ),
        Button(look, t("Keep these rules"), save, icon=ft.Icons.BOOKMARK_ADD),
    )
    return [*([] if rules.counts_races else _points(look, form)), moving, keep]


def _points(look: Look, form: RulesForm) -> list[ft.Control]:
    t, fields = look.t, [_number(look, form, bonus) for bonus in BONUSES]
    note = t("Points for each. A Coup Fourré and the four safeties come on top of each safety.")
    pairs = [beside(look, fields[at : at + 2], 12) for at in range(0, len(fields), 2)]
    cards = [card(look, t("House rules"), look.note(note), stack(pairs, 14), spacing=14)]
    for name, options in SWITCHES.items():
        rows = (
            ListRow(
                look,
                t.say(SWITCH_SENTENCES[name, value]),
                Call(form.set, name, value),
                selected=getattr(form.rules, name) == value,
            )
            for value in options
        )
        cards.append(card(look, t.say(_SWITCH_TITLES[name]), *rows, spacing=4))
    return cards


async def _keep_form(app: App, form: RulesForm, race: int | None) -> None:
    await _keep(app, HouseRules(name=checked_name(form.name), rules=form.checked(), race=race))


async def _keep(app: App, house: HouseRules, replacing: HouseRules | None = None) -> None:
    """Asks before it replaces other rules of that name, and then offers an Undo."""
    t = app.t
    there = await favourites.keep_house_rules(app.seat, house, replacing)
    if there is None:
        undo = (t("Undo"), Call(_keep, app, replacing, house)) if replacing else None
        app.notice = Notice(t("Kept as “{name}”.", name=house.name), offer=undo)
    elif (there.rules, there.race) == (house.rules, house.race):
        app.notice = Notice(t("These rules are already kept as “{name}”.", name=there.name))
    else:
        why = t(
            "Other rules are called “{name}”. Replace them, or choose another name.",
            name=there.name,
        )
        app.notice = Notice(why, True, (t("Replace them"), Call(_keep, app, house, there)))


async def _delete(app: App, name: str) -> None:
    t = app.t
    if house := await favourites.delete_house_rules(app.seat, name):
        undo = (t("Undo"), Call(_keep, app, house))
        app.notice = Notice(t("Deleted: {name}.", name=name), offer=undo)
