"""The notices that must travel with what the site bundles."""

import json
import re

from scorekeeper.hosts.offline import runtime
from scorekeeper.hosts.offline.files import Files

_LICENCE = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)

_SUMMARY = """\
This site bundles other people's work, each under its own licence.

Flet's client, Flutter, Skia and what they contain: flutter.txt.
Flet's Python package: Apache 2.0, whose text is under "flet" in flutter.txt.
Roboto and Material Icons, by Google: Apache 2.0, as in font_roboto.txt.
Pyodide {pyodide}, unchanged: Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
    Its source is at https://github.com/pyodide/pyodide.
Python {python}, copyright (c) 2001 Python Software Foundation, all rights reserved:
    PSF License 2 (https://docs.python.org/3/license.html). Some modules are left out, and the
    others may be compiled. It includes SQLite, which is in the public domain.
Other Python packages: the file of the same name.
"""


def licences(packages: Files) -> Files:
    pyodide = json.loads((runtime.PYODIDE / "package.json").read_bytes())["version"]
    summary = _SUMMARY.format(pyodide=pyodide, python=runtime.lock()["info"]["python"])
    found = {
        "README.txt": summary.encode(),
        "flutter.txt": (runtime.WEB / "assets" / "NOTICES").read_bytes(),
    }
    for path, text in sorted(packages.items()):
        if _LICENCE.search(path) or path == "font_roboto/files/LICENSE":
            name = re.split("[-/]", path)[0] + ".txt"
            found[name] = found.get(name, b"") + text + b"\n"
    return {f"licences/{name}": text for name, text in found.items()}
