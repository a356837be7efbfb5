"""Games that travel between a computer (`store`) and a phone."""

import random
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import read_archive, translator
from scorekeeper.games import edits, versions
from scorekeeper.games.archive import Archive
from scorekeeper.games.favourites import Favourite, HouseRules
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.store import Store, favourites, rows
from tests import strategies
from tests.samples import DATA
from tests.store.plays import counts, game_of, ids, play, points_of, refused, spoil


def arrive(store, *games, **options):
    """What became of the games, as `{"added": 1}`."""
    report = store.import_archives([Archive(games=games)], **options)
    return counts(report)


def typed(*hands, **fields):
    """A file that somebody keeps in a text editor: an id, no lineage, and today's dates."""
    return game_of(hands=hands, id="typed", **fields)


@pytest.fixture
def game(store, phone):
    """On both devices, with one hand."""
    game = play(store, store.add(game_of()), 1, 1)
    arrive(phone, game)
    return game


@pytest.fixture
def apart(store, phone, game):
    """The computer's version and the phone's, which waits on the computer for a choice."""
    mine, theirs = play(store, game, 2, 2), play(phone, game, 3, 3)
    assert arrive(store, theirs) == {"conflicts": 1}
    return mine, theirs


@settings(max_examples=15)
@given(st.lists(strategies.games(max_hands=3), max_size=3), strategies.rules())
def test_export_import_export_gives_the_same(games, rules):
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Path(folder, "old"), backups=False) as old,
        Store(Path(folder, "new"), backups=False) as new,
    ):
        old.put_house_rules(HouseRules(name="Ours", rules=rules))
        for game in games:
            old.add(game)
            old.change(game.id, "change_rules", lambda now: edits.change_rules(now, rules))
            old.put_favourite(Favourite(sides=game.sides, rules=rules, race=game.race))
        archive = old.export()
        carried = Archive.model_validate_json(archive.model_dump_json())
        assert new.import_archives([carried]).added == len(games)
        assert new.export() == archive
        assert new.import_archives([carried]).change is None
        assert new.export() == archive


def test_a_later_state_replaces_and_can_be_undone(store, phone, game):
    later = phone.change(game.id, "delete_hand", lambda now: edits.delete_hand(now, 0))
    assert arrive(store, later) == {"replaced": 1}
    assert (store.get(game.id), store.steps(game.id).undo) == (later, "import")
    assert points_of(store.undo(later)) == [(1, 1)]
    assert arrive(store, later) == {"unchanged": 1}


def test_an_earlier_state_changes_nothing_whatever_its_clock_says(store, game):
    later = play(store, game, 2, 2)
    assert arrive(store, game.changed(changed_at="2999-01-01T00:00:00Z")) == {"unchanged": 1}
    assert store.get(game.id) == later


def test_an_undo_is_a_later_state(store, phone, game):
    played = play(phone, game, 2, 2)
    arrive(store, played)
    assert arrive(store, phone.undo(played)) == {"replaced": 1}
    assert arrive(store, played) == {"unchanged": 1}
    assert points_of(store.get(game.id)) == [(1, 1)]


def test_a_hand_undone_here_and_built_on_there_is_a_conflict(store, phone, game):
    played = play(store, game, 2, 2)
    arrive(phone, played)
    store.undo(played)
    assert arrive(store, play(phone, game, 3, 3)) == {"conflicts": 1}


def test_a_hand_deleted_here_and_one_added_there_is_not_taken_for_an_edited_file(
    store, phone, game
):
    mine = store.change(game.id, "delete_hand", lambda now: edits.delete_hand(now, 0))
    theirs = play(phone, game, 2, 2)
    assert arrive(store, theirs) == arrive(phone, mine) == {"conflicts": 1}


def test_the_same_hand_entered_on_both_is_no_conflict(store, phone, game):
    play(store, game, 2, 2)
    assert arrive(store, play(phone, game, 2, 2)) == {"unchanged": 1}
    assert arrive(store, play(phone, game, 3, 3)) == {"replaced": 1}


def test_the_same_hands_reached_another_way_never_become_a_conflict(store, phone, game):
    play(store, game, 2, 2)
    phone.undo(play(phone, game, 9, 9))
    theirs = play(phone, game, 2, 2)
    assert arrive(store, theirs) == {"unchanged": 1}
    play(store, game, 3, 3)
    assert arrive(store, theirs) == {"unchanged": 1}


