"""What reports say of a freeform game, and to whom."""

from tests.rulesets.freeform.play import Table
from tests.rulesets.freeform.test_secrets import LARGE, SMALL, evening


async def test_tracks_are_resources_and_named_rolls_credit_a_fights_damage(studio):
    table = Table()
    table.adjusts("ogre", lose=table.rolls("8"))
    table.fight("mira", "ogre")
    table.adjusts("ogre", lose=table.rolls("8"))
    table.adjusts("mira", lose=table.rolls("25", "ogre"))
    table.adjusts("mira", amount=23)
    game = await studio.store(table)

    (fight,) = studio.rows("fights", game, "gm")
    columns = ("enemy", "fights", "damage_to_enemy", "damage_to_heroes", "heroes_down")
    assert [fight[name] for name in columns] == ["Ogre", 1, 16, 20, 1]
    flows = [
        (row["resource"], row["cause"], row["gained"], row["spent"]) for row in studio.rows("resources", game, "ana")
    ]
    assert sorted(flows) == [("hp", "declared", 20, 0), ("hp", "roll", 0, 20)]


async def test_no_report_tells_a_player_of_a_monsters_numbers(studio):
    games = [await studio.store(evening(**one)) for one in (SMALL, LARGE)]

    for report in ("dice", "outcomes", "resources", "fights", "rulings"):
        small, large = (studio.rows(report, game, "ana") for game in games)
        assert small == large, report
