from chronicler_pig import RULESET

from service.rules.testing import OfflineGame, refused, shared_checks

test_shared_checks = shared_checks(
    RULESET,
    examples=[
        ("ana", {"type": "pig.join", "id": "mira", "name": "Mira"}),
        ("ana", {"type": "pig.roll", "character": "Mira"}),
        ("ana", {"type": "pig.bank", "character": "Mira"}),
    ],
)


def mira_rolls(*faces, rules_version=None):
    game = OfflineGame(RULESET, rules_version=rules_version)
    game.play("pig.join", "ana", id="mira", name="Mira")
    for face in faces:
        game.play("pig.roll", "ana", character="Mira", dice=[face])
    return game


def test_an_empty_pot_cannot_be_banked():
    with refused("empty_pot"):
        mira_rolls().play("pig.bank", "ana", character="Mira")


def test_undoing_a_roll_corrects_what_was_banked():
    game = mira_rolls(6, 4)
    game.play("pig.bank", "ana", character="Mira")

    ruling = game.play("undo", acts=[game.head - 1])

    assert game.state()["sheets"]["mira"]["score"] == 6
    assert "Mira's score: 10 -> 6." in ruling["text"]


def test_a_game_keeps_the_rules_that_it_began_with():
    old, new = mira_rolls(6, 4, 1, rules_version=1), mira_rolls(6, 4, 1)

    assert old.state()["sheets"]["mira"]["pot"] == 0
    assert new.state()["sheets"]["mira"]["pot"] == 5
