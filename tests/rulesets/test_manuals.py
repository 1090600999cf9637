"""The manuals of the games whose rules are numbered."""

import re
from pathlib import Path

import pytest

from events.messages import type_of
from service.rules.registry import ruleset_named

ROOT = Path(__file__).parents[2]
RULES = {"chronicle": ("C", 47), "valoria": ("V", 37), "chronicles_rpg": ("P", 78)}


@pytest.mark.parametrize("ruleset", RULES)
def test_every_rule_has_a_test_and_every_rule_and_command_is_documented(ruleset):
    letter, count = RULES[ruleset]
    ids = {f"{letter}{number}" for number in range(1, count + 1)}
    tests = "".join(path.read_text() for path in (ROOT / "tests/rulesets" / ruleset).glob("test_*.py"))
    page = (ROOT / "docs/rules" / f"{ruleset.replace('_', '-')}.md").read_text()

    assert ids - set(re.findall(rf"{letter}\d+", " ".join(re.findall(r"@rule\((.*)\)", tests)))) == set()
    assert ids - set(re.findall(rf"\b{letter}\d+\b", page)) == set()
    commands = [type_of(kind).partition(".")[2] for kind in ruleset_named(ruleset).rule_for]
    assert [name for name in commands if not re.search(rf"\b{name}\b", page)] == []
