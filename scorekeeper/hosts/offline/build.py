"""`scorekeeper build-web`."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from scorekeeper.games.failure import Failure
from scorekeeper.hosts.offline import bytecode, contents, destination, site
from scorekeeper.hosts.offline.files import WEB, packed, read_folder, zipped
from scorekeeper.locale import Phrase


def build_web(folder: Path, base_url: str | None, report: Callable[[Phrase], None]) -> None:
    """Writes the offline app into `folder`, telling `report` each step. Raises Failure."""
    root = site_root(base_url)
    destination.check(folder)

    report(Phrase("Fetching the packages for the browser…"))
    packages = contents.packages()
    code = {bundle: contents.slimmed(files) for bundle, files in packages.items()}
    code["sheets"] |= contents.NO_PILLOW
    code |= {"stdlib": contents.stdlib(), "scorekeeper": contents.application()}
    flutter = contents.flutter(contents.icons_in(code["scorekeeper"]))

    report(Phrase("Compiling, for a quicker start…"))
    try:
        code = bytecode.compiled(code, contents.PYODIDE)
    except bytecode.Unavailable as cause:
        report(
            Phrase(
                "Not compiled ({cause}). The site works, but starts faster when built with "
                "Node.js 20 or later.",
                cause=cause,
            )
        )

    python = contents.interpreter()
    python["python_stdlib.zip"] = zipped(code["stdlib"])
    for bundle in packages:
        python[f"{bundle}.bin"] = packed(code[bundle])
    app = read_folder(WEB / "app") | {"scorekeeper.bin": packed(code["scorekeeper"])}
    files = site.assemble(site.Folders(contents.fonts(), flutter, python, app), root)
    destination.publish(files | contents.licences(packages.values()), folder)
    report(Phrase("The site is in {path}. Any HTTPS file host can serve it.", path=folder))


def site_root(base_url: str | None) -> str:
    """`scores`, `/scores` and `https://example.org/scores/` all mean `/scores/`."""
    if base_url is None or base_url.strip() in (".", "./"):
        return "./"
    path = re.sub(r"^https?://[^/]*", "", base_url.strip(), flags=re.IGNORECASE)
    parts = [part for part in path.split("/") if part]
    if re.search(r"[?#\\:]", path) or {".", ".."}.intersection(parts):
        raise Failure(
            "bad_base_url",
            Phrase("--base-url takes a path such as /scorekeeper/, not {given}.", given=base_url),
        )
    return "/" + "".join(quote(part, safe="%~@+,=") + "/" for part in parts)
