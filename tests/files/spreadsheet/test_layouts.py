"""Spreadsheets as people keep them. In these tables, `|` ends a row."""

import csv
import io
from contextlib import suppress
from datetime import date, timedelta
from itertools import accumulate
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.files.foreign import Role, Rows
from scorekeeper.games.failure import Failure
from scorekeeper.games.standings import standings
from tests.files.reading import IMPORTS, found, games, hands_of, question, refusal

ONE = "Léa/Hugo: 2200 750, 625 1800"
LOG = ["2025-01-04 Léa/Hugo = 5275 3950", "2025-01-18 Léa/Hugo = 4100 5025"]


def table(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("text", "count", "remark"),
    [
        (
            "Date;Jeu;Léa;Hugo|2025-01-04;1000 bornes;5275;3950|2025-01-05;Uno;12;30|"
            "2025-01-06;;5000;",
            1,
            "Left out: 1 row of another game, 1 game with one player.",
        ),
        (
            "Date;Léa;Hugo;Bouteilles|2025-01-04;5275;3950;2|2025-01-18;4100;5025;7",
            2,
            "Left out: 1 column (Bouteilles).",
        ),
        (
            "Date;Léa;Hugo|2025-01-04;5275;3950|2025-01-18;4100;5025||;4688;4488",
            2,
            "Left out: 1 row that is not a score (row 5).",
        ),
        (
            "Hand;Léa;Hugo|1;2200;750|2;625;1800|Total;2825;2550|Reste à faire;2175;2450",
            1,
            "Left out: 1 row that is not a score (row 5).",
        ),
        (
            "Année;Léa;Hugo|2019;5275;3950|2020;4100;5025",
            2,
            "A date with no day is taken as the first of its month or year.",
        ),
        (
            "Date;Léa;Hugo|2025-01-04;5275;3950|;4100;5025",
            2,
            "Games with no date, which take that of the row above: 1.",
        ),
    ],
)
def test_it_says_what_it_leaves_out_or_assumes(text, count, remark):
    read = found(table(text))
    assert (len(read.games), read.contents.remarks) == (count, (remark,))


def test_the_winner_that_a_log_names_has_won():
    read = found(table("Date;Léa;Hugo;Gagnant;Titre|2025-01-04;3100;2900;hugo;Noël"))
    assert (standings(read.games[0]).winners, read.games[0].title) == ((1,), "Noël")
    assert "does not have the top score" in read.contents.remarks[0]


ASKED = {
    "no column ever falls": ("Hand;Léa;Hugo|1;100;200|2;300;200|3;900;750", "rows"),
    "zeros first, and a penalty": ("Léa;Hugo|0;0|900;400|800;1400", "rows"),
    "two rows, one a whole game's worth": ("Léa;Hugo|2200;750|5200;1800", "rows"),
    "short games, two on one evening": (
        "Date;Léa;Hugo|2025-01-04;3100;950|2025-01-04;900;3050|2025-01-05;3000;50|"
        "2025-01-06;50;3000",
        "rows",
    ),
    "two equal rows of a short game": ("Date;A;B|2025-01-04;3000;50|2025-01-04;3000;50", "rows"),
    "no day above 12": ("Date;Léa;Hugo|04/01/2025;5275;3950", "dates"),
    "a check sum": ("Hand;Léa;Hugo;Kontrola|1;2200;750;2950|2;625;1800;2425", "players"),
    "a constant": ("Hand;Léa;Hugo;Cible|1;2200;750;5000|2;625;1800;5000|3;0;25;5000", "players"),
    "figures that do not go by 25": (
        "Hand;Léa;Hugo;Cagnotte|1;2200;750;37|2;625;1800;112",
        "players",
    ),
    "a stake, where the others add up to nothing": (
        "A;B;C;Spielwert|4;-2;-2;2|-3;6;-3;3|-7;-7;14;7",
        "players",
    ),
    "seven players": ("A;B;C;D;E;F;G|100;200;300;400;500;600;700", "players"),
}


@pytest.mark.parametrize("name", ASKED)
def test_it_asks_and_names_the_option(name):
    text, option = ASKED[name]
    asked = question(table(text))
    assert asked.option == option
    assert f"--{option}" in str(asked)


