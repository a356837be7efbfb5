"""Reads our own PDFs: the game attached to a sheet, and what was typed into a form."""

import io
import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pypdf
from pypdf.errors import LimitReachedError

from scorekeeper.files.cells import date_within
from scorekeeper.files.foreign import Choices, Found
from scorekeeper.files.forms import FIELD, Blank, continued_games, read_blank_form
from scorekeeper.files.hands_table import rules_named
from scorekeeper.files.reader import read_file
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import one_line
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.presets import preset_rules
from scorekeeper.scoring.rules import BONUSES

MAX_MEGABYTES = 32
MAX_PAGES = 5_000
MAX_FIELDS = 20_000
MAX_ATTACHMENT_MEGABYTES = 16
_MOST_OBJECTS = 100_000
_LONGEST_PAGE = 2**20  # of drawing instructions, where the text has to be read

_GAMES, _FORM = "scorekeeper.json", "scorekeeper-form.json"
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
        may_be_form = _FORM in attached or _GAMES not in attached
        fields = _fields(reader) if may_be_form else {}
        blank = None
        if _GAMES not in attached:
            if not any(map(FIELD.fullmatch, fields)):
                raise _not_ours()
            blank = (
                _described(attached[_FORM]) if _FORM in attached else _as_printed(reader, fields)
            )
        is_french = str(root.get("/Lang", "")).startswith("fr")
    if blank is not None:
        order = choices.dates or ("dmy" if is_french else None)
        return read_blank_form(blank, fields, t, choices._replace(dates=order))
    if not fields:
        return Found(read_file(attached[_GAMES], t, choices.rules))
    return Found(continued_games(read_file(attached[_GAMES], t), fields, t, choices.rules))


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
    for one in reader.attachment_list:
        for name in {_GAMES, _FORM}.intersection((one.name, one.alternative_name)) - found.keys():
            found[name] = one.content
            if len(found[name]) > MAX_ATTACHMENT_MEGABYTES * 2**20:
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
            parent = _entry(field, "/Parent")
            name = _entry(field, "/T") or _entry(parent, "/T")
            value = _entry(field if "/V" in field else parent, "/V")
            text = one_line(str(value)[:1000]) if isinstance(value, str | int | float) else ""
            if isinstance(name, str) and (text or name not in fields):
                fields[name] = text
    return fields


def _entry(holder: Any, key: str) -> Any:
    """Not `get`, which leaves a reference unresolved."""
    value = holder[key] if key in holder else None  # noqa: SIM401
    return {} if value is None or isinstance(value, pypdf.generic.NullObject) else value


def _described(attachment: bytes) -> Blank:
    if len(attachment) > 100_000:
        raise _too_large()
    return Blank.model_validate(json.loads(attachment))


def _as_printed(reader: pypdf.PdfReader, fields: Mapping[str, str]) -> Blank:
    """The rules, date and names of a form with no attachment, from the text of its pages."""
    pages = list(reader.pages[:2])
    texts = [_placed_texts(page) for page in pages]
    terms = next((text for text, _, _ in texts[0] if " · " in text), "").split(" · ")
    cells = list(filter(None, map(FIELD.fullmatch, fields)))
    counts_races = any(cell["row"] == "race_won" for cell in cells)
    named = rules_named(terms[0])
    rules, race = named or preset_rules("dujardin-race" if counts_races else "classic"), None
    values: dict[str, int] = {}
    for term in terms[1:]:
        if (number := _number_in(term)) is None:
            continue
        if re.search("km|miles|bornes", term):
            race = number
        else:
            values["hand_limit" if re.search("Best|manche", term) else "target"] = number
    names: dict[int, str] = {}
    for page, placed in zip(pages, texts, strict=True):
        for widget in (one.get_object() for one in _entry(page, "/Annots")):
            field = FIELD.fullmatch(
                str(_entry(widget, "/T") or _entry(_entry(widget, "/Parent"), "/T"))
            )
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
        rules_guessed=named is None or terms[0].endswith(("house rules", "règles maison")),
    )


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
