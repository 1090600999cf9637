import pytest

from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, PASS
from tests.support.marks import rule


@pytest.fixture
def mira(table):
    return table.character("mira", magic=1, traditions=["clubs"], holding=["5C", "6C", "Joker"])


@pytest.fixture
def witch(table):
    return table.foe("witch", traditions=["clubs", "hearts"], holding=["2H", "2C", "3C", "Joker"])


@pytest.fixture
def cast(mira, witch):
    return mira.casts("5C", [5, 2, 2, 2], target=witch)


@rule("V32")
def test_case_15_the_wrong_suit_is_refused_and_the_card_kept(witch, cast):
    with refused("wrong_suit"):
        witch.counters("2H")
    assert (witch.hand_size, witch.wounds) == (4, 0)


@rule("V29", "V32")
@pytest.mark.parametrize(("dice", "result", "wounds"), [([6, 5, 1], "worked", 2), ([6, 5, 5], "countered", 0)])
def test_case_15_a_counter_needs_strictly_more_and_costs_its_card(mira, witch, cast, dice, result, wounds):
    counter = witch.counters("2C", dice, against=[5, 5, 2, 1])

    assert (counter.one("spell_settled")["result"], witch.wounds) == (result, wounds)
    assert (mira.discards, witch.discards) == (["5_of_clubs"], ["2_of_clubs"])


@rule("V17", "V32")
def test_each_other_caster_who_can_act_is_asked_with_or_without_a_card(table, mira, witch):
    table.foe("empty", traditions=["spades"])
    table.foe("fallen", traditions=["clubs"], wounds=6)
    table.foe("brute")
    table.character("friend", traditions=["clubs"])

    assert mira.casts("6C", FAIL, target=witch).all("window_opened") == []
    mira.casts("5C", target=witch)

    assert [prompt["character"] for prompt in table.prompts("counterspell")] == ["witch", "empty", "friend"]


@rule("V32")
def test_each_has_one_try_and_the_spell_waits_for_the_last(table, mira, witch):
    other = table.foe("other", traditions=["spades"])
    mira.casts("5C", [5, 2, 2, 2], target=witch)

    witch.counters("2C", FAIL)
    with refused("no_window"):
        witch.counters("3C")
    with refused("prompt_open"):
        mira.rolls()
    assert witch.wounds == 0
    other.does("pass_counter")
    assert witch.wounds == 2


@rule("V32")
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("valoria.close_window", {}),
        ("valoria.roll", {"character": "Witch", "attribute": "mind"}),
        ("valoria.edit_sheet", {"character": "witch", "away": True}),
        ("end_session", {}),
    ],
)
def test_the_spell_goes_off_when_the_table_moves_on(table, witch, cast, command, fields):
    table.play("start_session")

    table.play(command, **fields)

    assert (witch.wounds, table.prompts("counterspell")) == (2, [])


@rule("V32")
def test_only_the_gm_does_away_with_the_window(table, mira, witch):
    with refused("gm_only"):
        mira.does("cast", card="5C", target=witch, accept=True)
    assert mira.casts("5C", target=witch, counterers=[]).command["counterers"] == ["witch"]
    with refused("gm_only"):
        table.does("close_window", by="ana")
    table.does("close_window")

    assert mira.casts("6C", by="gm", target=witch, accept=True).one("spell_settled")["result"] == "worked"


@rule("V25", "V26", "V32")
def test_each_joker_rolls_wild_magic_once_and_only_after_the_spell_is_settled(table, mira, witch):
    other = table.foe("other", traditions=["spades"], holding=["2S"])
    cast = mira.casts("Joker", spell="2S", target=witch)
    failed = witch.counters("Joker", FAIL)

    countered = other.counters("2S", PASS, against=[2, 2])

    assert cast.all("wild_magic_rolled") == failed.all("wild_magic_rolled") == []
    assert [surge["character"] for surge in countered.all("wild_magic_rolled")] == ["mira", "witch"]


@rule("V11", "V30", "V32")
def test_a_scroll_can_be_countered_and_help_does_not_count(table, witch):
    oren = table.character("oren", mind=1, items=["scroll_of_thunder"])
    table.foe("imp").does("assist", target=witch)
    oren.does("use_item", item="scroll_of_thunder", target=witch)

    assert (witch.counters("2C", PASS).pools, witch.wounds, oren.items) == ([3, 1], 0, {})


def test_a_spell_comes_to_nothing_when_its_caster_is_removed(table, mira, witch, cast):
    mira.does("remove_character", by="gm")

    assert (witch.wounds, table.state()["prompts"]) == (0, [])


def test_a_counter_is_moot_and_its_card_comes_back_when_the_spell_failed_after_all(table, witch, cast):
    counter = witch.counters("2C", FAIL)

    table.amend(cast, dice=[2, 2, 2, 2])

    assert (table.acts()[counter.number - 1]["status"], witch.hand_size, witch.wounds) == ("moot", 4, 0)


def test_a_plan_says_that_an_inserted_spell_waits_for_a_counter(table, mira, witch):
    note = table.play("note", text="It is quiet.")["number"]
    spell = {"type": "valoria.cast", "character": "mira", "card": "5C", "target": "witch", "dice": [5, 2, 2, 2]}

    waits, settles = (
        table.preview("insert", before=note, command=spell | {"accept": accept})["text"] for accept in (False, True)
    )

    assert ('the option "accept"' in waits, "waits for an answer" in settles) == (True, False)
