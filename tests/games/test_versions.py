"""What one version of a game is to another: the table of docs/programmers/sync.md, row by row."""

import pytest

from scorekeeper.games import versions
from scorekeeper.games.game import Game, Side
from scorekeeper.games.versions import Version, compare, following
from tests.store.plays import game_of

ONE, TWO, THREE, OTHER = (2200, 750), (625, 1800), (900, 400), (5, 5)
FACTS = {"sides": [{"km": 625}, {"km": 900, "adjustment": 900}]}  # scores like TWO


def typed(*hands, names=("Léa", "Hugo"), **fields):
    return Version.of(
        game_of(*names, hands=hands, id="g", **{"started_at": "2025-01-04", **fields})
    )


def then(before, *hands, **fields):
    """The state that the app stores next."""
    played = [hand if isinstance(hand, dict) else {"points": hand} for hand in hands]
    return following(before, Version.of(before.game.changed(hands=played, **fields)))


def edited(version, *hands, **fields):
    """An export changed in a text editor, or a filled form."""
    return then(version, *hands, **fields).stamped(lineage=version.game.lineage)


def renamed(before, name):
    game = before.game.changed(sides=[Side(players=[name]), before.game.sides[1]])
    return following(before, Version.of(game), only_names=True)


def row(*hands, **fields):
    return typed(*hands, lineage=[f"file:{versions.fingerprint(hands, fields)}"], **fields)


one = then(typed(), ONE)
two = then(one, ONE, TWO)
other_two = then(one, ONE, OTHER)
three = then(two, ONE, TWO, THREE)
with_facts = then(one, ONE, FACTS)
form = edited(one, ONE, TWO)
kept_two, kept_other = (
    versions.chosen_over(*pair) for pair in ((two, [other_two]), (other_two, [two]))
)

TABLE = {
    "the very same": (two, two, "same"),
    "a hand more": (one, two, "later"),
    "a correction": (two, then(two, ONE, OTHER), "later"),
    "an undo": (two, then(two, ONE), "later"),
    "a later state with an earlier clock": (
        two,
        three.stamped(changed_at=one.game.started_at),
        "later",
    ),
    "another date": (two, then(two, ONE, TWO, started_at="2024-01-04"), "later"),
    "changed on both": (two, other_two, "diverged"),
    "undone here, built on there": (then(two, ONE), other_two, "diverged"),
    "the same hands, reached another way": (two, then(other_two, ONE, TWO), "same"),
    "two other dates": (
        then(one, ONE, started_at="2023-01-04"),
        then(one, ONE, started_at="2024-01-04"),
        "diverged",
    ),
    "hands added in an editor or a form": (one, form, "later"),
    "a form's hand, and then more play": (one, then(form, ONE, TWO, THREE), "later"),
    "a form's hand, and then a correction": (
        one,
        then(versions.updated(one, form), OTHER, TWO),
        "later",
    ),
    "a hand changed in an editor": (two, edited(two, ONE, OTHER), "diverged"),
    "a form of a game that was played on since": (other_two, form, "diverged"),
    "a choice, to the version chosen": (two, kept_two, "later"),
    "a choice, to the version passed over": (other_two, kept_two, "later"),
    "opposite choices": (kept_two, kept_other, "diverged"),
    "a rename everywhere": (two, renamed(two, "Léonie"), "later"),
    "a hand played while a name was changed": (renamed(two, "Léonie"), three, "later"),
    "two renames": (renamed(two, "Léonie"), renamed(two, "Lili"), "same"),
    "a game, to a row with its hands' totals": (row(ONE, TWO), with_facts, "later"),
    "a game, to a row with its final totals": (
        row(result=(2825, 2550)),
        then(two, ONE, TWO, ended=True),
        "later",
    ),
    "a game, to a row with fewer hands": (row(ONE), two, "later"),
    "a row with a hand more": (with_facts, row(ONE, TWO, THREE), "later"),
    "a row that ends the game": (two, row(ONE, TWO, ended=True), "later"),
    "a game that was reopened, to a row that ends it": (
        row(ONE, TWO, ended=True),
        then(then(two, ONE, TWO, ended=True), ONE, TWO, ended=False),
        "later",
    ),
    "a game, to a row with a hand deleted from it": (
        row(ONE, TWO, THREE),
        then(three, ONE, TWO),
        "later",
    ),
    "the same, for a first hand": (row(ONE, TWO, THREE), then(three, TWO, THREE), "later"),
    "the same, for a hand of facts": (
        row(ONE, TWO, TWO),
        then(then(with_facts, ONE, FACTS, FACTS), ONE, FACTS),
        "later",
    ),
    "a row with another hand than the one deleted": (
        then(three, ONE, TWO),
        row(ONE, TWO, OTHER),
        "later",
    ),
    "a corrected game, to the row that it came from": (row(ONE), then(row(ONE), OTHER), "later"),
    "a row with another figure": (row(ONE, TWO), row(ONE, OTHER), "diverged"),
    "a row with its columns moved": (row(ONE), row(ONE[::-1], names=("Hugo", "Léa")), "same"),
    "a row with its headings swapped": (row(ONE), row(ONE, names=("Hugo", "Léa")), "diverged"),
    "a row with a heading respelt": (row(ONE), row(ONE, names=("Lea", "Hugo")), "same"),
    "a row with another winner": (row(result=ONE), row(result=ONE, winners=[1]), "diverged"),
}
REVERSED = {"later": "earlier", "same": "same", "diverged": "diverged"}


@pytest.mark.parametrize(("mine", "theirs", "relation"), TABLE.values(), ids=TABLE)
def test_compare(mine, theirs, relation):
    assert (compare(mine, theirs), compare(theirs, mine)) == (relation, REVERSED[relation])


@pytest.mark.parametrize(("mine", "theirs", "relation"), TABLE.values(), ids=TABLE)
def test_once_merged_neither_version_is_news(mine, theirs, relation):
    if relation == "later":
        merged = versions.updated(mine, theirs)
    elif relation == "same":
        merged = versions.united(mine, theirs)
        assert merged.game == versions.united(theirs, mine).game
    else:
        merged = versions.chosen_over(mine, [theirs])
    assert {compare(merged, mine), compare(merged, theirs)} <= {"same", "earlier"}


def test_a_rows_hands_are_added_under_the_right_names_and_the_facts_stay():
    longer = row(ONE[::-1], TWO[::-1], THREE[::-1], names=("Hugo", "Léa"))
    hands = versions.updated(with_facts, longer).game.hands
    assert (hands[:2], hands[2].points) == (with_facts.game.hands, THREE)


def test_a_new_field_at_its_default_changes_no_identity():
    class LaterGame(Game):
        weather: str = ""

    later = LaterGame(**dict(two.game))
    assert Version.of(later).mark == two.mark
    assert versions.typed_file_id(later, dated=True) == versions.typed_file_id(two.game, dated=True)
