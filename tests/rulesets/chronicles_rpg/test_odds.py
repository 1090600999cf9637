"""Previews against counting every way that the dice can fall."""

from itertools import product

import pytest


def throws(*counts):
    return list(product(*(list(product(range(1, 7), repeat=count)) for count in counts)))


def share(outcomes):
    return pytest.approx(sum(outcomes) / len(outcomes))


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_a_default_roll(table, dice):
    preview = table.pc(wit=dice).foresees(talent="wit")
    assert preview["odds"]["success"] == share([max(faces) > 3 for (faces,) in throws(dice)])
    assert preview["text"].startswith("Mira is about to roll.")
    assert not any(event["type"].endswith(".rolled") for event in preview["events"])


def test_a_minus_reroll_takes_the_best_die(table):
    # The 4, 5 or 6 of one die passes again 0 times in 3, once in 4 and twice in 5.
    odds = table.pc().foresees(talent="wit", improvised=True)["odds"]
    assert odds["success"] == pytest.approx((1 / 4 + 2 / 5) / 6)


def test_an_attack_either_way(table):
    mira, ogre = table.pc(force=3), table.nc()
    totals = [(sum(own), sum(theirs)) for own, theirs in throws(3, 2)]
    assert mira.foresees("attack", target="ogre")["odds"]["success"] == share([a >= b for a, b in totals])
    assert ogre.foresees("attack", target="mira")["odds"]["success"] == share([b > a for a, b in totals])


def test_a_contest_of_equals_is_even(table):
    ogre, *_ = (table.nc(name) for name in ("ogre", "troll", "imp"))
    against = [{"character": "troll"}, {"character": "imp"}]
    assert ogre.foresees(against=against, contest=True)["odds"]["success"] == pytest.approx(1 / 3)


def test_a_defence_and_its_reroll_against_dice_already_rolled(table):
    mira, ogre = table.pc(force=2, awakened="Tough"), table.nc()
    blow = ogre.attacks(mira, [5, 4])
    holds = share([sum(faces) >= 9 for (faces,) in throws(2)])
    assert mira.foresees("defend")["odds"]["success"] == holds
    mira.defend(dice=[1, 1])
    assert mira.foresees("empower", roll=blow.number)["odds"]["success"] == holds


def test_leverage(table):
    mira, oren = table.pc(), table.pc("oren", "ben", wit=2)
    table.squad(mira, oren)
    assert oren.foresees("leverage", roll=mira.rolls("wit", [1]).number)["odds"]["success"] == 3 / 4


def test_a_short_roll_gives_its_totals_and_the_parts_add_up(table):
    preview = table.pc(wit=(4, 1)).foresees("short_roll", talent="wit", friction=2)
    assert preview["totals"]["7"] == share([sum(faces) == 7 for (faces,) in throws(2)])
    assert sum(part["dice"] for part in preview["pool"]["parts"]) == preview["pool"]["dice"] == 2


def test_the_odds_of_six_unequal_rivals_add_up_to_one(table):
    rivals = [table.nc(f"rival{n}", dice=dice) for n, dice in enumerate((1, 2, 3, 3, 4, 4))]
    chances = [
        one.foresees(against=[{"character": other.id} for other in rivals if other is not one], contest=True)
        for one in rivals
    ]
    assert sum(preview["odds"]["success"] for preview in chances) == pytest.approx(1, abs=1e-12)
