"""Writes a store, an archive and a book of the newest formats, for every later version to open.

python -m tests.tools.freeze tests/data/format-N

Run it once for each released format. `tests/test_frozen.py` finds the folder by itself.
"""

import asyncio
import json
import sys
import tempfile
from datetime import date
from pathlib import Path

from scorekeeper.files.writer import archive_json
from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.cars import Car
from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game, Side
from scorekeeper.live.drafts import NEXT_HAND, DraftSlot
from scorekeeper.live.table import Table
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.store import Store
from tests.samples import example_game

SIDES = tuple(Side(players=[name]) for name in ("Mamie", "Zoë", "Max"))


def fill(store):
    def change(game_id, action, edit, *arguments):
        return store.change(game_id, action, lambda game: edit(game, *arguments))

    for preset in PRESETS:
        store.add(Game(id=preset, rules=preset, race=1500, sides=SIDES))
        facts = [{"km": 900, "safeties": 2, "coups_fourres": 1}, {"km": 1500}, {"km": 0}]
        change(preset, "save_hand", edits.add_hand, Hand(sides=facts))
        change(preset, "end_game", edits.set_ended, True)
    store.add(Game(id="past", race=700, sides=SIDES, result=[5025, None, 4100], ended=True))
    change("past", "change_details", edits.set_title, "Noël chez Mamie")
    change("past", "change_details", edits.set_date, date(1998, 12, 25))

    store.delete(store.add(example_game(id="binned")).id)
    contested = store.add(example_game(id="contested"))
    store.import_archives([Archive(games=[edits.correct_hand(contested, 0, Hand(points=(1, 2)))])])
    store.put_favourite(edits.favourite_of(store.get("classic")))
    rules = contested.rules.changed(safety_km=100, overshoot=True)
    store.put_house_rules(HouseRules(name="Chez Mamie", rules=rules, race=1500))

    store.add(Game(id="handicap", race=700, sides=SIDES, started_at="1954-12-25"))
    change("handicap", "change_sides", edits.set_head_start, 1, 1000)
    change("handicap", "save_hand", edits.add_hand, Hand(points=(4500, 4000, 25)))
    change("handicap", "end_game", edits.set_ended, True)
    store.delete(store.add(example_game(id="erased")).id)
    store.erase("erased")
    store.put_car("Mamie", Car(4, 2))
    store.rename_player("Max", "Maxime")

    store.add(example_game(id="example"))
    change("example", "save_hand", edits.add_hand, Hand(points=(50, 75)), 0)
    change("example", "correct_hand", edits.correct_hand, 0, Hand(points=(60, 75)))
    store.undo(change("example", "delete_hand", edits.delete_hand, 1))
    asyncio.run(half_enter(Table(store)))


async def half_enter(table):
    hand_ids = table.scored("example").hand_ids
    for slot in (NEXT_HAND, DraftSlot("correct", hand_ids[2]), DraftSlot("insert", hand_ids[1])):
        table.drafts.edit(table.drafts.at("example", slot), lambda entry: entry.with_km(0, 275))
    table.drafts.edit(
        table.drafts.at("example"),
        lambda entry: entry.changed(live=True).with_card_laid(1, 200).with_card_laid(1, 75),
    )
    await table.drafts.flush()


def contents(store, undone):
    """What the store shows, as JSON values. It undoes every step of the games named in `undone`."""

    def listed(**options):
        return {
            one.id: {"totals": one.totals, "winners": one.winners, "ended": one.ended}
            for one in store.summaries(limit=99, **options)
        }

    def undo_all(game):
        while store.steps(game.id).redo:
            game = store.redo(game)
        while action := store.steps(game.id).undo:
            game = store.undo(game)
            yield action, listed()[game.id]["totals"]

    shown = {"current": store.current_id(), "games": listed(), "bin": listed(deleted=True)}
    drafts = [draft for game in shown["games"] for draft in Table(store).drafts.waiting(game)]
    shown["drafts"] = [
        {
            "game": draft.game.id,
            "purpose": draft.slot.purpose,
            "position": 0 if draft.slot == NEXT_HAND else draft.position,
            "hand": draft.entry.hand().model_dump(mode="json", exclude_defaults=True),
        }
        for draft in sorted(drafts, key=lambda draft: (draft.game.id, draft.slot.purpose))
    ]
    shown["undo"] = {game_id: list(undo_all(store.get(game_id))) for game_id in undone}
    return json.loads(json.dumps(shown))


def freeze(folder):
    folder.mkdir()
    with Store(folder / "store", backups=False) as store:
        fill(store)
        (folder / "archive.json").write_bytes(archive_json(store.export()))
        (folder / "book.json").write_bytes(archive_json(store.book()))
    with tempfile.TemporaryDirectory() as scratch, Store(Path(scratch), backups=False) as copy:
        copy.path.write_bytes(store.path.read_bytes())
        shown = contents(copy, ["example", "past"])
    (folder / "contents.json").write_text(json.dumps(shown, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
