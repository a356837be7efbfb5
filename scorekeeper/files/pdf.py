"""Reads our own PDFs: the game attached to a sheet, and what was typed into a form."""

import io
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pypdf
from pypdf.errors import LimitReachedError

from scorekeeper.files.foreign import Choices, DateOrder, Found
from scorekeeper.files.forms import Blank, continued_games, read_blank_form
from scorekeeper.files.hands_table import preset_named, rules_named
from scorekeeper.files.parsing import parse_json
from scorekeeper.files.pdf_format import (
    FIELD,
    FORM_ATTACHMENT,
    GAMES_ATTACHMENT,
    MAX_ATTACHMENT_MEGABYTES,
    MAX_FIELDS,
    MAX_MEGABYTES,
    MAX_PAGES,
)
from scorekeeper.files.reader import read_file
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import one_line
from scorekeeper.games.wording.rules import ending
from scorekeeper.locale import (
    AMERICAN,
    Language,
    Phrase,
    Translator,
    as_spoken_on,
    best_language,
    translator,
)
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.rules import BONUSES, Rules
from scorekeeper.text.dates import date_within

_MOST_OBJECTS = 100_000
_LONGEST_PAGE = 2**20  # of drawing instructions, where the text has to be read

_FORMER_HAND_LIMIT = "Best|manche"  # as earlier releases worded it
_HEAD_HEIGHT = 22  # of the names above a hand's first field

# pypdf reports each flaw that it works around, which would reach the user's terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())
logging.getLogger("pypdf").propagate = False


def read_pdf(content: bytes, t: Translator, choices: Choices) -> Found:
    """The games of a filled sheet or of a form. Raises Failure for any other PDF."""
    if len(content) > MAX_MEGABYTES * 2**20:
        raise _too_large()
    if max(content.count(b"endobj"), content.count(b" 00000 n")) > _MOST_OBJECTS:
        raise _too_large()
    with _guarded():
        reader = pypdf.PdfReader(io.BytesIO(content))
        root: Any = reader.root_object
        if int(root["/Pages"]["/Count"]) > MAX_PAGES:
            raise _too_large()
        attached = _attachments(reader)
        may_be_form = FORM_ATTACHMENT in attached or GAMES_ATTACHMENT not in attached
        fields = _fields(reader) if may_be_form else {}
        tag = str(root.get("/Lang", ""))
        language = as_spoken_on(best_language([tag]), [tag])
        if GAMES_ATTACHMENT in attached:
            blank = None
        elif not any(map(FIELD.fullmatch, fields)):
            raise _not_ours()
        elif FORM_ATTACHMENT in attached:
            blank = _described(attached[FORM_ATTACHMENT])
        else:
            blank = _as_printed(reader, fields, translator(language))
    if blank is not None:
        order = choices.dates or _date_order(language)
        return read_blank_form(blank, fields, t, choices._replace(dates=order))
    games = attached[GAMES_ATTACHMENT]
    if not fields:
        return Found(read_file(games, t, choices.rules))
    return Found(continued_games(read_file(games, t), fields, t, choices.rules))


def _date_order(language: Language) -> DateOrder | None:
    """None for a language whose dates differ by region: the commands print it alike in all."""
    if as_spoken_on(language, [AMERICAN]) != language:
        return None
    return "mdy" if translator(language).locale.month_first else "dmy"


def _not_ours() -> Failure:
    return Failure(
        "not_json",
        Phrase("This PDF holds no game: only a filled sheet or a form from Scorekeeper does."),
    )


def _too_large() -> Failure:
    return Failure(
        "limit",
        Phrase(
            "A PDF has at most {size} MB, {pages} pages and {fields} fields, and its attachment "
            "{attachment} MB.",
            size=MAX_MEGABYTES,
            pages=MAX_PAGES,
            fields=MAX_FIELDS,
            attachment=MAX_ATTACHMENT_MEGABYTES,
        ),
    )


@contextmanager
def _guarded() -> Iterator[None]:
    """Bounds what pypdf unpacks, and turns its many kinds of error into one Failure."""
    most = MAX_ATTACHMENT_MEGABYTES * 2**20
    try:
        with pypdf.apply_configuration(
            zlib_maximum_output_length=most,
            lzw_maximum_output_length=most,
            run_length_maximum_output_length=most,
            array_based_stream_maximum_output_length=most,
            stream_decoding_work_maximum_length=2 * most,
            zlib_maximum_recovery_input_length=100_000,
            page_tree_maximum_entries=2 * MAX_PAGES,
        ):
            yield
    except (Failure, MemoryError):
        raise
    except LimitReachedError as error:
        raise _too_large() from error
    except Exception as error:
        phrase = Phrase("This PDF is damaged or has a password, and cannot be read.")
        raise Failure("unreadable", phrase) from error


def _attachments(reader: pypdf.PdfReader) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for file in reader.attachment_list:
        for name in (GAMES_ATTACHMENT, FORM_ATTACHMENT):
            if name in (file.name, file.alternative_name) and name not in found:
                found[name] = file.content
    if any(len(content) > MAX_ATTACHMENT_MEGABYTES * 2**20 for content in found.values()):
        raise _too_large()
    return found


