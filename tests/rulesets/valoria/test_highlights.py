"""What a plan is worded from."""

from projections.highlights import Hit, Milestone, Spent, Verdict
from projections.views import ANY_GM
from tests.rulesets.valoria.play import FAIL


def highlights(table, act):
    step = table.steps[act.number - 1]
    return list(table.projection.highlights(table.projection.show(step.after, ANY_GM), step.act.events))


def test_an_attack_has_its_outcome_its_wounds_and_the_help_that_it_used(table):
    mira, ogre = table.character("mira", items=["sword"]), table.foe("ogre")
    table.character("oren").does("assist", target=mira)

    assert highlights(table, mira.attacks(ogre, [6, 2, 2, 2], against=[2, 2, 2])) == [
        Milestone("Mira", 'uses up "Oren\'s help"'),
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
        Verdict("Mira's Wild Magic", "Motley", cast.number, here=True),
    ]


def test_only_an_item_whose_uses_are_counted_is_spent(table):
    mira = table.character("mira", items=["rope", "torches"])

    assert highlights(table, mira.does("use_item", item="rope")) == []
    assert highlights(table, mira.does("use_item", item="torches")) == [
        Spent("Mira", 1, "use of Torches", "uses of Torches")
    ]


def test_a_plan_tells_who_no_longer_falls_or_gets_up(table):
    ogre = table.foe("ogre", body=2)
    first = ogre.does("take_wounds", amount=2)
    last, cure = ogre.does("take_wounds", amount=3), ogre.does("heal", amount=1)

    text = table.preview("undo", acts=[first.number])["text"]

    assert f"Ogre no longer goes down in act {last.number}. Ogre no longer gets back up in act {cure.number}." in text


def test_the_same_item_from_another_act_is_no_change(table):
    goblin = {"type": "valoria.add_enemy", "id": "snag", "bestiary": "goblin"}
    added = table.apply(goblin).act.number

    text = table.preview("insert", before=added, command=goblin, cascade=True)["text"]

    assert "Goblin gets Dagger" in text
    assert "loses" not in text


def test_a_card_that_was_never_drawn_is_not_said_to_come_back(table):
    mira, witch = table.character("mira", traditions=["clubs"]), table.foe("witch")
    drawn = table.does("move_card", character="mira", card="5C", to="hand")
    mira.casts("5C", target=witch)

    text = table.play("rewind", to=drawn.number - 1)["text"]

    assert mira.hand == []
    assert ("Mira no longer spends 1 card (the 5 of Clubs)." in text, "gets back" in text) == (True, False)


def test_a_plan_tells_two_castings_of_one_spell_apart(table):
    mira = table.character("mira", traditions=["clubs"], holding=["5C"])
    witch = table.foe("witch", traditions=["clubs"], holding=["2C"])
    first = mira.casts("5C", target=witch)
    rewind = table.play("rewind", to=first.number - 1)["number"]
    second = mira.casts("5C", target=witch)

    text = table.preview("redo", ruling=rewind)["text"]

    assert f" from act {second.number} no longer waits on a counterspell." in text
    assert f" from act {first.number}." in text
    assert (text.count("asked"), 'Still asked, but because of another act: "Mira casts' in text) == (1, True)
