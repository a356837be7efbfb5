"""What has been entered of a hand, on the pad or live. Each tap is a method that gives a new entry.

Entries are stored as JSON, so a new field needs a default. A tap may be replayed on a newer entry
than the one that it was made on, so none toggles, and one that no longer applies changes nothing.
"""

from itertools import combinations_with_replacement
from typing import Any, Literal, Self, get_args

from pydantic import model_validator

from scorekeeper.games.game import Game
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.calculator import HandScore, score_hand
from scorekeeper.scoring.facts import LONG_RACE, SAFETY_COUNT, SHORT_RACE, Absent, Hand, SideFacts
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.scoring.rules import Bonus, Rules
from scorekeeper.scoring.values import MAX_POINTS, MIN_SIDES, Model
from scorekeeper.text.numbers import read_whole

Safety = Literal["right_of_way", "extra_tank", "puncture_proof", "driving_ace"]
SafetyCard = Literal["safety", "coup_fourre"]  # any of the four, by how it was played
Card = int | SafetyCard

SAFETIES: tuple[Safety, ...] = get_args(Safety)
SAFETY_CARDS: tuple[SafetyCard, ...] = get_args(SafetyCard)
DISTANCE_CARDS = (25, 50, 75, 100, 200)
BIG_CARD = 200
MOST_BIG_CARDS = 2
NEAR_THE_GOAL = 200  # from here, two cards are always enough
LONGEST_TOTAL = 60  # characters


def points_in(text: str) -> int | None:
    """The points typed as a number or a sum, or None if they are neither, or too many."""
    number = read_whole(text)
    return number if number is not None and abs(number) <= MAX_POINTS else None


def claimable_bonuses() -> list[Bonus]:
    """The bonuses that only the finisher's word can give."""
    return [bonus for bonus, row in BONUS_TABLE.items() if row.claim]


class SideEntry(Model):
    """One side's part of the hand."""

    facts: SideFacts = SideFacts()
    cards: tuple[Card, ...] = ()  # those tapped one by one, in order; `facts` includes them
    safeties: tuple[Safety, ...] = ()  # those tapped by name; likewise
    brought: int = 0  # how many of the safeties are there only because of a Coup Fourré
    claims: tuple[str, ...] = ()  # bonuses, which count if this side is the finisher
    total: str = ""  # as typed, for a hand of totals
    absent: bool = False  # kept apart, so that a slip of the finger erases nothing

    @property
    def distance_cards(self) -> tuple[int, ...]:
        return tuple(card for card in self.cards if isinstance(card, int))

    @property
    def big_cards_left(self) -> int:
        """How many more 200s the side may lay."""
        return MOST_BIG_CARDS - self.cards.count(BIG_CARD)

    @property
    def counted_km(self) -> int:
        """Where counting the cards has got to. It starts again from 0 after a tapped distance."""
        return (self.facts.km or 0) if self.distance_cards else 0

    @property
    def counted_safe_trip(self) -> bool | None:
        """Whether the side has played no 200, or None if the cards tapped do not tell."""
        if BIG_CARD in self.cards:
            return False
        uncounted = (self.facts.km or 0) - sum(self.distance_cards)
        return True if self.distance_cards and uncounted < BIG_CARD else None

    def saved_facts(self, unmoved_at_0: bool) -> SideFacts:
        """`unmoved_at_0`: a live race is over, so a side that played no distance is at 0."""
        if self.absent:
            return SideFacts(absent=True, note=self.facts.note)
        if self.facts.km is None and unmoved_at_0:
            return self.facts.changed(km=0)
        return self.facts

    def may_count(self, card: int, most_km: int) -> bool:
        """True if the card is allowed, and takes the count no further than `most_km`."""
        return (card != BIG_CARD or self.big_cards_left > 0) and self.counted_km + card <= most_km

    def with_card(self, card: Card, times: int = 1) -> Self:
        """The side after playing a card, or with `times` -1 after taking back its last."""
        facts, brought = self.facts, self.brought
        if isinstance(card, int):
            km = (facts.km or 0) + times * card
            facts = facts.changed(km=km or None)
        else:
            facts = facts.changed(safeties=facts.safeties + times)
        if card == "coup_fourre":
            facts = facts.changed(coups_fourres=facts.coups_fourres + times)
            brought = max(brought + times, 0)
        cards = (*self.cards, card) if times > 0 else self.cards[:-1]
        named = self.safeties[: facts.safeties]
        return self.changed(facts=facts, cards=cards, safeties=named, brought=brought)


