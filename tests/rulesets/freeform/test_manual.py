import json
import re
from pathlib import Path

import pytest

from events.messages import type_of
from service.rules.testing import OfflineGame

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/rules/freeform.md").read_text()


@pytest.mark.parametrize("seed", range(3))
def test_the_d20_fight_goes_as_the_page_says(seed):
    game = OfflineGame("freeform", seed=seed, players=("ana", "ben"), settings={"entered_dice": False})

    for line in "".join(re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)).splitlines():
        game.apply(json.loads(line))

    told, sheets = " ".join(act["text"] for act in game.acts()), game.state()["sheets"]
    quotes = [
        " ".join(quote.replace("\n> ", " ")[2:].split()) for quote in re.findall(r"(?:^> .*\n)+", PAGE, re.MULTILINE)
    ]
    assert len(quotes) == 3
    assert [quote for quote in quotes if quote not in told] == []
    assert [sheets[id]["tracks"]["hp"]["value"] for id in ("ogre-1", "ogre-2", "pell")] == [23, 46, 27]
    assert sheets["ogre-2"]["tags"] == {}
    seen = " ".join(act["text"] for act in game.acts("ben"))
    assert re.search(r'The players read "(.*)"', PAGE)[1] in seen
    assert "Oren loses 1 from slots (now 1/2)." in seen


def test_every_command_is_in_the_reference():
    commands = [type_of(kind).partition(".")[2] for kind in OfflineGame("freeform").ruleset.rule_for]

    assert [name for name in commands if f"`{name}`" not in PAGE.partition("## Commands")[2]] == []
