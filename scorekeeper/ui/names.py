"""Names as typed, made into a side or refused in plain words."""

from collections.abc import Iterable, Sequence

from scorekeeper.games.failure import Failure
from scorekeeper.games.game import MAX_NAME, Side
from scorekeeper.locale import Phrase, Translator
from scorekeeper.scoring.values import composed


def tidy(text: str) -> str:
    printable = "".join(
        " " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text
    )
    return str(composed(" ".join(printable.split())))


def name_error(t: Translator, text: str) -> str:
    too_long = len(tidy(text)) > MAX_NAME
    return t("A name has at most {limit} characters.", limit=MAX_NAME) if too_long else ""


def checked_name(text: str) -> str:
    if len(tidy(text)) > MAX_NAME:
        raise Failure("limit", Phrase("A name has at most {limit} characters.", limit=MAX_NAME))
    if not tidy(text):
        raise Failure("no_name", Phrase("Type a name first."))
    return tidy(text)


def side_from(typed: Sequence[str], team: bool, unnamed: str = "") -> Side:
    """Blank fields are passed over; a side with no name at all is called `unnamed`."""
    players = tuple(map(checked_name, [text for text in typed if tidy(text)] or [unnamed]))
    return Side(players=players, team=team and len(players) == 1)


def refuse_twins(sides: Iterable[Side]) -> None:
    """Two players of one name would be one player in the statistics."""
    seen = set()
    for name in (name for side in sides for name in side.players):
        if name.casefold() in seen:
            twice = Phrase("{name} is there twice. Add an initial to tell them apart.", name=name)
            raise Failure("same_name", twice)
        seen.add(name.casefold())
