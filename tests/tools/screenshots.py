"""Takes a screenshot of every screen.

python -m tests.tools.screenshots [FOLDER] [--sizes ...] [--languages ...] [--themes ...]

By default: both languages and both themes, at phone and desktop size, into `screenshots/`.
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.player import DESKTOP, PHONE, US, Player
from tests.browser.scenes import fill, visit_each
from tests.browser.serving import Served

SIZES = {
    "phone": PHONE,
    "desktop": DESKTOP,
    "small": {"width": 360, "height": 740},
    "in-safari": {"width": 390, "height": 664},
    "narrow": {"width": 320, "height": 568},
    "landscape": {"width": 844, "height": 390},
    "tablet": {"width": 820, "height": 1180},
    "room": {"width": 1920, "height": 1080},
    "large-text": PHONE,
}


def tour(browser, out, size, language, theme, only):
    def shoot(name):
        user.page.mouse.move(0, 0)
        user.page.wait_for_timeout(400)
        last = None
        for _ in range(12):  # until the picture holds still
            if last == (last := user.page.screenshot()):
                break
            user.page.wait_for_timeout(300)
        (out / f"{size}-{language}-{theme}-{name}.png").write_bytes(last)

    with (
        tempfile.TemporaryDirectory() as data,
        Served(data, "--host", "127.0.0.2") as app,
        Player.on(browser, SIZES[size], language, color_scheme=theme) as user,
    ):
        user.open(app.url)
        if size == "large-text":
            user.page.evaluate("document.documentElement.style.fontSize = '200%'")
        shoot("welcome")
        fill(Path(data))
        user.sees(US)
        for name in visit_each(user, language, only):
            shoot(name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("screenshots"))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["phone", "desktop"])
    parser.add_argument("--languages", nargs="+", choices=["en", "fr"], default=["en", "fr"])
    parser.add_argument("--themes", nargs="+", choices=["light", "dark"], default=["light", "dark"])
    parser.add_argument("--only", default="", help="a pattern for the names of the screens")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in options.sizes:
            for language in options.languages:
                for theme in options.themes:
                    tour(browser, options.folder, size, language, theme, options.only)


if __name__ == "__main__":
    main()
