"""The English is in the code, so only the other languages can fall behind."""

import re

import pytest

from scorekeeper.locale import LANGUAGES
from tests.tools import catalogues


@pytest.fixture(scope="module")
def used():
    return catalogues.texts_in_code()


@pytest.fixture(params=sorted(LANGUAGES.keys() - {"en"}))
def path(request):
    return catalogues.PACKAGE / "locale" / f"{request.param}.po"


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def fields(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)[sr]|%s", text))


def test_no_text_is_missing(path, used):
    translated = {
        text for text, words in catalogues.translations(path).items() if all(forms(words))
    }
    assert {text: source for text, source in used.items() if text not in translated} == {}


def test_no_translation_is_unused(path, used):
    assert catalogues.translations(path).keys() - used.keys() == set()


def test_a_translation_has_the_same_fields(path):
    def differs(text, translation):
        # French uses the singular for 0 as well, so it may need the {n} that English spells out.
        # It may also say "bornes" where English has the {unit}.
        spare = {"{n}", "{unit}"} if isinstance(text, tuple) else {"{unit}"}
        pairs = zip(forms(text), forms(translation), strict=True)
        return any(fields(ours) - spare != fields(theirs) - spare for ours, theirs in pairs)

    assert [pair for pair in catalogues.translations(path).items() if differs(*pair)] == []


def test_the_compiled_catalogue_is_fresh(path):
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(path)
