"""Damaged games and stores, and the backups that answer them."""

import random
import sqlite3
import stat
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from zlib import crc32

import pytest

from scorekeeper.games.cars import ALL_CARS
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store, backups
from tests.store.plays import game_of, ids, play, points_of, refused, spoil, sql

PAGE = 4096


def copies(store):
    return sorted((store.folder / "backups").glob("*"))


def wreck(store, table):
    """Overwrites a table's first page, and makes open connections read the file again."""
    [(page,)] = sql(store.path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with store.path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
        file.seek(24)
        file.write(b"\x00\xff\xff\xff")


def foreign(_):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("CREATE TABLE recipes (name); PRAGMA user_version = 1")
        return db.serialize()


@pytest.fixture
def game(store):
    """With one hand, and backed up."""
    game = play(store, store.add(game_of()), 650, 1)
    assert store.back_up_if_due()
    return game


@pytest.mark.parametrize("cause", ["a changed digit", "intact but not a game", "no body"])
def test_an_unreadable_game_is_listed_and_hides_no_other(store, window, cause):
    good, bad = store.add(game_of()), store.add(game_of("Ana", "Zoë", hands=[(650, 1)]))
    if cause == "a changed digit":
        spoil(store, b'"points":[650', b'"points":[750')
    elif cause == "no body":
        sql(store.path, "DELETE FROM bodies WHERE game = 2")
    else:
        sql(
            store.path, "UPDATE bodies SET body = ?, checksum = ? WHERE game = 2", b"?", crc32(b"?")
        )
    assert window.current_id() == good.id
    with refused("unreadable_game"):
        window.get(bad.id)
    listed = [(summary.totals, summary.readable) for summary in window.summaries()]
    assert listed == [((650, 1), False), ((0, 0), True)]
    assert (window.export().games, window.unreadable_ids()) == ((good,), [bad.id])
    window.delete(bad.id)
    assert (ids(window), window.damage_report) == ([good.id], None)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database " * 500,
        lambda data: b"",
        lambda data: data[:1],
        lambda data: data[:100],
        lambda data: data[: 3 * PAGE],
        lambda data: data[:-1],
        lambda data: bytes(len(data)),
        lambda data: data.replace(b"CREATE TABLE games", b"CREATE TABL\xff games"),
        foreign,
    ],
)
def test_a_damaged_store_is_set_aside_whole_and_its_backup_offered(store, game, damage):
    store.close()
    damaged = damage(store.path.read_bytes())
    store.path.write_bytes(damaged)
    with Store(store.folder) as command:
        since = command.add(game_of("Ana", "Zoë"))
    report = store.damage_report
    assert (report.set_aside.read_bytes(), report.backup_games) == (damaged, 1)
    assert game.changed_at <= report.backup_at <= since.started_at
    store.restore()
    assert set(store.export().games) == {since, game}
    assert (store.damage_report, report.set_aside.read_bytes()) == (None, damaged)


def test_a_store_that_vanished_from_beside_its_backups_is_offered_them(store, game):
    store.path.unlink()
    assert store.damage_report.backup_games == 1


def test_dismissing_deletes_nothing(store, game):
    store.close()
    store.path.write_bytes(b"ruin")
    place = store.damage_report.set_aside.parent
    store.dismiss_damage()
    assert (store.damage_report, ids(store)) == (None, [])
    assert len(list(place.rglob("*.sqlite3"))) == 2


def test_damage_met_in_a_save_says_so_and_every_window_moves_on(store, window, game):
    window.open()
    wreck(store, "steps")
    with refused("damaged_store"):
        play(store, game, 2, 2)
    assert store.changed_elsewhere()
    assert window.changed_elsewhere()
    since = window.add(game_of())
    assert ids(store) == [since.id]
    assert len(list(store.folder.glob("damaged-*"))) == 1


def test_damage_met_in_a_list_shows_the_new_store(store, game):
    wreck(store, "games")
    assert (ids(store), store.damage_report.backup_games) == ([], 1)


def test_damage_met_in_an_export_gives_no_empty_archive(store, game):
    wreck(store, "bodies")
    with refused("damaged_store"):
        store.export()


def test_restoring_also_rescues_what_came_after_the_backup(store, game):
    latest, binned = play(store, game, 2, 2), store.add(game_of())
    store.delete(binned.id)
    store.put_draft(game.id, "add", "half")
    store.put_house_rules(house := HouseRules(name="Ours", rules=CLASSIC))
    wreck(store, "seats")
    store.players()
    store.restore()
    assert (store.get(game.id), ids(store, deleted=True)) == (latest, [binned.id])
    assert (store.drafts(game.id), store.house_rules()) == ({"add": "half"}, [house])


