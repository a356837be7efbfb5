"""The life of a hand being entered, with no screen."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game, Side
from scorekeeper.live import drafts
from scorekeeper.live.drafts import DraftEnded, DraftSlot, GameEnded, Outdated
from scorekeeper.live.seat import Forbidden, Seat
from scorekeeper.live.table import Table
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Stale, Store

pytestmark = pytest.mark.anyio
GAME = "game"


def hand(*distances):
    return {"sides": [{"km": km} for km in distances]}


@pytest.fixture
def open_table(tmp_path):
    """Each call is another process, or a restart. The game has hands of 100, 200 and 300 km."""
    stores = []

    def open_table(**options):
        stores.append(Store(tmp_path, backups=False))
        table = Table(stores[-1], **options)
        table.shared_game = GAME
        return table

    sides = [{"players": ["Ana"]}, {"players": ["Ben"]}]
    hands = [hand(100, 25), hand(200, 25), hand(300, 25)]
    open_table().store.add(Game(id=GAME, race=700, sides=sides, hands=hands))
    yield open_table
    for store in stores:
        store.close()


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def host(table):
    return Seat(table)


@pytest.fixture
def guest(table):
    return Seat(table, "score")


def at(seat, purpose, number):
    return seat.draft(GAME, DraftSlot(purpose, seat.scored(GAME).hand_ids[number - 1]))


def enter(seat, draft, *distances):
    """None leaves a side as it is."""
    for side, km in enumerate(distances):
        if km is not None:
            seat.edit_draft(draft, lambda entry, side=side, km=km: entry.with_km(side, km))
    return seat.draft_now(draft)


def played(table):
    return [one.sides[0].km for one in table.store.get(GAME).hands]


def entered(draft):
    return [entry.facts.km for entry in draft.entry.entries]


async def test_a_correction_follows_its_hand_when_an_earlier_one_is_deleted(table, host, guest):
    draft = enter(guest, at(guest, "correct", 2), 250)
    await host.table.delete_hand(host.scored(GAME), 0)
    assert (await guest.save_draft(draft)).position == 0
    assert played(table) == [250, 300]


async def test_a_correction_follows_its_hand_past_an_insert_and_its_undo(table, host, guest):
    draft = enter(guest, at(guest, "correct", 2), 250)
    inserted = await host.save_draft(enter(host, at(host, "insert", 1), 50, 25))
    assert guest.draft_now(draft).position == 2
    await host.table.step(inserted.step.game, back=True)
    await guest.save_draft(draft)
    assert played(table) == [100, 250, 300]


async def test_of_two_equal_hands_the_one_meant_is_the_one_deleted(table, host, guest):
    await host.save_draft(enter(host, host.draft(GAME), 300, 25))
    draft = enter(guest, at(guest, "correct", 4), 400)
    await host.table.delete_hand(host.scored(GAME), 2)
    await guest.save_draft(draft)
    assert played(table) == [100, 200, 400]


async def test_a_correction_of_a_deleted_hand_waits_and_overwrites_no_other(table, host, guest):
    draft = enter(guest, at(guest, "correct", 2), 250)
    deleted = await host.table.delete_hand(host.scored(GAME), 1)
    with pytest.raises(Outdated, match="no longer in the game"):
        await guest.save_draft(draft)
    await host.table.step(deleted.game, back=True)
    assert not guest.draft_now(draft).is_outdated
    await host.table.step(host.scored(GAME).game, back=False)
    await guest.save_draft(guest.draft_now(draft), anyway=True)
    assert played(table) == [100, 250, 300]


async def test_a_hand_changed_again_after_the_warning_is_asked_about_again(table, host, guest):
    first = await host.save_draft(enter(host, at(host, "correct", 2), 225))
    draft = enter(guest, at(guest, "correct", 2), 250)
    await host.table.step(first.step.game, back=True)
    with pytest.raises(Outdated, match="Hand 2 was changed") as warned:
        await guest.save_draft(draft)
    other = host.scored(GAME).game.hands[0].facts
    await host.table.change(GAME, "correct_hand", lambda game: edits.correct_hand(game, 1, other))
    with pytest.raises(Outdated):
        await guest.save_draft(warned.value.draft, anyway=True)


@pytest.mark.parametrize(("deleted", "left"), [(0, [200, 50, 300]), (2, [100, 200, 50])])
async def test_a_half_entered_insert_outlasts_a_deleted_hand(table, host, deleted, left):
    draft = enter(host, at(host, "insert", 3), 50)
    await host.table.delete_hand(host.scored(GAME), deleted)
    assert [entered(one) for one in host.waiting_drafts(GAME)] == [[50, None]]
    await host.save_draft(enter(host, draft, None, 25))
    assert played(table) == left


async def test_a_hand_keeps_its_id_through_an_import(table, host, tmp_path):
    draft = enter(host, at(host, "correct", 2), 250)
    with Store(tmp_path / "phone", backups=False) as phone:
        phone.import_archives([Archive(games=[host.scored(GAME).game])])
        phone.change(GAME, "delete_hand", lambda game: edits.delete_hand(game, 0))
        phone.change(GAME, "save_hand", lambda game: edits.add_hand(game, draft.saved))
        await host.write(lambda store: store.import_archives([phone.export()]))
    await host.save_draft(draft)
    assert played(table) == [250, 300, 200]


async def test_a_side_that_joins_does_not_outdate_a_correction(table, host):
    draft = enter(host, at(host, "correct", 2), 250)
    await host.table.change(
        GAME, "change_sides", lambda game: edits.add_side(game, Side(players=["C"]))
    )
    await host.save_draft(host.draft_now(draft))
    assert [side.absent for side in table.store.get(GAME).hands[1].sides] == [False, False, True]


async def test_saving_no_change_writes_no_step(table, host):
    draft = enter(host, enter(host, at(host, "correct", 1), 500), 100)
    assert host.waiting_drafts(GAME) == []
    assert await host.save_draft(draft) is None
    assert await host.table.change(GAME, "change_rules", lambda game: game.changed()) is None
    assert host.scored(GAME).steps == (None, None)


async def test_an_undo_takes_back_its_own_step_or_none(table, host):
    mine = await host.save_draft(enter(host, host.draft(GAME), 400, 25))
    await host.save_draft(enter(host, host.draft(GAME), 500, 25))
    with pytest.raises(Failure):
        await host.table.step(mine.step.game, back=True)
    assert played(table) == [100, 200, 300, 400, 500]


async def test_two_tabs_add_to_one_draft_and_save_only_what_was_seen(open_table):
    tables = open_table(), open_table()
    one, other = map(Seat, tables)
    mine, theirs = enter(one, one.draft(GAME), 400, 25), enter(other, other.draft(GAME), None, 75)
    for table in tables:
        await table.drafts.flush()
    with pytest.raises(Stale):
        await one.save_draft(mine)
    assert entered(one.draft_now(mine)) == entered(other.draft_now(theirs)) == [400, 75]


async def test_a_late_tap_does_not_bring_back_a_saved_hand_and_is_owned_up_to(open_table):
    late = open_table()
    one, other = Seat(open_table()), Seat(late)
    theirs = enter(other, other.draft(GAME), 75)
    await one.save_draft(enter(one, one.draft(GAME), 400, 25))
    await late.drafts.flush()
    with pytest.raises(DraftEnded, match="saved on another screen, without your last change"):
        other.draft_now(theirs)
    assert open_table().drafts.waiting(GAME) == []


async def test_a_draft_whose_write_failed_is_written_later_and_once(open_table, monkeypatch):
    refusals = [Failure("disk_full", Phrase("The disk is full."))]

    @asynccontextmanager
    async def writing():
        if refusals:
            raise refusals.pop()
        yield

    monkeypatch.setattr(drafts, "RETRY_DELAY", 0)
    table = open_table(writing=writing)
    table.drafts.edit(table.drafts.at(GAME), lambda entry: entry.with_card_laid(0, 100))
    await table.drafts.flush()
    assert table.drafts.unwritten_because.code == "disk_full"
    async with asyncio.timeout(30):
        while table.drafts.unwritten_because:
            await asyncio.sleep(0)
    assert entered(open_table().drafts.at(GAME)) == [100, None]


async def test_a_discard_is_told_and_its_undo_keeps_what_came_since(host, guest):
    draft = enter(host, host.draft(GAME), 400, 25)
    with pytest.raises(Forbidden):
        await guest.discard_draft(draft)
    await host.discard_draft(draft)
    with pytest.raises(DraftEnded, match="discarded"):
        guest.draft_now(draft)
    enter(guest, guest.draft(GAME), None, 75)
    host.bring_back_draft(draft)
    assert entered(host.draft(GAME)) == [400, 75]


@pytest.mark.parametrize("purpose", ["insert", "correct"])
async def test_a_guest_cannot_change_a_game_that_was_ended_meanwhile(open_table, guest, purpose):
    draft = enter(guest, at(guest, purpose, 1), 0, 700)
    elsewhere = open_table()
    await elsewhere.change(GAME, "end_game", lambda game: game.changed(ended=True))
    with pytest.raises(GameEnded):
        await guest.save_draft(draft)
    assert played(elsewhere) == [100, 200, 300]


def format_1(purpose, position, base, km):
    entries = [{"facts": {"km": km}}, {"facts": {"km": 25}}]
    fields = {"id": "x", "purpose": purpose, "position": position, "base": base, "race": 700}
    return json.dumps({**fields, "entries": entries})


async def test_drafts_filed_under_a_position_find_their_hand(table, host):
    put = table.store.put_draft
    put(GAME, "add", format_1("add", 3, None, 400))
    put(GAME, "correct-2", format_1("correct", 2, hand(200, 25), 250))  # it has moved up since
    put(GAME, "correct-0", format_1("correct", 0, hand(675, 25), 650))  # it has gone since
    put(GAME, "insert-2", format_1("insert", 2, hand(300, 25), 275))
    put(GAME, "insert-9", "damaged")
    waiting = host.waiting_drafts(GAME)
    assert [(one.position, one.is_outdated, entered(one)[0]) for one in waiting] == [
        (0, True, 650),
        (1, False, 250),
        (2, False, 275),
        (3, False, 400),
    ]
    for draft in waiting[1:]:
        await host.save_draft(draft)
    assert (played(table), len(host.waiting_drafts(GAME))) == ([100, 250, 275, 300, 400], 1)


async def test_a_draft_stored_by_the_last_release_opens_after_those_that_ended(table, host):
    entry = {"race": 700, "entries": [{"facts": {"km": 700}}, {}], "delayed_action": True}
    table.store.put_draft(
        GAME, "add:", json.dumps({"place": ["add", ""], "ends": "ssd", "entry": entry})
    )
    draft = host.draft(GAME)
    assert (draft.serial, draft.is_outdated, draft.entry.hand().delayed_action) == (3, False, True)
    with pytest.raises(DraftEnded, match="discarded"):
        host.draft_now(draft._replace(serial=2))


async def test_the_next_hand_is_overtaken_only_by_a_new_last_hand(table, host):
    draft = enter(host, host.draft(GAME), 400, 25)
    await host.save_draft(enter(host, at(host, "insert", 3), 50, 25))
    await host.save_draft(enter(host, at(host, "correct", 4), 325))
    assert not host.draft_now(draft).is_outdated
    await table.change(GAME, "save_hand", lambda game: edits.add_hand(game, draft.entry.hand()))
    with pytest.raises(Outdated, match="begun before hand 5"):
        await host.save_draft(draft)


async def tapped_back(host):
    """Hand 2 becomes a Safe Trip. Then a slip in its correction is mended, and the pad is left."""
    safe_trip = Hand(**hand(700, 25), safe_trip=True)
    step = await host.table.change(
        GAME, "correct_hand", lambda g: edits.correct_hand(g, 1, safe_trip)
    )
    enter(host, enter(host, at(host, "correct", 2), None, 50), None, 25)
    assert host.waiting_drafts(GAME) == []
    return step


async def test_a_correction_that_changes_nothing_does_not_outlast_its_hand(host):
    await tapped_back(host)
    await host.table.delete_hand(host.scored(GAME), 1)
    assert host.waiting_drafts(GAME) == []


async def test_a_correction_that_changes_nothing_follows_its_hand_through_an_undo(table, host):
    await host.table.step((await tapped_back(host)).game, back=True)
    assert (host.waiting_drafts(GAME), entered(at(host, "correct", 2))) == ([], [200, 25])
    await host.save_draft(enter(host, at(host, "correct", 2), None, 75))
    assert table.store.get(GAME).hands[1].facts == Hand(**hand(200, 75))


async def test_a_write_that_fails_halfway_leaves_nothing(table, host):
    def work(store):
        store.delete(GAME)
        store.get(GAME)

    with pytest.raises(Failure):
        await host.write(work)
    assert played(table) == [100, 200, 300]
