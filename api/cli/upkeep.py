"""`chronicler migrate` and `chronicler rebuild`."""

from pathlib import Path

import click

from api.cli.database import data_dir_option, on_node, with_database
from api.cli.progress import progress_bar
from projections.prose import counted
from service.node import Node
from service.rules.registry import is_installed
from service.store import schema
from service.store.games import all_games
from service.upkeep import rebuilding


@click.command()
@data_dir_option
def migrate(data_dir: Path) -> None:
    """Bring the database up to date. `serve` does this too."""
    with with_database(data_dir) as settings, progress_bar() as show:
        applied = on_node(settings, lambda node: schema.migrate(node.database, show), migrated=False)
    click.echo("\n".join(f"Applied {name}." for name in applied) or "The database is up to date.")


@click.command()
@click.argument("games", nargs=-1)
@data_dir_option
def rebuild(games: tuple[str, ...], data_dir: Path) -> None:
    """Make snapshots and read models again from the log.

    Rebuilds the GAMES with these ids, or else all. Play can go on meanwhile.
    """

    async def work(node: Node) -> None:
        rows = [row for row in await all_games(node.database) if not games or row.id in games]
        if unknown := set(games) - {row.id for row in rows}:
            raise click.ClickException(f"There is no game {', '.join(sorted(unknown))}.")
        if missing := [row.id for row in rows if not is_installed(row.ruleset)]:
            click.echo(f"Skipped, since their ruleset is missing: {', '.join(missing)}.", err=True)
        rows = [row for row in rows if is_installed(row.ruleset)]
        acts = 0
        with progress_bar() as show:
            for done, row in enumerate(rows):
                show("Games", done, len(rows))
                acts += await rebuilding.rebuild(node.database, row, show)
            show("Games", len(rows), len(rows))
        click.echo(f"Rebuilt {counted(len(rows), 'game')} from {counted(acts, 'act')}.")

    with with_database(data_dir) as settings:
        on_node(settings, work)
