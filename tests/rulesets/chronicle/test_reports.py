"""Chronicle's spells and fights, as the reports give them over HTTP."""

from service.rules.testing import bot_game
from tests.rulesets.chronicle.play import Table


def rows(service, table, report, columns, by="gm"):
    found = service.copy_of(table).request("GET", f"/analytics/{report}", by).json()["rows"]
    return sorted(tuple(row[column] for column in columns.split()) for row in found)


def test_casts_are_counted_as_they_ended_with_their_prices(service):
    table = Table()
    mira = table.hero(school="the_tithe")
    mira.answers("pay_price", mira.casts(2))
    mira.answers("defer_price", mira.casts(2))
    mira.casts(0, link="touch")
    # With her one Debt open, the Prices that follow are forced.
    mira.answers("spend_luck", mira.casts(0, link="deal"))
    table.undo(mira.casts(2))

    assert rows(service, table, "magic", "school link outcome casts price_paid price_deferred") == [
        ("The Tithe", "deal", "partial", 1, 1, 0),
        ("The Tithe", "sight", "success", 2, 1, 1),
        ("The Tithe", "touch", "miss", 1, 0, 0),
    ]


def test_enemies_of_one_entry_are_summed_for_the_gm_with_blows_before_the_fight(service):
    table = Table()
    mira, grug = table.hero(weapon=3), table.enemy("grug", bestiary="ogre", name="Grug")
    table.play("reveal", act=table.does("add_enemy", bestiary="ogre", visibility="blind").number)
    table.enemy("dog", friendly=True)
    mira.attacks(grug, 3)
    assert rows(service, table, "fights", "damage_to_enemy fights met") == [(8, 0, 0)]

    table.does("start_fight")
    mira.attacks(grug, 3)

    assert rows(service, table, "fights", "enemy damage_to_enemy fights met") == [("Grug", 16, 1, 1), ("Ogre", 0, 1, 1)]
    assert rows(service, table, "fights?by=bestiary", "bestiary damage_to_enemy fights met") == [("ogre", 16, 1, 2)]
    assert rows(service, table, "fights?by=bestiary", "enemy bestiary", "ana") == [("Grug", None), ("Ogre", None)]


def test_a_campaigns_casts_and_damage_are_all_counted(service):
    game = service.copy_of(bot_game("chronicle", 2, 120, thorough=False))
    # The server's dice decide how many of the bot's casts are allowed. This one always is.
    game.play("chronicle.import_hero", id="guest", name="Guest", stats={}, school="the_tithe")
    game.play("chronicle.cast", character="guest", link="sight")
    casts = [act for act in game.acts() if act["command"]["type"] == "chronicle.cast"]
    by_name, by_entry = (game.request("GET", f"/analytics/fights{by}").json()["rows"] for by in ("", "?by=bestiary"))

    assert sum(row["casts"] for row in game.get("/analytics/magic")["rows"]) == len(casts) > 0
    assert sum(row["damage_to_enemy"] for row in by_name) == sum(row["damage_to_enemy"] for row in by_entry)