@pytest.mark.parametrize("seed", range(6))
def test_a_version_is_replaced_exactly_by_those_that_came_from_it(store, phone, game, seed):
    def state(game):
        return game.hands, game.lineage

    def drop_last_hand(now):
        return now.changed(hands=now.hands[:-1])

    chance, exported = random.Random(seed), [game]
    came_from = {state(game): set()}
    for _ in range(40):
        device = chance.choice([store, phone])
        before, move = device.get(game.id), chance.randrange(6)
        if move >= 3:
            theirs = chance.choice(exported[-3:])
            arrive(device, theirs)
            later = state(before) in came_from[state(theirs)]
            assert device.get(game.id) == (theirs if later else before)
            continue
        if move == 0:
            after = play(device, game, chance.randrange(2), 0)
        elif move == 1:
            after = device.change(game.id, "delete_hand", drop_last_hand)
        else:
            after = device.undo(before)
        if after != before:
            came_from[state(after)] = {state(before), *came_from[state(before)]}
            exported.append(after)


def test_a_typed_file_adds_nothing_twice_even_once_played_on(store):
    assert arrive(store, typed((1, 1))) == {"added": 1}
    assert arrive(store, typed((1, 1))) == {"unchanged": 1}
    play(store, typed(), 2, 2)
    assert arrive(store, typed((1, 1))) == {"unchanged": 1}


def test_a_typed_file_may_grow_to_its_end_and_keeps_its_first_date(store):
    hands = [(1, 1), (2, 2), (5000, 3)]
    first = typed(*hands[:1])
    arrive(store, first)
    assert arrive(store, typed(*hands[:2])) == {"replaced": 1}
    assert arrive(store, typed(*hands, ended=True)) == {"replaced": 1}
    store.change("typed", "delete_hand", lambda now: edits.delete_hand(now, 0))
    assert arrive(store, first, typed(*hands[:2])) == {"unchanged": 2}
    assert store.get("typed").started_at == first.started_at


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        ({"hands": [{"points": (1, 1)}, {"points": (2, 2)}]}, "replaced"),
        ({"hands": []}, "unchanged"),
        ({"hands": [{"points": (1, 9)}]}, "conflicts"),
        ({"hands": [{"points": (2, 2)}, {"points": (1, 1)}]}, "conflicts"),
        ({"hands": [], "rules": CLASSIC.changed(target=3000)}, "conflicts"),
        ({"ended": True}, "conflicts"),
    ],
)
def test_an_export_edited_by_hand(store, game, edit, outcome):
    assert arrive(store, game.changed(**edit)) == {outcome: 1}


def test_an_edited_export_never_overwrites_hands_played_since(store, game):
    mine = play(store, game, 2, 2)
    edited = game.changed(hands=[*game.hands, {"points": (3, 3)}])
    assert arrive(store, edited) == {"conflicts": 1}
    assert store.get(game.id) == mine


def test_a_conflict_keeps_both_waits_once_and_travels(store, apart, tmp_path):
    mine, theirs = apart
    assert arrive(store, theirs) == {"conflicts": 1}
    assert (store.conflicts(), ids(store)) == ([apart], [mine.id])
    assert store.export(mine.id).games == store.export().games == apart
    with Store(tmp_path / "third") as third:
        assert arrive(third, *apart) == {"added": 1, "conflicts": 1}
        assert third.export() == store.export()


def test_a_waiting_version_is_followed_by_its_later_states_only(store, phone, apart):
    mine, theirs = apart
    latest = play(phone, theirs, 4, 4)
    arrive(store, latest)
    assert arrive(store, theirs) == {"unchanged": 1}
    assert store.conflicts() == [(mine, latest)]


@pytest.mark.parametrize("other", [False, True])
@pytest.mark.parametrize("at_import", [False, True])
def test_a_choice_loses_neither_and_is_not_asked_again(store, phone, apart, other, at_import):
    chosen, passed_over = apart[::-1] if other else apart
    if at_import:
        outcome = arrive(store, apart[1], keep="theirs" if other else "mine")
        assert outcome == {"replaced" if other else "unchanged": 1}
    else:
        store.choose(store.conflicts()[0], other=other)
    assert store.get(chosen.id).hands == chosen.hands
    assert arrive(store, *apart) == {"unchanged": 2}
    assert "conflicts" not in arrive(phone, store.get(chosen.id))
    assert phone.get(chosen.id) == store.get(chosen.id)
    assert store.conflicts() == []
    [binned] = ids(store, deleted=True)
    store.undelete(binned)
    assert store.get(binned).hands == passed_over.hands


