"""The offline build, in Chromium at phone size, served from loopback by a plain file host.

A start of the app takes ten seconds, so each test tells a whole story. What needs no Python is in
test_offline_scripts.py.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.offline import destination
from scorekeeper.hosts.offline.files import read_folder
from scorekeeper.hosts.offline.site import Folders, assemble
from scorekeeper.store import Store
from tests.browser.chromium import FLAGS
from tests.browser.player import PATIENCE, PHONE, THEM, US, Player
from tests.hosts.offline.hosting import PATH, FileHost
from tests.samples import DATA

AFTER_ONE_HAND = {US: "2,200", THEM: "750"}
AFTER_TWO_HANDS = {US: "2,725", THEM: "2,150"}


def scorekeeper(*arguments):
    command = [sys.executable, "-m", "scorekeeper", *map(str, arguments)]
    environment = os.environ | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Phone:
    """A browser whose profile outlasts it. It notes what pages and their workers ask for."""

    def __init__(self, playwright, chromium_path, profile):
        self.launch = lambda **options: playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium_path, args=FLAGS, viewport=PHONE, **options
        )
        self.profile = profile
        self.context = None
        self.hosts = set()
        self.errors = []

    def switch_on(self, locale="en-GB", **options):
        self.context = self.launch(locale=locale, **options)
        self.context.on("request", lambda request: self.hosts.add(urlsplit(request.url).netloc))
        self.context.on("weberror", lambda error: self.errors.append(error.error.message))
        self.context.on("console", self._note)
        return Player(self.context.pages[0])

    def switch_off(self):
        if self.context:
            self.context.close()
        self.context = None

    def _note(self, message):
        if "Traceback" in message.text or "Content Security Policy" in message.text:
            self.errors.append(message.text)


@pytest.fixture
def phone(playwright, chromium_path, tmp_path):
    phone = Phone(playwright, chromium_path, tmp_path / "profile")
    yield phone
    phone.switch_off()
    assert phone.errors == []
    assert len(phone.hosts - {""}) == 1


def wait_until_cached(player):
    player.waits_for("performance.getEntriesByName('kept').length")


def bring_to_front(player):
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def import_game(player, path):
    """From the empty first screen to the game's board."""
    player.upload("Restore my games", path)
    player.tap("Carry on with this game")
    player.sees("1 game added")


def one_hand_game(tmp_path, **changes):
    game = json.loads((DATA / "example.json").read_bytes())
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game | {"hands": game["hands"][:1]} | changes))
    return path


def enter_second_hand(player):
    player.open_pad(2)
    player.tap("525 km", "1000 km")


def is_from_snapshot(player):
    return player.evaluate("performance.getEntriesByName('from snapshot').length") == 1


NOTE_TOASTS = """
window.toasts = new Set();
new MutationObserver(() => window.toast && toasts.add(toast.textContent))
  .observe(document, { subtree: true, childList: true });
"""


