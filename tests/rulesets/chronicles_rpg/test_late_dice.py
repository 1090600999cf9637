"""A die that the table saw stays, whichever act a ruling leaves to settle its Action."""

from service.rules.testing import refused


def corrected(table, name):
    events = (event for act in table.game.acts(history="corrected") for event in act["events"])
    return [event for event in events if event["type"] == f"chronicles_rpg.{name}"]


def closed_sooner(table, act, before):
    command = {"type": "chronicles_rpg.close_window", "roll": act.number}
    return table.game.play("insert", before=before.number, command=command)["text"]


def test_the_goons_die_stays_when_the_attack_no_longer_needs_empowering(either, version):
    mira, (goon,) = either.pc(awakened="Nimble"), either.goons(1)
    either.load(strike=[5, 3])
    attack = mira.attacks(goon, [3])
    assert "The Goon's die shows 5." in mira.empower(roll=attack.number, dice=[5]).text

    text = either.amends(attack, dice=[5])["text"]

    assert [event["face"] for event in corrected(either, "strike_rolled")] == [5 if version == 2 else 3]
    assert (f"The Goon's die in act {attack.number} was a 5, and is now a 3." in text) == (version == 1)


def test_the_goons_die_stays_when_a_hit_becomes_a_miss_that_is_empowered(table):
    mira, (goon,) = table.pc(awakened="Nimble"), table.goons(1)
    table.load(strike=[5, 3])
    attack = mira.attacks(goon, [5])

    table.amends(attack, dice=[3])

    assert "The Goon's die shows 5." in mira.empower(roll=attack.number, dice=[5]).text


def test_harm_stays_where_it_fell(either, version):
    mira = either.pc(wit=2, force=2, fortune=2)
    either.harm_falls_on("wit", "force")
    harm = mira.gets("take_harm")

    text = closed_sooner(either, harm, before=mira.passes(harm))

    assert mira.harm == {"wit" if version == 2 else "force": 1}
    assert (f"The Harm to Mira in act {harm.number} was on Wit, and is now on Force." in text) == (version == 1)


def test_harm_that_fell_at_once_stays_when_a_ruling_opens_a_window(table):
    mira = table.pc(wit=2, force=2, fortune=2)
    table.harm_falls_on("wit", "force")
    harm = mira.gets("take_harm", accept=True)

    table.amends(harm, accept=False)
    mira.passes(harm)

    assert mira.harm == {"wit": 1}


def test_a_default_defence_and_its_parry_stay(either, version):
    mira, ogre = either.pc(), either.nc(dice=1)
    mira.gets("give_item", item="blade")
    mira.does("parry")
    either.load(defence=[2, 3, 3, 3, 3], parry=[6, 5])
    attack = ogre.attacks(mira, [4])

    text = closed_sooner(either, attack, before=either.ends("moment"))

    defence = "turned_up" if version == 2 else "rolled"
    faces = [corrected(either, name)[-1]["faces"] for name in (defence, "parried")]
    assert faces == ([[2], [6]] if version == 2 else [[3], [5]])
    for told in (f"Mira's defence in act {attack.number} was 2, and is now 3.", "was 6, and is now 5."):
        assert (told in text) == (version == 1)


def test_the_reroll_of_a_tie_stays(either, version):
    mira, oren = either.pc(), either.pc("oren", "ben")
    either.load(mira=[6, 1], oren=[2] * 8)
    roll = mira.rolls("wit", [3], against=[{"character": "oren"}], contest=True)
    either.load(oren=[2, 2])
    defence = oren.defend(dice=[3], talent="wit")
    assert roll.outcome == "success"

    either.undoes(defence)
    oren.defend(dice=[3], talent="wit")

    assert roll.outcome == ("success" if version == 2 else "failure")


def test_a_held_die_is_not_shown_early_nor_by_a_preview_nor_for_free(table):
    mira = table.pc(wit=2, fortune=2)
    table.harm_falls_on("wit")
    harm = mira.gets("take_harm")

    seen = table.game.acts("ana")[-1]
    assert not seen.get("draws")
    assert "wit" not in str([seen, mira.foresees("pass", roll=harm.number)]).lower().replace("with", "")
    passed = mira.passes(harm)
    with refused():
        table.game.play("undo", "ana", acts=[passed.number])
