"""The manual's shell examples, pasted in order into one shell for each page.

A page is run if it loads docs/shell.sh. Every `sh` block is run, and a `text` block straight after one is what it
prints: `...` stands for anything, and white space is ignored. A block that should not be run is marked `console`.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [page for page in sorted((ROOT / "docs").rglob("*.md")) if "\n. docs/shell.sh" in page.read_text()]
END = "-- end of block --"


def examples_of(page):
    return re.findall(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", page.read_text(), re.MULTILINE | re.DOTALL)


def paste(examples, folder, **environment):
    """Runs the examples in a folder that stands for the checkout, checks what each prints, and returns that."""
    for name in ("docs", "tests"):
        if not (folder / name).exists():
            (folder / name).symlink_to(ROOT / name)
    script = "".join(f"{commands}\necho '{END}'\n" for commands, _ in examples)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CHRONICLER_")}
    environment = inherited | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} | environment
    done = subprocess.run(
        ["bash", "-c", f"exec 2>&1\n{script}"], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    )
    *printed, _ = done.stdout.split(f"{END}\n")
    for (commands, promised), got in zip(examples, printed, strict=True):
        if promised:
            pattern = ".*".join(re.escape("".join(part.split())) for part in promised.split("..."))
            assert re.fullmatch(pattern, "".join(got.split())), f"{commands}\nprinted:\n{got}"
        else:
            assert not re.search(r'Refused \(|Traceback|command not found|"detail":', got), f"{commands}\n{got}"
    return printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_prints_what_it_says(page, service, tmp_path):
    assert paste(examples_of(page), tmp_path, CHRONICLER_URL=service.url, CHRONICLER_API_KEY=service.key)