# As a phone that kills the page for the memory that the snapshot takes.
NO_SNAPSHOT = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...parts) {
  return parts[0].kind === "snapshot" ? setTimeout(() => this.onerror()) : post.apply(this, parts);
};
"""
MAKE_SNAPSHOT_UNFIT = """async () => {
  const [cache, url] = [await caches.open(`${NAME} ${SITE.app}`), `${ROOT}${SITE.app}/snapshot`];
  const response = await cache.match(url);
  const headers = new Headers(response.headers);
  headers.set("facts", JSON.stringify({ ...JSON.parse(headers.get("facts")), tableSize: 1 }));
  await cache.put(url, new Response(await response.arrayBuffer(), { headers }));
}"""


def test_after_one_whole_visit_a_game_is_scored_and_printed_with_no_server(phone, www, tmp_path):
    shutil.copytree(www, tmp_path / "www", copy_function=os.link)
    (late,) = (tmp_path / "www" / PATH).glob("python-*/sheets.bin")
    late.rename(tmp_path / "aside")
    with FileHost(tmp_path / "www") as host:
        player = phone.switch_on()
        player.page.add_init_script(NOTE_TOASTS)
        import_game(player.open(host.site), one_hand_game(tmp_path))
        player.go("/settings")
        player.waits_for("(await navigator.serviceWorker.getRegistration())?.installing == null")
        player.sees("Stay online a little longer")
        assert player.evaluate("[...toasts]") == []

        (tmp_path / "aside").rename(late)
        player.waits_for("dispatchEvent(new Event('online')) && navigator.serviceWorker.controller")
        player.sees("The whole app is on this device")
        wait_until_cached(player)
        assert player.evaluate("[...toasts]") == ["Ready to use with no network"]
        tools = phone.context.new_cdp_session(player.page)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert {path.rpartition("/")[2] for path in host.missing} == {"sheets.bin"}
        assert sum(size for _, size in host.sent) < 40_000_000
        tools.send("Network.clearBrowserCache")
    phone.switch_off()

    player = phone.switch_on()
    player.page.goto(host.site, wait_until="commit")
    totals = player.page.locator("#loading #totals")
    expect(totals).to_have_text(f"After 1 hand{US}2,200{THEM}750", timeout=PATIENCE)
    player.page.locator("#loading").get_by_role("button", name="Score hand 2").click()
    player.wake().tap("525 km", "1000 km", "Save")
    player.sees_totals(AFTER_TWO_HANDS)
    assert is_from_snapshot(player)
    sheet = player.sheet_text()
    assert "2,725" in sheet
    assert "2,150" in sheet

    player.page.evaluate(MAKE_SNAPSHOT_UNFIT)
    player.reload().sees("Download the PDF")
    assert not is_from_snapshot(player)


def contents_of(data_folder):
    with Store(data_folder) as store:
        archive = store.export()
        cars = {game.id: store.cars(game.sides) for game in archive.games}
    return (
        sorted(archive.games, key=lambda game: game.model_dump_json()),
        cars,
        archive.favourites,
        archive.house_rules,
    )


def test_all_that_the_browser_erases_comes_back_from_the_saved_copy(phone, host, tmp_path):
    shutil.copytree(DATA / "format-2" / "store", tmp_path / "computer")
    (tmp_path / "folder").mkdir()
    scorekeeper("sync", tmp_path / "folder", "--data", tmp_path / "computer")
    games, cars, favourites, house_rules = contents_of(tmp_path / "computer")
    assert (len(games), len(favourites), len(house_rules)) == (13, 1, 1)  # a game has two versions

    def restore(path):
        player.upload("Restore my games", path)
        player.tap(re.compile(r"^(Import|Add \d+ games)$"))
        player.sees("12 games added")

    def save_copy(path):
        player.go("/settings")
        path.write_bytes(player.download(re.compile("^Send my games")))
        player.sees("Last copy")
        return path

    player = phone.switch_on(service_workers="block").open(host.site)
    restore(*(tmp_path / "folder").glob("*.json"))
    saved = save_copy(tmp_path / "saved.json")

    player.page.goto("about:blank")
    everything = {"origin": host.url, "storageTypes": "all"}
    phone.context.new_cdp_session(player.page).send("Storage.clearDataForOrigin", everything)
    player.open(host.site)
    restore(saved)

    scorekeeper("import", save_copy(tmp_path / "restored.json"), "--data", tmp_path / "check")
    assert contents_of(tmp_path / "check") == (games, cars, favourites, house_rules)


def test_a_hand_begun_in_one_tab_is_finished_in_another(phone, host, tmp_path):
    first = phone.switch_on(service_workers="block").open(host.site)
    second = Player(phone.context.new_page()).open(host.site)
    import_game(first, one_hand_game(tmp_path))
    second.sees_totals(AFTER_ONE_HAND)
    enter_second_hand(second)
    first.tap("Continue hand 2")
    first.sees("Camille and Thomas finish")
    first.pause()
    first.tap("Save")
    first.sees_totals(AFTER_TWO_HANDS)
    second.sees_totals(AFTER_TWO_HANDS)


def tap_reload(player):
    with player.page.expect_navigation(wait_until="domcontentloaded"):
        player.page.locator("#reload").get_by_role("button", name="Reload").click()
    return player.wake()


def test_an_update_waits_until_it_is_whole_then_offers_reload(phone, www, tmp_path):
    site = tmp_path / "www" / PATH
    # The earlier build was made for this path alone.
    earlier = Folders(*(read_folder(*(www / PATH).glob(f"{name}-*")) for name in Folders._fields))
    earlier.app["page.js"] += b"// An earlier version"
    destination.publish(assemble(earlier, f"/{PATH}/"), site)
    with FileHost(tmp_path / "www") as host:
        player = phone.switch_on()
        player.page.add_init_script(NO_SNAPSHOT)
        wait_until_cached(player.open(host.site))
        old = player.page.evaluate("SITE.app")
        player.page.evaluate("caches.open('scorekeeper /games/other/ app-0123456789ab')")
        import_game(player, one_hand_game(tmp_path))
        enter_second_hand(player)

        # The next build is half uploaded: one file is still cut short.
        shutil.rmtree(site)
        shutil.copytree(www / PATH, site)
        (archive,) = site.glob("app-*/scorekeeper.bin")
        whole = archive.read_bytes()
        archive.write_bytes(whole[:1000])
        host.sent.clear()
        player.page.evaluate(WATCH_UPDATES)
        bring_to_front(player)
        player.waits_for("updates.includes('redundant')")
        assert old in player.page.evaluate("fetch(ROOT).then((page) => page.text())")
        player.does_not_see("A new version is ready")

        archive.write_bytes(whole)
        bring_to_front(player)
        player.waits_for("updates.includes('activated')")
        assert not [path for path, _ in host.sent if "/flutter-" in path]

    # The open page carries on with its own files, even those that it had not yet asked for.
    player.sees("A new version is ready")
    player.tap("Save")
    player.sees_totals(AFTER_TWO_HANDS)
    player.button("Not now").click()
    assert "2,725" in player.sheet_text()
    assert player.page.evaluate("SITE.app") == old

    player.go("/")
    bring_to_front(player)
    tap_reload(player).sees_totals(AFTER_TWO_HANDS)
    assert player.page.evaluate("SITE.app") == archive.parent.name
    player.waits_for("(await caches.keys()).length === 4")
    kept = {name.split()[-1] for name in player.page.evaluate("caches.keys()")}
    assert kept == {next(site.glob(f"{name}-*")).name for name in ("flutter", "python", "app")} | {
        "app-0123456789ab"
    }


WATCH_UPDATES = """async () => {
  window.updates = [];
  const registration = await navigator.serviceWorker.ready;
  registration.onupdatefound = () =>
    (registration.installing.onstatechange = ({ target }) => updates.push(target.state));
}"""


# What iOS does to a page that has slept.
LOSE_DATABASE = """() => {
  IDBDatabase.prototype.transaction = () => {
    throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
  };
}"""


def test_a_lost_database_a_full_device_and_a_crash_lose_no_entry(phone, host, www, tmp_path):
    player = phone.switch_on(service_workers="block")
    (script,) = (www / PATH).glob("app-*/worker.js")
    exposed = script.read_text().replace(
        "storage.attach(", "self.pyodide = pyodide; storage.attach("
    )
    phone.context.route(
        "**/worker.js", lambda route: route.fulfill(body=exposed, content_type="text/javascript")
    )
    tools = phone.context.new_cdp_session(player.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 2_000_000})
    import_game(player.open(host.site), one_hand_game(tmp_path))

    player.page.workers[-1].evaluate(LOSE_DATABASE)
    enter_second_hand(player)
    player.sees("Reload, and your entry will be kept")
    tap_reload(player).sees("Camille and Thomas finish")

    player.page.evaluate(USE_UP_ROOM)
    player.tap("Save")
    player.sees("storage is full, so nothing was saved")
    archive = json.loads(player.download("Send my games"))
    assert [len(game["hands"]) for game in archive["games"]] == [1]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
    player.tap("Save")
    player.sees_totals(AFTER_TWO_HANDS)

    overflow = "import json; json.loads('[' * 1_000_000)"
    player.page.workers[-1].evaluate(
        "code => { try { pyodide.runPython(code) } catch {} }", overflow
    )
    player.sees("The app has stopped")
    tap_reload(player).sees_totals(AFTER_TWO_HANDS)
    phone.errors.clear()


USE_UP_ROOM = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("s", { autoIncrement: true });
  await new Promise((done) => (opening.onsuccess = done));
  const fits = (size) => new Promise((done) => {
    const transaction = opening.result.transaction("s", "readwrite");
    transaction.objectStore("s").add(crypto.getRandomValues(new Uint8Array(size)));
    transaction.oncomplete = () => done(true);
    transaction.onabort = () => done(false);
  });
  for (const size of [60000, 4000]) while (await fits(size));
}"""


