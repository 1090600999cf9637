"""What a player cannot help themselves to."""

import pytest

from service.rules.testing import refused
from tests.rulesets.chronicle.play import Table, new_hero
from tests.support.marks import rule

ROPE = {"dice": 2, "reason": "a good rope"}


def bond_to(character, text="Dear to me"):
    return {"text": text, "character": character}


@rule("C23", "C24")
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("cast", {"link": "sight", "spell": "lash", "target": "ogre", "dice": [1, 1, 1, 1], "accept": True}),
        ("use_item", {"item": "bandages", "target": "oren"}),
        ("use_talent", {"talent": "pep_talk", "target": "oren"}),
    ],
)
def test_sitting_out_a_fight_earns_no_endless_turn(table, command, fields):
    talent = {"name": "Pep talk", "kind": "quick", "heals": 1}
    mira = table.hero(school="the_tithe", items=["bandages"] * 2, talents=[talent])
    table.hero("oren", hp=5), table.enemy()
    table.does("start_fight", characters=["Oren", "ogre"])
    assert (table.combat["heroes"], table.combat["enemies"]) == (["oren"], ["ogre"])

    mira.does(command, **fields)

    assert table.combat["heroes"] == ["oren", "mira"]
    with refused("turn_used"):
        mira.does(command, **fields)


@rule("C4")
def test_helping_from_outside_a_fight_takes_a_turn_in_it(table):
    mira, oren = table.hero(), table.hero("oren")
    table.does("start_fight", characters=["oren"])
    mira.does("offer_help", to="oren")
    with refused("not_in_secret"):
        oren.does("roll", stat="wits", helpers=["mira"], visibility="private")

    assert oren.scores(2, stat="wits").dice == 4
    with refused("turn_used"):
        mira.does("offer_help", to="oren")


def test_a_hero_outside_a_fight_can_see_to_themselves_and_stay_out(table):
    mira, _ = table.hero(hp=5, items=["bandages"], school="the_tithe"), table.enemy()
    table.does("start_fight", characters=[table.hero("oren").id])

    mira.does("use_item", item="bandages")
    mira.casts(0, target="ogre", effect="Find its lair")

    assert (mira.hp, table.combat["heroes"]) == (8, ["oren"])


@rule("C12")
def test_two_bonds_with_one_person_pay_once(table):
    oren, mira = table.hero("oren"), table.hero(bonds=[bond_to("oren"), bond_to("oren", "Dearer still")])

    oren.does("take_damage", amount=1)

    assert mira.luck == 1


@rule("C12", "C15")
def test_a_player_cannot_bond_with_everyone_in_harms_way(table):
    mira, _, _ = table.hero(bonds=[bond_to("Oren")]), table.hero("oren"), table.enemy()
    three = [bond_to("oren"), {"text": "My aunt"}, {"text": "My dog"}]
    with refused("gm_only"):
        mira.does("edit_sheet", bonds=three)
    mira.gets("edit_sheet", bonds=three)
    table.does("start_fight")

    mira.does("edit_sheet", bonds=[bond_to("oren", "In other words"), *three[1:]])
    with refused("gm_only"):
        mira.does("edit_sheet", bonds=[bond_to("ogre")])

    table.does("end_fight")
    mira.does("edit_sheet", bonds=[bond_to("ogre")])
    assert mira.bonds == [bond_to("ogre")]


@rule("C33")
def test_a_gift_neither_copies_nor_spoils_what_the_taker_has(table):
    mira, oren = table.hero(items=["dagger", "potion"]), table.hero("oren", items=["potion"])
    given = oren.gets("give_item", item={"kind": "weapon", "name": "Dagger", "damage": 9}, reason="an heirloom")
    mira.does("reword", old="potion", new="Ditchwater")

    mira.does("remove_item", item="potion", to="oren")

    assert given["text"] == "Oren gets Dagger: an heirloom."
    assert (oren.count("potion"), oren.items["potion"]["item"]["name"]) == (2, "Healing potion")
    for giver, taker in ((mira, oren), (oren, mira)):
        with refused("id_taken"):
            giver.does("remove_item", item="dagger", to=taker.id)


@rule("C2", "C37")
def test_the_table_hears_of_the_dice_that_a_player_claims(table):
    mira = table.hero(school="the_tithe")

    assert "(5 dice, with +2 dice for a good rope)" in mira.scores(2, stat="wits", modifier=ROPE)["text"]
    assert '(7 dice, with +3 dice for the link "A deal")' in mira.casts(2, link="deal")["text"]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("roll", {"character": "mira", "stat": "wits", "modifier": ROPE}),
        ("roll", {"character": "mira", "stat": "wits", "difficulty": "easy"}),
        ("attack", {"character": "mira", "enemy": "ogre", "difficulty": "easy"}),
        ("rest", {"character": "mira"}),
        ("create_hero", new_hero(id="twin", name="Twin", owner="ana")),
    ],
)
def test_a_wary_table_leaves_favours_to_the_gm(command, fields):
    table = Table(settings={"trust_players": False})
    table.created(), table.enemy()
    with refused("gm_only", 403):
        table.does(command, by="ana", **fields)
    table.preview(f"chronicle.{command}", "gm", **fields)

    table.play("change_settings", settings={"trust_players": True})

    assert table.does(command, by="ana", **fields)["events"]


@rule("C1")
def test_a_call_grants_its_dice_once_and_a_ruling_can_take_them_back():
    table = Table(settings={"trust_players": False})
    mira = table.hero()
    call = mira.gets("call_roll", stat="wits", difficulty="easy", modifier=ROPE)
    assert table.prompt("roll")["text"] == "Mira, roll Wits (easy, +2 dice)."

    assert mira.rolls("wits", [1, 2, 3, 4, 6], modifier=ROPE).outcome == "success"

    table.play("amend", act=call.number, command=call["command"] | {"modifier": None})
    assert mira.luck == 1
