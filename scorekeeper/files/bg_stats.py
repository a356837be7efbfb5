"""Reads the Mille Bornes plays of a BG Stats export or of a .bgsplay file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from scorekeeper.files.dates import Dates, not_a_date, written_date
from scorekeeper.files.findings import excerpt
from scorekeeper.files.foreign import Choices, Figures, Found, GameMaker, Question, is_mille_bornes
from scorekeeper.files.link import BGG_ID
from scorekeeper.files.parsing import parse_json
from scorekeeper.files.plain_text import read_text
from scorekeeper.games.archive import MAX_GAMES, too_many_games
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, MAX_PLAYERS, Game, one_line
from scorekeeper.games.standings import top_sides
from scorekeeper.games.versions import fingerprint
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.values import MAX_HANDS, MAX_POINTS, MAX_SIDES, MIN_SIDES
from scorekeeper.text.numbers import read_whole

MAX_VALUES = 3_000_000  # about 40,000 plays

Fields = dict[str, Any]


class _Side(NamedTuple):
    players: tuple[str, ...]
    score: int | None
    won: bool
    keys: tuple[str, ...]  # under which a score sheet may have its figures


def read_bg_stats(content: bytes, t: Translator, choices: Choices) -> Found:
    """The Mille Bornes plays, by date. Raises Failure if there is none, or the file is broken."""
    export = _parsed(content)
    plays = _objects(export, "plays")
    ours = {_key(game.get("id")) for game in _objects(export, "games") if _is_ours(game)}
    days = [_key(play.get("playDate")) for play in plays if _key(play.get("gameRefId")) in ours]
    if len(days) > MAX_GAMES:
        raise too_many_games()
    dates = Dates(filter(None, map(written_date, days)), choices.dates)
    reader = _PlayReader(t, choices, _objects(export, "players"), dates)
    games: list[Game] = []
    for number, play in enumerate(plays, 1):
        if _key(play.get("gameRefId")) not in ours:
            reader.left_out["other"] += 1
            continue
        try:
            games += reader.read(play)
        except Question:
            raise
        except Failure as failure:
            phrase = Phrase("Play {n}: {problem}", n=number, problem=failure.phrase)
            raise Failure(failure.code, phrase) from None
    if reader.left_out["other"] == len(plays):
        sentence = t.plural(
            "It is a BG Stats export with {n} play, which is not of Mille Bornes.",
            "It is a BG Stats export with {n} plays, none of Mille Bornes.",
            len(plays),
        )
        raise Failure("empty", Phrase("{problems}", problems=sentence))
    if not games:
        sentence = " ".join([t("None of its plays can be imported."), *reader.remarks()])
        raise Failure("empty", Phrase("{problems}", problems=sentence))
    games.sort(key=lambda game: game.started_at)
    return reader.maker.found(games, reader.remarks(), open_rules=True)


def _parsed(content: bytes) -> object:
    # Counted first: 60 MB of empty lists would take gigabytes as objects.
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Failure(
            "limit",
            Phrase(
                "A BG Stats file has at most {limit} values. Export fewer plays.", limit=MAX_VALUES
            ),
        )
    return parse_json(read_text(content).text)


def _objects(holder: object, key: str) -> list[Fields]:
    found = holder.get(key) if isinstance(holder, dict) else None
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _key(value: object) -> str:
    """An id or a team as text, whether the file has 4, 4.0 or "4"."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip().lower() if isinstance(value, str | int) else ""


def _is_true(value: object) -> bool:
    return _key(value) in ("true", "1")


def _is_ours(game: Fields) -> bool:
    return _key(game.get("bggId")) == str(BGG_ID) or is_mille_bornes(_key(game.get("name")))


def _inner(value: object) -> Fields:
    """An object that BG Stats keeps as JSON inside a string. Anything else is empty."""
    try:
        found = parse_json(value) if isinstance(value, str) else value
    except Failure:
        return {}
    return found if isinstance(found, dict) else {}


def _score(value: object) -> int | None:
    number = read_whole(str(value)) if isinstance(value, str | int | float) else None
    return number if number is not None and abs(number) <= MAX_POINTS else None


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


