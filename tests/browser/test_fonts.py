"""Names beyond Roboto, served and offline. Two boxes look alike, and two real letters do not."""

import re
import time

from playwright.sync_api import expect

from tests.browser.player import PATIENCE, Player
from tests.browser.serving import Served

PAIRS = {"emoji.ttf": "🦄🐸", "arabic.ttf": "عش", "cjk.otf": "李山"}


def picture_of(player, name):
    player.type("Name 1", name)
    box = player.field("Name 1").bounding_box()
    player.page.keyboard.press("Tab")  # takes the blinking cursor away
    last = None
    while last != (last := player.page.screenshot(clip=box | {"width": 120})):
        player.page.wait_for_timeout(300)
    return last


def tells_apart(player, letters):
    """Waits for their font, which is loaded in the background."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        first, second, again = (picture_of(player, one) for one in (*letters, letters[0]))
        if first == again != second:
            return True
    return False


def fonts_asked(player):
    found = (re.search(r"(?<!assets)/fonts[^/]*/(\w+\.\w+)$", url) for url in player.requests)
    return {one[1] for one in found if one}


def test_served_a_font_is_fetched_when_a_name_needs_it(browser, tmp_path):
    with Served(tmp_path) as app, Player.on(browser) as player:
        player.open(f"{app.url}#/print")
        box = picture_of(player, "Ꮳ")
        player.sees("no font for 1 of these characters")
        assert picture_of(player.reload(), "Ꮃ") == box
        player.reload()
        assert fonts_asked(player) == set()
        for count, letters in enumerate(PAIRS.values(), 1):
            assert tells_apart(player, letters)
            assert fonts_asked(player) == set(list(PAIRS)[:count])
        assert player.other_hosts() == set()


def test_typing_goes_on_when_a_font_arrives(browser, tmp_path):
    with Served(tmp_path) as app, Player.on(browser) as player:
        player.open(f"{app.url}#/print")
        with player.page.expect_request_finished(lambda request: "emoji.ttf" in request.url):
            player.type("Name 1", "🦄")
        player.next_frames(10)
        player.page.keyboard.type(" Zoe")
        expect(player.field("Name 1")).to_have_value("🦄 Zoe")


def test_offline_a_font_once_used_still_shows_and_prints(browser, host):
    with Player.on(browser) as player:
        player.open(f"{host.site}#/print")
        assert fonts_asked(player) == set()
        assert tells_apart(player, PAIRS["emoji.ttf"])
        player.waits_for("performance.getEntriesByName('kept').length")
        player.page.context.set_offline(True)
        host.stop()
        player.reload()
        assert tells_apart(player, PAIRS["emoji.ttf"])
        player.type("Name 2", "שרה")
        player.sees("until this device is next online")
        pdf = player.download("Download the PDF")
        assert (b"FormXob.Emoji" in pdf, b"FormXob.Hebrew" in pdf) == (True, False)
        player.sees("is printed with a question mark")
