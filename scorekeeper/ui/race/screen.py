"""The live race: the next hand, followed card by card. It is the same draft as the pad's."""

from typing import NamedTuple

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.entry import Card
from scorekeeper.games.wording.entry import Refused, clashes, still_needed
from scorekeeper.games.wording.rules import hand_name, line_name
from scorekeeper.live.drafts import NEXT_HAND
from scorekeeper.locale import Phrase
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.facts import LONG_RACE
from scorekeeper.scoring.values import MIN_SIDES
from scorekeeper.ui.draft_screen import DraftScreen
from scorekeeper.ui.look import Action, Call
from scorekeeper.ui.navigation import game_route
from scorekeeper.ui.race.lane import Driver
from scorekeeper.ui.race.track import Track
from scorekeeper.ui.screen import Frame, Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.frame import BAR_HEIGHT
from scorekeeper.ui.widgets.keys import (
    KeyKind,
    Sentence,
    Size,
    WordKey,
    caller_keys,
    centered,
    least_key_height,
)
from scorekeeper.ui.widgets.layout import ONE_COLUMN, stack

CAPTION_HEIGHT = 20
ROOMY_LANE = 140  # with lanes taller than this, the footer takes more room too
_AS_TOTALS = Phrase("This hand is being entered as totals.")


class _Answer(NamedTuple):
    """A key of the footer."""

    text: str
    action: Action
    kind: KeyKind = "plain"
    detail: str = ""
    selected: bool | None = None


