"""From rules, games or a record book to a PDF, or to a preview of its first page."""

import json
from collections.abc import Iterator, Sequence

from scorekeeper.files.pdf_format import FORM_ATTACHMENT, GAMES_ATTACHMENT
from scorekeeper.files.writer import archive_json, file_name, named_file, slug
from scorekeeper.games.archive import Archive
from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, MAX_TITLE, Game, one_line
from scorekeeper.games.progress import Progress
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import Unit, rules_name, translator_for
from scorekeeper.locale import Language, Phrase, translator
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.values import MAX_SIDES, MIN_SIDES
from scorekeeper.sheets.document import Document, Paper, Printed
from scorekeeper.sheets.layout import SPARE_HANDS, blank_pages, filled_pages, hands_for_a_game
from scorekeeper.sheets.pages import Pages
from scorekeeper.sheets.sheet import Sheet, game_figures, sheet_rows

# At any of these limits a PDF takes well under a minute. The manual states them.
MAX_GAMES = 1000
MAX_HANDS = 6000
MAX_FORM_HANDS = 500
MAX_NOTES = 200_000  # characters

_LONGEST_SIDE_NAME = len(" & ".join(["x" * MAX_NAME] * MAX_PLAYERS))


def blank_sheet(
    rules: Rules,
    *,
    sides: int = 2,
    race: int | None = None,
    names: Sequence[str] = (),
    title: str = "",
    cars: Sequence[Car] = DEFAULT_CARS,
    saved: Sequence[HouseRules] = (),
    language: Language = "en",
    unit: Unit | None = None,
    paper: Paper = "a4",
    fillable: bool = False,
    preview: bool = False,
) -> Printed:
    """A sheet to write on, with room for a whole game. Raises Failure for an impossible table.

    With no `race` it serves any. `names` head the first columns. Rules that are among `saved` go
    by that name. With no `unit`, distances are in that of the box.
    """
    names = [one_line(name) for name in names]
    title = one_line(title)
    _check_table(sides, names, title)
    if fillable:
        _check_form(hands_for_a_game(rules, sides, fillable=True))
    names += [""] * (sides - len(names))
    t = translator_for(language, rules, unit)
    document = Document(t, paper, title or t("Score sheet"), fillable=fillable and not preview)
    rows = sheet_rows(t, rules, race, (), fillable=fillable)
    form = document.file.form
    pages = blank_pages(Sheet(t, document.area, rules, race, names, cars, title, saved, rows, form))
    kind = t("blank form") if fillable else t("blank sheet")
    table = " ".join(names).strip() or t("{n} players", n=sides)
    rules_words = rules_name(t, rules, saved, race)
    return document.finish(
        [pages],
        name=named_file([kind, paper, slug(rules_words)[:24], slug(title or table)[:36]], "pdf"),
        typed=[title, *names, rules_words],
        attachments={FORM_ATTACHMENT: _form_json(rules, race, names, title)} if fillable else {},
        preview=preview,
    )


def filled_sheet(
    games: Sequence[Game],
    *,
    cars: Sequence[Sequence[Car]] = (),
    saved: Sequence[HouseRules] = (),
    language: Language = "en",
    unit: Unit | None = None,
    paper: Paper = "a4",
    fillable: bool = False,
    preview: bool = False,
    progress: Progress | None = None,
) -> Printed:
    """Each game from a new page, with the games attached. As a form, it has room to go on.

    `cars` has those of each game. The games, one at least, must have no problems. Raises Failure
    for too much to print. The other arguments are those of `blank_sheet`.
    """
    _check_games(games, fillable)
    t = translator(language)
    first = games[0]
    alone = len(games) == 1
    title = first.title if alone and first.title else t("Score sheet")
    document = Document(t, paper, title, fillable=fillable and not preview)

    def laid_out(index: int, game: Game) -> Pages:
        t = translator_for(language, game.rules, unit)
        table = standings(game)
        figures = game_figures(game, table)
        used = {row for hand in figures for side in hand for row in side}
        sheet = Sheet(
            t,
            document.area,
            game.rules,
            game.race,
            [side.name for side in game.sides],
            cars[index] if cars else DEFAULT_CARS,
            game.title,
            saved,
            sheet_rows(t, game.rules, game.race, used, fillable=fillable),
            document.file.form,
            "" if alone else f"game{index + 1}_",
            game,
            figures,
        )
        return filled_pages(sheet, game, table)

    attachments = {GAMES_ATTACHMENT: archive_json(Archive(games=tuple(games)))}
    if fillable:
        names = [side.name for side in first.sides]
        attachments[FORM_ATTACHMENT] = _form_json(first.rules, first.race, names, first.title)
    stem = file_name(first if alone else None, "pdf").removesuffix(".pdf")
    return document.finish(
        [laid_out(index, game) for index, game in enumerate(games)],
        name=f"{stem}-{slug(t('form'))}.pdf" if fillable else f"{stem}.pdf",
        typed=(
            text
            for game in games
            for text in (*_typed_in(game), rules_name(t, game.rules, saved, game.race))
        ),
        attachments=attachments,
        preview=preview,
        progress=progress,
    )


def _typed_in(game: Game) -> Iterator[str]:
    """The title, the names and the notes."""
    yield game.title
    for side in game.sides:
        yield from side.players
    for hand in game.hands:
        yield from (one_line(facts.note) for facts in hand.sides or () if facts.note)


def _check_table(sides: int, names: Sequence[str], title: str) -> None:
    if not MIN_SIDES <= sides <= MAX_SIDES:
        text = Phrase(
            "A sheet is for {least} to {most} players or teams, not {n}.",
            least=MIN_SIDES,
            most=MAX_SIDES,
            n=sides,
        )
        raise Failure("side_count", text)
    if len(names) > sides or any(len(name) > _LONGEST_SIDE_NAME for name in names):
        text = Phrase(
            "Give at most one name for each player or team, of up to {limit} characters.",
            limit=_LONGEST_SIDE_NAME,
        )
        raise Failure("limit", text)
    if len(title) > MAX_TITLE:
        text = Phrase("A title has at most {limit} characters.", limit=MAX_TITLE)
        raise Failure("limit", text)


def _check_games(games: Sequence[Game], fillable: bool) -> None:
    hands = sum(len(game.hands) for game in games)
    if fillable:
        _check_form(hands + SPARE_HANDS * len(games))
    if len(games) > MAX_GAMES or hands > MAX_HANDS:
        text = Phrase(
            "A PDF holds at most {games} games and {hands} hands. Print fewer at a time.",
            games=MAX_GAMES,
            hands=MAX_HANDS,
        )
        raise Failure("limit", text)
    notes = (facts.note for game in games for hand in game.hands for facts in hand.sides or ())
    if sum(map(len, notes)) > MAX_NOTES:
        text = Phrase("A PDF holds at most {limit} characters of notes.", limit=MAX_NOTES)
        raise Failure("limit", text)


def _check_form(hands: int) -> None:
    if hands > MAX_FORM_HANDS:
        text = Phrase(
            "A form holds at most {limit} hands, empty ones included, and this one would need "
            "{n}. Print fewer games, or make a plain PDF.",
            limit=MAX_FORM_HANDS,
            n=hands,
        )
        raise Failure("limit", text)


def _form_json(rules: Rules, race: int | None, names: Sequence[str], title: str) -> bytes:
    about = {"rules": rules.model_dump(), "race": race, "sides": len(names), "names": names}
    if title:
        about["title"] = title
    return json.dumps(about, ensure_ascii=False).encode()
