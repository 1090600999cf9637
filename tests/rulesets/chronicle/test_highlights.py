"""What a plan is told about each act, to compare before and after a ruling."""

from projections.chronicle.highlights import highlights
from projections.highlights import Hit, Remark, Spent, Verdict
from projections.showing.redaction import redact


def told(table, by="gm"):
    """The highlights of the latest act."""
    step, viewer = table.steps[-1], table.viewer(by)
    events = redact(table.projection, step.after, step.act, viewer).events
    return list(highlights(table.projection.show(step.after, viewer), events))


def test_a_roll_has_a_verdict_as_it_fell_and_as_it_was_settled(table):
    mira = table.hero(luck=1)
    roll = mira.scores(0, stat="wits")
    assert told(table) == [Verdict("Mira's roll", "a Miss", roll.number)]

    mira.answers("spend_luck", roll)

    assert told(table) == [Spent("Mira", 1, "Luck"), Verdict("Mira's roll", "a Partial, with a cost due", roll.number)]


def test_a_hit_on_an_enemy_is_told_as_what_was_dealt(table):
    table.hero(weapon=3).attacks(table.enemy(), 2)

    assert told(table)[-1] == told(table, "ana")[-1] == Hit("Ogre", "6 damage")


def test_a_defend_has_a_verdict_and_a_hit(table):
    defend = table.hero().defends(1, incoming=6)

    assert told(table)[-2:] == [Verdict("Mira's Defend", "1 success", defend.number), Hit("Mira", "4 HP")]


def test_a_blow_that_the_end_of_a_fight_drops_is_remarked_on(table):
    mira, ogre = table.hero(), table.enemy()
    table.does("start_fight")
    mira.attacks(ogre, 0)

    table.does("end_fight")

    advice = "To play it, insert Mira's Defend before this act."
    assert told(table) == [Remark(f"The hit on Mira is dropped, unanswered. {advice}")]
