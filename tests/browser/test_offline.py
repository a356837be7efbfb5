"""The offline build, in Chromium at phone size, served from loopback by a plain file host."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorekeeper.hosts.offline import libraries, runtime
from scorekeeper.hosts.offline.build import build_web
from tests.browser.chromium import FLAGS
from tests.browser.player import PATIENCE, PHONE, THEM, US, Player
from tests.hosts.offline.hosting import FileHost
from tests.samples import DATA

PATH = "games/mille"
AFTER_TWO_HANDS = {US: "2,825", THEM: "2,550"}


def scorekeeper(*arguments):
    command = [sys.executable, "-m", "scorekeeper", *map(str, arguments)]
    environment = os.environ | {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    scorekeeper("build-web", folder / PATH)
    return folder


@pytest.fixture
def host(www):
    with FileHost(www) as started:
        yield started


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


def address(host):
    return f"{host.url}/{PATH}/"


def until(player, condition):
    """`wait_for_function` would take a promise for a yes."""
    for _ in range(PATIENCE // 50):
        if player.page.evaluate(f"async () => {condition}"):
            return
        player.page.wait_for_timeout(100)
    raise AssertionError(f"never true: {condition}")


def wait_until_cached(player):
    until(player, "navigator.serviceWorker.controller?.state === 'activated'")


def bring_to_front(player):
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def go(player, route):
    player.page.evaluate("route => location.hash = route", route)


def import_game(player, path):
    go(player, "/settings")
    player.upload(re.compile("^Import a file"), path)
    player.sees("1 game added")
    go(player, "/")


def one_hand_game(tmp_path, **changes):
    game = json.loads((DATA / "example.json").read_bytes())
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game | {"hands": game["hands"][:1]} | changes))
    return path


def enter_second_hand(player):
    player.open_pad(2)
    player.tap("525 km", f"Safeties: 1, {US}", "1000 km", f"Safeties: 1, {THEM}")
    player.tap("Safe Trip: No 200 laid")


def test_after_one_visit_a_game_is_scored_and_printed_with_no_server(phone, host):
    player = phone.switch_on().open(address(host))
    wait_until_cached(player)
    tools = phone.context.new_cdp_session(player.page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert host.missing == []
    assert sum(size for _, size in host.sent) < 40_000_000
    tools.send("Network.clearBrowserCache")
    host.stop()
    phone.switch_off()

    player = phone.switch_on().open(address(host))
    player.start_example()
    player.score_first_hand()
    player.score_second_hand()
    player.open_pad(3)
    player.sees(f"{US}: how far?")
    player.page.go_back()
    player.sees_totals(AFTER_TWO_HANDS)

    player.page.reload(wait_until="commit")
    glance = player.page.locator("#loading #glance")
    expect(glance).to_have_text(f"After 2 hands{US}2,825{THEM}2,550", timeout=PATIENCE)
    player.wake().sees_totals(AFTER_TWO_HANDS)
    sheet = player.sheet_text()
    assert "2,825" in sheet
    assert "2,550" in sheet


def test_two_tabs_share_a_game_that_travels_to_and_from_a_computer(phone, host, tmp_path):
    scorekeeper("import", one_hand_game(tmp_path))
    scorekeeper("export", "-o", tmp_path / "computer.json")
    one = phone.switch_on().open(address(host))
    other = Player(phone.context.new_page()).open(address(host))
    import_game(one, tmp_path / "computer.json")
    other.sees_totals({US: "2,200", THEM: "750"})

    # Both enter hand 2, differently. The slower tab is told, and can add its own after it.
    other.open_pad(2)
    other.tap("100 km", "200 km")
    enter_second_hand(one)
    one.tap("Save")
    one.sees_totals(AFTER_TWO_HANDS)
    other.tap("Save")
    other.sees("changed on another screen")
    other.tap("Save all the same")
    one.sees_totals({US: "2,925", THEM: "2,750"})

    go(one, "/settings")
    (tmp_path / "phone.json").write_bytes(one.download(re.compile("^Export everything")))
    scorekeeper("import", tmp_path / "phone.json")
    scorekeeper("export", "-o", tmp_path / "both.json")
    assert json.loads(scorekeeper("score", "--json", tmp_path / "both.json"))["totals"] == [
        2925,
        2750,
    ]


def test_an_update_waits_until_it_is_whole_and_disturbs_no_hand(phone, www, tmp_path, monkeypatch):
    site = tmp_path / "www" / PATH
    # The earlier build has one more module, and was made with no node and for this path alone.
    earlier, said = libraries.application() | {"scorekeeper/earlier.py": b""}, []
    with monkeypatch.context() as patch:
        patch.setattr(libraries, "application", lambda: earlier)
        patch.setenv("PATH", str(tmp_path / "no-node"))
        build_web(site, PATH, said.append)
    assert "Not compiled" in str(said[-2])
    with FileHost(tmp_path / "www") as host:
        player = phone.switch_on().open(address(host))
        wait_until_cached(player)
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
        until(player, "updates.includes('redundant')")
        assert old in player.page.evaluate("fetch(ROOT).then((page) => page.text())")

        archive.write_bytes(whole)
        bring_to_front(player)
        until(player, "updates.includes('activated')")
        assert not [path for path, _ in host.sent if "/flutter-" in path]

    # The open page carries on with its own files, even those that it had not yet asked for.
    player.tap("Save")
    player.sees_totals(AFTER_TWO_HANDS)
    assert "2,825" in player.sheet_text()
    assert player.page.evaluate("SITE.app") == old

    go(player, "/")
    player.reload().sees_totals(AFTER_TWO_HANDS)
    assert player.page.evaluate("SITE.app") == archive.parent.name
    until(player, "(await caches.keys()).length === 4")
    kept = {name.split()[-1] for name in player.page.evaluate("caches.keys()")}
    assert kept == {folder.name for folder in site.glob("*-*/")} | {"app-0123456789ab"}


WATCH_UPDATES = """async () => {
  window.updates = [];
  const registration = await navigator.serviceWorker.ready;
  registration.onupdatefound = () =>
    (registration.installing.onstatechange = ({ target }) => updates.push(target.state));
}"""


def test_on_a_full_device_the_hand_stays_on_the_pad_until_there_is_room(phone, host, tmp_path):
    player = phone.switch_on(service_workers="block")
    tools = phone.context.new_cdp_session(player.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 2_000_000})
    player.open(address(host))
    import_game(player, one_hand_game(tmp_path))
    enter_second_hand(player)

    player.page.evaluate(USE_UP_ROOM)
    player.tap("Save")
    player.sees("storage is full, so nothing was saved")
    archive = json.loads(player.download("Export my games"))
    assert [len(game["hands"]) for game in archive["games"]] == [1]

    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
    player.tap("Save")
    player.sees_totals(AFTER_TWO_HANDS)
    player.page.wait_for_url(address(host))
    player.reload().sees_totals(AFTER_TWO_HANDS)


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
    player = phone.switch_on().open(address(host))
    player.sees("This browser refuses to keep your games")
    player.start_example()
    player.sees("refuses to store anything, so nothing was saved")


# Chromium as an iPhone, as far as our script and Flutter's loader can tell.
IPHONE = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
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


def test_an_iphone_is_asked_to_install_stays_awake_and_shares_the_sheet(phone, host, tmp_path):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
    player = phone.switch_on(user_agent=agent)
    player.page.add_init_script(IPHONE)
    player.open(address(host)).sees("Add to Home Screen")
    wait_until_cached(player)
    assert sum(size for _, size in host.sent) < 40_000_000
    host.stop()

    import_game(
        player, one_hand_game(tmp_path, sides=[{"players": ["<b>Zoë"]}, {"players": ["A&B"]}])
    )
    until(player, "seen.persist > 0 && seen.locks.length === 1")
    player.page.evaluate("seen.locks[0].release()")  # as the browser does to a hidden page
    bring_to_front(player)
    until(player, "seen.locks.length === 2")

    player.tap("Menu", "Score sheet", "Download the PDF")
    until(player, "seen.shared[0] === '%PDF-'")
    player.page.evaluate("seen.late = true")
    player.tap(re.compile("^PDF form, to carry on in"))
    player.tap("Share the file")
    until(player, "seen.shared[1] === '%PDF-'")

    phone.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    player.page.reload(wait_until="commit")
    expect(player.page.locator("#glance th")).to_have_text(["<b>Zoë", "A&B"], timeout=PATIENCE)
    player.wake().sees("This game")


def test_a_start_that_fails_says_so_in_french_and_can_be_tried_again(phone, host):
    player = phone.switch_on(locale="fr-FR")
    phone.context.route("**/libraries.bin", lambda route: route.abort(), times=1)
    player.page.goto(address(host))
    player.sees("pas pu démarrer")
    player.tap("Réessayer")
    player.page.wait_for_function("document.getElementById('progress')?.value > 0.5")
    player.wake().sees("Qui joue")


MIRRORS = """async (site) => {
  const { Mirror } = await import(`${site.app}/mirror.js`);
  const { FS } = await (await import(`${site.python}/pyodide.mjs`)).loadPyodide({
    lockFileContents: site.lock,
  });
  const [a, b] = ["/a", "/b"].map((folder) => new Mirror("test", folder));
  [a, b].forEach((mirror) => mirror.attach(FS));
  const put = IDBObjectStore.prototype.put;
  let puts = 0;
  IDBObjectStore.prototype.put = function (...record) {
    puts++;
    return put.apply(this, record);
  };
  const shown = (folder) => FS.readdir(folder).slice(2).sort()
    .map((name) => `${name} ${FS.readFile(`${folder}/${name}`)}`).join();
  const bytes = Uint8Array.from({ length: 1000003 }, (_, at) => at % 251);
  const steps = {
    create: () => (FS.writeFile("/a/store", bytes), FS.writeFile("/a/empty", "")),
    nothing: () => {},
    lastByte: () => (bytes[bytes.length - 1]++, FS.writeFile("/a/store", bytes)),
    shrink: () => FS.truncate("/a/store", 20000),
    grow: () => FS.truncate("/a/store", 40000),
    remove: () => FS.unlink("/a/store"),
  };
  const found = {};
  for (const [name, step] of Object.entries(steps)) {
    puts = 0;
    step();
    await a.push();
    await b.pull();
    b.restore();
    found[name] = [shown("/a") === shown("/b"), puts];
  }
  FS.writeFile("/a/new", "first");
  await a.push();
  FS.writeFile("/b/new", "stale");
  found.stale = await b.push().catch((error) => error.name);
  await new Promise((done) => (indexedDB.deleteDatabase("test").onsuccess = done));
  await a.pull();
  await a.push();
  await b.pull();
  b.restore();
  found.cleared = FS.readFile("/b/new", { encoding: "utf8" });
  return found;
}"""


def test_the_mirror_writes_only_the_blocks_that_changed(phone, host, www):
    page = phone.switch_on().page
    page.goto(address(host) + "licences/README.txt")
    site = {
        name: address(host) + next((www / PATH).glob(f"{name}-*")).name
        for name in ("app", "python")
    }
    # Each change also writes the head, which lists the blocks.
    assert page.evaluate(MIRRORS, site | {"lock": runtime.lock()}) == {
        "create": [True, 62 + 1],
        "nothing": [True, 0],
        "lastByte": [True, 1 + 1],
        "shrink": [True, 1 + 1],
        "grow": [True, 2 + 1],
        "remove": [True, 1],
        "stale": "AbortError",
        "cleared": "first",
    }
