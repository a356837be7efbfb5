"""Devices kept level: the table of docs/programmers/sync.md, and what can go wrong."""

import json
import os
import random
import shutil
from contextlib import suppress
from datetime import timedelta

import pytest

from scorekeeper import read_archive, translator
from scorekeeper.files.foreign import Choices
from scorekeeper.files.importing import read_whole
from scorekeeper.files.writer import archive_json
from scorekeeper.games import edits, versions
from scorekeeper.games.archive import Archive
from scorekeeper.games.cars import ALL_CARS, Car
from scorekeeper.games.dates import now
from scorekeeper.games.failure import Failure
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Side
from scorekeeper.live import imports
from scorekeeper.live.seat import Seat
from scorekeeper.live.sync import sync
from scorekeeper.live.table import Table
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store
from tests.store.plays import counts, game_of, ids, play, points_of, python, refused

pytestmark = pytest.mark.anyio
t = translator("en")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def devices(tmp_path):
    stores = [Store(tmp_path / name, backups=False) for name in ("laptop", "phone", "tablet")]
    for store in stores:
        store.open()
        store._db.execute("PRAGMA synchronous = OFF")  # these tests cut no power
    yield stores
    for store in stores:
        store.close()


@pytest.fixture
def level(devices, folder):
    """Two rounds of sync. A third then has nothing to write."""

    def level():
        for store in devices * 2:
            assert sync(store, folder, t).remarks == ()
        assert not any(sync(store, folder, t).written for store in devices)

    return level


@pytest.fixture
def game(devices, level):
    """On every device, with one hand."""
    game = play(devices[0], devices[0].add(game_of("Zoe", "Hugo", id="game")), 1, 1)
    level()
    return game


def book_of(store):
    return archive_json(store.book())


def found_in(book):
    return read_whole(book, t, Choices())


def test_a_game_added_or_changed_is_the_same_on_the_others(devices, level, game):
    later = play(devices[1], game, 2, 2)
    level()
    assert [store.get("game") for store in devices] == [later] * 3


def test_changed_on_two_both_wait_and_one_choice_settles_it_everywhere(devices, level, game):
    laptop, phone, _ = devices
    play(laptop, game, 2, 2)
    play(phone, game, 3, 3)
    level()
    assert [len(store.conflicts()) for store in devices] == [1, 1, 1]
    phone.choose(phone.conflicts()[0], other=False)
    level()
    for store in devices:
        assert (points_of(store.get("game")), store.conflicts()) == ([(1, 1), (3, 3)], [])
        assert [binned.totals for binned in store.summaries(deleted=True)] == [(3, 3)]


def test_opposite_choices_wait_again(devices, level, game):
    for points, store in enumerate(devices[:2]):
        play(store, game, points, points)
    level()
    for store in devices[:2]:
        store.choose(store.conflicts()[0], other=False)
    level()
    assert [len(store.conflicts()) for store in devices] == [1, 1, 1]


def test_deleted_is_in_every_bin_and_brought_back_is_back_everywhere(devices, level, game):
    devices[0].delete("game")
    level()
    assert [ids(store, deleted=True) for store in devices] == [["game"]] * 3
    devices[2].undelete("game")
    level()
    assert [ids(store) for store in devices] == [["game"]] * 3
    devices[1].delete("game")
    level()
    assert [ids(store) for store in devices] == [[]] * 3


@pytest.mark.parametrize("erased", [False, True])
def test_a_game_changed_meanwhile_outlasts_its_deletion(devices, level, game, erased):
    devices[0].delete("game")
    if erased:
        devices[0].erase("game")
    later = play(devices[1], game, 2, 2)
    level()
    assert [store.get("game") for store in devices] == [later] * 3


def test_bringing_back_beats_a_deletion_that_did_not_know_of_it(devices, level, game):
    laptop, phone, _ = devices
    laptop.delete("game")
    laptop.undelete("game")
    for act in (phone.delete, phone.undelete, phone.delete):
        act("game")
    level()
    assert [ids(store) for store in devices] == [["game"]] * 3


def test_erased_is_in_the_other_bins_and_never_refills_its_own(devices, level, game):
    play(devices[0], game, 2, 2)
    devices[0].delete("game")
    devices[0].erase("game")
    level()
    assert [ids(store, deleted=True) for store in devices] == [[], ["game"], ["game"]]
    assert [ids(store) for store in devices] == [[]] * 3


