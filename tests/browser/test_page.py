"""What the page around Flutter does by itself, whichever host it came from."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PATIENCE, Player
from tests.browser.serving import Served
from tests.samples import example_game


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data"), games=[example_game(id="example")]) as served:
        yield served


def message(player):
    return player.page.locator("#loading .problem")


def shows(player, *texts):
    expect(message(player)).to_be_visible(timeout=PATIENCE)
    for text in texts:
        expect(message(player)).to_contain_text(text, timeout=PATIENCE)


@pytest.mark.parametrize(
    ("where", "missing", "needed"),
    [
        ("served", "WebAssembly", "Safari 15.6"),
        ("offline", "DecompressionStream", "Firefox 114"),
    ],
)
def test_an_old_browser_is_told_which_one_is_needed(browser, app, host, where, missing, needed):
    with Player.on(browser, locale="fr-CA") as player:
        player.page.add_init_script(f"delete window.{missing}")
        player.page.goto(app.url if where == "served" else host.site)
        shows(player, "Ce navigateur est trop ancien", needed)
        expect(player.page.get_by_role("button")).to_have_count(0)
        assert [url for url in player.requests if url.endswith(".wasm")] == []


@pytest.mark.parametrize("file", ["flutter.js", "main.dart.wasm"])
def test_a_file_that_does_not_come_is_announced(browser, app, file):
    with Player.on(browser) as player:
        player.page.route(f"**/{file}", lambda route: route.abort())
        player.page.goto(app.url)
        shows(player, "The app could not start", "Safari 15.6", "Try again")


def test_a_start_that_stalls_is_announced(browser, app):
    with Player.on(browser) as player:
        player.page.clock.install()
        player.page.route("**/main.dart.mjs", lambda route: None)
        player.page.goto(app.url, wait_until="domcontentloaded")
        player.page.clock.fast_forward(21_000)
        shows(player, "taking longer than usual", "Try again")


def test_with_no_javascript_the_page_says_so_in_both_languages(browser, app):
    with Player.on(browser, java_script_enabled=False) as player:
        player.page.goto(app.url)
        said = player.page.locator("#loading").inner_text()
        assert "needs JavaScript" in said
        assert "besoin de JavaScript" in said


def test_the_app_keeps_clear_of_a_notch_and_can_be_zoomed(browser, app):
    with Player.on(
        browser, {"width": 844, "height": 390}, is_mobile=True, has_touch=True
    ) as player:
        player.open(app.url)
        insets = {"left": 47, "right": 47, "top": 10, "bottom": 21}
        tools = player.page.context.new_cdp_session(player.page)
        tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        view = player.page.locator("flutter-view")
        expect(view).to_have_css("width", "750px", timeout=PATIENCE)
        assert view.bounding_box() == {"x": 47, "y": 10, "width": 750, "height": 359}
        player.tap("Menu")
        player.sees("Settings and backup")

        for spread in range(30, 130, 10):
            fingers = [
                {"id": 0, "x": 400 - spread, "y": 200},
                {"id": 1, "x": 400 + spread, "y": 200},
            ]
            kind = "touchStart" if spread == 30 else "touchMove"
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        player.page.wait_for_function("visualViewport.scale > 2")
        assert round(player.evaluate("visualViewport.width")) == 750  # what Flutter lays out in


# As on a busy phone, Flutter has drawn each message from the app before it gets the next.
ONE_MESSAGE_AT_A_TIME = """
const frame = () => new Promise(requestAnimationFrame);
let queue = Promise.resolve();
window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", (event) => {
      if (!event.isTrusted || new Uint8Array(event.data)[0]) return;
      event.stopImmediatePropagation();
      const copy = new MessageEvent("message", { data: event.data });
      queue = queue.then(() => this.dispatchEvent(copy)).then(frame).then(frame).then(frame);
    });
  }
};
"""
BACK_AS_SOON_AS_THE_BOARD_HAS_GONE = """
new MutationObserver((changes, observer) => {
  const names = [...document.querySelectorAll("[role=button]")].map((one) => one.textContent);
  if (names.includes("Score hand 3")) return;
  observer.disconnect();
  setTimeout(() => ((window.backFrom = location.hash), history.back()));
}).observe(document.body, { subtree: true, childList: true, characterData: true });
"""


def test_back_the_instant_that_the_pad_shows_returns_to_the_board(browser, app):
    with Player.on(browser) as player:
        player.page.add_init_script(ONE_MESSAGE_AT_A_TIME)
        player.open(app.url).sees("Score hand 3")
        player.page.evaluate(BACK_AS_SOON_AS_THE_BOARD_HAS_GONE)
        player.open_pad(3)
        player.waits_for("window.backFrom !== undefined || location.href === 'about:blank'")
        assert player.evaluate("window.backFrom") == "#/game/example/pad"
        player.sees("Score hand 3")


# Flutter would throw on it, as on a Linux with no locale.
INVALID_LANGUAGE_FIRST = (
    "Object.defineProperty(Navigator.prototype, 'languages', {get: () => ['C', 'en-GB']})"
)


def test_a_link_leaves_the_address_and_the_screen_as_they_were(browser, app):
    with Player.on(browser) as player:
        player.page.add_init_script(INVALID_LANGUAGE_FIRST)
        player.open(f"{app.url}#g=first").sees("Score hand 3")
        player.evaluate("watchLinks((link) => (window.links ??= []).push(link))")
        player.tap("Menu")
        player.waits_for("location.hash.endsWith('/menu')")
        player.page.evaluate("location.hash = 'g=second'")
        player.waits_for("links.length === 2 && location.hash.endsWith('/menu')")
        assert player.evaluate("links") == ["g=first", "g=second"]
        player.sees("Settings and backup")
        player.page.go_back()
        player.sees("Score hand 3")
