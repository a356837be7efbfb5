"""Every screen, as a screen reader and a finger meet it."""

import pytest

from tests.browser.player import PHONE, Player
from tests.browser.scenes import fill, visit_each
from tests.browser.serving import Served

# Those that scrolling has cut short are not measured in height.
CONTROLS = """() => [...document.querySelectorAll(
  'flt-semantics-host :is([role=button], input, textarea)'
)].map((control) => {
  const box = control.getBoundingClientRect();
  let cut = false;
  for (let up = control.parentElement; up; up = up.parentElement) {
    const view = up.getBoundingClientRect();
    cut ||= !!up.style.overflowY && (box.top <= view.top + 1 || box.bottom >= view.bottom - 1);
  }
  const name = control.ariaLabel || control.textContent;
  return { name, cut, width: box.width, height: box.height, right: box.right };
})"""


@pytest.mark.parametrize(
    ("size", "language"), [(PHONE, "en"), ({"width": 320, "height": 568}, "fr")], ids=str
)
def test_each_control_has_a_name_48_px_and_a_place(browser, tmp_path, size, language):
    fill(tmp_path)
    faults, count = [], 0
    with (
        Served(tmp_path, "--host", "127.0.0.2") as app,
        Player.on(browser, size, language).open(app.url) as player,
    ):
        for scene in visit_each(player, language):
            for one in player.page.evaluate(CONTROLS):
                count += 1
                small = one["width"] < 47.5 or (one["height"] < 47.5 and not one["cut"])
                if small or not one["name"].strip() or one["right"] > size["width"] + 5:
                    faults.append((scene, one))
    assert faults == []
    assert count > 500
