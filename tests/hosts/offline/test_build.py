"""What can be told of a build without a browser. See also tests/browser/test_offline.py."""

import io
import json
import os
import re
import sys
from importlib import metadata

import pytest
from fontTools.ttLib import TTFont

from scorekeeper.flet_private.web_client import ICON_FONT
from scorekeeper.games.failure import Failure
from scorekeeper.hosts import shell
from scorekeeper.hosts.offline import bytecode, contents, site
from scorekeeper.hosts.offline.build import build_web, site_root
from scorekeeper.hosts.offline.destination import publish
from scorekeeper.hosts.offline.files import packed, read_folder, zipped

BUNDLED = [*contents.START, *(name for bundle in contents.BUNDLES.values() for name in bundle)]


@pytest.mark.parametrize(
    ("given", "root"),
    [
        (None, "./"),
        ("", "/"),
        ("/", "/"),
        ("scores", "/scores/"),
        ("/a//b", "/a/b/"),
        ("https://example.org/scores/", "/scores/"),
        ('/été "1"', "/%C3%A9t%C3%A9%20%221%22/"),
    ],
)
def test_a_base_url_as_people_type_it(given, root):
    assert site_root(given) == root


@pytest.mark.parametrize("given", ["/a?b", "/a#b", "../a", "C:/Program Files/Git/scores"])
def test_a_base_url_that_is_no_path_is_refused(given):
    with pytest.raises(Failure, match="--base-url"):
        site_root(given)


@pytest.mark.slow
def test_with_no_registry_the_build_says_so_and_keeps_the_earlier_one(tmp_path, monkeypatch):
    publish({"index.html": b"earlier"}, tmp_path / "site")
    before = read_folder(tmp_path / "site")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    with pytest.raises(Failure, match="pip could not download pydantic-core"):
        build_web(tmp_path / "site", None, lambda step: None)
    assert read_folder(tmp_path / "site") == before


def test_a_node_that_cannot_compile_is_named(tmp_path):
    with pytest.raises(bytecode.Unavailable, match="node"):
        bytecode.compiled({"app": {"a.py": b""}}, pyodide=tmp_path)


def test_a_change_to_the_app_renames_its_folder_alone():
    def paths(app):
        folders = site.Folders({}, {"flutter.js": b"f"}, {"pyodide.mjs": b"p"}, {"page.js": app})
        return set(site.assemble(folders, "./"))

    assert [path[:4] for path in paths(b"2") - paths(b"1")] == ["app-"]


def test_archives_do_not_depend_on_the_order_of_their_files():
    one, other = {"a": b"1", "b": b"2"}, {"b": b"2", "a": b"1"}
    assert (packed(one), zipped(one)) == (packed(other), zipped(other))


def test_the_manifest_names_icons_that_are_in_the_site():
    files = site.assemble(site.Folders({}, dict.fromkeys(shell.files(), b""), {}, {}), "./")
    icons = json.loads(files["manifest.json"])["icons"]
    assert {icon["src"] for icon in icons} <= set(files)
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}


def test_the_browser_gets_the_app_but_not_the_server():
    files = contents.application()
    assert {"scorekeeper/ui/app.py", "scorekeeper/assets/drawings/stone.svg"} <= set(files)
    assert any(name.endswith(".mo") for name in files)
    assert not [name for name in files if "/server/" in name or name.endswith(".pyc")]


def test_each_bundled_package_has_its_licence():
    shipped = contents.licences([contents.installed(*BUNDLED)])
    wanted = {f"licences/{name.replace('-', '_')}.txt" for name in BUNDLED if name != "flet"}
    assert wanted <= set(shipped)
    assert b"\nflet\n" in shipped["licences/flutter.txt"]


def test_icons_are_found_however_the_code_names_them():
    code = {"a.py": b"ft.Icons.UNDO, icons.REDO, NOT_AN_ICON", "b.txt": b"ft.Icons.MENU"}
    assert contents.icons_in(code) == {"UNDO", "REDO"}


@pytest.mark.slow
def test_the_icon_font_keeps_the_icons_in_use_and_few_others():
    font = contents.flutter({"EMOJI_EVENTS"})[ICON_FONT]
    characters = TTFont(io.BytesIO(font)).getBestCmap()
    assert 0xE22C in characters
    assert len(font) < 50_000


def test_a_font_that_its_package_no_longer_has_is_done_without(monkeypatch):
    emoji, *others = shell.EXTRA_FONTS
    monkeypatch.setattr(shell, "EXTRA_FONTS", [emoji._replace(file="renamed.ttf"), *others])
    assert list(shell.font_files()) == [font.web_name for font in others]


def test_docstrings_go_and_line_numbers_stay():
    source = 'class A:\n    """Long,\n    é."""  # kept\n    x = """text"""\n'
    shortened = contents.slimmed({"a.py": source.encode()})["a.py"].decode()
    assert shortened == 'class A:\n    "."  # kept\n\n    x = """text"""\n'


def test_every_library_that_the_browser_s_code_imports_is_in_the_site():
    sources = [one for name, one in contents.application().items() if name.endswith(".py")]
    statement = r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )"
    found = re.findall(statement, b"\n".join(sources).decode(), re.MULTILINE)
    shipped = {file.parts[0] for name in BUNDLED for file in metadata.files(name)}
    missing = {"".join(pair) for pair in found} - shipped - sys.stdlib_module_names
    # Pyodide brings itself, and only a computer runs the code that needs the others.
    assert missing == {"scorekeeper", "pyodide", "flet_desktop", "platformdirs"}
