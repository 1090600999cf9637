"""What a ruling says of tracks."""

import pytest

from tests.rulesets.freeform.play import Table


def test_a_plan_tells_where_a_character_now_goes_down():
    table = Table(down_at_zero="hp")
    roll = table.rolls("15", "ogre")
    first, second = table.adjusts("mira", lose=roll), table.adjusts("mira", amount=-9)

    assert f"Mira now goes down in act {first}, not in act {second}." in table.amend(roll, expression="25")["text"]


@pytest.mark.parametrize(
    ("total", "way", "words"), [(1, "lose", "loses 1 from slots"), (2, "gain", "gains 2 in slots")]
)
def test_a_track_that_is_not_health_takes_no_hits_and_is_no_plural(table, total, way, words):
    table.does("edit_character", character="oren", tracks={"slots": {"value": 3}})
    act = table.adjusts("oren", track="slots", **{way: table.rolls(str(total))})

    assert table.acts()[-1]["text"].startswith(f"Oren {words}, by the roll")
    assert f"Oren no longer {words} in act {act}." in table.preview("undo", acts=[act])["text"]
