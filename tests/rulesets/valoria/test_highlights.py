"""What a plan is worded from."""

from projections.highlights import Hit, Spent, Verdict
from projections.views import ANY_GM
from tests.rulesets.valoria.play import FAIL


def highlights(table, act):
    step = table.steps[act.number - 1]
    return list(table.projection.highlights(table.projection.show(step.after, ANY_GM), step.act.events))


def test_an_attack_has_its_outcome_its_wounds_and_the_help_that_it_used(table):
    mira, ogre = table.character("mira", items=["sword"]), table.foe("ogre")
    table.character("oren").does("assist", target=mira)

    assert highlights(table, mira.attacks(ogre, [6, 2, 2, 2], against=[2, 2, 2])) == [
        Spent("Mira", 1, "effect (Oren's help)", "effects (Oren's help)"),
        Verdict("Mira's attack", "a hit"),
        Hit("Ogre", "2 Wounds"),
    ]


def test_a_spell_keeps_its_subject_through_the_acts_that_settle_it(table):
    mira = table.character("mira", traditions=["clubs"], holding=["Joker"])
    witch = table.foe("witch", traditions=["clubs"], holding=["2C"])
    cast = mira.casts("Joker", spell="5C", target=witch, wild=4)

    assert highlights(table, cast)[1:] == [
        Verdict("Mira's casting roll", "a critical success"),
        Verdict("Mira's spell", "open to a counterspell", cast.number),
    ]
    assert highlights(table, witch.counters("2C", FAIL)) == [
        Spent("Witch", 1, "card (the 2 of Clubs)", "cards (the 2 of Clubs)"),
        Verdict("Witch's counterspell", "a failure"),
        Verdict("Mira's spell", "in effect", cast.number),
        Hit("Witch", "3 Wounds"),
        Verdict("Mira's Wild Magic", "Motley", cast.number),
    ]


def test_only_an_item_whose_uses_are_counted_is_spent(table):
    mira = table.character("mira", items=["rope", "torches"])

    assert highlights(table, mira.does("use_item", item="rope")) == []
    assert highlights(table, mira.does("use_item", item="torches")) == [
        Spent("Mira", 1, "use of Torches", "uses of Torches")
    ]
