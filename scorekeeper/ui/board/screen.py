"""The board: who leads, the hands, and one large button. For an ended game, the podium.

On a large, wide screen it is the scoreboard for the room.
"""

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.record_book import StoryLine
from scorekeeper.games.standings import next_dealer
from scorekeeper.games.wording.records import story_text
from scorekeeper.games.wording.rules import rules_name
from scorekeeper.games.wording.scores import goal, head_starts, progress
from scorekeeper.live import records
from scorekeeper.live.drafts import NEXT_HAND
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui import game_actions
from scorekeeper.ui.board import footer
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.hands import HandsCard
from scorekeeper.ui.board.last_hand import LastHand
from scorekeeper.ui.board.positions import headline, is_single_race
from scorekeeper.ui.board.room import above_cards, arrange, body_height, is_for_the_room
from scorekeeper.ui.board.scenery import Standing, Victory, has_stones
from scorekeeper.ui.board.story import best_remarks, remarks_card
from scorekeeper.ui.game_screen import GameScreen
from scorekeeper.ui.look import Action, Call, Look
from scorekeeper.ui.navigation import HOME, game_route
from scorekeeper.ui.screen import Frame, Notice, Redirect, Tool
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.alerts import alerts
from scorekeeper.ui.transfer.backup import backup_reminder
from scorekeeper.ui.widgets.buttons import Button, IconButton, ListRow
from scorekeeper.ui.widgets.layout import CARD_PADDING, GAP, Part, card, heading, stack
from scorekeeper.ui.widgets.waiting import waiting_rows

FIRST_HANDS, MORE_HANDS = 5, 25
LEAST_CHART_HEIGHT = 160
CHART_MARGINS = 160  # its title, the cards' edges, and a glimpse of the card under it
NEWS_LINE_HEIGHT = 48


