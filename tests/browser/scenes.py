"""Every screen of the app, with something to show."""

import re
from itertools import pairwise

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.favourites import Favourite
from scorekeeper.games.game import Game, Side
from scorekeeper.locale import translator
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store
from tests.browser.player import US
from tests.samples import example_game

LONG_NAME = "Marie-Antoinette de la Tour d’Auvergne et du Val-de-Grâce II"


def _game(game_id, names, points, **more):
    sides = [Side(players=[name]) for name in names]
    hands = [{"points": row} for row in points]
    return Game(**{"id": game_id, "race": 700, "sides": sides, "hands": hands, **more})


def fill(folder):
    """A store with something for every screen to show."""
    example = example_game(id="example")
    first = example.hands[0].facts
    slip = edits.correct_hand(example, 0, first.changed(delayed_action=False))
    trio = ["Mamie", "Zoë", "Hugo"]
    laps = [[1500, 650, 425], [700, 1900, 875], [1400, 325, 1200], [1725, 1100, 950]]
    six = [*trio, "Дмитрий", "Léa", "Thomas"]
    fours = [
        [625, 1900, 450, 925],
        [1500, 650, 2000, 300],
        [1700, 875, 425, 1400],
        [1500, 700, 950, 600],
    ]
    distances = [[1000, 725, 850, 400], [650, 1000, None, None], [1000, 900, 275, 950]]
    races = [{"sides": [{"km": km} for km in row]} for row in distances]
    games = [
        _game("binned", ["Ana", "Léa"], [[1100, 450]]),
        _game("long", [LONG_NAME, *trio[:2]], [[12450, 10875, -300]], rules={"target": 20000}),
        _game("races", trio[:2], [[1, 0]], rules={"preset": "dujardin-race", "target": 3}),
        _game("six", six, [a + b for a, b in pairwise(laps)]),
        _game("trio", trio, laps[:2]),
        _game("crossed", trio, laps),
        _game("won", trio, laps, ended=True),
        _game("four", six[:4], [(a + b)[:4] for a, b in pairwise(laps)], race=1000),
        _game("four-won", six[:4], fours, ended=True, title="Noël chez Mamie"),
        _game("six-won", six, [a + b for a, b in pairwise(laps * 2)][:4], ended=True),
        _game("one-race", six[:4], [], hands=races[:1], rules="dujardin-race", race=1000),
        _game("evening", six[:4], [], hands=races, rules="dujardin-race", race=1000),
        _game(
            "race-won", six[:4], [], hands=races[:1], rules="asmodee-2014", race=1000, ended=True
        ),
        example_game(id="example-won", ended=True),
        edits.correct_hand(slip, 0, first),
    ]
    with Store(folder) as store:
        for game in games:
            store.add(game)
        store.delete("binned")
        store.put_favourite(Favourite(sides=games[4].sides, rules="dujardin-booklet", race=700))
        theirs = edits.correct_hand(store.get("trio"), 1, Hand(points=[700, 1600, 875]))
        store.import_archives([Archive(games=[theirs])])
        store.change(
            "example", "change_dealer", lambda game: game.changed(first_dealer={"side": 1})
        )