class LiveRace(DraftScreen):
    """The track, over a footer that asks only what the cards do not tell."""

    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id, NEXT_HAND)

    def play(self, side: int, card: Card) -> None:
        if self.entry.as_totals:
            raise Refused(_AS_TOTALS)
        if self.entry.finisher is not None:
            raise Refused(Phrase("The hand is over. Take back the last card to go on."))
        if card not in self.entry.playable(side):
            raise self.refused(side, card)
        self.edit(lambda entry: entry.with_card_laid(side, card))

    def stop(self, side: int) -> None:
        self.edit(lambda entry: entry.with_stop(side))

    def set_deck_out(self, out: bool) -> None:
        self.edit(lambda entry: entry.with_deck_out(out))

    async def save_winner(self, side: int) -> Notice | None:
        self.edit(lambda entry: entry.with_winner(side))
        if self.entry.finisher != side:  # another phone has begun the race meanwhile
            return None
        return await self.save()

    def show_pad(self) -> None:
        self.app.go(game_route(self.game_id, "pad"))

    def draw(self) -> Frame:
        t, look, entry = self.app.look.t, self.app.look, self.entry
        title = hand_name(t, entry.rules, self.draft.position + 1)
        if question := self.question(title):
            return question
        room = look.height - BAR_HEIGHT
        caption = CAPTION_HEIGHT * look.scale
        keys = least_key_height(look)
        if room - 100 * look.scale > ROOMY_LANE * look.scale * len(entry.playing):
            caption *= 2
            keys += 10
        track = Track(look, self.scored, entry)
        driver = Driver(self.play, self.take_back, self.save_winner, entry.asks_safeties)
        lanes = track.draw((look.width, room - caption - keys), driver)
        return Frame(
            title,
            stack([lanes, self._footer(track, caption, keys)], 0, expand=True),
            back=self.back,
            tools=self.tools(),
            link=(t("Pad"), t("Switch to the pad"), self.show_pad),
            keep_awake=True,
            has_own_notice=True,
        )

    def _footer(self, track: Track, caption_height: float, keys_height: float) -> ft.Control:
        """Its heights stay the same all through the hand. A notice takes the caption's place."""
        look, entry = self.app.look, self.entry
        width = min(look.width - 6, ONE_COLUMN * look.scale)
        stuck = self._needs_the_pad()
        notice = self.app.notice or self.unwritten_warning()
        text = notice.text if notice else stuck or self._hint() or track.caption()
        asking = bool(notice or stuck or track.is_asking)
        largest = min(caption_height * 0.72, 17 * look.scale)
        size = (width, caption_height)
        caption = Sentence(look, text, size, largest, bold=asking, align=ft.TextAlign.CENTER)
        if entry.caller_unknown and not stuck:
            callers = entry.possible_callers()
            keys = caller_keys(look, track.game, callers, self.set_caller, (width, keys_height))
        else:
            answers = self._answers(bool(stuck))
            if notice and notice.offer:
                answers[0] = _Answer(*notice.offer, "dark")
            size = (width / len(answers), keys_height)
            keys = Row([self._key(answer, size) for answer in answers], spacing=0, tight=True)
        fill = look.colors.warning if asking else look.colors.card
        return Box(centered([caption, keys]), bgcolor=fill, height=caption_height + keys_height)

    def _key(self, answer: _Answer, size: Size) -> ft.Control:
        text, action, kind, detail, selected = answer
        icon = ft.Icons.CHECK if kind == "main" else None
        look = self.app.look
        return WordKey(look, text, action, size, kind, icon, detail=detail, selected=selected)

    def _needs_the_pad(self) -> str | None:
        """Why a hand that was begun on the pad cannot be followed or saved here."""
        t, game, entry = self.app.look.t, self.draft.game, self.entry
        if entry.as_totals:
            return t.say(_AS_TOTALS)
        if found := clashes(t, game, entry):
            return found[0]
        lacks_a_distance = entry.is_over and entry.may_extend is None and entry.missing()
        if lacks_a_distance or len(entry.playing) < MIN_SIDES:
            return still_needed(t, game, entry)
        return None

    def _hint(self) -> str | None:
        t, entry = self.app.look.t, self.entry
        if entry.is_blank and entry.rules.counts_races:
            return t("Tap each card played, or just who won.")
        if entry.is_blank:
            return t("Race to {distance}. Tap each card played.", distance=t.distance(entry.race))
        if entry.deck_out and entry.finisher is None and not entry.caller_unknown:
            return t("Tap any last cards, then save.")
        return None

    def _answers(self, stuck: bool) -> list[_Answer]:
        t, entry = self.app.look.t, self.entry
        if stuck:
            return [_Answer(t("Finish on the pad"), self.show_pad, "dark")]
        if (side := entry.may_extend) is not None:
            further = t("On to {n} {unit}", n=LONG_RACE)
            return [
                _Answer(t("Take back"), Call(self.take_back, side)),
                _Answer(line_name(t, "extension"), Call(self.set_caller, side), "dark", further),
                _Answer(t("Stop here"), Call(self.stop, side), "dark", t.distance(entry.race)),
            ]
        save = _Answer(t("Save"), self.save, "main")
        if entry.finisher is not None:
            return [*self._claims(entry.finisher), save]
        toggle = Call(self.set_deck_out, not entry.deck_out)
        deck = _Answer(t("Draw pile empty"), toggle, selected=entry.deck_out)
        if entry.is_blank:
            why = Call(Notice, t("No card has been played yet."))
            deck = deck._replace(action=why, kind="greyed")
        if not entry.deck_out:
            why = Call(Notice, t("Save once somebody finishes, or the draw pile is empty."))
            save = save._replace(action=why, kind="greyed")
        return [deck, save]

    def _claims(self, side: int) -> list[_Answer]:
        t, entry = self.app.look.t, self.entry
        answers = []
        for bonus, earned in entry.claims(side).items():
            counted = bonus == "safe_trip" and entry.entries[side].counted_safe_trip is not None
            claim = BONUS_TABLE[bonus].claim
            if claim and entry.rules.value(bonus) and not counted:
                toggle = Call(self.set_claim, side, bonus, not earned)
                answers.append(_Answer(line_name(t, bonus), toggle, "plain", t.say(claim), earned))
        return answers
