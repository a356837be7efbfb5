"""Firefox and WebKit, which Playwright cannot drive as Debian builds them: Selenium does."""

import math
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.player import PATIENCE, PHONE, Player

PACKAGES = {
    "Xvfb": "xvfb from Debian",
    "firefox-esr": "firefox-esr from Debian",
    "geckodriver": "geckodriver from conda-forge",
    "WebKitWebDriver": "webkit2gtk-driver from Debian",
    "MiniBrowser": "webkit2gtk-driver from Debian",
}
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # nothing leaves this machine
    "intl.accept_languages": "en-GB",
    "browser.aboutwelcome.enabled": False,
    "browser.pagethumbnails.capturing_disabled": True,  # it would load pages again, unseen
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.sessionstore.resume_from_crash": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.startup.max_resumed_crashes": -1,
}


def program(name):
    """Its path. Raises RuntimeError, saying what to install, if there is none."""
    folders = [*os.get_exec_path(), *map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1"))]
    if path := shutil.which(name, path=os.pathsep.join(folders)):
        return path
    raise RuntimeError(f"This test needs {name}. Install {PACKAGES[name]}, as `.ci/run` does.")


@contextmanager
def desktop(home):
    """A screen and a home folder of its own. Gives the environment of a program that uses them."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x1100x24",
        "-nolisten",
        "tcp",
    ]
    (home / "Downloads").mkdir(parents=True, exist_ok=True)
    (home / ".config").mkdir(exist_ok=True)
    (home / ".config" / "user-dirs.dirs").write_text('XDG_DOWNLOAD_DIR="$HOME/Downloads"\n')
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield {
                "PATH": os.environ["PATH"],
                "HOME": str(home),
                "DISPLAY": f":{int(screen.stdout.readline())}",
                "LANG": "C",  # WebKit then gives a language tag that is not valid
                "NO_AT_BRIDGE": "1",
                "GIO_USE_VFS": "local",
            }
        finally:
            screen.terminate()


def _firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    options.set_preference("pdfjs.disabled", True)
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def _webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser")
    options.add_argument("--automation")
    # WebKitGTK's own Skia can abort the page. Xvfb has no graphics chip, so use Skia's plain path.
    environment = environment | {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options=options, service=service)


class DriverPlayer(Player):
    """A `Player` in "firefox" or "webkit". It has the steps of the example game, and no `page`."""

    def __init__(self, engine, home):
        self.engine, self.home = engine, home
        self.taps = 0
        self._last_point = None

    def __enter__(self):
        with ExitStack() as stack:
            environment = stack.enter_context(desktop(self.home))
            start = {"firefox": _firefox, "webkit": _webkit}[self.engine]
            self.driver = stack.enter_context(start(environment))
            self.driver.set_window_size(PHONE["width"], PHONE["height"] + 100)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def open(self, url):
        self.driver.get(url)
        return self.wake()

    def reload(self):
        # Firefox's driver would reload as Shift does, past the service worker.
        self.driver.execute_script("window.old = true; setTimeout(() => location.reload())")
        self.waits_for("!window.old")
        return self.wake()

    def wake(self):
        self.until("the first screen", lambda: self.driver.execute_script(_WAKE), 6 * PATIENCE)
        return self

    def until(self, what, condition, patience=2 * PATIENCE):
        deadline = time.monotonic() + patience / 1000
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Never saw {what!r} in {self._words()}"
            time.sleep(0.1)
        return found

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def waits_for(self, expression):
        self.until(expression, lambda: self.evaluate(expression), 6 * PATIENCE)

    def tap(self, *names):
        for name in names:
            self._click("[role=button], button", name)
            self.taps += 1

    def type(self, name, text):
        self._click("input, textarea", name)
        focused = "return document.activeElement.matches('input, textarea')"
        self.until("the focus", lambda: self.driver.execute_script(focused))
        time.sleep(0.3)  # Flutter takes over the input element after the focus
        self.driver.execute_script(_TYPE, text)
        time.sleep(0.2)

    def pause(self):
        time.sleep(0.5)

    def sees(self, *texts):
        for text in texts:
            pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
            self.until(text, lambda pattern=pattern: any(map(pattern.search, self._words())))

    def download(self, name):
        """The content of the PDF that this button gives."""
        folder = self.home / "Downloads"
        self.tap(name)

        def whole():
            files = (path.read_bytes() for path in folder.glob("*.pdf"))
            return next((one for one in files if one.rstrip().endswith(b"%%EOF")), None)

        return self.until("the download", whole, 4 * PATIENCE)

    def _words(self):
        return [
            one["name"] for one in self.driver.execute_script(_NAMED, "flt-semantics-host *, p")
        ]

    def _find(self, selector, name):
        matches = name.__eq__ if isinstance(name, str) else name.search
        controls = self.driver.execute_script(_NAMED, selector)
        return next((one for one in controls if matches(one["name"])), None)

    def _click(self, selector, name):
        """With the pointer, once the control is in view and still."""

        def place():
            before = self._find(selector, name)
            if before and before["hiddenBy"]:
                self.driver.execute_script(_SCROLL, before["x"], before["hiddenBy"])
            self.driver.execute_async_script(_TWO_FRAMES)
            after = self._find(selector, name)
            return after if after and after == before and not after["hiddenBy"] else None

        control = self.until(name, place)
        point = control["x"], control["y"]
        if self._last_point and math.dist(point, self._last_point) < 50:
            self.pause()  # or it would be a double tap
        self._last_point = point
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(control["x"], control["y"]).click()
        actions.perform()


_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"

_WAKE = """
document.querySelector("flt-semantics-placeholder")?.click();
// Taps go to the canvas, as a finger's do: a click on a screen reader's node has no position.
document.head.insertAdjacentHTML(
  "beforeend", "<style>flt-semantics { pointer-events: none !important }</style>",
);
return !document.getElementById("loading") && !!document.querySelector("[role=button]");
"""

_NAMED = """
return [...document.querySelectorAll(arguments[0])].map((control) => {
  const box = control.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
  let list = control.parentElement;
  while (list?.matches("flt-semantics") && !/scroll|hidden/.test(list.style.overflowY)) {
    list = list.parentElement;
  }
  const view = list?.matches("flt-semantics") && list.getBoundingClientRect();
  const hidden = view && (y < view.top + 4 || y > view.bottom - 4);
  const name = control.getAttribute("aria-label") ?? control.textContent;
  return {
    name: name.replace(/[ \\n]+/g, " ").trim(),
    x,
    y,
    hiddenBy: hidden ? y - (view.top + view.bottom) / 2 : 0,
  };
});
"""

_SCROLL = """
const [clientX, deltaY] = arguments;
const wheel = { clientX, clientY: innerHeight / 2, deltaY, bubbles: true };
document.querySelector("flutter-view").dispatchEvent(new WheelEvent("wheel", wheel));
"""

# As a phone's keyboard does. WebKit's driver cannot press a key that the screen's layout lacks.
_TYPE = """
document.activeElement.select();
document.execCommand("insertText", false, arguments[0]);
"""
