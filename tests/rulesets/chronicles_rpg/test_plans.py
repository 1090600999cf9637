"""What a plan says, to the Narrator and to a player."""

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

    assert f"No longer needed: act {attack.number}." in text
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
