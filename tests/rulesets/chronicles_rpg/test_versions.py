"""Where version 2 of the rules differs from version 1."""

from contextlib import nullcontext

import pytest

from service.rules.testing import refused

DEFAULT_ROLLS = {
    "acting on what she does not know": ("intuition", "roll", {"metagame": True}),
    "opposing the Unguarded": (
        "force",
        "roll",
        {"against": [{"character": "ogre"}], "unguarded": True, "as_default": True},
    ),
    "opposing an object": ("force", "roll", {"against": [{"character": "door"}]}),
    "attacking an object": ("force", "attack", {"target": "door"}),
    "Striking a Goon": ("force", "attack", {"target": "goon0"}),
}


def refused_in(version, code):
    return refused(code) if version == 2 else nullcontext()


@pytest.mark.parametrize(("talent", "command", "fields"), DEFAULT_ROLLS.values(), ids=DEFAULT_ROLLS)
def test_a_call_binds_whichever_command_makes_that_default_roll(either, version, talent, command, fields):
    mira, *_ = either.pc(**{talent: 2}), either.nc(), either.nc("door", kind="object"), either.goons(1)
    mira.gets("call_roll", talent=talent, threshold=6, friction=1)
    either.load(pool=[4, 4], potency=[1])

    roll = mira.does(command, talent=talent, **fields)

    bound = version == 2
    assert (len(roll.settled["faces"]), roll.outcome) == ((1, "failure") if bound else (2, "success"))
    assert len(either.state["prompts"]) == (0 if bound else 1)


def test_a_call_for_extraordinary_dice_binds_an_attack(either, version):
    mira, (goon,) = either.pc(), either.goons(1)
    mira.gets("call_roll", talent="force", extraordinary_required=True)
    with refused_in(version, "extraordinary_required"):
        mira.attacks(goon)


def test_a_roll_that_someone_defends_against_leaves_the_call_open(either):
    mira, ogre = either.pc(), either.nc()
    mira.gets("call_roll", talent="force", threshold=6)
    mira.attacks(ogre)
    assert either.prompt("roll")["character"] == "mira"


def test_a_called_roll_is_not_made_in_private(either, version):
    mira = either.pc()
    mira.gets("call_roll", talent="wit", threshold=6)
    mira.rolls("force", visibility="private")
    with refused_in(version, "not_in_secret"):
        mira.rolls("wit", visibility="private")


def test_revealing_an_old_roll_sheds_only_the_friction_that_it_bore(either, version):
    mira = either.pc()
    mira.gets("edit_sheet", friction=1)
    roll = mira.rolls("wit", visibility="private")
    mira.gets("edit_sheet", friction=3)

    either.game.play("reveal", "ana", act=roll.number)

    assert mira.friction == (2 if version == 2 else 0)


def test_a_private_roll_does_not_slip_in_before_a_lock(either, version):
    mira = either.pc(fates=(6,))
    mira.rolls("wit", [1])
    with refused_in(version, "locked"):
        mira.rolls("wit", visibility="private")


@pytest.mark.parametrize("pending", ["its blow", "her miss"])
def test_nobody_escapes_a_pending_action_by_having_a_friend_fell_the_enemy(either, version, pending):
    mira, oren, ogre = either.pc(fates=(6,)), either.pc("oren", "ben"), either.nc(dice=1)
    either.load(defence=[3, 1])
    first = ogre.attacks(mira, [6]) if pending == "its blow" else mira.attacks(ogre, [1])

    with refused_in(version, "prompt_open"):
        oren.attacks(ogre, [6])

    either.does("close_window", roll=first.number)
    assert oren.attacks(ogre, [6]).number > first.number


def test_a_pending_hit_holds_up_nobody_elses_attack(either):
    mira, oren, ogre = either.pc(awakened="Bold"), either.pc("oren", "ben"), either.nc(dice=1)
    either.load(defence=[1, 1])
    assert mira.attacks(ogre, [6]).outcome == "pending"
    assert oren.attacks(ogre, [6]).outcome == "success"


def test_the_defeated_spend_no_plot_dice(either, version):
    ogre = either.nc(plot_dice=1)
    ogre.edit_sheet(plot=[3], defeated=True)
    with refused_in(version, "out_of_play"):
        ogre.use_plot_die(number=3, effect="action")


def test_an_upgrade_in_mid_roll_leaves_the_roll_to_be_finished(table_with):
    table = table_with(rules_version=1)
    mira = table.pc(fates=(6,))
    roll = mira.rolls("wit", [1])
    table.game.play("upgrade_rules")
    mira.spend_fate(roll=roll.number, fate=6)
    assert roll.outcome == "success"


def test_wielding_what_is_already_wielded_is_refused(either, version):
    mira = either.pc()
    mira.gets("give_item", item="blade")
    with refused_in(version, "no_effect"):
        mira.use_item(item="blade")


def test_a_ruling_never_turns_a_reroll_by_the_server_into_a_golden_opportunity(either):
    mira = either.pc(awakened="Bold", fates=[1])
    roll = mira.rolls("wit", [3])
    either.load(pool=[5])
    mira.empower(roll=roll.number)

    either.amends(roll, threshold=3)

    assert mira.spotlight.available == mira.spotlight.max
    assert "golden" not in [prompt["kind"] for prompt in either.state["prompts"]]
