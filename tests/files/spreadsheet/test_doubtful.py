"""Tables that invite a misreading give their games or a question, and never other games."""

import csv
import io
import json
import random
from contextlib import suppress
from datetime import date, timedelta
from itertools import accumulate

import pytest

from scorekeeper.games.failure import Failure
from scorekeeper.games.standings import standings
from scorekeeper.locale import calendar_day
from tests.files.reading import found, games, question, refusal
from tests.samples import DATA

DOUBTFUL = DATA / "doubtful"
CASES = list(map(json.loads, (DOUBTFUL / "expected.jsonl").read_bytes().splitlines()))
CAUSES = {
    "winning-losing.csv": "the losers’ too",
    "three-words-two-figures.txt": "2 figures for 3 names",
    "never-calculated.xlsx": "row 3, column B: Léa has “=600+25”, a formula that was saved with no",
}


def check(read, expected):
    for game, wanted in zip(read.games, expected, strict=True):
        table = standings(game)
        assert [list(side.players) for side in game.sides] == wanted["sides"]
        assert (list(table.totals), list(table.winners)) == (wanted["totals"], wanted["winners"])
        assert str(calendar_day(game.started_at)).startswith(wanted.get("date", ""))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_case(case):
    content = (DOUBTFUL / case["file"]).read_bytes()
    if "refused" in case:
        assert CAUSES[case["file"]] in refusal(content)
        return
    with suppress(Failure):
        check(found(content), case["games"])
    words = case.get("options", [])
    options = {
        flag[2:]: value if flag == "--rows" else tuple(value.split(","))
        for flag, value in zip(words[::2], words[1::2], strict=True)
    }
    if options or case.get("plain"):
        check(found(content, **options), case["games"])


