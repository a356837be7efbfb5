"""The record book, the players, past games and the history, through the real screens."""

from datetime import UTC, date, datetime, timedelta

import pytest

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.cars import Car
from scorekeeper.games.game import Side
from scorekeeper.games.record_book import Period
from scorekeeper.games.wording.scores import ordinal
from scorekeeper.live.table import Table
from scorekeeper.locale import calendar_day, translator
from scorekeeper.ui.navigation import as_segment
from scorekeeper.ui.records import day_field
from tests.hosts.server.client import controls
from tests.samples import example_game
from tests.store.plays import game_of, ids, play
from tests.ui.user import User

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def _in_2026(monkeypatch):
    monkeypatch.setattr(day_field, "now", lambda: datetime(2026, 6, 15, 12, tzinfo=UTC))


def won(day, *sides, **fields):
    """The first side wins."""
    points = [900, *[100] * (len(sides) - 1)]
    return game_of(*sides, hands=[points], ended=True, started_at=day, **{"id": day, **fields})


def names(game):
    return [side.name for side in game.sides]


@pytest.fixture
def family(store):
    games = [
        won("2025-07-14", "Lea", "Hugo", title="Bal du 14"),
        won("2026-01-03", "Hugo", "Léa"),
        won("2026-03-01", "Léa+Ana", "Hugo+Zoë"),
        won("2026-03-02", "Léa", "Hugo"),
    ]
    store.import_archives([Archive(games=games)])


async def test_the_book_by_year_for_all_time_and_between_two_dates(family, server):
    user = await User.arrive(server, "/menu")
    await user.tap("Record book")
    await user.sees(
        "2026 · 3 finished games", "Léa: 2 wins. 1st place", "Léa: 2 in a row. Still going"
    )
    await user.sees("Léa – Hugo: 2 – 1", "Ana & Léa: 1 win. 1 game together")
    await user.tap("All time")
    await user.sees("Hugo: 4 games · 1 win")
    await user.tap("Other dates")
    await user.type("From", "2/3/26")
    await user.sees("Since 2 Mar 2026 · 1 finished game")
    await user.type("To", "1/2026")
    await user.sees("The second date is before the first.")
    await user.tap("2025", "Best hand: 900…")
    await user.sees("Lea wins")
    await user.tap("Back")
    await user.sees("2025 · 1 finished game")
    await user.tap("Lea: 1 game · 1 win")
    await user.sees("July: 1 game · 1 win", "Average hand: 900", "Lea – Hugo: 1 – 0")
    await user.tap("Other dates", "2026")
    await user.sees("No finished game")


async def test_a_game_under_way_counts_for_its_hands_only(store, server):
    store.add(example_game(started_at="2026-02-01"))
    user = await User.arrive(server, "/statistics")
    await user.sees("The podium is waiting", "Best hand: 2,200", "Léa: No finished game")


async def test_twins_are_merged_after_a_preview_and_one_undo_parts_them(family, store, server):
    store.add(won("2020-01-01", "lea", "Ana", id="binned"))
    store.add(won("2020-01-02", "Lea", "Léa", id="both"))
    store.delete("binned")
    store.delete("both")
    store.put_favourite(edits.favourite_of(store.get("2025-07-14")))
    before = store.export()
    user = await User.arrive(server, "/players")
    await user.tap("Merge them: Léa, Lea")
    await user.sees("Léa: 4 games · 3 wins", "in 1 game, 1 deleted game and 1 favourite")
    await user.tap("Keep the name Lea instead", "Keep the name Léa instead")
    assert store.export() == before
    await user.tap("Merge")
    await user.sees("Lea is now Léa, in 2 games.")
    assert names(store.get("2025-07-14")) == names(store.favourites()[0]) == ["Léa", "Hugo"]
    assert [names(one) for one in store.summaries(deleted=True)] == [["Lea", "Léa"], ["Léa", "Ana"]]
    await user.tap("Hugo: 4 games…", "Taxi", "Back")  # the offer outlasts other taps, and a reload
    user = await User.arrive(server, "/players")
    await user.tap("Undo")
    assert [game.sides for game in store.export().games] == [game.sides for game in before.games]
    assert store.favourites() == list(before.favourites)
    assert store.player("Lea").games == 1
    await user.tap("Two people: Léa, Lea")
    assert not user.shows("the same person?")
    await user.tap("Undo", "Merge them: Léa, Lea", "Back")
    await user.sees("Are Léa and Lea the same person?")


