"""The ruleset's page says what the code does."""

from pathlib import Path

from service.rules.testing import OfflineGame

PAGE = (Path(__file__).parents[3] / "docs/rules/chronicles-rpg.md").read_text()


def test_every_setting_and_kind_of_content_is_there():
    table = OfflineGame("chronicles_rpg", players=()).table
    names = {*table.settings.__struct_fields__, *table.content.__struct_fields__}
    assert [name for name in names if f"`{name}`" not in PAGE] == []
