"""docs/adding-a-ruleset.md shows the example's own code, and the example passes its own tests."""

import os
import re
import subprocess
import sys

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


def test_it_lists_every_public_name_and_no_other():
    rows = re.findall(r"^\| (`.*?) \|", GUIDE.partition("## Public names")[2], re.MULTILINE)

    assert set(re.findall(r"`(\w+)`", " ".join(rows))) == {*kit.__all__, *testing.__all__}


def test_the_example_passes_its_tests():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests"]
    settings = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, EXAMPLE))), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    done = subprocess.run(command, cwd=EXAMPLE, env=os.environ | settings, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
