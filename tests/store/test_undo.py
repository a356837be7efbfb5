"""One Undo for an import or a change to many games, and the dry run of an import."""

import pytest

from scorekeeper.games.archive import Archive
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store
from tests.store.plays import counts, game_of, ids, play, refused, spoil, sql

FAVOURITE = Favourite(sides=game_of("Tomas", "Ana").sides, rules=CLASSIC, race=700)
HOUSE = HouseRules(name="Ours", rules=CLASSIC)
OUTCOMES = ("added", "replaced", "unchanged", "conflict", "undeleted", "replaced")


def everything(store):
    tables = ("games", "bodies", "steps", "rivals", "hand_ids", "shelf", "drafts")
    stored = {table: sql(store.path, f"SELECT * FROM {table}") for table in tables}
    return stored, store.summaries(), store.league_table(), store.current_id()


@pytest.fixture
def archive(store, phone):
    """Gives each of OUTCOMES in turn. The last game replaces one that cannot be read."""
    names = ("later", "same", "apart", "binned", "damaged")
    games = [play(store, store.add(game_of(id=name)), n + 700, 1) for n, name in enumerate(names)]
    later, same, apart, binned, damaged = games
    phone.import_archives([Archive(games=games)])
    store.undo(play(store, same, 5, 5))
    play(store, apart, 2, 2)
    store.delete("binned")
    store.put_house_rules(HOUSE)
    spoil(store, b'"points":[704', b'"points":[705')
    moved_on = [play(phone, game, 3, 3) for game in (later, apart, binned)]
    return Archive(
        games=[game_of("Zoë", "Max", id="new"), moved_on[0], same, *moved_on[1:], damaged],
        favourites=[FAVOURITE],
        house_rules=[HOUSE.changed(rules=CLASSIC.changed(trip=1))],
    )


@pytest.mark.parametrize("keep", [None, "mine", "theirs"])
def test_an_import_is_taken_back_exactly_and_can_be_made_again(store, archive, keep):
    before = everything(store)
    report = store.import_archives([archive], keep=keep)
    assert everything(store) != before
    store.take_back(report.change)
    assert everything(store) == before
    assert counts(store.import_archives([archive], keep=keep)) == counts(report)


def test_a_dry_run_reports_each_game_and_writes_nothing(store, archive):
    before = store.path.read_bytes()
    tried = store.import_archives([archive], dry_run=True)
    assert (tried.outcomes, tried.change, store.path.read_bytes()) == (OUTCOMES, None, before)
    assert (tried.favourites, tried.house_rules) == (1, 1)
    assert store.import_archives([archive])[:-1] == tried[:-1]


def test_a_dry_run_creates_no_store(tmp_path):
    with Store(tmp_path / "new") as store:
        assert store.import_archives([Archive(games=[game_of()])], dry_run=True).added == 1
    assert not store.folder.exists()


@pytest.mark.parametrize(
    "since",
    [
        lambda store: play(store, store.get("new"), 1, 1),
        lambda store: store.put_draft("new", "add", "half a hand"),
        lambda store: store.undo(store.get("later")),
        lambda store: store.delete("binned"),
        lambda store: store.choose(store.conflicts()[0], other=False),
    ],
)
def test_taking_back_never_loses_what_was_done_since(store, window, archive, since):
    change = store.import_archives([archive]).change
    since(window)
    before = everything(store)
    with refused("stale"):
        store.take_back(change)
    assert everything(store) == before


def test_taking_back_spares_other_games_and_works_once(store, archive):
    change = store.import_archives([archive]).change
    others = play(store, store.get("same"), 8, 8), store.add(game_of())
    store.take_back(change)
    assert tuple(store.get(game.id) for game in others) == others
    with refused("stale"):
        store.take_back(change)


def test_a_choice_between_versions_is_taken_back(store, archive):
    store.import_archives([archive])
    before = everything(store)
    store.take_back(store.choose(store.conflicts()[0], other=True))
    assert everything(store) == before


def test_house_rules_changed_since_an_import_outlast_its_undo(store, archive):
    change = store.import_archives([archive]).change
    store.put_house_rules(edited := HOUSE.changed(name="Ours (2)"))
    store.take_back(change)
    assert store.house_rules() == [HOUSE, edited]


def test_imports_stay_on_offer_after_a_restart_the_last_first(store, window):
    for name in ("first", "second"):
        store.import_archives([Archive(games=[game_of(id=name)])], source=f"{name}.csv")
    store.close()
    for name in ("second", "first"):
        change = window.last_change("import")
        assert (change.about, change.added) == ((f"{name}.csv",), (name,))
        window.take_back(change)
    assert (window.last_change("import"), ids(window)) == (None, [])


def test_a_change_that_cannot_be_undone_is_not_offered(store):
    store.import_archives([Archive(games=[game_of(id="new")])])
    play(store, store.get("new"), 1, 1)
    assert store.last_change("import") is None


def test_a_rename_reaches_games_the_bin_and_favourites_and_outlasts_other_taps(store):
    for name in ("old", "binned"):
        play(store, store.add(game_of("Tomas", "Ana", id=name)), 1, 2)
    store.delete("binned")
    store.put_favourite(FAVOURITE)
    before = store.league_table()

    assert store.rename_player("Tomas", "Thomas").games == 2
    assert store.games_of("Thomas") + store.games_of("Thomas", deleted=True) == ["old", "binned"]
    assert store.favourites()[0].sides[0].name == store.current_name("tomas") == "Thomas"
    assert store.player("Thomas").car == before[1].car

    store.delete(store.add(game_of(id="unrelated")).id)
    store.take_back(store.last_change("rename"))
    assert (store.league_table(), store.favourites()) == (before, [FAVOURITE])
    assert (store.games_of("Tomas", deleted=True), store.current_name("Tomas")) == (
        ["binned"],
        "Tomas",
    )


def test_renames_are_undone_one_after_the_other(store):
    store.add(game_of("Tomas", "Ana", id="game"))
    store.rename_player("Tomas", "Thomas")
    store.rename_player("Thomas", "Tom")
    for name in ("Thomas", "Tomas"):
        store.take_back(store.last_change("rename"))
        assert store.get("game").sides[0].name == store.current_name("Tomas") == name


def test_a_new_player_may_take_a_name_that_was_given_up(store):
    store.add(game_of("Max", "Ana", id="old"))
    store.rename_player("Max", "Maxime")
    store.add(game_of("Max", "Ana", id="new"))
    store.import_archives([Archive(games=[game_of()])])
    assert (store.games_of("Maxime"), store.games_of("Max")) == (["old"], ["new"])