async def test_a_renamed_player_keeps_the_car_and_back_skips_the_old_name(family, store, server):
    user = await User.arrive(server, "/statistics")
    await user.tap("Hugo: 3 games…", "Name and car", "Taxi", "Pink")
    assert not user.buttons()["Rename in every game"]
    for refused, why in [("Joueur 2", "stands for nobody"), ("  ", "Type a name first")]:
        await user.type("Name", refused)
        await user.tap("Rename in every game")
        await user.sees(why)
    await user.type("Name", "Hugues")
    await user.tap("Rename in every game", "Rename")
    assert (store.player("Hugo"), store.player("Hugues")) == (None, ("Hugues", Car(4, 3), 4, 1))
    assert Table(store).scored("2026-01-03").cars[0] == Car(4, 3)
    assert store.current_id() is None
    await user.tap("Back")
    await user.sees("League table")


async def test_two_who_played_together_are_not_merged(family, store, server):
    user = await User.arrive(server, "/players/Ana")
    await user.tap("Merge with another name", "Hugo")
    await user.sees("Ana and Hugo played in the same game")
    assert "Merge" not in user.buttons()


async def test_a_merge_does_only_what_its_preview_said(family, store, server):
    user = await User.arrive(server, "/players")
    await user.tap("Merge them: Léa, Lea")
    game = store.add(game_of("Lea", "Bob"))  # from another window, not yet noticed
    await user.tap("Merge")
    await user.sees("have just changed on another screen", "in 2 games")
    await user.tap("Merge")
    played = play(store, game, 5, 5)
    await user.tap("Undo")
    assert (store.get(game.id), store.player("Lea")) == (played, None)
    assert not user.shows("Undone")


async def test_a_past_game_takes_under_ten_taps_and_the_next_has_its_players(family, store, server):
    user = await User.arrive(server)
    taps = ["Menu", "Add a past game", "Léa", "Hugo", "Ana", "Zoë", "Winner: Ana"]
    await user.tap(*taps)
    await user.type("Date", "14/7/98")  # the eighth tap
    await user.tap("Save")
    await user.sees("Added: Ana wins, 14 Jul 1998.")
    assert not user.buttons()["Save"]

    later = await User.arrive(server, "/history/add")
    await later.type("Total 2", "5 000+25")
    await later.type("Total 1", "4,1OO")
    await later.sees("The total for Léa is not a number.")
    await later.type("Total 1", "4,100")
    await later.type("Date", "21/7")
    await later.type("Title", " Chez\tMamie ")
    await later.tap("Save")
    first, second = (store.get(one) for one in ids(store, period=Period.of_year(1998))[::-1])
    assert (first.result, first.winners) == ((None,) * 4, (2,))
    assert (names(second), second.result) == (names(first), (4100, 5025, None, None))
    assert (calendar_day(second.started_at), second.title) == (date(1998, 7, 21), "Chez Mamie")
    assert store.current_id() is None

    await later.tap("Undo")
    assert ids(store, period=Period.of_year(1998)) == [first.id]
    await later.tap("Other players", "Léa", "Save")
    [mended, _] = store.summaries(period=Period.of_year(1998))
    assert (names(mended), mended.totals) == (["Hugo", "Ana", "Zoë"], (5025, None, None))


async def test_a_past_game_in_teams_is_not_saved_while_something_is_amiss(store, server):
    user = await User.arrive(server, "/history/add")
    await user.tap("In teams")
    await user.type("Team 1, player 1", "Léa")
    await user.type("Team 1, player 2", "Hugo")
    await user.sees("Choose who played.")
    await user.tap("Winner: Léa & Hugo", "Counted in Races won")
    for label, text, why in [
        ("Team 2, player 1", "LÉA", "LÉA is there twice"),
        ("Team 2, player 1", "Ana", None),
        ("Date", "31/2/2020", "Type a date such as 14/07/1998, from 1954 on."),
        ("Date", "1953", "Type a date such as"),
        ("Date", "16/6/2026", "16 Jun 2026 is still to come."),
        ("Date", "1954", None),
    ]:
        await user.type(label, text)
        assert bool(user.buttons()["Save"]) == (why is None)
        await user.sees(why or "Léa and Hugo win")
    await user.tap("Save")
    [game] = store.summaries()
    assert names(game) == ["Léa & Hugo", "Ana"]
    assert (game.winners, game.counts_races, game.started_at.year) == ((0,), True, 1954)


async def test_a_past_game_has_a_shared_win(family, store, server):
    user = await User.arrive(server, "/history")
    await user.tap("Add a past game", "Léa", "Hugo", "Ana", "Winner: Léa", "Winner: Ana", "Save")
    await user.sees("Added: Léa and Ana share the win")
    assert store.summaries()[0].winners == (0, 2)


