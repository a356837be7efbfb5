"""The text of a file, or why it has none."""

from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase
from scorekeeper.text.decoding import Decoded, decode

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 2**20

_SIGNATURES = {
    (b"%PDF",): Phrase("a PDF"),
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): Phrase("a ZIP file or an office document"),
    (b"\x1f\x8b",): Phrase("a compressed file"),
    (b"SQLite format",): Phrase("a database"),
    (b"{\\rtf",): Phrase("rich text (RTF)"),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): Phrase("a picture"),
}


def other_kind(content: bytes) -> Phrase | None:
    """What a file is, such as "a picture", if its first bytes show that it is not plain text."""
    if content[8:12] in (b"WEBP", b"heic", b"heix", b"mif1", b"avif"):
        return Phrase("a picture")
    for signatures, kind in _SIGNATURES.items():
        if content.startswith(signatures):
            return kind
    return None


def read_text(content: bytes) -> Decoded:
    """The text of a file. Raises Failure if it is too large, is not text, or is cut off."""
    if len(content) > MAX_BYTES:
        raise Failure("limit", Phrase("A file has at most {limit} MB.", limit=MAX_MEGABYTES))
    if kind := other_kind(content):
        raise Failure("not_json", Phrase("This is {kind}, not a game file or a table.", kind=kind))
    try:
        return decode(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        if error.end == len(error.object):
            raise cut_off(line) from None
        phrase = Phrase("Line {line} is not Unicode text. Save the file as UTF-8.", line=line)
        raise Failure("encoding", phrase) from None


def cut_off(line: int) -> Failure:
    """The failure for a file that ends in the middle of something."""
    phrase = Phrase(
        "The file stops too early, at line {line}: it was cut off, or a closing bracket "
        "is missing.",
        line=line,
    )
    return Failure("cut_off", phrase)
