"""docs/adding-a-ruleset.md shows the example's own code, and the example passes its own tests."""

import os
import re
import subprocess
import sys
from inspect import getsource, signature
from typing import get_args, get_type_hints

from docs import hunt
from service.rules import kit, testing
from tests.support.refusals import ROOT

GUIDE = (ROOT / "docs/adding-a-ruleset.md").read_text()
EXAMPLE = ROOT / "docs/example-ruleset"
PACKAGE = (EXAMPLE / "chronicler_pig.py").read_text() + (EXAMPLE / "pyproject.toml").read_text()


def test_every_piece_of_code_is_the_examples():
    source = PACKAGE + (EXAMPLE / "tests/test_pig.py").read_text()
    pieces = re.findall(r"```(?:python|toml)\n(.*?)```", GUIDE, re.DOTALL)

    assert pieces
    assert [piece for piece in pieces if piece not in source] == []


def test_the_manual_lists_every_public_name_and_no_other():
    listing = (ROOT / "docs/compatibility.md").read_text().partition("## Public names")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", listing, re.MULTILINE)

    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == {*kit.__all__, *testing.__all__}


def test_the_example_passes_its_tests():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests"]
    settings = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, EXAMPLE))), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    done = subprocess.run(command, cwd=EXAMPLE, env=os.environ | settings, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr


def test_every_line_shown_for_a_hook_is_hunts():
    def unindented(code):
        return "\n" + re.sub(r"^ +", "", code, flags=re.MULTILINE)

    pieces = re.findall(r"```py\n(.*?)```", GUIDE, re.DOTALL)

    assert pieces
    assert [piece for piece in pieces if unindented(piece) not in unindented(getsource(hunt))] == []


def test_a_function_or_hook_that_is_named_with_arguments_takes_them():
    hooks = get_type_hints(kit.Ruleset) | get_type_hints(kit.Projection)
    calls = re.findall(r"`(\w+)\((.*?)\)`", GUIDE)

    assert calls
    for name, written in calls:
        arguments = written.split(", ")
        if name in hooks:
            # `offers` may also be None.
            hook = get_args(hooks[name])[0] if name == "offers" else hooks[name]
            assert len(arguments) == len(get_args(hook)[0]), name
        else:
            assert list(signature(getattr(kit, name)).bind(*arguments).arguments) == arguments, name


test_hunt_passes_the_shared_checks = testing.shared_checks(
    hunt.RULESET,
    games=1,
    acts=80,
    seeds=1,
    examples=[
        ("ana", {"type": "hunt.join", "id": "mira", "name": "Mira"}),
        ("ben", {"type": "hunt.join", "name": "Oren"}),
        ("gm", {"type": "hunt.release", "name": "Boar", "lair": "The oak"}),
        ("ana", {"type": "hunt.shoot", "character": "Mira"}),
        ("ana", {"type": "hunt.shoot", "character": "Mira", "visibility": "blind"}),
        ("ana", {"type": "hunt.reload", "character": "Mira"}),
        ("ana", {"type": "hunt.boast", "character": "Mira", "hits": 9}),
        ("ana", {"type": "hunt.track", "character": "Mira", "expression": "d6+@hits"}),
    ],
)
