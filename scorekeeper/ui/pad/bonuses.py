"""The pad's row for how the hand ended, and what each bonus is."""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row, Semantics
from scorekeeper.games.entry import claimable_bonuses
from scorekeeper.games.wording.guide import bonus_meaning
from scorekeeper.games.wording.rules import line_name
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.rules import Bonus
from scorekeeper.ui.look import TOUCH, Call, Look
from scorekeeper.ui.pad.control import Pad
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.widgets.buttons import IconButton
from scorekeeper.ui.widgets.keys import Sentence, Size, WordKey, caller_keys, ems, fitting_name

_NARROWEST_KEY = 110  # the key that explains the bonuses gives way to keep them this wide


def ending_row(look: Look, pad: Pad, size: Size) -> ft.Control:
    """Empty until a side is at the goal. Its room is kept from the start, so that nothing moves."""
    t, entry = look.t, pad.entry
    width, height = size
    callers, finisher = entry.possible_callers(), entry.finisher
    if entry.caller_unknown:
        label = (width / (len(callers) + 1), height)
        who = Sentence(look, t("Who called the extension?"), label, height * 0.28, bold=True)
        rest = (width - label[0], height)
        answers = caller_keys(look, pad.draft.game, callers, pad.set_caller, rest)
        return Box(Row([who, answers], spacing=0), bgcolor=look.colors.warning, border_radius=12)
    asked: list[Bonus] = ["extension"] if callers else []
    if finisher is not None:
        saved = pad.draft.saved  # a correction keeps what the rules no longer price
        for bonus in claimable_bonuses():
            if entry.rules.value(bonus) or (saved and getattr(saved, bonus)):
                asked.append(bonus)
    explains = width - TOUCH >= _NARROWEST_KEY * look.scale * len(asked)
    if explains:
        width -= TOUCH
    letters = {bonus: len(line_name(t, bonus)) + 8 for bonus in asked}
    letter = width / max(sum(letters.values()), 30)
    sizes = {bonus: (letters[bonus] * letter, height) for bonus in asked}
    keys = []
    if callers:
        caller = callers[0] if entry.extension_by is None else entry.extension_by
        keys.append(_extension_key(look, pad, caller, sizes.pop("extension")))
    if finisher is not None and sizes:
        claims = [_claim_key(look, pad, finisher, bonus, sizes[bonus]) for bonus in sizes]
        whose = t("Bonuses of {side}", side=pad.draft.game.sides[finisher].name)
        keys.append(Semantics(content=Row(claims, spacing=0), label=whose, container=True))
    row: list[ft.Control] = [Box(Row(keys, spacing=0), width=width)]
    if explains:
        name = t("What are the bonuses?")
        muted = look.colors.muted
        row.append(IconButton(look, ft.Icons.HELP_OUTLINE, name, pad.show_points, muted))
    return Box(Row(row, spacing=0), height=height)


def _explain(pad: Pad, bonus: Bonus) -> Notice:
    return Notice(bonus_meaning(pad.app.t, pad.entry.rules, bonus))


def _extension_key(look: Look, pad: Pad, side: int, size: Size) -> ft.Control:
    t, saved = look.t, pad.draft.saved
    names = [player.name for player in pad.draft.game.sides]
    caller = pad.entry.extension_by
    return WordKey(
        look,
        line_name(t, "extension"),
        Call(pad.set_extension, side, caller != side),
        size,
        "asking",
        detail=fitting_name(look, names[side], names, size[0] - 36),
        name=t("Called the extension: {side}", side=names[side]),
        selected=caller == side,
        changed=bool(saved and saved.sides and saved.extension_by != caller),
        color=look.color(side),
        on_hold=Call(_explain, pad, "extension"),
    )


def _claim_key(look: Look, pad: Pad, side: int, bonus: Bonus, size: Size) -> ft.Control:
    t, entry, saved = look.t, pad.entry, pad.draft.saved
    names = [player.name for player in pad.draft.game.sides]
    name = fitting_name(look, names[side], names, size[0] - 36)
    earned = entry.claims(side)[bonus]
    why = t.say(BONUS_TABLE[bonus].claim or BONUS_TABLE[bonus].when)
    if bonus == "safe_trip" and entry.entries[side].counted_safe_trip is not None:
        why = t("From the cards")
    detail = f"{name} · {why}"
    return WordKey(
        look,
        line_name(t, bonus),
        Call(pad.set_claim, side, bonus, not earned),
        size,
        "asking",
        detail=detail if ems(detail) * 12 * look.scale < size[0] - 38 else name,
        name=t("{bonus}: {why}", bonus=line_name(t, bonus), why=why),
        selected=earned,
        changed=bool(saved and saved.sides and getattr(saved, bonus) != earned),
        color=look.color(side),
        on_hold=Call(_explain, pad, bonus),
    )
