"""Installed with nothing but what it declares, and run away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.browser.player import THEM, US, Player
from tests.browser.serving import Served
from tests.samples import DATA

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git_url(source):
    """pip builds the wheel from a clone, so this also proves the wheel."""
    assert shutil.which("git"), "installing from a git URL needs git"
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for step in (["init"], ["add", "."], [*who, "commit", "-m", "All"]):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


def test_it_scores_imports_a_workbook_prints_and_opens(browser, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source = tmp_path / "source"
    for folder in ("scorekeeper", "assets"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python")
    run(*pip, "install", "--no-compile", git_url(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    command, example = scripts / "scorekeeper", DATA / "example.json"

    scored = json.loads(run(command, "score", "--json", example, cwd=tmp_path))
    assert scored["totals"] == [2825, 2550]
    run(command, "sheet", example, "--lang", "fr", "-o", "sheet.pdf", cwd=tmp_path)
    assert "Couronnement" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()

    run(command, "import", DATA / "imports" / "log.xlsx", "--data", "log", cwd=tmp_path)
    assert "Mamie" in run(command, "stats", "--data", "log", cwd=tmp_path)

    run(command, "import", example, "--data", "data", cwd=tmp_path)
    with (
        Served(tmp_path / "data", command=[command], cwd=tmp_path) as app,
        Player.on(browser, locale="fr-FR") as player,
    ):
        statuses = []
        player.page.on("response", lambda response: statuses.append(response.status))
        player.open(app.url).sees_totals({US: "2\u202f825", THEM: "2\u202f550"})
        player.sees("manche 3")
        icon = player.page.evaluate("document.querySelector('link[rel=icon]').href")
        assert player.page.request.get(icon).body().startswith(b"\x89PNG")
        assert any(url.endswith("Roboto-Bold.ttf") for url in player.requests)
        assert set(statuses) == {200}
