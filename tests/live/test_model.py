"""A host, two guests and a second process act at random, and the store is held against a model."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.live.drafts import NEXT_HAND, DraftEnded, DraftSlot, Outdated
from scorekeeper.live.seat import Seat
from scorekeeper.live.table import Table
from scorekeeper.store import Store

pytestmark = pytest.mark.anyio
GAME = "game"


@dataclass
class Model:
    """Hands are (id, totals). A draft is the totals typed, by side, and how earlier ones ended."""

    hands: list = field(default_factory=list)
    ended: bool = False
    undo: list = field(default_factory=list)
    redo: list = field(default_factory=list)
    typed: dict = field(default_factory=dict)
    began_from: dict = field(default_factory=dict)
    ends: dict = field(default_factory=dict)

    def become(self, hands, ended):
        self.undo.append((self.hands, self.ended))
        self.hands, self.ended, self.redo = hands, ended, []

    def step(self, back):
        source, target = (self.undo, self.redo) if back else (self.redo, self.undo)
        target.append((self.hands, self.ended))
        self.hands, self.ended = source.pop()

    def is_open(self, draft):
        return len(self.ends.get(draft.slot, [])) == draft.serial

    def end(self, draft, how):
        self.ends.setdefault(draft.slot, []).append(how)
        self.began_from.pop(draft.slot, None)
        return self.typed.pop(draft.slot, {})

    def write(self, taps):
        for draft, side, total in taps:
            if self.is_open(draft):
                self.typed.setdefault(draft.slot, {})[side] = total
                self.began_from.setdefault(draft.slot, draft.base and draft.base.points)
        taps.clear()


class Process:
    def __init__(self, folder):
        self.folder = folder
        self.taps = []  # not yet on the disk
        self.start()

    def start(self):
        self.table = Table(Store(self.folder, backups=False))
        self.table.shared_game = GAME


@dataclass
class Screen:
    process: Process
    role: str
    draft: object = None  # as last drawn
    scored: object = None
    warned: bool = False

    @property
    def seat(self):
        return Seat(self.process.table, self.role)


def shown(draft):
    return tuple(int(entry.total) if entry.total else None for entry in draft.entry.entries)


class Evening:
    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.totals = count(1)  # no two taps are alike
        self.model = Model()
        self.happened = Counter()
        self.processes = main, second = Process(folder), Process(folder)
        self.observer = Store(folder, backups=False)
        self.observer.add(Game(id=GAME, race=700, sides=[{"players": ["A"]}, {"players": ["B"]}]))
        roles = [(main, "host"), (main, "score"), (main, "score"), (second, "host")]
        self.screens = [Screen(*role) for role in roles]

    async def open(self, screen):
        screen.scored = screen.seat.scored(GAME)
        slots = [NEXT_HAND, NEXT_HAND, *(one.slot for one in screen.seat.waiting_drafts(GAME))]
        for hand_id in screen.scored.hand_ids[-2:]:
            slots += [DraftSlot("correct", hand_id), DraftSlot("insert", hand_id)]
        screen.draft, screen.warned = screen.seat.draft(GAME, self.chance.choice(slots)), False

    async def look(self, screen):
        screen.scored = screen.seat.scored(GAME)
        screen.draft = screen.seat.draft_now(screen.draft)

    async def tap(self, screen):
        side, total = self.chance.randrange(2), next(self.totals)
        screen.seat.edit_draft(
            screen.draft, lambda now: now.changed(as_totals=True).with_total(side, str(total))
        )
        screen.process.taps.append((screen.draft, side, total))
        await self.look(screen)

    async def save(self, screen):
        model, seen = self.model, screen.draft
        try:
            saved = await screen.seat.save_draft(seen, anyway=screen.warned)
        except Outdated as outdated:
            screen.draft, screen.warned = outdated.draft, True
            self.happened["outdated"] += 1
            return
        model.write(screen.process.taps)
        assert model.is_open(seen)
        hands, (purpose, hand_id) = list(model.hands), seen.slot
        ids = [one for one, _ in hands]
        if saved is None:
            assert (hand_id, shown(seen)) in hands
            self.happened["no change"] += 1
            return
        assert screen.role == "host" or not model.ended
        began_from = model.began_from[seen.slot]
        assert model.end(seen, "saved").items() <= dict(enumerate(shown(seen))).items()
        if purpose == "correct" and hand_id in ids:
            replaced = hands[ids.index(hand_id)][1]
            assert replaced == began_from or (screen.warned and replaced == seen.saved.points)
            assert saved.position == ids.index(hand_id)
            hands[saved.position] = (hand_id, shown(seen))
        else:
            assert purpose != "correct" or screen.warned
            if purpose == "add" or hand_id in ids:
                assert saved.position == (len(ids) if purpose == "add" else ids.index(hand_id))
            new_id = self.observer.get_with_hand_ids(GAME)[1][saved.position]
            assert new_id not in ids
            hands.insert(saved.position, (new_id, shown(seen)))
        model.become(hands, model.ended and purpose != "add")
        self.happened[purpose] += 1
        screen.draft = None

    async def discard(self, screen):
        await screen.seat.discard_draft(screen.draft)
        self.model.write(screen.process.taps)
        lost = self.model.end(screen.draft, "discarded")
        assert lost.items() <= dict(enumerate(shown(screen.draft))).items()
        screen.draft = None

    async def delete(self, screen):
        if hands := screen.scored.game.hands:
            index = self.chance.randrange(len(hands))
            await screen.seat.table.delete_hand(screen.scored, index)
            left = list(self.model.hands)
            left.remove((screen.scored.hand_ids[index], hands[index].points))
            self.model.become(left, self.model.ended)

    async def step(self, screen):
        back = self.chance.random() < 0.6
        if screen.scored.steps.undo if back else screen.scored.steps.redo:
            await screen.seat.table.step(screen.scored.game, back=back)
            assert [hand.points for hand in screen.scored.game.hands] == [
                totals for _, totals in self.model.hands
            ]
            self.model.step(back)

    async def end(self, screen):
        ended = self.chance.random() < 0.4
        step = await screen.seat.table.change(
            GAME, "end_game", lambda game: game.changed(ended=ended)
        )
        assert bool(step) == (ended != self.model.ended)
        if step:
            self.model.become(self.model.hands, ended)

    async def flush(self, screen):
        await screen.process.table.drafts.flush()
        self.model.write(screen.process.taps)

    async def refresh(self, screen):
        screen.process.table.refresh()

    async def restart(self, screen):
        await self.flush(screen)
        screen.process.table.store.close()
        screen.process.start()

    async def act(self):
        weights = {
            "tap": 12,
            "save": 7,
            "look": 3,
            "refresh": 3,
            "flush": 3,
            "delete": 2,
            "step": 3,
        }
        weights |= {"open": 1, "discard": 1, "end": 1, "restart": 1}
        screen = self.chance.choice(self.screens)
        (name,) = self.chance.choices(list(weights), list(weights.values()))
        try:
            await getattr(self, name if screen.draft else "open")(screen)
        except DraftEnded as ended:
            assert self.model.ends[screen.draft.slot][screen.draft.serial] == ended.end
            self.happened[f"told {ended.end}"] += 1
            screen.draft = None
        except Failure as failure:
            self.happened[failure.code] += 1
            if failure.code == "no_hand":
                screen.draft = None

    def check(self):
        table = Table(self.observer)
        scored = table.scored(GAME)
        stored = zip(scored.hand_ids, (hand.points for hand in scored.game.hands), strict=True)
        assert (list(stored), scored.game.ended) == (self.model.hands, self.model.ended)
        waiting = {draft.slot: shown(draft) for draft in table.drafts.waiting(GAME)}
        assert waiting.keys() == self.model.typed.keys()
        for slot, typed in self.model.typed.items():
            assert typed.items() <= dict(enumerate(waiting[slot])).items()


@pytest.mark.parametrize("seed", range(3))
async def test_the_store_holds_what_the_table_confirmed_and_loses_no_entry(tmp_path, seed):
    evening = Evening(tmp_path, seed)
    for _ in range(900):
        await evening.act()
        evening.check()
    for process in evening.processes:
        await process.table.drafts.flush()
        process.table.store.close()
    evening.observer.close()
    paths = ["add", "insert", "correct", "outdated", "stale", "told saved", "game_ended"]
    assert [path for path in paths if not evening.happened[path]] == []