def _fields(reader: pypdf.PdfReader) -> dict[str, str]:
    """Each field's text. Some viewers save it only in the form's list, others only on the page."""
    root: Any = reader.root_object
    listed = list(root["/AcroForm"]["/Fields"]) if "/Fields" in _entry(root, "/AcroForm") else []
    on_pages = []
    if len(listed) <= MAX_FIELDS:
        for page in reader.pages:
            on_pages += _entry(page, "/Annots")
            if len(on_pages) > MAX_FIELDS:
                break
    if max(len(listed), len(on_pages)) > MAX_FIELDS:
        raise _too_large()
    fields: dict[str, str] = {}
    for reference in (*listed, *on_pages):
        field = reference.get_object()
        if isinstance(field, dict):
            name = _field_name(field)
            value = _entry(field if "/V" in field else _entry(field, "/Parent"), "/V")
            text = one_line(str(value)[:1000]) if isinstance(value, str | int | float) else ""
            if isinstance(name, str) and (text or name not in fields):
                fields[name] = text
    return fields


def _field_name(field: Any) -> Any:
    return _entry(field, "/T") or _entry(_entry(field, "/Parent"), "/T")


def _entry(holder: Any, key: str) -> Any:
    """Not `get`, which leaves a reference unresolved."""
    value = holder[key] if key in holder else None  # noqa: SIM401
    return {} if value is None or isinstance(value, pypdf.generic.NullObject) else value


def _described(attachment: bytes) -> Blank:
    if len(attachment) > 100_000:
        raise _too_large()
    return Blank.model_validate(parse_json(attachment.decode()))


def _as_printed(reader: pypdf.PdfReader, fields: Mapping[str, str], t: Translator) -> Blank:
    """The rules, date and names of a form with no attachment, from the text of its pages."""
    pages = list(reader.pages[:2])
    texts = [_placed_texts(page) for page in pages]
    rules_name, *terms = next((text for text, _, _ in texts[0] if " · " in text), "").split(" · ")
    cells = list(filter(None, map(FIELD.fullmatch, fields)))
    counts_races = any(cell["row"] == "race_won" for cell in cells)
    rules = rules_named(rules_name) or preset_rules("dujardin-race" if counts_races else "classic")
    values = _terms(t, rules, terms)
    race = values.pop("race", None)
    names: dict[int, str] = {}
    for page, placed in zip(pages, texts, strict=True):
        for reference in _entry(page, "/Annots"):
            widget = reference.get_object()
            field = FIELD.fullmatch(str(_field_name(widget)))
            if not field or field["hand"] != "1":
                continue
            left, bottom, right, top = map(float, widget["/Rect"])
            if field["row"] == "carried":
                above = (
                    text
                    for text, x, y in placed
                    if left - 1 <= x < right and top < y < top + _HEAD_HEIGHT
                )
                names[int(field["side"]) - 1] = " ".join(above)
            elif field["side"] == "1" and field["row"] in BONUSES:
                beside = [text for text, x, y in placed if x < left and bottom < y < top]
                if len(beside) > 1 and (value := _number_in(beside[-1])) is not None:
                    values[field["row"]] = value
    sides = max(int(cell["side"]) for cell in cells)
    dated = next((text for text, _, _ in texts[0][:8] if date_within(text)), "")
    return Blank(
        rules=rules.changed(**values),
        race=race,
        sides=sides,
        names=tuple(names.get(side, "") for side in range(sides)),
        date=dated,
        rules_guessed=preset_named(rules_name) is None,
    )


def _terms(t: Translator, rules: Rules, terms: list[str]) -> dict[str, int]:
    """The race and the end of the game, from a heading such as 'Race to 700 km'."""
    values = {}
    for term in terms:
        number = _number_in(term)
        limited = rules.model_copy(update={"hand_limit": number or 1})
        if number and re.search("km|miles|bornes", term):
            values["race"] = number
        elif re.search(_FORMER_HAND_LIMIT, term) or (
            term == one_line(ending(t, limited)) and term != one_line(ending(t, rules))
        ):
            values["hand_limit"] = number or 1
        elif number:
            values["target"] = number
    return values


def _placed_texts(page: pypdf.PageObject) -> list[tuple[str, float, float]]:
    """The texts of a page, less those inside a drawing, with where each starts."""
    drawing = page.get_contents()
    if drawing is None or len(drawing.get_data()) > _LONGEST_PAGE:
        return []
    placed = []

    def visit(text: str, frame: Any, place: Any, *_: object) -> None:
        if text.strip() and frame[4] == 0:  # a page may be drawn from the top down
            placed.append((one_line(text), place[4], frame[3] * place[5] + frame[5]))

    page.extract_text(visitor_text=visit)
    return placed


def _number_in(text: str) -> int | None:
    found = re.search(r"-?\d{1,7}(?:[ ,]\d{3}){0,2}", text)
    return int(re.sub("[ ,]", "", found[0])) if found else None