def test_restoring_never_revives_a_replaced_key(store):
    store.put_setting("key", "given to a stranger")
    store.add(game_of())
    store.back_up_if_due()
    store.put_setting("key", "new")
    store.close()
    store.path.write_bytes(b"ruin")
    assert store.damage_report.backup_games == 1
    store.restore()
    assert store.setting("key") is None


def test_a_damaged_backup_gives_way_to_the_one_before(store, game):
    play(store, game, 2, 2)
    store.back_up_if_due()
    store.close()
    for path in (store.path, copies(store)[-1]):
        path.write_bytes(b"ruin")
    assert store.damage_report.backup_games == 1
    store.restore()
    assert store.get(game.id) == game


def test_damage_twice_before_an_answer_restores_both(store, game):
    store.close()
    store.path.write_bytes(b"ruin")
    with store:
        second = store.add(game_of())
    store.path.write_bytes(b"ruin again")
    assert store.damage_report.backup_games == 2
    store.restore()
    assert ids(store) == [second.id, game.id]


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 60))]
)
def test_random_damage_never_gives_a_traceback_or_a_wrong_hand(store, seed):
    games = [store.add(game_of(hands=[(n, n)] * 30)) for n in range(8)]
    store.back_up_if_due()
    store.close()
    chance, data = random.Random(seed), bytearray(store.path.read_bytes())
    written = [at for at in range(100, len(data)) if data[at]]
    for at in chance.sample(written, chance.choice([1, 5, 40])):
        data[at] = chance.randrange(256)
    store.path.write_bytes(data)
    with Store(store.folder) as reopened:
        for use in (Store.summaries, Store.current_id, Store.recent_names, Store.players):
            use(reopened)
        for game in games:
            with suppress(Failure):
                assert play(reopened, game, 1, 2).hands[:30] == game.hands
        reopened.back_up_if_due()
        reopened.restore()
        assert all(reopened.get(game.id).hands[:30] == game.hands for game in games)


def test_a_backup_is_made_once_for_a_change_and_never_by_saving(store, game):
    store.put_draft(game.id, "add", "half")
    assert not store.back_up_if_due()
    play(store, game, 2, 2)
    assert len(copies(store)) == 1
    assert (store.back_up_if_due(), store.back_up_if_due()) == (True, False)


def test_a_large_store_waits_between_backups_except_on_closing(store, game):
    store.put_setting("ballast", "x" * 10 * 2**20)
    play(store, game, 2, 2)
    assert not store.back_up_if_due()
    with store:
        assert len(copies(store)) == 1
    assert len(copies(store)) == 2


@pytest.mark.parametrize(("setting", "kept"), [(False, 0), (True, 3)])
def test_backups_can_be_switched_off(tmp_path, monkeypatch, setting, kept):
    moments = (datetime(2025, 1, 1, hour, tzinfo=UTC) for hour in range(24))
    monkeypatch.setattr(backups, "now", lambda: next(moments))
    for _ in range(5):
        with Store(tmp_path, backups=setting) as store:
            store.add(game_of())
    assert len(copies(store)) == kept


def test_the_last_three_backups_are_kept_and_the_last_of_five_days(store, monkeypatch):
    game = store.add(game_of())
    for hours in range(0, 7 * 24, 6):
        moment = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
        monkeypatch.setattr(backups, "now", lambda moment=moment: moment)
        play(store, game, 1, 1)
        store.back_up_if_due()
    kept = [path.name[13:18] for path in copies(store)]
    assert kept == ["03T18", "04T18", "05T18", "06T18", "07T06", "07T12", "07T18"]


def test_a_backup_finds_hidden_damage_and_does_not_copy_it(store, game):
    [good] = copies(store)
    play(store, game, 2, 2)
    wreck(store, "settings")
    assert not store.back_up_if_due()
    assert [path.name for path in store.damage_report.set_aside.parent.glob("backups/*")] == [
        good.name
    ]


def test_the_last_backup_with_every_game_intact_outlives_the_rotation(store, game):
    spoil(store, b'"points":[650', b'"points":[750')
    for _ in range(5):
        store.add(game_of())
        assert store.back_up_if_due()
    store.close()
    store.path.write_bytes(b"ruin")
    store.open()
    store.restore()
    assert (points_of(store.get(game.id)), len(ids(store))) == ([(650, 1)], 6)


def test_the_store_and_its_backups_are_for_their_owner_only(store, game):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (store.path, *copies(store))] == [
        0o600
    ] * 2
    store.close()
    store.path.chmod(0o644)
    store.open()
    assert stat.S_IMODE(store.path.stat().st_mode) == 0o600


