"""Freeform over HTTP."""

from tests.service.audit import second_verifier


def test_a_corrected_roll_moves_the_hp_and_the_export_passes_a_version_1_verifier(service):
    game = service.new_game("freeform")
    game.play("freeform.create_character", "ana", id="mira", name="Mira", tracks={"hp": {"value": 20, "max": 20}})
    game.play("freeform.add_enemy", id="ogre", name="Ogre", values={"str": 4})
    game.play("freeform.start_fight", initiative={"mira": "d20", "ogre": "d20+@str"})
    roll = game.play("freeform.roll", character="ogre", expression="d6+@str")
    game.play("freeform.adjust", "ana", character="mira", track="hp", lose=roll["number"])

    game.play("amend", act=roll["number"], command=roll["command"] | {"expression": "d6+@str+2"})
    game.play("rotate_seeds")

    assert game.get("/state/sheets/mira", "ana")["tracks"]["hp"]["value"] == 18 - roll["events"][0]["total"]
    assert game.get("/state/combat", "ana")["round"] == 1
    assert [second_verifier.verify(game.request("GET", "/export", by).content) for by in ("gm", "ana")] == [3, 1]
