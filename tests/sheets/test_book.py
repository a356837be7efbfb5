from datetime import UTC, date, datetime

import pytest

from scorekeeper.games.cars import Car
from scorekeeper.games.record_book import (
    GameRecord,
    Partnership,
    Period,
    PlayerRecord,
    RecordBook,
    Rivalry,
    ranked,
)
from scorekeeper.sheets import record_book
from tests.sheets.reading import cars, empty_shares, flaws, texts

BLUE, RED = Car(0, 0), Car(3, 1)
DAY = datetime(2026, 7, 14, tzinfo=UTC)


def book(first="Mamie", second="<b>Léa) Tj", title="Noël & co", more=0):
    table = [
        PlayerRecord(first, BLUE, 1, "WWWL", 20, 21000, 2900, 0, 0, 3, 21000),
        PlayerRecord(second, RED, 2, "LLLW", 20, 15000, 1800, 0, 0, 1, 15000),
        *(
            PlayerRecord(f"{first[:50]} {n}", RED, 3, "L", 0, 0, None, 2, 1, 0, 0)
            for n in range(more)
        ),
        PlayerRecord("Newcomer", RED, 0, "", 1, 500, 500, 0, 0, 0, 0),
    ]
    best = GameRecord("best_hand", 2900, (first, second), BLUE, "id", DAY, title)
    records = (best, best._replace(kind="race_comeback", value=2)) if more else (best,)
    rivalry = Rivalry((first, second), (BLUE, RED), (3, 1), 0)
    partners = Partnership((first, second), (BLUE, RED), 5, 1)
    return RecordBook(Period.of_year(2026), 4, tuple(table), records, (rivalry,), (partners,))


def test_a_familys_year_is_one_page_with_every_figure():
    printed = record_book(book())
    (page,) = texts(printed)
    for told in (
        "Record book 2026 4 finished games",
        "1 Mamie 3 4 75% 1,050 2,900",
        "2 <b>Léa) Tj 1 4 25% 750 1,800",
        "Best hand 2,900",
        "points in one hand",
        "14 Jul 2026 · Noël & co",
        "Mamie 3 wins in a row",
        "Mamie – <b>Léa) Tj 3 – 1",
        "Mamie & <b>Léa) Tj 1 win out of 5",
    ):
        assert told in page
    assert not any(word in page for word in ("Newcomer", "Races won"))
    assert set(cars(printed)) == {BLUE, RED}
    assert (printed.file_name, flaws(printed)) == ("mille-bornes-record-book-2026.pdf", [])


def test_by_points_ten_equals_share_the_second_step():
    names = [f"Cousin {letter}" for letter in "ABCDEFGHIJ"]
    rows = [PlayerRecord(name, RED, 0, "L", 0, 0, None, 0, 0, 0, 4100) for name in names]
    table = ranked([*rows, book().table[0]], "points")
    printed = record_book(book()._replace(table=table, by="points"))
    podium, _, league = texts(printed)[0].partition("League table")
    assert [text for text in ("21,000 points", "4,100 points", *names) if text not in podium] == []
    assert "2 Cousin J 4,100 0 1 0%" in league
    assert flaws(printed) == []


def test_a_period_with_no_game_says_so():
    summer = Period(date(2026, 7, 1), date(2026, 8, 31))
    printed = record_book(RecordBook(summer, 0, (), (), (), ()), language="fr", paper="a5")
    assert "Aucune partie n’est encore terminée." in texts(printed)[0]
    assert flaws(printed) == []


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_fifty_players_with_the_longest_names_overlap_nothing(paper):
    printed = record_book(book("W" * 60, "M" * 60, "W" * 100, 50), language="fr", paper=paper)
    assert flaws(printed) == []
    assert max(empty_shares(printed)[:-1]) < 0.3
