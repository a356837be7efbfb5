import codecs
import json
import unicodedata
from datetime import UTC, datetime

import pytest

from scorekeeper.files.reader import read_archive, read_file
from scorekeeper.files.writer import archive_json
from scorekeeper.games.dates import now
from scorekeeper.games.failure import Failure
from scorekeeper.locale import translator
from scorekeeper.scoring.presets import CLASSIC
from tests.samples import DATA

EN = translator("en")
TEXT = (DATA / "example.json").read_text("utf-8")
FIELDS = json.loads(TEXT)
LINE = json.dumps(FIELDS, ensure_ascii=False)


def edited(old, new):
    assert old in LINE
    return LINE.replace(old, new, 1).encode()


def changed(**changes):
    return json.dumps({**FIELDS, **changes}).encode()


def game_in(content):
    (game,) = read_archive(content, EN).games
    return game


def undated(game):
    return game.model_dump(exclude={"started_at", "changed_at"})


def refusal(content):
    with pytest.raises(Failure) as raised:
        read_archive(content, EN)
    return str(raised.value)


SAME_GAME = {
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{name: TEXT.encode(name) for name in ("utf-32", "utf-32-be", "cp1252")},
    "big-endian mark": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "two marks": codecs.BOM_UTF8 + TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "escapes and order": json.dumps(FIELDS, sort_keys=True).encode(),
    "preset's case": edited('"classic"', '" Classic "'),
    "house rules that change nothing": changed(rules={"shut_out_to": " FINISHER", "trip": "400"}),
    "650.0": edited("650", "650.0"),
    "text for a number": edited("650", '"650"'),
    "grouped digits": edited('"km": 1000', '"km": "1\u202f000"'),
    "spaces around a name": edited('"Léa"', '" Léa "'),
    "defaults spelt out": edited('"km": 650', '"km": 650, "adjustment": 0, "absent": false'),
    "the default race": edited('"race": 1000, ', ""),
    "nulls": changed(race=None, ended=None, id=None, rules=None, title=None, first_dealer=None),
    "nulls in a hand": edited('"km": 650', '"km": 650, "note": null, "adjustment": null'),
    "a null in the rules": changed(rules={"preset": None, "target": None}),
    "format 2": changed(format=2),
    "new rules at their defaults": changed(rules={"safety_km": 0, "overshoot": False}),
    "in an archive": f'{{"format": "1", "games": [{TEXT}]}}'.encode(),
}


@pytest.mark.parametrize("name", SAME_GAME)
def test_ordinary_differences_give_the_same_game_and_id(name):
    assert undated(game_in(SAME_GAME[name])) == undated(game_in(TEXT.encode()))


def test_the_id_of_a_typed_game_never_changes():
    # Else a file imported under one version would be added again under the next.
    assert game_in(TEXT.encode()).id == "3c19998c6f3b90985e5623ad"


def test_another_fact_or_another_given_date_is_another_game():
    files = [LINE.encode(), edited("650", "675"), changed(started_at="2026-07-14")]
    assert len({game_in(content).id for content in files}) == 3


def test_a_game_with_no_date_has_that_of_its_reading():
    before, game = now(), game_in(TEXT.encode())
    assert before <= game.started_at == game.changed_at <= now()


@pytest.mark.parametrize("given", ["started_at", "changed_at"])
def test_one_date_stands_for_both(given):
    game = game_in(changed(**{given: "2026-07-14T22:30:00+02:00"}))
    assert game.started_at == game.changed_at == datetime(2026, 7, 14, 20, 30, tzinfo=UTC)


EVENING = datetime(2026, 7, 14, 20, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling",
    [
        *("20260714T203000Z", "20260714T2030", "2026-07-14 20:30", "2026-07-14t20:30:00z"),
        *("2026-07-14T22:30+02", "2026-07-14T22:30:00+0200", "2026-07-14T15:30−05:00"),
        *("2026-W29-2T20:30", "2026W292T2030Z", "2026-195T20:30Z", "2026195T2030"),
        *("2026-07-14T20:30:00,000Z", "2026-07-14T20.5", "2026-07-14T20:29:60Z"),
        *("202607142030", 202607142030, "20260714203000", 1784061000, 1784061000000),
    ],
)
def test_every_spelling_of_a_moment_is_read(spelling):
    assert game_in(changed(started_at=spelling)).started_at == EVENING


