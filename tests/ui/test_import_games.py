import pytest

from scorekeeper.files.link import game_link
from scorekeeper.files.writer import archive_json
from scorekeeper.games.edits import add_hand
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from scorekeeper.ui.host import Device
from tests.files.reading import found, told
from tests.ui.user import User

pytestmark = pytest.mark.anyio

SITE = "https://scores.example/"
LOG = "Date\tLea\tCamile\tZoé\n04/01/2025\t5275\t3950\t\n01/02/2025\t4100\t\t5025\n"


def imported(store):
    return sorted(told(game) for game in store.export().games if game.id != "example")


async def paste(user, text):
    await user.go("/import")
    await user.type("Paste here", text)
    await user.tap("Read what I pasted")


async def tap_and_wait(user, name, text):
    await user.tap(name)
    await user.sees(text)
    await user.settle()


async def test_a_log_is_asked_about_matched_added_and_undone(user, store):
    await paste(user, LOG)
    await user.sees("Which day is it?", "04/01/2025")
    await tap_and_wait(user, "4 Jan 2025", "2 new games")
    await user.sees("Counted as Léa")
    await user.tap("Camile: Camille")
    assert imported(store) == []
    await tap_and_wait(user, "Add 2 games", "2 games added.")
    assert imported(store) == [
        "2025-01-04 Léa/Camille = 5275 3950",
        "2025-02-01 Léa/Zoé = 4100 5025",
    ]
    await tap_and_wait(user, "Undo", "The import was undone.")
    assert imported(store) == []


async def test_the_undo_outlasts_another_paste_and_another_visit(user, store, server):
    await paste(user, LOG.replace("04/01", "14/01"))
    await user.sees("2 new games")
    await tap_and_wait(user, "Add 2 games", "2 games added.")
    await paste(user, LOG.replace("04/01", "14/01"))
    await user.sees("Nothing new", "2 games are already here")
    await user.tap("Close")
    later = await User.arrive(server, "/import")
    await later.sees("Pasted text · 2 games")
    await tap_and_wait(later, "Undo the import", "The import was undone.")
    assert imported(store) == []
    assert "Undo the import" not in later.buttons()


async def test_two_names_of_one_game_cannot_be_one_player(user):
    await paste(user, "Léa;Hugot\n2200;750")
    await user.sees("1 new game")
    await user.tap("Hugot. New player", "Hugot: Léa")
    await user.sees("Léa is there twice")
    assert "Hugot. New player" in user.buttons()


async def test_the_roles_the_rows_and_the_rules_can_be_changed(user, store):
    await paste(user, "Ana;Ben;Cible\n100;200;5000\n300;250;5000\n900;750;5000")
    await user.sees("The column “Cible” may or may not be a player.")
    assert "Cible: Not used" in user.buttons()
    assert not user.shows("--players")
    await tap_and_wait(user, "The columns are right", "What are these figures?")
    await tap_and_wait(user, "The points of one hand", "Ana 1,300")
    await user.tap("Cible: Not used")
    await tap_and_wait(user, "Player", "Cible 15,000")
    await user.tap("Cible: Player")
    await tap_and_wait(user, "Not used", "Left out: 1 column (Cible).")
    await user.tap("Each score is…")
    await tap_and_wait(user, "The total so far", "Ana 900")
    await user.tap("Rules…")
    await tap_and_wait(user, "Winning Moves", "Rules. Winning Moves")
    await tap_and_wait(user, "Add 1 game", "1 game added.")
    assert imported(store)[0].endswith("Ana/Ben: 100 200, 200 50, 600 500")
    assert store.export().games[-1].rules.preset == "winning-moves"


async def test_a_table_that_cannot_be_read_is_shown_and_its_text_stays_to_be_mended(user):
    text = "Hand;Ana;Ben\n1;2200;750\n2;oops;100"
    await paste(user, text)
    await user.sees("In row 3, column B: Ana has “oops”", "Ana, 2200, oops")
    await user.tap("Back")
    assert user.fields()["Paste here"]["value"] == text


async def test_a_reload_loses_only_the_preview(server):
    assert (await User.arrive(server, "/import/preview")).shows("Choose a file")


async def test_an_old_copy_offers_back_a_game_deleted_since(user, store):
    copy = archive_json(store.book()).decode()
    store.delete("example")
    await paste(user, copy)
    await user.sees("1 game in this copy was deleted here.")
    await tap_and_wait(user, "Bring back the deleted games", "1 game to take out of the bin")
    await tap_and_wait(user, "Import", "1 game brought up to date.")
    assert [game.id for game in store.export().games] == ["example"]


async def test_another_phone_s_names_are_asked_once_and_it_is_offered_our_games(
    user, store, tmp_path
):
    def their_book(log):
        with Store(tmp_path / "other") as other:
            other.import_archives([found(f"Date;Camile;Odile\n{log}").contents.archive()])
            return archive_json(other.book()).decode()

    await paste(user, their_book("2025-01-04;5275;3950"))
    await user.sees("Who is who?")
    await user.tap("Camile: Camille")
    await tap_and_wait(user, "Import", "Send yours back?")
    await user.tap("Send my games")
    await user.sees("Your file is ready")
    await paste(user, their_book("2025-01-18;4100;5025"))
    await user.sees("1 new game")
    assert not user.shows("Who is who?")
    await tap_and_wait(user, "Import", "1 game added.")
    assert imported(store) == [
        "2025-01-04 Camille/Odile = 5275 3950",
        "2025-01-18 Camille/Odile = 4100 5025",
    ]


async def test_a_link_in_an_iphone_s_browser_can_be_copied_for_the_installed_app(
    user, store, monkeypatch
):
    monkeypatch.setattr(Device, "site_address", SITE)
    monkeypatch.setattr(Device, "has_separate_app", True)
    link = game_link(SITE, store.get("example"))
    await paste(user, link.removeprefix(SITE))
    await user.sees("1 game is already here")
    assert link in str(user.buttons()["Copy for the installed app"]["action"])


async def test_a_game_passed_on_and_back_updates_the_first(user, store, tmp_path, monkeypatch):
    monkeypatch.setattr(Device, "site_address", SITE)
    await user.go("/game/example/pass")
    await user.sees("QR code of the game")
    link = game_link(SITE, store.get("example"))
    assert user.shows(link)
    with Store(tmp_path / "other") as other:
        other.import_archives([found(link).contents.archive()])
        played = other.change("example", "save_hand", lambda g: add_hand(g, Hand(points=(5, 25))))
    await paste(user, game_link(SITE, played))
    await user.sees("1 game to update")
    await tap_and_wait(user, "Carry on with this game", "1 game brought up to date.")
    assert store.export().games == (played,)


async def test_past_what_a_code_holds_the_link_and_the_file_are_offered(user, store, monkeypatch):
    monkeypatch.setattr(Device, "site_address", SITE)
    hands = [{"points": [n * 7919 % 99991, n * n * 31 % 99989]} for n in range(600)]
    store.add(store.get("example").changed(id="long", hands=hands))
    await user.go("/game/long/pass")
    await user.sees("too long for a QR code")
    assert {"Copy the link", "Game file (JSON)"} <= user.buttons().keys()
