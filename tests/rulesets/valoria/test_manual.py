import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/rules/valoria.md"


def test_the_example_in_the_manual_plays(table):
    example = re.search(r"```json\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]

    texts = [table.play(**json.loads(line))["text"] for line in example.splitlines()]

    assert texts[4].startswith("Mira plays the 5 of Clubs, casts Fire Dart on Snag and rolls (Mind 3, Magic 2): ")
    assert sorted(table.order) == ["mira", "snag"]
