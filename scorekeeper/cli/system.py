"""What the user's system says: language, paper, where data is kept, and why it refused."""

import errno
import os
import sys
from pathlib import Path
from typing import Literal

from scorekeeper.locale import Language, Phrase, best_language, paper_for

_NOT_ALLOWED = Phrase("permission is denied, or another program has it open")
_CAUSES = {
    errno.ENOENT: Phrase("there is no such file or folder"),
    errno.ENOTDIR: Phrase("there is no such file or folder"),
    errno.EISDIR: Phrase("it is a folder"),
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.ENOSPC: Phrase("the disk is full"),
    errno.EROFS: Phrase("the disk is read-only"),
}


def language() -> Language:
    """The language of the messages."""
    tags = _first_set("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") or _settings()[0]
    return best_language(tag.partition("@")[0] for tag in tags.split(":"))


def paper() -> Literal["a4", "letter"]:
    """The paper sold in the user's region."""
    tags = _first_set("LC_ALL", "LC_PAPER", "LANG", "LC_MESSAGES", "LANGUAGE") or _settings()[1]
    return paper_for(tags.split(":")[0])


def data_folder(given: str | None) -> Path:
    """The store's folder: the one given to --data, or else the usual one."""
    from scorekeeper.store import default_folder

    return user_path(given) if given else default_folder()


def user_path(text: str) -> Path:
    """The path with its ~ expanded, which shells leave alone in `--data=~/games`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111  (pathlib's raises on "~$name.json")


def cause(error: OSError) -> Phrase | str:
    """Why the system refused, to end a sentence with."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def _first_set(*names: str) -> str:
    return next((value for name in names if (value := os.environ.get(name))), "")


def _settings() -> tuple[str, str]:
    """The languages and the region, where they are not in the environment."""
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        kernel = ctypes.windll.kernel32
        return (
            windows_locale.get(kernel.GetUserDefaultUILanguage(), ""),
            windows_locale.get(kernel.GetUserDefaultLCID(), ""),
        )
    if sys.platform == "darwin":
        import plistlib

        try:
            path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            chosen = plistlib.loads(path.read_bytes())
        except (OSError, ValueError):
            return "", ""
        return ":".join(chosen.get("AppleLanguages", ())), chosen.get("AppleLocale", "")
    return "", ""
