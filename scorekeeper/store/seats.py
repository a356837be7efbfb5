"""The table `seats`: what each player did in each game. The record book is queries on it."""

import json
from sqlite3 import Connection
from typing import Any

from scorekeeper.games.highlights import highlights
from scorekeeper.games.players import identity, is_nobody
from scorekeeper.games.versions import Version
from scorekeeper.store import cars


def write(db: Connection, key: int, version: Version) -> None:
    """Notes what each player did in this state of the game, and gives newcomers a car."""
    seats: dict[str, dict[str, Any]] = {}
    for index, side in enumerate(version.game.sides):
        figures = _figures(version, index)
        for place, name in enumerate(side.players):
            player = identity(name)
            # A name on two sides of one game counts once, on the side that did best.
            is_best = player not in seats or figures["results"] > seats[player]["results"]
            if is_best and not is_nobody(name):
                seats[player] = dict(
                    figures, game=key, player=player, side=index, place=place, name=name
                )
    before = players_of(db, key)
    db.execute("DELETE FROM seats WHERE game = ?", (key,))
    for player, seat in seats.items():
        values = ", ".join("?" * len(seat))
        db.execute(f"INSERT INTO seats ({', '.join(seat)}) VALUES ({values})", list(seat.values()))
        replaced = before.get((seat["side"], seat["place"]))
        if replaced and replaced not in seats:
            cars.pass_on(db, replaced, player)
    if seats.keys() != set(before.values()):
        cars.give_to_newcomers(db, version.game.sides)


def players_of(db: Connection, key: int) -> dict[tuple[int, int], str]:
    """The identity of each of a game's players, by side and place."""
    rows = db.execute("SELECT side, place, player FROM seats WHERE game = ?", (key,))
    return {(side, place): player for side, place, player in rows}


def _figures(version: Version, side: int) -> dict[str, Any]:
    game, standings = version.game, version.standings
    by_hand = [
        scores[side].total if hand.played_by(side) else None
        for hand, scores in zip(game.hands, standings.hands, strict=True)
    ]
    scores = [score for score in by_hand if score is not None]
    coups = sum(hand.sides[side].coups_fourres for hand in game.hands if hand.sides)
    result, feats = "", {}
    if standings.winners and (scores or game.result is not None):
        result = "W" if side in standings.winners else "L"
    if result == "W":
        feats = {feat.kind: feat.value for feat in highlights(game, standings)}
    margin, comeback = feats.get("margin"), feats.get("comeback")
    figures = {
        "results": result,
        "in_races": game.rules.counts_races,
        "scored": game.result[side] if game.result else sum(scores),
        "scores": json.dumps(by_hand),
        "coups_fourres": coups,
        "most_coups": coups or None,
    }
    if game.rules.counts_races:
        return figures | {
            "races": len(scores),
            "races_won": sum(score > 0 for score in scores),
            "biggest_race_win": None if margin == 1 else margin,  # any win is by one race
            "race_comeback": comeback,
        }
    return figures | {
        "hands": len(scores),
        "points": sum(scores),
        "best_hand": max(scores, default=None),
        "biggest_win": margin,
        "comeback": comeback,
    }
