"""Reads a number as people write it, in a field, a cell or a form."""

import re
import unicodedata

_LONGEST = 200
# Scores are whole, so "2,200" and "2.200" both mean thousands.
_THOUSANDS = re.compile(r"([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:[.,]00?)?", re.ASCII)
_THREE_DECIMALS = re.compile(r"\d{3}\.\d{3}")  # "750.000" is 750
_TWO_SCORES = re.compile(r"\d{3} (?!000)\d{3}")  # "100 200" is no number
_DECIMAL = re.compile(r"(?:\d{1,18}(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d\d?)?", re.ASCII)
_SIGN = re.compile(r"(?<!\de)([+-])")
_UNIT = re.compile(r"\s?(?:pts?\.?|points?|km|bornes|miles|[*!])$")
_PLAIN_WHOLE = re.compile(r"[+\-−]?([0-9]{1,15}|[1-9][0-9]{0,2}(\s[0-9]{3}){1,4})(\.00?)?")
_LARGEST = 2**53  # past this, a float skips whole numbers


def read_number(text: str) -> int | float | None:
    """The value of a number or a sum, or None if the text is neither. Nothing is evaluated.

    >>> [read_number(text) for text in ("2,200", "12,5", "1000+4*300", "(100)", "650 km", "1/2")]
    [2200, 12.5, 2200, -100, 650, None]
    """
    if len(text) > _LONGEST or _TWO_SCORES.fullmatch(text) or re.search("[¹²³]", text):
        return None
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("–", "-")
    text = text.strip().removeprefix("'").removeprefix("=")
    text = _UNIT.sub("", text).rstrip("+ ")
    if owed := re.fullmatch(r"\(([^+-]*)\)", text):  # as accountants write a negative number
        text = f"-{owed[1]}"
    terms, equals, stated = text.partition("=")
    try:
        total = _sum(terms)
        if equals and _sum(stated) != total:
            return None
    except ValueError:
        return None
    return whole_if_near(total) if abs(total) < _LARGEST else None


def read_whole(text: str) -> int | None:
    """Like `read_number`, but None for a number with a fraction."""
    number = read_number(text)
    return number if isinstance(number, int) else None


def read_plain_whole(text: str) -> int | None:
    """For game files, which take digits only: "650" or "1 000", but not "2,000" or a sum."""
    if not _PLAIN_WHOLE.fullmatch(text.strip()):
        return None
    return read_whole("".join(text.split()))


def whole_if_near(number: float) -> int | float:
    """The whole number that is meant by a formula's 2199.9999999999995."""
    nearest = round(number)
    return nearest if abs(number - nearest) < 1e-6 else number


def _sum(text: str) -> float:
    if not text.lstrip().startswith(("+", "-")):
        text = f"+{text}"
    _, *parts = _SIGN.split(text)
    total = 0.0
    for sign, term in zip(parts[::2], parts[1::2], strict=True):
        product = 1.0 if sign == "+" else -1.0
        for factor in re.split("[*x×]", term):
            product *= _single_number(factor.strip())
        total += product
    return total


def _single_number(text: str) -> float:
    grouped = _THOUSANDS.fullmatch(text)
    if grouped and not _THREE_DECIMALS.fullmatch(text):
        return float(grouped[1].replace(grouped[2], ""))
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    raise ValueError(text)
