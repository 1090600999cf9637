"""Taking a backup: every game as of one moment, while play goes on."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, NamedTuple

from service.runtime.progress import Progress, unwatched
from service.store import schema, tables
from service.store.database import Database
from service.upkeep.backups.format import FORMAT, VERSION, BackupError, BackupWriter, Header, Section


class Contents(NamedTuple):
    taken: datetime
    games: int
    acts: int
    # Restored whole, but with their old seeds: no act can be added to a game whose ruleset is missing.
    without_ruleset: tuple[str, ...] = ()


async def back_up(database: Database, file: IO[bytes], progress: Progress = unwatched) -> Contents:
    """The database is left at the schema that it has, so a new release can back it up before upgrading it."""
    async with database.transaction() as connection:
        await tables.freeze_view(connection)
        await tables.allow_long_copies(connection)
        if not (migrations := await schema.applied(connection)):
            raise BackupError("This database has never been used. Check --data-dir or CHRONICLER_DATABASE_URL.")
        require_known(migrations, "database")
        taken = datetime.now(UTC)
        sections = [
            Section(table, columns) for table in tables.KEPT if (columns := await tables.columns_of(connection, table))
        ]
        writer, rows = BackupWriter(file), {}
        written = 0

        async def write(chunk: bytes) -> None:
            nonlocal written
            await writer.write(chunk)
            written += chunk.count(b"\n")
            progress("Saving rows", written, None)

        await writer.begin(Header(FORMAT, VERSION, taken, migrations, sections))
        for section in sections:
            status = await connection.copy_from_table(section.table, columns=section.columns, output=write)
            rows[section.table] = rows_copied(status)
            await writer.end_section()
    await writer.finish()
    progress("Saving rows", written, written)
    return Contents(taken, rows["games"], rows["acts"])


def rows_copied(status: str) -> int:
    return int(status.removeprefix("COPY "))


def require_known(migrations: Iterable[str], what: str) -> None:
    if unknown := sorted(set(migrations) - schema.migrations().keys()):
        raise BackupError(f"The {what} is from a newer release: it has the migration {unknown[0]}. Use that release.")
