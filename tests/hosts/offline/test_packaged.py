"""`flet build` itself needs Flutter. These check what it would be given."""

import tomllib
from pathlib import Path

import flet as ft

from scorekeeper.cli.system import data_folder as command_line_folder
from scorekeeper.hosts.packaged.main import data_folder

ROOT = Path(__file__).parents[3]


def test_the_settings_name_the_entry_point_and_it_has_our_icon():
    app = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["flet"]["app"]
    assert (ROOT / app["path"] / f"{app['module']}.py").is_file()
    icon = (ROOT / app["path"] / "assets" / "icon.png").read_bytes()
    assert icon == (ROOT / "assets" / "icons" / "icon-512.png").read_bytes()


def test_a_phone_keeps_games_in_the_folder_that_it_gives_the_app(monkeypatch, tmp_path):
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))
    assert data_folder(ft.PagePlatform.ANDROID) == tmp_path


def test_a_computer_shares_its_games_with_the_command_line(monkeypatch):
    assert data_folder(ft.PagePlatform.LINUX) == command_line_folder(None)
    monkeypatch.delenv("SCOREKEEPER_DATA")
    assert data_folder(ft.PagePlatform.LINUX) == command_line_folder(None)
