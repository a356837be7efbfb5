"""The record book and the history in a real browser, used clumsily."""

import io
import re

from pypdf import PdfReader

from scorekeeper.store import Store
from tests.browser.player import Player
from tests.browser.serving import Served
from tests.store.plays import game_of

PHONE = {"width": 390, "height": 664}
ODD = "<b>{n}</b> & Zoë"


def test_a_notebook_game_goes_in_once_and_the_book_is_printed(browser, tmp_path):
    games = [
        game_of(ODD, "Hugo", hands=[(900, day)], ended=True, started_at=f"2020-03-{day:02}")
        for day in range(1, 13)
    ]
    games.append(game_of("Hélène", "Zoë", ended=True, started_at="2019-01-01"))
    games[0] = games[0].changed(title="<i>Noël</i>")
    with Served(tmp_path, games=games) as app, Player.on(browser, PHONE) as user:
        user.open(app.url).tap("Menu", "Add a past game", "Hugo")
        user.type("Player 2", "H")  # it brings up a chip for Hélène, which the next keys take away
        user.page.keyboard.press("Backspace")
        user.page.keyboard.type("Bernard", delay=60)
        user.tap("Winner: Bernard")
        user.type("Date", "14/7/98")
        user.press(user.aim("Save"), times=2)
        user.sees("Added: Bernard wins, 14 Jul 1998.")

        user.tap("Back", "History", "Show more")
        row = re.compile("^Open 3 Mar 2020")
        place = user.aim(row)
        user.tap(row)
        user.sees("Rematch")
        user.page.go_back()
        user.page.wait_for_function(
            """y => [...document.querySelectorAll('[role=button]')].some(one => {
                const box = one.getBoundingClientRect();
                const there = Math.abs(box.y + box.height / 2 - y) < 2;
                return there && one.textContent.startsWith('Open 3 Mar');
            })""",
            arg=place[1],
        )

        user.tap("Back", "Record book")
        user.sees(f"{ODD}: 12 wins. 1st place")
        pdf = PdfReader(io.BytesIO(user.download("Print this book")))
    printed = " ".join(page.extract_text() for page in pdf.pages)
    assert [text for text in (ODD, "<i>Noël</i>", "Bernard") if text not in printed] == []
    with Store(tmp_path) as store:
        assert store.player("Bernard")[2:] == (1, 1)
