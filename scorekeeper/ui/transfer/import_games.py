"""What an import's preview says of its games: how many, and each one."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.flet_private.controls import Box, Icon, Row
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.live.imports import outcome_name
from scorekeeper.locale import Translator
from scorekeeper.store import ImportReport
from scorekeeper.ui.look import Look
from scorekeeper.ui.widgets.game_row import total_rows
from scorekeeper.ui.widgets.layout import Part, spoken, stack

_MOST_HANDS = 12


def what_will_happen(t: Translator, report: ImportReport) -> list[str]:
    """A headline, then a line for each other kind of outcome."""
    extras = report.favourites + report.house_rules
    lines = []
    if count := report.added:
        lines.append(t.plural("{n} new game", "{n} new games", count))
    if count := report.replaced:
        lines.append(t.plural("{n} game to update", "{n} games to update", count))
    if count := report.undeleted:
        lines.append(
            t.plural("{n} game to take out of the bin", "{n} games to take out of the bin", count)
        )
    if count := report.deleted:
        lines.append(t.plural("{n} game to put in the bin", "{n} games to put in the bin", count))
    if count := report.conflicts:
        lines.append(t.plural("{n} game differs from yours", "{n} games differ from yours", count))
    if extras:
        lines.append(t("Favourites and house rules: {n}", n=extras))
    if report.choices:
        lines.append(t("Names and cars to update: {n}", n=report.choices))
    lines = lines or [t("Nothing new")]
    if count := report.unchanged - len(report.deleted_here):
        lines.append(t.plural("{n} game is already here", "{n} games are already here", count))
    return lines


def what_happened(t: Translator, report: ImportReport) -> str:
    """A sentence for each kind of change that the import made."""
    said = []
    if count := report.added:
        said.append(t.plural("{n} game added.", "{n} games added.", count))
    if count := report.replaced + report.undeleted + report.deleted:
        said.append(
            t.plural("{n} game brought up to date.", "{n} games brought up to date.", count)
        )
    if count := report.conflicts:
        said.append(
            t.plural(
                "{n} game now has two versions, for you to choose from.",
                "{n} games now have two versions, for you to choose from.",
                count,
            )
        )
    if count := report.favourites + report.house_rules:
        said.append(t("Favourites and house rules added: {n}.", n=count))
    if report.choices:
        said.append(t("Names and cars updated: {n}.", n=report.choices))
    return " ".join(said) or t("Nothing was changed.")


def period(t: Translator, games: Sequence[Game]) -> str:
    """The first and the last day, where several games are dated."""
    moments = [game.started_at for game in games if game.is_dated]
    if len(moments) < 2:
        return ""
    return " – ".join(dict.fromkeys((t.date(min(moments)), t.date(max(moments)))))


def remark(look: Look, text: str) -> ft.Control:
    """Something to check, on the colour of a warning."""
    icon = Icon(ft.Icons.INFO_OUTLINE, color=look.colors.ink, size=20)
    row = Row([icon, look.text(text, 14, expand=True)], spacing=8)
    return spoken(text, Box(row, bgcolor=look.colors.warning, padding=10, border_radius=12))


def game_lines(look: Look, game: Game, outcome: str, is_dated: bool) -> ft.Control:
    """Its date, what becomes of it, and each side's total and hands."""
    t, table = look.t, standings(game)
    about = [game.title, t.date(game.started_at) if is_dated else t("No date")]
    if game.result is None and game.rules.counts_races:
        about.append(t.plural("{n} race", "{n} races", len(game.hands)))
    elif game.result is None:
        about.append(t.plural("{n} hand", "{n} hands", len(game.hands)))
    if not game.ended:
        about.append(t("under way"))
    if outcome != "added":
        about.append(outcome_name(t, outcome))
    caption = " · ".join(filter(None, about))
    said, totals = total_rows(look, game.sides, list(map(t.number, table.totals)), table.winners)
    parts: list[Part] = [look.label(caption, 14, look.colors.muted)]
    for side, row in enumerate(totals):
        parts.append(row)
        figures = [
            t.number(scores[side].total if hand.played_by(side) else None)
            for hand, scores in zip(game.hands[:_MOST_HANDS], table.hands, strict=False)
        ]
        if len(game.hands) > _MOST_HANDS:
            figures.append("…")
        if len(figures) > 1:
            hands = look.label(" + ".join(figures), 13, look.colors.muted)
            parts.append(Box(hands, padding=ft.Padding(left=40)))
    return spoken(f"{caption}: {said}", stack(parts, 4))
