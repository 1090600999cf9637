"""What every subcommand that needs the database starts with."""

import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

import click
import platformdirs
import uvloop
from msgspec.structs import replace

from api.http.access_log import configure_logging
from events.refusals import Refusal, Unavailable
from service.node import Node, running_node
from service.postgres.postgres import EmbeddedPostgresError, private_postgres
from service.runtime.settings import ServiceSettings, SettingError, settings_from
from service.store.errors import Refused
from service.store.outages import SILENT
from service.store.schema import migrate

T = TypeVar("T")

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("chronicler"),
    envvar="CHRONICLER_DATA_DIR",
    show_default="your user data folder",
    help="Where the private Postgres keeps its files. With CHRONICLER_DATABASE_URL set, there is none.",
)
DATA_DIR_OVERRULED = "CHRONICLER_DATABASE_URL is set, so that database is used, and not one in --data-dir."


def data_dir_is_overruled(settings: ServiceSettings) -> bool:
    """Whether somebody who typed --data-dir is about to get another database."""
    source = click.get_current_context().get_parameter_source("data_dir")
    return bool(settings.database_url) and source is click.core.ParameterSource.COMMANDLINE


@contextmanager
def with_database(data_dir: Path) -> Iterator[ServiceSettings]:
    """Settings whose database is running. What an operator can mend leaves as a plain message."""
    configure_logging()
    # Leaving by an exception lets the private Postgres stop before we do.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        with ExitStack() as stack:
            settings = settings_from()
            if data_dir_is_overruled(settings):
                click.echo(DATA_DIR_OVERRULED, err=True)
            url = settings.database_url or stack.enter_context(private_postgres(data_dir))
            yield replace(settings, database_url=url)
    except Unavailable as refusal:
        cause = refusal.__cause__
        raise click.ClickException(
            f"Cannot use Postgres: {str(cause) or SILENT}" if cause else refusal.detail
        ) from None
    except Refused as error:
        raise click.ClickException(f"Postgres refused: {error}") from None
    except (Refusal, SettingError, EmbeddedPostgresError) as error:
        raise click.ClickException(str(error)) from None


def on_node(settings: ServiceSettings, work: Callable[[Node], Awaitable[T]], *, migrated: bool = True) -> T:
    """Run `work` on a node that serves no requests, by default after bringing the database up to date."""

    async def run() -> T:
        async with running_node(settings, delivers=False) as node:
            node.database.patient = True
            if migrated:
                await migrate(node.database)
            return await work(node)

    return uvloop.run(run())
