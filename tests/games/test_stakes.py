"""Each figure at stake is held against a game in which that hand was really played and saved."""

import random
from collections import Counter

import pytest

from scorekeeper.games import edits
from scorekeeper.games.entry import HandEntry
from scorekeeper.games.game import Game
from scorekeeper.games.stakes import Stakes
from scorekeeper.games.standings import standings
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.scoring.rules import BONUSES, SWITCHES


def house_rules(chance, preset):
    """Every value, switch and ending that a house may change."""
    rules = {"preset": preset}
    rules |= {bonus: chance.choice([-100, 0, 150, 700]) for bonus in BONUSES}
    rules |= {switch: chance.choice(values) for switch, values in SWITCHES.items()}
    rules |= {name: chance.choice([0, 100, 110]) for name in ("safety_km", "coup_fourre_km")}
    return rules | {
        "overshoot": chance.random() < 0.5,
        "target": chance.choice([2, 3000, 7000]),
        "hand_limit": chance.choice([None, None, 1, 3]),
    }


def random_game(chance, rules):
    count = chance.randint(2, 6)
    most = 2 if Game(race=700, sides=[], rules=rules).rules.counts_races else 4000
    sides = [{"players": [name], "start": chance.randrange(most)} for name in "ABCDEF"[:count]]
    points = [chance.randrange(1000) for _ in sides]
    hands = [{"points": points}] * chance.randrange(3)
    return Game(race=chance.choice([700, 700, 1000]), rules=rules, sides=sides, hands=hands)


def hand_of(game, table, caller, deck_out, finisher=None, with_a_200=False):
    """The hand told from the cards on the table, once `finisher` has driven to the goal."""
    sides = [
        {
            "km": sum(card for card in cards if isinstance(card, int)),
            "safeties": cards.count("safety") + cards.count("coup_fourre"),
            "coups_fourres": cards.count("coup_fourre"),
        }
        for cards in table
    ]
    while True:
        hand = Hand(sides=sides, extension_by=caller)
        finishers = game.rules.finishers(hand, game.race)
        if finishers or finisher is None:
            break
        sides[finisher]["km"] += 25
    if not finishers:
        return hand
    no_200 = 200 not in table[finishers[0]] and not with_a_200
    return hand.changed(safe_trip=no_200, delayed_action=deck_out)


def after(game, hand):
    """The totals once the hand is saved, and the winners if the game may then end."""
    result = standings(edits.add_hand(game, hand))
    return result.totals, result.leaders if result.end_reached else ()


def check(game, entry, table, caller, seen):
    stakes = Stakes(standings(game), entry)

    def expected(finisher=None, called=caller, **how):
        return after(game, hand_of(game, table, called, entry.deck_out, finisher, **how))

    assert stakes.totals_now() == expected()[0]
    if (side := entry.may_extend) is not None:
        choice = stakes.choice_at_700(side)
        assert choice.stop[1:] == expected()
        assert choice.make_it[1:] == expected(side, called=side)
        opponents = {other: ending[1:] for other, ending in choice.opponents.items()}
        others = set(range(len(table))) - {side}
        assert opponents == {other: expected(other, called=side) for other in others}
        seen["choice"] += 1
    for side in range(len(table)):
        win = None
        if entry.finisher is None and expected(side)[1] == (side,):
            may_play_200 = 200 in entry.playable(side)
            win = "anyhow"
            if expected(side, with_a_200=may_play_200)[1] != (side,):
                win = "with_no_200"
        assert stakes.finishing_wins().get(side) == win
        seen[win] += 1


@pytest.mark.parametrize("preset", PRESETS)
def test_each_figure_is_the_calculator_s_for_the_hand_so_completed(preset):
    chance = random.Random(preset)
    seen = Counter()
    for round_number in range(12):
        game = random_game(chance, house_rules(chance, preset) if round_number > 2 else preset)
        entry = HandEntry.blank(game)
        table = [[] for _ in game.sides]
        caller = None
        while entry.finisher is None:
            side = chance.choice([0, 0, chance.randrange(len(table))])
            if not entry.playable(side):
                break
            table[side].append(chance.choice(entry.playable(side)))
            entry = entry.with_card_laid(side, table[side][-1])
            if chance.random() < 0.03:
                entry = entry.with_deck_out(True)
            if entry.finisher is not None or chance.random() < 0.3:
                check(game, entry, table, caller, seen)
            if entry.may_extend is not None and chance.random() < 0.7:
                caller = entry.may_extend
                entry = entry.with_caller(caller)
    assert seen["choice"] and seen["anyhow"] and seen[None]


def test_before_any_card_the_totals_are_the_game_s():
    sides = [{"players": ["Ana"], "start": 500}, {"players": ["Ben"]}]
    game = Game(race=700, rules="wikipedia-fr", sides=sides)
    assert Stakes(standings(game), HandEntry.blank(game)).totals_now() == (500, 0)
