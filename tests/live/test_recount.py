"""Every figure of the record book equals a plain recount of the exported games."""

import math
import random
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby, permutations

import pytest

from scorekeeper.games import edits
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game, Side
from scorekeeper.games.record_book import ALL_TIME, RANKINGS, RECORD_KINDS, Period
from scorekeeper.games.standings import standings
from scorekeeper.live import records
from scorekeeper.locale import calendar_day
from scorekeeper.scoring.facts import Hand
from scorekeeper.store import Store

NAMES = ["Léa", "léa", "LÉA", "Lea", "Hugo", "Ana", "Zoë", "Tomas", "Thomas", "Player 1"]
EDGES = [date(2023, 12, 31), date(2024, 1, 1), date(2024, 2, 29), date(2025, 12, 31)]


# The recount


def seats_of(game):
    """What each player did: {name in lower case: facts}."""
    stands, seats = standings(game), {}
    unit = "race" if game.rules.counts_races else "hand"
    for side, names in enumerate(one.players for one in game.sides):
        played = [at for at, hand in enumerate(game.hands) if hand.played_by(side)]
        result = ""
        if stands.winners and (played or game.result):
            result = "W" if side in stands.winners else "L"
        scores = [stands.hands[at][side].total for at in played]
        coups = sum(hand.sides[side].coups_fourres for hand in game.hands if hand.sides)
        feats = {"most_coups": coups, "best_hand": max(scores, default=0) if unit == "hand" else 0}
        if result == "W" and len(stands.winners) == 1 and not any(one.start for one in game.sides):
            others = [total for other, total in enumerate(stands.totals) if other != side]
            margin = 0 if None in stands.totals else stands.totals[side] - max(others)
            behind = max(max(totals) - totals[side] for totals in stands.running)
            if unit == "hand":
                feats |= {"biggest_win": margin, "comeback": behind}
            else:
                feats |= {"biggest_race_win": margin * (margin > 1), "race_comeback": behind}
        seat = {"game": game, "side": side, "result": result, unit: scores, "feats": feats}
        seat["scored"] = game.result[side] if game.result else sum(scores)
        seat["by_hand"] = dict(zip(played, scores, strict=True))
        for name in names:
            earlier = seats.get(name.lower())
            if name != "Player 1" and (not earlier or result > earlier["result"]):
                seats[name.lower()] = {"name": name, **seat}
    return seats


def in_order(games, period):
    dated = [game for game in games if period.first <= calendar_day(game.started_at) <= period.last]
    return sorted(dated, key=lambda game: (calendar_day(game.started_at), game.started_at))


def rounded(total, count):
    return math.floor(Fraction(total, count) + Fraction(1, 2)) if count else None


