"""The players, head starts and rules of the next game, while they are being chosen."""

from contextlib import suppress

from scorekeeper.games import edits
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.players import identity
from scorekeeper.locale import Phrase, Translator
from scorekeeper.text.numbers import read_whole
from scorekeeper.ui.look import Call
from scorekeeper.ui.rules.form import RulesForm
from scorekeeper.ui.rules.next_game import NextGame
from scorekeeper.ui.screen import Notice
from scorekeeper.ui.state import App
from scorekeeper.ui.widgets.seating import Seating, SideRow


def typed_head_start(text: str) -> int:
    """An empty field is no head start. Raises Failure for what is no whole number."""
    start = read_whole(text) if text.strip() else 0
    if start is None:
        raise Failure("bad_number", Phrase("A head start is a whole number."))
    return start


class NewGameForm:
    """It starts from what was last stored, and `settle` stores it again."""

    def __init__(self, app: App) -> None:
        self._app = app
        last = NextGame.load(app.seat.store, app.t)
        rows = [SideRow(list(names)) for names in last.names]
        self.seating = Seating(rows, last.teams, last.known)
        self.head_starts = dict(zip(rows, last.head_starts, strict=False))  # empty until asked for
        self.rules = RulesForm(last.rules, last.race, [last.teams] * len(rows))
        self._scoring = last.rules.scoring
        self._stored = last
        self._storing = False

    def game(self, t: Translator) -> Game:
        """Raises Failure for a name or a number that is wrong."""
        game = Game(rules=self.rules.checked(), race=self.rules.race, sides=self.seating.sides(t))
        for index, row in enumerate(self.seating.rows):
            game = edits.set_head_start(game, index, typed_head_start(self.head_start(row)))
        return game

    def head_start(self, row: SideRow) -> str:
        return self.head_starts.get(row, "")

    def settle(self) -> Notice | None:
        """Draws the consequences of the last change, and stores the form in the background."""
        race_notice = self._follow_table()
        notice = self._follow_head_starts() or race_notice
        if not self._storing and self._as_stored() != self._stored:
            self._storing = True
            self._app.in_background(self._store())
        return notice

    async def clear(self) -> None:
        """Once a game has started: the next form has no players, but remembers the box."""
        self.seating = Seating()
        self.head_starts = {}
        self.rules = RulesForm(self.rules.rules, self.rules.house_race)
        await self._store()

    def _follow_table(self) -> Notice | None:
        """If the rules set another race for this table, says so and offers the old one."""
        t = self._app.t
        before = self.rules.race
        self.rules.teams = [self.seating.teams] * len(self.seating.rows)
        if self.rules.race == before:
            return None
        said = t("At this table, the race is to {distance}.", distance=t.distance(self.rules.race))
        stay = t("Stay at {distance}", distance=t.distance(before))
        return Notice(said, offer=(stay, Call(self.rules.set, "race", before)))

    def _follow_head_starts(self) -> Notice | None:
        """They mean nothing under another way of counting, or once the sides are made anew."""
        t = self._app.t
        recounted = self._scoring != self.rules.rules.scoring
        reseated = self.head_starts.keys().isdisjoint(self.seating.rows)
        self._scoring = self.rules.rules.scoring
        if not (any(self.head_starts.values()) and (recounted or reseated)):
            return None
        self.head_starts = dict.fromkeys(self.seating.rows, "")
        if recounted:
            return Notice(t("Points are not races: the head starts were cleared."))
        return Notice(t("The players have moved: the head starts were cleared."))

    def _as_stored(self) -> NextGame:
        seating = self.seating
        head_starts = [_storable(self.head_start(row)) for row in seating.rows]
        seated = set(map(identity, seating.players()))
        return NextGame(
            rules=self.rules.rules,
            race=self.rules.chosen_race,
            names=[list(map(_storable, row.names)) for row in seating.rows],
            teams=seating.teams,
            head_starts=head_starts if any(head_starts) else [],
            known=[name for name in seating.known if identity(name) in seated],
        )

    async def _store(self) -> None:
        """Keys typed during one write go out together in the next."""
        with suppress(Failure):  # starting the game will say what is wrong with the store
            while (latest := self._as_stored()) != self._stored:
                self._stored = latest
                await self._app.seat.table.write_quietly(latest.save)
        self._storing = False


def _storable(text: str) -> str:
    """A keyboard can send half of an emoji, which JSON cannot hold."""
    return text.encode(errors="replace").decode()