ONE = "Léa/Hugo: 2200 750, 625 1800"
TWO = "Léa/Hugo: 400 1900, 1100 300"
LOG = ["2025-01-04 Léa/Hugo = 5275 3950", "2025-01-18 Léa/Hugo = 4100 5025"]
# `~` ends a row.
READ = {
    "Léa: 2200 625 -> 2825~Hugo: 750 1800 -> 2550": [ONE],
    "Léa Hugo~2200 750~625 1800~Revanche~400 1900~1100 300": [ONE, TWO],
    "Léa,Hugo,,Léa,Hugo~2200,750,,400,1900~625,1800,,1100,300": [ONE, TWO],
    "Date;Heure;Manche;Léa;Hugo~31/12/2024;23h50;1.0;2200;750~01/01/2025;00h25;2.0;625;1800": [
        f"2024-12-31 {ONE}"
    ],
    "Date;Hand;Léa;Hugo~2024-12-31 23:50;1E+00;2200;750~2025-01-01 00:25;2e0;625;1800": [
        f"2024-12-31 {ONE}"
    ],
    "## 2025-02-01~Léa | Hugo~--- | ---~2200 | 750~625 | 1800": [f"2025-02-01 {ONE}"],
    "Léa Hugo~2200 750~625 1800~Léa gagne de 275": [ONE],
    "Léa:\u00a02200;625~Hugo:\u00a0750;1800": [ONE],
    "Date;Léa;Hugo;Course~2025-01-04;5275;3950;700~2025-01-18;4100;5025;1000": LOG,
    "Léa: 2200 + 625 = 2825~Hugo: 750 + 1800 = 2550": ["Léa/Hugo = 2825 2550"],
    "Léa 2200 625 2825~Hugo 750 1800 2550": [ONE],
    "Léa, Hugo~* 2200, 750": ["Léa/Hugo: 2200 750"],
    "Léa;Hugo~2200;750~625;1800~~1412;1275": [ONE],
    "Hand;A;B;C~1;4;-2;-2~2;-3;6;-3~3;-7;-7;14": ["A/B/C: 4 -2 -2, -3 6 -3, -7 -7 14"],
    "Date;Chez;Léa;Hugo~2025-01-04;Mamie;5275;3950~2025-01-18;Mamie;4100;5025": LOG,
    "Salut ! Voici les scores :~~Léa Hugo~2200 750~625 1800~~Bisous": [ONE],
    "Voici la partie~Léa Hugo~2,200 750~625 1,800": [ONE],
    "Noël 2024~Léa Hugo~1 2200 750~2 625 1800": [ONE],
    "Léa, Hugo~Manche 1: 2200, 750~Manche 2: 625, 1800~Total: 2825, 2550": [ONE],
    "Léa / Hugo~1. 2200 / 750~2. 625 / 1800": [ONE],
    "Léa - Hugo~• 2200 - 750~• 625 - 1800": [ONE],
    "Léa Hugo~M1 2200 750~M2 625 1800 capot !": [ONE],
    "Léa Hugo~Round 1: 2200 750~Round 2: 625 1800": [ONE],
    "Léa Hugo~1ère manche 2200 750~2e manche 625 1800": [ONE],
    "Léa Hugo~2200 750~625 1800~-----~2825 2550": [ONE],
    "Léa Hugo~2200 750~625 1800~= 2825 2550": [ONE],
    "léa hugo~2200 750~625 1800": ["léa/hugo: 2200 750, 625 1800"],
    "Léa et Max   Hugo et Zoé~2200   750": ["Léa & Max/Hugo & Zoé: 2200 750"],
    "Mille Bornes~Léa 2200 625~Hugo 750 1800": [ONE],
    "Voici les scores~- Léa : 2200, 625~- Hugo : 750, 1800": [ONE],
    "Partie du 4 janvier 2025~Léa: 2200 625~Hugo: 750 1800": [f"2025-01-04 {ONE}"],
    "Léa Hugo~4 janvier 2025 5275 3950~18 janvier 2025: 4100 5025": LOG,
    "Partie 1~Léa Hugo~2200 750~625 1800~~Partie 2~Léa Hugo~400 1900~1100 300": [ONE, TWO],
    "Hand | Léa | Hugo~--- | --- | ---~1 | 2200 | 750~2 | 625 | 1800~**Total** | 2825 | 2550": [
        ONE
    ],
    "\u202aLéa\u202c;\u2068Hugo\u2069~2200;750~625;1800": [ONE],
    "Léa;Hugo~2825;2550~2200;750~625;1800": [ONE],
    "Léa;Hugo~2200;750~625;1800~2825;2550~400;1900~1100;300~1500;2200": [ONE, TWO],
    "Léa;Hugo~2200;750~625;1800~2825;2550~400;1900~3225;4450": [f"{ONE}, 400 1900"],
    "Date;Léa;Hugo~;9375;8975~2025-01-04;5275;3950~2025-01-18;4100;5025": LOG,
    "Date;Léa;Hugo~2025-01-04;5275;3950~2025-01-18;4100;5025~Bilan;9375;8975": LOG,
    "Hand;Léa;Hugo~1;100;900~2;625;50~3;725;950": ["Léa/Hugo: 100 900, 625 50, 725 950"],
    "Date;Hand;Léa;Hugo~2025-01-04 15:00;1;2200;750~2025-01-05 15:00;2;625;1800": [
        "2025-01-04 Léa/Hugo: 2200 750",
        "2025-01-05 Léa/Hugo: 625 1800",
    ],
    "Name;R1;R2~Mano;2200;625~Best;750;1800~Max;100;25~Total;3050;2450": [
        "Mano/Best/Max: 2200 750 100, 625 1800 25"
    ],
    ";Léa;Hugo~Première;2200;750~Deuxième;625;1800": [ONE],
    ";Léa;Hugo~Samedi;2200;750~Dimanche;625;1800~Total;2825;2550": [ONE],
    ";Léa;Hugo~Noël;5275;3950~Pâques;4100;5025~Été;5000;25": [
        "Léa/Hugo = 5275 3950",
        "Léa/Hugo = 4100 5025",
        "Léa/Hugo = 5000 25",
    ],
    "Manche;Léa;Hugo;Ambiance~1;2200;750;calme~2;625;1800;tendue": [ONE],
    "Manche;Léa;Hugo;Reste~1;2200;750;2800~2;625;1800;2175": [ONE],
    "Hand;Léa;Hugo;Lead~1;400;1900;1500~2;1100;300;700": [TWO],
    "Hand;Léa;Hugo~1;2200;750~2;625;1800~To go;2175;2450": [ONE],
    "Hand;Race;Léa;Hugo~1;700;2200;750~2;1000;625;1800": [ONE],
    "Joueur;1;2;Total;Écart~Léa;2200;625;2825;0~Hugo;750;1800;2550;275": [ONE],
    "Player | R1 | R2~--|--|--~*Léa* | 2200 | `625`~_Hugo_ | 750 | 1800": [ONE],
    "Name;R1;R2~🐱 Léa;2200;625~@hugo;750;1800": ["🐱 Léa/@hugo: 2200 750, 625 1800"],
    "Team;R1;R2~First Gear;2200;625~Last Gas;750;1800": ["First Gear/Last Gas: 2200 750, 625 1800"],
    "_Léa_,*Hugo*~2200,750~625,1800": ["_Léa_/*Hugo*: 2200 750, 625 1800"],
    "__Léa__ | **Hugo**~--|--~2200 | 750~625 | 1800": [ONE],
    "☐ Léa, Hugo~☑ 2200, 750~☑ 625, 1800": [ONE],
    "Joueur;1;2~Zoé;;400~Léa;2200;625~Hugo;750;1800": ["Zoé/Léa/Hugo: - 2200 750, 400 625 1800"],
}