def test_the_answers_settle_it():
    text = table("Date;Léa;Hugo;Kontrola|04/01/2025;2200;750;2950|04/01/2025;2825;2550;5375")
    chosen = {"players": ("hugo", "LEA"), "rows": "running", "dates": "mdy"}
    assert games(text, **chosen) == [f"2025-04-01 {ONE}"]
    assert "No column of figures is headed “Zoé”" in refusal(text, players=("Léa", "Zoé"))


def test_an_answer_goes_only_to_the_table_that_asks():
    text = table("Date;Léa;Hugo|2025-01-04;5275;3950||Zoé;Max|100;200|300;200|900;750")
    assert games(text, rows="running") == [LOG[0], "Zoé/Max: 100 200, 200 0, 600 550"]


LAYOUTS = "No scores were recognised"
REFUSED = {
    "Hand;Léa;Hugo|1;2200;750|2;625;1800|;2825;2650": (
        "In row 4, column C: Hugo’s hands add up to 2,550, and the total says 2,650."
    ),
    "name;total;round1;round2|Léa;2825;2200;625|Hugo;2650;750;1800": "In row 3, column B: Hugo’s",
    "Date;Léa;Hugo|2025-01-04;5275;3950|2025-01-18;4100;5025|Total;9375;9000": "games add up to",
    "Léa;Hugo|2200;750|625;1800|2825;2650": "Hugo’s hands add up to 2,550",
    "Hand;Léa;Hugo|1;2200;750|2;capot;1800": "In row 3, column B: Léa has “capot”",
    "Hand;Léa;Hugo|1;2200;750|2;#REF!;1800": "Léa has “#REF!”",
    "Hand;Léa;Hugo|1;2200;750|2;62,5;1800": "Léa has “62,5”",
    "Hand;Léa;Hugo|1;2200;750|2;?;1800": "Léa has “?”",
    "Date;Léa;Hugo|31/01/2025;5275;3950|01/31/2025;5275;3950": (
        "In row 3, column A: “01/31/2025” is not a date with the day first."
    ),
    "Date;Léa;Hugo|2025-02-30;5275;3950": "“2025-02-30” is not a date",
    "Date;Léa;Hugo|4 janvier;5275;3950": "“4 janvier” has no year",
    "Hand;Léa;Hugo;Léa|1;2200;750;100": "In row 1, column D: “Léa” heads two columns",
    'Hand;Léa;Hugo|1;"2200;750|2;625;1800': "Line 2 has a quote that is not closed",
    ";Léa;Hugo|Bornes;1000;650|Bottes;200;100|Total;1200;750": "only a part of a hand",
    "2200;750|625;1800": LAYOUTS,
    "Léa;Hugo": LAYOUTS,
    "Bonjour": LAYOUTS,
}


@pytest.mark.parametrize("text", REFUSED)
def test_it_refuses_with_the_place_and_the_cause(text):
    assert REFUSED[text] in refusal(table(text))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac_roman", "cp850"])
def test_any_usual_separator_and_encoding(separator, encoding):
    text = 'Noël, chez Mamie; 2 parties\r\nInès~Léa\r\n"2,200"~750\r\n'.replace("~", separator)
    assert games(text.encode(encoding)) == ["Inès/Léa: 2200 750"]


def test_a_guessed_encoding_is_told():
    assert "Check its accents" in found("Inès;Léa\n100;200".encode("cp1252")).contents.remarks[0]


def test_ids_outlast_the_way_a_log_is_saved_and_its_growth():
    def ids(text):
        return [game.id for game in found(table(text)).games]

    first = ids("Date;Léa;Hugo|2025-01-04;5275;3950|2025-01-18;4100;5025")
    assert ids("HUGO,léa,Jour|5025,4100,18/01/2025|3950,5275,04/01/2025") == first[::-1]
    grown = ids("Date;Léa;Hugo|2025-01-18;5000;0|2025-01-18;4100;5025|2025-01-04;5275;3950")
    assert grown[1:] == first[::-1]
    assert ids("Léa;Hugo|2200;750") == ids("Léa;Hugo|2200;750|625;1800") != ids("Léa;Hugo|0;750")


