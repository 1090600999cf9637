"""The ruleset's page says what the code does."""

import json
import re
from pathlib import Path

from service.rules.testing import OfflineGame

PAGE = (Path(__file__).parents[3] / "docs/rules/chronicles-rpg.md").read_text()


def test_the_examples_play_and_read_as_quoted():
    game = OfflineGame("chronicles_rpg", players=())
    play, content = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)

    texts = [game.play(**json.loads(line))["text"] for line in play.splitlines()]
    game.play(**json.loads(content))

    assert texts[-3:] == re.findall(r"^> (.*)", PAGE, re.MULTILINE)
    assert "riposte" in game.table.content.abilities


def test_every_setting_and_kind_of_content_is_there():
    table = OfflineGame("chronicles_rpg", players=()).table
    names = {*table.settings.__struct_fields__, *table.content.__struct_fields__} - {"entered_dice"}
    assert [name for name in names if f"`{name}`" not in PAGE] == []