@pytest.mark.parametrize("text", READ)
def test_it_reads_with_no_question(text):
    assert games(text.replace("~", "\n")) == READ[text]


PAIR = ("name", "points")
SETTLED = [
    ("Who;Pts~Léa;5275~Hugo;3950", {"columns": PAIR, "rows": "games"}, ["Léa/Hugo = 5275 3950"]),
    (
        "Hand;Who;Pts~1;Léa;2200~2;Léa;625~1;Hugo;750~2;hugo;1800",
        {"columns": ("hand", *PAIR)},
        [ONE],
    ),
    (
        "Date;Pilote;Punti;Primi~2025-01-04;Léa;5275;400~;Hugo;3950;0~2025-01-18;Léa;4100;0~"
        ";Hugo;5025;700",
        {"columns": ("date", *PAIR)},
        LOG,
    ),
    (
        "Game;Player;Score;Won~1;Léa;3100;no~1;Hugo;2900;yes",
        {"columns": ("game", *PAIR, "winner")},
        ["Léa/Hugo = 3100 2900"],
    ),
    (
        "Game;Player;Rank~1;Léa;2~1;Hugo;1~2;Léa;1st~2;Zoé;2nd",
        {"columns": ("game", *PAIR), "rows": "places"},
        ["Léa/Hugo = - -", "Léa/Zoé = - -"],
    ),
    ("Léa 2200, Hugo 750~Léa 625, Hugo 1800", {"columns": PAIR * 2}, [ONE]),
    ("Salut Mamie~Léa 2200 625~Hugo 750 1800", {"columns": (*PAIR, "points")}, [ONE]),
    ("Léa;Ronda~2200;750~625;1800", {"columns": ("player",) * 2}, [ONE.replace("Hugo", "Ronda")]),
    (
        "Ana;Ben;Mano~12;30;10~41;7;14",
        {"columns": ("player",) * 3},
        ["Ana/Ben/Mano: 12 30 10, 41 7 14"],
    ),
    ("Mano;Best~2200;750", {"players": ("mano", "best")}, ["Mano/Best: 2200 750"]),
]