class _PlayReader:
    def __init__(
        self, t: Translator, choices: Choices, players: Sequence[Fields], dates: Dates
    ) -> None:
        self._t = t
        self._players = {_key(player.get("id")): player for player in players}
        self._seen: set[str] = set()
        self._dates = dates
        self._unread: list[str] = []
        self.maker = GameMaker(choices.rules)
        self.left_out: Counter[str] = Counter()

    def read(self, play: Fields) -> Iterator[Game]:
        """The play as a game, unless it is left out."""
        if _is_true(play.get("ignored")):
            self.left_out["ignored"] += 1
            return
        sides = self._sides(play)
        if len(sides) < MIN_SIDES:
            self.left_out["few"] += 1
            return
        if len(sides) > MAX_SIDES or any(len(side.players) > MAX_PLAYERS for side in sides):
            self.left_out["many"] += 1
            return
        names = [side.players for side in sides]
        when = self._date(play)
        result = tuple(side.score for side in sides)
        winners = tuple(at for at, side in enumerate(sides) if side.won)
        uuid = _key(play.get("uuid"))
        game_id = fingerprint("BG Stats", uuid) if uuid else self.maker.row_id(names, when, result)
        if game_id in self._seen:
            self.left_out["repeated"] += 1
            return
        self._seen.add(game_id)
        hands = _hands(_inner(play.get("scoresheet")), sides)
        sums = tuple(sum(filter(None, column)) for column in zip(*hands, strict=True))
        if sums == result and top_sides(sums) == winners and not self.maker.rules.counts_races:
            yield self.maker.game(game_id, names, when, hands)
        else:
            stated = None if winners == top_sides(result) else winners
            yield self.maker.game(game_id, names, when, result=result, winners=stated)

    def _sides(self, play: Fields) -> list[_Side]:
        """Teams in the order of their numbers, then the other seats in their own."""
        seats = _objects(play, "playerScores")
        in_teams = _is_true(play.get("usesTeams"))
        teams: dict[str, list[int]] = {}
        alone = []
        for place, seat in enumerate(seats):
            if in_teams and (team := _key(seat.get("team"))):
                teams.setdefault(team, []).append(place)
            else:
                alone.append(("", [place]))
        by_number = sorted(teams.items(), key=lambda item: (len(item[0]), item[0]))
        sides = []
        for team, places in by_number + alone:
            members = [seats[at] for at in places]
            written = [seat.get("score") for seat in members if not _is_blank(seat.get("score"))]
            scores = list(dict.fromkeys(map(_score, written)))
            if written and (len(scores) > 1 or scores[0] is None):
                self._unread.append(" / ".join(str(score)[:40] for score in written[:2]))
                scores = []
            uuids = (_key(_inner(seat.get("metaData")).get("scoreUuid")) for seat in members)
            sides.append(
                _Side(
                    tuple(self._name(seats[at], at) for at in places),
                    scores[0] if scores else None,
                    any(_is_true(seat.get("winner")) for seat in members),
                    tuple(filter(None, (team, *uuids))),
                )
            )
        return sides

    def _name(self, seat: Fields, place: int) -> str:
        """An anonymous seat is “Player 3”, who is nobody and has no record."""
        t = self._t
        player = self._players.get(_key(seat.get("playerRefId")), {})
        given = (
            seat.get("anonymousName") if _is_true(player.get("isAnonymous")) else player.get("name")
        )
        name = one_line(given[:200])[:MAX_NAME].strip() if isinstance(given, str) else ""
        return name or t("Player {n}", n=place + 1)

    def _date(self, play: Fields) -> datetime | None:
        text = _key(play.get("playDate"))
        if not text:
            return None
        if not (written := written_date(text)):
            raise not_a_date(text)
        return self._dates.read(written, text)

    def remarks(self) -> list[str]:
        t = self._t
        count = self.left_out
        parts = {
            "other": t.plural(
                "{n} play of another game", "{n} plays of other games", count["other"]
            ),
            "few": t.plural("{n} play with one player", "{n} plays with one player", count["few"]),
            "many": t.plural(
                "{n} play with too many players", "{n} plays with too many players", count["many"]
            ),
            "ignored": t.plural(
                "{n} play marked as ignored", "{n} plays marked as ignored", count["ignored"]
            ),
            "repeated": t.plural(
                "{n} play given twice", "{n} plays given twice", count["repeated"]
            ),
        }
        what = ", ".join(words for kind, words in parts.items() if count[kind])
        remarks = [t("Left out: {what}.", what=what)] if what else []
        if self._unread:
            remarks.append(
                t.plural(
                    "{n} score is not one whole number (“{text}”), and is left unknown.",
                    "{n} scores are not one whole number (such as “{text}”), and are left unknown.",
                    len(self._unread),
                    text=excerpt(self._unread[0]),
                )
            )
        return remarks


def _hands(sheet: Fields, sides: Sequence[_Side]) -> list[Figures]:
    """The rows of the generic score sheet. Those of a game's own sheet are lines, not hands."""
    if _key(sheet.get("version")) not in ("0", ""):
        return []
    hands = []
    for group in _objects(sheet, "groups") or _objects(sheet, "rounds"):
        for row in _objects(group, "rows"):
            scores = {_key(key): value for key, value in _inner(row.get("scores")).items()}
            written = [
                next((scores[key] for key in side.keys if not _is_blank(scores.get(key))), None)
                for side in sides
            ]
            hand = tuple(map(_score, written))
            if hand.count(None) > written.count(None):
                return []
            if any(score is not None for score in hand):
                hands.append(hand)
    return hands if len(hands) <= MAX_HANDS else []
