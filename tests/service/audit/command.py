"""`chronicler verify`, on an export that a test has made."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from click.testing import CliRunner

from api.cli.verify import verify
from tests.support.exports import file_of


def run(export, *options):
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(export if isinstance(export, bytes) else file_of(export))
        return CliRunner().invoke(verify, [file.name, *map(str, options)], catch_exceptions=False)
