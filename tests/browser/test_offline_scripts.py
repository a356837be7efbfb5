"""The offline app's scripts, each by itself in Chromium, with stand-ins for the device."""

import json
import re

import pytest

from scorekeeper.hosts.offline import contents
from tests.hosts.offline.hosting import PATH

ANDROID = "Mozilla/5.0 (Linux; Android 14) Chrome/130"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {version} like Mac OS X) AppleWebKit/605.1.15"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.4"
APPLE = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });"
INSTALLED = "navigator.standalone = true;"


@pytest.fixture
def visit(browser, host, www):
    """Opens a page of the site that has no app. It has `SITE`, and `script(name)` imports one."""
    index = (www / PATH / "index.html").read_text()
    site = re.search("const SITE = (.*);", index)[1]
    page_globals = f"""
        window.SITE = {{ ...{site}, userAgent: navigator.userAgent }};
        window.script = (name) => import(`{host.site}${{SITE.app}}/${{name}}.js`);
    """

    def open_page(user_agent=ANDROID, device=""):
        page = browser.new_page(user_agent=user_agent, viewport={"width": 390, "height": 664})
        page.add_init_script(page_globals + device)
        page.goto(host.site + "licences/README.txt")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()


FIRST_STATE = """async () => {
  let state;
  (await script("device")).deviceOf((text) => (state = JSON.parse(text)));
  return [state.installOffer, state.storageRisk];
}"""


@pytest.mark.parametrize(
    ("user_agent", "device", "install_offer", "storage_risk"),
    [
        (IPHONE.format(version="18_4"), APPLE, "home_screen", "expires"),
        (IPHONE.format(version="18_4"), APPLE + INSTALLED, None, None),
        (MAC, APPLE, "dock", "expires"),
        ("Mozilla/5.0 (Android 14; Mobile) Firefox/130", "", "menu", None),
        (ANDROID, "", None, None),
    ],
)
def test_who_is_asked_to_install(visit, user_agent, device, install_offer, storage_risk):
    assert visit(user_agent, device).evaluate(FIRST_STATE) == [install_offer, storage_risk]


STAY_AWAKE = """async (base) => {
  document.head.innerHTML = `<base href="${base}${SITE.flutter}/">`;
  const played = new Promise((resolve) => {
    HTMLMediaElement.prototype.play = async () => resolve("video");
  });
  (await script("device")).deviceOf(() => {}).keepAwake(true);
  await new Promise((resolve) => (document.querySelector("script").onload = resolve));
  dispatchEvent(new Event("pointerup"));
  return played;
}"""


def test_an_installed_app_before_ios_18_4_stays_awake_by_a_video(visit, host):
    page = visit(IPHONE.format(version="18_3"), APPLE + INSTALLED)
    assert page.evaluate(STAY_AWAKE, host.site) == "video"


ANDROID_SHARE = """
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (!/\\.(pdf|txt)$/.test(file.name)) throw new DOMException("", "NotAllowedError");
  shared.push([file.name, await file.text()]);
};
"""
DELIVER = """async (name) => (await script("device")).deliver(new File(["{}"], name), {})"""


def test_android_shares_a_backup_as_text_and_downloads_what_it_would_refuse(visit):
    page = visit(ANDROID, ANDROID_SHARE)
    assert page.evaluate(DELIVER, "games.json")
    assert page.evaluate(DELIVER, "sheet.pdf")
    with page.expect_download() as download:
        assert page.evaluate(DELIVER, "games.xlsx")
    assert download.value.suggested_filename == "games.xlsx"
    assert page.evaluate("shared") == [["games.json.txt", "{}"], ["sheet.pdf", "{}"]]