class HandEntry(Model):
    """A hand as entered so far."""

    race: int
    entries: tuple[SideEntry, ...]
    rules: Rules = CLASSIC  # the game's, like `race`: see `fitted`
    as_totals: bool = False
    caller: int | None = None
    live: bool = False  # the cards are being tapped as they are played
    stopped: bool = False  # the side at 700 has declined the extension
    deck_out: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_claims_on_their_side(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Earlier releases stored two claims with the hand, and their side as `bonuses_of`."""
        claims = [name for name in ("delayed_action", "safe_trip") if fields.pop(name, False)]
        side = fields.pop("bonuses_of", None)
        if claims:
            distances = [entry.get("facts", {}).get("km") or 0 for entry in fields["entries"]]
            if side is None:
                side = distances.index(max(distances))
            fields["entries"][side]["claims"] = claims
        return fields

    @classmethod
    def blank(cls, game: Game) -> Self:
        """The game's next hand, with nothing entered."""
        return cls(race=game.race, rules=game.rules, entries=()).fitted(game)

    @classmethod
    def of(cls, hand: Hand, game: Game) -> Self:
        """A saved hand, ready to be corrected."""
        entries = [_entry_of(hand, side) for side in range(hand.size)]
        claims = tuple(bonus for bonus in claimable_bonuses() if getattr(hand, bonus))
        for side in game.rules.finishers(hand, game.race):
            entries[side] = entries[side].changed(claims=claims)
        return cls(
            race=game.race,
            rules=game.rules,
            entries=tuple(entries),
            as_totals=hand.points is not None,
            caller=hand.extension_by,
        ).fitted(game, absent=True)

    def fitted(self, game: Game, *, absent: bool = False) -> Self:
        """The entry for the game's present sides, race and rules. `absent`: new sides sit out."""
        if (len(self.entries), self.race, self.rules) == (len(game.sides), game.race, game.rules):
            return self
        late = (SideEntry(absent=absent or side.left) for side in game.sides[len(self.entries) :])
        entries = (*self.entries[: len(game.sides)], *late)
        return self.changed(entries=entries, race=game.race, rules=game.rules)._settled()

    # What the entry says

    @property
    def playing(self) -> list[int]:
        """The sides that do not sit the hand out."""
        return [side for side, entry in enumerate(self.entries) if not entry.absent]

    @property
    def is_blank(self) -> bool:
        """True if no side has a fact or a total."""
        return all(entry.facts == _NO_FACTS and not entry.total for entry in self.entries)

    @property
    def is_complete(self) -> bool:
        """True if nothing is still to be entered. The hand may yet be impossible."""
        return len(self.playing) >= MIN_SIDES and not self.missing() and not self.caller_unknown

    def km(self, side: int) -> int | None:
        """The side's distance, or None until it is known."""
        return self.facts(side).km

    def progress(self, side: int) -> int:
        """The side's distance, plus what its safeties move it."""
        return self.rules.progress(self.entries[side].facts)

    def unentered(self) -> list[int]:
        """The sides that have no distance, or no total, yet."""
        if self.as_totals:
            return [side for side in self.playing if points_in(self.entries[side].total) is None]
        if self.live and self.is_over:
            return []
        return [side for side in self.playing if self.entries[side].facts.km is None]

    def missing(self) -> list[int]:
        """The unentered sides that Save waits for. Where races count, the winner is enough."""
        if self.rules.counts_races and not self.as_totals and self.finisher is not None:
            return [side for side in self.unentered() if side == self.finisher]
        return self.unentered()

    def possible_callers(self) -> list[int]:
        """The sides that have gone far enough to have called the extension."""
        if self.race != SHORT_RACE:
            return []
        return [side for side in self.playing if self.progress(side) >= SHORT_RACE]

    @property
    def must_have_extended(self) -> bool:
        """True with two sides at 700 or more, or one further than a race to 700 allows."""
        far = self.possible_callers()
        longest = self.rules.longest_distance(SHORT_RACE)
        return len(far) > 1 or any((self.entries[side].facts.km or 0) > longest for side in far)

    @property
    def is_extended(self) -> bool:
        """True if somebody has called the extension."""
        return self.caller is not None or self.must_have_extended

    @property
    def extension_by(self) -> int | None:
        """The side named as the caller or, if none was, the only one that can have called."""
        far = self.possible_callers()
        if self.caller is not None:
            return self.caller if self.caller in far else None
        return far[0] if len(far) == 1 and self.must_have_extended else None

    @property
    def caller_unknown(self) -> bool:
        """True if there is an extension, and nobody at 700 is known to have called it."""
        return not self.as_totals and self.is_extended and self.extension_by is None

    @property
    def goal(self) -> int:
        """The distance to reach."""
        return LONG_RACE if self.is_extended else self.race

    @property
    def furthest_goal(self) -> int:
        """The goal if the extension is called, where the race has one."""
        return LONG_RACE if self.race == SHORT_RACE else self.race

    @property
    def longest_km(self) -> int:
        """The most that a side's cards may add up to."""
        return self.rules.longest_distance(self.furthest_goal)

    @property
    def finisher(self) -> int | None:
        """The side that has reached the goal."""
        goal = self.goal
        return next((side for side in self.playing if self.progress(side) >= goal), None)

    def claims(self, side: int) -> dict[Bonus, bool]:
        """The bonuses that the side would claim as the finisher. The cards overrule its word."""
        entry = self.entries[side]
        claims = {bonus: bonus in entry.claims for bonus in claimable_bonuses()}
        if self.deck_out:
            claims["delayed_action"] = True
        if (counted := entry.counted_safe_trip) is not None:
            claims["safe_trip"] = counted
        return claims

    @property
    def asks_ending(self) -> bool:
        """True if the extension or a claim can ever be asked about."""
        priced = any(self.rules.value(bonus) for bonus in claimable_bonuses())
        return not self.as_totals and (self.race == SHORT_RACE or priced)

    @property
    def asks_safeties(self) -> bool:
        """True if safeties give points or move a car, or if some are entered already."""
        rules = self.rules
        priced = {"safety", "all_safeties", "coup_fourre"}.intersection(rules.priced())
        laid = any(entry.facts.safeties for entry in self.entries)
        return bool(priced or rules.safety_km or rules.coup_fourre_km or laid)

    def hand(self) -> Hand:
        """The hand so far. It may be incomplete or impossible."""
        if self.as_totals:
            totals = (
                Absent(absent=True) if entry.absent else points_in(entry.total) or 0
                for entry in self.entries
            )
            return Hand(points=tuple(totals))
        unmoved_at_0 = self.live and self.is_over
        sides = tuple(entry.saved_facts(unmoved_at_0) for entry in self.entries)
        hand = Hand(sides=sides, extension_by=self.extension_by)
        finisher = self.finisher
        return hand if finisher is None else hand.changed(**self.claims(finisher))

    def facts(self, side: int) -> SideFacts:
        """The side's facts as they would be saved."""
        return self.entries[side].saved_facts(self.live and self.is_over)

    def hand_with_a_caller(self) -> Hand:
        """The hand, with a stand-in for a caller not yet named, so that its goal is 1000."""
        if self.caller_unknown:
            return self.hand().changed(extension_by=self.possible_callers()[0])
        return self.hand()

    def scores(self) -> HandScore:
        """Each side's score so far. Nobody has the extension's points until its caller is named."""
        rules = self.rules.changed(extension=0) if self.caller_unknown else self.rules
        return score_hand(self.hand_with_a_caller(), rules, self.race)

    def most_km(self, side: int) -> int:
        """The greatest distance open to the side: short of the goal, if another is there."""
        goal = self.furthest_goal
        if all(self.progress(other) < goal for other in self.playing if other != side):
            return self.longest_km
        if self.takes_the_win(side, goal):
            return goal
        return goal - 1 - self.rules.progress(self.entries[side].facts.changed(km=0))

    def safeties_free_for(self, side: int) -> int:
        """The most safeties that the side can have, given the others'."""
        others = (self.entries[other].facts.safeties for other in self.playing if other != side)
        return max(SAFETY_COUNT - sum(others), 0)

    def holder_of(self, safety: Safety) -> int | None:
        """The side that this very safety was tapped for."""
        return next((side for side in self.playing if safety in self.entries[side].safeties), None)

    # The live race

    @property
    def is_over(self) -> bool:
        """True if a side has arrived, or the deck is out."""
        return self.deck_out or self.finisher is not None

    @property
    def may_extend(self) -> int | None:
        """The side at 700 that has yet to choose between stopping and the extension."""
        return self.finisher if self.goal == SHORT_RACE and not self.stopped else None

    def playable(self, side: int) -> list[Card]:
        """The cards that the rules let the side lay now. None, once somebody has arrived."""
        entry = self.entries[side]
        if entry.absent or self.as_totals or self.finisher is not None:
            return []
        most = BIG_CARD if self.rules.overshoot else self.goal - self.progress(side)
        cards: list[Card] = [card for card in DISTANCE_CARDS if card <= most]
        if BIG_CARD in cards and not entry.big_cards_left:
            cards.remove(BIG_CARD)
        if entry.facts.safeties < self.safeties_free_for(side):
            cards += SAFETY_CARDS
        return cards

    def ways_to_finish(self, side: int) -> list[tuple[int, ...]]:
        """Near the goal, each card or pair that lands exactly on it: fewest and largest first."""
        left = self.goal - self.progress(side)
        if left > NEAR_THE_GOAL:
            return []
        cards = [card for card in reversed(self.playable(side)) if isinstance(card, int)]
        ways = (way for count in (1, 2) for way in combinations_with_replacement(cards, count))
        return [way for way in ways if sum(way) == left]

    def with_card_laid(self, side: int, card: Card) -> Self:
        """A card played in the live race."""
        if card not in self.playable(side):
            return self
        return self._with_entry(side, self.entries[side].with_card(card)).changed(live=True)

    def without_last_card(self, side: int, seen: tuple[Card, ...]) -> Self:
        """Takes back the last of `seen`, unless the side's cards have changed since."""
        entry = self.entries[side]
        if not seen or entry.cards != seen:
            return self
        return self._with_entry(side, entry.with_card(seen[-1], -1))

    def with_stop(self, side: int) -> Self:
        """The side at 700 declines the extension."""
        return self.changed(stopped=True) if self.may_extend == side else self

    def with_deck_out(self, out: bool) -> Self:
        """Whether the draw pile is empty."""
        return self.changed(deck_out=out, live=True)._settled()

    def with_winner(self, side: int) -> Self:
        """A race of which only the winner is known. It does not replace one that has begun."""
        return self.with_km(side, self.race).with_stop(side) if self.is_blank else self

    # The pad

    def takes_the_win(self, side: int, km: int | None) -> bool:
        """True if that distance would make the side the winner of a race, in another's place."""
        return self.rules.counts_races and km == self.goal and self.finisher not in (None, side)

    def with_km(self, side: int, km: int | None) -> Self:
        """A whole distance. A wrong winner that it replaces is left with none."""
        entry = self.entries[side]
        if km == entry.facts.km:
            return self._with(side, absent=False)
        after = self
        if self.takes_the_win(side, km) and self.finisher is not None:
            after = self.with_km(self.finisher, None)
        cards = tuple(card for card in entry.cards if card in SAFETY_CARDS)
        after = after._with(side, facts=entry.facts.changed(km=km), cards=cards, absent=False)
        return after.changed(live=False)

    def with_safeties(self, side: int, count: int) -> Self:
        """The side's safeties, those of its Coups Fourrés included."""
        coups = min(self.entries[side].facts.coups_fourres, count)
        return self._with_counts(side, count, coups, brought=0)

    def with_coups(self, side: int, count: int) -> Self:
        """A Coup Fourré brings its safety if it needs one, and takes that one away with it."""
        entry = self.entries[side]
        facts = entry.facts
        if count >= facts.coups_fourres:
            added = max(count - facts.safeties, 0)
        else:
            added = -min(facts.coups_fourres - count, entry.brought)
        return self._with_counts(side, facts.safeties + added, count, entry.brought + added)

    def with_card_counted(self, side: int, card: int) -> Self:
        """For a hand that is over, whose cards are counted in any order."""
        entry = self.entries[side]
        if not entry.may_count(card, self.longest_km):
            return self
        facts = entry.facts.changed(km=entry.counted_km + card)
        return self._with(side, facts=facts, cards=(*entry.cards, card), absent=False)

    def with_named_safety(self, side: int, safety: Safety, held: bool) -> Self:
        """A safety that was already in the count is only named, not added."""
        entry = self.entries[side]
        if self.holder_of(safety) not in (None, side) or (safety in entry.safeties) == held:
            return self
        named = tuple(sorted(set(entry.safeties) ^ {safety}))
        all_were_named = entry.facts.safeties == len(entry.safeties)
        count = len(named) if all_were_named else entry.facts.safeties
        return self.with_safeties(side, count)._with(side, safeties=named)

    def with_claim(self, side: int, bonus: Bonus, earned: bool) -> Self:
        """The claim is that side's: it does not pass to whoever finishes after a slip is mended."""
        claims = set(self.entries[side].claims) - {bonus}
        if earned:
            claims.add(bonus)
        after = self._with(side, claims=tuple(sorted(claims)))
        if bonus == "delayed_action" and not earned:
            return after.changed(deck_out=False)
        return after

    def with_caller(self, side: int | None) -> Self:
        """The side that called the extension, or nobody."""
        return self.changed(caller=side)._settled()

    def with_facts(self, side: int, **facts: object) -> Self:
        """Facts on which no other depends: an adjustment, a note."""
        return self._with(side, facts=self.entries[side].facts.changed(**facts))

    def with_absence(self, side: int, absent: bool) -> Self:
        """Whether the side sits the hand out."""
        return self._with(side, absent=absent)

    def with_total(self, side: int, text: str) -> Self:
        """The side's total, as typed."""
        return self._with(side, total=text[:LONGEST_TOTAL], absent=False)

    def with_totals_only(self, as_totals: bool) -> Self:
        """Totals start from what the details score, if those are complete."""
        details = self.changed(as_totals=False)
        if not details.is_complete:
            return self.changed(as_totals=as_totals)
        entries = []
        for entry, score in zip(self.entries, details.scores(), strict=True):
            untouched = not entry.absent and entry.total in ("", str(score.total))
            total = str(score.total) if as_totals else ""
            entries.append(entry.changed(total=total) if untouched else entry)
        return self.changed(as_totals=as_totals, entries=tuple(entries))

    def with_side_cleared(self, side: int) -> Self:
        """Nothing is entered for the side any more."""
        return self._with_entry(side, SideEntry(absent=self.entries[side].absent))

    def with_restored(self, before: Self, cleared: Self) -> Self:
        """Undoes the step from `before` to `cleared`, wherever nothing was entered since."""

        def restored(now: object, was: object, then: object) -> object:
            return was if now == then else now

        fields = {
            name: restored(now, getattr(before, name), getattr(cleared, name))
            for name, now in self.__dict__.items()
        }
        sides = tuple(map(restored, self.entries, before.entries, cleared.entries))
        entries = (*sides, *self.entries[len(sides) :])
        return self.changed(**{**fields, "entries": entries})._settled()

    def _with_counts(self, side: int, safeties: int, coups: int, brought: int) -> Self:
        entry = self.entries[side]
        facts = entry.facts.changed(safeties=safeties, coups_fourres=coups)
        if facts == entry.facts:
            return self._with(side, brought=brought)
        named = entry.safeties if len(entry.safeties) <= safeties else ()
        cards = entry.distance_cards
        return self._with(side, facts=facts, cards=cards, safeties=named, brought=brought)

    def _with(self, side: int, **changes: object) -> Self:
        return self._with_entry(side, self.entries[side].changed(**changes))

    def _with_entry(self, side: int, entry: SideEntry) -> Self:
        entries = (*self.entries[:side], entry, *self.entries[side + 1 :])
        return self.changed(entries=entries)._settled()

    def _settled(self) -> Self:
        """Forgets the answers to questions that no longer arise."""
        changes: dict[str, object] = {}
        if (self.caller is not None or self.stopped) and not self.possible_callers():
            changes |= {"caller": None, "stopped": False}
        if (self.live or self.deck_out) and self.is_blank:
            changes |= {"live": False, "deck_out": False}
        return self.changed(**changes) if changes else self


_NO_FACTS = SideFacts()


def _entry_of(hand: Hand, side: int) -> SideEntry:
    absent = not hand.played_by(side)
    if hand.sides is not None:
        return SideEntry(facts=hand.sides[side].changed(absent=False), absent=absent)
    return SideEntry(total="" if absent else str((hand.points or ())[side]), absent=absent)
