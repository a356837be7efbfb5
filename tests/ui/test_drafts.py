"""Half-entered hands and notices, on the real screens, with several phones at the table."""

import pytest

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.standings import standings
from scorekeeper.live import drafts
from scorekeeper.locale import Phrase
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from scorekeeper.ui import preferences
from tests.hosts.server import client
from tests.ui.user import User

pytestmark = pytest.mark.anyio
US, THEM = "Léa & Hugo", "Camille & Thomas"


def totals(store):
    return standings(store.get("example")).totals


@pytest.fixture
async def join(user, server):
    await server.sharing.start("example")

    async def join(route="/"):
        return await User.arrive(server, route, link=server.sharing.links.score)

    return join


async def test_an_abandoned_correction_is_in_sight_and_can_be_discarded(user, server, store):
    waiting = "A correction of hand 1 is not saved yet."
    await user.tap("Hand 1:…", "Correct", f"{THEM}:…", "675 km", "Back")
    assert user.shows(waiting)
    later = await User.arrive(server)
    assert later.shows(waiting)
    await later.tap("Discard this correction: Hand 1")
    assert not user.shows(waiting)
    await later.tap("Hand 1:…", "Correct", f"Safeties: 2, {THEM}", "Save")
    assert totals(store) == (2825, 2650)


ASKED = "Changes to this hand were made elsewhere, and not saved."
NAMED = (
    f"{US}: +700 points\n1,000 km, 3 safeties, 3 Coups Fourrés, "
    "in place of 1,000 km, 2 safeties, 1 Coup Fourré"
)


@pytest.mark.parametrize(("answer", "ours"), [("Drop", 2825), ("Keep", 3525)])
async def test_a_correction_left_by_somebody_else_is_named_and_asked_about(
    join, store, answer, ours
):
    first = await join("/game/example/correct/1")
    await first.tap(f"{US}:…", f"Coups Fourrés: 3, {US}", "Back")
    second = await join("/game/example/correct/1")
    await second.sees(ASKED, NAMED)
    assert "Save" not in second.buttons()
    await second.tap(f"{answer} these changes", f"{THEM}:…", "675 km", "Save")
    assert totals(store) == (ours, 2575)


async def test_changes_made_elsewhere_while_a_correction_is_open_are_asked_about_at_save(
    user, join, store
):
    await user.tap("Hand 1:…", "Correct")
    guest = await join("/game/example/correct/1")
    await guest.tap(f"{US}:…", f"Coups Fourrés: 3, {US}")
    await user.tap(f"{THEM}:…", "675 km", "Save")
    await user.sees(ASKED, NAMED)
    assert not user.shows("675 km")
    await user.tap("Drop these changes", "Save")
    assert totals(store) == (2825, 2575)


async def test_a_screen_is_not_asked_about_its_own_correction(user, store):
    await user.tap("Hand 1:…", "Correct", f"{THEM}:…", "675 km", "Back", "Correct")
    await user.tap("Discard this correction", "Undo", "Save")
    assert totals(store) == (2825, 2575)


@pytest.fixture
async def passed_back(user, server, store, tmp_path):
    """Hand 3 is begun here, and then saved on the phone that the game was passed to."""
    await user.tap("Score hand 3", "500 km", "250 km", "Back")
    with Store(tmp_path / "phone", backups=False) as phone:
        phone.import_archives([Archive(games=[store.get("example")])])
        hand = Hand(sides=[{"km": 500}, {"km": 275}])
        phone.change("example", "save_hand", lambda game: edits.add_hand(game, hand))
        await server._table.write(lambda store: store.import_archives([phone.export()]))
    await user.sees("An entry from before hand 3 was never saved.")
    await user.tap("Score hand 4")
    await user.sees("This entry was begun before hand 3 was saved.", f"{US}: +500 points\n500 km")
    assert "Save" not in user.buttons()


async def test_an_entry_left_behind_does_not_come_back_as_the_next_hand(user, passed_back):
    await user.tap("Discard this entry")
    await user.sees(f"{US}: Distance?")


async def test_an_entry_left_behind_can_be_kept_on_purpose(user, store, passed_back):
    await user.tap("Keep it for hand 4", "Save")
    assert totals(store) == (3825, 3075)


async def test_a_guest_whose_hand_is_undone_keeps_her_entry_and_is_asked(user, join, store):
    await user.tap("Score hand 3", "500 km", "250 km", "Save")
    guest = await join("/game/example/correct/3")
    await guest.tap(f"I score for {THEM}", f"Safeties: 1, {THEM}")
    await user.tap("Undo")
    await guest.tap("Save")
    assert guest.shows("The hand that you are correcting is no longer in the game.")
    assert totals(store) == (2825, 2550)
    await guest.tap("Add it as a hand")
    assert totals(store) == (3325, 2900)