def test_a_browser_that_blocks_storage_is_told_so_plainly(phone, host):
    (phone.profile / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (phone.profile / "Default" / "Preferences").write_text(json.dumps(blocked))
    player = phone.switch_on().open(host.site)
    player.sees("This browser refuses to keep your games")
    player.go("/settings")
    player.tap("Theme Dark")
    player.sees("refuses to store anything, so nothing was saved")


# Chromium as an iPad, as far as our scripts and Flutter's loader can tell.
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.4"
IPAD = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
addEventListener("beforeinstallprompt", (event) => event.stopImmediatePropagation());
delete window.ImageDecoder;
window.seen = { shared: [], locks: [], persist: 0, late: false };
navigator.storage.persist = async () => (seen.persist++, false);
navigator.wakeLock.request = async () =>
  seen.locks[seen.locks.push({ released: false, release() { this.released = true; } }) - 1];
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (seen.late) throw ((seen.late = false), new DOMException("", "NotAllowedError"));
  seen.shared.push(await files[0].slice(0, 5).text());
};
"""


def test_an_ipad_is_warned_stays_awake_and_shares_the_sheet(phone, host, tmp_path):
    player = phone.switch_on(user_agent=MAC)
    player.page.add_init_script(IPAD + NO_SNAPSHOT)
    player.open(host.site).sees("erases your games after seven days", "Add to Home Screen")
    assert player.page.workers[0].evaluate("navigator.userAgent") == f"{MAC} iPad"
    wait_until_cached(player)
    assert sum(size for _, size in host.sent) < 42_000_000
    host.stop()

    sides = [{"players": ["<b>Zoë"]}, {"players": ["A&B"]}]
    import_game(player, one_hand_game(tmp_path, sides=sides))
    player.waits_for("seen.persist > 0 && seen.locks.length === 1")
    player.page.evaluate("seen.locks[0].release()")  # as the browser does to a hidden page
    bring_to_front(player)
    player.waits_for("seen.locks.length === 2")

    player.tap("Menu", "Score sheet", "Download the PDF")
    player.waits_for("seen.shared[0] === '%PDF-'")
    player.page.evaluate("seen.late = true")
    player.tap("Download the PDF")
    player.button("Share the file").click()
    player.waits_for("seen.shared[1] === '%PDF-'")

    player.page.reload(wait_until="commit")
    expect(player.page.locator("#totals th")).to_have_text(["<b>Zoë", "A&B"], timeout=PATIENCE)


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "python_stdlib.zip", "worker.js"])
def test_a_missing_part_of_python_is_announced(phone, host, file):
    player = phone.switch_on()
    phone.context.route("**/flutter.js", lambda route: None)  # it is not needed, and slow
    phone.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
    player.page.goto(host.site, wait_until="commit")
    player.sees("The app could not start", "Safari 16.4")
    phone.errors.clear()


def test_a_start_that_fails_says_so_in_french_and_can_be_tried_again(phone, host):
    player = phone.switch_on(locale="fr-FR")
    phone.context.route("**/flutter.js", lambda route: None)
    phone.context.route("**/libraries.bin", lambda route: route.abort(), times=1)
    player.page.goto(host.site, wait_until="commit")
    player.sees("pas pu démarrer")
    with player.page.expect_navigation(wait_until="commit"):
        player.button("Réessayer").click()
    player.waits_for("performance.getEntriesByName('python').length")
    phone.errors.clear()
