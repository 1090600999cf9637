import pytest

from service.runtime.settings import ServiceSettings
from service.store.copy_text import columns
from service.store.database import Database


@pytest.mark.parametrize("text", ["", "NULL", r"\N", r"\.", 'a "b", {c}', "a\tb\r\nc\\", " Šakal 🎲 "])
async def test_postgres_reads_back_what_was_written(service, text):
    row = (text, (text, text), (), (0.1, 1 / 3, 1e-30), None, False, -7)
    settings = ServiceSettings(database_url=service.database_url)

    async with Database.opened(settings) as database, database.transaction() as connection:
        await connection.execute(
            "CREATE TEMP TABLE copied (a text, b text[], c int[], d float8[], e text[], f bool, g int) ON COMMIT DROP"
        )
        await connection.copy_to_table("copied", source=bytearray(columns(row) + b"\n"))
        (stored,) = await connection.fetch("SELECT * FROM copied")

    assert tuple(tuple(value) if isinstance(value, list) else value for value in stored) == row
