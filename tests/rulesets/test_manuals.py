"""The page of each ruleset keeps up with its code."""

import re
from pathlib import Path

import pytest

from events.messages import type_of
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from tests.rulesets.chronicle.bestiary import BESTIARY

ROOT = Path(__file__).parents[2]
RULES = {"chronicle": ("C", 47), "valoria": ("V", 37), "chronicles_rpg": ("P", 78)}


def page_of(ruleset):
    return (ROOT / "docs/rules" / f"{ruleset.replace('_', '-')}.md").read_text()


@pytest.mark.parametrize("ruleset", RULES)
def test_every_numbered_rule_is_tested_and_documented(ruleset):
    letter, count = RULES[ruleset]
    ids = {f"{letter}{number}" for number in range(1, count + 1)}
    tests = "".join(path.read_text() for path in (ROOT / "tests/rulesets" / ruleset).glob("test_*.py"))

    assert ids - set(re.findall(rf"{letter}\d+", " ".join(re.findall(r"@rule\((.*)\)", tests)))) == set()
    assert ids - set(re.findall(rf"\b{letter}\d+\b", page_of(ruleset))) == set()


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_command_setting_and_kind_of_content_is_documented(ruleset):
    game, page = OfflineGame(ruleset, players=()), page_of(ruleset)
    commands = [type_of(kind).partition(".")[2] for kind in game.ruleset.rule_for]
    fields = [*game.table.settings.__struct_fields__, *game.table.content.__struct_fields__]

    assert [name for name in commands if not re.search(rf"\b{name}\b", page)] == []
    assert [name for name in fields if f"`{name}`" not in page] == []


def test_the_measured_table_is_of_the_present_bestiary():
    rows = [f"| `{id_}` | {one.tier} | {one.hp} | {one.armour} | {one.damage} |" for id_, one in BESTIARY.items()]

    assert [row for row in rows if row not in page_of("chronicle")] == []
