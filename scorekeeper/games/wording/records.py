"""The words of the record book, for the screen, the PDF and the command."""

from collections.abc import Callable
from datetime import date

from scorekeeper.games.dates import moment_of
from scorekeeper.games.record_book import (
    ALL_TIME,
    GameRecord,
    Period,
    PlayerRecord,
    Ranking,
    RecordKind,
    StoryLine,
)
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.locale import Phrase, Translator

RECORD_NAMES: dict[RecordKind, Phrase] = {
    "best_hand": Phrase("Best hand"),
    "biggest_win": Phrase("Biggest win"),
    "comeback": Phrase("Greatest comeback"),
    "most_coups": Phrase("Most Coups Fourrés"),
    "biggest_race_win": Phrase("Biggest win in races"),
    "race_comeback": Phrase("Greatest comeback in races"),
}
RANKING_NAMES: dict[Ranking, Phrase] = {
    "wins": Phrase("Wins"),
    "percent": Phrase("Percent won"),
    "points": Phrase("Points"),
}


def ranking_figure(t: Translator, row: PlayerRecord, by: Ranking) -> tuple[str, str]:
    """The figure that gives a player their place, and its unit: ('12', 'wins')."""
    match by:
        case "wins":
            return t.number(row.wins), t.plural("win", "wins", row.wins)
        case "percent":
            return percent(t, row.percent_won), t("won")
        case "points":
            return t.number(row.points), t.plural("point", "points", row.points)


def ranking_columns(t: Translator, by: Ranking) -> dict[str, Callable[[PlayerRecord], str]]:
    """The league table's first columns, by title, starting with the one that ranks it."""
    columns: dict[str, Callable[[PlayerRecord], str]] = {
        t("Wins"): lambda row: t.number(row.wins),
        t("Games"): lambda row: t.number(row.games),
        "%": lambda row: percent(t, row.percent_won),
    }
    if by == "points":
        return {t("Points"): lambda row: t.number(row.points), **columns}
    if by == "percent":
        return {"%": columns.pop("%"), **columns}
    return columns


def story_text(t: Translator, line: StoryLine) -> str:
    """A line of a game's story, as a sentence: '3 wins in a row for Léa.'"""
    names = t.listed(line.names)
    match line.kind:
        case "first_win":
            return t("First win for {names}!", names=names)
        case "streak":
            return t("{n} wins in a row for {names}.", n=line.figures[0], names=names)
        case "streak_ended":
            return t("A run of {n} wins ends for {names}.", n=line.figures[0], names=names)
        case "series":
            sides = zip(line.names, line.figures, strict=True)
            score = ", ".join(f"{name}\N{NO-BREAK SPACE}{t.number(wins)}" for name, wins in sides)
            return t("The series so far: {score}.", score=score)
        case record:
            new, old = line.figures
            return t(
                "New record for {names}! {record}: {new}, beating {old}.",
                names=names,
                record=RECORD_NAMES[record],
                new=new,
                old=old,
            )


def record_unit(t: Translator, record: GameRecord) -> str:
    """What follows the record's figure: 'points ahead'."""
    return {
        "best_hand": t("points in one hand"),
        "biggest_win": t("points ahead"),
        "comeback": t("points made up"),
        "most_coups": t("in one game"),
        "biggest_race_win": t("races ahead"),
        "race_comeback": t.plural("race made up", "races made up", record.value),
    }[record.kind]


def place_name(t: Translator, place: int) -> str:
    """'1st place', which in French suits a woman and a man alike. Nothing for a place of 0."""
    return t("{place} place", place=ordinal(t, place)) if place else ""


def score_text(t: Translator, wins: tuple[int, int]) -> str:
    """'3 – 2'."""
    return f"{t.number(wins[0])} – {t.number(wins[1])}"


def period_name(t: Translator, period: Period) -> str:
    """'2026', 'All time' or 'From 1 Jul 2026 to 31 Aug 2026'."""
    if period == ALL_TIME:
        return t("All time")
    if period.year:
        return str(period.year)
    if period.last == ALL_TIME.last:
        return t("Since {date}", date=day_name(t, period.first))
    if period.first == ALL_TIME.first:
        return t("Until {date}", date=day_name(t, period.last))
    first, last = day_name(t, period.first), day_name(t, period.last)
    return t("From {first} to {last}", first=first, last=last)


def day_name(t: Translator, day: date) -> str:
    return t.date(moment_of(day))


def month_name(t: Translator, month: int) -> str:
    """'July', for 7. It has a capital in French too, since it starts a heading."""
    names = t(
        "January February March April May June July August September October November December"
    )
    return names.split()[month - 1]


def percent(t: Translator, n: int | None) -> str:
    return t.number(n) if n is None else t("{n}%", n=n)


def tally(t: Translator, games: int, wins: int) -> str:
    """'3 games · 1 win'."""
    if not games:
        return t("No finished game")
    played = t.plural("{n} game", "{n} games", games)
    return played + " · " + t.plural("{n} win", "{n} wins", wins)
