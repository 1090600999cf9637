from pathlib import Path

from tests.rulesets.chronicle.bestiary import BESTIARY

PAGE = (Path(__file__).parents[3] / "docs/rules/chronicle.md").read_text()


def test_the_measured_table_is_of_the_present_bestiary():
    rows = [f"| `{id_}` | {one.tier} | {one.hp} | {one.armour} | {one.damage} |" for id_, one in BESTIARY.items()]

    assert [row for row in rows if row not in PAGE] == []
