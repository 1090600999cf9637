"""`chronicler serve`."""

import os
import socket
from pathlib import Path

import click

from api.cli.database import data_dir_option, on_node, with_database
from api.cli.demo import play_samples
from api.server.running import BACKLOG, run_server
from api.server.stalls import limit_unsent
from service.node import Node
from service.store.credentials import DEFAULT_APPLICATION, KEY_PREFIX, add_first_key, add_key, new_secret
from service.store.suitability import require_suitable


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
@data_dir_option
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1), help="How many processes serve.")
@click.option("--demo", is_flag=True, help="Play the sample games first, and print links to them.")
def serve(host: str, port: int, data_dir: Path, workers: int, demo: bool) -> None:
    """Run the service."""
    with _listening(host, port) as listener, with_database(data_dir) as settings:
        on_node(settings, lambda node: require_suitable(node.database, settings.database_url or ""), migrated=False)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        greeting = on_node(settings, lambda node: play_samples(node, data_dir, address) if demo else _first_key(node))
        os.environ["CHRONICLER_DATABASE_URL"] = settings.database_url or ""
        # From here connections queue until a worker takes them, so the address works as soon as it is printed.
        listener.listen(BACKLOG)
        click.echo(f"Chronicler is at {address} (API reference: {address}/docs)\n{greeting}".rstrip() + "\n")
        run_server(listener, workers)


def _listening(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    limit_unsent(listener)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}. Try --port.") from None
    return listener


async def _first_key(node: Node) -> str:
    async with node.database.transaction() as connection:
        if node.settings.api_key:
            await add_key(connection, DEFAULT_APPLICATION, node.settings.api_key, "environment")
        elif await add_first_key(connection, secret := new_secret(KEY_PREFIX)):
            return f"API key: {secret}\nIt is shown only this once. `chronicler keys` makes others."
    return ""
