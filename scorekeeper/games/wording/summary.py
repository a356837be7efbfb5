"""A game in a few lines, to copy or share."""

from collections.abc import Sequence

from scorekeeper.games.favourites import HouseRules
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.games.wording.rules import amount, ending, rules_name
from scorekeeper.games.wording.scores import verdict
from scorekeeper.locale import Translator


def summary(t: Translator, game: Game, saved: Sequence[HouseRules] = ()) -> str:
    """Plain lines with no columns, since a messaging app would not keep them aligned."""
    standing = standings(game)
    heading = filter(None, ["Mille Bornes", game.title, t.date(game.started_at)])
    lines = [" · ".join(heading), state(t, game, standing.winners)]
    for side in standing.order:
        name = game.sides[side].name
        if standing.totals[side] is None:
            lines.append(name)
        else:
            total = amount(t, game.rules, standing.totals[side])
            rank = standing.places[side]
            lines.append(t("{rank}. {name}: {amount}", rank=rank, name=name, amount=total))
    box = rules_name(t, game.rules, saved, game.race)
    return "\n".join([*lines, f"{box} · {ending(t, game.rules, game.race)}"])


def state(t: Translator, game: Game, winners: tuple[int, ...]) -> str:
    """'Léa wins after 4 hands', or how far a game in progress has got."""
    n = len(game.hands)
    races = game.rules.counts_races
    if not game.ended:
        if races:
            return t.plural("In progress, {n} race played", "In progress, {n} races played", n)
        return t.plural("In progress, {n} hand played", "In progress, {n} hands played", n)
    who = verdict(t, game, winners)
    if not n:
        return who
    if races:
        return t.plural("{verdict} after {n} race", "{verdict} after {n} races", n, verdict=who)
    return t.plural("{verdict} after {n} hand", "{verdict} after {n} hands", n, verdict=who)