def test_a_rename_reaches_games_that_arrive_later_and_is_no_conflict(devices, level, game):
    laptop, phone, tablet = devices
    laptop.rename_player("Zoe", "Zoé")
    play(phone, game, 2, 2)
    tablet.add(game_of("Zoe", "Ana", id="late"))
    tablet.put_favourite(edits.favourite_of(game))
    level()
    for store in devices:
        assert (sorted(store.games_of("Zoé")), store.conflicts()) == (["game", "late"], [])
        assert points_of(store.get("game")) == [(1, 1), (2, 2)]
        assert [favourite.sides[0].name for favourite in store.favourites()] == ["Zoé"]


def test_a_rename_that_is_undone_is_undone_everywhere(devices, level, game):
    change = devices[0].rename_player("Zoe", "Zoé")
    level()
    devices[0].take_back(change)
    level()
    assert [store.get("game").sides[0].name for store in devices] == ["Zoe"] * 3


def test_of_names_and_cars_chosen_apart_a_fixed_order_decides(devices, level, game):
    laptop, phone, _ = devices
    laptop.add(game_of("Zoe", "Ana"))
    laptop.rename_player("Zoe", "Zoa")
    phone.rename_player("Zoe", "Zoé")
    for car in (Car(5, 5), Car(1, 1), Car(2, 2)):
        laptop.put_car("Hugo", car)
    phone.put_car("Hugo", Car(3, 3))
    level()
    for store in devices:
        assert [player.name for player in store.players()] == ["Ana", "Hugo", "Zoé"]
        assert store.player("Hugo").car == Car(3, 3)
    laptop.put_car("Hugo", Car(0, 0))
    level()
    assert {store.player("Hugo").car for store in devices} == {Car(0, 0)}


@pytest.mark.parametrize(("picks", "renames"), [(0, 1), (1, 0)])
def test_a_car_picked_during_a_rename_elsewhere_follows_it(devices, level, game, picks, renames):
    devices[0].put_car("Hugo", Car(3, 3))
    level()
    devices[picks].put_car("Hugo", Car(0, 0))
    devices[renames].rename_player("Hugo", "Hugues")
    level()
    assert {store.player("Hugues").car for store in devices} == {Car(0, 0)}


def test_house_rules_of_one_name_are_both_kept_and_do_not_multiply(devices, level):
    for trip, store in enumerate(devices):
        store.put_house_rules(HouseRules(name="Ours", rules=CLASSIC.changed(trip=trip)))
    level()
    assert [len(store.house_rules()) for store in devices] == [3, 3, 3]


def test_a_copied_data_folder_writes_a_file_of_its_own(devices, folder, game, tmp_path):
    with Store(shutil.copytree(devices[0].folder, tmp_path / "copy")) as copy:
        play(copy, game, 2, 2)
        before = {path: path.read_bytes() for path in folder.iterdir()}
        assert sync(copy, folder, t).written
    assert {path: path.read_bytes() for path in before} == before
    assert len(list(folder.iterdir())) == 4


def test_a_clone_of_the_whole_disk_is_noticed_and_left_its_file(devices, folder, game):
    laptop = devices[0]
    original = laptop.path.read_bytes()
    play(laptop, game, 2, 2)
    sync(laptop, folder, t)
    laptop.close()
    laptop.path.write_bytes(original)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    laptop.add(game_of())
    assert counts(sync(laptop, folder, t).taken) == {"replaced": 1}
    assert {path: path.read_bytes() for path in before} == before


def test_other_files_are_left_alone_without_a_word(devices, folder):
    other = {
        "export.json": archive_json(Archive(games=[game_of()])),
        "novel.json": b'{"book": {"title": "Germinal"}}',
        "notes.txt": b"\xff\x00",
    }
    for name, content in other.items():
        (folder / name).write_bytes(content)
    (folder / "a folder.json").mkdir()
    assert (sync(devices[0], folder, t).remarks, ids(devices[0])) == ((), [])
    assert {name: (folder / name).read_bytes() for name in other} == other


def test_a_book_cut_at_any_byte_loses_nothing_and_is_mended(devices, folder):
    laptop, phone, _ = devices
    game = play(laptop, laptop.add(game_of()), 1, 1)
    sync(laptop, folder, t)
    [path] = folder.iterdir()
    whole = path.read_bytes()
    for size in range(len(whole.rstrip())):
        path.write_bytes(whole[:size])
        report = sync(phone, folder, t)
        assert (len(report.remarks), counts(report.taken)) == (1, {}), size
    assert path.name in report.remarks[0]
    assert sync(laptop, folder, t).written
    sync(phone, folder, t)
    assert phone.get(game.id) == game


