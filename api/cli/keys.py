"""`chronicler keys`: applications and their API keys."""

from pathlib import Path

import click

from api.cli.database import data_dir_option, on_node, with_database
from events.reading import shape
from events.refusals import Malformed
from events.words import MAX_NAME, Id
from service.node import Node
from service.store import credentials
from service.store.credentials import DEFAULT_APPLICATION, KEY_PREFIX, Key


def _an_id(context: click.Context, parameter: click.Parameter, value: str) -> str:
    try:
        return shape(value, Id)
    except Malformed as refusal:
        raise click.BadParameter(refusal.detail) from None


def _one_line(context: click.Context, parameter: click.Parameter, value: str) -> str:
    if len(value) > MAX_NAME or not value.isprintable():
        raise click.BadParameter(f"it must be one line of at most {MAX_NAME} characters.")
    return value


@click.group()
def keys() -> None:
    """Create, list and revoke API keys."""


@keys.command()
@click.argument("application", default=DEFAULT_APPLICATION, callback=_an_id)
@click.option("--label", default="", callback=_one_line, help="A reminder of where the key is used.")
@data_dir_option
def create(application: str, label: str, data_dir: Path) -> None:
    """Make a key for APPLICATION, and the application too if it is new.

    The key alone goes to standard output. Keys of one application reach the same games.
    """
    secret = credentials.new_secret(KEY_PREFIX)

    async def add(node: Node) -> Key | None:
        await credentials.add_key(node.database, application, secret, label)
        return await credentials.live_key(node.database, secret)

    with with_database(data_dir) as settings:
        key = on_node(settings, add)
    assert key is not None
    click.echo(f"Made key {key.id} for the application {application}. It is shown only this once.", err=True)
    click.echo(secret)


@keys.command("list")
@data_dir_option
def list_(data_dir: Path) -> None:
    """List every key, by application. The keys themselves are not stored, so they cannot be shown."""
    with with_database(data_dir) as settings:
        found = on_node(settings, lambda node: credentials.all_keys(node.database))
    rows = [("ID", "APPLICATION", "CREATED", "REVOKED", "LABEL")]
    for key in found:
        revoked = f"{key.revoked:%Y-%m-%d}" if key.revoked else "-"
        rows.append((key.id, key.application, f"{key.created:%Y-%m-%d}", revoked, key.label))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@keys.command()
@click.argument("key", callback=_one_line)
@data_dir_option
def revoke(key: str, data_dir: Path) -> None:
    """Revoke a key for good. KEY is its id, or the key itself.

    Its streams close on every node, and its tickets and invites end. Its games and their members' tokens stay.
    """
    with with_database(data_dir) as settings:
        revoked = on_node(settings, lambda node: credentials.revoke_key(node.database, key))
    if revoked is None:
        raise click.ClickException("There is no such key. `chronicler keys list` shows their ids.")
    click.echo(f"Revoked key {revoked.id} of the application {revoked.application}.")
