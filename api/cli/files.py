"""Writing a file that holds secrets."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import click


@contextmanager
def writing(file: Path) -> Iterator[IO[bytes]]:
    """A file appears only once it is complete, and is for its owner alone to read. `-` is standard output."""
    try:
        if str(file) == "-":
            yield sys.stdout.buffer
        elif file.exists() and not file.is_file():
            with file.open("wb") as pipe:
                yield pipe
        else:
            file = file.resolve()
            with NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete=False) as draft:
                try:
                    yield draft
                    draft.flush()
                    os.fsync(draft.fileno())
                    Path(draft.name).replace(file)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