@pytest.mark.parametrize(
    "spoilt",
    [
        {"index": [[]]},
        {"index": [["game", 1, 10**30]]},
        {"bin": [{"sides": []}]},
        {"choices": [{"kind": "name", "subject": "zoe", "token": "x", "value": "a\nb"}]},
        {"choices": [{"kind": "car", "subject": "\ud800", "token": "x", "value": "picked"}]},
    ],
)
def test_a_book_that_makes_no_sense_is_passed_over(devices, folder, game, spoilt):
    fields = json.loads(book_of(devices[0]))
    fields["book"] |= spoilt
    (folder / "sent.txt").write_text(json.dumps(fields))
    assert len(sync(devices[1], folder, t).remarks) == 1
    assert devices[1].get("game") == game


def test_a_missing_folder_is_told_and_not_created(devices, folder):
    with refused("no_folder"):
        sync(devices[0], folder / "unplugged", t)
    assert list(folder.iterdir()) == []


def test_a_folder_that_refuses_the_book_is_told_and_what_came_in_stays(devices, folder, game):
    laptop, phone, _ = devices
    later = play(laptop, game, 2, 2)
    sync(laptop, folder, t)
    obstacles = [path.with_name(f".{path.name}.part") for path in folder.iterdir()]
    for path in obstacles:
        path.mkdir()
    with refused("unwritable"):
        sync(phone, folder, t)
    assert phone.get("game") == later
    for path in obstacles:
        path.rmdir()
    assert sync(phone, folder, t).written


@pytest.mark.slow
def test_a_sync_killed_at_any_point_loses_nothing(devices, folder, game, tmp_path):
    laptop, phone, _ = devices
    play(laptop, game, 2, 2)
    laptop.rename_player("Zoe", "Zoé")
    sync(laptop, folder, t)
    phone.add(game_of(id="own"))
    phone.close()
    program = "import sys; from tests.tools import kills; kills.syncs(*sys.argv[1:])"
    with python(program, phone.folder, folder, tmp_path) as process:
        assert process.wait() == 0
    killed = list(tmp_path.glob("killed-*"))
    assert len(killed) > 20
    for place in killed:
        with Store(place / "data", backups=False) as victim, Store(place / "new") as new:
            assert "own" in ids(victim)
            assert sync(victim, place / "shared", t).remarks == ()
            assert sync(new, place / "shared", t).remarks == ()
            assert len(list((place / "shared").iterdir())) == 3 + 2  # the copy, and `new`
            for store in (victim, new):
                assert (sorted(ids(store)), store.games_of("Zoé")) == (["game", "own"], ["game"])
                assert points_of(store.get("game")) == [(1, 1), (2, 2)]


# One log, imported on two devices

FIRST, SECOND, THIRD, NEW = (5275, 3950), (3000, 5100), (5300, 2850), (5050, 4000)


def take_log(store, *results, names="Léa,Hugo"):
    lines = [f"Date,{names}", *(f"2025-01-04,{first},{second}" for first, second in results)]
    found = read_whole("\n".join(lines).encode(), t, Choices(rows="games"))
    known = {name: player for name, player, _ in imports.match_names(store, found) if player}
    return counts(store.import_archives([imports.to_archive(store, found, known)]))


def assert_all_have(devices, *results):
    for store in devices:
        assert sorted(game.totals for game in store.summaries()) == sorted(results)
        assert (store.conflicts(), ids(store)) == ([], ids(devices[0]))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("log", [[FIRST], [FIRST, SECOND, THIRD]])
def test_a_row_put_in_above_on_another_device_is_one_more_game(devices, folder, level, log, first):
    take_log(devices[first], *log)
    take_log(devices[1 - first], NEW, *log)
    sync(devices[0], folder, t)
    assert counts(sync(devices[1], folder, t).taken).get("added", 0) == first
    level()
    assert_all_have(devices, NEW, *log)
    for store in devices:
        assert take_log(store, NEW, *log) == {"unchanged": len(log) + 1}


