"""How the `fights` report counts enemies that come in groups, or that fall twice."""

import pytest

from service.rules.testing import OfflineGame
from tests.rulesets.freeform.play import Table


def counts(studio, game, columns, by="gm", **params):
    return [tuple(row[name] for name in columns.split()) for row in studio.rows("fights", game, by, **params)]


@pytest.mark.parametrize("ruleset", ["chronicle", "valoria", "chronicles_rpg"])
async def test_numbered_enemies_from_the_bestiary_share_a_row(studio, ruleset):
    table = OfflineGame(ruleset)
    entry, beast = next(iter(table.table.content.bestiary.items()))
    table.play(f"{ruleset}.add_enemy", bestiary=entry, count=2)
    table.play("reveal", act=table.play(f"{ruleset}.add_enemy", bestiary=entry, visibility="blind")["number"])
    table.play(f"{ruleset}.add_enemy", bestiary=entry, name="Sentry", count=2)
    table.play(f"{ruleset}.start_fight")
    # There an enemy is met once it has had a turn.
    for _ in range(4 if ruleset == "chronicles_rpg" else 0):
        table.play("chronicles_rpg.end_turn")
    game = await studio.store(table)

    for by in ("gm", "ana"):
        assert set(counts(studio, game, "enemy fights met", by)) == {(beast.name, 1, 3), ("Sentry", 1, 2)}


async def test_only_a_number_that_the_server_gave_is_left_off(studio):
    table = Table()
    table.does("add_enemy", id="typed", name="Ogre 9")
    table.does("add_enemy", id="unit", name="Unit 7", count=3)
    table.does("edit_character", character="unit-3", name="Unit 7 the Bold")
    table.fight("ogre", "typed", "unit-1", "unit-2", "unit-3")

    rows = counts(studio, await studio.store(table), "enemy met")

    assert rows == [("Ogre", 1), ("Ogre 9", 1), ("Unit 7", 2), ("Unit 7 the Bold", 1)]


async def test_an_enemy_that_is_healed_and_felled_again_is_defeated_once_for_each_fight(studio):
    table, game, seen = Table(), None, []
    for step in (lambda: None, lambda: table.fight("mira", "ogre"), lambda: table.does("end_fight")) * 2:
        step()
        for level in (0, 5, 0, 5):
            table.adjusts("ogre", to=level)
        game = await studio.store(table, game)
        seen += counts(studio, game, "met defeated")

    assert seen == [(0, 1), (1, 1), (1, 1), (1, 1), (2, 2), (2, 2)]