SNAPSHOTS = """async () => {
  const { snapshotsOf } = await script("snapshots");
  const snapshots = snapshotsOf(SITE, "test");
  const save = () => snapshots.save({ memory: new Uint8Array([1, 2, 3]) });
  const state = async (of) => [Boolean(await of.load()), await of.beginAttempt()];
  const found = { killed: [] };
  for (let start = 0; start < 4; start++) found.killed.push(await snapshots.beginAttempt());
  await save();
  found.sound = await state(snapshots);

  const cache = await caches.open(`test ${SITE.app}`);
  const [request] = await cache.keys();
  const { headers } = await cache.match(request);
  await cache.put(request, new Response(new Uint8Array([1, 2, 4]), { headers }));
  found.damaged = await state(snapshots);
  await save();
  found.newerBrowser = await state(snapshotsOf({ ...SITE, userAgent: "newer" }, "test"));
  await save();
  await snapshots.giveUp();
  found.givenUp = await state(snapshots);
  return found;
}"""


def test_when_a_snapshot_is_used_and_when_another_is_made(visit):
    assert visit().evaluate(SNAPSHOTS) == {
        "killed": [True, True, True, False],
        "sound": [True, False],
        "damaged": [False, True],
        "newerBrowser": [False, True],
        "givenUp": [False, False],
    }


USE_BUNDLES = """async ([bundles, code]) => {
  const { install, startPython, takeSnapshot, unpack } = await script("python");
  const pyodide = await startPython(SITE, { snapshot: takeSnapshot(SITE) });
  for (const name of bundles) {
    install(pyodide.FS, SITE, await fetch(`../${SITE.python}/${name}.bin`).then(unpack));
  }
  return pyodide.runPython(code);
}"""
WITH_EVERY_BUNDLE = """
import importlib, io, json, pkgutil, scorekeeper
importlib.invalidate_caches()
for module in pkgutil.walk_packages(scorekeeper.__path__, "scorekeeper."):
    if not module.name.endswith(("__main__", ".desktop_client")):
        importlib.import_module(module.name)
import openpyxl, pypdf, segno, xlrd, xlsxwriter
from scorekeeper.files.plain_text import read_text
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.sheets import blank_sheet
from scorekeeper.text.dates import read_date, read_timestamp

with xlsxwriter.Workbook(workbook_file := io.BytesIO(), {"in_memory": True}) as workbook:
    workbook.add_worksheet().write_row(0, 0, ["Léa", 2825])
sheet = pypdf.PdfReader(io.BytesIO(blank_sheet(CLASSIC, language="en").pdf))
json.dumps({
    "cells": list(openpyxl.load_workbook(workbook_file).active.values),
    "sheet": "Distance" in sheet.pages[0].extract_text(),
    "qr": segno.make_qr("1000").version,
    "text": read_text("Léa;Zoé;Inès".encode("utf-16")).text,
    "date": read_date("samedi 4 janvier 2025")[:3],
    "moment": read_timestamp("2025-01-04T20:00+01:00").timestamp(),
})
"""


def test_every_module_and_bundle_works_in_a_python_from_a_snapshot(visit):
    found = visit().evaluate(USE_BUNDLES, [list(contents.BUNDLES), WITH_EVERY_BUNDLE])
    assert json.loads(found) == {
        "cells": [["Léa", 2825]],
        "sheet": True,
        "qr": 1,
        "text": "Léa;Zoé;Inès",
        "date": [2025, 1, 4],
        "moment": 1736017200,
    }


SAVED_FOLDERS = """async () => {
  const { SavedFolder } = await script("storage");
  const { FS } = await (await import(`../${SITE.python}/pyodide.mjs`)).loadPyodide({
    lockFileContents: SITE.lock,
  });
  const [a, b] = ["/a", "/b"].map((folder) => new SavedFolder("test", folder));
  [a, b].forEach((saved) => saved.attach(FS));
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


def test_saving_writes_only_the_blocks_that_changed(visit):
    # Each change also writes the head, which lists the blocks.
    assert visit().evaluate(SAVED_FOLDERS) == {
        "create": [True, 62 + 1],
        "nothing": [True, 0],
        "lastByte": [True, 1 + 1],
        "shrink": [True, 1 + 1],
        "grow": [True, 2 + 1],
        "remove": [True, 1],
        "stale": "AbortError",
        "cleared": "first",
    }
