"""A roll's total follows from its expression and its dice, in anyone's export."""

import pytest

from service.audit.format import BadExport
from service.rules.testing import OfflineGame
from tests.support.erasing import erase
from tests.support.exports import export_of, forged, verified

EXPRESSIONS = ("7", "4d6kh3+1", "9d2!ro1dl2[a@b] - d4 loot", "(4dF-9)/2*d%", "5d10>=8", "190d2!+d2!")


@pytest.mark.parametrize("by", ["gm", "ana", None])
def test_honest_totals_hold_through_values_secrets_rulings_and_erasure(by):
    game = OfflineGame("freeform")
    for character, owner in (("mira", "ana"), ("ogre", "gm")):
        game.play("freeform.create_character", owner, id=character, name=character.title(), values={"dex": 3})
        for expression in ("d20+@dex", "2d6"):
            game.play("freeform.roll", owner, character=character, expression=expression)
    rolls = [game.play("roll_dice", "ana", expression=one)["number"] for one in EXPRESSIONS]
    entered = game.play("roll_dice", expression="2d6ro1+d8", dice=[1, 4, 5, 8])["number"]
    game.play("amend", act=entered, command={"type": "roll_dice", "expression": "3d6ro1+d8", "dice": [1, 4, 5, 8]})
    game.play("reveal", act=game.play("roll_dice", expression="3d6", visibility="blind")["number"])
    erase(game, rolls[2])

    assert verified(export_of(game, by)).acts == game.head


@pytest.mark.parametrize(
    ("lie", "complaint"),
    [
        (lambda event: event.update(total=event["total"] + 1), "with those dice comes to"),
        (lambda event: event["dice"][0].update(value=9), "not counted as"),
        (lambda event: event["dice"][0].update(kept=not event["dice"][0]["kept"]), "not counted as"),
        (lambda event: event["dice"].clear(), "not those of"),
    ],
)
def test_a_player_catches_a_wrong_sum_also_in_a_ruling_or_a_reveal(lie, complaint):
    game = OfflineGame("freeform")
    rolled = game.play("roll_dice", expression="4d6kh3[a@b]+1")["number"]
    amended = game.play("amend", act=rolled, command={"type": "roll_dice", "expression": "4d6kh3"})["number"]
    revealed = game.play("reveal", act=game.play("roll_dice", expression="3d6", visibility="blind")["number"])["number"]

    for number, change in (
        (rolled, lambda act: lie(act["events"][0])),
        (amended, lambda act: lie(act["events"][0]["revisions"][0]["events"][0])),
        (revealed, lambda act: lie(act["events"][0]["events"][0])),
    ):
        with pytest.raises(BadExport, match=f"act {number}: .*{complaint}"):
            verified(forged(export_of(game, "ana"), number, change))
