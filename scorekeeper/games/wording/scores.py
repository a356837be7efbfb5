"""Who won a game or a hand, and the reason for each line of a score."""

from collections.abc import Sequence

from scorekeeper.games.game import Game, Side
from scorekeeper.games.wording.rules import amount, ending, line_name, race_name
from scorekeeper.locale import Translator
from scorekeeper.scoring.bonuses import BONUS_TABLE
from scorekeeper.scoring.calculator import Line, SideScore
from scorekeeper.scoring.facts import Hand
from scorekeeper.scoring.rules import Rules


def _player_count(sides: Sequence[Side]) -> int:
    """How many players these sides have: the number that a verb agrees with."""
    return sum(len(side.players) for side in sides)


def names(t: Translator, sides: Sequence[Side]) -> str:
    """'Léa and Hugo' for one side; 'Léa & Hugo and Ana' for several."""
    return t.listed(sides[0].players if len(sides) == 1 else [side.name for side in sides])


def verdict(t: Translator, game: Game, winners: Sequence[int]) -> str:
    """Who won: 'Léa and Hugo win'."""
    sides = [game.sides[side] for side in winners]
    if not sides:
        return t("No winner")
    if len(sides) > 1:
        return t("{names} share the win", names=names(t, sides))
    if sides[0].team and len(sides[0].players) == 1:
        return t("Team {name} wins", name=sides[0].name)
    return t.plural("{names} wins", "{names} win", _player_count(sides), names=names(t, sides))


def ordinal(t: Translator, place: int) -> str:
    """'1st', '12th' or '21st', and nothing for a place of 0."""
    if place <= 3:
        return ["", t("1st"), t("2nd"), t("3rd")][place]
    irregular = {1: t("{n}st", n=place), 2: t("{n}nd", n=place), 3: t("{n}rd", n=place)}
    if place % 10 in irregular and place % 100 not in (11, 12, 13):
        return irregular[place % 10]
    return t("{n}th", n=place)


def progress(t: Translator, rules: Rules, hands: int) -> str:
    """'After 2 hands', or 'At the start'."""
    if not hands:
        return t("At the start")
    if rules.counts_races:
        return t.plural("After {n} race", "After {n} races", hands)
    return t.plural("After {n} hand", "After {n} hands", hands)


def goal(t: Translator, game: Game) -> str:
    """'Race to 700 km · First to 5,000 points'. A single race has only its distance."""
    rules = game.rules
    if rules.counts_races and (rules.hand_limit or rules.target) == 1:
        return ending(t, rules, game.race)
    return f"{race_name(t, game.race)} · {ending(t, rules, game.race)}"


def head_starts(t: Translator, game: Game) -> str:
    """'Head start: 500 points for Zoé', or nothing if nobody has one."""
    starts = [
        t("{amount} for {name}", amount=amount(t, game.rules, side.start), name=side.name)
        for side in game.sides
        if side.start
    ]
    return t("Head start: {starts}", starts=t.listed(starts)) if starts else ""


def outcome(t: Translator, game: Game, hand: Hand) -> str:
    """How a hand ended, in a sentence or three: 'Léa finishes, with no 200.'"""
    if hand.points is not None:
        return t("Entered as totals.")
    parts = [_finish(t, game, hand)]
    if hand.extension_by is not None:
        parts.append(t("Extension called by {side}.", side=game.sides[hand.extension_by].name))
    stuck = [game.sides[side] for side in hand.shut_out_sides()]
    if stuck and not game.rules.counts_races:
        parts.append(t("Shut out: {names}.", names=names(t, stuck)))
    return " ".join(parts)


def _finish(t: Translator, game: Game, hand: Hand) -> str:
    sides = [game.sides[side] for side in game.rules.finishers(hand, game.race)]
    if not sides:
        return t("Nobody finished: the draw pile ran out.")
    who, n = names(t, sides), _player_count(sides)
    team = sides[0].team and n == 1
    if game.rules.counts_races:
        if team:
            return t("Team {name} wins the race.", name=who)
        return t.plural("{names} wins the race.", "{names} win the race.", n, names=who)
    if team:
        parts = [t("Team {name} finishes", name=who)]
    else:
        parts = [t.plural("{names} finishes", "{names} finish", n, names=who)]
    if hand.safe_trip:
        parts.append(t("with no 200"))
    if hand.delayed_action:
        parts.append(t("after the draw pile ran out"))
    return ", ".join(parts) + "."


def signed(t: Translator, points: int) -> str:
    """'+300', '0' or '-50'."""
    return f"+{t.number(points)}" if points > 0 else t.number(points)


def itemised(t: Translator, hand: Hand, side: int, score: SideScore) -> str:
    """A side's score on one line: '700 km · Safeties +200 · Trip Completed +400'."""
    if not hand.played_by(side):
        return t("Sits this hand out")
    if hand.sides is None:
        return t("Added up at the table")
    lines = [line for line in score.lines if line.kind != "distance"]
    parts = [f"{line_name(t, line.kind)} {signed(t, line.points)}" for line in lines]
    km = hand.sides[side].km
    if km is not None:
        parts.insert(0, t.distance(km))
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


def reason(t: Translator, game: Game, hand: Hand, side: int, line: Line) -> str:
    """Why this side was given this line."""
    match line.kind:
        case "distance":
            return t("{n} {unit}, at 1 point each", n=line.times)
        case "safety" | "coup_fourre":
            return f"{line.times} × {t.number(line.value)}"
        case "trip":
            return t("Reached {n} {unit}", n=hand.goal(game.race))
        case "extension":
            return _extension_reason(t, game, hand, side)
        case "shut_out":
            stuck = [game.sides[other] for other in hand.shut_out_sides() if other != side]
            return t("No distance played by {names}", names=names(t, stuck))
        case "adjustment":
            return hand.present[side].note or t("A penalty or a house bonus")
        case "entered":
            return t("Added up at the table")
        case "race_won":
            return t("Went furthest") if hand.points is None else t("Had the most points")
        case _:
            return t.say(BONUS_TABLE[line.kind].when)


def _extension_reason(t: Translator, game: Game, hand: Hand, side: int) -> str:
    if hand.extension_by == side:
        return t("Called the extension and made it")
    if game.rules.extension_to == "finisher":
        return t("Reached 1,000 {unit} in the extension")
    return t("Called by {side}, and not made", side=game.sides[hand.extension_by or 0].name)
