"""Links that carry a game: to our own app, after a `#` that no server sees, and to BG Stats."""

import base64
import json
import re
import zlib
from datetime import time
from urllib.parse import quote

from scorekeeper.files.writer import archive_json
from scorekeeper.games.archive import Archive
from scorekeeper.games.failure import Failure
from scorekeeper.games.game import Game
from scorekeeper.games.standings import standings
from scorekeeper.locale import Phrase

BGG_ID = 590  # Mille Bornes on BoardGameGeek
_CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="

MAX_MEGABYTES = 4
_MAX_BYTES = MAX_MEGABYTES * 2**20

# Text that most games have, which the link can then leave out: it halves the QR code. Every link
# ever sent needs these very bytes, so a change to them needs another key than `g`.
_DICTIONARY = (
    b'"title":"","result":[null,"winners":[0],"team":true,"left":true,"absent":true},"note":"'
    b'"adjustment":-100,"was":{"points":[dujardin-booklet wikipedia-fr bsd-mille dujardin-points'
    b' winning-moves parker-brothers asmodee-2014 dujardin-race"races"movers"everyone"once"all"'
    b'_if_finished","safety_km":100,"coup_fourre_km":100,"overshoot":true}'
    b'{"format":1,"id":"","started_at":"2027-01-01T00:00:00Z","changed_at":"2026-12-'
    b'Z","rules":{"preset":"classic","scoring":"points","safety":100,"all_safeties":300,'
    b'"coup_fourre":300,"trip":400,"delayed_action":300,"safe_trip":300,"extension":200,'
    b'"shut_out":500,"extension_to":"caller_or_opponents","shut_out_to":"finisher",'
    b'"shut_out_counts":"each","target":5000,"hand_limit":null},"race":700,"sides":[{"players":["'
    b'"]},{"players":["","'
    b'"]}],"first_dealer":{"side":0,"player":0},"hands":[{"sides":[{"km":1000,"safeties":2,'
    b'"coups_fourres":1},{"km":700,"safeties":1}],"delayed_action":true,"safe_trip":true,'
    b'"extension_by":0},{"sides":[{"km":0}]}],"ended":false,"lineage":["'
)


def game_link(site: str, game: Game) -> str:
    """The address of the app at `site`, with the game and its history after `#g=`.

    Raises Failure for a game that is too large to be read back.
    """
    (fields,) = json.loads(archive_json(Archive(games=(game,))))["games"]
    content = _compact(fields)
    if len(content) > _MAX_BYTES:
        raise _too_large()
    packer = zlib.compressobj(9, zdict=_DICTIONARY)
    packed = packer.compress(content) + packer.flush()
    return f"{site}#g={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def link_content(link: str) -> bytes:
    """The game file in a link. Raises Failure if the link is cut short, altered or too large."""
    if len(link) > 2 * _MAX_BYTES:
        raise _too_large()
    # A mail program may have folded it over several lines, and a sentence may follow it.
    code = re.match(r"[\w\s-]*", link.partition("#g=")[2], re.ASCII)
    letters = "".join(code[0].split()) if code else ""
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        packed = base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        content = unpacker.decompress(packed, _MAX_BYTES + 1)
    except zlib.error:
        content = b""
    if len(content) > _MAX_BYTES:
        raise _too_large()
    if not unpacker.eof:
        phrase = Phrase("This link was cut short or changed on its way. Ask for it again.")
        raise Failure("cut_off", phrase)
    return content


def _too_large() -> Failure:
    return Failure(
        "limit", Phrase("A link holds at most {limit} MB. Send the file.", limit=MAX_MEGABYTES)
    )


def bg_stats_link(game: Game) -> str:
    """The address that offers the game to the BG Stats app, as a play."""
    table = standings(game)
    in_teams = any(len(side.players) > 1 for side in game.sides)
    starter = _first_to_play(game) if game.hands else None
    players = []
    for index, side in enumerate(game.sides):
        for seat, name in enumerate(side.players):
            player: dict[str, object] = {
                "name": name,
                "sourcePlayerId": name.casefold(),
                "winner": index in table.winners,
                "startPlayer": (index, seat) == starter,
                "rank": 0,
                "role": "",
            }
            if table.totals[index] is not None:
                player["score"] = table.totals[index]
            if in_teams:
                player["team"] = str(index + 1)
            players.append(player)
    moment = game.started_at
    if moment.time() == time():  # a day: noon UTC is still that day nearly everywhere
        moment = moment.replace(hour=12)
    play = {
        "sourceName": "Scorekeeper",
        "sourcePlayId": game.id,
        "playDate": moment.strftime("%Y-%m-%d %H:%M:%S"),
        "game": {
            "name": "Mille Bornes",
            "sourceGameId": "mille-bornes",
            "bggId": BGG_ID,
            "highestWins": True,
            "noPoints": game.rules.counts_races or table.totals.count(None) == len(game.sides),
        },
        "players": players,
        # The Android app is reported to need these, and each player's rank and role.
        "location": "",
        "durationMin": 0,
        "board": "",
        "comments": "",
    }
    return _CREATE_PLAY + quote(_compact(play), safe="")


def _first_to_play(game: Game) -> tuple[int, int]:
    """The side and the seat within it of the player to the first dealer's left."""
    dealer = game.first_dealer
    turn, side = divmod(dealer.player * len(game.sides) + dealer.side + 1, len(game.sides))
    return side, turn % len(game.sides[side].players)


def _compact(fields: object) -> bytes:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
