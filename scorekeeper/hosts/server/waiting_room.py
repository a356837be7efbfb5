"""Screens that ask to watch with no link, as a TV does.

Each is shown a short code, and is let in once the host types that code. The host is never told of
a request, so requests cannot disturb the game.
"""

import secrets
from dataclasses import dataclass, field
from time import monotonic

from scorekeeper.hosts.server import limits

_CODES = range(1000, 10000)


@dataclass
class Visitor:
    """The `code` is seen by the whole room. Only the secret `ticket` collects the link."""

    address: str
    code: str
    expires: float
    ticket: str = field(default_factory=secrets.token_urlsafe, repr=False)
    admitted: bool = False


class WaitingRoom:
    """The visitors whose codes have not expired."""

    def __init__(self) -> None:
        self._visitors: list[Visitor] = []

    def enter(self, address: str) -> Visitor | None:
        """A new visitor, or None if too many are waiting, in all or from this address."""
        waiting = self._waiting()
        from_address = sum(visitor.address == address for visitor in waiting)
        if len(waiting) >= limits.CODES or from_address >= limits.CODES_PER_ADDRESS:
            return None
        taken = {int(visitor.code) for visitor in waiting}
        code = secrets.choice([code for code in _CODES if code not in taken])
        visitor = Visitor(address, str(code), monotonic() + limits.SECONDS_PER_CODE)
        self._visitors = [*waiting, visitor]
        return visitor

    def find(self, ticket: str) -> Visitor | None:
        """The visitor who holds this ticket."""
        for visitor in self._waiting():
            if secrets.compare_digest(ticket.encode(errors="replace"), visitor.ticket.encode()):
                return visitor
        return None

    def admit(self, code: str) -> bool:
        """Lets in the visitor who shows this code. False if nobody does."""
        for visitor in self._waiting():
            if visitor.code == code:
                visitor.admitted = True
                return True
        return False

    def leave(self, visitor: Visitor) -> None:
        """Ends a ticket, so that it is used only once."""
        self._visitors.remove(visitor)

    def clear(self) -> None:
        """Ends every ticket, admitted or not."""
        self._visitors = []

    def _waiting(self) -> list[Visitor]:
        return [visitor for visitor in self._visitors if visitor.expires > monotonic()]
