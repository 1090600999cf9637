"""Rulings reach results that a GM accepts, under either version of the rules."""

import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, PASS, Table


@pytest.fixture
def table(version):
    return Table(rules_version=version, discard_search=True)


@pytest.fixture
def mira(table):
    return table.character("mira", items=["sword", "wand_of_fire_darts"])


@pytest.fixture
def ogre(table):
    cards = ["5C", "5H", "5S", "2C"]
    return table.foe("ogre", wounds=1, traditions=["clubs"], holding=cards, items=["healing_potion"])


def waivers(table, act):
    return [waiver["code"] for waiver in table.preview("undo", acts=[act.number])["waived"]]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("attack", {"target": "mira", "dice": PASS}),
        ("cast", {"card": "5C", "target": "mira", "dice": PASS}),
        ("imbue_weapon", {"card": "5C"}),
        ("use_item", {"item": "healing_potion"}),
        ("search_discards", {"cards": ["5C", "5H", "5S"], "fetch": "2C"}),
        ("roll", {"attribute": "body"}),
        ("persuade", {"approach": "Intimidate"}),
        ("assist", {"target": "mira"}),
        ("defend", {}),
        ("move", {"spaces": 2}),
    ],
)
def test_the_fallen_do_nothing(table, mira, ogre, command, fields):
    ogre.does("move_card", card="2C", to="discards")
    table.fight(ogre, mira)
    fall = ogre.does("take_wounds", amount=0)
    deed = ogre.does(command, **fields)

    table.amend(fall, amount=5)

    assert (table.status(deed), ogre.condition) == ("moot", "incapacitated")
    assert (mira.wounds, ogre.hand_size, len(ogre.items)) == (0, 3, 1)


def test_what_answered_the_fallen_is_moot_and_its_card_comes_back(table, ogre):
    pell = table.character("pell", traditions=["clubs"], holding=["2C"])
    fall = ogre.does("take_wounds", amount=0)
    ogre.casts("5C", target=pell)
    counter = pell.counters("2C", FAIL)

    table.amend(fall, amount=5)

    assert (table.status(counter), pell.hand, pell.wounds) == ("moot", ["2_of_clubs"], 0)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("leave_fight", {}), ("remove_character", {}), ("edit_sheet", {"away": True}), ("edit_sheet", {"dead": True})],
)
def test_one_who_has_gone_does_nothing(table, mira, ogre, command, fields):
    table.fight(ogre, mira)
    scratch, attack = ogre.does("take_wounds", amount=0), ogre.attacks(mira, PASS, against=[2, 2, 2])

    table.play("amend", act=scratch.number, command={"type": f"valoria.{command}", "character": "ogre"} | fields)

    assert (table.status(attack), mira.wounds) == ("moot", 0)


def test_a_spell_still_lands_when_it_fells_the_one_who_let_it_go_by(table, ogre):
    pell = table.character("pell", traditions=["clubs"], holding=["5C"])
    fall = ogre.does("take_wounds", amount=0)
    pell.casts("5C", [5, 2, 2], target=ogre)
    ogre.attacks(pell, PASS, against=[2, 2, 2])

    table.amend(fall, amount=3)

    assert (ogre.condition, pell.wounds, table.prompts("counterspell")) == ("incapacitated", 0, [])


def test_a_counter_of_a_suit_that_no_longer_follows_is_moot(table, ogre):
    pell = table.character("pell", traditions=["clubs"], holding=["2C"])
    cast, counter = ogre.casts("5C", target=pell), pell.counters("2C", FAIL)

    table.amend(cast, card="5S")

    assert (table.status(counter), pell.hand) == ("moot", ["2_of_clubs"])


def test_a_search_for_a_card_that_never_left_the_hand_costs_nothing(table, mira, ogre):
    cast = ogre.casts("2C", target=mira)
    ogre.does("search_discards", cards=["5C", "5H", "5S"], fetch="2C")

    table.undo(cast)

    assert (ogre.hand_size, ogre.discards) == (4, [])


@pytest.mark.parametrize("version", [2])
@pytest.mark.parametrize(("command", "fields"), [("use_item", {"item": "healing_potion"}), ("cast", {"card": "5H"})])
def test_healing_comes_back_when_its_wound_is_undone(table, mira, ogre, command, fields):
    wound = mira.does("take_wounds", amount=2)
    healing = ogre.does(command, target=mira, **fields)

    table.undo(wound)

    assert (table.status(healing), ogre.hand_size, len(ogre.items)) == ("moot", 4, 1)


@pytest.mark.parametrize("version", [2])
def test_a_damaging_spell_comes_back_when_its_target_had_already_fallen(table, mira, ogre):
    wound, _ = mira.does("take_wounds", amount=2), ogre.casts("5C", target=mira)

    table.amend(wound, amount=6)

    assert ogre.discards == []


def test_a_card_that_was_knowingly_wasted_stays_spent(table, mira, ogre):
    bonus, _ = ogre.does("grant_bonus", dice=1, reason="Calm"), ogre.casts("5H", target=mira)

    table.undo(bonus)

    assert ogre.discards == ["5_of_hearts"]


def test_a_wands_overdraft_is_owed_from_the_next_day(table, mira):
    def zap():
        return mira.does("use_item", item="wand_of_fire_darts", target=mira, dice=FAIL)

    zap()
    day = table.does("start_day")
    zap()
    assert waivers(table, day) == ["item_spent"]
    table.undo(day)

    assert "today's use was owed" in table.does("start_day").text
    with refused("item_spent"):
        zap()
    table.does("start_day")
    assert zap().one("item_used")["owed"] == 0


@pytest.mark.parametrize("acted", [True, False])
def test_a_turn_is_taken_once(table, mira, ogre, acted):
    pell = table.character("pell")
    table.fight(mira, pell, ogre)
    if acted:
        mira.rolls()
    ended = mira.ends_turn()
    pell.rolls()
    assert waivers(table, ended) == []
    table.undo(ended)

    turns = []
    with refused("action_used"):
        pell.rolls()
    while table.combat["round"] == 1:
        turns.append(table.turn)
        table.does("end_turn")
    assert turns == (["pell", "ogre"] if acted else ["pell", "mira", "ogre"])


def test_a_foe_who_no_longer_falls_waives_nobodys_turn(table, mira, ogre):
    table.fight(mira, ogre)
    fall = ogre.does("take_wounds", amount=5)
    mira.ends_turn()
    mira.rolls()

    assert waivers(table, fall) == []


def test_help_that_is_still_unused_is_not_given_again(table, mira, ogre):
    ogre.does("assist", target=mira)
    roll, again = mira.rolls(), ogre.does("assist", target=mira)

    table.undo(roll)

    assert (table.status(again), len(mira.effects)) == ("moot", 1)


def test_a_forgotten_potion_keeps_its_drinker_standing(table, mira, ogre):
    blow = ogre.does("take_wounds", amount=5)

    table.play(
        "insert",
        before=blow.number,
        command={"type": "valoria.use_item", "character": "ogre", "item": "healing_potion"},
    )

    assert (ogre.wounds, ogre.condition, ogre.items) == (5, "critical", {})
