"""Keeps the catalogues in step with the code.

python -m tests.tools.catalogues

compiles each `scorekeeper/locale/LANGUAGE.po`, and lists the texts that have no translation and
the translations that have no text.
"""

import ast
import io
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

PACKAGE = Path(__file__).parents[2] / "scorekeeper"
CATALOGUES = sorted((PACKAGE / "locale").glob("*.po"))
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
        return read_po(file, locale=path.stem, abort_invalid=True)


def translations(path):
    """Each text of a catalogue, and its translation."""
    return {message.id: message.string for message in read(path) if message.id}


def compiled(path):
    output = io.BytesIO()
    write_mo(output, read(path))
    return output.getvalue()


def main():
    used = texts_in_code()
    for path in CATALOGUES:
        path.with_suffix(".mo").write_bytes(compiled(path))
        translated = translations(path)
        for text, source in used.items():
            if text not in translated:
                print(f"{path.name} lacks, from {source}: {text!r}")
        for text in translated.keys() - used.keys():
            print(f"{path.name} does not need: {text!r}")


if __name__ == "__main__":
    main()
