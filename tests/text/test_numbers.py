import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.text.numbers import read_number, read_plain_whole, read_whole

SPELLINGS = {
    2200: [
        *("2200", "2 200", "2\u00a0200", "2\u202f200", "2,200", "2.200", "2'200", "2200.0"),
        *("2200,00", "2,200.00", "2.2E+03", "２２００", "1900+300", "=1900 + 300", "2300-100"),
        *("1 900+300+", "1900.+300", "1000+4*300", "2x1100", "1900+300=2200", "2200 pts", "+2200"),
    ],
    -100: ["-100", "−100", "(100)", "0-100", " -50 - 50 "],
    750: ["750.000"],
    100_000: ["100,000", "100 000", "100\u202f000"],
    -1_000_000: ["−1,000,000", "-1.000.000"],
    12.5: ["12,5"],
    None: [
        *("", "about 200", "750 1800", "100 200", "1+1=3", "1++1", "100-", "nan", "inf", "1e999"),
        *("=SUM(A1:A2)", "__import__('os')", "9**9**9", "1/2", "#DIV/0!", "1" * 5000, "²", "-"),
        *("1,200.500", "1_000", "1e99*1e99*1e99*1e99"),
    ],
}


@pytest.mark.parametrize("number", SPELLINGS)
def test_the_ways_to_write_a_number(number):
    assert [text for text in SPELLINGS[number] if read_number(text) != number] == []


@given(st.lists(st.integers(-9999, 9999), min_size=1, max_size=8))
def test_a_sum_is_worth_its_terms(terms):
    assert read_whole("".join(f"{term:+}" for term in terms)) == sum(terms)


def test_a_fraction_is_not_whole():
    assert read_whole("12.5") is None


def test_a_game_file_takes_only_what_is_certain():
    read = {" 650 ": 650, "650.0": 650, "−50": -50, "2\u202f825": 2825, "100 200": 100_200}
    for text in [*read, "1.000", "1,000", "100.000", "6 50", "1_000", "", "1+1"]:
        assert read_plain_whole(text) == read.get(text), text
