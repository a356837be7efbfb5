"""The record book, with the expected figures written out."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from scorekeeper.games import edits
from scorekeeper.games.cars import DEFAULT_CARS, Car
from scorekeeper.games.game import Side
from scorekeeper.games.record_book import ALL_TIME, Period
from scorekeeper.games.wording.records import story_text
from scorekeeper.locale import translator
from scorekeeper.store import Store
from tests.samples import DATA, example_game
from tests.store.plays import game_of, ids, play, sql


def won_by(winner, day, *sides):
    """A finished game of one hand, won by the side at that index."""
    sides = sides or ("Léa", "Hugo")
    points = [900 if side == winner else 100 for side in range(len(sides))]
    return game_of(*sides, hands=[points], ended=True, started_at=day)


def table(store, period=ALL_TIME):
    return [(row.place, row.name, row.results) for row in store.league_table(period)]


def records(store):
    return {one.kind: (one.value, one.names, one.game_id) for one in store.record_book().records}


def rivals(store, name):
    return [(one.names[1], *one.wins, one.ties) for one in store.player_page(name).rivalries]


def sides(*names):
    return [Side(players=side.split("+")) for side in names]


def rename(store, game, old, new):
    return store.change(game.id, "change_sides", lambda now: edits.rename_players(now, {old: new}))


def test_a_player_is_followed_across_teams_and_spellings(store):
    store.add(example_game(ended=True))  # Léa wins with 2,200 and 625, and one coup fourré
    store.add(game_of("léa +Camille", "Hugo", hands=[(175, 900)], ended=True))
    page = store.player_page(" LÉA")
    lea = page.record
    assert (lea.name, lea.place, lea.games, lea.wins, lea.percent_won) == ("Léa", 2, 2, 1, 50)
    assert (lea.hands, lea.best_hand, lea.average_hand, lea.coups_fourres) == (3, 2200, 1000, 1)
    assert rivals(store, "léa") == [("Camille", 1, 0, 0), ("Hugo", 0, 1, 0), ("Thomas", 1, 0, 0)]
    assert [(one.names, one.games, one.wins) for one in page.partners] == [
        (("Léa", "Hugo"), 1, 1),
        (("Léa", "Camille"), 1, 0),
    ]
    assert store.player_page("Nobody") is None


def test_the_table_goes_by_wins_then_by_fewer_games_and_equals_share_a_place(store):
    store.add(won_by(0, "2025-01-01", "Léa", "Hugo", "Ana"))
    store.add(won_by(0, "2025-01-02", "Hugo", "Ana"))
    store.add(won_by(0, "2025-01-03", "Zoë", "Ana"))
    store.add(game_of("Bob", "Ana", hands=[(5, 5)]))
    assert table(store) == [
        (1, "Léa", "W"),
        (1, "Zoë", "W"),
        (3, "Hugo", "LW"),
        (4, "Ana", "LLL"),
        (0, "Bob", ""),
    ]


def test_the_table_by_share_of_wins_and_by_points_and_equals_share_a_step(store):
    for day, winner in enumerate([0, 0, 1, 1], start=1):
        store.add(won_by(winner, f"2025-01-0{day}"))
    store.add(won_by(0, "2025-02-01", "Zoë", "Ana"))
    store.add(edits.past_game(sides("Ana", "Zoë", "Bob"), [5025, None, 4100]))
    store.add(game_of("Bob", "Ana", hands=[(9000, 5)]))  # under way, so not in the points

    def podium(by):
        steps = store.record_book(by=by).podium
        return [(step[0].place, step[0].measure(by), {row.name for row in step}) for step in steps]

    assert podium("wins") == [(1, 2, {"Léa", "Hugo"}), (3, 1, {"Ana", "Zoë"})]
    assert podium("percent") == [(1, 50, {"Léa", "Hugo", "Ana", "Zoë"})]
    assert podium("points") == [(1, 5125, {"Ana"}), (2, 4100, {"Bob"}), (3, 2000, {"Léa", "Hugo"})]


def test_a_head_start_decides_the_win_and_counts_in_no_figure(store):
    game = game_of(hands=[(100, 1900), (700, 100)], ended=True)
    store.add(edits.set_head_start(game, 0, 1500))
    lea, hugo = store.league_table()
    assert (lea.name, lea.wins, lea.points, lea.average_hand) == ("Léa", 1, 800, 400)
    assert (hugo.points, list(records(store))) == (2000, ["best_hand"])
    rivalry = store.rivalry_page("Léa", "Hugo")
    assert (rivalry.score().wins, rivalry.hands_won) == ((1, 0), (1, 1))
    assert rivalry.average_margin == -1200


def test_the_story_of_each_game_of_a_week(store):
    week = [(900, 100), (900, 100), (900, 100), (100, 2000), (500, 400)]
    games = [
        store.add(game_of(hands=[hand], ended=True, started_at=f"2025-01-0{day}"))
        for day, hand in enumerate(week, start=1)
    ]
    t = translator("en")
    told = [[story_text(t, line) for line in store.story(game)] for game in games]
    assert [[line.replace("\xa0", " ") for line in story] for story in told] == [
        ["First win for Léa!"],
        ["2 wins in a row for Léa.", "The series so far: Léa 2, Hugo 0."],
        ["3 wins in a row for Léa.", "The series so far: Léa 3, Hugo 0."],
        [
            "New record for Hugo! Best hand: 2,000, beating 900.",
            "First win for Hugo!",
            "A run of 3 wins ends for Léa.",
        ],
        ["The series so far: Léa 4, Hugo 1."],
    ]
    assert store.story(store.add(game_of(hands=[(5000, 0)]))) == []


def test_a_series_is_between_just_these_sides_in_any_seats(store):
    store.add(won_by(0, "2025-01-01", "Léa+Hugo", "Ana+Zoë"))
    store.add(won_by(1, "2025-01-02", "Zoë+Ana", "hugo+Léa"))
    store.add(won_by(0, "2025-01-03", "Léa+Ana", "Hugo+Zoë"))
    store.add(won_by(2, "2025-01-04", "Léa+Hugo", "Ana+Zoë", "Bob"))
    series = store.series(sides("Ana+Zoë", "Léa+Hugo"))
    assert series == ("series", ("Léa & Hugo", "Ana & Zoë"), (2, 0))
    assert store.series(sides("Léa", "Hugo")) is None


def test_streaks_run_across_years_in_the_order_of_the_dates(store):
    days = {"2025-02-01": 0, "2024-12-30": 0, "2025-01-01": 0, "2025-03-09": 1, "2025-03-10": 0}
    for day, winner in days.items():
        store.add(won_by(winner, day))
    [lea] = store.record_book().streaks
    assert (lea.results, lea.longest_streak, lea.current_streak) == ("WWWLW", 3, 1)
    assert table(store, Period.of_year(2025))[0] == (1, "Léa", "WWLW")
    assert table(store, Period(date(2024, 12, 31), date(2025, 3, 9)))[0] == (1, "Léa", "WWL")
    assert store.player_page("Léa").chart == (
        (2024, None, 1, 1),
        (2025, None, 4, 3),
    )
    assert store.player_page("Léa", Period.of_year(2025)).chart[2] == (
        2025,
        3,
        2,
        1,
    )
    assert (store.years(), store.months(2025)) == ([2025, 2024], {1: 1, 2: 1, 3: 2})


def test_each_record_names_the_first_game_that_set_it(store):
    store.add(example_game(id="example", ended=True, started_at="2025-05-01"))
    behind = [(100, 2200), (1900, 0), (1500, 100)]
    store.add(game_of("Ana", "Zoë", id="late", hands=behind, ended=True, started_at="2025-06-01"))
    assert records(store) == {
        "best_hand": (2200, ("Léa", "Hugo"), "example"),
        "biggest_win": (1200, ("Ana",), "late"),
        "comeback": (2100, ("Ana",), "late"),
        "most_coups": (1, ("Léa", "Hugo"), "example"),
    }
    store.delete("example")
    assert records(store)["best_hand"] == (2200, ("Zoë",), "late")


def test_points_and_races_never_share_a_figure(store):
    races = [(0, 1000), (1000, 300), (1000, 0), (1000, 0)]
    store.add(game_of(id="races", hands=races, rules="dujardin-race", ended=True))
    store.add(game_of(id="points", hands=[(800, 300)]))
    lea = store.player_page("Léa").record
    assert (lea.games, lea.hands, lea.average_hand, lea.races, lea.races_won) == (1, 1, 800, 4, 3)
    assert records(store) == {
        "best_hand": (800, ("Léa",), "points"),
        "biggest_race_win": (2, ("Léa",), "races"),
        "race_comeback": (1, ("Léa",), "races"),
    }


def test_a_past_game_has_a_result_and_no_hand(store):
    store.add(edits.past_game(sides("Léa", "Hugo", "Ana"), [5025, None, 4100]))
    store.add(edits.past_game(sides("Léa", "Hugo"), [None, None]))
    assert table(store) == [(1, "Léa", "W"), (2, "Ana", "L"), (2, "Hugo", "L")]
    assert (
        store.record_book().games,
        records(store),
        store.league_table()[0].hands,
    ) == (1, {}, 0)


def test_a_late_joiner_with_no_hand_has_not_lost(store):
    game = store.add(game_of(hands=[(9, 5)], ended=True))
    store.change(game.id, "change_sides", lambda now: edits.add_side(now, Side(players=["Ana"])))
    assert table(store) == [(1, "Léa", "W"), (2, "Hugo", "L"), (0, "Ana", "")]
    assert rivals(store, "Léa") == [("Hugo", 1, 0, 0)]


@pytest.mark.parametrize("new", ["LÉA", "Lea", "Marie"])
def test_an_undone_rename_leaves_no_trace(store, new):
    store.add(won_by(0, "2025-01-01", "léa", "Hugo"))
    game = store.add(won_by(0, "2025-01-02", "léa", "Hugo"))
    before = store.record_book(), store.players(), store.recent_names()
    renamed = rename(store, game, "léa", new)
    assert new in store.recent_names()
    store.undo(renamed)
    assert (store.record_book(), store.players(), store.recent_names()) == before


def test_a_shared_win_is_a_tie_and_two_losers_have_no_result(store):
    store.add(game_of("Léa", "Hugo", "Ana", "Zoë", hands=[(9, 9, 5, 1)], ended=True))
    assert ("Hugo", 0, 0, 1) in rivals(store, "Léa")
    assert rivals(store, "Ana") == [("Hugo", 0, 1, 0), ("Léa", 0, 1, 0)]


def test_a_name_on_two_sides_is_one_game_and_not_its_own_rival(store):
    store.add(game_of("Léa", "léa", hands=[(1, 2)], ended=True))
    assert (table(store), rivals(store, "Léa")) == ([(1, "léa", "W")], [])


def test_player_1_is_nobody(store):
    store.add(game_of("Player 1", "Léa", "Équipe 3", hands=[(2000, 5, 5)], ended=True))
    assert (table(store), store.recent_names()) == ([(1, "Léa", "L")], ["Léa"])
    assert records(store)["best_hand"][:2] == (5, ("Léa",))


def test_binned_games_and_waiting_versions_are_not_counted(store, phone):
    game = store.add(game_of())
    phone.import_archives([store.export()])
    play(store, game, 100, 0)
    play(phone, game, 900, 0)
    store.import_archives([phone.export()])
    assert records(store)["best_hand"][0] == 100
    store.choose(store.conflicts()[0], other=True)
    assert records(store)["best_hand"][0] == 900
    store.delete(game.id)
    assert (store.players(), store.league_table(), store.years()) == ([], [], [])


@pytest.mark.parametrize(("zone", "evening"), [("UTC+8", 2024), ("UTC-9", 2025)])
def test_a_game_is_filed_under_the_day_that_it_shows(store, monkeypatch, zone, evening):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)  # POSIX counts westwards
        time.tzset()
        store.add(won_by(0, "2025-01-01T02:00:00Z"))
        store.add(won_by(1, "2025-01-01"))
    time.tzset()
    assert store.years()[-1] == evening
    assert table(store)[1][1:] == ("Léa", "WL" if evening == 2024 else "LW")


def test_players_keep_their_cars(store):
    assert store.cars(sides("Léa+Hugo", "Ana")) == DEFAULT_CARS
    store.add(game_of("Léa+Hugo", "Ana"))
    assert [one.car for one in store.players()] == [Car(1, 1), Car(2, 2), Car(0, 0)]
    promised = store.cars([*sides("Zoë", "Hugo+Léa", "Player 3"), None])
    assert promised[:4] == (Car(3, 3), Car(2, 2), Car(0, 0), Car(1, 1))
    game = store.add(game_of("Zoë", "Hugo+Léa", "Player 3"))
    assert store.cars(game.sides) == promised
    assert store.cars(rename(store, game, "Zoë", "Zoé").sides) == promised
    store.put_car("hugo", Car(3, 5))
    assert store.cars(sides("Zoé", "Hugo"))[:2] == (Car(3, 3), Car(0, 5))


def test_erasing_a_players_only_game_erases_the_name(store):
    store.add(game_of("Léa", "Hugo"))
    game = store.add(game_of("Léa", "Ana"))
    store.delete(game.id)
    store.erase(game.id)
    with closing(sqlite3.connect(store.path)) as db:
        assert [line for line in db.iterdump() if "'ana'" in line.lower()] == []


def test_the_migration_counts_the_stored_games_and_passes_over_unreadable_ones(tmp_path):
    path = shutil.copy(DATA / "format-1" / "scorekeeper.sqlite3", tmp_path)
    key = "(SELECT key FROM games WHERE id = ?)"
    sql(path, f"UPDATE bodies SET body = CAST(x'ff00' AS TEXT) WHERE game = {key}", "example")
    sql(path, f"DELETE FROM bodies WHERE game = {key}", "contested")
    sql(path, "UPDATE games SET started_at = 'never' WHERE id = 'contested'")
    with Store(tmp_path) as store:
        assert sorted(ids(store)) == ["contested", "ended", "example"]
        assert [row.results for row in store.league_table()] == ["W", "L", "L"]
        assert {one.game_id for one in store.record_book().records} == {"ended"}
