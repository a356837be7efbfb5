"""The web page around Flet's client, the same from a server and in the offline build.

A site is `index_html()` plus `files()`. Routes live in the URL's fragment, so one page serves
them all. A script in `head` may call `shell.hold()` to keep the loading screen up until it calls
the function that it gets back, and may draw in `#loading`, where `loading` goes.
"""

import json
from collections.abc import Mapping
from html import escape
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Literal

from scorekeeper.ui.host import ASSETS

#: "auto" is Wasm (skwasm) in Chromium and CanvasKit elsewhere.
Renderer = Literal["auto", "canvaskit"]

PAPER, NIGHT = "#f6f1e4", "#10161f"
_HERE = Path(__file__).parent
_CLIENT = [
    "flutter.js",
    "main.dart.js",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "canvaskit/chromium/canvaskit.js",
    "canvaskit/chromium/canvaskit.wasm",
    "assets/AssetManifest.bin.json",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/fonts/roboto.woff2",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
]
_WASM_CLIENT = [
    "main.dart.mjs",
    "main.dart.wasm",
    "canvaskit/skwasm.js",
    "canvaskit/skwasm.wasm",
    "canvaskit/skwasm_heavy.js",
    "canvaskit/skwasm_heavy.wasm",
]


def files(renderer: Renderer = "auto") -> dict[str, Path]:
    """Everything that the page may fetch, by its path under the page's base."""
    web = _package("flet_web") / "web"
    client = _CLIENT + _WASM_CLIENT if renderer == "auto" else _CLIENT
    return {
        **{name: web / name for name in client},
        **{f"icons/{icon.name}": icon for icon in sorted((ASSETS / "icons").glob("*.png"))},
        "assets/FontManifest.json": _HERE / "FontManifest.json",
        "assets/fonts/Roboto-Bold.ttf": _package("font_roboto") / "files" / "Roboto-Bold.ttf",
    }


def index_html(
    *,
    base: str = "./",
    renderer: Renderer = "auto",
    flet: Mapping[str, object] | None = None,
    language: str = "en",
    connect: str = "",
    head: str = "",
    loading: str = "",
    body: str = "",
) -> str:
    """`flet` adds to the client's settings, `connect` to the addresses that it may reach."""
    settings = {"webRenderer": renderer, **(flet or {})}
    scripts = [
        f"var flet = {script_json(settings)};",
        *(_text(name) for name in ("history.js", "start.js")),
    ]
    return _page(
        base=base,
        language=language,
        connect=connect,
        head="<script>\n{}</script>\n{}".format("\n".join(scripts), head),
        loading=loading,
        body=f'{body}\n<script src="flutter.js"></script>\n<script>shell.start()</script>',
    )


def notice_html(text: str, *, base: str = "./", language: str = "en") -> str:
    """The same scenery with a sentence under it, and no app."""
    still = "<style>#loading .line { animation: none }</style>"
    notice = f"<p>{escape(text)}</p>"
    return _page(base=base, language=language, connect="", head=still, loading=notice, body="")


def script_json(value: object) -> str:
    """JSON that cannot end the <script> around it."""
    return json.dumps(value).replace("<", "\\u003c")


def _page(**parts: str) -> str:
    return Template(_text("index.html")).substitute(parts, paper=PAPER, night=NIGHT)


def _text(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _package(name: str) -> Path:
    """Found without importing it: only its files are wanted."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent
