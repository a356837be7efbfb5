"""The files of flet-web's browser client: which ones a page needs, and what is in them."""

import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import flet as ft

ICON_FONT = "assets/fonts/MaterialIcons-Regular.otf"

#: What every browser may fetch.
SHARED = (
    "flutter.js",
    "assets/AssetManifest.bin.json",
    ICON_FONT,
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
)

_WASM = ("main.dart.mjs", "main.dart.wasm")
#: Flutter picks one of these builds in each browser.
BUILDS = {
    "skwasm": (*_WASM, "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "skwasm_heavy": (*_WASM, "canvaskit/skwasm_heavy.js", "canvaskit/skwasm_heavy.wasm"),
    "chromium": (
        "main.dart.js",
        "canvaskit/chromium/canvaskit.js",
        "canvaskit/chromium/canvaskit.wasm",
    ),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}


def folder() -> Path:
    """Where the client is. Found without importing flet_web, which imports a web server."""
    spec = find_spec("flet_web")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("flet_web")
    return Path(spec.origin).with_name("web")


def icon_characters(names: Iterable[str]) -> set[int]:
    """The code points in `ICON_FONT` of these `ft.Icons`, and of those that the client draws.

    Flet sends an icon as its place in a list that only the compiled client has. Any other use of
    an icon there is one that Flutter's own widgets show, such as a drop-down's arrow.
    """
    script = (folder() / "main.dart.js").read_text(encoding="utf-8")
    definition = re.compile(r'(B\.[\w$]+)=new A\.[\w$]+\(([\de]+),"MaterialIcons"')
    characters = {name: int(float(number)) for name, number in definition.findall(script)}
    lists = re.findall(r"\[((?:B\.[\w$]+,){5000,}B\.[\w$]+)\]", script)
    (icons,) = (items for items in lists if items.partition(",")[0] in characters)
    in_order = icons.split(",")
    used = {in_order[getattr(ft.Icons, name) & 0xFFFF] for name in names}
    used.update(re.findall(r"B\.[\w$]+", definition.sub("", script.replace(icons, ""))))
    return {characters[name] for name in used if name in characters}