def test_a_choice_made_elsewhere_ends_the_conflict_here(store, phone, apart):
    arrive(phone, apart[0], keep="mine")
    assert arrive(store, *phone.export().games) == {"replaced": 1}
    assert store.conflicts() == []


def test_opposite_choices_on_two_devices_are_a_conflict(store, phone, apart):
    store.choose(store.conflicts()[0], other=False)
    arrive(phone, apart[0], keep="mine")
    assert arrive(store, *phone.export().games) == {"conflicts": 1}


def test_versions_made_to_agree_leave_nothing_to_choose(store, apart):
    mine, theirs = apart
    play(store, store.undo(mine), 3, 3)
    assert store.conflicts() == []
    play(store, mine, 4, 4)
    assert arrive(store, theirs) == {"unchanged": 1}


def test_a_choice_from_a_stale_screen_is_refused(store, apart):
    [rival] = store.conflicts()
    play(store, apart[0], 4, 4)
    with refused("stale"):
        store.choose(rival, other=True)


def test_importing_a_binned_game_brings_back_its_latest_state(store, game):
    latest = play(store, game, 2, 2)
    store.delete(game.id)
    assert arrive(store, game) == {"undeleted": 1}
    assert store.get(game.id) == latest


def test_importing_mends_an_unreadable_game_and_bins_the_damaged_bytes(store, game):
    spoil(store, b'"points":[1,1]', b'"points":[1,7]')
    with Store(store.folder) as reopened:
        assert arrive(reopened, game) == {"replaced": 1}
        assert reopened.get(game.id) == game
        assert [summary.readable for summary in reopened.summaries(deleted=True)] == [False]
        assert reopened.games_of("Léa") == [game.id]


def test_one_impossible_game_keeps_every_file_out(store, phone, game):
    before = store.export()
    good = Archive(games=[game_of(), play(phone, game, 2, 2)])
    with refused("impossible"):
        store.import_archives([good, Archive(games=[game_of(hands=[(1, 2, 3)])])])
    assert (store.export(), store.get(game.id)) == (before, game)


@pytest.mark.parametrize(("name", "second"), [("Ours", "Ours (2)"), ("W" * 60, "W" * 56 + " (2)")])
def test_house_rules_of_one_name_that_differ_are_both_kept(store, name, second):
    mine = HouseRules(name=name, rules=CLASSIC)
    theirs = mine.changed(rules=CLASSIC.changed(trip=500))
    store.put_house_rules(mine)
    added = [store.import_archives([Archive(house_rules=[theirs])]).house_rules for _ in "12"]
    assert (added, store.house_rules()) == ([1, 0], [mine, theirs.changed(name=second)])


