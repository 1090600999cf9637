"""Long commands show how far they have come, to a person and never to a script."""

import os
import pty
import subprocess
from contextlib import suppress
from tempfile import TemporaryFile

from tests.support.exports import export_of, file_of, short_game
from tests.support.service import CHRONICLER, environment


def on_a_terminal(database_url, *arguments):
    """What the command printed, and what it showed on a terminal that is its standard error."""
    ours, theirs = pty.openpty()
    env = environment(database_url) | {"TERM": "xterm", "COLUMNS": "100"}
    with TemporaryFile() as output:
        command = subprocess.Popen([CHRONICLER, *arguments], env=env, stdout=output, stderr=theirs)
        os.close(theirs)
        shown = b""
        with (
            os.fdopen(ours, "rb", buffering=0) as terminal,
            suppress(OSError),
        ):  # Linux's way to say that it has closed.
            while chunk := terminal.read(4096):
                shown += chunk
        assert command.wait() == 0, shown
        output.seek(0)
        return output.read(), shown.decode()


def test_every_long_command_shows_its_stages_on_a_terminal(postgres, tmp_path):
    url, file, backup = postgres.create_database(), tmp_path / "game.ndjson", tmp_path / "backup"
    file.write_bytes(file_of(export_of(short_game())))

    assert "Migrating" in on_a_terminal(url, "migrate")[1]
    assert "Checking" in on_a_terminal(url, "verify", file)[1]
    printed, shown = on_a_terminal(url, "import", file)
    assert "Importing" in shown
    printed, shown = on_a_terminal(url, "export", printed.split()[-4].decode())
    assert "Exporting" in shown
    assert b"Exporting" not in printed
    assert "Counting" in on_a_terminal(url, "rebuild")[1]
    assert "Saving rows" in on_a_terminal(url, "backup", backup)[1]
    assert "Loading rows" in on_a_terminal(url, "restore", "--replace", backup)[1]


def test_a_pipe_gets_no_progress_even_where_colour_is_forced():
    file, env = file_of(export_of(short_game())), environment() | {"FORCE_COLOR": "1"}

    done = subprocess.run([CHRONICLER, "verify", "-"], input=file, env=env, capture_output=True, check=True)

    assert done.stderr == b""