async def test_a_name_keeps_its_field_while_the_chips_come_and_go(family, server):
    user = await User.arrive(server, "/history/add")
    field = user.fields()["Player 1"]["_i"]
    for length in range(1, 7):
        await user.type("Player 1", "Hubert"[:length])
        assert user.fields()["Player 1"]["_i"] == field
    await user.sees("Winner: Hubert")


async def test_the_form_follows_a_player_who_is_renamed_meanwhile(family, store, server):
    user = await User.arrive(server, "/history/add")
    await user.tap("Léa", "Hugo", "Winner: Hugo", "Save")
    other = await User.arrive(server, "/players/Hugo")
    await other.type("Name", "Hugues")
    await other.tap("Rename in every game", "Rename")
    await user.tap("Winner: Hugues", "Save")
    assert [names(game) for game in store.summaries(limit=2)] == [["Léa", "Hugues"]] * 2


async def test_a_date_and_a_title_change_only_if_they_were_changed(store, server):
    old = store.add(game_of(id="old", hands=[(5, 1)], started_at="2026-02-01T12:30:00Z"))
    store.add(example_game(id="tonight"))
    user = await User.arrive(server, "/game/old/menu")
    await user.tap("Edit or delete the game", "Date and title", "Save")
    await user.sees("Nothing was changed.")
    assert store.get("old") == old
    await user.go("/game/old/details")
    await user.type("Date", "24 déc 2019")
    store.change("old", "change_details", lambda game: edits.set_title(game, "From elsewhere"))
    await user.tap("Save")
    await user.sees("Saved: From elsewhere, 24 Dec 2019.")
    assert (store.years()[-1], store.current_id()) == (2019, "tonight")
    await user.tap("Undo")
    assert store.get("old").started_at == old.started_at


async def test_the_result_of_a_past_game_is_mended(store, server):
    sides = [Side(players=[name]) for name in ("Léa", "Hugo")]
    store.add(edits.past_game(sides, [5025, 410], [0], day=date(1998, 7, 14)).changed(id="past"))
    user = await User.arrive(server, "/game/past/details")
    await user.type("Total 2", "5100")
    await user.sees("Hugo wins, 14 Jul 1998")
    await user.tap("Winner: Léa")
    await user.sees("does not have the highest total")
    await user.tap("Winner: Léa", "Save")
    assert (store.get("past").result, store.summaries()[0].winners) == ((5025, 5100), (1,))


async def test_a_past_games_points_never_become_races(store, server):
    sides = [Side(players=[name]) for name in ("Léa", "Hugo")]
    store.add(edits.past_game(sides, [5275, 410]).changed(id="past"))
    user = await User.arrive(server, "/game/past/details")
    await user.tap("Counted in Races won")
    assert not user.buttons()["Save"]
    await user.type("Total 1", "3")
    await user.type("Total 2", "1")
    await user.tap("Save")
    assert (store.get("past").result, store.get("past").rules.counts_races) == ((3, 1), True)


def listed(user):
    return [name.split(" · ")[0] for name in user.buttons() if name.startswith("Open")]


async def test_anas_games_are_not_anaiss(family, store, server):
    store.add(won("2026-04-01", "Anaïs", "Hugo", title="Chez Ana"))
    user = await User.arrive(server, "/statistics/Ana")
    await user.tap("Games")
    assert listed(user) == ["Open 1 Mar 2026"]


@pytest.mark.parametrize("text", ["zoe lea", "Léa et Zoë", "Léa, Zoë", "lea&zoe", "Zoë vs Léa"])
async def test_the_history_finds_a_game_by_two_names(family, server, text):
    user = await User.arrive(server, "/history")
    await user.type("Search by players or title", text)
    assert listed(user) == ["Open 1 Mar 2026"]


async def test_a_rivalry_has_a_page_with_its_recent_games(store, server):
    days = [str(date(2026, 1, 1) + timedelta(day)) for day in range(40)]
    games = [won(day, "Léa", "Hugo") for day in days[:25]]
    games += [won(day, "Hugo", "Léa") for day in days[25:]]
    store.import_archives([Archive(games=games)])
    user = await User.arrive(server, "/statistics")
    await user.tap("Léa – Hugo: 25 – 15")
    await user.sees("The last 10 games: 0 – 10", "The last 30 games: 15 – 15", "Hands won: 25 – 15")
    await user.sees("Average margin: 200", "in favour of Léa", "Léa ahead, by 25 at most")
    await user.tap("Other dates")
    await user.type("From", "21/1/2026")
    await user.sees("Léa 5 – 15 Hugo", "Average margin: 400", "in favour of Hugo")
    await user.tap("Back")
    await user.sees("Hugo – Léa: 15 – 5")


