"""Taps on the pad and in the live race, with no screen."""

import random
from collections import Counter

import pytest

from scorekeeper.games.entry import HandEntry
from scorekeeper.games.game import Game
from scorekeeper.games.wording.entry import short_name
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.problems import hand_problems

TO_700 = [200, 200, 100, 100, 100]


def blank(sides=3, race=700, rules="classic"):
    sides = [{"players": [name]} for name in "ABCDEF"[:sides]]
    return HandEntry.blank(Game(race=race, rules=rules, sides=sides))


def laid(entry, side, cards):
    for card in cards:
        assert card in entry.playable(side)
        entry = entry.with_card_laid(side, card)
    return entry


def taken_back(entry, side):
    return entry.without_last_card(side, entry.entries[side].cards)


def counts(entry, side=0):
    return entry.facts(side).safeties, entry.facts(side).coups_fourres


def test_a_bonus_stays_with_its_side_through_a_slip():
    entry = blank().with_km(0, 700).with_claim(0, "safe_trip", True)
    mended = entry.with_km(0, 675).with_km(1, 700)
    assert not mended.hand().safe_trip
    assert mended.with_km(1, 650).with_km(0, 700).hand().safe_trip
    assert not mended.with_claim(1, "delayed_action", True).hand().safe_trip


def test_the_bonus_of_a_saved_hand_does_not_pass_to_another_finisher():
    game = Game(race=700, sides=[{"players": ["A"]}, {"players": ["B"]}])
    saved = Hand(sides=[{"km": 700}, {"km": 300}], delayed_action=True)
    swapped = HandEntry.of(saved, game).with_km(0, 300).with_km(1, 700)
    assert swapped.hand() == Hand(sides=[{"km": 300}, {"km": 700}])


def test_a_coup_fourre_brings_its_safety_and_goes_with_it():
    assert counts(blank().with_coups(0, 2)) == (2, 2)
    assert counts(blank().with_safeties(0, 3).with_coups(0, 1)) == (3, 1)
    assert counts(blank().with_coups(0, 2).with_safeties(0, 1)) == (1, 1)


def test_a_coup_fourre_taken_back_leaves_only_the_safeties_that_were_there():
    assert blank().with_coups(0, 2).with_coups(0, 0) == blank()
    assert counts(blank().with_safeties(0, 1).with_coups(0, 3).with_coups(0, 0)) == (1, 0)
    assert counts(blank().with_coups(0, 1).with_safeties(0, 2).with_coups(0, 0)) == (2, 0)
    live = laid(blank(), 0, ["safety", "coup_fourre", "coup_fourre"])
    assert counts(live.with_coups(0, 1)) == (2, 1)


@pytest.mark.parametrize("further", [[], [50]])
def test_the_extension_passes_to_nobody_when_its_caller_falls_short(further):
    entry = laid(laid(blank(), 0, TO_700).with_caller(0), 1, [*TO_700, *further])
    short = taken_back(entry, 0)
    assert (short.extension_by, short.finisher, short.goal) == (None, None, 1000)
    assert not short.with_deck_out(True).is_complete


@pytest.mark.parametrize("owner", [{"bonuses_of": 1}, {}])
def test_the_claims_of_an_entry_from_an_earlier_release_are_kept(owner):
    entries = [{"facts": {"km": 300}}, {"facts": {"km": 700}}]
    entry = HandEntry.model_validate({"race": 700, "entries": entries, "safe_trip": True, **owner})
    assert entry.hand() == Hand(sides=[{"km": 300}, {"km": 700}], safe_trip=True)


@pytest.mark.parametrize("letters", range(5, 30))
def test_long_names_cut_short_still_differ(letters):
    names = ["Marie-Christine Dupont", "Marie-Christine Durand", "Marie-Christophe", "Marie"]
    names += ["Jean-Baptiste Lefebvre père", "Jean-Baptiste Lefebvre fils"]
    short = [short_name(name, names, letters) for name in names]
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= letters


def test_a_safety_card_keeps_the_counts_already_set():
    entry = blank().with_safeties(0, 2).with_coups(0, 2).with_named_safety(0, "extra_tank", True)
    assert counts(entry) == (2, 2)
    assert entry.with_named_safety(0, "extra_tank", True) == entry
    for safety in ("driving_ace", "right_of_way"):
        entry = entry.with_named_safety(0, safety, True)
    assert counts(entry) == (3, 2)
    assert counts(entry.with_named_safety(0, "extra_tank", False)) == (2, 2)


@pytest.mark.parametrize(
    ("cards", "ways"),
    [
        ([200, 200, 100, 75], [(100, 25), (75, 50)]),
        ([200, 200, 100], [(100, 100)]),
        ([200, 100, 100, 100], [(200,), (100, 100)]),
        ([200, 200, 100, 100, 75], [(25,)]),
        ([200, 200, 75], []),
    ],
)
def test_what_would_finish(cards, ways):
    assert laid(blank(), 0, cards).ways_to_finish(0) == ways


