"""A table with no leaflet finds its box, learns the game, and asks the referee in mid-entry."""

import io
import re

from pypdf import PdfReader

from scorekeeper.locale import translator
from tests.browser.player import Player
from tests.browser.serving import Served

IN_SAFARI = {"width": 390, "height": 664}


def words(text):
    """A name or a text that holds these words, whatever its kind of spaces."""
    return re.compile(r"\s".join(map(re.escape, text.split())))


def start(player, t):
    player.type(t("Player {n}", n=1), "Mamie")
    player.type(t("Player {n}", n=2), "Zoé")
    player.tap(t("Start the game"), t("Score hand {n}", n=1))


def test_in_french_with_an_inherited_box(browser, tmp_path):
    t = translator("fr")
    with Served(tmp_path) as app, Player.on(browser, IN_SAFARI, "fr-FR").open(app.url) as player:
        player.tap(words("Trouver ma boîte"), "En français", "Ancienne, ou de famille")
        player.tap("La Teste-de-Buch")
        player.sees("Voici votre boîte")
        player.tap("Jouer avec cette boîte")
        player.sees(words("Livret Dujardin · Distance : 700 km · Partie en 5 000 points"))
        player.tap("Règles")
        player.sees("À deux ou à trois, retirez", "Parade: Roue de secours")
        player.tap("Retour")
        start(player, t)
        player.pick(700, t)
        player.tap("Arbitre")
        player.sees(words("une voiture déjà arrêtée ? Non."))
        player.tap("Retour")
        player.pick(450, t)
        player.tap("Valider")
        player.sees_totals({"Mamie": t.number(1100), "Zoé": "450"})


def test_in_american_english_with_parker_brothers(browser, tmp_path):
    t = translator("en-US", miles=True)
    with Served(tmp_path) as app, Player.on(browser, IN_SAFARI, "en-US").open(app.url) as player:
        player.tap(words("Asmodee 2014."), words("Find my box"), "In English", "Parker Brothers")
        player.tap("Use this box")
        player.sees("Parker Brothers · Race to 700 miles · First to 5,000 points")
        player.tap("Rules")
        player.sees("Be the first to drive 700 miles!", "Hazard: Flat Tire")
        (memo,) = PdfReader(io.BytesIO(player.download("Print it on one page"))).pages
        assert "Out of Gas" in memo.extract_text()
        player.tap("Back")
        start(player, t)
        player.pick(700, t)
        player.tap("Referee")
        player.sees("already stopped? Yes. Only the top hazard counts.")
        player.tap("Green light")
        player.sees("Do I need a green light after gas, a spare tire or repairs? Yes.")
        player.tap("Back")
        player.pick(450, t)
        player.does_not_see(words("0 km"))
        player.tap("Save")
        player.sees_totals({"Mamie": "1,100", "Zoé": "450"})
