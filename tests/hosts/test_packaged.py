"""`flet build` itself needs Flutter. These check what it would be given."""

import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import flet as ft
import font_roboto
import pytest
import reportlab
from packaging.requirements import Requirement

import scorekeeper
from scorekeeper.cli.system import data_folder as command_line_folder
from scorekeeper.hosts.packaged.main import data_folder

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
# The compiled packages that Flet builds for phones, and the pydantic that goes with that core.
MOBILE = ["pydantic-core==2.47.0", "pydantic==2.14.0a1", "msgpack==1.1.2", "pillow==12.2.0"]
FROM_A_ZIP = """
import reportlab, font_roboto, scorekeeper
from scorekeeper.scoring.presets import CLASSIC
from scorekeeper.sheets import blank_sheet
from scorekeeper.ui.widgets.drawings import drawing
import scorekeeper.hosts.packaged.main

assert all(".zip" in one.__file__ for one in (reportlab, font_roboto, scorekeeper))
assert "<svg" in drawing("stone").src
assert scorekeeper.translator("fr")("Back") == "Retour"
assert b"Roboto-Bold" in blank_sheet(CLASSIC, language="fr", fillable=True).pdf
"""


def test_the_settings_name_the_entry_point_and_it_has_our_icon():
    app = PROJECT["tool"]["flet"]["app"]
    assert (ROOT / app["path"] / f"{app['module']}.py").is_file()
    icon = (ROOT / app["path"] / "assets" / "icon.png").read_bytes()
    assert icon == (ROOT / "assets" / "icons" / "icon-512.png").read_bytes()


def test_a_package_has_the_app_s_version():
    assert PROJECT["project"]["version"] == scorekeeper.__version__


def test_a_phone_keeps_games_in_the_folder_that_it_gives_the_app(monkeypatch, tmp_path):
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))
    assert data_folder(ft.PagePlatform.ANDROID) == tmp_path


def test_a_computer_shares_its_games_with_the_command_line(monkeypatch):
    assert data_folder(ft.PagePlatform.LINUX) == command_line_folder(None)
    monkeypatch.delenv("SCOREKEEPER_DATA")
    assert data_folder(ft.PagePlatform.LINUX) == command_line_folder(None)


@pytest.mark.slow
def test_drawings_catalogues_and_fonts_are_found_in_a_zip_as_on_android(tmp_path):
    folders = {
        "scorekeeper": ROOT / "scorekeeper",
        "scorekeeper/assets": ROOT / "assets",
        **{one.__name__: Path(one.__file__).parent for one in (font_roboto, reportlab)},
    }
    with zipfile.ZipFile(tmp_path / "packages.zip", "w") as archive:
        for name, folder in folders.items():
            for path in folder.rglob("*"):
                if path.is_file() and "__pycache__" not in path.parts:
                    archive.write(path, f"{name}/{path.relative_to(folder).as_posix()}")
    paths = {**os.environ, "PYTHONPATH": archive.filename}
    subprocess.run([sys.executable, "-c", FROM_A_ZIP], cwd=tmp_path, env=paths, check=True)


def needed_on(system):
    listed = map(Requirement, PROJECT["project"]["dependencies"])
    wanted = [
        one for one in listed if not one.marker or one.marker.evaluate({"platform_system": system})
    ]
    return {one.name: one.specifier for one in wanted}


def test_only_what_we_use_privately_is_pinned_and_the_tested_versions_are_allowed():
    lines = (ROOT / ".ci" / "constraints.txt").read_text("utf-8").splitlines()
    tested = dict(line.split("==") for line in lines if line and not line.startswith("#"))
    for name, versions in needed_on("Linux").items():
        assert ("==" in str(versions)) == name.startswith(("flet", "manimgx-fonts")), name
        assert name == "pip" or tested[name] in versions


@pytest.mark.slow
def test_a_phone_s_dependencies_resolve_as_wheels_at_the_versions_built_for_phones(tmp_path):
    """PyPI has no wheel for a phone, so this computer's stand in for the compiled ones."""
    needed = needed_on("Android")
    assert needed == needed_on("iOS")
    sources = ",".join(PROJECT["tool"]["flet"]["source_packages"])
    pip = [sys.executable, "-m", "pip", "download", "-q", "--dest", tmp_path]
    wanted = [f"{name}{versions}" for name, versions in needed.items()]
    only_wheels = ["--only-binary=:all:", f"--no-binary={sources}"]
    subprocess.run([*pip, *only_wheels, *wanted, *MOBILE], check=True)
    wheels = (one.name for one in tmp_path.glob("*.whl"))
    compiled = {name.split("-")[0].lower() for name in wheels if "none-any" not in name}
    # These two also have a wheel in pure Python.
    assert compiled - {"chardet", "charset_normalizer"} == {"pydantic_core", "msgpack", "pillow"}
