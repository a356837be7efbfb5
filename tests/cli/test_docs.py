"""The examples and tables of the manual, run against the product."""

import doctest
import re
from pathlib import Path
from typing import get_args

import pytest

from scorekeeper.games.game import Game, PlayedHand
from scorekeeper.scoring.facts import SideFacts
from scorekeeper.scoring.presets import CLASSIC, PRESETS
from scorekeeper.scoring.problems import Code
from scorekeeper.scoring.rules import BONUSES

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS, FILES, RULES = (
    (DOCS / f"{name}.md").read_text("utf-8")
    for name in ("programmers/commands", "programmers/files", "players/rules")
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


@pytest.fixture
def game_file():
    Path("game.json").write_text(blocks(FILES, "json")[0], "utf-8")


@pytest.mark.parametrize("content", blocks(FILES, "json"), ids=["game", "past game", "archive"])
def test_each_file_shown_is_imported(run, content):
    Path("shown.json").write_text(content, "utf-8")
    assert run("import", "shown.json").out.startswith("Games added: 1.")


@pytest.mark.parametrize("block", blocks(COMMANDS, "console"), ids=lambda text: text.split("\n")[0])
def test_each_command_prints_what_is_shown(run, game_file, block):
    for example in block.split("$ scorekeeper ")[1:]:
        words, _, shown = example.partition("\n")
        assert run(*words.split()).out.strip() == shown.strip()


def test_the_python_example_runs(game_file):
    (block,) = blocks(COMMANDS, "pycon")
    example = doctest.DocTestParser().get_doctest(block, {}, "commands.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_hand_that_compares_the_presets(run, saved, preset):
    hand = {"sides": [{"km": 900}, {"km": 1000}, {"km": 0}], "extension_by": 0}
    game = saved({"sides": [{"players": ["A"]}] * 3, "hands": [hand]})
    totals = run("score", game, "--json", "--rules", preset).lines[0]["totals"]
    assert f"| `{preset}` | {' | '.join(f'{total:,}' for total in totals)} |" in RULES


def test_the_classic_values_are_those_listed():
    for bonus in BONUSES:
        assert re.search(rf"\| `{bonus}` \|.*\| {CLASSIC.value(bonus)} \|", RULES), bonus


def test_every_field_and_code_is_listed():
    fields = [*Game.model_fields, *PlayedHand.model_fields, *SideFacts.model_fields]
    assert [name for name in fields if f"`{name}`" not in FILES] == []
    assert [code for code in get_args(Code) if f"`{code}`" not in RULES] == []