# Any log, in any layout

NAMES = ["Léa", "Max", "Jean-Pierre", "Zoë & Hugo", "Дмитрий", "O'Neil", "Joueur 5"]
SCORES = st.integers(-4, 200).filter(bool).map(lambda n: 25 * n)


@st.composite
def logs(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=6, unique=True))
    hand = st.lists(SCORES, min_size=len(names), max_size=len(names))
    return names, draw(st.lists(st.lists(hand, min_size=1, max_size=4), min_size=1, max_size=3))


def written(layout, names, played, days):
    sums = [[list(accumulate(side)) for side in zip(*hands, strict=True)] for hands in played]
    if layout == "games":
        return [["Date", *names]] + [
            [day, *(side[-1] for side in game)] for day, game in zip(days, sums, strict=True)
        ]
    if layout == "sides":
        return [["Date", "Name", "Total", *(f"Hand {n}" for n in range(1, 5))]] + [
            [day, name, sum(side), *side]
            for day, hands in zip(days, played, strict=True)
            for name, side in zip(names, zip(*hands, strict=True), strict=True)
        ]
    if layout == "running":
        played = [list(zip(*game, strict=True)) for game in sums]
    return [["Date", "Hand", *names]] + [
        [day, number, *hand]
        for day, hands in zip(days, played, strict=True)
        for number, hand in enumerate(hands, 1)
    ]


@pytest.mark.parametrize("layout", ["hands", "running", "games", "sides"])
@settings(max_examples=30)
@given(
    log=logs(),
    separator=st.sampled_from(",;\t"),
    spelling=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y"]),
    title=st.sampled_from([[], [["Nos parties"], []]]),
)
def test_any_log_reads_back(layout, log, separator, spelling, title):
    names, played = log
    days = [date(2025, 1, 31) + timedelta(at) for at in range(len(played))]
    text = io.StringIO()
    rows = written(layout, names, played, [day.strftime(spelling) for day in days])
    csv.writer(text, delimiter=separator).writerows(title + rows)
    told = {"rows": layout} if layout in ("hands", "running") else {}
    read = found(text.getvalue(), players=tuple(names), **told).games
    assert [game.started_at.date() for game in read] == days
    assert all([side.name for side in game.sides] == names for game in read)
    totals = [tuple(map(sum, zip(*hands, strict=True))) for hands in played]
    assert [standings(game).totals for game in read] == totals
    if layout != "games":
        assert list(map(hands_of, read)) == played


CELLS = st.sampled_from(
    [
        *("", "", "", "0", "1", "1", "2", "3", "750", "2200", "5275", "-100", "1,5", "2000000"),
        *("Léa", "Hugo", "Zoé", "Date", "Hand", "Partie", "Total", "Score", "Joueur", "Gagnant"),
        *("round1", "round2", "2025-01-04", "04/01/2025", "31/02/2025", "?", "#N/A", "'", "&"),
    ]
)


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Hand;Léa;Hugo", "Date;Léa;Hugo;Zoé", "Joueur;1;2;Total"]),
    st.lists(st.lists(CELLS, max_size=5).map(";".join), max_size=7),
    st.sampled_from([";", " ", ", "]),
    st.sampled_from([None, *get_args(Rows)]),
    st.none() | st.lists(st.sampled_from([*get_args(Role), "name", "points", "player"])).map(tuple),
)
def test_any_table_gives_sound_games_or_a_clear_refusal(header, rows, separator, kind, roles):
    text = "\n".join([header, *rows]).replace(";", separator)
    with suppress(Failure):
        read = found(text, rows=kind, columns=roles).games
        assert read
        assert not any(game.problems() for game in read)


@pytest.mark.parametrize("name", ["hands.csv", "log.csv", "fs-game-score.txt", "one-play.bgsplay"])
def test_a_file_cut_anywhere_gives_sound_games_or_a_clear_refusal(name):
    content = (IMPORTS / name).read_bytes()
    for end in range(0, len(content), 1 + len(content) // 100):
        with suppress(Failure):
            assert not any(game.problems() for game in found(content[:end]).games)
