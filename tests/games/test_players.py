"""Who is nobody, who may be a twin, and which car each side drives."""

import pytest

from scorekeeper.games.cars import ALL_CARS, DEFAULT_CARS, Car, choose_cars, next_car
from scorekeeper.games.players import identity, is_nobody, likely_twins, twins_of
from scorekeeper.locale import LANGUAGES, translator


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_names_that_the_app_makes_up_are_nobody(language):
    t = translator(language)
    assert is_nobody(t("Player {n}", n=1))
    assert is_nobody(t("Team {n}", n=6).upper())
    assert not any(map(is_nobody, ["Player", "Léa 1", "Team Rocket", "Équipe 1998"]))


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("Léa", "Lea", True),
        ("Jean-Luc", "jean luc", True),
        ("Thomas", "Tomas", True),
        ("Thomas", "Thoams", True),
        ("Mamie", "Mamia", True),
        ("Hugo", "Hugo B.", True),
        ("Léa", "Léo", False),
        ("Léa", "LÉA", False),  # already one player
        ("Camille B", "Camille M", False),
        ("Camille 1", "Camille 2", False),
        ("Player 1", "Player", False),
        ("Thomas", "Thibault", False),
        ("Marie", "Maire-Anne", False),
        ("🚗", "🚙", False),
    ],
)
def test_likely_twins(first, second, alike):
    assert likely_twins([first, "Zoë", second]) == [(first, second)] * alike
    assert likely_twins([second, first]) == [(second, first)] * alike
    assert twins_of(first, ["Zoë", second]) == [second] * alike


def test_a_side_takes_its_players_car_or_the_next_free_one():
    assert choose_cars([None, None]) == DEFAULT_CARS
    assert choose_cars([None, Car(0, 0), Car(0, 3), Car(4, 3)]) == (
        Car(1, 1),
        Car(0, 0),
        Car(2, 3),
        Car(4, 2),
        Car(3, 4),
        Car(5, 5),
    )


def test_new_players_get_cars_unlike_those_at_their_table():
    assert len(set(ALL_CARS)) == 36
    assert next_car(None, []) == Car(0, 0)
    assert next_car(Car(5, 5), [Car(0, 0)]) == Car(2, 1)
    assert next_car(Car(0, 0), DEFAULT_CARS) == Car(1, 1)


def test_direction_marks_around_a_name_are_no_part_of_it():
    assert identity("\u202aLéa\u202c") == identity("\u200f léa") == identity("Léa")