class Recount:
    def __init__(self, games, period, only=None):
        # An export has each game, then its versions that wait for a choice.
        games = [next(versions) for _, versions in groupby(games, lambda game: game.id)]
        self.names = {}
        for game in in_order(games, ALL_TIME):
            for player, seat in seats_of(game).items():
                if not seat["name"].islower() or self.names.get(player, player).islower():
                    self.names[player] = seat["name"]
        self.chosen = [game for game in in_order(games, period) if not only or game.id in only]
        self.games = [seats_of(game) for game in self.chosen]
        self.finished = sum(bool(standings(game).winners) for game in self.chosen)
        self.players = {player for seats in self.games for player in seats}
        self.met, self.together = Counter(), Counter()
        for seats in self.games:
            for (one, mine), (other, theirs) in permutations(seats.items(), 2):
                if mine["result"] and theirs["result"]:
                    counts = self.together if mine["side"] == theirs["side"] else self.met
                    counts[
                        self.names[one], self.names[other], mine["result"] + theirs["result"]
                    ] += 1

    def seats(self, player):
        return [seats[player] for seats in self.games if player in seats]

    def results(self, player):
        return "".join(seat["result"] for seat in self.seats(player))

    def points(self, player):
        finished = [seat for seat in self.seats(player) if seat["result"] and "hand" in seat]
        return sum(seat["scored"] or 0 for seat in finished)

    def row(self, player, by):
        def standing(one):
            wins, games = self.results(one).count("W"), len(self.results(one))
            share = Fraction(wins, games or 1)
            return {"wins": (wins, -games), "percent": share, "points": self.points(one)}[by]

        seats, results = self.seats(player), self.results(player)
        hands = [score for seat in seats for score in seat.get("hand", [])]
        races = [score for seat in seats for score in seat.get("race", [])]
        ahead = [
            one for one in self.players if self.results(one) and standing(one) > standing(player)
        ]
        runs = [len(list(run)) * (result == "W") for result, run in groupby("L" + results)]
        return {
            "name": self.names[player],
            "place": len(ahead) + 1 if results else 0,
            "results": results,
            "games": len(results),
            "wins": results.count("W"),
            "percent_won": rounded(100 * results.count("W"), len(results)),
            "longest_streak": max(runs),
            "current_streak": runs[-1],
            "hands": len(hands),
            "best_hand": max(hands, default=None),
            "average_hand": rounded(sum(hands), len(hands)),
            "points": self.points(player),
            "races": len(races),
            "races_won": sum(races),
            "coups_fourres": sum(seat["feats"]["most_coups"] for seat in seats),
        }

    def records(self, players):
        best = {}
        for seats in self.games:
            for player, seat in sorted(seats.items(), key=lambda item: item[1]["side"]):
                team = {self.names[one] for one in seats if seats[one]["side"] == seat["side"]}
                for kind, value in seat["feats"].items():
                    if player in players and value > best.get(kind, [0])[0]:
                        best[kind] = value, team, seat["game"].id, seat["game"].title
        return best

    def rivalries(self):
        met = self.met
        pairs = {(one, other) for one, other, results in met if results != "LL"}
        return {pair: (met[*pair, "WL"], met[*pair, "LW"], met[*pair, "WW"]) for pair in pairs}

    def partners(self):
        won, pairs = self.together, {key[:2] for key in self.together}
        return {pair: (won[*pair, "WW"] + won[*pair, "LL"], won[*pair, "WW"]) for pair in pairs}

    def chart(self, player):
        finished = [seat for seat in self.seats(player) if seat["result"]]
        days = [(calendar_day(seat["game"].started_at), seat["result"]) for seat in finished]
        years = sorted({day.year for day, _ in days})
        bars = [(year, None) for year in years]
        if len(years) == 1:
            bars = [(years[0], month) for month in range(1, 13)]
        found = {
            bar: [r for day, r in days if bar in ((day.year, None), (day.year, day.month))]
            for bar in bars
        }
        return tuple((*bar, len(results), results.count("W")) for bar, results in found.items())

    def rivalry(self, one, other):
        gains, margins, won = [], [], Counter()
        for seats in self.games:
            mine, theirs = seats.get(one), seats.get(other)
            if not (mine and theirs) or mine["side"] == theirs["side"]:
                continue
            gain = {"WL": 1, "LW": -1, "WW": 0}.get(mine["result"] + theirs["result"])
            if gain is None:
                continue
            gains.append((calendar_day(mine["game"].started_at), gain))
            unit = "hand" if "hand" in mine else "race"
            if unit == "hand" and None not in (mine["scored"], theirs["scored"]):
                margins.append(mine["scored"] - theirs["scored"])
            for hand in mine["by_hand"].keys() & theirs["by_hand"].keys():
                won[unit, one] += mine["by_hand"][hand] > theirs["by_hand"][hand]
                won[unit, other] += mine["by_hand"][hand] < theirs["by_hand"][hand]
        margin = rounded(abs(sum(margins)), len(margins))
        return (
            tuple(day for day, _ in gains),
            tuple(gain for _, gain in gains),
            (won["hand", one], won["hand", other]),
            (won["race", one], won["race", other]),
            -margin if sum(margins) < 0 else margin,
        )

    def story(self, at):
        """All that could be said of the game at that index, as {kind: (names, figures)}."""
        now, before, lines = self.games[at], self.games[:at], {}

        def say(kind, figures, least, *more):
            if (best := max(figures.values(), default=0)) >= least:
                who = {now[one]["name"] for one in figures if figures[one] == best}
                lines[kind] = who, (best, *more)

        playing = [one for one in now if now[one]["result"]]
        if not playing:
            return {}
        runs = {}
        for one in playing:
            results = "".join(seats[one]["result"] for seats in [*before, now] if one in seats)
            runs[one] = [(result, len(list(run))) for result, run in groupby(results)]
        winners = [one for one in playing if now[one]["result"] == "W"]
        say("streak", {one: runs[one][-1][1] for one in winners}, 2)
        just_lost = [one for one in playing if runs[one][-1] == ("L", 1) and runs[one][1:]]
        say("streak_ended", {one: runs[one][-2][1] for one in just_lost}, 3)
        if new := [one for one in winners if sum(n for r, n in runs[one] if r == "W") == 1]:
            lines["first_win"] = {now[one]["name"] for one in new}, ()
        for kind in RECORD_KINDS:
            feats = [seat["feats"].get(kind, 0) for seats in before for seat in seats.values()]
            if (old := max(feats, default=0)) > 0:
                say(kind, {one: now[one]["feats"].get(kind, 0) for one in now}, old + 1, old)

        def teams(seats):
            playing = {one: seat for one, seat in seats.items() if seat["result"]}
            return {
                frozenset(one for one in playing if playing[one]["side"] == seat["side"]): seat
                for seat in playing.values()
            }

        same = [game for game in map(teams, [*before, now]) if game.keys() == teams(now).keys()]
        wins = [
            (seat["game"].sides[seat["side"]].name, sum(g[team]["result"] == "W" for g in same))
            for team, seat in teams(now).items()
        ]
        if len(wins) > 1 and len(same) > 1 and any(count for _, count in wins):
            lines["series"] = set(wins), ()
        return lines


