"""docs/terminal.py, played as a person would."""

import re
import sys
from contextlib import contextmanager

from tests.docs.screens import running
from tests.support.refusals import ROOT

CLIENT = ROOT / "docs/terminal.py"


@contextmanager
def terminal(game, member):
    with running([sys.executable, CLIENT, game.service.url, game.tokens[member]]) as screen:
        screen.sees("Joined as")
        yield screen
        screen.process.stdin.close()
        assert screen.process.wait(30) == 0


def picks(screen, label):
    screen.types("")
    screen.types(re.search(r"\[(\d+)\]", screen.sees(f"] {label}"))[1])


def test_a_player_rolls_answers_a_prompt_and_sees_a_ruling(game):
    game.hero()
    game.play("chronicle.edit_sheet", character="mira", luck=2)
    with terminal(game, "ana") as ana:
        ana.types("help roll")
        ana.sees("Fields:")
        ana.types("roll character=Myra stat=wits")
        ana.sees("Did you mean")
        ana.types("roll character=Mira stat=wits dice=[6,3,2,2]")
        ana.sees("6 3 2 2")
        ana.sees("[2]")
        ana.types("1")
        spent = int(ana.sees("#").split()[0][1:])
        assert game.state()["sheets"]["mira"]["luck"] == 1

        game.play("undo", acts=[spent], reason="\x1b[2JA slip")
        assert "\x1b" not in ana.sees("A slip")
        ana.types("show /sheets/mira")
        ana.sees('"luck": 2,')
        ana.types("fly 'away")
        ana.sees("to list actions")


def test_it_plays_another_ruleset_as_it_is(service):
    game = service.new_game("valoria")
    with terminal(game, "gm") as gm:
        gm.types("""create_character id=oda name=Oda 'attributes={"body": 2, "mind": 2}'""")
        gm.types("call_roll character=oda attribute=mind")
        gm.sees("[1]")
        gm.types("1")
        gm.sees("#")

    assert game.acts()[-1]["command"]["type"] == "valoria.roll"


def test_a_fight_is_played_by_number_with_input_where_an_action_asks_for_it(game):
    game.hero()
    game.play("chronicle.add_enemy", bestiary="cutthroat", count=2)
    game.play("chronicle.start_fight")
    with terminal(game, "ana") as ana:
        picks(ana, "Do something quick")
        ana.types("kicks the lamp over")
        ana.sees("kicks the lamp over")
        picks(ana, "Attack Cutthroat 2")
        assert "Cutthroat 2" in ana.sees("#")
        ana.types("? Myra")
        ana.sees("Did you mean")


def test_words_are_taken_as_they_were_typed(game):
    notes = {"text=Hello there": "Hello there", "text=it's": "it's", "text=42": "42", 'text="a b=c"': "a b=c"}
    with terminal(game, "ana") as ana:
        for typed, text in notes.items():
            ana.types(f"note {typed}")
            ana.sees(f": {text}")
        ana.types("roll_dice 2d6 + 1 label=the loot")
        ana.sees("rolls 2d6+1 (the loot)")
        ana.types("help atack")
        ana.sees("Did you mean `attack`?")
        ana.types("note txet=Hi")
        ana.sees("no field `txet`")

    assert [act["command"]["text"] for act in game.acts()[-5:-1]] == list(notes.values())
