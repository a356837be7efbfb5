# LEGACY: stand-ins until the record book's story is there.
from typing import Any

StoryLine = Any


def story(*_: Any) -> Any:
    return []


def series(*_: Any) -> Any:
    return None


def story_text(*_: Any) -> Any:
    return ""
