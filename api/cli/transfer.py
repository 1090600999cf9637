"""`chronicler export` and `chronicler import`."""

import gzip
import io
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

import click

from api.cli.database import data_dir_option, on_node, with_database
from api.cli.files import writing
from api.cli.progress import progress_bar
from events.words import Role
from projections.prose import counted
from projections.table import Table
from projections.views import ANY_GM, SPECTATOR, Viewer
from service.audit.unpacking import unpacked
from service.games.reader import Reader
from service.node import Node
from service.rules.membership import require_member
from service.store.credentials import DEFAULT_APPLICATION, KEY_PREFIX, add_first_key, add_key, new_secret
from service.store.errors import MissingParent
from service.transfer.exporting import export_lines, header_for
from service.transfer.importing import import_game


@click.command()
@click.argument("game")
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--as", "seeing_as", metavar="MEMBER", help="Only what this member, or `spectator`, may have.")
@data_dir_option
def export(game: str, file: Path, seeing_as: str | None, data_dir: Path) -> None:
    """Write a game's log to a file.

    Writes the GM's export of the game with the id GAME, secrets and all, to FILE or else to standard output.
    A FILE whose name ends in .gz is compressed.
    """

    async def work(node: Node) -> int:
        live = await node.games.get(game)
        table = (await live.current()).table
        reader = Reader(live, table, _viewer(table, seeing_as))
        done = -1
        with writing(file) as plain, _packed_as_named(file, plain) as output, progress_bar() as show:
            async for line in export_lines(await header_for(node.database, reader), reader):
                output.write(line)
                done += 1
                show("Exporting", done, table.at)
            if done < table.at:
                raise click.ClickException("The game was erased while it was being exported.")
        return done

    with with_database(data_dir) as settings:
        click.echo(f"Exported {counted(on_node(settings, work), 'act')}.", err=True)


def _packed_as_named(file: Path, output: IO[bytes]) -> AbstractContextManager[IO[bytes] | gzip.GzipFile]:
    return gzip.GzipFile("", "wb", 6, output) if file.suffix.lower() == ".gz" else nullcontext(output)


def _viewer(table: Table, member: str | None) -> Viewer:
    if member is None or member == Role.SPECTATOR:
        return SPECTATOR if member else ANY_GM
    require_member(table, member)
    return Viewer(member, table.members[member].role)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--application", default=DEFAULT_APPLICATION, show_default=True, help="Who will own the game.")
@data_dir_option
def import_(file: io.BufferedReader, application: str, data_dir: Path) -> None:
    """Make a new game from a GM's export.

    FILE, plain or gzipped, is checked as `verify` checks it, and is imported whole or not at all; - reads standard
    input. Prints the new game's id and a token for its GM.
    """

    async def work(node: Node) -> None:
        if application == DEFAULT_APPLICATION:
            await _set_up_default_application(node)
        try:
            with progress_bar() as show:
                issued = await import_game(node, application, unpacked(file), "server", progress=show)
        except MissingParent:
            raise click.ClickException(f"There is no application {application!r}. See `chronicler keys`.") from None
        click.echo(f"Game:     {issued.id}\nGM token: {issued.token}")

    with with_database(data_dir) as settings:
        on_node(settings, work)


async def _set_up_default_application(node: Node) -> None:
    """In a new database, this is the first start."""
    async with node.database.transaction() as connection:
        if node.settings.api_key:
            await add_key(connection, DEFAULT_APPLICATION, node.settings.api_key, "environment")
        elif await add_first_key(connection, secret := new_secret(KEY_PREFIX)):
            click.echo(f"API key:  {secret} (shown only this once)")