class Board(GameScreen):
    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app, game_id)
        self.hands_shown = FIRST_HANDS
        self.has_rematch = self._rematch_is_under_way()
        self.story: list[StoryLine] = []
        self.series: StoryLine | None = None
        self.story_of: ScoredGame | None = None

    def follow(self) -> None:
        had_rematch, self.has_rematch = self.has_rematch, self._rematch_is_under_way()
        if self.has_rematch and not had_rematch:  # another screen has just started it
            raise Redirect(HOME)
        scored = self.scored
        if scored is not self.story_of:  # not at each tap on another phone's pad
            self.story_of = scored
            self.story = records.story(self.app.seat, scored)
            self.series = None if scored.game.hands else records.series(self.app.seat, scored)

    def draw(self) -> Frame:
        app, t, game = self.app, self.app.t, self.scored.game
        again = t("Go to the rematch") if self.has_rematch else t("Rematch")
        buttons = footer.buttons(app, self.scored, Button(app.look, again, self.rematch, "main"))
        strips = [*alerts(app), *self._waiting_rows()]
        lines = len(strips) + bool(app.notice) + footer.has_news(app, self.scored)
        height = body_height(app.look, buttons, lines)
        draft = app.seat.draft(self.game_id)
        if draft.is_live and (app.seat.role == "watch" or is_for_the_room(app.look)):
            from scorekeeper.ui.race.track import watched_race  # not needed for the first screen

            race = watched_race(app.look, self.scored, draft, app.look.width, height)
            body = above_cards(app.look, race, self._cards)
        else:
            body = arrange(app.look, self._scene, self._cards, height)
        return Frame(
            t("Final score") if game.ended else progress(t, game.rules, len(game.hands)),
            stack([*strips, body], 0, expand=True),
            buttons,
            back=None if app.navigation.route == HOME else app.back,
            tools=self._tools(),
            keyboard=self._shortcut,
            keep_awake=not game.ended,
        )

    def open(self, *path: str) -> None:
        self.app.go(game_route(self.game_id, *path))

    def open_hand(self, hand_id: str) -> None:
        self.open("hand", hand_id)

    def show_more_hands(self) -> None:
        self.hands_shown += MORE_HANDS

    async def rematch(self) -> Notice | None:
        notice = await game_actions.rematch(self.app, self.scored.game)
        self.has_rematch = True  # so that Back returns to this podium
        return notice

    def _rematch_is_under_way(self) -> bool:
        seat = self.app.seat
        if not (seat.is_host and self.scored.game.ended):
            return False
        return seat.table.rematch_under_way(self.game_id) is not None

    def _shortcut(self, event: ft.KeyboardEvent) -> Action | None:
        app, scored = self.app, self.scored
        if event.ctrl or event.meta:
            if app.seat.is_host and event.key in ("Z", "Y"):
                back = event.key == "Z" and not event.shift
                return game_actions.step_action(app, scored, back=back)
        elif event.key == "N" and app.seat.role != "watch" and not scored.game.ended:
            return Call(footer.open_next_hand, app, self.game_id)
        return None

    def _tools(self) -> list[Tool]:
        app, t = self.app, self.app.t
        tools = game_actions.undo_tools(app, self.scored) if app.seat.is_host else []
        if not self.scored.game.ended:
            tools.append((ft.Icons.SPORTS, t("Referee"), Call(self.open, "referee")))
        return [*tools, (ft.Icons.MENU, t("Menu"), Call(self.open, "menu"))]

    def _waiting_rows(self) -> list[ft.Control]:
        """The half-entered hands, less the one that the main button stands for."""
        app, scored = self.app, self.scored
        if app.seat.role == "watch":
            return []
        drafts = app.seat.waiting_drafts(self.game_id)
        if not (scored.game.ended or footer.offers_the_end(app, scored)):
            drafts = [draft for draft in drafts if draft.slot != NEXT_HAND or draft.is_outdated]
        return waiting_rows(app, drafts)

    def _scene(self, look: Look, height: float | None) -> ft.Control:
        t, scored, game = look.t, self.scored, self.scored.game
        if game.ended:
            occasion = " · ".join(filter(None, [game.title, t.date(game.started_at)]))
            note = "\n".join(filter(None, [occasion, head_starts(t, game)]))
            return Victory(look, scored, note, height)
        dealer = next_dealer(game)
        deal = t("{name} deals", name=game.sides[dealer.side].players[dealer.player])
        separator = " · " if height else "\n"
        note = "\n".join(filter(None, [goal(t, game) + separator + deal, head_starts(t, game)]))
        hands = len(game.hands)
        title = story_text(t, self.series) if self.series else headline(t, scored, hands)
        return Standing(look, scored, hands, title, note, height)

    def _cards(self, look: Look, height: float | None) -> ft.Control:
        """Given a height, the news and the chart fill it, and the other cards are further down."""
        scored, game = self.scored, self.scored.game
        hands = HandsCard(look, scored, self.hands_shown, self.open_hand, self.show_more_hands)
        news: list[Part]
        later: list[Part] = [hands] if game.hands else []
        if game.ended:
            remarks = best_remarks(look.t, scored, self.story)
            reminder = backup_reminder(self.app)
            news = [reminder, remarks_card(look, None, remarks)]
            news_lines = len(remarks) + (2 if reminder else 0)
        elif height and game.hands and not game.rules.counts_races:
            news = [LastHand(look, scored, Call(self.open_hand, scored.hand_ids[-1]))]
            news_lines = 1 + len(game.sides)
        else:
            news, later = [hands], []
            news_lines = 2 + min(len(game.hands), FIRST_HANDS)
        has_curve = game.hands and not is_single_race(scored)
        chart = None
        if height and (has_curve or not game.ended):
            chart = self._chart_card(look, height - news_lines * NEWS_LINE_HEIGHT * look.scale)
        # On a phone, lanes and a chart would tell one story twice: the chart is then a tap away.
        elif has_curve and (game.ended or self.app.look.wide or has_stones(look, scored)):
            chart = self._chart_card(look, 0)
        return stack([*news, chart, *later, self._links(look, chart)])

    def _chart_card(self, look: Look, height: float) -> ft.Control:
        t, scored = look.t, self.scored
        replay = Call(self.open, "race") if scored.game.hands else None
        play = IconButton(look, ft.Icons.PLAY_CIRCLE, t("Replay the game"), replay, look.colors.red)
        head = Row([Box(heading(look, t("Progress")), expand=True), play], spacing=0)
        width = look.width - 2 * GAP - 2 * CARD_PADDING
        chart_height = max(height - CHART_MARGINS, LEAST_CHART_HEIGHT)
        chart = Chart(look, scored, len(scored.game.hands), width, chart_height)
        padding = ft.Padding(CARD_PADDING, 2, CARD_PADDING, 8)
        return card(look, None, head, chart, spacing=0, padding=padding)

    def _links(self, look: Look, chart: Part) -> ft.Control:
        t, game = look.t, self.scored.game
        rows = []

        def add(title: str, path: str, icon: ft.IconData) -> None:
            rows.append(ListRow(look, title, Call(self.open, path), icon))

        if not (game.hands or game.ended):
            add(t("How to play"), "how-to-play", ft.Icons.SCHOOL)
        if game.hands and not chart:
            add(t("Replay the game"), "race", ft.Icons.PLAY_CIRCLE)
        if game.ended:
            add(t("Score sheet"), "print", ft.Icons.PRINT)
        if game.result is not None and self.app.seat.is_host:
            add(t("Change the date or the scores"), "details", ft.Icons.EDIT)
        name = rules_name(t, game.rules, self.scored.saved_rules, game.race)
        add(t("Rules: {name}", name=name), "rules", ft.Icons.MENU_BOOK)
        return card(look, None, *rows, spacing=0, padding=6)