@pytest.mark.parametrize(("text", "choices", "expected"), SETTLED)
def test_it_asks_and_an_option_settles_it(text, choices, expected):
    text = text.replace("~", "\n")
    assert question(text).option in ("columns", "players")
    assert games(text, **choices) == expected


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("Léa,Hugo~2,200,750~625,1800", {}, "scores with no name"),
        ("Title;Rating;bggYear~Azul;78;2017~Go;76;1980~Uno;54;1971", {}, "--columns"),
        ("Date;Léa;Hugo;Winner~2025-01-04;5275;3950;Zoé", {}, "“Zoé”, has no score in this game"),
        ("A;B~900;50~625;800~1525;850~~100;~1425;850", {}, "row 4: This row is the sum"),
        ("Date;P1;P2;S1;S2~2025-01-14;Ann;Bob;5100;3000", {}, "date,name,name,points,points"),
        ("Date;Sieger;Punkte Sieger;Punkte B~2025-01-14;Ann;5100;3000", {}, "--columns"),
        ("Pilota;Chilometri;Premi~Ann;1000;700~Bob;650;100", {}, "--columns"),
        ("Name;R1;R2;Belle~Léa;2200;625;100~Hugo;750;1800;900", {}, "--columns"),
        ("Léa: 1500, 475, 1300 (3275)~Hugo: 600, 1650, 700 (2950)", {}, "--columns"),
        (",Noël,Pâques~Léa,5200,2900~Hugo,3100,5350", {}, "name,points,points, or name the"),
        ("Name;R1;R2;Belle;Total~Léa;900;25;100;1025~Hugo;750;50;0;800", {}, "add up to 925"),
        ("Name;R1;R2;Belle;Score B~Léa;900;25;100;1025~Hugo;750;50;900;800", {}, "--columns"),
        ("Léa,Hugo,Luc~5200,3100,2OOO~2900,5350,forfait~5025,4400,3875", {}, "Luc has “2OOO”"),
        ("Date,Contre,Mon score,Son score~2025-02-01,Anne,5200,3100", {}, "--columns"),
        ("Léa,Hugo,Cagnotte~5200,3100,200~2900,5350,500~5025,4400,100", {}, "“Cagnotte” may"),
        ("Vainqueur,Score,Battu,Score~Léa,5200,Hugo,3100", {}, "name,points,name,points"),
        ("A,B,C~1,3,2~2,1,3~1,2,3", {}, "--rows places"),
        ("Léa Hugo~2200 750~625 7OO", {}, "Hugo has “7OO”"),
        ("Hand,Léa,Hugo~1,2200,750~2,1300 (CF),700 (botte)", {}, "Léa has “1300 (CF)”"),
        ("Hand,Léa,Hugo~1,1500,600~2,475,1650~Dernière,1300,700", {}, "row 4: This row may"),
        ("Hand,Léa,Hugo~Handicap,0,1000~1,1500,600~2,475,1650", {}, "row 2: This row may"),
        ("Date,P1,S1,P2,S2,P3,S3~2025-02-01,A,900,B,50,,~2025-02-15,B,75,A,25,C,100", {}, "--col"),
        ("P1,S1,P2,S2,P3,S3~A,900,B,50,,~B,75,A,25,C,100", {}, "name,points," * 2 + "name,points"),
        (",Samedi,Dimanche,Total~A,900,25,925~B,750,50,800~Total,1650,75,1725", {}, "--columns"),
        ("Team,R1,R2~4L,2200,625~2CV,750,1800", {}, "“R1” may or may not be a player"),
        ("Date,Rival,For,Against~2025-03-14,Odile,5125,3900", {}, "--columns"),
        ("Game,A,B,C~1,1st,2nd,3rd~2,3rd,1st,2nd", {}, "--rows places"),
        ("Jean Paul Anne~1 1500 600~2 475 1650", {}, "2 figures for 3 names"),
        ("Léa Hugo~2200 750~625", {}, "Line 3 has 1 figures for 2 names"),
        ("Léa Hugo~Manche 1 2200 750~Manche 2 625", {}, "Line 3 has 1 figures"),
        ("Léa Hugo~1 200 750~625 800", {}, "Line 2 has 3 figures"),
        ("Léa: 2200, 625, 900~Hugo: 750, 1800", {}, "--columns"),
        ("Hand;Who;Pts~1;Léa;2200~1;;750", {"columns": ("hand", *PAIR)}, "A score has no name"),
        ("Hand;Who;Pts~1;Léa;2200~1;Hugo;~1;Zoé;5", {"columns": ("hand", *PAIR)}, "Hugo needs one"),
        ("Who;Pts~Léa;100~Léa;200~Hugo;300~Hugo;50", {"columns": PAIR}, "Léa has two rows"),
        ("Léa;Hugo~2200;750", {"columns": ("name", "player")}, "Change --columns"),
        ("Léa;Hugo~1;0~2;1", {"rows": "places"}, "Hugo has “0”"),
        (
            ";Léa;Hugo~;2200;750~;625;1800~Total;2825;2550~Malus;100;200~Final;2725;2350",
            {},
            "and the total says 2,725",
        ),
    ],
)
def test_it_says_what_stands_in_the_way(text, choices, cause):
    assert cause in refusal(text.replace("~", "\n"), **choices)


def test_a_date_in_the_future_is_remarked_on_and_two_digits_are_never_there():
    read = found("Date;Léa;Hugo\n25/12/2999;5275;3950\n25/12/60;4100;5025")
    assert [game.started_at.year for game in read.games] == [2999, 1960]
    assert read.contents.remarks == ("Games dated in the future: 1.",)


# Random games, in any layout, with what people add

