"""What goes in the site: Flutter, Pyodide, the Python packages, and their licences.

Each is the version installed here, less what the app never uses.
"""

import ast
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

import flet as ft
from fontTools import subset
from fontTools.ttLib import TTFont

from scorekeeper.bundled import ASSETS, package_folder
from scorekeeper.flet_private import web_client
from scorekeeper.fonts import EXTRA_FONTS
from scorekeeper.games.failure import Failure
from scorekeeper.hosts import shell
from scorekeeper.hosts.offline.files import Files, read_folder, unzipped, web_file, without
from scorekeeper.locale import Phrase
from scorekeeper.ui.host import Bundle

PYODIDE = web_client.folder() / "pyodide"

FLET = ("flet", "repath", "six")
PYDANTIC = (
    "pydantic",
    "pydantic-core",
    "annotated-types",
    "typing-extensions",
    "typing-inspection",
)
#: The distributions that are always there. Any field may import dateutil, with no time to load it.
START = (*FLET, *PYDANTIC, "msgpack", "python-dateutil")
#: The distributions that each `Device.load` brings in.
BUNDLES: dict[Bundle, tuple[str, ...]] = {
    "sheets": ("reportlab", "font-roboto", "svg-path"),
    "shaping": ("uharfbuzz",),
    "decoding": ("chardet",),
    "pdf_reader": ("pypdf",),
    "workbook_reader": ("openpyxl", "et-xmlfile", "xlrd"),
    "workbook_writer": ("xlsxwriter",),
    "qr": ("segno",),
}
#: Those whose installed wheel is compiled for this computer: the browser needs another.
COMPILED = ("pydantic-core", "msgpack", "chardet", "uharfbuzz")

# ReportLab imports Pillow, which has no wheel for the browser and which only bitmaps need.
NO_PILLOW = {"PIL/__init__.py": b"Image = __version__ = None\n"}

_SHEET_FONTS = ("font_roboto/files/Roboto-Regular.ttf", "font_roboto/files/Roboto-Bold.ttf")
_UNUSED = tomllib.loads(Path(__file__).with_name("unused.toml").read_text("utf-8"))
_LICENCE = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)


# Flutter


def flutter(icons: set[str]) -> Files:
    """Flet's client, with only these `ft.Icons` and its own in the icon font."""
    files = {name: path.read_bytes() for name, path in shell.files().items()}
    font = TTFont(io.BytesIO(files[web_client.ICON_FONT]), recalcTimestamp=False)
    subsetter = subset.Subsetter()
    subsetter.populate(unicodes=web_client.icon_characters(icons))
    subsetter.subset(font)
    output = io.BytesIO()
    font.save(output)
    return files | {web_client.ICON_FONT: output.getvalue()}


def fonts() -> Files:
    """The fonts for what Roboto lacks."""
    return {name: path.read_bytes() for name, path in shell.font_files().items()}


def icons_in(code: Files) -> set[str]:
    """Every word of the Python sources that is the name of an icon, whatever comes before it."""
    sources = b"\n".join(content for name, content in code.items() if name.endswith(".py"))
    return set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", sources.decode())).intersection(dir(ft.Icons))


# Python


def interpreter() -> Files:
    """Pyodide, without its standard library."""
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    return {name: (PYODIDE / name).read_bytes() for name in names}


def stdlib() -> Files:
    """The parts of Python's standard library that a page can use."""
    return without(unzipped((PYODIDE / "python_stdlib.zip").read_bytes()), *_UNUSED["stdlib"])


