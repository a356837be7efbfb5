"""The exception whose message is shown to the user."""

from scorekeeper.locale import Phrase


class Failure(Exception):
    """Something could not be done, and nothing was lost. Show `t.say(failure.phrase)`.

    >>> failure = Failure("limit", Phrase("A game has at most {limit} hands.", limit=1000))
    >>> failure.code, str(failure)
    ('limit', 'A game has at most 1,000 hands.')
    """

    def __init__(self, code: str, phrase: Phrase) -> None:
        super().__init__(code, phrase)
        self.code = code
        self.phrase = phrase

    def __str__(self) -> str:
        return str(self.phrase)
