"""Finding which box a table has: by its looks, or by its leaflet."""

from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.wording.rules import PRESET_NAMES
from scorekeeper.locale import AMERICAN, Phrase
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.ui.look import Call
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.how_to_play import card_families
from scorekeeper.ui.screen import Frame, Notice, Screen
from scorekeeper.ui.state import App
from scorekeeper.ui.theme import SKY
from scorekeeper.ui.widgets.buttons import Button, ListRow
from scorekeeper.ui.widgets.drawings import drawing
from scorekeeper.ui.widgets.layout import card, heading, scrolling, spoken, stack

FINDER = "/find-my-box"


class Found(NamedTuple):
    preset: str
    guess: bool = False


class Question(NamedTuple):
    text: Phrase
    answers: "dict[Phrase, Question | Found]"


_UNSURE = Phrase("I don’t know")
_AGE = Phrase("Is the box new, or inherited?")
_NEW, _INHERITED = Phrase("Bought new, in the last few years"), Phrase("Old, or inherited")
_POINTS, _NO_POINTS = (
    Phrase("Does the leaflet count points?"),
    Phrase("No, the first to arrive wins"),
)

_NEW_FRENCH = Question(
    Phrase("What does the box say?"),
    {
        Phrase("“Mille Bornes Classique”"): Found("dujardin-race"),
        Phrase("“Le Jeu du Coup-Fourré”"): Found("dujardin-points"),
        Phrase("Something else"): Found("dujardin-race", guess=True),
    },
)
_OLD_FRENCH = Question(
    Phrase("Which town is in Dujardin’s address, on the box?"),
    {
        Phrase("La Teste-de-Buch"): Found("dujardin-booklet"),
        Phrase("Cestas"): Found("dujardin-points", guess=True),
        Phrase("Another, or none"): Found("classic", guess=True),
    },
)
_FRENCH = Question(
    _AGE, {_NEW: _NEW_FRENCH, _INHERITED: _OLD_FRENCH, _UNSURE: Found("classic", guess=True)}
)
_ENGLISH_BY_AGE = Question(
    _AGE,
    {
        _NEW: Found("asmodee-2014", guess=True),
        _INHERITED: Found("parker-brothers", guess=True),
        _UNSURE: Found("parker-brothers", guess=True),
    },
)
_ENGLISH = Question(
    Phrase("Which name is on the lid?"),
    {
        Phrase("Parker Brothers"): Found("parker-brothers"),
        Phrase("Winning Moves"): Found("winning-moves"),
        Phrase("Asmodee, or “The Great Classic”"): Found("asmodee-2014"),
        _UNSURE: _ENGLISH_BY_AGE,
    },
)
_SHUT_OUT = Question(
    Phrase("Somebody never left the start. Who scores for that?"),
    {
        Phrase("Only whoever finishes"): Found("classic"),
        Phrase("Everybody who moved"): Found("dujardin-booklet"),
        Phrase("Everybody else, even without moving"): Found("wikipedia-fr"),
        _UNSURE: Found("classic", guess=True),
    },
)
_EXTENSION = Question(
    Phrase("Somebody calls the extension, and does not finish. Who scores for it?"),
    {
        Phrase("All the others"): Found("winning-moves"),
        Phrase("All the others, if one of them finishes"): Found("parker-brothers"),
        Phrase("Only whoever finishes"): Found("bsd-mille"),
        _UNSURE: Found("winning-moves", guess=True),
    },
)
_IN_KM = Question(
    _POINTS,
    {
        _NO_POINTS: Found("dujardin-race"),
        Phrase("Yes, with 300 for finishing without a 200"): _SHUT_OUT,
        Phrase("Yes, with 200 for finishing without a 200"): Found("dujardin-points"),
    },
)
_IN_MILES = Question(_POINTS, {_NO_POINTS: Found("asmodee-2014"), Phrase("Yes"): _EXTENSION})
_LEAFLET = Question(
    Phrase("Are your cards in kilometres or in miles?"),
    {Phrase("Kilometres, or bornes"): _IN_KM, Phrase("Miles"): _IN_MILES},
)


def _first_question(american: bool) -> Question:
    french = {Phrase("In French"): _FRENCH}
    english: dict[Phrase, Question | Found] = {
        Phrase("In English"): _ENGLISH,
        Phrase("In both English and French"): Found("parker-brothers", guess=True),
    }
    languages = {**english, **french} if american else {**french, **english}
    leaflet = Phrase("Ask me about the leaflet instead")
    return Question(Phrase("What language are your cards in?"), {**languages, leaflet: _LEAFLET})


def find_my_box(app: App, form: RulesForm) -> ft.Control:
    """The row that opens the questions."""
    t = app.t

    def open_questions() -> None:
        app.go(FINDER, BoxFinder(app, form))

    detail = t("By its looks: no leaflet needed")
    return ListRow(app.look, t("Find my box"), open_questions, ft.Icons.SEARCH, detail)


class BoxFinder(Screen):
    """One question at a time. The box that it finds goes into `form`."""

    def __init__(self, app: App, form: RulesForm) -> None:
        self.app = app
        self.form = form
        self.path: list[Question | Found] = [_first_question(app.t.tag == AMERICAN)]

    def back(self) -> None:
        if len(self.path) > 1:
            self.path.pop()
        else:
            self.app.back()

    def use(self, preset: str) -> Notice | None:
        self.app.back()
        return self.form.take_preset(self.app.t, PRESETS[preset].rules)

    def draw(self) -> Frame:
        t, look = self.app.t, self.app.look
        step = self.path[-1]
        footer = None
        if isinstance(step, Question):
            asked = Box(heading(look, t.say(step.text), 20), expand=True)
            stone = Box(drawing("stone", height=48), bgcolor=SKY, padding=10, border_radius=14)
            question = Row([asked] if look.cramped else [stone, asked], spacing=12)
            answers = [
                Button(look, t.say(answer), Call(self.path.append, following))
                for answer, following in step.answers.items()
            ]
            body = scrolling(look, [card(look, None, question, *answers)])
        else:
            cards = card_families(look, PRESETS[step.preset].rules)
            body = scrolling(look, [self._result(step), cards])
            footer = Button(look, t("Use this box"), Call(self.use, step.preset), "main")
        return Frame(t("Find my box"), body, footer, back=self.back)

    def _result(self, found: Found) -> ft.Control:
        t, look = self.app.t, self.app.look
        words = PRESET_NAMES[found.preset]
        title = t("Our best guess") if found.guess else t("This is your box")
        name = t.say(words.name)
        box = t.say(words.box)
        lines = stack([look.text(name, 26, look.colors.red, bold=True), look.text(box)], 2)
        later = look.note(t("You can change it at any time, even during the game."))
        return card(look, title, spoken(f"{name}. {box}", lines, live_region=True), later)
