"""A roll that the GM called for can be corrected at the call, or at the roll itself."""

import pytest

from service.rules.testing import OfflineGame
from tests.support.service import MIRA

BODY_AND_MIND = {"id": "mira", "name": "Mira", "owner": "ana", "attributes": {"body": 3, "mind": 2}, "skills": {}}


@pytest.mark.parametrize(
    ("ruleset", "creation", "called", "corrected"),
    [
        ("chronicle", ("create_hero", MIRA), {"stat": "wits"}, {"stat": "agility", "difficulty": "hard"}),
        ("valoria", ("create_character", BODY_AND_MIND), {"attribute": "mind"}, {"attribute": "body", "difficulty": 3}),
    ],
)
@pytest.mark.parametrize("amended", ["call", "roll"])
def test_an_amendment_of_either_changes_the_roll(ruleset, creation, called, corrected, amended):
    game = OfflineGame(ruleset)
    game.play(f"{ruleset}.{creation[0]}", **creation[1])
    acts = {
        "call": game.play(f"{ruleset}.call_roll", character="mira", **called),
        "roll": game.play(f"{ruleset}.roll", "ana", character="mira", **called),
    }

    game.play("amend", act=acts[amended]["number"], command=acts[amended]["command"] | corrected)

    events = game.acts(history="corrected")[acts["roll"]["number"] - 1]["events"]
    (rolled,) = (event for event in events if event["type"] == f"{ruleset}.rolled")
    assert len(rolled["faces"]) > len(acts["roll"]["draws"][0]["faces"])
    assert {event["difficulty"] for event in events if "difficulty" in event} == {corrected["difficulty"]}
    assert game.state()["prompts"] == []
