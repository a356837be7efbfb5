"""Keeps the French catalogues in step with the code.

python -m tests.tools.catalogues [NAME...]

compiles `scorekeeper/locale/fr/NAME.po` (all of them by default) and lists the texts
that have no translation, and the translations that have no text.
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

PACKAGE = Path(__file__).parents[2] / "scorekeeper"
FRENCH = PACKAGE / "locale" / "fr"
TEXT_ARGUMENTS = {"t": 1, "Phrase": 1, "plural": 2}


def texts_in(source):
    # Babel's own extractor loses a call when `t` is also passed inside its arguments.
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            texts = call.args[: TEXT_ARGUMENTS.get(name, 0)]
            if texts and all(isinstance(text, ast.Constant) for text in texts):
                yield texts[0].value if len(texts) == 1 else tuple(text.value for text in texts)


def texts_in_code():
    """Each text (a pair, for a plural) and the first file that uses it."""
    found = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        for text in texts_in(path.read_text(encoding="utf-8")):
            found.setdefault(text, path.relative_to(PACKAGE).as_posix())
    return found


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale="fr", abort_invalid=True)


def translations():
    """Every (text, French) of every catalogue."""
    return [
        (message.id, message.string)
        for path in sorted(FRENCH.glob("*.po"))
        for message in read(path)
        if message.id
    ]


def compiled(path):
    output = io.BytesIO()
    write_mo(output, read(path))
    return output.getvalue()


def main(names):
    for path in [FRENCH / f"{name}.po" for name in names] or FRENCH.glob("*.po"):
        path.with_suffix(".mo").write_bytes(compiled(path))
    used, translated = texts_in_code(), dict(translations())
    for text, path in used.items():
        if text not in translated:
            print(f"no French in {path}: {text!r}")
    for text in translated.keys() - used.keys():
        print(f"unused: {text!r}")


if __name__ == "__main__":
    main(sys.argv[1:])
