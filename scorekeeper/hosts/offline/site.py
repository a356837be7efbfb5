"""Lays out the site: four folders named after their contents, and the page that names them."""

import base64
import hashlib
import json
from html import escape
from string import Template
from typing import NamedTuple

from scorekeeper.flet_private import web_client
from scorekeeper.hosts import shell
from scorekeeper.hosts.offline import contents
from scorekeeper.hosts.offline.files import Files, fingerprint, web_file
from scorekeeper.locale import Translator


class Folders(NamedTuple):
    """From what changes least to what changes most."""

    fonts: Files  # each is fetched, and kept, only once a name needs it
    flutter: Files
    python: Files
    app: Files


def assemble(folders: Folders, root: str) -> Files:
    """`root` is the site's path, or `./` for a site that works under any."""
    names = {role: f"{role}-{fingerprint(files)}" for role, files in folders._asdict().items()}
    files = {
        f"{names[role]}/{path}": content
        for role, folder in folders._asdict().items()
        for path, content in folder.items()
    }
    variants = {
        variant: [f"{names['flutter']}/{path}" for path in folders.flutter if path in own]
        for variant, own in web_client.BUILDS.items()
    }
    fonts = [f"{names['fonts']}/{path}" for path in folders.fonts]
    shared = set(files).difference(fonts, *variants.values())
    needed = {variant: sorted(shared.union(own)) for variant, own in variants.items()}
    page = _page(names, root, {path: len(content) for path, content in files.items()}, needed)
    manifest = Template(web_file("manifest.json")).substitute(names, paper=shell.PAPER)
    facts = {
        "page": page,
        "manifest": manifest,
        "needed": needed,
        "fonts": names["fonts"],
        "integrity": {path: _integrity(content) for path, content in sorted(files.items())},
    }
    worker = (
        f"const SITE = {json.dumps(facts)};\n".encode() + web_file("service-worker.js").encode()
    )
    return files | {
        "index.html": page.encode(),
        "manifest.json": manifest.encode(),
        "service-worker.js": worker,
    }


def _page(
    names: dict[str, str], root: str, sizes: dict[str, int], needed: dict[str, list[str]]
) -> str:
    # The progress bar counts the large files that the first screen waits for.
    awaited = (".wasm", "js", ".zip", "libraries.bin", "scorekeeper.bin", ".otf")
    large = {path for path, size in sizes.items() if path.endswith(awaited) and size > 200_000}
    site = {
        **names,
        "lock": contents.pyodide_lock(),
        "packages": f"/lib/python{contents.python_target()[0]}/site-packages",
        "downloads": {
            variant: {path: sizes[path] for path in paths if path in large}
            for variant, paths in needed.items()
        },
    }
    # The page's base is Flutter's folder, so the site's root is one level up.
    head = (
        '<link rel="manifest" href="../manifest.json">\n'
        f"<style>\n{web_file('page.css')}</style>\n"
        f"<script>\nconst SITE = {shell.script_json(site)};\n{web_file('boot.js')}</script>\n"
        f'<script type="module" src="../{names["app"]}/page.js" async></script>'
    )
    return shell.index_html(
        base=escape(f"{root}{names['flutter']}/"),
        flet={"pyodide": True},
        texts=_texts,
        head=head,
        loading=web_file("loading.html"),
    )


def _texts(t: Translator) -> dict[str, str]:
    return {
        "downloading": t("Downloading the app. This happens only once."),
        "starting": t("Starting…"),
        "needs": shell.needs(t, safari="16.4", chrome="112", firefox="114"),
        "offlineReady": t("Ready to use with no network"),
        "share": t("Share the file"),
        "download": t("Download"),
        "cancel": t("Cancel"),
        "opening": t("Opening…"),
        "reload": t("Reload"),
        "later": t("Not now"),
        "updated": t("A new version is ready."),
        "crashed": t("The app has stopped. Your saved hands are safe."),
        "storageLost": t("This browser has stopped saving. Reload, and your entry will be kept."),
    }


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