def test_a_row_deleted_before_its_log_meets_a_shorter_one_stays_deleted(devices, level):
    laptop, phone, _ = devices
    take_log(laptop, NEW, FIRST)
    laptop.delete(ids(laptop)[-1])
    take_log(phone, FIRST)
    level()
    assert_all_have(devices, FIRST)


def test_a_row_and_a_game_from_another_devices_notebook_count_once(devices, level):
    take_log(devices[0], FIRST)
    devices[1].add(game_of("Léa", "Hugo", id="notebook", result=FIRST, started_at="2025-01-04"))
    level()
    assert [ids(store) for store in devices] == [["notebook"]] * 3


def test_a_log_respelt_on_another_device_counts_once(devices, level):
    take_log(devices[0], FIRST, SECOND)
    take_log(devices[1], FIRST, SECOND, names="Lea,Hugo")
    level()
    assert_all_have(devices, FIRST, SECOND)


def test_a_log_under_a_name_and_under_what_it_became_counts_once(devices, level):
    take_log(devices[0], FIRST)
    devices[0].rename_player("Hugo", "Hugues")
    level()
    take_log(devices[1], FIRST, SECOND)
    take_log(devices[2], FIRST, SECOND, names="Léa,Hugues")
    level()
    assert_all_have(devices, FIRST, SECOND)


def test_two_equal_games_that_one_device_knew_of_stay_two(devices, level):
    devices[0].add(game_of("Léa", "Hugo", result=FIRST, started_at="2025-01-04"))
    level()
    take_log(devices[0], FIRST, FIRST)
    level()
    assert_all_have(devices, FIRST, FIRST)


def test_one_of_two_equal_rows_is_not_taken_for_a_row_that_moved(devices, level):
    take_log(devices[0], FIRST, FIRST)
    take_log(devices[1], NEW, FIRST)
    level()
    assert [len(store.conflicts()) for store in devices] == [1, 1, 1]


# A book that is passed by hand


async def test_a_book_restores_everything_and_is_a_copy(devices):
    laptop, phone, _ = devices
    for number, points in enumerate([(9, 1), (1, 9), (9, 2)]):
        laptop.add(game_of(id=f"{9 - number}", result=points, started_at="2025-01-04"))
    laptop.delete("7")
    laptop.put_car("Léa", Car(4, 2))
    laptop.put_favourite(edits.favourite_of(laptop.get("9")))
    assert laptop.last_copy() == (None, 2)
    report = await imports.import_found(Seat(Table(phone)), found_in(book_of(laptop)), {})
    assert (counts(report), report.they_lack) == ({"added": 2, "favourites": 1}, False)
    assert (book_of(phone), phone.league_table()) == (book_of(laptop), laptop.league_table())
    laptop.note_copy()
    assert laptop.last_copy().games_since == phone.last_copy().games_since == 0

    phone.take_back(report.change)
    assert phone.book().games == phone.book().book.bin == ()


@pytest.mark.parametrize("erased", [False, True])
async def test_an_old_backup_offers_back_what_was_deleted(devices, level, game, erased):
    laptop = devices[0]
    backup = found_in(book_of(laptop))
    laptop.delete("game")
    if erased:
        laptop.erase("game")
    level()
    seat = Seat(Table(laptop))
    report = await imports.import_found(seat, backup, {})
    assert (report.deleted_here, report.they_lack, ids(laptop)) == (("game",), True, [])
    await imports.import_found(seat, backup, {}, bring_back=True)
    level()
    assert [ids(store) for store in devices] == [["game"]] * 3


async def test_who_is_who_is_asked_once_and_the_answer_travels_back(devices):
    laptop, phone, _ = devices
    laptop.add(game_of("Zoé", "Hugo"))
    phone.add(game_of("Zoe", "Ana"))
    found = found_in(book_of(phone))
    assert imports.match_names(laptop, found) == [("Zoe", None, ("Zoé",)), ("Ana", None, ())]
    report = await imports.import_found(Seat(Table(laptop)), found, {"Zoe": "Zoé"})
    assert report.they_lack

    phone.add(game_of("Zoe", "Ana"))
    assert imports.match_names(laptop, found_in(book_of(phone))) == []
    back = found_in(book_of(laptop))
    assert [match.name for match in imports.match_names(phone, back)] == ["Hugo"]
    await imports.import_found(Seat(Table(phone)), back, {})
    assert len(phone.games_of("Zoé")) == 3


# Three devices at random

NAMES = ["Zoe", "Zoé", "Hugo", "Ana", "Max", "Léa"]


