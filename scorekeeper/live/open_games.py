"""LEGACY: goes once drafts.py has moved."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from scorekeeper.live.scored import Step
from scorekeeper.store import Stale, Store

__all__ = ["OpenGames", "Stale", "Step", "Write"]
T = TypeVar("T")
Write = Callable[[Callable[[Store], T]], Awaitable[T]]
OpenGames = Any
