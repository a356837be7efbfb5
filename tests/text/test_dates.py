from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.text.dates import date_within, looks_like_date, read_date

SPELLINGS = {
    "2025-01-31 00:00:00": [
        *("2025-01-31", "2025/1/31", "31/01/2025", "1/31/2025", "31.01.25", "31-1-2025"),
        *("31 janvier 2025", "31 janv. 2025", "vendredi 31 janvier 2025", "31-Jan-25"),
        *("January 31st, 2025", "Fri, Jan 31, 2025", "ven. 31/01/2025", "le 31 janvier 2025"),
        *("31. Januar 2025", "31 de enero de 2025", "31st of January 2025", "Jan. 31, 25"),
    ],
    "2025-01-04 00:00:00": ["2025-01-04", "2025.01.04", "04/01/25", "samedi 4 janvier 2025"],
    "2025-03-01 00:00:00": ["1er mars 2025", "Mar 1, 2025", "Mar 1 2025", "mars 2025", "3/2025"],
    "2025-03-04 00:00:00": [
        "mardi 4 mars 2025",
        "mar. 4 mars 2025",
        "mar. 04/03/2025",
        "mar. 2025-03-04",
    ],
    "1954-08-15 00:00:00": ["15 août 1954", "15/08/54", "15 AOUT 54"],
    "2025-01-31 20:00:00": ["31/01/2025 20h", "Jan 31, 2025 at 8 pm"],
    "2025-01-31 20:05:00": [
        *("2025-01-31T20:05", "1/31/2025 8:05 PM", "31/01/2025 à 20h05", "31/01/2025 20:05:00"),
        *("2025/01/31 8:05:00 PM EST", "1/31/25, 8:05\u202fp.m.", "31 janv. 2025 - 20:05"),
    ],
    "2025-01-31 20:05:00+00:00": ["2025-01-31T20:05:00Z", "2025-01-31 20:05 UTC"],
    "2025-01-31 20:05:00+01:00": ["2025/01/31 8:05:00 PM GMT+1", "2025-01-31 20:05 UTC+01:00"],
    "2025-01-31 20:05:00-05:30": ["2025-01-31 20:05:00-05:30", "2025-01-31 20:05 UTC−5:30"],
}


@pytest.mark.parametrize(
    ("text", "moment"), [(text, moment) for moment, texts in SPELLINGS.items() for text in texts]
)
def test_the_ways_to_write_a_date(text, moment):
    assert looks_like_date(text)
    written = read_date(text)
    first, _ = written.days(2001)
    assert str(datetime.combine(first, written.clock or datetime.min.time())) == moment


@pytest.mark.parametrize(
    ("texts", "first", "last"),
    [
        (["14071998", "14 7 1998", "19980714", "14 juillet 98"], (1998, 7, 14), (1998, 7, 14)),
        (["4/1", "4 janv."], (2001, 1, 4), (2001, 1, 4)),
        (["2/2024", "2024-02", "février 2024"], (2024, 2, 1), (2024, 2, 29)),
        (["1998"], (1998, 1, 1), (1998, 12, 31)),
    ],
)
def test_a_field_takes_a_day_a_month_or_a_year(texts, first, last):
    for text in texts:
        assert read_date(text).days(2001) == (date(*first), date(*last)), text


def test_what_is_no_date():
    wrong = ["", "7", "98", "14/7/199", "30/2/2020", "1 jui 2020", "1953", "1/2/3/2020", "20:05"]
    wrong += ["9" * 30 + "/1", "2025-13-01", "2025-31-01", "14/7/3000", "1/1/2025 25:00"]
    assert [text for text in wrong if read_date(text)] == []


def test_names_and_sums_do_not_look_like_dates():
    texts = ["Mai", "April", "2025", "12-5", "1900-50-25", "2 200", "2024-02", "Sam 4", "Marc 2"]
    assert [text for text in texts if looks_like_date(text)] == []


def test_the_order_of_day_and_month_is_told():
    orders = {"4/1/25": "either", "13/1/25": "dmy", "1/13/25": "mdy", "4/4/25": None}
    orders |= {"2025-01-04": None, "4 Jan 2025": None, "7/1998": None}
    assert {text: read_date(text).order for text in orders} == orders
    assert read_date("4/1/2025", month_first=True)[:3] == (2025, 4, 1)


@pytest.mark.parametrize("year", range(100))
def test_a_two_digit_year_is_never_in_the_future(year):
    written = read_date(f"15/01/{year:02}")
    assert written is None or written.year <= date.today().year


def test_a_date_in_a_title():
    assert date_within("Soirée du 4 janvier 2025 chez Mamie") == "4 janvier 2025"
    assert date_within("Noël 2025, partie 1/2") is None


@given(st.text("0123456789+-,./: Thjanvmrsz٣²", max_size=24))
def test_any_text_is_a_date_in_range_or_none(text):
    written = read_date(text)
    assert written is None or 1954 <= written.days(2000)[0].year <= 2999
