"""`chronicler mcp`: a seat at a table for an agent."""

import asyncio
import os
from importlib.util import find_spec

import click


@click.command()
@click.option("--url", required=True, metavar="URL", help="The service, such as http://127.0.0.1:8000.")
def mcp(url: str) -> None:
    """Seat an agent at a table, over the Model Context Protocol.

    It speaks on standard input and output, as the member whose token is in CHRONICLER_TOKEN.
    """
    if find_spec("mcp") is None:
        raise click.ClickException("This needs the extra `mcp`. In Chronicler's folder, run: pip install '.[mcp]'")
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("it must start with http:// or https://.", param_hint="--url")
    token = os.environ.get("CHRONICLER_TOKEN", "").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise click.UsageError("Set CHRONICLER_TOKEN to the token of the member whom the agent plays.")
    # `chronicler --help` loads this module too, and must work without the extra.
    from api.mcp.seat import Refused
    from api.mcp.tools import serve

    try:
        asyncio.run(serve(url, token))
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