@pytest.mark.parametrize(
    "spelling", ["2026-07-14", "20260714", 20260714, "2026-195", "2026-07-13T24:00", "2026-W29-2"]
)
def test_a_date_with_no_time_is_stored_at_midnight_utc(spelling):
    assert game_in(changed(started_at=spelling)).started_at == datetime(2026, 7, 14, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling",
    ["2026-07", 2026, "2026-366", "2026-02-30", "2026-07-14T25:00", "2999-12-31T23:00-02", True],
)
def test_what_is_not_a_date_within_range_is_refused(spelling):
    assert "“started_at”: Give a date from 1954 to 2999" in refusal(changed(started_at=spelling))


def typed(name):
    return (DATA / "typed" / f"{name}.json").read_bytes()


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("date-edge", "Give a date from 1954 to 2999"),
        ("thousands", "“target”: Give a whole number in plain digits, as in 1000, not “100.000”"),
        ("unclosed-quote", "Line 2, column"),
        ("curly-close", "This is not valid JSON"),
    ],
)
def test_a_typed_file_is_refused_for_its_real_fault(name, told):
    assert told in refusal(typed(name))


def test_typed_files_are_read_as_meant():
    assert game_in(typed("date-compact")).started_at == EVENING
    assert game_in(typed("null-note")).hands[0].sides[0].note == ""
    assert game_in(typed("cp1252-joao")).sides[0].name == "João"
    assert "Windows-1252" in read_file(typed("cp1252-joao"), EN).remarks[0]


@pytest.mark.parametrize(
    "name", ["Conceição", "Søren Åberg", "Íñigo", "Þórður", "Niccolò", "Créée"]
)
def test_any_western_name_is_read_from_windows_1252(name):
    assert game_in(LINE.replace("Léa", name).encode("cp1252")).sides[0].players[0] == name


def test_what_a_hand_was_never_makes_a_game_unreadable():
    impossible = {"sides": [{"km": 1010}, {}], "extension_by": 7}
    hands = [{"points": [1, 2], "was": impossible}, {"points": [1, 2], "was": {"points": [1]}}]
    (reading,) = read_file(changed(hands=hands), EN).readings
    assert [hand.was and hand.was.sides[0].km for hand in reading.game.hands] == [1010, None]
    assert [warning[:2] for warning in reading.warnings] == [("side_count", 1)]


def test_other_rules_are_refused_where_they_make_a_hand_impossible():
    hands = [{"points": [1, 2]}, {"sides": [{"km": 1075}, {"km": 0}]}]
    (reading,) = read_file(changed(rules="asmodee-2014", hands=hands), EN, CLASSIC).readings
    assert [problem[:3] for problem in reading.problems] == [("km_range", 1, 0)]


def test_too_many_games_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr("scorekeeper.files.reader.MAX_GAMES_IN_ARCHIVE", 2000)
    game, seen = '{"sides":[{"players":["A"]},{"players":["B"]}]}', []
    content = f'{{"games":[{",".join([game] * 2001)}]}}'.encode()
    (reading,) = read_file(content, EN, progress=lambda *read: seen.append(read)).readings
    assert (reading.problems[0].message, seen) == (
        "A file holds at most 2,000 games. Split it.",
        [],
    )


def test_progress_is_told_game_by_game():
    content, seen = b'{"games":[{},{}]}', []
    read_file(content, EN, progress=lambda *read: seen.append(read))
    assert seen == [(1, 2), (2, 2)]


def test_a_stated_end_is_kept_whatever_the_totals():
    won = [{"points": [5000, 0]}]
    assert game_in(changed(hands=won)).ended
    assert not game_in(changed(hands=won, ended=False)).ended
    assert game_in(changed(ended=True)).ended


def test_a_guess_at_the_encoding_is_told():
    assert "Windows-1252" in read_file(TEXT.encode("cp1252"), EN).remarks[0]
    assert read_file(TEXT.encode(), EN).remarks == ()