async def test_the_other_phones_are_told_how_a_draft_ended(user, join):
    guest = await join("/game/example/pad")
    await user.tap("Score hand 3", "500 km", "Discard this entry")
    assert guest.shows("That entry was discarded on another screen.")
    await guest.tap("Bring it back")
    assert user.shows("Total 500")
    await user.tap(f"{THEM}:…", "250 km", "Save")
    assert guest.shows("The hand was saved on another screen.")


async def test_a_guest_clears_only_his_side_and_his_undo_keeps_the_others(user, join):
    guest = await join("/game/example/pad")
    await user.tap("Score hand 3", "500 km")
    await guest.tap(f"{THEM}:…", "250 km", f"Clear the entry of {THEM}")
    assert (user.shows("Total 500"), user.shows("Total 250")) == (True, False)
    await user.tap(f"Safeties: 1, {US}")
    await guest.tap("Undo")
    assert (user.shows("Total 600"), user.shows("Total 250")) == (True, True)


async def test_a_guest_s_pad_aims_at_his_own_side_or_at_none(user, join, monkeypatch):
    await user.tap("Score hand 3", "500 km")
    guest = await join("/game/example/pad")
    assert guest.shows("Who are you scoring for?")
    assert "250 km" not in guest.buttons()
    await guest.tap(f"I score for {THEM}", "225 km", "200 km")
    assert (user.shows(f"{US}: 500 km"), user.shows(f"{THEM}: 200 km")) == (True, True)
    remembered = preferences.Preferences(own_side_name=THEM).model_dump_json()
    monkeypatch.setitem(client.ANSWERS, "get", remembered)
    reloaded = await join("/game/example/pad")
    await reloaded.sees(f"{THEM}: how far?")
    await reloaded.tap("250 km")
    assert (user.shows(f"{US}: 500 km"), user.shows(f"{THEM}: 250 km")) == (True, True)


async def test_ending_a_game_asks_about_a_half_entered_hand_and_tells_the_guest(user, join, store):
    guest = await join("/game/example/pad")
    await guest.tap(f"{THEM}:…", "250 km")
    await user.tap("Menu", "End the game now")
    assert user.shows("Hand 3 is half entered.")
    assert not store.get("example").ended
    await user.tap("End the game all the same")
    assert guest.shows("The host has ended the game. What was entered here is not counted.")
    assert user.shows("Hand 3 is half entered.")
    await guest.tap("Hand 1:…")
    assert not {"Correct", "Insert a forgotten hand before this one"} & set(guest.buttons())


@pytest.mark.parametrize(
    "taps",
    [
        ["Hand 1:…", "Correct", "Save"],
        ["Menu", "Players and dealer", f"Edit: {US}", "Save"],
    ],
)
async def test_no_change_is_not_called_saved_and_offers_no_undo(user, taps):
    await user.tap("Score hand 3", "500 km", "250 km", "Save", *taps)
    assert user.shows("Nothing was changed.")
    assert not user.shows("saved.")
    assert "Undo" not in user.buttons()


async def test_half_a_distance_is_not_saved_as_the_old_one(user, server, store):
    small = await User.arrive(server, "/game/example/correct/1", width=320, height=568)
    await small.tap("600 to 675 km", "Save")
    assert small.shows("Not saved yet. Tap the exact distance first.")
    await small.tap(f"{THEM},…", f"Safeties: 2, {THEM}")
    assert small.shows("Enter the distance for Léa and Hugo.")
    assert "Save" not in small.buttons()
    assert totals(store) == (2825, 2550)


@pytest.mark.parametrize(("route", "key"), [("pad", "500 km"), ("live", f"50 km, {US}")])
async def test_an_entry_that_the_disk_refuses_is_said_to_be_at_risk(
    user, store, monkeypatch, route, key
):
    def refuse(*_):
        raise Failure("disk_full", Phrase("The disk is full."))

    monkeypatch.setattr(drafts, "RETRY_DELAY", 0.05)
    warning = "This entry will be lost if the app closes. The disk is full."
    await user.go(f"/game/example/{route}")
    with monkeypatch.context() as full:
        full.setattr(store, "put_draft", refuse)
        await user.tap(key)
        await user.sees(warning)
    while user.shows(warning):
        await user.client.read()