def calls_to(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
    return calls


@pytest.mark.parametrize("name", ["Ours", "W" * 60])
def test_many_house_rules_of_one_name_cost_the_same_each(store, monkeypatch, name):
    many = [HouseRules(name=name, rules=CLASSIC.changed(trip=n)) for n in range(200)]
    lookups = calls_to(monkeypatch, favourites, "identity")
    added = [store.import_archives([Archive(house_rules=many)]).house_rules for _ in "12"]
    assert (added, store.house_rules()[-1].name[-7:]) == ([200, 0], f"{name[-1]} (200)")
    assert len(lookups) < 200 * 20


def test_house_rules_that_differ_only_by_their_race_are_both_kept(store):
    both = [HouseRules(name="Ours", rules=CLASSIC, race=race) for race in (700, 1500)]
    store.import_archives([Archive(house_rules=both)])
    kept = [(house.name, house.race) for house in store.house_rules()]
    assert kept == [("Ours", 700), ("Ours (2)", 1500)]


@pytest.mark.parametrize(
    ("keep", "outcome", "points", "binned"),
    [
        (None, {"added": 1, "conflicts": 99}, (0, 0), 0),
        ("mine", {"added": 1, "unchanged": 99}, (0, 0), 99),
        ("theirs", {"added": 1, "replaced": 1, "unchanged": 98}, (99, 0), 99),
    ],
)
def test_many_versions_of_one_game_cost_the_same_each(
    store, monkeypatch, keep, outcome, points, binned
):
    compared = calls_to(monkeypatch, versions, "compare")
    parsed = calls_to(monkeypatch, rows, "parsed")
    assert arrive(store, *(typed((n, 0)) for n in range(100)), keep=keep) == outcome
    assert len(compared) + len(parsed) < 100 * 25
    assert points_of(store.get("typed")) == [points]
    assert len(ids(store, deleted=True, limit=200)) == binned


def test_a_waiting_typed_file_is_followed_as_it_grows(store):
    arrive(store, typed((1, 1)), typed((2, 2)))
    assert arrive(store, typed((2, 2), (3, 3), (4, 4))) == {"conflicts": 1}
    assert arrive(store, typed((2, 2), (3, 3))) == {"unchanged": 1}
    assert [len(conflict.other.hands) for conflict in store.conflicts()] == [3]


def test_progress_counts_the_games_in_and_out(store):
    told = []
    archives = [Archive(games=[game_of(), game_of(), game_of()])]
    store.import_archives(archives, progress=lambda *step: told.append(step))
    store.export(progress=lambda *step: told.append(step))
    assert told == [(1, 3), (2, 3), (3, 3)] * 2


# Dates and titles

JULY_2024, JULY_2025, JULY_2026 = (datetime(y, 7, 14, tzinfo=UTC) for y in (2024, 2025, 2026))


def redate(store, game, date):
    return store.change(game.id, "change_details", lambda now: now.changed(started_at=date))


@pytest.mark.parametrize("details", [{"started_at": JULY_2025}, {"title": "Noël chez Mamie"}])
def test_a_new_date_or_title_is_undone_and_travels_like_any_change(store, phone, game, details):
    changed = store.change(game.id, "change_details", lambda now: now.changed(**details))
    assert changed == changed.changed(**details)
    assert (arrive(phone, changed), phone.get(game.id)) == ({"replaced": 1}, changed)
    assert arrive(phone, game) == arrive(store, game) == {"unchanged": 1}
    for device in (store, phone):
        undone = device.undo(changed)
        assert (undone.started_at, undone.title) == (game.started_at, "")
        redone = device.redo(undone)
        assert redone == redone.changed(**details)


def test_two_new_dates_are_a_conflict_until_one_is_chosen(store, phone, game):
    mine, theirs = redate(store, game, JULY_2025), redate(phone, game, JULY_2026)
    assert arrive(store, theirs) == {"conflicts": 1}
    store.undo(play(store, mine, 2, 2))
    store.choose(store.conflicts()[0], other=True)
    assert arrive(store, mine, theirs) == {"unchanged": 2}
    assert store.get(game.id).started_at == JULY_2026


@pytest.mark.parametrize("played", [False, True])
def test_a_date_corrected_in_a_typed_file_is_an_update_each_time(store, played):
    arrive(store, typed(started_at=JULY_2024))
    if played:
        play(store, typed(), 1, 1)
    for date in (JULY_2025, JULY_2026):
        assert arrive(store, typed(started_at=date)) == {"replaced": 1}
    assert arrive(store, typed(started_at=JULY_2024), typed()) == {"unchanged": 2}
    stored = store.get("typed")
    assert (stored.started_at, len(stored.hands)) == (JULY_2026, played)
    assert store.undo(stored).started_at == JULY_2025


def test_a_typed_file_whose_year_was_wrong(store):
    for name, outcome in (("1", "added"), ("2", "replaced"), ("1", "unchanged")):
        content = (DATA / "typed" / f"date-fix-{name}.json").read_bytes()
        assert arrive(store, *read_archive(content, translator("en")).games) == {outcome: 1}
    assert store.get("x").started_at.year == 2026


def test_a_year_corrected_in_an_export_is_an_update(store, game):
    date = game.started_at - timedelta(days=365)
    assert arrive(store, game.changed(started_at=date)) == {"replaced": 1}
    assert (arrive(store, game), store.get(game.id).started_at) == ({"unchanged": 1}, date)


def test_an_undated_file_imported_on_two_devices_is_one_game(store, phone):
    for device, time in ((store, "10:00:00.1"), (phone, "11:00:00.2")):
        arrive(device, typed(started_at=f"2026-01-01T{time}Z"))
        play(device, typed(), 1, 1)
    assert arrive(store, phone.get("typed")) == {"unchanged": 1}