REFUSED = [
    (b"", "The file is empty."),
    (b"\xef\xbb\xbf \r\n", "The file is empty."),
    (b"%PDF-1.7\n\xe2\xe3", "This is a PDF, not a game file"),
    (b"SQLite format 3\0", "This is a database"),
    (b"{\\rtf1\\ansi", "rich text"),
    (b"\x89PNG\r\n", "This is a picture, not a game file or a table."),
    (b"Game;Hand\n1;2", "Line 1, column 1, at “Game;Hand”: This is not valid JSON."),
    (f"[{LINE}]".encode(), 'A list goes in "games"'),
    (f"{LINE}\n{LINE}".encode(), "Line 2, column 1"),
    (TEXT.replace('"Hugo"', '"Hugo" "Zoé"').encode(), 'Line 9, column 16, at “"Zoé"”'),
    (TEXT.replace("Léa", "\ud800x").encode("utf-16", "surrogatepass"), "is not Unicode text"),
    (edited('"km": 650', '"km": 650, "km": 650'), "Camille & Thomas, “km”: This field is given tw"),
    (edited('"race": 1000', '"race": 700, "race": 1000'), "“race”: This field is given twice"),
    (edited('"classic"', '{"preset": "classic", "preset": "x"}'), "“preset”: This field is given"),
    (b'{"games": [], "games": []}', "“games”: This field is given twice"),
    (
        edited('"safeties": 2', '"safetys": 2'),
        "“safetys”: This field is not known. Did you mean “safeties”?",
    ),
    (changed(rules={"capot": 0}), "“rules”, “capot”: This field is not known"),
    (changed(games=[]), "“sides”: This field is not known"),
    (changed(rules="clasic"), "“clasic” is not known. Choose among: classic, dujardin-booklet"),
    (changed(sides=None), "“sides”: This field is missing"),
    (changed(format=0), "“format”: 0 is not known. Choose among: 1, 2, 3."),
    (changed(formt=1), "Did you mean “format”?"),
    (changed(race=510), "“race”: Give a multiple of 25 from 100 to 3000, not 510."),
    (changed(race=3025), "“race”: Give a multiple of 25"),
    (changed(title="a\nb"), "“title”: Give one line"),
    (changed(result=[1, 2]), "“hands” or a “result”, never both"),
    (changed(hands=[], result=[1, 2], ended=False), "A game with a “result” has ended"),
    (changed(hands=[], result=[1, 2, 3]), "each of the 2 players or teams, not 3"),
    (changed(hands=[], result=[1, 2], winners=[2]), "“winners” lists positions"),
    (changed(hands=[], result=[1, 2], sides=[{"players": ["A"], "start": 5}] * 2), "no head start"),
    (changed(winners=[0]), "“winners” goes with “result”"),
    (changed(rules={"shut_out_to": "all"}), "Choose among: finisher, movers, everyone"),
    (b"{}", "“sides”: This field is missing"),
    (edited("650", "NaN"), "not NaN"),
    (edited("650", "1e999"), "not Infinity"),
    (edited("650", "650.5"), "not 650.5"),
    (edited("650", "true"), "not true"),
    (edited("650", "9" * 4300), "far too large"),
    (edited("650", "9" * 5000), "far too large"),
    (changed(hands=[{"points": [0, 0]}]).replace(b"[0,", b"[2.000,"), "not “2.000”"),
    (changed(hands=[{"points": ["2,000", 0]}]), "Hand 1, Léa & Hugo: Give a whole number"),
    (edited("Léa", "\\ud83d"), "Side 1, “players” no. 1: Give one line"),
    (edited('"km": 650', '"km": 650, "note": "\\udc00"'), "broken character"),
    (edited('"km": 650', '"km": 650, "\\udc00": 1'), "\\udc00"),
    (changed(lineage=["\udc00"]), "broken character"),
    (edited('"Léa"', '" "'), "cannot be empty"),
    (edited('"km": 650', '"absent": true, "km": 650'), "An absent side has no facts"),
    (edited('"safe_trip"', '"points": [1, 2], "safe_trip"'), "Hand 2: A hand holds facts or"),
    (changed(hands={}), "“hands”: Give a list"),
    (changed(started_at="01/02/2026"), "“started_at”: Give a date"),
    (changed(first_dealer={"side": 2}), "“first_dealer”, “side”: Nobody sits there"),
    (changed(first_dealer={"side": 1, "player": 2}), "“player”: Nobody sits there"),
    (b'{"games": [], "favourites": [{"race": 700}]}', "“favourites” no. 1, “sides”: This field is"),
]