def test_at_700_the_race_waits_for_the_extension_and_a_take_back_asks_again():
    there = laid(blank(), 1, TO_700)
    assert (there.may_extend, there.playable(0)) == (1, [])
    assert (there.with_caller(1).goal, there.with_caller(1).finisher) == (1000, None)
    for answered in (there.with_stop(1), there.with_caller(1)):
        assert answered.may_extend is None
        assert laid(taken_back(answered, 1), 1, [100]).may_extend == 1


def test_the_caller_is_remembered_while_a_slip_of_theirs_is_mended():
    entry = laid(laid(blank(), 0, TO_700).with_caller(0), 1, [*TO_700, 50])
    assert laid(taken_back(entry, 0), 0, [75, 25]).extension_by == 0


def test_a_car_that_never_moved_is_at_0_only_once_the_live_race_is_over():
    entry = laid(blank(race=200), 0, [100])
    assert (entry.missing(), entry.is_complete) == ([1, 2], False)
    assert entry.with_deck_out(True).hand() == Hand(sides=[{"km": 100}, {"km": 0}, {"km": 0}])
    assert blank(race=200).with_km(0, 200).missing() == [1, 2]


def test_arriving_after_the_deck_is_out_is_a_delayed_action():
    entry = laid(laid(blank(2, race=200), 0, [100]).with_deck_out(True), 0, [100])
    expected = Hand(sides=[{"km": 200}, {"km": 0}], delayed_action=True, safe_trip=True)
    assert entry.hand() == expected


def test_the_live_race_goes_on_from_a_distance_tapped_on_the_pad():
    entry = laid(blank().with_km(0, 500), 0, [100, 100])
    assert (entry.km(0), entry.entries[0].counted_safe_trip) == (700, None)
    assert taken_back(taken_back(taken_back(entry, 0), 0), 0).km(0) == 500


def test_safeties_move_the_car_and_the_last_card_may_pass_the_line():
    entry = laid(blank(race=1000, rules="asmodee-2014"), 0, [*TO_700, "coup_fourre", 75])
    assert (entry.progress(0), entry.ways_to_finish(0)) == (975, [(25,)])
    assert laid(entry, 0, [100]).finisher == laid(entry, 0, ["safety"]).finisher == 0


def test_a_tap_replayed_on_another_phone_s_entry_does_no_harm():
    entry = laid(blank(), 0, [100, 50])
    once = entry.without_last_card(0, (100, 50))
    assert once.without_last_card(0, (100, 50)).km(0) == 100
    assert entry.with_winner(1) == entry
    won = laid(entry, 1, TO_700)
    assert won.with_card_laid(0, 25) == won


TABLES = [
    (2, 700, "classic"),
    (6, 700, "parker-brothers"),
    (4, 1000, "dujardin-race"),
    (3, 1000, "asmodee-2014"),
    (3, 700, "asmodee-2014"),
    (3, 700, {"preset": "classic", "safety_km": 110, "coup_fourre_km": 200}),
    (4, 100, "asmodee-2014"),
    (2, 3000, "classic"),
]


@pytest.mark.parametrize(("sides", "race", "rules"), TABLES, ids=str)
def test_whatever_can_be_tapped_live_is_possible_and_each_hint_is_exact(sides, race, rules):
    chance, seen = random.Random(race + sides), Counter()
    for _ in range(6):
        entry, table = blank(sides, race, rules), [[] for _ in range(sides)]
        for _ in range(40 + race // 15):
            side, roll = chance.randrange(sides), chance.random()
            if entry.caller_unknown:
                entry = entry.with_caller(chance.choice(entry.possible_callers()))
            elif (there := entry.may_extend) is not None and roll < 0.8:
                entry = entry.with_caller(there) if roll < 0.6 else entry.with_stop(there)
            elif roll < 0.03:
                entry = entry.with_deck_out(not entry.deck_out)
            elif roll > 0.15 and (cards := entry.playable(side)):
                table[side].append(chance.choice(cards))
                entry = entry.with_card_laid(side, table[side][-1])
            elif table[side]:
                table[side].pop()
                entry = taken_back(entry, side)
            check_possible(entry, table)
            seen["hints"] += check_hints(entry, side, table[side])
            seen["arrivals"] += entry.finisher is not None
    assert seen["hints"] and seen["arrivals"]


def check_possible(entry, table):
    """As it would be saved if the deck ran out now."""
    for side, cards in enumerate(table):
        assert cards.count(200) <= 2
        assert (entry.km(side) or 0) == sum(card for card in cards if isinstance(card, int))
        coups = cards.count("coup_fourre")
        assert counts(entry, side) == (cards.count("safety") + coups, coups)
    if any(table) and not entry.caller_unknown:
        ended = entry.with_deck_out(True)
        assert ended.is_complete
        assert hand_problems(ended.hand(), len(table), entry.rules, entry.race) == []


def check_hints(entry, side, cards):
    ways, left = entry.ways_to_finish(side), entry.goal - entry.progress(side)
    assert bool(ways) == (entry.finisher is None and left in range(25, 201, 25))
    for way in ways:
        assert [*cards, *way].count(200) <= 2
        after = laid(entry, side, way)
        assert (after.finisher, after.progress(side)) == (side, entry.goal)
    return len(ways)
