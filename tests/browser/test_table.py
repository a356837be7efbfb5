"""One game on every phone, in Chromium. 127.0.0.2 stands for the local network."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, PATIENCE, THEM, US, Player
from tests.browser.serving import Served
from tests.samples import DATA, example_game

NETWORK = ("--host", "127.0.0.2")
TV = {"width": 1920, "height": 1080}
AFTER_TWO_HANDS = {US: "2,825", THEM: "2,550"}
# Lets a test close the page's socket, delay what it sends, or deafen it as sleep does a phone's.
WIRETAP = """window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    window.socket = this;
    this.addEventListener("message", (event) => this.deaf && event.stopImmediatePropagation());
  }
  send(data) {
    this.held ? this.held.push(data) : super.send(data);
  }
  release() {
    for (const data of this.held) super.send(data);
    this.held = null;
  }
}"""
SHARE_SHEET = """Object.defineProperty(navigator, "platform", {value: "MacIntel"});
navigator.canShare = () => true;
navigator.share = async ({ text }) => { window.shared = text; }"""


@pytest.fixture
def phones(browser):
    """Opens a link on a new phone. All are put away afterwards."""
    players = []

    def phone(link, **options):
        players.append(Player.on(browser, **options))
        players[-1].page.add_init_script(WIRETAP)
        return players[-1].open(link) if link else players[-1]

    yield phone
    for player in players:
        player.page.context.close()


@pytest.fixture
def table(tmp_path):
    with Served(tmp_path, "--table", *NETWORK, games=[example_game(id="example")]) as app:
        yield app


def link(app, role):
    return re.search(rf"{role}: (\S+)", app.output)[1]


def scan(player):
    """The QR codes on the screen, from left to right."""
    for _ in range(50):
        codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(player.page.screenshot())))
        if len(codes) == 2:
            return [code.text for code in sorted(codes, key=lambda code: code.position.top_left.x)]
        player.next_frames()
    raise AssertionError("there are not two QR codes on the screen")


def choose_side(player, name):
    player.tap(re.compile(rf"^{name}: .*(Total|Distance)"))
    player.sees(f"{name}: how far?")


def score_hand(player, number, ours, theirs):
    player.open_pad(number)
    player.page.wait_for_url(re.compile("/pad$"))
    for side, km in ((US, ours), (THEM, theirs)):
        choose_side(player, side)
        player.pick(km)
    player.tap("Save")


def tap_but_hold_back(player, name):
    player.page.evaluate("socket.held = []")
    player.tap(name)
    player.page.wait_for_function("socket.held.length")


def test_a_phone_scans_a_tv_shows_a_code_and_both_go_dark_with_the_links(tmp_path, phones):
    with Served(tmp_path, *NETWORK, games=[example_game(id="example")]) as app:
        host = phones(app.url + "#/game/example/share", size=DESKTOP)
        host.tap("Start sharing")
        to_score, to_watch = scan(host)
        address = f"http://127.0.0.2:{app.port}/"
        assert to_score.startswith(f"{address}?key=")

        tv = phones(None, size=TV, locale="fr-FR")
        assert tv.page.goto(address).status == 403
        host.type("Code on the TV", tv.page.locator(".code").inner_text())
        host.tap("Let it watch")
        tv.page.wait_for_url(to_watch)
        tv.wake().sees_totals({US: "2\u202f825", THEM: "2\u202f550"})
        expect(tv.button(re.compile("manche 3", re.IGNORECASE))).to_have_count(0)

        scorer = phones(to_score)
        host.sees("2 screens connected")
        score_hand(scorer, 3, 500, 250)
        tv.sees_totals({US: "3\u202f325", THEM: "2\u202f800"})
        assert "3,325" in scorer.sheet_text()
        assert not any(player.other_hosts() for player in (host, scorer, tv))

        host.tap("Replace the links")
        scorer.sees("This link does not work any more")
        expect(tv.page.get_by_role("button")).to_have_count(0, timeout=PATIENCE)
        assert tv.page.reload().status == 403


def test_a_phone_comes_back_with_what_it_typed_after_its_sleep_and_the_hosts_kill(table, phones):
    phone = phones(link(table, "Score"))
    phone.open_pad(3)
    choose_side(phone, US)
    phone.pick(650)
    phone.sees(re.compile(f"{US}: 650 km"))

    with phone.page.expect_event("load"):  # a socket that dies in silence ends in a reload
        phone.page.evaluate(
            "socket.deaf = true; const now = Date.now; Date.now = () => now() + 2e4"
        )
        phone.sees("No connection to the host")
    phone.wake().sees(re.compile(f"{US}: 650 km"))

    table.kill()
    phone.sees("No connection to the host")
    table.start()
    phone.wake().sees(re.compile(f"{US}: 650 km"))
    choose_side(phone, THEM)
    phone.pick(250)
    phone.tap("Save")
    phone.sees_totals({US: "3,475", THEM: "2,800"})


def test_back_from_the_board_does_not_reopen_the_pad(table, phones):
    scorer = phones(link(table, "Score"))
    board, entries = scorer.page.url, scorer.page.evaluate("history.length")
    for number in (3, 4):
        score_hand(scorer, number, 100, 200)
        scorer.page.wait_for_url(board)
    assert scorer.page.evaluate("history.length") == entries + 1
    scorer.page.go_back()
    assert scorer.page.url == "about:blank"


@pytest.mark.parametrize("engine", ["chromium", "safari"])
def test_a_first_visit_is_at_most_6_5_mb_and_a_second_under_200_kb(table, browser, engine):
    with Player.on(browser) as guest:
        if engine == "safari":  # Flutter picks its files by these
            guest.page.add_init_script(
                "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"
            )
        received = []
        network = guest.page.context.new_cdp_session(guest.page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda got: received.append(got["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived",
            lambda got: received.append(len(got["response"]["payloadData"]) * 3 / 4),
        )

        def visit():
            guest.page.goto("about:blank")
            received.clear()
            guest.open(link(table, "Watch")).sees_totals(AFTER_TWO_HANDS)
            return sum(received)

        first, second = visit(), visit()
        print(f"{engine}: {first:,.0f} bytes, then {second:,.0f}")
        full_canvaskit = any(url.endswith("canvaskit/canvaskit.wasm") for url in guest.requests)
        assert full_canvaskit == (engine == "safari")
        assert 4_000_000 < first <= 6_500_000
        assert second < 200_000


def test_a_lost_network_is_told_within_3_s_in_the_language_chosen(table, browser):
    with Player.on(browser) as guest:
        page = guest.page
        page.clock.install()
        page.add_init_script(WIRETAP)
        guest.open(link(table, "Watch")).tap("Menu", re.compile("Français"))
        guest.sees("Langue")
        notice = "document.querySelector('#loading > p')?.textContent"

        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        deafen = "socket.addEventListener('message', () => done(socket.deaf = true), {once: true})"
        page.evaluate(f"new Promise((done) => {deafen})")
        page.clock.run_for(1500)
        assert page.evaluate(notice) is None
        page.clock.run_for(1400)
        assert page.evaluate(notice).startswith("La connexion est coupée")

        page.evaluate("socket.deaf = false")
        guest.does_not_see("La connexion est coupée")
        # Covered in the very event that makes Flet's client draw "Working...".
        closing = f"socket.addEventListener('close', () => done({notice})); socket.close()"
        assert "coupée" in page.evaluate(f"new Promise((done) => {{ {closing} }})")


def test_copy_send_and_import_need_no_answer_from_the_server(table, browser):
    """Safari allows them only inside the tap. As by plain HTTP, the page has no clipboard."""
    with Player.on(browser, DESKTOP, permissions=["clipboard-read", "clipboard-write"]) as host:
        page = host.page
        hide = "window.realClipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
        page.add_init_script(f"{WIRETAP}; {SHARE_SHEET}; {hide}")
        home = table.url + link(table, "Host").rpartition("/")[2]
        host.open(home + "#/game/example/print")
        host.tap("Blank sheets and other files")
        host.button("Copy the message").wait_for()
        tap_but_hold_back(host, "Copy the message")
        assert "2,825" in page.evaluate("realClipboard.readText()")
        host.tap("Send")
        page.wait_for_function("window.shared?.includes('2,825')")
        page.evaluate("socket.release()")

        page.goto(home + "#/settings")
        host.button(re.compile("^Import a file")).wait_for()
        host.pause()
        page.evaluate("socket.held = []")
        host.upload(re.compile("^Import a file"), DATA / "example.json")
        page.wait_for_function("socket.held.some((data) => data.byteLength > 300)")
        page.evaluate("socket.release()")
        host.sees("1 game")


def test_import_copy_and_send_work_in_the_offline_app_too(host, browser):
    with Player.on(browser, DESKTOP, permissions=["clipboard-read", "clipboard-write"]) as player:
        page = player.page
        page.add_init_script(SHARE_SHEET)
        player.open(host.site + "#/settings")
        player.upload(re.compile("^Import a file"), DATA / "example.json")
        player.tap("Carry on with this game")
        player.sees("1 game added", "Last hand", "Chart of the totals")  # the room's scoreboard
        player.tap(
            "Menu", "Score sheet", "Blank sheets and other files", "Copy the message", "Send"
        )
        player.waits_for("window.shared?.includes('2,825')")
        assert "2,825" in page.evaluate("navigator.clipboard.readText()")
