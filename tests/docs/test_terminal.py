"""docs/terminal.py, played as a person would."""

import subprocess
import sys
import threading
from contextlib import contextmanager

from tests.support.refusals import ROOT
from tests.support.servers import wait_until

CLIENT = ROOT / "docs/terminal.py"


class Terminal:
    def __init__(self, process):
        self.process = process
        self.unread = []
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            self.unread.append(line)

    def types(self, line):
        print(line, file=self.process.stdin, flush=True)

    def sees(self, words):
        wait_until(lambda: any(words in line for line in self.unread), f"{words!r} on the terminal", 30)
        index = next(index for index, line in enumerate(self.unread) if words in line)
        line = self.unread[index]
        del self.unread[: index + 1]
        return line


@contextmanager
def terminal(game, member):
    command, pipe = [sys.executable, CLIENT, game.service.url, game.tokens[member]], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        screen = Terminal(process)
        try:
            screen.sees(f"Joined as {member}")
            yield screen
        finally:
            process.stdin.close()
            process.wait(30)
    assert process.returncode == 0


def test_it_is_under_100_lines_and_names_no_ruleset():
    source = CLIENT.read_text()

    assert len(source.splitlines()) < 100
    assert [word for word in ("chronicle.", "valoria", "chronicles_rpg", "luck") if word in source.lower()] == []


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
        ana.sees("Type a command")


def test_it_plays_another_ruleset_as_it_is(service):
    game = service.new_game("valoria")
    with terminal(game, "gm") as gm:
        gm.types("""create_character id=oda name=Oda 'attributes={"body": 2, "mind": 2}'""")
        gm.types("call_roll character=oda attribute=mind")
        gm.sees("[1]")
        gm.types("1")
        gm.sees("#")

    assert game.acts()[-1]["command"]["type"] == "valoria.roll"
