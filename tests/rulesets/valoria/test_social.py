from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, PASS
from tests.support.marks import rule


@rule("V36")
def test_an_approach_brings_its_skill_and_any_approach_will_do(table):
    mira = table.character("mira", mind=2, charm=2)

    assert mira.pool("persuade", approach="charm") == 4
    assert mira.pool("persuade", approach="A sad song") == 2
    assert mira.pool("persuade", approach="Loom over them", attribute="body", skill="Charm") == 5


@rule("V36")
def test_the_gm_alone_rewards_a_good_idea_and_it_counts_once(table):
    mira = table.character("mira")
    with refused("gm_only"):
        mira.does("grant_bonus", dice=2, reason="I am very clever")

    mira.does("grant_bonus", by="gm", dice=2, reason="Remembered the name of the dog")

    assert [mira.does("persuade", approach="Charm").pools for _ in range(2)] == [[5], [3]]


@rule("V37")
def test_case_20_a_negotiation_counts_passed_rolls_from_anyone(table):
    mira, oren = table.character("mira"), table.character("oren", owner="ben")
    table.does("start_negotiation", name="The toll", passes_needed=2)

    rolls = [
        speaker.does("persuade", approach="Reason", negotiation="the toll", difficulty=1, dice=dice)
        for speaker, dice in ((mira, [6, 5, 5]), (oren, [5, 2, 1]), (oren, [6, 5, 1]))
    ]

    assert [roll.one("negotiation_changed")["negotiation"]["passes"] for roll in rolls] == [1, 1, 2]
    assert (rolls[-1].one("negotiation_ended")["verdict"], table.state()["negotiations"]) == ("won", {})


@rule("V37")
def test_too_many_failures_lose_it(table):
    table.does("start_negotiation", id="toll", name="The toll", failure_limit=2)
    table.does("edit_negotiation", negotiation="toll", failures=1)

    roll = table.character("mira").does("persuade", approach="Charm", negotiation="toll", dice=FAIL)

    assert roll.one("negotiation_ended")["verdict"] == "lost"


def test_a_roll_stands_alone_when_a_ruling_wins_the_negotiation_sooner(table):
    mira = table.character("mira")
    table.does("start_negotiation", id="toll", name="The toll", passes_needed=1)
    first = mira.does("persuade", approach="Charm", negotiation="toll", dice=FAIL)
    second = mira.does("persuade", approach="Charm", negotiation="toll", dice=PASS)

    table.amend(first, dice=[6, 6, 6])

    assert (table.acts()[second.number - 1]["status"], table.state()["negotiations"]) == ("restated", {})