NAMES = ["Léa", "Hugo", "Zoé", "Jean-Pierre", "Max", "Mano", "Ronda", "Best", "Tour", "Gap", "Day"]
EXTRAS = {
    "Notes": lambda dice, scores: dice.choice(["", "Belle partie", "ouf"]),
    "Lieu": lambda dice, scores: dice.choice(["Lyon", "Chalet"]),
    "Minutes": lambda dice, scores: dice.randrange(31, 120),
    "Total": lambda dice, scores: sum(scores),
    "Écart": lambda dice, scores: max(scores) - min(scores),
    "Kontrola": lambda dice, scores: sum(scores),
    "Cagnotte": lambda dice, scores: dice.randrange(1, 20),
}


def random_games(dice):
    """The names, and for each day the hands of a game that ends once somebody has 5,000."""
    names = dice.sample(NAMES, dice.randint(2, 4))
    played = {}
    for number in range(dice.randint(2, 4)):
        hands = []
        while max(sums(hands), default=0) < 5000:
            hands.append([25 * dice.randint(1, 90) for _ in names])
        played[date(2025, 1, 14) + timedelta(7 * number)] = hands
    return names, played


def sums(rows):
    return [sum(column) for column in zip(*rows, strict=True)]


def written(dice, layout, names, played):
    """The headings, then each row with the scores that it holds."""
    yield {
        "hands": ["Date", "Hand", *names],
        "running": ["Date", "Hand", *names],
        "games": ["Date", *names],
        "places": ["Date", *names],
        "across": ["Date", "Name", *(f"Hand {number}" for number in range(1, 13))],
        "by player": ["Date", "Hand", dice.choice(["Player", "Pilota"]), "Punti"],
        "pairs": ["Date", *[heading for _ in names for heading in ("Fahrer", "Zahl")]],
    }[layout]
    adds_sums = dice.random() < 0.5
    label = dice.choice(["", "Total", "Bilan"])
    for day, hands in played.items():
        totals = sums(hands)
        if layout == "running":
            hands = list(accumulate(hands, lambda before, hand: sums([before, hand])))
        if layout in ("hands", "running"):
            yield from (([day, number, *hand], hand) for number, hand in enumerate(hands, 1))
            if adds_sums and layout == "hands":
                yield ["", label, *totals], totals
        elif layout == "games":
            yield [day, *totals], totals
        elif layout == "places":
            yield [day, *(1 + sum(other > total for other in totals) for total in totals)], totals
        elif layout == "pairs":
            yield (
                [day, *(cell for pair in zip(names, totals, strict=True) for cell in pair)],
                totals,
            )
        for side, name in enumerate(names):
            own = [hand[side] for hand in hands]
            if layout == "across":
                yield [day, name, *own, *[""] * (12 - len(own))], own
            elif layout == "by player":
                yield from (([day, n, name, score], [score]) for n, score in enumerate(own, 1))
    if adds_sums and layout == "games":
        totals = sums([sums(hands) for hands in played.values()])
        yield [label, *totals], totals


@pytest.mark.parametrize(
    "layout", ["hands", "running", "games", "places", "across", "by player", "pairs"]
)
def test_random_games_come_back_or_are_asked_about(layout):
    for seed in range(120):
        dice = random.Random(f"{layout}{seed}")
        names, played = random_games(dice)
        headings, *rows = written(dice, layout, names, played)
        extras = dice.sample(sorted(EXTRAS), dice.randint(0, 2))
        text = io.StringIO()
        table = csv.writer(text, delimiter=dice.choice(",;\t"))
        table.writerows([*dice.choice([[], [["Nos parties"], []]]), headings + extras])
        for row, scores in rows:
            table.writerow(row + [EXTRAS[extra](dice, scores) for extra in extras])
        expected = [
            {
                "sides": [[name] for name in names],
                "totals": [None] * len(names) if layout == "places" else totals,
                "winners": [side for side, total in enumerate(totals) if total == max(totals)],
                "date": str(day),
            }
            for day, hands in played.items()
            for totals in [sums(hands)]
        ]
        roles = {
            "across": ("date", "name", *["points"] * 12),
            "by player": ("date", "hand", *PAIR),
            "pairs": ("date", *PAIR * len(names)),
        }.get(layout, ("date", "hand")[: len(headings) - len(names)] + ("player",) * len(names))
        kind = {"across": "hands", "by player": "hands", "pairs": "games"}.get(layout, layout)
        try:
            check(found(text.getvalue(), columns=roles, rows=kind), expected)
            with suppress(Failure):
                check(found(text.getvalue()), expected)
        except Exception as error:
            error.add_note(text.getvalue())
            raise
