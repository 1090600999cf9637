"""Run one of this package's modules as a process of its own."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# `-m` looks in the working folder first, where a user may keep some other `service` package.
IMPORT_ROOT = Path(__file__).resolve().parents[3]


def run_module(
    name: str, arguments: Sequence[str], *, inherit: int, output: int, detached: bool
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.{name}", *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        cwd=IMPORT_ROOT,
        pass_fds=[inherit],
        start_new_session=detached,
        umask=0o022,
    )
