"""A game scored in Chromium, as a person would. Every control is found by its role and name."""

import json
import re

import pytest
from playwright.sync_api import expect

from scorekeeper.games.game import Game
from scorekeeper.store import Store
from tests.browser.player import DESKTOP, PHONE, THEM, US, Player
from tests.browser.serving import Served
from tests.samples import DATA, example_game

AFTER_ONE_HAND = {US: "2,200", THEM: "750"}
AFTER_TWO_HANDS = {US: "2,825", THEM: "2,550"}


@pytest.fixture
def app(tmp_path):
    with Served(tmp_path / "data", games=[example_game(id="example", hands=())]) as served:
        yield served


def hands_in(app):
    with Store(app.data, backups=False) as store:
        return [hand.facts for hand in store.get("example").hands]


def test_the_example_is_played_corrected_found_after_a_restart_and_printed(browser, tmp_path):
    with Served(tmp_path) as app, Player.on(browser).open(app.url) as player:
        player.start_example()
        player.score_first_hand()
        player.score_second_hand()
        player.correct_first_hand()

        player.page.goto("about:blank")
        app.restart()
        player.open(app.url).sees_totals({US: "2,525", THEM: "2,575"})
        sheet = player.sheet_text()
        assert [text for text in (US, THEM, "1,900", "2,525", "2,575") if text not in sheet] == []
        assert player.other_hosts() == set()
    with Store(tmp_path) as store:
        assert len(store.summaries()) == 1


@pytest.mark.parametrize(
    ("size", "taps"),
    [(PHONE, 8), ({"width": 390, "height": 664}, 8), ({"width": 360, "height": 640}, 9)],
    ids=["phone", "with-bars", "small"],
)
def test_the_first_hand_takes_few_taps_with_no_keyboard_and_no_scrolling(browser, app, size, taps):
    with Player.on(browser, size).open(app.url) as player:
        player.tap("Score hand 1", "1000 km", f"Safeties: 2, {US}", f"Coups Fourrés: 1, {US}")
        player.tap("Delayed Action: Draw pile empty")
        player.pick(650)
        player.tap(f"Safeties: 1, {THEM}")
        player.sees("Léa and Hugo finish, after the draw pile ran out.")
        expect(player.page.get_by_role("textbox")).to_have_count(0)
        player.tap("Save")
        player.sees_totals(AFTER_ONE_HAND)
        assert (player.taps, player.scrolls) == (taps, 0)
    assert hands_in(app) == [example_game().hands[0].facts]


def test_a_whole_hand_from_the_keyboard(browser, app):
    with Player.on(browser, DESKTOP).open(app.url) as player:
        player.page.mouse.click(20, 200)  # the scenery: it gives the page the keyboard
        player.page.keyboard.press("n")
        player.sees("how far?")
        for key in [*"1000sscd", "Enter", *"650s", "Enter"]:
            player.page.keyboard.press(key)
        player.sees_totals(AFTER_ONE_HAND)
        player.page.keyboard.press("Control+z")
        player.sees_totals({US: "0", THEM: "0"})


def test_a_half_entered_hand_survives_everything(browser, app):
    def still_there():
        player.sees(re.compile(f"{US}: 1,000 km.*Total 1,600"))

    with Player.on(browser).open(app.url) as player:
        player.tap("Score hand 1", "1000 km", f"Safeties: 2, {US}")
        for size in ({"width": 844, "height": 390}, DESKTOP, PHONE):
            player.page.set_viewport_size(size)
            player.page.wait_for_timeout(300)
            still_there()
        player.page.go_back()
        player.tap("Continue hand 1")
        player.page.wait_for_url(re.compile("/pad$"))
        player.reload()
        still_there()

        app.kill()
        player.sees("Scorekeeper is not answering")
        app.start()
        player.wake()
        still_there()

        player.tap("650 km")
        player.sees("Léa and Hugo finish")
        player.tap("Save")
        player.sees_totals({US: "1,600", THEM: "650"})
    assert len(hands_in(app)) == 1


def test_flutter_paints_on_one_thread_even_where_it_could_have_two(browser, app):
    def isolate(route):
        answer = route.fetch()
        isolating = {"cross-origin-embedder-policy": "require-corp"}
        route.fulfill(response=answer, headers=answer.headers | isolating)

    with Player.on(browser, permissions=["local-network-access"]) as player:
        player.page.route(app.url, isolate)
        player.open(app.url).sees("Score hand 1")
        assert player.page.evaluate("crossOriginIsolated")
        assert player.page.workers == []


def test_a_french_device_scores_in_french_and_stays_awake(browser, app):
    with Player.on(browser, locale="fr-CA") as player:
        player.page.add_init_script(
            "navigator.wakeLock.request = async () => (window.awake = new EventTarget())"
        )
        player.open(app.url).tap("Compter la manche 1", "1000 km", "0 km")
        player.sees("Capot")
        player.tap("Valider")
        player.sees_totals({US: "1\u202f900", THEM: "0"})
        player.page.wait_for_function("!!window.awake")


def test_a_file_comes_in_is_replayed_and_goes_out_again(browser, tmp_path):
    with Served(tmp_path / "data") as app, Player.on(browser).open(app.url) as player:
        player.tap("Menu", "Settings and backup")
        (tmp_path / "cut.json").write_bytes((DATA / "example.json").read_bytes()[:200])
        player.upload(re.compile("^Import a file"), tmp_path / "cut.json")
        player.sees("cut off")
        player.upload(re.compile("^Import a file"), DATA / "example.json")
        player.tap("Carry on with this game")
        player.sees("1 game added")
        player.tap("Menu", "Settings and backup")
        (game,) = json.loads(player.download(re.compile("^Send my games")))["games"]
        assert Game(**game).hands == example_game().hands

        player.tap("Back", "Back", "Replay the game")
        player.sees_totals({US: "0"})
        player.sees_totals(AFTER_TWO_HANDS)
        slider = player.page.get_by_role("img", name="Hands played").bounding_box()
        left, middle = slider["x"] + 12, slider["y"] + 24
        player.page.mouse.click(left, middle)
        player.sees_totals({US: "0"})
        player.page.mouse.down()
        player.page.mouse.move(slider["x"] + slider["width"] / 2, middle, steps=12)
        player.page.mouse.up()
        player.sees_totals(AFTER_ONE_HAND)
        player.tap("Play")
        player.sees_totals(AFTER_TWO_HANDS)
