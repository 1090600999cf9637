"""What we need of a server's settings. They are asked for, not set: a pooler would not keep a session's own."""

import structlog

from service.runtime.settings import SettingError
from service.store.address import NO_CHANNEL_BINDING, read_address
from service.store.database import Sql

log = structlog.get_logger()


async def require_suitable(sql: Sql, url: str) -> None:
    """Refuse settings that would break requests. Only warn of those that risk commits, as a test server's may."""
    ((isolation, hides_warnings, *durability),) = await sql.fetch(
        """SELECT current_setting('default_transaction_isolation'),
                  current_setting('client_min_messages') = 'error'
                      AND current_setting('synchronous_standby_names') <> '',
                  current_setting('synchronous_commit'), current_setting('fsync')"""
    )
    if isolation not in ("read committed", "read uncommitted"):
        raise SettingError(
            f"Postgres's default_transaction_isolation is {isolation!r}. Run this for Chronicler's role:\n"
            "ALTER ROLE CURRENT_USER SET default_transaction_isolation = 'read committed'"
        )
    for setting, value in zip(("synchronous_commit", "fsync"), durability, strict=True):
        if value == "off":
            log.warning("not_durable", setting=setting, detail="It is off, so a crash can lose acknowledged acts.")
    if hides_warnings:
        detail = "It hides the warning by which Postgres says that a commit has not reached a standby."
        log.warning("not_durable", setting="client_min_messages", detail=detail)
    if read_address(url).wants_channel_binding:
        log.warning("no_channel_binding", detail=NO_CHANNEL_BINDING)


async def require_unicode(sql: Sql) -> None:
    """SQL_ASCII will do, since it stores whatever bytes it is given."""
    ((encoding,),) = await sql.fetch("SELECT current_setting('server_encoding')")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise SettingError(
            f"The database's encoding is {encoding}, which cannot hold every name. Use one that is made like this:\n"
            "CREATE DATABASE chronicler ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0\n"
            "`chronicler backup` and `chronicler restore` move any games across."
        )


async def require_schema(sql: Sql) -> None:
    ((schema, path),) = await sql.fetch("SELECT current_schema(), current_setting('search_path')")
    if schema is None:
        raise SettingError(
            f"The search_path is `{path}`, but the database has no such schema that Chronicler's role may use. "
            "Make it with CREATE SCHEMA, or grant the role USAGE and CREATE on it."
        )


async def require_our_own_migrations(sql: Sql) -> None:
    """Many programs keep a table of this name, and we must neither add to theirs nor drop it."""
    rows = await sql.fetch(
        """SELECT attname FROM pg_attribute
           WHERE attrelid = to_regclass('migrations') AND attnum > 0 AND NOT attisdropped"""
    )
    if {row[0] for row in rows} != {"name", "applied"}:
        raise SettingError(
            "The database has a table `migrations` that belongs to another program. Give Chronicler a database of its "
            "own, or make a schema for it and add ?search_path=THAT_SCHEMA to CHRONICLER_DATABASE_URL. "
            "Behind a pooler, run this instead: ALTER ROLE CURRENT_USER SET search_path = THAT_SCHEMA"
        )
