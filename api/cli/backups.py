"""`chronicler backup` and `chronicler restore`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from api.cli.database import data_dir_is_overruled, data_dir_option, on_node, with_database
from api.cli.files import writing
from api.cli.progress import progress_bar
from projections.prose import counted
from service.runtime.settings import settings_from
from service.upkeep.backups import restoring, saving
from service.upkeep.backups.format import BackupError, BackupReader


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Write every game and credential to a file.

    FILE holds the whole database as of one moment, live seeds included; - is standard output. Play can go on meanwhile.
    """
    if str(file) == "-" and sys.stdout.isatty():
        raise click.ClickException("A backup is not text. Name a file, or redirect the output.")
    with _explained(), writing(file) as output, with_database(data_dir) as settings, progress_bar() as show:
        contents = on_node(settings, lambda node: saving.back_up(node.database, output, show), migrated=False)
    click.echo(f"Backed up {_described(contents)}.", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--replace", is_flag=True, help="Erase the games and keys that the database holds.")
@click.option("--reveal-seeds", is_flag=True, help="Let past dice be checked. Only if the original is gone for good.")
@data_dir_option
def restore(file: IO[bytes], replace: bool, reveal_seeds: bool, data_dir: Path) -> None:
    """Bring back a backup, whole or not at all.

    Ids, keys and tokens stay as they were, and every game gets new seeds. A FILE of - is standard input.
    """
    with _explained():
        reader = BackupReader(file)
        with with_database(data_dir) as settings:
            if replace and data_dir_is_overruled(settings_from()) and sys.stdin.isatty():
                click.confirm("Erase what the database in CHRONICLER_DATABASE_URL holds?", abort=True, err=True)
            with progress_bar() as show:
                contents = on_node(
                    settings,
                    lambda node: restoring.restore(
                        node.database, reader, replace=replace, reveal_seeds=reveal_seeds, progress=show
                    ),
                    migrated=False,
                )
    missing = ", ".join(contents.without_ruleset)
    click.echo(f"Restored {_described(contents)}. Every {'other ' if missing else ''}game has new seeds.")
    if missing:
        advice = "Install it, then restore again or have each GM play `rotate_seeds`."
        click.echo(f"These games keep their old seeds, since their ruleset is missing: {missing}. {advice}", err=True)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise click.ClickException(str(error)) from None
    except SystemExit:
        # SIGTERM is a server's ordinary end, but a script must not take a stopped backup for a good one.
        raise click.ClickException("Stopped before the end.") from None


def _described(contents: saving.Contents) -> str:
    games, acts = counted(contents.games, "game"), counted(contents.acts, "act")
    return f"{games} and {acts}, as of {contents.taken:%Y-%m-%d %H:%M:%S} UTC"
