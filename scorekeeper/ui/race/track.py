"""The track of the live race: a lane for each side, or at 700 what the choice would give."""

import math

import flet as ft

from scorekeeper.flet_private.controls import Box
from scorekeeper.games.entry import HandEntry
from scorekeeper.games.stakes import Stakes
from scorekeeper.games.wording.entry import who_called
from scorekeeper.games.wording.rules import amount, line_name, race_name
from scorekeeper.games.wording.scores import names, ordinal, outcome
from scorekeeper.live.drafts import Draft
from scorekeeper.live.table import ScoredGame
from scorekeeper.scoring.calculator import finish_order
from scorekeeper.scoring.facts import LONG_RACE
from scorekeeper.ui.look import Look
from scorekeeper.ui.race.choice import ChoiceTable
from scorekeeper.ui.race.lane import Driver, Lane, LaneView, lane_shape
from scorekeeper.ui.theme import SKY
from scorekeeper.ui.widgets.keys import Sentence, Size, grid
from scorekeeper.ui.widgets.layout import stack

TWO_COLUMNS_FROM = 600


def watched_race(
    look: Look, scored: ScoredGame, draft: Draft, width: float, height: float
) -> ft.Control:
    """The live race with no keys, in a box of that size."""
    track = Track(look, scored, draft.entry)
    size = (width, max(height / 12, 40 * look.scale))
    middle = ft.TextAlign.CENTER
    caption = Sentence(look, track.caption(), size, size[1] / 2, bold=True, align=middle)
    fill = look.colors.warning if track.is_asking else look.colors.card
    lanes = track.draw((width, height - size[1]), None)
    return stack([lanes, Box(caption, bgcolor=fill)], 0, width=width, height=height)


class Track:
    """One drawing of a race, with what is at stake in it."""

    def __init__(self, look: Look, scored: ScoredGame, entry: HandEntry) -> None:
        self.look = look
        self.game = scored.game
        self.stakes = Stakes(scored.standings, entry)
        self.entry = entry
        rules = self.game.rules
        # A game of one race has nothing at stake but the race.
        self.one_race = rules.counts_races and rules.target == 1 and not self.game.hands
        self.wins = {} if self.one_race else self.stakes.finishing_wins()
        self.is_asking = entry.may_extend is not None or entry.caller_unknown

    def caption(self) -> str:
        """The question that the race waits on, or else how it stands."""
        t, game, entry = self.look.t, self.game, self.entry
        if entry.may_extend is not None:
            name = game.sides[entry.may_extend].name
            distance = t.distance(game.race)
            return t("{side}: {distance}! Stop, or go on?", side=name, distance=distance)
        if entry.caller_unknown:
            return who_called(t, game, entry)
        if entry.is_over and not entry.as_totals:
            return outcome(t, game, entry.hand())
        sure = [game.sides[side] for side, win in self.wins.items() if win == "anyhow"]
        unsure = [game.sides[side] for side, win in self.wins.items() if win == "with_no_200"]
        if 0 < len(sure) < len(entry.playing):
            return t("Finishing wins the game for {names}.", names=names(t, sure))
        if sure:
            return t("Whoever finishes wins the game.")
        if unsure:
            return t("Finishing with no 200 wins the game for {names}.", names=names(t, unsure))
        if entry.extension_by is not None:
            name = game.sides[entry.extension_by].name
            return t("Extension called by {side}: on to {n} {unit}.", side=name, n=LONG_RACE)
        return race_name(t, game.race)

    def draw(self, size: Size, driver: Driver | None) -> ft.Control:
        """With no `driver`, the lanes have no keys."""
        if self.entry.may_extend is not None and not self.entry.as_totals:
            choice = self.stakes.choice_at_700(self.entry.may_extend)
            table = ChoiceTable(self.look, self.game, choice, size)
            content, height = table.draw(self.entry.may_extend), table.height
        else:
            content, height = self._lanes(size, driver)
        # What is below the fold must not go unnoticed.
        bar = ft.ScrollMode.ALWAYS if height > size[1] + 1 else ft.ScrollMode.AUTO
        return Box(stack([content], 0, scroll=bar), bgcolor=SKY, expand=True)

    def _lanes(self, size: Size, driver: Driver | None) -> tuple[ft.Control, float]:
        """One column of lanes, or two where only that fits. Returns their height too."""
        width, room = size
        views = self._views()
        for across in (1, 2):
            rows = max(math.ceil(len(views) / across), 1)
            shape = lane_shape(self.look, (width / across, room / rows), driver)
            if shape.height * rows <= room + 1 or width < TWO_COLUMNS_FROM * self.look.scale:
                break
        lanes = [
            Lane(self.look, view, shape, driver, lighter=sum(divmod(index, across)) % 2 == 0)
            for index, view in enumerate(views)
        ]
        return grid(lanes, across), shape.height * rows

    def _views(self) -> list[LaneView]:
        game, entry = self.game, self.entry
        over = entry.is_over and entry.is_complete and not entry.as_totals
        results = self._results() if over else {}
        finisher = entry.finisher if over else None
        totals = self.stakes.totals_now()
        all_names = tuple(side.name for side in game.sides)
        goal = entry.goal
        asks_winner = entry.is_blank and game.rules.counts_races and not entry.as_totals
        views = []
        for side in entry.playing:
            own = entry.entries[side]
            result, lines = results.get(side, ("", ""))
            view = LaneView(
                side=side,
                name=all_names[side],
                names=all_names,
                facts=own.facts,
                progress=entry.progress(side),
                goal=goal,
                big_cards_left=own.big_cards_left,
                ways=tuple(entry.ways_to_finish(side)),
                playable=tuple(entry.playable(side)),
                has_cards=bool(own.cards),
                game_total=None if self.one_race else totals[side],
                win=self.wins.get(side),
                asks_winner=asks_winner,
                result=result,
                lines=lines,
                decided=finisher is not None,
                won=finisher == side,
            )
            views.append(view)
        return views

    def _results(self) -> dict[int, tuple[str, str]]:
        """Each side's points and their bonuses, or its place where races are counted."""
        t, rules = self.look.t, self.game.rules
        if rules.counts_races:
            return {
                side: (t("Winner") if place == 1 else ordinal(t, place), "")
                for side, place, progress in finish_order(self.entry.hand(), rules)
                if progress is not None
            }
        results = {}
        for side, score in enumerate(self.entry.scores()):
            bonuses = [line_name(t, kind) for kind in score.by_kind() if kind != "distance"]
            plus = "+" if score.total > 0 else ""  # it stands beside the game's total
            results[side] = (plus + amount(t, rules, score.total), " · ".join(bonuses))
        return results
