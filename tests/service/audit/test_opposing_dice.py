"""The other side's entered dice are in no draw, and are counted and checked all the same."""

import pytest

from service.audit.format import BadExport
from service.rules.testing import OfflineGame
from tests.service.audit import second_verifier
from tests.support.exports import export_of, file_of, forged, verified


@pytest.fixture(params=["valoria", "chronicles_rpg"])
def duel(request):
    """A game, a function that sizes Snag's defence, and an attack on Snag that the server rolls 1 die for."""
    ruleset = request.param
    game = OfflineGame(ruleset)
    for id_ in ("mira", "snag"):
        sheet = (
            {"attributes": {"body": 1, "mind": 1}} if ruleset == "valoria" else {"groups": {"hide": {"name": "Hide"}}}
        )
        game.play(f"{ruleset}.add_enemy", id=id_, name=id_.title(), **sheet)

    def sized(dice):
        sheet = {"attributes": {"body": dice}} if ruleset == "valoria" else {"groups": {"hide": {"dice": dice}}}
        return {"type": f"{ruleset}.edit_sheet", "character": "snag", **sheet}

    game.apply(sized(2))
    attack = {"type": f"{ruleset}.attack", "character": "mira", "target": "snag", "opposing_dice": [6, 6]}
    return game, sized, attack


def counts(game, by="gm"):
    game.play("rotate_seeds")
    file = file_of(export_of(game, by))
    dice = verified(file).dice
    assert (second_verifier.verify(file), dice.total) == (dice.checked, dice.checked + dice.entered)
    return dice.checked, dice.entered


@pytest.mark.parametrize("by", ["gm", "ana", None])
def test_they_count_as_entered(duel, by):
    game, _, attack = duel
    game.apply(attack)

    assert counts(game, by) == (1, 2)


@pytest.mark.parametrize(("pool", "checked"), [(1, 1), (4, 3)])
def test_they_count_once_through_a_ruling_and_the_dice_that_it_adds_are_checked(duel, pool, checked):
    game, sized, attack = duel
    game.apply(attack)
    game.play("amend", act=game.head - 1, command=sized(pool))

    assert counts(game) == (checked, 2)


def test_a_face_that_a_ruling_replaced_is_counted_as_that(duel):
    game, _, attack = duel
    game.apply(attack)
    attacked = game.head
    game.play("amend", act=attacked, command=attack | {"opposing_dice": [6, 1]})

    assert verified(export_of(game, "ana")).dice.entered_by_rulings == {attacked: 1}


def test_those_of_an_insertion_count_beside_the_acts_own(duel):
    game, _, attack = duel
    game.apply(attack)
    game.play("insert", before=game.head, command=attack | {"timing": "quick"} if "rpg" in attack["type"] else attack)

    assert counts(game) == (2, 4)


@pytest.mark.parametrize("given", [[1, 1], [6], None])
def test_faces_that_the_command_did_not_bring_are_caught(duel, given):
    game, _, attack = duel
    game.apply(attack)

    with pytest.raises(BadExport, match="did not bring"):
        verified(forged(export_of(game, "ana"), game.head, lambda act: act["command"].update(opposing_dice=given)))