class Household:
    """Each hand has points of its own, so that it can be followed from device to device."""

    def __init__(self, devices, seed):
        self.devices = devices
        self.chance = random.Random(seed)
        self.saved, self.given_up = set(), set()
        self.books = []

    def new_hand(self):
        points = (len(self.saved), self.chance.choice([0, 5000]))
        self.saved.add(points)
        return Hand(points=points)

    def any_game(self, store, **options):
        return self.chance.choice(ids(store, limit=-1, **options) or ["none"])

    def start(self, store):
        day = self.chance.choice(["2025-01-04", "2025-01-05"])
        game = game_of(*self.chance.sample(NAMES, 2), id=f"g{self.chance.random()}", started_at=day)
        store.add(edits.add_hand(game, self.new_hand()).changed(ended=True))

    def play(self, store):
        play(store, store.get(self.any_game(store)), *self.new_hand().points)

    def end_or_reopen(self, store):
        store.change(self.any_game(store), "end_game", lambda now: now.changed(ended=not now.ended))

    def correct(self, store):
        game = store.get(self.any_game(store))
        if game.hands:
            self.given_up.add(game.hands[0].points)
            hand = self.new_hand()
            store.change(game.id, "correct_hand", lambda now: edits.correct_hand(now, 0, hand))

    def undo(self, store):
        before = store.get(self.any_game(store))
        self.given_up |= set(points_of(before)) - set(points_of(store.undo(before)))

    def delete(self, store):
        store.delete(self.any_game(store))

    def bring_back(self, store):
        store.undelete(self.any_game(store, deleted=True))

    def erase(self, store):
        game_id = self.any_game(store, deleted=True)
        erased = [game for game in store.book().book.bin if game.id == game_id]
        store.erase(game_id)
        self.given_up |= {points for game in erased for points in points_of(game)}

    def merge_names(self, store):
        old, new = self.chance.sample(NAMES, 2)
        if store.player(old) and not store.shared_game(old, new):
            change = store.rename_player(old, new)
            if self.chance.random() < 0.2:
                store.take_back(change)

    def choose_car(self, store):
        store.put_car(self.chance.choice(NAMES), self.chance.choice(ALL_CARS))

    def settle(self, store):
        for conflict in store.conflicts()[:1]:
            store.choose(conflict, other=self.chance.random() < 0.5)

    def send(self, store):
        self.books.append(read_archive(book_of(store), t))

    def receive(self, store):
        """Sometimes a book that is long out of date."""
        if self.books:
            store.import_archives([self.chance.choice(self.books[-6:])], source=None)

    def quiet_round(self):
        for store in self.devices:
            others = [
                read_archive(book_of(other), t) for other in self.devices if other is not store
            ]
            store.import_archives(self.chance.sample(others, 2), source=None)

    def hands_held(self):
        books = [store.book() for store in self.devices]
        games = [game for book in books for game in (*book.games, *book.book.bin)]
        return {points for game in games for points in points_of(game)}


ACTS = """start play play play end_or_reopen correct undo delete bring_back erase merge_names
choose_car settle settle send send send receive receive receive receive"""


def held(store):
    """Each device shows its own side of a conflict, so the players are those of every version."""
    games = set(store.export().games)
    names = {side.name for game in games for side in game.sides}
    return games, {name: store.cars([Side(players=[name])])[0] for name in names}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SYNC_SEEDS", "25"))))
def test_three_devices_at_random_end_level_and_lose_no_hand(devices, seed, monkeypatch):
    household = Household(devices, seed)
    chance = household.chance
    monkeypatch.setattr(versions, "now", lambda: now() + timedelta(days=chance.randint(-900, 900)))
    household.start(devices[0])
    household.quiet_round()
    for _ in range(80):
        with suppress(Failure):  # there was no game to do that to
            getattr(household, chance.choice(ACTS.split()))(chance.choice(devices))
    household.quiet_round()
    household.quiet_round()
    first, second, third = map(held, devices)
    assert first == second == third

    while any(store.conflicts() for store in devices):
        household.settle(chance.choice(devices))
        household.quiet_round()
        household.quiet_round()
    assert held(devices[0]) == held(devices[1]) == held(devices[2])
    assert devices[0].players() == devices[1].players() == devices[2].players()
    assert devices[0].league_table() == devices[1].league_table() == devices[2].league_table()
    assert household.saved - household.given_up <= household.hands_held()
