import pytest

from scorekeeper.text.decoding import decode

TABLE = "Noël chez Mamie;2 parties\r\nInès;Léa\r\n2200;750\r\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
def test_unicode_is_read_with_no_warning(encoding):
    assert decode(TABLE.encode(encoding)) == (TABLE, None)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Windows-1252"), ("mac_roman", "Mac OS Roman"), ("cp850", "DOS 850")],
)
def test_an_old_code_page_is_read_with_a_warning(encoding, name):
    text, warning = decode(TABLE.encode(encoding))
    assert text == TABLE
    assert f"read as {name}" in str(warning)