def assert_stories_agree(store, chance):
    """Returns the kinds of line that were told."""
    recount, kinds = Recount(store.export().games, ALL_TIME), set()
    for at in chance.sample(range(len(recount.games)), 4):
        told, expected = store.story(recount.chosen[at]), recount.story(at)
        assert len(told) == min(len(expected), 3)
        for kind, names, figures in told:
            if kind == "series":
                names, figures = zip(names, figures, strict=True), ()
            assert (set(names), figures) == expected[kind]
            kinds.add(kind)
    return kinds


def assert_agrees(store, period, chance):
    """Returns the kinds of figure that there were to compare."""
    games, by = store.export().games, chance.choice(RANKINGS)
    only = chance.choice([None, None, [game.id for game in games[::2]]])
    recount, book = Recount(games, period, only), store.record_book(period, by, only)
    assert {one.name for one in store.players()} == set(recount.names.values())
    assert book.games == recount.finished
    assert sorted(row.name.lower() for row in book.table) == sorted(recount.players)
    assert [row.place or 99 for row in book.table] == sorted(row.place or 99 for row in book.table)
    for row in book.table:
        expected = recount.row(row.name.lower(), by)
        assert {name: getattr(row, name) for name in expected} == expected

    def held(page):
        return {
            one.kind: (one.value, set(one.names), one.game_id, one.title) for one in page.records
        }

    assert held(book) == recount.records(recount.players)
    rivalries, partners = recount.rivalries(), recount.partners()
    assert all(rivalries[one.names] == (*one.wins, one.ties) for one in book.rivalries)
    assert all(partners[one.names] == (one.games, one.wins) for one in book.partners)
    # The recount has each pair both ways round.
    longest = sorted(
        ((sum(one), -abs(one[0] - one[1])) for one in rivalries.values()), reverse=True
    )
    shown = [(sum(one.wins) + one.ties, one.wins[1] - one.wins[0]) for one in book.rivalries]
    assert shown == longest[:10:2]
    best = sorted(((wins, -games) for games, wins in partners.values() if wins), reverse=True)
    assert [(one.wins, -one.games) for one in book.partners] == best[:10:2]

    if book.table:
        row = chance.choice(book.table)
        page = store.player_page(row.name, period, by, only)
        player = row.name.lower()
        assert (page.record, page.chart) == (row, recount.chart(player))
        assert held(page) == recount.records([player])
        assert {one.names: (*one.wins, one.ties) for one in page.rivalries} == {
            pair: score for pair, score in rivalries.items() if pair[0] == row.name
        }
        assert {one.names: (one.games, one.wins) for one in page.partners} == {
            pair: score for pair, score in partners.items() if pair[0] == row.name
        }
        for rivalry in page.rivalries:
            duel = store.rivalry_page(*rivalry.names, period, only)
            assert duel.score()._replace(cars=rivalry.cars) == rivalry
            assert duel[2:] == recount.rivalry(player, rivalry.names[1].lower())
    return {
        *held(book),
        *(name for name in ("rivalries", "partners", "streaks") if getattr(book, name)),
    }


# A family that does everything