@pytest.mark.parametrize("ahead", [timedelta(hours=1), timedelta(days=400)])
def test_a_clock_put_back_does_not_reorder_the_backups(store, monkeypatch, ahead):
    for n in range(6):
        moment = datetime(2025, 1, 1, 12, n, tzinfo=UTC) + ahead * (n < 3)
        monkeypatch.setattr(backups, "now", lambda moment=moment: moment)
        with store:
            store.add(game_of())
    assert [backup.revision for backup in backups.found_in(store.folder)][:3] == [6, 5, 4]
    store.path.write_bytes(b"")
    assert (store.damage_report.backup_games, store.restore().back) == (6, 6)


def test_backups_with_the_first_releases_names_go_by_revision_and_come_before_ours(store, game):
    [ours] = copies(store)
    names = ["29990101T000000.000000Z-r9.sqlite3", "20250101T000000.000000Z-r10.sqlite3"]
    for name in names:
        ours.with_name(name).touch()
    assert [one.path.name for one in backups.found_in(store.folder)] == [ours.name, *names[::-1]]


def test_a_sound_store_is_left_as_it_is(store, game):
    before = store.export(), store.league_table(), copies(store)
    assert store.restore() is None
    assert (store.export(), store.league_table(), copies(store)) == before


def test_restoring_makes_the_lists_again(store, game):
    spoil(store, b'"totals":[650', b'"totals":[750')
    store.restore()
    assert store.summaries()[0].totals == (650, 1)


def test_preferences_and_cars_come_back_from_a_backup(store):
    store.put_setting("preferences", "large text")
    store.put_car("Léa", ALL_CARS[-1])
    sides = store.add(game_of()).sides
    store.back_up_if_due()
    store.close()
    store.path.write_bytes(b"ruin")
    store.restore()
    assert (store.setting("preferences"), store.cars(sides)[0]) == ("large text", ALL_CARS[-1])


@pytest.mark.parametrize("table", ["settings", "shelf", "bodies", "games", "games_by_start"])
def test_restoring_finds_one_damaged_page_and_keeps_undo(store, game, table):
    wreck(store, table)
    report = store.restore()
    assert (report.back, report.lost, store.damage_report) == (1, 0, None)
    assert (store.current_id(), store.undo(game).hands) == (game.id, ())


def test_restoring_mends_one_game_exactly_if_a_backup_has_its_last_state(store, game):
    spoil(store, b'"points":[650', b'"points":[750')
    assert store.restore() == (1, 0, 0, 0)
    assert (store.get(game.id), ids(store, deleted=True)) == (game, [])
    assert (store.steps(game.id).undo, store.restore()) == ("save_hand", None)


def test_restoring_says_that_a_game_is_an_earlier_state_and_keeps_the_damaged_one(store, game):
    play(store, game, 987, 2)
    spoil(store, b'"points":[987', b'"points":[988')
    assert store.restore() == (1, 1, 0, 0)
    assert (store.get(game.id), store.current_id()) == (game, game.id)
    assert (len(ids(store, deleted=True)), store.restore()) == (1, None)


@pytest.mark.parametrize("whole_page", [False, True])
def test_restoring_counts_a_game_that_no_backup_has(store, game, whole_page):
    store.add(game_of(hands=[(987, 2)]))
    if whole_page:
        wreck(store, "bodies")
    else:
        spoil(store, b'"points":[987', b'"points":[988')
    assert store.restore().lost == 1


@pytest.mark.parametrize(("backed_up", "incomplete"), [(True, 0), (False, 1)])
def test_restoring_mends_an_undo_step_or_says_that_it_cannot(store, game, backed_up, incomplete):
    store.change(game.id, "delete_hand", lambda now: now.changed(hands=()))
    if backed_up:
        store.back_up_if_due()
    spoil(store, b'"points":[650', b'"points":[750')
    assert store.restore() == (0, 0, 0, incomplete)


def test_a_lost_page_of_the_list_keeps_the_bin_and_the_home_screen(store):
    first, second, deleted = (store.add(game_of(started_at="2020-01-01")) for _ in range(3))
    play(store, first, 1, 1)
    store.delete(deleted.id)
    store.close()
    [(page,)] = sql(store.path, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    with store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert store.restore().back == 2
    assert (set(ids(store)), ids(store, deleted=True)) == ({first.id, second.id}, [deleted.id])
    assert store.current_id() == first.id


def test_damage_that_the_restore_itself_meets_needs_no_second_one(store):
    game = store.add(game_of(hands=[(1, 2)]))
    spoil(store, b"biggest_win INTEGER", b"biggest_wen INTEGER")
    assert (store.restore().back, store.get(game.id), store.damage_report) == (1, game, None)
