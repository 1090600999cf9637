"""The manual's examples play, and say what it says they do."""

import json
import re
from pathlib import Path

from tests.rulesets.chronicle.bestiary import BESTIARY
from tests.rulesets.chronicle.play import Table

PAGE = (Path(__file__).parents[3] / "docs/rules/chronicle.md").read_text()


def test_the_examples_play_and_read_as_quoted():
    table = Table(players=())
    fight, house_rules, content = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    quoted = " ".join(re.findall(r"^> (.*)", PAGE, re.MULTILINE))

    texts = [table.play(**json.loads(line))["text"] for line in fight.splitlines()]
    table.play(**json.loads(house_rules))
    table.play(**json.loads(content))

    assert " ".join(texts[-3:]) == quoted
    assert table.state()["settings"]["success_on"] == 4
    assert "harpoon" in table.table.content.items


def test_the_measured_table_is_of_the_present_bestiary():
    rows = [f"| `{id_}` | {one.tier} | {one.hp} | {one.armour} | {one.damage} |" for id_, one in BESTIARY.items()]

    assert [row for row in rows if row not in PAGE] == []