class Family:
    def __init__(self, seed, store, phone):
        self.chance, self.store, self.phone = random.Random(seed), store, phone
        self.change, self.made = None, 0
        self.done = Counter()

    def day(self):
        anywhere = date(2023, 1, 1) + timedelta(self.chance.randrange(3 * 365))
        return self.chance.choice([anywhere, anywhere, self.chance.choice(EDGES)])

    def period(self):
        year = Period.of_year(self.chance.randint(2023, 2025))
        return self.chance.choice([year, Period(*sorted([self.day(), self.day()]))])

    def hand(self, count):
        chance = self.chance
        absent = chance.randrange(count) if count > 2 and chance.random() < 0.3 else None
        if chance.random() < 0.4:
            totals = [chance.choice([-100, 0, 500, 500, 1275]) for _ in range(count)]
            return Hand(
                points=[{"absent": True} if s == absent else n for s, n in enumerate(totals)]
            )
        lucky, coups = chance.randrange(count), chance.randint(0, 2)
        sides = [{"km": 25 * chance.randint(1, 39)} for _ in range(count)]
        sides[lucky] |= {"safeties": coups, "coups_fourres": coups}
        return Hand(sides=[{"absent": True} if s == absent else one for s, one in enumerate(sides)])

    def game(self):
        chance, self.made = self.chance, self.made + 1
        count, size = chance.choice([(2, 1), (2, 2), (2, 2), (3, 1), (4, 1)])
        names = chance.sample(NAMES, count * size)
        if chance.random() < 0.4:  # somebody who has met few others, and so can be merged
            names[0] = f"Guest {self.made}"
        elif size == 1:  # the regulars, who have a series
            count, names = 2, chance.sample(["Léa", "Hugo"], 2)
        sides = [Side(players=names[side::count]) for side in range(count)]
        rules = chance.choice(["classic", "classic", "dujardin-race"])
        game = Game(id=f"g{self.made}", race=1000, sides=sides, rules=rules)
        if chance.random() < 0.25:
            totals = [chance.choice([None, 2, 30, 125, 125]) for _ in sides]
            game = edits.set_result(game, totals, chance.choice([None, None, [0], [0, 1]]))
        else:
            for _ in range(chance.randint(0, 5)):
                game = edits.add_hand(game, self.hand(count))
            game = edits.set_head_start(game, 0, chance.choice([0, 0, 0, 2, 150]))
            game = game.changed(ended=chance.random() < 0.8)
        return edits.set_date(game, self.day())

    def edited(self, game):
        chance, count = self.chance, len(game.sides)
        choices = [
            lambda: edits.add_hand(game, self.hand(count)),
            lambda: edits.set_ended(game, not game.ended),
            lambda: edits.set_date(game, self.day()),
            lambda: edits.set_title(game, chance.choice(["", "Noël"])),
            lambda: edits.set_head_start(game, 1, chance.choice([0, 1, 2, 150])),
            lambda: edits.add_side(game, Side(players=[chance.choice(NAMES)])),
            lambda: edits.replace_side(game, 0, Side(players=[chance.choice(NAMES)])),
            lambda: game.changed(rules=chance.choice(["classic", "dujardin-race"])),
        ]
        if game.hands:
            choices.append(lambda: edits.delete_hand(game, 0))
            choices.append(lambda: edits.correct_hand(game, 0, self.hand(count)))
        return chance.choice(choices)()

    def some(self, store, deleted=False):
        found = store.summaries(deleted=deleted, limit=-1)
        return self.chance.choice(found).id if found else "none"

    def act(self):
        chance, store, phone = self.chance, self.store, self.phone
        actions = ["add", "edit", "merge", "import", "undo"] * 2
        actions += [
            "redo",
            "take back",
            "take back",
            "delete",
            "undelete",
            "erase",
            "conflict",
        ]
        match action := chance.choice(actions):
            case "add":
                store.add(self.game())
            case "edit":
                store.change(self.some(store), "correct_hand", self.edited)
            case "undo" | "redo":
                last = max(store.export().games, key=lambda game: game.changed_at)
                getattr(store, action)(last)
            case "merge":
                known = [one.name for one in store.players()]
                old = chance.choice(known)
                unmet = [name for name in known if not store.shared_game(old, name)]
                new = chance.choice([*unmet, old.upper(), chance.choice(NAMES), f"Bo {self.made}"])
                plan = records.preview_renaming(store, old, new)
                action = "merge" if plan.merges_with else "rename"
                self.change = records.rename(store, plan)
            case "take back" if self.change:
                store.take_back(self.change)
            case "delete":
                store.delete(self.some(store))
            case "undelete" | "erase":
                getattr(store, action)(self.some(store, deleted=True))
            case "import":
                phone.import_archives([store.export(self.some(store))], keep="theirs")
                phone.change(self.some(phone), "correct_hand", self.edited)
                archives = [phone.export(), Archive(games=[self.game()])]
                keep = chance.choice([None, None, "mine", "theirs"])
                self.change = store.import_archives(archives, keep=keep).change
            case "conflict":
                for conflict in store.conflicts()[:1]:
                    self.change = store.choose(conflict, other=chance.random() < 0.5)
        self.done[action] += 1


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))]
)
def test_the_book_equals_a_recount_after_every_step(tmp_path, seed):
    with (
        Store(tmp_path / "a", backups=False) as store,
        Store(tmp_path / "b", backups=False) as phone,
    ):
        family, compared = Family(seed, store, phone), set()
        store.import_archives([Archive(games=[family.game() for _ in range(14)])])
        for _ in range(60):
            with suppress(Failure):  # a refusal must leave the book right too
                family.act()
            for period in (ALL_TIME, family.period()):
                compared |= assert_agrees(store, period, family.chance)
            compared |= assert_stories_agree(store, family.chance)
    assert compared >= {
        "best_hand",
        "biggest_win",
        "most_coups",
        "rivalries",
        "partners",
        "streaks",
        "streak",
        "first_win",
        "series",
    }
    assert family.done.keys() >= {"edit", "merge", "import", "undo"}
