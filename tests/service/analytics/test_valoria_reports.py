"""What a designer reads about Valoria's magic and enemies."""

from projections.views import ANY_GM
from service.analytics.reports import DICE, FIGHTS, MAGIC, run_report
from service.analytics.scope import Scope
from service.store.lineage import CountedGame
from service.store.reports import Filters
from tests.rulesets.valoria.play import PASS, Table


async def rows(studio, table, report, columns, **filters):
    scope, found = Scope([CountedGame(await studio.store(table), "valoria", table.head)], ANY_GM), []
    await run_report(studio.database, report, scope, Filters(**filters), found.append)
    return sorted(tuple(getattr(row, name) for name in columns.split()) for row in found)


async def test_spells_are_counted_by_suit_means_and_result(studio):
    table = Table()
    mira = table.character("mira", traditions=["clubs"], holding=["2C", "5C", "7H"], items=["scroll_of_thunder"])
    witch = table.foe("witch", body=9, traditions=["clubs"], holding=["3C"])
    mira.casts("7H", by="gm", accept=True)
    mira.casts("5C", target=witch)
    witch.does("counterspell", by="gm", card="3C", dice=PASS, opposing_dice=[2, 2, 2])
    mira.does("use_item", by="gm", item="scroll_of_thunder", target=witch, accept=True)
    table.undo(mira.casts("2C", target=witch))

    assert await rows(studio, table, MAGIC, "school link outcome casts price_paid price_deferred") == [
        ("clubs", "card", "countered", 1, 0, 0),
        ("clubs", "item", "worked", 1, 0, 0),
        ("hearts", "card", "worked", 1, 0, 0),
    ]


async def test_enemies_are_counted_by_entry_with_blows_outside_a_fight(studio):
    table = Table()
    table.does("add_enemy", id="grug", bestiary="ogre", name="Grug")
    table.play("reveal", act=table.does("add_enemy", bestiary="ogre", visibility="blind").number)
    table.does("take_wounds", character="grug", amount=3)
    table.does("start_fight")
    table.does("take_wounds", character="grug", amount=2)
    table.does("add_enemy", id="snag", bestiary="goblin")
    table.does("take_wounds", character="snag", amount=1)

    columns = "fights met damage_to_enemy"
    by_name = [("Goblin", 0, 0, 1), ("Grug", 1, 1, 5), ("Ogre", 1, 1, 0)]
    assert await rows(studio, table, FIGHTS, f"enemy {columns}") == by_name
    by_entry = [("goblin", 0, 0, 1), ("ogre", 1, 2, 5)]
    assert await rows(studio, table, FIGHTS, f"bestiary {columns}", by_entry=True) == by_entry


async def test_the_other_sides_entered_dice_are_in_the_dice_report(studio):
    table = Table()
    table.character("mira").does("attack", by="gm", target=table.foe("snag", body=2), opposing_dice=[1, 1])

    assert await rows(studio, table, DICE, "member source dice") == [("gm", "entered", 2), ("gm", "server", 3)]
