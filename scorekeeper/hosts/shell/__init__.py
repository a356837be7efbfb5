"""The web page around Flet's client, the same from a server and in the offline build.

A site is `index_html()` plus `files()`. Routes live in the URL's fragment, so one page serves
them all. A script in `head` may call `shell.hold()` to keep the loading screen up until it calls
the function that it gets back, and may draw in `#loading`, where `loading` goes. It tells
`startup.js` of its progress and its failures.
"""

import json
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Literal

from scorekeeper.bundled import ASSETS, package_folder, roboto
from scorekeeper.flet_private import web_client
from scorekeeper.fonts import EXTRA_FONTS
from scorekeeper.locale import LANGUAGES, Translator, translator

#: "auto" is Wasm (skwasm) in Chromium and CanvasKit elsewhere.
Renderer = Literal["auto", "canvaskit"]

PAPER, NIGHT = "#f6f1e4", "#10161f"
_HERE = package_folder(__name__)


def files(renderer: Renderer = "auto") -> dict[str, Path]:
    """Everything that the page may fetch, by its path under the page's base."""
    builds = web_client.BUILDS if renderer == "auto" else ("chromium", "canvaskit")
    client = list(web_client.SHARED)
    for build in builds:
        client += web_client.BUILDS[build]
    web = web_client.folder()
    return {
        **{name: web / name for name in client},
        **{f"icons/{icon.name}": icon for icon in sorted((ASSETS / "icons").glob("*.png"))},
        "assets/FontManifest.json": Path(str(_HERE / "FontManifest.json")),
        "assets/fonts/Roboto-Bold.ttf": Path(str(roboto(bold=True))),
    }


def font_files() -> dict[str, Path]:
    """The fonts that a page fetches only when a name needs one, by file name."""
    return {font.web_name: Path(str(font.path())) for font in EXTRA_FONTS if font.is_installed}


def index_html(
    *,
    base: str = "./",
    renderer: Renderer = "auto",
    flet: Mapping[str, object] | None = None,
    language: str = "en",
    connect: str = "",
    texts: Callable[[Translator], Mapping[str, str]] = lambda t: {},
    head: str = "",
    loading: str = "",
    body: str = "",
) -> str:
    """The page of the app.

    `flet` adds to the client's settings, `connect` to the addresses that it may reach, and `texts`
    to what scripts find in `startup.texts`.
    """
    settings = {"webRenderer": renderer, **(flet or {})}
    translators = {code: translator(code) for code in LANGUAGES}
    words = {code: {**_texts(t), **texts(t)} for code, t in translators.items()}
    scripts = [
        f"var TEXTS = {script_json(words)};\n{_read('startup.js')}",
        f"var flet = {script_json(settings)};\n{_read('history.js')}{_read('start.js')}",
        _read("insets.js"),
        _read("taps.js"),
    ]
    no_script = "".join(f'<p lang="{code}">{words[code]["noScript"]}</p>' for code in words)
    return _page(
        base=base,
        language=language,
        connect=connect,
        head="".join(f"<script>\n{script}</script>\n" for script in scripts) + head,
        loading=f"{loading}<noscript>{no_script}</noscript>",
        body=f"{body}\n<script>shell.start()</script>",
    )


def notice_html(text: str, *, code: str = "", base: str = "./", language: str = "en") -> str:
    """The same scenery with a sentence under it, and no app. A `code` can be read from a sofa."""
    still = "<style>#loading .line { animation: none }</style>"
    notice = f"<p>{escape(text)}</p>"
    if code:
        notice = f'<p class="code">{escape(code)}</p>{notice}'
    return _page(base=base, language=language, connect="", head=still, loading=notice, body="")


def script_json(value: object) -> str:
    """JSON that cannot end the <script> around it."""
    return json.dumps(value).replace("<", "\\u003c")


def needs(t: Translator, *, safari: str, chrome: str, firefox: str) -> str:
    """The sentence that names the oldest browsers that can run a page."""
    return t(
        "It needs at least Safari {safari} (iOS {safari} on an iPhone), Chrome {chrome} "
        "or Firefox {firefox}.",
        safari=safari,
        chrome=chrome,
        firefox=firefox,
    )


def _texts(t: Translator) -> dict[str, str]:
    return {
        "failed": t(
            "The app could not start. Your games are untouched. Check the connection and try again."
        ),
        "slow": t("This is taking longer than usual. Wait a little, or try again."),
        "unsupported": t("This browser is too old for the app, or has WebAssembly turned off."),
        "needs": needs(t, safari="15.6", chrome="96", firefox="99"),
        "noScript": t("The app needs JavaScript, which is turned off in this browser."),
        "retry": t("Try again"),
    }


def _page(**parts: str) -> str:
    return Template(_read("index.html")).substitute(parts, paper=PAPER, night=NIGHT)


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")
