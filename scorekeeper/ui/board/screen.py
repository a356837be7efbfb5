"""The board: who leads, the hands, and one large button. For an ended game, the podium."""

from dataclasses import dataclass

import flet as ft

from scorekeeper.flet_private.controls import Box, Row
from scorekeeper.games.standings import next_dealer
from scorekeeper.games.wording.rules import ending, rules_name
from scorekeeper.live.drafts import NEXT_HAND
from scorekeeper.live.table import ScoredGame
from scorekeeper.ui import game_actions
from scorekeeper.ui.board.chart import Chart
from scorekeeper.ui.board.hands import hands_card
from scorekeeper.ui.board.highlights import highlights_card
from scorekeeper.ui.board.last_totals import progress
from scorekeeper.ui.board.scenery import (
    has_stones,
    is_sideways,
    scenery,
    scenery_height,
    victory,
    with_scenery,
)
from scorekeeper.ui.draft_editor import next_hand_route, show_live_race_to_watcher
from scorekeeper.ui.look import Action, Call, Look, memoized
from scorekeeper.ui.navigation import HOME, game_route
from scorekeeper.ui.state import App
from scorekeeper.ui.transfer.alerts import alerts
from scorekeeper.ui.widgets.buttons import Button, IconButton, ListRow
from scorekeeper.ui.widgets.frame import BAR_HEIGHT, Tool, frame
from scorekeeper.ui.widgets.layout import (
    CARD_PADDING,
    GAP,
    TWO_COLUMNS,
    Part,
    beside,
    card,
    heading,
    spoken,
    stack,
)
from scorekeeper.ui.widgets.waiting import waiting_rows

MORE_HANDS = 25


@dataclass
class _Hands:
    shown: int = 5

    def more(self) -> None:
        self.shown += MORE_HANDS


def board(app: App, game_id: str) -> ft.Control:
    t, look, seat = app.t, app.look, app.seat
    show_live_race_to_watcher(app, game_id)
    scored = seat.scored(game_id)
    game, hands = scored.game, app.local(_Hands)
    app.game_in_play = not game.ended
    tools: list[Tool] = [(ft.Icons.MENU, t("Menu"), Call(app.go, game_route(game_id, "menu")))]
    if seat.is_host:
        tools = [*game_actions.undo_tools(app, scored), *tools]
    app.on_key = lambda event: _shortcut(app, scored, event)
    drafts = seat.waiting_drafts(game_id) if seat.role != "watch" else []
    # The main button stands for the next hand's draft, for as long as it offers that hand.
    on_button = not (game.ended or _offers_the_end(app, scored))
    unseen = (draft for draft in drafts if draft.place != NEXT_HAND or not on_button)
    footer = _footer(app, scored)

    def scene(look: Look) -> ft.Control:
        return _Scene(look, scored)

    def cards(look: Look) -> ft.Control:
        return _Cards(look, app, scored, hands.shown, hands.more)

    body = with_scenery(look, scene, cards, footer)
    return frame(
        app,
        t("Final score") if game.ended else progress(t, game.rules, len(game.hands)),
        stack([*alerts(app), *waiting_rows(app, unseen), body], 0, expand=True),
        None if is_sideways(look) else footer,
        back=None if app.navigation.route == HOME else app.back,
        tools=tools,
    )


def _shortcut(app: App, scored: ScoredGame, event: ft.KeyboardEvent) -> Action | None:
    if event.ctrl or event.meta:
        back = event.key == "Z" and not event.shift
        if app.seat.is_host and event.key in ("Z", "Y"):
            return game_actions.step_action(app, scored, back=back)
    elif event.key == "N" and app.seat.role != "watch" and not scored.game.ended:
        return _next_hand(app, scored)
    return None


def _next_hand(app: App, scored: ScoredGame) -> Action:
    return Call(app.go, next_hand_route(app, scored.game.id))


def _offers_the_end(app: App, scored: ScoredGame) -> bool:
    return scored.standings.end_reached and app.seat.is_host


def _footer(app: App, scored: ScoredGame) -> Part:
    if scored.game.ended:
        return _ended_footer(app, scored) if app.seat.is_host else None
    if _offers_the_end(app, scored):
        return _finish_footer(app, scored)
    t, look, game = app.t, app.look, scored.game
    live = Call(app.go, game_route(game.id, "live"))
    if app.seat.role == "watch":
        followed = app.seat.draft(game.id).entry.live
        return Button(look, t("Follow live"), live, icon=ft.Icons.SPEED) if followed else None
    number, races = len(game.hands) + 1, game.rules.counts_races
    if app.seat.draft(game.id).is_waiting:
        text = t("Continue race {n}", n=number) if races else t("Continue hand {n}", n=number)
        return Button(look, text, _next_hand(app, scored), "main", ft.Icons.EDIT)
    if races:
        main = Button(
            look, t("Start race {n}", n=number), _next_hand(app, scored), "main", ft.Icons.FLAG
        )
        pad = Call(app.go, game_route(game.id, "pad"))
        other = Button(look, t("Result"), pad, name=t("Enter the result of a race"))
    else:
        main = Button(
            look, t("Score hand {n}", n=number), _next_hand(app, scored), "main", ft.Icons.ADD
        )
        other = Button(look, t("Live"), live, icon=ft.Icons.SPEED, name=t("Follow live"))
    return _pair(look, other, main)


def _pair(look: Look, other: ft.Control, main: ft.Control) -> ft.Control:
    if look.cramped:
        return stack([other, main], 6)
    return Row([other, Box(main, expand=True)], spacing=8)


def _finish_footer(app: App, scored: ScoredGame) -> ft.Control:
    t, look, game, leaders = app.t, app.look, scored.game, scored.standings.leaders
    end, more = Call(game_actions.set_ended, app, game.id, True), _next_hand(app, scored)
    tied = len(leaders) > 1
    stop = t("Share the win") if tied else t("End the game")
    if game.rules.counts_races and game.rules.target == 1 and not game.rules.hand_limit:
        # An evening of races has no set end: another race is what the table asks for most.
        return _pair(look, Button(look, stop, end), Button(look, t("One more race"), more, "main"))
    another = t("One more race") if game.rules.counts_races else t("One more hand")
    why = t("A tie at the finish.") if tied else t("The finish line is crossed.")
    buttons = [
        Button(look, another if tied else t("Play on"), more),
        Button(look, stop, end, "main"),
    ]
    words = look.text(why, 15, bold=True, max_lines=3, overflow=ft.TextOverflow.ELLIPSIS)
    return stack([spoken(why, words), beside(look, buttons)], 8)


def _ended_footer(app: App, scored: ScoredGame) -> ft.Control:
    t, look, game = app.t, app.look, scored.game
    send = Button(
        look, t("Send"), Call(_send, app, game.id), icon=ft.Icons.SEND, name=t("Send the result")
    )
    again = Button(look, t("Rematch"), Call(game_actions.rematch, app, game), "main")
    buttons = beside(look, [send if scored.standings.winners else None, again])
    if scored.standings.end_reached:
        return buttons
    why = t("This game stops short of its end.")
    reopen = Button(look, t("Reopen"), Call(game_actions.set_ended, app, game.id, False), "quiet")
    return stack([Row([spoken(why, look.note(why), expand=True), reopen]), buttons], 0)


async def _send(app: App, game_id: str) -> None:
    from scorekeeper.ui.board.picture import send

    await send(app, game_id)


@memoized
def _Scene(look: Look, scored: ScoredGame) -> ft.Control:
    t, game = look.t, scored.game
    if game.ended:
        return victory(
            look, scored, " · ".join(filter(None, [game.title, t.date(game.started_at)]))
        )
    dealer = next_dealer(game)
    deal = t("{name} deals", name=game.sides[dealer.side].players[dealer.player])
    return scenery(look, scored, len(game.hands), f"{ending(t, game.rules, game.race)} · {deal}")


@memoized
def _Cards(look: Look, app: App, scored: ScoredGame, shown: int, more: Action) -> ft.Control:
    t, game = look.t, scored.game
    two_columns = look.wide and look.width > look.height
    whole = min(look.width - 2 * GAP, TWO_COLUMNS * look.scale)
    width = (whole - GAP) / 2 if two_columns else whole

    def screen(name: str, *rest: str) -> Action:
        return Call(app.go, game_route(game.id, name, *rest))

    best = highlights_card(look, scored) if game.ended else None
    hands = None
    if game.result is None and (game.hands or not game.ended):
        hands = hands_card(look, scored, width, shown, lambda one: screen("hand", one), more)
    # On a phone, lanes and a chart would tell one story twice: the chart is then a tap away.
    charted = len(game.hands) > game.rules.counts_races and (
        two_columns or game.ended or has_stones(look, scored)
    )
    room = look.height - BAR_HEIGHT - scenery_height(look, scored) - 180 if two_columns else 0
    chart = _chart_card(look, scored, screen("race"), width, room) if charted else None
    name = rules_name(t, game.rules, scored.saved_rules, game.race)
    links = card(
        look,
        None,
        ListRow(look, t("Replay the game"), screen("race"), ft.Icons.PLAY_CIRCLE)
        if game.hands and not charted
        else None,
        ListRow(look, t("Score sheet"), screen("print"), ft.Icons.PRINT) if game.ended else None,
        ListRow(look, t("Change the date or the scores"), screen("details"), ft.Icons.EDIT)
        if game.result is not None and app.seat.is_host
        else None,
        ListRow(look, t("Rules: {name}", name=name), screen("rules"), ft.Icons.MENU_BOOK),
        spacing=0,
        padding=6,
    )
    if not two_columns:
        return stack([best, hands, chart, links])
    left, right = ([best, hands, links], [chart]) if chart else ([best, hands], [links])
    if not hands:
        left, right = [links], []
    return Row(
        [stack(parts, width=width) for parts in (left, right) if parts],
        spacing=GAP,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )


def _chart_card(
    look: Look, scored: ScoredGame, replay: Action, width: float, height: float
) -> ft.Control:
    t, game = look.t, scored.game
    head = Row(
        [
            Box(heading(look, t("Progress")), expand=True),
            IconButton(look, ft.Icons.PLAY_CIRCLE, t("Replay the game"), replay, look.colors.red),
        ],
        spacing=0,
    )
    chart = Chart(
        look, scored, len(game.hands), width - 2 * CARD_PADDING, min(max(height, 160), 420)
    )
    return card(
        look, None, head, chart, spacing=0, padding=ft.Padding(CARD_PADDING, 2, CARD_PADDING, 8)
    )
