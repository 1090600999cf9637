import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import PASS, Character
from tests.support.marks import rule


@rule("V15", "V16")
@pytest.mark.parametrize(
    ("body", "wounds", "penalty"),
    [(3, 3, 0), (3, 4, 1), (3, 5, 2), (2, 2, 0), (2, 3, 1), (2, 4, 2), (1, 2, 0), (1, 3, 2)],
)
def test_cases_8_and_9_only_the_worst_band_of_wounds_costs_dice(table, body, wounds, penalty):
    mira = table.character("mira", body=body, mind=5, reflexes=3, wounds=wounds)

    assert mira.max_wounds == body + 3
    assert mira.pool(attribute="mind") == 5 - penalty
    assert mira.defence_against(table.foe("orc")) == body + 3 - penalty


@rule("V15", "V17", "V18")
def test_case_8_at_the_maximum_a_character_can_do_nothing_until_healed(table):
    mira = table.character("mira", wounds=60, traditions=["hearts"], holding=["2H"])
    assert (mira.wounds, mira.condition) == (6, "incapacitated")

    for command, fields in (
        ("roll", {"attribute": "mind"}),
        ("cast", {"card": "2H"}),
        ("persuade", {"approach": "Plead"}),
    ):
        with refused("incapacitated"):
            mira.does(command, **fields)
    mira.does("heal", by="gm", amount=1)

    assert mira.rolls().pools == [1]


@rule("V17", "V18")
def test_a_new_day_heals_one_wound_of_everyone_alive(table):
    mira, oren = table.character("mira", wounds=6), table.character("oren", wounds=6)
    oren.does("edit_sheet", by="gm", dead=True)

    table.does("start_day")

    assert (mira.wounds, oren.wounds, oren.condition) == (5, 6, "dead")


def test_the_smallest_bodies_in_the_contract_work(table):
    table.does("create_character", by="ana", id="mira", name="Mira", attributes={"body": 2, "mind": 3}, skills={})
    table.does("roll", by="ana", character="mira", attribute="body")
    table.does("take_wounds", by="ana", character="mira", amount=2)
    table.does("start_day")

    sheet = table.state("ana")["sheets"]["mira"]
    assert [sheet[name] for name in ("owner", "wounds", "max_wounds", "hand_size", "hand")] == ["ana", 1, 5, 0, []]


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"attributes": {"body": 3, "mind": 3}}, "over_budget"),
        ({"skills": {"Melee": 3}}, "over_budget"),
        ({"skills": {"Melee": 2, "Lore": 2, "Charm": 2}}, "over_budget"),
        ({"items": ["plate"]}, "gm_only"),
        ({"owner": "ben"}, "gm_only"),
    ],
)
def test_a_player_keeps_to_the_budget_and_the_gm_need_not(table, sheet, code):
    sheet = {"id": "mira", "name": "Mira", "attributes": {"body": 2, "mind": 3}} | sheet

    with refused(code):
        table.does("create_character", by="ana", **sheet)
    assert table.does("create_character", **sheet).one("character_created")["character"] == "mira"


@pytest.mark.parametrize(
    "sheet",
    [
        {"attributes": {"body": 2}},
        {"attributes": {"body": 2, "mind": 2, "luck": 1}},
        {"attributes": {"body": 2, "Body": 1, "mind": 2}},
        {"skills": {"lore": 1, "Lore": 1}},
        {"traditions": ["clubs", "Clubs"]},
        {"traditions": ["clubs", "hearts", "spades"]},
    ],
)
def test_a_misshapen_sheet_is_refused(table, sheet):
    with refused(status=422):
        table.does("create_character", **{"id": "mira", "name": "Mira", "attributes": {"body": 2, "mind": 3}} | sheet)


def test_a_game_may_add_an_attribute(table):
    mira = table.character("mira")
    table.play("define_content", content={"attributes": {"spirit": {"name": "Spirit"}}})

    assert mira.pool(attribute="Spirit") == 1
    mira.does("edit_sheet", by="gm", attributes={"spirit": 4})
    assert mira.pool(attribute="spirit") == 4


