"""What one guest may use: far more than a table needs. None of it is counted against the host."""

from time import monotonic

SCREENS_PER_LINK = 32
GUEST_MESSAGE_BYTES = 64 * 1024
# An archive of 64 MB comes in as one message.
HOST_MESSAGE_BYTES = 65 * 1024 * 1024
MESSAGES_PER_SECOND, MESSAGE_BURST = 50, 500
BYTES_PER_SECOND, BYTE_BURST = 256 * 1024, 1024 * 1024
ACTIONS_UNDER_WAY = 64
JOBS_PER_GUEST = 1  # in the worker process, running or waiting
UNSENT_BYTES = 8 * 1024 * 1024
# Connections that are not screens. One more closes the oldest of the address that holds most.
PLAIN_CONNECTIONS = 128
SECONDS_TO_REGISTER = 30
# Screens that show a code and wait for the host's yes.
CODES, CODES_PER_ADDRESS = 32, 3
SECONDS_PER_CODE = 5 * 60


class RateLimit:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._left = self._burst = burst
        self._then = monotonic()

    def spend(self, amount: float = 1) -> bool:
        """False once more has been spent than was allowed."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._then) * self._per_second) - amount
        self._then = now
        return self._left >= 0
