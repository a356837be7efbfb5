"""Reads the files that come with a package, on disk or in a zip, as on Android."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = _PACKAGE.is_dir() and not (_PACKAGE / "assets").is_dir()
#: `assets/` on disk, for the hosts that serve or copy it. A wheel has it inside the package.
ASSETS = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "assets"


def package_folder(package: str) -> "Traversable":
    """The files of `package`. Use only `/`, `name`, `iterdir`, `is_*`, `open` and `read_*`."""
    folder = Path(import_module(package).__path__[0])
    if folder.is_dir():
        return folder
    from importlib.resources import files  # slow to import, and only a zip needs it

    return files(package)


def asset(name: str) -> "Traversable":
    """A file of `assets/`, such as `drawings/stone.svg`."""
    return (ASSETS if _IN_CHECKOUT else package_folder("scorekeeper") / "assets") / name


def roboto(bold: bool) -> "Traversable":
    """The TrueType file of the font of the screens and the sheets."""
    return package_folder("font_roboto") / f"files/Roboto-{'Bold' if bold else 'Regular'}.ttf"
