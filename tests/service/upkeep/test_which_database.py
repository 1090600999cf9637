"""A command that is given a data folder as well as an address, or the same folder for two databases."""

import os
import pty
import subprocess
from pathlib import Path

from tests.support.service import CHRONICLER, chronicler, environment

BACKUP = Path(__file__).with_name("version-1.backup")


def test_a_person_who_names_a_folder_is_asked_before_the_database_at_the_address_is_erased(postgres, tmp_path):
    url = postgres.create_database()
    made = chronicler("keys", "create", "my-bot", "--data-dir", tmp_path, database_url=url)
    assert "not one in --data-dir" in made.stderr
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\n")

    restore = [CHRONICLER, "restore", BACKUP, "--replace", "--data-dir", tmp_path]
    asked = subprocess.run(restore, env=environment(url), stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)

    assert (asked.returncode, "Erase what the database in CHRONICLER_DATABASE_URL holds?" in asked.stderr) == (1, True)
    assert "my-bot" in chronicler("keys", "list", database_url=url).stdout


def test_the_demo_key_of_one_database_is_not_put_in_another(postgres, tmp_path):
    (tmp_path / "demo-key").write_text("chk_of_a_trial")

    shown = chronicler("demo", "--data-dir", tmp_path, database_url=postgres.create_database()).stdout

    assert "chk_of_a_trial" not in shown
    assert f"API key: {(tmp_path / 'demo-key').read_text()}" in shown