async def test_ten_equals_share_the_second_step_and_the_ranking_is_chosen(store, server):
    cousins = [f"Cousin {letter}" for letter in "ABCDEFGHIJ"]
    for day, cousin in enumerate(cousins, start=10):
        store.add(won(f"2026-01-{day}", cousin, "Papi"))
    store.add(won("2026-02-01", "Papi", "Léa"))
    store.add(won("2026-02-02", "Papi", "Léa"))
    user = await User.arrive(server, "/statistics")
    await user.sees("Papi: 2 wins. 1st place", f"2nd: {', '.join(cousins[:-1])} and Cousin J")
    assert "Cousin J: 1 game · 1 win" in user.buttons()
    await user.tap("Rank by Percent won")
    await user.sees("1st: Cousin A, Cousin B")
    await user.tap("Rank by Points")
    await user.sees("Papi: 2,800 points. 1st place", "Papi: 12 games · 2 wins · 2,800 points")


async def test_the_book_of_just_the_games_that_an_import_added(family, store, server):
    store.import_archives([Archive(games=[won("2026-03-01", "Bob", "Hugo", id="new")])])
    user = await User.arrive(server, "/statistics/just-imported")
    await user.sees(
        "Just imported · 1 finished game", "Bob: 1 win. 1st place", "Hugo: 1 game · 0 wins"
    )
    await user.tap("All time")
    await user.sees("All time · 5 finished games")


async def test_the_history_keeps_its_search_and_its_place_after_back(family, server):
    user = await User.arrive(server, "/menu")
    await user.tap("History")
    await user.sees("March 2026", "July 2025")
    await user.type("Search by players or title", "bal")
    assert listed(user) == ["Open Bal du 14 14 Jul 2025"]
    await user.type("Search by players or title", "lea")
    await user.tap("2026", "March: 2 games")
    [column] = [one for one in controls(user.client.page) if one.get("on_scroll")]
    extents = dict.fromkeys(["min_scroll_extent", "max_scroll_extent", "viewport_dimension"], 900)
    await user.client.event(column, "scroll", {"event_type": "end", "pixels": 321, **extents})
    await user.tap("Open 1 Mar…", "Back")
    assert listed(user) == ["Open 2 Mar 2026", "Open 1 Mar 2026"]
    assert user.fields()["Search by players or title"]["value"] == "lea"
    assert [args["offset"] for name, args in user.client.calls if name == "scroll_to"][-1] == 321
    await user.tap("Back", "History")
    assert len(listed(user)) == 4


async def test_a_deleted_game_comes_back_or_is_erased_after_a_question(family, store, server):
    user = await User.arrive(server, "/history")
    await user.tap("Delete the game of 2 Mar 2026", "Deleted games", "Bring back")
    assert ids(store, deleted=True) == []
    await user.tap("Back", "Delete the game of 3 Jan 2026", "Deleted games", "Erase for good")
    assert ids(store, deleted=True) == ["2026-01-03"]
    await user.tap("Erase it")
    assert (ids(store, deleted=True), len(ids(store))) == ([], 3)


@pytest.mark.parametrize(
    "name", ["<b>{n}</b> &amp;", "'; DROP TABLE seats; --", "../%2F?#", "*" * 60]
)
async def test_names_and_titles_stay_text(store, server, name):
    store.add(won("2026-01-01", name, "Hugo", title=name))
    for route in ["/statistics", "/history", "/players"]:
        user = await User.arrive(server, route)
        texts = [one["value"] for one in controls(user.client.page) if one["_c"] == "Text"]
        assert name in texts
    await user.tap(f"{name}: 1 game · 1 win")
    await user.type("Name", name[:-1] + "é")
    await user.tap("Rename in every game", "Rename")
    await user.sees(f"{name} is now {name[:-1]}é, in 1 game.")
    await user.go(f"/statistics/{as_segment(name[:-1] + 'é')}")
    await user.sees(f"{name[:-1]}é, 1 Jan 2026 · {name}")


async def test_places_far_down_the_table():
    places = [1, 4, 11, 13, 21, 22, 33, 112]
    said = " ".join(ordinal(translator("en"), place) for place in places)
    assert (said, ordinal(translator("fr"), 21)) == (
        "1st 4th 11th 13th 21st 22nd 33rd 112th",
        "21e",
    )
