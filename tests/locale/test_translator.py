import pickle
import time
from datetime import UTC, datetime

import pytest

from scorekeeper.locale import (
    Phrase,
    as_spoken_on,
    best_language,
    paper_for,
    translator,
    without_accents,
)

EN, FR = translator("en"), translator("fr")


def test_numbers_are_grouped_as_each_language_groups_them():
    assert (EN.number(-2825), FR.number(-2825)) == ("-2,825", "-2\u202f825")


def test_0_is_plural_in_english_and_singular_in_french():
    assert [t.plural("{n} point", "{n} points", 0) for t in (EN, FR)] == ["0 points", "0 point"]


def test_a_french_plural_is_french():
    races = [FR.plural("{n} race", "{n} races", n) for n in (1, 2, 1_000_000)]
    assert [text.split()[-1] for text in races] == ["course", "courses", "courses"]


def test_a_phrase_takes_the_language_of_whoever_shows_it():
    phrase = Phrase("{place}: {problem}", place=Phrase("Hand {n}", n=2), problem=Phrase("Shut-Out"))
    assert (EN.say(phrase), FR.say(phrase)) == ("Hand 2: Shut-Out", "Manche 2\u00a0: Capot")


def test_braces_in_a_name_are_not_a_field():
    assert EN("Team {name} wins", name="{x}") == "Team {x} wins"


def test_a_list_ends_with_and():
    assert FR.listed(["Ana", "Léa", "Hugo"]) == "Ana, Léa et Hugo"


@pytest.mark.parametrize(
    ("tags", "language"),
    [(["fr-CA"], "fr"), (["de", "FR_fr.UTF-8", "en"], "fr"), (["fry"], "en"), ([], "en")],
)
def test_the_first_language_that_we_speak_is_chosen(tags, language):
    assert best_language(tags) == language


@pytest.mark.parametrize(("tag", "paper"), [("en-US", "letter"), ("ca_ES", "a4"), ("", "a4")])
def test_the_paper_follows_the_region_not_the_language(tag, paper):
    assert paper_for(tag) == paper


def test_searching_ignores_case_and_accents():
    assert without_accents("LÉA Cœur") == "lea coeur"


def test_a_translator_knows_its_unit_even_in_another_process():
    miles = pickle.loads(pickle.dumps(translator("fr", miles=True)))
    assert (miles.distance(1000), EN.distance(1000)) == ("1\u202f000 miles", "1,000 km")
    assert miles("Reached {n} {unit}", n=700) == "Arrivée à 700 miles"


def test_midnight_utc_is_a_calendar_day_in_every_zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "WEST+8")
        time.tzset()
        days = [EN.date(datetime(2026, 7, 14, 0, 0, second, tzinfo=UTC)) for second in (0, 1)]
    time.tzset()
    assert days == ["14 Jul 2026", "13 Jul 2026"]


def test_french_elides_before_a_vowel():
    assert [FR("de {side}", side=name) for name in ("Inès", "Élise", "Zoé")] == [
        "d’Inès",
        "d’Élise",
        "de Zoé",
    ]


@pytest.mark.parametrize(
    ("language", "device", "date"),
    [
        ("en", "en-US", "Dec 26, 2026"),
        ("en", "en-GB", "26 Dec 2026"),
        ("fr", "fr-CA", "26 déc. 2026"),
    ],
)
def test_english_is_american_on_an_american_device(language, device, date):
    t = translator(as_spoken_on(language, [device]))
    assert (t.language, t.date(datetime(2026, 12, 26, tzinfo=UTC))) == (language, date)


def test_american_respells_our_words_and_never_a_users():
    t = translator("en-US")
    assert (t("Spare tyre"), t("League table")) == ("Spare tire", "Standings")
    assert t.plural("{n} favourite", "{n} favourites", 2) == "2 favorites"
    assert t("{colour} for {name}", colour="a", name="Grey") == "a for Grey"
