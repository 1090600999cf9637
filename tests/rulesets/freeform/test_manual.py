from pathlib import Path

from events.messages import type_of
from service.rules.testing import OfflineGame

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/rules/freeform.md").read_text()


def test_every_command_is_in_the_reference():
    commands = [type_of(kind).partition(".")[2] for kind in OfflineGame("freeform").ruleset.rule_for]

    assert [name for name in commands if f"`{name}`" not in PAGE.partition("## Commands")[2]] == []
