"""The `chronicler` command. Each subcommand is loaded only when it is wanted, so that `verify` starts quickly."""

from importlib import import_module

import click

from service.runtime.start_up import loading

# Each subcommand, and the module of this package that holds it.
COMMANDS = {
    "serve": "serve",
    "demo": "demo",
    "keys": "keys",
    "migrate": "upkeep",
    "rebuild": "upkeep",
    "export": "transfer",
    "import": "transfer",
    "verify": "verify",
    "backup": "backups",
    "restore": "backups",
    "mcp": "mcp",
}


class Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        with loading():
            members = vars(import_module(f"api.cli.{COMMANDS[name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == name)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="chronicler")
def main() -> None:
    """The referee and the record of a tabletop game.

    Commands use the database at CHRONICLER_DATABASE_URL, or else a private Postgres in the data folder.
    """
