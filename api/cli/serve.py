"""`chronicler serve`."""

import asyncio
import os
import socket
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from api.cli.database import data_dir_option, on_node, with_database
from api.cli.demo import play_samples
from api.server.running import BACKLOG, run_server
from api.server.stalls import limit_unsent
from events.refusals import Unavailable
from service.node import Node
from service.runtime.background import POLL_SECONDS
from service.runtime.settings import ServiceSettings
from service.store.credentials import (
    DEFAULT_APPLICATION,
    KEY_PREFIX,
    add_first_key,
    add_key,
    all_keys,
    live_key,
    new_secret,
)
from service.store.errors import ReadOnly
from service.store.schema import migrate
from service.store.suitability import require_suitable


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
@data_dir_option
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1), help="How many processes serve.")
@click.option("--demo", is_flag=True, help="Play the sample games first, and print an API key and links.")
def serve(host: str, port: int, data_dir: Path, workers: int, demo: bool) -> None:
    """Run the service."""
    with _listening(host, port) as listener, with_database(data_dir) as settings:
        on_node(settings, _prepare, migrated=False)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        greeting = (
            on_node(settings, lambda node: play_samples(node, data_dir, address), migrated=False)
            if demo
            else _greeting(settings)
        )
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


async def _prepare(node: Node) -> None:
    """Nothing can be served from tables that are behind, so a migration waits out a read-only spell."""
    await require_suitable(node.database, node.settings.database_url or "")
    while True:
        try:
            await migrate(node.database)
            return
        except Unavailable as refusal:
            if not isinstance(refusal.__cause__, ReadOnly):
                raise
        await asyncio.sleep(POLL_SECONDS)


def _greeting(settings: ServiceSettings) -> str:
    try:
        return on_node(settings, _first_key, migrated=False)
    except Unavailable:
        # The keys that are stored already can read in the meantime.
        Thread(target=lambda: on_node(settings, _first_key_when_writable, migrated=False), daemon=True).start()
        return "The API key will be stored when Postgres takes writes."


async def _first_key_when_writable(node: Node) -> None:
    while True:
        with suppress(Unavailable):
            await node.database.require_writable()
            if greeting := await _first_key(node):
                click.echo(greeting)
            return
        await asyncio.sleep(POLL_SECONDS)


async def _first_key(node: Node) -> str:
    if await _has_its_key(node):
        return ""
    async with node.database.transaction() as connection:
        if node.settings.api_key:
            await add_key(connection, DEFAULT_APPLICATION, node.settings.api_key, "environment")
        elif await add_first_key(connection, secret := new_secret(KEY_PREFIX)):
            return f"API key: {secret}\nIt is shown only this once. `chronicler keys` makes others."
    return ""


async def _has_its_key(node: Node) -> bool:
    if node.settings.api_key:
        return await live_key(node.database, node.settings.api_key) is not None
    return any(key.application == DEFAULT_APPLICATION for key in await all_keys(node.database))