def scenes(t):
    """Each screen's address, and the taps that bring it to life. A number is a distance."""

    def count(what, n, side):
        return t("{what}: {n}, {side}", what=t(what), n=n, side=side)

    def starting(text):
        return re.compile("^" + re.escape(t(text)).replace("\xa0", r"\s"))

    card = lambda km, n: t("Card of {km} {unit}, {n} played", km=km, n=n)  # noqa: E731
    first_hand = ["1000 km", count("Safeties", 2, US), count("Coups Fourrés", 1, US)]
    first_hand += [starting("Delayed Action")]
    on = t("Next player")
    laid = ["200 km, Mamie", "200 km, Mamie", "100 km, Mamie", "75 km, Mamie", "100 km, Hugo"]
    laid += [t("Coup Fourré") + ", Zoë"]
    cards = [t("Count the cards"), card(200, 0), card(200, 1), card(75, 0), t("Extra Tank")]
    return {
        "board": ("/game/example", []),
        "pad": ("/game/example/pad", first_hand),
        "pad-extension": ("/game/trio/pad", [700, count("Safeties", 1, "Mamie"), on, 0]),
        "pad-six": ("/game/six/pad", [450, on, 850, on, "1000 km"]),
        "pad-waiting": ("/game/races/pad", []),
        "pad-cards": ("/game/crossed/pad", cards),
        "pad-more": ("/game/long/pad", [t("More for {side}", side=LONG_NAME)]),
        "pad-long": ("/game/long/insert/1", [975]),
        "pad-totals": ("/game/trio/correct/1", []),
        "live": ("/game/four/live", [*laid, *["100 km, Mamie"] * 3]),
        "live-won": ("/game/four/live", ["100 km, Mamie", "25 km, Mamie"]),
        "live-races": ("/game/evening/live", []),
        "hand": ("/game/example/hand/1", []),
        "board-four": ("/game/four", []),
        "board-four-won": ("/game/four-won", []),
        "board-six-won": ("/game/six-won", []),
        "board-two-won": ("/game/example-won", []),
        "board-one-race": ("/game/one-race", []),
        "board-evening": ("/game/evening", []),
        "board-race-won": ("/game/race-won", []),
        "hand-race": ("/game/evening/hand/3", []),
        "picture": ("/game/four-won/picture", []),
        "picture-race": ("/game/race-won/picture", []),
        "board-six": ("/game/six", []),
        "board-long": ("/game/long", []),
        "board-races": ("/game/races", []),
        "board-crossed": ("/game/crossed", []),
        "board-won": ("/game/won", []),
        "race": ("/game/won/race", [t("Pause"), t("One hand on"), t("One hand on")]),
        "menu": ("/game/example/menu", []),
        "rules": ("/game/example/rules", []),
        "players": ("/game/trio/players", [t("Edit") + ": Zoë"]),
        "change-rules": (
            "/game/example/change-rules",
            [starting("Dujardin, with points"), t("See the new totals")],
        ),
        "print": ("/game/example/print", []),
        "share": ("/game/example/share", [t("Start sharing")]),
        "new-game": ("/new", [t("In teams")]),
        "choose-rules": ("/new/rules", []),
        "house-rules": ("/game/six/change-rules", [starting("House rules")]),
        "history": ("/history", []),
        "deleted": ("/history/deleted", []),
        "versions": ("/versions", []),
        "record-book": ("/statistics", []),
        "record-book-dates": ("/statistics", [t("Other dates")]),
        "known-players": ("/players", []),
        "known-player": ("/players/Hugo", [t("Merge with another name")]),
        "past-game": ("/history/add", ["Mamie", "Hugo", t("Winner: {name}", name="Mamie")]),
        "date-and-title": ("/game/won/details", []),
        "player": ("/statistics/Hugo", []),
        "blank-sheets": ("/print", []),
        "settings": ("/settings", []),
        "sync": ("/settings/sync", []),
        "import": ("/import", []),
        "rivalry": ("/statistics/Mamie/against/Hugo", []),
        "record-book-points": ("/statistics", [t("Rank by") + " " + t("Points")]),
        "rename": ("/players/Hugo/as/Hugues", []),
        "print-more": ("/game/example/print", [t("Blank sheets and other files")]),
        "bonuses": ("/game/long/pad", [t("What are the bonuses?")]),
        "how-to-play": ("/game/example/how-to-play", []),
        "referee": ("/game/example/referee", [t("Green light")]),
        "find-my-box": ("/new", [starting("Find my box"), t("In French"), t("Old, or inherited")]),
        "head-start": ("/game/trio/players", [t("Somebody joins the game")]),
        "menu-more": ("/game/example/more", []),
    }


def visit_each(player, language, only=""):
    """Yields each scene's name while it is on the screen."""
    t = translator(language)
    for name, (route, taps) in scenes(t).items():
        if re.search(only, name):
            player.go(route)
            for tap in taps:
                with player.screen_change():
                    player.pick(tap, t) if isinstance(tap, int) else player.tap(tap)
            yield name
