"""The main job in Firefox and WebKit, from a server and offline. The other tests use Chromium."""

import pytest

from tests.browser.player import THEM, US
from tests.browser.serving import Served
from tests.browser.webdriver import DriverPlayer
from tests.samples import example_game


@pytest.fixture(params=["firefox", "webkit"])
def player(request, tmp_path):
    with DriverPlayer(request.param, tmp_path / "home") as started:
        yield started


def test_served_a_hand_is_corrected(player, tmp_path):
    with Served(tmp_path / "data", games=[example_game()]) as app:
        player.open(app.url).correct_first_hand()


def test_offline_a_hand_is_scored_and_printed_after_a_start_from_the_snapshot(player, host):
    player.open(f"{host.site}#/settings").tap("Distances km", "Back")  # WebKit is American here
    player.start_example()
    player.score_first_hand()
    player.waits_for("performance.getEntriesByName('kept').length && location.hash === ''")
    host.stop()
    player.reload().sees_totals({US: "2,200", THEM: "750"})
    assert player.evaluate("performance.getEntriesByName('from snapshot').length") == 1
    sheet = player.sheet_text()
    assert [text for text in (US, THEM, "2,200", "750") if text not in sheet] == []
