from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.cli.commands import EXAMPLE, example, in_a_process


def text_of(name="out.pdf"):
    return " ".join(page.extract_text() for page in PdfReader(name).pages)


def short_edge(name="out.pdf"):
    box = PdfReader(name).pages[0].mediabox
    return round(min(box.width, box.height))


def test_a_filled_sheet_holds_each_game(run, saved):
    other = example(sides=[{"players": ["Ana"]}, {"players": ["Bob"]}])
    assert run("sheet", saved({"games": [example(), other]}), "-o", "out.pdf").status == 0
    assert all(word in text_of() for word in ("2,825", "Hugo", "Ana"))


def test_rules_rescore_the_sheet(run):
    run("sheet", EXAMPLE, "-o", "out.pdf", "--rules", "dujardin-points")
    assert "2,525" in text_of()


def test_a_blank_sheet_follows_the_locale_unless_told(run, monkeypatch):
    monkeypatch.setenv("LANG", "fr_CA.UTF-8")
    run("sheet", "-o", "out.pdf")
    assert ("Allonge" in text_of(), short_edge()) == (True, 612)
    run("sheet", "-o", "out.pdf", "--lang", "en", "--paper", "A4", "--race", "1000")
    assert ("Shut-Out" in text_of(), "Extension" in text_of(), short_edge()) == (True, False, 595)


def test_only_a_fillable_sheet_has_fields(run):
    run("sheet", "-o", "two.pdf", "--fillable")
    run("sheet", "-o", "plain.pdf")
    assert PdfReader("two.pdf").get_fields()
    assert not PdfReader("plain.pdf").get_fields()


def test_a_letter_that_the_font_lacks_is_a_warning(run, saved):
    game = example(sides=[{"players": ["Ꮳ"]}, {"players": ["B"]}])
    done = run("sheet", saved(game), "-o", "out.pdf")
    assert (done.status, "Ꮳ" in done.err) == (0, True)


@pytest.mark.parametrize("content", [example(hands=[{"points": [1]}]), {"games": []}])
def test_a_bad_file_leaves_the_old_sheet(run, saved, content):
    Path("out.pdf").write_bytes(b"old")
    assert run("sheet", saved(content), "-o", "out.pdf").status == 1
    assert Path("out.pdf").read_bytes() == b"old"


def test_a_game_keeps_its_own_race(run):
    assert run("sheet", EXAMPLE, "-o", "out.pdf", "--race", "700").status == 2
    assert run("sheet", EXAMPLE, "-o", "out.pdf", "--race", "1000").status == 0


def test_it_never_writes_over_its_input(run, saved):
    game = Path(saved(example()))
    before = game.read_bytes()
    Path("link.pdf").symlink_to(game)
    assert "is the file being read" in run("sheet", game, "-o", "./game.json").err
    assert run("sheet", game, "-o", "link.pdf").status == 1
    with game.open("rb") as redirected:
        assert in_a_process("sheet", "-", "-o", game, stdin=redirected).status == 1
    assert game.read_bytes() == before


def test_it_never_writes_over_a_store(run):
    run("import", EXAMPLE, "--data", "elsewhere")
    (store,) = Path("elsewhere").glob("*.sqlite3")
    assert "belongs to the store" in run("sheet", "-o", store).err
    assert "Léa" in run("list", "--data", "elsewhere").out


def test_a_dash_writes_the_pdf_alone_to_standard_output():
    out = in_a_process("sheet", "-o", "-").out
    assert (out[:4], out.rstrip()[-5:]) == ("%PDF", "%%EOF")


def test_a_blank_sheet_takes_names_a_title_and_a5(run):
    names = ("--names", "Léa & Hugo, Mamie,Zoë", "--title", "Noël")
    assert run("sheet", "-o", "out.pdf", *names, "--paper", "A5").status == 0
    assert all(word in text_of() for word in ("Léa & Hugo", "Mamie", "Zoë", "Noël"))
    assert short_edge() == 420
    assert "at most one name" in run("sheet", "-o", "out.pdf", *names, "--sides", "2").err
    assert run("sheet", EXAMPLE, "-o", "out.pdf", *names).status == 2


def test_too_large_a_form_is_refused_with_its_limit(run, saved):
    games = [example(id=str(number)) for number in range(100)]
    done = run("sheet", saved({"games": games}), "-o", "out.pdf", "--fillable")
    assert (done.status, "at most 500 hands" in done.err) == (1, True)
    assert not Path("out.pdf").exists()


def test_the_memo_is_one_page_for_the_box_and_takes_no_game(run):
    assert run("sheet", "--memo", "--rules", "parker-brothers", "-o", "memo.pdf").status == 0
    (page,) = PdfReader("memo.pdf").pages
    assert "Parker Brothers" in page.extract_text()
    assert run("sheet", EXAMPLE, "--memo", "-o", "memo.pdf").status == 2
