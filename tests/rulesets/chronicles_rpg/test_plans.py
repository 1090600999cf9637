"""What a plan says, to the Narrator and to a player."""

import re

import pytest


def inserts(table, before, command, **fields):
    return table.game.play("insert", before=before.number, command={"type": f"chronicles_rpg.{command}", **fields})


def text_of(table, act):
    (found,) = [one for one in table.game.acts(history="corrected") if one["number"] == act.number]
    return found["text"]


@pytest.mark.parametrize("viewer", ["gm", "ana"])
def test_a_rewind_to_a_pending_attack_says_so_and_tells_no_more_of_one_who_is_gone(either, viewer):
    mira, (goon,) = either.pc(awakened="Nimble"), either.goons(1)
    attack = mira.attacks(goon, [3])
    mira.empower(roll=attack.number, dice=[5])
    either.does("add_enemy", id="boss", name="Warden", groups={"might": {"name": "Might", "dice": 1}}, plot_dice=2)
    either.does("edit_sheet", character="boss", plot=[3, 4])

    either.game.play("rewind", to=attack.number)

    text = either.game.acts(viewer)[-1]["text"]
    assert f"Mira's attack in act {attack.number} was a hit, and is now pending (a miss as it stands)." in text
    assert "Warden is gone." in text
    assert "boss" not in text
    assert "Plot Dice" not in text
    assert "ana's Legend: 10 of 11 Spotlight -> 11 of 11 Spotlight." in text


def test_one_whom_pending_harm_fells_makes_no_attack(either, version):
    mira, ogre = either.pc(), either.nc(plot_dice=1)
    ogre.edit_sheet(plot=[3])
    attack = ogre.attacks(mira, [5, 5])
    defence = mira.defend(dice=[1])

    text = inserts(either, attack, "take_harm", character="ogre", amount=20)["text"]

    assert text_of(either, attack).endswith(f"Ogre is defeated. Ogre's attack in act {attack.number} comes to nothing.")
    assert f"Ogre now goes down in act {attack.number}." in text
    assert "and is now without effect." in text
    assert (ogre.defeated, defence.stands, mira.harm) == (True, False, {})
    assert ogre.lag == (0 if version == 2 else 1)


def test_the_attack_of_one_who_fell_before_it_is_moot(either):
    mira, ogre = either.pc(), either.nc()
    attack = ogre.attacks(mira, [5, 5])

    text = inserts(either, attack, "take_harm", character="ogre", amount=20)["text"]

    assert f"Retracted as no longer needed: act {attack.number}." in text
    assert f"Ogre now goes down in the insertion before act {attack.number}." in text


def test_a_plan_tells_when_someone_is_shattered_or_lost(either):
    mira = either.pc()
    first, second = mira.gets("shatter"), mira.gets("shatter")

    text = either.undoes(first)["text"]

    assert f"Mira now Shatters into Crisis in act {second.number}, not in act {first.number}." in text
    assert f"Mira no longer becomes Lost in act {second.number}." in text


def test_a_plan_names_an_item_and_not_its_id(table):
    mira, ogre = table.pc(), table.nc()
    mira.gets("give_item", item="blade")

    assert "Mira's last item used: Blade -> none." in table.undoes(mira.attacks(ogre, item="blade"))["text"]


def test_another_target_brings_no_comparison_of_unlike_dice(table):
    mira, ogre, (goon,) = table.pc(), table.nc(dice=1), table.goons(1)
    table.load(strike=[5], defence=[1])

    text = table.amends(mira.attacks(goon, [5]), target=ogre.id)["text"]

    assert "and is now" not in text
    assert "Goon0 is no longer neutralised." in text


def test_a_squad_is_offered_by_who_is_in_it(table):
    mira, _ = table.pc(), table.pc("oren", "ben")

    def labels():
        return [one["label"] for one in table.game.actions("ben")]

    assert "Form a Squad" in labels()
    assert mira.join_squad(squad="party").text == 'Mira joins the Squad "party".'
    assert "Join Mira's Squad" in labels()


def test_a_plan_reads_an_act_that_keeps_its_events_and_not_its_words(either):
    mira, ogre = either.pc(force=2), either.nc(plot_dice=1)
    ogre.edit_sheet(plot=[5])
    attack = ogre.attacks(mira, [1, 1])
    defence = mira.defend(talent="force", dice=[5, 4])

    plan = either.game.preview("amend", act=attack.number, command=attack.act["command"] | {"dice": [6, 5]})

    (reading,) = [one for one in plan["readings"] if one["act"] == defence.number]
    assert defence.number not in [one["act"] for one in plan["revisions"]]
    assert (reading["was"], reading["now"]) == (defence.text, defence.text.replace("about to miss", "about to hit"))


def test_a_ruling_names_the_dice_that_it_draws_and_no_later_one_names_them_again(either):
    mira = either.pc(force=3)
    harm = mira.gets("take_harm", amount=1, group="force", accept=True)
    roll = mira.rolls("force", [1, 2])
    either.load(pool=[6])

    ruling = either.undoes(harm)
    either.game.play("redo", ruling=ruling["number"])

    assert f"The ruling draws new dice in act {roll.number} (6)." in ruling["text"]
    assert "new dice" not in either.undoes(harm)["text"]


def test_only_the_narrator_hears_of_dice_that_a_ruling_draws_face_down(table):
    mira, ogre = table.pc(), table.nc()
    note = table.game.play("note", text="It is quiet.")["number"]

    table.game.play(
        "insert",
        before=note,
        command={"type": "chronicles_rpg.attack", "character": ogre.id, "target": mira.id, "dice": [1, 2]},
    )

    gm, ana = (table.game.acts(by)[-1]["text"] for by in ("gm", "ana"))
    assert re.search(rf"draws new dice in the insertion before act {note} \(\d+ hidden\)", gm)
    assert "new dice" not in ana


@pytest.mark.parametrize("accept", [False, True])
def test_a_plan_points_to_accept_if_inserted_harm_would_wait(either, accept):
    mira, ogre = either.pc(), either.nc(plot_dice=1)
    ogre.edit_sheet(plot=[3])
    attack = mira.attacks(ogre)

    text = inserts(either, attack, "take_harm", character="ogre", amount=1, accept=accept)["text"]

    assert (f"may not count in act {attack.number}." in text, 'the option "accept"' in text) == (not accept,) * 2
    assert "may not count" not in either.game.acts("ana")[-1]["text"]


def test_a_defence_is_told_by_its_own_act_and_its_attack_as_an_act(either):
    mira, ogre = either.pc(force=2), either.nc()
    attack = ogre.attacks(mira, [3, 3])
    defence = mira.defend(talent="force", dice=[1, 1])
    ruling = {"type": "amend", "act": defence.number, "command": defence.act["command"] | {"dice": [4, 3]}}

    asked, text = (
        either.game.play("request_ruling", "ana", ruling=ruling)["text"],
        either.game.preview(**ruling)["text"],
    )

    assert f"roll: act {attack.number};" in asked
    assert f"Mira's defence in act {defence.number} was 1 1, and is now 4 3." in text
    assert f"Ogre's attack in act {attack.number} was a hit, and is now a miss." in text
