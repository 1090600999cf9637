"""`chronicler demo`: a sample game for each ruleset that has a bot."""

from pathlib import Path

import click
import structlog

from api.cli.database import data_dir_option, on_node, with_database
from service.games.samples import sample_game
from service.node import Node
from service.rules.registry import RULESET_IDS, all_rulesets
from service.rules.ruleset import no_bot
from service.store.credentials import DEFAULT_APPLICATION, KEY_PREFIX, add_key, live_key, new_secret

log = structlog.get_logger()


async def play_samples(node: Node, data_dir: Path, address: str) -> str:
    """Play the sample games that are missing, and say how to reach them."""
    secret = node.settings.api_key or await _demo_key(node, data_dir / "demo-key")
    await add_key(node.database, DEFAULT_APPLICATION, secret, "environment" if node.settings.api_key else "demo")
    key = await live_key(node.database, secret)
    if key is None:
        raise click.ClickException("The key in CHRONICLER_API_KEY was revoked. Set another.")
    samples = {}
    for ruleset in all_rulesets():
        if ruleset.bot is no_bot:
            continue
        try:
            samples[ruleset] = await sample_game(node, key, ruleset)
        except Exception:
            # A fault in a package's bot must not keep the server from starting.
            if ruleset.id in RULESET_IDS:
                raise
            log.exception("sample_game_failed", ruleset=ruleset.id)
    first = next(iter(samples.values()))
    lines = [
        f"API key: {'(CHRONICLER_API_KEY)' if node.settings.api_key else secret}",
        "",
        "Sample games, as their GM:",
        *(f"  {ruleset.name:<22}{address}/#token={issued.token}" for ruleset, issued in samples.items()),
        "",
        f"  curl -H 'Authorization: Bearer {first.token}' {address}/v1/games/{first.id}/state",
    ]
    return "\n".join(lines)


async def _demo_key(node: Node, path: Path) -> str:
    """The database holds only a key's hash, so this one is kept in a file, to be shown at every start.

    A key that this database does not know is replaced, so that one printed by a trial never opens another database.
    """
    kept = _key_in(path)
    return kept if await live_key(node.database, kept) else _new_key_in(path)


def _key_in(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def _new_key_in(path: Path) -> str:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(secret := new_secret(KEY_PREFIX))
    return secret


@click.command()
@data_dir_option
def demo(data_dir: Path) -> None:
    """Play a sample game of each ruleset into the database.

    `serve --demo` does this and then serves them.
    """
    with with_database(data_dir) as settings:
        click.echo(on_node(settings, lambda node: play_samples(node, data_dir, "http://127.0.0.1:8000")))
    click.echo("\nThese work once `chronicler serve` is running on the same data. Change the port if yours differs.")