@rule("V15")
def test_the_gm_sets_any_number_and_the_maximum_follows_body(table):
    mira = table.character("mira", wounds=5, lore=1)

    with refused("gm_only"):
        mira.does("edit_sheet", wounds=0)
    mira.does("edit_sheet", by="gm", max_wounds=10, movement=7, skills={"lore": 0, "Cooking": 4})
    mira.does("edit_sheet", by="gm", adjust={"attributes": {"body": -9}, "wounds": 1, "skills": {"cooking": -1}})

    assert (mira.attributes["body"], mira.max_wounds, mira.wounds, mira.condition) == (1, 8, 6, "serious")
    assert (mira.movement, mira.skills) == (7, {"Cooking": 3})


def test_every_creature_of_the_bestiary_can_be_added_and_can_attack(table):
    mira = table.character("mira", body=20)
    for entry, creature in table.table.content.bestiary.items():
        table.does("add_enemy", id=entry, bestiary=creature.name.upper())
        enemy = Character(table, entry)

        assert enemy.attacks(mira).one("attacked")["weapon"] != "unarmed"
        assert bool(enemy.hand) == bool(creature.traditions)


def test_an_enemy_is_written_out_or_varied_from_the_bestiary(table):
    table.does("add_enemy", id="rat", name="Rat", attributes={"body": 1, "mind": 1})
    table.does("add_enemy", id="boss", bestiary="goblin", name="Boss", attributes={"body": 4})

    assert (Character(table, "rat").side, Character(table, "boss").attributes) == ("foes", {"body": 4, "mind": 1})
    with refused(status=422):
        table.does("add_enemy", id="nothing")


@rule("V12", "V18")
def test_a_potion_takes_the_action_heals_and_is_gone(table):
    mira, oren = table.character("mira", items=["healing_potion"] * 2), table.character("oren", wounds=3)
    table.fight(mira, oren)

    mira.does("use_item", item="Healing potion", target=oren)

    assert (oren.wounds, len(mira.items)) == (1, 1)
    with refused("action_used"):
        mira.does("use_item", item="healing_potion")


@rule("V12")
def test_an_item_must_be_held_and_its_charges_are_counted(table):
    mira = table.character("mira")
    with refused("unknown_name"):
        mira.does("use_item", item="Flares")
    mira.does("give_item", by="gm", item={"kind": "gear", "name": "Flares", "charges": 1})

    assert "red light" in mira.does("use_item", item="flares", effect="red light").text
    with refused("item_spent"):
        mira.does("use_item", item="flares")
    mira.does("set_charges", by="gm", item="flares", charges=3)
    assert mira.does("use_item", item="flares").one("item_used")["charges"] == 2


@rule("V30")
def test_case_17_a_scroll_works_once_for_anyone_with_no_roll(table):
    mira, orc = table.character("mira", items=["scroll_of_thunder"]), table.foe("orc")

    assert (mira.does("use_item", item="Scroll of Thunder", target=orc).draws, orc.wounds) == ([], 3)
    with refused("unknown_name"):
        mira.does("use_item", item="Scroll of Thunder", target=orc)


@rule("V29", "V30")
def test_case_17_a_wand_is_rolled_once_a_day_and_spent_even_on_a_failure(table):
    mira, orc = table.character("mira", traditions=["clubs", "hearts"], items=["wand_of_fire_darts"]), table.foe("orc")
    zap = {"item": "wand_of_fire_darts", "target": orc}

    assert mira.does("use_item", dice=[2, 2, 2], **zap).outcome == "failure"
    with refused("item_spent"):
        mira.does("use_item", **zap)
    table.does("start_day")
    mira.does("use_item", dice=PASS, **zap)

    assert orc.wounds == 3


@pytest.mark.parametrize(
    "content",
    [
        {"spells": {"11_of_cups": {"name": "Toast"}}},
        {"wild_magic": {"7": {"name": "Too wild"}}},
        {"items": {"blank": {"kind": "scroll", "name": "Blank", "spell": "red_joker"}}},
    ],
)
def test_content_that_could_never_be_played_is_refused(table, content):
    with refused(status=422):
        table.play("define_content", content=content)