def pyodide_lock() -> dict[str, Any]:
    """Pyodide's description of itself, without its catalogue of packages on a CDN."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return {"info": info, "packages": {}}


def python_target() -> tuple[str, str]:
    """The version and the platform that wheels must be made for."""
    info = pyodide_lock()["info"]
    return info["python"].rpartition(".")[0], f"pyemscripten_{info['abi_version']}_{info['arch']}"


# Packages


def installed(*names: str) -> Files:
    """The files of these distributions, as they are installed here."""
    return {
        file.as_posix(): file.read_binary()
        for name in names
        for file in metadata.files(name) or []
        if not {"..", "__pycache__"}.intersection(file.parts)
    }


def wheels(*names: str) -> dict[str, Files]:
    """Downloads the WebAssembly builds of these distributions. Raises Failure if pip cannot."""
    python, platform = python_target()
    wanted = [f"{name}=={metadata.version(name)}" for name in names]
    with tempfile.TemporaryDirectory() as folder:
        pip = subprocess.run(
            [
                *(sys.executable, "-m", "pip", "download", "--dest", folder, "--no-deps"),
                *("--only-binary=:all:", "--python-version", python, "--platform", platform),
                *("--no-input", "--disable-pip-version-check", "--retries", "2", *wanted),
            ],
            capture_output=True,
            text=True,
            errors="replace",
        )
        if pip.returncode:
            raise Failure(
                "no_wheels",
                Phrase(
                    "pip could not download {packages} for the browser. "
                    "Check that the package registry can be reached. It said: {cause}",
                    packages=", ".join(wanted),
                    cause=pip.stderr.strip().rpartition("\n")[2],
                ),
            )
        return {
            wheel.name.split("-")[0].replace("_", "-"): unzipped(wheel.read_bytes())
            for wheel in Path(folder).glob("*.whl")
        }


def packages() -> dict[str, Files]:
    """The whole distributions of each bundle, and as "libraries" those of the start."""
    downloaded = wheels(*COMPILED)
    bundles: dict[str, Files] = {}
    for bundle, names in [("libraries", START), *BUNDLES.items()]:
        bundles[bundle] = {}
        for name in names:
            bundles[bundle] |= downloaded.get(name) or installed(name)
    return bundles


def slimmed(files: Files) -> Files:
    """Without docstrings, what is never imported, and what only installers read."""
    kept = {}
    for name, content in files.items():
        for_installers = name.endswith((".pyi", ".typed")) or "-info/" in name
        unused = name.startswith(tuple(_UNUSED["packages"])) and name not in _SHEET_FONTS
        if not (for_installers or unused):
            kept[name] = _without_docstrings(content) if name.endswith(".py") else content
    return kept


def _without_docstrings(source: bytes) -> bytes:
    """Docstrings are half of Flet's bytes. Each becomes a dot, and every line keeps its number.

    Python's own option would leave none, and a dataclass with none computes one, slowly.
    """
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(ast.Constant(str()), lineno=first, end_lineno=int(last)):
                before = lines[first - 1][: node.col_offset]
                after = lines[last - 1][node.end_col_offset :]
                lines[first - 1 : last] = [before + b'"."' + after, *[b"\n"] * (last - first)]
    return b"".join(lines)


def application() -> Files:
    """Scorekeeper itself, laid out as in its wheel, less the commands and the other hosts."""
    files = read_folder(Path(str(package_folder("scorekeeper"))), "scorekeeper/")
    hosts = {
        name: content
        for name, content in files.items()
        if name.startswith("scorekeeper/hosts/offline/browser/")
        or name in ("scorekeeper/hosts/__init__.py", "scorekeeper/hosts/offline/__init__.py")
    }
    files = without(files, "scorekeeper/hosts/", "scorekeeper/assets/", "scorekeeper/cli")
    files |= hosts | read_folder(ASSETS / "drawings", "scorekeeper/assets/drawings/")
    return {name: content for name, content in files.items() if not name.endswith(".po")}


def licences(bundles: Iterable[Files]) -> Files:
    """The notices that must travel with the site, given the whole of its `packages`."""
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    readme = web_file("licences.txt").format(
        pyodide=pyodide, python=pyodide_lock()["info"]["python"]
    )
    found = {
        "README.txt": readme.encode(),
        "flutter.txt": (web_client.folder() / "assets" / "NOTICES").read_bytes(),
    }
    distributions = installed(*{font.package for font in EXTRA_FONTS})
    for files in bundles:
        distributions |= files
    for path, text in sorted(distributions.items()):
        if _LICENCE.search(path) or path == "font_roboto/files/LICENSE":
            name = re.split("[-/]", path)[0] + ".txt"
            found[name] = found.get(name, b"") + text + b"\n"
    return {f"licences/{name}": text for name, text in found.items()}