@pytest.mark.parametrize(("content", "told"), REFUSED, ids=[told for _, told in REFUSED])
def test_a_refusal_names_the_cause_and_the_place(content, told):
    assert told in refusal(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_said_to_be_cut(encoding):
    whole = json.dumps(FIELDS, ensure_ascii=False).encode(encoding)
    for length in range(4, len(whole)):
        assert "stops too early" in refusal(whole[:length]), whole[:length]


@pytest.mark.parametrize(
    "content",
    [changed(format=4, boosters=[]), b'{"games": [{"new": 1}], "format": "4"}'],
)
def test_a_newer_format_says_only_to_upgrade(content):
    assert refusal(content).splitlines() == [
        "This is format 4, and this Scorekeeper reads format 3. Upgrade Scorekeeper to open it."
    ]


def test_every_problem_is_told_at_once_in_order():
    hands = [{"sides": [{"km": 660}, {}]}, {"sides": [{"kms": 0}, {"km": 0}]}, {"points": [1]}]
    (reading,) = read_file(changed(hands=hands), EN).readings
    assert [problem[:3] for problem in reading.problems] == [
        ("km_step", 0, 0),
        ("km_missing", 0, 1),
        ("unknown_field", 1, 0),
        ("side_count", 2, None),
    ]
    assert len(refusal(changed(hands=hands)).splitlines()) == 4


def test_a_hand_that_was_seen_before_is_not_mistaken_for_a_lookalike():
    hands = [{"sides": [{"km": 0, "safeties": one}, {"km": 0}]} for one in (1, True)]
    assert refusal(changed(hands=hands)).startswith("Hand 2")


def test_the_fullest_game_within_the_limits_is_read():
    side = {"km": 0, "safeties": 0, "coups_fourres": 0, "adjustment": -1_000_000, "absent": False}
    sides = [{**side, "note": '[{,"' * 125}] * 6
    hand = {"sides": sides, "delayed_action": False, "safe_trip": False, "extension_by": None}
    hands = [{**hand, "points": None, "was": {**hand, "points": None}}] * 1000
    game = game_in(changed(sides=[{"players": ["é" * 60] * 4}] * 6, hands=hands))
    assert (len(game.hands), len(game.hands[-1].was.sides[5].note)) == (1000, 500)


def test_32_deep_is_within_the_limit():
    assert "32 deep" not in refusal(b'{"sides":' + b"[" * 31 + b"]" * 31 + b"}")


def test_brackets_inside_a_text_are_not_nesting():
    title = '\\"' + "[" * 40 + "\\"
    assert game_in(changed(title=title)).title == title


def test_another_code_page_is_read_as_the_nearest_with_a_warning():
    contents = read_file(TEXT.replace("Léa", "Дмитрий").encode("cp1251"), EN)
    assert "Check its accents" in contents.remarks[0]


@pytest.mark.parametrize(
    ("fields", "lowest"),
    [
        ({"started_at": "1971-01-01"}, 1),
        ({"started_at": "1954-01-01"}, 3),
        ({"sides": [{"players": ["A"], "start": 0}, {"players": ["B"]}]}, 1),
        ({"sides": [{"players": ["A"], "start": 500}, {"players": ["B"]}]}, 3),
    ],
)
def test_format_3_is_read_and_written_only_where_it_is_needed(fields, lowest):
    archive = read_archive(changed(format=3, **fields), EN)
    written = archive_json(archive)
    assert json.loads(written)["format"] == lowest
    assert read_archive(written, EN) == archive
