"""What we need of a server's settings. They are asked for, not set: a pooler would not keep a session's own."""

import structlog

from service.runtime.settings import SettingError
from service.store.database import Sql

log = structlog.get_logger()


async def require_suitable(sql: Sql) -> None:
    """Refuses what would fail requests. Only warns of what risks commits, since a test server may want that."""
    ((isolation, *durability),) = await sql.fetch(
        """SELECT current_setting('default_transaction_isolation'),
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
