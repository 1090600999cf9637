"""What a ruling's plan is worded from."""

from events.chronicles_rpg.actions import RollSettled
from events.chronicles_rpg.harm import Harmed
from projections.chronicles_rpg.projection import PROJECTION, TOPICS
from projections.highlights import Hit, Spent, Verdict
from projections.views import ANY_GM
from service.rules.testing import bot_game


def highlights_of(step):
    events = [event for event in step.act.events if type(event) in TOPICS.events]
    return list(PROJECTION.highlights(PROJECTION.show(step.after, ANY_GM), events))


def test_an_attack_is_told_at_each_step_under_one_subject(table):
    mira, ogre = table.pc(wit=2, fates=(6,)), table.nc(dice=1)
    table.harm_falls_on("wit")

    def told(act):
        return highlights_of(table.game.steps[act.number - 1])

    first = ogre.attacks(mira, [4])
    assert told(first) == [Verdict("Ogre's attack", "waiting for a defence", first.number)]
    assert told(mira.defend(dice=[1])) == [
        Verdict("Ogre's attack", "pending (a hit as it stands)", first.number),
        Verdict("Mira's defence", "1", first.number, here=True),
    ]
    assert told(mira.passes(first)) == [
        Verdict("Ogre's attack", "a hit", first.number),
        Hit("Mira", "1 Harm"),
        Verdict("The Harm to Mira", "on Wit", first.number, here=True),
    ]

    second = ogre.attacks(mira, [4], group="hide", timing="quick")
    mira.defend(dice=[1])
    fate = mira.spend_fate(roll=second.number, fate=6)
    assert told(fate) == [Spent("Mira", 1, "Fate", "Fates"), Verdict("Ogre's attack", "a miss", second.number)]


def test_every_outcome_cost_and_harm_of_a_bot_game_is_highlighted():
    subjects, spent = {}, set()
    for step in bot_game("chronicles_rpg", seed=4, acts=700).steps:
        told, events = highlights_of(step), step.act.events
        verdicts = [one for one in told if isinstance(one, Verdict) and one.roll]
        firsts = {one.roll: one.subject for one in reversed(verdicts)}
        assert all(subjects.setdefault(roll, subject) == subject for roll, subject in firsts.items())
        assert {event.roll for event in events if isinstance(event, RollSettled)} <= {one.roll for one in verdicts}
        harm = sum(int(one.harm.split()[0]) for one in told if isinstance(one, Hit) and one.harm.endswith("Harm"))
        assert harm == sum(event.amount for event in events if isinstance(event, Harmed))
        spent |= {one.what for one in told if isinstance(one, Spent)}
    assert spent >= {"Chapter", "Familiarity", "Spotlight", "Fate", "Critical", "Plot Die"}


def test_a_plan_tells_the_outcome_that_flips_and_the_hit_that_goes(table):
    mira, ogre = table.pc(), table.nc(dice=1)
    table.load(defence=[3])
    attack = mira.attacks(ogre, [5])

    text = table.amends(attack, dice=[2])["text"]

    assert f"Mira's attack in act {attack.number} was a hit, and is now a miss." in text
    assert f"Ogre no longer takes the hit in act {attack.number} (1 Harm)." in text


def test_a_plan_tells_what_is_no_longer_spent(table):
    mira = table.pc(awakened="Nimble")
    roll = mira.rolls("wit", [3])
    mira.empower(roll=roll.number)

    assert "Mira no longer spends 1 Spotlight." in table.amends(roll, threshold=3)["text"]
