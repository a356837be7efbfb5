"""Renders assets/icons/*.png from assets/icon.svg: python -m tests.tools.icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

ASSETS = Path(__file__).parents[2] / "assets"
# Size and corner radius. Android and iOS cut their own shape out of a full square.
ICONS = {
    "favicon": (48, "22%"),
    "icon-192": (192, "22%"),
    "icon-512": (512, "22%"),
    "icon-maskable-512": (512, "0"),
    "apple-touch-icon": (180, "0"),
}


def main():
    drawing = (ASSETS / "icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page()
        for name, (size, radius) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"body {{ margin: 0 }} svg {{ display: block; border-radius: {radius} }}"
            page.set_content(f"<style>{style}</style>{drawing}")
            page.screenshot(path=ASSETS / "icons" / f"{name}.png", omit_background=True)
        browser.close()


if __name__ == "__main__":
    main()
